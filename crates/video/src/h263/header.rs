//! The picture header, which is Sorenson's own: see H263VIDEOPACKET in the SWF specification.

use crate::Error;
use crate::bits::Bits;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum PictureType {
    Intra,
    Inter,
    /// An inter picture from which no other is predicted.
    Disposable,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Header {
    /// Whether an escaped coefficient has 7 or 11 bits, and not H.263's 8.
    pub has_long_escapes: bool,
    pub width: usize,
    pub height: usize,
    pub picture_type: PictureType,
    pub wants_deblocking: bool,
    pub quantiser: u8,
}

impl Header {
    pub fn read(bits: &mut Bits<'_>) -> Result<Self, Error> {
        let start_code = bits.read(17);
        let version = bits.read(5);
        if start_code != 1 || version > 1 {
            return Err(Error::Damaged("it does not begin as H.263 does"));
        }
        let _temporal_reference = bits.read(8);
        let (width, height) = match bits.read(3) {
            0 => (bits.read(8), bits.read(8)),
            1 => (bits.read(16), bits.read(16)),
            2 => (352, 288),
            3 => (176, 144),
            4 => (128, 96),
            5 => (320, 240),
            6 => (160, 120),
            _ => (0, 0),
        };
        let picture_type = match bits.read(2) {
            0 => PictureType::Intra,
            1 => PictureType::Inter,
            _ => PictureType::Disposable,
        };
        let wants_deblocking = bits.flag();
        let quantiser = bits.read(5).max(1) as u8;
        while bits.flag() {
            let _extra_information = bits.read(8);
        }
        Ok(Self {
            has_long_escapes: version == 1,
            width: width as usize,
            height: height as usize,
            picture_type,
            wants_deblocking,
            quantiser,
        })
    }
}
