//! DefineShape 1 to 4.

use std::collections::BTreeSet;
use std::sync::{Arc, OnceLock};

use acetate_scene::{BitmapPaint, Draw, FillRule, Gradient, GradientKind, Matrix, Paint, Shape, Smoothing, Spread};
use bytes::Bytes;
use swf::{FillStyle, LineStyle, ShapeFlag};

use crate::convert::{self, TWIPS_PER_PIXEL};
use crate::edges::{self, Layer};
use crate::{Character, CharacterId, Library};

/// Given an older version, the swf crate hides whether a bitmap fill asks for smoothing.
pub(crate) const SMOOTHING_VERSION: u8 = 8;

/// A vector shape.
#[derive(Debug)]
pub struct Graphic {
    tag: Bytes,
    tag_version: u8,
    /// From the ids of bitmaps in the tag to those of their redefinitions.
    bitmaps: Vec<(CharacterId, CharacterId)>,
    shape: OnceLock<Shape>,
}

impl Graphic {
    pub(crate) fn new(tag: Bytes, tag_version: u8) -> Self {
        Self { tag, tag_version, bitmaps: Vec::new(), shape: OnceLock::new() }
    }

    /// A shape with nothing in it.
    pub fn blank() -> Self {
        Self { shape: OnceLock::from(Shape::new(Vec::new())), ..Self::new(Bytes::new(), 0) }
    }

    /// The artwork. `library` is the one that defines it.
    pub fn shape(&self, library: &Library) -> Shape {
        self.shape.get_or_init(|| self.convert(library)).clone()
    }

    /// The bitmaps that its fills name, in order and each once.
    pub(crate) fn bitmap_ids(&self) -> Vec<CharacterId> {
        let Ok(mut shape) = self.read() else { return Vec::new() };
        let ids: BTreeSet<_> = bitmap_ids_mut(&mut shape).map(|id| *id).collect();
        ids.into_iter().collect()
    }

    /// A copy that has the second of each pair of bitmaps in place of the first. They are in order of the first.
    pub(crate) fn with_bitmaps(&self, bitmaps: Vec<(CharacterId, CharacterId)>) -> Self {
        Self { bitmaps, ..Self::new(self.tag.clone(), self.tag_version) }
    }

    fn read(&self) -> swf::error::Result<swf::Shape> {
        let mut shape = swf::read::Reader::new(&self.tag, SMOOTHING_VERSION).read_define_shape(self.tag_version)?;
        for id in bitmap_ids_mut(&mut shape) {
            if let Ok(index) = self.bitmaps.binary_search_by_key(id, |&(named, _)| named) {
                *id = self.bitmaps[index].1;
            }
        }
        Ok(shape)
    }

    fn convert(&self, library: &Library) -> Shape {
        let shape = match self.read() {
            Ok(shape) => shape,
            Err(error) => {
                library.report_damage(format!("skipped a damaged shape: {error}"));
                return Shape::new(Vec::new());
            }
        };
        let non_zero = shape.flags.contains(ShapeFlag::NON_ZERO_WINDING_RULE);
        let rule = if non_zero { FillRule::NonZero } else { FillRule::EvenOdd };
        let mut draws = Vec::new();
        for (styles, layer) in edges::layers(&shape.shape) {
            let styles = styles.unwrap_or(&shape.styles);
            add_draws(&layer, &styles.fill_styles, &styles.line_styles, rule, library, &mut draws);
        }
        Shape::with_bounds(draws, convert::rect(&shape.shape_bounds), convert::rect(&shape.edge_bounds))
    }
}

fn bitmap_ids_mut(shape: &mut swf::Shape) -> impl Iterator<Item = &mut CharacterId> {
    let later_styles = shape.shape.iter_mut().filter_map(|record| match record {
        swf::ShapeRecord::StyleChange(change) => change.new_styles.as_mut(),
        _ => None,
    });
    let fills = later_styles.chain([&mut shape.styles]).flat_map(|styles| &mut styles.fill_styles);
    fills.filter_map(|fill| match fill {
        FillStyle::Bitmap { id, .. } => Some(id),
        _ => None,
    })
}

/// A layer paints all its fills in the order of their styles, then all its strokes.
pub(crate) fn add_draws(
    layer: &Layer,
    fills: &[FillStyle],
    lines: &[LineStyle],
    rule: FillRule,
    library: &Library,
    draws: &mut Vec<Draw>,
) {
    draws.extend(fills.iter().zip(1..).filter_map(|(style, number)| {
        Some(Draw::fill(layer.fill_path(number, rule, TWIPS_PER_PIXEL)?, rule, paint(style, library)?))
    }));
    draws.extend(lines.iter().zip(1..).filter_map(|(style, number)| {
        let path = layer.line_path(number, style.allow_close(), TWIPS_PER_PIXEL)?;
        Some(Draw::stroke(path, convert::stroke(style), paint(style.fill_style(), library)?))
    }));
}

fn paint(style: &FillStyle, library: &Library) -> Option<Paint> {
    Some(match style {
        FillStyle::Color(color) => Paint::Solid(convert::color(*color)),
        FillStyle::LinearGradient(ramp) => gradient(ramp, GradientKind::Linear),
        FillStyle::RadialGradient(ramp) => gradient(ramp, GradientKind::Radial),
        FillStyle::FocalGradient { gradient: ramp, focal_point } => {
            gradient(ramp, GradientKind::Focal(focal_point.to_f32()))
        }
        FillStyle::Bitmap { id, matrix, is_smoothed, is_repeating } => {
            let Character::Picture(picture) = library.character(*id)? else { return None };
            let texel = 1.0 / TWIPS_PER_PIXEL;
            Paint::Bitmap(Arc::new(BitmapPaint {
                bitmap: picture.bitmap(library)?,
                matrix: convert::matrix(matrix) * Matrix::scale(texel, texel),
                repeat: *is_repeating,
                smoothing: if *is_smoothed { smoothing(library) } else { Smoothing::Never },
            }))
        }
    })
}

/// Before SWF 8 the player chose: at high quality it smoothed only movies that do not animate.
fn smoothing(library: &Library) -> Smoothing {
    let animated = library.root().frames.len() > 1;
    if library.header().version < SMOOTHING_VERSION && animated { Smoothing::AtBest } else { Smoothing::AtHigh }
}

fn gradient(ramp: &swf::Gradient, kind: GradientKind) -> Paint {
    Paint::Gradient(Arc::new(Gradient {
        kind,
        matrix: convert::matrix(&ramp.matrix) * Gradient::SWF_SQUARE,
        stops: convert::stops(&ramp.records),
        spread: match ramp.spread {
            swf::GradientSpread::Pad => Spread::Pad,
            swf::GradientSpread::Reflect => Spread::Reflect,
            swf::GradientSpread::Repeat => Spread::Repeat,
        },
        linear_rgb: ramp.interpolation == swf::GradientInterpolation::LinearRgb,
    }))
}
