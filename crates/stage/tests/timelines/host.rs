use acetate_author::{Place, Swf};
use acetate_stage::{Event, Host, InstanceId, Stage, advance, goto, remove};

use crate::{child, stage_of};

/// Logs what it hears, and runs constructors at once.
struct Mock {
    stage: Stage,
    root: InstanceId,
    log: Vec<String>,
    constructor: fn(&mut Mock, &str),
}

impl Mock {
    fn new(swf: &Swf, constructor: fn(&mut Mock, &str)) -> Self {
        let (mut stage, root) = stage_of(swf);
        stage.node_mut(root).unwrap().name = "root".into();
        Self { stage, root, log: Vec::new(), constructor }
    }

    fn name(&self, id: InstanceId) -> String {
        self.stage.node(id).unwrap().name.clone()
    }

    fn tick(&mut self) -> String {
        advance(self);
        std::mem::take(&mut self.log).join(", ")
    }

    fn children(&self) -> Vec<String> {
        self.stage.children(self.root).map(|id| self.name(id)).collect()
    }
}

impl Host for Mock {
    fn stage(&mut self) -> &mut Stage {
        &mut self.stage
    }

    fn construct(&mut self, id: InstanceId) {
        let name = self.name(id);
        self.log.push(format!("new {name}"));
        (self.constructor)(self, &name);
    }

    fn event(&mut self, id: InstanceId, event: Event) {
        let event = format!("{event:?}");
        self.log.push(format!("{} {}", event.split('(').next().unwrap(), self.name(id)));
    }

    fn lingers(&mut self, id: InstanceId) -> bool {
        self.name(id) == "slow"
    }
}

#[test]
fn events_come_in_flashs_order() {
    let mut swf = Swf::new(8, 10.0, 10.0);
    let inner = swf.sprite(|clip| _ = clip.script("x;").show_frame());
    let outer = swf.sprite(|clip| _ = clip.put(Place::new(1, inner)).show_frame());
    swf.init_script(inner, "x;").script("x;").put(Place::new(1, outer).name("a")).show_frame().remove(1).show_frame();
    let mut host = Mock::new(&swf, |_, _| {});
    let first = "Load root, InitScript root, FrameScript root, new a, Load a, \
                 new instance1, Load instance1, FrameScript instance1";
    assert_eq!(host.tick(), first);
    assert_eq!(host.tick(), "EnterFrame instance1, EnterFrame a, EnterFrame root, Unload instance1, Unload a");
    assert!(!host.tick().contains("InitScript"));
}

fn three_frames() -> Swf {
    let mut swf = Swf::new(8, 10.0, 10.0);
    let sprite = swf.sprite(|clip| _ = clip.show_frame());
    swf.show_frame().put(Place::new(1, sprite).name("a")).show_frame();
    swf.put(Place::new(2, sprite).name("b")).put(Place::new(3, sprite).name("c")).show_frame();
    swf
}

#[test]
fn a_constructor_may_remove_a_sibling_in_the_middle_of_a_goto() {
    let mut host = Mock::new(&three_frames(), |host, name| {
        if name == "a" {
            let sibling = child(&host.stage, host.root, "b").expect("the whole frame is in place");
            remove(host, sibling);
        }
    });
    host.tick();
    let root = host.root;
    goto(&mut host, root, 3, false);
    assert_eq!(host.log, ["new a", "Load a", "new c", "Load c"]);
    assert_eq!(host.children(), ["a", "c"]);
}

#[test]
fn a_constructor_may_start_another_goto() {
    let mut host = Mock::new(&three_frames(), |host, name| {
        let root = host.root;
        if name == "b" {
            goto(host, root, 2, false);
        }
    });
    host.tick();
    let root = host.root;
    goto(&mut host, root, 3, false);
    assert_eq!((host.children(), host.stage.instance_count()), (vec!["a".into()], 2));
}

#[test]
fn a_clip_with_an_unload_handler_lingers_out_of_reach() {
    let mut swf = Swf::new(8, 10.0, 10.0);
    let sprite = swf.sprite(|clip| _ = clip.show_frame());
    swf.put(Place::new(1, sprite).name("slow")).show_frame().remove(1).show_frames(2);
    let mut host = Mock::new(&swf, |_, _| {});
    host.tick();
    host.tick();
    assert_eq!(host.stage.node(child(&host.stage, host.root, "slow").unwrap()).unwrap().depth, -16386);
    assert_eq!((host.tick(), host.children().len()), ("EnterFrame root".into(), 0));
}
