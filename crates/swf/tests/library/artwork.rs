use std::io::Write;

use acetate_author::swf::{self, ShapeRecord, Tag, Twips};
use acetate_author::{Outline, Swf, rect, rgb, solid};
use acetate_scene::{Color, Paint, Rect, Segment, Shape};
use acetate_swf::{Character, Library, LoadOptions};

use crate::load;

/// A straight edge in pixels, with the fills to its left and right.
type Edge = ((i32, i32), (i32, i32), u32, u32);

fn shape_of(edges: &[Edge]) -> Shape {
    let point = |(x, y): (i32, i32)| swf::Point::new(Twips::new(x * 20), Twips::new(y * 20));
    let records = edges.iter().flat_map(|&(from, to, left, right)| {
        let change = swf::StyleChangeData {
            move_to: Some(point(from)),
            fill_style_0: Some(left),
            fill_style_1: Some(right),
            line_style: None,
            new_styles: None,
        };
        [ShapeRecord::StyleChange(Box::new(change)), ShapeRecord::StraightEdge { delta: point(to) - point(from) }]
    });
    let mut swf = Swf::new(8, 10.0, 10.0);
    swf.tag(&Tag::DefineShape(Box::new(swf::Shape {
        version: 3,
        id: 1,
        shape_bounds: rect(0.0, 0.0, 4.0, 4.0),
        edge_bounds: rect(0.0, 0.0, 4.0, 4.0),
        flags: swf::ShapeFlag::empty(),
        styles: swf::ShapeStyles { fill_styles: vec![solid(1), solid(2)], line_styles: Vec::new() },
        shape: records.collect(),
    })));
    let library = load(&swf);
    let Some(Character::Graphic(graphic)) = library.character(1) else { panic!("no shape") };
    graphic.shape(&library)
}

#[test]
fn shuffled_edges_become_one_loop_for_each_fill() {
    let mut random = fastrand::Rng::with_seed(3);
    for _ in 0..50 {
        let mut edges = [
            ((0, 0), (4, 0), 0, 1),
            ((4, 0), (4, 4), 0, 1),
            ((4, 4), (0, 0), 2, 1),
            ((4, 4), (0, 4), 0, 2),
            ((0, 4), (0, 0), 0, 2),
        ];
        random.shuffle(&mut edges);
        let edges = edges.map(|(from, to, left, right)| match random.u8(..3) {
            0 => (from, to, left, right),
            1 => (to, from, right, left),
            _ => (to, from, left, right),
        });
        let shape = shape_of(&edges);
        assert_eq!(shape.draws().len(), 2);
        for draw in shape.draws() {
            let count = |wanted: fn(&Segment) -> bool| draw.path.segments().filter(wanted).count();
            assert_eq!((count(|s| matches!(s, Segment::Move(_))), count(|s| matches!(s, Segment::Line(_)))), (1, 3));
        }
    }
}

#[test]
fn a_morph_mixes_points_and_colours() {
    let mut swf = Swf::new(8, 10.0, 10.0);
    let (start, end) = (Outline::rect(0.0, 0.0, 10.0, 10.0), Outline::rect(20.0, 0.0, 30.0, 10.0));
    let id = swf.morph((&start, solid(0x000000)), (&end, solid(0xc80000)));
    let library = load(&swf);
    let Some(Character::Morph(morph)) = library.character(id) else { panic!("no morph") };
    let middle = morph.shape(32768, &library);
    assert_eq!(middle.draws()[0].path.bounds(), Rect::new(10.0, 0.0, 30.0, 10.0));
    assert!(matches!(middle.draws()[0].paint, Paint::Solid(color) if color == Color::rgb(100, 0, 0)));
}

#[test]
fn static_text_places_its_glyphs() {
    let mut swf = Swf::new(8, 10.0, 10.0);
    let font = swf.box_font("Box");
    let id = swf.text(font, 16.0, rgb(0), &[(1, 10.0), (0, 10.0), (2, 10.0)]);
    let library = load(&swf);
    let Some(Character::StaticText(text)) = library.character(id) else { panic!("no text") };
    let shape = text.shape(&library, |_| None);
    let boxes: Vec<_> = shape.draws().iter().map(|draw| draw.matrix.apply_rect(draw.path.bounds())).collect();
    assert_eq!(boxes, [Rect::new(0.0, -12.0, 8.0, 0.0), Rect::new(20.0, -12.0, 28.0, 0.0)]);
}

fn lossless(version: u8, format: swf::BitmapFormat, width: u16, data: &[u8]) -> Vec<[u8; 4]> {
    let mut packer = flate2::write::ZlibEncoder::new(Vec::new(), flate2::Compression::fast());
    packer.write_all(data).unwrap();
    let data = packer.finish().unwrap().into();
    let mut swf = Swf::new(8, 10.0, 10.0);
    swf.tag(&Tag::DefineBitsLossless(swf::DefineBitsLossless { version, id: 1, format, width, height: 2, data }));
    first_picture(&load(&swf))
}

fn first_picture(library: &Library) -> Vec<[u8; 4]> {
    let Some(Character::Picture(picture)) = library.character(1) else { panic!("no picture") };
    picture.bitmap(library).unwrap().image().pixels().to_vec()
}

#[test]
fn lossless_formats_decode() {
    use swf::BitmapFormat::{ColorMap8, Rgb15, Rgb32};
    let palette_and_rows = [1, 2, 3, 0, 9, 9, 9, 7, 9, 9, 9];
    assert_eq!(lossless(1, ColorMap8 { num_colors: 0 }, 1, &palette_and_rows), [[1, 2, 3, 255], [0, 0, 0, 255]]);
    assert_eq!(lossless(1, Rgb15, 1, &[0x7c, 0, 9, 9, 0, 0x1f, 9, 9]), [[255, 0, 0, 255], [0, 0, 255, 255]]);
    assert_eq!(lossless(1, Rgb32, 1, &[0, 1, 2, 3, 9, 4, 5, 6]), [[1, 2, 3, 255], [4, 5, 6, 255]]);
    assert_eq!(lossless(2, Rgb32, 1, &[8, 1, 2, 99]), [[1, 2, 8, 8], [0; 4]]);
}

#[test]
fn a_loose_picture_is_a_movie() {
    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, 2, 1);
    encoder.set_color(png::ColorType::Rgba);
    encoder.write_header().unwrap().write_image_data(&[255, 0, 0, 128, 0, 9, 0, 255]).unwrap();
    let library = Library::load(file, &LoadOptions::default()).unwrap();
    assert_eq!((library.header().stage.width(), library.root().last_frame()), (2.0, 1));
    assert_eq!(first_picture(&library), [[128, 0, 0, 128], [0, 9, 0, 255]]);
}

#[test]
fn pixels_that_are_not_in_use_make_way_and_are_decoded_again() {
    let mut swf = Swf::new(8, 10.0, 10.0);
    let ids: Vec<_> = (0..20).map(|shade| swf.bitmap(2, 2, &[[shade, 0, 0, 255]; 4])).collect();
    let mut options = LoadOptions::default();
    options.limits.library_pixels = 12;
    let library = Library::load(swf.finish(), &options).unwrap();
    let image = |id| match library.character(id) {
        Some(Character::Picture(picture)) => picture.image(&library),
        _ => panic!("no picture"),
    };
    for (&id, shade) in ids.iter().zip(0..).cycle().take(50) {
        assert_eq!(image(id).unwrap().pixels()[0], [shade, 0, 0, 255]);
    }
    assert!(library.damage().is_empty());

    let held: Vec<_> = ids.iter().map_while(|&id| image(id)).collect();
    assert!(held.len() == 3 && library.damage()[0].contains("library pixels"));
}
