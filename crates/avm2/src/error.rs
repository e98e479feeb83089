//! How a script ends early, and Flash's numbered errors.

use acetate_scene::LimitError;

use crate::builtins::error as classes;
use crate::{Class, NativeClass, Value, Vm, abc};

/// Why a script did not finish.
#[derive(Clone, Debug)]
pub enum Error {
    /// An exception, which a script can catch.
    Thrown(Value),
    /// A limit was passed. No script can catch that.
    Halt(Box<LimitError>),
}

impl From<LimitError> for Error {
    #[cold]
    fn from(limit: LimitError) -> Error {
        Error::Halt(Box::new(limit))
    }
}

/// What anything that may run a script returns.
pub type Result<T> = std::result::Result<T, Error>;

/// A line for each error: its number, and the debug player's text with `%1` for the first argument.
const MESSAGES: &str = include_str!("messages.txt");

fn template(number: i32) -> Option<&'static str> {
    // The lines are in order, so the search halves the text.
    let mut lines = MESSAGES;
    while !lines.is_empty() {
        let before_middle = lines.as_bytes()[..lines.len() / 2].iter().rposition(|&byte| byte == b'\n');
        let (before, rest) = lines.split_at(before_middle.map_or(0, |at| at + 1));
        let (line, after) = rest.split_once('\n')?;
        let (found, text) = line.split_once(' ')?;
        match found.parse::<i32>().ok()?.cmp(&number) {
            std::cmp::Ordering::Less => lines = after,
            std::cmp::Ordering::Equal => return Some(text),
            std::cmp::Ordering::Greater => lines = before,
        }
    }
    None
}

/// `Error #1009: Cannot access...`, with each `%1` left as it is.
pub(crate) fn message_template(number: i32) -> String {
    template(number).map_or_else(|| format!("Error #{number}"), |text| format!("Error #{number}: {text}"))
}

/// The debug player's message for an error, such as `Error #2007: Parameter child must be non-null.`
pub fn error_message(number: i32, arguments: &[&str]) -> String {
    let template = message_template(number);
    let mut parts = template.split('%');
    let mut message = parts.next().unwrap_or_default().to_owned();
    for part in parts {
        match part.as_bytes() {
            [digit @ b'1'..=b'9', ..] => {
                message += arguments.get(usize::from(digit - b'1')).unwrap_or(&"");
                message += &part[1..];
            }
            _ => message.extend(["%", part]),
        }
    }
    message
}

macro_rules! error_shorthands {
    ($($(#[$doc:meta])* $function:ident $class:ident;)*) => {$(
        $(#[$doc])*
        #[cold]
        pub fn $function(&mut self, number: i32, arguments: &[&str]) -> Error {
            self.error(&classes::$class, number, arguments)
        }
    )*};
}

impl Vm {
    /// One of Flash's numbered errors, as an instance of a class that extends `Error`.
    #[cold]
    pub fn error(&mut self, class: &'static NativeClass, number: i32, arguments: &[&str]) -> Error {
        let class = self.class(class);
        let message = self.string(error_message(number, arguments));
        self.construct_class(class, &[message, number.into()]).map_or_else(|error| error, Error::Thrown)
    }

    error_shorthands! {
        /// A numbered `Error`.
        plain_error ERROR;
        /// A numbered `ArgumentError`.
        argument_error ARGUMENT_ERROR;
        /// A numbered `RangeError`.
        range_error RANGE_ERROR;
        /// A numbered `ReferenceError`.
        reference_error REFERENCE_ERROR;
        /// A numbered `SecurityError`.
        security_error SECURITY_ERROR;
        /// A numbered `SyntaxError`.
        syntax_error SYNTAX_ERROR;
        /// A numbered `TypeError`.
        type_error TYPE_ERROR;
        /// A numbered `VerifyError`.
        verify_error VERIFY_ERROR;
        /// A numbered `flash.errors.EOFError`.
        eof_error EOF_ERROR;
        /// A numbered `flash.errors.IOError`.
        io_error IO_ERROR;
        /// A numbered `flash.errors.IllegalOperationError`.
        illegal_operation_error ILLEGAL_OPERATION_ERROR;
    }

    /// What the debug player traces for an exception that nothing caught.
    pub fn describe_uncaught(&mut self, thrown: Value) -> String {
        match self.to_string(thrown) {
            Ok(text) => self.text(text),
            Err(_) => format!("[object {}]", self.local_class_name(self.class_of(thrown))),
        }
    }

    /// The error for using `null` or `undefined` as an object.
    #[cold]
    pub fn null_error(&mut self, value: Value) -> Error {
        self.type_error(if value.is_undefined() { 1010 } else { 1009 }, &[])
    }

    /// Error #1034, for a value that is not of a type.
    #[cold]
    pub fn coercion_error(&mut self, value: Value, class: Class) -> Error {
        let text = self.value_for_message(value);
        self.type_error(1034, &[&text, &self.dotted_class_name(class)])
    }

    /// A value as error messages give it.
    pub fn value_for_message(&mut self, value: Value) -> String {
        match (value.as_object(), value.as_string()) {
            // Flash gives the address, which would make a movie's output vary.
            (Some(_), _) => format!("{}@00000000000", self.class_name(self.class_of(value))),
            (_, Some(string)) => format!("\"{}\"", self.view(string)),
            _ => {
                let text = self.primitive_to_string(value);
                self.text(text)
            }
        }
    }

    /// A `VerifyError` whose arguments are numbers.
    #[cold]
    pub(crate) fn verify_error_at(&mut self, number: i32, arguments: &[usize]) -> Error {
        let arguments: Vec<String> = arguments.iter().map(usize::to_string).collect();
        self.verify_error(number, &arguments.iter().map(String::as_str).collect::<Vec<_>>())
    }

    #[cold]
    pub(crate) fn corrupt_abc(&mut self) -> Error {
        self.verify_error(1107, &[])
    }

    pub(crate) fn malformed_abc(&mut self, malformed: abc::Malformed) -> Error {
        use abc::Malformed::*;
        match malformed {
            Corrupt | Opcode(_) => self.corrupt_abc(),
            Version(major, minor) => self.verify_error_at(1042, &[major.into(), minor.into()]),
            PoolEntry(index) => self.verify_error_at(1033, &[index as usize]),
            TraitKind(kind) => self.verify_error_at(1045, &[kind.into()]),
            BodyWithoutMethod { method, count } => self.verify_error_at(1027, &[method as usize, count as usize]),
            DuplicateBody(method) => self.verify_error(1121, &[&format!("MethodInfo-{method}()")]),
        }
    }
}
