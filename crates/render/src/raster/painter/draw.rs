//! Painting one fill or stroke.

use std::ops::Range;

use fearless_simd::dispatch;
use fearless_simd::prelude::*;

use super::{BandJob, Painter, Placed, SHADED_BLOCKS, Scope, intersect};
use crate::PixelRect;
use crate::block::BLOCK;
use crate::plan::Ink;
use crate::raster::coverage::StepRow;
use crate::raster::shader::{Shader, Stretch, blocks_of};
use crate::raster::surface::RunColor;

impl Painter {
    pub(super) fn draw(&mut self, job: &BandJob, op: usize, ink: &Ink, area: PixelRect, scope: &Scope) {
        let placed = job.placed(op);
        match ink {
            Ink::Solid(pixel @ [.., 255]) => dispatch!(job.level, simd => for y in area.top..area.bottom {
                self.paint_row(simd, placed, y, area.left..area.right, scope, RunColor::Opaque(u32::from_le_bytes(*pixel)));
            }),
            Ink::Solid(pixel) => dispatch!(job.level, simd => for y in area.top..area.bottom {
                self.paint_row(simd, placed, y, area.left..area.right, scope, RunColor::Translucent(u32::from_le_bytes(*pixel)));
            }),
            Ink::Gradient(ink) => self.draw_shaded(job, op, Shader::Gradient(ink, job.store.ramp(op)), area, scope),
            Ink::Texture(ink) => {
                self.draw_shaded(job, op, Shader::Texture(ink, job.store.texels(op, ink)), area, scope)
            }
        }
    }

    /// Shades and then paints as many rows at a time as keep their colours in the L1 cache.
    fn draw_shaded(&mut self, job: &BandJob, op: usize, shader: Shader, area: PixelRect, scope: &Scope) {
        self.cover.look_past(job, op, scope.area);
        let placed = job.placed(op);
        let left = self.surfaces[scope.surface].left();
        let (x_shift, y_shift) = job.corner;
        let mut shaded = std::mem::take(&mut self.shaded);
        let mut open = std::mem::take(&mut self.open);
        let width = blocks_of(area.left as usize..area.right as usize).len();
        let rows_at_once = (SHADED_BLOCKS / width).max(1);
        for top in (area.top..area.bottom).step_by(rows_at_once) {
            // Each row's colours lie `width` blocks after those of the row above.
            let offset = |y: i32| (y - top) as usize * width;
            self.stretches.clear();
            open.clear();
            for y in top..area.bottom.min(top + rows_at_once as i32) {
                for columns in self.cover.open(op, y, placed.row(y).extent(area.left..area.right)) {
                    placed.row(y).for_each_stretch(columns.clone(), |columns| {
                        let blocks = blocks_of(columns.start - left as usize..columns.end - left as usize);
                        self.stretches.push(Stretch {
                            anchor: placed.left + x_shift,
                            left: left + x_shift + (blocks.start * BLOCK) as i32,
                            y: y + y_shift,
                            blocks: offset(y) + blocks.start..offset(y) + blocks.end,
                        });
                    });
                    open.push((y, columns));
                }
            }
            shader.shade(job.level, &self.stretches, &mut shaded);
            dispatch!(job.level, simd => for (y, columns) in &open {
                self.paint_row(simd, placed, *y, columns.clone(), scope, RunColor::Shaded(&shaded[offset(*y)..]));
            });
        }
        self.shaded = shaded;
        self.open = open;
    }

    #[inline(always)]
    fn paint_row<S: Simd>(
        &mut self,
        simd: S,
        placed: Placed,
        y: i32,
        columns: Range<i32>,
        scope: &Scope,
        source: RunColor,
    ) {
        let surface = &mut self.surfaces[scope.surface];
        let left = surface.left();
        let steps = match scope.mask {
            Some(mask) => intersect(placed.row(y), &self.masks[mask], y, columns.clone(), &mut self.steps[0]),
            None => placed.row(y),
        };
        let steps = StepRow { left: steps.left - left, ..steps };
        let extent = steps.extent(columns.start - left..columns.end - left);
        if !extent.is_empty() {
            let mut row = surface.row(y);
            row.touch(blocks_of(extent.start as usize..extent.end as usize));
            steps.for_each_run(
                extent,
                #[inline(always)]
                |run, samples| row.paint(simd, run, samples, source),
            );
        }
    }
}
