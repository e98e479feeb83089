//! The modes and their names.

use std::fmt;

/// Declares a family of modes together with its list and its names.
macro_rules! modes {
    ($(#[$meta:meta])* $family:ident { $($(#[$variant_meta:meta])* $variant:ident = $name:literal,)* }) => {
        $(#[$meta])*
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub enum $family { $($(#[$variant_meta])* $variant,)* }

        impl $family {
            /// Every value, in the order of declaration.
            pub const ALL: &[Self] = &[$(Self::$variant),*];

            /// The name, in lower case.
            pub fn name(self) -> &'static str {
                match self { $(Self::$variant => $name,)* }
            }

            /// Looks a name up. Letter case, spaces, hyphens and underscores do not count.
            pub fn from_name(name: &str) -> Option<Self> {
                Self::ALL.iter().copied().find(|mode| letters(name).eq(letters(mode.name())))
            }
        }

        impl fmt::Display for $family {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.pad(self.name())
            }
        }
    };
}

modes! {
    /// The fourteen blend modes of Flash, in the order of their SWF values 1 to 14.
    FlashMode {
        /// Source over destination.
        #[default]
        Normal = "normal",
        /// Like normal, but the node gets a buffer of its own for alpha and erase to act on.
        Layer = "layer",
        /// The product of the colours.
        Multiply = "multiply",
        /// The inverse of the product of the inverses.
        Screen = "screen",
        /// The lighter value of each channel.
        Lighten = "lighten",
        /// The darker value of each channel.
        Darken = "darken",
        /// The distance between the colours.
        Difference = "difference",
        /// The sum of the colours.
        Add = "add",
        /// The destination less the source.
        Subtract = "subtract",
        /// The inverse of the destination, wherever the source is.
        Invert = "invert",
        /// Keeps the enclosing buffer in proportion to the source's alpha.
        Alpha = "alpha",
        /// Removes the enclosing buffer in proportion to the source's alpha.
        Erase = "erase",
        /// Multiply where the destination is dark, screen where it is light.
        Overlay = "overlay",
        /// Multiply where the source is dark, screen where it is light.
        HardLight = "hardlight",
    }
}

modes! {
    /// The thirteen modes of Autodesk Maya's layeredTexture node.
    LayeredMode {
        /// The layer replaces all beneath it.
        None = "none",
        /// The layer lies over all beneath it.
        #[default]
        Over = "over",
        /// The layer's alpha cuts the backdrop to its shape.
        In = "in",
        /// The layer's alpha cuts a hole in the backdrop.
        Out = "out",
        /// The layer is added to the backdrop.
        Add = "add",
        /// The layer is subtracted from the backdrop.
        Subtract = "subtract",
        /// The backdrop is multiplied by the layer.
        Multiply = "multiply",
        /// The distance between the layer and the backdrop.
        Difference = "difference",
        /// The lighter value of each channel.
        Lighten = "lighten",
        /// The darker value of each channel.
        Darken = "darken",
        /// The backdrop grows by the layer's share of it.
        Saturate = "saturate",
        /// The backdrop shrinks by the layer's share of it.
        Desaturate = "desaturate",
        /// The backdrop is multiplied by twice the layer, so that mid grey changes nothing.
        Illuminate = "illuminate",
    }
}

modes! {
    /// The two readings of the Iggy equations.
    Equations {
        /// As Flash Player draws: the parts of a pixel that only one side covers keep their colour.
        #[default]
        Flash = "flash",
        /// The published table to the letter, in which those parts turn black.
        Published = "published",
    }
}

/// How a node joins what lies beneath it. The two families share some names and differ in result.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum BlendMode {
    /// One of Flash's modes.
    Flash(FlashMode),
    /// One of Maya's layeredTexture modes.
    Layered(LayeredMode),
}

impl BlendMode {
    /// Flash's normal mode, the only one that needs no buffer.
    pub const NORMAL: Self = Self::Flash(FlashMode::Normal);

    /// Every mode of both families.
    pub fn all() -> impl Iterator<Item = Self> + Clone {
        let flash = FlashMode::ALL.iter().copied().map(Self::Flash);
        flash.chain(LayeredMode::ALL.iter().copied().map(Self::Layered))
    }

    /// Looks up a name such as `Hard Light` or `layered-multiply`. A bare name that both families
    /// have is Flash's.
    pub fn from_name(name: &str) -> Option<Self> {
        let in_full = Self::all().find(|mode| letters(name).eq(letters(&mode.to_string())));
        in_full.or_else(|| LayeredMode::from_name(name).map(Self::Layered))
    }
}

impl Default for BlendMode {
    fn default() -> Self {
        Self::NORMAL
    }
}

impl From<FlashMode> for BlendMode {
    fn from(mode: FlashMode) -> Self {
        Self::Flash(mode)
    }
}

impl From<LayeredMode> for BlendMode {
    fn from(mode: LayeredMode) -> Self {
        Self::Layered(mode)
    }
}

impl fmt::Display for BlendMode {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Flash(mode) => mode.fmt(f),
            Self::Layered(mode) => f.pad(&format!("layered-{mode}")),
        }
    }
}

fn letters(name: &str) -> impl Iterator<Item = char> {
    name.chars().filter(|c| !c.is_whitespace() && !"-_".contains(*c)).map(|c| c.to_ascii_lowercase())
}
