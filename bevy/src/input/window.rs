//! What movies ask of the window. Each thing is set only when their wish changes, so the game can set it too.

use acetate::Cursor;
use bevy::clipboard::Clipboard;
use bevy::prelude::*;
use bevy::window::{CursorIcon, CursorOptions, PrimaryWindow, SystemCursorIcon};

use super::keyboard::Listeners;
use super::pointer::Pointing;
use crate::FlashPlayer;

pub(super) fn show_cursor(
    mut commands: Commands,
    pointing: Res<Pointing>,
    mut players: Query<&mut FlashPlayer>,
    mut windows: Query<(&mut CursorOptions, Option<&CursorIcon>)>,
    mut shown: Local<Cursor>,
    mut games_icon: Local<CursorIcon>,
) {
    let mut wishes = pointing.movies().filter_map(|movie| Some(players.get_mut(movie).ok()?.player().cursor()));
    let wish = wishes.find(|&cursor| cursor != Cursor::Arrow).unwrap_or_default();
    let Some(window) = pointing.window.filter(|_| wish != *shown) else { return };
    let Ok((mut options, icon)) = windows.get_mut(window) else { return };
    if *shown == Cursor::Arrow {
        *games_icon = icon.cloned().unwrap_or_default();
    }
    if wish == Cursor::Hidden || *shown == Cursor::Hidden {
        options.visible = wish != Cursor::Hidden;
    }
    commands.entity(window).try_insert(match wish {
        Cursor::Hand => SystemCursorIcon::Pointer.into(),
        Cursor::Text => SystemCursorIcon::Text.into(),
        _ => games_icon.clone(),
    });
    *shown = wish;
}

pub(super) fn place_input_method(
    mut listeners: Listeners,
    mut window: Single<&mut Window, With<PrimaryWindow>>,
    mut placed: Local<Option<Vec2>>,
) {
    let caret = listeners.all().find_map(|mut player| {
        let caret = player.player().caret_rect()?;
        let foot = player.screen.origin.map(|origin| origin + Vec2::new(caret.left as f32, caret.bottom as f32));
        // On a sprite or a mesh, the place that was clicked is near enough.
        Some(foot.map_or(placed.or(window.cursor_position()).unwrap_or_default(), |foot| foot / window.scale_factor()))
    });
    if caret != *placed {
        window.ime_enabled = caret.is_some();
        window.ime_position = caret.unwrap_or_default();
        *placed = caret;
    }
}

pub(super) fn copy(mut players: Query<&mut FlashPlayer>, mut clipboard: If<ResMut<Clipboard>>) {
    for text in players.iter_mut().filter_map(|mut player| player.relay()?.copied.take()) {
        if let Err(error) = clipboard.set_text(text) {
            warn!("cannot copy to the clipboard: {error}");
        }
    }
}
