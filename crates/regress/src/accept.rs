//! Replacing baselines, and taking that back.
//!
//! An accept first copies each file that it replaces into a hidden folder beside the case, under the
//! accept's number, with a journal of what it wrote. An undo takes back the accept with the highest number.

use std::collections::BTreeMap;
use std::path::{Component, Path, PathBuf};
use std::time::{SystemTime, UNIX_EPOCH};

use acetate_playback::PendingFile;
use anyhow::{Context, Result, ensure};
use serde::{Deserialize, Serialize};

use crate::case::{claim_baselines, foreign_source, is_same_file};
use crate::{Case, Digest, Outcome};

const UNDO_FOLDER: &str = ".acetate-undo";
const JOURNAL: &str = "journal.json";

/// What an accept has done.
#[derive(Debug, Default)]
pub struct Accepted {
    /// How many cases have new baselines.
    pub renewed: usize,
    /// How many of those have no other fault.
    pub mended: usize,
    /// The baselines that were left alone, each with the program that made it.
    pub spared: Vec<(PathBuf, String)>,
}

/// One file that an accept wrote.
#[derive(Deserialize, Serialize)]
struct Entry {
    /// Relative to the case's folder.
    file: PathBuf,
    /// Whether it replaced one. The copy is named after the entry's index.
    existed: bool,
    /// Of what was written.
    digest: String,
}

/// Files that are all written before any takes its name.
#[derive(Default)]
struct Transaction {
    /// These come first, so that nothing is replaced before it is safe.
    copies: Vec<PendingFile>,
    baselines: Vec<PendingFile>,
}

/// Writes the new baselines that were kept of the `chosen` outcomes.
///
/// One that any case among `all` credits to another program is only replaced by `force`.
pub fn accept<'a>(chosen: impl IntoIterator<Item = &'a Outcome>, all: &[Outcome], force: bool) -> Result<Accepted> {
    let acceptable = chosen.into_iter().filter(|outcome| outcome.can_be_accepted());
    let guarded = guarded_files(all.iter().filter_map(|outcome| outcome.case.as_ref()));

    let mut accepted = Accepted::default();
    let mut plans = Vec::new();
    for (outcome, case) in acceptable.filter_map(|outcome| Some((outcome, outcome.case.as_ref()?))) {
        let mut renewals = Vec::new();
        for renewal in &outcome.renewals {
            let path = case.folder.join(&renewal.baseline);
            let elsewhere = path.canonicalize().ok().and_then(|path| guarded.get(&path).copied());
            match foreign_source(case, &renewal.baseline).or(elsewhere).filter(|_| !force) {
                Some(source) => accepted.spared.push((path, source.into())),
                None => renewals.push(renewal),
            }
        }
        for (file, _) in renewals.iter().flat_map(|renewal| &renewal.files) {
            ensure_writable(outcome, case, file).with_context(|| outcome.name.clone())?;
        }
        if !renewals.is_empty() {
            accepted.renewed += 1;
            accepted.mended += usize::from(renewals.len() == outcome.faults.len());
            plans.push((outcome, case, renewals));
        }
    }

    let now = SystemTime::now().duration_since(UNIX_EPOCH).unwrap_or_default().as_millis() as u64;
    let latest = plans.iter().filter_map(|(_, case, _)| latest_accept(&case.folder)).max();
    let number = now.max(latest.map_or(0, |latest| latest.saturating_add(1)));
    let mut transaction = Transaction::default();
    for (outcome, case, renewals) in plans {
        let mut files = BTreeMap::new();
        for (file, contents) in renewals.iter().flat_map(|renewal| &renewal.files) {
            files.insert(file.clone(), contents.read()?);
        }
        let baselines = renewals.iter().map(|renewal| renewal.baseline.as_path());
        let claimed: Vec<_> = baselines.filter(|file| foreign_source(case, file).is_some()).collect();
        if let Some(name) = outcome.file.file_name().filter(|_| !claimed.is_empty()) {
            ensure_inside(&case.folder, name.as_ref())?;
            files.insert(name.into(), claim_baselines(&std::fs::read(&outcome.file)?, &claimed)?);
        }
        transaction.add(&case.folder, number, files)?;
    }
    PendingFile::commit_all(transaction.copies.into_iter().chain(transaction.baselines).collect())?;
    Ok(accepted)
}

/// The pictures that any of these cases credits to another program, for two cases may share one.
fn guarded_files<'a>(cases: impl Iterator<Item = &'a Case>) -> BTreeMap<PathBuf, &'a str> {
    let mut guarded = BTreeMap::new();
    for case in cases {
        for image in &case.images {
            let own = foreign_source(case, &image.file).map(|source| (source, &image.file));
            for (source, file) in image.references.iter().map(|(name, file)| (name.as_str(), file)).chain(own) {
                guarded.extend(case.folder.join(file).canonicalize().map(|path| (path, source)));
            }
        }
    }
    guarded
}

fn ensure_writable(outcome: &Outcome, case: &Case, file: &Path) -> Result<()> {
    ensure_inside(&case.folder, file)?;
    let mut inputs = case.inputs().map(PathBuf::as_path).chain(outcome.file.file_name().map(Path::new));
    ensure!(!inputs.any(|input| is_same_file(input, file)), "the baseline {} is also an input", file.display());
    Ok(())
}

fn ensure_inside(folder: &Path, file: &Path) -> Result<()> {
    let goes_down = file.components().all(|part| matches!(part, Component::Normal(_) | Component::CurDir));
    let mut parts = file.ancestors().filter(|part| part.file_name().is_some());
    let is_inside = goes_down && !parts.any(|part| folder.join(part).is_symlink());
    ensure!(is_inside, "the baseline {} lies outside the case's folder", file.display());
    Ok(())
}

fn make_folder(folder: &Path) -> Result<()> {
    std::fs::create_dir_all(folder).with_context(|| format!("cannot make {}", folder.display()))
}

fn digest(contents: &[u8]) -> String {
    Digest::EMPTY.with(contents).to_string()
}

fn copy_name(index: usize) -> String {
    format!("{index}.old")
}

impl Transaction {
    fn add(&mut self, folder: &Path, number: u64, files: BTreeMap<PathBuf, Vec<u8>>) -> Result<()> {
        let archive = Path::new(UNDO_FOLDER).join(number.to_string());
        ensure_inside(folder, &archive)?;
        let archive = folder.join(archive);
        make_folder(&archive)?;
        let ignore_list = archive.with_file_name(".gitignore");
        if ignore_list.symlink_metadata().is_err() {
            self.copies.push(PendingFile::of_bytes(&ignore_list, b"*\n")?);
        }

        let mut journal = Vec::new();
        for (index, (file, contents)) in files.into_iter().enumerate() {
            let path = folder.join(&file);
            let existed = path.exists();
            if existed {
                let old = std::fs::read(&path).with_context(|| path.display().to_string())?;
                self.copies.push(PendingFile::of_bytes(&archive.join(copy_name(index)), &old)?);
            }
            make_folder(&path.with_file_name(""))?;
            self.baselines.push(PendingFile::of_bytes(&path, &contents)?);
            journal.push(Entry { file, existed, digest: digest(&contents) });
        }
        self.copies.push(PendingFile::of_bytes(&archive.join(JOURNAL), &serde_json::to_vec_pretty(&journal)?)?);
        Ok(())
    }
}

/// The number of the last accept of the case in this folder that has not been taken back.
fn latest_accept(folder: &Path) -> Option<u64> {
    let archives = std::fs::read_dir(folder.join(UNDO_FOLDER)).ok()?.flatten();
    let whole = archives.filter(|archive| archive.path().join(JOURNAL).is_file());
    whole.filter_map(|archive| archive.file_name().to_str()?.parse().ok()).max()
}

/// Whether the case in this file has an accept to take back.
pub fn can_undo(case_file: &Path) -> bool {
    latest_accept(&case_file.with_file_name("")).is_some()
}

/// Takes back the last accept that touched any of these case files, and returns for how many it did.
///
/// A file that has changed since then is only replaced by `force`.
pub fn undo(case_files: &[PathBuf], force: bool) -> Result<usize> {
    let folders = case_files.iter().map(|file| file.with_file_name(""));
    let mut accepts: Vec<_> = folders.filter_map(|folder| Some((latest_accept(&folder)?, folder))).collect();
    let number = accepts.iter().map(|(number, _)| *number).max().context("there is no accept to take back")?;
    accepts.retain(|(own, _)| *own == number);

    let archive = Path::new(UNDO_FOLDER).join(number.to_string());
    let mut restored = Vec::new();
    let mut added = Vec::new();
    for (_, folder) in &accepts {
        ensure_inside(folder, &archive)?;
        let journal = folder.join(&archive).join(JOURNAL);
        let entries = serde_json::from_str::<Vec<Entry>>(&crate::read_text(&journal)?);
        for (index, entry) in entries.with_context(|| journal.display().to_string())?.iter().enumerate() {
            ensure_inside(folder, &entry.file)?;
            let path = folder.join(&entry.file);
            let has_changed = std::fs::read(&path).is_ok_and(|contents| digest(&contents) != entry.digest);
            ensure!(force || !has_changed, "{} has changed since the accept; --force undoes that too", path.display());
            if entry.existed {
                let copy = journal.with_file_name(copy_name(index));
                let old = std::fs::read(&copy).with_context(|| copy.display().to_string())?;
                restored.push(PendingFile::of_bytes(&path, &old)?);
            } else if path.exists() {
                added.push(path);
            }
        }
    }

    PendingFile::commit_all(restored)?;
    for path in added {
        std::fs::remove_file(&path).with_context(|| format!("cannot remove {}", path.display()))?;
    }
    for (_, folder) in &accepts {
        let mut spent = folder.join(&archive);
        std::fs::remove_dir_all(&spent).with_context(|| format!("cannot remove {}", spent.display()))?;
        if latest_accept(folder).is_none() && spent.pop() {
            std::fs::remove_dir_all(&spent).with_context(|| format!("cannot remove {}", spent.display()))?;
        }
    }
    Ok(accepts.len())
}
