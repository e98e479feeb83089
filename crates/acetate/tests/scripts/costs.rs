//! Ordinary scripts are cheap. Work is counted in instructions and bytes, never timed.

use acetate::{Limits, Movie, MovieOptions, Player};
use acetate_author::Swf;
use acetate_author::swf::TagCode;

use crate::{Log, movie, said, said_in, scripted, start, traces};

fn work(source: &str, expected: &str) -> u64 {
    let mut player = start(&scripted(8, source));
    assert_eq!(said(&mut player), expected, "{source}");
    player.statistics().script_instructions
}

/// `source` does `n` things, and traces whether they came out right.
fn assert_linear(n: u32, source: &str) {
    let [small, large] = [n, 4 * n].map(|n| work(&format!("var n = {n}; {source}"), "true"));
    assert!(large < 5 * small, "{small}, and then {large}: {source}");
}

#[test]
fn strings_grow_in_place_wherever_they_are_kept() {
    for source in [
        "var s = ''; for (var i = 0; i < n; i++) { s += 'x'; } trace(s.length == n);",
        "var s = ''; for (var i = 0; i < n; i++) { var s = s + 'я' + i % 2; s.charAt(i); } trace(s.length == 2 * n);",
        "var o = {s: ''}; for (var i = 0; i < n; i++) { o.s += 'x'; } trace(o.s.length == n);",
        "var a = ['']; for (var i = 0; i < n; i++) { a[0] += 'x'; } trace(a[0].length == n);",
        "function f(n) { var s = ''; for (var i = 0; i < n; i++) { s += 'x'; } return s; } trace(f(n).length == n);",
    ] {
        assert_linear(16_000, source);
    }
}

#[test]
fn appending_changes_no_other_holder_and_hides_nothing_from_a_watcher() {
    let source = "var s = 'x'; while (s.length < 256) { s += s; }
        var copy = s; s += 'a'; var longer = s + 'b' + s.length;
        trace([copy.length, s.length, longer.substr(256)]);
        function fail() { throw 1; }
        try { s = s + 'c' + fail(); } catch (e) { trace(s.length); }
        var o = {s: s}; o.watch('s', function (name, old, now) { trace(now.length - old.length); return now; });
        o.s += 'de';";
    assert_eq!(traces(source), "256,257,ab257|257|2");
}

#[test]
fn a_string_holds_any_unit() {
    let source = "var high = String.fromCharCode(0xD83D); var low = String.fromCharCode(0xDE00);
        trace(high.charCodeAt(0)); trace(high + low); trace('😀'.split('').join(''));
        var o = {}; o[high] = 1; o[low] = 2; trace([o[high], high == low, '😀'.indexOf(low)]);";
    assert_eq!(traces(source), "55357|😀|😀|1,false,1");
}

#[test]
fn arrays_are_cheap_at_both_ends() {
    for source in [
        "var a = []; for (var i = 0; i < n; i++) { a.push(i); } while (a.length > 1) { a.shift(); } trace(a[0] == n - 1);",
        "var a = []; for (var i = 0; i < n; i++) { a.unshift(i); } trace(a[0] == n - 1 && a[n - 1] == 0);",
        "var a = []; for (var i = n - 1; i >= 0; i--) { a[i] = i; } while (a.length > 1) { a.splice(0, 1); } trace(a[0] == n - 1);",
        "var a = []; for (var i = 0; i < n; i++) { a.push(i); } while (a.length > 2) { a.length -= 2; } trace(a.join() == '0,1');",
    ] {
        assert_linear(1000, source);
    }
}

#[test]
fn sorting_many_ties_or_sorted_entries_is_not_quadratic() {
    let entries = "var a = []; for (var i = 0; i < n; i++) { a.push({tie: i % 2, rank: i}); }";
    assert_linear(1000, &format!("{entries} a.sortOn('tie'); trace(a[n / 2 - 1].tie < a[n / 2].tie);"));
    assert_linear(1000, &format!("{entries} a.sortOn('rank', Array.NUMERIC); trace(a[n - 1].rank == n - 1);"));
}

#[test]
fn formats_and_added_text_cost_what_they_touch() {
    let field = "var t = createTextField('t', 1, 0, 0, 90, 90); var bold = new TextFormat(); bold.bold = true;";
    let formats = "var words = []; for (var i = 0; i < n; i++) { words.push('word and '); } t.text = words.join('');
        for (var i = 0; i < n; i++) { t.setTextFormat(9 * i, 9 * i + 4, bold); }
        trace(t.getTextFormat(9 * n - 9).bold && !t.getTextFormat(4).bold);";
    assert_linear(1400, &format!("{field} {formats}"));
    let additions =
        "for (var i = 0; i < n; i++) { t.replaceText(t.length, t.length, 'word '); } trace(t.length == 5 * n);";
    assert_linear(1000, &format!("{field} {additions}"));
    // Here the script itself copies all the text each time, but pays for no more than that.
    let log = "for (var i = 0; i < 2000; i++) { t.text += 'a line of log '; } trace(t.length);";
    assert!(work(&format!("{field} {log}"), "28000") < 3_000_000);
}

#[test]
fn a_stamp_costs_the_same_on_a_bitmap_of_any_size() {
    let stamping = |side: u32, count: u32| {
        let source = format!(
            "var canvas = new flash.display.BitmapData({side}, {side}); var box = attachMovie('Box', 'box', 1);
            attachBitmap(canvas, 2);
            for (var i = 0; i < {count}; i++) {{ canvas.draw(box, new flash.geom.Matrix(1, 0, 0, 1, i % 80, 20)); }}
            trace(canvas.getPixel(5, 25).toString(16));"
        );
        work(&source, "ff0000")
    };
    assert_eq!(stamping(2000, 300) - stamping(2000, 1), stamping(100, 300) - stamping(100, 1));
}

#[test]
fn many_bound_fields_siblings_and_listeners_cost_in_proportion() {
    for source in [
        "for (var i = 0; i < n; i++) { createTextField('t' + i, i, 0, 0, 9, 9).variable = 'v' + i; }
        for (var i = 0; i < n; i++) { this['v' + i] = i; } trace(t7.text == '7');",
        "var s = ''; for (var i = 0; i < n; i++) { s += '<a/>'; } var x = new XML(s); var count = 0;
        for (var round = 0; round < 5; round++) { for (var it = x.firstChild; it; it = it.nextSibling) { count++; } }
        while (x.firstChild) { x.firstChild.removeNode(); } trace(count == 5 * n);",
        "var heard = 0; var hub = {}; AsBroadcaster.initialize(hub); function hear() { heard++; } var first = {ping: hear};
        hub.addListener(first); for (var i = 1; i < n; i++) { hub.addListener({ping: hear}); } hub.addListener(first);
        hub.broadcastMessage('ping'); trace(heard == n);",
    ] {
        assert_linear(1000, source);
    }
}

#[test]
fn a_listener_that_a_script_put_in_the_list_is_not_added_twice() {
    let source = "var hub = {}; AsBroadcaster.initialize(hub); for (var i = 0; i < 99; i++) { hub.addListener({}); }
        var late = {}; hub._listeners[5] = late; hub.addListener(late); trace(hub._listeners.length);";
    assert_eq!(traces(source), "99");
}

#[test]
fn memory_stays_level_within_a_tick() {
    for source in [
        "for (var i = 0; i < 2000000; i++) { var o = {}; }",
        "function some() { for (var i = 0; i < 300; i++) { var o = {}; } } for (var j = 0; j < 1000; j++) { some(); }",
        "function tree(depth) { var o = {}; if (depth > 0) { tree(depth - 1); tree(depth - 1); } } tree(17);",
        "function some() { for (var i = 0; i < 300; i++) { var o = {}; } } for (var j = 0; j < 1000; j++) { setTimeout(some, 1); }",
        "function some() { for (var i = 0; i < 300; i++) { var o = {}; } } for (var j = 0; j < 1000; j++) { attachMovie('Box', 'b', j).onLoad = some; }",
    ] {
        let swf = scripted(8, source);
        let peak = allocation_counter::measure(|| drop(start(&swf))).bytes_max;
        assert!(peak < 20 << 20, "{peak} bytes: {source}");
    }
}

#[test]
fn collecting_within_a_tick_spares_what_callers_hold() {
    let source = "function churn() { for (var i = 0; i < 40000; i++) { var o = {}; } }
        var list = [{n: 2}, {n: 1}];
        list.sort(function (a, b) { list.length = 0; churn(); return a.n - b.n; }); trace([list[0].n, list[1].n]);
        function late() { try { return {n: 3}; } finally { for (var i = 0; i < 40000; i++) { var o = {}; } } }
        trace(late().n);
        function second(a, b) { return b; } trace(second(churn(), {n: 4}).n);
        with ({n: 5}) { for (var i = 0; i < 40000; i++) { var o = {}; } trace(n); }";
    assert_eq!(traces(source), "1,2|3|4|5");
}

fn recursing(depth: u32, asked: Option<u16>) -> Swf {
    let mut swf = movie(8).0;
    if let Some(asked) = asked {
        swf.raw_tag(TagCode::ScriptLimits, [asked, 60].map(u16::to_le_bytes).as_flattened());
    }
    swf.script(&format!("function f(n) {{ if (n > 1) {{ f(n - 1); }} }} f({depth}); trace('done');")).show_frame();
    swf
}

#[test]
fn a_movie_may_ask_for_deeper_recursion_up_to_the_limit_of_the_host() {
    let outcome = |depth, asked, host_limit: Option<u32>| {
        let mut limits = Limits::default();
        limits.script_recursion = host_limit.unwrap_or(limits.script_recursion);
        let movie = Movie::with_options(recursing(depth, asked).finish(), &MovieOptions::default().limits(limits));
        let mut player = Player::new(&movie.unwrap()).unwrap();
        player.set_host(Log::default());
        player.tick().map_or_else(|error| error.to_string(), |_| said(&mut player))
    };
    assert_eq!(outcome(255, None, None), "done");
    assert!(outcome(256, None, None).contains("256 allowed"));
    assert_eq!(outcome(10_000, Some(u16::MAX), None), "done");
    assert!(outcome(600, Some(100), None).contains("100 allowed"));
    assert!(outcome(600, Some(1000), Some(500)).contains("500 allowed"));
}

#[test]
fn time_passes_as_a_script_works_and_is_given_back() {
    let timed = |count| format!("var t = getTimer(); for (var i = 0; i < {count}; i++) {{}} trace(getTimer() - t);");
    assert_eq!(traces(&timed(100)), "1");
    let long: u32 = traces(&timed(200_000)).parse().unwrap();
    assert!((50..500).contains(&long), "{long}");

    // A frame is 100 ms. The wait leaves the clock ahead, and it never goes back.
    let source = "while (getTimer() < 250) {} onEnterFrame = function () { trace(getTimer()); };";
    assert_eq!(said_in(&mut start(&scripted(8, source)), 4), "250|250|300|400");

    let source =
        "onEnterFrame = function () { var t = getTimer(); for (var i = 0; i < 3000; i++) { getTimer(); } trace(t); };";
    assert!(said_in(&mut start(&scripted(8, source)), 10).ends_with("|900|1000"));
}
