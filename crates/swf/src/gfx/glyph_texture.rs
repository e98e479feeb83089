//! Outlines for a font whose glyphs the exporter has left only in a texture.
//!
//! They are traced by marching squares, along the line where coverage is a half. So the text is drawn like
//! any other, and stays sharp at any size.

use std::collections::BTreeMap;
use std::sync::Arc;

use acetate_scene::{Image, Path, PathBuilder, Point, Rect};

/// A glyph's cell is no larger than this, whatever its tag says.
const LONGEST_SIDE: i32 = 512;
/// Between two levels, so that no texel lies on the line.
const HALF: f64 = 127.5;

/// One glyph's place in a texture.
#[derive(Clone, Debug)]
pub(crate) struct TextureGlyph {
    pub texture: Arc<Image>,
    /// In texels, as is the origin.
    pub cell: Rect,
    pub origin: Point,
    pub texels_per_em: f64,
}

/// A texel's column and row.
type Texel = (i32, i32);
/// The line crosses between a texel that is inside and a neighbour that is not.
type Crossing = (Texel, Texel);

impl TextureGlyph {
    /// Coverage is grey on opaque black or the alpha of white, and either way the premultiplied red.
    fn coverage(&self, (x, y): Texel) -> f64 {
        let whole = Rect::new(0.0, 0.0, self.texture.width().into(), self.texture.height().into());
        let centre = Point::new(f64::from(x) + 0.5, f64::from(y) + 0.5);
        if !self.cell.contains(centre) || !whole.contains(centre) {
            return 0.0;
        }
        self.texture.pixels()[y as usize * self.texture.width() as usize + x as usize][0].into()
    }

    fn place_of(&self, (inside, outside): Crossing) -> Point {
        let share = (self.coverage(inside) - HALF) / (self.coverage(inside) - self.coverage(outside));
        let between = |from: i32, to: i32| f64::from(from) + 0.5 + share * f64::from(to - from);
        let x = between(inside.0, outside.0) - self.origin.x;
        let y = between(inside.1, outside.1) - self.origin.y;
        Point::new(x / self.texels_per_em, y / self.texels_per_em)
    }

    /// For each crossing, the next one along the outline.
    fn links(&self) -> BTreeMap<Crossing, Crossing> {
        let span = |from: f64, to: f64| {
            let first = from.clamp(0.0, u16::MAX.into()) as i32;
            first - 1..=(to as i32).min(first + LONGEST_SIDE)
        };
        let mut links = BTreeMap::new();
        for y in span(self.cell.top, self.cell.bottom) {
            for x in span(self.cell.left, self.cell.right) {
                // Going round a square, each stretch of corners that are inside is entered once and left once.
                let corners = [(x, y), (x + 1, y), (x + 1, y + 1), (x, y + 1)];
                let is_inside = corners.map(|corner| self.coverage(corner) > HALF);
                for before in (0..4).filter(|&before| !is_inside[before] && is_inside[(before + 1) % 4]) {
                    let after = (before + 2..).find(|index| !is_inside[index % 4]).unwrap_or(before);
                    let entry = (corners[(before + 1) % 4], corners[before]);
                    links.insert(entry, (corners[(after - 1) % 4], corners[after % 4]));
                }
            }
        }
        links
    }

    /// The outline in ems, unless it is blank.
    pub fn trace(&self) -> Option<Path> {
        let mut links = self.links();
        let mut path = PathBuilder::new();
        while let Some((start, mut next)) = links.pop_first() {
            path.move_to(self.place_of(start));
            while let Some(following) = links.remove(&next) {
                path.line_to(self.place_of(next));
                next = following;
            }
            path.close();
        }
        (!path.is_empty()).then(|| path.build())
    }
}
