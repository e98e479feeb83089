//! The movies of ActionScript 1 and 2 that this one has loaded, each with an engine of its own.

use std::sync::Arc;

use acetate_avm2::{Shared, Vm};
use acetate_player::{EngineFactory, Guest, InputEvent};
use acetate_stage::{InstanceId, LinkedMovie};

#[derive(Default)]
struct Guests {
    factory: Option<EngineFactory>,
    /// By the `AVM1Movie` that holds their levels.
    running: Vec<(InstanceId, Guest)>,
}

impl Shared for Guests {
    fn heap_bytes(&self) -> usize {
        self.running.iter().map(|(_, guest)| guest.heap_bytes()).sum()
    }
}

pub fn set_factory(vm: &mut Vm, factory: EngineFactory) {
    vm.shared::<Guests>().factory = Some(factory);
}

/// Plays `movie` inside `container` from the next tick on.
pub fn start_guest(vm: &mut Vm, container: InstanceId, movie: Arc<LinkedMovie>, variables: Vec<(String, String)>) {
    let (guests, core) = vm.shared_and_core::<Guests>();
    if let Some(factory) = guests.factory {
        guests.running.push((container, Guest::new(core, container, movie, variables, factory)));
    }
}

/// Stops the movie inside `container`, if there is one.
pub fn stop_guest(vm: &mut Vm, container: InstanceId) {
    let (guests, core) = vm.shared_and_core::<Guests>();
    for (_, mut guest) in guests.running.extract_if(.., |&mut (other, _)| other == container) {
        if core.storage.is_some() {
            guest.run(core, |engine| engine.save());
        }
    }
}

pub fn save(vm: &mut Vm) {
    let (guests, core) = vm.shared_and_core::<Guests>();
    for (_, guest) in &mut guests.running {
        guest.run(core, |engine| engine.save());
    }
}

pub fn tick(vm: &mut Vm, milliseconds: f64) {
    let (guests, core) = vm.shared_and_core::<Guests>();
    guests.running.retain(|&(container, _)| core.stage.get(container).is_some());
    for (_, guest) in &mut guests.running {
        guest.run(core, |engine| engine.tick(milliseconds));
    }
}

/// Gives an input to those that show, and says whether one took it.
pub fn deliver(vm: &mut Vm, event: InputEvent<'_>) -> bool {
    let (guests, core) = vm.shared_and_core::<Guests>();
    let mut is_taken = false;
    for (container, guest) in &mut guests.running {
        if core.stage.is_on_stage(*container) {
            is_taken |= guest.run(core, |engine| engine.input(event));
        }
    }
    is_taken
}
