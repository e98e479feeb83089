//! `check --accept` and `--undo` lose nothing, and `check` needs no more memory for more failures.

use std::collections::BTreeMap;
use std::path::PathBuf;

use acetate_author::Swf;

use crate::Desk;
use crate::regression::SCENE;

const FLASHS_CASE: &str = "# From a screenshot.\r\nmovie = '../../scene.toml'\r\n\r\n[[Image]]\r\nframe = 1\r\n\
                           file = 'frame-1.png'\r\nSource = 'Flash'  # version 9\r\n";

impl Desk {
    /// With a failing case in `cases/deep` whose baseline is marked as Flash's.
    pub fn with_flashs_case() -> Self {
        let desk = Self::with_case();
        desk.write("cases/deep/case.toml", FLASHS_CASE);
        desk.write("scene.toml", &SCENE.replace("\"screen\"", "\"multiply\""));
        desk
    }

    /// Every file under `cases`, with its contents.
    pub fn tree(&self) -> BTreeMap<PathBuf, Vec<u8>> {
        let entries = walkdir::WalkDir::new(self.path("cases")).into_iter().map(Result::unwrap);
        entries.map(|entry| (entry.path().into(), std::fs::read(entry.path()).unwrap_or_default())).collect()
    }
}

#[test]
fn another_programs_baseline_is_only_replaced_by_force_and_is_then_ours() {
    let desk = Desk::with_flashs_case();
    let before = desk.tree();
    assert!(desk.fail("check cases --accept", 1).contains("--force"));
    assert_eq!(desk.tree(), before);

    desk.succeed("check cases --accept --force");
    let case = std::fs::read_to_string(desk.path("cases/deep/case.toml")).unwrap();
    assert_eq!(case, FLASHS_CASE.replace("'Flash'", "\"acetate\""));
    assert_eq!(desk.succeed("check cases"), "1 passed\n");
    desk.fail("check cases --force", 2);
}

#[test]
fn accepts_are_undone_one_after_another() {
    let desk = Desk::with_flashs_case();
    desk.write("cases/new/case.toml", "movie = '../../scene.toml'\nimage = [{ frame = 1, file = 'a.png' }]");
    let first = desk.tree();
    desk.succeed("check cases --accept --force");
    let second = desk.tree();
    desk.write("scene.toml", SCENE);
    desk.succeed("check cases --accept");

    desk.succeed("check cases --undo");
    assert_eq!(desk.tree(), second);
    desk.succeed("check cases --undo");
    assert_eq!(desk.tree(), first);
    assert!(desk.fail("check cases --undo", 1).contains("no accept"));
}

#[test]
fn an_undo_does_not_take_later_work_with_it() {
    let desk = Desk::with_flashs_case();
    desk.succeed("check cases --accept --force");
    desk.write("cases/deep/frame-1.png", "a new screenshot");
    let before = desk.tree();
    assert!(desk.fail("check cases --undo", 1).contains("frame-1.png has changed"));
    assert_eq!(desk.tree(), before);
    desk.succeed("check cases --undo --force");
}

#[test]
fn our_own_baselines_are_accepted_beside_those_that_are_spared() {
    let mut swf = Swf::new(8, 10.0, 10.0);
    swf.script("trace('ours');").show_frame();
    let desk = Desk::new(&swf);
    let case = "movie = '../movie.swf'\nframes = 1\ntrace = 't.txt'\ntrace_source = 'flash'\n\
                image = [{ frame = 1, file = 'ours.png' }, { frame = 1, file = 'theirs.png', source = 'ruffle' }]";
    desk.write("cases/case.toml", case);
    desk.write("cases/t.txt", "theirs\n");
    desk.fail("check cases --accept", 1);
    assert!(desk.path("cases/ours.png").exists() && !desk.path("cases/theirs.png").exists());
    assert_eq!(std::fs::read(desk.path("cases/t.txt")).unwrap(), b"theirs\n");

    desk.succeed("check cases --accept --force");
    let claimed = case.replace("'flash'", "\"acetate\"").replace("'ruffle'", "\"acetate\"");
    assert_eq!(std::fs::read_to_string(desk.path("cases/case.toml")).unwrap(), claimed);
}

#[test]
fn a_picture_that_another_case_credits_is_spared_too() {
    let desk = Desk::with_case();
    let case = "movie = '../../scene.toml'\nimage = [{ frame = 1, file = '../deep/frame-1.png', source = 'flash' }]";
    desk.write("cases/other/case.toml", case);
    desk.write("scene.toml", &SCENE.replace("red", "blue"));
    let before = desk.tree();
    desk.fail("check cases --accept", 1);
    assert_eq!(desk.tree(), before);
}

#[test]
fn no_input_is_written_over() {
    let desk = Desk::with_case();
    for output in ["--report cases/deep/frame-1.png", "--junit scene.toml", "--report cases/deep/case.toml"] {
        assert!(desk.fail(&format!("check cases {output}"), 1).contains("input"), "{output}");
    }
    std::fs::copy(desk.path("movie.swf"), desk.path("cases/movie.swf")).unwrap();
    desk.write("cases/case.toml", "movie = 'movie.swf'\nframes = 1\ntrace = 'case.toml'");
    let before = desk.tree();
    assert!(desk.fail("check cases --accept", 1).contains("also an input"));
    assert_eq!(desk.tree(), before);
}

/// Each case's pictures are 20 MB, so these would not fit if they were kept.
#[cfg(target_os = "linux")]
#[test]
fn many_large_failures_are_reported_in_little_memory() {
    let desk = Desk::with_case();
    desk.succeed("render scene.toml -o large.png --size 1920x1080");
    let case = "movie = '../../scene.toml'\nsize = [1920, 1080]\nimage = [{ frame = 1, file = '../../large.png' }]";
    for index in 0..40 {
        desk.write(&format!("many/{index}/case.toml"), case);
    }
    desk.write("scene.toml", &SCENE.replace("red", "blue"));
    let mut shell = std::process::Command::new("sh");
    shell.args([
        "-c",
        "ulimit -d 400000 && exec \"$0\" check many --jobs 2 --report r.html",
        env!("CARGO_BIN_EXE_acetate"),
    ]);
    let output = shell.current_dir(desk.path("")).output().unwrap();
    assert!(output.stdout.ends_with(b"40 failed\n"), "{}", String::from_utf8_lossy(&output.stderr));
    assert!(std::fs::read_to_string(desk.path("r.html")).unwrap().contains("exhibit-39"));
}
