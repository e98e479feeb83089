//! The look of a run of text.

use std::sync::Arc;

use acetate_scene::Color;

use crate::ImageTag;

/// How the lines of a paragraph lie between its margins.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Align {
    /// Against the left one.
    #[default]
    Left,
    /// In the middle.
    Center,
    /// Against the right one.
    Right,
    /// Against both.
    Justify,
}

impl Align {
    /// The name that scripts and HTML use.
    pub fn name(self) -> &'static str {
        match self {
            Self::Left => "left",
            Self::Center => "center",
            Self::Right => "right",
            Self::Justify => "justify",
        }
    }

    /// Looks a name up, in any letter case.
    pub fn from_name(name: &str) -> Option<Self> {
        [Self::Left, Self::Center, Self::Right, Self::Justify].into_iter().find(|a| a.name().eq_ignore_ascii_case(name))
    }
}

/// Declares the properties once, for a whole format and for a part of one.
macro_rules! properties {
    ($($(#[$doc:meta])* $name:ident: $type:ty = $default:expr,)*) => {
        /// Every property of a run of text. Those of a paragraph are read from its first character.
        #[derive(Clone, Debug, PartialEq)]
        pub struct Format {
            $($(#[$doc])* pub $name: $type,)*
            /// The picture that the text stands for. No change of format gives one, or takes it away.
            pub image: Option<Arc<ImageTag>>,
        }

        /// Some of the properties of a [`Format`]: what scripts call a TextFormat.
        #[derive(Clone, Debug, Default, PartialEq)]
        pub struct FormatChange { $($(#[$doc])* pub $name: Option<$type>,)* }

        impl Default for Format {
            fn default() -> Self {
                Self { $($name: $default,)* image: None }
            }
        }

        impl Format {
            /// This format with the properties that `change` has.
            pub fn with(&self, change: &FormatChange) -> Self {
                Self { $($name: change.$name.as_ref().unwrap_or(&self.$name).to_owned(),)* image: self.image.clone() }
            }
        }

        impl From<&Format> for FormatChange {
            fn from(format: &Format) -> Self {
                Self { $($name: Some(format.$name.to_owned()),)* }
            }
        }

        impl FormatChange {
            /// Drops the properties in which `format` differs.
            pub fn keep_common(&mut self, format: &Format) {
                $(self.$name.take_if(|value| *value != format.$name);)*
            }
        }
    };
}

properties! {
    /// The font's family, or several with commas between them.
    font: Arc<str> = "Times New Roman".into(),
    /// The size of the em.
    size: f64 = 12.0,
    /// The colour.
    color: Color = Color::BLACK,
    /// Whether it is bold.
    bold: bool = false,
    /// Whether it is italic.
    italic: bool = false,
    /// Whether it is underlined.
    underline: bool = false,
    /// Where it links to; empty for no link.
    url: Arc<str> = Arc::default(),
    /// The window that the link opens in.
    target: Arc<str> = Arc::default(),
    /// The extra space after each character.
    letter_spacing: f64 = 0.0,
    /// Whether an embedded font's kerning applies.
    kerning: bool = false,
    /// The paragraph's alignment.
    align: Align = Align::Left,
    /// The paragraph's left margin.
    left_margin: f64 = 0.0,
    /// The paragraph's right margin.
    right_margin: f64 = 0.0,
    /// The indent of the paragraph's first line.
    indent: f64 = 0.0,
    /// The indent of all the paragraph's lines.
    block_indent: f64 = 0.0,
    /// The gap below each of the paragraph's lines.
    leading: f64 = 0.0,
    /// Whether the paragraph is an item of a list.
    bullet: bool = false,
    /// Where tabs stop, from the left.
    tab_stops: Arc<[f64]> = Arc::default(),
}
