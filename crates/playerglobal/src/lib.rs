//! Flash Player's classes for ActionScript 3, and the engine that plays such movies. Internal to
//! Acetate: use the `acetate` crate.
//!
//! `acetate_avm2` is the language, and knows nothing of a stage. This crate ties it to one:
//!
//! - `engine` has the order of a tick, what becomes of errors, and the host's way in.
//! - `symbols` loads a movie's bytecode, and links its classes to its characters.
//! - `input` turns the pointer and the keys into events.
//! - Each other folder is a package of Flash's, as tables of natives that `library` lists.

#![forbid(unsafe_code)]

mod bitmap;
mod byte_array;
mod constants;
mod display;
mod engine;
mod events;
mod filters;
mod geom;
mod graphics;
mod inert;
mod input;
mod library;
mod loading;
mod media;
mod net;
mod scaleform;
mod symbols;
mod system;
mod text;
mod ui;

pub use engine::Avm2Engine;
pub use inert::unsupported_classes;
pub use scaleform::unsupported_extensions;
