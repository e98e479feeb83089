//! Calling functions, of the library and of the movie.

use std::sync::Arc;

use crate::heap::{Kind, Obj, Tracer};
use crate::interpreter::{Code, Scope};
use crate::key::Key;
use crate::properties::flags;
use crate::string::Str;
use crate::value::{Result, Value};
use crate::vm::Vm;

/// How many blocks and library functions may lie between two calls of the movie's functions, on average.
const NESTING_PER_CALL: u32 = 4;
const CALL_PRICE: usize = 4;

/// A function of the library.
pub type Native = fn(&mut Vm, &Call<'_>) -> Result;

/// One call of a function.
pub struct Call<'a> {
    /// `this`, where it is an object, and [`Obj::NOBODY`] otherwise.
    pub this: Obj,
    /// `this`, whatever it is.
    pub receiver: Value,
    pub args: &'a [Value],
    pub callee: Obj,
    /// How many prototypes above `this` the function was found. `super` looks on from there.
    pub depth: u8,
    /// Whether it is called by `new`.
    pub constructing: bool,
    /// Which of a family of native functions this is.
    pub variant: usize,
}

impl Call<'_> {
    #[inline]
    pub fn arg(&self, index: usize) -> &Value {
        self.args.get(index).unwrap_or(&Value::Undefined)
    }

    pub fn rest(&self, start: usize) -> &[Value] {
        self.args.get(start..).unwrap_or_default()
    }

    /// The argument, unless it is missing or undefined.
    pub fn defined(&self, index: usize) -> Option<&Value> {
        self.args.get(index).filter(|value| !value.is_undefined())
    }

    pub fn object(&self, index: usize) -> Option<Obj> {
        self.arg(index).as_object()
    }

    pub fn number(&self, vm: &mut Vm, index: usize) -> Result<f64> {
        vm.number(self.arg(index))
    }

    /// The first `N` arguments as numbers.
    pub fn numbers<const N: usize>(&self, vm: &mut Vm) -> Result<[f64; N]> {
        let mut numbers = [0.0; N];
        for (index, number) in numbers.iter_mut().enumerate() {
            *number = self.number(vm, index)?;
        }
        Ok(numbers)
    }

    pub fn int(&self, vm: &mut Vm, index: usize) -> Result<i32> {
        vm.int(self.arg(index))
    }

    pub fn string(&self, vm: &mut Vm, index: usize) -> Result<Str> {
        vm.string(self.arg(index))
    }

    pub fn truth(&self, vm: &Vm, index: usize) -> bool {
        vm.truth(self.arg(index))
    }

    pub fn number_or(&self, vm: &mut Vm, index: usize, missing: f64) -> Result<f64> {
        self.args.get(index).map_or(Ok(missing), |value| vm.number(value))
    }

    pub fn int_or(&self, vm: &mut Vm, index: usize, missing: i32) -> Result<i32> {
        self.args.get(index).map_or(Ok(missing), |value| vm.int(value))
    }

    pub fn truth_or(&self, vm: &Vm, index: usize, missing: bool) -> bool {
        self.args.get(index).map_or(missing, |value| vm.truth(value))
    }
}

/// A function that a movie has defined, with what it closes over.
pub struct ScriptFunction {
    pub code: Code,
    pub version: u8,
    /// Each parameter's name, and its register unless that is 0.
    pub parameters: Vec<(u8, Str)>,
    /// How many registers it has of its own.
    pub registers: u8,
    /// The preload and suppress bits of DefineFunction2.
    pub flags: u16,
    pub constants: Arc<[Str]>,
    pub scope: Arc<Scope>,
    /// The timeline on which it was defined.
    pub base: Obj,
}

impl ScriptFunction {
    pub fn trace(&self, tracer: &mut Tracer) {
        tracer.objects(self.scope.chain().map(|scope| scope.object).chain([self.base]));
    }

    pub fn bytes(&self) -> usize {
        let constants = self.constants.len() * 64 / Arc::strong_count(&self.constants);
        size_of::<Self>() + self.parameters.len() * 96 + constants
    }
}

/// Runs `body`, on a new piece of stack if the thread's own is short.
pub fn with_stack<T>(body: impl FnOnce() -> T) -> T {
    // The reserve has to hold the deepest walk of the display list, in an unoptimised build.
    stacker::maybe_grow(768 << 10, 4 << 20, body)
}

impl Vm {
    pub(crate) fn is_function(&self, object: Obj) -> bool {
        matches!(self.heap[object].kind, Kind::Native(..) | Kind::Function(_))
    }

    pub(crate) fn new_native(&mut self, native: Native, variant: u16) -> Obj {
        let function = self.new_with_proto(self.realm.function, Kind::Native(native, variant));
        self.define(function, "constructor", self.realm.function_class, flags::BUILT_IN);
        function
    }

    pub(crate) fn new_function(&mut self, function: ScriptFunction) -> Obj {
        let function = self.new_with_proto(self.realm.function, Kind::Function(Arc::new(function)));
        let prototype = self.new_object();
        self.define(prototype, "constructor", function, flags::HIDDEN);
        self.define(function, "prototype", prototype, flags::BUILT_IN);
        self.define(function, "constructor", self.realm.function_class, flags::BUILT_IN);
        function
    }

    /// Calls `function`. What is no function gives undefined.
    pub(crate) fn call(&mut self, function: Obj, this: impl Into<Value>, args: &[Value]) -> Result {
        self.invoke(function, this.into(), args, 1, false)
    }

    pub(crate) fn call_method<'a>(&mut self, object: Obj, name: impl Into<Key<'a>>, args: &[Value]) -> Result {
        let Some(object) = self.rebind(object) else { return Ok(Value::Undefined) };
        let Some((Value::Object(method), found)) = self.find_or_resolve(object, name.into())? else {
            return Ok(Value::Undefined);
        };
        let (this, depth) = match self.heap[object].kind {
            Kind::Super { this, depth } => (this, depth.saturating_add(found.max(1))),
            _ => (object, found.max(1)),
        };
        self.invoke(method, this.into(), args, depth, false)
    }

    pub(crate) fn invoke(
        &mut self,
        callee: Obj,
        receiver: Value,
        args: &[Value],
        depth: u8,
        constructing: bool,
    ) -> Result {
        let height = self.stack.len();
        let result = self.invoke_on_stack(callee, receiver, args, depth, constructing);
        self.stack.truncate(height);
        result
    }

    /// Like [`Vm::invoke`], but what a function without a `return` leaves on the stack stays there.
    #[inline]
    pub(crate) fn invoke_on_stack(
        &mut self,
        callee: Obj,
        receiver: Value,
        args: &[Value],
        depth: u8,
        constructing: bool,
    ) -> Result {
        let this = receiver.as_object().unwrap_or(Obj::NOBODY);
        let call = Call { this, receiver, args, callee, depth, constructing, variant: 0 };
        match self.heap[callee].kind {
            Kind::Native(native, variant) => self.nested(|vm| native(vm, &Call { variant: variant.into(), ..call })),
            Kind::Function(ref function) => {
                let function = function.clone();
                self.nested(|vm| vm.run_function(&function, &call))
            }
            Kind::Super { this, depth } => self.nested(|vm| vm.call_super(this, depth, args)),
            _ => Ok(Value::Undefined),
        }
    }

    fn call_super(&mut self, this: Obj, depth: u8, args: &[Value]) -> Result {
        let Some(proto) = self.ancestor(this, depth) else { return Ok(Value::Undefined) };
        let Some((Value::Object(class), _)) = self.find(proto, this, "__constructor__".into())? else {
            return Ok(Value::Undefined);
        };
        self.invoke(class, this.into(), args, depth.saturating_add(1), true)
    }

    /// Runs one level deeper, within the budget for recursion and with stack to spare.
    pub(crate) fn nested<T>(&mut self, body: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        self.enter()?;
        let result = with_stack(|| body(self));
        self.leave();
        result
    }

    pub(crate) fn enter(&mut self) -> Result<()> {
        // Flash counts only the movie's functions. Blocks and the library's functions come between them.
        self.core.budget.check_recursion(self.nesting / NESTING_PER_CALL + 1)?;
        self.spend(CALL_PRICE)?;
        self.nesting += 1;
        Ok(())
    }

    pub(crate) fn leave(&mut self) {
        self.nesting -= 1;
    }

    /// `new class(args)`.
    pub(crate) fn construct(&mut self, class: Obj, args: &[Value]) -> Result {
        if !self.is_function(class) {
            return Ok(Value::Undefined);
        }
        let prototype = self.slot(class, "prototype".into()).map(|property| property.value.clone());
        let object = self.new_with_proto(prototype, Kind::Plain);
        let answer = self.construct_on(class, object, args)?;
        // Only the library's constructors can answer with something else, or refuse with null.
        Ok(match (&self.heap[class].kind, answer) {
            (Kind::Native(..), Value::Null) => Value::Undefined,
            (Kind::Native(..), answer @ Value::Object(_)) => answer,
            _ => object.into(),
        })
    }

    /// Runs a constructor on an object that exists already.
    pub(crate) fn construct_on(&mut self, class: Obj, object: Obj, args: &[Value]) -> Result {
        self.define(object, "__constructor__", class, flags::HIDDEN | flags::SINCE_6);
        // Before SWF 7 each instance has a `constructor` of its own.
        if self.version() < 7 {
            self.define(object, "constructor", class, flags::HIDDEN);
        }
        self.invoke(class, object.into(), args, 1, true)
    }
}
