//! The header, and C programs built against it.

use std::path::Path;

const CRATE: &str = env!("CARGO_MANIFEST_DIR");
const RELEASED: &str = "../../tests/released/c";

#[test]
fn the_header_is_current() {
    let config = cbindgen::Config::from_file(Path::new(CRATE).join("cbindgen.toml")).unwrap();
    let mut header = Vec::new();
    cbindgen::Builder::new()
        .with_config(config)
        .with_src(Path::new(CRATE).join("src/lib.rs"))
        .generate()
        .unwrap()
        .write(&mut header);
    let (header, path) = (String::from_utf8(header).unwrap(), Path::new(CRATE).join("include/acetate.h"));
    if std::env::var_os("ACETATE_UPDATE_HEADER").is_some() {
        std::fs::write(&path, &header).unwrap();
    }
    let is_current = std::fs::read_to_string(path).unwrap().lines().eq(header.lines());
    assert!(is_current, "the header is out of date: run `ACETATE_UPDATE_HEADER=1 cargo test -p acetate-capi`");
}

/// Each declaration without its comments. An enum may gain values, so it is taken a line at a time.
fn declarations(header: &str) -> Vec<String> {
    let text = std::fs::read_to_string(Path::new(CRATE).join(header)).unwrap().replace("\r\n", "\n");
    let mut declarations = Vec::new();
    for paragraph in text.split("\n\n") {
        let lines: Vec<_> = paragraph.lines().map(str::trim).filter(|line| !line.starts_with("//")).collect();
        if lines.iter().any(|line| line.contains("enum ") && line.ends_with('{')) {
            declarations.extend(lines.into_iter().map(String::from));
        } else {
            declarations.push(lines.join(" "));
        }
    }
    declarations
}

#[test]
fn the_header_keeps_every_released_declaration() {
    let current = declarations("include/acetate.h");
    let mut lost = declarations(&format!("{RELEASED}/include/acetate.h"));
    lost.retain(|declaration| !current.contains(declaration));
    assert!(lost.is_empty(), "these were released, and are gone or have changed: {lost:#?}");
}

#[cfg(target_os = "linux")]
#[path = "../../acetate/tests/scripts/clik/movies.rs"]
mod clik;

#[cfg(target_os = "linux")]
mod programs {
    use std::process::Command;

    use super::*;

    const UI: &str = "../acetate/examples/game/ui.swf";
    const HUD_OUTPUT: &str = "the UI calls bestScore\nthe UI calls play\nframe 0: upload all\nframe 2: upload a part\n";

    fn succeed(command: &mut Command) -> String {
        let output = command.current_dir(CRATE).output().unwrap();
        assert!(output.status.success(), "{command:?}: {}", String::from_utf8_lossy(&output.stderr));
        String::from_utf8(output.stdout).unwrap()
    }

    /// Builds a program against the header in `include` and one of the libraries.
    fn build(source: &str, include: &str, library: &str, program: &Path) {
        let library = std::env::current_exe().unwrap().with_file_name(library);
        let flags = ["-std=c99", "-Wall", "-Wextra", "-Werror", "-pedantic", "-I", include, source];
        succeed(Command::new("cc").args(flags).arg(library).args(["-lm", "-o"]).arg(program));
    }

    /// Builds a program, and runs it as it is and under valgrind.
    fn run(source: &str, library: &str, args: &[&str]) -> String {
        let folder = tempfile::tempdir().unwrap();
        let program = folder.path().join("program");
        build(source, "include", library, &program);
        let checks = [
            "--quiet",
            "--error-exitcode=9",
            "--leak-check=full",
            "--errors-for-leak-kinds=definite,indirect,possible",
        ];
        let checked = succeed(Command::new("valgrind").args(checks).arg(&program).args(args));
        assert_eq!(succeed(Command::new(&program).args(args)), checked);
        checked
    }

    #[test]
    fn the_released_programs_run_with_the_released_header_and_with_todays() {
        let folder = tempfile::tempdir().unwrap();
        let program = folder.path().join("program");
        let ui = format!("{RELEASED}/../rust/game/ui.swf");
        for include in [&format!("{RELEASED}/include"), "include"] {
            build(&format!("{RELEASED}/hud.c"), include, "libacetate_c.so", &program);
            assert_eq!(succeed(Command::new(&program).arg(&ui).arg(folder.path().join("hud.pam"))), HUD_OUTPUT);
            build(&format!("{RELEASED}/edges.c"), include, "libacetate_c.so", &program);
            assert_eq!(succeed(Command::new(&program).arg(&ui)), "");
        }
    }

    /// Has `run` start `tests/menu.c` with these arguments.
    fn drive_menu(run: impl FnOnce(&Path, &[&str]) -> String) {
        let folder = tempfile::tempdir().unwrap();
        let files = [("menu.gfx", clik::menu()), ("fonts.swf", clik::font_library())].map(|(name, file)| {
            let path = folder.path().join(name);
            std::fs::write(&path, file).unwrap();
            path.into_os_string().into_string().unwrap()
        });
        assert_eq!(run(folder.path(), &[&files[0], &files[1]]), "four by 1\nthree by 0\n");
    }

    #[test]
    fn a_program_keeps_saved_games() {
        let folder = tempfile::tempdir().unwrap();
        let [program, movie] = ["program", "game.swf"].map(|name| folder.path().join(name));
        let mut swf = acetate_author::Swf::new(8, 1.0, 1.0);
        let script =
            "var d = SharedObject.getLocal('game').data; var level = d.level > 0 ? d.level + 1 : 1; d.level = level;";
        swf.script(script).show_frame();
        std::fs::write(&movie, swf.finish()).unwrap();
        build("tests/saves.c", "include", "libacetate_c.so", &program);
        assert_eq!(succeed(Command::new(program).arg(movie)), "1\n2\n");
    }

    #[test]
    fn a_scaleform_menu_is_driven_from_c() {
        drive_menu(|folder, args| {
            build("tests/menu.c", "include", "libacetate_c.so", &folder.join("program"));
            succeed(Command::new(folder.join("program")).args(args))
        });
    }

    #[test]
    #[ignore = "needs valgrind"]
    fn live_references_leak_nothing() {
        drive_menu(|_, args| run("tests/menu.c", "libacetate_c.so", args));
    }

    #[test]
    #[ignore = "needs valgrind"]
    fn the_example_draws_the_hud_through_the_static_library() {
        let picture = tempfile::NamedTempFile::new().unwrap();
        let output = run("examples/hud.c", "libacetate_c.a", &[UI, picture.path().to_str().unwrap()]);
        assert_eq!(output, HUD_OUTPUT);
        let file = std::fs::read(picture).unwrap();
        let pixels = file[file.len() - 1280 * 720 * 4..].as_chunks::<4>().0;
        let [_, _, blue, alpha] = pixels[360 * 1280 + 640];
        assert!(blue > 0 && alpha == 0, "the game shows through, and is lit");
        let [inside, beyond] = [120, 280].map(|x| pixels[76 * 1280 + x]);
        assert!(inside[1] > 200 && beyond[1] < 30, "the bar is part full: {inside:?} {beyond:?}");
    }

    #[test]
    #[ignore = "needs valgrind"]
    fn misuse_of_the_shared_library_gives_errors() {
        assert_eq!(run("tests/edges.c", "libacetate_c.so", &[UI]), "");
    }
}
