//! Evaluating a paint in one band, once for each pixel.

use std::ops::Range;

use acetate_scene::{Image, Matrix, Point};
use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, f32x16};

use super::{Ramp, gradient, texture};
use crate::plan::{GradientInk, TextureInk};
use crate::tile::{TILE, Tile};

/// Paint coordinates are pulled in to this, so that no sum or square of them is infinite.
const FARTHEST: f64 = 1e9;

/// A paint that varies from pixel to pixel, placed on a band.
pub(super) struct Shader<'a> {
    source: Source<'a>,
    coordinates: [Coordinate; 2],
    /// The first column of the draw. Positions are stepped from there, so that they come out the
    /// same whichever part of it is being painted.
    anchor: i32,
}

#[derive(Clone, Copy)]
enum Source<'a> {
    Gradient(&'a GradientInk, &'a Ramp),
    Texture(&'a TextureInk, &'a Image),
}

/// One coordinate of a paint's space.
pub(super) struct Coordinate {
    /// For each row of the band.
    pub at_anchor: [f32; TILE],
    pub step: f32,
}

/// The pixels of a tile that are to be shaded.
#[derive(Clone)]
pub(super) struct Region {
    /// How far the first column lies from the anchor.
    pub first_column: f32,
    pub rows: Range<usize>,
}

impl Region {
    /// How far each column lies from the anchor.
    #[inline(always)]
    pub fn columns<S: Simd>(&self, simd: S) -> f32x16<S> {
        f32x16::load_array(simd, std::array::from_fn(|lane| lane as f32)) + self.first_column
    }
}

impl Coordinate {
    /// A function from a row of `region`, counted from its first, to the values along it.
    #[inline(always)]
    pub fn in_rows<S: Simd>(&self, simd: S, region: &Region) -> impl Fn(usize) -> f32x16<S> {
        let across = region.columns(simd) * self.step;
        let first_row = region.rows.start;
        #[inline(always)]
        move |row| across + self.at_anchor[(first_row + row) % TILE]
    }

    /// The least and the greatest value. Rounding keeps order, so they are those of two corners.
    #[inline(always)]
    pub fn bounds(&self, region: &Region) -> (f32, f32) {
        let ordered = |a: f32, b: f32| if a < b { (a, b) } else { (b, a) };
        let last_column = region.first_column + (TILE - 1) as f32;
        let across = ordered(region.first_column * self.step, last_column * self.step);
        let last_row = region.rows.end.wrapping_sub(1);
        let down = ordered(self.at_anchor[region.rows.start % TILE], self.at_anchor[last_row % TILE]);
        (across.0 + down.0, across.1 + down.1)
    }
}

impl<'a> Shader<'a> {
    /// The band's `corner` and the draw's `anchor` are among the plan's coordinates.
    pub fn gradient(ink: &'a GradientInk, ramp: &'a Ramp, corner: (i32, i32), anchor: i32) -> Self {
        // A gradient is taken at each pixel's top-left corner.
        let start = Point::new(anchor.into(), corner.1.into());
        let coordinates = coordinates(&ink.inverse, start, gradient::RADIUS.into());
        Self { source: Source::Gradient(ink, ramp), coordinates, anchor: anchor - corner.0 }
    }

    /// `image` is the ink's, halved as often as it asks.
    pub fn texture(ink: &'a TextureInk, image: &'a Image, corner: (i32, i32), anchor: i32) -> Self {
        // A bitmap is taken at each pixel's centre.
        let start = Point::new(f64::from(anchor) + 0.5, f64::from(corner.1) + 0.5);
        let coordinates = coordinates(&ink.inverse, start, texture::TEXEL.into());
        Self { source: Source::Texture(ink, image), coordinates, anchor: anchor - corner.0 }
    }

    /// Fills `rows` of `out` with the colours of a tile. If it finds that they are all one, it may
    /// return that instead.
    #[inline(never)]
    pub fn shade(&self, level: Level, tile: usize, rows: Range<usize>, out: &mut Tile) -> Option<u32> {
        let region = Region { first_column: ((tile * TILE) as i32 - self.anchor) as f32, rows };
        match self.source {
            Source::Gradient(ink, ramp) => {
                dispatch!(level, simd => gradient::shade(simd, &ink.gradient, ramp, &self.coordinates, region, out))
            }
            Source::Texture(ink, image) => {
                dispatch!(level, simd => texture::shade(simd, ink, image, &self.coordinates, region, out));
                None
            }
        }
    }
}

/// The paint's two coordinates down from `start`, in this many steps to its unit.
fn coordinates(inverse: &Matrix, start: Point, unit: f64) -> [Coordinate; 2] {
    // The comparisons also turn a NaN into a number.
    let finite = |value: f64| {
        let scaled = value * unit;
        let capped = if scaled < FARTHEST { scaled } else { FARTHEST };
        (if capped > -FARTHEST { capped } else { -FARTHEST }) as f32
    };
    let mut u = Coordinate { at_anchor: [0.0; TILE], step: finite(inverse.a) };
    let mut v = Coordinate { at_anchor: [0.0; TILE], step: finite(inverse.b) };
    for row in 0..TILE {
        let point = inverse.apply(Point::new(start.x, start.y + row as f64));
        u.at_anchor[row] = finite(point.x);
        v.at_anchor[row] = finite(point.y);
    }
    [u, v]
}
