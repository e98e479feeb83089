//! Runs a plan over one window of one band.
//!
//! First [`bins`] finds what each operation reaches, and which tiles it need not paint. Then the
//! commands that it lists are carried out, on a stack of surfaces with one for each open group.

mod bins;
mod composite;
mod draw;
mod rows;
mod watch;

use std::ops::Range;

use acetate_blend::Equations;
use fearless_simd::{Level, dispatch};

use self::bins::{Bins, Command};
pub(crate) use self::rows::Rows;
pub(crate) use self::watch::Watched;
use super::BAND;
use super::stencil::{Patch, Stencil};
use super::surface::{Surface, TileState};
use crate::plan::{Ink, Op, Pass, Plan, keeps_transparent};
use crate::store::Store;
use crate::tile::{Tile, tile_columns};
use crate::{Background, PixelRect};

/// What all bands of one buffer have in common.
#[derive(Clone)]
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

    /// Whether a draw is sure to hide what lies beneath it. A bitmap is not looked through for that.
    fn is_opaque(&self, op: usize, ink: &Ink) -> bool {
        match ink {
            Ink::Solid([.., alpha]) => *alpha == 0xFF,
            Ink::Gradient(_) => self.store.ramp(op).is_opaque,
            Ink::Texture(_) => false,
        }
    }

    /// Where a picture lies in the buffer.
    fn place_of(&self, pass: &Pass) -> PixelRect {
        pass.frame.shifted(pass.origin.0 - self.corner.0, pass.origin.1 - self.corner.1)
    }

    /// The same job and window, measured from the corner of the window's first tile.
    fn within(&self, window: PixelRect) -> (Self, PixelRect) {
        let PixelRect { left, top, .. } = window.aligned(BAND as i32, BAND as i32);
        (Self { corner: (self.corner.0 + left, self.corner.1 + top), ..self.clone() }, window.shifted(-left, -top))
    }
}

/// Scratch memory for painting.
#[derive(Default)]
pub(crate) struct Painter {
    bins: Bins,
    layers: Layers,
}

#[derive(Default)]
struct Layers {
    surfaces: Vec<Surface>,
    /// The colours that the present command paints with, from its first tile on. Only tiles with edge
    /// pixels are kept there; the others all go through `source`, which stays in the L1 cache.
    edge_sources: Vec<Tile>,
    source: Tile,
}

/// A command, with all that is needed to carry it out.
#[derive(Clone, Copy)]
struct Task<'a> {
    job: &'a BandJob<'a>,
    command: &'a Command,
    stencil: Stencil<'a>,
    bins: &'a Bins,
}

impl Task<'_> {
    /// Whether anything that it paints on `surface` in this patch can show in the end.
    #[inline(always)]
    fn shows(&self, surface: &Surface, patch: &Patch) -> bool {
        surface.state(patch.tile as usize) != TileState::Unseen && !self.bins.hides(self.command, patch)
    }
}

impl Painter {
    pub fn bytes(&self) -> usize {
        self.layers.surfaces.iter().map(Surface::bytes).sum()
    }

    /// Paints `window`, which lies within one band, and returns its tiles. A background that is in
    /// the target is read from `rows`.
    pub fn paint(&mut self, job: &BandJob, window: PixelRect, rows: Option<&Rows>) -> &Surface {
        self.run(job, window, rows, &mut Layers::perform)
    }

    fn run(
        &mut self,
        job: &BandJob,
        window: PixelRect,
        rows: Option<&Rows>,
        perform: &mut impl FnMut(&mut Layers, Task),
    ) -> &Surface {
        let Self { bins, layers } = self;
        let (job, area) = &job.within(window);
        let color = match job.background {
            Background::Color(color) => u32::from_le_bytes(color.premultiplied()),
            Background::Backdrop => 0xFF00_0000,
            Background::Keep | Background::Unknown => 0,
        };
        layers.surfaces.resize_with(layers.surfaces.len().max(1), Surface::default);
        layers.surfaces[0].reset(tile_columns(*area), |_| TileState::Flat(color));
        if let Some(rows) = rows.filter(|_| job.background.is_in_target()) {
            rows.read(job.level, window, color, &mut layers.surfaces[0]);
        }

        bins.start(job, *area);
        while bins.refill(job) {
            for command in bins.commands() {
                perform(layers, Task { job, command, stencil: bins.stencil(command), bins });
            }
        }
        layers.resolve(job.level, 0);
        &layers.surfaces[0]
    }
}

impl Layers {
    fn perform(&mut self, task: Task) {
        let Task { job, command, .. } = task;
        match &job.plan.ops[command.op] {
            Op::BeginGroup => self.open_group(job, command),
            Op::Draw { ink, .. } => self.draw(task, ink),
            Op::EndGroup(blending) => self.blend_group(task, blending),
            Op::Paste(pass) => self.paste(task, pass),
            Op::Batch | Op::BeginMask | Op::ApplyMask | Op::EndMask => {}
        }
        if command.is_last_on_samples {
            self.resolve(job.level, command.depth);
        }
    }

    fn open_group(&mut self, job: &BandJob, command: &Command) {
        self.surfaces.resize_with(self.surfaces.len().max(command.depth + 2), Surface::default);
        let [beneath, group, ..] = &mut self.surfaces[command.depth..] else { return };
        let closing = &job.plan.ops[job.plan.extents[command.op].next as usize - 1];
        let needs_backdrop = !job.store.thorough && closing.blending().is_some_and(|it| keeps_transparent(it.mode));
        group.reset(tile_columns(command.area), |tile| match beneath.state(tile) {
            TileState::Unseen => TileState::Unseen,
            TileState::CLEAR if needs_backdrop => TileState::Unseen,
            _ => TileState::CLEAR,
        });
    }

    fn resolve(&mut self, level: Level, depth: usize) {
        let surface = &mut self.surfaces[depth];
        if !surface.is_resolved() {
            dispatch!(level, simd => surface.resolve_all(simd));
        }
    }
}
