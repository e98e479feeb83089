//! What the window shows over the movie: the seek bar, messages and the help. It is a scene too.

use acetate::{Color, Matrix, Rect, Scene, Text, TextAlign};
use acetate_window::{ACCENT, INK, Sketch};
use anyhow::Result;

use super::keys::HELP;

/// Lengths are logical pixels.
pub const BAR_HEIGHT: f64 = 30.0;
const MARGIN: f64 = 14.0;
const CLOCK_WIDTH: f64 = 150.0;

const PANEL: Color = Color::rgba(16, 18, 24, 215);
const FAINT: Color = Color::rgba(255, 255, 255, 70);

/// All that decides the overlay's picture.
#[derive(Clone, Default, PartialEq)]
pub struct Overlay {
    /// The window's size in its own pixels, and how many of those make a logical one.
    pub size: (u32, u32),
    pub density: f64,
    pub bar: Option<Bar>,
    pub message: Option<String>,
    /// Shown with whether the window's letters need Ctrl.
    pub help: Option<bool>,
}

#[derive(Clone, Copy, PartialEq)]
pub struct Bar {
    pub frame: u64,
    pub length: u64,
    pub frame_rate: f64,
}

/// Where the seek bar's track starts and ends in a window this wide.
fn track(width: f64) -> (f64, f64) {
    (MARGIN, (width - MARGIN - CLOCK_WIDTH).max(MARGIN + 40.0))
}

/// The frame under a point of the seek bar.
pub fn frame_at(x: f64, width: f64, length: u64) -> u64 {
    let (start, end) = track(width);
    1 + (((x - start) / (end - start)).clamp(0.0, 1.0) * length.saturating_sub(1) as f64).round() as u64
}

impl Overlay {
    pub fn is_empty(&self) -> bool {
        self.bar.is_none() && self.message.is_none() && self.help.is_none()
    }

    pub fn scene(&self) -> Result<Scene> {
        let mut sketch = Sketch::new(self.size, self.density)?;
        let width = f64::from(self.size.0) / self.density;
        let height = f64::from(self.size.1) / self.density;
        if let Some(bar) = self.bar {
            draw_bar(&mut sketch, bar, width, height - BAR_HEIGHT)?;
        }
        if let Some(message) = &self.message {
            draw_message(&mut sketch, message, width)?;
        }
        if let Some(needs_ctrl) = self.help {
            draw_help(&mut sketch, needs_ctrl, width, height)?;
        }
        Ok(sketch.scene)
    }
}

fn draw_bar(sketch: &mut Sketch, Bar { frame, length, frame_rate }: Bar, width: f64, top: f64) -> Result<()> {
    let (start, end) = track(width);
    let middle = top + BAR_HEIGHT / 2.0;
    let knob = start + (end - start) * frame.saturating_sub(1) as f64 / length.saturating_sub(1).max(1) as f64;
    sketch.panel(Rect::from_xywh(0.0, top, width, BAR_HEIGHT), 0.0, PANEL)?;
    sketch.panel(Rect::new(start, middle - 2.0, end, middle + 2.0), 2.0, FAINT)?;
    sketch.panel(Rect::new(start, middle - 2.0, knob, middle + 2.0), 2.0, ACCENT)?;
    sketch.panel(Rect::new(knob, middle, knob, middle).inflated(6.0), 6.0, INK)?;
    let seconds = (frame.saturating_sub(1) as f64 / frame_rate) as u64;
    let clock = format!("{}:{:02}    {frame} / {length}", seconds / 60, seconds % 60);
    sketch
        .text(Text::new(&clock, 13.0).color(INK).width(CLOCK_WIDTH).align(TextAlign::Right), end, middle - 8.0)
        .map(drop)
}

fn draw_message(sketch: &mut Sketch, message: &str, width: f64) -> Result<()> {
    let text = Text::new(message, 14.0).color(INK);
    // About half an em to a character tells whether it needs to wrap.
    let text = if message.len() as f64 * 8.0 > width - 60.0 { text.width(width - 60.0) } else { text };
    let text = sketch.text(text, 22.0, 20.0)?;
    sketch.panel(sketch.bounds(text).inflated(9.0), 6.0, PANEL)?;
    sketch.raise(text)
}

fn draw_help(sketch: &mut Sketch, needs_ctrl: bool, width: f64, height: f64) -> Result<()> {
    const ROW: f64 = 22.0;
    let panel_width = 440.0;
    let panel_height = ROW * (HELP.len() + 3) as f64;
    let fit = (width / panel_width).min(height / panel_height).min(1.0);
    let corner = Matrix::translate((width - panel_width * fit) / 2.0, (height - panel_height * fit) / 2.0);
    sketch.matrix = sketch.matrix * corner * Matrix::scale(fit, fit);
    sketch.panel(Rect::new(0.0, 0.0, panel_width, panel_height), 10.0, PANEL)?;
    for (&(keys, effect), row) in HELP.iter().zip(0..) {
        let y = ROW * (f64::from(row) + 0.8);
        sketch.text(Text::new(keys, 14.0).color(ACCENT).width(165.0).align(TextAlign::Right), 10.0, y)?;
        sketch.text(Text::new(effect, 14.0).color(INK), 195.0, y)?;
    }
    let note = match needs_ctrl {
        true => "This movie uses the keyboard: hold Ctrl with the first keys.",
        false => "Drop a file on the window to open it.",
    };
    let note = Text::new(note, 14.0).color(INK).italic(true).width(panel_width).align(TextAlign::Center);
    sketch.text(note, 0.0, panel_height - 1.5 * ROW).map(drop)
}
