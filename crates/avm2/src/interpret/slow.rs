//! The operations that the inner loop has left, in their general form.

use std::cmp::Ordering;

use super::{Binary, Call, Op, Reg, Target, Test, Unary, Window};
use crate::{Class, Name, Result, Value, Vm};

impl Vm {
    pub(super) fn run_slow(&mut self, op: Op) -> Result<()> {
        let (to, value) = match op {
            Op::CallMethod(to, window, place, _) => {
                let class = self.receiver_class(self.register(window.first))?;
                let method = self.method_at(class, place)?;
                return self.begin_call(Call::plain(method), window, to);
            }
            Op::CallDirect(to, window, method, _) => {
                self.receiver_class(self.register(window.first))?;
                return self.begin_call(Call::plain(method), window, to);
            }
            Op::CallProperty(to, window, site) => return self.call_at_site(to, window, site),
            Op::Call(to, window, function) => return self.call_value(to, window, self.register(function)),
            Op::Construct(to, window) => return self.construct_value(to, window),
            Op::Throw(from) => return Err(crate::Error::Thrown(self.register(from))),

            Op::GetProperty(to, object, site) => return self.get_at_site(to, self.register(object), site),
            Op::SetProperty(object, value, site) => {
                return self.set_at_site(self.register(object), self.register(value), site);
            }
            Op::GetIndexed(to, object, key, site) => {
                (to, self.get_indexed(self.register(object), self.register(key), site)?)
            }
            Op::SetIndexed(object, key, value, site) => {
                return self.set_indexed(self.register(object), self.register(key), self.register(value), site);
            }
            Op::Named(to, window, site) => return self.run_named(to, window, site),
            Op::Length(to, from) => (to, self.get_property(self.register(from), Name::public(self.keys.length))?),
            Op::GetSlot(_, object, _)
            | Op::SetSlot(object, ..)
            | Op::NonNull(_, object)
            | Op::CharCodeAt(_, object, _) => {
                return Err(self.null_error(self.register(object)));
            }
            Op::GetGlobal(to, script) => {
                let global = self.initialize_script(script)?.into();
                self.code[self.pc as usize - 1] = Op::Const(to, global);
                (to, global)
            }
            Op::HasNext(to, object, cursor) => (to, self.advance_loop(object, cursor)?.into()),
            Op::Load(to, address, width, domain) => {
                let address = self.register(address);
                (to, self.access_memory(domain, |heap, memory| heap.load(memory, address, width))?)
            }
            Op::Store(value, address, width, domain) => {
                let (value, address) = (self.register(value), self.register(address));
                return self.access_memory(domain, |heap, memory| heap.store(memory, address, width, value));
            }

            Op::Add(to, a, b) => (to, self.add(self.register(a), self.register(b))?),
            Op::Subtract(to, a, b) => (to, self.on_numbers(a, b, |a, b| a - b)?),
            Op::Multiply(to, a, b) => (to, self.on_numbers(a, b, |a, b| a * b)?),
            Op::Modulo(to, a, b) => (to, self.on_numbers(a, b, |a, b| a % b)?),
            Op::ToInt(to, from) => (to, self.coerce(self.register(from), Class::INT)?),
            Op::ToUint(to, from) => (to, self.coerce(self.register(from), Class::UINT)?),
            Op::ToDouble(to, from) => (to, self.coerce(self.register(from), Class::NUMBER)?),
            Op::Coerce(to, from, class) => (to, self.coerce(self.register(from), class)?),
            Op::Unary(to, from, unary) => (to, self.unary(unary, self.register(from))?),
            Op::Binary(to, a, b, binary) => (to, self.binary(binary, self.register(a), self.register(b))?),

            Op::IfLess(test, target) => return self.jump_on_order(test, target, Ordering::is_lt),
            Op::IfLessOrEqual(test, target) => return self.jump_on_order(test, target, Ordering::is_le),
            Op::IfGreater(test, target) => return self.jump_on_order(test, target, Ordering::is_gt),
            Op::IfGreaterOrEqual(test, target) => return self.jump_on_order(test, target, Ordering::is_ge),
            Op::IfEquals(test, target) => return self.jump_on(test, target, Vm::equals),
            Op::IfStrictEquals(test, target) => {
                return self.jump_on(test, target, |vm, left, right| {
                    vm.spend_on_comparison(left, right)?;
                    Ok(vm.strict_equals(left, right))
                });
            }

            Op::NewArray(to, values) => (to, self.new_array(self.row(values)).into()),
            Op::NewObject(to, pairs) => (to, self.object_literal(&self.row(pairs))?),
            Op::ApplyType(to, window) => {
                (to, self.apply_type(self.register(window.first), self.copy_window(window).all())?)
            }
            Op::NewFunction(to, site) => (to, self.new_closure(site)?.into()),
            Op::NewClass(to, base, site) => (to, self.new_class_at(site, base)?.into()),
            // The inner loop finishes all others.
            _ => return Err(self.corrupt_abc()),
        };
        self.set_register(to, value);
        Ok(())
    }

    /// The values of a window that has no receiver.
    fn row(&self, window: Window) -> Vec<Value> {
        self.registers[self.base() + usize::from(window.first)..][..window.count.into()].to_vec()
    }

    fn on_numbers(&mut self, left: Reg, right: Reg, operation: fn(f64, f64) -> f64) -> Result<Value> {
        let left = self.to_number(self.register(left))?;
        let right = self.to_number(self.register(right))?;
        Ok(operation(left, right).into())
    }

    fn jump_on_order(&mut self, test: Test, target: Target, holds: fn(Ordering) -> bool) -> Result<()> {
        self.jump_on(test, target, |vm, left, right| Ok(vm.compare(left, right)?.is_some_and(holds)))
    }

    fn jump_on(
        &mut self,
        test: Test,
        target: Target,
        outcome: impl FnOnce(&mut Vm, Value, Value) -> Result<bool>,
    ) -> Result<()> {
        if outcome(self, self.register(test.left), self.register(test.right))? == test.expect {
            self.fuel -= self.pc.saturating_sub(target) as i32;
            self.pc = target;
        }
        Ok(())
    }

    pub(super) fn call_value(&mut self, to: Reg, window: Window, callee: Value) -> Result<()> {
        let receiver = self.register(window.first);
        if let Some(function) = callee.as_object().filter(|_| self.is_function(callee)) {
            self.set_register(window.first, self.function_receiver(function, receiver));
            return self.begin_call(Call { callee, ..Call::plain(self.heap.method_of(function)) }, window, to);
        }
        let result = self.call(callee, receiver, self.copy_window(window).all())?;
        self.set_register(to, result);
        Ok(())
    }

    pub(super) fn construct_value(&mut self, to: Reg, window: Window) -> Result<()> {
        let constructor = self.register(window.first);
        let (object, call) = match (self.as_class(constructor), constructor.as_object()) {
            (Some(class), _) if let Some(construct) = self.classes[class].construct => {
                return self.begin_call(Call::plain(construct), window, to);
            }
            (Some(class), _) if let Some(method) = self.constructor_of(class) => {
                (self.instantiate(class)?, Call::plain(method))
            }
            (None, Some(function)) => {
                let object = self.new_function_instance(constructor)?;
                (object, Call { callee: constructor, ..Call::plain(self.heap.method_of(function)) })
            }
            _ => return Err(self.type_error(1007, &[])),
        };
        self.set_register(window.first, object);
        self.begin_call(Call { constructed: object.into(), ..call }, window, to)
    }

    /// Where a name comes twice, Flash keeps the first value.
    fn object_literal(&mut self, pairs: &[Value]) -> Result<Value> {
        let object = self.new_object();
        // Flash takes the pairs off its stack, so the last is stored first, and the first of two namesakes wins.
        for &[name, value] in pairs.as_chunks().0.iter().rev() {
            let key = self.to_key(name)?;
            self.define_dynamic(object, key, value);
        }
        Ok(object.into())
    }

    fn unary(&mut self, unary: Unary, value: Value) -> Result<Value> {
        let string = match unary {
            Unary::ToString => self.to_string(value)?,
            Unary::TypeOf => self.intern(self.type_of(value)),
            Unary::EscapeText => match value.as_object() {
                Some(object) if let Some(markup) = self.behaviour(object).to_xml_string(self, object)? => markup,
                _ => self.to_string(value).and_then(|text| self.escape_xml_text(text))?,
            },
            Unary::EscapeAttribute => self.to_string(value).and_then(|text| self.escape_xml_attribute(text))?,
            Unary::ToUri => self.to_string(value).map(|uri| self.namespace(uri).uri)?,
            Unary::CheckFilter if self.is_xml(value) => return Ok(value),
            Unary::CheckFilter => {
                let class = self.receiver_class(value)?;
                return Err(self.type_error(1123, &[&self.dotted_class_name(class)]));
            }
        };
        Ok(string.into())
    }

    fn binary(&mut self, binary: Binary, left: Value, right: Value) -> Result<Value> {
        let cursor = right.raw_int() as u32;
        Ok(match (binary, left.as_object()) {
            (Binary::In, key) => {
                let name = match (self.as_qname(left), key, right.as_object()) {
                    (_, Some(key), Some(object)) if self.behaviour(object).takes_object_keys() => {
                        Name::public(crate::Key::object(key))
                    }
                    (Some(name), ..) if self.is_xml(right) => name,
                    _ => Name::public(self.to_key(left)?),
                };
                self.has_property(right, name)?.into()
            }
            (Binary::InstanceOf, _) => self.instance_of(left, right)?.into(),
            (Binary::IsType, _) => self.type_operand(right).map(|class| self.is_type(left, class))?.into(),
            (Binary::AsType, _) => {
                self.type_operand(right).map(|class| self.is_type(left, class).then_some(left))?.into()
            }
            (Binary::NextCursor, _) => Value::int(self.next_cursor(left, right.raw_int())? as i32),
            (Binary::NextName | Binary::NextValue, _) if right.raw_int() <= 0 => Value::UNDEFINED,
            (Binary::NextName, Some(object)) => self.behaviour(object).name_at(self, object, cursor)?,
            (Binary::NextValue, Some(object)) => self.behaviour(object).value_at(self, object, cursor)?,
            (_, None) => self.receiver_class(left).map(|_| Value::UNDEFINED)?,
        })
    }

    fn next_cursor(&mut self, value: Value, cursor: i32) -> Result<u32> {
        match (value.as_object(), u32::try_from(cursor)) {
            (Some(object), Ok(cursor)) => self.behaviour(object).next_cursor(self, object, cursor),
            _ => Ok(0),
        }
    }

    /// `hasnext2`: moves a loop to the next property, which may be a prototype's.
    fn advance_loop(&mut self, object: Reg, cursor: Reg) -> Result<bool> {
        let mut holder = self.register(object);
        let start = self.to_int(self.register(cursor))?;
        let mut next = self.next_cursor(holder, start)?;
        while next == 0 && start >= 0 && !holder.is_nullish() {
            self.spend(1)?;
            holder = self.prototype_of(holder).into();
            next = self.next_cursor(holder, 0)?;
        }
        self.set_register(object, holder);
        self.set_register(cursor, next as i32);
        Ok(next != 0)
    }
}
