//! The parts that all screens share: a font, a 9-slice panel and a button.

use acetate_author::swf::{self, BlendMode, EditText, SwfStr, Tag, TextAlign, TextLayout};
use acetate_author::{Outline, Place, Swf, glow, glyphs, line, linear, rect, rgb, rgba, twips};

pub const ACCENT: u32 = 0x4fd8ff;
pub const GOLD: u32 = 0xffd166;
pub const INK: u32 = 0xeaf4ff;
pub const DIM: u32 = 0x8fa6cf;

/// The side of the artwork that panels and buttons are stretched from.
const TILE: f64 = 60.0;

pub struct Kit {
    font: u16,
    panel: u16,
    /// A button's plate at rest, under the pointer, and pressed.
    plates: [u16; 3],
}

/// The look of a text field.
#[derive(Clone, Copy)]
pub struct Type {
    pub size: f64,
    pub color: u32,
    pub align: TextAlign,
}

impl Kit {
    pub fn new(swf: &mut Swf) -> Self {
        // Latin and Cyrillic, from Liberation Sans Bold. Its licence has a subset go by another name.
        let letters = (' '..='~').chain(['Ё']).chain('А'..='я').chain(['ё']);
        let outlines = glyphs(&crate::font_file("LiberationSans-Bold"), letters);
        let font = swf.font("Game Sans", 927.0, 217.0, &outlines);
        let panel = tile(swf, 18.0, [rgba(0x1a2550, 0.94), rgba(0x0c1230, 0.94)], rgba(ACCENT, 0.45));
        let plates = [
            tile(swf, 12.0, [rgb(0x26366e), rgb(0x18234d)], rgba(ACCENT, 0.35)),
            tile(swf, 12.0, [rgb(0x2f7fc4), rgb(0x1d4e94)], rgb(ACCENT)),
            tile(swf, 12.0, [rgb(0x17407c), rgb(0x2466a8)], rgb(ACCENT)),
        ];
        Self { font, panel, plates }
    }

    pub fn panel(&self, depth: u16, [x, y, width, height]: [f64; 4]) -> Place {
        Place::new(depth, self.panel).scale(width / TILE, height / TILE).at(x, y)
    }

    pub fn well(&self, depth: u16, [x, y, width, height]: [f64; 4]) -> Place {
        Place::new(depth, self.plates[0]).scale(width / TILE, height / TILE).at(x, y).alpha(0.6)
    }

    pub fn label(&self, swf: &mut Swf, text: &str, width: f64, look: Type) -> u16 {
        swf.text_field(self.field(text, width, look).with_is_read_only(true).with_is_selectable(false))
    }

    pub fn input(&self, swf: &mut Swf, variable: &str, width: f64, look: Type) -> u16 {
        let field =
            self.field("", width, look).with_is_read_only(false).with_is_selectable(true).with_max_length(Some(12));
        swf.text_field(field.with_variable_name(SwfStr::from_utf8_str(variable)))
    }

    fn field<'a>(&self, text: &'a str, width: f64, look: Type) -> EditText<'a> {
        EditText::new()
            .with_bounds(rect(0.0, 0.0, width, look.size * 1.2 + 4.0))
            .with_font_id(self.font, twips(look.size))
            .with_use_outlines(true)
            .with_color(Some(rgb(look.color)))
            .with_layout(Some(TextLayout { align: look.align, ..TextLayout::default() }))
            .with_initial_text(Some(SwfStr::from_utf8_str(text)))
    }

    /// A clip that acts as a button once a script gives it `onRelease`. The player shows its labelled frames.
    pub fn button(&self, swf: &mut Swf, text: &str, width: f64, height: f64) -> u16 {
        let size = (height * 0.42).round();
        let label = self.label(swf, text, width, Type { size, color: INK, align: TextAlign::Center });
        let top = ((height - size * 1.12) / 2.0 - 2.0).round();
        let plate =
            |state: usize| Place::new(1, self.plates[state]).scale(width / TILE, height / TILE).ratio(state as u16);
        let lit = |state| plate(state).filter(glow(rgba(ACCENT, 0.8), 14.0, 1.0, 2));
        swf.sprite(|button| {
            button
                .label("_up")
                .put(plate(0))
                .put(Place::new(2, label).name("label").at(0.0, top))
                .script("stop();")
                .show_frame();
            button.label("_over").remove(1).put(lit(1)).show_frame();
            button.label("_down").remove(1).put(lit(2)).put(Place::modify(2).at(0.0, top + 1.0)).show_frame();
        })
    }
}

/// A rounded square whose corners keep their size when it is stretched.
fn tile(swf: &mut Swf, radius: f64, [top, bottom]: [swf::Color; 2], edge: swf::Color) -> u16 {
    let fill = linear((0.0, 0.0), (0.0, TILE), &[(0.0, top), (1.0, bottom)]);
    let pen = line(1.5, edge).with_allow_scale_x(false).with_allow_scale_y(false);
    let shape = swf.drawing(&[(Outline::round_rect(0.0, 0.0, TILE, TILE, radius), Some(fill), Some(pen))]);
    let id = swf.sprite(|tile| _ = tile.put(Place::new(1, shape)).show_frame());
    let splitter_rect = rect(radius + 1.0, radius + 1.0, TILE - 2.0 * radius - 2.0, TILE - 2.0 * radius - 2.0);
    swf.tag(&Tag::DefineScalingGrid { id, splitter_rect });
    id
}

/// A clip of one frame.
pub fn group(swf: &mut Swf, places: impl IntoIterator<Item = Place>) -> u16 {
    swf.sprite(|group| _ = places.into_iter().fold(group, |group, place| group.put(place)).show_frame())
}

/// Light that adds to what lies beneath it.
pub fn light(depth: u16, character: u16) -> Place {
    Place::new(depth, character).blend(BlendMode::Add)
}
