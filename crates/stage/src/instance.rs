//! The live objects.

use std::sync::Arc;

use acetate_scene::NodeId;
use acetate_swf::{ClipHandler, Timeline};

use crate::drawing::Canvas;
use crate::{ButtonInstance, Decomposition, Definition, FieldInstance};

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
    pub(crate) node: NodeId,
    pub(crate) parent: Option<InstanceId>,
    pub(crate) ratio: u16,
    /// The parent's frame that placed it, or none when a script did.
    pub(crate) placed_on: Option<u16>,
    pub(crate) life: Life,
    /// The scale and rotation that a script last set.
    pub(crate) decomposition: Option<Decomposition>,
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
    /// A video, which shows nothing.
    Video,
    /// A movie clip, or the root of a movie.
    Clip(Clip),
    /// A button.
    Button(ButtonInstance),
    /// A text field.
    Field(Box<FieldInstance>),
}

impl Instance {
    /// The node that shows it.
    pub fn node(&self) -> NodeId {
        self.node
    }

    /// The clip or button that it is in; none for a level.
    pub fn parent(&self) -> Option<InstanceId> {
        self.parent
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
}

impl Clip {
    pub(crate) fn new(timeline: Arc<Timeline>) -> Self {
        Self { playing: true, handlers: None, timeline, frame: 0, initialised_to: 0, loaded: false, wraps: 0 }
    }

    /// Its frames and labels.
    pub fn timeline(&self) -> &Arc<Timeline> {
        &self.timeline
    }

    /// The frame that it shows, from 1; 0 before its first, or when it has none.
    pub fn frame(&self) -> u16 {
        self.frame
    }

    /// How often the playhead has gone back, by looping or by a goto.
    pub fn wraps(&self) -> u32 {
        self.wraps
    }
}
