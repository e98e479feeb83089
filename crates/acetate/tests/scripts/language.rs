use acetate::PlayerOptions;

use crate::{said, said_in, scripted, start, start_with, traces};

#[test]
fn conversions_and_case_follow_the_version() {
    let source = r#"var Name = 1; trace(name); trace("" + missing); trace(missing + 1); trace("text" ? "yes" : "no");"#;
    assert_eq!(said(&mut start(&scripted(6, source))), "1||1|no");
    assert_eq!(said(&mut start(&scripted(7, source))), "undefined|undefined|NaN|yes");
}

#[test]
fn closures_keep_their_own_variables_across_collections() {
    let source = "function counter() { var n = 0; return function () { return ++n; }; }
        var a = counter(); var b = counter();
        onEnterFrame = function () { for (var i = 0; i < 2000; i++) { var junk = {i: i}; } a(); trace(a() + ' ' + b()); };";
    assert_eq!(said_in(&mut start(&scripted(8, source)), 3), "2 1|4 2|6 3");
}

#[test]
fn super_climbs_one_class_at_a_time() {
    let source = "function A() { trace('A'); } A.prototype.f = function () { return 'a'; };
        function B() { super(); trace('B'); } B.prototype = new A(); B.prototype.f = function () { return super.f() + 'b'; };
        function C() { super(); } C.prototype = new B(); C.prototype.f = function () { return super.f() + 'c'; };
        trace('--'); var c = new C(); trace(c.f()); trace(c instanceof A);";
    assert_eq!(traces(source), "A|A|B|--|A|B|abc|true");
}

#[test]
fn accessors_watchers_and_resolve_intercept() {
    let source = "var o = {}; o.addProperty('twice', function () { return this.n * 2; }, function (v) { this.n = v; });
        o.watch('n', function (name, old, wanted) { return Math.min(wanted, 5); });
        o.__resolve = function (name) { return name + '?'; };
        o.twice = 9; trace(o.twice); trace(o.other);";
    assert_eq!(traces(source), "10|other?");
}

#[test]
fn exceptions_pass_through_calls_and_finally() {
    let source = "function f() { try { throw new Error('bad'); } finally { trace('finally'); } }
        try { f(); trace('not here'); } catch (e) { trace(e.message); } trace('on');";
    assert_eq!(traces(source), "finally|bad|on");
}

#[test]
fn the_library_answers() {
    let cases = [
        ("[10, 9, 100].sort() + ' ' + [10, 9, 100].sort(Array.NUMERIC | Array.DESCENDING)", "10,100,9 100,10,9"),
        ("[{n: 'b'}, {n: 'a'}].sortOn('n')[0].n", "a"),
        ("'añb,c'.split(',')[0].substr(-2).toUpperCase()", "ÑB"),
        ("escape('a é') + unescape('%41+')", "a%20%C3%A9A "),
        ("parseInt('0x1f') + parseFloat('1.5e1px') + (255).toString(16)", "46ff"),
        ("(new Date(2004, 1, 30)).toString()", "Mon Mar 1 00:00:00 GMT+0000 2004"),
        ("(new XML('<a x=\"1&amp;\"><b/>t</a>')).firstChild.attributes.x", "1&"),
        ("(new XML('<a><b></a>')).status", "-9"),
        (
            "(new flash.geom.Rectangle(0, 0, 4, 4)).intersection(new flash.geom.Rectangle(3, 1, 9, 9))",
            "(x=3, y=1, w=1, h=3)",
        ),
        ("(new flash.filters.GlowFilter(0xff00ff, 1, 999)).clone().blurX", "255"),
        ("SharedObject.getLocal('a').data == SharedObject.getLocal('a').data", "true"),
    ];
    for (expression, expected) in cases {
        assert_eq!(traces(&format!("trace({expression});")), expected, "{expression}");
    }
}

#[test]
fn child_nodes_follow_changes_to_the_tree() {
    let source = "var doc = new XML('<a/><b/><c/>'); var list = doc.childNodes; var a = list[0];
        list[1].appendChild(a); doc.insertBefore(a, list[1]); doc.appendChild(doc.createTextNode('<'));
        trace(list); trace(a.previousSibling + a.nextSibling.nodeName);";
    assert_eq!(traces(source), "<b />,<a />,<c />,&lt;|<b />c");
}

#[test]
fn timers_run_on_the_movies_clock() {
    let source = "var id = setInterval(function () { trace(getTimer()); }, 150); setTimeout(function () { clearInterval(id); }, 400);";
    assert_eq!(said_in(&mut start(&scripted(8, source)), 9), "150|300");
}

#[test]
fn a_script_that_waits_on_the_clock_gets_there() {
    assert_eq!(traces("var end = getTimer() + 30; while (getTimer() < end) {} trace('done');"), "done");
}

#[test]
fn the_seed_alone_decides_random_numbers() {
    let file = scripted(8, "trace(Math.random() + ' ' + random(1000));").finish();
    let [first, again, other] =
        [1, 1, 2].map(|seed| said(&mut start_with(file.clone(), PlayerOptions::default().seed(seed))));
    assert!(first == again && first != other);
}

#[test]
fn a_watcher_is_told_an_inherited_old_value() {
    let source = "var o = {}; o.__proto__ = {a: 1}; o.watch('a', function (name, old) { trace(old); }); o.a = 2;";
    assert_eq!(traces(source), "1");
}

#[test]
fn a_movie_is_told_that_it_is_local() {
    assert_eq!(traces("var connection = new LocalConnection(); trace(connection.domain());"), "localhost");
}

#[test]
fn bitmaps_are_searched_and_merged_with_flashs_defaults() {
    let source = "var a = new flash.display.BitmapData(2, 2, false, 0x102030), corner = {x: 0, y: 0};
        trace(a.getColorBoundsRect(0xff0000ff, 0x00000030).width); trace(a.hitTest(corner, 1, a));
        a.merge(new flash.display.BitmapData(2, 2, false, 0x808080), a.rectangle, corner, -9, 128, 999, 0);
        trace(a.getPixel(0, 0).toString(16));";
    assert_eq!(traces(source), "2|true|105080");
}
