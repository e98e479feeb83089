//! Colours as scripts write them: `0xRRGGBB`.

use acetate_scene::Color;

pub fn opaque(rgb: i32) -> Color {
    let [_, r, g, b] = rgb.to_be_bytes();
    Color::rgb(r, g, b)
}

pub fn rgb_of(color: Color) -> u32 {
    u32::from_be_bytes([0, color.r, color.g, color.b])
}
