//! Colours as scripts write them: `0xRRGGBB`.

use acetate_scene::Color;

pub fn opaque(rgb: i32) -> Color {
    Color::from_rgb(rgb as u32)
}

pub fn rgb_of(color: Color) -> u32 {
    color.to_rgb()
}
