//! The UI of the `game` example.

use acetate::{Canvas, Color, Player, PlayerOptions, Rect, Renderer, Value};

use crate::{Log, click, give, pixel_of, said, start_with};

const SIZE: (u32, u32) = (640, 360);

fn menu() -> Player {
    let mut player = start_with(include_bytes!("../../examples/game/ui.swf").into(), PlayerOptions::default());
    player.set_background(Some(Color::TRANSPARENT));
    player.set_viewport(SIZE.0, SIZE.1, 0.5);
    assert_eq!(said(&mut player), "bestScore[]");
    player
}

fn hud() -> Player {
    let mut player = menu();
    player.call("showHud", &[]).unwrap();
    player
}

/// The pixel at this share of an instance's width, half way down.
fn pixel_in(player: &mut Player, path: &str, share: f64) -> [u8; 4] {
    let Rect { left, top, right, bottom } = player.find(path).unwrap().bounds();
    pixel_of(player, SIZE, (left + (right - left) * share) as u32, ((top + bottom) / 2.0) as u32)
}

fn focused(player: &mut Player) -> Value {
    let focus = player.focus().unwrap();
    player.instance(focus).unwrap().get("_name").unwrap()
}

#[test]
fn the_pointer_drives_the_menu_and_the_dialog() {
    let mut player = menu();
    assert_eq!(player.get("menu.body.best.text"), Ok("* 42 *".into()));
    let at_rest = pixel_in(&mut player, "menu.body.options", 0.1);
    assert!(give(&mut player, "move 320 215"));
    assert!(pixel_in(&mut player, "menu.body.options", 0.1)[2] > at_rest[2] + 50, "the button lights up");

    click(&mut player, "menu.body.options");
    assert!(pixel_in(&mut player, "dialog.body.level", 0.75)[2] < 60);
    click(&mut player, "dialog.body.more");
    assert!(pixel_in(&mut player, "dialog.body.level", 0.75)[2] > 200, "the bar grows");
    click(&mut player, "dialog.body.pilot");
    give(&mut player, r#"text " L.""#);
    assert_eq!(said(&mut player), r#"setVolume[Number(0.7)]|opened[String("_level0.dialog")]|setVolume[Number(0.8)]"#);
    click(&mut player, "dialog.body.back");
    click(&mut player, "menu.body.start");
    assert_eq!(player.get("hud.status.pilot.text"), Ok("Ada L.".into()));
    assert!(!give(&mut player, "down 320 180"), "a click on the game is the game's");
    assert_eq!(pixel_of(&player, SIZE, 220, 180), [0; 4]);
}

#[test]
fn the_gamepad_drives_them_too_and_stays_in_the_dialog() {
    let mut player = menu();
    give(&mut player, "focus down; focus down; activate");
    let dialog = player.find("dialog").unwrap().handle();
    player.confine_focus(Some(dialog)).unwrap();
    player.set("menu.body._visible", true).unwrap();
    for (input, name) in [
        ("down", "less"),
        ("right", "more"),
        ("down", "language"),
        ("down", "pilot"),
        ("down", "back"),
        ("down", "back"),
    ] {
        give(&mut player, &format!("focus {input}"));
        assert_eq!(focused(&mut player), name.into());
    }
    assert!(pixel_in(&mut player, "dialog.body.back", 0.15)[2] > 150, "the focus shows");
    give(&mut player, "activate; focus down; focus down; focus down; activate");
    assert!(player.instance(dialog).is_err() && player.wants_to_quit());
}

#[test]
fn the_language_changes_while_it_runs() {
    let mut player = menu();
    let width = |player: &mut Player| player.get("menu.body.start.label.textWidth").unwrap().as_number().unwrap();
    let english = width(&mut player);
    player.host_mut::<Log>().unwrap().dictionary = vec![("Play", "Играть"), ("Back", "Назад")];
    player.retranslate();
    assert!(width(&mut player) > english * 1.3);
    player.call("openSettings", &[]).unwrap();
    assert_eq!(player.get("dialog.body.back.label.text"), Ok("Назад".into()));
    player.host_mut::<Log>().unwrap().dictionary.clear();
    player.retranslate();
    assert_eq!(player.find("menu.body.start.label").unwrap().text().unwrap(), "Play");
}

#[test]
fn the_hud_keeps_to_the_corners_from_720p_to_4k_and_21_by_9() {
    let mut player = hud();
    for (width, height) in [(1280, 720), (1920, 1080), (3840, 2160), (3440, 1440)] {
        let ratio = f64::from(height) / 720.0;
        player.set_viewport(width, height, ratio);
        let map = player.find("hud.map").unwrap().bounds();
        for margin in [f64::from(width) - map.right, f64::from(height) - map.bottom] {
            assert!((20.0..=25.0).contains(&(margin / ratio)), "{width}×{height}: {margin}");
        }
    }
}

#[test]
fn only_what_changes_is_drawn() {
    let (mut player, mut renderer, mut pixels) = (hud(), Renderer::new(1), vec![0; 1920 * 1080 * 4]);
    player.set_viewport(1920, 1080, 1.5);
    let mut changed = |player: &mut Player| {
        player.tick().unwrap();
        let rects = renderer.update(player, &mut Canvas::new(&mut pixels, 1920, 1080).unwrap()).unwrap();
        rects.iter().map(|rect| rect.width() * rect.height()).collect::<Vec<_>>()
    };
    assert_eq!([changed(&mut player), changed(&mut player)], [vec![1920 * 1080], vec![]]);
    player.find("hud.score.value").unwrap().set_text("1234").unwrap();
    let areas = changed(&mut player);
    assert!(matches!(areas[..], [area] if area < 1920 * 1080 / 50), "{areas:?}");
}

#[test]
fn moving_200_icons_through_handles_allocates_nothing() {
    let mut player = hud();
    let mut layer = player.find("hud.icons").unwrap();
    let icons: Vec<_> = (0..200).map(|index| layer.attach("Icon", &format!("icon{index}")).unwrap()).collect();
    let mut frame = |step: f64| {
        for &icon in &icons {
            player.instance(icon).unwrap().set_position(step, step).set_rotation(step).set_opacity(0.5);
        }
        player.tick().unwrap();
    };
    frame(1.0);
    assert_eq!(allocation_counter::measure(|| frame(2.0)).count_total, 0);
}

#[test]
fn opening_and_closing_the_dialog_1000_times_leaves_memory_level() {
    let mut player = menu();
    let mut growth_in = |times| {
        let once = |_| {
            click(&mut player, "menu.body.options");
            player.tick().unwrap();
            click(&mut player, "dialog.body.back");
            assert!(said(&mut player).contains("closed"));
        };
        allocation_counter::measure(|| (0..times).for_each(once)).bytes_current
    };
    growth_in(100);
    let growth = growth_in(900);
    assert!(growth < 300_000, "{growth} bytes");
}
