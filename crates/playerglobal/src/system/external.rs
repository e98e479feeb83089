//! `ExternalInterface` and `fscommand`, through which a movie and its host call each other.

use acetate_avm2::{Args, NativeClass, Object, Package, Result, Shared, State, Tracer, Value, Vm, field, native};
use acetate_player::{Core, price};
use rustc_hash::FxHashMap;

use crate::engine::ask_host;

#[derive(Default)]
struct Callbacks(FxHashMap<String, Object>);

impl Shared for Callbacks {
    fn trace(&self, _: &Core, tracer: &mut Tracer) {
        tracer.mark_all(self.0.values());
    }

    fn heap_bytes(&self) -> usize {
        self.0.keys().map(|name| size_of::<(String, Object)>() + name.len()).sum()
    }
}

pub static EXTERNAL_INTERFACE: NativeClass = NativeClass::new(
    "final class flash.external.ExternalInterface",
    &[
        field("static readonly available: Boolean = true"),
        field("static readonly objectID: String"),
        field("static var marshallExceptions: Boolean"),
        native("static addCallback(functionName: String, closure: Function): void", add_callback),
        native("static call(functionName: String, ...arguments): *", call_host),
    ],
);

pub static COMMANDS: Package = Package {
    name: "flash.system",
    members: &[native("fscommand(command: String, args: String = ''): void", |vm, _, args| {
        vm.spend(price::REQUEST)?;
        let [command, argument] = [0, 1].map(|index| args.string(index).map(|text| vm.text(text)).unwrap_or_default());
        vm.core.environment.command(&command, &argument);
        Ok(Value::UNDEFINED)
    })],
};

/// The function that the movie has given to `addCallback` under this name.
pub fn external_callback(vm: &mut Vm, name: &str) -> Option<Value> {
    vm.shared::<Callbacks>().0.get(name).map(|&function| function.into())
}

/// A closure of null takes the callback away.
fn add_callback(vm: &mut Vm, _: Object, args: &Args) -> Result<Value> {
    let name = vm.to_text(args.value(0))?;
    vm.reserve(name.len())?;
    if args.object(1).is_some() {
        vm.core.environment.callback_added(&name);
    }
    let callbacks = &mut vm.shared::<Callbacks>().0;
    match args.object(1) {
        Some(function) => callbacks.insert(name, function),
        None => callbacks.remove(&name),
    };
    Ok(Value::UNDEFINED)
}

fn call_host(vm: &mut Vm, _: Object, args: &Args) -> Result<Value> {
    let name = vm.to_text(args.value(0))?;
    ask_host(vm, &name, args.rest())
}

/// The name under which a function of the host's calls it.
#[derive(Default)]
struct CallName(String);

impl State for CallName {}

static HOST_FUNCTION: NativeClass = NativeClass::new(
    "final class HostFunction",
    &[native("invoke(...arguments): *", |vm, this, args| {
        let name = vm.state_mut::<CallName>(this).0.clone();
        ask_host(vm, &name, args.rest())
    })],
);

/// A function that calls the host under `name`.
pub fn new_host_function(vm: &mut Vm, name: &str) -> Result<Value> {
    let holder = vm.construct_native(&HOST_FUNCTION, &[])?;
    vm.set_state(holder, CallName(name.into()));
    vm.get(holder, "invoke")
}
