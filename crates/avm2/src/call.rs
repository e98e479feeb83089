//! Calling and constructing from Rust, and calling natives.

use crate::class::{Classes, Source};
use crate::heap::Heap;
use crate::method::{Code, Method, MethodData, Place, Role};
use crate::{Class, Domain, Error, Namespace, NativeClass, NativeFunction, Object, Origin, Result, Str, Value, Vm};

/// The slots of a function object.
pub(crate) mod slot {
    pub const METHOD: u32 = 0;
    /// A closure's chain of scopes, or a method closure's receiver.
    pub const CONTEXT: u32 = 1;
    pub const PROTOTYPE: u32 = 2;
}

/// Most natives take no more than this.
const INLINE_ARGUMENTS: usize = 6;

/// What a native is called with. Each parameter has a value of its declared type, given or by default.
///
/// Reading one as another type, or one that is not there, gives zero or `None`.
pub struct Args {
    receiver: Value,
    given: usize,
    declared: usize,
    length: usize,
    inline: [Value; INLINE_ARGUMENTS],
    spilled: Vec<Value>,
}

impl Args {
    #[inline]
    pub(crate) fn new(receiver: Value, values: &[Value]) -> Args {
        let length = values.len();
        let inline = std::array::from_fn(|index| values.get(index).copied().unwrap_or_default());
        let spilled = if length > INLINE_ARGUMENTS { values.to_vec() } else { Vec::new() };
        Args { receiver, given: length, declared: 0, length, inline, spilled }
    }

    fn push(&mut self, value: Value) {
        if self.length == INLINE_ARGUMENTS {
            self.spilled = self.inline.to_vec();
        }
        match self.inline.get_mut(self.length) {
            Some(place) => *place = value,
            None => self.spilled.push(value),
        }
        self.length += 1;
    }

    #[inline]
    fn all_mut(&mut self) -> &mut [Value] {
        self.inline.get_mut(..self.length).unwrap_or(&mut self.spilled)
    }

    /// The parameters and the rest.
    #[inline]
    pub fn all(&self) -> &[Value] {
        self.inline.get(..self.length).unwrap_or(&self.spilled)
    }

    /// `this`, which may be a primitive.
    #[inline]
    pub fn receiver(&self) -> Value {
        self.receiver
    }

    /// How many arguments the caller gave.
    #[inline]
    pub fn given(&self) -> usize {
        self.given
    }

    /// The arguments for `...rest`.
    #[inline]
    pub fn rest(&self) -> &[Value] {
        self.all().get(self.declared..).unwrap_or_default()
    }

    /// An argument of any type.
    #[inline]
    pub fn value(&self, index: usize) -> Value {
        self.all().get(index).copied().unwrap_or_default()
    }

    /// An `int`.
    #[inline]
    pub fn int(&self, index: usize) -> i32 {
        self.value(index).as_int().unwrap_or(0)
    }

    /// A `uint`.
    #[inline]
    pub fn uint(&self, index: usize) -> u32 {
        self.int(index) as u32
    }

    /// A `Number`.
    #[inline]
    pub fn number(&self, index: usize) -> f64 {
        self.value(index).as_number().unwrap_or(0.0)
    }

    /// A `Boolean`.
    #[inline]
    pub fn bool(&self, index: usize) -> bool {
        self.value(index).is_truthy()
    }

    /// A `String`, unless it is `null`.
    #[inline]
    pub fn string(&self, index: usize) -> Option<Str> {
        self.value(index).as_string()
    }

    /// An instance of a class, unless it is `null`.
    #[inline]
    pub fn object(&self, index: usize) -> Option<Object> {
        self.value(index).as_object()
    }
}

impl Heap {
    #[inline]
    pub fn new_function(&mut self, classes: &Classes, method: Method, scopes: Value) -> Object {
        let function = self.allocate(Class::FUNCTION, &classes[Class::FUNCTION].defaults);
        self.set_slot(function, slot::METHOD, method.0.into());
        self.set_slot(function, slot::CONTEXT, scopes);
        function
    }

    /// The method of a function object.
    #[inline(always)]
    pub fn method_of(&self, function: Object) -> Method {
        Method(self.slot(function, slot::METHOD).raw_int() as u32)
    }
}

impl Vm {
    /// Unwraps an argument, or throws Error #2007, which says that this parameter must not be `null`.
    #[inline]
    pub fn non_null<T>(&mut self, argument: Option<T>, parameter: &str) -> Result<T> {
        argument.ok_or_else(|| self.type_error(2007, &[parameter]))
    }

    /// Whether the value is a function or a method closure.
    #[inline]
    pub fn is_function(&self, value: Value) -> bool {
        matches!(self.class_of(value), Class::FUNCTION | Class::METHOD_CLOSURE)
    }

    /// The object to which a method closure is bound, if the value is one.
    pub fn bound_receiver(&self, value: Value) -> Option<Value> {
        let closure = value.as_object().filter(|&object| self.heap.class_of(object) == Class::METHOD_CLOSURE)?;
        Some(self.heap.slot(closure, slot::CONTEXT))
    }

    /// A function with a signature such as `"(event: Event): void"`. Each call makes a method that is never freed.
    pub fn new_native_function(&mut self, signature: &'static str, function: NativeFunction) -> Object {
        let method = self.add_method(Code::Native(function, signature), Role::Function, Class::ANY);
        self.heap.new_function(&self.classes, method, Value::NULL)
    }

    pub(crate) fn method_closure(&mut self, receiver: Value, method: Method) -> Object {
        *self.method_closures.entry((receiver, method)).or_insert_with(|| {
            let closure = self.heap.allocate(Class::METHOD_CLOSURE, &self.classes[Class::METHOD_CLOSURE].defaults);
            self.heap.set_slot(closure, slot::METHOD, method.0.into());
            self.heap.set_slot(closure, slot::CONTEXT, receiver);
            closure
        })
    }

    /// A function's `prototype`, which is made on first use.
    pub(crate) fn function_prototype(&mut self, function: Object) -> Value {
        if self.heap.class_of(function) == Class::METHOD_CLOSURE {
            return Value::NULL;
        }
        if self.heap.slot(function, slot::PROTOTYPE) == Value::FALSE {
            let prototype = self.new_object();
            self.define_hidden(prototype, self.keys.constructor, function.into());
            self.heap.set_slot(function, slot::PROTOTYPE, prototype.into());
        }
        self.heap.slot(function, slot::PROTOTYPE)
    }

    /// What `this` is when a function is called on `receiver`.
    pub(crate) fn function_receiver(&self, function: Object, receiver: Value) -> Value {
        if self.heap.class_of(function) == Class::METHOD_CLOSURE {
            return self.heap.slot(function, slot::CONTEXT);
        }
        if !receiver.is_nullish() {
            return receiver;
        }
        let method = &self.methods[self.heap.method_of(function)];
        match method.scopes.as_ref().and_then(|scopes| scopes.first()).map(|global| global.place) {
            Some(Place::Constant(global)) => global,
            Some(Place::Captured(links)) => self.heap.captured(function.into(), links),
            _ => self.native_global.into(),
        }
    }

    /// `function.call(this, arguments)`. Calling a class casts.
    pub fn call(&mut self, function: impl Into<Value>, this: impl Into<Value>, arguments: &[Value]) -> Result<Value> {
        let function = function.into();
        if let Some(class) = self.as_class(function) {
            return match (self.classes[class].call, arguments) {
                (Some(call), _) => self.call_method(call, function, arguments),
                (None, &[value]) => self.coerce(value, class),
                (None, _) => Err(self.argument_error(1112, &[&arguments.len().to_string()])),
            };
        }
        match function.as_object() {
            Some(object) if self.is_function(function) => {
                let receiver = self.function_receiver(object, this.into());
                self.invoke(self.heap.method_of(object), function, receiver, arguments)
            }
            Some(object) if let Some(result) = self.behaviour(object).invoke(self, object, arguments) => result,
            _ => Err(self.type_error(1006, &["value"])),
        }
    }

    #[inline]
    pub(crate) fn call_method(&mut self, method: Method, receiver: Value, arguments: &[Value]) -> Result<Value> {
        self.invoke(method, Value::UNDEFINED, receiver, arguments)
    }

    /// The one way from Rust into a method. It pins the heap, because the caller may hold any value.
    fn invoke(&mut self, method: Method, callee: Value, receiver: Value, arguments: &[Value]) -> Result<Value> {
        const PRICE: usize = 2;
        self.spend(PRICE)?;
        let outer = self.heap.pin();
        let result = self.nested(|vm| match vm.methods[method].code {
            Code::Abc(..) => vm.interpret(method, callee, receiver, arguments),
            _ => vm.call_native(method, &mut Args::new(receiver, arguments)),
        });
        self.heap.unpin(outer);
        result
    }

    pub(crate) fn call_native(&mut self, method: Method, arguments: &mut Args) -> Result<Value> {
        let signature = self.signature(method)?;
        if !signature.accepts(arguments.given) {
            return Err(self.wrong_argument_count(method, arguments.given));
        }
        let result = signature.result;
        arguments.declared = signature.parameters.len();
        for missing in arguments.given..arguments.declared {
            arguments.push(signature.defaults[missing - signature.required()]);
        }
        for index in 0..arguments.given.min(arguments.declared) {
            let class = self.signature(method)?.parameters[index];
            let argument = &mut arguments.all_mut()[index];
            *argument = self.coerce(*argument, class)?;
        }
        let this = arguments.receiver.as_object().unwrap_or(self.native_global);
        let value = match self.methods[method].code {
            Code::Native(function, _) => function(self, this, arguments)?,
            Code::ReadSlot(slot) => self.slot(this, slot),
            Code::WriteSlot(slot) => self.set_slot(this, slot, arguments.value(0))?.into(),
            Code::Abc(..) => Value::UNDEFINED,
        };
        self.coerce(value, result)
    }

    #[cold]
    pub(crate) fn wrong_argument_count(&mut self, method: Method, given: usize) -> Error {
        let expected = self.methods[method].signature.as_ref().map_or(0, |signature| signature.required());
        self.argument_error(1063, &[&self.method_name(method), &expected.to_string(), &given.to_string()])
    }

    /// Error #1023. Its constructor is not called, since there is no room for that.
    #[cold]
    pub(crate) fn stack_overflow(&mut self) -> Error {
        crate::builtins::error::without_constructor(self, 1023)
    }

    /// `new constructor(arguments)`, for a class object or a function.
    pub fn construct(&mut self, constructor: impl Into<Value>, arguments: &[Value]) -> Result<Value> {
        let constructor = constructor.into();
        if let Some(class) = self.as_class(constructor) {
            return self.construct_class(class, arguments);
        }
        let object = self.new_function_instance(constructor)?;
        let result = self.call(constructor, object, arguments)?;
        Ok(result.as_object().unwrap_or(object).into())
    }

    /// The object that `new` passes to a function.
    pub(crate) fn new_function_instance(&mut self, constructor: Value) -> Result<Object> {
        match (constructor.as_object(), self.class_of(constructor)) {
            (Some(function), Class::FUNCTION) => {
                let object = self.new_object();
                if self.heap.slot(function, slot::PROTOTYPE).is_undefined() {
                    self.heap.set_slot(function, slot::PROTOTYPE, Value::FALSE);
                }
                if let Some(prototype) = self.function_prototype(function).as_object() {
                    self.heap.extra_mut(object).prototype = Some(prototype.into());
                }
                Ok(object)
            }
            (Some(closure), Class::METHOD_CLOSURE) => {
                Err(self.type_error(1064, &[&self.method_name(self.heap.method_of(closure))]))
            }
            _ => Err(self.type_error(1007, &[])),
        }
    }

    /// `new Class(arguments)`.
    pub fn construct_class(&mut self, class: Class, arguments: &[Value]) -> Result<Value> {
        if let Some(construct) = self.classes[class].construct {
            let class_object = self.class_object(class);
            return self.call_method(construct, class_object.into(), arguments);
        }
        let object = self.instantiate(class)?;
        self.run_constructor(object, arguments)?;
        Ok(object.into())
    }

    /// `new Native(arguments)`.
    pub fn construct_native(&mut self, native: &'static NativeClass, arguments: &[Value]) -> Result<Object> {
        let class = self.class(native);
        let value = self.construct_class(class, arguments)?;
        value.as_object().ok_or_else(|| self.type_error(1007, &[]))
    }

    /// Allocates an instance, if scripts may.
    pub(crate) fn instantiate(&mut self, class: Class) -> Result<Object> {
        if self.classes[class].is_interface {
            return Err(self.verify_error(1001, &[&format!("{}()", self.class_name(class))]));
        }
        if matches!(self.classes[class].source, Source::Native(native) if native.is_abstract()) {
            return Err(self.cannot_instantiate(class));
        }
        self.allocate(class)
    }

    /// Error #2012, which says that a class cannot be instantiated.
    pub fn cannot_instantiate(&mut self, class: Class) -> Error {
        self.argument_error(2012, &[&format!("{}$", self.local_class_name(class))])
    }

    /// A native class without a constructor has its base's.
    pub(crate) fn constructor_of(&self, class: Class) -> Option<Method> {
        self.classes.lineage(class).find_map(|class| self.classes[class].constructor)
    }

    /// Runs the constructor of an object that [`Vm::allocate`] made.
    pub fn run_constructor(&mut self, object: Object, arguments: &[Value]) -> Result<()> {
        self.run_constructor_of(self.heap.class_of(object), object, arguments)
    }

    /// `super(arguments)`, where `base` is the base class.
    pub fn construct_super(&mut self, base: &'static NativeClass, this: Object, arguments: &[Value]) -> Result<()> {
        let base = self.class(base);
        self.run_constructor_of(base, this, arguments)
    }

    fn run_constructor_of(&mut self, class: Class, object: Object, arguments: &[Value]) -> Result<()> {
        match self.constructor_of(class) {
            Some(constructor) => self.call_method(constructor, object.into(), arguments).map(drop),
            None => Ok(()),
        }
    }

    /// The method of the newest script that is running, which is a native's caller.
    fn running(&self) -> Option<&MethodData> {
        self.frames.last().map(|frame| &self.methods[frame.method])
    }

    /// Where the running script comes from, if one is running.
    pub fn caller(&self) -> Option<Origin> {
        match self.running()?.code {
            Code::Abc(unit, _) => Some(self.origin(unit)),
            _ => None,
        }
    }

    /// The domain of the running script, or else that of the first file.
    pub fn caller_domain(&self) -> Domain {
        self.caller_or_first().map_or(Domain::SYSTEM, |origin| origin.domain)
    }

    /// The SWF version of the running script, or else that of the first file.
    pub fn swf_version(&self) -> u8 {
        self.caller_or_first().map_or(u8::MAX, |origin| origin.swf_version)
    }

    fn caller_or_first(&self) -> Option<Origin> {
        self.caller().or_else(|| self.units.iter().next().map(|unit| unit.origin))
    }

    /// The namespace that `default xml namespace` has set for the running script.
    pub fn default_xml_namespace(&self) -> Namespace {
        let own = self.running().and_then(|method| {
            let register = method.details.as_ref()?.default_namespace?;
            self.register(register).as_string().map(Namespace::package)
        });
        own.or_else(|| self.running()?.default_namespace).unwrap_or(Namespace::PUBLIC)
    }

    /// A line for each running script, the newest first, as `getStackTrace` gives them.
    pub fn stack_trace(&self) -> String {
        const DEEPEST: usize = 64;
        let frames = self.frames.iter().rev().take(DEEPEST);
        frames.map(|frame| format!("\n\tat {}", self.method_name(frame.method))).collect()
    }
}
