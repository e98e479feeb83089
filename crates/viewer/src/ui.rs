//! The widgets. The interface is drawn anew after every change, and remembers what it put where.

use std::collections::HashMap;

use acetate::{Artwork, Color, NodeId, Path, Point, Rect, Text, TextAlign};
use acetate_playback::printable;
use acetate_window::{ACCENT, INK, Sketch};
use anyhow::Result;

use super::command::Command;
use super::pane::Camera;

pub const GROUND: Color = Color::rgb(21, 23, 29);
pub const PANEL: Color = Color::rgb(29, 32, 40);
pub const WELL: Color = Color::rgb(14, 16, 20);
pub const RAISED: Color = Color::rgb(42, 46, 58);
pub const CHOSEN: Color = Color::rgb(56, 63, 82);
pub const DIM: Color = Color::rgb(154, 161, 178);
pub const GOOD: Color = Color::rgb(76, 207, 138);
pub const BAD: Color = Color::rgb(255, 107, 107);

/// Lengths are logical pixels.
pub const ROW: f64 = 22.0;
pub const MARGIN: f64 = 10.0;
const EM: f64 = 13.0;
const BUTTON_GAP: f64 = 4.0;

/// What a part of the window does under the pointer.
#[derive(Clone, Copy)]
pub enum Widget {
    Button(Command),
    /// The middle of the pane shows the camera's centre.
    Picture(Camera),
    Scrubber(Span),
    List(&'static str),
}

/// What a scrubber runs over. It has at least two positions.
#[derive(Clone, Copy)]
pub struct Span {
    pub unit: &'static str,
    pub first: u64,
    pub last: u64,
    /// The command that goes to a position.
    pub seek: fn(u64) -> Command,
}

/// How far a list is scrolled.
#[derive(Default)]
pub struct Scroll {
    pub rows: f64,
    /// A newly chosen row is brought into view, and can then be scrolled away.
    chosen: Option<usize>,
}

pub type Scrolls = HashMap<&'static str, Scroll>;

pub struct Ui<'a> {
    pub sketch: Sketch,
    /// The topmost last.
    pub widgets: Vec<(Rect, Widget)>,
    pub scrolls: &'a mut Scrolls,
}

/// Layout by cutting strips off a rectangle.
pub trait Cut {
    fn cut_top(&mut self, height: f64) -> Self;
    fn cut_bottom(&mut self, height: f64) -> Self;
    fn cut_left(&mut self, width: f64) -> Self;
    fn cut_right(&mut self, width: f64) -> Self;
}

impl Cut for Rect {
    fn cut_top(&mut self, height: f64) -> Self {
        let edge = (self.top + height.round()).min(self.bottom);
        Self::new(self.left, std::mem::replace(&mut self.top, edge), self.right, edge)
    }

    fn cut_bottom(&mut self, height: f64) -> Self {
        let edge = (self.bottom - height.round()).max(self.top);
        Self::new(self.left, edge, self.right, std::mem::replace(&mut self.bottom, edge))
    }

    fn cut_left(&mut self, width: f64) -> Self {
        let edge = (self.left + width.round()).min(self.right);
        Self::new(std::mem::replace(&mut self.left, edge), self.top, edge, self.bottom)
    }

    fn cut_right(&mut self, width: f64) -> Self {
        let edge = (self.right - width.round()).max(self.left);
        Self::new(edge, self.top, std::mem::replace(&mut self.right, edge), self.bottom)
    }
}

/// With a margin at the left and the right.
pub fn padded(mut rect: Rect) -> Rect {
    rect.cut_left(MARGIN);
    rect.cut_right(MARGIN);
    rect
}

pub fn middle(rect: Rect) -> Point {
    Point::new((rect.left + rect.right) / 2.0, (rect.top + rect.bottom) / 2.0)
}

/// The end of a path, which tells more than its start.
pub fn tail(path: &str, width: f64) -> String {
    let excess = path.chars().count().saturating_sub((width / (EM / 2.0)) as usize);
    if excess == 0 { path.into() } else { std::iter::once('…').chain(path.chars().skip(excess + 1)).collect() }
}

pub fn text(content: &str, color: Color) -> Text {
    Text::new(&printable(content), EM).color(color)
}

impl Ui<'_> {
    pub fn fill(&mut self, rect: Rect, color: Color) -> Result<()> {
        self.sketch.add(Artwork::new().fill(&Path::rect(rect), color), 0.0, 0.0).map(drop)
    }

    /// Artwork in the window's coordinates, of which only what lies in `rect` shows.
    pub fn clipped(&mut self, artwork: Artwork, rect: Rect) -> Result<()> {
        let node = self.sketch.add(artwork, rect.left, rect.top)?;
        self.sketch.scene.node(node)?.set_scroll_rect(Some(rect));
        Ok(())
    }

    /// Text that starts at the top of `rect`, and is cut off at its edges.
    pub fn paragraph(&mut self, text: Text, rect: Rect) -> Result<NodeId> {
        let node = self.sketch.text(text, rect.left, rect.top)?;
        self.sketch.scene.node(node)?.set_scroll_rect(Some(Rect::new(0.0, 0.0, rect.width(), rect.height())));
        Ok(node)
    }

    /// One line, halfway down `rect`.
    pub fn label(&mut self, text: Text, mut rect: Rect) -> Result<()> {
        rect.cut_top(((rect.height() - EM) / 2.0 - 1.0).max(0.0));
        self.paragraph(text, rect).map(drop)
    }

    /// One line at the right end of `row`, which loses that much.
    pub fn trailer(&mut self, text: Text, row: &mut Rect) -> Result<()> {
        let room = row.cut_right(self.width_of(&text)? + MARGIN);
        self.label(text.width(room.width()).align(TextAlign::Right), room)
    }

    pub fn width_of(&mut self, text: &Text) -> Result<f64> {
        let node = self.sketch.text(text.clone(), 0.0, 0.0)?;
        let width = self.sketch.bounds(node).right.max(0.0).ceil();
        Ok(self.sketch.scene.remove(node).map(|()| width)?)
    }

    /// Takes a row off the top of `area` for a title, and returns what the title leaves of it.
    pub fn heading(&mut self, title: &str, area: &mut Rect) -> Result<Rect> {
        let mut row = padded(area.cut_top(ROW + 8.0));
        let title = text(title, INK).bold(true);
        let room = row.cut_left(self.width_of(&title)? + MARGIN);
        self.label(title, room).map(|()| row)
    }

    /// Buttons in as many rows as they need, which `area` loses. Each has a key, a name, and whether it is on.
    pub fn buttons(&mut self, buttons: &[(&str, &str, bool, Command)], area: &mut Rect) -> Result<()> {
        let mut row = Rect::new(area.left, area.top, area.left, area.top);
        for &(key, name, is_on, command) in buttons {
            let key = text(key, if is_on { RAISED } else { DIM });
            let name = text(name, if is_on { WELL } else { INK });
            let key_width = Some(self.width_of(&key)?).filter(|&width| width > 0.0).map_or(0.0, |width| width + 6.0);
            let width = key_width + self.width_of(&name)? + 16.0;
            if row.width() < width {
                row = padded(area.cut_top(ROW + 2.0));
                area.cut_top(BUTTON_GAP);
            }
            let mut face = row.cut_left(width);
            row.cut_left(BUTTON_GAP);
            self.sketch.panel(face, 5.0, if is_on { ACCENT } else { RAISED })?;
            self.widgets.push((face, Widget::Button(command)));
            face.cut_left(8.0);
            self.label(key, face.cut_left(key_width))?;
            self.label(name, face)?;
        }
        Ok(())
    }

    /// The indices and places of the rows of a list that are in view. The chosen one is marked.
    pub fn list(
        &mut self,
        name: &'static str,
        mut area: Rect,
        (count, row_height): (usize, f64),
        chosen: Option<usize>,
    ) -> Result<Vec<(usize, Rect)>> {
        let room = (area.height() / row_height) as usize;
        let scroll = self.scrolls.entry(name).or_default();
        if let Some(row) = chosen.filter(|_| std::mem::replace(&mut scroll.chosen, chosen) != chosen) {
            scroll.rows = scroll.rows.max(row as f64 + 2.0 - room as f64).min(row as f64 - 1.0);
        }
        scroll.rows = scroll.rows.clamp(0.0, count.saturating_sub(room) as f64);
        let first = scroll.rows as usize;
        self.widgets.push((area, Widget::List(name)));
        let along = |row: usize| area.top + area.height() * row as f64 / count as f64;
        let thumb =
            Rect::new(area.right - 5.0, along(first), area.right - 1.0, along(first + room).max(along(first) + 8.0));
        let rows: Vec<_> = (first..count).take(room).map(|index| (index, area.cut_top(row_height))).collect();
        rows.iter().filter(|row| Some(row.0) == chosen).try_for_each(|row| self.fill(row.1, CHOSEN))?;
        if count > room {
            self.sketch.panel(thumb, 2.0, DIM)?;
        }
        Ok(rows)
    }
}
