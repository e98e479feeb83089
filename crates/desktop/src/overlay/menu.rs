//! The right-click menu. It has to fit inside the window, so in a low one it takes several columns.

use acetate::{Point, Rect, Text, TextAlign};
use acetate_window::{ACCENT, INK};
use anyhow::Result;

use crate::action::Action;
use crate::controls::{Controls, DIM, EDGE, FAINT, HOVER, TEXT_SIZE};

const ROW: f64 = 22.0;
const COLUMN: f64 = 236.0;
const PADDING: f64 = 5.0;
const INDENT: f64 = 26.0;
const MOST_COLUMNS: usize = 5;
const TICK: &str = "M0 5l1.4-1.4L4 6.2L9.6.6L11 2L4 9Z";

#[derive(Clone, PartialEq)]
pub struct Item {
    pub label: String,
    /// The key that does the same.
    pub key: String,
    pub action: Action,
    pub is_checked: bool,
    /// Whether a line goes above it.
    pub starts_group: bool,
}

#[derive(Clone, PartialEq)]
pub struct Menu {
    /// Where it was asked for, in logical pixels.
    pub corner: Point,
    pub items: Vec<Item>,
    /// From 0 to 100.
    pub volume: u8,
}

impl Menu {
    pub fn draw(&self, controls: &mut Controls) -> Result<()> {
        let rows_in = |columns: usize| self.items.len().div_ceil(columns);
        let size_in = |columns: usize| (COLUMN * columns as f64, ROW * rows_in(columns) as f64 + 2.0 * PADDING);
        let scale_in =
            |columns| (controls.width / size_in(columns).0).min(controls.height / size_in(columns).1).min(1.0);
        // Of those that fit alike, the last is taken, which is the one with the fewest columns.
        let columns = (1..=MOST_COLUMNS).rev().max_by(|&a, &b| scale_in(a).total_cmp(&scale_in(b))).unwrap_or(1);
        let scale = scale_in(columns);
        let (width, height) = size_in(columns);
        let corner = Point::new(
            self.corner.x.min(controls.width - width * scale),
            self.corner.y.min(controls.height - height * scale),
        );

        controls.target(Rect::new(0.0, 0.0, controls.width, controls.height), Action::Menu);
        controls.placed(corner, scale, |controls| {
            controls.card(Rect::new(0.0, 0.0, width, height), EDGE, Action::Nothing)?;
            for (items, column) in self.items.chunks(rows_in(columns)).zip(0..) {
                for (item, row) in items.iter().zip(0..) {
                    let rect = Rect::from_xywh(COLUMN * f64::from(column), PADDING + ROW * f64::from(row), COLUMN, ROW);
                    if item.starts_group && row > 0 {
                        controls.sketch.panel(
                            Rect::new(rect.left + 8.0, rect.top - 0.5, rect.right - 8.0, rect.top + 0.5),
                            0.0,
                            FAINT,
                        )?;
                    }
                    self.draw_item(controls, item, rect)?;
                }
            }
            Ok(())
        })
    }

    fn draw_item(&self, controls: &mut Controls, item: &Item, rect: Rect) -> Result<()> {
        if item.action == Action::VolumeSlider {
            let track = Rect { left: rect.left + 95.0, right: rect.right - 18.0, ..rect };
            controls.slider(track, f64::from(self.volume) / 100.0, item.action)?;
        } else if controls.target(rect, item.action) {
            controls.sketch.panel(Rect { left: rect.left + 3.0, right: rect.right - 3.0, ..rect }, 4.0, HOVER)?;
        }
        if item.is_checked {
            controls.icon(TICK, ACCENT, Point::new(rect.left + 9.0, rect.top + 6.0))?;
        }
        controls.sketch.text(Text::new(&item.label, TEXT_SIZE).color(INK), rect.left + INDENT, rect.top + 3.0)?;
        let key = Text::new(&item.key, 12.0).color(DIM).width(COLUMN - 12.0).align(TextAlign::Right);
        controls.sketch.text(key, rect.left, rect.top + 4.5).map(drop)
    }
}
