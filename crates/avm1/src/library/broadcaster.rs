//! `AsBroadcaster`, through which `Key`, `Mouse`, `Stage` and others tell their listeners.

use rustc_hash::FxHashSet;

use super::{method, nothing};
use crate::function::Call;
use crate::heap::Obj;
use crate::key::folded_hash;
use crate::properties::flags;
use crate::value::{Result, Value, ok};
use crate::vm::Vm;

/// A shorter list of listeners is simply searched.
const MANY_LISTENERS: i32 = 32;

/// Who may be in an array of listeners. Adding one first removes it, and this spares that search
/// for a newcomer. Scripts can write to the array, so it only holds while its `writes` are the array's.
pub struct ListenerFilter {
    writes: u64,
    members: FxHashSet<Identity>,
}

/// Two listeners cannot be equal unless they share one of these.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Identity {
    Object(Obj),
    /// The hash of an instance's name: a reference to a removed clip equals the one that has taken its path.
    InstanceName(u32),
    /// It may equal anything, through `valueOf`.
    Primitive,
}

pub fn install(vm: &mut Vm) {
    let class = vm.class("AsBroadcaster", nothing);
    vm.hide_before(6, class.constructor, "prototype");
    vm.methods(
        class.constructor,
        flags::BUILT_IN,
        &[
            method("initialize", |vm, call| ok(call.object(0).map(|object| vm.make_broadcaster(object)))),
            method("addListener", add_listener),
            method("removeListener", remove_listener),
        ],
    );
    vm.numbered_methods(
        class.constructor,
        flags::BUILT_IN,
        (101, 12),
        &[method("broadcastMessage", |vm, call| {
            if call.args.is_empty() {
                return ok(());
            }
            let message = call.string(vm, 0)?;
            ok(vm.tell_listeners(call.this, &message, call.rest(1))?.then_some(true))
        })],
    );
}

fn add_listener(vm: &mut Vm, call: &Call<'_>) -> Result {
    let listener = std::slice::from_ref(call.arg(0));
    // Flash has these methods in ActionScript, so a movie can override each step.
    vm.call_method(call.this, "removeListener", listener)?;
    let Value::Object(listeners) = vm.get(call.this, "_listeners")? else { return ok(true) };
    vm.call_method(listeners, "push", listener)?;
    vm.note_pushed_listener(listeners)?;
    ok(true)
}

fn remove_listener(vm: &mut Vm, call: &Call<'_>) -> Result {
    let Value::Object(listeners) = vm.get(call.this, "_listeners")? else { return ok(false) };
    if !vm.may_be_listening(listeners, call.arg(0))? {
        return ok(false);
    }
    for index in 0..vm.length(listeners)? {
        let listener = vm.element(listeners, index)?.unwrap_or_default();
        if vm.equal(&listener, call.arg(0))? {
            vm.call_method(listeners, "splice", &[index.into(), 1.into()])?;
            return ok(true);
        }
    }
    ok(false)
}

impl Vm {
    fn identity(&self, listener: &Value) -> Identity {
        let Value::Object(object) = *listener else { return Identity::Primitive };
        self.first_name(object).map_or(Identity::Object(object), |name| Identity::InstanceName(name.key_hash()))
    }

    fn may_be_listening(&mut self, listeners: Obj, candidate: &Value) -> Result<bool> {
        let Some(writes) = self.heap[listeners].properties.element_writes() else { return Ok(true) };
        // SWF 5 compares even two objects by value.
        let Some(object) = candidate.as_object().filter(|_| self.version() > 5) else { return Ok(true) };
        if self.length(listeners)? < MANY_LISTENERS || self.rebind(object) != Some(object) {
            return Ok(true);
        }
        let known = self.heap[listeners].extras.as_mut().and_then(|extras| extras.listeners.take());
        let filter = match known.filter(|filter| filter.writes == writes) {
            Some(filter) => filter,
            None => {
                let members = self.elements(listeners)?.iter().map(|listener| self.identity(listener)).collect();
                ListenerFilter { writes, members }
            }
        };
        let node = self.instance(object).and_then(|id| self.core.stage.node(id));
        let present_name = node.map(|node| Identity::InstanceName(folded_hash(&node.name)));
        let mut identities = [self.identity(candidate), Identity::Primitive].into_iter().chain(present_name);
        let may_be = identities.any(|identity| filter.members.contains(&identity));
        self.heap[listeners].extras.get_or_insert_default().listeners = Some(filter);
        Ok(may_be)
    }

    /// Keeps the filter valid, if all that has been written since is one element at the end.
    fn note_pushed_listener(&mut self, listeners: Obj) -> Result<()> {
        let last = self.length(listeners)?.saturating_sub(1);
        let pushed = self.element(listeners, last)?.unwrap_or_default();
        let identity = self.identity(&pushed);
        let array = &mut self.heap[listeners];
        if let Some(filter) = array.extras.as_mut().and_then(|extras| extras.listeners.as_mut())
            && array.properties.element_writes() == Some(filter.writes + 1)
            && filter.members.len() < 2 * array.properties.capacity()
        {
            filter.writes += 1;
            filter.members.insert(identity);
        }
        Ok(())
    }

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
        let mut generation = self.heap.open_generation();
        for listener in &listeners {
            self.safepoint(&mut generation, |_| {});
            match self.object(listener)? {
                Some(listener) if message.is_empty() => self.call(listener, (), args)?,
                Some(listener) => self.call_method(listener, message, args)?,
                None => continue,
            };
        }
        Ok(!listeners.is_empty())
    }
}
