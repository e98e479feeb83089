//! The actions on variables and objects.

use super::Frame;
use super::append::Destination;
use super::code::op;
use crate::heap::Kind;
use crate::properties::{PROPERTY_BYTES, flags};
use crate::value::{Result, Value};

impl Frame<'_> {
    #[inline]
    pub(super) fn object_action(&mut self, action: u8) -> Result<()> {
        match action {
            op::GET_VARIABLE => {
                let name = self.pop_string()?;
                let value = self.lookup(&name)?.0;
                // SWF 4 has only strings and numbers.
                self.push(if self.vm.version() < 5 && value.as_object().is_some_and(|it| self.vm.is_display(it)) {
                    Value::Undefined
                } else {
                    value
                });
            }
            op::SET_VARIABLE => {
                self.before_store(Destination::Variable);
                let value = self.pop();
                let name = self.pop_string()?;
                self.set_variable(&name, value)?;
            }
            op::GET_MEMBER => {
                let name = self.pop();
                let holder = self.pop();
                let name = self.vm.name(name)?;
                let value = self.vm.member(&holder, &name)?;
                self.push(value);
            }
            op::SET_MEMBER => {
                self.before_store(Destination::Member);
                let value = self.pop();
                let name = self.pop();
                let holder = self.pop();
                let name = self.vm.name(name)?;
                if let Value::Object(object) = holder {
                    self.vm.set(object, &name, value)?;
                }
            }
            op::DEFINE_LOCAL => {
                self.before_store(Destination::Local);
                let value = self.pop();
                let name = self.pop_string()?;
                self.define_local(&name, value)?;
            }
            op::DEFINE_LOCAL_2 => {
                let name = self.pop_string()?;
                self.declare_local(&name)?;
            }
            op::DELETE => {
                let name = self.pop_string()?;
                let holder = self.pop();
                let deleted = holder.as_object().is_some_and(|object| self.vm.delete(object, &name));
                self.push(deleted);
            }
            op::DELETE_2 => {
                let name = self.pop_string()?;
                let deleted = self.delete_variable(&name)?;
                self.push(deleted);
            }
            op::INIT_ARRAY | op::INIT_OBJECT => self.literal(action)?,
            op::ENUMERATE | op::ENUMERATE_2 => self.enumerate(action)?,
            op::INSTANCE_OF | op::CAST => self.test_class(action)?,
            op::EXTENDS => self.extend()?,
            op::IMPLEMENTS => self.implement()?,
            _ => self.operator(action)?,
        }
        Ok(())
    }

    fn literal(&mut self, action: u8) -> Result<()> {
        let count = self.pop_number()?;
        if !(0.0..=f64::from(i32::MAX)).contains(&count) {
            self.push(());
            return Ok(());
        }
        self.vm.reserve((count as usize).saturating_mul(PROPERTY_BYTES))?;
        let object = if action == op::INIT_ARRAY {
            let elements: Vec<_> = (0..count as usize).map(|_| self.pop()).collect();
            self.vm.new_array(elements)
        } else {
            let object = self.vm.new_object();
            for _ in 0..count as usize {
                let value = self.pop();
                let name = self.pop_string()?;
                self.vm.set(object, &name, value)?;
            }
            object
        };
        self.push(object);
        Ok(())
    }

    fn enumerate(&mut self, action: u8) -> Result<()> {
        let subject = if action == op::ENUMERATE {
            let name = self.pop_string()?;
            self.lookup(&name)?.0
        } else {
            self.pop()
        };
        self.push(());
        if let Value::Object(object) = subject {
            let keys = self.vm.keys(object)?;
            self.vm.stack.extend(keys.into_iter().rev().map(Value::Str));
        }
        self.vm.check_stack()
    }

    fn test_class(&mut self, action: u8) -> Result<()> {
        let top = self.pop();
        let below = self.pop();
        let (subject, class) = if action == op::CAST { (top, below) } else { (below, top) };
        let is_instance = match subject {
            Value::Object(object) => match self.vm.object(&class)? {
                Some(class) => self.vm.instance_of(object, class)?,
                None => false,
            },
            // A cast boxes a primitive, and then fails all the same.
            _ if action == op::CAST => self.vm.object(&subject).map(|_| false)?,
            _ => false,
        };
        self.push(if action == op::CAST { Value::or_null(is_instance.then_some(subject)) } else { is_instance.into() });
        Ok(())
    }

    fn extend(&mut self) -> Result<()> {
        let (Value::Object(parent), Value::Object(class)) = (self.pop(), self.pop()) else { return Ok(()) };
        let inherited = self.vm.get(parent, "prototype")?;
        let prototype = self.vm.new_with_proto(inherited, Kind::Plain);
        self.vm.define(prototype, "__constructor__", parent, flags::HIDDEN | flags::SINCE_6);
        self.vm.set(class, "prototype", prototype)
    }

    fn implement(&mut self) -> Result<()> {
        let class = self.pop();
        let interfaces = self.pop_list()?;
        let prototype_of = |class: &Value| self.vm.stored(class.as_object()?, "prototype").as_object();
        let prototypes = interfaces.iter().filter_map(prototype_of).filter(|&it| !self.vm.is_display(it)).collect();
        // Only a class's first list of interfaces counts.
        if let Some(prototype) = prototype_of(&class).filter(|_| !interfaces.is_empty()) {
            self.vm.heap[prototype].extras.get_or_insert_default().interfaces.get_or_insert(prototypes);
        }
        Ok(())
    }
}
