//! An instance's place as scripts see it: position, scale, rotation, size and bounds.

use acetate_scene::{BoundsKind, Matrix, Node, Point, Rect, twips};
use acetate_swf::Character;

use crate::{Definition, InstanceId, Stage};

/// Below this, a sine or an element of a matrix is a rounding error.
const NEGLIGIBLE: f64 = 1e-9;

/// A colour multiplier of 1, in the 8.8 fixed point that Flash keeps.
const OPAQUE: f64 = 256.0;

/// One of the two directions of the plane.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Axis {
    /// Rightwards.
    X,
    /// Downwards.
    Y,
}

impl Axis {
    /// A point's coordinate on this axis.
    pub fn of(self, point: Point) -> f64 {
        match self {
            Self::X => point.x,
            Self::Y => point.y,
        }
    }

    /// A rectangle's width or height.
    pub fn length_of(self, rect: Rect) -> f64 {
        match self {
            Self::X => rect.width(),
            Self::Y => rect.height(),
        }
    }

    fn other(self) -> Self {
        match self {
            Self::X => Self::Y,
            Self::Y => Self::X,
        }
    }
}

/// A matrix as scale, rotation and skew. Scripts get back what they set, which the matrix alone
/// cannot tell: a negative scale, or a rotation at scale 0.
#[derive(Clone, Copy, Debug)]
pub struct Decomposition {
    percent: [f64; 2],
    degrees: f64,
    /// How much further the y axis is turned, in radians.
    skew: f64,
    /// The `a`, `b`, `c` and `d` that this holds for.
    linear: [f64; 4],
}

impl Decomposition {
    fn of(Matrix { a, b, c, d, .. }: Matrix) -> Self {
        let x_angle = libm::atan2(b, a);
        let y_angle = libm::atan2(-c, d);
        let percent = [(a * a + b * b).sqrt() * 100.0, (c * c + d * d).sqrt() * 100.0];
        Self { percent, degrees: x_angle.to_degrees(), skew: y_angle - x_angle, linear: [a, b, c, d] }
    }

    /// The scale along one of the instance's own axes, in percent.
    pub fn percent(&self, axis: Axis) -> f64 {
        self.percent[axis as usize]
    }

    /// The rotation, clockwise, from -180 to 180.
    pub fn degrees(&self) -> f64 {
        self.degrees
    }

    /// Works the matrix out again, in the single precision that Flash keeps it in.
    fn recompose(&mut self) {
        let [x_scale, y_scale] = self.percent.map(|percent| percent / 100.0);
        let angle = if self.degrees.is_nan() { 0.0 } else { self.degrees.to_radians() };
        let (x_sin, x_cos) = libm::sincos(angle);
        let (y_sin, y_cos) = libm::sincos(angle + self.skew);
        let exact = [x_scale * x_cos, x_scale * x_sin, -y_scale * y_sin, y_scale * y_cos];
        self.linear = exact.map(|it| if it.abs() < NEGLIGIBLE || it.is_nan() { 0.0 } else { f64::from(it as f32) });
    }
}

impl Stage {
    /// Changes an instance's look, and so takes it out of its timeline's hands.
    pub fn transform(&mut self, id: InstanceId, change: impl FnOnce(&mut Node)) {
        if let Some(instance) = self.instances.get_mut(id) {
            instance.transformed_by_script = true;
            change(&mut self.scene[instance.node]);
        }
    }

    /// From an instance's own space to its parent's.
    pub fn matrix(&self, id: InstanceId) -> Matrix {
        self.node(id).map_or(Matrix::IDENTITY, |node| node.matrix)
    }

    /// From the space of an instance's content to the stage's, or off stage to that of its topmost ancestor's place.
    pub fn world_matrix(&self, id: InstanceId) -> Matrix {
        self.get(id).map_or(Matrix::IDENTITY, |instance| self.scene.world_matrix(instance.node))
    }

    /// Where the pointer is in an instance's own space.
    pub fn local_pointer(&self, id: InstanceId) -> Point {
        twips::round_point(self.global_to_local(id, self.pointer_position()))
    }

    /// Where an instance lies in its parent. A text field gives the corner of its box, and not its origin.
    pub fn position(&mut self, id: InstanceId, axis: Axis) -> f64 {
        let offset = self.field_offset(id);
        let matrix = self.matrix(id);
        twips::round(axis.of(Point::new(matrix.tx, matrix.ty)) + axis.of(offset))
    }

    /// Moves an instance in its parent.
    pub fn set_position(&mut self, id: InstanceId, axis: Axis, pixels: f64) {
        let origin = twips::truncate(pixels) - axis.of(self.field_offset(id));
        self.transform(id, |node| match axis {
            Axis::X => node.matrix.tx = origin,
            Axis::Y => node.matrix.ty = origin,
        });
        self.move_in_3d(id);
    }

    fn field_offset(&mut self, id: InstanceId) -> Point {
        let Some(bounds) = self.refresh_field(id).map(|field| field.bounds()) else { return Point::default() };
        let matrix = self.matrix(id);
        // One that a script has made is where it was put, even if a negative size has turned its box around.
        let origin = match &self.instances[id].definition {
            Definition { id: 0, character: Character::EditText(tag), .. } => {
                Point::new(tag.bounds.left, tag.bounds.top)
            }
            _ => Point::default(),
        };
        Point::new(matrix.a * (bounds.left - origin.x), matrix.d * (bounds.top - origin.y))
    }

    /// An instance's scale and rotation.
    pub fn decomposition(&self, id: InstanceId) -> Decomposition {
        let matrix = self.matrix(id);
        let kept = self.get(id).and_then(|instance| instance.decomposition);
        let current = kept.filter(|kept| kept.linear == [matrix.a, matrix.b, matrix.c, matrix.d]);
        current.unwrap_or_else(|| Decomposition::of(matrix))
    }

    fn change_decomposition(&mut self, id: InstanceId, change: impl FnOnce(&mut Decomposition)) {
        let mut decomposition = self.decomposition(id);
        change(&mut decomposition);
        decomposition.recompose();
        let [a, b, c, d] = decomposition.linear;
        self.transform(id, |node| node.matrix = Matrix { a, b, c, d, ..node.matrix });
        if let Some(instance) = self.get_mut(id) {
            instance.decomposition = Some(decomposition);
        }
        self.recompose_3d(id);
    }

    /// Scales an instance along one of its own axes.
    pub fn set_scale(&mut self, id: InstanceId, axis: Axis, percent: f64) {
        self.change_decomposition(id, |decomposition| decomposition.percent[axis as usize] = percent);
    }

    /// Turns an instance to an angle, clockwise.
    pub fn set_rotation(&mut self, id: InstanceId, degrees: f64) {
        let degrees = degrees % 360.0;
        let degrees = if degrees.abs() > 180.0 { degrees - 360_f64.copysign(degrees) } else { degrees };
        if degrees.is_nan() {
            // It reads back, and turns nothing.
            let decomposition = Decomposition { degrees, ..self.decomposition(id) };
            if let Some(instance) = self.get_mut(id) {
                instance.decomposition = Some(decomposition);
            }
            return;
        }
        self.change_decomposition(id, |decomposition| decomposition.degrees = degrees);
    }

    /// Sets the width or the height. A text field gets a new box, and anything else a new scale.
    pub fn set_size(&mut self, id: InstanceId, axis: Axis, size: f64) {
        if self.field(id).is_some() {
            return self.resize_field(id, axis, twips::truncate(size).abs());
        }
        let bounds = self.bounds(id, Matrix::IDENTITY, BoundsKind::WithStrokes);
        let along = axis.length_of(bounds);
        let across = axis.other().length_of(bounds);
        self.change_decomposition(id, |decomposition| {
            let (sin, cos) = libm::sincos(decomposition.degrees.to_radians());
            let (sin, cos) = (sin.abs(), cos.abs());
            let main = decomposition.percent(axis);
            let other = decomposition.percent(axis.other());
            let scales = if along == 0.0 {
                [0.0; 2]
            } else if sin < NEGLIGIBLE {
                [size / along * 100.0, other]
            } else {
                // On a turned instance Flash changes both scales, and misses the size asked for.
                [
                    100.0 * size / (along * cos + across * sin),
                    (sin * main * along + cos * other * across) / (cos * across + sin * along),
                ]
            };
            let [main, other] = scales.map(|scale| if scale.is_finite() { scale } else { 0.0 });
            decomposition.percent[axis as usize] = main;
            decomposition.percent[axis.other() as usize] = other;
        });
    }

    fn resize_field(&mut self, id: InstanceId, axis: Axis, size: f64) {
        let Some(field) = self.refresh_field(id) else { return };
        let old = field.bounds();
        field.set_bounds(match axis {
            Axis::X => Rect::from_xywh(old.left, old.top, size, old.height()),
            Axis::Y => Rect::from_xywh(old.left, old.top, old.width(), size),
        });
        self.transform(id, |_| {});
    }

    /// An instance's own opacity; 1 is opaque.
    pub fn alpha(&self, id: InstanceId) -> f64 {
        self.node(id).map_or(1.0, |node| f64::from(node.color.multiply[3]) / OPAQUE)
    }

    /// Sets an instance's opacity, which Flash cuts down to 256ths and lets wrap in 16 bits.
    pub fn set_alpha(&mut self, id: InstanceId, alpha: f64) {
        let fixed = alpha * OPAQUE;
        let multiplier = if fixed.abs() < -f64::from(i32::MIN) { fixed as i32 as i16 } else { 0 };
        self.transform(id, |node| node.color.multiply[3] = multiplier);
    }

    /// Shows or hides an instance. Its timeline still moves it.
    pub fn set_visible(&mut self, id: InstanceId, visible: bool) {
        if let Some(node) = self.node_mut(id) {
            node.visible = visible;
        }
    }

    /// The part of an instance that it is to show.
    pub fn scroll_rect(&self, id: InstanceId) -> Option<Rect> {
        self.next_scroll_rects.get(id).copied().unwrap_or_else(|| self.node(id)?.scroll_rect)
    }

    /// As in Flash, bounds and coordinates follow only from [`Stage::refresh_scroll_rects`] on.
    pub fn set_scroll_rect(&mut self, id: InstanceId, window: Option<Rect>) {
        self.transform(id, |_| {});
        self.next_scroll_rects.insert(id, window);
    }

    /// Puts the scroll rectangles that have been set in force. Call it before drawing the scene.
    pub fn refresh_scroll_rects(&mut self) {
        for (id, window) in self.next_scroll_rects.drain() {
            if let Some(instance) = self.instances.get(id) {
                self.scene[instance.node].scroll_rect = window;
            }
        }
    }

    /// Cuts an instance to another, or to none. Neither is a clip layer any longer.
    pub fn set_mask(&mut self, id: InstanceId, mask: Option<InstanceId>) {
        let Some(node) = self.get(id).map(|instance| instance.node) else { return };
        let mask = mask.and_then(|mask| self.get(mask)).map(|mask| mask.node);
        for node in [Some(node), mask].into_iter().flatten() {
            self.scene[node].clip_depth = None;
        }
        self.scene.set_mask(node, mask);
    }

    /// The bounds of an instance's content under `matrix`, in whole twips.
    pub fn bounds(&mut self, id: InstanceId, matrix: Matrix, kind: BoundsKind) -> Rect {
        self.refresh_subtree(id);
        let Some(instance) = self.get(id) else { return Rect::EMPTY };
        twips::round_rect(self.scene.bounds(instance.node, matrix, kind))
    }

    /// An instance's bounds on the stage, with its strokes.
    pub fn world_bounds(&mut self, id: InstanceId) -> Rect {
        let projected = self.projected_bounds(id, None, BoundsKind::WithStrokes);
        projected.unwrap_or_else(|| self.bounds(id, self.world_matrix(id), BoundsKind::WithStrokes))
    }

    /// Brings all that an instance shows up to date.
    pub fn refresh_subtree(&mut self, id: InstanceId) {
        // A mask may lie anywhere, so every drawing counts.
        self.refresh_drawings();
        let mut pending = self.spare_ids.pop().unwrap_or_default();
        pending.push(id);
        while let Some(id) = pending.pop() {
            self.work += 2;
            self.refresh_field(id);
            pending.extend(self.children(id));
        }
        self.spare_ids.push(pending);
    }
}
