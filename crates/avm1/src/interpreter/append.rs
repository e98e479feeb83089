//! `s += more` without copying `s`.
//!
//! A string grows in place only while it has one holder. But when `+` runs, `s` has two: the stack,
//! and the variable that is about to be overwritten. So adding to a long string is put off. The string
//! stays on the stack, and the frame gathers what is to follow it. An action that stores it first has
//! the variable let go of it, and then finds it free to grow. Any other action that pops it pays for
//! the copy, as it would have anyway.

use acetate_script::StrBuf;

use super::Frame;
use crate::key::Name;
use crate::string::Str;
use crate::value::{Result, Value};
use crate::vm::BYTES_PER_INSTRUCTION;

/// A shorter string is simply copied.
const LONG: usize = 128;

/// What is to follow the string just beneath the frame's `stack_floor`.
pub struct Pending(StrBuf);

/// Where an action stores the top of the stack. Names and holders lie beneath that.
#[derive(Clone, Copy)]
pub enum Destination {
    Register(u8),
    Variable,
    Local,
    Member,
}

impl Frame<'_> {
    /// The length of the string on top of the stack, if adding to it can be put off.
    #[inline]
    pub(super) fn appendable_length(&self) -> Option<usize> {
        let Some(Value::Str(text)) = self.vm.stack.last() else { return None };
        let height = self.vm.stack.len();
        match &self.append {
            None => (height > self.stack_floor && text.len() >= LONG).then(|| text.len()),
            Some(Pending(tail)) => (height == self.stack_floor).then(|| text.len() + tail.len()),
        }
    }

    /// Adds `more` to the string of that `length` on top of the stack.
    pub(super) fn append_later(&mut self, length: usize, more: &Value) -> Result<()> {
        let more = self.vm.string(more)?;
        self.vm.check_size(length + more.len())?;
        self.vm.reserve(more.len())?;
        self.vm.pending_units += more.len();
        self.append.get_or_insert(Pending(StrBuf::new())).0.push_view(more.view());
        self.stack_floor = self.vm.stack.len();
        Ok(())
    }

    /// Pops the string that is being added to. If there is none, the frame's stack is empty.
    #[cold]
    pub(super) fn pop_floor(&mut self) -> Value {
        let Some(Pending(tail)) = self.append.take() else { return Value::Undefined };
        self.stack_floor = self.stack_base;
        self.vm.pending_units -= tail.len();
        let Some(Value::Str(mut text)) = self.vm.stack.pop() else { return Value::Undefined };
        let written = text.append(tail.view());
        self.vm.heap.grow(written);
        self.vm.core.budget.charge(written / BYTES_PER_INSTRUCTION);
        text.into()
    }

    /// Completes the string that is being added to, if there is one, and leaves the stack as it is.
    #[inline]
    pub(super) fn finish_append(&mut self) {
        if self.append.is_some() {
            let above = self.vm.stack.split_off(self.stack_floor);
            let text = self.pop_floor();
            self.push(text);
            self.vm.stack.extend(above);
        }
    }

    /// Drops all that lies on the stack above `height`.
    #[inline]
    pub(super) fn truncate_stack(&mut self, height: usize) {
        if let Some(Pending(tail)) = self.append.take_if(|_| self.stack_floor > height) {
            self.stack_floor = self.stack_base;
            self.vm.pending_units -= tail.len();
        }
        self.vm.stack.truncate(height);
    }

    #[inline]
    pub(super) fn before_store(&mut self, destination: Destination) {
        if self.append.is_some() && self.vm.stack.len() == self.stack_floor {
            self.release(destination);
        }
    }

    /// Empties the destination if it holds the string on top of the stack, and no script could notice.
    #[cold]
    fn release(&mut self, destination: Destination) -> Option<()> {
        let text = self.peek(0)?.as_str()?.clone();
        let stored = match destination {
            Destination::Register(index) => self.register(index)?,
            Destination::Variable | Destination::Local => {
                let name: Str = self.peek(1)?.as_str().filter(|name| !name.has_path_delimiter())?.clone();
                let holder = match destination {
                    Destination::Local => self.local_holder(&name),
                    _ if self.is_this(&name) => return None,
                    _ => self.variable_holder((&name).into())?,
                };
                self.vm.plain_value_mut(holder, (&name).into())?
            }
            Destination::Member => {
                let name = self.peek(1).filter(|name| name.as_object().is_none())?.clone();
                let name: Name = self.vm.name(name).ok()?;
                let holder = self.vm.rebind(self.peek(2)?.as_object()?)?;
                self.vm.plain_value_mut(holder, (&name).into())?
            }
        };
        stored.as_str()?.is_same(&text).then(|| *stored = Value::Undefined)
    }

    fn peek(&self, depth: usize) -> Option<&Value> {
        self.vm.stack.get(self.stack_base..)?.iter().nth_back(depth)
    }
}
