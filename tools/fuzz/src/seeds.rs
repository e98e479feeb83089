//! Small movies and scripts that use as much of the product as they can.

use std::sync::LazyLock;

use acetate_author::swf::{BlendMode, ButtonActionCondition, ButtonState, Compression, EditText, FillStyle, Matrix};
use acetate_author::*;

const LANGUAGE: &str = include_str!("../seeds/language.as");
const PLAYGROUND: &str = include_str!("../seeds/playground.as");

/// A stage with a clip, a button and a text field, and no frame yet.
pub fn props() -> &'static Swf {
    static PROPS: LazyLock<Swf> = LazyLock::new(|| {
        let mut swf = Swf::new(8, 72.0, 40.0);
        let disc = swf.shape(&Outline::circle(8.0, 8.0, 7.0), solid(0xff0000));
        let clip = swf.sprite(|clip| _ = clip.put(Place::new(1, disc)).show_frame().label("end").show_frame());
        let button = swf
            .button(&[(ButtonState::all(), disc)], &[(ButtonActionCondition::OVER_DOWN_TO_OVER_UP, "clip._x += 5;")]);
        let font = swf.box_font("Boxes");
        let field = EditText::new().with_bounds(rect(0.0, 0.0, 50.0, 30.0)).with_font_id(font, twips(8.0));
        let field = field.with_is_html(true).with_is_multiline(true).with_is_word_wrap(true).with_is_read_only(false);
        let field = swf.text_field(field.with_is_selectable(true).with_initial_text(Some("<p>a <b>b</b></p>".into())));
        swf.export(clip, "Clip")
            .put(Place::new(1, clip).name("clip"))
            .put(Place::new(2, button).name("button").at(0.0, 20.0));
        swf.put(Place::new(3, field).name("field").at(20.0, 0.0));
        swf
    });
    &PROPS
}

pub fn playground() -> Vec<u8> {
    let mut swf = props().clone();
    swf.script(PLAYGROUND).show_frame();
    swf.finish()
}

pub fn movies() -> Vec<Vec<u8>> {
    let mut swf = props().clone();
    let (square, stops) = (Outline::rect(0.0, 0.0, 20.0, 20.0), [(0.0, rgb(0xff00)), (1.0, rgba(0xff, 0.5))]);
    let id = swf.bitmap(2, 2, &[[9, 9, 9, 200]; 4]);
    let tiles = FillStyle::Bitmap { id, matrix: Matrix::IDENTITY, is_smoothed: true, is_repeating: true };
    let pen = Some(line(3.0, rgb(0)));
    let art = swf.drawing(&[
        (square.clone(), Some(tiles), pen),
        (Outline::circle(9.0, 9.0, 8.0), Some(radial((9.0, 9.0), 8.0, &stops)), None),
    ]);
    let morph = swf.morph((&square, solid(1)), (&Outline::rect(5.0, 5.0, 9.0, 30.0), solid(0xffffff)));
    let font = swf.box_font("Other");
    let (text, sound) = (swf.text(font, 9.0, rgb(0), &[(0, 6.0), (1, 6.0)]), swf.sound(&[0, 900, -900, 0]));
    let group = swf.sprite(|clip| {
        clip.put(Place::new(1, morph).ratio(20_000).clip_depth(2)).put(Place::new(2, art).rotate(20.0));
        clip.put(Place::new(3, text).at(2.0, 9.0).blend(BlendMode::Erase)).show_frame().remove(2).show_frame();
    });
    swf.put(
        Place::new(4, group)
            .blend(BlendMode::Overlay)
            .alpha(0.7)
            .filter(shadow(rgb(0), 4.0, 2.0, 2))
            .filter(blur(3.0, 2.0, 1)),
    );
    swf.start_sound(sound, 2).show_frame().put(Place::modify(4).scale(2.0, 1.0)).script("gotoAndPlay(1);").show_frame();
    vec![swf.finish(), swf.compression(Compression::Zlib).finish()]
}

pub fn gfx_files() -> Vec<Vec<u8>> {
    let mut swf = Swf::new(8, 72.0, 40.0);
    swf.atlas("a", 4, 4);
    for (depth, id) in (1..).zip([swf.external_image("a", 3, 5), swf.atlas_part([1, 1, 3, 4])]) {
        let fill = FillStyle::Bitmap { id, matrix: Matrix::IDENTITY, is_smoothed: true, is_repeating: true };
        let shape = swf.shape(&Outline::rect(0.0, 0.0, 20.0, 20.0), fill);
        swf.put(Place::new(depth, shape));
    }
    for (depth, font) in (3..).zip([swf.compact_font("Compact"), swf.textured_font("a")]) {
        let text = swf.text(font, 9.0, rgb(0), &[(0, 6.0), (1, 6.0)]);
        swf.put(Place::new(depth, text).at(2.0, 9.0));
    }
    let sound = swf.external_sound("a", 4);
    swf.start_sound(sound, 1).show_frame();
    let movie = swf.finish_gfx();
    let files = [
        acetate_author::dds(4, 4, Some(b"DXT5"), &[90; 16]),
        acetate_author::dds(2, 1, None, &[90; 8]),
        acetate_author::tga(2, 1, 10, 0, &[0x81, 1, 2, 3, 4]),
        acetate_author::wav(&[0, 900, -900, 0]),
    ];
    files.map(|file| [&(movie.len() as u16).to_le_bytes(), &movie[..], &file].concat()).into()
}

pub fn scripts() -> Vec<Vec<u8>> {
    (0..5).map(|version| [vec![version], compile(LANGUAGE, 8)].concat()).collect()
}

pub fn calls() -> Vec<Vec<u8>> {
    (1..40u32)
        .map(|seed| {
            (1..=64u32)
                .map(|index| ((seed * 7919 + index).wrapping_pow(3).wrapping_mul(2_654_435_761) >> 24) as u8)
                .collect()
        })
        .collect()
}

/// The code of the movies in `tests/scripts`.
pub fn abc_files() -> Vec<Vec<u8>> {
    let folder = std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/../../tests/scripts/avm2"));
    let mut movies: Vec<_> = folder.expect("the tests").map(|entry| entry.expect("a file").path()).collect();
    movies.retain(|path| path.with_extension("swf") == *path && path.with_extension("hx").exists());
    movies.sort();
    let mut files = Vec::new();
    for path in movies {
        let unpacked = swf::decompress_swf(&*std::fs::read(path).expect("a movie")).expect("a movie");
        let mut class: &[u8] = &[];
        let mut code: &[u8] = &[];
        for tag in swf::parse_swf(&unpacked).expect("a movie").tags {
            match tag {
                swf::Tag::DoAbc(data) | swf::Tag::DoAbc2(swf::DoAbc2 { data, .. }) => code = data,
                swf::Tag::SymbolClass(links) => class = links[0].class_name.as_bytes(),
                _ => {}
            }
        }
        files.push([class, &[0], code].concat());
    }
    files
}
