//! One movie's `.sol` files on disk.

use std::io;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::Result;
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_encode_byte, utf8_percent_encode};

use crate::{PendingFile, names};

/// What a name may keep as a file's. A movie's names have no `%`, so no two come to the same.
const ESCAPED: &AsciiSet = &NON_ALPHANUMERIC
    .remove(b'-')
    .remove(b'_')
    .remove(b'.')
    .remove(b'(')
    .remove(b')')
    .remove(b'[')
    .remove(b']')
    .remove(b'!')
    .remove(b'+')
    .remove(b'=')
    .remove(b'@')
    .remove(b'$');
const LONGEST_FILE_NAME: usize = 255;
/// An unfinished file that is this old was left by a player that was killed.
const STALE_AFTER: Duration = Duration::from_secs(60);

/// The name of the file for a SharedObject. It is always one plain name, whatever the movie has asked for.
pub fn file_name(name: &str) -> io::Result<String> {
    let mut stem = String::new();
    for (index, letter) in name.char_indices() {
        if letter.is_ascii() && index == 0 && (letter == '.' || names::is_device(name)) {
            stem.push_str(percent_encode_byte(letter as u8));
        } else if letter.is_alphanumeric() {
            stem.push(letter);
        } else {
            stem.extend(utf8_percent_encode(letter.encode_utf8(&mut [0; 4]), ESCAPED));
        }
    }
    let file = stem + ".sol";
    if file.len() > LONGEST_FILE_NAME { Err(io::Error::other("the name is too long for a file")) } else { Ok(file) }
}

/// Where `acetate play` keeps all that it remembers.
pub fn data_folder() -> Option<PathBuf> {
    let variable = |name| std::env::var_os(name).map(PathBuf::from).filter(|path| path.is_absolute());
    let usual = || match std::env::consts::OS {
        "windows" => variable("APPDATA"),
        "macos" => Some(std::env::home_dir()?.join("Library/Application Support")),
        _ => Some(std::env::home_dir()?.join(".local/share")),
    };
    Some(variable("XDG_DATA_HOME").or_else(usual)?.join("acetate"))
}

/// A movie's own folder within the user's. As in Flash, a movie is known by its path.
pub fn usual_folder(movie: &Path) -> Option<PathBuf> {
    let movie = movie.canonicalize().ok()?;
    // FNV-1a: unlike the standard library's hash, it is the same in every release.
    let step = |hash: u64, &byte: &u8| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3);
    let hash = movie.as_os_str().as_encoded_bytes().iter().fold(0xcbf2_9ce4_8422_2325, step);
    let name = names::file_name(&movie.file_name()?.to_string_lossy());
    Some(data_folder()?.join("saves").join(format!("{name}-{hash:016x}")))
}

/// The names and sizes of the files in a folder.
pub(super) fn list(folder: &Path) -> impl Iterator<Item = (String, u64)> + use<> {
    let describe =
        |entry: std::fs::DirEntry| Some((entry.file_name().into_string().ok()?, entry.metadata().ok()?.len()));
    folder.read_dir().into_iter().flatten().flatten().filter_map(describe).filter(|(name, _)| name.ends_with(".sol"))
}

pub(super) fn read(path: &Path, most_bytes: u64) -> io::Result<Option<Vec<u8>>> {
    match path.metadata() {
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(None),
        Err(error) => Err(error),
        Ok(file) if !file.is_file() || file.len() > most_bytes => {
            Err(io::Error::other(format!("not a plain file of up to {most_bytes} bytes")))
        }
        Ok(_) => std::fs::read(path).map(Some),
    }
}

/// Writes a file whole or not at all, even if the power fails; or with no bytes, removes it.
pub(super) fn write(path: &Path, bytes: Option<&[u8]>) -> Result<()> {
    let Some(bytes) = bytes else {
        return if path.exists() { Ok(std::fs::remove_file(path)?) } else { Ok(()) };
    };
    std::fs::create_dir_all(path.with_file_name(""))?;
    let pending = PendingFile::of_bytes(path, bytes)?;
    std::fs::File::options().write(true).open(pending.hidden_path())?.sync_data()?;
    pending.commit()
}

pub(super) fn remove_unfinished_files(folder: &Path) {
    for entry in folder.read_dir().into_iter().flatten().flatten() {
        let age = entry.metadata().and_then(|file| file.modified()).ok().and_then(|time| time.elapsed().ok());
        if PendingFile::is_hidden_name(&entry.file_name().to_string_lossy()) && age.is_some_and(|age| age > STALE_AFTER)
        {
            // It does no harm if it stays.
            let _ = std::fs::remove_file(entry.path());
        }
    }
}

#[cfg(test)]
mod tests {
    use super::file_name;

    #[test]
    fn no_name_leads_anywhere() {
        let names =
            ["game", "slot/1", "../../x", "/etc/passwd", "C|\0", "nul", "セーブ"].map(|name| file_name(name).unwrap());
        let expected = ["game", "slot%2F1", "%2E.%2F..%2Fx", "%2Fetc%2Fpasswd", "C%7C%00", "%6Eul", "セーブ"];
        assert_eq!(names, expected.map(|stem| format!("{stem}.sol")));
        assert!(file_name(&"a".repeat(300)).is_err());
    }
}
