//! The renderer: threads, caches and the memory of the last frame.

use std::num::NonZeroUsize;

use acetate_scene::{Filter, Image, LimitError, Limits, NodeId, Scene};
use fearless_simd::Level;
use rayon::{ThreadPool, ThreadPoolBuilder};
use rustc_hash::FxHashMap;

use crate::executor::{Executor, Worker};
use crate::filter;
use crate::frame::Frame;
use crate::inspect::Inspector;
use crate::picture::Offscreen;
use crate::plan::{Damage, Mark, Plan};
use crate::profile::lap;
use crate::store::Store;
use crate::target::Layout;
use crate::{Background, GroupRecord, PixelRect, Profile, Target, Touch, View};

/// Waking threads takes about as long as painting this many pixels.
const WORTH_THREADS: u64 = 1 << 19;

/// Draws scenes. The picture never depends on the threads, the SIMD level or the caches.
pub struct Renderer {
    level: Level,
    pool: Option<ThreadPool>,
    workers: Vec<Worker>,
    cache_budget: usize,
    plan: Plan,
    store: Store,
    damage: Damage,
    changed: Vec<PixelRect>,
    last_frame: Option<LastFrame>,
    last_marks: Vec<Mark>,
    profile: Option<Profile>,
}

/// What the target shows.
#[derive(Clone, Copy, PartialEq)]
struct LastFrame {
    revision: u64,
    view: View,
    layout: Layout,
}

impl Renderer {
    /// The memory that caches may keep between frames, unless set otherwise.
    pub const DEFAULT_CACHE_BUDGET: usize = 96 << 20;

    /// A renderer with a pool of its own. With one thread, or if the system grants no more, it
    /// works on the caller's.
    pub fn new(threads: NonZeroUsize) -> Self {
        let builder =
            ThreadPoolBuilder::new().num_threads(threads.get().min(256) - 1).thread_name(|i| format!("acetate-{i}"));
        let pool = (threads.get() > 1)
            .then(|| builder.build())
            .and_then(|pool| pool.inspect_err(|error| log::warn!("drawing on one thread: {error}")).ok());
        Self {
            level: Level::new(),
            workers: (0..pool.as_ref().map_or(1, |pool| 1 + pool.current_num_threads()))
                .map(|_| Worker::default())
                .collect(),
            pool,
            cache_budget: Self::DEFAULT_CACHE_BUDGET,
            plan: Plan::default(),
            store: Store::default(),
            damage: Damage::default(),
            changed: Vec::new(),
            last_frame: None,
            last_marks: Vec::new(),
            profile: None,
        }
    }

    /// Uses this SIMD level instead of the best one.
    pub fn set_simd_level(&mut self, level: Level) {
        self.level = level;
    }

    /// Sets the memory that caches may keep between frames.
    pub fn set_cache_budget(&mut self, bytes: usize) {
        self.cache_budget = bytes;
    }

    /// The memory that caches hold now.
    pub fn cache_bytes(&self) -> usize {
        self.store.bytes()
    }

    /// The memory of group buffers and filter planes: the most that any frame has needed.
    pub fn scratch_bytes(&self) -> usize {
        self.workers.iter().map(|worker| worker.painter.bytes() + worker.planes.bytes() + worker.spares.bytes()).sum()
    }

    /// Starts adding to `profile`, or stops profiling. Returns the one that was being added to.
    pub fn replace_profile(&mut self, profile: Option<Profile>) -> Option<Profile> {
        std::mem::replace(&mut self.profile, profile)
    }

    /// Like [`Renderer::update`], and adds an estimate of the work that each node caused, in pixels painted.
    pub fn update_counting(
        &mut self,
        scene: &Scene,
        view: &View,
        target: &mut Target,
        count: impl FnMut((NodeId, u64)),
    ) -> Result<&[PixelRect], LimitError> {
        self.store.work_by_node = Some(FxHashMap::default());
        self.update(scene, view, target)?;
        self.store.work_by_node.take().into_iter().flatten().for_each(count);
        Ok(&self.changed)
    }

    /// Makes the next [`Renderer::update`] draw everything.
    pub fn invalidate(&mut self) {
        self.last_frame = None;
    }

    /// Draws the whole picture.
    pub fn render(&mut self, scene: &Scene, view: &View, target: &mut Target) -> Result<(), LimitError> {
        self.invalidate();
        self.update(scene, view, target).map(drop)
    }

    /// Draws what has changed since the last picture, which `target` must still hold. Returns
    /// rectangles that hold every pixel it wrote. After an error the target is as it was.
    pub fn update(&mut self, scene: &Scene, view: &View, target: &mut Target) -> Result<&[PixelRect], LimitError> {
        let this_frame = LastFrame { revision: scene.revision(), view: *view, layout: target.layout };
        let last_frame = self.last_frame.take().filter(|last| {
            let setting = |view: &View| (view.background, view.equations, view.clip, view.straight_alpha);
            (last.layout, setting(&last.view)) == (target.layout, setting(view)) && !view.background.is_in_target()
        });
        self.changed.clear();
        let bitmaps_changed = self.plan.bitmaps.iter().any(|(bitmap, revision)| bitmap.revision() != *revision);
        if last_frame != Some(this_frame) || bitmaps_changed {
            let drawn = self.draw(scene, view, target, last_frame.is_some());
            // A plan holds on to images, and a change to one that is held would have to copy it.
            self.plan.ops.clear();
            drawn.inspect_err(|_| self.store = Store::default())?;
        }
        self.last_frame = Some(this_frame);
        Ok(&self.changed)
    }

    fn draw(&mut self, scene: &Scene, view: &View, target: &mut Target, only_changes: bool) -> Result<(), LimitError> {
        scene.limits().check_stage(target.width(), target.height())?;
        lap(&mut self.profile, |_| None);
        let whole = target.layout.rect();
        std::mem::swap(&mut self.plan.marks, &mut self.last_marks);
        self.plan.build(scene, view, whole)?;
        if only_changes {
            self.damage.set_difference(whole, &self.last_marks, &self.plan.marks);
        } else if view.background == Background::Backdrop {
            self.damage.set_difference(whole, &[], &self.plan.marks);
        } else {
            self.damage.set_whole(whole);
        }
        if self.damage.bounds().is_empty() {
            lap(&mut self.profile, |profile| Some(&mut profile.plan));
            return Ok(());
        }
        self.damage.rectangles(&mut self.changed);
        let Self { plan, store, damage, profile, .. } = self;
        store.prepare(scene, plan, damage.bounds(), |bounds| damage.touches(bounds))?;
        lap(profile, |profile| Some(&mut profile.plan));

        let damaged: u64 = self.changed.iter().map(PixelRect::area).sum();
        let work = 4 * damaged + store.cost.work();
        let frame = Frame { scene, view, plan };
        let pool = self.pool.as_ref().filter(|_| work >= WORTH_THREADS);
        let executor = &mut Executor::new(self.level, pool, &mut self.workers);
        frame.scan(executor, store)?;
        lap(profile, |profile| Some(&mut profile.scan));
        frame.run_passes(executor, store);
        lap(profile, |profile| Some(&mut profile.passes));
        frame.paint(executor, store, damage, target);
        lap(profile, |profile| Some(&mut profile.paint));
        store.end_frame(self.cache_budget);
        lap(profile, |profile| Some(&mut profile.plan));
        Ok(())
    }

    /// What every group does in a picture of this size, each after the groups inside it. Pixels
    /// are kept for the nodes that `keep_pixels` picks; the others only get digests.
    pub fn groups(
        &mut self,
        scene: &Scene,
        view: &View,
        size: (u32, u32),
        keep_pixels: impl Fn(NodeId) -> bool + Sync,
    ) -> Result<Vec<GroupRecord>, LimitError> {
        self.inspect(scene, view, size, |inspector| inspector.groups(None, &keep_pixels))
    }

    /// Like [`Renderer::groups`], for one node and with its pixels.
    pub fn group(
        &mut self,
        scene: &Scene,
        view: &View,
        size: (u32, u32),
        node: NodeId,
    ) -> Result<Vec<GroupRecord>, LimitError> {
        self.inspect(scene, view, size, |inspector| inspector.groups(Some(node), &|_| true))
    }

    /// Each draw and blend that touches one pixel of a picture of this size, in order. The last
    /// result is the pixel. It is empty outside the picture, and on [`Background::Keep`].
    pub fn history(
        &mut self,
        scene: &Scene,
        view: &View,
        size: (u32, u32),
        (x, y): (i32, i32),
    ) -> Result<Vec<Touch>, LimitError> {
        self.inspect(scene, view, size, |inspector| inspector.history(x, y))
    }

    fn inspect<T>(
        &mut self,
        scene: &Scene,
        view: &View,
        (width, height): (u32, u32),
        look: impl FnOnce(&mut Inspector) -> T,
    ) -> Result<T, LimitError> {
        scene.limits().check_stage(width, height)?;
        let target = PixelRect::new(0, 0, width as i32, height as i32);
        let mut plan = Plan::default();
        let mut store = Store::default();
        plan.build(scene, view, target)?;
        store.thorough = true;
        store.prepare(scene, &plan, target, |_| true)?;
        let frame = Frame { scene, view, plan: &plan };
        let executor = &mut Executor::new(self.level, self.pool.as_ref(), &mut self.workers);
        frame.scan(executor, &mut store)?;
        frame.run_passes(executor, &mut store);
        Ok(look(&mut Inspector { frame, store: &store, executor, target }))
    }

    /// Filters `image` at a zoom of 1. The result covers [`filter_bounds`] of the image's rectangle.
    pub fn filter_image(&mut self, image: &Image, filters: &[Filter], limits: &Limits) -> Result<Image, LimitError> {
        let content = PixelRect::new(0, 0, image.width() as i32, image.height() as i32);
        let frame = filter_bounds(filters, content);
        if frame.is_empty() {
            return Ok(Image::default());
        }
        limits.check_bitmap(frame.width(), frame.height())?;
        LimitError::check("filter work", frame.area().saturating_mul(filter::work(filters)), limits.filter_work)?;
        let mut picture = Offscreen::default();
        let executor = &mut Executor::new(self.level, self.pool.as_ref(), &mut self.workers);
        picture.resize(frame.width(), frame.height(), &mut executor.workers[0].spares);
        picture.write(executor, content.shifted(-frame.left, -frame.top), image.pixels());
        filter::apply(executor, filters, 1.0, &mut picture, frame, content);
        let (pixels, stride) = picture.unroll(self.level, &mut self.workers[0].planes.rows);
        let rows = pixels.chunks(stride).take(frame.height() as usize);
        let pixels = rows.flat_map(|row| &row[..frame.width() as usize]).copied().collect();
        Ok(Image::from_pixels(frame.width(), frame.height(), pixels).unwrap_or_default())
    }
}

/// The pixels that `filters`, at a zoom of 1, can make of those in `content`.
pub fn filter_bounds(filters: &[Filter], content: PixelRect) -> PixelRect {
    filter::bounds(filters, content, 1.0)
}

/// The pixels from which `filters`, at a zoom of 1, make those in `area`.
pub fn filter_source(filters: &[Filter], area: PixelRect) -> PixelRect {
    filter::source_area(filters, area, 1.0)
}

impl std::fmt::Debug for Renderer {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Renderer")
            .field("level", &self.level)
            .field("threads", &self.workers.len())
            .finish_non_exhaustive()
    }
}
