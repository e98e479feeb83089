//! The operand stack and the locals: where each value is, and getting it to where it is needed.

use super::{UNSET, Verifier};
use crate::abc::{Instruction, Opcode};
use crate::interpret::{Op, Reg, Window};
use crate::value::wrap_to_int;
use crate::{Class, Kind, Result, Value};

/// Above the operands are a register for a function that is being called, and one for results that nobody wants.
pub(super) const SPARE_REGISTERS: usize = 3;
pub(super) const LAST_HOME: usize = Reg::MAX as usize - SPARE_REGISTERS;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Source {
    Register(Reg),
    Constant(Value),
}

#[derive(Clone, Copy)]
pub(super) struct Operand {
    pub class: Class,
    pub source: Source,
    /// The register of its place on the stack, once it has been pushed.
    pub home: Reg,
}

impl Operand {
    pub fn in_register(register: Reg, class: Class) -> Operand {
        Operand { class, source: Source::Register(register), home: register }
    }

    pub fn constant(&self) -> Option<Value> {
        match self.source {
            Source::Constant(value) => Some(value),
            Source::Register(_) => None,
        }
    }
}

/// The operation that coerces to a type.
pub(super) fn coercion(to: Reg, from: Reg, class: Class) -> Op {
    match class {
        Class::INT => Op::ToInt(to, from),
        Class::UINT => Op::ToUint(to, from),
        Class::NUMBER => Op::ToDouble(to, from),
        _ => Op::Coerce(to, from, class),
    }
}

/// The type to which an instruction without operands coerces.
pub(super) fn coerces_to(opcode: Opcode) -> Option<Class> {
    Some(match opcode {
        Opcode::ConvertI | Opcode::CoerceI => Class::INT,
        Opcode::ConvertU | Opcode::CoerceU => Class::UINT,
        Opcode::ConvertD | Opcode::CoerceD => Class::NUMBER,
        Opcode::ConvertB | Opcode::CoerceB => Class::BOOLEAN,
        Opcode::CoerceS => Class::STRING,
        Opcode::CoerceO => Class::OBJECT,
        Opcode::CoerceA => Class::ANY,
        _ => return None,
    })
}

/// The local in which an instruction stores.
pub(super) fn stored_local(instruction: &Instruction) -> Option<u32> {
    match instruction.opcode {
        Opcode::SetLocal => Some(instruction.operands[0]),
        Opcode::SetLocal0 | Opcode::SetLocal1 | Opcode::SetLocal2 | Opcode::SetLocal3 => {
            Some(instruction.opcode as u32 - Opcode::SetLocal0 as u32)
        }
        _ => None,
    }
}

impl Verifier<'_> {
    pub(super) fn home(&self, depth: usize) -> Reg {
        (self.first_operand + depth) as Reg
    }

    /// The register above the top operand.
    pub(super) fn free_register(&self) -> Reg {
        self.home(self.stack.len())
    }

    pub(super) fn push(&mut self, operand: Operand) -> Result<()> {
        let depth = self.stack.len();
        if depth >= self.body.max_stack as usize || self.first_operand + depth >= LAST_HOME {
            return self.fail(1023, &[]);
        }
        self.stack.push(Operand { home: self.home(depth), ..operand });
        self.deepest_stack = self.deepest_stack.max(depth + 1);
        Ok(())
    }

    /// A constant, whose home is above the top operand.
    pub(super) fn constant(&self, value: impl Into<Value>) -> Operand {
        let value = value.into();
        let class = match value.kind() {
            Kind::Null => Class::NULL,
            Kind::Number(_) if value.is_raw_int() => Class::INT,
            Kind::Number(_) if !value.is_raw_double() => Class::UINT,
            _ => self.vm.class_of(value),
        };
        Operand { class, source: Source::Constant(value), home: self.free_register() }
    }

    pub(super) fn push_constant(&mut self, value: impl Into<Value>) -> Result<()> {
        self.push(self.constant(value))
    }

    pub(super) fn pop(&mut self) -> Result<Operand> {
        self.stack.pop().map_or_else(|| self.fail(1024, &[]), Ok)
    }

    /// Pops two operands, and returns the lower first.
    pub(super) fn pop_pair(&mut self) -> Result<(Operand, Operand)> {
        let right = self.pop()?;
        Ok((self.pop()?, right))
    }

    /// The depth of the lowest of the top `count` operands.
    pub(super) fn depth_below(&mut self, count: usize) -> Result<usize> {
        self.stack.len().checked_sub(count).map_or_else(|| self.fail(1024, &[]), Ok)
    }

    /// Pops the operands from `depth` up, which are sent home, as a receiver and its arguments.
    pub(super) fn pop_window(&mut self, depth: usize) -> Window {
        self.send_home(depth);
        let window = Window { first: self.home(depth), count: (self.stack.len() - depth).saturating_sub(1) as u16 };
        self.stack.truncate(depth);
        window
    }

    pub(super) fn copy(&mut self, to: Reg, operand: Operand) {
        match operand.source {
            Source::Register(from) if from == to => {}
            Source::Register(from) => self.emit(Op::Move(to, from)),
            Source::Constant(value) => self.emit(Op::Const(to, value)),
        }
    }

    /// A register that holds the operand.
    pub(super) fn register(&mut self, operand: Operand) -> Reg {
        match operand.source {
            Source::Register(register) => register,
            Source::Constant(_) => {
                self.copy(operand.home, operand);
                operand.home
            }
        }
    }

    pub(super) fn pop_register(&mut self) -> Result<Reg> {
        self.pop().map(|operand| self.register(operand))
    }

    fn send_one_home(&mut self, depth: usize) {
        let operand = self.stack[depth];
        self.copy(operand.home, operand);
        self.stack[depth].source = Source::Register(operand.home);
    }

    pub(super) fn send_home(&mut self, from: usize) {
        for depth in from..self.stack.len() {
            self.send_one_home(depth);
        }
    }

    /// Saves the operands that stand for a register which is about to change.
    pub(super) fn vacate(&mut self, register: Reg) {
        self.vm.core.budget.charge(self.stack.len() / 16);
        for depth in 0..self.stack.len() {
            if self.stack[depth].source == Source::Register(register) {
                self.send_one_home(depth);
            }
        }
    }

    /// The instruction at `offset`, if nothing else leads to it.
    pub(super) fn peek_at(&self, mut offset: usize) -> Option<Instruction> {
        /// Lookahead must stay cheap in a long run of these.
        const MOST_SKIPPED: usize = 4;
        for _ in 0..MOST_SKIPPED {
            let instruction =
                Instruction::read(&self.body.code, offset).ok().filter(|_| !self.survey.starts_block(offset))?;
            if !matches!(instruction.opcode, Opcode::DebugLine | Opcode::Nop | Opcode::CoerceA) {
                return Some(instruction);
            }
            offset = instruction.end;
        }
        None
    }

    /// The local in which a result of this type is about to be stored as it is.
    fn upcoming_store(&mut self, class: Class) -> Option<Reg> {
        let mut instruction = self.peek_at(self.next)?;
        let coerced = match instruction.opcode {
            Opcode::Coerce => Some(self.vm.pool_type(self.unit, instruction.operands[0]).ok()?),
            opcode => coerces_to(opcode),
        };
        if coerced.is_some_and(|coerced| self.vm.classes.fits(class, coerced)) {
            instruction = self.peek_at(instruction.end)?;
        }
        if instruction.opcode == Opcode::Dup {
            instruction = self.peek_at(instruction.end)?;
        }
        stored_local(&instruction).filter(|&local| (local as usize) < self.locals.len()).map(|local| local as Reg)
    }

    /// Pushes a result, and returns the register in which it is to be written.
    pub(super) fn push_result(&mut self, class: Class) -> Result<Reg> {
        let local = self.upcoming_store(class);
        if let Some(local) = local {
            self.vacate(local);
        }
        let register = local.unwrap_or(self.free_register());
        self.push(Operand::in_register(register, class))?;
        Ok(register)
    }

    /// Emits an operation that gives a value of this type, which is pushed.
    pub(super) fn produce(&mut self, class: Class, op: impl FnOnce(Reg) -> Op) -> Result<()> {
        let to = self.push_result(class)?;
        self.emit(op(to));
        Ok(())
    }

    /// The operand with this type, if that takes no operation.
    fn coerce_for_free(&mut self, operand: Operand, class: Class) -> Option<Operand> {
        if self.vm.classes.fits(operand.class, class) {
            let class = if operand.class == Class::NULL && class != Class::ANY { class } else { operand.class };
            return Some(Operand { class, ..operand });
        }
        let value = self.vm.classes.quick_coerce(&self.vm.heap, operand.constant()?, class)?;
        Some(Operand { class, source: Source::Constant(value), ..operand })
    }

    /// Coerces an operand that has been popped.
    pub(super) fn coerced(&mut self, operand: Operand, class: Class) -> Operand {
        self.coerce_for_free(operand, class).unwrap_or_else(|| {
            let from = self.register(operand);
            self.emit(coercion(operand.home, from, class));
            Operand::in_register(operand.home, class)
        })
    }

    pub(super) fn coerced_register(&mut self, operand: Operand, class: Class) -> Reg {
        let operand = self.coerced(operand, class);
        self.register(operand)
    }

    pub(super) fn coerce_top(&mut self, class: Class) -> Result<()> {
        let operand = self.pop()?;
        if let Some(coerced) = self.coerce_for_free(operand, class) {
            // As in Flash, names are then bound by the declared type, and not by what was known of the object.
            let is_object = coerced.constant().is_none() && !coerced.class.is_primitive();
            return self.push(if is_object { Operand { class, ..coerced } } else { coerced });
        }
        let from = self.register(operand);
        self.produce(class, |to| coercion(to, from, class))
    }

    /// An operand whose low 32 bits are its value as an integer.
    pub(super) fn bits(&mut self, operand: Operand) -> Operand {
        if matches!(operand.class, Class::INT | Class::UINT | Class::BOOLEAN) {
            operand
        } else {
            self.coerced(operand, Class::INT)
        }
    }

    pub(super) fn bits_register(&mut self, operand: Operand) -> Reg {
        let operand = self.bits(operand);
        self.register(operand)
    }

    /// Pops what must be an `int`. Only a type that cannot be one is refused, since Flash's types may be narrower.
    pub(super) fn pop_int(&mut self) -> Result<Operand> {
        let operand = self.pop()?;
        if operand.class.is_numeric() || matches!(operand.class, Class::ANY | Class::OBJECT) {
            return Ok(operand);
        }
        Err(self.vm.verify_error(1058, &[&self.vm.dotted_class_name(operand.class), "int"]))
    }

    /// The operand as an `int`, if it is a constant that is one.
    pub(super) fn constant_int(operand: Operand) -> Option<i32> {
        let number = operand.constant()?.as_number()?;
        Some(wrap_to_int(number)).filter(|&int| f64::from(int).to_bits() == number.to_bits())
    }

    pub(super) fn local(&mut self, local: u32) -> Result<Reg> {
        if local >= self.body.locals || local as usize >= self.locals.len() {
            return self.fail(1025, &[local as usize]);
        }
        Ok(local as Reg)
    }

    /// A local as an operand, whose home is above the top one.
    pub(super) fn read_local(&mut self, local: u32) -> Result<Operand> {
        let register = self.local(local)?;
        if let (0, Some(this)) = (local, self.constant_this) {
            return Ok(self.constant(this));
        }
        let mut class = self.locals[local as usize];
        if class == UNSET {
            self.unset_reads.insert(register);
            class = Class::ANY;
        }
        Ok(Operand { home: self.free_register(), ..Operand::in_register(register, class) })
    }

    pub(super) fn set_local_type(&mut self, local: Reg, class: Class) {
        if std::mem::replace(&mut self.locals[usize::from(local)], class) != class {
            self.locals_version += 1;
        }
    }

    pub(super) fn write_local(&mut self, local: u32, operand: Operand) -> Result<()> {
        let register = self.local(local)?;
        if operand.source != Source::Register(register) {
            self.vacate(register);
            self.copy(register, operand);
        }
        self.set_local_type(register, operand.class);
        Ok(())
    }

    pub(super) fn duplicate(&mut self) -> Result<()> {
        let operand = self.pop()?;
        self.push(operand)?;
        self.push(operand)?;
        // A home can be overwritten, so nothing may stand for it beyond the next instruction.
        let is_used_at_once = self.peek_at(self.next).is_some_and(|next| {
            stored_local(&next).is_some() || matches!(next.opcode, Opcode::IfTrue | Opcode::IfFalse)
        });
        if operand.source == Source::Register(operand.home) && !is_used_at_once {
            self.send_one_home(self.stack.len() - 1);
        }
        Ok(())
    }

    pub(super) fn swap(&mut self) -> Result<()> {
        let (lower, upper) = self.pop_pair()?;
        let is_at_home = |operand: Operand| operand.source == Source::Register(operand.home);
        let mut moved = [upper, lower];
        match (is_at_home(lower), is_at_home(upper)) {
            (true, true) => {
                let spare = upper.home + 1;
                self.emit(Op::Move(spare, lower.home));
                self.emit(Op::Move(lower.home, upper.home));
                self.emit(Op::Move(upper.home, spare));
            }
            (true, false) => self.emit(Op::Move(upper.home, lower.home)),
            (false, true) => self.emit(Op::Move(lower.home, upper.home)),
            (false, false) => {}
        }
        for (operand, home) in moved.iter_mut().zip([lower.home, upper.home]) {
            if is_at_home(*operand) {
                operand.source = Source::Register(home);
            }
            self.push(*operand)?;
        }
        Ok(())
    }
}
