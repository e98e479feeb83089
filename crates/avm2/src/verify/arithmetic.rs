//! Arithmetic: choosing the narrowest operation that the operands' types allow.

use super::Verifier;
use super::stack::{Operand, coerces_to};
use crate::abc::Opcode;
use crate::interpret::{Op, Reg};
use crate::{Class, Result, Value};

type OnRegisters = fn(Reg, Reg, Reg) -> Op;
type WithConstant = fn(Reg, Reg, i32) -> Op;

fn is_integer(operand: Operand) -> bool {
    matches!(operand.class, Class::INT | Class::UINT)
}

fn is_bitwise(opcode: Opcode) -> bool {
    (Opcode::LShift as u8..=Opcode::BitXor as u8).contains(&(opcode as u8))
}

impl Verifier<'_> {
    /// Whether only the low 32 bits of the present instruction's result will be used.
    fn result_is_truncated(&self) -> bool {
        let Some(next) = self.peek_at(self.next) else { return false };
        match next.opcode {
            Opcode::PushByte | Opcode::PushShort | Opcode::PushInt | Opcode::PushUint => {
                self.peek_at(next.end).is_some_and(|after| is_bitwise(after.opcode))
            }
            opcode => is_bitwise(opcode) || matches!(coerces_to(opcode), Some(Class::INT | Class::UINT)),
        }
    }

    /// An operation on the low 32 bits of both operands.
    fn on_bits(
        &mut self,
        left: Operand,
        right: Operand,
        class: Class,
        plain: OnRegisters,
        by: WithConstant,
    ) -> Result<()> {
        let left = self.bits_register(left);
        let right = self.bits(right);
        if let Some(constant) = right.constant() {
            return self.produce(class, |to| by(to, left, constant.raw_int()));
        }
        let right = self.register(right);
        self.produce(class, |to| plain(to, left, right))
    }

    pub(super) fn integer_operation(&mut self, opcode: Opcode, left: Operand, right: Operand) -> Result<()> {
        let (plain, by): (OnRegisters, WithConstant) = match opcode {
            Opcode::BitAnd => (Op::AndInt, Op::AndIntBy),
            Opcode::BitOr => (Op::OrInt, Op::OrIntBy),
            Opcode::BitXor => (Op::XorInt, Op::XorIntBy),
            Opcode::LShift => (Op::ShiftLeftInt, Op::ShiftLeftIntBy),
            Opcode::RShift => (Op::ShiftRightInt, Op::ShiftRightIntBy),
            Opcode::URShift => return self.on_bits(left, right, Class::UINT, Op::ShiftRightUint, Op::ShiftRightUintBy),
            Opcode::Subtract | Opcode::SubtractI => {
                (Op::SubtractInt, |to, from, by| Op::AddIntBy(to, from, by.wrapping_neg()))
            }
            Opcode::Multiply | Opcode::MultiplyI => (Op::MultiplyInt, Op::MultiplyIntBy),
            _ => (Op::AddInt, Op::AddIntBy),
        };
        self.on_bits(left, right, Class::INT, plain, by)
    }

    /// `add`, `subtract`, `multiply`, `divide` and `modulo`.
    pub(super) fn arithmetic(&mut self, opcode: Opcode, left: Operand, right: Operand) -> Result<()> {
        /// A product with a factor below this fits a double exactly.
        const SMALL_FACTOR: u32 = 1 << 21;
        if is_integer(left) && is_integer(right) && self.result_is_truncated() {
            let are_signed = left.class == Class::INT && right.class == Class::INT;
            match (opcode, Self::constant_int(right)) {
                (Opcode::Add | Opcode::Subtract, _) => return self.integer_operation(opcode, left, right),
                (Opcode::Multiply, Some(factor)) if factor.unsigned_abs() < SMALL_FACTOR => {
                    return self.integer_operation(opcode, left, right);
                }
                (Opcode::Multiply, _) if are_signed => {
                    return self.on_registers(left, right, Class::INT, Op::MultiplyToInt);
                }
                (Opcode::Modulo, Some(divisor @ 1..)) if are_signed => {
                    let from = self.register(left);
                    return self.produce(Class::INT, |to| Op::ModuloIntBy(to, from, divisor));
                }
                _ => {}
            }
        }
        let are_numbers = left.class.is_numeric() && right.class.is_numeric();
        let is_double = |operand: Operand| operand.class == Class::NUMBER || operand.constant().is_some();
        let has_double = left.class == Class::NUMBER || right.class == Class::NUMBER;
        let in_doubles = are_numbers && has_double && is_double(left) && is_double(right);
        // With a double on either side, the general operations give a double too.
        let class = if has_double { Class::NUMBER } else { Class::NUMERIC };
        match opcode {
            Opcode::Divide => self.double_operation(opcode, left, right),
            Opcode::Modulo => self.on_registers(left, right, class, Op::Modulo),
            _ if in_doubles => self.double_operation(opcode, left, right),
            Opcode::Subtract => self.on_registers(left, right, class, Op::Subtract),
            Opcode::Multiply => self.on_registers(left, right, class, Op::Multiply),
            _ if are_numbers => self.on_registers(left, right, class, Op::Add),
            _ => {
                // A variable of type `String` may be `null`, which adds as a number.
                let is_text = |operand: Operand| operand.constant().is_some_and(|value| value.as_string().is_some());
                let class = if is_text(left) || is_text(right) { Class::STRING } else { Class::ANY };
                self.on_registers(left, right, class, Op::Add)
            }
        }
    }

    pub(super) fn on_registers(
        &mut self,
        left: Operand,
        right: Operand,
        class: Class,
        op: impl FnOnce(Reg, Reg, Reg) -> Op,
    ) -> Result<()> {
        let left = self.register(left);
        let right = self.register(right);
        self.produce(class, |to| op(to, left, right))
    }

    fn double_operation(&mut self, opcode: Opcode, left: Operand, right: Operand) -> Result<()> {
        let left = self.coerced_register(left, Class::NUMBER);
        let right = self.coerced(right, Class::NUMBER);
        let op: OnRegisters = match (opcode, right.constant().and_then(Value::as_number)) {
            (Opcode::Add, Some(by)) => return self.produce(Class::NUMBER, |to| Op::AddDoubleBy(to, left, by)),
            (Opcode::Subtract, Some(by)) => return self.produce(Class::NUMBER, |to| Op::AddDoubleBy(to, left, -by)),
            (Opcode::Multiply, Some(by)) => {
                return self.produce(Class::NUMBER, |to| Op::MultiplyDoubleBy(to, left, by));
            }
            (Opcode::Add, _) => Op::AddDouble,
            (Opcode::Subtract, _) => Op::SubtractDouble,
            (Opcode::Multiply, _) => Op::MultiplyDouble,
            _ => Op::DivideDouble,
        };
        let right = self.register(right);
        self.produce(Class::NUMBER, |to| op(to, left, right))
    }

    /// Pops an operand, and gives a constant to go with it.
    fn pop_with(&mut self, constant: i32) -> Result<(Operand, Operand)> {
        let constant = self.constant(constant);
        Ok((self.pop()?, constant))
    }

    /// An operation on the top operand and a constant, which is how the unary operators are done.
    pub(super) fn integer_operation_with(&mut self, opcode: Opcode, constant: i32) -> Result<()> {
        let (operand, constant) = self.pop_with(constant)?;
        self.integer_operation(opcode, operand, constant)
    }

    /// `increment` and `decrement`. Subtracting makes a number of a string, where adding would not.
    pub(super) fn step(&mut self, by: i32) -> Result<()> {
        let (operand, constant) = self.pop_with(-by)?;
        self.arithmetic(Opcode::Subtract, operand, constant)
    }

    pub(super) fn negate(&mut self) -> Result<()> {
        let (operand, constant) = self.pop_with(-1)?;
        self.arithmetic(Opcode::Multiply, operand, constant)
    }

    /// `inclocal` and its kin.
    pub(super) fn step_local(&mut self, local: u32, by: i32, class: Class) -> Result<()> {
        let operand = self.read_local(local)?;
        let register = self.local(local)?;
        self.vacate(register);
        let from = self.coerced_register(operand, class);
        self.emit(match class {
            Class::INT => Op::AddIntBy(register, from, by),
            _ => Op::AddDoubleBy(register, from, by.into()),
        });
        self.set_local_type(register, class);
        Ok(())
    }

    /// `sxi1`, `sxi8` and `sxi16`.
    pub(super) fn extend_sign(&mut self, bits: i32) -> Result<()> {
        let operand = self.pop()?;
        let from = self.bits_register(operand);
        self.emit(Op::ShiftLeftIntBy(operand.home, from, 32 - bits));
        self.produce(Class::INT, |to| Op::ShiftRightIntBy(to, operand.home, 32 - bits))
    }
}
