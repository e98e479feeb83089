//! Blocks, and the merging of types where paths meet.

use super::stack::Operand;
use super::{UNSET, Verifier};
use crate::abc::{self, Instruction, Opcode, Operand as OperandKind};
use crate::class::Classes;
use crate::interpret::{Op, Target};
use crate::method::Scope;
use crate::{Class, Result};

/// What a first walk over the reachable code finds. It stops at bad code, which the verifier proper reports.
pub(super) struct Survey {
    block_starts: Vec<bool>,
    /// How many locals the code names.
    pub locals: usize,
    pub scope_pushes: usize,
    pub writes_this: bool,
}

impl Survey {
    pub fn new(body: &abc::Body) -> Survey {
        let length = body.code.len();
        let mut survey = Survey { block_starts: vec![false; length], locals: 4, scope_pushes: 0, writes_this: false };
        let mut seen = vec![false; length];
        let mut starts: Vec<usize> = body.handlers.iter().map(|handler| handler.target as usize).chain([0]).collect();
        while let Some(mut offset) = starts.pop() {
            if let Some(start) = survey.block_starts.get_mut(offset) {
                *start = true;
            }
            while offset < length {
                // Code that jumps into the middle of an instruction comes back into step here.
                if std::mem::replace(&mut seen[offset], true) {
                    survey.block_starts[offset] = true;
                    break;
                }
                let Ok(instruction) = Instruction::read(&body.code, offset) else { break };
                survey.note(&instruction);
                starts.extend(instruction.targets.iter().filter_map(|&target| usize::try_from(target).ok()));
                if !instruction.opcode.falls_through() {
                    break;
                }
                offset = instruction.end;
            }
        }
        survey
    }

    fn note(&mut self, instruction: &Instruction) {
        let opcode = instruction.opcode;
        for (kind, register) in opcode.operands().iter().zip(instruction.operands) {
            if *kind == OperandKind::Register {
                self.locals = self.locals.max((register as usize).saturating_add(1));
                self.writes_this |= register == 0 && opcode != Opcode::GetLocal;
            }
        }
        self.writes_this |= opcode == Opcode::SetLocal0;
        self.scope_pushes += usize::from(matches!(opcode, Opcode::PushScope | Opcode::PushWith));
    }

    pub fn starts_block(&self, offset: usize) -> bool {
        self.block_starts.get(offset) == Some(&true)
    }
}

/// What is known on entry to a block, where all operands are at home.
#[derive(Clone, Default, PartialEq)]
pub(super) struct Types {
    pub locals: Vec<Class>,
    pub scopes: Vec<Scope>,
    pub stack: Vec<Class>,
}

impl Classes {
    /// Whether a value of type `from` is already what coercing it to `to` would give.
    pub(super) fn fits(&self, from: Class, to: Class) -> bool {
        match from {
            _ if from == to || to == Class::ANY => true,
            Class::ANY | Class::VOID => false,
            Class::NULL => to.default_value().is_null(),
            _ => to == Class::OBJECT || (!from.is_primitive() && self.is_subtype(from, to)),
        }
    }

    /// The narrowest type that covers both.
    fn merge(&self, one: Class, other: Class) -> Class {
        match () {
            () if one == UNSET || other == UNSET => UNSET,
            () if self.fits(other, one) => one,
            () if self.fits(one, other) => other,
            () if one.is_numeric() && other.is_numeric() => Class::NUMERIC,
            () if one.is_primitive() || other.is_primitive() => Class::ANY,
            () => self.lineage(one).find(|&base| self.is_subtype(other, base)).unwrap_or(Class::ANY),
        }
    }
}

impl Verifier<'_> {
    pub(super) fn begin_block(&mut self, start: usize) -> Result<()> {
        // A jump to the next operation is no jump.
        let output = &mut self.output;
        let ends_in_jump = output.jumps.last().is_some_and(|&jump| jump + 1 == output.ops.len());
        if ends_in_jump && matches!(output.ops.last(), Some(&Op::Jump(target)) if target as usize == start) {
            output.ops.pop();
            output.origins.pop();
            output.jumps.pop();
        }
        output.labels.insert(start, output.ops.len() as Target);

        let types = self.entries.get(&start).cloned().unwrap_or_default();
        self.vm.spend_on_bulk(types.locals.len() + types.scopes.len() + types.stack.len())?;
        self.locals = types.locals;
        self.locals_version += 1;
        self.scopes = types.scopes;
        self.stack.clear();
        for class in types.stack {
            self.push(Operand::in_register(self.home(self.stack.len()), class))?;
        }
        self.next = start;
        Ok(())
    }

    /// Emits a jump to a block, with the operands that stay on the stack at home.
    pub(super) fn jump(&mut self, target: i64, op: impl FnOnce(Target) -> Op) -> Result<()> {
        let Some(target) = usize::try_from(target).ok().filter(|&target| target < self.body.code.len()) else {
            return self.fail(1021, &[]);
        };
        self.send_home(0);
        let stack = self.stack.iter().map(|operand| operand.class).collect();
        self.arrive(target, Types { locals: self.locals.clone(), scopes: self.scopes.clone(), stack })?;
        self.output.jumps.push(self.output.ops.len());
        self.emit(op(target as Target));
        Ok(())
    }

    fn arrive(&mut self, target: usize, mut types: Types) -> Result<()> {
        let size = size_of_val(&types.locals[..]) + size_of_val(&types.scopes[..]) + size_of_val(&types.stack[..]);
        self.vm.spend_on_bulk(size)?;
        match self.entries.get(&target) {
            None => self.vm.reserve(size)?,
            Some(known) if known.stack.len() != types.stack.len() => {
                return self.fail(1030, &[types.stack.len(), known.stack.len()]);
            }
            Some(known) if known.scopes.len() != types.scopes.len() => {
                return self.fail(1031, &[types.scopes.len(), known.scopes.len()]);
            }
            Some(known) => {
                if types.scopes.iter().zip(&known.scopes).any(|(scope, known)| scope.is_with != known.is_with) {
                    return Err(self.vm.verify_error(1068, &["Object", "Object"]));
                }
                let classes = &self.vm.classes;
                let values = types.locals.iter_mut().chain(&mut types.stack);
                for (class, &known) in values.zip(known.locals.iter().chain(&known.stack)) {
                    *class = if *class == known { known } else { classes.merge(known, *class) };
                }
                for (scope, known) in types.scopes.iter_mut().zip(&known.scopes) {
                    scope.class = classes.merge(known.class, scope.class);
                    self.scopes_disagree |= scope.place != known.place;
                }
                if types == *known {
                    return Ok(());
                }
            }
        }
        self.entries.insert(target, types);
        self.pending.insert(target);
        Ok(())
    }

    /// Tells the handlers that cover the present instruction about the types of the locals.
    pub(super) fn reach_handlers(&mut self, opcode: Opcode) -> Result<()> {
        if self.body.handlers.is_empty() || cannot_throw(opcode) {
            return Ok(());
        }
        self.vm.spend_on_bulk(self.body.handlers.len() * 4)?;
        for (index, handler) in self.body.handlers.iter().enumerate() {
            let is_covered = (handler.from..handler.to).contains(&(self.offset as u32));
            if is_covered && self.handler_versions[index] != self.locals_version {
                self.handler_versions[index] = self.locals_version;
                let stack = vec![self.vm.pool_type(self.unit, handler.catches)?];
                self.arrive(handler.target as usize, Types { locals: self.locals.clone(), scopes: Vec::new(), stack })?;
            }
        }
        Ok(())
    }
}

fn cannot_throw(opcode: Opcode) -> bool {
    use Opcode::*;
    (GetLocal0 as u8..).contains(&(opcode as u8))
        || (PushByte as u8..=PushDouble as u8).contains(&(opcode as u8))
        || matches!(opcode, Nop | Label | Kill | Jump | IfTrue | IfFalse | LookupSwitch | PopScope | ReturnVoid)
        || matches!(opcode, PushNull | PushUndefined | GetLocal | SetLocal | CoerceA)
}
