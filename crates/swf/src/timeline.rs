//! The frames of the root or of a sprite.

use std::sync::Arc;

use acetate_audio::{Playback, Sound};
use acetate_scene::{BlendMode, Color, ColorTransform, Filter, Matrix};
use bytes::Bytes;

use crate::{CharacterId, ClipEvents};

/// A list of frames. Frame numbers count from 1.
#[derive(Debug, Default)]
pub struct Timeline {
    /// The frames that are really there: at most 65,535.
    pub frames: Vec<Frame>,
    /// How many frames its header claims, which is what scripts are told.
    pub declared_frames: u16,
    /// The length of its tags in the file.
    pub bytes: u32,
    /// Whether it ends properly, and was not cut off.
    pub complete: bool,
    /// Whether it starts again after its last frame: it is complete, and has more than one ShowFrame.
    pub loops: bool,
    /// The labels, in file order.
    pub labels: Vec<Label>,
    /// The scenes that ActionScript 3 sees, in the order of their frames.
    pub scenes: Vec<SceneStart>,
}

impl Timeline {
    /// The number of the last frame, or 0 when there is none.
    pub fn last_frame(&self) -> u16 {
        self.frames.len() as u16
    }

    /// The frame with this number.
    pub fn frame(&self, number: u16) -> Option<&Frame> {
        self.frames.get(usize::from(number).checked_sub(1)?)
    }

    /// The number of the first frame with this label. As in Flash, ASCII case does not count.
    pub fn find_label(&self, name: &str) -> Option<u16> {
        self.labels.iter().find(|label| label.name.eq_ignore_ascii_case(name)).map(|label| label.frame)
    }
}

/// A named frame.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Label {
    /// The name.
    pub name: String,
    /// The frame's number.
    pub frame: u16,
}

/// The beginning of a named run of frames.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SceneStart {
    /// The name.
    pub name: String,
    /// How many frames come before it.
    pub offset: u16,
}

/// What happens on entering one frame.
#[derive(Debug, Default)]
pub struct Frame {
    /// Scripts that run the first time that the frame is reached or passed, before all else.
    pub init_actions: Vec<InitAction>,
    /// Everything else, in file order.
    pub commands: Vec<Command>,
    /// The stream sound that belongs to the frame.
    pub stream: Option<StreamCue>,
}

/// A sprite's `#initclip` block.
#[derive(Clone, Debug)]
pub struct InitAction {
    /// The sprite.
    pub sprite: CharacterId,
    /// The bytecode.
    pub code: Bytes,
}

/// One step of a frame.
#[derive(Debug)]
pub enum Command {
    /// Adds or changes an object.
    Place(Box<Place>),
    /// Removes the object at this depth.
    Remove(u16),
    /// Runs this bytecode.
    Action(Bytes),
    /// Starts or stops an event sound.
    Sound(Box<SoundCue>),
    /// Sets an object's place in the tab order.
    TabIndex {
        /// The object's depth.
        depth: u16,
        /// Its place.
        index: u16,
    },
}

/// What a [`Place`] does to its depth.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PlaceMode {
    /// Puts a new instance there.
    New(CharacterId),
    /// Swaps the artwork of what is there.
    Replace(CharacterId),
    /// Changes the look of what is there.
    Modify,
}

/// PlaceObject 1 to 4, cloned without allocating. What is `None` stays as it was.
#[derive(Clone, Debug)]
pub struct Place {
    /// The depth, as the file counts it.
    pub depth: u16,
    /// What is done there.
    pub mode: PlaceMode,
    /// The transform.
    pub matrix: Option<Matrix>,
    /// The colour transform.
    pub color: Option<ColorTransform>,
    /// A morph's position, and for other objects their identity across gotos.
    pub ratio: Option<u16>,
    /// The instance name.
    pub name: Option<Arc<str>>,
    /// The last depth that the object masks.
    pub clip_depth: Option<u16>,
    /// The blend mode.
    pub blend: Option<BlendMode>,
    /// The filters.
    pub filters: Option<Arc<[Filter]>>,
    /// Whether it is cached as a bitmap.
    pub cache_as_bitmap: Option<bool>,
    /// Whether it is visible.
    pub visible: Option<bool>,
    /// The opaque background, or `Some(None)` to take it away.
    pub background: Option<Option<Color>>,
    /// A sprite's event scripts.
    pub handlers: Option<Arc<[ClipHandler]>>,
    /// The AMF that ActionScript 3 reads as `metaData`.
    pub metadata: Option<Bytes>,
}

impl Place {
    /// A placement that sets nothing.
    pub fn new(depth: u16, mode: PlaceMode) -> Self {
        Self {
            depth,
            mode,
            matrix: None,
            color: None,
            ratio: None,
            name: None,
            clip_depth: None,
            blend: None,
            filters: None,
            cache_as_bitmap: None,
            visible: None,
            background: None,
            handlers: None,
            metadata: None,
        }
    }
}

/// An `onClipEvent` or `on` script of a placed sprite.
#[derive(Clone, Debug)]
pub struct ClipHandler {
    /// The events that run it.
    pub events: ClipEvents,
    /// The key of a `keyPress` event.
    pub key: Option<u8>,
    /// Its bytecode.
    pub code: Bytes,
}

/// An order to start or stop an event sound.
#[derive(Clone, Debug)]
pub struct SoundCue {
    /// The sound character.
    pub sound: CharacterId,
    /// What is done with it.
    pub sync: SoundSync,
    /// How it plays.
    pub playback: Playback,
}

/// What a [`SoundCue`] does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SoundSync {
    /// Plays the sound, even over itself.
    Event,
    /// Plays the sound unless it is playing.
    Start,
    /// Stops the sound everywhere.
    Stop,
}

/// Where a frame lies in a stream sound.
#[derive(Clone, Debug)]
pub struct StreamCue {
    /// One unbroken stretch of the timeline's stream.
    pub sound: Arc<Sound>,
    /// How many frames of the stretch come before this one.
    pub frames_in: u16,
}
