//! `setInterval` and `setTimeout`, on the movie's own clock.

use std::collections::BTreeMap;

use acetate_scene::LimitError;

use crate::function::Call;
use crate::heap::{Obj, Tracer};
use crate::properties::flags;
use crate::string::Str;
use crate::value::{Result, Value, ok};
use crate::vm::Vm;

/// Flash runs no interval faster than this, in milliseconds.
const SHORTEST_INTERVAL: f64 = 10.0;

#[derive(Default)]
pub struct Timers {
    last_id: i32,
    running: BTreeMap<i32, Timer>,
}

#[derive(Clone)]
struct Timer {
    /// A function, or with `method` the object to call that on.
    subject: Obj,
    method: Option<Str>,
    args: Vec<Value>,
    due: f64,
    repeat: Option<f64>,
    version: u8,
}

impl Timers {
    pub fn bytes(&self) -> usize {
        let args = self.running.values().flat_map(|timer| &timer.args);
        args.map(|arg| size_of::<Value>() + arg.as_str().map_or(0, Str::shared_bytes)).sum()
    }

    pub fn trace(&self, tracer: &mut Tracer) {
        for timer in self.running.values() {
            tracer.objects([timer.subject]);
            tracer.values(&timer.args);
        }
    }
}

pub fn install(vm: &mut Vm) {
    vm.numbered_methods(
        vm.global,
        flags::HIDDEN,
        (250, 0),
        &[
            ("setInterval", |vm, call| start(vm, call, true)),
            ("clearInterval", clear),
            ("setTimeout", |vm, call| start(vm, call, false)),
            ("clearTimeout", clear),
        ],
    );
}

fn start(vm: &mut Vm, call: &Call<'_>, repeats: bool) -> Result {
    let Some(subject) = call.object(0) else { return ok(()) };
    let method = if vm.is_function(subject) { None } else { Some(call.string(vm, 1)?) };
    let delay_index = 1 + usize::from(method.is_some());
    let Some(delay) = call.defined(delay_index) else { return ok(()) };
    let delay = f64::from(vm.int(delay)?).max(SHORTEST_INTERVAL);
    LimitError::check("live instances", vm.timers.running.len() as u64 + 1, vm.limits.live_instances.into())?;
    let (args, version) = (call.rest(delay_index + 1).to_vec(), vm.version());
    let timer = Timer { subject, method, args, due: vm.clock.now + delay, repeat: repeats.then_some(delay), version };
    vm.timers.last_id = vm.timers.last_id.wrapping_add(1);
    vm.timers.running.insert(vm.timers.last_id, timer);
    ok(vm.timers.last_id)
}

fn clear(vm: &mut Vm, call: &Call<'_>) -> Result {
    let id = call.int(vm, 0)?;
    vm.timers.running.remove(&id);
    ok(())
}

impl Vm {
    /// Moves the clock on to `end`, and runs the timers that fall due on the way, in their order.
    pub(crate) fn run_timers(&mut self, end: f64) {
        while self.has_fuel() {
            self.fuel -= self.timers.running.len() as i64;
            let due = self.timers.running.iter_mut().filter(|(_, timer)| timer.due <= end);
            let Some((&id, timer)) = due.min_by(|a, b| a.1.due.total_cmp(&b.1.due)) else { break };
            let Timer { subject, method, args, due, repeat, version } = timer.clone();
            match repeat {
                // After a long pause an interval does not make up for all that it missed.
                Some(delay) => timer.due = (due + delay).max(end - 10.0 * delay),
                None => _ = self.timers.running.remove(&id),
            }
            self.clock.set(due);
            self.guarded(version, |vm| match &method {
                Some(method) => vm.call_method(subject, method, &args),
                None => vm.call(subject, (), &args),
            });
            self.run_queue();
        }
        self.clock.set(end);
    }
}
