use acetate_author::swf::ButtonState as States;
use acetate_author::{Place, Swf};
use acetate_scene::{HitRule, Point};
use acetate_stage::{ButtonState, InstanceId, SoundTransform, Stage, advance, goto, set_button_state};

use crate::{child, square, stage_of};

fn display_list(stage: &Stage, root: InstanceId) -> Vec<String> {
    let describe = |id| {
        let node = stage.node(id).unwrap();
        let character = stage.get(id).unwrap().definition.id;
        format!("{} #{character} {:?} {:?} {:?}", node.depth, node.matrix, node.color, node.clip_depth)
    };
    stage.children(root).map(describe).collect()
}

#[test]
fn any_goto_shows_what_playing_there_shows() {
    let mut random = fastrand::Rng::with_seed(1);
    for _ in 0..60 {
        let mut swf = Swf::new(8, 10.0, 10.0);
        let characters = [square(&mut swf), square(&mut swf), swf.sprite(|_| {}), swf.sprite(|_| {}), 99];
        for frame in 0..12 {
            for step in 0..4 {
                let (depth, character) = (random.u16(1..5), characters[random.usize(..5)]);
                match random.u8(..6) {
                    0 => swf.remove(depth),
                    1 => swf.put(Place::modify(depth).at(random.f64() * 9.0, 0.0)),
                    2 => swf.put(Place::replace(depth, character).alpha(random.f64())),
                    _ => swf.put(Place::new(depth, character).ratio(frame * 4 + step).clip_depth(random.u16(..3))),
                };
            }
            swf.show_frame();
        }
        let (mut stage, root) = stage_of(&swf);
        let mut play = |_| {
            advance(&mut stage);
            display_list(&stage, root)
        };
        let played: Vec<_> = (0..12).map(&mut play).collect();
        assert_eq!((0..12).map(play).collect::<Vec<_>>(), played, "the second time round");
        for _ in 0..20 {
            let frame = random.u16(1..=12);
            goto(&mut stage, root, frame, false);
            assert_eq!(display_list(&stage, root), played[usize::from(frame - 1)]);
            assert_eq!(stage.instance_count(), 1 + stage.children(root).count());
        }
    }
}

#[test]
fn a_sprite_survives_a_loop_when_its_ratio_is_the_same() {
    let mut swf = Swf::new(8, 10.0, 10.0);
    let sprite = swf.sprite(|clip| _ = clip.show_frames(9));
    swf.put(Place::new(1, sprite).name("stays")).put(Place::new(2, sprite).name("restarts")).show_frame();
    swf.remove(2).put(Place::new(2, sprite).name("other").ratio(1)).show_frame();
    let (mut stage, root) = stage_of(&swf);
    (0..3).for_each(|_| advance(&mut stage));
    let frame = |name| stage.clip(child(&stage, root, name).unwrap()).unwrap().frame();
    assert_eq!((frame("stays"), frame("restarts")), (3, 1));
}

#[test]
fn only_old_movies_stack_objects_on_a_depth() {
    for (version, expected) in [(5, vec![2, 1]), (6, vec![1])] {
        let mut swf = Swf::new(version, 10.0, 10.0);
        let (first, second) = (square(&mut swf), square(&mut swf));
        swf.put(Place::new(1, first)).put(Place::new(1, second)).show_frame();
        let (mut stage, root) = stage_of(&swf);
        advance(&mut stage);
        assert_eq!(stage.children(root).map(|id| stage.get(id).unwrap().definition.id).collect::<Vec<_>>(), expected);
    }
}

#[test]
fn a_loop_that_changes_nothing_leaves_the_scene_untouched() {
    let mut swf = Swf::new(8, 10.0, 10.0);
    let shape = square(&mut swf);
    swf.put(Place::new(1, shape).at(3.0, 4.0)).show_frames(2);
    let (mut stage, _) = stage_of(&swf);
    advance(&mut stage);
    let revision = stage.scene().revision();
    (0..5).for_each(|_| advance(&mut stage));
    assert_eq!(stage.scene().revision(), revision);
}

#[test]
fn a_button_shows_one_state_and_is_hit_in_its_area() {
    let mut swf = Swf::new(8, 10.0, 10.0);
    let (up, over) = (square(&mut swf), square(&mut swf));
    let button = swf.button(&[(States::UP | States::HIT_TEST, up), (States::OVER, over)], &[]);
    swf.put(Place::new(1, button).name("ok").at(50.0, 0.0)).show_frame();
    let (mut stage, root) = stage_of(&swf);
    advance(&mut stage);
    let button = child(&stage, root, "ok").unwrap();
    let shown =
        |stage: &Stage| stage.children(button).map(|id| stage.get(id).unwrap().definition.id).collect::<Vec<_>>();
    assert_eq!(shown(&stage), [up]);
    set_button_state(&mut stage, button, ButtonState::Over);
    assert_eq!(shown(&stage), [over]);
    assert_eq!([55.0, 5.0].map(|x| stage.button_covers(button, Point::new(x, 5.0), HitRule::Visible)), [true, false]);
}

#[test]
fn only_the_frame_that_is_shown_sounds_and_volumes_multiply() {
    let mut swf = Swf::new(8, 10.0, 10.0);
    let sound = swf.sound(&[16384]);
    swf.show_frame().start_sound(sound, 1).show_frame().start_sound(sound, 3).show_frame();
    let (mut stage, root) = stage_of(&swf);
    advance(&mut stage);
    goto(&mut stage, root, 3, true);
    stage.set_sound_transform(None, SoundTransform { volume: 50, ..SoundTransform::default() });
    stage.set_sound_transform(Some(root), SoundTransform { right_to_right: 50, ..SoundTransform::default() });
    let mut heard = [[0.0; 2]; 4];
    stage.refresh_gains();
    stage.speaker().mix(&mut heard, 44100.0);
    assert_eq!(heard, [[0.25, 0.125], [0.25, 0.125], [0.25, 0.125], [0.0, 0.0]]);
}

#[test]
fn runaway_nesting_names_its_limit() {
    let mut swf = Swf::new(8, 10.0, 10.0);
    let itself = swf.sprite(|clip| _ = clip.put(Place::new(1, 1)).show_frame());
    swf.put(Place::new(1, itself)).show_frame();
    let (mut stage, _) = stage_of(&swf);
    advance(&mut stage);
    assert_eq!(stage.take_fault().unwrap().name, "nesting depth");

    let mut swf = Swf::new(8, 10.0, 10.0);
    let top = (0..40).fold(square(&mut swf), |inner, _| {
        swf.sprite(|clip| _ = clip.put(Place::new(1, inner)).put(Place::new(2, inner)).show_frame())
    });
    swf.put(Place::new(1, top)).show_frame();
    let (mut stage, _) = stage_of(&swf);
    advance(&mut stage);
    assert_eq!(stage.take_fault().unwrap().name, "live instances");
}

#[test]
fn a_field_shows_its_text_in_the_movies_font() {
    use acetate_author::swf::EditText;
    use acetate_author::{rect, twips};

    let mut swf = Swf::new(8, 10.0, 10.0);
    let font = swf.box_font("Box");
    let tag = EditText::new().with_bounds(rect(0.0, 0.0, 30.0, 30.0)).with_font_id(font, twips(20.0));
    let field = swf.text_field(tag.with_use_outlines(true).with_initial_text(Some("abcdef".into())));
    swf.put(Place::new(1, field).name("label")).show_frame();
    let (mut stage, root) = stage_of(&swf);
    advance(&mut stage);
    let label = child(&stage, root, "label").unwrap();
    assert_eq!(stage.refresh_field(label).unwrap().layout().width(), 60.0);
    let text = &stage.scene()[stage.scene().children(stage.get(label).unwrap().node())[0]];
    assert_eq!((text.shape.as_ref().unwrap().draws().len(), text.scroll_rect.unwrap().width()), (3, 26.0));
}

#[test]
fn a_mirrored_device_field_keeps_its_bounds_and_draws_nothing() {
    let mut swf = Swf::new(8, 10.0, 10.0);
    let tag = acetate_author::swf::EditText::new().with_bounds(acetate_author::rect(0.0, 0.0, 30.0, 30.0));
    let field = swf.text_field(tag.with_has_border(true));
    swf.put(Place::new(1, field).name("label")).show_frame().put(Place::modify(1).scale(-1.0, 1.0)).show_frame();
    let (mut stage, root) = stage_of(&swf);
    for draws in [2, 0, 2] {
        advance(&mut stage);
        stage.refresh_fields();
        let frame = stage.node(child(&stage, root, "label").unwrap()).unwrap().shape.as_ref().unwrap();
        assert_eq!((frame.draws().len(), frame.bounds().width()), (draws, 30.0));
    }
}
