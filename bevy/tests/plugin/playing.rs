//! Time, events, sizes and sound.

use acetate_author::{Outline, Place, Swf, solid};
use bevy::prelude::*;
use bevy::sprite::Anchor;
use bevy_acetate::acetate::{Event, Value};
use bevy_acetate::{Flash, FlashPlayer, FlashSound, FlashTimeline};

use crate::{BLUE, Game, Heard, RED, movie};

#[test]
fn the_game_and_the_movie_talk() {
    let mut game = Game::new();
    let script = "var gold = 5;
        function buy(price) { gold -= price; getURL('FSCommand:bought', 'sword'); getURL('help.html', '_blank'); return gold; }";
    let flash = game.add(&movie(0, script));
    let entity = game.spawn(flash);
    game.player(entity).player().set("gold", 50).unwrap();
    assert_eq!(game.player(entity).player().call("buy", &[8.into()]), Ok(Value::Number(42.0)));
    game.run(1);
    assert_eq!(game.heard(), "command bought sword|url help.html _blank");
}

#[test]
fn only_what_changed_is_uploaded() {
    let mut game = Game::new();
    let mut swf = Swf::new(8, 1000.0, 1000.0);
    let square = swf.shape(&Outline::rect(0.0, 0.0, 20.0, 20.0), solid(0xff0000));
    let clip = swf.sprite(|clip| _ = clip.put(Place::new(1, square)).show_frame());
    swf.put(Place::new(1, clip).name("box")).show_frame();
    let flash = game.add(&swf);
    let entity = game.spawn((flash, Sprite::default()));
    assert_eq!(game.player(entity).changed(), [URect::new(0, 0, 1000, 1000)]);
    game.run(2);
    assert_eq!(game.player(entity).changed(), []);

    game.player(entity).player().find("box").unwrap().set_position(30.0, 0.0);
    game.run(1);
    let area: u32 = game.player(entity).changed().iter().map(|area| area.size().element_product()).sum();
    assert!((1..20_000).contains(&area), "{area}");
    assert_eq!([game.texel(entity, 10, 10), game.texel(entity, 40, 10)], [Some([0; 4]), Some(RED)]);
    // Beside the square, clear texels have its colour.
    assert_eq!(game.texel(entity, 50, 10), Some([255, 0, 0, 0]));

    let image = game.player(entity).image().id();
    let events = game.app.world().resource::<Messages<AssetEvent<Image>>>();
    assert!(!events.get_cursor().read(events).any(|event| event.is_modified(image)), "Bevy would upload it all");
}

#[test]
fn time_is_the_games_unless_it_is_real() {
    let mut game = Game::new();
    let flash = game.add(&movie(0, ""));
    let movies = [flash.clone(), flash.clone().real_time(), flash].map(|flash| game.app.world_mut().spawn(flash).id());
    game.run(1);
    game.player(movies[2]).paused = true;
    game.run(3);
    game.app.world_mut().resource_mut::<Time<Virtual>>().pause();
    game.run(2);
    assert_eq!(movies.map(|movie| game.player(movie).player().ticks()), [4, 6, 1]);
}

#[test]
fn a_symbol_has_room_for_its_animation_and_stands_on_its_registration_point() {
    let mut game = Game::new();
    let mut swf = Swf::new(8, 500.0, 500.0);
    let square = swf.frame_rate(10.0).shape(&Outline::rect(-9.0, -19.0, 18.0, 18.0), solid(0xff0000));
    let hop = swf.sprite(|clip| {
        clip.put(Place::new(1, square)).script("stop();").show_frame();
        clip.label("up").put(Place::modify(1).at(0.0, -20.0)).show_frame();
    });
    swf.export(hop, "Hop").show_frame();
    game.app.add_observer(|it: On<FlashTimeline>, mut heard: ResMut<Heard>| {
        heard.0.push(if let Event::Label { label, .. } = &it.reached { label.clone() } else { "end".into() });
    });
    let flash = game.add(&swf).symbol("Hop").resolution(2.0);
    let entity = game.spawn((flash, Sprite::default()));
    assert_eq!(game.app.world().get::<Sprite>(entity).unwrap().custom_size, Some(Vec2::new(20.0, 40.0)));
    assert_eq!(game.app.world().get::<Anchor>(entity), Some(&Anchor::BOTTOM_CENTER));
    assert_eq!(game.image(entity).unwrap().size(), UVec2::new(40, 80));
    assert_eq!([game.texel(entity, 20, 20), game.texel(entity, 20, 60)], [Some([0; 4]), Some(RED)]);

    game.player(entity).main_clip().unwrap().go_to_label("up", false).unwrap();
    game.run(1);
    assert_eq!([game.texel(entity, 20, 20), game.texel(entity, 20, 60)], [Some(RED), Some([0; 4])]);
    assert_eq!(game.heard(), "up|end");
}

#[test]
fn a_symbols_name_may_have_dots() {
    let mut game = Game::new();
    let mut swf = Swf::new(8, 100.0, 100.0);
    let button = swf.sprite(|clip| _ = clip.show_frames(3));
    swf.export(button, "ui.Button").show_frame();
    let flash = game.add(&swf).symbol("ui.Button");
    let entity = game.spawn(flash);
    assert_eq!(game.player(entity).main_clip().unwrap().playhead().unwrap().frame_count, 3);
}

#[test]
#[cfg(feature = "action-script-3")]
fn a_symbol_may_be_a_class_in_a_package() {
    let mut game = Game::new();
    let mut code = acetate_author::Abc::default();
    let constructor = code.method(&[], "*", "getlocal0; constructsuper 0; returnvoid");
    code.class("ui::Coin", "flash.display::MovieClip", constructor, &[]).script("returnvoid");
    let mut swf = Swf::new(10, 100.0, 100.0);
    let square = swf.shape(&Outline::rect(0.0, 0.0, 20.0, 20.0), solid(0xff0000));
    let coin = swf.sprite(|clip| _ = clip.put(Place::new(1, square)).show_frames(3));
    swf.abc(&code.finish()).link(coin, "ui.Coin").show_frame();
    let flash = game.add(&swf).symbol("ui.Coin");
    let entity = game.spawn((flash, Sprite::default()));
    assert_eq!(game.texel(entity, 10, 10), Some(RED));
    assert_eq!(game.player(entity).main_clip().unwrap().playhead().unwrap().frame_count, 3);
}

#[test]
fn a_mesh_wears_a_copy_of_its_material_while_the_movie_plays() {
    let mut game = Game::new();
    let glowing = StandardMaterial { emissive: LinearRgba::WHITE, ..default() };
    let shared = MeshMaterial3d(game.app.world_mut().resource_mut::<Assets<StandardMaterial>>().add(glowing));
    let quad = Mesh3d(game.app.world_mut().resource_mut::<Assets<Mesh>>().add(Rectangle::default()));
    let flash = game.add(&movie(0, ""));
    let (screen, other) = (game.spawn((flash, quad.clone(), shared.clone())), game.spawn((quad, shared)));
    let textures = |game: &Game, entity| {
        let world = game.app.world();
        let handle = world.get::<MeshMaterial3d<StandardMaterial>>(entity).unwrap();
        let material = world.resource::<Assets<StandardMaterial>>().get(handle).unwrap();
        [material.base_color_texture.clone(), material.emissive_texture.clone()]
    };
    let image = Some(game.player(screen).image().clone());
    assert_eq!([textures(&game, screen), textures(&game, other)], [[image.clone(), image], [None, None]]);

    game.app.world_mut().entity_mut(screen).remove::<Flash>();
    game.run(1);
    assert_eq!(textures(&game, screen), [None, None]);
}

#[test]
fn a_movie_can_be_replaced_and_removed() {
    let mut game = Game::new();
    let (red, blue) = (game.add(&movie(0xff0000, "")), game.add(&movie(0x0000ff, "")));
    let entity = game.spawn((red.clone().symbol("Missing"), Sprite::default()));
    assert!(game.app.world().get::<FlashPlayer>(entity).is_none());
    for (flash, color) in [(red, RED), (blue, BLUE)] {
        game.app.world_mut().entity_mut(entity).insert(flash);
        game.run(1);
        assert_eq!(game.texel(entity, 20, 20), Some(color));
    }

    game.app.world_mut().entity_mut(entity).remove::<Flash>();
    game.run(1);
    let world = game.app.world();
    assert!(world.get::<FlashPlayer>(entity).is_none() && world.get::<AudioPlayer<FlashSound>>(entity).is_none());
    assert!(!world.resource::<Assets<Image>>().contains(&world.get::<Sprite>(entity).unwrap().image));
}

#[test]
fn a_texture_has_the_physical_size_of_its_camera_or_node() {
    let mut game = Game::new();
    let flash = game.add(&movie(0, "Stage.scaleMode = 'noScale'; say('height', Stage.height);"));
    let mut window = game.app.world_mut().query::<&mut Window>().single_mut(game.app.world_mut()).unwrap();
    window.resolution.set_scale_factor_override(Some(2.0));
    window.resolution.set_physical_resolution(400, 300);
    let camera = game.spawn((Camera2d, flash.clone().stage_height(600.0)));
    let absolute = Node { position_type: PositionType::Absolute, ..default() };
    let natural = game.spawn((flash.clone(), absolute.clone()));
    let narrow = game.spawn((flash, Node { width: px(30), ..absolute }));
    let sizes = [camera, natural, narrow].map(|entity| game.image(entity).unwrap().size().to_array());
    assert_eq!(sizes, [[400, 300], [200, 200], [60, 60]]);
    assert_eq!(game.heard(), "height 600|height 100|height 30");
}

#[test]
fn sizes_that_no_texture_can_have_do_no_harm() {
    let mut game = Game::new();
    let flash = game.add(&movie(0, ""));
    for resolution in [0.0, -1.0, f32::NAN, f32::INFINITY] {
        let entity = game.spawn((flash.clone().resolution(resolution), Sprite::default()));
        assert!(game.image(entity).is_none(), "{resolution}");
    }
    let long = game.spawn(flash.region(Rect::new(0.0, 0.0, 81_920.0, 20.0)));
    assert_eq!(game.image(long).unwrap().size(), UVec2::new(8192, 2));
}

#[test]
fn a_movie_is_an_audio_source() {
    let mut game = Game::new();
    let mut swf = Swf::new(8, 10.0, 10.0);
    let sound = swf.sound(&[8192; 1000]);
    swf.start_sound(sound, 1).show_frame();
    let flash = game.add(&swf);
    let entity = game.spawn(flash);
    let world = game.app.world();
    let source = &world.get::<AudioPlayer<FlashSound>>(entity).unwrap().0;
    let samples: Vec<f32> = world.resource::<Assets<FlashSound>>().get(source).unwrap().decoder().take(3000).collect();
    assert_eq!([samples[100], samples[1901], samples[2500]], [0.25, 0.25, 0.0]);
}
