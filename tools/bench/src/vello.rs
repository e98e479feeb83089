//! The recording through vello_cpu.

use std::sync::Arc;

use acetate_scene::{
    Cap, Color, FillRule, FlashMode, GradientKind, Join, Matrix, Paint, Path, Segment, Smoothing, Spread, Style,
};
use rustc_hash::FxHashMap;
use vello_cpu::color::{AlphaColor, Srgb};
use vello_cpu::kurbo::{self, Affine, BezPath, PathEl, Shape};
use vello_cpu::peniko::{BlendMode, Compose, Extend, Fill, Gradient, ImageQuality, ImageSampler, Mix};
use vello_cpu::{Image, ImageSource, PaintType, Pixmap, PixmapMut, RenderContext, RenderSettings, Resources};

use crate::replay::{Command, Peer, Placed, Recording};
use crate::{HEIGHT, WIDTH};

pub struct Vello {
    context: RenderContext,
    resources: Resources,
    paths: FxHashMap<u64, BezPath>,
    images: FxHashMap<u64, Arc<Pixmap>>,
    /// The frame's paints and clips, in the order of its commands.
    paints: Vec<(PaintType, Affine)>,
    clips: Vec<BezPath>,
}

impl Vello {
    pub fn new(threads: u16) -> Self {
        // It counts workers beside the calling thread, which sleeps while they paint.
        let settings =
            RenderSettings { num_threads: if threads > 1 { threads } else { 0 }, ..RenderSettings::default() };
        let context = RenderContext::new_with(WIDTH, HEIGHT, settings);
        Self {
            context,
            resources: Resources::new(),
            paths: FxHashMap::default(),
            images: FxHashMap::default(),
            paints: Vec::new(),
            clips: Vec::new(),
        }
    }

    fn paint(&mut self, placed: &Placed) -> (PaintType, Affine) {
        match &placed.draw.paint {
            Paint::Solid(solid) => (color(placed.color.apply(*solid)).into(), Affine::IDENTITY),
            Paint::Gradient(gradient) => {
                let ramp = match gradient.kind {
                    GradientKind::Linear => Gradient::new_linear((-1.0, 0.0), (1.0, 0.0)),
                    GradientKind::Radial => Gradient::new_radial((0.0, 0.0), 1.0),
                    GradientKind::Focal(focus) => {
                        Gradient::new_two_point_radial((f64::from(focus), 0.0), 0.0, (0.0, 0.0), 1.0)
                    }
                };
                let extend = match gradient.spread {
                    Spread::Pad => Extend::Pad,
                    Spread::Reflect => Extend::Reflect,
                    Spread::Repeat => Extend::Repeat,
                };
                let stops: Vec<_> = placed.stops().into_iter().map(|(place, stop)| (place, color(stop))).collect();
                (ramp.with_stops(stops.as_slice()).with_extend(extend).into(), affine(gradient.matrix))
            }
            Paint::Bitmap(paint) => {
                let pixmap = self.images.entry(paint.bitmap.revision()).or_insert_with(|| {
                    let image = paint.bitmap.image();
                    let mut pixmap = Pixmap::new(image.width() as u16, image.height() as u16);
                    pixmap.data_as_u8_slice_mut().copy_from_slice(image.pixels().as_flattened());
                    pixmap.recompute_may_have_transparency();
                    Arc::new(pixmap)
                });
                let extend = if paint.repeat { Extend::Repeat } else { Extend::Pad };
                let quality =
                    if paint.smoothing == Smoothing::AtHigh { ImageQuality::Medium } else { ImageQuality::Low };
                let sampler = ImageSampler { x_extend: extend, y_extend: extend, quality, alpha: placed.opacity() };
                (Image { image: ImageSource::Pixmap(pixmap.clone()), sampler }.into(), affine(paint.matrix))
            }
        }
    }
}

impl Peer for Vello {
    fn prepare(&mut self, recording: &Recording) {
        self.paints.clear();
        self.clips.clear();
        for command in &recording.commands {
            match command {
                Command::Draw(placed) => {
                    self.paths.entry(placed.draw.path.id()).or_insert_with(|| path(&placed.draw.path));
                    let paint = self.paint(placed);
                    self.paints.push(paint);
                }
                Command::BeginGroup { bounds, .. } => {
                    let [left, top, right, bottom] =
                        [bounds.left, bounds.top, bounds.right, bounds.bottom].map(f64::from);
                    self.clips.push(kurbo::Rect::new(left, top, right, bottom).to_path(0.1));
                }
                Command::BeginMask(fills) => {
                    self.clips.push(fills.iter().flat_map(|fill| affine(fill.matrix) * path(&fill.draw.path)).collect())
                }
                Command::EndGroup | Command::EndMask => {}
            }
        }
    }

    fn draw(&mut self, recording: &Recording, pixels: &mut [u8]) {
        let (context, mut paints, mut clips) = (&mut self.context, self.paints.drain(..), self.clips.iter());
        context.reset();
        // Blend modes do not see the colour that the target is cleared to.
        context.reset_transform();
        context.set_paint(color(recording.background));
        context.fill_rect(&kurbo::Rect::new(0.0, 0.0, WIDTH.into(), HEIGHT.into()));
        for command in &recording.commands {
            match command {
                Command::Draw(Placed { draw, matrix, .. }) => {
                    if let Some((paint, paint_matrix)) = paints.next() {
                        context.set_paint(paint);
                        context.set_paint_transform(paint_matrix);
                    }
                    context.set_transform(affine(*matrix));
                    match draw.style {
                        Style::Fill(rule) => {
                            context.set_fill_rule(if rule == FillRule::EvenOdd {
                                Fill::EvenOdd
                            } else {
                                Fill::NonZero
                            });
                            context.fill_path(&self.paths[&draw.path.id()]);
                        }
                        Style::Stroke(stroke) => {
                            context.set_stroke(pen(&stroke));
                            context.stroke_path(&self.paths[&draw.path.id()]);
                        }
                    }
                }
                Command::BeginGroup { mode, opacity, .. } => {
                    context.reset_transform();
                    context.push_layer(clips.next(), Some(blend_mode(*mode)), Some(*opacity), None, None);
                }
                Command::EndGroup => context.pop_layer(),
                Command::BeginMask(_) => {
                    context.reset_transform();
                    context.set_fill_rule(Fill::NonZero);
                    context.push_clip_path(clips.next().unwrap_or(&BezPath::new()));
                }
                Command::EndMask => context.pop_clip(),
            }
        }
        context.flush();
        if let Some(target) = PixmapMut::new(WIDTH, HEIGHT, pixels) {
            context.render(target, &mut self.resources);
        }
    }
}

fn color(color: Color) -> AlphaColor<Srgb> {
    AlphaColor::from_rgba8(color.r, color.g, color.b, color.a)
}

fn affine(m: Matrix) -> Affine {
    Affine::new([m.a, m.b, m.c, m.d, m.tx, m.ty])
}

fn path(path: &Path) -> BezPath {
    let point = |[x, y]: [f32; 2]| kurbo::Point::new(x.into(), y.into());
    let element = |segment: Segment| match segment {
        Segment::Move(to) => PathEl::MoveTo(point(to)),
        Segment::Line(to) => PathEl::LineTo(point(to)),
        Segment::Quad(control, to) => PathEl::QuadTo(point(control), point(to)),
        Segment::Cubic(first, second, to) => PathEl::CurveTo(point(first), point(second), point(to)),
        Segment::Close => PathEl::ClosePath,
    };
    path.segments().map(element).collect()
}

fn pen(stroke: &acetate_scene::Stroke) -> kurbo::Stroke {
    let pen = kurbo::Stroke::new(stroke.width.into()).with_caps(match stroke.end_cap {
        Cap::Round => kurbo::Cap::Round,
        Cap::Butt => kurbo::Cap::Butt,
        Cap::Square => kurbo::Cap::Square,
    });
    match stroke.join {
        Join::Round => pen.with_join(kurbo::Join::Round),
        Join::Bevel => pen.with_join(kurbo::Join::Bevel),
        Join::Miter(limit) => pen.with_join(kurbo::Join::Miter).with_miter_limit(limit.into()),
    }
}

fn blend_mode(mode: FlashMode) -> BlendMode {
    match mode {
        FlashMode::Multiply => Mix::Multiply.into(),
        FlashMode::Screen => Mix::Screen.into(),
        FlashMode::Lighten => Mix::Lighten.into(),
        FlashMode::Darken => Mix::Darken.into(),
        FlashMode::Difference => Mix::Difference.into(),
        FlashMode::Overlay => Mix::Overlay.into(),
        FlashMode::HardLight => Mix::HardLight.into(),
        FlashMode::Add => Compose::Plus.into(),
        FlashMode::Alpha => Compose::DestIn.into(),
        FlashMode::Erase => Compose::DestOut.into(),
        _ => BlendMode::default(),
    }
}
