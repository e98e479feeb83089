use acetate::PlayerOptions;
use acetate_author::swf::{ClipEventFlag, EditText, TagCode};
use acetate_author::{Place, rgb};

use crate::{RED, WHITE, movie, pixel, said, said_in, scripted, start, start_with, traces};

#[test]
fn scripts_run_in_flashs_order() {
    let mut swf = movie(8).0;
    let clip = swf.sprite(|clip| _ = clip.script("trace('child frame');").show_frame());
    swf.export(clip, "Child");
    swf.init_script(clip, "trace('init'); Object.registerClass('Child', function () { trace('constructor'); });");
    let events = [
        (ClipEventFlag::LOAD, "trace('load');"),
        (ClipEventFlag::ENTER_FRAME, "trace('enter');"),
        (ClipEventFlag::UNLOAD, "trace('unload');"),
    ];
    swf.script("trace('root frame');")
        .put(events.into_iter().fold(Place::new(1, clip), |place, (on, code)| place.on(on, code)));
    swf.show_frames(2).remove(1).script("stop();").show_frame();
    let mut player = start(&swf);
    assert_eq!(said(&mut player), "init|constructor|root frame|load|child frame");
    assert_eq!(said_in(&mut player, 3), "enter|unload");
}

#[test]
fn force_play_gets_past_stop() {
    let mut swf = scripted(8, "stop();");
    swf.script("trace('two'); stop();").show_frame();
    assert_eq!(said_in(&mut start(&swf), 1), "");
    assert_eq!(said_in(&mut start_with(swf.finish(), PlayerOptions::default().force_play(true)), 1), "two");
}

#[test]
fn a_reference_follows_its_path_to_a_new_clip() {
    let source = "var old = attachMovie('Box', 'a', 1); old.removeMovieClip(); trace(old._name);
        attachMovie('Box', 'a', 2, {_x: 7}); trace(old._x); trace(eval('/a:_x'));";
    assert_eq!(traces(source), "undefined|7|7");
}

#[test]
fn names_find_their_clips_among_twenty_thousand() {
    let source = "for (var i = 0; i < 20000; i++) { createEmptyMovieClip('c' + i, i); }
        c5._name = 'C7'; trace(c7.getDepth() + ' ' + c5); c7.removeMovieClip(); trace(c7.getDepth() + ' ' + c19999);";
    assert_eq!(said(&mut start(&scripted(6, source))), "5 |7 _level0.c19999");
}

#[test]
fn properties_read_back_and_measure() {
    let source = "attachMovie('Box', 'a', 1); a._x = 20.37; a._xscale = -200; trace(a._x + ' ' + a._xscale + ' ' + a._width);
        a._rotation = 450; trace(a._rotation + ' ' + a._height); trace(a.hitTest(15, -5, true) + ' ' + a.hitTest(25, 5, true));";
    assert_eq!(traces(source), "20.35 -200 20|90 20|true false");
}

#[test]
fn drawings_masks_and_bitmaps_show() {
    let source = "createEmptyMovieClip('a', 1); a.beginFill(0xff0000); a.lineTo(50, 0); a.lineTo(50, 50); a.lineTo(0, 50);
        a.setMask(attachMovie('Box', 'mask', 2, {_x: 20, _y: 20}));
        var picture = new flash.display.BitmapData(20, 20, false, 0x0000ff); picture.draw(attachMovie('Box', 'b', 3, {_visible: false}));
        createEmptyMovieClip('c', 4)._x = 70; c.attachBitmap(picture, 0); trace(picture.getPixel(5, 5));";
    let mut player = start(&scripted(8, source));
    assert_eq!(said(&mut player), "16711680");
    assert_eq!(
        [(25, 25), (5, 5), (75, 5), (85, 15)].map(|(x, y)| pixel(&player, x, y)),
        [RED, WHITE, RED, [0, 0, 255, 255]]
    );
}

#[test]
fn a_mask_is_not_drawn_into_a_bitmap() {
    let source = "attachMovie('Box', 'a', 1).setMask(attachMovie('Box', 'mask', 2));
        var picture = new flash.display.BitmapData(20, 20, false, 7); picture.draw(mask); trace(picture.getPixel(5, 5));";
    assert_eq!(traces(source), "7");
}

#[test]
fn a_gradient_that_makes_no_sense_leaves_the_fill_alone() {
    let source = "beginFill(0xff0000); beginGradientFill('linear', [0], [100], [256], {});
        lineTo(50, 0); lineTo(50, 50); lineTo(0, 50);";
    assert_eq!(pixel(&start(&scripted(8, source)), 25, 25), RED);
}

#[test]
fn a_field_and_its_variable_follow_each_other() {
    let source = "createTextField('f', 1, 0, 0, 50, 20); score = 3; f.variable = 'score'; trace(f.text);
        score++; trace(f.text); f.text = 'x'; trace(score);";
    assert_eq!(traces(source), "3|4|x");
}

#[test]
fn a_sound_plays_at_its_volume_and_completes() {
    let mut swf = movie(8).0;
    let sound = swf.sound(&[16_384; 11_025]);
    swf.export(sound, "Beep").script("s = new Sound(); s.attachSound('Beep'); s.setVolume(50); s.start(); s.onSoundComplete = function () { trace(s.position); };");
    swf.show_frame();
    let (mut player, mut samples) = (start(&swf), [0.0; 400]);
    player.mix_sound(&mut samples, 44_100);
    assert!((samples[300] - 0.25).abs() < 0.01, "{}", samples[300]);
    assert_eq!(said_in(&mut player, 5), "250");
}

#[test]
fn a_level_has_a_timelines_depth() {
    assert_eq!(traces("trace(getDepth());"), "-16384");
}

#[test]
fn a_variable_starts_with_its_fields_markup_as_written() {
    let mut swf = movie(8).0;
    let tag = EditText::new().with_is_html(true).with_variable_name("note".into());
    let field = swf.text_field(tag.with_initial_text(Some("<b>hi</b>".into())));
    swf.put(Place::new(1, field)).script("trace(note);").show_frame();
    assert_eq!(said(&mut start(&swf)), "<b>hi</b>");
}

#[test]
fn a_clip_with_one_show_frame_plays_what_follows_it_and_does_not_loop() {
    let mut swf = movie(8).0;
    let clip = swf.sprite(|clip| _ = clip.script("trace(1);").show_frame().script("trace(2);"));
    swf.put(Place::new(1, clip)).show_frame();
    assert_eq!(said_in(&mut start(&swf), 4), "1|2");
}

#[test]
fn advanced_text_is_hit_between_its_letters() {
    for (flags, expected) in [(0x00, "true false"), (0x40, "true true")] {
        let mut swf = movie(8).0;
        let font = swf.box_font("Box");
        let text = swf.text(font, 20.0, rgb(0), &[(1, 40.0), (1, 40.0)]);
        swf.raw_tag(TagCode::CsmTextSettings, &[&text.to_le_bytes()[..], &[flags], &[0; 9]].concat());
        swf.put(Place::new(1, text).at(0.0, 50.0));
        swf.script("trace(hitTest(5, 45, true) + ' ' + hitTest(30, 45, true));").show_frame();
        assert_eq!(said(&mut start(&swf)), expected);
    }
}
