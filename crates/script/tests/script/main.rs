//! The services that the engines share.

mod strings;
