//! The Liberation fonts, which have the metrics of Arial, Times New Roman and Courier New, and
//! Bitstream Vera Sans, which is about as wide as Verdana.

use std::sync::{Arc, OnceLock};

use bytes::Bytes;

use super::Face;
use super::open_type::OpenType;

macro_rules! family {
    ($name:literal) => {
        [
            include_bytes!(concat!("../../fonts/Liberation", $name, "-Regular.ttf")),
            include_bytes!(concat!("../../fonts/Liberation", $name, "-Bold.ttf")),
            include_bytes!(concat!("../../fonts/Liberation", $name, "-Italic.ttf")),
            include_bytes!(concat!("../../fonts/Liberation", $name, "-BoldItalic.ttf")),
        ]
    };
}

const VERA: [&[u8]; 4] = [
    include_bytes!("../../fonts/Vera.ttf"),
    include_bytes!("../../fonts/VeraBd.ttf"),
    include_bytes!("../../fonts/VeraIt.ttf"),
    include_bytes!("../../fonts/VeraBI.ttf"),
];

static FILES: [[&[u8]; 4]; 4] = [family!("Sans"), family!("Serif"), family!("Mono"), VERA];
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
    let open = || OpenType::new(Bytes::from_static(FILES[family][style]), 0).map(Arc::new);
    Some(FACES[family][style].get_or_init(open).clone()?)
}
