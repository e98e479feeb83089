//! Plays Flash and Scaleform movies in Bevy.
//!
//! Add [`FlashPlugin`], load a `.swf` or `.gfx` file, and give an entity a [`Flash`]. What else the entity has
//! decides where the movie shows: over a `Camera`'s picture, in a UI `Node`, as a `Sprite` or on a `Mesh3d`.
//! Once the file has loaded, the entity also has a [`FlashPlayer`], and its observers hear the movie's events.

mod asset;
mod events;
mod files;
mod flash;
mod framing;
mod host;
mod input;
mod picture;
mod player;
#[cfg(feature = "audio")]
mod sound;
mod start;
mod surface;
mod texels;
mod upload;

pub use acetate;
use acetate::MovieOptions;
pub use asset::FlashMovie;
use bevy::asset::AssetEventSystems;
use bevy::camera::CameraUpdateSystems;
use bevy::camera::visibility::VisibilitySystems;
use bevy::prelude::*;
pub use events::{FlashCall, FlashCommand, FlashLoaded, FlashStarted, FlashTimeline, FlashUrl};
pub use flash::Flash;
pub use input::FlashFocus;
pub use player::FlashPlayer;
#[cfg(feature = "audio")]
pub use sound::FlashSound;

/// The manual's program must compile.
#[cfg(doctest)]
#[doc = include_str!("../../docs/bevy.md")]
struct Manual;

/// Loads, plays and shows movies. Add it after `DefaultPlugins`.
#[derive(Debug, Default)]
pub struct FlashPlugin {
    /// How movies are read, and the limits that hold for them.
    pub options: MovieOptions,
}

/// The plug-in's steps, in order.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum FlashSystems {
    /// In `PreUpdate`: movies get input.
    Input,
    /// In `PostUpdate`, as are the rest: movies that have loaded get players, and those that have changed start again.
    Start,
    /// Movies learn the size of their cameras and nodes.
    Fit,
    /// Time passes.
    Advance,
    /// What has changed is drawn.
    Draw,
    /// New textures are given to materials.
    Show,
}

impl Plugin for FlashPlugin {
    fn build(&self, app: &mut App) {
        use FlashSystems::{Advance, Draw, Fit, Show, Start};

        let server = app.world().resource::<AssetServer>().clone();
        app.init_asset::<FlashMovie>()
            .register_asset_loader(asset::MovieLoader { server, options: self.options.clone() })
            .configure_sets(PostUpdate, (Start, Fit, Advance, Draw, Show).chain().before(AssetEventSystems))
            .configure_sets(PostUpdate, Fit.after(CameraUpdateSystems))
            .configure_sets(PostUpdate, Draw.after(VisibilitySystems::VisibilityPropagate))
            .add_systems(PostUpdate, (start::stop, start::start, start::reload).chain().in_set(Start))
            .add_systems(PostUpdate, (player::advance, events::announce).chain().in_set(Advance))
            .add_systems(PostUpdate, (picture::draw, upload::queue).chain().in_set(Draw))
            .add_plugins((upload::plugin, surface::plugin, input::plugin));
        #[cfg(feature = "audio")]
        app.add_plugins(sound::plugin);
    }
}
