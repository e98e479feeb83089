//! The `Scene` API, scene files and texture stacks, through the public API alone.

mod api;
mod files;
mod textures;

use acetate::{Canvas, Drawable, Renderer};

fn draw(content: &impl Drawable, width: u32, height: u32) -> Vec<[u8; 4]> {
    let mut pixels = vec![[0; 4]; (width * height) as usize];
    Renderer::new(1).render(content, &mut Canvas::new(pixels.as_flattened_mut(), width, height).unwrap()).unwrap();
    pixels
}

fn png(width: u32, color: png::ColorType, depth: png::BitDepth, samples: &[u8]) -> Vec<u8> {
    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, width, 1);
    encoder.set_color(color);
    encoder.set_depth(depth);
    if color == png::ColorType::Indexed {
        encoder.set_palette(&[1, 2, 3, 4, 5, 6][..]);
        encoder.set_trns(&[7][..]);
    }
    encoder.write_header().unwrap().write_image_data(samples).unwrap();
    file
}
