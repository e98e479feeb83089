//! The fonts and pictures that a movie's text fields can use.

use std::sync::Arc;

use acetate_scene::{Draw, Matrix, Shape};
use acetate_swf::{Character, Command, PlaceMode};
use acetate_text::{Assets, Face, Fonts};
use rustc_hash::FxHashMap;

use crate::fonts::find_face;
use crate::{Definition, EmbeddedFont, LinkedMovie};

/// How many characters are visited for one `<img>` that names a clip.
const MOST_PARTS: usize = 256;

/// What the host and scripts have added to every movie's own.
#[derive(Debug, Default)]
pub(crate) struct SharedAssets {
    pub fonts: Fonts,
    pub registered_fonts: Vec<Arc<EmbeddedFont>>,
    pub font_libraries: Vec<Arc<LinkedMovie>>,
    /// The pictures from outside the movie, by their addresses. `None` is for one that could not be had.
    pub pictures: FxHashMap<String, Option<Shape>>,
}

pub(crate) struct FieldAssets<'a> {
    pub movie: &'a Arc<LinkedMovie>,
    pub shared: &'a SharedAssets,
}

impl Assets for FieldAssets<'_> {
    fn face(&self, name: &str, bold: bool, italic: bool) -> Option<Arc<dyn Face>> {
        let own = find_face(self.movie, &self.shared.registered_fonts, name, bold, italic);
        own.or_else(|| {
            self.shared.font_libraries.iter().find_map(|library| find_face(library, &[], name, bold, italic))
        })
    }

    fn import_names(&self, family: &str) -> Vec<&str> {
        let symbols = self.movie.library.imports().iter().flat_map(|import| &import.symbols);
        let is_family = |id| self.movie.font(id).is_some_and(|font| font.name.eq_ignore_ascii_case(family));
        symbols.filter(|symbol| is_family(symbol.id)).map(|symbol| symbol.name.as_str()).collect()
    }

    fn picture(&self, source: &str) -> Option<Shape> {
        let Some(symbol) = self.movie.find_artwork(source) else { return self.shared.pictures.get(source)?.clone() };
        symbol.shape(0).or_else(|| Some(first_frame(symbol)))
    }
}

/// The artwork of a clip's first frame, as one shape.
fn first_frame(clip: Definition) -> Shape {
    let mut draws = Vec::new();
    let mut pending = vec![(clip, Matrix::IDENTITY)];
    for _ in 0..MOST_PARTS {
        let Some((definition, matrix)) = pending.pop() else { break };
        if let Some(shape) = definition.shape(0) {
            draws.extend(shape.draws().iter().map(|draw| Draw { matrix: matrix * draw.matrix, ..draw.clone() }));
        }
        let Character::Sprite(timeline) = &definition.character else { continue };
        for command in timeline.frame(1).into_iter().flat_map(|frame| frame.commands.iter().take(MOST_PARTS).rev()) {
            if let Command::Place(place) = command
                && let (PlaceMode::New(id), None) = (place.mode, place.clip_depth)
            {
                let placed = matrix * place.matrix.unwrap_or_default();
                pending.extend(definition.movie.definition(id).map(|child| (child, placed)));
            }
        }
    }
    Shape::new(draws)
}
