//! `EventDispatcher`.

use acetate_avm2::{Args, Class, Key, NativeClass, Object, Result, Value, Vm, field, native};

use super::listeners::{Listener, Listeners, Phase};
use super::{broadcast, dispatch};

const ADD: &str = "addEventListener(type: String, listener: Function, useCapture: Boolean = false, \
                   priority: int = 0, useWeakReference: Boolean = false): void";
const REMOVE: &str = "removeEventListener(type: String, listener: Function, useCapture: Boolean = false): void";
const DISPATCH: &str = "dispatchEvent(event: Event): Boolean";
const HAS: &str = "hasEventListener(type: String): Boolean";
const WILL_TRIGGER: &str = "willTrigger(type: String): Boolean";

pub static I_EVENT_DISPATCHER: NativeClass = NativeClass::new(
    "interface flash.events.IEventDispatcher",
    &[field(ADD), field(REMOVE), field(DISPATCH), field(HAS), field(WILL_TRIGGER)],
);

pub static EVENT_DISPATCHER: NativeClass = NativeClass::new(
    "class flash.events.EventDispatcher implements IEventDispatcher",
    &[
        native("new(target: IEventDispatcher = null)", |vm, this, args| {
            if let Some(target) = args.object(0) {
                vm.state_mut::<Listeners>(this).target = Some(target);
            }
            Ok(Value::UNDEFINED)
        }),
        native(ADD, add),
        native(REMOVE, remove),
        native(DISPATCH, dispatch_event),
        native(HAS, |vm, this, args| {
            let kind = kind_of(vm, args)?;
            Ok(vm.state::<Listeners>(this).is_some_and(|listeners| listeners.has(kind)).into())
        }),
        native(WILL_TRIGGER, |vm, this, args| {
            let kind = kind_of(vm, args)?;
            Ok(dispatch::is_heard(vm, this, kind).into())
        }),
        native("toString(): String", |vm, this, _| {
            let prototype = vm.prototype(Class::OBJECT);
            let to_string = vm.get(prototype, "toString")?;
            vm.call(to_string, this, &[])
        }),
    ],
);

fn kind_of(vm: &mut Vm, args: &Args) -> Result<Key> {
    let kind = vm.non_null(args.string(0), "type")?;
    Ok(vm.string_key(kind))
}

fn phase_of(args: &Args) -> Phase {
    if args.bool(2) { Phase::Capture } else { Phase::Bubble }
}

fn add(vm: &mut Vm, this: Object, args: &Args) -> Result<Value> {
    let function = vm.non_null(args.object(1), "listener")?;
    let kind = kind_of(vm, args)?;
    let phase = phase_of(args);
    vm.reserve(size_of::<Listener>())?;
    let listeners = vm.state_mut::<Listeners>(this);
    let searched = listeners.search_length(kind, phase);
    listeners.add(kind, phase, Listener { function, priority: args.int(3), is_weak: args.bool(4) });
    if phase == Phase::Bubble {
        broadcast::subscribe(vm, this, kind);
    }
    vm.spend_on_bulk(searched).map(Value::from)
}

fn remove(vm: &mut Vm, this: Object, args: &Args) -> Result<Value> {
    let function = vm.non_null(args.object(1), "listener")?;
    let kind = kind_of(vm, args)?;
    let Some(listeners) = vm.existing_state_mut::<Listeners>(this) else { return Ok(Value::UNDEFINED) };
    let searched = listeners.search_length(kind, phase_of(args));
    listeners.remove(kind, phase_of(args), function);
    vm.spend_on_bulk(searched).map(Value::from)
}

fn dispatch_event(vm: &mut Vm, this: Object, args: &Args) -> Result<Value> {
    let mut event = vm.non_null(args.object(0), "event")?;
    // An event that has been on its way once goes again as a copy.
    if !vm.get(event, "target")?.is_null() {
        let copy = vm.call_named(event, "clone", &[])?;
        event = vm.non_null(copy.as_object(), "event")?;
    }
    dispatch::dispatch(vm, this, event).map(Value::from)
}
