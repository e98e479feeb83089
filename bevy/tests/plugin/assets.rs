//! Loading and reloading.

use acetate_author::swf::{ExportedAsset, FillStyle, SwfStr, Tag};
use acetate_author::{Outline, Place, Swf, matrix, tga};
use bevy::asset::LoadState;
use bevy::prelude::*;
use bevy_acetate::{FlashLoaded, FlashPlayer, FlashStarted};

use crate::{BLUE, Game, Heard, RED, movie};

fn picture([red, green, blue, alpha]: [u8; 4]) -> Vec<u8> {
    tga(1, 1, 2, 0x20, &[blue, green, red, alpha])
}

/// It fills its stage with a picture that lies beside it, and exports that shape as `Card`.
fn gfx(picture: &str) -> Vec<u8> {
    let mut swf = Swf::new(8, 100.0, 100.0);
    let id = swf.external_image(picture, 1, 1);
    let matrix = matrix([2000.0, 0.0, 0.0, 2000.0, 0.0, 0.0]);
    let fill = FillStyle::Bitmap { id, matrix, is_smoothed: false, is_repeating: false };
    let shape = swf.shape(&Outline::rect(0.0, 0.0, 100.0, 100.0), fill);
    swf.export(shape, "Card").put(Place::new(1, shape)).show_frame();
    swf.finish_gfx()
}

#[test]
fn a_saved_movie_starts_again_and_keeps_its_answers() {
    let mut game = Game::new();
    let script = "say('got', say('ask', 1));";
    game.save("a.swf", &movie(0xff0000, script).finish());
    game.app
        .add_observer(|loaded: On<FlashLoaded>, mut players: Query<&mut FlashPlayer>| {
            players
                .get_mut(loaded.entity)
                .unwrap()
                .set_answer("ask", |args| (args[0].as_number().unwrap() + 6.0).into());
        })
        .add_observer(|_: On<FlashStarted>, mut heard: ResMut<Heard>| heard.0.push("started".into()));
    let entity = game.spawn((game.load("a.swf"), Sprite::default()));
    game.run_until(|game| game.texel(entity, 20, 20) == Some(RED));
    assert!(game.heard().starts_with("started|ask 1|got 7"));

    game.save("a.swf", &movie(0x0000ff, script).finish());
    game.run_until(|game| game.texel(entity, 20, 20) == Some(BLUE));
    assert!(game.heard().ends_with("started|ask 1|got 7"));
}

#[test]
fn side_files_are_found_in_any_case_and_reload_the_movie() {
    let mut game = Game::new();
    let mut swf = Swf::new(8, 100.0, 100.0);
    let id = swf.next_id();
    let imports = vec![ExportedAsset { id, name: SwfStr::from_utf8_str("Card") }];
    swf.tag(&Tag::ImportAssets { url: SwfStr::from_utf8_str("Shared/library.gfx"), imports });
    swf.put(Place::new(1, id)).show_frame();
    game.save("ui/menu.swf", &swf.finish());
    game.save("ui/shared/library.gfx", &gfx("Card.TGA"));
    game.save("ui/shared/card.tga", &picture(RED));
    let (importer, direct) = (game.spawn(game.load("ui/menu.swf")), game.spawn(game.load("ui/shared/library.gfx")));
    let both_are =
        |color| move |game: &mut Game| [importer, direct].map(|it| game.texel(it, 50, 50)) == [Some(color); 2];
    game.run_until(both_are(RED));

    game.save("ui/shared/card.tga", &picture(BLUE));
    game.run_until(both_are(BLUE));
}

#[test]
fn scripts_load_assets_and_nothing_else() {
    let mut game = Game::new();
    game.save("ui/my words.txt", b"word=near");
    game.save("up.txt", b"word=up");
    game.save("../outside.txt", b"word=outside");
    let outside = game.home.path().join("outside.txt");
    let addresses = ["My%20Words.txt?v=2", "../up.txt", "../../outside.txt", outside.to_str().unwrap(), "missing.txt"];
    let script = format!(
        "var left = {addresses:?};
         var loader;
         function next() {{
             if (left.length == 0) return say('done', 0);
             loader = new LoadVars();
             loader.onLoad = function (ok) {{ say('read', ok ? this.word : 'nothing'); next(); }};
             loader.load(left.shift());
         }}
         next();"
    );
    game.save("ui/menu.swf", &movie(0, &script).finish());
    game.spawn(game.load("ui/menu.swf"));
    game.run_until(|game| game.app.world().resource::<Heard>().0.last().is_some_and(|line| line == "done 0"));
    // The news that the file was saved may come late, and start the movie again.
    let heard = game.heard();
    assert!(heard.ends_with("read near|read up|read nothing|read nothing|read nothing|done 0"), "{heard}");
}

#[test]
fn a_file_that_is_no_movie_fails_to_load_and_plays_once_mended() {
    let mut game = Game::new();
    game.save("a.swf", b"<html>Not found</html>");
    let flash = game.load("a.swf");
    let (id, entity) = (flash.movie().id(), game.spawn(flash));
    game.run_until(|game| matches!(game.app.world().resource::<AssetServer>().load_state(id), LoadState::Failed(_)));
    assert!(game.app.world().get::<FlashPlayer>(entity).is_none());

    game.save("a.swf", &movie(0xff0000, "").finish());
    game.run_until(|game| game.texel(entity, 20, 20) == Some(RED));
}
