//! From Acetate's pixels, which are sRGB multiplied by alpha, to texels that Bevy blends to the same colours.

use std::sync::LazyLock;

use bevy::color::Srgba;
use bevy::render::render_resource::TextureFormat;

use crate::Flash;

/// How finely linear light is told apart on its way back to sRGB: under half a level, even in the darks.
const STEPS: usize = 8192;
/// The shares of red, green and blue in brightness.
const LUMINANCE: [f32; 3] = [0.2126, 0.7152, 0.0722];

static TO_LINEAR: LazyLock<[f32; 256]> =
    LazyLock::new(|| std::array::from_fn(|level| Srgba::gamma_function(level as f32 / 255.0)));
static TO_SRGB: LazyLock<[u8; STEPS + 1]> = LazyLock::new(|| {
    std::array::from_fn(|step| (Srgba::gamma_function_inverse(step as f32 / STEPS as f32) * 255.0).round() as u8)
});

/// What a texture's bytes mean.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Encoding {
    /// Acetate's own bytes, for our shader.
    #[default]
    Premultiplied,
    /// Straight alpha, for blending in sRGB.
    Plain,
    /// Straight alpha, for blending in linear light.
    Matched,
}

impl Encoding {
    /// The one for Bevy's own shaders.
    pub fn of(flash: &Flash) -> Self {
        if flash.has_plain_alpha { Self::Plain } else { Self::Matched }
    }

    pub fn format(self) -> TextureFormat {
        match self {
            Self::Premultiplied => TextureFormat::Rgba8Unorm,
            Self::Plain | Self::Matched => TextureFormat::Rgba8UnormSrgb,
        }
    }

    pub fn encode(self, pixel: [u8; 4]) -> [u8; 4] {
        match (self, pixel) {
            (Self::Premultiplied, _) | (_, [0, 0, 0, 0] | [.., 255]) => pixel,
            (Self::Plain, _) => plain(pixel),
            (Self::Matched, _) => matched(pixel),
        }
    }
}

/// Additive art has more colour than alpha, which straight alpha cannot hold: it gets just enough.
fn plain([red, green, blue, alpha]: [u8; 4]) -> [u8; 4] {
    let alpha = alpha.max(red).max(green).max(blue);
    let divide = |level: u8| ((u32::from(level) * 255 + u32::from(alpha) / 2) / u32::from(alpha)) as u8;
    [divide(red), divide(green), divide(blue), alpha]
}

/// Flash blends sRGB levels and Bevy blends light, in which half of black over white is 188, not 128. No texel makes
/// the two agree over every backdrop. This one gives Flash's colour over black, and its brightness over white.
fn matched([red, green, blue, alpha]: [u8; 4]) -> [u8; 4] {
    let (to_linear, to_srgb) = (&*TO_LINEAR, &*TO_SRGB);
    let over_black = [red, green, blue].map(|level| to_linear[usize::from(level)]);
    let over_white = [red, green, blue].map(|level| to_linear[usize::from(level.saturating_add(!alpha))]);
    let showing: f32 = (0..3).map(|channel| LUMINANCE[channel] * (over_white[channel] - over_black[channel])).sum();

    // With less alpha than this, the colour would have to be brighter than white.
    let least = (over_black.into_iter().fold(0.0, f32::max) * 255.0).ceil();
    let alpha = ((1.0 - showing) * 255.0).round().max(least).max(1.0);
    let [red, green, blue] =
        over_black.map(|light| to_srgb[((light * 255.0 / alpha).min(1.0) * STEPS as f32).round() as usize]);
    [red, green, blue, alpha as u8]
}
