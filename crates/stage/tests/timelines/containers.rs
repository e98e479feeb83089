//! ActionScript 3's display list, under an engine that is only a log and a hook.

use std::sync::Arc;

use acetate_author::swf::ButtonState as Shown;
use acetate_author::{Place, Swf};
use acetate_scene::{Limits, Point, TreeError};
use acetate_stage::{
    ButtonSlot, ButtonState, Host, InstanceId, LinkedMovie, Stage, construct, construct_children, construct_pending,
    enter_frame, goto, set_button_state,
};
use acetate_swf::{Library, LoadOptions};

use crate::{child, square};

struct Mock {
    stage: Stage,
    movie: Arc<LinkedMovie>,
    container: InstanceId,
    root: InstanceId,
    log: Vec<String>,
    /// The body of every constructor, after its `super()`.
    constructor: fn(&mut Mock, &str),
}

impl Mock {
    fn new(swf: &Swf, constructor: fn(&mut Mock, &str)) -> Self {
        let library = Library::load(swf.finish(), &LoadOptions::default()).unwrap();
        let movie = Arc::new(LinkedMovie::new(Arc::new(library), String::new()));
        let mut stage = Stage::new(Limits::default());
        let container = stage.add_stage_container(&movie);
        let root = stage.create_orphan(movie.root()).unwrap();
        stage.set_name(root, "root");
        stage.insert_child(container, 0, root).unwrap();
        let mut mock = Self { stage, movie, container, root, log: Vec::new(), constructor };
        construct(&mut mock, root);
        mock
    }

    fn build(&mut self, symbol: &str) -> InstanceId {
        let id = self.stage.create_orphan(self.movie.find_symbol(symbol).unwrap()).unwrap();
        self.stage.set_name(id, symbol);
        construct(self, id);
        id
    }

    fn tick(&mut self) {
        let container = self.container;
        enter_frame(self, container);
        construct_pending(self);
    }

    fn goto(&mut self, frame: u16) {
        let root = self.root;
        goto(self, root, frame, false);
        construct_pending(self);
    }

    fn name(&self, id: InstanceId) -> String {
        self.stage.node(id).unwrap().name.clone()
    }

    fn find(&self, name: &str) -> InstanceId {
        child(&self.stage, self.root, name).unwrap()
    }

    fn children(&self, parent: InstanceId) -> String {
        self.stage.children(parent).map(|id| self.name(id)).collect::<Vec<_>>().join(" ")
    }

    fn heard(&mut self) -> String {
        std::mem::take(&mut self.log).join(", ")
    }
}

impl Host for Mock {
    fn stage(&mut self) -> &mut Stage {
        &mut self.stage
    }

    fn construct(&mut self, id: InstanceId) {
        let name = self.name(id);
        construct_children(self, id);
        self.log.push(format!("new {name}"));
        (self.constructor)(self, &name);
    }

    fn removing(&mut self, id: InstanceId) {
        let siblings = self.children(self.stage.parent(id).unwrap());
        self.log.push(format!("removing {} from {siblings}", self.name(id)));
    }
}

/// Frame 1 has `a`, `b` and `c` at depths 1, 3 and 5. Frame 2 adds `d` at depth 4, and frame 3 removes `a` and `b`.
fn movie() -> Swf {
    let mut swf = Swf::new(10, 100.0, 100.0);
    let art = square(&mut swf);
    let still = swf.sprite(|clip| _ = clip.put(Place::new(1, art).name("art")).show_frame());
    let moving = swf.sprite(|clip| _ = clip.put(Place::new(1, still).name("inner")).show_frames(3));
    swf.export(moving, "Moving");
    for (depth, name) in [(1, "a"), (3, "b"), (5, "c")] {
        swf.put(Place::new(depth, still).name(name));
    }
    swf.show_frame().put(Place::new(4, still).name("d")).show_frame().remove(1).remove(3).show_frame();
    swf
}

#[test]
fn a_clip_is_built_off_stage_plays_there_and_moves_between_parents() {
    let mut mock = Mock::new(&movie(), |_, _| {});
    mock.heard();
    let clip = mock.build("Moving");
    assert_eq!(mock.heard(), "new art, new inner, new Moving");
    assert!(!mock.stage.is_on_stage(clip));
    mock.tick();
    assert_eq!(mock.stage.clip(clip).unwrap().frame(), 2);

    let [a, b] = ["a", "b"].map(|name| mock.find(name));
    mock.stage.insert_child(a, 0, clip).unwrap();
    assert_eq!(mock.children(a), "Moving art");
    mock.stage.insert_child(b, 1, clip).unwrap();
    assert_eq!([mock.children(a), mock.children(b)], ["art", "art Moving"]);
    assert!(mock.stage.is_on_stage(clip) && mock.stage.orphans().next().is_none());
    assert_eq!(mock.stage.insert_child(clip, 0, b), Err(TreeError::Cycle));

    let before = mock.stage.instance_count();
    mock.stage.detach(clip);
    assert_eq!(mock.stage.orphans().collect::<Vec<_>>(), [clip]);
    mock.stage.destroy_orphan(clip);
    assert_eq!(mock.stage.instance_count(), before - 3);
}

#[test]
fn a_timeline_lets_go_of_the_children_that_a_script_reorders() {
    let mut mock = Mock::new(&movie(), |_, _| {});
    let (root, a) = (mock.root, mock.find("a"));
    mock.stage.insert_child(root, 2, a).unwrap();
    assert_eq!(mock.children(root), "b c a");
    mock.tick();
    assert_eq!(mock.children(root), "b d c a");
    mock.heard();
    mock.tick();
    assert_eq!(mock.heard(), "removing b from b d c a");
    assert_eq!(mock.children(root), "d c a");
    // The loop finds depths 1 and 3 empty, and fills them anew.
    mock.tick();
    assert_eq!(mock.children(root), "a b c a");
}

#[test]
fn a_constructor_runs_in_the_middle_of_a_goto_and_starts_another() {
    let mut mock = Mock::new(&movie(), |mock, name| {
        if name == "d" {
            assert_eq!(mock.children(mock.root), "d c", "the whole frame is in place");
            mock.goto(1);
        }
    });
    let c = mock.find("c");
    mock.heard();
    mock.goto(3);
    let expected = "removing a from a b c, removing b from b c, new art, new d, \
                    removing d from d c, new art, new a, new art, new b";
    assert_eq!(mock.heard(), expected);
    assert_eq!((mock.children(mock.root), mock.find("c")), ("a b c".into(), c));
    assert_eq!(mock.stage.orphans().count(), 3);
}

#[test]
fn the_pointer_finds_the_topmost_object_that_takes_it() {
    let mut mock = Mock::new(&movie(), |_, _| {});
    let [b, c] = ["b", "c"].map(|name| mock.find(name));
    let target = |mock: &Mock| mock.stage.pointer_target_at(mock.container, Point::new(5.0, 5.0));
    assert_eq!(target(&mock), Some(c));
    mock.stage.get_mut(c).unwrap().pointer.enabled = false;
    assert_eq!(target(&mock), Some(b));
    mock.stage.get_mut(mock.root).unwrap().pointer.children = false;
    assert_eq!(target(&mock), Some(mock.root));
    assert_eq!(mock.stage.pointer_target_at(mock.container, Point::new(50.0, 5.0)), None);
}

#[test]
fn all_of_a_buttons_states_play_and_one_shows() {
    let mut swf = Swf::new(10, 100.0, 100.0);
    let art = square(&mut swf);
    let moving = swf.sprite(|clip| _ = clip.show_frames(3));
    let button = swf.button(&[(Shown::UP | Shown::HIT_TEST, art), (Shown::OVER, moving)], &[]);
    swf.put(Place::new(1, button).name("button")).show_frame();
    let mut mock = Mock::new(&swf, |_, _| {});
    let button = mock.find("button");
    let slot = |mock: &Mock, slot| mock.stage.button(button).unwrap().slot(slot);
    let (up, over) = (slot(&mock, ButtonSlot::Up).unwrap(), slot(&mock, ButtonSlot::Over).unwrap());
    mock.tick();
    assert_eq!((mock.stage.clip(over).unwrap().frame(), slot(&mock, ButtonSlot::Down)), (2, None));
    assert!(mock.stage.is_on_stage(up) && !mock.stage.is_on_stage(over));
    set_button_state(&mut mock, button, ButtonState::Over);
    assert!(!mock.stage.is_on_stage(up) && mock.stage.is_on_stage(over));
    assert_eq!(mock.stage.pointer_target_at(mock.container, Point::new(5.0, 5.0)), Some(button));
}

#[test]
fn random_moves_keep_the_order_of_a_plain_list() {
    let mut random = fastrand::Rng::with_seed(7);
    let mut mock = Mock::new(&movie(), |_, _| {});
    let parent = mock.stage.create_orphan(mock.movie.empty_clip()).unwrap();
    let all: Vec<_> = (0..200).map(|_| mock.stage.create_orphan(mock.movie.empty_shape()).unwrap()).collect();
    let mut expected = Vec::new();
    for _ in 0..5000 {
        let id = all[random.usize(..all.len())];
        expected.retain(|&other| other != id);
        if random.u8(..4) == 0 {
            mock.stage.detach(id);
        } else {
            let index = [0, expected.len(), random.usize(..=expected.len())][random.usize(..3)];
            expected.insert(index, id);
            mock.stage.insert_child(parent, index, id).unwrap();
        }
        assert_eq!(mock.stage.child_index(id), expected.iter().position(|&other| other == id));
    }
    assert_eq!(mock.stage.children(parent).collect::<Vec<_>>(), expected);
}
