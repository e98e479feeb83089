//! A movie as a sprite.

use bevy::prelude::*;
use bevy::sprite::Anchor;

use crate::{Flash, FlashPlayer, FlashStarted};

/// The size that the plug-in gave the sprite. Any other is the game's, and stays.
#[derive(Component)]
struct NaturalSize(Vec2);

pub(super) fn plugin(app: &mut App) {
    app.add_observer(attach);
}

fn attach(
    start: On<FlashStarted>,
    mut commands: Commands,
    mut sprites: Query<(&Flash, &FlashPlayer, &mut Sprite, &mut Anchor, Option<&NaturalSize>)>,
) {
    let Ok((flash, player, mut sprite, mut anchor, natural)) = sprites.get_mut(start.entity) else { return };
    let size = player.region.size();
    sprite.image = player.image().clone();
    if sprite.custom_size.is_none_or(|custom| natural.is_some_and(|natural| natural.0 == custom)) {
        sprite.custom_size = Some(size);
        commands.entity(start.entity).try_insert(NaturalSize(size));
    }
    // A symbol stands on its registration point. The movie's y runs down, and Bevy's up.
    if flash.symbol.is_some() {
        anchor.0 = player.region.center() / size.max(Vec2::ONE) * Vec2::new(-1.0, 1.0);
    }
}
