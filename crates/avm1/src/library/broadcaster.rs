//! `AsBroadcaster`, through which `Key`, `Mouse`, `Stage` and others tell their listeners.

use super::nothing;
use crate::function::Call;
use crate::heap::Obj;
use crate::properties::flags;
use crate::value::{Result, Value, ok};
use crate::vm::Vm;

pub fn install(vm: &mut Vm) {
    let class = vm.class("AsBroadcaster", nothing);
    vm.methods(
        class.constructor,
        flags::BUILT_IN,
        &[
            ("initialize", |vm, call| ok(call.object(0).map(|object| vm.make_broadcaster(object)))),
            ("addListener", |vm, call| {
                vm.call_method(call.this, "removeListener", &[call.arg(0).clone()])?;
                if let Value::Object(listeners) = vm.get(call.this, "_listeners")? {
                    vm.call_method(listeners, "push", &[call.arg(0).clone()])?;
                }
                ok(true)
            }),
            ("removeListener", remove_listener),
        ],
    );
    vm.numbered_methods(
        class.constructor,
        flags::BUILT_IN,
        (101, 12),
        &[("broadcastMessage", |vm, call| {
            if call.args.is_empty() {
                return ok(());
            }
            let message = call.string(vm, 0)?;
            ok(vm.tell_listeners(call.this, &message, call.rest(1))?.then_some(true))
        })],
    );
}

fn remove_listener(vm: &mut Vm, call: &Call<'_>) -> Result {
    let Value::Object(listeners) = vm.get(call.this, "_listeners")? else { return ok(false) };
    for (index, listener) in vm.elements(listeners)?.iter().enumerate() {
        if vm.equal(listener, call.arg(0))? {
            vm.call_method(listeners, "splice", &[index.into(), 1.into()])?;
            return ok(true);
        }
    }
    ok(false)
}

impl Vm {
    pub(crate) fn make_broadcaster(&mut self, object: Obj) {
        for name in ["broadcastMessage", "addListener", "removeListener"] {
            let method = self.stored(self.original("AsBroadcaster"), name);
            self.define(object, name, method, flags::BUILT_IN | flags::SINCE_6);
        }
        let listeners = self.new_array([]);
        self.define(object, "_listeners", listeners, flags::BUILT_IN | flags::SINCE_6);
    }

    /// Sends a message the way the player does, which a script may have overridden.
    pub(crate) fn broadcast(&mut self, broadcaster: Obj, message: &str, args: &[Value]) -> Result<()> {
        self.call_method(broadcaster, "broadcastMessage", &[&[message.into()], args].concat()).map(drop)
    }

    /// Says whether there were any.
    fn tell_listeners(&mut self, broadcaster: Obj, message: &str, args: &[Value]) -> Result<bool> {
        let Value::Object(listeners) = self.get(broadcaster, "_listeners")? else { return Ok(false) };
        let listeners = self.elements(listeners)?;
        for listener in &listeners {
            match self.object(listener)? {
                Some(listener) if message.is_empty() => self.call(listener, (), args)?,
                Some(listener) => self.call_method(listener, message, args)?,
                None => continue,
            };
        }
        Ok(!listeners.is_empty())
    }
}
