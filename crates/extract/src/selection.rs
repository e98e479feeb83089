//! Which characters are asked for.

use std::collections::{BTreeSet, HashMap};

use acetate_scene::{Draw, Paint};
use acetate_swf::{Character, CharacterId, Command, Library, Place, PlaceMode};
use anyhow::{Context, Result};

/// The character with this name or id, and all that it is made of. None stands for every character.
pub fn select(library: &Library, symbol: Option<&str>) -> Result<Option<BTreeSet<CharacterId>>> {
    let Some(symbol) = symbol else { return Ok(None) };
    let id = library.find_symbol(symbol).or_else(|| symbol.trim().parse().ok());
    let id = id.filter(|&id| library.character(id).is_some());
    if id.is_none() && (symbol == "*" || symbol.eq_ignore_ascii_case("all")) {
        return Ok(None);
    }
    let id = id.with_context(|| format!("the movie has no symbol {symbol:?}: `acetate info` lists them"))?;
    let pictures = pictures_by_bitmap(library);
    let mut chosen = BTreeSet::new();
    let mut pending = vec![id];
    while let Some(id) = pending.pop() {
        if let Some(character) = library.character(id).filter(|_| chosen.insert(id)) {
            pending.extend(parts(character, library, &pictures));
        }
    }
    Ok(Some(chosen))
}

/// From the ids of the bitmaps that fills hold to those of their characters.
pub fn pictures_by_bitmap(library: &Library) -> HashMap<u64, CharacterId> {
    let entry = |(id, character): (CharacterId, &Character)| match character {
        Character::Picture(picture) => Some((picture.bitmap(library)?.id(), id)),
        _ => None,
    };
    library.characters().filter_map(entry).collect()
}

fn parts(character: &Character, library: &Library, pictures: &HashMap<u64, CharacterId>) -> Vec<CharacterId> {
    let placed = |place: &Place| match place.mode {
        PlaceMode::New(id) | PlaceMode::Replace(id) => Some(id),
        PlaceMode::Modify => None,
    };
    let used = |command: &Command| match command {
        Command::Place(place) => placed(place),
        Command::Sound(cue) => Some(cue.sound),
        _ => None,
    };
    let painted = |draw: &Draw| match &draw.paint {
        Paint::Bitmap(paint) => pictures.get(&paint.bitmap.id()).copied(),
        _ => None,
    };
    match character {
        Character::Sprite(timeline) => {
            timeline.frames.iter().flat_map(|frame| &frame.commands).filter_map(used).collect()
        }
        Character::Button(button) => {
            let sounds = &button.sounds;
            let cues = [&sounds.roll_out, &sounds.roll_over, &sounds.press, &sounds.release].into_iter().flatten();
            button.parts.iter().filter_map(|part| placed(&part.place)).chain(cues.map(|cue| cue.sound)).collect()
        }
        Character::Graphic(graphic) => graphic.shape(library).draws().iter().filter_map(painted).collect(),
        Character::Morph(morph) => morph.shape(0, library).draws().iter().filter_map(painted).collect(),
        _ => Vec::new(),
    }
}
