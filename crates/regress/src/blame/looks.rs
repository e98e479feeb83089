//! How each node of a frame looks, in values that a person can read and a later frame can be held against.

use std::collections::{BTreeMap, HashMap, HashSet};

use acetate_render::{Background, PixelRect, filter_bounds};
use acetate_scene::file::{color_text, filter_text, matrix_text, number, rect_text};
use acetate_scene::{Bitmap, Draw, Filter, Image, Matrix, Node, NodeId, Paint, Path, Rect, Segment, Shape, Style};
use serde::{Deserialize, Serialize};

use crate::{Digest, Snapshot, quality_name};

/// A shape with more paints than this has only a digest of the rest.
const MOST_PAINTS: usize = 32;

/// What can change about a node. Where several have, the first is the likeliest to matter.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Property {
    /// Whether it is there at all.
    Presence,
    /// Whether it is visible.
    Visibility,
    /// Its blend mode.
    Mode,
    /// The factor on its alpha.
    Opacity,
    /// Its filters.
    Filter,
    /// The node that masks it by reference.
    Mask,
    /// The clip layer that masks it.
    ClipLayer,
    /// The last depth that it masks, as a clip layer.
    ClipDepth,
    /// Its outlines and pens.
    Shape,
    /// Its paints.
    Colour,
    /// Its colour transform, but for the opacity.
    ColourTransform,
    /// Where it is placed.
    Transform,
    /// Its scroll rectangle.
    ScrollRect,
    /// Its 9-slice grid.
    ScalingGrid,
    /// Whether it is cached as a bitmap.
    Caching,
    /// What lies beneath it.
    Background,
    /// Its place among its siblings.
    Order,
    /// How the stage is fitted to the picture.
    View,
    /// The anti-aliasing of the whole picture.
    Quality,
    /// The reading of the blend equations.
    Equations,
}

impl Property {
    /// Whether it tells the renderer how to draw, and not what.
    pub(super) fn is_setting(self) -> bool {
        matches!(self, Self::Quality | Self::Equations)
    }

    /// Whether its value is the path of a mask.
    pub(super) fn is_path(self) -> bool {
        matches!(self, Self::Mask | Self::ClipLayer)
    }

    /// The value that a look leaves out.
    fn default_value(self) -> &'static str {
        match self {
            Self::Visibility => "visible",
            Self::Mode => "normal",
            Self::Opacity => "1",
            Self::Transform | Self::View => "translate(0 0)",
            Self::Caching => "off",
            _ => "none",
        }
    }
}

/// What a baseline remembers of one node: a line of its `.nodes.jsonl`. Parents come before their children.
#[derive(Clone, Debug, Default, Deserialize, Serialize)]
pub(super) struct Look {
    pub path: String,
    /// How many nodes it is inside.
    pub nesting: usize,
    /// Roughly where it may change pixels, unless it is hidden or empty.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub bounds: Option<[i32; 4]>,
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub values: BTreeMap<Property, String>,
    /// For the properties whose values do not say all.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub digests: BTreeMap<Property, String>,
    /// The root has the digest of the whole picture.
    #[serde(skip_serializing_if = "Option::is_none")]
    picture: Option<String>,
    /// The node, if the frame is at hand.
    #[serde(skip)]
    pub node: Option<NodeId>,
}

impl Look {
    pub fn value(&self, property: Property) -> &str {
        self.values.get(&property).map_or(property.default_value(), String::as_str)
    }

    /// The paths of the nodes that mask it.
    pub fn masks(&self) -> impl Iterator<Item = &str> {
        self.values.iter().filter(|(property, _)| property.is_path()).map(|(_, path)| path.as_str())
    }

    pub fn area(&self) -> Option<PixelRect> {
        self.bounds.map(|[left, top, right, bottom]| PixelRect::new(left, top, right, bottom))
    }

    pub fn is_of(&self, picture: &Image) -> bool {
        self.picture == Some(image_digest(picture).to_string())
    }

    fn set(&mut self, property: Property, value: impl Into<String>) {
        let value = value.into();
        if !value.is_empty() && value != property.default_value() {
            self.values.insert(property, value);
        }
    }
}

fn image_digest(image: &Image) -> Digest {
    Digest::EMPTY.with(&image.width().to_le_bytes()).with(image.pixels().as_flattened())
}

/// The looks of a frame that draws `picture`.
pub(super) fn list(snapshot: &Snapshot, picture: &Image) -> Vec<Look> {
    let view = &snapshot.view;
    let mut lister = Lister { snapshot, looks: Vec::new(), paths: HashMap::new(), bitmaps: HashMap::new() };
    let top = Place { matrix: view.matrix, nesting: 0, shows: true, in_mask: false, in_3d: false, clip_layer: None };
    lister.add(view.root, top);

    let root = &mut lister.looks[0];
    root.bounds = Some([0, 0, snapshot.size.0 as i32, snapshot.size.1 as i32]);
    root.picture = Some(image_digest(picture).to_string());
    if let Background::Color(color) = view.background {
        root.set(Property::Background, color_text(color));
    }
    root.set(Property::View, matrix_text(view.matrix));
    root.set(Property::Quality, quality_name(view.quality));
    root.set(Property::Equations, view.equations.name());
    lister.looks
}

/// What a node inherits.
#[derive(Clone, Copy)]
struct Place {
    matrix: Matrix,
    nesting: usize,
    shows: bool,
    in_mask: bool,
    in_3d: bool,
    clip_layer: Option<NodeId>,
}

struct Lister<'a> {
    snapshot: &'a Snapshot,
    looks: Vec<Look>,
    /// Glyphs and tiles are used many times, so their digests are kept by id.
    paths: HashMap<u64, Digest>,
    bitmaps: HashMap<u64, Digest>,
}

impl Lister<'_> {
    /// Adds a node and those inside it, and returns its bounds.
    fn add(&mut self, id: NodeId, outer: Place) -> Rect {
        let snapshot = self.snapshot;
        let node = &snapshot.scene[id];
        let in_mask = outer.in_mask || snapshot.is_mask(id);
        let inner = Place {
            matrix: outer.matrix * node.content_matrix(),
            nesting: outer.nesting + 1,
            shows: in_mask || (outer.shows && node.visible),
            in_mask,
            in_3d: outer.in_3d || node.matrix_3d.is_some(),
            clip_layer: None,
        };
        let index = self.looks.len();
        let look = self.look(id, &outer);
        self.looks.push(look);

        let mut bounds = node.shape.as_ref().map_or(Rect::EMPTY, |shape| inner.matrix.apply_rect(shape.bounds()));
        for (&child, clip_layer) in snapshot.scene.children(id).iter().zip(snapshot.clip_layers(id)) {
            bounds = bounds.union(self.add(child, Place { clip_layer, ..inner }));
        }
        if bounds.is_empty() {
            return bounds;
        }
        let whole = PixelRect::new(0, 0, snapshot.size.0 as i32, snapshot.size.1 as i32);
        let bounds = if inner.in_3d { whole.into() } else { filtered(bounds, node, snapshot.view.zoom) };
        self.looks[index].bounds = inner.shows.then(|| super::edges(PixelRect::enclosing(bounds)));
        bounds
    }

    fn look(&mut self, id: NodeId, place: &Place) -> Look {
        let snapshot = self.snapshot;
        let node = &snapshot.scene[id];
        let mut look = Look { path: snapshot.path(id), nesting: place.nesting, node: Some(id), ..Look::default() };
        look.set(Property::Visibility, if node.visible { "visible" } else { "hidden" });
        look.set(Property::Mode, node.blend.to_string());
        set_color_transform(&mut look, node);
        set_place(&mut look, node);
        look.set(Property::Mask, joined(snapshot.scene.mask(id).map(|mask| snapshot.path(mask))));
        look.set(Property::ClipLayer, joined(place.clip_layer.map(|layer| snapshot.path(layer))));
        look.set(Property::ClipDepth, joined(node.clip_depth.map(|depth| depth.to_string())));
        look.set(Property::Caching, if node.cache_as_bitmap { "on" } else { "off" });
        look.set(Property::Background, joined(node.opaque_background.map(color_text)));
        self.set_filters(&mut look, &node.filters);
        if let Some(shape) = &node.shape {
            self.set_shape(&mut look, shape);
            self.set_paints(&mut look, shape);
        }
        look
    }

    fn set_filters(&mut self, look: &mut Look, filters: &[Filter]) {
        look.set(Property::Filter, joined(filters.iter().map(filter_text)));
        let mut maps = None;
        for filter in filters {
            if let Filter::DisplacementMap(filter) = filter {
                maps = Some(maps.unwrap_or(Digest::EMPTY).with(&self.bitmap_digest(&filter.map).0.to_le_bytes()));
            }
        }
        look.digests.extend(maps.map(|digest| (Property::Filter, digest.to_string())));
    }

    fn set_shape(&mut self, look: &mut Look, shape: &Shape) {
        let mut digest = Digest::EMPTY;
        for draw in shape.draws() {
            let path = *self.paths.entry(draw.path.id()).or_insert_with(|| path_digest(&draw.path));
            digest = digest.with(&path.0.to_le_bytes()).with(matrix_text(draw.matrix).as_bytes());
            digest = digest.with(style_text(draw).as_bytes());
        }
        let count = |is_fill| shape.draws().iter().filter(|it| matches!(it.style, Style::Fill(_)) == is_fill).count();
        let parts = [(count(true), "fill"), (count(false), "stroke")].into_iter().filter(|(count, _)| *count > 0);
        let parts: Vec<_> =
            parts.map(|(count, kind)| format!("{count} {kind}{}", if count > 1 { "s" } else { "" })).collect();
        if !parts.is_empty() {
            let Rect { left, top, .. } = shape.bounds();
            let [x, y, width, height] = [left, top, shape.bounds().width(), shape.bounds().height()].map(short);
            look.set(Property::Shape, format!("{} of {width}×{height} at {x},{y}", parts.join(" and ")));
            look.digests.insert(Property::Shape, digest.to_string());
        }
    }

    fn set_paints(&mut self, look: &mut Look, shape: &Shape) {
        let mut digest = Digest::EMPTY;
        let mut seen = HashSet::new();
        let mut names = Vec::new();
        for draw in shape.draws() {
            let (name, details) = self.describe(&draw.paint);
            digest = digest.with(name.as_bytes()).with(details.as_bytes());
            if names.len() < MOST_PAINTS && seen.insert(name.clone()) {
                names.push(name);
            }
        }
        if !names.is_empty() {
            look.set(Property::Colour, joined(names));
            look.digests.insert(Property::Colour, digest.to_string());
        }
    }

    /// A name for people, and whatever else decides the paint.
    fn describe(&mut self, paint: &Paint) -> (String, String) {
        match paint {
            Paint::Solid(color) => (color_text(*color), String::new()),
            Paint::Gradient(gradient) => {
                let colors: Vec<_> = gradient.stops.iter().map(|stop| color_text(stop.color)).collect();
                let ratios: Vec<_> = gradient.stops.iter().map(|stop| stop.ratio).collect();
                let layout = (gradient.kind, gradient.spread, gradient.linear_rgb, ratios);
                (format!("gradient({})", colors.join(" ")), format!("{layout:?} {}", matrix_text(gradient.matrix)))
            }
            Paint::Bitmap(paint) => {
                let image = paint.bitmap.image();
                let layout = (self.bitmap_digest(&paint.bitmap).0, paint.repeat, paint.smoothing);
                let name = format!("bitmap({}×{})", image.width(), image.height());
                (name, format!("{layout:?} {}", matrix_text(paint.matrix)))
            }
        }
    }

    fn bitmap_digest(&mut self, bitmap: &Bitmap) -> Digest {
        *self.bitmaps.entry(bitmap.id()).or_insert_with(|| image_digest(&bitmap.image()))
    }
}

fn joined(items: impl IntoIterator<Item = String>) -> String {
    Vec::from_iter(items).join(", ")
}

/// Three places tell any two of a colour transform's 256ths apart.
fn short(value: f64) -> String {
    number((value * 1000.0).round() / 1000.0)
}

fn set_color_transform(look: &mut Look, node: &Node) {
    let [red, green, blue, alpha] = node.color.multiply.map(|factor| short(f64::from(factor) / 256.0));
    look.set(Property::Opacity, alpha);
    let multiplied = (node.color.multiply[..3] != [256; 3]).then(|| format!("multiply({red} {green} {blue})"));
    let [red, green, blue, alpha] = node.color.add;
    let added = (node.color.add != [0; 4]).then(|| format!("add({red} {green} {blue} {alpha})"));
    look.set(Property::ColourTransform, joined(multiplied.into_iter().chain(added)));
}

fn set_place(look: &mut Look, node: &Node) {
    let numbers = |values: &[f64]| values.iter().copied().map(short).collect::<Vec<_>>().join(" ");
    let Matrix { a, b, c, d, tx, ty } = node.matrix;
    let (mut text, mut exact) = match &node.matrix_3d {
        Some(matrix) => (format!("matrix3d({})", numbers(matrix.columns.as_flattened())), matrix.columns.concat()),
        None if node.matrix == Matrix::translate(tx, ty) => {
            (format!("translate({})", numbers(&[tx, ty])), vec![tx, ty])
        }
        None => (format!("matrix({})", numbers(&[a, b, c, d, tx, ty])), vec![a, b, c, d, tx, ty]),
    };
    // A 9-slice grid goes by the flat matrix even in 3D.
    if node.matrix_3d.is_some() {
        exact.extend([a, b, c, d]);
    }
    if let Some(eye) = &node.perspective {
        let eye = [eye.center.x, eye.center.y, eye.focal_length];
        text += &format!(", perspective({})", numbers(&eye));
        exact.extend(eye);
    }
    look.set(Property::Transform, text);
    if node.matrix_3d.is_some() || exact.iter().any(|&value| short(value) != number(value)) {
        let digest = exact.iter().fold(Digest::EMPTY, |digest, value| digest.with(&value.to_le_bytes()));
        look.digests.insert(Property::Transform, digest.to_string());
    }
    look.set(Property::ScrollRect, joined(node.scroll_rect.map(rect_text)));
    look.set(Property::ScalingGrid, joined(node.scaling_grid.map(rect_text)));
}

fn filtered(bounds: Rect, node: &Node, zoom: f64) -> Rect {
    if node.filters.is_empty() {
        return bounds;
    }
    let on_stage = PixelRect::enclosing(Matrix::scale(1.0 / zoom, 1.0 / zoom).apply_rect(bounds));
    Matrix::scale(zoom, zoom).apply_rect(filter_bounds(&node.filters, on_stage).into())
}

fn style_text(draw: &Draw) -> String {
    match draw.style {
        Style::Fill(rule) => format!("{rule:?}"),
        Style::Stroke(pen) => {
            format!("{:?}", (pen.width, pen.start_cap, pen.end_cap, pen.join, pen.scaling, pen.pixel_hinting))
        }
    }
}

fn path_digest(path: &Path) -> Digest {
    let step = |digest: Digest, verb: u8, points: &[[f32; 2]]| {
        points.as_flattened().iter().fold(digest.with(&[verb]), |digest, value| digest.with(&value.to_le_bytes()))
    };
    path.segments().fold(Digest::EMPTY, |digest, segment| match segment {
        Segment::Move(to) => step(digest, b'M', &[to]),
        Segment::Line(to) => step(digest, b'L', &[to]),
        Segment::Quad(control, to) => step(digest, b'Q', &[control, to]),
        Segment::Cubic(first, second, to) => step(digest, b'C', &[first, second, to]),
        Segment::Close => step(digest, b'Z', &[]),
    })
}
