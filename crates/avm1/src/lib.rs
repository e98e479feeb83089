//! The engine for ActionScript 1 and 2. Internal to Acetate: use the `acetate` crate.
//!
//! A [`Vm`] owns the player's core, is the host of its stage, and is driven as an [`acetate_player::Engine`].
//!
//! - The language is `value`, `convert`, `object`, `function` and `interpreter`, over one `heap`
//!   of objects with `properties`.
//! - `library` has the classes that need no stage, and `display` those that do.
//! - `play` has the order of a tick, and `embed` what a game asks of a running movie.

#![expect(clippy::unit_arg, reason = "to a script, a function that returns nothing returns undefined")]

mod color;
mod convert;
mod display;
mod embed;
mod function;
mod heap;
mod host_value;
mod interpreter;
mod key;
mod library;
mod loading;
mod number;
mod object;
mod play;
mod properties;
mod scaleform;
mod string;
mod value;
mod vm;

pub use library::system::unsupported_classes;
pub use scaleform::unsupported_extensions;
pub use vm::Vm;
