//! Shading a tile with a gradient.
//!
//! A tile's corners tell which entries of the ramp it can need. Often those are all one colour, and
//! the tile is flat. Otherwise they are mostly so few that they fit in a register or two.

use std::ops::RangeInclusive;

use acetate_scene::{Gradient, GradientKind, Spread};
use fearless_simd::prelude::*;
use fearless_simd::{f32x16, i32x16, u32x16};

use super::Ramp;
use super::shader::{Coordinate, Region};
use crate::block::Block;
use crate::gather::{FEW, WINDOW, gather_few, gather_windows};
use crate::rounding::whole_up_to;
use crate::tile::Tile;

/// The radius of gradient space, in entries of the ramp.
pub(super) const RADIUS: f32 = 256.0;

/// Keeps a position that is whole in exact arithmetic from being truncated to the entry before.
const NUDGE: f32 = 1.0 / 4096.0;

/// Positions are pulled in to this, so that they fit an integer.
const FARTHEST: f32 = 1e9;

/// Fills `region` of `out`, or returns its one colour.
#[inline(always)]
pub(super) fn shade<S: Simd>(
    simd: S,
    gradient: &Gradient,
    ramp: &Ramp,
    [u, v]: &[Coordinate; 2],
    region: Region,
    out: &mut Tile,
) -> Option<u32> {
    let out = &mut out.0[region.rows.clone()];
    let u_in_row = u.in_rows(simd, &region);
    let v_in_row = v.in_rows(simd, &region);
    match gradient.kind {
        GradientKind::Linear => {
            let (least, greatest) = u.bounds(&region);
            let bounds = (least * 0.5 + 128.0, greatest * 0.5 + 128.0);
            shade_within(
                simd,
                ramp,
                gradient.spread,
                bounds,
                out,
                #[inline(always)]
                |row, _| u_in_row(row) * 0.5 + 128.0,
            )
        }
        GradientKind::Radial => {
            let u = squares(u.bounds(&region));
            let v = squares(v.bounds(&region));
            let bounds = ((u.0 + v.0).sqrt(), (u.1 + v.1).sqrt());
            shade_within(
                simd,
                ramp,
                gradient.spread,
                bounds,
                out,
                #[inline(always)]
                |row, _| {
                    let (u, v) = (u_in_row(row), v_in_row(row));
                    (u * u + v * v).sqrt()
                },
            )
        }
        // The corners say little about this kind, so a first pass finds every position.
        GradientKind::Focal(focus) => {
            let focus = f32::min(focus, 0.98).max(-0.98);
            let squeeze = 1.0 - focus * focus;
            let mut least = f32x16::splat(simd, f32::MAX);
            let mut greatest = f32x16::splat(simd, f32::MIN);
            for (row, block) in out.iter_mut().enumerate() {
                let along = u_in_row(row) - focus * RADIUS;
                let v = v_in_row(row);
                let positions = (along * focus + (along * along + v * v * squeeze).sqrt()) * (1.0 / squeeze);
                least = least.min(positions);
                greatest = greatest.max(positions);
                block.store::<S>(positions.bitcast());
            }
            let bounds = (least.reduce_min(), greatest.reduce_max());
            shade_within(
                simd,
                ramp,
                gradient.spread,
                bounds,
                out,
                #[inline(always)]
                |_, block| block.load(simd).bitcast(),
            )
        }
    }
}

/// Shades by each row's `positions` along the ramp, which lie within `bounds`.
#[inline(always)]
fn shade_within<S: Simd>(
    simd: S,
    ramp: &Ramp,
    spread: Spread,
    (least, greatest): (f32, f32),
    out: &mut [Block],
    positions: impl Fn(usize, &Block) -> f32x16<S>,
) -> Option<u32> {
    if spread == Spread::Pad {
        let entry = |position: f32| ((position + NUDGE) as i32).clamp(0, RADIUS as i32) as usize;
        return look_up(
            simd,
            ramp,
            entry(least)..=entry(greatest),
            out,
            #[inline(always)]
            |row, block| whole_up_to(positions(row, block) + NUDGE, RADIUS),
        );
    }
    // Within a period, the lesser of the ways up and down. A repeated gradient has no way down.
    let (period, no_way_down) = if spread == Spread::Reflect { (511, 0) } else { (255, 511) };
    let whole = |position: f32| (position + NUDGE).clamp(-FARTHEST, FARTHEST).floor() as i32;
    let entry = |whole: i32| (whole & period).min(!whole & period | no_way_down) as usize;
    let (first, last) = (whole(least), whole(greatest));
    let is_one_way = first >> 8 == last >> 8;
    let needed = if is_one_way { entry(first).min(entry(last))..=entry(first).max(entry(last)) } else { 0..=255 };
    look_up(
        simd,
        ramp,
        needed,
        out,
        #[inline(always)]
        |row, block| {
            let whole: i32x16<S> = (positions(row, block) + NUDGE).max(-FARTHEST).min(FARTHEST).floor().to_int();
            (whole & period).min(!whole & period | no_way_down)
        },
    )
}

/// The least and the greatest square of the numbers between two bounds.
#[inline(always)]
fn squares((least, greatest): (f32, f32)) -> (f32, f32) {
    let larger = |a: f32, b: f32| if a > b { a } else { b };
    let nearest = larger(larger(least, -greatest), 0.0);
    let farthest = larger(-least, greatest);
    (nearest * nearest, farthest * farthest)
}

/// Fills `out` with the colours of each row's `entries`, which lie within `needed`, or returns their one colour.
#[inline(always)]
fn look_up<S: Simd>(
    simd: S,
    ramp: &Ramp,
    needed: RangeInclusive<usize>,
    out: &mut [Block],
    entries: impl Fn(usize, &Block) -> i32x16<S>,
) -> Option<u32> {
    let first = *needed.start();
    let colors = ramp.colors.get(needed)?;
    if colors.last() == colors.first() && colors.iter().all(|color| *color == colors[0]) {
        return colors.first().copied().map(u32::from_le_bytes);
    }
    // A function of its own keeps the stack frame of an unoptimised build small.
    simd.vectorize(
        #[inline(always)]
        || fill(ramp, first, colors.len(), out, entries),
    );
    None
}

/// For entries that all lie among `count` from `first`.
#[inline(always)]
fn fill<S: Simd>(
    ramp: &Ramp,
    first: usize,
    count: usize,
    out: &mut [Block],
    entries: impl Fn(usize, &Block) -> i32x16<S>,
) {
    match count.div_ceil(WINDOW) {
        _ if count <= FEW => {
            let start = first.min(ramp.colors.len() - FEW);
            let Some(&window) = ramp.colors[start..].first_chunk() else { return };
            for (row, block) in out.iter_mut().enumerate() {
                block.store(gather_few(&window, entries(row, block) - start as i32));
            }
        }
        1 => fill_near::<S, 1>(ramp, first, out, entries),
        2 => fill_near::<S, 2>(ramp, first, out, entries),
        3 | 4 => fill_near::<S, 4>(ramp, first, out, entries),
        _ => {
            let Some(windows) = ramp.colors.as_chunks().0.first_chunk::<8>() else { return };
            let last = u32::from_le_bytes(ramp.colors[256]);
            for (row, block) in out.iter_mut().enumerate() {
                let entries = entries(row, block);
                let last = u32x16::splat(entries.simd, last);
                block.store(entries.simd_eq(256).select(last, gather_windows(windows, entries)));
            }
        }
    }
}

/// For entries that all lie within `N` windows from `first`.
#[inline(always)]
fn fill_near<S: Simd, const N: usize>(
    ramp: &Ramp,
    first: usize,
    out: &mut [Block],
    entries: impl Fn(usize, &Block) -> i32x16<S>,
) {
    let start = first.min(ramp.colors.len() - N * WINDOW);
    let Some(windows) = ramp.colors[start..].as_chunks().0.first_chunk::<N>() else { return };
    for (row, block) in out.iter_mut().enumerate() {
        block.store(gather_windows(windows, entries(row, block) - start as i32));
    }
}
