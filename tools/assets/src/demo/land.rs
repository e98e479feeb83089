//! The mountains, the lake and what stands or floats in front.

use acetate_author::swf::BlendMode;
use acetate_author::{Outline, Place, Swf, linear, radial, rgb, rgba, solid};
use fastrand::Rng;

use super::{HEIGHT, HORIZON, WIDTH, animated, between, group, wave};

/// A rough line through evenly spaced heights above the horizon.
fn ridge(heights: &[f64], roughness: f64, random: &mut Rng) -> Vec<(f64, f64)> {
    let step = (WIDTH + 40.0) / (heights.len() - 1) as f64;
    let mut line: Vec<_> =
        heights.iter().zip(0..).map(|(height, i)| (step * f64::from(i) - 20.0, HORIZON - height)).collect();
    for _ in 0..4 {
        let halve = |ends: &[(f64, f64)]| {
            let jitter = (ends[1].0 - ends[0].0) * between(random, -roughness, roughness);
            [((ends[0].0 + ends[1].0) / 2.0, ((ends[0].1 + ends[1].1) / 2.0 + jitter).min(HORIZON)), ends[1]]
        };
        line = [line[0]].into_iter().chain(line.windows(2).flat_map(halve)).collect();
    }
    line
}

fn down_to(line: &[(f64, f64)], bottom: f64) -> Outline {
    Outline::polygon(&[line, &[(line[line.len() - 1].0, bottom), (line[0].0, bottom)]].concat())
}

fn pine(x: f64, ground: f64, height: f64, random: &mut Rng) -> Outline {
    let tiers = (height / 9.0).clamp(3.0, 18.0).round();
    let mut side = |sign: f64| -> Vec<(f64, f64)> {
        let bough = |tier: u32| {
            let down = f64::from(tier) / tiers;
            let (reach, y) =
                (sign * height * 0.2 * down * between(random, 0.7, 1.15), ground - height * (1.0 - down * 0.92));
            [(x + reach, y + between(random, 0.0, height / 50.0)), (x + reach * 0.3, y - height / tiers * 0.2)]
        };
        (1..=tiers as u32).flat_map(bough).chain([(x + sign * height / 70.0, ground + 8.0)]).collect()
    };
    let (right, left) = (side(1.0), side(-1.0));
    Outline::polygon(&Vec::from_iter([(x, ground - height)].into_iter().chain(right).chain(left.into_iter().rev())))
}

pub fn mountains(swf: &mut Swf, random: &mut Rng) -> u16 {
    let far = ridge(&[70.0, 118.0, 72.0, 132.0, 84.0, 52.0, 26.0, 20.0, 48.0, 96.0, 62.0, 108.0, 66.0], 0.2, random);
    let middle = ridge(&[84.0, 52.0, 66.0, 36.0, 14.0, 4.0, 22.0, 50.0, 40.0, 72.0], 0.14, random);
    let near = ridge(&[30.0, 22.0, 9.0, 2.0, 0.0, 2.0, 10.0, 24.0], 0.04, random);
    let slope = |line: &[(f64, f64)], top: f64, colors: [u32; 2]| {
        let shade = linear((0.0, HORIZON - top), (0.0, HORIZON), &[(0.0, rgb(colors[0])), (1.0, rgb(colors[1]))]);
        (down_to(line, HORIZON), Some(shade), None)
    };
    let mut parts = vec![slope(&far, 130.0, [0x16244c, 0x4c4684]), slope(&middle, 80.0, [0x0c1634, 0x262c5c])];
    parts.push(slope(&near, 30.0, [0x070c20, 0x0a1028]));
    for &(x, y) in near.iter().filter(|(_, y)| *y < HORIZON - 3.0) {
        let height = between(random, 9.0, 22.0);
        parts.push((
            pine(x + between(random, -3.0, 3.0), y.min(HORIZON - 8.0) + 2.0, height, random),
            Some(solid(0x070c20)),
            None,
        ));
    }
    swf.drawing(&parts)
}

/// The view upside down, darkened with depth and broken by ripples.
pub fn lake(swf: &mut Swf, view: u16, random: &mut Rng) -> u16 {
    let water = Outline::rect(0.0, HORIZON, WIDTH, HEIGHT - HORIZON);
    let depth = [(0.0, rgb(0xd0d8f0)), (0.45, rgb(0x7888b4)), (1.0, rgb(0x283058))];
    let depth = swf.shape(&water, linear((0.0, HORIZON), (0.0, HEIGHT), &depth));
    let mut ripple = |light: bool| {
        let near = random.f64().powf(1.6);
        let (x, y) = (between(random, -30.0, WIDTH + 30.0), HORIZON + 2.0 + near * (HEIGHT - HORIZON));
        let (reach, bulge) = ((24.0 + 90.0 * near) * between(random, 0.5, 1.4), 0.7 + 3.0 * near);
        let lens = Outline::new().move_to(x - reach, y).curve_to(x, y - bulge, x + reach, y).curve_to(
            x,
            y + bulge,
            x - reach,
            y,
        );
        (lens, Some(acetate_author::translucent(if light { 0xffffff } else { 0 }, between(random, 0.15, 0.4))), None)
    };
    let sheets =
        (1..=3).map(|depth| Place::new(depth, swf.drawing(&Vec::from_iter((0..110).map(|i| ripple(i % 2 == 0))))));
    let sheets = sheets.collect();
    let ripples = animated(swf, sheets, |index, place, time| {
        let phase = 2.0 * time + index as f64 / 3.0;
        Some(place.at(12.0 * wave(phase), 0.0).alpha(0.6 + 0.4 * wave(phase + 0.25)))
    });
    group(
        swf,
        [
            Place::new(1, depth).clip_depth(4),
            Place::new(2, view).name("reflection").at(0.0, HORIZON * 1.62).scale(1.0, -0.62),
            Place::new(3, depth).blend(BlendMode::Multiply),
            Place::new(4, ripples).name("ripples").blend(BlendMode::Overlay),
        ],
    )
}

/// Paper lanterns that rise from the far shore and fade.
pub fn lanterns(swf: &mut Swf, random: &mut Rng) -> u16 {
    let halo = [(0.0, rgba(0xffa040, 0.6)), (0.3, rgba(0xff6020, 0.2)), (1.0, rgba(0xff3010, 0.0))];
    let paper = Outline::new().move_to(-3.0, 6.0).curve_to(-7.5, -7.0, 0.0, -7.0).curve_to(7.5, -7.0, 3.0, 6.0).close();
    let flame = linear((0.0, 6.0), (0.0, -7.0), &[(0.0, rgb(0xfff0b0)), (0.5, rgb(0xffa030)), (1.0, rgb(0xc04810))]);
    let lantern = swf.drawing(&[
        (Outline::circle(0.0, 0.0, 26.0), Some(radial((0.0, 0.0), 26.0, &halo)), None),
        (paper, Some(flame), None),
    ]);
    let flights: Vec<_> =
        (0..16).map(|_| (between(random, 430.0, 720.0), between(random, 0.3, 0.95), random.f64())).collect();
    let parts = (1..=flights.len() as u16).map(|depth| Place::new(depth, lantern)).collect();
    animated(swf, parts, |index, place, time| {
        let (x, size, start) = flights[index];
        let age = (time + start).fract();
        let (x, y) = (x + 70.0 * size * age + 4.0 * wave(2.0 * age + start), HORIZON - 4.0 - 170.0 * size * age);
        Some(place.at(x, y).scale(size, size).alpha((age * 8.0).min((1.0 - age) * 3.0).min(1.0)))
    })
}

pub fn shore(swf: &mut Swf, random: &mut Rng) -> u16 {
    let bank = |edge: f64, reach: f64, top: f64| {
        Outline::new()
            .move_to(edge, top)
            .curve_to(edge + reach * 0.6, top, edge + reach, HEIGHT)
            .line_to(edge, HEIGHT)
            .close()
    };
    let trees = [(14.0, 492.0, 290.0), (72.0, 500.0, 215.0), (122.0, 512.0, 140.0), (158.0, 524.0, 84.0)];
    let trees = trees.into_iter().chain([(944.0, 506.0, 236.0), (890.0, 514.0, 160.0), (846.0, 526.0, 92.0)]);
    let outlines = trees.map(|(x, ground, height)| pine(x, ground, height, random));
    let outlines = outlines.chain([bank(0.0, 220.0, 488.0), bank(WIDTH, -180.0, 502.0)]);
    swf.drawing(&outlines.map(|outline| (outline, Some(solid(0x03050e)), None)).collect::<Vec<_>>())
}
