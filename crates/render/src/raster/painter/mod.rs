//! Runs a plan over one window of one band.

mod watch;

use std::ops::Range;

use acetate_blend::{BlendMode, Equations, Pixel, blend_vector};
use acetate_scene::Image;
use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, u32x16};

pub(crate) use self::watch::Watched;
use super::coverage::{FULL, Step, StepRow};
use super::surface::{Row, Source, Surface};
use super::tint::tint;
use super::{BAND, Coverage, Ramp, texture};
use crate::block::{BLOCK, Block, load_pixels, select, store_pixels, visible_lanes};
use crate::plan::{Blending, GradientInk, Ink, Op, Pass, Plan, TextureInk, acts_where_transparent};
use crate::store::Store;
use crate::{Background, ChannelOrder, PixelRect};

/// What all bands of one buffer have in common.
pub(crate) struct BandJob<'a> {
    pub level: Level,
    pub plan: &'a Plan,
    pub store: &'a Store,
    pub ops: Range<usize>,
    /// Where the buffer's top-left corner lies among the plan's coordinates.
    pub corner: (i32, i32),
    pub background: Background,
    pub equations: Equations,
}

impl BandJob<'_> {
    /// An operation's bounds in the buffer.
    #[inline]
    fn bounds(&self, op: usize) -> PixelRect {
        let PixelRect { left, top, right, bottom } = self.plan.extents[op].bounds;
        PixelRect::new(left - self.corner.0, top - self.corner.1, right - self.corner.0, bottom - self.corner.1)
    }

    fn placed(&self, op: usize, bounds: PixelRect) -> Placed<'_> {
        Placed { coverage: self.store.coverage(op), left: bounds.left, top: bounds.top }
    }

    /// Where a picture lies in the buffer.
    fn place_of(&self, pass: &Pass) -> PixelRect {
        pass.frame.shifted(pass.origin.0 - self.corner.0, pass.origin.1 - self.corner.1)
    }
}

/// The rows of a buffer that a band owns, from its first.
pub(crate) struct Rows<'a> {
    pub bytes: &'a mut [u8],
    pub stride: usize,
    pub order: ChannelOrder,
}

/// What the open groups and masks make of the next operation.
#[derive(Clone, Copy)]
struct Scope {
    area: PixelRect,
    surface: usize,
    /// The mask that cuts what is drawn. It has the masks around it applied already.
    mask: Option<usize>,
    /// The mask that draws add to, instead of painting.
    building: Option<usize>,
    masks_in_use: usize,
}

/// The steps of each row of a band, in the buffer's columns.
type Mask = [Vec<Step>; BAND];

/// Scratch memory for painting: a stack of surfaces and one of masks.
#[derive(Default)]
pub(crate) struct Painter {
    scopes: Vec<Scope>,
    surfaces: Vec<Surface>,
    masks: Vec<Mask>,
    /// The source colours of the row being painted, block for block.
    shaded: Vec<Block>,
    steps: [Vec<Step>; 2],
}

/// A draw's coverage, and where its corner lies in the buffer.
#[derive(Clone, Copy)]
struct Placed<'a> {
    coverage: &'a Coverage,
    left: i32,
    top: i32,
}

impl<'a> Placed<'a> {
    #[inline(always)]
    fn row(self, y: i32) -> StepRow<'a> {
        StepRow { steps: self.coverage.row((y - self.top) as usize), left: self.left }
    }
}

#[derive(Clone, Copy)]
enum Shader<'a> {
    Solid(Pixel),
    Gradient(&'a GradientInk, &'a Ramp),
    Texture(&'a TextureInk, &'a Image),
}

/// A finished buffer on its way into the one beneath.
enum Finished<'a> {
    Group(&'a mut Surface),
    /// A picture's rows, their length, and where it lies.
    Picture(&'a [Pixel], usize, PixelRect),
}

impl Painter {
    pub fn bytes(&self) -> usize {
        self.surfaces.iter().map(Surface::bytes).sum()
    }

    /// Paints `window`, which starts on a block and at the top of `rows`.
    pub fn paint(&mut self, job: &BandJob, window: PixelRect, rows: &mut Rows) {
        self.run(job, window, rows, |painter, index, bounds, area, scope| {
            painter.perform(job, index, bounds, area, scope)
        });
    }

    /// Calls `perform` for each operation that meets the window.
    fn run(
        &mut self,
        job: &BandJob,
        window: PixelRect,
        rows: &mut Rows,
        mut perform: impl FnMut(&mut Self, usize, PixelRect, PixelRect, &mut Scope) -> bool,
    ) {
        self.open_surface(0, window);
        self.shaded.resize(self.shaded.len().max(self.surfaces[0].stride()), Block::default());
        dispatch!(job.level, simd => lay_background(simd, &mut self.surfaces[0], window, job.background, rows));

        let mut scope = Scope { area: window, surface: 0, mask: None, building: None, masks_in_use: 0 };
        let mut index = job.ops.start;
        while index < job.ops.end {
            let bounds = job.bounds(index);
            let area = bounds.intersection(scope.area);
            let entered = !area.is_empty() && perform(self, index, bounds, area, &mut scope);
            index = if entered { index + 1 } else { job.plan.extents[index].next as usize };
        }
        dispatch!(job.level, simd => deliver(simd, &mut self.surfaces[0], window, rows));
    }

    /// Does one operation within `area`. Returns whether those nested in it come next.
    fn perform(&mut self, job: &BandJob, index: usize, bounds: PixelRect, area: PixelRect, scope: &mut Scope) -> bool {
        match &job.plan.ops[index] {
            Op::Batch => {}
            Op::Draw { ink, .. } => {
                let placed = job.placed(index, bounds);
                let shader = match ink {
                    Ink::Solid(pixel) => Shader::Solid(*pixel),
                    Ink::Gradient(ink) => Shader::Gradient(ink, job.store.ramp(index)),
                    Ink::Texture(ink) => Shader::Texture(ink, job.store.texels(index, ink)),
                };
                match scope.building {
                    Some(building) => self.add_to_mask(building, placed, area, scope.mask),
                    None => dispatch!(job.level, simd => self.draw(simd, placed, shader, area, scope, job.corner)),
                }
            }
            Op::BeginGroup => {
                self.scopes.push(*scope);
                *scope = Scope { area, surface: scope.surface + 1, mask: None, ..*scope };
                self.open_surface(scope.surface, area);
            }
            Op::EndGroup(blending) => {
                *scope = self.scopes.pop().unwrap_or(*scope);
                let mut group = std::mem::take(&mut self.surfaces[scope.surface + 1]);
                self.blend(job, Finished::Group(&mut group), blending, area, scope);
                self.surfaces[scope.surface + 1] = group;
            }
            Op::Paste(pass) => {
                let (pixels, stride) = job.store.picture(index).rows();
                self.blend(job, Finished::Picture(pixels, stride, job.place_of(pass)), &pass.blending, area, scope);
                return false;
            }
            Op::BeginMask => {
                self.scopes.push(*scope);
                let new = scope.masks_in_use;
                *scope = Scope { area, building: Some(new), masks_in_use: new + 1, ..*scope };
                self.masks.resize_with(self.masks.len().max(new + 1), Mask::default);
                self.masks[new].iter_mut().for_each(Vec::clear);
            }
            Op::ApplyMask => {
                (scope.mask, scope.building) = (scope.building, self.scopes.last().and_then(|outer| outer.building))
            }
            Op::EndMask => *scope = self.scopes.pop().unwrap_or(*scope),
        }
        true
    }

    fn open_surface(&mut self, depth: usize, area: PixelRect) {
        self.surfaces.resize_with(self.surfaces.len().max(depth + 1), Surface::default);
        self.surfaces[depth].reset(area);
    }

    fn add_to_mask(&mut self, building: usize, placed: Placed, area: PixelRect, cut_by: Option<usize>) {
        let [cut, joined] = &mut self.steps;
        for y in area.top..area.bottom {
            let steps = match cut_by {
                Some(mask) => intersect(placed.row(y), &self.masks[mask], y, area, cut),
                None => placed.row(y),
            };
            let so_far = &mut self.masks[building][y as usize % BAND];
            steps.combine(StepRow { steps: so_far, left: 0 }, 0..u16::MAX.into(), |a, b| a | b, joined);
            std::mem::swap(so_far, joined);
        }
    }

    #[inline(always)]
    fn draw<S: Simd>(
        &mut self,
        simd: S,
        placed: Placed,
        shader: Shader,
        area: PixelRect,
        scope: &Scope,
        corner: (i32, i32),
    ) {
        let surface = &mut self.surfaces[scope.surface];
        let left = surface.left();
        let columns = area.left - left..area.right - left;
        for y in area.top..area.bottom {
            let steps = match scope.mask {
                Some(mask) => intersect(placed.row(y), &self.masks[mask], y, area, &mut self.steps[0]),
                None => placed.row(y),
            };
            let steps = StepRow { left: steps.left - left, ..steps };
            let extent = steps.extent(columns.clone());
            if extent.is_empty() {
                continue;
            }
            let mut row = surface.row(y);
            row.touch(blocks_of(extent.start as usize..extent.end as usize));
            match shader {
                Shader::Solid(pixel @ [.., 255]) => {
                    paint_runs(simd, &mut row, steps, extent, Source::Opaque(u32::from_le_bytes(pixel)))
                }
                Shader::Solid(pixel) => {
                    paint_runs(simd, &mut row, steps, extent, Source::Translucent(u32::from_le_bytes(pixel)))
                }
                _ => {
                    shader.shade_runs(simd, steps, extent.clone(), (left + corner.0, y + corner.1), &mut self.shaded);
                    paint_runs(simd, &mut row, steps, extent, Source::Shaded(&self.shaded));
                }
            }
        }
    }

    /// Transforms the colours of a finished buffer, masks it and blends it.
    fn blend(&mut self, job: &BandJob, mut finished: Finished, blending: &Blending, area: PixelRect, scope: &Scope) {
        let surface = &mut self.surfaces[scope.surface];
        let left = surface.left();
        let columns = area.left - left..area.right - left;
        let everywhere = [Step { x: area.left as u16, samples: FULL }, Step { x: area.right as u16, samples: 0 }];
        let equation =
            Equation { mode: blending.mode, equations: job.equations, whole: acts_where_transparent(blending.mode) };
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

impl Shader<'_> {
    /// Fills the blocks of `shaded` that the runs reach. Paint is evaluated once for each pixel.
    #[inline(always)]
    fn shade_runs<S: Simd>(
        self,
        simd: S,
        steps: StepRow,
        columns: Range<i32>,
        (left, y): (i32, i32),
        shaded: &mut [Block],
    ) {
        let mut done = 0;
        steps.for_each_run(
            columns,
            #[inline(always)]
            |run, _| {
                let blocks = blocks_of(run);
                for (index, block) in shaded[..blocks.end].iter_mut().enumerate().skip(blocks.start.max(done)) {
                    let x = left + (index * BLOCK) as i32;
                    block.store(match self {
                        Self::Solid(pixel) => u32x16::splat(simd, u32::from_le_bytes(pixel)),
                        Self::Gradient(ink, ramp) => ramp.shade(simd, ink, x, y),
                        Self::Texture(ink, image) => texture::shade(simd, ink, image, x, y),
                    });
                }
                done = blocks.end;
            },
        );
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
                let (offset, stride) = ((surface.left() - left) as usize / BLOCK, surface.stride());
                let mut row = surface.row(y);
                let blocks = if whole { 0..stride } else { row.touched() };
                for index in blocks.clone() {
                    shaded[offset + index].store(row.take(simd, index));
                }
                offset + blocks.start..offset + blocks.end
            }
            Self::Picture(pixels, stride, place) => {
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
}

impl Equation {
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
                    let blended = blend_vector(self.mode, self.equations, u32x16::splat(simd, color), beneath);
                    pixel.store(select(samples, blended, beneath));
                }
            }
            return;
        }
        let blocks = blocks_of(run.clone());
        let mut lanes = FULL << (run.start % BLOCK);
        for index in blocks.clone() {
            if index + 1 == blocks.end {
                lanes &= FULL >> (blocks.end * BLOCK - run.end);
            }
            let above = source[index].load(simd);
            let blended = std::mem::replace(&mut lanes, FULL) & if self.whole { FULL } else { visible_lanes(above) };
            if blended != 0 {
                let beneath = row.resolve(simd, index, blended);
                row.blocks[index].store(select(
                    blended,
                    blend_vector(self.mode, self.equations, above, beneath),
                    beneath,
                ));
            }
        }
    }
}

#[inline(always)]
fn paint_runs<S: Simd>(simd: S, row: &mut Row, steps: StepRow, columns: Range<i32>, source: Source) {
    steps.for_each_run(
        columns,
        #[inline(always)]
        |run, samples| row.paint(simd, run, samples, source),
    );
}

/// The part of `steps` that row `y` of `mask` lets through.
fn intersect<'a>(steps: StepRow, mask: &Mask, y: i32, area: PixelRect, out: &'a mut Vec<Step>) -> StepRow<'a> {
    let mask = StepRow { steps: &mask[y as usize % BAND], left: 0 };
    steps.combine(mask, steps.extent(area.left..area.right), |a, b| a & b, out);
    StepRow { steps: out, left: 0 }
}

#[inline(always)]
fn blocks_of(columns: Range<usize>) -> Range<usize> {
    columns.start / BLOCK..columns.end.div_ceil(BLOCK)
}

impl Rows<'_> {
    #[inline(always)]
    fn pixels(&mut self, window: PixelRect, y: i32) -> &mut [Pixel] {
        let start = (y - window.top) as usize * self.stride + 4 * window.left as usize;
        self.bytes[start..][..4 * window.width() as usize].as_chunks_mut().0
    }
}

#[inline(always)]
fn lay_background<S: Simd>(simd: S, surface: &mut Surface, window: PixelRect, background: Background, rows: &mut Rows) {
    let order = rows.order;
    for y in window.top..window.bottom {
        let row = surface.row(y);
        match background {
            Background::Color(color) if color.a == 0 => {}
            Background::Color(color) => {
                let pixels = u32x16::splat(simd, u32::from_le_bytes(color.premultiplied()));
                row.blocks.iter_mut().for_each(|block| block.store(pixels));
            }
            Background::Keep => {
                for (block, pixels) in row.blocks.iter_mut().zip(rows.pixels(window, y).chunks(BLOCK)) {
                    block.store(reorder(load_pixels(simd, pixels), order));
                }
            }
        }
    }
}

#[inline(always)]
fn deliver<S: Simd>(simd: S, surface: &mut Surface, window: PixelRect, rows: &mut Rows) {
    let order = rows.order;
    for y in window.top..window.bottom {
        let mut row = surface.row(y);
        for (index, pixels) in rows.pixels(window, y).chunks_mut(BLOCK).enumerate() {
            store_pixels(reorder(row.take(simd, index), order), pixels);
        }
    }
}

#[inline(always)]
fn reorder<S: Simd>(pixels: u32x16<S>, order: ChannelOrder) -> u32x16<S> {
    match order {
        ChannelOrder::Rgba => pixels,
        ChannelOrder::Bgra => (pixels & 0xFF00_FF00) | ((pixels >> 16) & 0xFF) | ((pixels & 0xFF) << 16),
    }
}
