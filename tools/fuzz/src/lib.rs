//! Fuzz targets for everything that Acetate reads. Each may refuse its input, and must not panic.

mod data;
mod media;
mod seeds;

use std::sync::LazyLock;

use acetate::{
    Canvas, Drawable, Limits, Movie, MovieOptions, Player, PlayerOptions, Recording, Renderer, Scene, Value,
};
use acetate_author::Swf;
use acetate_author::swf::TagCode;
use acetate_regress::Case;
use anyhow::Result;

/// One kind of input.
pub struct Target {
    /// What `tools/fuzz/run` calls it.
    pub name: &'static str,
    /// Takes an input as far as it goes, which for most is a picture.
    pub run: fn(&[u8]) -> Result<()>,
    /// Good inputs to start from.
    pub seeds: fn() -> Vec<Vec<u8>>,
}

/// All targets.
pub const TARGETS: &[Target] = &[
    Target { name: "movie", run: movie, seeds: seeds::movies },
    Target { name: "gfx", run: gfx, seeds: seeds::gfx_files },
    Target { name: "script", run: script, seeds: seeds::scripts },
    Target { name: "library", run: library, seeds: seeds::calls },
    Target { name: "abc", run: abc, seeds: seeds::abc_files },
    Target { name: "amf", run: data::amf, seeds: data::messages },
    Target { name: "e4x", run: data::e4x, seeds: data::documents },
    Target { name: "json", run: data::json, seeds: || vec![data::JSON_SEED.into()] },
    Target { name: "pattern", run: data::pattern, seeds: data::patterns },
    Target { name: "h263", run: media::h263, seeds: media::h263_seeds },
    Target { name: "vp6", run: media::vp6, seeds: media::vp6_seeds },
    Target { name: "screen", run: media::screen, seeds: media::screen_seeds },
    Target { name: "sound", run: media::sound, seeds: media::sound_seeds },
    Target { name: "container", run: media::container, seeds: media::containers },
    Target { name: "html", run: html, seeds: || vec![include_bytes!("../seeds/field.html").into()] },
    Target { name: "scene", run: scene, seeds: || vec![include_bytes!("../seeds/scene.toml").into()] },
    Target { name: "input", run: input, seeds: || vec![include_bytes!("../seeds/input.txt").into()] },
    Target { name: "case", run: case, seeds: || vec![include_bytes!("../seeds/case-file.toml").into()] },
];

/// A movie with a few of each kind of object, and a script that makes one of each class.
static PLAYGROUND: LazyLock<acetate::Result<Movie>> = LazyLock::new(|| load(&seeds::playground()));

/// Low limits keep each run short, and exercise the refusals.
fn limits() -> Limits {
    let mut limits = Limits::default();
    (limits.unpacked_bytes, limits.bitmap_pixels, limits.live_instances) = (1 << 20, 1 << 18, 500);
    (limits.filter_work, limits.buffer_bytes, limits.painted_pixels) = (1 << 23, 1 << 24, 1 << 24);
    (limits.script_instructions, limits.script_heap_bytes) = (200_000, 8 << 20);
    limits
}

fn load(bytes: &[u8]) -> acetate::Result<Movie> {
    Movie::with_options(bytes, &MovieOptions::default().limits(limits()))
}

fn draw(renderer: &mut Renderer, content: &impl Drawable) -> Result<()> {
    Ok(renderer.update(content, &mut Canvas::new(&mut [0; 72 * 40 * 4], 72, 40)?).map(drop)?)
}

fn play(player: &mut Player, ticks: u32) -> Result<()> {
    let mut renderer = Renderer::new(1);
    (0..ticks).try_for_each(|_| {
        // A movie plays on after an error, so the picture has to be safe then too.
        let ticked = player.tick();
        player.mix_sound(&mut [0.0; 128], 44_100);
        draw(&mut renderer, player).and_then(|()| Ok(ticked?))
    })
}

fn playground(options: PlayerOptions) -> Result<Player> {
    let mut player = Player::with_options(&PLAYGROUND.clone()?, options)?;
    player.tick()?;
    Ok(player)
}

fn movie(data: &[u8]) -> Result<()> {
    play(&mut Player::new(&load(data)?)?, 4)
}

/// The length of a movie in two bytes, the movie, and what every file beside it holds.
fn gfx(data: &[u8]) -> Result<()> {
    let Some((length, rest)) = data.split_first_chunk() else { return Ok(()) };
    let Some((movie, beside)) = rest.split_at_checked(u16::from_le_bytes(*length).into()) else { return Ok(()) };
    let beside = beside.to_vec();
    let options = PlayerOptions::default().files(move |_: &str| Ok(beside.clone()));
    play(&mut Player::with_options(&load(movie)?, options)?, 2)
}

/// The first byte is the SWF version, and the rest is bytecode.
fn script(data: &[u8]) -> Result<()> {
    let Some((version, code)) = data.split_first() else { return Ok(()) };
    let mut swf = seeds::props().clone();
    swf.raw_tag(TagCode::DoAction, code).show_frames(2);
    let mut file = swf.finish();
    file[3] = 4 + version % 6;
    play(&mut Player::new(&load(&file)?)?, 3)
}

/// The name of the document class, a zero byte, and an ABC file.
fn abc(data: &[u8]) -> Result<()> {
    let Ok(class) = std::ffi::CStr::from_bytes_until_nul(data) else { return Ok(()) };
    let code = &data[class.count_bytes() + 1..];
    let mut swf = Swf::new(20, 72.0, 40.0);
    swf.abc(code).link(0, &class.to_string_lossy()).show_frames(2);
    play(&mut Player::new(&load(&swf.finish())?)?, 3)
}

/// Every eight bytes choose an object of the playground, one of its members, and arguments.
fn library(data: &[u8]) -> Result<()> {
    let mut player = playground(PlayerOptions::default())?;
    for call in data.chunks_exact(8).take(24) {
        player.call("poke", &Vec::from_iter(call.iter().map(|&byte| Value::from(f64::from(byte)))))?;
    }
    play(&mut player, 2)
}

fn html(data: &[u8]) -> Result<()> {
    let mut player = playground(PlayerOptions::default())?;
    player.set("field.htmlText", &*String::from_utf8_lossy(data))?;
    player.get("field.htmlText")?;
    play(&mut player, 1)
}

fn scene(data: &[u8]) -> Result<()> {
    let scene = Scene::parse(data, limits(), |_| Ok(include_bytes!("../seeds/checker.png").into()))?;
    draw(&mut Renderer::new(1), &scene)
}

fn input(data: &[u8]) -> Result<()> {
    play(&mut playground(PlayerOptions::default().replay(Recording::parse(data)?))?, 4)
}

/// What is read can be written, and then reads as the same.
fn case(data: &[u8]) -> Result<()> {
    let rewrite = |data: &[u8]| Case::parse(&String::from_utf8_lossy(data))?.to_file();
    let written = rewrite(data)?;
    assert_eq!(rewrite(&written.1).ok().as_ref(), Some(&written));
    Ok(())
}
