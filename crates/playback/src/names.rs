//! Which files are movies, and what a movie's own names become as those of files.

use std::path::{Path, PathBuf};

/// Leaves room for an id, a frame's number and an ending within the 255 bytes that file systems allow.
const LONGEST_NAME_BYTES: usize = 120;
/// No projector is larger than its player and the largest movie.
const LARGEST_PROJECTOR: u64 = 600 << 20;

/// Whether a file's name is a movie's. A Windows program is looked into, to see if it is a projector.
pub fn is_movie(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
    let is_projector = || {
        path.metadata().is_ok_and(|file| file.is_file() && file.len() <= LARGEST_PROJECTOR)
            && std::fs::read(path).is_ok_and(|bytes| acetate_swf::projected_movie(&bytes).is_some())
    };
    let has_ending = [".swf", ".gfx", ".swf.gz"].iter().any(|ending| name.ends_with(ending));
    (has_ending && !path.is_dir()) || (name.ends_with(".exe") && is_projector())
}

/// The movies in and beneath a folder, in the order of their names. What cannot be read is a warning.
pub fn movies_beneath(folder: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    let entries = walkdir::WalkDir::new(folder).sort_by_file_name().into_iter();
    let entries = entries.filter_map(|entry| entry.inspect_err(|error| log::warn!("{error}")).ok());
    entries.map(walkdir::DirEntry::into_path).filter(|path| is_movie(path))
}

/// Text from a movie as a plain file name on any system: it leads nowhere, hides nothing and names no device.
pub fn file_name(text: &str) -> String {
    let is_plain = |letter: char| letter.is_alphanumeric() || matches!(letter, '-' | '_' | '.' | ' ');
    let mut name: String = text.chars().map(|letter| if is_plain(letter) { letter } else { '_' }).collect();
    name.truncate(name.floor_char_boundary(LONGEST_NAME_BYTES));
    let name = name.trim_matches(['.', ' ']).trim_start_matches('-');
    if name.is_empty() || name.starts_with('.') || is_device(name) { format!("_{name}") } else { name.into() }
}

/// Windows takes these for devices, whatever their ending.
pub fn is_device(name: &str) -> bool {
    let stem = name.split('.').next().unwrap_or_default().trim_end().to_ascii_lowercase();
    matches!(
        stem.as_bytes(),
        b"con" | b"prn" | b"aux" | b"nul" | [b'c', b'o', b'm', b'0'..=b'9'] | [b'l', b'p', b't', b'0'..=b'9']
    )
}

#[cfg(test)]
mod tests {
    #[test]
    fn any_text_becomes_one_plain_name() {
        let names =
            ["ui.Hero", "../../etc", "a/b\\c:d", "", "..", "-rf", "NUL.x", "アニメ\u{1b}"].map(super::file_name);
        assert_eq!(names, ["ui.Hero", "_.._etc", "a_b_c_d", "_", "_", "rf", "_NUL.x", "アニメ_"]);
        assert_eq!(super::file_name(&"é".repeat(200)).len(), 120);
    }
}
