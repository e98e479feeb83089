//! Writes the movies and the regression scenes that the repository carries: `cargo run -p acetate-assets`.

mod demo;
mod game;
mod suite;
mod web;

use std::path::{Path, PathBuf};

type Generator = fn() -> Vec<u8>;

/// Each file's path from the repository's root, and what makes it.
const MOVIES: &[(&str, Generator)] = &[
    ("assets/demo.swf", demo::movie),
    ("crates/acetate/examples/game/ui.swf", game::movie),
    ("tests/browser/movies/form2.swf", web::form),
    ("tests/browser/movies/importer.swf", web::importer),
    ("tests/browser/movies/slide.swf", web::slide),
];

fn in_repository(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..").join(path)
}

fn font_file(name: &str) -> Vec<u8> {
    std::fs::read(in_repository(&format!("crates/text/fonts/{name}.ttf"))).expect("a bundled font")
}

fn main() -> std::io::Result<()> {
    let movies = MOVIES.iter().map(|(path, generate)| (in_repository(path), generate()));
    let scenes = suite::files().into_iter().map(|(path, text)| (in_repository(&path), text.into()));
    movies.chain(scenes).try_for_each(|(path, bytes): (_, Vec<u8>)| {
        std::fs::create_dir_all(path.with_file_name(""))?;
        std::fs::write(path, bytes)
    })
}

/// Other systems' sines may round a coordinate the other way.
#[cfg(target_os = "linux")]
#[test]
fn the_committed_movies_are_current() {
    let unpacked = |file: &[u8]| acetate_author::swf::decompress_swf(file).unwrap().data;
    for (path, generate) in MOVIES {
        let is_current = unpacked(&std::fs::read(in_repository(path)).unwrap()) == unpacked(&generate());
        assert!(is_current, "{path} is out of date: run `cargo run -p acetate-assets`");
    }
}
