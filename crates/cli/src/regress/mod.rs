//! The commands that check cases and explain pictures.

pub mod check;
pub mod explain;
pub mod new_case;
pub mod view;
