//! `ExternalInterface` and `fscommand`, through which a movie and its host call each other.

use acetate_avm2::{Args, NativeClass, Object, Package, Result, Shared, Tracer, Value, Vm, field, native};
use acetate_player::{Core, price};
use rustc_hash::FxHashMap;

use crate::engine::{export, import};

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
    let callbacks = &mut vm.shared::<Callbacks>().0;
    match args.object(1) {
        Some(function) => callbacks.insert(name, function),
        None => callbacks.remove(&name),
    };
    Ok(Value::UNDEFINED)
}

fn call_host(vm: &mut Vm, _: Object, args: &Args) -> Result<Value> {
    vm.spend(price::HOST_CALL)?;
    let name = vm.to_text(args.value(0))?;
    let arguments = args.rest().iter().map(|&argument| export(vm, argument)).collect::<Result<Vec<_>>>()?;
    let answer = vm.core.environment.call(&name, &arguments);
    import(vm, &answer)
}
