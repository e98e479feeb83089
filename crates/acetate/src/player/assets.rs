//! The pictures, fonts and words that a host puts in place of a movie's own.

use std::sync::Arc;

use acetate_stage::LinkedMovie;
use acetate_swf::Character;
use acetate_text::Fonts;

use crate::{Error, ErrorKind, FontStyle, Image, Movie, Player, Result};

impl Player {
    /// Draws `image`, stretched to the same size, wherever the movie shows the bitmap that it
    /// exports as `name`. Later [updates](Image::update) of the image show too. With `None` the
    /// movie's own bitmap comes back. Other players of the movie are untouched.
    pub fn replace_bitmap(&mut self, name: &str, image: Option<&Image>) -> Result<()> {
        let stage = self.stage_mut();
        let symbol = stage.levels().find_map(|level| stage.get(level)?.definition.movie.find_symbol(name));
        let original = symbol.and_then(|definition| match &definition.character {
            Character::Picture(picture) => picture.bitmap(&definition.movie.library),
            _ => None,
        });
        let original = original
            .ok_or_else(|| Error::new(ErrorKind::NotFound, format!("the movie exports no bitmap named {name:?}")))?;
        stage.scene_mut().substitute_bitmap(&original, image.map(|image| image.0.clone()));
        match image {
            Some(image) => self.replaced_bitmaps.insert(name.to_lowercase(), image.clone()),
            None => self.replaced_bitmaps.remove(&name.to_lowercase()),
        };
        Ok(())
    }

    /// Adds a TrueType or OpenType font, and returns the family name by which text can ask for it.
    pub fn add_font(&mut self, file: impl Into<Vec<u8>>) -> Result<String> {
        self.change_fonts(|fonts| fonts.add(file.into())).map_err(|error| Error::new(ErrorKind::Format, error))
    }

    /// Makes the font that the movie calls `name` stand for `families`: each character comes from
    /// the first that has it. They may be embedded, imported or added. With none, `name` is itself again.
    pub fn map_font(&mut self, name: &str, families: &[&str]) {
        self.map_font_with(name, families, FontStyle::default());
    }

    /// Like [`Player::map_font`], for fonts that need another weight, size or baseline to match.
    pub fn map_font_with(&mut self, name: &str, families: &[&str], mut style: FontStyle) {
        style.scale = if style.scale.is_normal() { style.scale.abs() } else { 1.0 };
        style.baseline_shift = if style.baseline_shift.is_finite() { style.baseline_shift } else { 0.0 };
        self.change_fonts(|fonts| fonts.map(name, families.iter().map(|&family| family.into()).collect(), style));
    }

    /// Lets every text field use the fonts of these movies, by their family or their linkage names, though
    /// nothing imports them. It starts as those of [`PlayerOptions::library`](crate::PlayerOptions::library).
    pub fn set_font_libraries(&mut self, libraries: &[Movie]) {
        let core = self.engine.core_mut();
        let open = |library: &Movie| {
            let library = library.0.with_external_files(&mut |name| core.environment.read(name).ok());
            Arc::new(LinkedMovie::new(library, String::new()))
        };
        let libraries = libraries.iter().map(open).collect();
        core.stage.set_font_libraries(libraries);
        core.stage.refresh_fields();
    }

    /// Lets the computer's fonts fill in the characters that device text has no other font for.
    /// Pictures then differ between machines. It needs the `system-fonts` feature.
    pub fn set_system_fonts(&mut self, allowed: bool) {
        self.change_fonts(|fonts| fonts.use_system_fonts(allowed));
    }

    /// Asks [`Host::translate`](crate::Host::translate) again about every text field. Call it when
    /// the language has changed.
    pub fn retranslate(&mut self) {
        self.engine.core_mut().retranslate();
    }

    fn change_fonts<T>(&mut self, change: impl FnOnce(&mut Fonts) -> T) -> T {
        let result = change(self.stage_mut().fonts_mut());
        self.stage_mut().refresh_fields();
        result
    }
}
