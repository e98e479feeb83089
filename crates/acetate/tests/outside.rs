//! The programs in `docs/embedding.md`, in a crate of their own that has none of this workspace's settings.
#![cfg(unix)]

use std::fs;
use std::path::Path;
use std::process::Command;

fn output(folder: &Path, line: &str) -> String {
    let mut command = Command::new("sh");
    command.args(["-c", line]).current_dir(folder).env("CARGO", env!("CARGO")).env("CARGO_TARGET_DIR", "target");
    let output = command.output().unwrap();
    assert!(output.status.success(), "{line}: {}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

#[test]
#[ignore = "builds the library again"]
fn the_manuals_programs_run_unoptimised_on_a_small_stack_and_need_no_window() {
    let (library, folder) = (Path::new(env!("CARGO_MANIFEST_DIR")), Path::new(env!("CARGO_TARGET_TMPDIR")).join("hud"));
    let manual = fs::read_to_string(library.join("../../docs/embedding.md")).unwrap();
    let programs: Vec<_> = manual.split("```").filter_map(|block| block.strip_prefix("rust")).collect();
    let [hud, menu] = programs[..] else { panic!("the manual has {} programs", programs.len()) };
    let manifest = format!(
        "package = {{ name = 'hud', edition = '2024' }}\ndependencies.acetate.path = {library:?}\n\
         profile.dev.debug = false\n[workspace]"
    );
    fs::create_dir_all(folder.join("src/bin")).unwrap();
    fs::write(folder.join("src/main.rs"), hud).unwrap();
    fs::write(folder.join("src/bin/menu.rs"), menu).unwrap();
    fs::write(folder.join("Cargo.toml"), manifest).unwrap();
    fs::copy(library.join("../../Cargo.lock"), folder.join("Cargo.lock")).unwrap();
    fs::copy(library.join("examples/game/ui.swf"), folder.join("ui.swf")).unwrap();
    fs::copy(library.join("../../tests/movies/Menu.swf"), folder.join("Menu.swf")).unwrap();

    // One megabyte is what a main thread has on Windows.
    let uploads = output(&folder, r#""$CARGO" build --offline && ulimit -s 1024 && target/debug/hud"#);
    let is_idle: Vec<_> = uploads.lines().map(|line| line == "upload []").collect();
    assert_eq!(is_idle, [false, true, false, true], "{uploads}");
    assert_eq!(output(&folder, "ulimit -s 1024 && target/debug/menu"), "chosen [String(\"quit\")]\n");

    let tree = output(&folder, r#""$CARGO" tree --offline --prefix none --edges normal"#);
    let crates: Vec<_> = tree.lines().filter_map(|line| line.split(' ').next()).collect();
    assert!(crates.contains(&"acetate-render"), "{tree}");
    for unwanted in ["winit", "softbuffer", "cpal", "libloading", "clap"] {
        assert!(!crates.contains(&unwanted), "{unwanted}");
    }
}
