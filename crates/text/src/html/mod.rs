//! Flash's subset of HTML: a few tags that set formats, read with a forgiving eye.

mod read;
mod tokens;
mod write;

pub(crate) use read::{Reading, read};
use rustc_hash::FxHashMap;
pub(crate) use write::write;

use crate::FormatChange;

/// Styles by selector in lower case: a tag's name, a class with a dot before it, or `a:link`.
pub type StyleSheet = FxHashMap<String, Style>;

/// What a style sheet says about one selector.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Style {
    /// The properties that it sets.
    pub format: FormatChange,
    /// How its element is laid out, if it says.
    pub display: Option<Display>,
}

/// How an element is laid out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Display {
    /// With a line break after it.
    Block,
    /// In the run of the text.
    Inline,
    /// Not at all.
    None,
}
