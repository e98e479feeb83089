//! Files that appear whole or not at all.

use std::fs::File;
use std::io::{BufWriter, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use tempfile::TempPath;

use crate::inputs;

const PREFIX: &str = ".acetate-";
const SUFFIX: &str = ".part";

/// A file being written under a hidden name beside its own. Unless it is committed, it is removed.
/// It never replaces one of the [`inputs`], and it takes over the permissions of a file that it does replace.
pub struct PendingFile {
    hidden: TempPath,
    path: PathBuf,
}

impl PendingFile {
    /// An empty file that is to become `path`.
    pub fn new(path: &Path) -> Result<Self> {
        ensure!(!path.exists() || path.is_file(), "cannot write {}: it is not a file", path.display());
        inputs::ensure_is_not_one(path)?;
        // Through a link, it is the target that is replaced.
        let target = path.canonicalize().or_else(|_| std::path::absolute(path));
        let create = |path: PathBuf| -> std::io::Result<Self> {
            let mut builder = tempfile::Builder::new();
            #[cfg(unix)]
            builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(if path.exists() {
                0o600
            } else {
                0o666
            }));
            let folder = path.parent().unwrap_or(&path);
            folder.metadata()?;
            Ok(Self { hidden: builder.prefix(PREFIX).suffix(SUFFIX).tempfile_in(folder)?.into_temp_path(), path })
        };
        target.and_then(create).with_context(|| format!("cannot write {}", path.display()))
    }

    /// A file that holds what `fill` writes.
    pub fn written(path: &Path, fill: impl FnOnce(&mut BufWriter<File>) -> Result<()>) -> Result<Self> {
        let pending = Self::new(path)?;
        let mut file = pending.open()?;
        fill(&mut file).and_then(|()| Ok(file.flush()?)).with_context(|| format!("cannot write {}", path.display()))?;
        Ok(pending)
    }

    /// A file that holds these bytes.
    pub fn of_bytes(path: &Path, bytes: &[u8]) -> Result<Self> {
        Self::written(path, |file| Ok(file.write_all(bytes)?))
    }

    pub(crate) fn is_hidden_name(name: &str) -> bool {
        name.starts_with(PREFIX) && name.ends_with(SUFFIX)
    }

    /// Where the file is meanwhile, for another program to write.
    pub fn hidden_path(&self) -> &Path {
        &self.hidden
    }

    /// Empties the file, and opens it for writing.
    pub fn open(&self) -> Result<BufWriter<File>> {
        Ok(BufWriter::new(File::create(&self.hidden).with_context(|| format!("cannot write {}", self.path.display()))?))
    }

    /// Gives the file its name, in place of any other of that name.
    pub fn commit(self) -> Result<()> {
        Self::commit_all(vec![self])
    }

    /// Commits files in their order, or none if one has turned out to be an input.
    pub fn commit_all(files: Vec<Self>) -> Result<()> {
        files.iter().try_for_each(|file| inputs::ensure_is_not_one(&file.path))?;
        for Self { hidden, path } in files {
            if let Ok(replaced) = path.metadata() {
                // Some file systems have no permissions to set.
                let _ = std::fs::set_permissions(&hidden, replaced.permissions());
            }
            hidden.persist(&path).with_context(|| format!("cannot write {}", path.display()))?;
        }
        Ok(())
    }
}

/// Writes all the files, and their folders, before it gives any its name.
pub fn write_together(files: Vec<(PathBuf, Vec<u8>)>) -> Result<()> {
    let mut pending = Vec::new();
    for (path, bytes) in files {
        std::fs::create_dir_all(path.with_file_name(""))
            .with_context(|| format!("cannot make {}", path.with_file_name(".").display()))?;
        pending.push(PendingFile::of_bytes(&path, &bytes)?);
    }
    PendingFile::commit_all(pending)
}
