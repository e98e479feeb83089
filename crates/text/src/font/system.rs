//! The fonts of this computer, as the last resort for a character.

use std::sync::{Arc, LazyLock, Mutex, PoisonError};

use bytes::Bytes;
use rustc_hash::FxHashSet;
use skrifa::{FontRef, MetadataProvider};

use super::Face;
use super::open_type::OpenType;

/// Listing the fonts is slow, so it waits for the first character that needs one.
static SYSTEM: LazyLock<Mutex<System>> = LazyLock::new(|| Mutex::new(System::list()));

struct System {
    database: fontdb::Database,
    /// Plain faces first.
    order: Vec<fontdb::ID>,
    opened: Vec<Arc<dyn Face>>,
    missing: FxHashSet<char>,
}

impl System {
    fn list() -> Self {
        let mut database = fontdb::Database::new();
        database.load_system_fonts();
        let mut faces: Vec<_> = database.faces().collect();
        faces.sort_by_key(|face| {
            (face.style != fontdb::Style::Normal, face.weight.0.abs_diff(400), face.monospaced, &face.post_script_name)
        });
        let order = faces.iter().map(|face| face.id).collect();
        Self { database, order, opened: Vec::new(), missing: FxHashSet::default() }
    }

    fn open_face_with(&self, character: char) -> Option<OpenType> {
        let open = |data: &[u8], index| {
            let font = FontRef::from_index(data, index).ok()?;
            font.outline_glyphs().get(font.charmap().map(character)?)?;
            OpenType::new(Bytes::copy_from_slice(data), index).filter(|face| face.glyph(character).is_some())
        };
        self.order.iter().find_map(|&id| self.database.with_face_data(id, open)?)
    }
}

pub(super) fn face_with(character: char) -> Option<Arc<dyn Face>> {
    let mut system = SYSTEM.lock().unwrap_or_else(PoisonError::into_inner);
    let known = system.opened.iter().find(|face| face.glyph(character).is_some()).cloned();
    if known.is_some() || character.is_control() || !system.missing.insert(character) {
        return known;
    }
    let face: Arc<dyn Face> = Arc::new(system.open_face_with(character)?);
    system.opened.push(face.clone());
    Some(face)
}
