//! `scaleform.gfx` and the live bridge, in ActionScript 3.

use acetate::{Host, Image, Live, Movie, Player, Result, Value};

use super::{Frame, GREEN};

#[derive(Default)]
struct Game(Vec<String>);

impl Host for Game {
    fn answer(movie: &mut Live<'_>, _: &str, args: &[Value]) -> Result<Value> {
        movie.call_in(args[0].as_reference().unwrap(), "items.push", &["new".into()])
    }

    fn trace(&mut self, text: &str) {
        self.0.push(text.into());
    }

    fn uncaught_error(&mut self, text: &str) {
        self.trace(text);
    }

    fn image(&mut self, name: &str) -> Option<Image> {
        (name == "portrait").then(|| Image::new(4, 4, vec![[0, 255, 0, 255]; 16]).unwrap())
    }
}

fn menu() -> Player {
    let mut player = Player::new(&Movie::from_bytes(*include_bytes!("Extended.swf")).unwrap()).unwrap();
    player.set_host(Game::default());
    player.set_focus_group(1, 1).unwrap();
    (0..3).for_each(|_| player.tick().unwrap());
    player
}

fn said(player: &mut Player) -> Vec<String> {
    std::mem::take(&mut player.host_mut::<Game>().unwrap().0)
}

#[test]
fn the_menu_sees_the_screen_and_the_host_fills_in_its_object() {
    let mut player = menu();
    player.set_viewport(200, 100, 1.0);
    player.call("begin", &[]).unwrap();
    assert_eq!(said(&mut player), ["(x=0, y=0, w=200, h=100)", "old new"]);
}

#[test]
fn events_name_their_controller_and_their_button() {
    let mut player = menu();
    player.call("begin", &[]).unwrap();
    said(&mut player);
    for line in ["controller 1 key-down Code96", "controller 1 button-down right 5 5"] {
        player.input(&line.parse().unwrap());
    }
    assert_eq!(said(&mut player), ["96 1 row1", "row0 1 1"]);
    assert_eq!(player.focus(), None, "the first pad's focus is its own");
}

#[test]
fn a_label_shrinks_and_a_picture_comes_from_the_host() {
    let mut player = menu();
    let width = player.get("label.textWidth").unwrap().as_number().unwrap();
    assert!((35.0..=40.0).contains(&width), "{width}");
    assert_eq!(Frame::of(&player).at(82, 2), GREEN);
}
