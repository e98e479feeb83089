//! The menu, the settings dialog and the HUD of the `game` example. An artist would draw these in
//! an authoring tool; `ui.as` is their script.

mod kit;
mod screens;

use acetate_author::swf::Compression;
use acetate_author::{Place, Swf};

use self::kit::Kit;

pub fn movie() -> Vec<u8> {
    let mut swf = Swf::new(8, 1280.0, 720.0);
    swf.frame_rate(60.0).compression(Compression::Zlib).background(0x070b1c);
    let kit = Kit::new(&mut swf);
    let (hud, menu) = (screens::hud(&mut swf, &kit), screens::menu(&mut swf, &kit));
    let (dialog, icon) = (screens::dialog(&mut swf, &kit), screens::icon(&mut swf));
    swf.export(dialog, "Dialog").export(icon, "Icon");
    swf.put(Place::new(1, hud).name("hud")).put(Place::new(2, menu).name("menu"));
    swf.script(include_str!("ui.as")).show_frame();
    swf.finish()
}
