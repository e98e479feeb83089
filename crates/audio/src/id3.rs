//! The text that an MP3 file carries about itself: ID3 version 2 at its start, and version 1 at its end.

const HEADER_BYTES: usize = 10;
const VERSION_1_BYTES: usize = 128;

/// The fields of version 1, under the names of version 2, with their lengths.
const VERSION_1_FIELDS: [(&str, usize); 5] = [("TIT2", 30), ("TPE1", 30), ("TALB", 30), ("TYER", 4), ("COMM", 28)];

/// The frames of version 2.2, whose names have three letters, that have a later name.
const SHORT_NAMES: [(&[u8], &str); 7] = [
    (b"TT2", "TIT2"),
    (b"TP1", "TPE1"),
    (b"TAL", "TALB"),
    (b"TYE", "TYER"),
    (b"COM", "COMM"),
    (b"TRK", "TRCK"),
    (b"TCO", "TCON"),
];

/// A file's text frames.
#[derive(Clone, Debug, Default)]
pub struct Id3(Vec<(String, String)>);

impl Id3 {
    /// Reads what can be read. Version 1 counts only if there is no version 2.
    pub fn read(file: &[u8]) -> Self {
        let mut tags = Self::default();
        tags.read_version_2(file);
        if tags.0.is_empty() {
            tags.read_version_1(file);
        }
        tags
    }

    /// Each frame's name, such as `TIT2`, and its text.
    pub fn frames(&self) -> impl Iterator<Item = (&str, &str)> {
        self.0.iter().map(|(name, text)| (name.as_str(), text.as_str()))
    }

    /// What scripts also call a frame, if it is one of those that version 1 has.
    pub fn plain_name(frame: &str) -> Option<&'static str> {
        Some(match frame {
            "TALB" => "album",
            "TPE1" => "artist",
            "COMM" => "comment",
            "TCON" => "genre",
            "TIT2" => "songName",
            "TRCK" => "track",
            // Version 2.4 has a date in place of the year.
            "TYER" | "TDRC" => "year",
            _ => return None,
        })
    }

    fn read_version_2(&mut self, file: &[u8]) -> Option<()> {
        let ([b'I', b'D', b'3', version, _, _, size @ ..], rest) = file.split_first_chunk::<HEADER_BYTES>()? else {
            return None;
        };
        let mut rest = &rest[..number(size, 7).min(rest.len())];
        let (name_bytes, flag_bytes) = if *version == 2 { (3, 0) } else { (4, 2) };
        // Only from version 2.4 on do a frame's sizes keep their top bits clear, as the tag's does.
        let size_bits = if *version >= 4 { 7 } else { 8 };
        loop {
            let (head, after) = rest.split_at_checked(2 * name_bytes + flag_bytes).filter(|(head, _)| head[0] != 0)?;
            let (body, after) = after.split_at_checked(number(&head[name_bytes..2 * name_bytes], size_bits))?;
            let name = &head[..name_bytes];
            let later_name = SHORT_NAMES.iter().find(|(short, _)| *short == name).map(|(_, later)| later.to_string());
            self.add_frame(later_name.unwrap_or_else(|| latin_1(name)), body);
            rest = after;
        }
    }

    fn add_frame(&mut self, name: String, body: &[u8]) {
        let text = match body {
            // A comment has a language, and a description that ends with a zero.
            [encoding, _, _, _, text @ ..] if name == "COMM" => {
                let text = decode(*encoding, text);
                text.split_once('\0').map_or(&*text, |(_, comment)| comment).to_owned()
            }
            [encoding, text @ ..] if name.starts_with('T') => decode(*encoding, text),
            _ => return,
        };
        self.0.push((name, text.trim_matches(['\0', '\u{feff}']).to_owned()));
    }

    fn read_version_1(&mut self, file: &[u8]) -> Option<()> {
        let mut rest = file.last_chunk::<VERSION_1_BYTES>()?.strip_prefix(b"TAG")?;
        for (name, length) in VERSION_1_FIELDS {
            let (text, after) = rest.split_at(length);
            self.0.push((name.into(), latin_1(text).trim_end_matches(['\0', ' ']).to_owned()));
            rest = after;
        }
        if let [0, track @ 1..=u8::MAX, genre] = rest {
            self.0.extend([("TRCK".into(), track.to_string()), ("TCON".into(), genre.to_string())]);
        }
        Some(())
    }
}

/// A big-endian number of which each byte holds so many bits.
fn number(bytes: &[u8], bits: u32) -> usize {
    bytes.iter().fold(0, |number, &byte| number << bits | usize::from(byte))
}

fn latin_1(bytes: &[u8]) -> String {
    bytes.iter().copied().map(char::from).collect()
}

fn decode(encoding: u8, text: &[u8]) -> String {
    match encoding {
        0 => latin_1(text),
        1 => encoding_rs::UTF_16LE.decode(text).0.into_owned(),
        2 => encoding_rs::UTF_16BE.decode(text).0.into_owned(),
        _ => String::from_utf8_lossy(text).into_owned(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn version_2_frames_are_read_in_their_encodings() {
        let frames = b"TIT2\0\0\0\x04\0\0\0H\xe9j\
                       TPE1\0\0\0\x07\0\0\x01\xff\xfeH\0i\0\
                       COMM\0\0\0\x08\0\0\x03engx\0ok\0\0\0\0";
        let file = [b"ID3\x03\0\0\0\0\0", &[frames.len() as u8][..], frames].concat();
        let expected = [("TIT2", "Héj"), ("TPE1", "Hi"), ("COMM", "ok")];
        assert_eq!(Id3::read(&file).frames().collect::<Vec<_>>(), expected);
        assert_eq!(Id3::read(&file[..30]).frames().collect::<Vec<_>>(), expected[..1]);
    }

    #[test]
    fn version_1_is_read_from_the_end() {
        let mut file = [b"soundTAGTitle".as_slice(), &[0; 120]].concat();
        file[5 + 126] = 7;
        let tags = Id3::read(&file);
        assert!(
            tags.frames().any(|frame| frame == ("TIT2", "Title")) && tags.frames().any(|frame| frame == ("TRCK", "7"))
        );
    }
}
