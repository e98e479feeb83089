//! `_x`, `_alpha` and the other properties that every instance has.

use acetate_render::Quality;
use acetate_scene::{BoundsKind, Matrix, Node};
use acetate_stage::InstanceId;

use super::measure::{snap, twips};
use crate::number;
use crate::value::{Result, Value};
use crate::vm::Vm;

/// In the order of their numbers in `GetProperty`.
#[rustfmt::skip]
const NAMES: [&str; 22] = [
    "_x", "_y", "_xscale", "_yscale", "_currentframe", "_totalframes", "_alpha", "_visible", "_width", "_height",
    "_rotation", "_target", "_framesloaded", "_name", "_droptarget", "_url", "_highquality", "_focusrect",
    "_soundbuftime", "_quality", "_xmouse", "_ymouse",
];
pub const QUALITIES: [(&str, Quality); 4] =
    [("LOW", Quality::Low), ("MEDIUM", Quality::Medium), ("HIGH", Quality::High), ("BEST", Quality::Best)];

/// The properties that a host sets directly, under their numbers.
#[derive(Clone, Copy)]
#[expect(missing_docs)]
pub enum Setting {
    X = 0,
    Y = 1,
    XScale = 2,
    YScale = 3,
    Alpha = 6,
    Visible = 7,
    Rotation = 10,
}

/// Letter case never counts in these names.
pub fn index_of(name: &str) -> Option<usize> {
    name.starts_with('_').then(|| NAMES.iter().position(|other| name.eq_ignore_ascii_case(other))).flatten()
}

/// A matrix as scripts see it. They get back what they set, which the matrix alone cannot tell:
/// a negative scale, or a rotation at scale 0.
#[derive(Clone, Copy)]
pub struct Posture {
    /// In percent.
    scale: [f64; 2],
    degrees: f64,
    /// How much further the y axis is turned, in radians.
    skew: f64,
    /// The matrix that this holds for.
    linear: [f64; 4],
}

impl Posture {
    fn of(Matrix { a, b, c, d, .. }: Matrix) -> Self {
        let (x_angle, y_angle) = (libm::atan2(b, a), libm::atan2(-c, d));
        let scale = [(a * a + b * b).sqrt() * 100.0, (c * c + d * d).sqrt() * 100.0];
        Self { scale, degrees: x_angle.to_degrees(), skew: y_angle - x_angle, linear: [a, b, c, d] }
    }
}

impl Vm {
    fn posture(&self, id: InstanceId) -> Posture {
        let matrix = self.stage.node(id).map_or(Matrix::IDENTITY, |node| node.matrix);
        let kept = self.link_for(id).and_then(|link| link.posture);
        kept.filter(|kept| kept.linear == [matrix.a, matrix.b, matrix.c, matrix.d])
            .unwrap_or_else(|| Posture::of(matrix))
    }

    fn change_posture(&mut self, id: InstanceId, change: impl FnOnce(&mut Posture)) {
        let mut posture = self.posture(id);
        change(&mut posture);
        let ([x, y], angle) = (posture.scale.map(|percent| percent / 100.0), posture.degrees.to_radians());
        let ((x_sin, x_cos), (y_sin, y_cos)) = (libm::sincos(angle), libm::sincos(angle + posture.skew));
        let linear = [x * x_cos, x * x_sin, -y * y_sin, y * y_cos];
        posture.linear = linear.map(|it| if it.abs() < 1e-9 || it.is_nan() { 0.0 } else { (it as f32).into() });
        let [a, b, c, d] = posture.linear;
        self.transform(id, |node| node.matrix = Matrix { a, b, c, d, ..node.matrix });
        self.link_mut_for(id).into_iter().for_each(|link| link.posture = Some(posture));
    }

    /// Changes an instance's look, and so takes it out of its timeline's hands.
    pub(crate) fn transform(&mut self, id: InstanceId, change: impl FnOnce(&mut Node)) {
        self.stage.get_mut(id).into_iter().for_each(|instance| instance.transformed_by_script = true);
        self.stage.node_mut(id).map(change);
    }

    pub(crate) fn display_property(&mut self, id: InstanceId, index: usize) -> Value {
        let offset = if index < 2 { self.field_offset(id)[index] } else { 0.0 };
        let (Some(&name), Some(node)) = (NAMES.get(index), self.stage.node(id)) else { return Value::Undefined };
        let (matrix, clip) = (node.matrix, self.stage.clip(id));
        match name {
            "_x" | "_y" => snap([matrix.tx, matrix.ty][index] + offset).into(),
            "_xscale" | "_yscale" => self.posture(id).scale[index - 2].into(),
            "_rotation" => self.posture(id).degrees.into(),
            "_alpha" => (f64::from(node.color.multiply[3]) * 100.0 / 256.0).into(),
            "_visible" => node.visible.into(),
            "_width" => snap(self.bounds(id, matrix, BoundsKind::WithStrokes).width()).into(),
            "_height" => snap(self.bounds(id, matrix, BoundsKind::WithStrokes).height()).into(),
            "_currentframe" => clip.map(|clip| clip.frame()).into(),
            "_framesloaded" if self.failed_url(id).is_some() => (-1).into(),
            "_totalframes" | "_framesloaded" if self.vacancy(id).is_some() => 0.into(),
            "_totalframes" => clip.map(|clip| clip.timeline().declared_frames).into(),
            "_framesloaded" => clip
                .map(|clip| clip.timeline())
                .map(|it| if it.complete { it.declared_frames } else { it.last_frame() })
                .into(),
            "_target" => self.slash_path(id).into(),
            "_name" => node.name.as_str().into(),
            "_droptarget" if clip.is_none() => Value::Undefined,
            "_droptarget" => match self.stage.drop_target(id) {
                Some(target) => self.slash_path(target).into(),
                None if self.version() < 6 => Value::Undefined,
                None => "".into(),
            },
            "_url" if let Some(url) = self.failed_url(id) => url.into(),
            "_url" => self.movie_of(id).map(|movie| movie.url.clone()).into(),
            "_highquality" => (u8::from(self.displays.quality >= Quality::High)
                + u8::from(self.displays.quality == Quality::Best))
            .into(),
            "_quality" => QUALITIES.iter().find(|it| it.1 == self.displays.quality).map(|it| it.0).into(),
            "_focusrect" if self.version() < 6 => u8::from(self.stage.shows_focus).into(),
            "_focusrect" if self.stage.parent(id).is_none() => self.stage.shows_focus.into(),
            "_focusrect" => Value::or_null(self.link_for(id).and_then(|link| link.focus_rect)),
            "_soundbuftime" => self.displays.sound_buffer_time.unwrap_or(5).into(),
            _ => {
                let point = self.world_matrix(id).inverse().unwrap_or_default().apply(self.stage.pointer_position());
                snap(if name == "_xmouse" { point.x } else { point.y }).into()
            }
        }
    }

    pub(crate) fn set_display_property(&mut self, id: InstanceId, index: usize, value: &Value) -> Result<()> {
        let Some(&name) = NAMES.get(index) else { return Ok(()) };
        match name {
            "_name" => {
                let text = self.string(value)?;
                self.reserve_text(text.len())?;
                self.object_for(id);
                self.stage.set_name(id, &text);
            }
            "_quality" => {
                let text = self.string(value)?;
                let quality = QUALITIES.iter().find(|it| it.0.eq_ignore_ascii_case(&text));
                quality.into_iter().for_each(|it| self.displays.quality = it.1);
            }
            "_focusrect" if self.version() >= 6 && self.stage.parent(id).is_some() => {
                let shows = (!value.is_nothing()).then(|| self.truth(value));
                self.link_mut_for(id).into_iter().for_each(|link| link.focus_rect = shows);
            }
            _ if value.is_nothing() => {}
            "_focusrect" if value.as_object().is_some() => self.stage.shows_focus = false,
            _ => {
                let number = self.number(value)?;
                if !number.is_nan() {
                    self.set_numeric_property(id, index, number);
                }
            }
        }
        Ok(())
    }

    /// Sets a property as a script would, but without running any.
    pub fn apply(&mut self, id: InstanceId, setting: Setting, number: f64) {
        if !number.is_nan() {
            self.set_numeric_property(id, setting as usize, number);
        }
    }

    fn set_numeric_property(&mut self, id: InstanceId, index: usize, number: f64) {
        let offset = self.field_offset(id);
        match NAMES[index] {
            "_x" => self.transform(id, |node| node.matrix.tx = twips(number) - offset[0]),
            "_y" => self.transform(id, |node| node.matrix.ty = twips(number) - offset[1]),
            "_xscale" | "_yscale" => self.change_posture(id, |posture| posture.scale[index - 2] = number),
            "_rotation" => self.change_posture(id, |posture| {
                let degrees = number % 360.0;
                posture.degrees = if degrees.abs() > 180.0 { degrees - 360_f64.copysign(degrees) } else { degrees };
            }),
            "_alpha" => {
                self.transform(id, |node| node.color.multiply[3] = number::truncate(number * 256.0 / 100.0) as i16)
            }
            "_visible" => self.stage.node_mut(id).into_iter().for_each(|node| node.visible = number != 0.0),
            "_width" | "_height" if self.stage.field(id).is_some() => self.resize_field(id, index - 8, twips(number)),
            "_width" | "_height" => self.resize(id, index - 8, number),
            "_highquality" => {
                let level = if number > 1.5 { Quality::Best } else { Quality::High };
                self.displays.quality = if number == 0.0 { Quality::Low } else { level };
            }
            "_focusrect" => self.stage.shows_focus = number != 0.0,
            "_soundbuftime" => self.displays.sound_buffer_time = Some(number::truncate(number)),
            _ => {}
        }
    }

    /// Sets the width (axis 0) or the height. On a turned instance Flash changes both scales, and misses the size asked for.
    fn resize(&mut self, id: InstanceId, axis: usize, size: f64) {
        let bounds = self.bounds(id, Matrix::IDENTITY, BoundsKind::WithStrokes);
        let [along, across] = [axis, 1 - axis].map(|axis| [bounds.width(), bounds.height()][axis]);
        self.change_posture(id, |posture| {
            let (sin, cos) = libm::sincos(posture.degrees.to_radians());
            let (sin, cos, [main, other]) = (sin.abs(), cos.abs(), [axis, 1 - axis].map(|axis| posture.scale[axis]));
            let scales = if along == 0.0 {
                [0.0; 2]
            } else if sin < 1e-9 {
                [100.0 * size / along, other]
            } else {
                [
                    100.0 * size / (along * cos + across * sin),
                    (sin * main * along + cos * other * across) / (cos * across + sin * along),
                ]
            };
            [posture.scale[axis], posture.scale[1 - axis]] =
                scales.map(|scale| if scale.is_finite() { scale } else { 0.0 });
        });
    }
}
