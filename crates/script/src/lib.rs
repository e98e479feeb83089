//! What both ActionScript engines share, on plain strings and numbers. Values, heaps, argument
//! coercion and error codes stay in the engines.

mod string;

pub use string::{Split, StrBuf, StrView, Units, is_whitespace, unit_to_lowercase, unit_to_uppercase};
