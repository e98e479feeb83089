//! Outlines, pens and paints.

use super::Writer;
use super::value::{Properties, color, list, matrix_text, quoted, rect_text, single, stops};
use crate::{
    BitmapPaint, Cap, Color, Draw, FillRule, Gradient, GradientKind, Join, Matrix, Paint, Path, Segment, Shape,
    Smoothing, Spread, Stroke, StrokeScaling, Style,
};

impl Writer<'_> {
    pub(super) fn add_artwork(&mut self, node: &mut Properties, shape: &Shape) {
        match shape.draws() {
            [draw] if draw.matrix == Matrix::IDENTITY => self.add_draw(node, draw),
            draws => {
                let mut lines = String::new();
                for draw in draws {
                    let mut table = Properties::default();
                    self.add_draw(&mut table, draw);
                    add_transform(&mut table, draw.matrix);
                    lines += &format!("  {},\n", table.inline());
                }
                node.add("draws", format!("[\n{lines}]"));
            }
        }
        let measured = Shape::new(shape.draws().to_vec()).bounds();
        node.add_if(shape.bounds() != measured, "bounds", rect_text(shape.bounds()));
    }

    fn add_draw(&mut self, table: &mut Properties, draw: &Draw) {
        add_outline(table, &draw.path);
        let paint = match &draw.paint {
            Paint::Solid(solid) => color(*solid),
            Paint::Gradient(ramp) => gradient(ramp).inline(),
            Paint::Bitmap(pattern) => self.pattern(pattern).inline(),
        };
        match &draw.style {
            Style::Fill(rule) => {
                table.add("fill", paint);
                table.add_if(*rule == FillRule::EvenOdd, "fill-rule", quoted("evenodd"));
            }
            Style::Stroke(pen) => {
                table.add("stroke", paint);
                add_pen(table, pen);
            }
        }
    }

    fn pattern(&mut self, paint: &BitmapPaint) -> Properties {
        let is_smooth = match paint.smoothing {
            Smoothing::Never => false,
            Smoothing::AtBest => self.is_best_quality,
            Smoothing::AtHigh => true,
        };
        let mut table = Properties::default();
        table.add("image", self.images.name(&paint.bitmap));
        table.add_if(!paint.repeat, "repeat", false);
        table.add_if(!is_smooth, "smooth", false);
        add_transform(&mut table, paint.matrix);
        table
    }
}

fn add_transform(table: &mut Properties, matrix: Matrix) {
    table.add_if(matrix != Matrix::IDENTITY, "transform", quoted(&matrix_text(matrix)));
}

fn add_outline(table: &mut Properties, path: &Path) {
    let bounds = path.bounds();
    let is_on_pixels = [bounds.left, bounds.top, bounds.right, bounds.bottom].iter().all(|edge| edge.fract() == 0.0);
    if is_on_pixels && path.segments().eq(Path::rect(bounds).segments()) {
        return table.add("rect", rect_text(bounds));
    }
    let step = |letter: char, points: &[[f32; 2]]| {
        let numbers: Vec<_> = points.as_flattened().iter().copied().map(single).collect();
        format!("{letter}{}", numbers.join(" "))
    };
    let steps = path.segments().map(|segment| match segment {
        Segment::Move(to) => step('M', &[to]),
        Segment::Line(to) => step('L', &[to]),
        Segment::Quad(control, to) => step('Q', &[control, to]),
        Segment::Cubic(first, second, to) => step('C', &[first, second, to]),
        Segment::Close => step('Z', &[]),
    });
    table.add("path", quoted(&steps.collect::<Vec<_>>().join(" ")));
}

fn add_pen(table: &mut Properties, pen: &Stroke) {
    let cap = |cap| match cap {
        Cap::Round => quoted("round"),
        Cap::Butt => quoted("butt"),
        Cap::Square => quoted("square"),
    };
    table.add("stroke-width", single(pen.width.clamp(0.0, 65_535.0)));
    table.add_if(pen.start_cap != Cap::Round, "cap", cap(pen.start_cap));
    table.add_if(pen.end_cap != pen.start_cap, "end-cap", cap(pen.end_cap));
    match pen.join {
        Join::Round => {}
        Join::Bevel => table.add("join", quoted("bevel")),
        Join::Miter(limit) => {
            table.add("join", quoted("miter"));
            table.add("miter-limit", single(limit.clamp(1.0, 255.0)));
        }
    }
    let scaling = match pen.scaling {
        StrokeScaling::Both => None,
        StrokeScaling::Horizontal => Some("horizontal"),
        StrokeScaling::Vertical => Some("vertical"),
        StrokeScaling::None => Some("none"),
    };
    table.add_some("stroke-scaling", scaling.map(quoted));
    table.add_if(pen.pixel_hinting, "pixel-hinting", true);
}

/// The geometry is that of gradient space itself, so that the matrix is kept whole.
fn gradient(gradient: &Gradient) -> Properties {
    let mut table = Properties::default();
    match gradient.kind {
        GradientKind::Linear => table.add("linear", list([-1, 0, 1, 0])),
        GradientKind::Radial | GradientKind::Focal(_) => table.add("radial", list([0, 0, 1])),
    }
    if let GradientKind::Focal(focus) = gradient.kind {
        table.add("focus", list([focus, 0.0].map(single)));
    }
    table.add("stops", stops(&gradient.stops, Color::BLACK));
    match gradient.spread {
        Spread::Pad => {}
        Spread::Reflect => table.add("spread", quoted("reflect")),
        Spread::Repeat => table.add("spread", quoted("repeat")),
    }
    table.add_if(gradient.linear_rgb, "linear-rgb", true);
    add_transform(&mut table, gradient.matrix);
    table
}
