//! The functions that `addFrameScript` puts on a clip's frames, and the queue of those that are due.

use std::collections::{BTreeSet, VecDeque};

use acetate_avm2::{Object, Result, Shared, State, Tracer, Value, Vm};
use acetate_player::price;
use acetate_stage::{InstanceId, TreePosition};
use rustc_hash::FxHashMap;

use super::{contain, run_goto, with_stage};
use crate::display;

/// One clip's scripts.
#[derive(Default)]
pub struct FrameScripts {
    by_frame: FxHashMap<u16, Value>,
    is_running: bool,
    /// Where the running script has sent its own clip.
    postponed_goto: Option<Goto>,
}

impl State for FrameScripts {
    fn trace(&self, tracer: &mut Tracer) {
        tracer.mark_all(self.by_frame.values());
    }

    fn heap_bytes(&self) -> usize {
        self.by_frame.capacity() * size_of::<(u16, Value)>()
    }
}

/// A jump that a script has asked for.
#[derive(Clone, Copy)]
pub struct Goto {
    pub frame: u16,
    pub plays: bool,
}

/// The script of a clip's frame. It is dropped if the clip leaves that frame before its turn.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Turn {
    clip: InstanceId,
    frame: u16,
}

/// Whose scripts come first.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Precedence {
    /// As in a tick.
    Orphans,
    /// As in a goto.
    Stage,
}

/// The scripts that are yet to run.
///
/// Flash finds them by walking the whole display list, at every goto. Keeping them in the order of
/// that walk gives the same result at a cost that follows their own number.
#[derive(Default)]
struct Due {
    /// Those that were due when the walk began. The flag puts orphans last.
    walked: BTreeSet<(bool, TreePosition, Turn)>,
    /// Those that have become due since. They follow the walk, in the order in which they came.
    later: VecDeque<Turn>,
}

impl Shared for Due {}

/// Sets or clears the script of a frame, counted from 1. One for the frame that shows runs, even if another has.
pub fn set_frame_script(vm: &mut Vm, clip: Object, frame: u16, script: Option<Value>) -> Result<()> {
    let scripts = vm.state_mut::<FrameScripts>(clip);
    match script {
        Some(script) => scripts.by_frame.insert(frame, script),
        None => scripts.by_frame.remove(&frame),
    };
    let is_running = scripts.is_running;
    let id = display::instance(vm, clip)?;
    if frame_of(vm, id) == Some(frame) && !is_running {
        frame_entered(vm, id);
    }
    Ok(())
}

/// Queues the script of the frame that a clip is on, if that has one.
pub fn frame_entered(vm: &mut Vm, clip: InstanceId) {
    let Some(turn) = frame_of(vm, clip).map(|frame| Turn { clip, frame }) else { return };
    if script_of(vm, turn).is_some() && vm.shared::<Due>().later.back() != Some(&turn) {
        vm.shared::<Due>().later.push_back(turn);
    }
}

/// Notes a goto of a clip whose own script is running, and says whether that is so.
pub fn postpone_goto(vm: &mut Vm, id: InstanceId, goto: Goto) -> bool {
    let running = scripts_of(vm, id).filter(|scripts| scripts.is_running);
    running.map(|scripts| scripts.postponed_goto = Some(goto)).is_some()
}

/// Runs the scripts that are due, and then those that become so meanwhile.
pub fn run_due(vm: &mut Vm, precedence: Precedence) -> Result<()> {
    let (due, core) = vm.shared_and_core::<Due>();
    // One script needs no sorting, and that is what most gotos have.
    if due.walked.len() + due.later.len() > 1 {
        for turn in due.later.drain(..) {
            let position = core.stage.tree_position(turn.clip);
            due.walked.insert((precedence == Precedence::Stage && position.is_in_orphan(), position, turn));
        }
    }
    while let Some(turn) = vm.shared::<Due>().take_next() {
        vm.core.budget.charge(price::QUEUED_JOB);
        run(vm, turn)?;
    }
    Ok(())
}

impl Due {
    fn take_next(&mut self) -> Option<Turn> {
        self.walked.pop_first().map(|(_, _, turn)| turn).or_else(|| self.later.pop_front())
    }
}

fn run(vm: &mut Vm, turn: Turn) -> Result<()> {
    // Before SWF 10, this is when the children that a goto has placed are constructed.
    if !super::frame::has_immediate_gotos(vm) {
        with_stage(vm, acetate_stage::construct_pending)?;
    }
    let (Some(clip), Some(script)) = (display::object_of(vm, turn.clip), script_of(vm, turn)) else { return Ok(()) };
    if std::mem::replace(&mut vm.state_mut::<FrameScripts>(clip).is_running, true) {
        return Ok(());
    }
    let result = contain(vm, |vm| vm.call(script, clip, &[]));
    let scripts = vm.state_mut::<FrameScripts>(clip);
    scripts.is_running = false;
    let goto = scripts.postponed_goto.take();
    result?;
    goto.map_or(Ok(()), |goto| run_goto(vm, turn.clip, goto.frame, goto.plays))
}

fn script_of(vm: &mut Vm, turn: Turn) -> Option<Value> {
    frame_of(vm, turn.clip).filter(|&frame| frame == turn.frame)?;
    scripts_of(vm, turn.clip)?.by_frame.get(&turn.frame).copied()
}

/// A clip without frames counts as being on its first.
fn frame_of(vm: &Vm, id: InstanceId) -> Option<u16> {
    Some(vm.core.stage.clip(id)?.frame().max(1))
}

fn scripts_of(vm: &mut Vm, id: InstanceId) -> Option<&mut FrameScripts> {
    vm.existing_state_mut(display::object_of(vm, id)?)
}
