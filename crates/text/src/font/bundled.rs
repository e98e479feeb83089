//! The Liberation fonts, which have the metrics of Arial, Times New Roman and Courier New, and
//! Bitstream Vera Sans, which is about as wide as Verdana.

use std::sync::{Arc, OnceLock};

use bytes::Bytes;

use super::Face;
use super::open_type::OpenType;

/// Declares each family's files: regular, bold, italic, and both.
macro_rules! files {
    ($([$($name:literal),*]),*) => {
        #[cfg(feature = "bundled-fonts")]
        fn file(family: usize, style: usize) -> Option<Bytes> {
            static FILES: [[&[u8]; 4]; 4] = [$([$(include_bytes!(concat!("../../fonts/", $name, ".ttf"))),*]),*];
            Some(Bytes::from_static(FILES[family][style]))
        }

        #[cfg(not(feature = "bundled-fonts"))]
        fn file(family: usize, style: usize) -> Option<Bytes> {
            const NAMES: [[&str; 4]; 4] = [$([$($name),*]),*];
            FETCH.get()?(NAMES[family][style]).map(Bytes::from)
        }
    };
}

files![
    ["LiberationSans-Regular", "LiberationSans-Bold", "LiberationSans-Italic", "LiberationSans-BoldItalic"],
    ["LiberationSerif-Regular", "LiberationSerif-Bold", "LiberationSerif-Italic", "LiberationSerif-BoldItalic"],
    ["LiberationMono-Regular", "LiberationMono-Bold", "LiberationMono-Italic", "LiberationMono-BoldItalic"],
    ["Vera", "VeraBd", "VeraIt", "VeraBI"]
];

/// Gets a font's file by its name, such as `VeraBd`.
type Fetch = fn(&str) -> Option<Vec<u8>>;

static FETCH: OnceLock<Fetch> = OnceLock::new();
static FACES: [[OnceLock<Option<Arc<OpenType>>>; 4]; 4] = [const { [const { OnceLock::new() }; 4] }; 4];

const SANS: usize = 0;
const SERIF: usize = 1;
const MONO: usize = 2;
const WIDE_SANS: usize = 3;

/// Parts of names, and the family that stands in for them. The first match counts.
const STAND_INS: &[(&str, usize)] = &[
    ("_typewriter", MONO),
    ("courier", MONO),
    ("mono", MONO),
    ("consol", MONO),
    ("等幅", MONO),
    ("verdana", WIDE_SANS),
    ("vera sans", WIDE_SANS),
    ("dejavu sans", WIDE_SANS),
    ("sans", SANS),
    ("arial", SANS),
    ("helvetica", SANS),
    ("serif", SERIF),
    ("times", SERIF),
    ("georgia", SERIF),
    ("garamond", SERIF),
    ("palatino", SERIF),
    ("明朝", SERIF),
];

/// Lets a build without the `bundled-fonts` feature get each of those files when text first needs it.
/// Only the first call counts.
pub fn fetch_bundled_fonts_with(fetch: Fetch) {
    FETCH.get_or_init(|| fetch);
}

/// The faces that best stand in for the first of `names` that is known.
pub(super) fn faces(names: &[&str], bold: bool, italic: bool) -> impl Iterator<Item = Arc<dyn Face>> + use<> {
    let stand_in = |name: &&str| {
        let name = name.to_lowercase();
        STAND_INS.iter().find(|(part, _)| name.contains(part)).map(|&(_, family)| family)
    };
    let family = names.iter().find_map(stand_in).unwrap_or(SANS);
    let style = usize::from(bold) + 2 * usize::from(italic);
    // Vera has only the letters of western Europe.
    let backing = (family == WIDE_SANS).then_some(SANS);
    [family].into_iter().chain(backing).filter_map(move |family| face(family, style))
}

fn face(family: usize, style: usize) -> Option<Arc<dyn Face>> {
    let open = || OpenType::new(file(family, style)?, 0).map(Arc::new);
    Some(FACES[family][style].get_or_init(open).clone()?)
}
