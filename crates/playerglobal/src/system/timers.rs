//! `Timer`, `getTimer` and the interval functions, on the movie's own clock.

use std::sync::Arc;

use acetate_avm2::{Args, NativeClass, Object, Package, Result, Shared, State, Tracer, Value, Vm, native};
use acetate_player::{Core, TimerId, Timers, price};

use crate::engine::contain;
use crate::events::{Flow, TIMER_EVENT, dispatch, new_event};

/// About what a running timer takes.
const TIMER_BYTES: usize = 96;

#[derive(Clone)]
enum Callback {
    Timer(Object),
    Function(Object, Arc<[Value]>),
}

/// A timer that runs keeps its object alive.
#[derive(Default)]
struct Running(Timers<Callback>);

impl Shared for Running {
    fn trace(&self, _: &Core, tracer: &mut Tracer) {
        for callback in self.0.callbacks() {
            match callback {
                Callback::Timer(timer) => tracer.mark(*timer),
                Callback::Function(function, arguments) => {
                    tracer.mark(*function);
                    tracer.mark_all(&arguments[..]);
                }
            }
        }
    }

    fn heap_bytes(&self) -> usize {
        self.0.count() * TIMER_BYTES
    }
}

#[derive(Default)]
struct TimerState {
    running: Option<TimerId>,
    delay: f64,
    /// 0 is for ever.
    repeat_count: i32,
    current_count: i32,
}

impl State for TimerState {}

impl TimerState {
    fn is_complete(&self) -> bool {
        self.repeat_count != 0 && self.current_count >= self.repeat_count
    }
}

pub static TIMER: NativeClass = NativeClass::new(
    "class flash.utils.Timer extends EventDispatcher",
    &[
        native("new(delay: Number, repeatCount: int = 0)", |vm, this, args| {
            vm.state_mut::<TimerState>(this).repeat_count = args.int(1);
            set_delay(vm, this, args)
        }),
        native("get delay(): Number", |vm, this, _| Ok(vm.state_mut::<TimerState>(this).delay.into())),
        native("set delay(value: Number): void", set_delay),
        native("get repeatCount(): int", |vm, this, _| Ok(vm.state_mut::<TimerState>(this).repeat_count.into())),
        native("set repeatCount(value: int): void", |vm, this, args| {
            let timer = vm.state_mut::<TimerState>(this);
            timer.repeat_count = args.int(0);
            if timer.is_complete() {
                stop(vm, this);
            }
            Ok(Value::UNDEFINED)
        }),
        native("get currentCount(): int", |vm, this, _| Ok(vm.state_mut::<TimerState>(this).current_count.into())),
        native("get running(): Boolean", |vm, this, _| Ok(vm.state_mut::<TimerState>(this).running.is_some().into())),
        native("start(): void", |vm, this, _| start(vm, this).map(Value::from)),
        native("stop(): void", |vm, this, _| {
            stop(vm, this);
            Ok(Value::UNDEFINED)
        }),
        native("reset(): void", |vm, this, _| {
            vm.state_mut::<TimerState>(this).current_count = 0;
            stop(vm, this);
            Ok(Value::UNDEFINED)
        }),
    ],
);

pub static INTERVALS: Package = Package {
    name: "flash.utils",
    members: &[
        native("getTimer(): int", |vm, _, _| Ok(vm.core.read_timer().into())),
        native("setInterval(closure: Function, delay: Number, ...arguments): uint", |vm, _, args| {
            start_function(vm, args, true)
        }),
        native("setTimeout(closure: Function, delay: Number, ...arguments): uint", |vm, _, args| {
            start_function(vm, args, false)
        }),
        native("clearInterval(id: uint): void", clear),
        native("clearTimeout(id: uint): void", clear),
    ],
};

fn checked_delay(vm: &mut Vm, delay: f64) -> Result<f64> {
    if delay.is_finite() && delay >= 0.0 { Ok(delay) } else { Err(vm.range_error(2066, &[])) }
}

/// A timer that runs begins its wait afresh.
fn set_delay(vm: &mut Vm, this: Object, args: &Args) -> Result<Value> {
    let delay = checked_delay(vm, args.number(0))?;
    let timer = vm.state_mut::<TimerState>(this);
    timer.delay = delay;
    if timer.running.is_some() {
        stop(vm, this);
        start(vm, this)?;
    }
    Ok(Value::UNDEFINED)
}

fn schedule(vm: &mut Vm, callback: Callback, delay: f64, repeats: bool) -> Result<TimerId> {
    vm.reserve(TIMER_BYTES)?;
    let (running, core) = vm.shared_and_core::<Running>();
    Ok(running.0.start(callback, core.clock.now(), delay, repeats))
}

fn start(vm: &mut Vm, this: Object) -> Result<()> {
    if let TimerState { running: None, delay, .. } = *vm.state_mut(this) {
        vm.state_mut::<TimerState>(this).running = Some(schedule(vm, Callback::Timer(this), delay, true)?);
    }
    Ok(())
}

fn stop(vm: &mut Vm, this: Object) {
    if let Some(id) = vm.state_mut::<TimerState>(this).running.take() {
        vm.shared::<Running>().0.stop(id);
    }
}

fn start_function(vm: &mut Vm, args: &Args, repeats: bool) -> Result<Value> {
    let delay = checked_delay(vm, args.number(1))?;
    let function = vm.non_null(args.object(0), "closure")?;
    schedule(vm, Callback::Function(function, args.rest().into()), delay, repeats).map(Value::from)
}

fn clear(vm: &mut Vm, _: Object, args: &Args) -> Result<Value> {
    let id = args.uint(0).cast_signed();
    let timers = &mut vm.shared::<Running>().0;
    if matches!(timers.callback(id), Some(Callback::Function(..))) {
        timers.stop(id);
    }
    Ok(Value::UNDEFINED)
}

/// Runs the timers that fall due by `end`, in their order, each at its own time.
pub fn run_timers(vm: &mut Vm, end: f64) -> Result<()> {
    while !vm.core.budget.is_stopped()
        && let Some((due, callback)) = vm.shared::<Running>().0.pop_due(end)
    {
        vm.spend(price::QUEUED_JOB)?;
        vm.core.clock.set(due);
        contain(vm, |vm| match callback {
            Callback::Timer(timer) => tick(vm, timer),
            Callback::Function(function, arguments) => vm.call(function, Value::NULL, &arguments).map(drop),
        })?;
    }
    Ok(())
}

fn tick(vm: &mut Vm, this: Object) -> Result<()> {
    let timer = vm.state_mut::<TimerState>(this);
    timer.current_count = timer.current_count.wrapping_add(1);
    announce(vm, this, "timer")?;
    if vm.state_mut::<TimerState>(this).is_complete() {
        stop(vm, this);
        announce(vm, this, "timerComplete")?;
    }
    Ok(())
}

fn announce(vm: &mut Vm, timer: Object, kind: &str) -> Result<()> {
    let event = new_event(vm, &TIMER_EVENT, kind, Flow::Direct, &[])?;
    dispatch(vm, timer, event).map(drop)
}
