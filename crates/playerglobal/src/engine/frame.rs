//! The order of a frame, and the frame that a goto runs in the middle of another.

use acetate_avm2::{Result, Shared, Vm};
use acetate_stage::InstanceId;

use super::errors::guard;
use super::frame_scripts::{Goto, Precedence};
use super::{frame_scripts, guests, tasks, with_stage};
use crate::events::{Broadcast, broadcast};
use crate::{display, input, loading, symbols, system};

/// From this version on, a goto runs a frame's later steps at once.
const IMMEDIATE_GOTOS_SINCE: u8 = 10;

/// Each frame script that ends in a goto runs the remaining ones inside that goto. Past this many
/// levels they are left to the level above, so that a thousand looping clips do not nest a thousand deep.
const DEEPEST_INNER_FRAME: u32 = 64;

/// Where the player is in its frames.
#[derive(Default)]
pub struct Frames {
    /// Whether `Stage.invalidate` has asked for a `render` event.
    pub is_invalidated: bool,
    pub(super) wants_collection: bool,
    has_started: bool,
    /// The instance that is played in place of the main timeline.
    symbol: Option<InstanceId>,
    /// How many gotos are running their frames.
    inner_frames: u32,
}

impl Shared for Frames {}

pub fn tick(vm: &mut Vm, milliseconds: f64) {
    if std::mem::replace(&mut vm.shared::<Frames>().has_started, true) {
        let stage = display::stage_instance(vm);
        guard(vm, |vm| with_stage(vm, |host| acetate_stage::enter_frame(host, stage)));
        guard(vm, |vm| broadcast(vm, Broadcast::EnterFrame));
        guard(vm, loading::construct_arrivals);
    } else {
        guard(vm, start);
    }
    guests::tick(vm, milliseconds);
    guard(vm, finish_frame);
    guard(vm, loading::announce_arrivals);
    guard(vm, render);

    let end = vm.core.clock.now() + milliseconds;
    guard(vm, |vm| system::run_timers(vm, end));
    vm.core.clock.set(end);
    vm.core.stage.advance_sounds(milliseconds / 1000.0);
    guard(vm, tasks::run);
    for controller in 0..vm.core.stage.controller_count() {
        let before = vm.core.select_controller(controller);
        guard(vm, input::follow_pointer);
        vm.core.select_controller(before);
    }
}

/// Constructs the main timeline, which is on the stage before its constructor runs.
fn start(vm: &mut Vm) -> Result<()> {
    let Some(root) = vm.core.stage.main_timeline() else { return Ok(()) };
    let movie = vm.core.movie.clone();
    let symbol = vm.shared::<Frames>().symbol;
    vm.core.stage.show_first_frame(root);
    loading::open_main_movie(vm, root)?;
    // A symbol's class may come with any frame.
    symbols::load_code(vm, &movie, if symbol.is_some() { u16::MAX } else { 1 })?;
    with_stage(vm, |host| acetate_stage::construct(host, root))
}

/// Empties the main timeline, and puts an exported symbol there.
pub fn replace_main_timeline(vm: &mut Vm, name: &str) -> Option<InstanceId> {
    let movie = vm.core.movie.clone();
    let stage = &mut vm.core.stage;
    let root = stage.main_timeline()?;
    acetate_stage::replace_content(stage, root, movie.empty_clip());
    let symbol = stage.create_blank_orphan(movie.find_artwork_by_name_or_id(name)?, name)?;
    stage.insert_child(root, 0, symbol).ok()?;
    vm.shared::<Frames>().symbol = Some(symbol);
    Some(symbol)
}

fn finish_frame(vm: &mut Vm) -> Result<()> {
    with_stage(vm, acetate_stage::construct_pending)?;
    run_scripts(vm)
}

/// The steps of a frame that follow construction.
fn run_scripts(vm: &mut Vm) -> Result<()> {
    broadcast(vm, Broadcast::FrameConstructed)?;
    match vm.shared::<Frames>().inner_frames {
        0 => frame_scripts::run_due(vm, Precedence::Orphans)?,
        1..DEEPEST_INNER_FRAME => frame_scripts::run_due(vm, Precedence::Stage)?,
        _ => {}
    }
    broadcast(vm, Broadcast::ExitFrame)
}

fn in_inner_frame(vm: &mut Vm, steps: fn(&mut Vm) -> Result<()>) -> Result<()> {
    vm.shared::<Frames>().inner_frames += 1;
    let result = vm.nested(steps);
    vm.shared::<Frames>().inner_frames -= 1;
    result
}

pub(super) fn has_immediate_gotos(vm: &Vm) -> bool {
    vm.core.movie.library.header().version >= IMMEDIATE_GOTOS_SINCE
}

/// A button that comes to show a movie clip runs every script that is due, with the events around them.
pub fn run_button_frame(vm: &mut Vm) -> Result<()> {
    if has_immediate_gotos(vm) { in_inner_frame(vm, run_scripts) } else { Ok(()) }
}

fn render(vm: &mut Vm) -> Result<()> {
    if std::mem::take(&mut vm.shared::<Frames>().is_invalidated) {
        broadcast(vm, Broadcast::Render)?;
    }
    Ok(())
}

/// Before the host draws: constructs what a button's change of frame has placed.
pub fn settle(vm: &mut Vm) -> Result<()> {
    with_stage(vm, acetate_stage::construct_pending)
}

/// Sends a clip to a frame. A clip that is in its own frame's script goes when that has ended.
pub fn run_goto(vm: &mut Vm, id: InstanceId, frame: u16, plays: bool) -> Result<()> {
    if vm.core.stage.clip(id).is_none() || frame_scripts::postpone_goto(vm, id, Goto { frame, plays }) {
        return Ok(());
    }
    vm.spend(acetate_player::price::GOTO)?;
    vm.nested(|vm| with_stage(vm, |host| acetate_stage::goto(host, id, frame, plays)))?;
    if has_immediate_gotos(vm) {
        return in_inner_frame(vm, finish_frame);
    }
    vm.core.stage.skip_next_frame(id);
    Ok(())
}
