//! `Object` and `Function`.

use super::{Class, method, nothing};
use crate::function::{Call, Native};
use crate::heap::{Kind, Obj, Watcher};
use crate::properties::{Accessor, flags};
use crate::value::{Result, Value, ok};
use crate::vm::Vm;

pub fn install(vm: &mut Vm) {
    let object = vm.realm.object;
    let function = vm.realm.function;
    vm.define(function, "__proto__", object, flags::BUILT_IN);
    let construct_function: Native = |vm, call| {
        ok(call
            .args
            .first()
            .cloned()
            .unwrap_or_else(|| if call.constructing { call.this } else { vm.heap.add(Kind::Plain) }.into()))
    };
    vm.adopt("Function", Class { constructor: vm.realm.function_class, prototype: function }, construct_function);
    vm.hide_before(6, vm.global, "Function");
    let class = Class { constructor: vm.new_native(nothing, 0), prototype: object };
    vm.adopt("Object", class, construct);
    vm.methods(class.constructor, flags::CONSTANT, &[method("registerClass", register_class)]);
    vm.numbered_methods(
        object,
        flags::BUILT_IN,
        (101, 0),
        &[
            method("watch", watch).since(6),
            method("unwatch", unwatch).since(6),
            method("addProperty", add_property).since(6),
            method("valueOf", |_, call| Ok(call.receiver.clone())),
            method("toString", |vm, call| {
                ok(if vm.is_function(call.this) { "[type Function]" } else { "[object Object]" })
            }),
            method("hasOwnProperty", has_own_property).since(6),
            method("isPrototypeOf", |vm, call| {
                ok(call.object(0).is_some_and(|it| vm.chain(it).skip(1).any(|p| p == call.this)))
            })
            .since(6),
            method("isPropertyEnumerable", |vm, call| {
                let name = call.string(vm, 0)?;
                ok(vm.slot(call.this, (&name).into()).is_some_and(|property| property.flags & flags::HIDDEN == 0))
            })
            .since(6),
        ],
    );
    vm.methods(
        object,
        flags::BUILT_IN,
        &[method("toLocaleString", |vm, call| vm.call_method(call.this, "toString", &[]))],
    );
    vm.numbered_methods(
        function,
        flags::BUILT_IN,
        (101, 10),
        &[
            method("call", |vm, call| {
                let this = this_argument(vm, call);
                vm.call(call.this, this, call.rest(1))
            })
            .since(6),
            method("apply", |vm, call| {
                let this = this_argument(vm, call);
                let args = call.object(1).map_or(Ok(Vec::new()), |list| vm.elements(list))?;
                vm.call(call.this, this, &args)
            })
            .since(6),
        ],
    );
    vm.numbered.extend([((101, 8), (register_class as Native, 0)), ((101, 9), (construct, 0))]);
}

impl Vm {
    /// Declares a class of which the realm holds a part already.
    pub(super) fn adopt(&mut self, name: &str, class: Class, construct: Native) {
        self.heap[class.constructor].kind = Kind::Native(construct, 0);
        self.define(class.constructor, "__proto__", self.realm.function, flags::BUILT_IN);
        self.define(class.constructor, "constructor", self.realm.function_class, flags::BUILT_IN);
        if class.prototype != self.realm.object {
            self.define(class.prototype, "__proto__", self.realm.object, flags::BUILT_IN);
        }
        self.join(name, class);
    }
}

fn this_argument(vm: &Vm, call: &Call<'_>) -> Value {
    if call.arg(0).is_nothing() { vm.global.into() } else { call.arg(0).clone() }
}

fn construct(vm: &mut Vm, call: &Call<'_>) -> Result {
    ok(match vm.object(call.arg(0))? {
        Some(object) => object,
        None if call.constructing => call.this,
        None => vm.heap.add(Kind::Plain),
    })
}

fn register_class(vm: &mut Vm, call: &Call<'_>) -> Result {
    let class = call.object(1).filter(|&class| vm.is_function(class));
    if call.args.len() < 2 || (class.is_none() && !call.arg(1).is_nothing()) {
        return ok(false);
    }
    let name = call.string(vm, 0)?;
    vm.register_class(&name, class);
    ok(true)
}

fn has_own_property(vm: &mut Vm, call: &Call<'_>) -> Result {
    let name = call.string(vm, 0)?;
    let hiding = if vm.version() == 6 { flags::NOT_IN_6 } else { 0 };
    ok(!call.args.is_empty() && vm.slot(call.this, (&name).into()).is_some_and(|it| it.flags & hiding == 0))
}

fn add_property(vm: &mut Vm, call: &Call<'_>) -> Result {
    let name = call.string(vm, 0)?;
    let function = |index| call.object(index).filter(|&it: &Obj| vm.is_function(it));
    let (Some(getter), setter) = (function(1), function(2)) else { return ok(false) };
    if name.is_empty() || (setter.is_none() && *call.arg(2) != Value::Null) {
        return ok(false);
    }
    let accessor = Some(Accessor { getter, setter });
    match vm.slot_mut(call.this, (&name).into()) {
        Some(property) => property.accessor = accessor,
        None => vm.define_slot(call.this, (&name).into(), Value::Undefined, accessor, 0),
    }
    vm.heap[call.this].properties.note_attributes();
    ok(true)
}

fn watch(vm: &mut Vm, call: &Call<'_>) -> Result {
    let Some(callback) = call.object(1).filter(|&it| vm.is_function(it)) else { return ok(false) };
    unwatch(vm, call)?;
    let watcher = Watcher { name: call.string(vm, 0)?.into(), callback, user_data: call.arg(2).clone() };
    vm.heap[call.this].extras.get_or_insert_default().watchers.push(watcher);
    ok(true)
}

fn unwatch(vm: &mut Vm, call: &Call<'_>) -> Result {
    let name = call.string(vm, 0)?;
    let case_sensitive = vm.case_sensitive();
    let Some(extras) = &mut vm.heap[call.this].extras else { return ok(false) };
    let count = extras.watchers.len();
    extras.watchers.retain(|watcher| !watcher.name.matches((&name).into(), case_sensitive));
    let removed = extras.watchers.len() < count;
    vm.spend(count)?;
    ok(removed)
}
