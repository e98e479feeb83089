//! The artwork of a scene file's node: an image, then a filled and stroked outline, then text, then further draws.

use acetate_scene::{Draw, Shape, StrokeScaling};

use super::Reader;
use super::value::{Table, Value};
use crate::scene::artwork::Stroke;
use crate::{
    Artwork, Cap, Color, FillRule, Gradient, Join, Paint, Path, Pattern, Point, Rect, Result, Spread, Text, TextAlign,
};

const OUTLINES: &[&str] = &["rect", "circle", "ellipse", "path"];
const STROKE_KEYS: &[&str] =
    &["stroke-width", "cap", "end-cap", "join", "miter-limit", "stroke-scaling", "pixel-hinting"];
const TEXT_KEYS: &[&str] = &["font", "font-size", "color", "bold", "italic", "align", "width"];

/// The keys of artwork that a node has, and one of its `draws` has not.
pub(super) const SHAPE_KEYS: &[&str] = &["draws", "bounds"];

const CAPS: &[(&str, Cap)] = &[("round", Cap::Round), ("butt", Cap::Butt), ("square", Cap::Square)];
const SCALINGS: &[(&str, StrokeScaling)] = &[
    ("both", StrokeScaling::Both),
    ("horizontal", StrokeScaling::Horizontal),
    ("vertical", StrokeScaling::Vertical),
    ("none", StrokeScaling::None),
];

/// Every other key that belongs to artwork.
pub(super) fn keys() -> Vec<&'static str> {
    [OUTLINES, STROKE_KEYS, TEXT_KEYS, &["radius", "fill", "fill-rule", "stroke", "image", "text"]].concat()
}

impl Reader<'_> {
    pub(super) fn shape(&mut self, node: &Table) -> Result<Option<Shape>> {
        let mut draws = self.artwork(node)?.0;
        let keys = [&keys()[..], &["transform"]].concat();
        let further = node.read("draws", |list| list.list(|item| self.placed_draws(&item.table(&keys, false)?)))?;
        let has_artwork = !draws.is_empty() || further.is_some();
        draws.extend(further.into_iter().flatten().flatten());
        Ok(match node.read("bounds", Value::rect)? {
            Some(bounds) => Some(Shape::with_bounds(draws, bounds, bounds)),
            None => has_artwork.then(|| Shape::new(draws)),
        })
    }

    fn placed_draws(&mut self, table: &Table) -> Result<Vec<Draw>> {
        let matrix = table.read("transform", Value::matrix)?.unwrap_or_default();
        let draws = self.artwork(table)?.0.into_iter();
        Ok(draws.map(|draw| Draw { matrix: matrix * draw.matrix, ..draw }).collect())
    }

    fn artwork(&mut self, node: &Table) -> Result<Artwork> {
        let mut artwork = Artwork::new();
        if let Some(file) = node.get("image") {
            artwork = artwork.image(&self.image(file)?);
        }
        if let Some(path) = outline(node)? {
            let (fill, pen) =
                (node.read("fill", |fill| self.paint(fill))?, node.read("stroke", |pen| self.paint(pen))?);
            let rule = node.read("fill-rule", |rule| {
                rule.choice(&[("nonzero", FillRule::NonZero), ("evenodd", FillRule::EvenOdd)])
            })?;
            if let Some(paint) = fill.or_else(|| pen.is_none().then(|| Color::BLACK.into())) {
                artwork = artwork.fill_by(rule.unwrap_or(FillRule::NonZero), &path, paint);
            }
            if let Some(paint) = pen {
                artwork = artwork.stroke(&path, stroke(node)?, paint);
            }
        } else {
            node.refuse(&["fill", "fill-rule", "stroke"], "a rect, circle, ellipse or path (text takes \"color\")")?;
        }
        if node.get("stroke").is_none() {
            node.refuse(STROKE_KEYS, "\"stroke\"")?;
        }
        match node.get("text") {
            Some(content) => {
                let (glyphs, missing) = text(node, content.string()?)?.lay_out(&self.scene.fonts);
                if !missing.is_empty() {
                    log::warn!("no font has the characters {missing:?}: add one that has, with fonts = [\"FILE.ttf\"]");
                }
                Ok(artwork.and(glyphs))
            }
            None => node.refuse(TEXT_KEYS, "\"text\"").map(|()| artwork),
        }
    }

    fn paint(&mut self, value: Value) -> Result<Paint> {
        if !value.is_table() {
            return value.color().map(Paint::from);
        }
        let keys =
            ["linear", "radial", "image", "stops", "focus", "spread", "linear-rgb", "repeat", "smooth", "transform"];
        let table = value.table(&keys, false)?;
        let (kind, geometry) =
            table.one_of(&keys[..3])?.ok_or_else(|| value.error("needs \"linear\", \"radial\" or \"image\""))?;
        if kind == "image" {
            table.refuse(&["stops", "focus", "spread", "linear-rgb"], "a gradient")?;
            let pattern = table.apply(Pattern::new(&self.image(geometry)?), "repeat", Value::flag, Pattern::repeat)?;
            let pattern = table.apply(pattern, "smooth", Value::flag, Pattern::smooth)?;
            return table.apply(pattern, "transform", Value::matrix, Pattern::transform).map(Paint::from);
        }
        table.refuse(&["repeat", "smooth"], "\"image\"")?;
        let stops = value.member("stops")?.stops()?;
        let gradient = if kind == "linear" {
            table.refuse(&["focus"], "\"radial\"")?;
            let [x0, y0, x1, y1] = geometry.numbers()?;
            Gradient::linear(Point::new(x0, y0), Point::new(x1, y1), &stops)
        } else {
            let [x, y, radius] = geometry.numbers()?;
            let [focus_x, focus_y] = table.read("focus", Value::numbers)?.unwrap_or([x, y]);
            Gradient::focal(Point::new(x, y), radius, Point::new(focus_x, focus_y), &stops)
        };
        let spread = |value: Value| {
            value.choice(&[("pad", Spread::Pad), ("reflect", Spread::Reflect), ("repeat", Spread::Repeat)])
        };
        let gradient = table.apply(gradient, "spread", spread, Gradient::spread)?;
        let gradient = table.apply(gradient, "linear-rgb", Value::flag, Gradient::linear_rgb)?;
        table.apply(gradient, "transform", Value::matrix, Gradient::transform).map(Paint::from)
    }
}

fn outline(node: &Table) -> Result<Option<Path>> {
    let outline = node.one_of(OUTLINES)?;
    if outline.is_none_or(|(kind, _)| kind != "rect") {
        node.refuse(&["radius"], "\"rect\"")?;
    }
    let Some((kind, value)) = outline else { return Ok(None) };
    Ok(Some(match kind {
        "rect" => Path::rounded_rect(value.rect()?, node.read("radius", Value::number)?.unwrap_or(0.0)),
        "circle" => value.numbers().map(|[x, y, radius]| Path::circle(x, y, radius.abs()))?,
        "ellipse" => value
            .numbers()
            .map(|[x, y, rx, ry]| Path::ellipse(Rect::new(x - rx.abs(), y - ry.abs(), x + rx.abs(), y + ry.abs())))?,
        _ => Path::from_svg(value.name()?).map_err(|error| value.blame(error))?,
    }))
}

fn stroke(node: &Table) -> Result<Stroke> {
    let miter = Join::Miter(node.read("miter-limit", |limit| limit.number_within(1.0, 255.0))?.unwrap_or(3.0) as f32);
    let join =
        node.read("join", |join| join.choice(&[("round", Join::Round), ("bevel", Join::Bevel), ("miter", miter)]))?;
    let start_cap = node.read("cap", |cap| cap.choice(CAPS))?.unwrap_or_default();
    let width = node.read("stroke-width", |width| width.number_within(0.0, 65_535.0))?.unwrap_or(1.0);
    Ok(Stroke(acetate_scene::Stroke {
        width: width as f32,
        start_cap,
        end_cap: node.read("end-cap", |cap| cap.choice(CAPS))?.unwrap_or(start_cap),
        join: join.unwrap_or_default(),
        scaling: node.read("stroke-scaling", |scaling| scaling.choice(SCALINGS))?.unwrap_or_default(),
        pixel_hinting: node.read("pixel-hinting", Value::flag)?.unwrap_or(false),
    }))
}

fn text(node: &Table, content: &str) -> Result<Text> {
    let align = |value: Value| {
        value.choice(&[
            ("left", TextAlign::Left),
            ("center", TextAlign::Center),
            ("right", TextAlign::Right),
            ("justify", TextAlign::Justify),
        ])
    };
    let text = Text::new(content, node.read("font-size", |size| size.number_within(0.0, 65_535.0))?.unwrap_or(16.0));
    let text = node.apply(text, "font", Value::name, Text::font)?;
    let text = node.apply(text, "color", Value::color, Text::color)?;
    let text = node.apply(text, "bold", Value::flag, Text::bold)?;
    let text = node.apply(text, "italic", Value::flag, Text::italic)?;
    let text = node.apply(text, "width", Value::number, Text::width)?;
    node.apply(text, "align", align, Text::align)
}
