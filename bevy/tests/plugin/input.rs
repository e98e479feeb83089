//! Input, given as a window gives it.

use acetate_author::swf::EditText;
use acetate_author::{Place, Swf, rect};
use bevy::input::ButtonState::{self, Pressed, Released};
use bevy::input::gamepad::GamepadButtonStateChangedEvent;
use bevy::input::keyboard::{Key, KeyboardInput};
use bevy::input::mouse::{MouseButtonInput, MouseScrollUnit, MouseWheel};
use bevy::input::touch::TouchPhase;
use bevy::prelude::*;
use bevy::window::{CursorIcon, SystemCursorIcon, WindowEvent};
use bevy_acetate::FlashFocus;

use crate::{Game, Heard, movie};

const BUTTON: &str = "box.onPress = function () { say('press', Math.round(_xmouse) + ',' + Math.round(_ymouse)); };
    box.onRelease = function () { say('release', 'inside'); };
    box.onReleaseOutside = function () { say('release', 'outside'); };";

impl Game {
    fn window(&mut self) -> Entity {
        self.app.world_mut().query_filtered::<Entity, With<Window>>().single(self.app.world()).unwrap()
    }

    fn send<M: Message + Clone + Into<WindowEvent>>(&mut self, message: M) {
        self.app.world_mut().write_message::<WindowEvent>(message.clone().into());
        self.app.world_mut().write_message(message);
        self.run(1);
    }

    fn point(&mut self, x: f32, y: f32) {
        let window = self.window();
        self.send(CursorMoved { window, position: Vec2::new(x, y), delta: None });
    }

    fn button(&mut self, state: ButtonState) {
        let window = self.window();
        self.send(MouseButtonInput { button: MouseButton::Left, state, window });
    }

    /// Says whether the game saw the press.
    fn click(&mut self, x: f32, y: f32) -> bool {
        self.point(x, y);
        self.button(Pressed);
        let is_seen = self.app.world().resource::<ButtonInput<MouseButton>>().just_pressed(MouseButton::Left);
        self.button(Released);
        is_seen
    }

    /// Says whether the game has it as down.
    fn key(&mut self, key_code: KeyCode, logical_key: Key, text: Option<&str>, state: ButtonState) -> bool {
        let window = self.window();
        self.send(KeyboardInput { key_code, logical_key, state, text: text.map(Into::into), repeat: false, window });
        self.app.world().resource::<ButtonInput<KeyCode>>().pressed(key_code)
    }

    fn letter(&mut self, code: KeyCode, letter: &str, types: bool) -> bool {
        let is_seen = self.key(code, Key::Character(letter.into()), types.then_some(letter), Pressed);
        self.key(code, Key::Character(letter.into()), None, Released);
        is_seen
    }

    /// A camera whose whole picture is a movie with a button from (20, 20) to (60, 60).
    fn overlay(&mut self) -> Entity {
        let flash = self.add(&movie(0, BUTTON));
        self.spawn((Camera2d, flash))
    }
}

#[test]
fn a_control_takes_the_pointer_and_plain_art_lets_it_through() {
    let mut game = Game::new();
    let camera = game.overlay();
    let behind = game.spawn((Sprite::from_color(Color::WHITE, Vec2::splat(200.0)), Pickable::default()));
    game.app.world_mut().entity_mut(behind).observe(|_: On<Pointer<Press>>, mut heard: ResMut<Heard>| {
        heard.0.push("behind".into());
    });
    let window = game.window();
    let icon = |game: &Game| game.app.world().get::<CursorIcon>(window).cloned();

    assert!(!game.click(30.0, 50.0));
    assert_eq!(game.heard(), "press 15,25|release inside");
    assert!(game.player(camera).has_pointer());
    assert_eq!(icon(&game), Some(SystemCursorIcon::Pointer.into()));

    assert!(game.click(100.0, 100.0));
    assert_eq!(game.heard(), "behind");
    assert!(!game.player(camera).has_pointer());
    assert_eq!(icon(&game), Some(SystemCursorIcon::Default.into()));
}

#[test]
fn bevys_ui_covers_a_cameras_movie() {
    let mut game = Game::new();
    game.overlay();
    game.spawn(Node { width: px(40), height: px(200), ..default() });
    game.click(30.0, 50.0);
    game.click(50.0, 50.0);
    assert_eq!(game.heard(), "press 25,25|release inside");
}

#[test]
fn a_press_on_a_node_can_be_dragged_out_of_it() {
    let mut game = Game::new();
    game.spawn(Camera2d);
    let flash = game.add(&movie(0, BUTTON));
    game.spawn((flash, Node { left: px(100), top: px(50), width: px(50), height: px(50), ..default() }));
    game.point(106.0, 62.0);
    game.button(Pressed);
    game.point(10.0, 190.0);
    game.button(Released);
    assert_eq!(game.heard(), "press 12,24|release outside");
}

#[test]
fn a_turned_and_flipped_sprite_is_pointed_at_where_it_shows() {
    let mut game = Game::new();
    game.spawn(Camera2d);
    let flash = game.add(&movie(0, BUTTON)).resolution(2.0);
    let turned = Transform::from_xyz(10.0, 0.0, 0.0).with_rotation(Quat::from_rotation_z(90_f32.to_radians()));
    game.spawn((flash, Sprite { flip_x: true, ..default() }, turned));
    // (15, 25) of the movie is (35, 25) of the flipped sprite, and (-15, 35) of the world.
    game.click(85.0, 65.0);
    assert_eq!(game.heard(), "press 15,25|release inside");
}

#[test]
fn a_mesh_is_pointed_at_by_its_texture_coordinates() {
    let mut game = Game::new();
    let lens = Projection::from(PerspectiveProjection { fov: 90_f32.to_radians(), ..default() });
    game.spawn((Camera3d::default(), lens, Transform::from_xyz(0.0, 0.0, 1.0)));
    let quad = game.app.world_mut().resource_mut::<Assets<Mesh>>().add(Rectangle::new(1.0, 1.0));
    let flash = game.add(&movie(0, BUTTON));
    game.spawn((flash, Mesh3d(quad)));
    game.click(65.0, 75.0);
    assert_eq!(game.heard(), "press 15,25|release inside");
}

#[test]
fn the_first_finger_is_the_pointer() {
    let mut game = Game::new();
    game.overlay();
    let window = game.window();
    let touches = [
        (1, TouchPhase::Started, 40.0),
        (2, TouchPhase::Started, 150.0),
        (2, TouchPhase::Ended, 150.0),
        (1, TouchPhase::Ended, 40.0),
        (3, TouchPhase::Started, 50.0),
        (3, TouchPhase::Canceled, 50.0),
    ];
    for (id, phase, at) in touches {
        game.send(TouchInput { phase, position: Vec2::splat(at), window, force: None, id });
    }
    assert_eq!(game.heard(), "press 20,20|release inside|press 25,25|release outside");
}

#[test]
fn the_wheel_turns_by_whole_lines() {
    let mut game = Game::new();
    let flash = game.add(&movie(0, "function onMouseWheel(lines) { say('wheel', lines); } Mouse.addListener(this);"));
    game.spawn((Camera2d, flash));
    game.point(100.0, 100.0);
    let window = game.window();
    for (unit, y) in [(MouseScrollUnit::Line, -1.0), (MouseScrollUnit::Pixel, 12.0), (MouseScrollUnit::Pixel, 12.0)] {
        game.send(MouseWheel { unit, x: 0.0, y, window, phase: TouchPhase::Moved });
    }
    assert_eq!(game.heard(), "wheel -3|wheel 1");
}

#[test]
fn keys_and_gamepads_go_to_the_movie_with_the_focus() {
    let mut game = Game::new();
    let script = format!("{BUTTON} function onKeyDown() {{ say('key', Key.getCode()); }} Key.addListener(this);");
    let flash = game.add(&movie(0, &script));
    game.spawn(flash.clone());
    game.spawn((flash.clone(), FlashFocus, Visibility::Hidden));
    let entity = game.spawn((flash, FlashFocus));
    assert!(game.letter(KeyCode::KeyA, "a", true), "a listener consumes nothing");
    game.key(KeyCode::F3, Key::F3, None, Pressed);
    game.letter(KeyCode::Numpad2, "2", true);
    assert_eq!(game.heard(), "key 65|key 114|key 98");

    for button in [GamepadButton::East, GamepadButton::DPadDown, GamepadButton::South] {
        for state in [Pressed, Released] {
            game.app.world_mut().write_message(GamepadButtonStateChangedEvent { entity, button, state });
        }
    }
    game.run(1);
    let heard = game.heard();
    assert!(heard.starts_with("key 97|press") && heard.ends_with("|release inside"), "{heard}");
}

#[test]
fn a_field_that_is_clicked_takes_typing_from_the_game() {
    let mut game = Game::new();
    let mut swf = Swf::new(8, 100.0, 100.0);
    let field =
        EditText::new().with_bounds(rect(0.0, 0.0, 90.0, 20.0)).with_is_read_only(false).with_is_selectable(true);
    let field = swf.text_field(field);
    swf.put(Place::new(1, field).name("field")).show_frame();
    let flash = game.add(&swf);
    let (camera, window) = (game.spawn((Camera2d, flash)), game.window());
    assert!(game.letter(KeyCode::KeyQ, "q", true));

    game.click(50.0, 20.0);
    assert!(game.app.world().get::<Window>(window).unwrap().ime_enabled);
    assert!(!game.letter(KeyCode::KeyW, "w", true));
    game.send(Ime::Preedit { window, value: "e".into(), cursor: None });
    game.send(Ime::Commit { window, value: "é".into() });
    game.key(KeyCode::ControlLeft, Key::Control, None, Pressed);
    for (code, letter) in [(KeyCode::KeyA, "a"), (KeyCode::KeyX, "x"), (KeyCode::KeyV, "v"), (KeyCode::KeyV, "v")] {
        game.letter(code, letter, true);
    }
    assert_eq!(game.player(camera).player().find("field").unwrap().text().unwrap(), "wéwé");
}
