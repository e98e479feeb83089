//! The outlines of a compact font, whose numbers take as few bytes as they can.

use acetate_scene::{Path, PathBuilder, Point};

/// Contours can be shared, so a small file could otherwise ask for a great many edges.
const MOST_EDGES: u32 = 1 << 14;

/// The bytes that are still to be read.
#[derive(Clone, Copy)]
pub(crate) struct Numbers<'a>(pub &'a [u8]);

impl Numbers<'_> {
    /// A little-endian integer.
    fn take(&mut self, bytes: usize) -> Option<u128> {
        let (taken, rest) = self.0.split_at_checked(bytes)?;
        self.0 = rest;
        Some(taken.iter().rfold(0, |number, &byte| number << 8 | u128::from(byte)))
    }

    /// The low bit chooses one byte or two. Gives the value, and how many bits it has.
    fn short(&mut self) -> Option<(u128, u32)> {
        let bytes = 1 + self.0.first()? % 2;
        Some((self.take(bytes.into())? >> 1, 8 * u32::from(bytes) - 1))
    }

    fn coordinate(&mut self) -> Option<f64> {
        self.short().map(|(value, bits)| signed(value, bits))
    }

    /// The low two bits give the number of further bytes.
    pub fn long(&mut self) -> Option<u32> {
        let bytes = 1 + self.0.first()? % 4;
        Some((self.take(bytes.into())? >> 2) as u32)
    }

    /// Four bits of type, and then signed fields of equal width.
    fn edge(&mut self) -> Option<Edge> {
        let kind = u32::from(self.0.first()? & 0xf);
        let (count, bits) = match kind {
            0..=3 => (1, 12 + 8 * (kind % 2)),
            4..=7 => (2, 6 + 4 * (kind - 4)),
            _ => (4, 5 + 2 * (kind - 8)),
        };
        let fields = self.take((4 + count * bits) as usize / 8)? >> 4;
        let [a, b, c, d] = [0, 1, 2, 3].map(|index| signed(fields >> (index * bits), bits));
        Some(match kind {
            0 | 1 => Edge::Line([a, 0.0]),
            2 | 3 => Edge::Line([0.0, a]),
            4..=7 => Edge::Line([a, b]),
            _ => Edge::Curve([a, b], [c, d]),
        })
    }
}

/// The low `bits` of `value`, in two's complement.
fn signed(value: u128, bits: u32) -> f64 {
    f64::from((value as i32) << (32 - bits) >> (32 - bits))
}

/// Each pair is a step from the point before.
enum Edge {
    Line([f64; 2]),
    Curve([f64; 2], [f64; 2]),
}

/// The outline, in ems, of the glyph at `offset` in a font's data.
pub(crate) fn outline(font: &[u8], offset: usize, em: f64) -> Option<Path> {
    let mut glyph = Numbers(font.get(offset..)?);
    for _bound in 0..4 {
        glyph.coordinate()?;
    }
    let mut path = PathBuilder::new();
    let mut edges_left = MOST_EDGES;
    for _ in 0..glyph.short()?.0 {
        let mut pen = Point::default();
        let mut step = |[x, y]: [f64; 2]| {
            pen = Point::new(pen.x + x, pen.y + y);
            Point::new(pen.x / em, pen.y / em)
        };
        path.move_to(step([glyph.coordinate()?, glyph.coordinate()?]));
        let head = glyph.long()?;
        // An odd head gives the place of another contour, whose edges this one shares.
        let mut shared = Numbers(font.get(head as usize / 2..).unwrap_or_default());
        let (count, edges) = if head % 2 == 1 { (shared.long()? / 2, &mut shared) } else { (head / 2, &mut glyph) };
        edges_left = edges_left.checked_sub(count)?;
        for _ in 0..count {
            match edges.edge()? {
                Edge::Line(end) => path.line_to(step(end)),
                Edge::Curve(control, end) => path.quad_to(step(control), step(end)),
            };
        }
        path.close();
    }
    (!path.is_empty()).then(|| path.build())
}
