//! Defining the movie's functions, entering them, and the actions that call.

use acetate_scene::LimitError;

use super::code::{Code, Operands, op};
use super::variables::ScopeKind;
use super::{Frame, Scope};
use crate::function::{Call, ScriptFunction};
use crate::heap::{Kind, Obj};
use crate::key::{Key, Name};
use crate::value::{Result, Value};
use crate::vm::{Context, Vm};

const PRELOAD_THIS: u16 = 0x01;
const SUPPRESS_THIS: u16 = 0x02;
const PRELOAD_ARGUMENTS: u16 = 0x04;
const SUPPRESS_ARGUMENTS: u16 = 0x08;
const PRELOAD_SUPER: u16 = 0x10;
const SUPPRESS_SUPER: u16 = 0x20;
const PRELOAD_ROOT: u16 = 0x40;
const PRELOAD_PARENT: u16 = 0x80;
const PRELOAD_GLOBAL: u16 = 0x100;

const DEEPEST_SCOPE: u64 = 1024;

/// What a function's frame has beyond a script's.
pub struct Activation<'a> {
    call: &'a Call<'a>,
    caller: Option<Obj>,
    locals: Obj,
    /// Few functions use `arguments` or `super`, so they are made when first named.
    owes_arguments: bool,
    owes_super: bool,
    /// Whether a script may hold `locals`, which must then outlive the call.
    locals_escaped: bool,
}

impl Vm {
    pub(crate) fn run_function(&mut self, function: &ScriptFunction, call: &Call<'_>) -> Result {
        // Flash counts the script that made the first call too.
        self.core.budget.check_recursion(self.call_depth + 2)?;
        let this = match &call.receiver {
            Value::Bool(_) | Value::Number(_) | Value::Str(_) => {
                self.object(&call.receiver)?.unwrap_or(self.global).into()
            }
            other => other.clone(),
        };
        // SWF 5 has no closures: a function runs on the timeline of `this`, or else of its caller.
        let is_closure = self.version() >= 6;
        let nearby = if self.is_display(call.this) { call.this } else { self.target_or_root() };
        let base = if is_closure { self.rebind(function.base).unwrap_or(nearby) } else { nearby };
        let version = if is_closure { function.version } else { self.version_of(base).max(5) };
        let outer_scope = if is_closure { function.scope.clone() } else { Scope::new(ScopeKind::Timeline, base, None) };
        let callee = Some(call.callee);
        let constructing = call.constructing;
        let outer = self.switch(Context { version, base, target: Some(base), callee, constructing });
        let locals = self.heap.add(Kind::Plain);
        let scope = Scope::new(ScopeKind::Function, locals, Some(outer_scope));
        let first_register = self.registers.len();
        self.registers.resize(first_register + usize::from(function.registers), Value::Undefined);
        self.call_depth += 1;

        // `this` in a register is not a variable as well.
        let named_this = match function.flags & (PRELOAD_THIS | SUPPRESS_THIS) {
            0 => this.clone(),
            _ => is_closure.then_some(base).into(),
        };
        let mut frame = Frame::new(self, scope, named_this, function.constants.clone());
        frame.registers = first_register..frame.vm.registers.len();
        frame.function = Some(Activation {
            call,
            caller: outer.callee,
            locals,
            owes_arguments: function.flags & (PRELOAD_ARGUMENTS | SUPPRESS_ARGUMENTS) == 0,
            owes_super: function.flags & (PRELOAD_SUPER | SUPPRESS_SUPER) == 0,
            locals_escaped: false,
        });
        frame.bind(function, call, &this, outer.callee);
        let result = frame.run(&function.code);
        let escaped = frame.function.as_ref().is_some_and(|activation| activation.locals_escaped);
        drop(frame);

        if !escaped {
            self.heap.discard(locals);
        }
        self.call_depth -= 1;
        self.registers.truncate(first_register);
        self.switch(outer);
        result
    }

    fn new_super(&mut self, call: &Call<'_>) -> Value {
        let this = call.receiver.as_object();
        this.map(|this| self.heap.add(Kind::Super { this, depth: call.depth })).into()
    }
}

impl Frame<'_> {
    /// Fills the registers and the parameters.
    fn bind(&mut self, function: &ScriptFunction, call: &Call<'_>, this: &Value, caller: Option<Obj>) {
        let flags = function.flags;
        let base = self.vm.context.base;
        let mut register = 1;
        for preload in [PRELOAD_THIS, PRELOAD_ARGUMENTS, PRELOAD_SUPER, PRELOAD_ROOT, PRELOAD_PARENT, PRELOAD_GLOBAL] {
            let value = match flags & preload {
                PRELOAD_THIS if flags & SUPPRESS_THIS != 0 => Value::Undefined,
                PRELOAD_THIS => this.clone(),
                PRELOAD_ARGUMENTS => call.arguments_object(self.vm, caller).into(),
                PRELOAD_SUPER if flags & SUPPRESS_SUPER != 0 => Value::Undefined,
                PRELOAD_SUPER => self.vm.new_super(call),
                PRELOAD_ROOT => self.vm.root_of(base).into(),
                // A root has no parent, and then Flash puts `_global` one register early.
                PRELOAD_PARENT if let Some(parent) = self.vm.parent_of(base) => parent.into(),
                PRELOAD_GLOBAL => self.vm.global.into(),
                _ => continue,
            };
            if register < function.registers || function.registers == 0 {
                self.set_register(register, value);
            }
            register += 1;
        }
        for (index, (register, name)) in function.parameters.iter().enumerate() {
            match register {
                0 => self.vm.define(self.scope.object, name, call.arg(index).clone(), 0),
                _ => self.set_register(*register, call.arg(index).clone()),
            }
        }
        self.vm.core.budget.charge(function.parameters.len() + usize::from(function.registers / 8));
    }

    /// Makes `arguments` or `super`, if that is what `key` names.
    #[inline]
    pub(super) fn settle_implicit(&mut self, key: Key<'_>) {
        const ARGUMENTS: Key<'_> = Key::word("arguments");
        const SUPER: Key<'_> = Key::word("super");
        let Some(activation) = &mut self.function else { return };
        let (key, value) = if key.hash() == ARGUMENTS.hash() && std::mem::take(&mut activation.owes_arguments) {
            (ARGUMENTS, activation.call.arguments_object(self.vm, activation.caller).into())
        } else if key.hash() == SUPER.hash() && std::mem::take(&mut activation.owes_super) {
            (SUPER, self.vm.new_super(activation.call))
        } else {
            return;
        };
        if self.vm.slot(activation.locals, key).is_none() {
            self.vm.define(activation.locals, key, value, 0);
        }
    }

    fn let_locals_escape(&mut self) {
        if let Some(activation) = &mut self.function {
            activation.locals_escaped = true;
        }
    }

    /// Notes that a script is being handed `object`, which may be this function's variables.
    pub(super) fn expose(&mut self, object: Obj) -> Obj {
        if self.function.as_ref().is_some_and(|activation| activation.locals == object) {
            self.let_locals_escape();
        }
        object
    }

    /// Returns where the function's body ends.
    pub(super) fn define_function(
        &mut self,
        code: &Code,
        mut operands: Operands<'_>,
        start: usize,
        second_form: bool,
    ) -> Result<usize> {
        let version = self.vm.version();
        let name = operands.string(code);
        let count = usize::from(operands.u16()).min(operands.0.len());
        let (registers, flags) = if second_form { (operands.u8(), operands.u16()) } else { (0, 0) };
        let parameters =
            (0..count).map(|_| (if second_form { operands.u8() } else { 0 }, operands.string(code))).collect();
        let end = start + usize::from(operands.u16());
        self.let_locals_escape();
        LimitError::check("scope depth", self.scope.chain().count() as u64, DEEPEST_SCOPE)?;
        let function = self.vm.new_function(ScriptFunction {
            code: Code { range: start..end, ..code.clone() },
            version,
            parameters,
            registers,
            flags,
            constants: self.constants.clone(),
            scope: self.scope.clone(),
            base: self.vm.context.target.unwrap_or(self.vm.context.base),
        });
        if name.is_empty() {
            self.push(function);
        } else {
            self.define_local(&name, function.into())?;
        }
        Ok(end)
    }

    /// Says whether Flash then looks if the script's timeline is still there: all but a method of nothing does.
    pub(super) fn call_action(&mut self, action: u8) -> Result<bool> {
        let result = match action {
            op::CALL => return self.call_frame().map(|()| true),
            op::CALL_FUNCTION | op::NEW_OBJECT => {
                let name = self.pop_string()?;
                let args = self.pop_list()?;
                match self.lookup(&name)? {
                    (Value::Object(class), _) if action == op::NEW_OBJECT => self.vm.construct(class, &args)?,
                    (Value::Object(function), holder) => {
                        let holder = holder.unwrap_or_else(|| self.vm.target_or_root());
                        let this = self.expose(holder);
                        self.vm.invoke_on_stack(function, this.into(), &args, 1, false)?
                    }
                    _ => Value::Undefined,
                }
            }
            _ => {
                let name = self.pop();
                let receiver = self.pop();
                let args = self.pop_list()?;
                let name = if name.is_undefined() { None } else { Some(self.vm.name(name)?) };
                let name = name.filter(|name| Key::from(name).text() != Some(""));
                if receiver.is_nothing() {
                    self.push(());
                    return Ok(false);
                } else if action == op::CALL_METHOD {
                    self.call_method(receiver, name, &args)?
                } else {
                    let class = match name {
                        Some(name) => self.vm.member(&receiver, &name)?,
                        None => self.vm.object(&receiver)?.into(),
                    };
                    class.as_object().map_or(Ok(Value::Undefined), |class| self.vm.construct(class, &args))?
                }
            }
        };
        self.push(result);
        Ok(true)
    }

    fn call_method(&mut self, receiver: Value, name: Option<Name>, args: &[Value]) -> Result {
        let Some(name) = name else {
            return self
                .vm
                .object(&receiver)?
                .map_or(Ok(Value::Undefined), |function| self.vm.call(function, (), args));
        };
        // The library's string methods take the string itself, which saves boxing it.
        if let Value::Str(_) = receiver
            && self.vm.has_own_string_class()
            && let Value::Object(method) = self.vm.stored(self.vm.realm.string, &name)
        {
            return self.vm.call(method, receiver, args);
        }
        let object = self.vm.object(&receiver)?;
        object.map_or(Ok(Value::Undefined), |object| self.vm.call_method(object, &name, args))
    }
}
