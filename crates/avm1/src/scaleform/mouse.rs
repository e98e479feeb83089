//! What Scaleform adds to `Mouse`: all buttons, several pointers, and what lies under each.

use acetate_scene::Point;
use acetate_stage::InstanceId;

use crate::function::Call;
use crate::heap::Kind;
use crate::library::method;
use crate::properties::flags;
use crate::value::{Result, Value, ok};
use crate::vm::Vm;

const PICK_PRICE_PER_INSTANCE: usize = 10;

pub fn install(vm: &mut Vm) {
    let mouse = vm.original("Mouse");
    for (name, number) in [("LEFT", 1), ("RIGHT", 2), ("MIDDLE", 3)] {
        vm.define(mouse, name, number, flags::CONSTANT);
    }
    vm.methods(
        mouse,
        flags::BUILT_IN,
        &[
            method("getTopMostEntity", get_topmost_entity),
            method("getButtonsState", |vm, call| {
                vm.as_controller_in(call, 0, |vm| ok(vm.core.keyboard.pointer_buttons()))
            }),
            method("getPosition", |vm, call| {
                vm.as_controller_in(call, 0, |vm| {
                    let Point { x, y } = vm.core.stage.pointer_position();
                    vm.as_version(vm.version().max(8), |vm| vm.make("Point", &[x.into(), y.into()]))
                })
            }),
        ],
    );
}

/// It takes `()`, `(pointer)`, `(testAll)`, `(testAll, pointer)`, `(x, y)` or `(x, y, testAll)`.
fn get_topmost_entity(vm: &mut Vm, call: &Call<'_>) -> Result {
    let under_pointer = |vm: &mut Vm, tests_all| entity_at(vm, vm.core.stage.pointer_position(), tests_all);
    match *call.args {
        [Value::Bool(tests_all), ..] => vm.as_controller_in(call, 1, |vm| under_pointer(vm, tests_all)),
        [] | [_] => vm.as_controller_in(call, 0, |vm| under_pointer(vm, true)),
        _ => {
            let [x, y] = call.numbers(vm)?;
            entity_at(vm, Point::new(x, y), call.truth_or(vm, 2, true))
        }
    }
}

fn entity_at(vm: &mut Vm, point: Point, tests_all: bool) -> Result {
    vm.spend(PICK_PRICE_PER_INSTANCE * vm.core.stage.instance_count())?;
    vm.core.stage.refresh_drawings();
    vm.core.stage.refresh_fields();
    let found = if tests_all { vm.core.stage.topmost_entity(point) } else { acetate_stage::control_at(vm, point) };
    ok(found.map(|id| vm.object_for(id)))
}

impl Vm {
    /// The pointer's number and its place, which the extensions add to the arguments of `Mouse`'s listeners.
    pub(crate) fn pointer_arguments(&self) -> Vec<Value> {
        let Point { x, y } = self.core.stage.pointer_position();
        if self.has_extensions() { vec![self.core.stage.controller().into(), x.into(), y.into()] } else { Vec::new() }
    }

    /// The arguments of `onMouseDown` and `onMouseUp`, for which the left button is 1.
    pub(crate) fn button_arguments(&mut self, button: u8) -> Vec<Value> {
        if !self.has_extensions() {
            return Vec::new();
        }
        let target = self.core.stage.topmost_entity(self.core.stage.pointer_position()).map(|id| self.object_for(id));
        let path = target.map(|target| self.dot_path(target));
        [vec![(u32::from(button) + 1).into(), path.into()], self.pointer_arguments()].concat()
    }

    /// A button other than the left has gone down or up over `target`.
    pub(crate) fn announce_other_button(&mut self, target: Option<InstanceId>, button: u8, is_down: bool) {
        let args = self.button_arguments(button);
        let message = if is_down { "onMouseDown" } else { "onMouseUp" };
        self.guarded(self.player_version().max(6), |vm| {
            let Value::Object(listeners) = vm.get(vm.original("Mouse"), "_listeners")? else { return Ok(()) };
            for listener in vm.elements(listeners)?.iter().filter_map(Value::as_object) {
                // One that takes no argument was written for Flash, and would take any button for the left.
                let handler = vm.get(listener, message)?.as_object();
                if handler
                    .is_some_and(|it| matches!(&vm.heap[it].kind, Kind::Function(it) if !it.parameters.is_empty()))
                {
                    vm.call_method(listener, message, &args)?;
                }
            }
            Ok(())
        });
        let key = (self.core.stage.controller(), button);
        let pressed = self.displays.other_presses.remove(&key);
        let (subject, handler) = match is_down {
            true => (target, "onPressAux"),
            false => (pressed, if pressed == target { "onReleaseAux" } else { "onReleaseOutsideAux" }),
        };
        let Some(id) = subject.filter(|&id| self.describe_control(id).enabled != Some(false)) else { return };
        if is_down {
            self.displays.other_presses.insert(key, id);
        }
        self.call_handler(id, handler, &[key.0.into(), 0.into(), button.into()]);
    }
}
