//! A display list as commands that any 2D library can follow.
//!
//! Peers get their best chance. Walking the tree, culling, bounding each layer and converting
//! paths and paints all happen off the clock, although Acetate's times include its own.

use std::collections::BTreeSet;

use acetate_render::{Background, PixelRect, View};
use acetate_scene::{
    BlendMode, Color, ColorTransform, Draw, FlashMode, Matrix, NodeId, Paint, Rect, Scene, Stroke, Style,
};

use crate::{HEIGHT, WIDTH};

const FRAME: Rect = Rect::new(0.0, 0.0, WIDTH as f64, HEIGHT as f64);

pub trait Peer {
    /// Converts what the recording needs, off the clock.
    fn prepare(&mut self, recording: &Recording);
    fn draw(&mut self, recording: &Recording, pixels: &mut [u8]);
}

#[derive(Default)]
pub struct Recording {
    pub background: Color,
    pub commands: Vec<Command>,
    /// What the peers cannot draw, and so skip or replace by something of like cost.
    pub left_out: BTreeSet<&'static str>,
}

pub enum Command {
    Draw(Placed),
    BeginGroup { mode: FlashMode, opacity: f32, bounds: PixelRect },
    EndGroup,
    BeginMask(Vec<Placed>),
    EndMask,
}

/// A draw whose pen is as wide as Flash makes it, and whose colours are transformed.
pub struct Placed {
    pub draw: Draw,
    pub matrix: Matrix,
    pub color: ColorTransform,
}

impl Placed {
    /// The opacity of a bitmap: all that peers can do of a colour transform on one.
    pub fn opacity(&self) -> f32 {
        f32::from(self.color.apply(Color::WHITE).a) / 255.0
    }

    /// The stops of a gradient, from 0 to 1.
    pub fn stops(&self) -> Vec<(f32, Color)> {
        let Paint::Gradient(gradient) = &self.draw.paint else { return Vec::new() };
        gradient.stops.iter().map(|stop| (f32::from(stop.ratio) / 255.0, self.color.apply(stop.color))).collect()
    }
}

impl Recording {
    pub fn record(&mut self, scene: &Scene, view: &View) {
        self.commands.clear();
        self.background = if let Background::Color(color) = view.background { color } else { Color::TRANSPARENT };
        self.node(scene, view.root, view.matrix, ColorTransform::IDENTITY);
    }

    /// Returns the bounds of what it recorded.
    fn node(&mut self, scene: &Scene, id: NodeId, outer: Matrix, outer_color: ColorTransform) -> Rect {
        let node = &scene[id];
        if !node.visible || scene.masked(id).is_some() {
            return Rect::EMPTY;
        }
        let lacking = [
            (!node.filters.is_empty(), "filters"),
            (scene.mask(id).is_some() || node.scroll_rect.is_some(), "script masks"),
        ];
        self.left_out.extend(lacking.iter().filter(|(applies, _)| *applies).map(|(_, name)| name));
        let (matrix, mut color, start) = (outer * node.content_matrix(), outer_color * node.color, self.commands.len());
        let group =
            (node.blend != BlendMode::NORMAL).then(|| (self.mode(node.blend), f32::from(color.multiply[3]) / 256.0));
        if group.is_some() {
            color.multiply[3] = 256;
            self.commands.push(Command::EndGroup);
        }
        let mut bounds = Rect::EMPTY;
        for draw in node.shape.iter().flat_map(|shape| shape.draws()) {
            let (placed, reach) = place(draw, matrix, color);
            if !reach.is_empty() {
                self.commands.push(Command::Draw(placed));
                bounds = bounds.union(reach);
            }
        }
        let mut open_masks: Vec<i32> = Vec::new();
        for &child in scene.children(id) {
            while open_masks.pop_if(|last| scene[child].depth > *last).is_some() {
                self.commands.push(Command::EndMask);
            }
            if let Some(last) = scene[child].clip_depth {
                open_masks.push(last);
                self.commands.push(Command::BeginMask(fills(scene, child, matrix)));
            } else {
                bounds = bounds.union(self.node(scene, child, matrix, color));
            }
        }
        self.commands.extend(open_masks.iter().map(|_| Command::EndMask));
        match group {
            _ if bounds.width() * bounds.height() == 0.0 => self.commands.truncate(start),
            Some((mode, opacity)) => {
                self.commands[start] = Command::BeginGroup {
                    mode,
                    opacity: opacity.clamp(0.0, 1.0),
                    bounds: PixelRect::enclosing(bounds),
                };
                self.commands.push(Command::EndGroup);
            }
            None => {}
        }
        bounds
    }

    fn mode(&mut self, mode: BlendMode) -> FlashMode {
        let (missing, like_cost) = match mode {
            BlendMode::Flash(FlashMode::Subtract) => ("subtract", FlashMode::Add),
            BlendMode::Flash(FlashMode::Invert) => ("invert", FlashMode::Difference),
            BlendMode::Flash(mode) => return mode,
            BlendMode::Layered(_) => ("layered modes", FlashMode::Multiply),
        };
        self.left_out.insert(missing);
        like_cost
    }
}

/// The draw, and the part of the frame that it can touch.
fn place(draw: &Draw, outer: Matrix, color: ColorTransform) -> (Placed, Rect) {
    let (mut draw, matrix, mut margin) = (draw.clone(), outer * draw.matrix, 0.0);
    if let Style::Stroke(stroke) = draw.style {
        margin = stroke.width_under(&matrix).max(1.0);
        let scale = (matrix.a * matrix.d - matrix.b * matrix.c).abs().sqrt().max(1e-6);
        draw.style = Style::Stroke(Stroke { width: (margin / scale) as f32, ..stroke });
    }
    let reach = matrix.apply_rect(draw.path.bounds()).inflated(margin).intersection(FRAME);
    (Placed { draw, matrix, color }, reach)
}

fn fills(scene: &Scene, id: NodeId, outer: Matrix) -> Vec<Placed> {
    let matrix = outer * scene[id].content_matrix();
    let own =
        scene[id].shape.iter().flat_map(|shape| shape.draws()).filter(|draw| matches!(draw.style, Style::Fill(_)));
    let own = own.map(|draw| place(draw, matrix, ColorTransform::IDENTITY).0);
    own.chain(scene.children(id).iter().flat_map(|&child| fills(scene, child, matrix))).collect()
}
