//! The commands that check cases and explain pictures.

pub mod check;
pub mod diff;
pub mod explain;
pub mod new_case;
pub mod reduce;
mod subject;
pub mod view;
