//! The stars, the moon and the aurora.

use acetate_author::swf::BlendMode;
use acetate_author::{Outline, Place, Swf, blur, glow, linear, radial, rgb, rgba, solid};
use fastrand::Rng;

use super::{HORIZON, WIDTH, animated, between, group, repeating, wave};

pub fn sky(swf: &mut Swf, random: &mut Rng) -> u16 {
    let night = [(0.0, rgb(0x060920)), (0.45, rgb(0x111a48)), (0.78, rgb(0x2a3670)), (1.0, rgb(0x7a5488))];
    let night =
        swf.shape(&Outline::rect(-20.0, 0.0, WIDTH + 40.0, HORIZON), linear((0.0, 0.0), (0.0, HORIZON), &night));
    let dusk = [(0.0, rgba(0xffb070, 0.95)), (0.35, rgba(0xff6080, 0.4)), (1.0, rgba(0xa040a0, 0.0))];
    let dusk = swf.shape(&Outline::rect(-300.0, -300.0, 600.0, 300.0), radial((0.0, 0.0), 300.0, &dusk));
    let (stars, moon, aurora) = (stars(swf, random), moon(swf), aurora(swf, random));
    group(
        swf,
        [
            Place::new(1, night),
            Place::new(2, dusk).at(540.0, HORIZON).scale(1.4, 0.5).blend(BlendMode::Screen),
            Place::new(3, stars).name("stars").blend(BlendMode::Add),
            Place::new(4, moon).name("moon").at(806.0, 84.0).filter(glow(rgba(0xffe0b0, 0.9), 28.0, 1.4, 2)),
            Place::new(5, aurora).name("aurora").blend(BlendMode::Screen),
        ],
    )
}

fn stars(swf: &mut Swf, random: &mut Rng) -> u16 {
    let mut star = || {
        let (x, y, size) = (between(random, 0.0, WIDTH), between(random, 0.0, 300.0), random.f64().powi(5));
        let light = [
            (0.25, rgba([0xffffff, 0xb8d0ff, 0xffe0c0][random.usize(..3)], 1.0 - y / 380.0)),
            (1.0, rgba(0x8090ff, 0.0)),
        ];
        let radius = 0.9 + 1.7 * size;
        (Outline::circle(x, y, radius), Some(radial((x, y), radius, &light)), None)
    };
    let fields =
        (1..=3).map(|depth| Place::new(depth, swf.drawing(&Vec::from_iter((0..90).map(|_| star()))))).collect();
    animated(swf, fields, |index, place, time| Some(place.alpha(0.7 + 0.3 * wave(3.0 * time + index as f64 / 3.0))))
}

/// A disc with another erased from it.
fn moon(swf: &mut Swf) -> u16 {
    let disc = swf.shape(&Outline::circle(0.0, 0.0, 27.0), solid(0xfff4dc));
    group(swf, [Place::new(1, disc), Place::new(2, disc).at(-10.0, -6.0).blend(BlendMode::Erase)])
}

/// Where a curtain's hem runs, how tall it is, and its colours from the hem up.
struct Curtain {
    from: (f64, f64),
    to: (f64, f64),
    folds: f64,
    height: f64,
    colors: [u32; 3],
}

const CURTAINS: [Curtain; 3] = [
    Curtain {
        from: (-60.0, 150.0),
        to: (760.0, 268.0),
        folds: 2.3,
        height: 190.0,
        colors: [0x50ffa8, 0x10c8b0, 0x7040ff],
    },
    Curtain {
        from: (330.0, 262.0),
        to: (1030.0, 170.0),
        folds: 1.8,
        height: 170.0,
        colors: [0x40f0d8, 0x3080ff, 0xe040d0],
    },
    Curtain {
        from: (90.0, 60.0),
        to: (640.0, 170.0),
        folds: 1.4,
        height: 130.0,
        colors: [0xff70c0, 0xa040f0, 0x4030e0],
    },
];

fn aurora(swf: &mut Swf, random: &mut Rng) -> u16 {
    let sheet = |(curtain, depth): (&Curtain, u16)| {
        let rays = rays(swf, curtain, random);
        Place::new(depth, swept(swf, rays, if depth % 2 == 0 { 1.0 } else { -1.0 })).blend(BlendMode::Add)
    };
    let sheets = CURTAINS.iter().flat_map(|curtain| [curtain; 2]).zip(1..).map(sheet).collect();
    animated(swf, sheets, |index, place, time| {
        let phase = time + index as f64 * 0.37;
        Some(place.at(16.0 * wave(phase), 4.0 * wave(phase + 0.3)))
    })
}

fn rays(swf: &mut Swf, curtain: &Curtain, random: &mut Rng) -> u16 {
    const COUNT: u32 = 230;
    let Curtain { from, to, folds, height, colors: [hem, middle, top] } = *curtain;
    let ray = |index: u32| {
        let along = (f64::from(index) + random.f64()) / f64::from(COUNT);
        let x = from.0 + (to.0 - from.0) * along + 44.0 * wave(along * folds * 2.0);
        let y = from.1 + (to.1 - from.1) * along + 24.0 * wave(along * folds + 0.15) + between(random, -2.0, 2.0);
        let (height, half_width) = (height * between(random, 0.55, 1.2), between(random, 1.5, 6.0));
        let strength = wave(along / 2.0).powf(0.8) * between(random, 0.15, 0.42);
        let stops = [
            (0.0, rgba(hem, 0.0)),
            (0.07, rgba(hem, strength)),
            (0.3, rgba(middle, strength * 0.55)),
            (0.62, rgba(top, strength * 0.25)),
            (1.0, rgba(top, 0.0)),
        ];
        // The rays lean towards one point overhead.
        let tip = x + (480.0 - x) * height / 2200.0;
        let corners =
            [(x - half_width, y), (x + half_width, y), (tip + half_width, y - height), (tip - half_width, y - height)];
        (Outline::polygon(&corners), Some(linear((x, y), (x, y - height), &stops)), None)
    };
    swf.drawing(&(0..COUNT).map(ray).collect::<Vec<_>>())
}

/// Rays that fade and brighten as bands of alpha travel across them.
fn swept(swf: &mut Swf, rays: u16, direction: f64) -> u16 {
    const PERIOD: f64 = 420.0;
    let bands = [(0.0, 1.0), (0.22, 0.3), (0.45, 0.85), (0.7, 0.2), (1.0, 1.0)].map(|(at, alpha)| (at, rgba(0, alpha)));
    let cover = Outline::rect(-150.0 - PERIOD, -40.0, WIDTH + 300.0 + 2.0 * PERIOD, HORIZON);
    let bands = swf.shape(&cover, repeating(linear((0.0, 0.0), (PERIOD, 0.0), &bands)));
    let parts = vec![Place::new(1, rays).filter(blur(4.0, 2.0, 2)), Place::new(2, bands).blend(BlendMode::Alpha)];
    animated(swf, parts, |index, place, time| (index == 1).then(|| place.at(direction * time * PERIOD, 0.0)))
}
