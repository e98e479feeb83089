//! `Function`, and the closures of methods.

use crate::call::slot;
use crate::method::Code;
use crate::{Args, Class, NativeClass, Object, Result, Value, Vm, field, native};

pub(super) static FUNCTION: NativeClass = NativeClass::new(
    "dynamic class Function",
    &[
        field("private var method: int"),
        field("private var context: * = null"),
        // It is `false` until it is made.
        field("private var prototype: * = false"),
        field("static const length: int = 1"),
        native("class new(...source)", create),
        native("class call(...source)", create),
        native("get length(): int", |vm, this, _| Ok(vm.parameter_count(vm.heap.method_of(this))?.into())),
        native("get prototype()", |vm, this, _| Ok(vm.function_prototype(this))),
        native("set prototype(value): void", set_prototype),
        native("AS3 prototype call(receiver = undefined, ...rest)", |vm, _, args| {
            vm.call(args.receiver(), args.value(0), args.rest())
        }),
        native("AS3 prototype apply(receiver = undefined, values = undefined)", apply),
        native("prototype toString(): String", to_string),
        native("prototype toLocaleString(): String", to_string),
    ],
);

pub(super) static METHOD_CLOSURE: NativeClass = NativeClass::new(
    "final class builtin.as$0.MethodClosure extends Function",
    &[native("set prototype(value): void", |vm, _, _| Err(vm.reference_error(1074, &["prototype", "MethodClosure"])))],
);

fn create(vm: &mut Vm, _: Object, args: &Args) -> Result<Value> {
    if args.given() > 0 {
        return Err(vm.error(&super::error::EVAL_ERROR, 1066, &[]));
    }
    let prototype = vm.prototype(Class::FUNCTION);
    Ok(vm.heap.new_function(&vm.classes, vm.heap.method_of(prototype), Value::NULL).into())
}

fn set_prototype(vm: &mut Vm, this: Object, args: &Args) -> Result<Value> {
    let prototype = match args.value(0) {
        value if value.is_nullish() => Value::UNDEFINED,
        value if value.as_object().is_some() => value,
        _ => return Err(vm.type_error(1049, &[])),
    };
    vm.set_slot(this, slot::PROTOTYPE, prototype).map(Value::from)
}

fn apply(vm: &mut Vm, _: Object, args: &Args) -> Result<Value> {
    let values = args.value(1);
    if !values.is_nullish() && vm.array(values).is_none() {
        return Err(vm.type_error(1116, &[]));
    }
    let values = vm.elements(values)?;
    vm.call(args.receiver(), args.value(0), &values)
}

fn to_string(vm: &mut Vm, _: Object, _: &Args) -> Result<Value> {
    Ok(vm.string("function Function() {}"))
}

impl Vm {
    /// The number in `[object Function-12]`.
    pub(super) fn function_number(&self, function: Object) -> u32 {
        let method = self.heap.method_of(function);
        match self.methods[method].code {
            Code::Abc(_, index) => index,
            _ => method.0,
        }
    }
}
