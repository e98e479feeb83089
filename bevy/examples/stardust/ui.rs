//! The game's side of its UI. The movie's side is `tools/assets/src/game/ui.as` in the repository.

use bevy::prelude::*;
use bevy_acetate::acetate::{self, Value};
use bevy_acetate::{Flash, FlashCall, FlashCommand, FlashFocus, FlashLoaded, FlashPlayer, FlashStarted};

use crate::words;
use crate::world::{Body, FIELD, Game, Ship};

const STAGE_HEIGHT: f32 = 720.0;
const MAP_SIDE: usize = 96;

#[derive(Component)]
struct Ui {
    minimap: acetate::Image,
}

pub fn plugin(app: &mut App) {
    app.add_systems(PostStartup, spawn).add_systems(Update, (show_state, place_shield, draw_map));
}

fn spawn(mut commands: Commands, camera: Single<Entity, With<Camera>>, assets: Res<AssetServer>) -> Result {
    let minimap = acetate::Image::new(MAP_SIDE as u32, MAP_SIDE as u32, vec![[0; 4]; MAP_SIDE * MAP_SIDE])?;
    let movie = Flash::new(assets.load("ui.swf")).stage_height(STAGE_HEIGHT).real_time().threads(0);
    commands
        .entity(*camera)
        .insert((movie, FlashFocus, Ui { minimap }))
        .observe(prepare)
        .observe(start)
        .observe(answer)
        .observe(obey);
    Ok(())
}

/// The movie embeds Latin and Cyrillic letters. Arabic needs a whole font, whose tables join them.
fn prepare(loaded: On<FlashLoaded>, mut movies: Query<&mut FlashPlayer>) -> Result {
    let mut movie = movies.get_mut(loaded.entity)?;
    let arabic = movie.player().add_font(*include_bytes!("../../../crates/acetate/examples/game/arabic.ttf"))?;
    movie.player().map_font("Game Sans", &["Game Sans", &arabic]);
    Ok(())
}

/// The movie starts on its menu, also after a reload.
fn start(started: On<FlashStarted>, mut movies: Query<(&mut FlashPlayer, &Ui)>, mut game: ResMut<Game>) -> Result {
    let (mut movie, ui) = movies.get_mut(started.entity)?;
    movie.player().replace_bitmap("Minimap", Some(&ui.minimap))?;
    game.is_playing = false;
    Ok(())
}

fn answer(call: On<FlashCall>, mut movies: Query<&mut FlashPlayer>, mut game: ResMut<Game>) -> Result {
    let mut movie = movies.get_mut(call.entity)?;
    match (call.name.as_str(), call.args.as_slice()) {
        ("play", _) => game.is_playing = true,
        ("setLanguage", [Value::String(language)]) => {
            let language = language.clone();
            movie.set_translator(move |text| words::translate(text, &language).map(Into::into));
        }
        ("opened", [Value::String(path)]) => {
            let dialog = movie.player().find(path)?.handle();
            movie.player().confine_focus(Some(dialog))?;
        }
        _ => {}
    }
    Ok(())
}

fn obey(command: On<FlashCommand>, mut exit: MessageWriter<AppExit>) {
    if command.name == "quit" {
        exit.write(AppExit::Success);
    }
}

fn show_state(
    mut movie: Single<&mut FlashPlayer, With<Ui>>,
    mut game: ResMut<Game>,
    keys: Res<ButtonInput<KeyCode>>,
) -> Result {
    if !game.is_playing {
        return Ok(());
    }
    if let Some(news) = game.news.take() {
        movie.player().call("toast", &[news.into()])?;
    }
    movie.player().call("setHull", &[game.hull.into()])?;
    movie.player().find("hud.score.value")?.set_text(&game.score.to_string())?;

    if game.hull <= 0.0 || keys.just_pressed(KeyCode::Escape) {
        game.stop();
        let best = game.best_score;
        movie.set_answer("bestScore", move |_| best.into());
        movie.player().call("showMenu", &[])?;
    }
    Ok(())
}

/// The shield is additive art of the movie's, which follows the ship over the screen.
fn place_shield(
    view: Single<(&mut FlashPlayer, &Camera, &GlobalTransform)>,
    ship: Single<&Transform, With<Ship>>,
) -> Result {
    let (mut movie, camera, eye) = view.into_inner();
    if let (Ok(on_screen), Some(size)) =
        (camera.world_to_viewport(eye, ship.translation), camera.logical_viewport_size())
    {
        let on_stage = (on_screen * STAGE_HEIGHT / size.y).as_dvec2();
        movie.player().find("hud.shield")?.set_position(on_stage.x, on_stage.y);
    }
    Ok(())
}

fn draw_map(ui: Single<&Ui>, bodies: Query<(&Body, &Transform)>, game: Res<Game>) {
    if !game.is_playing {
        return;
    }
    ui.minimap.update(|pixels| {
        pixels.fill([8, 16, 40, 255]);
        for (body, transform) in &bodies {
            let place = (0.5 + 0.35 * transform.translation.xz() / FIELD.x) * MAP_SIDE as f32;
            let corner = place.y as usize * MAP_SIDE + place.x as usize;
            for offset in [0, 1, MAP_SIDE, MAP_SIDE + 1] {
                pixels[corner + offset] = body.color().to_srgba().to_u8_array();
            }
        }
    });
}
