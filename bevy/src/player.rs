//! A movie as it plays on an entity.

use std::time::Duration;

use acetate::{Color, Instance, Player, Value};
use bevy::math::DVec2;
use bevy::platform::cell::SyncCell;
use bevy::prelude::*;

use crate::Flash;
use crate::files::AssetFiles;
use crate::host::Relay;
use crate::picture::{Picture, Screen};
use crate::start::name_of;
use crate::texels::Encoding;

/// A movie as it plays. An entity with a [`Flash`] gets one when the file has loaded.
#[derive(Component)]
pub struct FlashPlayer {
    /// Stops time and sound for the movie. It still shows what the game does to it.
    pub paused: bool,
    pub(crate) player: SyncCell<Player>,
    pub(crate) picture: SyncCell<Picture>,
    pub(crate) files: AssetFiles,
    image: Handle<Image>,
    symbol: Option<String>,
    /// The part of the movie that shows, in its pixels.
    pub(crate) region: Rect,
    pub(crate) screen: Screen,
    /// The size and the pixel ratio that the movie has been told.
    viewport: (UVec2, f32),
    pub(crate) changed: Vec<URect>,
    /// Whether the texture has been made anew in this frame.
    pub(crate) is_renewed: bool,
    /// Whether the game has been told of the first frame.
    pub(crate) has_started: bool,
    pub(crate) has_pointer: bool,
}

impl FlashPlayer {
    pub(crate) fn new(mut player: Player, flash: &Flash, files: AssetFiles, image: Handle<Image>) -> Self {
        player.set_host(Relay::default());
        player.set_background((!flash.is_opaque).then_some(Color::TRANSPARENT));
        Self {
            paused: false,
            player: SyncCell::new(player),
            picture: SyncCell::new(Picture::new(flash)),
            files,
            image,
            symbol: flash.symbol.clone(),
            region: Rect::EMPTY,
            screen: Screen::default(),
            viewport: default(),
            changed: Vec::new(),
            is_renewed: false,
            has_started: false,
            has_pointer: false,
        }
    }

    /// Acetate's player, for variables, calls, clips, text and fonts. The plug-in sees to its time and its viewport.
    pub fn player(&mut self) -> &mut Player {
        self.player.get()
    }

    /// The symbol that is played, or else the main timeline.
    pub fn main_clip(&mut self) -> acetate::Result<Instance<'_>> {
        let player = self.player.get();
        match self.symbol.as_deref().and_then(|symbol| placed_symbol(player, symbol)) {
            Some(symbol) => player.instance(symbol),
            None => player.root(),
        }
    }

    /// Has `answer` give the result whenever the movie makes the `ExternalInterface.call` of this name.
    /// [`FlashCall`](crate::FlashCall) is still triggered. Calls that have no answer get null.
    pub fn set_answer(&mut self, name: impl Into<String>, answer: impl FnMut(&[Value]) -> Value + Send + 'static) {
        if let Some(relay) = self.relay() {
            relay.answers.insert(name.into(), Box::new(answer));
        }
    }

    /// Has `translate` say what to show in place of each text of the movie's, those that show now included.
    pub fn set_translator(&mut self, translate: impl FnMut(&str) -> Option<String> + Send + 'static) {
        if let Some(relay) = self.relay() {
            relay.translator = Some(Box::new(translate));
        }
        self.player().retranslate();
    }

    /// The texture that it is drawn into, for a material of your own.
    pub fn image(&self) -> &Handle<Image> {
        &self.image
    }

    /// The parts of the texture that were last uploaded. A frame in which nothing changed has none.
    pub fn changed(&self) -> &[URect] {
        &self.changed
    }

    /// Whether the pointer is on one of the movie's controls, or in a press that began there.
    pub fn has_pointer(&self) -> bool {
        self.has_pointer
    }

    /// There is none once the game has set a host of its own.
    pub(crate) fn relay(&mut self) -> Option<&mut Relay> {
        self.player().host_mut()
    }

    /// Shows `region`, or the stage, in a texture of its own size. A camera or a node then asks for another size.
    pub(crate) fn frame(&mut self, flash: &Flash, region: Option<acetate::Rect>) {
        self.player().set_region(region);
        let shown = region.unwrap_or(self.player().stage_rect());
        let (min, max) = (DVec2::new(shown.left, shown.top), DVec2::new(shown.right, shown.bottom));
        self.region = Rect::from_corners(min.as_vec2(), max.as_vec2());
        let size = self.region.size() * flash.resolution;
        self.screen = Screen { is_filtered: true, ..Screen::new(size, flash.resolution, Encoding::of(flash)) };
        self.viewport = default();
    }

    fn advance(&mut self, elapsed: Duration) -> acetate::Result<u32> {
        let Screen { size, pixel_ratio, .. } = self.screen;
        if self.viewport != (size, pixel_ratio) && !self.screen.is_empty() {
            self.viewport = (size, pixel_ratio);
            self.player().set_viewport(size.x, size.y, pixel_ratio.into());
        }
        // The frame in which a movie loads is often long, and must not cost it its first frames.
        let stands_still = self.paused || self.player().ticks() == 0;
        self.player().advance(if stands_still { Duration::ZERO } else { elapsed })
    }
}

/// ActionScript 3 makes a symbol the main timeline. Otherwise it is that one's child, at depth 0 and under its own name.
fn placed_symbol(player: &mut Player, name: &str) -> Option<acetate::Handle> {
    if !name.contains('.') {
        return player.find(name).ok().map(|symbol| symbol.handle());
    }
    // No path can hold a name with dots.
    let mut live = player.live();
    let child = live.call("getInstanceAtDepth", &[0.into()]).ok()?;
    live.instance_of(child.as_reference()?).ok().map(|symbol| symbol.handle())
}

impl Drop for FlashPlayer {
    fn drop(&mut self) {
        self.player().save();
    }
}

pub(crate) fn advance(mut playing: Query<(&Flash, &mut FlashPlayer)>, game: Res<Time<Virtual>>, real: Res<Time<Real>>) {
    playing.par_iter_mut().for_each(|(flash, mut player)| {
        let elapsed = if flash.keeps_real_time { real.delta() } else { game.delta() };
        if let Err(error) = player.advance(elapsed) {
            warn!("{}: {error}", name_of(flash));
        }
    });
}
