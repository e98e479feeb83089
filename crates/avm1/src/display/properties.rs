//! `_x`, `_alpha` and the other properties that every instance has.

use acetate_render::Quality;
use acetate_scene::{BoundsKind, twips};
use acetate_script::number::truncate;
use acetate_stage::{Axis, InstanceId};

use crate::library::{NativeProperty, name_of, named_in_any_case, properties};
use crate::value::{Result, Value};
use crate::vm::Vm;

properties! {
    /// In the order of their numbers in `GetProperty`.
    pub enum DisplayProperty {
        X = "_x",
        Y = "_y",
        XScale = "_xscale",
        YScale = "_yscale",
        CurrentFrame = "_currentframe",
        TotalFrames = "_totalframes",
        Alpha = "_alpha",
        Visible = "_visible",
        Width = "_width",
        Height = "_height",
        Rotation = "_rotation",
        Target = "_target",
        FramesLoaded = "_framesloaded",
        Name = "_name",
        DropTarget = "_droptarget",
        Url = "_url",
        HighQuality = "_highquality",
        FocusRect = "_focusrect",
        SoundBufferTime = "_soundbuftime",
        Quality = "_quality",
        XMouse = "_xmouse",
        YMouse = "_ymouse",
    }
}

pub const QUALITIES: [(&str, Quality); 4] =
    [("LOW", Quality::Low), ("MEDIUM", Quality::Medium), ("HIGH", Quality::High), ("BEST", Quality::Best)];

/// The seconds of streamed sound that Flash buffers unless told otherwise.
const SOUND_BUFFER_TIME: i32 = 5;

impl DisplayProperty {
    /// Letter case never counts in these names.
    pub fn named(name: &str) -> Option<Self> {
        let mut all = name.starts_with('_').then(|| Self::ALL.iter())?;
        all.find(|(_, other, _)| name.eq_ignore_ascii_case(other)).map(|&(property, ..)| property)
    }

    /// Flash drops a fraction, so that anything above -1 is `_x`.
    pub fn numbered(number: f64) -> Option<Self> {
        Self::ALL.get(number as usize).filter(|_| number > -1.0).map(|&(property, ..)| property)
    }
}

impl Vm {
    pub(crate) fn display_property(&mut self, id: InstanceId, property: DisplayProperty) -> Value {
        let Some(node) = self.core.stage.node(id) else { return Value::Undefined };
        let matrix = node.matrix;
        let clip = self.core.stage.clip(id);
        match property {
            DisplayProperty::X => self.core.stage.position(id, Axis::X).into(),
            DisplayProperty::Y => self.core.stage.position(id, Axis::Y).into(),
            DisplayProperty::XScale => self.core.stage.decomposition(id).percent(Axis::X).into(),
            DisplayProperty::YScale => self.core.stage.decomposition(id).percent(Axis::Y).into(),
            DisplayProperty::Rotation => self.core.stage.decomposition(id).degrees().into(),
            DisplayProperty::Alpha => (self.core.stage.alpha(id) * 100.0).into(),
            DisplayProperty::Visible => node.visible.into(),
            DisplayProperty::Width => twips::round(self.bounds(id, matrix, BoundsKind::WithStrokes).width()).into(),
            DisplayProperty::Height => twips::round(self.bounds(id, matrix, BoundsKind::WithStrokes).height()).into(),
            DisplayProperty::CurrentFrame => clip.map(|clip| clip.frame()).into(),
            DisplayProperty::FramesLoaded if self.failed_url(id).is_some() => (-1).into(),
            DisplayProperty::TotalFrames | DisplayProperty::FramesLoaded if self.empty_reason(id).is_some() => 0.into(),
            DisplayProperty::TotalFrames => clip.map(|clip| clip.timeline().declared_frames).into(),
            DisplayProperty::FramesLoaded => clip
                .map(|clip| clip.timeline())
                .map(|it| if it.complete { it.declared_frames } else { it.last_frame() })
                .into(),
            DisplayProperty::Target => self.slash_path(id).into(),
            DisplayProperty::Name => node.name.as_str().into(),
            DisplayProperty::DropTarget if clip.is_none() => Value::Undefined,
            DisplayProperty::DropTarget => match self.core.stage.drop_target(id) {
                Some(target) => self.slash_path(target).into(),
                None if self.version() < 6 => Value::Undefined,
                None => "".into(),
            },
            DisplayProperty::Url if let Some(url) = self.failed_url(id) => url.into(),
            DisplayProperty::Url => self.movie_of(id).map(|movie| movie.url.clone()).into(),
            DisplayProperty::HighQuality => {
                (u8::from(self.core.quality >= Quality::High) + u8::from(self.core.quality == Quality::Best)).into()
            }
            DisplayProperty::Quality => name_of(&QUALITIES, self.core.quality).into(),
            DisplayProperty::FocusRect if self.version() < 6 => u8::from(self.core.stage.shows_focus).into(),
            DisplayProperty::FocusRect if self.core.stage.parent(id).is_none() => self.core.stage.shows_focus.into(),
            DisplayProperty::FocusRect => Value::or_null(self.link_for(id).and_then(|link| link.focus_rect)),
            DisplayProperty::SoundBufferTime => self.displays.sound_buffer_time.unwrap_or(SOUND_BUFFER_TIME).into(),
            DisplayProperty::XMouse => self.core.stage.local_pointer(id).x.into(),
            DisplayProperty::YMouse => self.core.stage.local_pointer(id).y.into(),
        }
    }

    pub(crate) fn set_display_property(
        &mut self,
        id: InstanceId,
        property: DisplayProperty,
        value: &Value,
    ) -> Result<()> {
        match property {
            DisplayProperty::Name => {
                let text = self.string(value)?;
                self.reserve_text(text.len())?;
                self.object_for(id);
                self.core.stage.set_name(id, &text);
            }
            DisplayProperty::Quality => {
                let text = self.string(value)?;
                self.core.quality = named_in_any_case(&QUALITIES, &text).unwrap_or(self.core.quality);
            }
            DisplayProperty::FocusRect if self.version() >= 6 && self.core.stage.parent(id).is_some() => {
                let shows = (!value.is_nothing()).then(|| self.truth(value));
                if let Some(link) = self.link_mut_for(id) {
                    link.focus_rect = shows;
                }
            }
            // The rest are numbers, and ignore undefined, null and NaN.
            _ if value.is_nothing() => {}
            DisplayProperty::FocusRect if value.as_object().is_some() => self.core.stage.shows_focus = false,
            _ => {
                let number = self.number(value)?;
                if !number.is_nan() {
                    self.set_numeric_property(id, property, number);
                }
            }
        }
        Ok(())
    }

    fn set_numeric_property(&mut self, id: InstanceId, property: DisplayProperty, number: f64) {
        match property {
            DisplayProperty::X => self.core.stage.set_position(id, Axis::X, number),
            DisplayProperty::Y => self.core.stage.set_position(id, Axis::Y, number),
            DisplayProperty::XScale => self.core.stage.set_scale(id, Axis::X, number),
            DisplayProperty::YScale => self.core.stage.set_scale(id, Axis::Y, number),
            DisplayProperty::Rotation => self.core.stage.set_rotation(id, number),
            DisplayProperty::Alpha => self.core.stage.set_alpha(id, number / 100.0),
            DisplayProperty::Visible => self.core.stage.set_visible(id, number != 0.0),
            DisplayProperty::Width => self.core.stage.set_size(id, Axis::X, number),
            DisplayProperty::Height => self.core.stage.set_size(id, Axis::Y, number),
            DisplayProperty::HighQuality => {
                let level = if number > 1.5 { Quality::Best } else { Quality::High };
                self.core.quality = if number == 0.0 { Quality::Low } else { level };
            }
            DisplayProperty::FocusRect => self.core.stage.shows_focus = number != 0.0,
            DisplayProperty::SoundBufferTime => self.displays.sound_buffer_time = Some(truncate(number)),
            _ => {}
        }
        self.core.charge_stage_work();
    }
}
