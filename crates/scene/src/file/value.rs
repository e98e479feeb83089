//! Values as TOML, each of which reads back to the very same bits.

use std::fmt::Display;

use toml_writer::ToTomlValue;

use crate::{Color, Matrix, Rect, Stop};

/// Keys with their values, in the order in which they are written.
#[derive(Default)]
pub(super) struct Properties(Vec<(&'static str, String)>);

impl Properties {
    pub fn add(&mut self, key: &'static str, value: impl Display) {
        self.0.push((key, value.to_string()));
    }

    pub fn add_if(&mut self, is_needed: bool, key: &'static str, value: impl Display) {
        self.add_some(key, is_needed.then_some(value));
    }

    pub fn add_some(&mut self, key: &'static str, value: Option<impl Display>) {
        if let Some(value) = value {
            self.add(key, value);
        }
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn keys(&self) -> impl Iterator<Item = &'static str> {
        self.0.iter().map(|(key, _)| *key)
    }

    pub fn lines(&self) -> String {
        self.0.iter().map(|(key, value)| format!("{key} = {value}\n")).collect()
    }

    pub fn inline(&self) -> String {
        let pairs: Vec<_> = self.0.iter().map(|(key, value)| format!("{key} = {value}")).collect();
        format!("{{ {} }}", pairs.join(", "))
    }
}

/// The fewest digits that give this number back.
pub fn number(value: f64) -> String {
    // Adding zero takes the sign off a negative zero.
    let value = value + 0.0;
    // Without an exponent, a huge number would be an integer too large for TOML.
    if value.abs() < 1e15 { value.to_string() } else { format!("{value:e}") }
}

/// The same for single precision.
pub(super) fn single(value: f32) -> String {
    if value.abs() < 1e15 { (value + 0.0).to_string() } else { format!("{value:e}") }
}

pub(super) fn quoted(text: &str) -> String {
    text.to_toml_value()
}

pub(super) fn list(items: impl IntoIterator<Item = impl Display>) -> String {
    let items: Vec<_> = items.into_iter().map(|item| item.to_string()).collect();
    format!("[{}]", items.join(", "))
}

/// `#rrggbb`, or `#rrggbbaa` if it is not opaque.
pub fn color_text(color: Color) -> String {
    match color.a {
        255 => format!("#{:06x}", color.to_rgb()),
        alpha => format!("#{:06x}{alpha:02x}", color.to_rgb()),
    }
}

pub(super) fn color(color: Color) -> String {
    quoted(&color_text(color))
}

/// An SVG transform.
pub fn matrix_text(matrix: Matrix) -> String {
    let Matrix { a, b, c, d, tx, ty } = matrix;
    if matrix == Matrix::translate(tx, ty) {
        format!("translate({} {})", number(tx), number(ty))
    } else {
        format!("matrix({})", [a, b, c, d, tx, ty].map(number).join(" "))
    }
}

/// `[x, y, width, height]`.
pub fn rect_text(rect: Rect) -> String {
    let rect = if rect.is_empty() { Rect::new(0.0, 0.0, 0.0, 0.0) } else { rect };
    list([rect.left, rect.top, rect.width(), rect.height()].map(number))
}

/// A file has at least one stop, and `otherwise` stands in for none.
pub(super) fn stops(stops: &[Stop], otherwise: Color) -> String {
    if stops.is_empty() {
        return list([color(otherwise)]);
    }
    // A file's stops rise. For those of a movie that do not, this is only the nearest that it can say.
    let mut reached = 0;
    list(stops.iter().map(|stop| {
        reached = stop.ratio.max(reached);
        let place = (f64::from(reached) / 255.0 * 1000.0).round() / 1000.0;
        list([number(place), color(stop.color)])
    }))
}
