//! The walk over the scene that applies Flash's rules for groups, masks and caching.

use std::sync::LazyLock;

use acetate_blend::{BlendMode, FlashMode};
use acetate_scene::{
    BoundsKind, ColorTransform, Draw, FillRule, Homography, LimitError, Matrix, Node, NodeId, Paint, Path, Rect, Scene,
    Style,
};
use slotmap::Key as _;

use super::ink::Setting;
use super::outline::{on_grid, snapped};
use super::part::Progress;
use super::slice::is_bitmap_fill;
use super::{Blending, Extent, Finish, Ink, Mark, Op, Outline, Part, Pass, Plan, Slice, Tool, acts_where_transparent};
use crate::Quality;
use crate::key::Key;
use crate::rect::FARTHEST;
use crate::rounding::round;
use crate::{PixelRect, View, filter};

/// A node with more draws and children than this gets bounds of its own for bands to skip by.
const BATCH_FROM: usize = 4;

/// A pass is cropped only at multiples of this, so that its picture is reused after a small move.
const PASS_CROP_STEP: i32 = 128;

/// Flash rounds a translation to quarter pixels at every level of the tree, not just at the leaf.
const SNAPS_PER_PIXEL: f64 = 4.0;

/// Coverage and masks count columns in 16 bits.
const LONGEST_SIDE: u64 = 65_000;

static UNIT_SQUARE: LazyLock<Path> = LazyLock::new(|| Path::rect(Rect::new(0.0, 0.0, 1.0, 1.0)));

/// The bounds of what was planned, also of the part that was left out for being unseen.
pub(super) type Planned = Result<PixelRect, LimitError>;

/// What a node inherits.
#[derive(Clone, Copy)]
pub(super) struct Context<'a> {
    pub matrix: Matrix,
    pub color: ColorTransform,
    /// The part of the buffer that exists.
    pub frame: PixelRect,
    /// The part of the frame that masks let through.
    pub visible: PixelRect,
    /// Where the target's corner lies in the buffer.
    pub target_corner: (f64, f64),
    /// Names the groups and masks all around.
    pub surroundings: Key,
    /// The 9-slice grid that moves this artwork.
    pub sliced: Option<&'a Sliced>,
    pub in_mask: bool,
    pub on_opaque_stage: bool,
    /// Whether the node is placed by its projection, and not by `matrix`.
    pub is_spatial: bool,
    /// Within a plane in 3D, what leads to its picture from the space that the root is placed in.
    pub plane: Option<&'a Homography>,
    /// Within a mask in 3D, what follows `matrix`.
    pub warp: Option<&'a Homography>,
    /// How many nodes and masks the walk is inside.
    pub depth: u32,
}

pub(super) struct Sliced {
    pub slice: Slice,
    /// From the sliced clip to pixels.
    pub matrix: Matrix,
    /// The same without the clip's own scale, which strokes ignore.
    pen_matrix: Matrix,
}

pub(super) struct Planner<'a> {
    pub scene: &'a Scene,
    pub view: &'a View,
    pub plan: &'a mut Plan,
    /// Covers every operation so far in the present pass, and names no node, so identical nodes share a picture.
    digest: Key,
    visits: u64,
    progress: Progress,
    /// The masks by reference that are being planned, so that none is entered twice.
    references: Vec<NodeId>,
}

impl Plan {
    /// Plans `view` of `scene` for a target that covers `frame`.
    pub fn build(&mut self, scene: &Scene, view: &View, frame: PixelRect) -> Result<(), LimitError> {
        self.ops.clear();
        self.extents.clear();
        self.slices.clear();
        self.marks.clear();
        self.bitmaps.clear();
        let frame = view.clip.map_or(frame, |clip| clip.intersection(frame));
        let context = Context {
            matrix: view.matrix,
            color: ColorTransform::IDENTITY,
            frame,
            visible: frame,
            target_corner: (0.0, 0.0),
            surroundings: Key::default(),
            sliced: None,
            in_mask: false,
            on_opaque_stage: view.background.is_opaque(),
            is_spatial: false,
            plane: None,
            warp: None,
            depth: 0,
        };
        let mut planner = Planner {
            scene,
            view,
            plan: self,
            digest: Key::default(),
            visits: 0,
            progress: view.part.start(),
            references: Vec::new(),
        };
        planner.node(view.root, &context).map(drop)
    }
}

impl Planner<'_> {
    fn node(&mut self, id: NodeId, outer: &Context) -> Planned {
        let part = self.view.part;
        if part == Part::default() || outer.in_mask {
            return self.whole_node(id, outer);
        }
        let is_left_out = part.is_bounded_by(id) || self.progress == Progress::Past;
        let bounds = if is_left_out { PixelRect::EMPTY } else { self.whole_node(id, outer)? };
        self.progress = self.progress.max(part.after(self.scene, id));
        Ok(bounds)
    }

    fn whole_node(&mut self, id: NodeId, outer: &Context) -> Planned {
        let Some(node) = self.scene.get(id).filter(|node| node.visible || outer.in_mask) else {
            return Ok(PixelRect::EMPTY);
        };
        let needs_buffer_beneath = matches!(node.blend, BlendMode::Flash(FlashMode::Alpha | FlashMode::Erase));
        if needs_buffer_beneath && outer.on_opaque_stage && !outer.in_mask {
            return Ok(PixelRect::EMPTY);
        }
        self.count_visit()?;
        let outer = &self.deeper(outer)?;

        let Some(mask) = self.scene.mask(id).filter(|mask| !self.references.contains(mask)) else {
            return self.composed(id, node.blend, outer);
        };
        if !outer.in_mask && self.is_softly_masked(id, mask, outer) {
            return self.softly_masked(id, mask, outer);
        }
        let plan_mask = |planner: &mut Self, context: &Context| planner.referenced_mask(mask, context);
        self.masked(id, outer, plan_mask, |planner, context| planner.composed(id, node.blend, context))
    }

    /// The node through its buffer, if it has one.
    fn composed(&mut self, id: NodeId, mode: BlendMode, outer: &Context) -> Planned {
        let node = &self.scene[id];
        let is_spatial = outer.is_spatial || node.matrix_3d.is_some();
        let matrix = if is_spatial { Matrix::IDENTITY } else { outer.matrix * node.matrix };
        let matrix = snapped(matrix, if node.pixel_snapping.applies(&matrix) { 1.0 } else { SNAPS_PER_PIXEL });
        let inner = Context { matrix, color: outer.color * node.color, is_spatial, ..*outer };
        let blending = Blending { node: id, mode, color: inner.color };
        if !inner.matrix.is_finite() {
            Ok(PixelRect::EMPTY)
        } else if outer.in_mask {
            self.content(id, &inner)
        } else if node.is_cached() && self.fits_in_cache(id, &inner.matrix) {
            self.pass(blending, &inner)
        } else if mode != BlendMode::NORMAL {
            self.group(blending, &inner, |planner, context| planner.content(id, context))
        } else {
            self.content(id, &inner)
        }
    }

    /// The background, artwork and children of a node that `context` has placed.
    pub fn content(&mut self, id: NodeId, context: &Context) -> Planned {
        if context.is_spatial {
            return self.spatial_content(id, &Context { sliced: None, ..*context });
        }
        let node = &self.scene[id];
        let Some(window) = node.scroll_rect else { return self.unscrolled_content(id, context) };
        let matrix = context.matrix * Matrix::translate(-window.left, -window.top);
        // Inside a mask, a scroll rectangle moves and does not crop.
        if context.in_mask {
            return self.unscrolled_content(id, &Context { matrix, ..*context });
        }
        let window_matrix = context.matrix * Matrix::scale(window.width(), window.height());
        self.masked(
            id,
            context,
            |planner, context| planner.square(id, window_matrix, Paint::Solid(Default::default()), context),
            |planner, context| planner.unscrolled_content(id, &Context { matrix, ..*context }),
        )
    }

    pub fn unscrolled_content(&mut self, id: NodeId, context: &Context) -> Planned {
        let node = &self.scene[id];
        let children = self.scene.children(id);
        let draws = node.shape.as_ref().map_or(&[][..], |shape| shape.draws());
        let batch = (draws.len() + children.len() > BATCH_FROM).then(|| self.open(Op::Batch));
        let mut bounds = PixelRect::EMPTY;
        if let Some(color) = node.opaque_background.filter(|_| !context.in_mask) {
            let area = PixelRect::enclosing(self.scene.bounds(id, context.matrix, BoundsKind::Drawn));
            bounds = self.square(id, covering(area), Paint::Solid(color), context)?;
        }
        let own_grid = self.sliced(id, node, context);
        let artwork = Context { sliced: own_grid.as_ref().or(context.sliced), ..*context };
        bounds = bounds.union(self.artwork(id, draws, &artwork)?);
        if !children.is_empty() {
            bounds = bounds.union(self.children(children, &Context { sliced: own_grid.as_ref(), ..*context })?);
        }
        if let Some(batch) = batch {
            self.close(batch, None, bounds, context);
        }
        Ok(bounds)
    }

    pub fn artwork(&mut self, id: NodeId, draws: &[Draw], context: &Context) -> Planned {
        draws.iter().try_fold(PixelRect::EMPTY, |bounds, draw| Ok(bounds.union(self.draw(id, draw, context)?)))
    }

    fn sliced(&self, id: NodeId, node: &Node, context: &Context) -> Option<Sliced> {
        let slice = Slice::of(self.scene, id).filter(|_| !context.in_mask)?;
        let unscale = Matrix::scale(1.0 / node.matrix.a, 1.0 / node.matrix.d);
        Some(Sliced { slice, matrix: context.matrix, pen_matrix: context.matrix * unscale })
    }

    /// Siblings, among which clip layers open masks. A clip layer inside another's range stays cut
    /// by it over its own whole range, so the masks form a stack.
    pub fn children(&mut self, children: &[NodeId], outer: &Context) -> Planned {
        let scene = self.scene;
        let mut siblings = children.iter().copied().filter(|&child| scene.masked(child).is_none()).peekable();
        self.children_up_to(i32::MAX, &mut siblings, outer)
    }

    fn children_up_to(
        &mut self,
        last_depth: i32,
        siblings: &mut std::iter::Peekable<impl Iterator<Item = NodeId>>,
        outer: &Context,
    ) -> Planned {
        let mut bounds = PixelRect::EMPTY;
        while let Some(id) = siblings.next_if(|&id| self.scene[id].depth <= last_depth) {
            let child = &self.scene[id];
            let child_bounds = match (child.clip_depth, outer.sliced) {
                // Inside a mask, a clip layer is only more of the mask's artwork.
                (Some(_), _) if outer.in_mask => self.node(id, outer)?,
                (Some(clip_depth), _) if self.has_content(id) => self.masked(
                    id,
                    outer,
                    |planner, context| planner.node(id, context),
                    |planner, context| planner.children_up_to(clip_depth, siblings, context),
                )?,
                (Some(_), _) => PixelRect::EMPTY,
                (None, Some(grid)) if (child.sliced_by_parent || self.is_sliced_bitmap(id)) && !child.is_cached() => {
                    let sliced = Sliced {
                        slice: grid.slice.after(child.matrix),
                        pen_matrix: grid.pen_matrix * child.matrix,
                        ..*grid
                    };
                    self.node(id, &Context { sliced: Some(&sliced), ..*outer })?
                }
                (None, Some(_)) => self.node(id, &Context { sliced: None, ..*outer })?,
                (None, None) => self.node(id, outer)?,
            };
            bounds = bounds.union(child_bounds);
        }
        Ok(bounds)
    }

    /// An empty sprite used as a clip layer does not mask. One that holds an empty sprite does, and hides all.
    fn has_content(&self, id: NodeId) -> bool {
        self.scene[id].shape.is_some() || !self.scene.children(id).is_empty()
    }

    pub fn draw(&mut self, node: NodeId, draw: &Draw, context: &Context) -> Planned {
        if self.progress != Progress::Within && !context.in_mask {
            return Ok(PixelRect::EMPTY);
        }
        if let Some(sliced) = context.sliced.filter(|_| self.view.slices_bitmaps && is_bitmap_fill(draw)) {
            return self.sliced_bitmap(node, draw, sliced, context);
        }
        if let Some(warp) = context.warp {
            return self.warped_draw(node, draw, warp, context);
        }
        self.count_visit()?;
        let matrix = context.matrix * draw.matrix;
        let by_area = draw.is_device_glyph && context.sliced.is_none() && is_small_and_upright(draw, &matrix);
        let quality = if by_area { Quality::Low } else { self.view.quality };
        let slice = context.sliced.map(|sliced| sliced.slice.after(draw.matrix));
        let tool = match &draw.style {
            Style::Fill(_) if by_area => Tool::Area,
            Style::Fill(rule) => Tool::Fill(*rule),
            Style::Stroke(_) if context.in_mask => return Ok(PixelRect::EMPTY),
            Style::Stroke(stroke) => {
                Tool::pen(stroke, &context.sliced.map_or(matrix, |sliced| sliced.pen_matrix), quality)
            }
        };
        let grid_matrix = on_grid(context.sliced.map_or(&matrix, |sliced| &sliced.matrix), quality);
        let path_bounds = slice.as_ref().map_or(draw.path.bounds(), |slice| slice.apply_rect(draw.path.bounds()));
        let bounds = tool.bounds(path_bounds, &grid_matrix, quality);
        if !bounds.overlaps(context.visible) || !grid_matrix.is_finite() {
            return Ok(bounds);
        }
        let setting = Setting { scene: self.scene, matrix, color: &context.color, quality };
        let ink = if context.in_mask {
            Some(Ink::Solid([255; 4]))
        } else {
            Ink::new(&draw.paint, &setting, &mut self.plan.bitmaps)
        };
        let Some(ink) = ink else { return Ok(bounds) };

        let window = bounds.intersection(context.frame);
        check_side(window)?;
        let mut outline = Outline::new(&draw.path, grid_matrix, tool, window, quality);
        if let Some(slice) = slice {
            outline.key = outline.key.with(slice.key().0);
            outline.slice = Some(self.plan.slices.len() as u32);
            self.plan.slices.push(slice);
        }
        self.mark(outline.key.with(ink.key().0).with_pair(window.left, window.top), window, context);
        self.push(Op::Draw { node, outline, ink }, window);
        Ok(bounds)
    }

    /// The unit square under `matrix`.
    pub fn square(&mut self, node: NodeId, matrix: Matrix, paint: Paint, context: &Context) -> Planned {
        let square = Draw::fill(UNIT_SQUARE.clone(), FillRule::NonZero, paint);
        self.draw(node, &square, &Context { matrix, sliced: None, ..*context })
    }

    /// `content` cut, sample by sample, to the fills of `mask`.
    pub fn masked(
        &mut self,
        id: NodeId,
        outer: &Context,
        mask: impl FnOnce(&mut Self, &Context) -> Planned,
        content: impl FnOnce(&mut Self, &Context) -> Planned,
    ) -> Planned {
        let outer = &self.deeper(outer)?;
        let op = self.open(Op::BeginMask);
        let surroundings = outer.surroundings.with(id.data().as_ffi());
        let mask_bounds =
            mask(self, &Context { surroundings: surroundings.with(0), in_mask: true, sliced: None, ..*outer })?;
        self.open(Op::ApplyMask);
        let visible = outer.visible.intersection(mask_bounds);
        let content_bounds = content(self, &Context { surroundings: surroundings.with(1), visible, ..*outer })?;
        let bounds = content_bounds.intersection(mask_bounds);
        self.close(op, Some(Op::EndMask), bounds, outer);
        Ok(bounds)
    }

    /// A mask by reference keeps its own place in the world, and no clip layer above it cuts it.
    fn referenced_mask(&mut self, mask: NodeId, context: &Context) -> Planned {
        let Some(root_from_world) = self.scene.parent_world_matrix(self.view.root).inverse() else {
            return Ok(PixelRect::EMPTY);
        };
        let target = Matrix::translate(context.target_corner.0, context.target_corner.1) * self.view.matrix;
        let matrix = target * root_from_world * self.scene.parent_world_matrix(mask);
        let is_spatial = context.plane.is_some() || self.scene.is_in_3d(mask);
        self.references.push(mask);
        let bounds = self.composed(mask, BlendMode::NORMAL, &Context { matrix, is_spatial, warp: None, ..*context });
        self.references.pop();
        bounds
    }

    /// Whether a node and its mask are both cached, and small enough for that.
    fn is_softly_masked(&self, id: NodeId, mask: NodeId, outer: &Context) -> bool {
        self.scene[id].is_cached()
            && self.scene[mask].is_cached()
            && self.fits_in_cache(id, &(outer.matrix * self.scene[id].matrix))
            && self.fits_in_cache(mask, &(self.view.matrix * self.scene.world_matrix(mask)))
    }

    /// The mask's alpha scales the node's.
    fn softly_masked(&mut self, id: NodeId, mask: NodeId, outer: &Context) -> Planned {
        let blending = |node: NodeId, mode: BlendMode| Blending { node, mode, color: ColorTransform::IDENTITY };
        self.group(blending(id, self.scene[id].blend), outer, |planner, context| {
            let bounds = planner.composed(id, BlendMode::NORMAL, &Context { color: outer.color, ..*context })?;
            let context = Context { visible: context.visible.intersection(bounds), ..*context };
            planner.group(blending(mask, FlashMode::Alpha.into()), &context, |planner, context| {
                planner.referenced_mask(mask, context).map(|_| bounds)
            })
        })
    }

    /// `content` in a transparent buffer of its own, to which the colour transform applies once.
    fn group(
        &mut self,
        blending: Blending,
        outer: &Context,
        content: impl FnOnce(&mut Self, &Context) -> Planned,
    ) -> Planned {
        let op = self.open(Op::BeginGroup);
        let surroundings = outer.surroundings.with(blending.node.data().as_ffi()).with(blending.key().0);
        let unseen = clears_alpha(&blending.color);
        let visible = if unseen { PixelRect::EMPTY } else { outer.visible };
        let inner =
            Context { color: ColorTransform::IDENTITY, surroundings, visible, on_opaque_stage: false, ..*outer };
        let bounds = content(self, &inner)?;
        if acts_where_transparent(blending.mode) {
            self.mark(blending.key().with_rect(bounds), bounds, &Context { surroundings, ..*outer });
        }
        self.digest = self.digest.with(blending.key().0);
        self.close(op, Some(Op::EndGroup(blending)), bounds, outer);
        Ok(bounds)
    }

    /// Flash judges this at the movie's own size, so a large export keeps every effect.
    fn fits_in_cache(&self, id: NodeId, matrix: &Matrix) -> bool {
        let bounds = self.scene.bounds(id, *matrix, BoundsKind::Drawn);
        let content = PixelRect::enclosing(Rect::new(0.0, 0.0, round(bounds.width()), round(bounds.height())));
        let bounds = filter::bounds(&self.scene[id].filters, content, self.view.zoom);
        let width = f64::from(bounds.width()) / self.view.zoom;
        let height = f64::from(bounds.height()) / self.view.zoom;
        self.view.cache_limit.allows(width, height)
    }

    /// A filtered or cached node, pasted at whole pixels.
    fn pass(&mut self, blending: Blending, outer: &Context) -> Planned {
        let filters = &self.scene[blending.node].filters;
        let zoom = self.view.zoom;
        let whole = |v: f64| (round(v) as i32).clamp(-FARTHEST, FARTHEST);
        let origin = (whole(outer.matrix.tx), whole(outer.matrix.ty));
        let unseen = clears_alpha(&blending.color) && !acts_where_transparent(blending.mode);
        let visible = if unseen { PixelRect::EMPTY } else { outer.visible.shifted(-origin.0, -origin.1) };
        let frame = filter::source_area(filters, visible, zoom).aligned(PASS_CROP_STEP, PASS_CROP_STEP);
        let inner = Context {
            matrix: Matrix { tx: 0.0, ty: 0.0, ..outer.matrix },
            color: ColorTransform::IDENTITY,
            frame,
            visible: frame,
            target_corner: (outer.target_corner.0 - outer.matrix.tx, outer.target_corner.1 - outer.matrix.ty),
            on_opaque_stage: false,
            ..*outer
        };
        let op = self.open(Op::Batch);
        let (digest, content) = self.apart(|planner| planner.content(blending.node, &inner))?;

        let filtered = filter::bounds(filters, content, zoom);
        let frame = filtered.intersection(frame);
        let bounds = filtered.shifted(origin.0, origin.1);
        let pasted = frame.shifted(origin.0, origin.1);
        if pasted.overlaps(outer.visible) {
            check_side(frame)?;
            let key = filters.iter().fold(digest, Key::with_filter).with_rect(frame).with_rect(content);
            let key = key.with_floats([zoom]).with(self.view.equations as u64);
            self.mark(key.with(blending.key().0).with_pair(origin.0, origin.1), pasted, outer);
            self.plan.ops[op] = Op::Paste(Pass { key, blending, origin, frame, content, finish: Finish::Filtered });
        }
        self.close(op, None, pasted, outer);
        Ok(bounds)
    }

    /// Plans the content of a pass. It gets a digest of its own, and damage tracking sees only the pasted picture.
    pub fn apart(&mut self, content: impl FnOnce(&mut Self) -> Planned) -> Result<(Key, PixelRect), LimitError> {
        let marks = self.plan.marks.len();
        let outer_digest = std::mem::take(&mut self.digest);
        let bounds = content(self)?;
        let digest = std::mem::replace(&mut self.digest, outer_digest);
        self.plan.marks.truncate(marks);
        Ok((digest, bounds))
    }

    fn deeper<'c>(&self, context: &Context<'c>) -> Result<Context<'c>, LimitError> {
        LimitError::check("nesting depth", u64::from(context.depth) + 1, self.scene.limits().nesting_depth.into())?;
        Ok(Context { depth: context.depth + 1, ..*context })
    }

    fn count_visit(&mut self) -> Result<(), LimitError> {
        self.visits += 1;
        LimitError::check("draws per frame", self.visits, self.scene.limits().draws_per_frame.into())
    }

    pub fn mark(&mut self, key: Key, bounds: PixelRect, context: &Context) {
        self.digest = self.digest.with(key.0);
        let key = context.surroundings.with(key.0);
        let bounds = bounds.intersection(context.visible);
        self.plan.marks.push(Mark { key, bounds });
    }

    fn push(&mut self, op: Op, bounds: PixelRect) {
        self.plan.ops.push(op);
        self.plan.extents.push(Extent { bounds, next: self.plan.ops.len() as u32 });
    }

    /// Adds an operation that structures others, and that no band skips until it is closed.
    pub fn open(&mut self, op: Op) -> usize {
        let role = match op {
            Op::BeginGroup => 1,
            Op::BeginMask => 2,
            Op::ApplyMask => 3,
            Op::EndMask | Op::EndGroup(_) => 4,
            _ => 0,
        };
        self.digest = self.digest.with(role);
        self.push(op, PixelRect::EVERYTHING);
        self.plan.ops.len() - 1
    }

    /// Gives an opened operation its extent, or takes it back if none of it can be seen.
    pub fn close(&mut self, op: usize, closing: Option<Op>, bounds: PixelRect, context: &Context) {
        if let Some(closing) = closing {
            self.open(closing);
        }
        let bounds = bounds.intersection(context.visible);
        self.plan.extents[op] = Extent { bounds, next: self.plan.ops.len() as u32 };
        if bounds.is_empty() {
            self.plan.ops.truncate(op);
            self.plan.extents.truncate(op);
        }
    }
}

/// From the unit square to `area`.
fn covering(area: PixelRect) -> Matrix {
    Matrix::new(area.width().into(), 0.0, 0.0, area.height().into(), area.left.into(), area.top.into())
}

/// Whether a colour transform leaves nothing of any pixel's alpha.
fn clears_alpha(color: &ColorTransform) -> bool {
    let [.., multiplier] = color.multiply;
    let [.., offset] = color.add;
    multiplier <= 0 && offset <= 0
}

pub(super) fn check_side(area: PixelRect) -> Result<(), LimitError> {
    LimitError::check("buffer side", area.width().max(area.height()).into(), LONGEST_SIDE)
}

/// Shading by area costs a visit to every pixel, and shows only in small glyphs.
fn is_small_and_upright(draw: &Draw, matrix: &Matrix) -> bool {
    const LONGEST_SIDE: f64 = 48.0;
    let bounds = matrix.apply_rect(draw.path.bounds());
    matrix.b == 0.0 && matrix.c == 0.0 && bounds.width() <= LONGEST_SIDE && bounds.height() <= LONGEST_SIDE
}
