//! Watching the renderer at work: every group's buffers, and the history of one pixel.
//!
//! Both run the very operations that a frame does, one at a time, and look at the surfaces in
//! between. An ordinary frame pays nothing for them.

use std::collections::BTreeMap;

use acetate_blend::{BlendMode, Pixel};
use acetate_scene::{Image, NodeId};

use crate::executor::Executor;
use crate::frame::Frame;
use crate::plan::{Blending, Op};
use crate::raster::{BAND, BandJob, Watched};
use crate::store::Store;
use crate::{Background, PixelRect};

/// What happened where a node's buffer met the one beneath it.
#[derive(Clone, Debug)]
pub struct GroupRecord {
    /// The node. One with a soft mask has several records, of which the last is the outermost.
    pub node: NodeId,
    /// Its mode.
    pub mode: BlendMode,
    /// The part of the target that the pictures cover.
    pub bounds: PixelRect,
    /// The node's finished buffer, after filters and colour transform and before a hard mask.
    pub source: Buffer,
    /// The buffer beneath, before the blend.
    pub backdrop: Buffer,
    /// The buffer beneath, after the blend.
    pub result: Buffer,
}

/// One of a group's three pictures.
#[derive(Clone, Debug)]
pub struct Buffer {
    /// FNV-1a over the column, row and bytes of each pixel that is not transparent. Baselines store
    /// it, so it must never be computed otherwise.
    pub digest: u64,
    /// The pixels, if they were asked for.
    pub image: Option<Image>,
}

/// One thing that happened to a pixel of some buffer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Touch {
    /// What happened.
    pub action: Action,
    /// The node that was drawn, filtered or blended; the root for the background.
    pub node: NodeId,
    /// The node whose buffer was changed, or none for the target.
    pub buffer: Option<NodeId>,
    /// How many buffers lie between that one and the target.
    pub nesting: u32,
    /// The mode; normal unless a buffer is blended.
    pub mode: BlendMode,
    /// How many of the pixel's sixteen samples the outline and the masks let the source reach.
    pub samples: u8,
    /// The paint, or the finished pixel of the buffer that is blended.
    pub source: Pixel,
    /// The pixel before, with its samples averaged.
    pub destination: Pixel,
    /// The pixel after, with its samples averaged.
    pub result: Pixel,
}

/// The kinds of [`Touch`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    /// The target was cleared to the background.
    Background,
    /// A fill or a stroke was painted.
    Draw,
    /// A node's filters turned its buffer's `destination` into `result`.
    Filter,
    /// A node's buffer was blended onto the one beneath.
    Blend,
}

impl Buffer {
    fn new(bounds: PixelRect, keep: bool) -> Self {
        Self {
            digest: 0xCBF2_9CE4_8422_2325,
            image: keep.then(|| Image::filled(bounds.width(), bounds.height(), [0; 4])),
        }
    }

    /// Takes the pixels of `area`, within `bounds`, from the top down.
    fn record(&mut self, bounds: PixelRect, area: PixelRect, pixels: &[Pixel]) {
        for (y, row) in (area.top..).zip(pixels.chunks(area.width() as usize)) {
            for (x, pixel) in (area.left..).zip(row).filter(|(_, pixel)| pixel[3] > 0) {
                for byte in [x.to_le_bytes(), y.to_le_bytes(), *pixel].as_flattened() {
                    self.digest = (self.digest ^ u64::from(*byte)).wrapping_mul(0x0100_0000_01B3);
                }
            }
            if let Some(image) = &mut self.image {
                let start = (y - bounds.top) as usize * bounds.width() as usize + (area.left - bounds.left) as usize;
                image.pixels_mut()[start..][..row.len()].copy_from_slice(row);
            }
        }
    }
}

/// A frame whose coverage and pictures are all at hand.
pub(crate) struct Inspector<'a, 'c> {
    pub frame: Frame<'a>,
    pub store: &'a Store,
    pub executor: &'a mut Executor<'c>,
    pub target: PixelRect,
}

/// The target or the picture of a pass, and where it lies on the target.
#[derive(Clone, Copy)]
struct PassTarget {
    pass: Option<usize>,
    place: PixelRect,
}

impl<'a> Inspector<'a, '_> {
    /// The groups in the order in which they are finished: each after all those inside it.
    /// With `only`, no time goes into the records of other nodes.
    pub fn groups(&mut self, only: Option<NodeId>, keep_pixels: &dyn Fn(NodeId) -> bool) -> Vec<GroupRecord> {
        let is_wanted = |node| only.is_none_or(|only| only == node);
        let plan = self.frame.plan;
        let target = self.target;
        let mut records = BTreeMap::new();
        let mut pass_targets = vec![PassTarget { pass: None, place: target }];
        while let Some(pass_target) = pass_targets.pop() {
            let job = self.job(pass_target);
            let shown = pass_target.place.intersection(target).shifted(-pass_target.place.left, -pass_target.place.top);
            let mut found = Vec::new();
            for top in (shown.top..shown.bottom).filter(|&y| y == shown.top || y % BAND as i32 == 0) {
                let window =
                    PixelRect { top, bottom: shown.bottom.min((top / BAND as i32 + 1) * BAND as i32), ..shown };
                self.executor.workers[0].painter.watch(
                    &job,
                    window,
                    // A pass is always looked at, for the groups inside it.
                    |index| {
                        matches!(plan.ops[index], Op::Paste(_))
                            || plan.ops[index].blending().is_some_and(|it| is_wanted(it.node))
                    },
                    |seen| {
                        let Some(Blending { node, mode, .. }) = plan.ops[seen.op].blending() else { return };
                        let on_target = |rect: PixelRect| rect.shifted(pass_target.place.left, pass_target.place.top);
                        let bounds = on_target(seen.bounds.intersection(shown));
                        // An inner operation can end where an outer one does, but it starts later.
                        let record = records
                            .entry((plan.extents[seen.op].next, std::cmp::Reverse(seen.op)))
                            .or_insert_with(|| {
                                found.extend(PassTarget::of_pass(&plan.ops[seen.op], seen.op, pass_target, &job));
                                let [source, backdrop, result] =
                                    [(); 3].map(|()| Buffer::new(bounds, is_wanted(node) && keep_pixels(node)));
                                GroupRecord { node, mode, bounds, source, backdrop, result }
                            });
                        if !is_wanted(node) {
                            return;
                        }
                        record.source.record(bounds, on_target(seen.area), &seen.source);
                        record.backdrop.record(bounds, on_target(seen.area), &seen.before);
                        record.result.record(bounds, on_target(seen.area), &seen.after);
                    },
                );
            }
            pass_targets.append(&mut found);
        }
        records.into_values().filter(|record| is_wanted(record.node)).collect()
    }

    /// All that touched the target's pixel at `x`, `y`, in order. The last result is the pixel.
    pub fn history(&mut self, x: i32, y: i32) -> Vec<Touch> {
        let view = self.frame.view;
        let Background::Color(color) = view.background else { return Vec::new() };
        if !self.target.contains(x, y) {
            return Vec::new();
        }
        let node = view.root;
        let color = color.premultiplied();
        let mode = BlendMode::NORMAL;
        let action = Action::Background;
        let destination = [0; 4];
        let background = Touch {
            action,
            node,
            buffer: None,
            nesting: 0,
            mode,
            samples: 16,
            source: color,
            destination,
            result: color,
        };
        let mut history = vec![background];
        self.trace(PassTarget { pass: None, place: self.target }, (x, y), &background, &mut history);
        history
    }

    /// Adds what happened on one target, whose own buffer `base` names.
    fn trace(&mut self, pass_target: PassTarget, (x, y): (i32, i32), base: &Touch, history: &mut Vec<Touch>) {
        let plan = self.frame.plan;
        let job = self.job(pass_target);
        let mut seen: Vec<Watched> = Vec::new();
        let window = PixelRect::new(x, y, x + 1, y + 1).shifted(-pass_target.place.left, -pass_target.place.top);
        self.executor.workers[0].painter.watch(&job, window, |_| true, |watched| seen.push(watched));
        for watched in seen {
            let op = &plan.ops[watched.op];
            let (action, node, mode) = match (op, op.blending()) {
                (_, Some(blending)) => (Action::Blend, blending.node, blending.mode),
                (Op::Draw { node, .. }, _) if watched.samples != 0 => (Action::Draw, *node, BlendMode::NORMAL),
                _ => continue,
            };
            let enclosing =
                watched.groups.last().and_then(|&begin| plan.ops[plan.extents[begin].next as usize - 1].blending());
            let touch = Touch {
                action,
                node,
                buffer: enclosing.map(|blending| blending.node).or(base.buffer),
                nesting: base.nesting + watched.groups.len() as u32,
                mode,
                samples: watched.samples.count_ones() as u8,
                source: watched.source[0],
                destination: watched.before[0],
                result: watched.after[0],
            };
            let length = history.len();
            if let Some(inner) = PassTarget::of_pass(op, watched.op, pass_target, &job) {
                let inside = Touch {
                    buffer: Some(node),
                    nesting: touch.nesting + 1,
                    mode: BlendMode::NORMAL,
                    samples: 16,
                    ..touch
                };
                self.trace(inner, (x, y), &inside, history);
                let unfiltered = history[length..]
                    .last()
                    .filter(|last| last.nesting == inside.nesting)
                    .map_or([0; 4], |last| last.result);
                let filtered = self.store.picture(watched.op).pixel(x - inner.place.left, y - inner.place.top);
                if filtered != unfiltered {
                    history.push(Touch {
                        action: Action::Filter,
                        source: unfiltered,
                        destination: unfiltered,
                        result: filtered,
                        ..inside
                    });
                }
            }
            // A buffer in which nothing reached the pixel is left out, unless it changed it even so.
            let was_reached = history.last().is_some_and(|last| last.nesting > touch.nesting);
            if action == Action::Draw || was_reached || touch.destination != touch.result {
                history.push(touch);
            }
        }
    }

    fn job(&self, pass_target: PassTarget) -> BandJob<'a> {
        self.frame.job(self.executor.level, self.store, pass_target.pass)
    }
}

impl PassTarget {
    fn of_pass(op: &Op, index: usize, outer: Self, outer_job: &BandJob) -> Option<Self> {
        let Op::Paste(pass) = op else { return None };
        // The pixels of a plane in 3D are not those of the target.
        if pass.is_projected() {
            return None;
        }
        let x = outer.place.left - outer_job.corner.0;
        let y = outer.place.top - outer_job.corner.1;
        Some(Self { pass: Some(index), place: pass.frame.shifted(pass.origin.0 + x, pass.origin.1 + y) })
    }
}
