//! The services that the engines share.

mod formats;
mod numbers;
mod sorting;
mod strings;
