use std::fs;

use acetate::{Files, Folder, Movie, PlayerOptions};
use acetate_author::swf::{ExportedAsset, SwfStr, Tag};
use acetate_author::{Place, Swf};

use crate::{RED, WHITE, movie, pixel, said, said_in, scripted, start, start_with, traces};

#[test]
fn a_folder_lets_nothing_out() {
    let outer = tempfile::tempdir().unwrap();
    let (inner, secret) = (outer.path().join("movie"), outer.path().join("secret.txt"));
    fs::create_dir_all(inner.join("Data")).unwrap();
    fs::write(inner.join("Data/a b.txt"), "inside").unwrap();
    fs::write(&secret, "outside").unwrap();
    #[cfg(unix)]
    for (name, target) in [("link.txt", secret.as_path()), ("up", outer.path())] {
        std::os::unix::fs::symlink(target, inner.join(name)).unwrap();
    }
    let folder = Folder::new(&inner);
    for url in ["Data/a b.txt", "data\\A%20B.TXT?v=2", "./Data/../Data/a b.txt", "file:///Data/a b.txt"] {
        assert_eq!(folder.read(url).unwrap(), b"inside", "{url}");
    }
    let absolute = secret.to_str().unwrap();
    let escapes = [
        "../secret.txt",
        "..\\secret.txt",
        "%2e%2e/secret.txt",
        "link.txt",
        "up/secret.txt",
        "../movie/Data/a b.txt",
        "Data",
    ];
    for url in escapes.into_iter().chain([absolute, &format!("file:///{absolute}"), "scheme://host/Data/a b.txt"]) {
        assert!(folder.read(url).is_err(), "{url}");
    }
}

#[test]
fn movies_and_data_arrive_after_the_script_that_asks() {
    let child = scripted(8, "trace('child ' + colour); attachMovie('Box', 'a', 1);").finish();
    let files = move |url: &str| match url {
        "child.swf?colour=red" => Ok(child.clone()),
        "vars.txt" => Ok("\u{feff}a=1%202&b=é".into()),
        _ => Err(std::io::ErrorKind::NotFound.into()),
    };
    let source = "var loader = new MovieClipLoader(); loader.onLoadInit = function (clip) { trace(clip.a._width); };
        loader.loadClip('child.swf?colour=red', createEmptyMovieClip('holder', 1));
        var vars = new LoadVars(); vars.onLoad = function () { trace(this.a + this.b); }; vars.load('vars.txt');
        var xml = new XML(); xml.onLoad = function (ok) { trace(ok); }; xml.load('missing.xml'); trace('asked');";
    let mut player = start_with(scripted(8, source).finish(), PlayerOptions::default().files(files));
    assert_eq!(said_in(&mut player, 1), "asked|1 2é|false|child red|10");
    assert_eq!(pixel(&player, 5, 5), RED);
}

#[test]
fn addresses_and_commands_are_only_reported() {
    assert_eq!(
        traces("getURL('page.html', '_blank'); getURL('FSCommand:save', 'slot');"),
        "url page.html|command save slot"
    );
}

#[test]
fn flashvars_are_there_from_the_first_frame() {
    let options = PlayerOptions::default().variable("user", "Ada").file_name("a.swf");
    assert_eq!(said(&mut start_with(scripted(8, "trace(user + _url);").finish(), options)), "Adafile:///a.swf");
}

#[test]
fn an_imported_symbol_brings_its_class() {
    let (mut library, symbol) = movie(7);
    library
        .init_script(symbol, "Object.registerClass('Box', function () { trace('made ' + this._name); });")
        .show_frame();
    let mut swf = Swf::new(7, 10.0, 10.0);
    let imports = vec![ExportedAsset { id: 9, name: SwfStr::from_utf8_str("Box") }];
    swf.tag(&Tag::ImportAssets { url: SwfStr::from_utf8_str("shared.swf"), imports })
        .put(Place::new(1, 9).name("a"))
        .show_frame();
    let options = PlayerOptions::default().files(move |_: &str| Ok(library.finish()));
    assert_eq!(said(&mut start_with(swf.finish(), options)), "made a");
}

#[test]
fn a_missing_import_leaves_the_rest() {
    let (mut swf, own) = movie(7);
    let id = swf.next_id();
    let imports = vec![ExportedAsset { id, name: SwfStr::from_utf8_str("Box") }];
    swf.tag(&Tag::ImportAssets { url: SwfStr::from_utf8_str("shared.swf"), imports });
    swf.put(Place::new(1, id)).put(Place::new(2, own).at(20.0, 0.0)).show_frame();
    let library = Movie::from_bytes(scripted(7, "").finish()).unwrap();
    let linked = start_with(swf.finish(), PlayerOptions::default().library("shared.swf", &library));
    assert_eq!([5, 25].map(|x| pixel(&linked, x, 5)), [RED, RED]);
    assert_eq!([5, 25].map(|x| pixel(&start(&swf), x, 5)), [WHITE, RED]);
}

#[test]
fn a_preloader_can_tell_that_a_load_has_failed() {
    let source = "attachMovie('Box', 'a', 1); a.loadMovie('missing.swf'); var loader = new MovieClipLoader();
        onEnterFrame = function () { trace([a._width, a._framesloaded, a.getBytesTotal(), a._url]); a.unloadMovie(); };
        trace(loader.getProgress(3).bytesTotal + ' ' + _level3);";
    let options = PlayerOptions::default().file_name("main.swf");
    assert_eq!(
        said_in(&mut start_with(scripted(8, source).finish(), options), 2),
        "undefined undefined|0,-1,-1,file:///missing.swf|0,0,0,file:///main.swf"
    );
}

#[test]
fn a_loaded_movie_gets_the_movie_clip_class_of_its_own_version() {
    let child = scripted(8, "MovieClip.prototype.answer = 42; trace(this.answer);").finish();
    let options = PlayerOptions::default().files(move |_: &str| Ok(child.clone()));
    let parent = scripted(6, "createEmptyMovieClip('a', 1).loadMovie('child.swf');");
    assert_eq!(said_in(&mut start_with(parent.finish(), options), 1), "42");
}

#[test]
fn a_streamed_sound_gives_way_to_its_next_start_or_file() {
    // Half a second of MP3 frames that hold nothing.
    let track = [&[0xff, 0xfb, 0x90, 0xc0][..], &[0; 413]].concat().repeat(20);
    for (streams, again, expected) in
        [(false, "s.start()", "end|end"), (true, "s.start()", "end"), (true, "s.loadSound('b.mp3', true)", "end")]
    {
        let source = format!(
            "var s = new Sound(); s.onSoundComplete = function () {{ trace('end'); }}; s.loadSound('a.mp3', {streams});
            s.onLoad = function () {{ if (!{streams}) {{ s.start(); }} }}; setTimeout(function () {{ {again}; }}, 250);"
        );
        let track = track.clone();
        let options = PlayerOptions::default().files(move |_: &str| Ok(track.clone()));
        assert_eq!(said_in(&mut start_with(scripted(8, &source).finish(), options), 12), expected, "{again}");
    }
}
