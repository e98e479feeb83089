//! Timelines, buttons and text fields. Internal to Acetate: use the `acetate` crate.
//!
//! A [`Stage`] holds the live [`Instance`]s of a movie and the scene that shows them. The scene is
//! the only store of name, depth, matrix, colour, visibility and paint order.
//!
//! The stage knows no script language. Whatever could reach a script is a free function over a
//! [`Host`], and works in two steps: it first makes its whole change to the display list, and only
//! then tells the host. So a script that runs in the middle of a goto sees a finished frame, and
//! may remove or move anything. The stage is its own host when there is no engine.
//!
//! Each instance follows one of two [`Model`]s of the display list. `timeline`, `scripted` and `host`
//! have that of ActionScript 1 and 2; `container` and `phases` have that of ActionScript 3.

mod button;
mod container;
mod drawing;
mod field;
mod field_assets;
mod fonts;
mod goto;
mod host;
mod input;
mod instance;
mod levels;
mod movie;
mod names;
mod phases;
mod place;
mod scaleform;
mod scripted;
mod sight;
mod sound;
mod space;
mod stage;
mod timeline;
mod transform;
mod video;
mod viewport;
mod watch;

pub use acetate_audio::VoiceId;
pub use button::{ButtonInstance, ButtonSlot, ButtonState, set_button_state};
pub use container::TreePosition;
pub use drawing::{Drawing, Edge, LineStyle};
pub use field::FieldInstance;
pub use fonts::EmbeddedFont;
pub use goto::goto;
pub use host::{Event, Host, remove, start};
pub use input::{
    Control, Cursor, Direction, FocusMove, FocusSearch, MOST_CONTROLLERS, PointerRules, Touch, activate_focus,
    control_at, edit, find_focus, focus, follow_pointer, for_each_controller, key, move_focus, next_in_direction,
    next_tab_stop, press, release, set_focus, tab, touch, type_text,
};
pub use instance::{Clip, Instance, InstanceId, Kind, Model};
pub use levels::LevelScope;
pub use movie::{Definition, LinkedMovie};
pub use phases::{construct, construct_children, construct_pending, enter_frame};
pub use scaleform::{Extensions, InstanceExtensions};
pub use scripted::{attach, duplicate, replace_content};
pub use sound::{SoundTransform, Speaker};
pub use space::Tilt;
pub use stage::Stage;
pub use timeline::{advance, advance_clip};
pub use transform::{Axis, Decomposition};
pub use video::{Projector, VideoInstance};
pub use viewport::{Alignment, ScaleMode, Viewport};
pub use watch::Arrival;

/// Scripts and the scene see the depth that a file calls `d` as `d - TIMELINE_DEPTHS`, which leaves
/// the depths from 0 up to scripts.
pub const TIMELINE_DEPTHS: i32 = 16384;

fn script_depth(file_depth: u16) -> i32 {
    i32::from(file_depth) - TIMELINE_DEPTHS
}
