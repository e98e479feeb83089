//! A case for every blend mode, in which each of a range of source pixels meets each of a range of backdrop
//! pixels, at each depth of nesting. It is for testing another implementation of the equations against ours.

use std::fmt::Write;
use std::path::{Path, PathBuf};

use acetate::{BlendMode, Equations, Limits, Quality, Renderer};
use acetate_scene::{Color, Image};
use anyhow::Result;

use crate::blame::Survey;
use crate::{Case, Snapshot, encode_png};

const ALPHAS: [u8; 5] = [0, 64, 128, 191, 255];
/// Both ends of each channel, and both sides of the middle, where overlay and hard light switch.
const COLORS: [[u8; 3]; 4] = [[0, 0, 0], [255, 255, 255], [230, 127, 25], [60, 128, 200]];
const SWATCHES: u32 = (ALPHAS.len() * COLORS.len()) as u32;
/// A swatch's side, in pixels.
const SWATCH: u32 = 4;
const BLOCK: u32 = SWATCHES * SWATCH;
const GAP: u32 = 4;
const NESTINGS: u32 = 3;
/// What the nested blocks end up on.
const GROUND: &str = "#4d8066";

/// The files of the whole grid in `folder`, with their contents.
pub fn files(folder: &Path, equations: Equations, renderer: &mut Renderer) -> Result<Vec<(PathBuf, Vec<u8>)>> {
    let source = block(|column, _| swatch(column));
    let backdrop = block(|_, row| swatch(row));
    let source_file = encode_png(&source)?;
    let backdrop_file = encode_png(&backdrop)?;
    let read_image = |name: &str| Ok(if name.ends_with("source.png") { &source_file } else { &backdrop_file }.clone());

    let mut files = Vec::new();
    for mode in BlendMode::all() {
        let text = scene(mode);
        let scene = acetate::Scene::parse(text.as_bytes(), Limits::default(), read_image)?;
        let snapshot = Snapshot::new(&scene, (scene.width(), scene.height()), equations)?;
        let picture = snapshot.render(renderer)?;
        let mut case = Case::new(&folder.join(mode.to_string()), "scene.toml".into(), 1, Quality::High, equations);
        case.transparent = true;
        let baseline = &case.images[0];
        let mut own = vec![
            (case.movie.clone(), text.into()),
            (baseline.file.clone(), encode_png(&picture)?),
            ("pixels.csv".into(), table(&picture)?.into()),
        ];
        own.extend(Survey::new(&snapshot, &picture, renderer)?.record.to_files(baseline)?);
        files.extend(own.into_iter().map(|(file, contents)| (case.folder.join(file), contents)));
        files.push(case.to_file()?);
    }
    files.extend([(folder.join("source.png"), source_file), (folder.join("backdrop.png"), backdrop_file)]);
    Ok(files)
}

/// The premultiplied pixel of the source's columns and the backdrop's rows.
fn swatch(index: u32) -> [u8; 4] {
    let [red, green, blue] = COLORS[index as usize % COLORS.len()];
    Color::rgba(red, green, blue, ALPHAS[index as usize / COLORS.len()]).premultiplied()
}

fn block(pixel_of_swatch: impl Fn(u32, u32) -> [u8; 4]) -> Image {
    let mut image = Image::filled(BLOCK, BLOCK, [0; 4]);
    for (index, pixel) in (0..).zip(image.pixels_mut()) {
        *pixel = pixel_of_swatch(index % BLOCK / SWATCH, index / BLOCK / SWATCH);
    }
    image
}

fn left_of(nesting: u32) -> u32 {
    nesting * (BLOCK + GAP)
}

fn scene(mode: BlendMode) -> String {
    let pair = |parent: &str| {
        format!(
            "[{parent}.backdrop]\nimage = \"../backdrop.png\"\n\
             [{parent}.source]\nimage = \"../source.png\"\nblend = \"{mode}\"\n"
        )
    };
    let ground =
        |nesting| format!("at = [{}, 0]\nrect = [0, 0, {BLOCK}, {BLOCK}]\nfill = \"{GROUND}\"", left_of(nesting));
    format!(
        "version = 1\nsize = [{width}, {BLOCK}]\n\n\
         # On nothing: the result is the equation's own.\n{}\n\
         # In a layer, which then goes over an opaque ground.\n\
         [nesting-1]\n{}\n[nesting-1.layer]\nblend = \"layer\"\n{}\n\
         # In a layer inside another, which is half opaque.\n\
         [nesting-2]\n{}\n[nesting-2.outer]\nblend = \"layer\"\nopacity = 0.5\n\
         [nesting-2.outer.layer]\nblend = \"layer\"\n{}",
        pair("nesting-0"),
        ground(1),
        pair("nesting-1.layer"),
        ground(2),
        pair("nesting-2.outer.layer"),
        width = left_of(NESTINGS) - GAP,
    )
}

/// A row for each swatch, with premultiplied values.
fn table(picture: &Image) -> Result<String> {
    let mut text = String::from("nesting,x,y");
    for part in ["source", "backdrop", "result"] {
        write!(text, ",{part}_r,{part}_g,{part}_b,{part}_a")?;
    }
    for nesting in 0..NESTINGS {
        for (row, column) in (0..SWATCHES).flat_map(|row| (0..SWATCHES).map(move |column| (row, column))) {
            let x = left_of(nesting) + column * SWATCH + SWATCH / 2;
            let y = row * SWATCH + SWATCH / 2;
            let result = picture.pixels()[(y * picture.width() + x) as usize];
            write!(text, "\n{nesting},{x},{y}")?;
            for value in [swatch(column), swatch(row), result].as_flattened() {
                write!(text, ",{value}")?;
            }
        }
    }
    Ok(text + "\n")
}
