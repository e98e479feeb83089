//! `_x`, `_alpha` and the other properties that every instance has.

use acetate_render::Quality;
use acetate_scene::{BoundsKind, twips};
use acetate_stage::{Axis, InstanceId};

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

/// Letter case never counts in these names.
pub fn index_of(name: &str) -> Option<usize> {
    name.starts_with('_').then(|| NAMES.iter().position(|other| name.eq_ignore_ascii_case(other))).flatten()
}

impl Vm {
    pub(crate) fn display_property(&mut self, id: InstanceId, index: usize) -> Value {
        let (Some(&name), Some(node)) = (NAMES.get(index), self.core.stage.node(id)) else { return Value::Undefined };
        let (matrix, clip) = (node.matrix, self.core.stage.clip(id));
        match name {
            "_x" => self.core.stage.position(id, Axis::X).into(),
            "_y" => self.core.stage.position(id, Axis::Y).into(),
            "_xscale" => self.core.stage.decomposition(id).percent(Axis::X).into(),
            "_yscale" => self.core.stage.decomposition(id).percent(Axis::Y).into(),
            "_rotation" => self.core.stage.decomposition(id).degrees().into(),
            "_alpha" => (self.core.stage.alpha(id) * 100.0).into(),
            "_visible" => node.visible.into(),
            "_width" => twips::round(self.bounds(id, matrix, BoundsKind::WithStrokes).width()).into(),
            "_height" => twips::round(self.bounds(id, matrix, BoundsKind::WithStrokes).height()).into(),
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
            "_droptarget" => match self.core.stage.drop_target(id) {
                Some(target) => self.slash_path(target).into(),
                None if self.version() < 6 => Value::Undefined,
                None => "".into(),
            },
            "_url" if let Some(url) = self.failed_url(id) => url.into(),
            "_url" => self.movie_of(id).map(|movie| movie.url.clone()).into(),
            "_highquality" => {
                (u8::from(self.core.quality >= Quality::High) + u8::from(self.core.quality == Quality::Best)).into()
            }
            "_quality" => QUALITIES.iter().find(|it| it.1 == self.core.quality).map(|it| it.0).into(),
            "_focusrect" if self.version() < 6 => u8::from(self.core.stage.shows_focus).into(),
            "_focusrect" if self.core.stage.parent(id).is_none() => self.core.stage.shows_focus.into(),
            "_focusrect" => Value::or_null(self.link_for(id).and_then(|link| link.focus_rect)),
            "_soundbuftime" => self.displays.sound_buffer_time.unwrap_or(5).into(),
            "_xmouse" => self.core.stage.local_pointer(id).x.into(),
            _ => self.core.stage.local_pointer(id).y.into(),
        }
    }

    pub(crate) fn set_display_property(&mut self, id: InstanceId, index: usize, value: &Value) -> Result<()> {
        let Some(&name) = NAMES.get(index) else { return Ok(()) };
        match name {
            "_name" => {
                let text = self.string(value)?;
                self.reserve_text(text.len())?;
                self.object_for(id);
                self.core.stage.set_name(id, &text);
            }
            "_quality" => {
                let text = self.string(value)?;
                let quality = QUALITIES.iter().find(|it| it.0.eq_ignore_ascii_case(&text));
                quality.into_iter().for_each(|it| self.core.quality = it.1);
            }
            "_focusrect" if self.version() >= 6 && self.core.stage.parent(id).is_some() => {
                let shows = (!value.is_nothing()).then(|| self.truth(value));
                self.link_mut_for(id).into_iter().for_each(|link| link.focus_rect = shows);
            }
            _ if value.is_nothing() => {}
            "_focusrect" if value.as_object().is_some() => self.core.stage.shows_focus = false,
            _ => {
                let number = self.number(value)?;
                if !number.is_nan() {
                    self.set_numeric_property(id, index, number);
                }
            }
        }
        Ok(())
    }

    fn set_numeric_property(&mut self, id: InstanceId, index: usize, number: f64) {
        match NAMES[index] {
            "_x" => self.core.stage.set_position(id, Axis::X, number),
            "_y" => self.core.stage.set_position(id, Axis::Y, number),
            "_xscale" => self.core.stage.set_scale(id, Axis::X, number),
            "_yscale" => self.core.stage.set_scale(id, Axis::Y, number),
            "_rotation" => self.core.stage.set_rotation(id, number),
            "_alpha" => self.core.stage.set_alpha(id, number / 100.0),
            "_visible" => self.core.stage.set_visible(id, number != 0.0),
            "_width" => self.core.stage.set_size(id, Axis::X, number),
            "_height" => self.core.stage.set_size(id, Axis::Y, number),
            "_highquality" => {
                let level = if number > 1.5 { Quality::Best } else { Quality::High };
                self.core.quality = if number == 0.0 { Quality::Low } else { level };
            }
            "_focusrect" => self.core.stage.shows_focus = number != 0.0,
            "_soundbuftime" => self.displays.sound_buffer_time = Some(number::truncate(number)),
            _ => {}
        }
        self.core.charge_stage_work();
    }
}
