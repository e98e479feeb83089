//! Painting one operation at a time, with a look at the surfaces before and after each.

use acetate_blend::Pixel;
use fearless_simd::prelude::*;
use fearless_simd::{dispatch, u32x16};

use super::draw::{Paint, paint_of};
use super::{BandJob, Layers, Painter, Task};
use crate::PixelRect;
use crate::plan::Op;
use crate::raster::tint::tint;
use crate::tile::{TILE, Tile};

/// What one draw or blend did within a window. Pictures cover `area`, row by row.
pub(crate) struct Watched {
    pub op: usize,
    /// The operations that began the groups which it happened in, outermost first.
    pub groups: Vec<usize>,
    /// All that it can touch, also outside the window.
    pub bounds: PixelRect,
    pub area: PixelRect,
    /// The samples that it reached in the area's first pixel.
    pub samples: u16,
    /// For a draw, only the paint of the area's first pixel.
    pub source: Vec<Pixel>,
    pub before: Vec<Pixel>,
    pub after: Vec<Pixel>,
}

impl Painter {
    /// Paints `window`, within one band, and reports on the draws and blends that `wanted` picks.
    pub fn watch(
        &mut self,
        job: &BandJob,
        window: PixelRect,
        wanted: impl Fn(usize) -> bool,
        mut report: impl FnMut(Watched),
    ) {
        let corner = window.aligned(TILE as i32, TILE as i32);
        let mut groups = Vec::new();
        self.run(job, window, None, &mut |layers, task| {
            let op = task.command.op;
            let mut bounds = job.bounds(op);
            match job.plan.ops[op] {
                Op::BeginGroup => {
                    groups.push(op);
                    return layers.perform(task);
                }
                Op::EndGroup(_) => bounds = groups.pop().map_or(bounds, |begin| job.bounds(begin)),
                _ => {}
            }
            if !wanted(op) {
                return layers.perform(task);
            }
            let area = task.command.area;
            let samples = task.stencil.samples_at(area.left as usize, area.top as usize);
            let source = layers.source_of(task);
            let before = layers.peek(task.command.depth, area);
            layers.perform(task);
            let after = layers.peek(task.command.depth, area);
            let area = area.shifted(corner.left, corner.top);
            report(Watched { op, groups: groups.clone(), bounds, area, samples, source, before, after });
        });
    }
}

impl Layers {
    fn peek(&self, depth: usize, area: PixelRect) -> Vec<Pixel> {
        places(area).map(|(x, y)| self.surfaces[depth].peek(x as usize, y as usize)).collect()
    }

    /// The pixels that a blend is about to take, or the paint of a draw's first pixel.
    fn source_of(&self, Task { job, command, .. }: Task) -> Vec<Pixel> {
        let area = command.area;
        let (mut pixels, blending) = match &job.plan.ops[command.op] {
            Op::EndGroup(blending) => (self.peek(command.depth + 1, area), blending),
            Op::Paste(pass) => {
                let picture = job.store.picture(command.op);
                let place = job.place_of(pass);
                (places(area).map(|(x, y)| picture.pixel(x - place.left, y - place.top)).collect(), &pass.blending)
            }
            Op::Draw { ink, .. } => {
                let paint = paint_of(job, command.op, ink);
                return vec![color_at(job, &paint, area.left as usize, area.top as usize).to_le_bytes()];
            }
            _ => return Vec::new(),
        };
        dispatch!(job.level, simd => for pixel in &mut pixels {
            *pixel = tint(u32x16::splat(simd, u32::from_le_bytes(*pixel)), &blending.color)[0].to_le_bytes();
        });
        pixels
    }
}

fn color_at(job: &BandJob, paint: &Paint, x: usize, row: usize) -> u32 {
    match paint {
        Paint::Solid(color) => *color,
        Paint::Shaded(shader) => {
            let mut tile = Tile::default();
            shader.shade(job.level, x / TILE, row..row + 1, &mut tile).unwrap_or(tile.0[row].0[x % TILE])
        }
    }
}

fn places(area: PixelRect) -> impl Iterator<Item = (i32, i32)> {
    (area.top..area.bottom).flat_map(move |y| (area.left..area.right).map(move |x| (x, y)))
}
