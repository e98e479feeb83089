use acetate::{ErrorKind, Limits, Movie, MovieOptions, Player, Value};
use acetate_author::swf::TagCode;
use acetate_author::{Swf, compile};

use crate::{Log, movie, said, scripted, start};

fn limited(swf: &Swf, instructions: u64) -> Player {
    let mut limits = Limits::default();
    (limits.script_instructions, limits.script_heap_bytes) = (instructions, 8 << 20);
    let mut player =
        Player::new(&Movie::with_options(swf.finish(), &MovieOptions::default().limits(limits)).unwrap()).unwrap();
    player.set_host(Log::default());
    player
}

#[test]
fn each_runaway_is_stopped_by_name_and_the_timeline_plays_on() {
    let cases = [
        ("while (true) {}", "script instructions"),
        ("while (true) { try { while (true) {} } catch (e) {} }", "script instructions"),
        ("var a = new Array(2000000000); a.reverse();", "script instructions"),
        ("var a = new Array(30000); a.sort(function () { return 0; });", "script instructions"),
        ("function f() { f(); } f();", "script recursion"),
        ("var a = []; a[0] = a; a.toString();", "script recursion"),
        (
            "Object.registerClass('Box', function () { _root.attachMovie('Box', 'a', _root.getNextHighestDepth()); }); attachMovie('Box', 'a', -1);",
            "script recursion",
        ),
        ("var s = 'x'; while (true) { s += s; }", "script heap bytes"),
        ("var a = []; while (true) { a.push(new flash.display.BitmapData(500, 500)); }", "script heap bytes"),
        ("var a; while (true) { a = {next: a}; }", "script heap bytes"),
    ];
    let movies = cases.map(|(source, _)| {
        let mut swf = scripted(8, source);
        swf.script("trace('next');").show_frame();
        swf
    });
    let run = move || {
        for ((source, limit), swf) in cases.into_iter().zip(movies) {
            let mut player = limited(&swf, 1_000_000);
            let error = player.tick().expect_err(source);
            assert!(error.kind() == ErrorKind::Script && error.to_string().contains(limit), "{source}: {error}");
            player.tick().unwrap();
            assert_eq!(said(&mut player), "next", "{source}");
        }
    };
    std::thread::Builder::new().stack_size(256 << 10).spawn(run).unwrap().join().unwrap();
}

#[test]
fn memory_that_grows_a_little_in_each_tick_is_stopped_too() {
    let cases = [
        "kept.push(text + kept.length);",
        "createTextField('t', getNextHighestDepth(), 0, 0, 9, 9).text = text.substr(0, 1000);",
        "attachBitmap(new flash.display.BitmapData(200, 200), getNextHighestDepth());",
    ];
    for case in cases {
        let source = format!(
            "var kept = []; var text = 'x'; while (text.length < 100000) {{ text += text; }} onEnterFrame = function () {{ {case} }};"
        );
        let mut player = limited(&scripted(8, &source), 1_000_000);
        let error = (0..200).find_map(|_| player.tick().err()).expect(case);
        assert!(error.to_string().contains("script heap bytes") && player.ticks() > 20, "{case}: {error}");
    }
}

#[test]
fn frames_that_send_each_other_round_are_stopped() {
    let mut swf = scripted(8, "gotoAndPlay(2);");
    swf.script("gotoAndPlay(1);").show_frame();
    assert!(limited(&swf, 50_000).tick().unwrap_err().to_string().contains("script instructions"));
}

#[test]
fn scripts_that_keep_running_away_are_turned_off_but_the_host_is_still_answered() {
    let mut player = limited(
        &scripted(8, "function spin() { while (true) {} } function one() { return 1; } onEnterFrame = spin;"),
        10_000,
    );
    assert_eq!([(); 6].map(|()| player.tick().is_err()), [false, true, true, true, false, false]);
    assert_eq!(player.call("spin", &[]).unwrap_err().kind(), ErrorKind::Script);
    assert_eq!(player.call("one", &[]), Ok(Value::from(1)));
}

#[test]
fn memory_stays_level_over_100_000_ticks() {
    let source = "var n = 0; onEnterFrame = function () {
        var clip = attachMovie('Box', 'box' + n, n++ % 4);
        clip.cycle = {clip: clip, list: [n]}; clip.cycle.self = clip.cycle; clip.onUnload = function () { return clip; };
    };";
    let mut player = start(&scripted(8, source));
    let mut growth_in =
        |ticks| allocation_counter::measure(|| (0..ticks).for_each(|_| player.tick().unwrap())).bytes_current;
    growth_in(2000);
    let growth = growth_in(98_000);
    assert!(growth < 400_000, "{growth} bytes");
    assert_eq!(player.statistics().instances, 9);
}

#[test]
fn damaged_bytecode_never_panics() {
    let source = "function f(a, b) { try { with (a) { for (var k in b) { trace(k + b[k] * 2); } } } catch (e) { throw e; } }
        var o = {x: [1, 'two'], y: new Date(1)}; f(attachMovie('Box', 'a', 1), o); a._x = o.x.join().length; tellTarget('a') { play(); }";
    let (code, mut random) = (compile(source, 8), fastrand::Rng::with_seed(5));
    for _ in 0..300 {
        let (mut swf, mut code) = (movie(random.u8(4..=8)).0, code.clone());
        for _ in 0..random.u8(1..6) {
            let at = random.usize(..code.len());
            code[at] = random.u8(..);
        }
        swf.raw_tag(TagCode::DoAction, &code).show_frame();
        let outcome = limited(&swf, 5000).tick();
        assert!(outcome.is_ok() || outcome.is_err_and(|error| error.kind() == ErrorKind::Script));
    }
}

/// Calls every method of every class with odd arguments, on its own instances and on a stranger.
#[test]
fn no_argument_makes_the_library_panic() {
    let source = "var field = createTextField('t', 2, 0, 0, 9, 9); field.text = 'añb';
        var bitmap = new flash.display.BitmapData(3, 3);
        var odd = [undefined, null, NaN, -Infinity, 1e300, -1, 0, 1, 2147483647, -2147483648, '', 'é%', '<a>', 'linear', [1, NaN], {}, field, bitmap,
            new flash.geom.Rectangle(-1e9, 1, 2e9, -2), new flash.geom.Rectangle(1, 1, 9, 9), new flash.geom.Point(NaN, 2147483647),
            new flash.geom.Matrix(1e30, 0, 0, 0), new flash.filters.BlurFilter(255, 255, 15), new TextFormat('', -1e9), new XML('<a/>')];
        function pick() { return odd[random(odd.length)]; }
        function subject(index) {
            return [[3, 1], new String('añb'), new Number(-5), new Date(0), Math, new XML('<a b=\"c\"><d/></a>'), bitmap.clone(), field,
                createEmptyMovieClip('m', 1), new Sound(), new Color('m'), new TextFormat(), new TextField.StyleSheet(), new LoadVars(),
                new flash.geom.Rectangle(), new flash.geom.Matrix(), new flash.filters.ConvolutionFilter(), Key, Selection, Stage,
                new flash.filters.GradientBevelFilter(), new flash.geom.Transform(field), _global][index];
        }
        function names(index) {
            var it = subject(index); var list = [];
            ASSetPropFlags(it, null, 0, 1); ASSetPropFlags(it.__proto__, null, 0, 1);
            for (var name in it) { if (name.charAt(0) != '_' && name.substr(0, 2) != 'AS') { list.push(name); } }
            return list;
        }
        function poke(index, name) {
            var it = subject(index); var method = it[name];
            if (typeof method != 'function') { it[name] = pick(); return it[name] == 0; }
            method.apply(random(8) == 0 ? pick() : it, [pick(), pick(), pick(), pick(), pick(), pick(), pick()].slice(random(8)));
        }";
    let mut player = limited(&scripted(8, source), 20_000);
    player.tick().unwrap();
    let mut pokes = 0;
    for index in 0..23 {
        let Ok(Value::Array(names)) = player.call("names", &[index.into()]) else { panic!("no names for {index}") };
        for name in names.iter().cycle().take(names.len() * 12) {
            pokes += u32::from(player.call("poke", &[index.into(), name.clone()]).is_ok());
        }
    }
    assert!(pokes > 3000, "{pokes}");
}
