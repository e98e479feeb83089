//! Starting, reloading and stopping movies.

use std::sync::Arc;

use acetate::{Player, Result};
use bevy::prelude::*;

use crate::asset::Contents;
use crate::files::AssetFiles;
use crate::upload::Uploads;
use crate::{Flash, FlashLoaded, FlashMovie, FlashPlayer, framing};

/// The version of the movie that was last tried, so that one which fails is reported once.
#[derive(Component)]
pub(crate) struct Tried(Arc<Contents>);

impl Tried {
    fn is(&self, movie: &FlashMovie) -> bool {
        Arc::ptr_eq(&self.0, &movie.0)
    }
}

pub(crate) fn stop(
    mut commands: Commands,
    ended: Query<Entity, (With<Tried>, Or<(Changed<Flash>, Without<Flash>)>)>,
    players: Query<&FlashPlayer>,
    mut images: ResMut<Assets<Image>>,
    mut uploads: ResMut<Uploads>,
) {
    for entity in &ended {
        if let Ok(player) = players.get(entity) {
            // The sprite, node or material still holds the texture, and would go on showing the last picture.
            images.remove(player.image());
            uploads.outdated.push(player.image().id());
        }
        commands.entity(entity).try_remove::<(Tried, FlashPlayer)>();
    }
}

pub(crate) fn start(
    mut commands: Commands,
    waiting: Query<(Entity, &Flash, Option<&Tried>), Without<FlashPlayer>>,
    movies: Res<Assets<FlashMovie>>,
    images: Res<Assets<Image>>,
    server: Res<AssetServer>,
) {
    for (entity, flash, tried) in &waiting {
        let Some(movie) = movies.get(&flash.movie) else { continue };
        if tried.is_some_and(|tried| tried.is(movie)) {
            continue;
        }
        commands.entity(entity).try_insert(Tried(movie.0.clone()));
        match open(flash, &movie.0, &server, images.reserve_handle()) {
            Ok(player) => {
                commands.entity(entity).try_insert(player);
                commands.trigger(FlashLoaded { entity });
            }
            Err(error) => error!("cannot play {}: {error}", name_of(flash)),
        }
    }
}

fn open(flash: &Flash, contents: &Arc<Contents>, server: &AssetServer, image: Handle<Image>) -> Result<FlashPlayer> {
    let files = AssetFiles::new(server, contents);
    let mut options = flash.options.clone().files(files.clone());
    if let Some(name) = contents.path.as_ref().and_then(|path| path.path().file_name()) {
        options = options.file_name(&name.to_string_lossy());
    }
    if let Some(symbol) = &flash.symbol {
        options = options.symbol(symbol);
    }
    let mut player = FlashPlayer::new(Player::with_options(&contents.movie, options)?, flash, files, image);
    player.frame(flash, framing::region(flash, contents, &player.files));
    Ok(player)
}

pub(crate) fn reload(mut playing: Query<(&Flash, &mut FlashPlayer, &mut Tried)>, movies: Res<Assets<FlashMovie>>) {
    for (flash, mut player, mut tried) in &mut playing {
        let Some(movie) = movies.get(&flash.movie).filter(|movie| !tried.is(movie)) else { continue };
        tried.0 = movie.0.clone();
        player.files.renew(&movie.0);
        match player.player().reload(movie.movie()) {
            Ok(()) => {
                let region = framing::region(flash, &movie.0, &player.files);
                player.frame(flash, region);
                player.has_started = false;
            }
            Err(error) => error!("cannot reload {}, so the old one plays on: {error}", name_of(flash)),
        }
    }
}

/// What to call a movie in the log.
pub(crate) fn name_of(flash: &Flash) -> String {
    flash.movie.path().map_or_else(|| "a movie".into(), ToString::to_string)
}
