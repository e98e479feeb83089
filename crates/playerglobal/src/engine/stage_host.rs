//! The engine as the stage sees it.

use acetate_avm2::{Error, Result, Vm};
use acetate_stage::{Control, Event, Host, InstanceId, Stage};

use super::frame_scripts;
use crate::{display, input, symbols};

/// The stage's calls cannot fail, so a limit that one of their scripts passes is kept for the caller.
struct StageHost<'a> {
    vm: &'a mut Vm,
    halt: Option<Error>,
}

/// Makes a call to the stage that may run scripts, and pays for it.
pub fn with_stage<T>(vm: &mut Vm, call: impl FnOnce(&mut dyn Host) -> T) -> Result<T> {
    let mut host = StageHost { vm, halt: None };
    let result = call(&mut host);
    host.vm.core.charge_stage_work();
    host.halt.map_or(Ok(result), Err)
}

impl StageHost<'_> {
    fn run(&mut self, step: impl FnOnce(&mut Vm) -> Result<()>) {
        if self.halt.is_none() {
            self.halt = step(self.vm).err();
        }
    }
}

impl Host for StageHost<'_> {
    fn stage(&mut self) -> &mut Stage {
        &mut self.vm.core.stage
    }

    fn construct(&mut self, id: InstanceId) {
        self.vm.core.translate_field(id);
        self.run(|vm| display::construct_placed(vm, id));
        // A constructor that failed before its `super()` has left the children undone.
        acetate_stage::construct_children(self, id);
    }

    fn frame_entered(&mut self, id: InstanceId) {
        frame_scripts::frame_entered(self.vm, id);
        let stage = &self.vm.core.stage;
        let root = stage.get(id).map(|instance| &instance.definition).filter(|definition| definition.is_root());
        if let Some((root, clip)) = root.zip(stage.clip(id)) {
            let movie = root.movie.clone();
            let frame = clip.frame();
            self.run(|vm| symbols::load_code(vm, &movie, frame));
        }
    }

    fn removing(&mut self, id: InstanceId) {
        self.run(|vm| display::announce_removal(vm, id));
    }

    fn removed(&mut self, id: InstanceId, parent: InstanceId) {
        self.run(|vm| display::forget_placed(vm, id, parent));
    }

    fn event(&mut self, id: InstanceId, event: Event) {
        match event {
            Event::Edited => self.run(|vm| input::field_edited(vm, id)),
            Event::Link { url, window } => self.run(|vm| input::follow_link(vm, id, &url, &window)),
            _ => {}
        }
    }

    fn reacts(&mut self, id: InstanceId) -> bool {
        display::is_in_button_mode(self.vm, id)
    }

    fn control(&mut self, id: InstanceId) -> Control {
        display::control_of(self.vm, id)
    }

    fn focus_moved(&mut self, from: Option<InstanceId>, to: Option<InstanceId>) {
        self.run(|vm| input::announce_focus(vm, from, to));
    }
}
