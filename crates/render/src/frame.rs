//! The pixel work of one frame: scanning, then passes from the innermost out, then the target's bands.

use acetate_scene::{Color, LimitError, Scene};
use fearless_simd::{Level, dispatch};

use crate::executor::Executor;
use crate::filter;
use crate::picture::Offscreen;
use crate::plan::{Damage, Finish, Op, Plan};
use crate::raster::{BAND, BandJob, Rows, Warp};
use crate::store::Store;
use crate::tile::TileRef;
use crate::{Background, PixelRect, Target, View};

/// A pass of this many pixels is shared among the workers. Smaller ones go to one worker each.
const SHARED_PASS_AREA: u64 = 1 << 17;

/// What one frame is drawn from.
#[derive(Clone, Copy)]
pub(crate) struct Frame<'a> {
    pub scene: &'a Scene,
    pub view: &'a View,
    pub plan: &'a Plan,
}

impl<'a> Frame<'a> {
    pub fn scan(&self, executor: &mut Executor, store: &mut Store) -> Result<(), LimitError> {
        store.scan(executor, self.plan, self.view.quality, self.scene.limits())
    }

    /// Paints and filters every pending pass.
    pub fn run_passes(&self, executor: &mut Executor, store: &mut Store) {
        let mut passes = std::mem::take(&mut store.passes);
        passes.sort_unstable_by_key(|pass| (pass.height, std::cmp::Reverse(pass.area)));
        for independent in passes.chunk_by_mut(|a, b| a.height == b.height) {
            // With plenty to go round, whole passes are the better unit: a worker keeps one in its cache.
            let share = independent.iter().map(|pass| pass.area).sum::<u64>() / (3 * executor.workers.len() as u64);
            let (large, small) =
                independent.split_at_mut(independent.partition_point(|pass| pass.area >= share.max(SHARED_PASS_AREA)));
            for pass in large {
                self.run_pass(executor, store, pass.op, &mut pass.picture);
            }
            let level = executor.level;
            executor.run(small.iter_mut(), |worker, pass| {
                self.run_pass(&mut Executor::single(level, worker), store, pass.op, &mut pass.picture);
            });
            for pass in independent {
                store.pictures[pass.slot] = std::mem::take(&mut pass.picture);
            }
        }
        store.passes = passes;
    }

    fn run_pass(&self, executor: &mut Executor, store: &Store, op: usize, picture: &mut Offscreen) {
        let Op::Paste(pass) = &self.plan.ops[op] else { return };
        picture.resize(pass.frame.width(), pass.frame.height(), &mut executor.workers[0].spares);
        if let (Finish::Projected(inverse), Some(Op::Paste(flat))) = (&pass.finish, self.plan.ops.get(op + 1)) {
            let warp = Warp { flat: store.picture(op + 1), place: flat.frame, inverse };
            return warp.paint(executor, picture, pass.frame);
        }
        let job = self.job(executor.level, store, Some(op));
        let whole = pass.frame.shifted(-pass.frame.left, -pass.frame.top);
        picture.for_each_band(executor, whole, |worker, band| {
            let window = PixelRect { top: band.top, bottom: whole.bottom.min(band.top + BAND as i32), ..whole };
            let surface = worker.painter.paint(&job, window, None);
            dispatch!(job.level, simd => for (column, tile) in band.tiles.iter_mut().enumerate() {
                match surface.tile(column) {
                    TileRef::Flat(color) => tile.set_flat(color, &mut worker.spares),
                    TileRef::Detailed(painted) => tile.set(simd, painted, &mut worker.spares),
                }
            });
        });
        filter::apply(executor, pass.filters(self.scene), self.view.zoom, picture, pass.frame, pass.content);
    }

    /// Paints the damaged windows of the target.
    pub fn paint(&self, executor: &mut Executor, store: &Store, damage: &Damage, target: &mut Target) {
        let job = self.job(executor.level, store, None);
        let layout = target.layout;
        let first = damage.bounds().top as usize / BAND;
        let end = (damage.bounds().bottom as usize).div_ceil(BAND);
        let bands = target.bytes.chunks_mut(BAND.saturating_mul(layout.stride)).enumerate().take(end).skip(first);
        executor.run(bands, |worker, (band, bytes)| {
            let mut rows = Rows { bytes, stride: layout.stride, order: layout.order };
            for window in damage.windows(band) {
                let surface = worker.painter.paint(&job, window, Some(&rows));
                rows.write(job.level, window, surface);
                if self.view.straight_alpha {
                    rows.unmultiply(window);
                }
            }
        });
    }

    /// The job of painting the picture of the pass at this operation, or else the target.
    pub fn job(&self, level: Level, store: &'a Store, pass: Option<usize>) -> BandJob<'a> {
        let plan = self.plan;
        let View { background, equations, .. } = *self.view;
        let whole = BandJob { level, plan, store, ops: 0..plan.ops.len(), corner: (0, 0), background, equations };
        match pass.map(|op| (op, &plan.ops[op])) {
            Some((op, Op::Paste(pass))) => BandJob {
                ops: op + 1..plan.extents[op].next as usize,
                corner: (pass.frame.left, pass.frame.top),
                background: Background::Color(Color::TRANSPARENT),
                ..whole
            },
            _ => whole,
        }
    }
}
