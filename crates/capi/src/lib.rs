//! The C interface of Acetate. `include/acetate.h` is generated from this crate, and its opening
//! comment has the rules that every function follows.

#![expect(unsafe_code, reason = "this crate is the boundary with C")]
#![expect(clippy::unit_arg, reason = "most functions are one call that cannot fail, inside one that can")]
#![expect(dead_code, reason = "the constants are for the header")]

mod boundary;
mod callbacks;
mod host;
mod input;
mod instance;
mod movie;
mod object;
mod player;
mod renderer;
mod slot;
mod speaker;
mod storage;
mod text;
mod value;
