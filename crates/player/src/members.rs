//! What a host can reach by path on any instance, under ActionScript 2's names and units.
//!
//! These work with no script engine, and under ActionScript 3 beside that language's own names, so
//! one host program drives a timeline whatever it was published for.

use acetate_scene::{BoundsKind, twips};
use acetate_stage::{Axis, Clip, InstanceId, Kind, Model};
use acetate_text::utf16;

use crate::{Core, HostValue};

/// A property that instances have without any script.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Member {
    /// `_x` or `_y`.
    Position(Axis),
    /// `_xscale` or `_yscale`, in percent.
    Scale(Axis),
    /// `_width` or `_height`.
    Size(Axis),
    /// `_xmouse` or `_ymouse`.
    Pointer(Axis),
    /// `_rotation`, in degrees.
    Rotation,
    /// `_alpha`, in percent.
    Alpha,
    /// `_visible`.
    Visible,
    /// `_name`.
    Name,
    /// `_currentframe`.
    CurrentFrame,
    /// `_totalframes` or `_framesloaded`.
    TotalFrames,
    /// A field's `text`.
    Text,
    /// A field's `htmlText`.
    HtmlText,
}

impl Member {
    /// The member with this name. Letter case does not count after an underscore.
    pub fn named(name: &str) -> Option<Self> {
        Some(match name {
            "text" => Self::Text,
            "htmlText" => Self::HtmlText,
            _ => match name.strip_prefix('_')?.to_ascii_lowercase().as_str() {
                "x" => Self::Position(Axis::X),
                "y" => Self::Position(Axis::Y),
                "xscale" => Self::Scale(Axis::X),
                "yscale" => Self::Scale(Axis::Y),
                "width" => Self::Size(Axis::X),
                "height" => Self::Size(Axis::Y),
                "xmouse" => Self::Pointer(Axis::X),
                "ymouse" => Self::Pointer(Axis::Y),
                "rotation" => Self::Rotation,
                "alpha" => Self::Alpha,
                "visible" => Self::Visible,
                "name" => Self::Name,
                "currentframe" => Self::CurrentFrame,
                "totalframes" | "framesloaded" => Self::TotalFrames,
                _ => return None,
            },
        })
    }

    /// Its value, if this kind of instance has it.
    pub fn get(self, core: &mut Core, id: InstanceId) -> Option<HostValue> {
        let stage = &mut core.stage;
        let node = stage.node(id)?;
        Some(match self {
            Self::Position(axis) => stage.position(id, axis).into(),
            Self::Scale(axis) => stage.decomposition(id).percent(axis).into(),
            Self::Size(axis) => {
                let bounds = stage.bounds(id, node.matrix, BoundsKind::WithStrokes);
                twips::round(axis.length_of(bounds)).into()
            }
            Self::Pointer(axis) => axis.of(stage.local_pointer(id)).into(),
            Self::Rotation => stage.decomposition(id).degrees().into(),
            Self::Alpha => (stage.alpha(id) * 100.0).into(),
            Self::Visible => node.visible.into(),
            Self::Name => node.name.as_str().into(),
            Self::CurrentFrame => u32::from(stage.clip(id)?.frame()).into(),
            Self::TotalFrames => u32::from(stage.clip(id)?.timeline().declared_frames).into(),
            Self::Text => String::from_utf16_lossy(stage.field(id)?.field.text().units()).into(),
            Self::HtmlText => String::from_utf16_lossy(&stage.field(id)?.field.html()).into(),
        })
    }

    /// Sets it. As in Flash, what is read-only and a number that makes no sense are passed over.
    pub fn set(self, core: &mut Core, id: InstanceId, value: &HostValue) {
        match self {
            Self::Name => core.stage.set_name(id, &text_of(value)),
            Self::Text => core.show_text(id, &utf16(&text_of(value)), false),
            Self::HtmlText => core.show_text(id, &utf16(&text_of(value)), true),
            _ => self.set_number(core, id, number_of(value)),
        }
    }

    /// Sets a member that is a number, unless that is NaN.
    pub fn set_number(self, core: &mut Core, id: InstanceId, number: f64) {
        let stage = &mut core.stage;
        match self {
            _ if number.is_nan() => {}
            Self::Position(axis) => stage.set_position(id, axis, number),
            Self::Scale(axis) => stage.set_scale(id, axis, number),
            Self::Size(axis) => stage.set_size(id, axis, number),
            Self::Rotation => stage.set_rotation(id, number),
            Self::Alpha => stage.set_alpha(id, number / 100.0),
            Self::Visible => stage.set_visible(id, number != 0.0),
            Self::Pointer(_) | Self::Name | Self::CurrentFrame | Self::TotalFrames | Self::Text | Self::HtmlText => {}
        }
    }
}

/// A method that clips have without any script.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ClipMethod {
    /// `play` or `stop`.
    SetPlaying(bool),
    /// `gotoAndPlay` or `gotoAndStop`.
    Goto {
        /// Whether the clip plays on.
        plays: bool,
    },
    /// `nextFrame` or `prevFrame`.
    Step(i16),
    /// `removeMovieClip`.
    Remove,
}

impl ClipMethod {
    /// The method with this name.
    pub fn named(name: &str) -> Option<Self> {
        Some(match name {
            "play" => Self::SetPlaying(true),
            "stop" => Self::SetPlaying(false),
            "gotoAndPlay" => Self::Goto { plays: true },
            "gotoAndStop" => Self::Goto { plays: false },
            "nextFrame" => Self::Step(1),
            "prevFrame" => Self::Step(-1),
            "removeMovieClip" => Self::Remove,
            _ => return None,
        })
    }

    /// The frame that it sends a clip to, if any, and whether the clip then plays.
    pub fn destination(self, clip: &Clip, args: &[HostValue]) -> Option<(u16, bool)> {
        match self {
            Self::SetPlaying(plays) => Some((clip.frame(), plays)),
            Self::Step(step) => Some((clip.frame().saturating_add_signed(step), false)),
            Self::Goto { plays } => {
                let wanted = args.last()?;
                let labelled = wanted.as_str().and_then(|label| clip.timeline().find_label(label));
                let frame = labelled.unwrap_or(number_of(wanted) as u16);
                (frame > 0).then_some((frame, plays))
            }
            Self::Remove => None,
        }
    }
}

impl Core {
    /// The instance that one name of a path leads to from `id`: a child, `_parent` or `_root`.
    pub fn relative(&self, id: InstanceId, name: &str) -> Option<InstanceId> {
        match name {
            "_parent" => self.stage.parent(id).filter(|_| Some(id) != self.stage.main_timeline()),
            "_root" | "_level0" => self.stage.main_timeline(),
            _ => {
                let child = self.stage.child_named(id, name, |other| other == name)?;
                // Under ActionScript 2 artwork has no object, and its name leads to the clip around it.
                let instance = self.stage.get(child)?;
                Some(if instance.model() == Model::Avm1 && matches!(instance.kind, Kind::Artwork) { id } else { child })
            }
        }
    }

    /// What a host is told of an instance, as in `_level0.menu.play`.
    pub fn path_of(&self, id: InstanceId) -> String {
        match self.relative(id, "_parent").zip(self.stage.node(id)) {
            Some((parent, node)) => format!("{}.{}", self.path_of(parent), node.name),
            None => "_level0".into(),
        }
    }
}

fn number_of(value: &HostValue) -> f64 {
    match value {
        HostValue::Number(number) => *number,
        HostValue::Bool(truth) => f64::from(*truth),
        HostValue::String(text) => text.trim().parse().unwrap_or(f64::NAN),
        _ => f64::NAN,
    }
}

fn text_of(value: &HostValue) -> String {
    match value {
        HostValue::Undefined => "undefined".into(),
        HostValue::Null => "null".into(),
        HostValue::Bool(truth) => truth.to_string(),
        HostValue::Number(number) => number.to_string(),
        HostValue::String(text) => text.clone(),
        HostValue::Array(elements) => elements.iter().map(text_of).collect::<Vec<_>>().join(","),
        HostValue::Object(_) | HostValue::Reference(_) => "[object Object]".into(),
    }
}
