//! The HUD, the menu and the dialog. The script anchors their parts to the edges of the screen.

use acetate_author::swf::TextAlign::{Center, Left, Right};
use acetate_author::swf::{BlendMode, FillStyle};
use acetate_author::{Outline, Place, Swf, glow, line, linear, matrix, radial, rgb, rgba, shadow, solid, translucent};

use super::kit::{ACCENT, DIM, GOLD, INK, Kit, Type, group, light};

const CAPTION: Type = Type { size: 15.0, color: DIM, align: Left };
/// The side of the minimap, in its own pixels and on the screen.
const MAP_TEXELS: u16 = 96;
const MAP_SIDE: f64 = 168.0;

pub fn hud(swf: &mut Swf, kit: &Kit) -> u16 {
    let (status, score, map) = (status(swf, kit), score(swf, kit), map(swf, kit));
    let icons = group(swf, []);
    let message = kit.label(swf, "", 600.0, Type { size: 30.0, color: GOLD, align: Center });
    let toast = swf.sprite(|toast| {
        toast.put(Place::new(1, message).name("message").at(-300.0, 0.0).alpha(0.0)).script("stop();").show_frame();
        toast.label("show");
        for step in 0..70 {
            let (rise, fade) = (f64::from(step.min(10)) / 10.0, f64::from((69 - step).min(20)) / 20.0);
            toast.put(Place::modify(1).at(-300.0, 16.0 * (1.0 - rise).powi(2)).alpha(rise.min(fade))).show_frame();
        }
    });
    let parts = [("icons", icons), ("status", status), ("score", score), ("map", map), ("toast", toast)];
    let shield = light(1, shield(swf)).name("shield");
    let parts = (2..).zip(parts).map(|(depth, (name, part))| Place::new(depth, part).name(name));
    group(swf, [shield].into_iter().chain(parts))
}

/// A glow around the ship. No layer holds it, so it adds to the game's own picture.
fn shield(swf: &mut Swf) -> u16 {
    let stops = [(0.0, rgba(ACCENT, 0.1)), (0.5, rgba(ACCENT, 0.45)), (1.0, rgba(0x2a5cff, 0.0))];
    let ring = swf.shape(&Outline::circle(0.0, 0.0, 70.0), radial((0.0, 0.0), 70.0, &stops));
    group(swf, [Place::new(1, ring)])
}

fn status(swf: &mut Swf, kit: &Kit) -> u16 {
    let caption = kit.label(swf, "Hull", 120.0, CAPTION);
    let pilot = kit.label(swf, "", 170.0, Type { color: INK, align: Right, ..CAPTION });
    let bar = meter(swf, 260.0, 16.0, [0x2fd48f, ACCENT]);
    group(
        swf,
        [
            kit.panel(1, [0.0, 0.0, 300.0, 76.0]),
            Place::new(2, caption).name("caption").at(18.0, 12.0),
            Place::new(3, pilot).name("pilot").at(112.0, 12.0),
            Place::new(4, bar).name("bar").at(20.0, 40.0),
        ],
    )
}

/// A bar whose `fill` a script scales. It is a layer, so that its gloss lights the bar and not the panel.
fn meter(swf: &mut Swf, width: f64, height: f64, [from, to]: [u32; 2]) -> u16 {
    let outline = Outline::round_rect(0.0, 0.0, width, height, height / 2.0);
    let track = swf.shape(&outline, solid(0x070b1c));
    let color = swf.shape(
        &Outline::rect(0.0, 0.0, width, height),
        linear((0.0, 0.0), (width, 0.0), &[(0.0, rgb(from)), (1.0, rgb(to))]),
    );
    let gloss = swf.shape(&Outline::rect(0.0, 0.0, width, height * 0.45), translucent(0xffffff, 0.55));
    let fill = group(swf, [Place::new(1, color), Place::new(2, gloss).blend(BlendMode::Overlay)]);
    group(
        swf,
        [
            Place::new(1, track),
            Place::new(2, track).clip_depth(3),
            Place::new(3, fill).name("fill").blend(BlendMode::Layer),
        ],
    )
}

fn score(swf: &mut Swf, kit: &Kit) -> u16 {
    let caption = kit.label(swf, "Score", 100.0, CAPTION);
    let value = kit.label(swf, "0", 140.0, Type { size: 34.0, color: GOLD, align: Right });
    group(
        swf,
        [
            kit.panel(1, [0.0, 0.0, 230.0, 76.0]),
            Place::new(2, caption).name("caption").at(18.0, 27.0),
            Place::new(3, value).name("value").at(72.0, 17.0).filter(glow(rgba(GOLD, 0.5), 8.0, 1.0, 2)),
        ],
    )
}

fn map(swf: &mut Swf, kit: &Kit) -> u16 {
    let id = swf.bitmap(MAP_TEXELS, MAP_TEXELS, &vec![[8, 16, 40, 255]; usize::from(MAP_TEXELS).pow(2)]);
    swf.export(id, "Minimap");
    let (radius, twips_per_texel) = (MAP_SIDE / 2.0, 20.0 * MAP_SIDE / f64::from(MAP_TEXELS));
    let matrix = matrix([twips_per_texel, 0.0, 0.0, twips_per_texel, -radius, -radius]);
    let disc = Outline::circle(0.0, 0.0, radius);
    let picture = swf.shape(&disc, FillStyle::Bitmap { id, matrix, is_smoothed: true, is_repeating: false });
    let sheen = swf.shape(&disc, radial((0.0, 0.0), radius, &[(0.55, rgba(ACCENT, 0.0)), (1.0, rgba(ACCENT, 0.3))]));
    let rings = [(radius, 2.0, 0.9), (radius / 2.0, 1.0, 0.2)];
    let rings = swf.drawing(&rings.map(|(radius, width, alpha)| {
        (Outline::circle(0.0, 0.0, radius), None, Some(line(width, rgba(ACCENT, alpha))))
    }));
    let screen = group(swf, [Place::new(1, picture), light(2, sheen)]);
    group(
        swf,
        [
            kit.panel(1, [0.0, 0.0, 200.0, 200.0]),
            Place::new(2, screen).name("screen").at(100.0, 100.0).blend(BlendMode::Layer),
            Place::new(3, rings).at(100.0, 100.0),
        ],
    )
}

/// A marker that the game attaches and moves, pointing to the right.
pub fn icon(swf: &mut Swf) -> u16 {
    let arrow =
        swf.shape(&Outline::polygon(&[(10.0, 0.0), (-7.0, -8.0), (-3.0, 0.0), (-7.0, 8.0)]), translucent(GOLD, 0.9));
    group(swf, [Place::new(1, arrow)])
}

/// A rectangle of 100 by 100, which the script stretches over the screen.
fn shade(swf: &mut Swf, alpha: f64) -> Place {
    let fill = radial((50.0, 50.0), 75.0, &[(0.0, rgba(0x070b1c, alpha)), (1.0, rgba(0x020410, 0.95))]);
    let shape = swf.shape(&Outline::rect(0.0, 0.0, 100.0, 100.0), fill);
    Place::new(1, group(swf, [Place::new(1, shape)])).name("shade")
}

pub fn menu(swf: &mut Swf, kit: &Kit) -> u16 {
    let halo = radial((0.0, 0.0), 330.0, &[(0.0, rgba(0x2a5cff, 0.55)), (1.0, rgba(0x2a5cff, 0.0))]);
    let halo = swf.shape(&Outline::circle(0.0, 0.0, 330.0), halo);
    let title = kit.label(swf, "STARDUST", 900.0, Type { size: 92.0, color: INK, align: Center });
    let hint =
        kit.label(swf, "Gather the stars. Mind the mines.", 900.0, Type { size: 20.0, color: DIM, align: Center });
    let best = kit.label(swf, "", 300.0, Type { size: 20.0, color: GOLD, align: Center });
    let mut places = vec![
        Place::new(1, halo).scale(1.5, 0.55).at(0.0, -175.0).blend(BlendMode::Screen),
        Place::new(2, title).name("title").at(-450.0, -245.0).filter(glow(rgba(ACCENT, 0.9), 22.0, 1.3, 2)),
        Place::new(3, hint).name("hint").at(-450.0, -132.0),
        kit.panel(4, [-180.0, -60.0, 360.0, 260.0]).filter(shadow(rgba(0, 0.6), 24.0, 10.0, 2)),
        Place::new(5, best).name("best").at(-150.0, 222.0),
    ];
    for (row, (name, text)) in (0..).zip([("start", "Play"), ("options", "Settings"), ("quit", "Quit")]) {
        places.push(
            Place::new(6 + row, kit.button(swf, text, 300.0, 56.0))
                .name(name)
                .at(-150.0, -30.0 + 72.0 * f64::from(row)),
        );
    }
    let (shade, body) = (shade(swf, 0.35), group(swf, places));
    group(swf, [shade, Place::new(2, body).name("body")])
}

pub fn dialog(swf: &mut Swf, kit: &Kit) -> u16 {
    let row = Type { size: 21.0, ..CAPTION };
    let title = kit.label(swf, "Settings", 520.0, Type { size: 34.0, color: INK, align: Center });
    let pilot = kit.input(swf, "_root.settings.pilot", 256.0, Type { color: INK, ..row });
    let level = meter(swf, 168.0, 12.0, [0x2a5cff, ACCENT]);
    let mut places = vec![
        kit.panel(1, [-280.0, -205.0, 560.0, 410.0]).filter(shadow(rgba(0, 0.7), 30.0, 12.0, 2)),
        Place::new(2, title).name("title").at(-260.0, -178.0).filter(glow(rgba(ACCENT, 0.6), 12.0, 1.0, 2)),
        Place::new(3, level).name("level").at(16.0, -84.0),
        kit.well(4, [-40.0, 28.0, 280.0, 44.0]),
        Place::new(5, pilot).name("pilot").at(-28.0, 36.0),
    ];
    for (index, text) in (0..).zip(["Volume", "Language", "Pilot"]) {
        places
            .push(Place::new(6 + index, kit.label(swf, text, 190.0, row)).at(-242.0, -92.0 + 64.0 * f64::from(index)));
    }
    let buttons = [
        ("less", "-", [-40.0, -100.0, 44.0, 44.0]),
        ("more", "+", [196.0, -100.0, 44.0, 44.0]),
        ("language", "English", [-40.0, -36.0, 280.0, 44.0]),
        ("back", "Back", [-110.0, 116.0, 220.0, 52.0]),
    ];
    for (depth, (name, text, [x, y, width, height])) in (10..).zip(buttons) {
        places.push(Place::new(depth, kit.button(swf, text, width, height)).name(name).at(x, y));
    }
    let (shade, body) = (shade(swf, 0.75), group(swf, places));
    group(swf, [shade, Place::new(2, body).name("body")])
}
