//! Nodes in 3D.
//!
//! As in Flash, a node in 3D is painted flat into a picture, which is then mapped to the screen and
//! smoothed. That takes two passes, one inside the other, so the flat picture is reused while the
//! node only turns. The node's own filters, mode and mask apply to what is on the screen.
//!
//! A node with more 3D inside it cannot be one picture. Its artwork is then a plane of its own, and
//! so is each child. Planes are painted in the order of the tree: Flash does not sort them by depth.
//!
//! A mask is geometry alone, so there the outlines themselves are projected.

use acetate_blend::BlendMode;
use acetate_scene::{BoundsKind, ColorTransform, Draw, Homography, Matrix, NodeId, Point, Rect};

use super::build::{Context, Planned, Planner, check_side};
use super::{Blending, Finish, Op, Pass};
use crate::PixelRect;

/// A larger plane is painted at a lower resolution.
const LONGEST_PLANE_SIDE: f64 = 4096.0;

/// How far filters and strokes may reach beyond a plane's bounds, in its pixels.
const PLANE_MARGIN: i32 = 1024;

impl Planner<'_> {
    /// The content of a node that is in 3D, or whose parent has opened into planes.
    pub(super) fn spatial_content(&mut self, id: NodeId, context: &Context) -> Planned {
        let scene = self.scene;
        let world = scene.world_matrix_3d(id, Some(self.view.root));
        let projection = scene.perspective(id).view_of(&world);
        if context.in_mask {
            let warp = self.world_to_buffer(context) * projection;
            let flat = Context { is_spatial: false, ..*context };
            return match warp.as_matrix() {
                Some(matrix) => self.unscrolled_content(id, &Context { matrix, warp: None, ..flat }),
                None => self.unscrolled_content(id, &Context { matrix: Matrix::IDENTITY, warp: Some(&warp), ..flat }),
            };
        }
        let node = &scene[id];
        if node.scroll_rect.is_some() || !scene.has_3d_inside(id) {
            let bounds = scene.bounds(id, Matrix::IDENTITY, BoundsKind::Drawn);
            let scroll = node.scroll_rect.map_or(Matrix::IDENTITY, |it| Matrix::translate(it.left, it.top));
            let plane = Plane::new(id, projection, bounds, self.view.zoom);
            return self.plane(&plane, context, |planner, flat| {
                planner.content(id, &Context { matrix: flat.matrix * scroll, ..*flat })
            });
        }
        let mut bounds = PixelRect::EMPTY;
        if let Some(shape) = &node.shape {
            let plane = Plane::new(id, projection, shape.bounds(), self.view.zoom);
            bounds = self.plane(&plane, context, |planner, flat| planner.artwork(id, shape.draws(), flat))?;
        }
        Ok(bounds.union(self.children(scene.children(id), context)?))
    }

    /// A fill of a mask that is seen in perspective.
    pub(super) fn warped_draw(&mut self, node: NodeId, draw: &Draw, warp: &Homography, context: &Context) -> Planned {
        let warp = *warp * Homography::from(context.matrix * draw.matrix);
        let path = draw.path.map(|point| {
            let [x, y, w] = warp.lift(point);
            Point::new(x / w.max(Homography::NEAREST), y / w.max(Homography::NEAREST))
        });
        let draw = Draw { path, matrix: Matrix::IDENTITY, ..draw.clone() };
        self.draw(node, &draw, &Context { matrix: Matrix::IDENTITY, warp: None, ..*context })
    }

    /// From the space that the root is placed in to the pixels of the present buffer.
    fn world_to_buffer(&self, context: &Context) -> Homography {
        let corner = Matrix::translate(context.target_corner.0, context.target_corner.1);
        Homography::from(corner) * context.plane.copied().unwrap_or(self.view.matrix.into())
    }

    /// `content`, painted flat and then projected.
    fn plane(
        &mut self,
        plane: &Plane,
        outer: &Context,
        content: impl FnOnce(&mut Self, &Context) -> Planned,
    ) -> Planned {
        let to_buffer = self.world_to_buffer(outer) * plane.to_world;
        let to_buffer = Homography::from(Matrix::translate(0.5, 0.5)) * to_buffer * plane.stretch.into();
        let Some((from_buffer, from_world)) = to_buffer.inverse().zip(plane.to_world.inverse()) else {
            return Ok(PixelRect::EMPTY);
        };
        let flat = Context {
            matrix: plane.scale,
            color: ColorTransform::IDENTITY,
            frame: plane.frame,
            visible: plane.frame,
            target_corner: (0.0, 0.0),
            on_opaque_stage: false,
            is_spatial: false,
            plane: Some(&from_world),
            ..*outer
        };
        let projected_op = self.open(Op::Batch);
        let flat_op = self.open(Op::Batch);
        let (digest, painted) = self.apart(|planner| content(planner, &flat))?;
        // A transparent border smooths the edges, and is what every pixel outside them reads.
        let picture = painted.intersection(plane.frame).inflated(1, 1);
        let bounds = PixelRect::enclosing(to_buffer.apply_rect(picture.into()));
        let bounds = if picture.is_empty() { PixelRect::EMPTY } else { bounds };
        let frame = bounds.intersection(outer.frame);

        let blending = Blending { node: plane.node, mode: BlendMode::NORMAL, color: ColorTransform::IDENTITY };
        let key = digest.with_rect(picture).with(self.view.equations as u64);
        let pass = Pass { key, blending, origin: (0, 0), frame: picture, content: picture, finish: Finish::Flat };
        self.plan.ops[flat_op] = Op::Paste(pass);
        self.close(flat_op, None, picture, &Context { visible: picture, ..flat });
        if frame.overlaps(outer.visible) {
            check_side(frame)?;
            let blending = Blending { color: outer.color, ..blending };
            let key = key.with_floats(from_buffer.columns.into_iter().flatten()).with_rect(frame);
            self.mark(key.with(blending.key().0), frame, outer);
            let finish = Finish::Projected(Box::new(from_buffer));
            self.plan.ops[projected_op] =
                Op::Paste(Pass { key, blending, origin: (0, 0), frame, content: frame, finish });
        }
        self.close(projected_op, None, frame, outer);
        Ok(bounds)
    }
}

/// How a node's content is laid out in its flat picture.
struct Plane {
    node: NodeId,
    /// From the content to the picture.
    scale: Matrix,
    /// The part of the picture that may be painted.
    frame: PixelRect,
    /// Flash puts the centres of the outermost texels on the plane's edges, and then moves all by half a
    /// pixel. So what is in 3D is a pixel larger, and a little blurred.
    stretch: Matrix,
    /// From the picture to the space that the root is placed in.
    to_world: Homography,
}

impl Plane {
    /// The picture has the stage's resolution, however the node is scaled.
    fn new(node: NodeId, projection: Homography, bounds: Rect, zoom: f64) -> Self {
        let x = zoom.min(LONGEST_PLANE_SIDE / bounds.width());
        let y = zoom.min(LONGEST_PLANE_SIDE / bounds.height());
        let scale = Matrix::scale(x, y);
        // Artwork of no width, such as a hairline, still shows.
        let frame = PixelRect::enclosing(scale.apply_rect(bounds).inflated(1.0)).inflated(PLANE_MARGIN, PLANE_MARGIN);
        let texels = PixelRect::enclosing(scale.apply_rect(bounds));
        let spread = |count: u32| if count > 1 { f64::from(count) / f64::from(count - 1) } else { 1.0 };
        let (left, top) = (f64::from(texels.left), f64::from(texels.top));
        let stretch = Matrix::translate(left, top)
            * Matrix::scale(spread(texels.width()), spread(texels.height()))
            * Matrix::translate(-left - 0.5, -top - 0.5);
        Self { node, scale, frame, stretch, to_world: projection * Matrix::scale(1.0 / x, 1.0 / y).into() }
    }
}
