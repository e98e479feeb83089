//! The pointer, the focus and typing.

mod clicks;
mod controllers;
mod editing;
mod focus;
mod navigation;
mod picking;
mod pointer;
mod targets;

use acetate_scene::{NodeId, Point, Rect};
use acetate_swf::CharacterId;
pub(crate) use controllers::Controllers;
pub use controllers::{MOST_CONTROLLERS, for_each_controller};
pub use editing::{edit, key, type_text};
pub use focus::{activate_focus, focus, move_focus, set_focus, tab};
pub use navigation::{Direction, FocusMove, FocusSearch, find_focus, next_in_direction, next_tab_stop};
pub use picking::control_at;
pub use pointer::{follow_pointer, press, release, touch};
pub use targets::PointerRules;

use crate::InstanceId;

/// What the pointer does to a control.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Touch {
    /// It arrives with its button up.
    RollOver,
    /// It leaves with its button up.
    RollOut,
    /// Its button goes down.
    Press,
    /// Its button goes up where it went down.
    Release,
    /// Its button goes up somewhere else.
    ReleaseOutside,
    /// It arrives with its button down.
    DragOver,
    /// It leaves with its button down.
    DragOut,
}

impl Touch {
    /// All of them.
    pub const ALL: [Self; 7] = [
        Self::RollOver,
        Self::RollOut,
        Self::Press,
        Self::Release,
        Self::ReleaseOutside,
        Self::DragOver,
        Self::DragOut,
    ];
}

/// The shape that the pointer should have.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Cursor {
    /// The usual arrow.
    #[default]
    Arrow,
    /// A hand, over a button or a link.
    Hand,
    /// An I-beam, over text that can be selected.
    Text,
    /// None: the movie draws its own.
    Hidden,
}

/// What scripts have said about an instance as a control. `None` leaves it to the instance's kind.
#[derive(Clone, Copy, Debug, Default)]
pub struct Control {
    /// Whether it has events.
    pub enabled: Option<bool>,
    /// Whether the pointer is a hand over it.
    pub hand_cursor: Option<bool>,
    /// Whether it takes over a press that began elsewhere.
    pub tracks_as_menu: Option<bool>,
    /// Whether Tab stops at it.
    pub tab_enabled: Option<bool>,
    /// Whether Tab looks inside it.
    pub tab_children: Option<bool>,
    /// Whether a clip that is no button can have the focus.
    pub focus_enabled: Option<bool>,
    /// Whether keyboard focus shows as a frame around it.
    pub shows_focus: Option<bool>,
    /// The clip whose shape is hit in place of its own.
    pub hit_area: Option<InstanceId>,
}

#[derive(Debug, Default)]
pub(crate) struct Input {
    /// On the stage. It stays where it was when the pointer leaves.
    position: Point,
    is_inside: bool,
    is_down: bool,
    has_moved: bool,
    clicks: clicks::Clicks,
    hovered: Option<InstanceId>,
    pressed: Option<InstanceId>,
    /// The depth and the character of the last control that was under the pointer.
    last_hovered: Option<(i32, CharacterId)>,
    cursor: Cursor,
    drag: Option<Drag>,
    /// The clip that was dragged last, and what it was over.
    dropped: Option<(InstanceId, InstanceId)>,
    focus: Option<InstanceId>,
    /// Whether the focus is shown.
    is_keyboard_led: bool,
    /// Whether the focus stands in for the pointer, as it does until that moves.
    focus_is_hovered: bool,
    /// The control that has the yellow frame.
    framed: Option<InstanceId>,
    /// The yellow frame, and what it surrounds.
    frame: Option<(NodeId, Rect)>,
    /// The clip that focus may not leave by Tab or by direction.
    confinement: Option<InstanceId>,
    /// The same, as a script has set it for one focus group.
    modal_clip: Option<InstanceId>,
}

#[derive(Clone, Copy, Debug)]
struct Drag {
    clip: InstanceId,
    /// From the pointer to the clip's origin, on the stage.
    offset: Point,
    /// Where the origin may go, in the parent's space.
    bounds: Option<Rect>,
}
