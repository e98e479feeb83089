//! The window's layout: lists at the left, pictures in the middle, and the node and the pixel at the right.

mod details;
mod lists;
mod pictures;

use acetate::Rect;
use anyhow::Result;

use super::form::{Cut, DIM, Form, GROUND, PANEL, ROW, padded, text};
use super::viewer::Viewer;
use crate::window::{ACCENT, INK};

const HINTS: &str = "↑ ↓ node   ·   ← → frame   ·   wheel zooms   ·   drag pans   ·   F5 reloads   ·   Q quits";

/// `pointed` is the pixel under the pointer.
pub fn draw(form: &mut Form, viewer: &Viewer, mut area: Rect, pointed: Option<(i32, i32)>) -> Result<()> {
    form.fill(area, GROUND)?;
    status(form, viewer, padded(area.cut_bottom(ROW + 6.0)), pointed)?;
    let width = area.width();
    let (mut left, right) = (area.cut_left((width / 4.0).min(330.0)), area.cut_right((width / 3.0).min(400.0)));
    form.fill(left, PANEL).and(form.fill(right, PANEL))?;
    if let Some(cases) = &viewer.cases {
        lists::cases(form, cases, left.cut_top(left.height() * 0.4))?;
        pictures::verdict(form, viewer, cases, &mut area)?;
    }
    let Some(study) = &viewer.study else { return Ok(()) };
    lists::tree(form, viewer, study, left)?;
    pictures::draw(form, viewer, study, area)?;
    details::draw(form, study, right)
}

fn values(pixel: [u8; 4]) -> String {
    pixel.map(|value| value.to_string()).join(" ")
}

fn status(form: &mut Form, viewer: &Viewer, mut row: Rect, pointed: Option<(i32, i32)>) -> Result<()> {
    if !viewer.message.is_empty() {
        return form.label(text(&viewer.message, ACCENT), row);
    }
    form.trailer(text(HINTS, DIM), &mut row)?;
    let (Some(pixel @ (x, y)), Some(study)) = (pointed, &viewer.study) else { return Ok(()) };
    let sheets = match &viewer.against {
        Some(against) => vec![("expected", &against.expected), ("actual", &against.actual)],
        None => vec![("picture", &study.picture)],
    };
    let readings: String = sheets
        .iter()
        .filter_map(|(name, sheet)| Some(format!("      {name} {}", values(sheet.pixel(pixel)?))))
        .collect();
    if readings.is_empty() { Ok(()) } else { form.label(text(&format!("{x}, {y}{readings}"), INK), row) }
}
