//! Shapes as SVG. Each file stands alone, with its bitmaps inside it, and keeps the shape's own coordinates.

use std::collections::HashMap;
use std::io::Write;

use acetate_scene::{
    Bitmap, BitmapPaint, Cap, Color, Draw, FillRule, Gradient, GradientKind, Join, Matrix, Paint, Path, Rect, Segment,
    Shape, Smoothing, Spread, Stroke, StrokeScaling, Style,
};
use acetate_swf::{Character, CharacterId, Library};
use anyhow::Result;
use base64::Engine;

use crate::{bitmap, selection};

/// A stroke of one twip or less is a pixel wide at any scale.
const HAIRLINE: f32 = 0.05;

pub struct SvgWriter<'a> {
    library: &'a Library,
    pictures: HashMap<u64, CharacterId>,
    /// The bitmap that was last written, and its URL. Neighbouring shapes often share one.
    last_image: Option<(u64, String)>,
}

impl<'a> SvgWriter<'a> {
    pub fn new(library: &'a Library) -> Self {
        Self { library, pictures: selection::pictures_by_bitmap(library), last_image: None }
    }

    pub fn write(&mut self, shape: &Shape, out: &mut impl Write) -> Result<()> {
        // The declared bounds may be too small.
        let bounds = shape.bounds().union(Shape::new(shape.draws().into()).bounds());
        let bounds = if bounds.is_empty() { Rect::new(0.0, 0.0, 1.0, 1.0) } else { bounds };
        let [left, top] = [bounds.left, bounds.top].map(|edge| (edge + 1e-4).floor());
        let [width, height] = [bounds.right - left, bounds.bottom - top].map(|side| (side - 1e-4).ceil().max(1.0));
        let namespaces = r#"xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink""#;
        writeln!(
            out,
            r#"<svg {namespaces} width="{width}" height="{height}" viewBox="{left} {top} {width} {height}">"#
        )?;
        let mut images = Vec::new();
        for (number, draw) in shape.draws().iter().enumerate() {
            let id = format!("paint{number}");
            match &draw.paint {
                Paint::Solid(_) => {}
                Paint::Gradient(gradient) => write_gradient(&id, gradient, out)?,
                Paint::Bitmap(paint) => {
                    if !images.contains(&paint.bitmap.id()) {
                        self.write_image(images.len(), &paint.bitmap, out)?;
                        images.push(paint.bitmap.id());
                    }
                    let image = images.iter().position(|&id| id == paint.bitmap.id()).unwrap_or_default();
                    write_pattern(&id, paint, image, out)?;
                }
            }
            write_draw(draw, &id, out)?;
        }
        Ok(writeln!(out, "</svg>")?)
    }

    fn write_image(&mut self, number: usize, bitmap: &Bitmap, out: &mut impl Write) -> Result<()> {
        let url = match self.last_image.take() {
            Some((id, url)) if id == bitmap.id() => url,
            _ => self.data_url(bitmap)?,
        };
        let (width, height) = bitmap.size();
        writeln!(
            out,
            r#"<defs><image id="image{number}" width="{width}" height="{height}" xlink:href="{url}"/></defs>"#
        )?;
        self.last_image = Some((bitmap.id(), url));
        Ok(())
    }

    fn data_url(&self, bitmap: &Bitmap) -> Result<String> {
        let stored = match self.pictures.get(&bitmap.id()).and_then(|&id| self.library.character(id)) {
            Some(Character::Picture(picture)) => bitmap::whole_file(picture),
            _ => None,
        };
        let (format, mut bytes) = match stored {
            Some(("jpg", bytes)) => ("jpeg", bytes),
            stored => stored.unwrap_or(("png", Vec::new())),
        };
        if let Some(image) = bytes.is_empty().then(|| bitmap.image()).filter(|image| !image.pixels().is_empty()) {
            bitmap::write_png(&image, &mut bytes)?;
        }
        Ok(format!("data:image/{format};base64,{}", base64::prelude::BASE64_STANDARD.encode(bytes)))
    }
}

fn transform(Matrix { a, b, c, d, tx, ty }: Matrix) -> String {
    let [a, b, c, d, tx, ty] = [a, b, c, d, tx, ty].map(|number| number as f32);
    format!("matrix({a} {b} {c} {d} {tx} {ty})")
}

/// The attribute for a colour, and if need be the one for its opacity.
fn color(attribute: &str, opacity_attribute: &str, Color { r, g, b, a }: Color) -> String {
    let opacity =
        if a == u8::MAX { String::new() } else { format!(r#" {opacity_attribute}="{:.3}""#, f32::from(a) / 255.0) };
    format!(r##"{attribute}="#{r:02x}{g:02x}{b:02x}"{opacity}"##)
}

fn write_gradient(id: &str, gradient: &Gradient, out: &mut impl Write) -> Result<()> {
    let (element, geometry) = match gradient.kind {
        GradientKind::Linear => ("linearGradient", r#"x1="-1" y1="0" x2="1" y2="0""#.into()),
        GradientKind::Radial => ("radialGradient", r#"cx="0" cy="0" r="1""#.into()),
        GradientKind::Focal(focus) => ("radialGradient", format!(r#"cx="0" cy="0" r="1" fx="{focus}" fy="0""#)),
    };
    let spread = match gradient.spread {
        Spread::Pad => "pad",
        Spread::Reflect => "reflect",
        Spread::Repeat => "repeat",
    };
    let space = if gradient.linear_rgb { r#" color-interpolation="linearRGB""# } else { "" };
    let placement = format!(r#"gradientUnits="userSpaceOnUse" gradientTransform="{}""#, transform(gradient.matrix));
    writeln!(out, r#"<{element} id="{id}" {geometry} {placement} spreadMethod="{spread}"{space}>"#)?;
    for stop in &gradient.stops {
        let color = color("stop-color", "stop-opacity", stop.color);
        writeln!(out, r#"  <stop offset="{:.4}" {color}/>"#, f32::from(stop.ratio) / 255.0)?;
    }
    Ok(writeln!(out, "</{element}>")?)
}

/// SVG cannot carry a bitmap's edges on for ever, so one that does not repeat in Flash does here.
fn write_pattern(id: &str, paint: &BitmapPaint, image: usize, out: &mut impl Write) -> Result<()> {
    let (width, height) = paint.bitmap.size();
    let placement = format!(r#"patternUnits="userSpaceOnUse" patternTransform="{}""#, transform(paint.matrix));
    let sampling = match paint.smoothing {
        Smoothing::Never => r#" image-rendering="optimizeSpeed" style="image-rendering:pixelated""#,
        Smoothing::AtBest | Smoothing::AtHigh => "",
    };
    let content = format!(r##"<use xlink:href="#image{image}"{sampling}/>"##);
    Ok(writeln!(out, r#"<pattern id="{id}" width="{width}" height="{height}" {placement}>{content}</pattern>"#)?)
}

fn write_draw(draw: &Draw, paint_id: &str, out: &mut impl Write) -> Result<()> {
    let paint = |attribute: &str| match &draw.paint {
        Paint::Solid(solid) => color(attribute, &format!("{attribute}-opacity"), *solid),
        _ => format!(r#"{attribute}="url(#{paint_id})""#),
    };
    let style = match &draw.style {
        Style::Fill(FillRule::NonZero) => paint("fill"),
        Style::Fill(FillRule::EvenOdd) => format!(r#"{} fill-rule="evenodd""#, paint("fill")),
        Style::Stroke(stroke) => format!(r#"fill="none" {} {}"#, paint("stroke"), pen(stroke)),
    };
    let placement = if draw.matrix == Matrix::IDENTITY {
        String::new()
    } else {
        format!(r#" transform="{}""#, transform(draw.matrix))
    };
    Ok(writeln!(out, r#"<path {style}{placement} d="{}"/>"#, outline(&draw.path))?)
}

/// SVG has one cap for both ends.
fn pen(stroke: &Stroke) -> String {
    let cap = match stroke.start_cap {
        Cap::Round => "round",
        Cap::Butt => "butt",
        Cap::Square => "square",
    };
    let join = match stroke.join {
        Join::Round => r#"stroke-linejoin="round""#.into(),
        Join::Bevel => r#"stroke-linejoin="bevel""#.into(),
        Join::Miter(limit) => format!(r#"stroke-linejoin="miter" stroke-miterlimit="{}""#, limit.max(1.0)),
    };
    let is_hairline = stroke.width <= HAIRLINE;
    let scaling = if is_hairline || stroke.scaling == StrokeScaling::None {
        r#" vector-effect="non-scaling-stroke""#
    } else {
        ""
    };
    format!(r#"stroke-width="{}" stroke-linecap="{cap}" {join}{scaling}"#, if is_hairline { 1.0 } else { stroke.width })
}

fn outline(path: &Path) -> String {
    let command = |segment| match segment {
        Segment::Move([x, y]) => format!("M{x} {y}"),
        Segment::Line([x, y]) => format!("L{x} {y}"),
        Segment::Quad([cx, cy], [x, y]) => format!("Q{cx} {cy} {x} {y}"),
        Segment::Cubic([ax, ay], [bx, by], [x, y]) => format!("C{ax} {ay} {bx} {by} {x} {y}"),
        Segment::Close => "Z".into(),
    };
    path.segments().map(command).collect()
}
