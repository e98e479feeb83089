//! Bitmaps as files.

use std::io::Write;

use acetate_playback::Pixmap;
use acetate_scene::Image;
use acetate_swf::Picture;
use anyhow::Result;

/// The ending and the bytes of the file that a picture is stored as, if that shows all of it.
pub fn whole_file(picture: &Picture) -> Option<(&'static str, Vec<u8>)> {
    picture.file().filter(|&(ending, _)| ending != "jpg" || !picture.has_separate_alpha())
}

pub fn write_png(image: &Image, out: impl Write) -> Result<()> {
    let pixmap = Pixmap { width: image.width(), height: image.height(), pixels: image.pixels().into() };
    pixmap.write_png(out, png::Compression::Balanced)
}
