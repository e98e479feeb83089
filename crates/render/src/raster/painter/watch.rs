//! Painting one operation at a time, with a look at the surfaces before and after each.

use acetate_blend::Pixel;
use fearless_simd::prelude::*;
use fearless_simd::{dispatch, u32x16};

use super::{BandJob, Painter, Rows, Scope};
use crate::block::BLOCK;
use crate::plan::Op;
use crate::raster::BAND;
use crate::raster::coverage::{FULL, StepRow};
use crate::raster::tint::tint;
use crate::{ChannelOrder, PixelRect};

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
    /// For a draw, only the paint of the area's first pixel, and only if the area is one row high.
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
        let stride = 4 * window.right as usize;
        let mut rows =
            Rows { bytes: &mut vec![0; stride * window.height() as usize], stride, order: ChannelOrder::Rgba };
        let mut groups = Vec::new();
        self.cover.reset(false);
        let aligned = PixelRect { left: window.left & -(BLOCK as i32), ..window };
        self.run(job, aligned, &mut rows, |painter, op, area, scope| {
            let mut outer = *scope;
            let mut bounds = job.bounds(op);
            match job.plan.ops[op] {
                Op::BeginGroup => groups.push(op),
                Op::EndGroup(_) => {
                    outer = painter.scopes.last().copied().unwrap_or(outer);
                    bounds = groups.pop().map_or(area, |begin| job.bounds(begin));
                }
                _ => {}
            }
            let seen = area.intersection(window);
            let paints = matches!(job.plan.ops[op], Op::Draw { .. } | Op::EndGroup(_) | Op::Paste(_))
                && scope.building.is_none();
            if !paints || seen.is_empty() || !wanted(op) {
                return painter.perform(job, op, area, scope);
            }
            let mut source = painter.finished_buffer(job, op, seen, scope);
            let before = painter.peek(outer.surface, seen);
            let entered = painter.perform(job, op, area, scope);
            let mut samples = outer.mask.map_or(FULL, |mask| {
                StepRow { steps: &painter.masks[mask][seen.top as usize % BAND], left: 0 }.at(seen.left)
            });
            if let Op::Draw { ink, .. } = &job.plan.ops[op] {
                samples &= job.placed(op).row(seen.top).at(seen.left);
                let x = (seen.left - painter.surfaces[scope.surface].left()) as usize;
                source.push(ink.solid().unwrap_or(painter.shaded[x / BLOCK].0[x % BLOCK].to_le_bytes()));
            }
            let after = painter.peek(outer.surface, seen);
            report(Watched { op, groups: groups.clone(), bounds, area: seen, samples, source, before, after });
            entered
        });
    }

    fn peek(&self, surface: usize, area: PixelRect) -> Vec<Pixel> {
        places(area).map(|(x, y)| self.surfaces[surface].peek(x, y)).collect()
    }

    /// The pixels that a blend is about to take.
    fn finished_buffer(&self, job: &BandJob, op: usize, area: PixelRect, scope: &Scope) -> Vec<Pixel> {
        let (mut pixels, blending) = match &job.plan.ops[op] {
            Op::EndGroup(blending) => (self.peek(scope.surface, area), blending),
            Op::Paste(pass) => {
                let (pixels, stride) = job.store.picture(op).rows();
                let place = job.place_of(pass);
                (
                    places(area)
                        .map(|(x, y)| pixels[(y - place.top) as usize * stride + (x - place.left) as usize])
                        .collect(),
                    &pass.blending,
                )
            }
            _ => return Vec::new(),
        };
        dispatch!(job.level, simd => for pixel in &mut pixels {
            *pixel = tint(u32x16::splat(simd, u32::from_le_bytes(*pixel)), &blending.color)[0].to_le_bytes();
        });
        pixels
    }
}

fn places(area: PixelRect) -> impl Iterator<Item = (i32, i32)> {
    (area.top..area.bottom).flat_map(move |y| (area.left..area.right).map(move |x| (x, y)))
}
