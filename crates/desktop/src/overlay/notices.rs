//! What is stacked from the top left of the window. Each is drawn from `top` down, and says where the next goes.

use acetate::{Point, Rect};
use acetate_window::{ACCENT, INK};
use anyhow::Result;

use crate::action::Action;
use crate::controls::{Controls, DIM, EDGE, PANEL};
use crate::link::Link;

pub const GAP: f64 = 10.0;
const PADDING: f64 = 9.0;
const WIDEST: f64 = 620.0;
const WARNING_SIGN: &str = "M8 0L16 14H0ZM7 4v5h2V4ZM7 10.5v2h2v-2Z";

fn text_width(controls: &Controls) -> f64 {
    controls.width.min(WIDEST) - 2.0 * (GAP + PADDING)
}

pub fn draw_message(controls: &mut Controls, message: &str, top: f64) -> Result<()> {
    let (text, bounds) =
        controls.paragraph(message, INK, Point::new(GAP + PADDING, top + PADDING), text_width(controls))?;
    controls.sketch.panel(bounds.inflated(PADDING), 6.0, PANEL)?;
    controls.sketch.raise(text)
}

/// A click on it lists them all.
pub fn draw_warning(controls: &mut Controls, warning: &str, count: usize, top: f64) -> Result<f64> {
    const INDENT: f64 = 24.0;
    let corner = Point::new(GAP + PADDING, top + PADDING);
    let text = if count > 1 { format!("{warning} (and {} more)", count - 1) } else { warning.into() };
    let (text, bounds) =
        controls.paragraph(&text, INK, Point::new(corner.x + INDENT, corner.y), text_width(controls) - INDENT)?;
    let panel = Rect { left: corner.x, ..bounds }.inflated(PADDING);
    controls.card(panel, ACCENT, Action::Warnings)?;
    controls.icon(WARNING_SIGN, ACCENT, corner)?;
    controls.sketch.raise(text)?;
    Ok(panel.bottom + GAP)
}

pub fn draw_link(controls: &mut Controls, link: &Link, top: f64) -> Result<f64> {
    const NARROWEST: f64 = 300.0;
    const HEIGHT: f64 = 92.0;
    let room = controls.width.min(WIDEST) - 2.0 * GAP;
    let width = room.max(NARROWEST);
    let scale = (room / width).min((controls.height - top) / HEIGHT).clamp(0.1, 1.0);
    controls.placed(Point::new(GAP, top), scale, |controls| {
        let line_width = width - 2.0 * PADDING;
        controls.card(Rect::new(0.0, 0.0, width, HEIGHT), EDGE, Action::Nothing)?;
        let question = controls.line("Open a link to", INK, Point::new(PADDING, 9.0), line_width)?;
        let left = controls.sketch.bounds(question).right + 5.0;
        controls.line(&link.destination, ACCENT, Point::new(left, 9.0), width - PADDING - left)?;
        controls.line(&link.url, DIM, Point::new(PADDING, 29.0), line_width)?;
        controls.button("Open (Ctrl+Enter)", Rect::from_xywh(PADDING, 55.0, 140.0, 28.0), Action::OpenLink)?;
        controls.button("Ignore (Esc)", Rect::from_xywh(PADDING + 148.0, 55.0, 110.0, 28.0), Action::DismissLink)
    })?;
    Ok(top + HEIGHT * scale + GAP)
}
