//! Calls and constructions.

use super::Verifier;
use super::stack::Operand;
use crate::builtins::math;
use crate::class::Binding;
use crate::interpret::{Access, Op, Reg, Window};
use crate::method::{Code, Method, Rest, Role};
use crate::table::Id;
use crate::unit::PoolName;
use crate::{Class, Result, Value};

impl Verifier<'_> {
    /// Emits an operation whose result is pushed if it has a type, and otherwise dropped.
    pub(super) fn finish_call(&mut self, result: Option<Class>, op: impl FnOnce(Reg) -> Op) -> Result<()> {
        match result {
            Some(class) => return self.produce(class, op),
            None => self.emit(op(self.free_register())),
        }
        Ok(())
    }

    /// Calls the method at a place in the table of the receiver, which is at `depth`.
    pub(super) fn call_place(&mut self, depth: usize, place: u32, wanted: bool) -> Result<()> {
        let class = self.stack[depth].class;
        let method = self.vm.method_at(class, place)?;
        if wanted && self.intrinsic(depth, method)? {
            return Ok(());
        }
        // Static members keep their table, since `newclass` may make a second class of the same type.
        let is_fixed = self.stack[depth].constant().is_some() || class == Class::STRING;
        self.call_known(depth, method, (!is_fixed).then_some(place), wanted)
    }

    /// Calls a method whose signature is known: the one at `place` in the receiver's table, or else `method` itself.
    pub(super) fn call_known(&mut self, depth: usize, method: Method, place: Option<u32>, wanted: bool) -> Result<()> {
        // A type that is missing is an error only if the call is made.
        let signature = self.vm.signature(method).ok().cloned();
        let is_script = matches!(self.vm.methods[method].code, Code::Abc(..));
        let count = self.stack.len() - depth - 1;
        let typed =
            signature.as_ref().filter(|it| is_script && it.parameters.len() == count && it.rest == Rest::Refused);
        for (&class, at) in typed.iter().flat_map(|signature| &signature.parameters).zip(depth + 1..) {
            self.stack[at] = self.coerced(self.stack[at], class);
        }
        let typed = typed.is_some();
        let window = self.pop_window(depth);
        let result = wanted.then(|| signature.map_or(Class::ANY, |signature| signature.result));
        self.finish_call(result, |to| match place {
            Some(place) => Op::CallMethod(to, window, place, typed),
            None => Op::CallDirect(to, window, method, typed),
        })
    }

    /// Does a call of a simple native in one operation, if it is one.
    fn intrinsic(&mut self, depth: usize, method: Method) -> Result<bool> {
        let data = &self.vm.methods[method];
        let (Code::Native(..), Role::Method(name), &[receiver, argument]) =
            (data.code, data.role, &self.stack[depth..])
        else {
            return Ok(false);
        };
        let name = self.vm.key_text(name.local);
        let owner = receiver.constant().and_then(|value| self.vm.as_class(value));
        if receiver.class == Class::STRING && name == "charCodeAt" && matches!(argument.class, Class::INT | Class::UINT)
        {
            self.stack.truncate(depth);
            self.on_registers(receiver, argument, Class::NUMERIC, Op::CharCodeAt)?;
        } else if let Some(function) = math::of_one_number(&name)
            && owner == Some(self.vm.class(&math::MATH))
        {
            self.stack.truncate(depth);
            let from = self.coerced_register(argument, Class::NUMBER);
            self.produce(Class::NUMBER, |to| Op::Math(to, from, function))?;
        } else {
            return Ok(false);
        }
        Ok(true)
    }

    /// Reads a slot of the receiver at `depth` into a register, and returns the slot's type.
    fn read_callee(&mut self, depth: usize, slot: u32, to: Reg) -> Result<Class> {
        let object = self.register(self.stack[depth]);
        self.emit(Op::GetSlot(to, object, slot));
        self.vm.slot_type(self.stack[depth].class, slot)
    }

    pub(super) fn call_property(&mut self, name: PoolName, count: u32, wanted: bool) -> Result<()> {
        let (depth, binding) = self.receiver(name, count as usize)?;
        let result = wanted.then_some(Class::ANY);
        if let (Some(Binding::Const(slot)), 1, true) = (binding, count, wanted)
            && let Some(class) = self.settled_value(self.stack[depth], slot).and_then(|value| self.vm.as_class(value))
            && (self.vm.classes[class].call.is_none() || (class.is_primitive() && class != Class::STRING))
        {
            return self.cast(class);
        }
        match binding {
            Some(Binding::Method(place)) => self.call_place(depth, place, wanted),
            Some(Binding::Var(slot) | Binding::Const(slot)) => {
                let function = self.free_register();
                self.read_callee(depth, slot, function)?;
                let window = self.pop_window(depth);
                self.finish_call(result, |to| Op::Call(to, window, function))
            }
            _ if name.late_parts() == 0 => {
                let window = self.pop_window(depth);
                let site = self.site(name, Access::Call);
                self.finish_call(result, |to| Op::CallProperty(to, window, site))
            }
            _ => self.named(depth, name, Access::Call, result),
        }
    }

    /// `Class(value)`, with the class's holder below the value.
    fn cast(&mut self, class: Class) -> Result<()> {
        let (_, value) = self.pop_pair()?;
        let from = self.register(value);
        self.produce(class, |to| super::stack::coercion(to, from, class))
    }

    pub(super) fn call_lexically(&mut self, name: PoolName, count: u32) -> Result<()> {
        match self.receiver(name, count as usize)? {
            (depth, Some(Binding::Method(place))) => self.call_place(depth, place, true),
            (depth, _) => self.named(depth, name, Access::CallLex, Some(Class::ANY)),
        }
    }

    pub(super) fn call(&mut self, count: u32) -> Result<()> {
        let depth = self.depth_below((count as usize).saturating_add(2))?;
        let window = self.pop_window(depth + 1);
        let function = self.pop_register()?;
        self.produce(Class::ANY, |to| Op::Call(to, window, function))
    }

    /// `callstatic` names a method by its place in the file, and it must be one of the receiver's.
    pub(super) fn call_static(&mut self, index: u32, count: u32) -> Result<()> {
        self.vm.check_method_index(self.unit, index)?;
        let depth = self.depth_below((count as usize).saturating_add(1))?;
        self.vm.spend_on_bulk(self.vm.methods.next_id().index())?;
        let found = self.vm.methods.iter().position(|method| {
            method.role != Role::Function
                && matches!(method.code, Code::Abc(unit, at) if unit == self.unit && at == index)
        });
        let Some(method) = found.map(|position| Method::new(position as u32)) else { return self.fail(1107, &[]) };
        self.stack[depth] = self.coerced(self.stack[depth], self.vm.methods[method].owner);
        self.call_known(depth, method, None, true)
    }

    pub(super) fn construct(&mut self, count: u32) -> Result<()> {
        let depth = self.depth_below((count as usize).saturating_add(1))?;
        let class = self.vm.classes[self.stack[depth].class].instances.filter(|class| !class.is_primitive());
        let window = self.pop_window(depth);
        self.produce(class.unwrap_or(Class::ANY), |to| Op::Construct(to, window))
    }

    /// Whether a slot can be read ahead of `new`. In old movies the error for what is no class has the slot's name.
    fn constructs_from(&mut self, holder: Class, slot: u32) -> Result<bool> {
        let holds = self.vm.slot_type(holder, slot)?;
        Ok(self.vm.origin(self.unit).swf_version >= 11 || self.vm.classes[holds].instances.is_some())
    }

    pub(super) fn construct_property(&mut self, name: PoolName, count: u32) -> Result<()> {
        let (depth, binding) = self.receiver(name, count as usize)?;
        let holder = self.stack[depth];
        self.stack[depth] = match binding {
            Some(Binding::Const(slot)) if let Some(value) = self.settled_value(holder, slot) => {
                Operand { home: holder.home, ..self.constant(value) }
            }
            Some(Binding::Var(slot) | Binding::Const(slot)) if self.constructs_from(holder.class, slot)? => {
                Operand::in_register(holder.home, self.read_callee(depth, slot, holder.home)?)
            }
            _ => return self.named(depth, name, Access::Construct, Some(Class::ANY)),
        };
        self.construct(count)
    }

    pub(super) fn construct_super(&mut self, count: u32) -> Result<()> {
        let base = self.base_class()?;
        let depth = self.depth_below((count as usize).saturating_add(1))?;
        let is_this = self.stack[depth].source == super::stack::Source::Register(0) && !self.survey.writes_this;
        match self.vm.constructor_of(base) {
            Some(constructor) if base != Class::OBJECT || count > 0 || !is_this => {
                self.stack[depth] = self.coerced(self.stack[depth], base);
                self.call_known(depth, constructor, None, false)
            }
            _ => {
                self.stack.truncate(depth);
                Ok(())
            }
        }
    }

    /// An operation on the top `count` operands, which have no receiver.
    pub(super) fn gather(&mut self, count: usize, class: Class, op: fn(Reg, Window) -> Op) -> Result<()> {
        let depth = self.depth_below(count)?;
        let window = Window { count: count as u16, ..self.pop_window(depth) };
        self.produce(class, |to| op(to, window))
    }

    pub(super) fn apply_type(&mut self, count: u32) -> Result<()> {
        let depth = self.depth_below((count as usize).saturating_add(1))?;
        if let [generic, parameter] = self.stack[depth..]
            && let (Some(generic), Some(parameter)) = (generic.constant(), parameter.constant())
            && let Ok(applied) = self.vm.apply_type(generic, &[parameter])
        {
            self.stack.truncate(depth);
            return self.push_constant(applied);
        }
        let window = self.pop_window(depth);
        self.produce(Class::CLASS, |to| Op::ApplyType(to, window))
    }

    pub(super) fn return_value(&mut self, operand: Operand) {
        let operand = self.coerced(operand, self.signature.result);
        let op = operand.constant().map_or_else(|| Op::Return(self.register(operand)), Op::ReturnConst);
        self.emit(op);
    }

    pub(super) fn return_void(&mut self) {
        self.return_value(self.constant(Value::UNDEFINED));
    }
}
