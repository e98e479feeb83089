//! Pictures at the sides of a field, and the room that they leave for lines.

use std::ops::Range;

use acetate_scene::{Rect, Shape};

use super::Ink;
use super::typeset::Typesetter;
use crate::image::Flow;

/// A picture beside the text.
#[derive(Clone, Debug)]
pub(crate) struct Float {
    pub picture: Option<Shape>,
    pub area: Rect,
    pub id: Option<String>,
}

/// How far the last picture at one side reaches into the field, and down to where.
#[derive(Clone, Copy, Default)]
pub(super) struct Intrusion {
    width: f64,
    bottom: f64,
}

impl Intrusion {
    pub fn at(self, y: f64) -> f64 {
        if y < self.bottom { self.width } else { 0.0 }
    }
}

impl Typesetter<'_> {
    pub fn is_float(&self, index: usize) -> bool {
        matches!(self.layout.cells[index].ink, Ink::Picture { flow: Flow::Left | Flow::Right, .. })
    }

    /// Puts the pictures among some units at their sides, from `top` down, each below the last on its side.
    pub fn place_floats(&mut self, units: Range<usize>, top: f64) {
        for index in units {
            let cell = &self.layout.cells[index];
            let Ink::Picture { ref picture, width, flow: flow @ (Flow::Left | Flow::Right) } = cell.ink else {
                continue;
            };
            let Some(tag) = &self.format_at(index).image else { continue };
            let gap = tag.horizontal_gap;
            let (side, left) = match (flow, self.setting.width) {
                (Flow::Right, Some(room)) => (&mut self.right_float, room - gap - width),
                _ => (&mut self.left_float, gap),
            };
            let area = Rect::from_xywh(left, top.max(side.bottom) + tag.vertical_gap, width, cell.size);
            let reach = (width + 2.0 * gap).max(side.at(top));
            *side = Intrusion { width: reach, bottom: area.bottom + tag.vertical_gap };
            self.layout.floats.push(Float { picture: picture.clone(), area, id: tag.id.clone() });
        }
    }
}
