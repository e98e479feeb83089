//! The first pass over a band: a stencil for each operation, and which tiles it is hidden in.
//!
//! Cartoons stack whole backdrops, and painting those beneath would be wasted. Painting from the front
//! would avoid that, but blend modes need the back first. So the order stays, and the stencils of many
//! operations are made before any is painted. An opaque draw that fills a tile hides there all that
//! came before it in its own group, other groups among that.
//!
//! # An example
//!
//! A band of six tiles. Operation 1 is a sky, 2 a hill and 3 a wall, all opaque. 4 is a mist.
//!
//! ```text
//! tile              0    1    2    3    4    5
//!
//! 4 mist           ~~~~ ~~~~ ~~~~ ~~~~ ~~~~ ~~~~   translucent, so it hides nothing
//! 3 wall                          #### #### ##
//! 2 hill                  ## #### ####
//! 1 sky            #### #### #### #### #### ####
//!
//! hidden before      1    1    2    3    3    1
//!
//! sky is painted   #### ####                ####
//! hill is painted         ## ####
//! ```
//!
//! Tiles 1 and 5 are only partly covered, so the sky is painted there as usual, and edges get the same
//! samples as without this pass.

use std::hint::select_unpredictable;
use std::ops::Range;

use fearless_simd::dispatch;

use super::BandJob;
use crate::PixelRect;
use crate::plan::{Ink, Op};
use crate::raster::mask::Mask;
use crate::raster::stencil::{Patch, Stencil, StencilId, Stencils};
use crate::tile::{TILE, tile_columns};

/// Painting starts when this many commands, patches and edge pixels wait, so that they stay in the cache.
const BATCH: usize = 1 << 15;

/// How many operations have their coverage fetched into the cache at once.
const LOOK_AHEAD: usize = 32;

/// An operation that opens a group, draws or blends.
pub(super) struct Command {
    pub op: usize,
    /// How many groups it is inside. A group's own opening and blending are outside it.
    pub depth: usize,
    pub area: PixelRect,
    stencil: StencilId,
    /// Whether all that follows on its surface blends whole pixels, so that the samples can go.
    pub is_last_on_samples: bool,
}

/// What the open groups and masks make of the next operation.
#[derive(Clone, Copy, Default)]
struct Scope {
    area: PixelRect,
    depth: usize,
    /// The first operation of the innermost group.
    first_op: usize,
    /// The mask that cuts what is drawn. It has the masks around it applied already.
    mask: Option<usize>,
    /// The mask that draws add to, instead of painting.
    building: Option<usize>,
    masks_in_use: usize,
}

#[derive(Default)]
pub(super) struct Bins {
    /// The operations that meet the window, and how many of them are done with.
    visits: Vec<u32>,
    visited: usize,
    next_op: usize,
    scope: Scope,
    outer_scopes: Vec<Scope>,
    masks: Vec<Mask>,
    stencils: Stencils,
    commands: Vec<Command>,
    /// For each tile, the longest stretch of operations that a later one hides.
    hidden: Vec<Range<u32>>,
    /// The commands that were the last so far to reach single samples, at most one for each open surface.
    last_on_samples: Vec<usize>,
}

impl Bins {
    pub fn start(&mut self, job: &BandJob, area: PixelRect) {
        self.next_op = job.ops.start;
        self.scope = Scope { area, first_op: job.ops.start, ..Scope::default() };
        self.hidden.resize(tile_columns(area).end, 0..0);
        self.visited = 0;
        self.visits.clear();
        let mut op = job.ops.start;
        while op < job.ops.end {
            let meets = job.bounds(op).overlaps(area);
            if meets {
                self.visits.push(op as u32);
            }
            let is_entered = meets && !matches!(job.plan.ops[op], Op::Paste(_));
            op = if is_entered { op + 1 } else { job.plan.extents[op].next as usize };
        }
    }

    /// Each band reads a few bytes of each of many coverages. Asked for together, they arrive together.
    fn prefetch(&self, job: &BandJob) {
        for &op in self.visits[self.visited..].iter().take(LOOK_AHEAD) {
            if let Op::Draw { .. } = job.plan.ops[op as usize] {
                let top = job.bounds(op as usize).top;
                let coverage = job.store.coverage(op as usize);
                coverage.prefetch(job.level, coverage.span((-top).max(0) as usize..(TILE as i32 - top) as usize));
            }
        }
    }

    /// Replaces the commands with those that come next. Returns false when the plan is done.
    pub fn refill(&mut self, job: &BandJob) -> bool {
        if self.visited == self.visits.len() {
            return false;
        }
        self.commands.clear();
        self.stencils.clear();
        self.last_on_samples.clear();
        self.hidden.fill(0..0);
        while let Some(op) = self.visits.get(self.visited).map(|&op| op as usize) {
            if self.stencils.len() + self.commands.len() >= BATCH {
                return true;
            }
            if self.visited.is_multiple_of(LOOK_AHEAD) {
                self.prefetch(job);
            }
            self.visited += 1;
            if op >= self.next_op {
                let area = job.bounds(op).intersection(self.scope.area);
                self.next_op = job.plan.extents[op].next as usize;
                if !area.is_empty() {
                    self.add(job, op, area);
                }
            }
        }
        self.close_surface();
        true
    }

    pub fn commands(&self) -> &[Command] {
        &self.commands
    }

    #[inline(always)]
    pub fn stencil(&self, command: &Command) -> Stencil<'_> {
        self.stencils.get(&command.stencil)
    }

    /// Whether something opaque is going to cover what `command` paints in this patch.
    #[inline(always)]
    pub fn hides(&self, command: &Command, patch: &Patch) -> bool {
        let Range { start, end } = self.hidden[patch.tile as usize];
        (command.op as u32).wrapping_sub(start) < end - start
    }

    fn add(&mut self, job: &BandJob, op: usize, area: PixelRect) {
        let scope = self.scope;
        match &job.plan.ops[op] {
            Op::Batch => {}
            Op::Draw { ink, .. } => self.add_draw(job, op, ink, area),
            Op::BeginGroup => {
                let stencil = StencilId::default();
                self.commands.push(Command { op, depth: scope.depth, area, stencil, is_last_on_samples: false });
                self.enter(Scope { area, depth: scope.depth + 1, first_op: op + 1, mask: None, ..scope });
            }
            Op::EndGroup(_) => {
                self.close_surface();
                self.leave();
                self.add_blend(job, op, area);
            }
            // What is nested in it has gone into its picture.
            Op::Paste(_) => return self.add_blend(job, op, area),
            Op::BeginMask => {
                let new = scope.masks_in_use;
                self.enter(Scope { area, building: Some(new), masks_in_use: new + 1, ..scope });
                self.masks.resize_with(self.masks.len().max(new + 1), Mask::default);
                self.masks[new].reset(tile_columns(area));
            }
            Op::ApplyMask => {
                self.scope.mask = scope.building;
                self.scope.building = self.outer_scopes.last().and_then(|outer| outer.building);
            }
            Op::EndMask => self.leave(),
        }
        self.next_op = op + 1;
    }

    fn enter(&mut self, scope: Scope) {
        self.outer_scopes.push(std::mem::replace(&mut self.scope, scope));
    }

    fn leave(&mut self) {
        self.scope = self.outer_scopes.pop().unwrap_or(self.scope);
    }

    fn add_draw(&mut self, job: &BandJob, op: usize, ink: &Ink, area: PixelRect) {
        let bounds = job.bounds(op);
        let coverage = job.store.coverage(op);
        dispatch!(job.level, simd => self.stencils.add_coverage(simd, coverage, (bounds.left, bounds.top), area));
        self.apply_mask(job);
        let id = self.stencils.last();
        let stencil = self.stencils.get(&id);
        if let Some(building) = self.scope.building {
            dispatch!(job.level, simd => self.masks[building].open(simd, stencil));
            return self.stencils.discard_last();
        }
        if stencil.patches.is_empty() {
            return;
        }
        let may_fill_tiles = area.height() as usize == TILE && area.width() as usize >= TILE;
        if may_fill_tiles && !job.store.thorough && job.is_opaque(op, ink) {
            let earlier = self.scope.first_op as u32..op as u32;
            for patch in stencil.patches {
                let hidden = &mut self.hidden[patch.tile as usize];
                let is_longer = patch.is_full & (earlier.end - earlier.start > hidden.end - hidden.start);
                *hidden = select_unpredictable(is_longer, earlier.clone(), hidden.clone());
            }
        }
        self.push(op, area, true);
    }

    fn add_blend(&mut self, job: &BandJob, op: usize, area: PixelRect) {
        dispatch!(job.level, simd => self.stencils.add_rectangle(simd, area));
        self.apply_mask(job);
        let reaches_samples = !self.stencils.get(&self.stencils.last()).edges.is_empty();
        self.push(op, area, reaches_samples);
    }

    fn apply_mask(&mut self, job: &BandJob) {
        if let Some(mask) = self.scope.mask {
            dispatch!(job.level, simd => self.stencils.cut_last(simd, &self.masks[mask]));
        }
    }

    /// Adds a command with the last stencil.
    fn push(&mut self, op: usize, area: PixelRect, reaches_samples: bool) {
        if reaches_samples {
            self.take_last_on_samples();
            self.last_on_samples.push(self.commands.len());
        }
        let stencil = self.stencils.last();
        self.commands.push(Command { op, depth: self.scope.depth, area, stencil, is_last_on_samples: false });
    }

    fn close_surface(&mut self) {
        if let Some(index) = self.take_last_on_samples() {
            self.commands[index].is_last_on_samples = true;
        }
    }

    /// The last command that reached single samples of the present surface.
    fn take_last_on_samples(&mut self) -> Option<usize> {
        self.last_on_samples.pop_if(|&mut index| self.commands[index].depth == self.scope.depth)
    }
}
