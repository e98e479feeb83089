//! Comparisons, which always become jumps, and switches.

use super::Verifier;
use super::stack::Operand;
use crate::abc::{Instruction, Opcode};
use crate::interpret::{Op, Target, Test};
use crate::{Class, Result, Value};

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Relation {
    Less,
    LessOrEqual,
    Greater,
    GreaterOrEqual,
    Equal,
    StrictlyEqual,
}

impl Verifier<'_> {
    /// The jump that is taken if the relation's truth is `expect`. Its target is still to be set.
    fn test(&mut self, relation: Relation, expect: bool) -> Result<Op> {
        use Relation::*;
        let (left, right) = self.pop_pair()?;
        if left.class == Class::INT && (right.class == Class::INT || Self::constant_int(right).is_some()) {
            return Ok(self.test_ints(relation, expect, left, right));
        }
        if relation == Equal && right.constant() == Some(Value::NULL) {
            return Ok(Op::IfNullish(self.register(left), expect, 0));
        }
        let has_one_form = left.class == right.class && matches!(left.class, Class::UINT | Class::BOOLEAN);
        let test = Test { left: self.register(left), right: self.register(right), expect };
        Ok(match relation {
            Equal | StrictlyEqual if has_one_form && expect => Op::IfSame(test.left, test.right, 0),
            Equal | StrictlyEqual if has_one_form => Op::IfNotSame(test.left, test.right, 0),
            Equal => Op::IfEquals(test, 0),
            StrictlyEqual => Op::IfStrictEquals(test, 0),
            Less => Op::IfLess(test, 0),
            LessOrEqual => Op::IfLessOrEqual(test, 0),
            Greater => Op::IfGreater(test, 0),
            GreaterOrEqual => Op::IfGreaterOrEqual(test, 0),
        })
    }

    fn test_ints(&mut self, relation: Relation, expect: bool, left: Operand, right: Operand) -> Op {
        use Relation::*;
        let left = self.register(left);
        if let Some(bound) = Self::constant_int(right).filter(|&bound| bound < i32::MAX) {
            return match (relation, expect) {
                (Equal | StrictlyEqual, true) => Op::IfIntIs(left, bound, 0),
                (Equal | StrictlyEqual, false) => Op::IfIntIsNot(left, bound, 0),
                (Less, true) | (GreaterOrEqual, false) => Op::IfIntBelow(left, bound, 0),
                (Less, false) | (GreaterOrEqual, true) => Op::IfIntAtLeast(left, bound, 0),
                (LessOrEqual, true) | (Greater, false) => Op::IfIntBelow(left, bound + 1, 0),
                (LessOrEqual, false) | (Greater, true) => Op::IfIntAtLeast(left, bound + 1, 0),
            };
        }
        let right = self.coerced_register(right, Class::INT);
        match (relation, expect) {
            (Equal | StrictlyEqual, true) => Op::IfSame(left, right, 0),
            (Equal | StrictlyEqual, false) => Op::IfNotSame(left, right, 0),
            (Less, true) | (GreaterOrEqual, false) => Op::IfLessInt(left, right, 0),
            (Less, false) | (GreaterOrEqual, true) => Op::IfLessOrEqualInt(right, left, 0),
            (LessOrEqual, true) | (Greater, false) => Op::IfLessOrEqualInt(left, right, 0),
            (LessOrEqual, false) | (Greater, true) => Op::IfLessInt(right, left, 0),
        }
    }

    pub(super) fn branch(&mut self, instruction: &Instruction, relation: Relation, expect: bool) -> Result<()> {
        let op = self.test(relation, expect)?;
        self.jump(instruction.targets[0], |target| aimed(op, target))
    }

    pub(super) fn branch_on_truth(&mut self, instruction: &Instruction, expect: bool) -> Result<()> {
        let operand = self.pop_register()?;
        let op = if expect { Op::IfTruthy } else { Op::IfFalsy };
        self.jump(instruction.targets[0], |target| op(operand, target))
    }

    /// Takes the next instruction if it jumps on the present one's result, and gives the result for which it does.
    fn take_branch(&mut self) -> Option<(Instruction, bool)> {
        let mut next = self.peek_at(self.next)?;
        let is_negated = next.opcode == Opcode::Not;
        if is_negated || next.opcode == Opcode::ConvertB {
            next = self.peek_at(next.end)?;
        }
        let expect = (next.opcode == Opcode::IfTrue) != is_negated;
        matches!(next.opcode, Opcode::IfTrue | Opcode::IfFalse).then(|| {
            self.next = next.end;
            (next, expect)
        })
    }

    pub(super) fn comparison(&mut self, relation: Relation) -> Result<()> {
        if let Some((branch, expect)) = self.take_branch() {
            return self.branch(&branch, relation, expect);
        }
        let test = self.test(relation, true)?;
        let to = self.push_result(Class::BOOLEAN)?;
        let start = self.output.ops.len() as Target;
        self.emit(aimed(test, start + 3));
        self.emit(Op::Const(to, Value::FALSE));
        self.emit(Op::Jump(start + 4));
        self.emit(Op::Const(to, Value::TRUE));
        Ok(())
    }

    pub(super) fn not(&mut self) -> Result<()> {
        if let Some((branch, expect)) = self.take_branch() {
            return self.branch_on_truth(&branch, !expect);
        }
        let from = self.pop_register()?;
        self.produce(Class::BOOLEAN, |to| Op::Not(to, from))
    }

    pub(super) fn switch(&mut self, instruction: &Instruction) -> Result<()> {
        let index = self.pop_int()?;
        let index = self.bits_register(index);
        let Some((default, cases)) = instruction.targets.split_first() else { return self.fail(1107, &[]) };
        self.send_home(0);
        self.emit(Op::Switch(index, cases.len() as u32));
        cases.iter().chain([default]).try_for_each(|&target| self.jump(target, Op::Jump))
    }
}

fn aimed(mut op: Op, target: Target) -> Op {
    if let Some(place) = op.target_mut() {
        *place = target;
    }
    op
}
