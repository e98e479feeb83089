//! The one place that knows the engines by name.

use acetate_player::{Core, Engine, ScriptFree};

pub(super) fn choose(core: Core, runs_scripts: bool) -> Box<dyn Engine> {
    let has_action_script_3 = core.movie.library.code_frames().iter().any(|frame| !frame.blocks.is_empty());
    match (runs_scripts, has_action_script_3) {
        (false, _) => Box::new(ScriptFree::new(core)),
        (true, false) => avm1(core),
        (true, true) => avm2(core),
    }
}

fn avm1(core: Core) -> Box<dyn Engine> {
    Box::new(acetate_avm1::Vm::new(core))
}

#[cfg(feature = "action-script-3")]
fn avm2(core: Core) -> Box<dyn Engine> {
    Box::new(acetate_playerglobal::Avm2Engine::new(core, avm1))
}

#[cfg(not(feature = "action-script-3"))]
fn avm2(mut core: Core) -> Box<dyn Engine> {
    core.unsupported("ActionScript 3, in a build without the action-script-3 feature (the timelines play)");
    avm1(core)
}
