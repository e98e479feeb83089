//! The recording through plain tiny-skia, which has one thread.

use acetate_render::PixelRect;
use acetate_scene::{
    Cap, Color, FillRule, FlashMode, GradientKind, Join, Matrix, Paint, Segment, Smoothing, Spread, Style,
};
use rustc_hash::FxHashMap;
use tiny_skia::{
    BlendMode, FilterQuality, GradientStop, IntSize, LineCap, LineJoin, LinearGradient, Mask, Path, PathBuilder,
    Pattern, Pixmap, PixmapPaint, RadialGradient, Shader, SpreadMode, Transform,
};

use crate::replay::{Command, Peer, Placed, Recording};
use crate::{HEIGHT, WIDTH};

#[derive(Default)]
pub struct Skia {
    paths: FxHashMap<u64, Option<Path>>,
    images: FxHashMap<u64, Option<Pixmap>>,
}

/// A group's buffer, no larger than its content.
struct Layer {
    pixmap: Pixmap,
    bounds: PixelRect,
    paint: PixmapPaint,
    masks: Vec<Mask>,
}

impl Layer {
    fn new(bounds: PixelRect, paint: PixmapPaint) -> Option<Self> {
        Some(Self { pixmap: Pixmap::new(bounds.width(), bounds.height())?, bounds, paint, masks: Vec::new() })
    }

    fn transform(&self, matrix: Matrix) -> Transform {
        transform(matrix).post_translate(-self.bounds.left as f32, -self.bounds.top as f32)
    }
}

impl Peer for Skia {
    fn prepare(&mut self, recording: &Recording) {
        let draws = recording.commands.iter().flat_map(|command| match command {
            Command::Draw(placed) => std::slice::from_ref(placed),
            Command::BeginMask(fills) => fills,
            _ => &[],
        });
        for Placed { draw, .. } in draws {
            self.paths.entry(draw.path.id()).or_insert_with(|| path(&draw.path));
            if let Paint::Bitmap(paint) = &draw.paint {
                let image = paint.bitmap.image();
                let pixmap = || {
                    Pixmap::from_vec(
                        image.pixels().as_flattened().to_vec(),
                        IntSize::from_wh(image.width(), image.height())?,
                    )
                };
                self.images.entry(paint.bitmap.revision()).or_insert_with(pixmap);
            }
        }
    }

    fn draw(&mut self, recording: &Recording, pixels: &mut [u8]) {
        let mut layers =
            Vec::from_iter(Layer::new(PixelRect::new(0, 0, WIDTH.into(), HEIGHT.into()), PixmapPaint::default()));
        layers[0].pixmap.fill(color(recording.background));
        for command in &recording.commands {
            self.follow(command, &mut layers);
        }
        pixels.copy_from_slice(layers[0].pixmap.data());
    }
}

impl Skia {
    fn follow(&self, command: &Command, layers: &mut Vec<Layer>) -> Option<()> {
        let layer = layers.last_mut()?;
        match command {
            Command::Draw(placed) => {
                let (path, place) = (self.paths[&placed.draw.path.id()].as_ref()?, layer.transform(placed.matrix));
                let paint = tiny_skia::Paint { shader: self.shader(placed)?, ..Default::default() };
                match placed.draw.style {
                    Style::Fill(rule) => {
                        layer.pixmap.fill_path(path, &paint, fill_rule(rule), place, layer.masks.last())
                    }
                    Style::Stroke(stroke) => {
                        layer.pixmap.stroke_path(path, &paint, &pen(&stroke), place, layer.masks.last())
                    }
                }
            }
            Command::BeginGroup { mode, opacity, bounds } => {
                layers.push(Layer::new(
                    *bounds,
                    PixmapPaint { opacity: *opacity, blend_mode: blend_mode(*mode), ..Default::default() },
                )?);
            }
            Command::EndGroup => {
                let (group, layer) = (layers.pop()?, layers.last_mut()?);
                let (x, y) = (group.bounds.left - layer.bounds.left, group.bounds.top - layer.bounds.top);
                layer.pixmap.draw_pixmap(
                    x,
                    y,
                    group.pixmap.as_ref(),
                    &group.paint,
                    Transform::identity(),
                    layer.masks.last(),
                );
            }
            Command::BeginMask(fills) => {
                let mut mask = Mask::new(layer.pixmap.width(), layer.pixmap.height())?;
                for (path, matrix) in
                    fills.iter().filter_map(|fill| Some((self.paths[&fill.draw.path.id()].as_ref()?, fill.matrix)))
                {
                    mask.fill_path(path, tiny_skia::FillRule::EvenOdd, true, layer.transform(matrix));
                }
                if let Some(outer) = layer.masks.last() {
                    mask.data_mut().iter_mut().zip(outer.data()).for_each(|(inner, &outer)| *inner = outer.min(*inner));
                }
                layer.masks.push(mask);
            }
            Command::EndMask => drop(layer.masks.pop()),
        }
        Some(())
    }

    fn shader(&self, placed: &Placed) -> Option<Shader<'_>> {
        match &placed.draw.paint {
            Paint::Solid(solid) => Some(Shader::SolidColor(color(placed.color.apply(*solid)))),
            Paint::Gradient(gradient) => {
                let stops =
                    placed.stops().into_iter().map(|(place, stop)| GradientStop::new(place, color(stop))).collect();
                let spread = match gradient.spread {
                    Spread::Pad => SpreadMode::Pad,
                    Spread::Reflect => SpreadMode::Reflect,
                    Spread::Repeat => SpreadMode::Repeat,
                };
                let (on_axis, place) = (|x: f32| tiny_skia::Point::from_xy(x, 0.0), transform(gradient.matrix));
                match gradient.kind {
                    GradientKind::Linear => LinearGradient::new(on_axis(-1.0), on_axis(1.0), stops, spread, place),
                    GradientKind::Radial => {
                        RadialGradient::new(on_axis(0.0), 0.0, on_axis(0.0), 1.0, stops, spread, place)
                    }
                    GradientKind::Focal(focus) => {
                        RadialGradient::new(on_axis(focus), 0.0, on_axis(0.0), 1.0, stops, spread, place)
                    }
                }
            }
            Paint::Bitmap(paint) => {
                let spread = if paint.repeat { SpreadMode::Repeat } else { SpreadMode::Pad };
                let quality =
                    if paint.smoothing == Smoothing::AtHigh { FilterQuality::Bilinear } else { FilterQuality::Nearest };
                let pixmap = self.images.get(&paint.bitmap.revision())?.as_ref()?.as_ref();
                Some(Pattern::new(pixmap, spread, quality, placed.opacity(), transform(paint.matrix)))
            }
        }
    }
}

fn color(color: Color) -> tiny_skia::Color {
    tiny_skia::Color::from_rgba8(color.r, color.g, color.b, color.a)
}

fn transform(m: Matrix) -> Transform {
    Transform::from_row(m.a as f32, m.b as f32, m.c as f32, m.d as f32, m.tx as f32, m.ty as f32)
}

fn fill_rule(rule: FillRule) -> tiny_skia::FillRule {
    if rule == FillRule::EvenOdd { tiny_skia::FillRule::EvenOdd } else { tiny_skia::FillRule::Winding }
}

fn path(path: &acetate_scene::Path) -> Option<Path> {
    let mut builder = PathBuilder::new();
    path.segments().for_each(|segment| match segment {
        Segment::Move([x, y]) => builder.move_to(x, y),
        Segment::Line([x, y]) => builder.line_to(x, y),
        Segment::Quad([x1, y1], [x, y]) => builder.quad_to(x1, y1, x, y),
        Segment::Cubic([x1, y1], [x2, y2], [x, y]) => builder.cubic_to(x1, y1, x2, y2, x, y),
        Segment::Close => builder.close(),
    });
    builder.finish()
}

fn pen(stroke: &acetate_scene::Stroke) -> tiny_skia::Stroke {
    let line_cap = match stroke.end_cap {
        Cap::Round => LineCap::Round,
        Cap::Butt => LineCap::Butt,
        Cap::Square => LineCap::Square,
    };
    let (line_join, miter_limit) = match stroke.join {
        Join::Round => (LineJoin::Round, 1.0),
        Join::Bevel => (LineJoin::Bevel, 1.0),
        Join::Miter(limit) => (LineJoin::MiterClip, limit),
    };
    tiny_skia::Stroke { width: stroke.width, line_cap, line_join, miter_limit, dash: None }
}

fn blend_mode(mode: FlashMode) -> BlendMode {
    match mode {
        FlashMode::Multiply => BlendMode::Multiply,
        FlashMode::Screen => BlendMode::Screen,
        FlashMode::Lighten => BlendMode::Lighten,
        FlashMode::Darken => BlendMode::Darken,
        FlashMode::Difference => BlendMode::Difference,
        FlashMode::Overlay => BlendMode::Overlay,
        FlashMode::HardLight => BlendMode::HardLight,
        FlashMode::Add => BlendMode::Plus,
        FlashMode::Alpha => BlendMode::DestinationIn,
        FlashMode::Erase => BlendMode::DestinationOut,
        _ => BlendMode::SourceOver,
    }
}
