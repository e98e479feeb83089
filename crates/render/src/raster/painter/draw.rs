//! Painting one fill or stroke.

use acetate_blend::over_vector;
use fearless_simd::prelude::*;
use fearless_simd::{dispatch, u32x16};

use super::{BandJob, Layers, Task};
use crate::plan::Ink;
use crate::raster::shader::Shader;
use crate::raster::surface::{Surface, TileState};
use crate::scratch::scratch;
use crate::tile::{TILE_AREA, tile_columns};

impl Layers {
    pub(super) fn draw(&mut self, task: Task, ink: &Ink) {
        let Task { job, command, stencil, .. } = task;
        match paint_of(job, command.op, ink) {
            Paint::Shaded(shader) => self.draw_shaded(task, &shader, job.is_opaque(command.op, ink)),
            Paint::Solid(color) => {
                let surface = &mut self.surfaces[command.depth];
                dispatch!(job.level, simd => {
                    for patch in stencil.patches {
                        if task.shows(surface, patch) {
                            surface.paint_color(simd, patch, color);
                        }
                    }
                    paint_edges(simd, surface, task, color >> 24 == 0xFF, #[inline(always)] |_| color);
                });
            }
        }
    }

    fn draw_shaded(&mut self, task: Task, shader: &Shader, is_opaque: bool) {
        let Task { job, command, stencil, .. } = task;
        let surface = &mut self.surfaces[command.depth];
        let tiles = tile_columns(command.area);
        let edge_sources = scratch(&mut self.edge_sources, tiles.len());
        dispatch!(job.level, simd => {
            for patch in stencil.patches {
                if !task.shows(surface, patch) {
                    continue;
                }
                let tile = patch.tile as usize;
                let state = surface.state(tile);
                if patch.is_full && (is_opaque || state == TileState::CLEAR) {
                    if let Some(color) = shader.shade(job.level, tile, patch.row_span(), surface.overwrite(tile)) {
                        surface.set_flat(tile, color);
                    }
                    continue;
                }
                let source = if patch.has_edges { &mut edge_sources[tile - tiles.start] } else { &mut self.source };
                match shader.shade(job.level, tile, patch.row_span(), source) {
                    None => surface.paint_tile(simd, patch, source, is_opaque),
                    Some(color) => {
                        if patch.has_edges {
                            source.fill(simd, color);
                        }
                        surface.paint_color(simd, patch, color);
                    }
                }
            }
            let colors: &[u32] = bytemuck::cast_slice(edge_sources);
            let first_place = tiles.start * TILE_AREA;
            paint_edges(simd, surface, task, is_opaque, #[inline(always)] |place| colors[place - first_place]);
        });
    }
}

pub(super) enum Paint<'a> {
    Solid(u32),
    Shaded(Shader<'a>),
}

#[inline(always)]
pub(super) fn paint_of<'a>(job: &BandJob<'a>, op: usize, ink: &'a Ink) -> Paint<'a> {
    let anchor = job.plan.extents[op].bounds.left;
    match ink {
        Ink::Solid(pixel) => Paint::Solid(u32::from_le_bytes(*pixel)),
        Ink::Gradient(ink) => Paint::Shaded(Shader::gradient(ink, job.store.ramp(op), job.corner, anchor)),
        Ink::Texture(ink) => Paint::Shaded(Shader::texture(ink, job.store.texels(op, ink), job.corner, anchor)),
    }
}

#[inline(always)]
fn paint_edges<S: Simd>(simd: S, surface: &mut Surface, task: Task, is_opaque: bool, color: impl Fn(usize) -> u32) {
    let edges = task.stencil.edges;
    if task.command.is_last_on_samples && surface.is_resolved() {
        surface.paint_and_resolve(edges, color);
    } else if is_opaque {
        surface.paint_samples(
            simd,
            edges,
            #[inline(always)]
            |place, _| u32x16::splat(simd, color(place)),
        );
    } else {
        surface.paint_samples(
            simd,
            edges,
            #[inline(always)]
            |place, beneath| over_vector(u32x16::splat(simd, color(place)), beneath),
        );
    }
}
