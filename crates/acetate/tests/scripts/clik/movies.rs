//! A menu of 200 by 100 and its font library, which the tests in Rust and in C both drive.

use acetate_author::swf::{EditText, ExportedAsset, SwfStr, Tag};
use acetate_author::{Outline, Place, Swf, rect, rgb, solid, twips};

/// It has a `title` 84 wide, and a `list` of three rows that are 80 by 20, from y = 30 down.
pub fn menu() -> Vec<u8> {
    let mut swf = Swf::new(8, 200.0, 100.0);
    let font = swf.next_id();
    let imports = vec![ExportedAsset { id: font, name: SwfStr::from_utf8_str("$TitleFont") }];
    swf.tag(&Tag::ImportAssets { url: SwfStr::from_utf8_str("gfxfontlib.swf"), imports });
    let label = |width, height, size| {
        EditText::new()
            .with_bounds(rect(0.0, 0.0, width, height))
            .with_font_id(font, twips(size))
            .with_use_outlines(true)
            .with_color(Some(rgb(0xff0000)))
            .with_is_read_only(true)
            .with_is_selectable(false)
    };
    let title = swf.text_field(label(84.0, 24.0, 20.0));
    let row_label = swf.text_field(label(76.0, 16.0, 10.0));
    let plate = swf.shape(&Outline::rect(0.0, 0.0, 80.0, 20.0), solid(0x0000ff));
    let row =
        swf.sprite(|row| _ = row.put(Place::new(1, plate)).put(Place::new(2, row_label).name("label")).show_frame());
    let list = swf.sprite(|list| {
        for index in 0..3 {
            list.put(Place::new(1 + index, row).name(&format!("row{index}")).at(0.0, 20.0 * f64::from(index)));
        }
        list.show_frame();
    });
    swf.put(Place::new(1, title).name("title")).put(Place::new(2, list).name("list").at(0.0, 30.0));
    swf.script(include_str!("menu.as")).show_frame();
    swf.finish_gfx()
}

/// One language's fonts, which the menu never imports. Its "Boxes" are half an em wide.
pub fn font_library() -> Vec<u8> {
    let mut swf = Swf::new(8, 1.0, 1.0);
    swf.box_font("Boxes");
    swf.show_frame();
    swf.finish()
}
