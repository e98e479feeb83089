//! A sketch that knows what a click on each of its parts does.

use acetate::{Artwork, Color, Matrix, NodeId, Path, Point, Rect, Scene, Text, TextAlign};
use acetate_playback::printable;
use acetate_window::{ACCENT, INK, Sketch};
use anyhow::Result;

use crate::action::Action;

pub const PANEL: Color = Color::rgba(16, 18, 24, 235);
pub const FAINT: Color = Color::rgba(255, 255, 255, 70);
pub const DIM: Color = Color::rgb(150, 156, 170);
pub const EDGE: Color = Color::rgb(84, 90, 106);
pub const HOVER: Color = Color::rgba(255, 255, 255, 36);
pub const TEXT_SIZE: f64 = 14.0;

/// The parts of the window that take clicks, in its own pixels and from the bottom up.
#[derive(Default)]
pub struct Targets(Vec<(Rect, Action)>);

impl Targets {
    pub fn at(&self, point: Point) -> Option<Action> {
        let holds =
            |rect: &Rect| (rect.left..rect.right).contains(&point.x) && (rect.top..rect.bottom).contains(&point.y);
        self.0.iter().rev().find(|(rect, _)| holds(rect)).map(|&(_, action)| action)
    }

    /// The topmost part that has an action.
    pub fn rect_of(&self, action: Action) -> Option<Rect> {
        self.0.iter().rev().find(|target| target.1 == action).map(|&(rect, _)| rect)
    }
}

/// Lengths are logical pixels.
pub struct Controls {
    pub sketch: Sketch,
    pub width: f64,
    pub height: f64,
    hovered: Option<Action>,
    targets: Targets,
}

impl Controls {
    /// How far a slider can be grabbed beyond each end of its track.
    pub const SLIDER_REACH: f64 = 7.0;

    pub fn new(size: (u32, u32), density: f64, hovered: Option<Action>) -> Result<Self> {
        let mut sketch = Sketch::new(size, density)?;
        // The names of files may be in any script.
        acetate::internal::use_system_fonts(&mut sketch.scene);
        let (width, height) = (f64::from(size.0) / density, f64::from(size.1) / density);
        Ok(Self { sketch, width, height, hovered, targets: Targets::default() })
    }

    pub fn finish(self) -> (Scene, Targets) {
        (self.sketch.scene, self.targets)
    }

    /// Makes a rectangle take clicks, and says whether the pointer is on it.
    pub fn target(&mut self, rect: Rect, action: Action) -> bool {
        self.targets.0.push((self.sketch.matrix.apply_rect(rect), action));
        self.hovered == Some(action)
    }

    /// Draws a panel that hides what is beneath it, and stands out even from a dark picture.
    pub fn card(&mut self, rect: Rect, edge: Color, action: Action) -> Result<()> {
        self.target(rect, action);
        self.sketch.panel(rect, 7.0, edge)?;
        self.sketch.panel(rect.inflated(-1.0), 6.0, Color { a: u8::MAX, ..PANEL }).map(drop)
    }

    /// Draws something with its corner at a point, at a scale.
    pub fn placed(&mut self, corner: Point, scale: f64, draw: impl FnOnce(&mut Self) -> Result<()>) -> Result<()> {
        let outer = self.sketch.matrix;
        self.sketch.matrix = outer * Matrix::translate(corner.x, corner.y) * Matrix::scale(scale, scale);
        let drawn = draw(self);
        self.sketch.matrix = outer;
        drawn
    }

    /// Draws something of this size in the middle of the window, smaller if need be.
    pub fn centred(&mut self, width: f64, height: f64, draw: impl FnOnce(&mut Self) -> Result<()>) -> Result<()> {
        let scale = (self.width / width).min(self.height / height).min(1.0);
        self.placed(Point::new((self.width - width * scale) / 2.0, (self.height - height * scale) / 2.0), scale, draw)
    }

    /// Draws one line of anyone's text, which loses its middle if it is too wide.
    pub fn line(&mut self, text: &str, color: Color, corner: Point, most_width: f64) -> Result<NodeId> {
        const MOST_LETTERS: usize = 300;
        let letters: Vec<char> = printable(text).chars().collect();
        let mut kept = letters.len().min(MOST_LETTERS);
        loop {
            let (start, end) = (&letters[..kept - kept / 2], &letters[letters.len() - kept / 2..]);
            let shown: String = start.iter().chain((kept < letters.len()).then_some(&'…')).chain(end).collect();
            let node = self.sketch.text(Text::new(&shown, TEXT_SIZE).color(color), corner.x, corner.y)?;
            let width = self.sketch.bounds(node).width();
            if width <= most_width || kept == 0 {
                return Ok(node);
            }
            self.sketch.scene.remove(node)?;
            kept = ((kept as f64 * most_width / width) as usize).min(kept - 1);
        }
    }

    /// Draws anyone's text, wrapped, and returns the box around it.
    pub fn paragraph(&mut self, text: &str, color: Color, corner: Point, width: f64) -> Result<(NodeId, Rect)> {
        const MOST_LETTERS: usize = 400;
        let mut text = printable(text);
        if let Some((end, _)) = text.char_indices().nth(MOST_LETTERS) {
            text.replace_range(end.., "…");
        }
        let node =
            self.sketch.text(Text::new(&text, TEXT_SIZE).color(color).width(width.max(20.0)), corner.x, corner.y)?;
        Ok((node, self.sketch.bounds(node).union(Rect::from_xywh(corner.x, corner.y, 1.0, TEXT_SIZE + 2.0))))
    }

    pub fn button(&mut self, label: &str, rect: Rect, action: Action) -> Result<()> {
        let is_hovered = self.target(rect, action);
        self.sketch.panel(rect, 5.0, if is_hovered { FAINT } else { HOVER })?;
        let text = Text::new(label, TEXT_SIZE).color(INK).width(rect.width()).align(TextAlign::Center);
        self.sketch.text(text, rect.left, (rect.top + rect.bottom) / 2.0 - 8.0).map(drop)
    }

    /// Fills SVG path data, with its origin at a point.
    pub fn icon(&mut self, data: &str, color: Color, origin: Point) -> Result<()> {
        self.sketch.add(Artwork::new().fill(&Path::from_svg(data)?, color), origin.x, origin.y).map(drop)
    }

    /// Draws a slider whose track runs along the middle of `rect`, with its knob this share of the way along.
    pub fn slider(&mut self, rect: Rect, share: f64, action: Action) -> Result<()> {
        let middle = (rect.top + rect.bottom) / 2.0;
        let knob = rect.left + rect.width() * share.clamp(0.0, 1.0);
        self.target(
            Rect { left: rect.left - Self::SLIDER_REACH, right: rect.right + Self::SLIDER_REACH, ..rect },
            action,
        );
        self.sketch.panel(Rect::new(rect.left, middle - 2.0, rect.right, middle + 2.0), 2.0, FAINT)?;
        self.sketch.panel(Rect::new(rect.left, middle - 2.0, knob, middle + 2.0), 2.0, ACCENT)?;
        self.sketch.panel(Rect::new(knob, middle, knob, middle).inflated(6.0), 6.0, INK).map(drop)
    }
}
