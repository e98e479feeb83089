//! The engine for ActionScript 1 and 2. Internal to Acetate: use the `acetate` crate.
//!
//! A [`Vm`] owns a stage and is its host. It plays any movie, with scripts or without.
//!
//! - The language is `value`, `convert`, `object`, `function` and `interpreter`, over one `heap`.
//! - `library` has the classes that need no stage, and `display` those that do.
//! - `play` has the order of a tick, and `embed` what a game asks of a running movie.
//!
//! The engine reads no clock, file or socket: all of that is its [`Environment`]'s.

#![expect(clippy::unit_arg, reason = "to a script, a function that returns nothing returns undefined")]

mod convert;
mod datum;
mod display;
mod embed;
mod function;
mod heap;
mod interpreter;
mod library;
mod loading;
mod number;
mod object;
mod play;
mod properties;
mod string;
mod value;
mod vm;

pub use datum::Datum;
pub use display::Setting;
pub use embed::ScriptError;
pub use vm::{Environment, Settings, Vm};
