//! DefineMorphShape 1 and 2.

use std::sync::atomic::Ordering;
use std::sync::{Mutex, OnceLock, PoisonError};

use acetate_scene::{FillRule, Rect, Shape};
use bytes::Bytes;
use rustc_hash::FxHashMap;
use swf::{Color, DefineMorphShape, FillStyle, Fixed8, Fixed16, Gradient, LineStyle, Rectangle, ShapeRecord, Twips};

use crate::edges::{Edge, Layer, Twip, moved_pen};
use crate::graphic::{SMOOTHING_VERSION, add_draws};
use crate::{Library, convert};

/// How many edges of in-between shapes a library keeps, at about 60 bytes each. Looping tweens
/// fit many times over; a long cartoon's tweens, each shown once, must not pile up.
const KEPT_EDGES: usize = 200_000;

/// A shape tween.
#[derive(Debug)]
pub struct Morph {
    tag: Bytes,
    tag_version: u8,
    ends: OnceLock<Option<Box<DefineMorphShape>>>,
    kept: Mutex<FxHashMap<u16, Shape>>,
}

impl Morph {
    pub(crate) fn new(tag: Bytes, tag_version: u8) -> Self {
        Self { tag, tag_version, ends: OnceLock::new(), kept: Mutex::default() }
    }

    /// The artwork at `ratio`, from 0 for the start to 65,535 for the end. `library` is the one that defines it.
    pub fn shape(&self, ratio: u16, library: &Library) -> Shape {
        let ends = self.ends.get_or_init(|| {
            let ends = swf::read::Reader::new(&self.tag, SMOOTHING_VERSION).read_define_morph_shape(self.tag_version);
            ends.map(Box::new).map_err(|error| library.report_damage(format!("skipped a damaged morph: {error}"))).ok()
        });
        let Some(ends) = ends else { return Shape::new(Vec::new()) };
        let mut kept = self.kept.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(shape) = kept.get(&ratio) {
            return shape.clone();
        }
        let shape = Mix(f64::from(ratio) / 65535.0).shape(ends, library);
        let cost = ends.start.shape.len() + ends.start.fill_styles.len() + ends.start.line_styles.len() + 1;
        if library.kept_morph_edges.fetch_add(cost, Ordering::Relaxed) < KEPT_EDGES {
            kept.insert(ratio, shape.clone());
        }
        shape
    }
}

/// How far from the start to the end, from 0 to 1.
#[derive(Clone, Copy)]
struct Mix(f64);

impl Mix {
    fn shape(self, DefineMorphShape { start, end, .. }: &DefineMorphShape, library: &Library) -> Shape {
        let fills: Vec<_> = start.fill_styles.iter().zip(&end.fill_styles).map(|(a, b)| self.fill(a, b)).collect();
        let lines: Vec<_> = start.line_styles.iter().zip(&end.line_styles).map(|(a, b)| self.line(a, b)).collect();
        let mut draws = Vec::new();
        add_draws(&self.layer(&start.shape, &end.shape), &fills, &lines, FillRule::EvenOdd, library, &mut draws);
        let bounds = self.rect(&start.shape_bounds, &end.shape_bounds);
        Shape::with_bounds(draws, bounds, self.rect(&start.edge_bounds, &end.edge_bounds))
            .reporting(convert::rect(&start.shape_bounds), convert::rect(&start.edge_bounds))
    }

    /// Edges pair up in order. Styles come from the start shape alone, and either side may move its pen.
    fn layer(self, start: &[ShapeRecord], end: &[ShapeRecord]) -> Layer {
        let mut layer = Layer::default();
        let (mut start_pen, mut end_pen) = ([0, 0], [0, 0]);
        let mut end = end.iter();
        for record in start {
            if let ShapeRecord::StyleChange(change) = record {
                start_pen = moved_pen(change).unwrap_or(start_pen);
                layer.change_styles(change);
            }
            let Some(from) = Edge::read(record, start_pen) else { continue };
            let to = end.find_map(|record| {
                if let ShapeRecord::StyleChange(change) = record
                    && let Some(pen) = moved_pen(change).filter(|&pen| pen != end_pen)
                {
                    end_pen = pen;
                    layer.lift_pen();
                }
                Edge::read(record, end_pen)
            });
            let Some(to) = to else { break };
            (start_pen, end_pen) = (from.to, to.to);
            layer.add(self.edge(from, to));
        }
        layer
    }

    fn edge(self, a: Edge, b: Edge) -> Edge {
        let control = |edge: Edge| edge.control.unwrap_or_else(|| Mix(0.5).point(edge.from, edge.to));
        let is_curve = a.control.is_some() || b.control.is_some();
        Edge {
            from: self.point(a.from, b.from),
            control: is_curve.then(|| self.point(control(a), control(b))),
            to: self.point(a.to, b.to),
        }
    }

    fn value(self, a: impl Into<f64>, b: impl Into<f64>) -> f64 {
        let a = a.into();
        a + (b.into() - a) * self.0
    }

    fn whole(self, a: i32, b: i32) -> i32 {
        self.value(a, b).round() as i32
    }

    fn point(self, a: Twip, b: Twip) -> Twip {
        [self.whole(a[0], b[0]), self.whole(a[1], b[1])]
    }

    fn twips(self, a: Twips, b: Twips) -> Twips {
        Twips::new(self.whole(a.get(), b.get()))
    }

    fn rect(self, a: &Rectangle<Twips>, b: &Rectangle<Twips>) -> Rect {
        convert::rect(&Rectangle {
            x_min: self.twips(a.x_min, b.x_min),
            x_max: self.twips(a.x_max, b.x_max),
            y_min: self.twips(a.y_min, b.y_min),
            y_max: self.twips(a.y_max, b.y_max),
        })
    }

    fn color(self, a: Color, b: Color) -> Color {
        let byte = |a: u8, b: u8| self.value(a, b) as u8;
        Color { r: byte(a.r, b.r), g: byte(a.g, b.g), b: byte(a.b, b.b), a: byte(a.a, b.a) }
    }

    fn matrix(self, a: &swf::Matrix, b: &swf::Matrix) -> swf::Matrix {
        let fixed = |a: Fixed16, b: Fixed16| Fixed16::from_bits(self.whole(a.get(), b.get()));
        swf::Matrix {
            a: fixed(a.a, b.a),
            b: fixed(a.b, b.b),
            c: fixed(a.c, b.c),
            d: fixed(a.d, b.d),
            tx: self.twips(a.tx, b.tx),
            ty: self.twips(a.ty, b.ty),
        }
    }

    fn gradient(self, a: &Gradient, b: &Gradient) -> Gradient {
        let records = a.records.iter().zip(&b.records).map(|(a, b)| swf::GradientRecord {
            ratio: self.value(a.ratio, b.ratio) as u8,
            color: self.color(a.color, b.color),
        });
        Gradient { matrix: self.matrix(&a.matrix, &b.matrix), records: records.collect(), ..*a }
    }

    fn fill(self, a: &FillStyle, b: &FillStyle) -> FillStyle {
        use FillStyle::{Bitmap, FocalGradient, LinearGradient, RadialGradient};
        match (a, b) {
            (FillStyle::Color(a), FillStyle::Color(b)) => FillStyle::Color(self.color(*a, *b)),
            (LinearGradient(a), LinearGradient(b)) => LinearGradient(self.gradient(a, b)),
            (RadialGradient(a), RadialGradient(b)) => RadialGradient(self.gradient(a, b)),
            (FocalGradient { gradient: a, focal_point: from }, FocalGradient { gradient: b, focal_point: to }) => {
                let focal_point = Fixed8::from_f64(self.value(from.to_f64(), to.to_f64()));
                FocalGradient { gradient: self.gradient(a, b), focal_point }
            }
            (&Bitmap { id, matrix: ref a, is_smoothed, is_repeating }, Bitmap { matrix: b, .. }) => {
                Bitmap { id, matrix: self.matrix(a, b), is_smoothed, is_repeating }
            }
            _ => a.clone(),
        }
    }

    fn line(self, a: &LineStyle, b: &LineStyle) -> LineStyle {
        a.clone()
            .with_width(self.twips(a.width(), b.width()))
            .with_fill_style(self.fill(a.fill_style(), b.fill_style()))
    }
}
