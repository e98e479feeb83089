//! DefineButton 1 and 2.

use bytes::Bytes;

use crate::{ButtonStates, ButtonTransitions, Place, PlaceMode, SoundCue, convert};

/// A button.
#[derive(Debug, Default)]
pub struct Button {
    /// What it shows in its states, and its hit area.
    pub parts: Vec<ButtonPart>,
    /// Its scripts.
    pub handlers: Vec<ButtonHandler>,
    /// Whether it reacts to a press that began on another button.
    pub track_as_menu: bool,
    /// What it plays.
    pub sounds: ButtonSounds,
}

/// One character of a button.
#[derive(Debug)]
pub struct ButtonPart {
    /// The states that show it.
    pub states: ButtonStates,
    /// The character, its depth and its look.
    pub place: Place,
}

/// A script of a button.
#[derive(Clone, Debug)]
pub struct ButtonHandler {
    /// The pointer transitions that run it.
    pub transitions: ButtonTransitions,
    /// The key that runs it, in the numbering of `on (keyPress)`.
    pub key: Option<u8>,
    /// Its bytecode.
    pub code: Bytes,
}

/// The sounds of a button's transitions.
#[derive(Clone, Debug, Default)]
pub struct ButtonSounds {
    /// When the pointer leaves.
    pub roll_out: Option<SoundCue>,
    /// When the pointer arrives.
    pub roll_over: Option<SoundCue>,
    /// When it is pressed.
    pub press: Option<SoundCue>,
    /// When it is released.
    pub release: Option<SoundCue>,
}

impl Button {
    /// `bytes` are those that `tag` was read from.
    pub(crate) fn new(tag: &swf::Button<'_>, bytes: &Bytes) -> Self {
        let part = |record: &swf::ButtonRecord| ButtonPart {
            states: record.states,
            place: Place {
                matrix: Some(convert::matrix(&record.matrix)),
                color: Some(convert::color_transform(&record.color_transform)),
                blend: Some(convert::blend_mode(record.blend_mode)),
                filters: Some(convert::filters(&record.filters)),
                ..Place::new(record.depth, PlaceMode::New(record.id))
            },
        };
        let handler = |action: &swf::ButtonAction<'_>| ButtonHandler {
            transitions: action.conditions - ButtonTransitions::KEY_PRESS,
            key: action.key_press().map(u8::from),
            code: bytes.slice_ref(action.action_data),
        };
        Self {
            parts: tag.records.iter().map(part).collect(),
            handlers: tag.actions.iter().map(handler).collect(),
            track_as_menu: tag.is_track_as_menu,
            sounds: ButtonSounds::default(),
        }
    }
}
