//! Blending a finished buffer onto the one beneath it.

use acetate_blend::{BlendMode, Equations, FlashMode, blend_into_overlay, blend_vector, specialize};
use acetate_scene::ColorTransform;
use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, mask32x16, u32x16};

use super::{Layers, Task};
use crate::Background;
use crate::block::{Block, visible_lanes};
use crate::picture::Offscreen;
use crate::plan::{Blending, Pass, acts_where_transparent, keeps_transparent};
use crate::raster::stencil::Patch;
use crate::raster::surface::{Surface, TileState};
use crate::raster::tint::tint;
use crate::scratch::scratch;
use crate::tile::{PixelSet, TILE, TILE_AREA, Tile, TileRef, occupied_rows, tile_columns};

/// A finished buffer on its way into the one beneath.
#[derive(Clone, Copy)]
enum Finished<'a> {
    Group(&'a Surface),
    /// A picture, and where its corner lies.
    Picture(&'a Offscreen, (i32, i32)),
}

impl Layers {
    pub(super) fn blend_group(&mut self, task: Task, blending: &Blending) {
        self.resolve(task.job.level, task.command.depth + 1);
        let [beneath, group, ..] = &mut self.surfaces[task.command.depth..] else { return };
        blend(task, Finished::Group(group), blending, beneath, &mut self.source, &mut self.edge_sources);
    }

    pub(super) fn paste(&mut self, task: Task, pass: &Pass) {
        let place = task.job.place_of(pass);
        let picture = Finished::Picture(task.job.store.picture(task.command.op), (place.left, place.top));
        let beneath = &mut self.surfaces[task.command.depth];
        blend(task, picture, &pass.blending, beneath, &mut self.source, &mut self.edge_sources);
    }
}

/// Transforms the colours of a finished buffer, and blends it where the stencil reaches.
fn blend(
    task: Task,
    finished: Finished,
    blending: &Blending,
    surface: &mut Surface,
    buffer: &mut Tile,
    edge_sources: &mut Vec<Tile>,
) {
    let Task { job, command, stencil, .. } = task;
    let is_on_overlay = command.depth == 0 && job.background == Background::Unknown && !is_plain(blending.mode);
    let equation = Equation {
        level: job.level,
        mode: blending.mode,
        equations: job.equations,
        least_source: if acts_where_transparent(blending.mode) { 0 } else { 0x0100_0000 },
        is_on_overlay,
        copies_onto_clear: !is_on_overlay && copies_onto_clear(blending.mode, job.equations),
    };
    let needs_backdrop = keeps_transparent(blending.mode);
    let tiles = tile_columns(command.area);
    let edge_sources = scratch(edge_sources, if stencil.edges.is_empty() { 0 } else { tiles.len() });
    dispatch!(job.level, simd => {
        for patch in stencil.patches {
            if !task.shows(surface, patch) {
                continue;
            }
            let tile = patch.tile as usize;
            let state = surface.state(tile);
            let has_edges = patch.has_edges && !stencil.edges.is_empty();
            if state == TileState::CLEAR && needs_backdrop && !has_edges {
                continue;
            }
            let source = finished.fetch(simd, tile, &blending.color, buffer);
            if has_edges {
                edge_sources[tile - tiles.start].copy_from(simd, source);
                surface.detail(simd, tile);
            }
            equation.blend_patch(simd, surface, patch, source);
        }
        let colors: &[u32] = bytemuck::cast_slice(edge_sources);
        surface.paint_samples(simd, stencil.edges, #[inline(always)] |place, beneath| {
            let mut samples = [Block(beneath.to_array())];
            equation.apply_color(colors[place - tiles.start * TILE_AREA], &mut samples, &[u16::MAX]);
            samples[0].load(simd)
        });
    });
}

impl<'a> Finished<'a> {
    /// What goes onto one tile, with its colours transformed. It may be put in `buffer`.
    #[inline(always)]
    fn fetch<S: Simd>(self, simd: S, tile: usize, color: &ColorTransform, buffer: &'a mut Tile) -> TileRef<'a> {
        let is_tinted = *color != ColorTransform::IDENTITY;
        let flat_color = match self {
            Self::Group(group) => match group.tile(tile) {
                source if !is_tinted => return source,
                TileRef::Flat(color) => Some(color),
                TileRef::Detailed(source) => {
                    *buffer = *source;
                    None
                }
            },
            Self::Picture(picture, (left, top)) => picture.read_tile(simd, (tile * TILE) as i32 - left, -top, buffer),
        };
        if let Some(flat_color) = flat_color {
            return TileRef::Flat(tint(u32x16::splat(simd, flat_color), color)[0]);
        }
        if is_tinted {
            for row in &mut buffer.0 {
                row.store(tint(row.load(simd), color));
            }
        }
        TileRef::Detailed(buffer)
    }
}

#[derive(Clone, Copy)]
struct Equation {
    level: Level,
    mode: BlendMode,
    equations: Equations,
    /// A source pixel below this is transparent, and is passed over.
    least_source: u32,
    is_on_overlay: bool,
    /// Whether the result is the source wherever the destination is transparent.
    copies_onto_clear: bool,
}

fn is_plain(mode: BlendMode) -> bool {
    matches!(mode, BlendMode::Flash(FlashMode::Normal | FlashMode::Layer))
}

fn copies_onto_clear(mode: BlendMode, equations: Equations) -> bool {
    use FlashMode::*;
    match mode {
        BlendMode::Flash(Normal | Layer | Add) => true,
        BlendMode::Flash(Subtract | Invert | Alpha | Erase) | BlendMode::Layered(_) => false,
        BlendMode::Flash(_) => equations == Equations::Flash,
    }
}

impl Equation {
    /// Blends the whole pixels of `patch`.
    #[inline(always)]
    fn blend_patch<S: Simd>(&self, simd: S, surface: &mut Surface, patch: &Patch, source: TileRef) {
        let tile = patch.tile as usize;
        match (source, surface.state(tile)) {
            (TileRef::Flat(color), _) if color < self.least_source => return,
            (TileRef::Flat(color), TileState::Flat(beneath)) if patch.is_full => {
                let mut pixels = [Block([beneath; TILE])];
                self.apply_color(color, &mut pixels, &[u16::MAX]);
                return surface.set_flat(tile, pixels[0].0[0]);
            }
            (TileRef::Detailed(source), TileState::CLEAR) if self.copies_onto_clear => {
                return surface.paint_tile(simd, patch, source, false);
            }
            _ => {}
        }
        // Flash blends pixels, not samples, so the destination is resolved first, except where a
        // mask's edge lets only some of its samples through.
        let mut expanded = surface.expanded(tile).load(simd) & patch.whole.load(simd);
        if occupied_rows(expanded) != 0 {
            if self.least_source > 0 {
                let mut visible = PixelSet::NONE;
                for (y, lanes) in visible.0.iter_mut().enumerate() {
                    *lanes = visible_lanes(source.row(simd, y));
                }
                expanded &= visible.load(simd);
            }
            surface.resolve(simd, tile, PixelSet::of(expanded));
        }
        let rows = patch.row_span();
        let lanes = &patch.whole.0[rows.clone()];
        let beneath = &mut surface.detail(simd, tile).0[rows.clone()];
        match source {
            TileRef::Flat(color) => self.apply_color(color, beneath, lanes),
            TileRef::Detailed(source) => self.apply(&source.0[rows], beneath, lanes),
        }
    }

    #[inline(always)]
    fn apply_color(&self, color: u32, beneath: &mut [Block], lanes: &[u16]) {
        self.apply(&[Block([color; TILE])], beneath, lanes);
    }

    /// Blends onto the given lanes of each block of `beneath`. The last block of `source` is repeated.
    #[inline(never)]
    fn apply(&self, source: &[Block], beneath: &mut [Block], lanes: &[u16]) {
        let Some(last) = source.len().checked_sub(1) else { return };
        if self.is_on_overlay {
            for (y, (row, &lanes)) in beneath.iter_mut().zip(lanes).enumerate() {
                self.apply_on_overlay(&source[y.min(last)], row, lanes);
            }
            return;
        }
        let Self { equations, least_source, .. } = *self;
        dispatch!(self.level, simd => specialize(self.mode, #[inline(always)] |mode| {
            for (y, (row, &lanes)) in beneath.iter_mut().zip(lanes).enumerate() {
                let above = source[y.min(last)].load(simd);
                let below = row.load(simd);
                let changed = mask32x16::from_bitmask(simd, lanes.into()) & above.simd_ge(least_source);
                row.store(changed.select(blend_vector(mode, equations, above, below), below));
            }
        }));
    }

    fn apply_on_overlay(&self, source: &Block, beneath: &mut Block, lanes: u16) {
        for (lane, (above, below)) in source.0.iter().zip(&mut beneath.0).enumerate() {
            if lanes >> lane & 1 == 1 && *above >= self.least_source {
                let blended = blend_into_overlay(self.mode, self.equations, above.to_le_bytes(), below.to_le_bytes());
                *below = u32::from_le_bytes(blended);
            }
        }
    }
}
