//! `Error` and its subclasses, for [`Vm::error`].

use crate::error::{error_message, message_template};
use crate::{Args, Class, Error, Library, NativeClass, Object, Result, Value, Vm, field, native};

/// The slots of an `Error`.
const MESSAGE: u32 = 0;
const NAME: u32 = 1;
const ID: u32 = 2;
const CALLERS: u32 = 3;

/// `Error`.
pub static ERROR: NativeClass = NativeClass::new(
    "dynamic class Error",
    &[
        field("var message: *"),
        field("var name: *"),
        field("readonly errorID: int"),
        field("private var callers: String"),
        field("static const length: int = 1"),
        native("new(message = '', id = 0)", |vm, this, args| construct(vm, this, args, &ERROR)),
        native("class call(...values)", |vm, class, args| vm.construct(class, args.rest())),
        native("getStackTrace(): String", stack_trace),
        native("prototype toString(): String", to_string),
        native("static getErrorMessage(id: int): String", |vm, _, args| Ok(vm.string(message_template(args.int(0))))),
        native("static throwError(type: Class, id: uint, ...rest)", throw_error),
    ],
);

/// Declares a subclass of `Error`, which is named on its prototype.
macro_rules! error_class {
    ($table:ident, $package:literal, $name:literal, $base:literal) => {
        #[doc = concat!("`", $package, $name, "`.")]
        pub static $table: NativeClass = NativeClass::new(
            concat!("dynamic class ", $package, $name, " extends ", $base),
            &[
                field("static const length: int = 1"),
                field(concat!("prototype name: String = '", $name, "'")),
                native("new(message = '', id = 0)", |vm, this, args| construct(vm, this, args, &$table)),
                native("class call(...values)", |vm, class, args| vm.construct(class, args.rest())),
            ],
        );
    };
    ($table:ident, flash $name:literal, $base:literal) => {
        #[doc = concat!("`flash.errors.", $name, "`.")]
        pub static $table: NativeClass = NativeClass::new(
            concat!("dynamic class flash.errors.", $name, " extends ", $base),
            &[
                field(concat!("prototype name: String = '", $name, "'")),
                native("new(message: String = '', id: int = 0)", |vm, this, args| construct(vm, this, args, &ERROR)),
            ],
        );
    };
}

error_class!(ARGUMENT_ERROR, "", "ArgumentError", "Error");
error_class!(DEFINITION_ERROR, "", "DefinitionError", "Error");
error_class!(EVAL_ERROR, "", "EvalError", "Error");
error_class!(RANGE_ERROR, "", "RangeError", "Error");
error_class!(REFERENCE_ERROR, "", "ReferenceError", "Error");
error_class!(SECURITY_ERROR, "", "SecurityError", "Error");
error_class!(SYNTAX_ERROR, "", "SyntaxError", "Error");
error_class!(TYPE_ERROR, "", "TypeError", "Error");
error_class!(UNINITIALIZED_ERROR, "", "UninitializedError", "Error");
error_class!(URI_ERROR, "", "URIError", "Error");
error_class!(VERIFY_ERROR, "", "VerifyError", "Error");
error_class!(EOF_ERROR, flash "EOFError", "IOError");
error_class!(ILLEGAL_OPERATION_ERROR, flash "IllegalOperationError", "Error");
error_class!(INVALID_SWF_ERROR, flash "InvalidSWFError", "Error");
error_class!(IO_ERROR, flash "IOError", "Error");
error_class!(MEMORY_ERROR, flash "MemoryError", "Error");
error_class!(SCRIPT_TIMEOUT_ERROR, flash "ScriptTimeoutError", "Error");
error_class!(STACK_OVERFLOW_ERROR, flash "StackOverflowError", "Error");

static DRM_MANAGER_ERROR: NativeClass = NativeClass::new(
    "class flash.errors.DRMManagerError extends Error",
    &[
        field("readonly subErrorID: int"),
        native("new(message: String, id: int, subErrorID: int)", |vm, this, args| {
            vm.set_field(this, "subErrorID", args.value(2))?;
            construct(vm, this, args, &ERROR)
        }),
        native("toString(): String", |vm, this, _| {
            let parts = [vm.slot(this, MESSAGE), vm.slot(this, ID), vm.field(this, "subErrorID")];
            let [message, id, sub_id] = parts.map(|part| vm.to_text(part));
            Ok(vm.string(format!("DRMManagerError: '{}', error ID:'{}', subErrorID:'{}'", message?, id?, sub_id?)))
        }),
    ],
);

pub(super) static ERRORS: Library = Library {
    classes: &[
        &ERROR,
        &ARGUMENT_ERROR,
        &DEFINITION_ERROR,
        &EVAL_ERROR,
        &RANGE_ERROR,
        &REFERENCE_ERROR,
        &SECURITY_ERROR,
        &SYNTAX_ERROR,
        &TYPE_ERROR,
        &UNINITIALIZED_ERROR,
        &URI_ERROR,
        &VERIFY_ERROR,
        &DRM_MANAGER_ERROR,
        &EOF_ERROR,
        &ILLEGAL_OPERATION_ERROR,
        &INVALID_SWF_ERROR,
        &IO_ERROR,
        &MEMORY_ERROR,
        &SCRIPT_TIMEOUT_ERROR,
        &STACK_OVERFLOW_ERROR,
    ],
    packages: &[],
};

/// An error takes its name from the prototype of the class whose constructor this is.
fn construct(vm: &mut Vm, this: Object, args: &Args, class: &'static NativeClass) -> Result<Value> {
    let class = vm.class(class);
    let prototype = vm.prototype(class);
    let name = vm.get(prototype, "name")?;
    let callers = vm.stack_trace();
    vm.spend_on_bulk(callers.len() * 4)?;
    let callers = vm.string(callers);
    for (slot, value) in [(MESSAGE, args.value(0)), (NAME, name), (ID, args.value(1)), (CALLERS, callers)] {
        vm.set_slot(this, slot, value)?;
    }
    Ok(Value::UNDEFINED)
}

/// `Error.prototype` is itself an error, so its `name` and `message` are slots, which no other object inherits.
pub(crate) fn new_prototype(vm: &mut Vm, class: Class) -> Option<Object> {
    vm.is_native(class, &ERROR).then(|| {
        let prototype = vm.new_plain(class);
        let name = vm.string("Error");
        vm.heap.set_slot(prototype, NAME, name);
        vm.heap.set_slot(prototype, MESSAGE, name);
        prototype
    })
}

/// A numbered `Error`, made without a call.
pub(crate) fn without_constructor(vm: &mut Vm, number: i32) -> Error {
    let class = vm.class(&ERROR);
    let error = vm.new_plain(class);
    let message = vm.string(error_message(number, &[]));
    let name = vm.string("Error");
    for (slot, value) in [(MESSAGE, message), (NAME, name), (ID, number.into())] {
        vm.heap.set_slot(error, slot, value);
    }
    Error::Thrown(error.into())
}

fn to_string(vm: &mut Vm, _: Object, args: &Args) -> Result<Value> {
    let name = vm.get(args.receiver(), "name")?;
    let message = vm.get(args.receiver(), "message")?;
    if message == Value::EMPTY_STRING {
        return Ok(name);
    }
    let separator = vm.string(": ");
    let head = vm.add(name, separator)?;
    vm.add(head, message)
}

fn stack_trace(vm: &mut Vm, this: Object, _: &Args) -> Result<Value> {
    let head = vm.to_string(this.into())?;
    let callers = vm.slot(this, CALLERS).as_string().unwrap_or(crate::Str::EMPTY);
    Ok(vm.concat(head, callers)?.into())
}

fn throw_error(vm: &mut Vm, _: Object, args: &Args) -> Result<Value> {
    let arguments = args.rest().iter().map(|&value| vm.to_text(value)).collect::<Result<Vec<_>>>()?;
    let message = vm.string(error_message(args.int(1), &arguments.iter().map(String::as_str).collect::<Vec<_>>()));
    Err(Error::Thrown(vm.construct(args.value(0), &[message, args.value(1)])?))
}
