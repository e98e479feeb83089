//! Fingerprints of everything that decides some pixels. Caches and damage tracking compare them.

use acetate_scene::{Beyond, Blur, Color, ColorTransform, EffectColors, Filter, Matrix, Stop};

use crate::PixelRect;

/// A 64-bit digest, built up one value at a time.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Key(pub u64);

impl Key {
    #[inline]
    pub fn with(self, value: u64) -> Self {
        // Folding the two halves of a wide product spreads every input bit over the result.
        let product = u128::from(self.0 ^ 0x243F_6A88_85A3_08D3) * u128::from(value ^ 0x9E37_79B9_7F4A_7C15);
        Self(product as u64 ^ (product >> 64) as u64)
    }

    #[inline]
    pub fn with_pair(self, a: i32, b: i32) -> Self {
        self.with(u64::from(a as u32) << 32 | u64::from(b as u32))
    }

    #[inline]
    pub fn with_floats(self, values: impl IntoIterator<Item = impl Into<f64>>) -> Self {
        values.into_iter().fold(self, |key, value| key.with(value.into().to_bits()))
    }

    #[inline]
    pub fn with_rect(self, rect: PixelRect) -> Self {
        self.with_pair(rect.left, rect.top).with_pair(rect.right, rect.bottom)
    }

    #[inline]
    pub fn with_matrix(self, matrix: &Matrix) -> Self {
        self.with_floats([matrix.a, matrix.b, matrix.c, matrix.d, matrix.tx, matrix.ty])
    }

    pub fn with_color(self, color: Color) -> Self {
        self.with(u32::from_le_bytes(color.into()).into())
    }

    pub fn with_color_transform(self, color: &ColorTransform) -> Self {
        self.with(bytemuck::cast(color.multiply)).with(bytemuck::cast(color.add))
    }

    pub fn with_stops(self, stops: &[Stop]) -> Self {
        stops.iter().fold(self, |key, stop| key.with_pair(stop.ratio.into(), i32::from_le_bytes(stop.color.into())))
    }

    pub fn with_filter(self, filter: &Filter) -> Self {
        let with_blur = |key: Self, blur: &Blur| key.with_floats([blur.x, blur.y]).with(blur.passes.into());
        match filter {
            Filter::Blur(blur) => with_blur(self.with(0), blur),
            Filter::ColorMatrix(matrix) => self.with(1).with_floats(*matrix),
            Filter::Convolution(filter) => self
                .with(2)
                .with_pair(filter.columns.into(), filter.rows.into())
                .with_floats(filter.weights.iter().copied().chain([filter.divisor, filter.bias]))
                .with_pair(filter.preserve_alpha.into(), filter.outside.is_some().into())
                .with_color(filter.outside.unwrap_or_default()),
            Filter::DisplacementMap(filter) => {
                let [x_channel, y_channel] = filter.channels.map(|channel| channel.map_or(-1, |it| it as i32));
                let key = self.with(7).with(filter.map.revision()).with_pair(filter.corner[0], filter.corner[1]);
                let key = key.with_pair(x_channel, y_channel).with_floats(filter.scale);
                match filter.beyond {
                    Beyond::Wrap => key.with(0),
                    Beyond::Clamp => key.with(1),
                    Beyond::Ignore => key.with(2),
                    Beyond::Color(color) => key.with(3).with_color(color),
                }
            }
            Filter::Effect(effect) => {
                let key = match &effect.colors {
                    EffectColors::Glow(color) | EffectColors::Shadow(color) => self.with(3).with_color(*color),
                    EffectColors::Bevel { highlight, shadow } => {
                        self.with(4).with_color(*highlight).with_color(*shadow)
                    }
                    EffectColors::GradientGlow(stops) => self.with(5).with_stops(stops),
                    EffectColors::GradientBevel(stops) => self.with(6).with_stops(stops),
                };
                with_blur(key, &effect.blur)
                    .with_floats([effect.distance, effect.angle, effect.strength])
                    .with(effect.placement as u64)
                    .with_pair(effect.knockout.into(), effect.hide_source.into())
            }
        }
    }
}
