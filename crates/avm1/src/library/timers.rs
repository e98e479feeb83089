//! `setInterval` and `setTimeout`, on the movie's own clock.

use acetate_scene::LimitError;

use super::method;
use crate::function::Call;
use crate::heap::{Obj, Tracer};
use crate::properties::flags;
use crate::string::Str;
use crate::value::{Result, Value, ok};
use crate::vm::Vm;

#[derive(Default)]
pub struct Timers(acetate_player::Timers<Callback>);

#[derive(Clone)]
struct Callback {
    /// A function, or with `method` the object to call that on.
    subject: Obj,
    method: Option<Str>,
    args: Vec<Value>,
    version: u8,
}

impl Timers {
    pub fn bytes(&self) -> usize {
        let args = self.0.callbacks().flat_map(|timer| &timer.args);
        args.map(|arg| size_of::<Value>() + arg.as_str().map_or(0, Str::shared_bytes)).sum()
    }

    pub fn trace(&self, tracer: &mut Tracer) {
        for timer in self.0.callbacks() {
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
            method("setInterval", |vm, call| start(vm, call, true)),
            method("clearInterval", clear),
            method("setTimeout", |vm, call| start(vm, call, false)),
            method("clearTimeout", clear),
        ],
    );
}

fn start(vm: &mut Vm, call: &Call<'_>, repeats: bool) -> Result {
    let Some(subject) = call.object(0) else { return ok(()) };
    let method = if vm.is_function(subject) { None } else { Some(call.string(vm, 1)?) };
    let delay_index = 1 + usize::from(method.is_some());
    let Some(delay) = call.defined(delay_index) else { return ok(()) };
    let delay = f64::from(vm.int(delay)?);
    LimitError::check("live instances", vm.timers.0.count() as u64 + 1, vm.core.limits.live_instances.into())?;
    let args = call.rest(delay_index + 1).to_vec();
    let callback = Callback { subject, method, args, version: vm.version() };
    ok(vm.timers.0.start(callback, vm.core.clock.now(), delay, repeats))
}

fn clear(vm: &mut Vm, call: &Call<'_>) -> Result {
    let id = call.int(vm, 0)?;
    vm.timers.0.stop(id);
    ok(())
}

impl Vm {
    /// Moves the clock on to `end`, and runs the timers that fall due on the way, in their order.
    pub(crate) fn run_timers(&mut self, end: f64) {
        let mut generation = self.heap.open_generation();
        while self.core.budget.has_fuel()
            && let Some((due, Callback { subject, method, args, version })) = self.timers.0.pop_due(end)
        {
            self.core.clock.set(due);
            self.guarded(version, |vm| match &method {
                Some(method) => vm.call_method(subject, method, &args),
                None => vm.call(subject, (), &args),
            });
            self.run_queue();
            self.safepoint(&mut generation, |_| {});
        }
        self.core.clock.set(end);
    }
}
