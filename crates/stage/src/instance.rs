//! The live objects.

use std::sync::Arc;

use acetate_scene::NodeId;
use acetate_swf::{Bytes, ClipHandler, Timeline};

use crate::drawing::Canvas;
use crate::goto::Seek;
use crate::{
    ButtonInstance, Decomposition, Definition, FieldInstance, InstanceExtensions, PointerRules, Tilt, VideoInstance,
};

slotmap::new_key_type! {
    /// Names an instance. It never names another one after the instance is gone.
    pub struct InstanceId;
}

impl InstanceId {
    /// The id as a number.
    pub fn to_bits(self) -> u64 {
        self.0.as_ffi()
    }

    /// The id that [`InstanceId::to_bits`] gave this for.
    pub fn from_bits(bits: u64) -> Self {
        Self(slotmap::KeyData::from_ffi(bits))
    }
}

/// The rules by which an instance lives, which follow its movie's script language.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Model {
    /// ActionScript 1 and 2: children are in the order of their depths, and one that is removed is gone.
    Avm1,
    /// ActionScript 3: children are in any order, and one that is removed lives on as an orphan.
    Avm2,
}

/// One object on the stage.
#[derive(Debug)]
pub struct Instance {
    /// What it is an instance of.
    pub definition: Definition,
    /// Its state.
    pub kind: Kind,
    /// Set once a script has moved or recoloured it: its parent's timeline then leaves its look alone.
    pub transformed_by_script: bool,
    /// Its place in the tab order, if it has one.
    pub tab_index: Option<i32>,
    /// Under [`Model::Avm2`], how it takes the pointer.
    pub pointer: PointerRules,
    /// Whether the host hears when it reaches a label or its last frame.
    pub is_watched: bool,
    pub(crate) extensions: InstanceExtensions,
    pub(crate) model: Model,
    pub(crate) node: NodeId,
    pub(crate) parent: Option<InstanceId>,
    pub(crate) ratio: u16,
    /// The parent's frame that placed it, or none when a script did.
    pub(crate) placed_on: Option<u16>,
    /// Under [`Model::Avm2`], the depth at which its parent's timeline knows it, until a script moves it.
    pub(crate) timeline_depth: Option<i32>,
    /// Its key among the orphans, while it is one.
    pub(crate) orphan_number: Option<u64>,
    /// Under [`Model::Avm2`], whether its constructor has got as far as its children.
    pub(crate) builds_children: bool,
    /// Whether its timeline has removed it. Unlike the orphans that scripts make, it plays no more.
    pub(crate) is_discarded: bool,
    /// Whether it is the sprite around the several parts of a button's state.
    pub(crate) is_state_sprite: bool,
    /// Whether its timeline gave it a name.
    pub(crate) is_named_by_timeline: bool,
    /// The AMF that its timeline gave it.
    pub metadata: Option<Bytes>,
    pub(crate) life: Life,
    /// The scale and rotation that a script last set.
    pub(crate) decomposition: Option<Decomposition>,
    /// The rest of its place, while it is in 3D.
    pub(crate) tilt: Option<Box<Tilt>>,
    pub(crate) canvas: Option<Box<Canvas>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Life {
    /// On the display list, but the host has not heard of it.
    Placed,
    Started,
    /// Removed, and kept only until its unload handlers have run.
    Unloaded,
}

/// The state that each kind of instance has.
#[derive(Debug)]
pub enum Kind {
    /// A shape, a morph, a bitmap or static text.
    Artwork,
    /// A video.
    Video(Box<VideoInstance>),
    /// A movie clip, or the root of a movie.
    Clip(Clip),
    /// A button.
    Button(ButtonInstance),
    /// A text field.
    Field(Box<FieldInstance>),
}

impl Kind {
    /// Whether it can be the target of the pointer, and have the focus.
    pub fn is_interactive(&self) -> bool {
        !matches!(self, Self::Artwork | Self::Video(_))
    }
}

impl Instance {
    /// The node that shows it.
    pub fn node(&self) -> NodeId {
        self.node
    }

    /// The rules by which it lives.
    pub fn model(&self) -> Model {
        self.model
    }

    /// Whether its timeline gave it a name, and it does not merely have one such as `instance7`.
    pub fn is_named_by_timeline(&self) -> bool {
        self.is_named_by_timeline
    }

    /// Whether a script, and not a timeline, put it there.
    pub fn is_placed_by_script(&self) -> bool {
        self.placed_on.is_none()
    }

    /// Whether it has been removed and only lingers for its unload handlers.
    pub fn is_unloaded(&self) -> bool {
        self.life == Life::Unloaded
    }
}

/// A timeline's playhead.
#[derive(Debug)]
pub struct Clip {
    /// Whether it moves on with each tick.
    pub playing: bool,
    /// The scripts of the tag that placed it.
    pub handlers: Option<Arc<[ClipHandler]>>,
    pub(crate) timeline: Arc<Timeline>,
    pub(crate) frame: u16,
    /// The last frame whose init actions have been handed out.
    pub(crate) initialised_to: u16,
    /// Whether the host has had its load event.
    pub(crate) loaded: bool,
    pub(crate) wraps: u32,
    pub(crate) skips_next_frame: bool,
    /// The placements of a seek whose removals the host is hearing of.
    pub(crate) seeking: Option<Seek>,
}

impl Clip {
    pub(crate) fn new(timeline: Arc<Timeline>) -> Self {
        Self {
            playing: true,
            handlers: None,
            timeline,
            frame: 0,
            initialised_to: 0,
            loaded: false,
            wraps: 0,
            skips_next_frame: false,
            seeking: None,
        }
    }

    /// Its frames and labels.
    pub fn timeline(&self) -> &Arc<Timeline> {
        &self.timeline
    }

    /// The frame that it shows, from 1; 0 before its first, or when it has none.
    pub fn frame(&self) -> u16 {
        self.frame
    }

    /// The furthest frame that it has reached.
    pub fn furthest_frame(&self) -> u16 {
        self.initialised_to
    }

    /// How often the playhead has gone back, by looping or by a goto.
    pub fn wraps(&self) -> u32 {
        self.wraps
    }
}
