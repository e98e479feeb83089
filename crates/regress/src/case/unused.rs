//! Baselines that no case names any more.

use std::collections::{BTreeSet, HashSet};
use std::path::{Path, PathBuf};

use acetate_playback::{Document, Options, is_scene_file};

use super::Case;

const BASELINE_ENDINGS: [&str; 3] = [".png", ".groups.jsonl", ".nodes.jsonl"];

/// The pictures and digests beside the `checked` case files that neither those nor the `others` name.
pub(crate) fn unused_baselines(checked: &[PathBuf], others: &[PathBuf]) -> Vec<PathBuf> {
    // Nobody knows what a case that cannot be read would name.
    let checked: Vec<_> = checked.iter().filter_map(|file| Case::read(file).ok()).collect();
    let mut candidates: BTreeSet<_> = checked.iter().flat_map(candidates).collect();
    if !candidates.is_empty() {
        let others: Vec<_> = others.iter().filter_map(|file| Case::read(file).ok()).collect();
        let named = checked.iter().chain(&others).flat_map(named_files);
        let named: HashSet<_> = named.filter_map(|file| file.canonicalize().ok()).collect();
        candidates.retain(|file| file.canonicalize().is_ok_and(|file| !named.contains(&file)));
    }
    candidates.into_iter().collect()
}

fn candidates(case: &Case) -> Vec<PathBuf> {
    let mut folders = BTreeSet::from([PathBuf::new()]);
    folders.extend(case.images.iter().map(|image| image.file.with_file_name("")).filter(|it| !it.starts_with("..")));
    let mut found = Vec::new();
    for folder in folders.iter().map(|folder| case.folder.join(folder)) {
        let entries = std::fs::read_dir(Path::new(".").join(&folder)).into_iter().flatten().flatten();
        let names = entries.map(|entry| entry.file_name()).filter(|name| {
            let name = name.to_string_lossy().to_lowercase();
            BASELINE_ENDINGS.iter().any(|ending| name.ends_with(ending))
        });
        found.extend(names.map(|name| folder.join(name)));
    }
    found
}

/// With the images of its scene files.
fn named_files(case: &Case) -> Vec<PathBuf> {
    let mut files = case.named_files();
    for scene in case.inputs().filter(|file| is_scene_file(file)) {
        let document = Document::open(&case.folder.join(scene), &Options::default());
        files.extend(document.iter().flat_map(|document| document.dependencies()).cloned());
    }
    files
}
