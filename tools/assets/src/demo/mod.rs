//! The demo: northern lights over a lake, in which every light is a blend group inside others.
//!
//! ```text
//! view ── sky, stars (add), moon (layer, with an erase), aurora (screen ── curtains (add ── rays, a sweep (alpha)))
//! lake (layer) ── the view again, upside down; depth (multiply); ripples (overlay)
//! lanterns (add), title (glow ── a rainbow, masked by the letters), vignette (multiply)
//! ```

mod land;
mod sky;

use std::f64::consts::TAU;

use acetate_author::swf::{BlendMode, Compression, FillStyle, GradientSpread};
use acetate_author::{Outline, Place, Swf, glow, glyphs, linear, radial, rgb, rgba};
use fastrand::Rng;

const WIDTH: f64 = 960.0;
const HEIGHT: f64 = 540.0;
const HORIZON: f64 = 356.0;
/// Everything comes round again after this many frames.
const FRAMES: u16 = 240;

pub fn movie() -> Vec<u8> {
    let (mut swf, mut random) = (Swf::new(10, WIDTH, HEIGHT), Rng::with_seed(11));
    swf.compression(Compression::Zlib).background(0x050818);
    let (sky, mountains) = (sky::sky(&mut swf, &mut random), land::mountains(&mut swf, &mut random));
    let view = group(&mut swf, [Place::new(1, sky), Place::new(2, mountains)]);
    let (lake, lanterns) = (land::lake(&mut swf, view, &mut random), land::lanterns(&mut swf, &mut random));
    let (shore, title) = (land::shore(&mut swf, &mut random), title(&mut swf));
    let corners = radial((WIDTH / 2.0, 250.0), 640.0, &[(0.55, rgb(0xffffff)), (1.0, rgb(0x6a6c9c))]);
    let vignette = swf.shape(&Outline::rect(0.0, 0.0, WIDTH, HEIGHT), corners);
    swf.put(Place::new(1, view).name("view"))
        .put(Place::new(2, lake).name("lake").blend(BlendMode::Layer))
        .put(Place::new(3, lanterns).name("lanterns").blend(BlendMode::Add))
        .put(Place::new(4, shore).name("shore"))
        .put(Place::new(5, vignette).blend(BlendMode::Multiply))
        .put(Place::new(6, title).name("title").at(WIDTH / 2.0, 468.0))
        .show_frame();
    swf.finish()
}

/// A sprite of one frame.
fn group(swf: &mut Swf, parts: impl IntoIterator<Item = Place>) -> u16 {
    swf.sprite(|clip| _ = parts.into_iter().fold(clip, |clip, part| clip.put(part)).show_frame())
}

/// A looping sprite. `pose` places each of its parts, given its index and how far round the loop is, from 0 to 1.
fn animated(swf: &mut Swf, parts: Vec<Place>, pose: impl Fn(usize, Place, f64) -> Option<Place>) -> u16 {
    let count = parts.len();
    swf.sprite(|clip| {
        parts.into_iter().for_each(|part| _ = clip.put(part));
        for frame in 0..FRAMES {
            let time = f64::from(frame) / f64::from(FRAMES);
            let moves = (0..count).filter_map(|index| pose(index, Place::modify(index as u16 + 1), time));
            moves.for_each(|place| _ = clip.put(place));
            clip.show_frame();
        }
    })
}

fn wave(turns: f64) -> f64 {
    (turns * TAU).sin()
}

fn between(random: &mut Rng, low: f64, high: f64) -> f64 {
    low + (high - low) * random.f64()
}

fn repeating(mut fill: FillStyle) -> FillStyle {
    if let FillStyle::LinearGradient(gradient) = &mut fill {
        gradient.spread = GradientSpread::Repeat;
    }
    fill
}

/// One line of white text, centred on the origin.
fn line_of_text(swf: &mut Swf, font: &[u8], text: &str, size: f64, spacing: f64) -> u16 {
    let mut letters: Vec<char> = text.chars().collect();
    letters.sort_unstable();
    letters.dedup();
    let glyphs = glyphs(font, letters.iter().copied());
    let entry = |letter| {
        let index = letters.partition_point(|&other| other < letter);
        (index as u32, glyphs[index].advance * size / 1024.0 + spacing)
    };
    let entries: Vec<_> = text.chars().map(entry).collect();
    let width = entries.iter().map(|entry| entry.1).sum::<f64>() - spacing;
    let font = swf.font("Demo", 912.0, 220.0, &glyphs);
    let text = swf.text(font, size, rgb(0xffffff), &entries);
    group(swf, [Place::new(1, text).at(-width / 2.0, 0.0)])
}

fn title(swf: &mut Swf) -> u16 {
    const PERIOD: f64 = 520.0;
    let name = line_of_text(swf, &crate::font_file("LiberationSerif-Regular"), "ACETATE", 66.0, 20.0);
    let motto = line_of_text(
        swf,
        &crate::font_file("LiberationSans-Regular"),
        "FLASH'S BLEND GROUPS, DRAWN ON THE CPU",
        12.0,
        4.0,
    );
    let hues = [0xa8ffe0, 0xffffff, 0xb4d4ff, 0xf0c0ff, 0xffe8c0, 0xa8ffe0];
    let stops: Vec<_> = hues.into_iter().zip(0..).map(|(hue, index)| (f64::from(index) / 5.0, rgb(hue))).collect();
    let band = Outline::rect(-250.0 - PERIOD, -56.0, 500.0 + PERIOD, 66.0);
    let rainbow = swf.shape(&band, repeating(linear((0.0, 0.0), (PERIOD, 0.0), &stops)));
    let letters = vec![Place::new(1, name).clip_depth(2), Place::new(2, rainbow)];
    let letters = animated(swf, letters, |index, place, time| (index == 1).then(|| place.at(time * PERIOD, 0.0)));
    let letters = Place::new(1, letters).filter(glow(rgba(0x50e0d0, 0.75), 18.0, 1.0, 2));
    group(swf, [letters, Place::new(2, motto).at(0.0, 32.0).alpha(0.7).blend(BlendMode::Screen)])
}
