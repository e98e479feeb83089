//! The regression suite in `tests/cases`: a scene for each blend mode. `acetate check --accept` makes the baselines.
//!
//! Its rows are an opaque, a translucent and an empty backdrop. Its columns are the group at depths
//! 1, 2 and 3, and then under a mask, with a filter and faded.

use std::fmt::Write;

const FLASH_MODES: &str =
    "normal layer multiply screen lighten darken difference add subtract invert alpha erase overlay hardlight";
const LAYERED_MODES: &str =
    "none over in out add subtract multiply difference lighten darken saturate desaturate illuminate";

const BACKDROPS: [(&str, Option<&str>); 3] = [("opaque", Some("ff")), ("translucent", Some("80")), ("empty", None)];

/// Each column's name, how many groups deep the mode lies, and what else the group has.
const COLUMNS: [(&str, usize, &str); 6] = [
    ("depth1", 1, ""),
    ("depth2", 2, ""),
    ("depth3", 3, ""),
    ("masked", 2, "mask = \"window\"\n"),
    ("filtered", 2, "filters = [{ type = \"drop-shadow\", color = \"#00f\", size = 4, distance = 3 }]\n"),
    ("faded", 2, "opacity = 0.5\n"),
];

/// Each file's path from the repository's root, and its text.
pub fn files() -> Vec<(String, String)> {
    let flash = FLASH_MODES.split(' ').map(|mode| (format!("flash/{mode}"), mode.to_owned()));
    let layered = LAYERED_MODES.split(' ').map(|mode| (format!("layered/{mode}"), format!("layered-{mode}")));
    let case = |movie: &str, settings: &str| {
        format!("movie = \"{movie}\"\ntransparent = true\n{settings}\n[[image]]\nframe = 1\nfile = \"expected.png\"\n")
    };
    let mut files = Vec::new();
    for (folder, mode) in flash.chain(layered) {
        files.push((format!("tests/cases/{folder}/scene.toml"), scene(&mode)));
        files.push((format!("tests/cases/{folder}/case.toml"), case("scene.toml", "")));
    }
    // The modes in which the two readings of the equations differ.
    for mode in "multiply screen lighten darken difference invert overlay hardlight".split(' ') {
        let text = case(&format!("../../flash/{mode}/scene.toml"), "equations = \"published\"\n");
        files.push((format!("tests/cases/published/{mode}/case.toml"), text));
    }
    files
}

fn scene(mode: &str) -> String {
    let mut text = String::from("# Written by `cargo run -p acetate-assets`.\nversion = 1\nsize = [240, 120]\n");
    for ((row, alpha), y) in BACKDROPS.into_iter().zip((0..).step_by(40)) {
        for ((column, depth, extra), x) in COLUMNS.into_iter().zip((0..).step_by(40)) {
            let mut path = format!("{row}-{column}");
            let _ = writeln!(text, "\n[{path}]\nat = [{x}, {y}]");
            for level in 1..depth {
                if level > 1 {
                    path += ".inner";
                    let _ = writeln!(text, "[{path}]");
                }
                text += "blend = \"layer\"\n";
            }
            if let Some(alpha) = alpha {
                let stops = format!("[\"#102a80{alpha}\", \"#20b0a0{alpha}\", \"#fff0b0{alpha}\"]");
                let _ = writeln!(text, "rect = [2, 2, 36, 28]\nfill = {{ linear = [2, 0, 38, 0], stops = {stops} }}");
            }
            let fill = r##"{ linear = [0, 7, 0, 37], stops = ["#ffe040", "#f02060", "#4020ff20"] }"##;
            let _ =
                write!(text, "[{path}.source]\nblend = \"{mode}\"\ncircle = [20, 22, 14.5]\nfill = {fill}\n{extra}");
            if extra.starts_with("mask") {
                let _ = writeln!(text, "[{path}.window]\npath = \"M 20 3 L 37 37 H 3 Z\"");
            }
        }
    }
    text
}
