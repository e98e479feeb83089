//! A paint made ready for one place on the target.

use std::sync::Arc;

use acetate_blend::Pixel;
use acetate_scene::{
    Bitmap, BitmapPaint, ColorTransform, Gradient, GradientKind, Image, Matrix, Paint, Scene, Smoothing,
};

use super::outline::snapped;
use crate::Quality;
use crate::key::Key;

pub(crate) enum Ink {
    Solid(Pixel),
    Gradient(GradientInk),
    Texture(TextureInk),
}

pub(crate) struct GradientInk {
    pub gradient: Arc<Gradient>,
    /// Applied to the stops, not to the pixels.
    pub color: ColorTransform,
    /// From pixels to gradient space.
    pub inverse: Matrix,
}

pub(crate) struct TextureInk {
    pub image: Arc<Image>,
    pub revision: u64,
    /// How many times the image is halved before it is read.
    pub halvings: u32,
    pub repeat: bool,
    pub smooth: bool,
    pub color: ColorTransform,
    /// From pixels to the texels of the halved image.
    pub inverse: Matrix,
}

/// Where and how a paint is used.
pub(super) struct Setting<'a> {
    pub scene: &'a Scene,
    pub matrix: Matrix,
    pub color: &'a ColorTransform,
    pub quality: Quality,
}

impl Ink {
    /// The ink, unless it would show nothing. A bitmap that it reads is added to `bitmaps`.
    pub(super) fn new(paint: &Paint, setting: &Setting, bitmaps: &mut Vec<(Bitmap, u64)>) -> Option<Self> {
        match paint {
            Paint::Solid(color) => Some(setting.color.apply(*color))
                .filter(|color| color.a > 0)
                .map(|color| Self::Solid(color.premultiplied())),
            Paint::Gradient(gradient) => {
                // A gradient of no extent shows its far end everywhere.
                let inverse =
                    setting.place(gradient.matrix).inverse().unwrap_or(Matrix::new(0.0, 0.0, 0.0, 0.0, 1.0, 0.0));
                Some(Self::Gradient(GradientInk { gradient: gradient.clone(), color: *setting.color, inverse }))
            }
            Paint::Bitmap(paint) => TextureInk::new(paint, setting, bitmaps).map(Self::Texture),
        }
    }

    pub(super) fn key(&self) -> Key {
        match self {
            Self::Solid(pixel) => Key(u32::from_le_bytes(*pixel).into()),
            Self::Gradient(ink) => {
                let kind = match ink.gradient.kind {
                    GradientKind::Linear => Key(0),
                    GradientKind::Radial => Key(1),
                    GradientKind::Focal(focus) => Key(2).with_floats([focus]),
                };
                ink.ramp_key().with_matrix(&ink.inverse).with(kind.0).with(ink.gradient.spread as u64)
            }
            Self::Texture(ink) => ink
                .image_key()
                .with_matrix(&ink.inverse)
                .with_color_transform(&ink.color)
                .with_pair(ink.repeat.into(), ink.smooth.into()),
        }
    }
}

impl GradientInk {
    pub fn ramp_key(&self) -> Key {
        Key(self.gradient.linear_rgb.into()).with_stops(&self.gradient.stops).with_color_transform(&self.color)
    }
}

impl TextureInk {
    fn new(paint: &BitmapPaint, setting: &Setting, bitmaps: &mut Vec<(Bitmap, u64)>) -> Option<Self> {
        let substitute = setting.scene.bitmap_substitute(&paint.bitmap);
        let bitmap = substitute.unwrap_or(&paint.bitmap);
        let revision = bitmap.revision();
        let image = bitmap.image();
        if bitmaps.last().is_none_or(|&(_, last)| last != revision) {
            bitmaps.push((bitmap.clone(), revision));
        }
        let mut matrix = setting.place(paint.matrix);
        if substitute.is_some() {
            let (width, height) = paint.bitmap.size();
            let ratio = |original: u32, substitute: u32| f64::from(original) / f64::from(substitute);
            matrix = matrix * Matrix::scale(ratio(width, image.width()), ratio(height, image.height()));
        }
        let smooth = match paint.smoothing {
            Smoothing::Never => false,
            Smoothing::AtBest => setting.quality == Quality::Best,
            Smoothing::AtHigh => setting.quality >= Quality::High,
        };
        // Flash halves while a texel stays within a pixel both ways, and stops at an odd size.
        let squared_scale = (matrix.a * matrix.a + matrix.b * matrix.b).max(matrix.c * matrix.c + matrix.d * matrix.d);
        let possible = (image.width() | image.height()).trailing_zeros().min(15);
        let halvings = (1..=possible).take_while(|&n| squared_scale * f64::from(1 << (2 * n)) <= 1.0).count() as u32;
        let texel = f64::from(1 << halvings);
        let inverse = (matrix * Matrix::scale(texel, texel)).inverse().filter(|_| !image.pixels().is_empty())?;
        Some(Self { image, revision, halvings, repeat: paint.repeat, smooth, color: *setting.color, inverse })
    }

    pub fn image_key(&self) -> Key {
        Key(self.revision).with(self.halvings.into())
    }
}

impl Setting<'_> {
    /// From a paint's own space to pixels. The shape's origin lands on the sample grid; the paint's does not.
    fn place(&self, paint_matrix: Matrix) -> Matrix {
        snapped(self.matrix, self.quality.grid()) * paint_matrix
    }
}
