//! What there is to export, and a name for each output that stays its own from run to run.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use acetate::Movie;
use acetate_playback::names;
use acetate_swf::{Character, CharacterId};
use anyhow::Result;

use super::ledger::Ledger;
use crate::Format;

/// One movie of a folder, or one symbol of a movie.
pub struct Task {
    /// Where the movie is.
    pub movie: PathBuf,
    /// The character to play in place of its main timeline.
    pub symbol: Option<CharacterId>,
    /// A file, or for a PNG sequence a folder. It is there once the export is finished.
    pub output: PathBuf,
    /// These three are as in the ledger.
    pub(super) key: String,
    pub(super) stem: String,
    pub(super) underscores: u8,
}

/// A task that has yet to get a name of its own.
pub(super) struct Candidate {
    movie: PathBuf,
    symbol: Option<CharacterId>,
    /// The movie's path within its folder.
    source: PathBuf,
    /// The path that its output would like within theirs, without an ending.
    stem: PathBuf,
}

pub(super) fn movies_of(folder: &Path) -> Result<Vec<Candidate>> {
    let candidate = |movie: PathBuf| {
        let source = movie.strip_prefix(folder)?.to_owned();
        let is_gzip = source.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("gz"));
        let stem = if is_gzip { source.with_extension("") } else { source.clone() }.with_extension("");
        Ok(Candidate { movie, symbol: None, source, stem })
    };
    names::movies_beneath(folder).map(candidate).collect()
}

/// The artwork that a movie gives a name, and its other clips and buttons, which go by their ids.
pub(super) fn symbols_of(path: &Path, movie: &Movie) -> Vec<Candidate> {
    let library = acetate::internal::library(movie);
    let symbols = library.classes().iter().chain(library.exports());
    let names: HashMap<_, _> = symbols.map(|symbol| (symbol.id, &symbol.name)).collect();
    let is_wanted = |(id, character): &(CharacterId, &Character)| match character {
        // ActionScript 2 keeps each class in an empty clip.
        Character::Sprite(timeline) => timeline.frames.iter().any(|frame| !frame.commands.is_empty()),
        Character::Button(_) => true,
        Character::Font(_) | Character::Sound(_) | Character::Binary(_) => false,
        _ => names.contains_key(id),
    };
    let mut ids: Vec<_> = library.characters().filter(is_wanted).map(|(id, _)| id).collect();
    ids.sort_unstable();
    let candidate = |id: CharacterId| Candidate {
        movie: path.into(),
        symbol: Some(id),
        source: path.file_name().unwrap_or_default().into(),
        stem: names.get(&id).map_or_else(|| id.to_string(), |name| names::file_name(name)).into(),
    };
    ids.into_iter().map(candidate).collect()
}

/// `a.swf`, `a.SWF` and `a.gfx` may stand side by side, and the outputs may go to a disk that ignores case. A name
/// that an earlier run gave out stays with its movie. Of the rest, a `.swf` has the first choice.
pub(super) fn name_outputs(
    mut candidates: Vec<Candidate>,
    outputs: &Path,
    format: Format,
    ledger: &Ledger,
) -> Vec<Task> {
    let suffix = format!(" as {}", format.name());
    let mut owners: HashMap<String, String> = HashMap::new();
    for entry in ledger.entries().filter(|entry| entry.key.ends_with(&suffix)) {
        owners.insert(entry.stem.clone(), entry.key.clone());
    }
    candidates.sort_by_key(|candidate| candidate.source.extension().is_none_or(|ending| ending != "swf"));
    let ending = if format == Format::Png { "frames" } else { format.extension() };
    let task = |Candidate { movie, symbol, source, mut stem }| {
        // Unlike a lossy one, this spelling tells apart names that are not Unicode.
        let key = format!("{source:?}{}{suffix}", symbol.map_or(String::new(), |id| format!(" symbol {id}")));
        let mut underscores = ledger.get(&key).map_or(0, |entry| entry.underscores);
        stem.as_mut_os_string().push("_".repeat(underscores.into()));
        let folded = |stem: &Path| stem.to_string_lossy().to_lowercase();
        while *owners.entry(folded(&stem)).or_insert_with(|| key.clone()) != key {
            stem.as_mut_os_string().push("_");
            underscores = underscores.saturating_add(1);
        }
        Task {
            movie,
            symbol,
            output: outputs.join(&stem).with_added_extension(ending),
            key,
            stem: folded(&stem),
            underscores,
        }
    };
    let mut tasks: Vec<_> = candidates.into_iter().map(task).collect();
    tasks.sort_by(|a, b| a.movie.cmp(&b.movie));
    tasks
}
