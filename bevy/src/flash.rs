//! The component that asks for a movie.

use acetate::PlayerOptions;
use bevy::prelude::*;

use crate::FlashMovie;

/// Plays a movie, or one of its symbols, on this entity's `Camera`, `Node`, `Sprite` or `Mesh3d`.
///
/// Inserting another starts that one from its beginning, and removing it stops the movie.
#[derive(Component, Clone, Debug)]
#[require(Visibility, Pickable)]
pub struct Flash {
    pub(crate) movie: Handle<FlashMovie>,
    pub(crate) symbol: Option<String>,
    pub(crate) region: Option<acetate::Rect>,
    pub(crate) options: PlayerOptions,
    pub(crate) is_opaque: bool,
    pub(crate) has_plain_alpha: bool,
    pub(crate) resolution: f32,
    pub(crate) stage_height: Option<f32>,
    pub(crate) keeps_real_time: bool,
    pub(crate) threads: usize,
}

impl Flash {
    /// The whole movie, with no background.
    pub fn new(movie: Handle<FlashMovie>) -> Self {
        Self {
            movie,
            symbol: None,
            region: None,
            options: PlayerOptions::default(),
            is_opaque: false,
            has_plain_alpha: false,
            resolution: 1.0,
            stage_height: None,
            keeps_real_time: false,
            threads: 1,
        }
    }

    /// The asset that it plays.
    pub fn movie(&self) -> &Handle<FlashMovie> {
        &self.movie
    }

    /// Plays the symbol that the movie exports under this name, in a picture with room for its whole animation.
    pub fn symbol(mut self, name: impl Into<String>) -> Self {
        self.symbol = Some(name.into());
        self
    }

    /// Shows this part, in the movie's pixels, in place of the stage or of the symbol's bounds.
    pub fn region(mut self, region: Rect) -> Self {
        let (min, max) = (region.min.as_dvec2(), region.max.as_dvec2());
        self.region = Some(acetate::Rect::new(min.x, min.y, max.x, max.y));
        self
    }

    /// Starts the player with these flashvars, saved games, seed and so on. The plug-in sets its files and their name.
    pub fn options(mut self, options: PlayerOptions) -> Self {
        self.options = options;
        self
    }

    /// Draws the stage's colour behind the movie, which then also keeps the pointer from all that lies behind it.
    pub fn opaque(mut self) -> Self {
        self.is_opaque = true;
        self
    }

    /// Leaves alpha as the movie has it, which suits a camera with `CompositingSpace::Srgb`. Otherwise alpha is
    /// adjusted so that blending in linear light comes close to Flash's.
    pub fn plain_alpha(mut self) -> Self {
        self.has_plain_alpha = true;
        self
    }

    /// Sets how many texels a sprite or a mesh has along each of the movie's pixels. It starts as 1.
    pub fn resolution(mut self, resolution: f32) -> Self {
        self.resolution = resolution;
        self
    }

    /// Has a movie that lays itself out (`noScale`) see a stage of this height, whatever the size of its camera or
    /// node. Otherwise its pixels are the window's logical ones.
    pub fn stage_height(mut self, height: f32) -> Self {
        self.stage_height = Some(height);
        self
    }

    /// Follows real time, as a pause menu must. Otherwise the movie pauses and slows with `Time<Virtual>`.
    pub fn real_time(mut self) -> Self {
        self.keeps_real_time = true;
        self
    }

    /// Draws it on this many threads of its own, or with 0 on one for each processor. It starts as 1, which is
    /// whichever of Bevy's is free.
    pub fn threads(mut self, threads: usize) -> Self {
        self.threads = threads;
        self
    }
}
