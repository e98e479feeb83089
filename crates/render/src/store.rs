//! What operations need before they can be painted: coverage, ramps, mipmaps and pictures.

use std::ops::Range;
use std::sync::atomic::{AtomicU64, Ordering};

use acetate_scene::{Image, LimitError, Limits, NodeId, Scene};
use rustc_hash::FxHashMap;

use crate::cache::{Cache, Cached, Slot};
use crate::executor::Executor;
use crate::filter;
use crate::key::Key;
use crate::picture::Offscreen;
use crate::plan::{Ink, Op, Pass, Plan, TextureInk};
use crate::raster::{Coverage, Ramp, halve};
use crate::{PixelRect, Quality};

/// Scanning is handed out in lots of this many outlines.
const SCANS_PER_JOB: usize = 4;

/// Projecting a pixel takes about as long as this many passes of a filter.
const PROJECTION_WORK: u64 = 8;

/// The caches, and where each operation of the present plan finds its things in them.
#[derive(Default)]
pub(crate) struct Store {
    coverages: Cache<Coverage>,
    ramps: Cache<Ramp>,
    mipmaps: Cache<Image>,
    pub pictures: Cache<Offscreen>,
    /// For each operation, its coverage or picture, and its ramp or mipmap.
    slots: Vec<(Slot, Slot)>,
    scans: Vec<(usize, Coverage)>,
    /// The passes that are still to be painted.
    pub passes: Vec<PendingPass>,
    /// The height of each, by key: an identical node that shares a picture has to wait for it too.
    pending_heights: FxHashMap<Key, u32>,
    pub cost: Cost,
    /// Each node's share of the frame's work, when someone asks.
    pub work_by_node: Option<FxHashMap<NodeId, u64>>,
    /// Whether to look inside passes whose picture is at hand already.
    pub thorough: bool,
}

pub(crate) struct PendingPass {
    pub op: usize,
    pub slot: Slot,
    /// One more than that of the highest pending pass inside it.
    pub height: u32,
    pub area: u64,
    pub picture: Offscreen,
}

/// What the present frame takes.
#[derive(Clone, Copy, Default)]
pub(crate) struct Cost {
    pub painted_pixels: u64,
    pub buffer_bytes: u64,
    pub filter_work: u64,
    /// The segments and rows of all outlines to scan.
    pub scan_work: u64,
}

impl Cost {
    /// All of it, in pixels painted. Scanning a segment or a row costs about as much as 256.
    pub fn work(&self) -> u64 {
        self.painted_pixels.saturating_add(self.filter_work).saturating_add(256 * self.scan_work)
    }

    fn check(&self, limits: &Limits) -> Result<(), LimitError> {
        LimitError::check("painted pixels", self.painted_pixels, limits.painted_pixels)?;
        LimitError::check("buffer bytes", self.buffer_bytes, limits.buffer_bytes)?;
        LimitError::check("filter work", self.filter_work, limits.filter_work)
    }
}

impl Store {
    /// Finds what the operations that meet `wanted` need, and lists what is missing.
    pub fn prepare(
        &mut self,
        scene: &Scene,
        plan: &Plan,
        area: PixelRect,
        wanted: impl Fn(PixelRect) -> bool,
    ) -> Result<(), LimitError> {
        self.slots.resize(plan.ops.len(), Default::default());
        self.scans.clear();
        self.passes.clear();
        self.pending_heights.clear();
        self.cost = Cost::default();
        // A picture is dear, so one that is not redrawn now is kept for when something crosses it.
        for op in &plan.ops {
            if let Op::Paste(pass) = op {
                self.pictures.touch(pass.key);
            }
        }
        self.gather(scene, plan, 0..plan.ops.len(), area, &wanted);
        self.cost.check(scene.limits())
    }

    /// Returns the height of the highest pending pass among `ops`.
    fn gather(
        &mut self,
        scene: &Scene,
        plan: &Plan,
        ops: Range<usize>,
        area: PixelRect,
        wanted: &dyn Fn(PixelRect) -> bool,
    ) -> u32 {
        let mut index = ops.start;
        let mut height = 0;
        while index < ops.end {
            let bounds = plan.extents[index].bounds.intersection(area);
            let next = plan.extents[index].next as usize;
            if bounds.is_empty() || !wanted(bounds) {
                index = next;
                continue;
            }
            let op = &plan.ops[index];
            let inside = match op {
                Op::Paste(pass) if self.thorough || !self.pictures.holds(pass.key) => {
                    let needed = if pass.is_projected() { PixelRect::EVERYTHING } else { pass.frame };
                    self.gather(scene, plan, index + 1..next, needed, &|_| true)
                }
                _ => 0,
            };
            let work_before = self.cost.work();
            let node = match op {
                Op::Draw { node, outline, ink } => {
                    let (slot, missing) = self.coverages.claim(outline.key);
                    if missing {
                        self.scans.push((index, std::mem::take(&mut self.coverages[slot])));
                        self.cost.scan_work += (outline.path.segments().len() + usize::from(outline.size.1)) as u64;
                    }
                    self.slots[index] = (slot, self.prepare_ink(ink));
                    Some(*node)
                }
                Op::BeginGroup => plan.ops[next - 1].blending().map(|blending| blending.node),
                Op::Paste(pass) => {
                    height = height.max(self.prepare_picture(scene, index, pass, inside + 1));
                    index = next - 1;
                    Some(pass.blending.node)
                }
                _ => None,
            };
            if let Some(node) = node {
                self.cost.painted_pixels += bounds.area();
                if let Some(work) = &mut self.work_by_node {
                    *work.entry(node).or_default() += self.cost.work() - work_before;
                }
            }
            index += 1;
        }
        height
    }

    /// Returns the height of the pending pass that makes the picture, or 0 if it is made already.
    fn prepare_picture(&mut self, scene: &Scene, op: usize, pass: &Pass, height: u32) -> u32 {
        let (slot, missing) = self.pictures.claim(pass.key);
        self.slots[op].0 = slot;
        if missing {
            let area = pass.frame.area();
            let picture = std::mem::take(&mut self.pictures[slot]);
            self.passes.push(PendingPass { op, slot, height, area, picture });
            self.pending_heights.insert(pass.key, height);
            self.cost.buffer_bytes += 4 * area;
            let work = area.saturating_mul(if pass.is_projected() {
                PROJECTION_WORK
            } else {
                filter::work(pass.filters(scene))
            });
            self.cost.filter_work = self.cost.filter_work.saturating_add(work);
        }
        self.pending_heights.get(&pass.key).copied().unwrap_or(0)
    }

    fn prepare_ink(&mut self, ink: &Ink) -> Slot {
        match ink {
            Ink::Gradient(ink) => {
                let (slot, missing) = self.ramps.claim(ink.ramp_key());
                if missing {
                    self.ramps[slot] = Ramp::new(&ink.gradient.stops, ink.gradient.linear_rgb, &ink.color);
                }
                slot
            }
            Ink::Texture(ink) if ink.halvings > 0 => {
                let (slot, missing) = self.mipmaps.claim(ink.image_key());
                if missing {
                    self.mipmaps[slot] = (1..ink.halvings).fold(halve(&ink.image), |image, _| halve(&image));
                }
                slot
            }
            _ => Slot::default(),
        }
    }

    /// Scans the outlines that have no coverage yet.
    pub fn scan(
        &mut self,
        executor: &mut Executor,
        plan: &Plan,
        quality: Quality,
        limits: &Limits,
    ) -> Result<(), LimitError> {
        let level = executor.level;
        let bytes = AtomicU64::new(self.cost.buffer_bytes);
        executor.run(self.scans.chunks_mut(SCANS_PER_JOB), |worker, scans| {
            for (op, coverage) in scans {
                if let Op::Draw { outline, .. } = &plan.ops[*op]
                    && bytes.load(Ordering::Relaxed) <= limits.buffer_bytes
                {
                    worker.scanner.scan(level, outline, &plan.slices, quality, coverage);
                    bytes.fetch_add(coverage.bytes() as u64, Ordering::Relaxed);
                }
            }
        });
        for (op, coverage) in self.scans.drain(..) {
            self.coverages[self.slots[op].0] = coverage;
        }
        self.cost.buffer_bytes = bytes.into_inner();
        self.cost.check(limits)
    }

    /// Lets go of what is no longer wanted, and of enough more to stay within `budget` bytes.
    pub fn end_frame(&mut self, budget: usize) {
        self.ramps.end_frame(budget / 32);
        self.coverages.end_frame(budget / 4);
        self.mipmaps.end_frame(budget / 4);
        self.pictures
            .end_frame(budget.saturating_sub(self.ramps.bytes() + self.coverages.bytes() + self.mipmaps.bytes()));
    }

    pub fn bytes(&self) -> usize {
        self.ramps.bytes() + self.coverages.bytes() + self.mipmaps.bytes() + self.pictures.bytes()
    }

    #[inline]
    pub fn coverage(&self, op: usize) -> &Coverage {
        &self.coverages[self.slots[op].0]
    }

    pub fn picture(&self, op: usize) -> &Offscreen {
        &self.pictures[self.slots[op].0]
    }

    pub fn ramp(&self, op: usize) -> &Ramp {
        &self.ramps[self.slots[op].1]
    }

    pub fn texels<'a>(&'a self, op: usize, ink: &'a TextureInk) -> &'a Image {
        if ink.halvings == 0 { &ink.image } else { &self.mipmaps[self.slots[op].1] }
    }
}
