//! Blending a finished buffer onto the one beneath it.

use std::ops::Range;

use acetate_blend::{BlendMode, Equations, FlashMode, Pixel, blend_into_overlay, blend_vector, specialize};
use fearless_simd::prelude::*;
use fearless_simd::{dispatch, u32x16};

use super::{BandJob, Painter, Scope};
use crate::block::{BLOCK, Block, select, visible_lanes};
use crate::plan::{Blending, acts_where_transparent};
use crate::raster::BAND;
use crate::raster::coverage::{FULL, Step, StepRow};
use crate::raster::shader::blocks_of;
use crate::raster::surface::{Row, Surface};
use crate::raster::tint::tint;
use crate::{Background, PixelRect};

/// A finished buffer on its way into the one beneath.
pub(super) enum Finished<'a> {
    Group(&'a mut Surface),
    /// A picture's rows, their length, and where it lies.
    Offscreen(&'a [Pixel], usize, PixelRect),
}

impl Painter {
    /// Transforms the colours of a finished buffer, masks it and blends it.
    pub(super) fn blend(
        &mut self,
        job: &BandJob,
        mut finished: Finished,
        blending: &Blending,
        area: PixelRect,
        scope: &Scope,
    ) {
        let surface = &mut self.surfaces[scope.surface];
        let left = surface.left();
        let columns = area.left - left..area.right - left;
        let everywhere = [Step { x: area.left as u16, samples: FULL }, Step { x: area.right as u16, samples: 0 }];
        let equation = Equation {
            mode: blending.mode,
            equations: job.equations,
            whole: acts_where_transparent(blending.mode),
            is_on_overlay: scope.surface == 0 && job.background == Background::Unknown && !is_plain(blending.mode),
        };
        dispatch!(job.level, simd => for y in area.top..area.bottom {
            let blocks = finished.fetch_row(simd, y, left, columns.clone(), equation.whole, &mut self.shaded);
            if blocks.is_empty() {
                continue;
            }
            if blending.color != Default::default() {
                for block in &mut self.shaded[blocks.clone()] {
                    block.store(tint(block.load(simd), &blending.color));
                }
            }
            let steps = StepRow { steps: scope.mask.map_or(&everywhere[..], |mask| &self.masks[mask][y as usize % BAND]), left: -left };
            let columns = columns.start.max((blocks.start * BLOCK) as i32)..columns.end.min((blocks.end * BLOCK) as i32);
            let mut row = surface.row(y);
            row.touch(blocks);
            steps.for_each_run(columns, #[inline(always)] |run, samples| equation.blend_run(simd, &mut row, run, samples, &self.shaded));
        });
    }
}

impl Finished<'_> {
    /// Puts row `y` into `shaded`, whose first block starts at column `left`, and returns the blocks
    /// that it filled. With `whole` those are all that `columns` reach, painted or not.
    #[inline(always)]
    fn fetch_row<S: Simd>(
        &mut self,
        simd: S,
        y: i32,
        left: i32,
        columns: Range<i32>,
        whole: bool,
        shaded: &mut [Block],
    ) -> Range<usize> {
        let columns = columns.start as usize..columns.end as usize;
        match self {
            Self::Group(surface) => {
                let offset = (surface.left() - left) as usize / BLOCK;
                let stride = surface.stride();
                let mut row = surface.row(y);
                let blocks = if whole { 0..stride } else { row.touched() };
                row.take(simd, blocks.clone(), &mut shaded[offset + blocks.start..]);
                offset + blocks.start..offset + blocks.end
            }
            Self::Offscreen(pixels, stride, place) => {
                let start = (y - place.top) as usize * *stride + (left + columns.start as i32 - place.left) as usize;
                bytemuck::cast_slice_mut(shaded)[columns.clone()].copy_from_slice(&pixels[start..][..columns.len()]);
                blocks_of(columns)
            }
        }
    }
}

#[derive(Clone, Copy)]
struct Equation {
    mode: BlendMode,
    equations: Equations,
    /// Whether transparent source pixels are blended too. Otherwise they are passed over.
    whole: bool,
    is_on_overlay: bool,
}

fn is_plain(mode: BlendMode) -> bool {
    matches!(mode, BlendMode::Flash(FlashMode::Normal | FlashMode::Layer))
}

impl Equation {
    /// `mode` is its own, as a constant.
    #[inline(always)]
    fn apply<S: Simd>(self, mode: BlendMode, source: u32x16<S>, beneath: u32x16<S>) -> u32x16<S> {
        if self.is_on_overlay {
            return Block(self.apply_on_overlay(source.to_array(), beneath.to_array())).load(source.simd);
        }
        blend_vector(mode, self.equations, source, beneath)
    }

    #[inline(never)]
    fn apply_on_overlay(self, source: [u32; BLOCK], beneath: [u32; BLOCK]) -> [u32; BLOCK] {
        std::array::from_fn(|i| {
            u32::from_le_bytes(blend_into_overlay(
                self.mode,
                self.equations,
                source[i].to_le_bytes(),
                beneath[i].to_le_bytes(),
            ))
        })
    }

    /// Flash blends pixels, not samples, so the destination is resolved first, except where a
    /// mask's edge lets only some of its samples through.
    #[inline(always)]
    fn blend_run<S: Simd>(self, simd: S, row: &mut Row, run: Range<usize>, samples: u16, source: &[Block]) {
        if samples != FULL {
            for x in run {
                let color = source[x / BLOCK].0[x % BLOCK];
                if self.whole || color >> 24 != 0 {
                    let pixel = row.expand(simd, x);
                    let beneath = pixel.load(simd);
                    let blended = self.apply(self.mode, u32x16::splat(simd, color), beneath);
                    pixel.store(select(samples, blended, beneath));
                }
            }
            return;
        }
        let blocks = blocks_of(run.clone());
        let head = FULL << (run.start % BLOCK);
        let tail = FULL >> (blocks.end * BLOCK - run.end);
        let last = blocks.len() - 1;
        let within_run =
            |index: usize| (if index == 0 { head } else { FULL }) & if index == last { tail } else { FULL };
        let source = &source[blocks.clone()];
        let always = if self.whole { FULL } else { 0 };
        row.resolve(
            simd,
            blocks.clone(),
            #[inline(always)]
            |index| within_run(index) & (always | visible_lanes(source[index].load(simd))),
        );
        specialize(
            self.mode,
            #[inline(always)]
            |mode| {
                for (index, (above, block)) in source.iter().zip(&mut row.blocks[blocks.clone()]).enumerate() {
                    let above = above.load(simd);
                    let beneath = block.load(simd);
                    let lanes = within_run(index) & (always | visible_lanes(above));
                    if lanes != 0 {
                        block.store(select(lanes, self.apply(mode, above, beneath), beneath));
                    }
                }
            },
        );
    }
}
