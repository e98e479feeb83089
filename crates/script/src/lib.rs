//! What both ActionScript engines share, on plain strings and numbers. Values, heaps, argument
//! coercion and error codes stay in the engines.

pub mod calendar;
pub mod css;
pub mod number;
pub mod percent;
pub mod sort;
mod string;
pub mod xml;

pub use string::{Split, StrBuf, StrView, Units, is_whitespace, unit_to_lowercase, unit_to_uppercase};
