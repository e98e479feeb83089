//! A menu in ActionScript 3, driven as `docs/embedding.md` drives it.

use acetate::{Direction, Input, Player, Point};

use super::{BLUE, Frame, WHITE, play, said};

fn menu() -> Player {
    let mut player = play(include_bytes!("Menu.swf").into());
    for choice in ["play", "quit"] {
        player.call("addChoice", &[choice.into()]).unwrap();
    }
    player
}

#[test]
fn the_host_fills_the_menu_and_hears_of_a_click() {
    let mut player = menu();
    player.find("menu.quit.label").unwrap().set_text("Leave").unwrap();
    assert_eq!(player.get("menu.quit.label.text").unwrap(), "Leave".into());
    let frame = Frame::of(&player);
    assert_eq!([frame.at(90, 10), frame.at(90, 25), frame.at(90, 40)], [BLUE, WHITE, BLUE]);

    let on_quit = Point::new(50.0, 40.0);
    assert!(player.input(&Input::Down(on_quit)) && player.input(&Input::Up(on_quit)));
    assert_eq!(said(&mut player), [r#"chosen[String("quit")]"#]);
    assert!(!player.input(&Input::Down(Point::new(50.0, 80.0))), "the game gets a click beside the menu");
}

#[test]
fn a_gamepad_moves_the_focus_and_chooses() {
    let mut player = menu();
    let first = player.find("menu.play").unwrap().handle();
    player.set_focus(Some(first)).unwrap();
    player.input(&Input::Focus(Direction::Down));
    assert_eq!(player.focus(), Some(player.find("menu.quit").unwrap().handle()));
    player.input(&Input::Activate);
    assert_eq!(said(&mut player), [r#"chosen[String("quit")]"#]);
}

#[test]
fn the_names_of_action_script_2_and_handles_work_too() {
    let mut player = menu();
    player.set("menu.quit._x", 7).unwrap();
    assert_eq!(player.get("menu.quit.x").unwrap(), 7.into());
    let quit = player.find("menu.quit").unwrap().handle();
    player.call("menu.removeChildAt", &[1.into()]).unwrap();
    assert!(!player.instance(quit).unwrap().is_on_stage());
    assert_eq!(Frame::of(&player).at(90, 40), WHITE);
}
