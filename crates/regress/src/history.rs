//! What made a pixel, and what would have if it had been let through.

use std::collections::{HashMap, HashSet};
use std::fmt;

use acetate::{BlendMode, FlashMode, Renderer, internal};
use acetate_render::{Action, Background, PixelRect, Touch, View};
use acetate_scene::{ColorTransform, NodeId, Point, Scene};
use anyhow::Result;
use serde_json::{Value, json};

use crate::Snapshot;

/// The story of one pixel. Colours are premultiplied RGBA.
#[derive(Clone, Debug, Default)]
pub struct History {
    /// Each draw and blend that touched it, in order. The last result is the pixel.
    pub steps: Vec<Step>,
    /// The nodes whose artwork lies over it and did not reach it, in drawing order.
    pub rejections: Vec<Rejection>,
}

/// One thing that happened to a pixel.
#[derive(Clone, Debug)]
pub struct Step {
    /// What happened.
    pub action: Action,
    /// The node that was drawn, filtered or blended.
    pub node: NodeId,
    /// Its path.
    pub path: String,
    /// The group whose buffer was changed; `/` for the picture itself.
    pub buffer: String,
    /// How many buffers lie between that one and the picture.
    pub nesting: u32,
    /// The mode.
    pub mode: BlendMode,
    /// How many of the pixel's sixteen samples the source reached.
    pub samples: u8,
    /// The source, the pixel before, and the pixel after.
    pub colors: [[u8; 4]; 3],
}

impl Step {
    /// What happened, in a word or two.
    pub fn verb(&self) -> String {
        match self.action {
            Action::Background => "background".into(),
            Action::Draw if self.samples < 16 => format!("draw {}/16", self.samples),
            Action::Draw => "draw".into(),
            Action::Filter => "filter".into(),
            Action::Blend => self.mode.to_string(),
        }
    }
}

/// A draw that did not happen.
#[derive(Clone, Debug)]
pub struct Rejection {
    /// The node whose artwork it is.
    pub node: NodeId,
    /// Its path.
    pub path: String,
    /// What it would have painted.
    pub source: [u8; 4],
    /// What stopped it.
    pub obstacle: Obstacle,
    /// The path of the node that did: itself, one around it, or a mask.
    pub culprit: String,
}

/// Why a draw did not happen.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Obstacle {
    /// It is not visible.
    Hidden,
    /// It is part of a mask, which is never painted.
    IsMask,
    /// Flash draws nothing in erase or alpha mode directly on an opaque stage.
    NoLayer(FlashMode),
    /// The pixel lies outside a mask.
    MaskedOut,
    /// The pixel lies outside a scroll rectangle.
    ScrolledOut,
    /// A colour transform leaves nothing of it.
    Transparent,
}

impl Obstacle {
    fn name(self) -> &'static str {
        match self {
            Self::Hidden => "hidden",
            Self::IsMask => "is-mask",
            Self::NoLayer(_) => "no-layer",
            Self::MaskedOut => "masked-out",
            Self::ScrolledOut => "scrolled-out",
            Self::Transparent => "transparent",
        }
    }
}

/// The reason, in words.
impl fmt::Display for Rejection {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let culprit = &self.culprit;
        match self.obstacle {
            Obstacle::Hidden => f.write_str("hidden")?,
            Obstacle::IsMask => f.write_str("used as a mask")?,
            Obstacle::NoLayer(mode) => write!(f, "{mode} with no layer around it")?,
            Obstacle::MaskedOut => return write!(f, "masked out by {culprit}"),
            Obstacle::ScrolledOut => f.write_str("outside a scroll rectangle")?,
            Obstacle::Transparent => f.write_str("at opacity 0")?,
        }
        if *culprit == self.path { Ok(()) } else { write!(f, ", as part of {culprit}") }
    }
}

impl History {
    /// As `explain --json` prints it, and the report holds it.
    pub fn to_json(&self, (x, y): (i32, i32)) -> Value {
        let step = |step: &Step| {
            let [source, destination, result] = step.colors;
            json!({
                "action": format!("{:?}", step.action).to_lowercase(),
                "path": step.path,
                "buffer": step.buffer,
                "nesting": step.nesting,
                "mode": step.mode.to_string(),
                "samples": step.samples,
                "source": source,
                "destination": destination,
                "result": result,
            })
        };
        let rejection = |rejection: &Rejection| {
            json!({
                "path": rejection.path,
                "reason": rejection.obstacle.name(),
                "by": rejection.culprit,
                "cause": rejection.to_string(),
                "source": rejection.source,
            })
        };
        json!({
            "pixel": [x, y],
            "history": Value::from_iter(self.steps.iter().map(step)),
            "rejected": Value::from_iter(self.rejections.iter().map(rejection)),
        })
    }
}

impl Snapshot {
    /// What made a pixel, and what was kept from it.
    pub fn history(&self, renderer: &mut Renderer, pixel: (i32, i32)) -> Result<History> {
        let touches = self.touches(&self.scene, renderer, pixel)?;
        let step = |touch: &Touch| Step {
            action: touch.action,
            node: touch.node,
            path: self.path(touch.node),
            buffer: touch.buffer.map_or("/".into(), |node| self.path(node)),
            nesting: touch.nesting,
            mode: touch.mode,
            samples: touch.samples,
            colors: [touch.source, touch.destination, touch.result],
        };
        // What is hidden may be more than the limits let a frame draw.
        let rejections = self.rejections(&touches, renderer, pixel).unwrap_or_else(|error| {
            log::warn!("rejected draws are not listed: {error}");
            Vec::new()
        });
        Ok(History { steps: touches.iter().map(step).collect(), rejections })
    }

    /// What happens to a pixel if `scene` stands in for the snapshot's own. No other pixel is drawn.
    pub(crate) fn touches(&self, scene: &Scene, renderer: &mut Renderer, (x, y): (i32, i32)) -> Result<Vec<Touch>> {
        let pixel = PixelRect::new(x, y, x.saturating_add(1), y.saturating_add(1));
        let view = View { clip: Some(self.view.clip.map_or(pixel, |clip| clip.intersection(pixel))), ..self.view };
        Ok(internal::renderer(renderer).history(scene, &view, self.size, (x, y))?)
    }

    /// The renderer is asked again with every obstacle taken away. What it then draws as well was rejected.
    fn rejections(&self, touches: &[Touch], renderer: &mut Renderer, pixel: (i32, i32)) -> Result<Vec<Rejection>> {
        // A plane in 3D reaches the pixel as one finished picture.
        let paints = |touch: &&Touch| match touch.action {
            Action::Draw => true,
            Action::Blend => self.scene[touch.node].matrix_3d.is_some(),
            Action::Background | Action::Filter => false,
        };
        let unhindered = self.touches(&self.without_obstacles(), renderer, pixel)?;
        let unhindered: Vec<_> = unhindered.iter().filter(paints).collect();
        let covering: HashSet<_> = unhindered.iter().flat_map(|touch| self.scene.ancestry(touch.node)).collect();
        let siblings =
            covering.iter().flat_map(|&parent| self.scene.children(parent).iter().zip(self.clip_layers(parent)));
        let clip_layers = siblings.filter_map(|(&child, layer)| Some((child, layer?))).collect();
        let centre = Point::new(f64::from(pixel.0) + 0.5, f64::from(pixel.1) + 0.5);
        let inquiry = Inquiry { snapshot: self, centre, covering, clip_layers };
        let drawn: HashSet<_> = touches.iter().filter(paints).map(|touch| touch.node).collect();
        let rejection = |touch: &&Touch| {
            let (obstacle, culprit) = inquiry.obstacle(touch.node)?;
            let path = self.path(touch.node);
            Some(Rejection { node: touch.node, path, source: touch.source, obstacle, culprit: self.path(culprit) })
        };
        Ok(unhindered.iter().filter(|touch| !drawn.contains(&touch.node)).filter_map(rejection).collect())
    }

    fn without_obstacles(&self) -> Scene {
        let mut scene = self.scene.clone();
        let mut pending = vec![self.view.root];
        while let Some(id) = pending.pop() {
            pending.extend(scene.children(id));
            scene.set_mask(id, None);
            let node = &mut scene[id];
            node.visible = true;
            node.blend = BlendMode::NORMAL;
            node.color = ColorTransform::IDENTITY;
            node.clip_depth = None;
            // A filtered node lies on whole pixels, and must stay there.
            node.cache_as_bitmap = node.is_cached();
            node.filters.clear();
            node.matrix = node.content_matrix();
            node.scroll_rect = None;
        }
        scene
    }
}

/// What is known about a pixel that some draws did not reach.
struct Inquiry<'a> {
    snapshot: &'a Snapshot,
    centre: Point,
    /// The nodes that have artwork over the pixel, of their own or inside them.
    covering: HashSet<NodeId>,
    /// The innermost clip layer over each of those and of their siblings.
    clip_layers: HashMap<NodeId, NodeId>,
}

impl Inquiry<'_> {
    /// What stops a node, and whose doing that is. The outermost is the one that the renderer meets first.
    fn obstacle(&self, id: NodeId) -> Option<(Obstacle, NodeId)> {
        let Snapshot { scene, view, .. } = self.snapshot;
        let mut line: Vec<_> = scene.ancestry(id).collect();
        line.reverse();
        let mut on_opaque_stage = matches!(view.background, Background::Color(color) if color.a == 255);
        // An edge of a mask may cross the pixel, and miss the samples of the draw.
        let mut grazing = None;
        for id in line {
            let node = &scene[id];
            if self.snapshot.is_mask(id) {
                return Some((Obstacle::IsMask, id));
            }
            if !node.visible {
                return Some((Obstacle::Hidden, id));
            }
            if let BlendMode::Flash(mode @ (FlashMode::Alpha | FlashMode::Erase)) = node.blend
                && on_opaque_stage
            {
                return Some((Obstacle::NoLayer(mode), id));
            }
            on_opaque_stage &= node.buffer_reason().is_none();
            for mask in self.masks(id) {
                if !self.covering.contains(&mask) {
                    return Some((Obstacle::MaskedOut, mask));
                }
                grazing = Some((Obstacle::MaskedOut, mask));
            }
            if let Some(window) = node.scroll_rect {
                let to_content = (view.matrix * scene.world_matrix(id)).inverse();
                if !to_content.is_some_and(|matrix| window.contains(matrix.apply(self.centre))) {
                    return Some((Obstacle::ScrolledOut, id));
                }
                grazing = grazing.or(Some((Obstacle::ScrolledOut, id)));
            }
            if node.color.multiply[3] <= 0 && node.color.add[3] <= 0 {
                return Some((Obstacle::Transparent, id));
            }
        }
        grazing
    }

    /// A node's mask by reference, and the clip layers over it.
    fn masks(&self, id: NodeId) -> Vec<NodeId> {
        let layer_of = |node: &NodeId| self.clip_layers.get(node).copied();
        self.snapshot.scene.mask(id).into_iter().chain(std::iter::successors(layer_of(&id), layer_of)).collect()
    }
}
