//! A movie of one script language inside a movie of another.

use std::sync::Arc;

use acetate_stage::{InstanceId, LevelScope, LinkedMovie};

use crate::{Core, Engine, Settings};

/// Makes an engine around a core, with the core's movie on level 0.
pub type EngineFactory = fn(Core) -> Box<dyn Engine>;

/// An engine that plays in a corner of another's stage.
///
/// It has a core of its own, with its own clock and budget. For each call the host lends it the stage
/// and the environment, so neither engine names the other.
pub struct Guest {
    engine: Box<dyn Engine>,
    scope: LevelScope,
}

impl Guest {
    /// Starts an engine for `movie`, whose levels go inside `container`.
    pub fn new(
        host: &mut Core,
        container: InstanceId,
        movie: Arc<LinkedMovie>,
        variables: Vec<(String, String)>,
        make_engine: EngineFactory,
    ) -> Self {
        let settings = Settings {
            player_id: host.player_id,
            name: String::new(),
            seed: host.random.u64(..),
            start_date: host.clock.start_date,
            zone_offset: host.clock.zone_offset,
            variables,
            storage: host.storage.clone(),
        };
        let mut core = Core::with_movie(movie, Box::new(()), &settings);
        core.clock.set(host.clock.now());
        let mut scope = LevelScope::inside(container);
        host.stage.swap_scope(&mut scope);
        swap_shared(host, &mut core);
        let mut engine = make_engine(core);
        swap_shared(host, engine.core_mut());
        host.stage.swap_scope(&mut scope);
        Self { engine, scope }
    }

    /// Lends the guest the host's stage for one call.
    pub fn run<T>(&mut self, host: &mut Core, call: impl FnOnce(&mut dyn Engine) -> T) -> T {
        let stage_rect = host.stage.viewport.stage;
        host.stage.swap_scope(&mut self.scope);
        swap_shared(host, self.engine.core_mut());
        let result = call(&mut *self.engine);
        swap_shared(host, self.engine.core_mut());
        host.stage.swap_scope(&mut self.scope);
        // A movie loaded into the guest's level 0 does not take over the stage.
        host.stage.viewport.stage = stage_rect;
        if let Some(fault) = self.engine.core_mut().budget.take_fault() {
            host.budget.note_fault(fault);
        }
        result
    }

    /// About how much memory its scripts hold.
    pub fn heap_bytes(&self) -> usize {
        self.engine.heap_bytes()
    }
}

fn swap_shared(host: &mut Core, guest: &mut Core) {
    std::mem::swap(&mut host.stage, &mut guest.stage);
    std::mem::swap(&mut host.environment, &mut guest.environment);
    std::mem::swap(&mut host.quality, &mut guest.quality);
    std::mem::swap(&mut host.hides_pointer, &mut guest.hides_pointer);
}
