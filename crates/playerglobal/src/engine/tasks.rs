//! Work that waits for the end of the tick, as whatever Flash does in the background does.

use std::collections::VecDeque;

use acetate_avm2::{Object, Result, Shared, Tracer, Vm};
use acetate_player::Core;

use super::contain;

/// What is to be done with an object.
pub type Task = fn(&mut Vm, Object) -> Result<()>;

#[derive(Default)]
struct Tasks(VecDeque<(Object, Task)>);

impl Shared for Tasks {
    fn trace(&self, _: &Core, tracer: &mut Tracer) {
        tracer.mark_all(self.0.iter().map(|(object, _)| object));
    }

    fn heap_bytes(&self) -> usize {
        self.0.len() * size_of::<(Object, Task)>()
    }
}

/// Runs `task` at the end of this tick, or of the next if it is queued by a task. `object` stays alive until then.
pub fn later(vm: &mut Vm, object: Object, task: Task) {
    vm.core.budget.charge(acetate_player::price::QUEUED_JOB);
    vm.shared::<Tasks>().0.push_back((object, task));
}

pub fn run(vm: &mut Vm) -> Result<()> {
    for _ in 0..vm.shared::<Tasks>().0.len() {
        // After a runaway the rest wait for the next tick.
        if vm.core.budget.is_stopped() {
            break;
        }
        if let Some((object, task)) = vm.shared::<Tasks>().0.pop_front() {
            contain(vm, |vm| task(vm, object))?;
        }
    }
    Ok(())
}
