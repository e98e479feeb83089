//! Runs a plan over one window of one band.

mod composite;
mod cover;
mod draw;
mod rows;
mod watch;

use std::ops::Range;

use acetate_blend::Equations;
use fearless_simd::{Level, dispatch};

use self::composite::Finished;
use self::cover::Cover;
pub(crate) use self::rows::Rows;
use self::rows::{deliver, lay_background};
pub(crate) use self::watch::Watched;
use super::coverage::{Step, StepRow};
use super::shader::Stretch;
use super::surface::Surface;
use super::{BAND, Coverage};
use crate::block::Block;
use crate::plan::{Op, Pass, Plan};
use crate::store::Store;
use crate::{Background, PixelRect};

/// How many blocks of a gradient or a bitmap are worked out ahead of painting them.
const SHADED_BLOCKS: usize = 128;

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

    #[inline]
    fn placed(&self, op: usize) -> Placed<'_> {
        let bounds = self.bounds(op);
        Placed { coverage: self.store.coverage(op), left: bounds.left, top: bounds.top }
    }

    /// Where a picture lies in the buffer.
    fn place_of(&self, pass: &Pass) -> PixelRect {
        pass.frame.shifted(pass.origin.0 - self.corner.0, pass.origin.1 - self.corner.1)
    }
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
    cover: Cover,
    /// The source colours of the rows being painted, block for block.
    shaded: Vec<Block>,
    stretches: Vec<Stretch>,
    /// The rows and columns that they were shaded for.
    open: Vec<(i32, Range<i32>)>,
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

impl Painter {
    pub fn bytes(&self) -> usize {
        self.surfaces.iter().map(Surface::bytes).sum()
    }

    /// Paints `window`, which starts on a block and at the top of `rows`.
    pub fn paint(&mut self, job: &BandJob, window: PixelRect, rows: &mut Rows) {
        self.cover.reset(true);
        self.run(job, window, rows, |painter, index, area, scope| painter.perform(job, index, area, scope));
    }

    /// Calls `perform` for each operation that meets the window.
    fn run(
        &mut self,
        job: &BandJob,
        window: PixelRect,
        rows: &mut Rows,
        mut perform: impl FnMut(&mut Self, usize, PixelRect, &mut Scope) -> bool,
    ) {
        self.open_surface(0, window);
        self.shaded.resize(self.shaded.len().max(self.surfaces[0].stride() + SHADED_BLOCKS), Block::default());
        dispatch!(job.level, simd => lay_background(simd, &mut self.surfaces[0], window, job.background, rows));

        let mut scope = Scope { area: window, surface: 0, mask: None, building: None, masks_in_use: 0 };
        let mut index = job.ops.start;
        while index < job.ops.end {
            let area = job.bounds(index).intersection(scope.area);
            let entered = !area.is_empty() && perform(self, index, area, &mut scope);
            index = if entered { index + 1 } else { job.plan.extents[index].next as usize };
        }
        dispatch!(job.level, simd => deliver(simd, &mut self.surfaces[0], window, rows));
    }

    /// Does one operation within `area`. Returns whether those nested in it come next.
    fn perform(&mut self, job: &BandJob, index: usize, area: PixelRect, scope: &mut Scope) -> bool {
        match &job.plan.ops[index] {
            Op::Batch => {}
            Op::Draw { ink, .. } => match scope.building {
                Some(building) => self.add_to_mask(building, job.placed(index), area, scope.mask),
                None => self.draw(job, index, ink, area, scope),
            },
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
                self.blend(job, Finished::Offscreen(pixels, stride, job.place_of(pass)), &pass.blending, area, scope);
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
                scope.mask = scope.building;
                scope.building = self.scopes.last().and_then(|outer| outer.building);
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
                Some(mask) => intersect(placed.row(y), &self.masks[mask], y, area.left..area.right, cut),
                None => placed.row(y),
            };
            let so_far = &mut self.masks[building][y as usize % BAND];
            steps.combine(StepRow { steps: so_far, left: 0 }, 0..u16::MAX.into(), |a, b| a | b, joined);
            std::mem::swap(so_far, joined);
        }
    }
}

/// The part of `steps` that row `y` of `mask` lets through, within `columns`. It may reach past them.
fn intersect<'a>(steps: StepRow<'a>, mask: &Mask, y: i32, columns: Range<i32>, out: &'a mut Vec<Step>) -> StepRow<'a> {
    let mask = StepRow { steps: &mask[y as usize % BAND], left: 0 };
    let extent = steps.extent(columns);
    if mask.is_full_over(extent.clone()) {
        return steps;
    }
    steps.combine(mask, extent, |a, b| a & b, out);
    StepRow { steps: out, left: 0 }
}
