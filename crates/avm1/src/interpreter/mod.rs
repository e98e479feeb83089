//! The bytecode interpreter. This file has its frames and its flow of control.

mod append;
mod calls;
mod code;
mod objects;
mod operators;
mod timeline;
mod variables;

use std::ops::Range;
use std::sync::Arc;

use acetate_script::number::to_i32;

use append::Destination;
pub use code::Code;
use code::{Operands, literal, op, read_action};
pub use variables::Scope;
use variables::ScopeKind;

use crate::function::Call;
use crate::heap::{Generation, Obj};
use crate::string::Str;
use crate::value::{Halt, Result, Value};
use crate::vm::{Context, GLOBAL_REGISTERS, Vm};

/// One running script or function.
pub struct Frame<'a> {
    vm: &'a mut Vm,
    scope: Arc<Scope>,
    this: Value,
    constants: Arc<[Str]>,
    /// Its own registers among the machine's. The first four of those belong to everyone.
    registers: Range<usize>,
    stack_base: usize,
    /// The height of the stack down to which popping needs no thought: the base, or the top of `append`.
    stack_floor: usize,
    append: Option<append::Pending>,
    generation: Generation,
    /// Whether its timeline was there when it began. If so, it ends when that goes.
    base_was_alive: bool,
    function: Option<calls::Activation<'a>>,
}

/// How a block of actions ended.
enum Flow {
    /// It went on at this position.
    Left(usize),
    /// It met the action that ends a script.
    Ended,
    Returned(Value),
}

impl Vm {
    /// Runs a frame's, a button's or a clip event's actions on a timeline, with a stack of their own.
    pub(crate) fn run_script(&mut self, code: &Code, version: u8, timeline: Obj) -> Result<()> {
        let height = self.stack.len();
        let result = self.run_on_stack(code, version, timeline, height);
        self.stack.truncate(height);
        result
    }

    /// Like [`Vm::run_script`], but they may pop down to `floor`, and what they leave on the stack stays.
    pub(crate) fn run_on_stack(&mut self, code: &Code, version: u8, timeline: Obj, floor: usize) -> Result<()> {
        self.on_timeline(timeline, version, |frame| {
            frame.stack_base = floor;
            frame.stack_floor = floor;
            frame.run(code).map(drop)
        })
    }

    /// Gives `body` the variables and paths of a timeline.
    pub(crate) fn on_timeline<T>(&mut self, timeline: Obj, version: u8, body: impl FnOnce(&mut Frame<'_>) -> T) -> T {
        let context = Context { version, base: timeline, target: Some(timeline), callee: None, constructing: false };
        let outer = self.switch(context);
        let scope = Scope::new(ScopeKind::Timeline, timeline, None);
        let constants = self.constants.clone();
        let result = body(&mut Frame::new(self, scope, timeline.into(), constants));
        self.switch(outer);
        result
    }
}

impl<'a> Frame<'a> {
    fn new(vm: &'a mut Vm, scope: Arc<Scope>, this: Value, constants: Arc<[Str]>) -> Self {
        Self {
            scope,
            this,
            constants,
            registers: 0..0,
            stack_base: vm.stack.len(),
            stack_floor: vm.stack.len(),
            append: None,
            generation: vm.heap.open_generation(),
            base_was_alive: vm.is_alive(vm.context.base),
            function: None,
            vm,
        }
    }

    /// Collects if it is time. Between two actions, all that the frame holds is on the stack or in its fields.
    #[inline]
    fn safepoint(&mut self) {
        self.vm.safepoint(&mut self.generation, |roots| {
            roots.objects(self.scope.chain().map(|scope| scope.object));
            roots.values([&self.this]);
        });
    }

    #[inline]
    fn push(&mut self, value: impl Into<Value>) {
        self.vm.stack.push(value.into());
    }

    #[inline]
    fn pop(&mut self) -> Value {
        if self.vm.stack.len() > self.stack_floor { self.vm.stack.pop().unwrap_or_default() } else { self.pop_floor() }
    }

    #[inline]
    fn pop_number(&mut self) -> Result<f64> {
        let value = self.pop();
        self.vm.number(&value)
    }

    fn pop_int(&mut self) -> Result<i32> {
        self.pop_number().map(to_i32)
    }

    #[inline]
    fn pop_string(&mut self) -> Result<Str> {
        match self.pop() {
            Value::Str(text) => Ok(text),
            value => self.vm.string(&value),
        }
    }

    fn pop_truth(&mut self) -> bool {
        let value = self.pop();
        self.vm.truth(&value)
    }

    /// A count, and then that many values.
    fn pop_list(&mut self) -> Result<Vec<Value>> {
        let count = (self.pop_number()? as usize).min(self.vm.stack.len().saturating_sub(self.stack_base));
        Ok((0..count).map(|_| self.pop()).collect())
    }

    #[inline]
    fn register(&mut self, index: u8) -> Option<&mut Value> {
        let index = usize::from(index);
        match index < self.registers.len() {
            true => self.vm.registers.get_mut(self.registers.start + index),
            false => self.vm.registers[..GLOBAL_REGISTERS].get_mut(index),
        }
    }

    fn set_register(&mut self, index: u8, value: Value) {
        if let Some(register) = self.register(index) {
            *register = value;
        }
    }

    fn run(&mut self, code: &Code) -> Result {
        let flow = self.run_block(code, 0..code.range.end, code.range.start);
        if let Ok(Flow::Left(_) | Flow::Ended) = flow {
            self.finish_append();
        } else {
            self.truncate_stack(self.stack_base);
        }
        Ok(if let Flow::Returned(value) = flow? { value } else { Value::Undefined })
    }

    fn run_block(&mut self, code: &Code, block: Range<usize>, mut position: usize) -> Result<Flow> {
        while block.contains(&position) {
            let Some((action, mut operands, next)) = read_action(&code.bytes, position) else { break };
            self.vm.spend(1 + operands.0.len() / 8)?;
            position = next;
            match action {
                op::END => return Ok(Flow::Ended),
                op::RETURN => return Ok(Flow::Returned(self.pop())),
                op::THROW => return Err(Halt::Throw(self.pop())),
                op::PUSH => self.push_literals(code, operands),
                op::POP => drop(self.pop()),
                op::JUMP | op::IF => {
                    if action == op::JUMP || self.pop_truth() {
                        position = position.wrapping_add_signed((operands.u16() as i16).into());
                        self.vm.check_stack()?;
                        self.safepoint();
                    }
                }
                op::STORE_REGISTER => {
                    let index = operands.u8();
                    self.before_store(Destination::Register(index));
                    let value = self.pop();
                    self.set_register(index, value.clone());
                    self.push(value);
                }
                op::CONSTANT_POOL => {
                    let count = usize::from(operands.u16()).min(operands.0.len());
                    self.vm.spend(count * 4)?;
                    self.constants = (0..count).map(|_| operands.string(code)).collect();
                    self.vm.constants = self.constants.clone();
                }
                op::DEFINE_FUNCTION | op::DEFINE_FUNCTION_2 => {
                    position = self.define_function(code, operands, next, action == op::DEFINE_FUNCTION_2)?;
                }
                op::WITH | op::TRY => {
                    let run = if action == op::WITH { Self::with } else { Self::attempt };
                    self.vm.enter()?;
                    let flow = crate::function::with_stack(|| run(self, code, operands, next));
                    self.vm.leave();
                    match flow? {
                        Flow::Left(at) => position = at,
                        returned => return Ok(returned),
                    }
                }
                op::WAIT_FOR_FRAME | op::WAIT_FOR_FRAME_2 => {
                    for _ in 0..self.actions_to_skip(action, operands)? {
                        position = read_action(&code.bytes, position).map_or(usize::MAX, |(.., next)| next);
                    }
                }
                op::CALL_FUNCTION | op::CALL_METHOD | op::NEW_OBJECT | op::NEW_METHOD | op::CALL => {
                    if self.call_action(action)? && self.base_was_alive && !self.vm.is_alive(self.vm.context.base) {
                        return Ok(Flow::Returned(Value::Undefined));
                    }
                    self.safepoint();
                }
                op::FIRST_WITH_OPERANDS.. => self.long_timeline_action(action, code, operands)?,
                _ => self.object_action(action)?,
            }
        }
        Ok(Flow::Left(if block.contains(&position) { usize::MAX } else { position }))
    }

    fn push_literals(&mut self, code: &Code, mut operands: Operands<'_>) {
        while !operands.is_empty() {
            let value = match operands.u8() {
                literal::STRING => operands.string(code).into(),
                literal::FLOAT => f32::from_le_bytes(operands.bytes()).into(),
                literal::NULL => Value::Null,
                literal::UNDEFINED => Value::Undefined,
                literal::REGISTER => self.register(operands.u8()).map(|value| value.clone()).unwrap_or_default(),
                literal::BOOLEAN => (operands.u8() != 0).into(),
                // The two halves of a double are stored the other way round.
                literal::DOUBLE => f64::from_bits(u64::from_le_bytes(operands.bytes()).rotate_left(32)).into(),
                literal::INTEGER => i32::from_le_bytes(operands.bytes()).into(),
                literal::CONSTANT_8 => self.constants.get(usize::from(operands.u8())).cloned().into(),
                literal::CONSTANT_16 => self.constants.get(usize::from(operands.u16())).cloned().into(),
                _ => continue,
            };
            self.vm.stack.push(value);
        }
    }

    fn with(&mut self, code: &Code, mut operands: Operands<'_>, start: usize) -> Result<Flow> {
        let end = start + usize::from(operands.u16());
        let value = self.pop();
        let Some(object) = self.vm.object(&value)? else {
            return Ok(Flow::Left(end));
        };
        self.scope = Scope::new(ScopeKind::With, object, Some(self.scope.clone()));
        let flow = self.run_block(code, start..end, start);
        self.scope = self.scope.outer();
        flow
    }

    /// `try`, `catch` and `finally`.
    fn attempt(&mut self, code: &Code, mut operands: Operands<'_>, start: usize) -> Result<Flow> {
        const HAS_CATCH: u8 = 1;
        const CATCHES_IN_REGISTER: u8 = 4;
        let flags = operands.u8();
        let catch_start = start + usize::from(operands.u16());
        let finally_start = catch_start + usize::from(operands.u16());
        let end = finally_start + usize::from(operands.u16());
        let height = self.vm.stack.len();
        let mut outcome = self.run_block(code, start..catch_start, start);
        if let Err(Halt::Throw(thrown)) = &outcome
            && flags & HAS_CATCH != 0
        {
            self.truncate_stack(height);
            if flags & CATCHES_IN_REGISTER != 0 {
                self.set_register(operands.u8(), thrown.clone());
            } else {
                self.define_local(&operands.string(code), thrown.clone())?;
            }
            outcome = self.run_block(code, catch_start..finally_start, catch_start);
        }
        if matches!(outcome, Err(Halt::Limit(_))) {
            return outcome;
        }
        // What was thrown or returned waits here, where the collector cannot see it.
        let generation = std::mem::replace(&mut self.generation, self.vm.heap.open_generation());
        let finally = self.run_block(code, finally_start..end, finally_start);
        self.generation = generation;
        match (finally?, outcome) {
            (Flow::Left(at), Ok(Flow::Left(before))) if (start..end).contains(&before) => Ok(Flow::Left(at)),
            (Flow::Left(_), outcome) => outcome,
            (returned, _) => Ok(returned),
        }
    }
}

impl Call<'_> {
    fn arguments_object(&self, vm: &mut Vm, caller: Option<Obj>) -> Obj {
        let arguments = vm.new_array(self.args.iter().cloned());
        vm.define(arguments, "callee", self.callee, crate::properties::flags::HIDDEN);
        vm.define(arguments, "caller", Value::or_null(caller), crate::properties::flags::HIDDEN);
        arguments
    }
}
