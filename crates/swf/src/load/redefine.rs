//! FreeCharacter, after which an id may be defined anew. Motion JPEG does so in every frame.
//!
//! A library never changes, so each later definition gets a spare id, and what the timelines place is renumbered to
//! match. A shape whose bitmap has been redefined is placed as a copy that has the new one.

use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};
use swf::extensions::ReadSwfExt;

use super::Loader;
use crate::{Character, CharacterId, Command, PlaceMode};

#[derive(Default)]
pub(super) struct Redefinitions {
    /// The file's ids whose next definition needs a spare one: those freed, and those given out as spares.
    vacant: FxHashSet<CharacterId>,
    /// From the file's ids to those of their latest definitions.
    latest: FxHashMap<CharacterId, CharacterId>,
    /// By a shape's id.
    copies: FxHashMap<CharacterId, ShapeCopy>,
    /// Spares are taken from the top down.
    spares_tried: u16,
}

struct ShapeCopy {
    /// The bitmaps that the shape names.
    named: Vec<CharacterId>,
    /// What the copy has in their place.
    bitmaps: Vec<CharacterId>,
    id: CharacterId,
}

impl Redefinitions {
    fn latest(&self, id: CharacterId) -> CharacterId {
        self.latest.get(&id).copied().unwrap_or(id)
    }
}

impl Loader {
    pub(super) fn free_character(&mut self, body: &[u8]) -> swf::error::Result<()> {
        let id = self.reader(body).read_u16()?;
        if self.library.characters.contains_key(&id) {
            self.redefinitions.vacant.insert(id);
        }
        Ok(())
    }

    /// The id under which the library keeps a definition that the file gives this one.
    pub(super) fn id_for_definition(&mut self, id: CharacterId) -> Option<CharacterId> {
        if !self.redefinitions.vacant.remove(&id) {
            return Some(id);
        }
        let spare = self.spare_id()?;
        self.redefinitions.latest.insert(id, spare);
        Some(spare)
    }

    fn spare_id(&mut self) -> Option<CharacterId> {
        // Shapes use the very last id for a bitmap that is missing.
        while self.redefinitions.spares_tried < CharacterId::MAX - 1 {
            self.redefinitions.spares_tried += 1;
            let id = CharacterId::MAX - self.redefinitions.spares_tried;
            if !self.library.characters.contains_key(&id) {
                self.redefinitions.vacant.insert(id);
                return Some(id);
            }
        }
        self.library.report_unsupported("more than 65,534 definitions: the later ones are left out");
        None
    }

    /// Makes a command that has just been read refer to the latest definitions.
    pub(super) fn follow_redefinitions(&mut self, command: &mut Command) {
        if self.redefinitions.latest.is_empty() {
            return;
        }
        match command {
            Command::Sound(cue) => cue.sound = self.redefinitions.latest(cue.sound),
            Command::Place(place) => {
                if let PlaceMode::New(id) | PlaceMode::Replace(id) = &mut place.mode {
                    let latest = self.redefinitions.latest(*id);
                    *id = self.with_latest_bitmaps(latest).unwrap_or(latest);
                }
            }
            _ => {}
        }
    }

    /// The id of a shape as it looks now, if this is one.
    fn with_latest_bitmaps(&mut self, id: CharacterId) -> Option<CharacterId> {
        let Character::Graphic(graphic) = self.library.character(id)?.clone() else { return None };
        let Redefinitions { copies, latest, .. } = &mut self.redefinitions;
        let copy = copies.entry(id).or_insert_with(|| {
            let named = graphic.bitmap_ids();
            ShapeCopy { bitmaps: named.clone(), named, id }
        });
        let bitmaps: Vec<_> = copy.named.iter().map(|id| *latest.get(id).unwrap_or(id)).collect();
        self.tags_read += bitmaps.len() as u64;
        if bitmaps == copy.bitmaps {
            return Some(copy.id);
        }
        let named = copy.named.clone();
        let renumbered = graphic.with_bitmaps(named.iter().copied().zip(bitmaps.iter().copied()).collect());
        let spare = self.spare_id()?;
        self.library.characters.insert(spare, Character::Graphic(Arc::new(renumbered)));
        self.redefinitions.copies.insert(id, ShapeCopy { named, bitmaps, id: spare });
        Some(spare)
    }
}
