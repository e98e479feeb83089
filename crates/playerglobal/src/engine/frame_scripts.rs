//! The functions that `addFrameScript` puts on a clip's frames, and the queue of those that are due.

use std::collections::BTreeSet;

use acetate_avm2::{Object, Result, Shared, State, Tracer, Value, Vm};
use acetate_player::price;
use acetate_stage::{InstanceId, TreePosition};
use rustc_hash::FxHashMap;

use super::{contain, run_goto};
use crate::display;

/// One clip's scripts.
#[derive(Default)]
pub struct FrameScripts {
    by_frame: FxHashMap<u16, Value>,
    /// Whether the script of the frame that shows has had its turn.
    has_run: bool,
    is_running: bool,
    /// Where the running script has sent its own clip.
    postponed_goto: Option<u16>,
}

impl State for FrameScripts {
    fn trace(&self, tracer: &mut Tracer) {
        tracer.mark_all(self.by_frame.values());
    }

    fn heap_bytes(&self) -> usize {
        self.by_frame.capacity() * size_of::<(u16, Value)>()
    }
}

/// The clips whose frame has a script that is yet to run.
///
/// Flash finds them by walking the whole display list, at every goto. Keeping them in the order of
/// that walk gives the same result at a cost that follows their own number.
#[derive(Default)]
struct Due {
    /// Those whose place is yet to be looked up, which waits until the tree has settled.
    fresh: Vec<InstanceId>,
    ordered: BTreeSet<(TreePosition, InstanceId)>,
}

impl Shared for Due {}

/// Sets or clears the script of a frame, counted from 1.
pub fn set_frame_script(vm: &mut Vm, clip: Object, frame: u16, script: Option<Value>) -> Result<()> {
    let scripts = vm.state_mut::<FrameScripts>(clip);
    match script {
        Some(script) => scripts.by_frame.insert(frame, script),
        None => scripts.by_frame.remove(&frame),
    };
    let id = display::instance(vm, clip)?;
    if frame_of(vm, id) == Some(frame) {
        queue(vm, id);
    }
    Ok(())
}

/// A clip has moved to another frame.
pub fn frame_entered(vm: &mut Vm, id: InstanceId) {
    if let Some(scripts) = scripts_of(vm, id) {
        scripts.has_run = false;
        queue(vm, id);
    }
}

/// Queues a clip, if its frame has a script that has not run.
pub fn queue(vm: &mut Vm, id: InstanceId) {
    if due_script(vm, id).is_some() {
        vm.shared::<Due>().fresh.push(id);
    }
}

/// Notes a goto of a clip whose own script is running, and says whether that is so.
pub fn postpone_goto(vm: &mut Vm, id: InstanceId, frame: u16) -> bool {
    let running = scripts_of(vm, id).filter(|scripts| scripts.is_running);
    running.map(|scripts| scripts.postponed_goto = Some(frame)).is_some()
}

/// Runs the scripts that are due, and those that become so meanwhile.
pub fn run_due(vm: &mut Vm) -> Result<()> {
    while let Some(id) = take_next(vm) {
        vm.core.budget.charge(price::QUEUED_JOB);
        run(vm, id)?;
    }
    Ok(())
}

fn take_next(vm: &mut Vm) -> Option<InstanceId> {
    let (due, core) = vm.shared_and_core::<Due>();
    if due.ordered.is_empty() && due.fresh.len() == 1 {
        return due.fresh.pop();
    }
    due.ordered.extend(due.fresh.drain(..).map(|id| (core.stage.tree_position(id), id)));
    due.ordered.pop_first().map(|(_, id)| id)
}

fn run(vm: &mut Vm, id: InstanceId) -> Result<()> {
    let (Some(clip), Some(script)) = (display::object_of(vm, id), due_script(vm, id)) else { return Ok(()) };
    let scripts = vm.state_mut::<FrameScripts>(clip);
    // It is queued again when its constructor returns.
    if scripts.is_running || display::is_under_construction(vm, clip) {
        return Ok(());
    }
    let scripts = vm.state_mut::<FrameScripts>(clip);
    scripts.has_run = true;
    scripts.is_running = true;
    let result = contain(vm, |vm| vm.call(script, clip, &[]));
    let scripts = vm.state_mut::<FrameScripts>(clip);
    scripts.is_running = false;
    let goto = scripts.postponed_goto.take();
    result?;
    match goto.zip(vm.core.stage.clip(id)) {
        Some((frame, playhead)) => run_goto(vm, id, frame, playhead.playing),
        None => Ok(()),
    }
}

fn due_script(vm: &mut Vm, id: InstanceId) -> Option<Value> {
    let frame = frame_of(vm, id)?;
    scripts_of(vm, id).filter(|scripts| !scripts.has_run)?.by_frame.get(&frame).copied()
}

/// A clip without frames counts as being on its first.
fn frame_of(vm: &Vm, id: InstanceId) -> Option<u16> {
    Some(vm.core.stage.clip(id)?.frame().max(1))
}

fn scripts_of(vm: &mut Vm, id: InstanceId) -> Option<&mut FrameScripts> {
    vm.existing_state_mut(display::object_of(vm, id)?)
}
