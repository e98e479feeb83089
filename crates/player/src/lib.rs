//! What every script engine stands on. Internal to Acetate: use the `acetate` crate.
//!
//! An [`Engine`] owns a [`Core`]: the stage, the host's [`Environment`], the clock, random numbers,
//! the budget and the keyboard. The `acetate` crate drives any engine through that one trait, and
//! [`ScriptFree`] is the engine for a movie whose scripts are not to run.
//!
//! The services here take plain numbers and strings. Values, coercion and error codes are each
//! engine's own, so [`Timers`] is generic over what a timer calls.

mod budget;
mod clock;
mod core;
mod engine;
mod environment;
mod guest;
mod keyboard;
mod loading;
mod members;
mod net_stream;
mod path;
mod reference;
mod save_file;
mod script_free;
mod storage;
mod text;
mod timers;
mod value;

pub use budget::{Budget, price};
pub use clock::Clock;
pub use engine::{Engine, InputEvent, Origin, Passing, ScriptError, call_host};
pub use environment::{CallHandler, Environment, Settings};
pub use guest::{EngineFactory, Guest};
pub use keyboard::{KeyStroke, Keyboard};
pub use loading::{LoadedMovie, command_in, full_url, link};
pub use members::{ClipMethod, Member};
pub use net_stream::{NetStream, Status, StreamEvent};
pub use path::{names_in, split_path};
pub use reference::{Reference, References};
pub use save_file::{SaveFile, is_save_name};
pub use script_free::ScriptFree;
pub use storage::Storage;
pub use timers::{TimerId, Timers};
pub use value::HostValue;

pub use self::core::Core;

/// The version that movies are told: one that has all that they might test for.
pub const PLAYER_VERSION: &str = "LNX 32,0,0,0";
