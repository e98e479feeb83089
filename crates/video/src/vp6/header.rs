//! The frame header. Much of it lasts from one frame to the next.

use super::range::RangeDecoder;
use crate::Error;

/// How luma is interpolated between samples.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Interpolation {
    #[default]
    Bilinear,
    Bicubic,
    /// Bicubic, unless the block moves far or is flat.
    Adaptive {
        least_variance: i32,
        longest_vector: i32,
    },
}

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Header {
    pub is_key: bool,
    pub quantiser: usize,
    /// 6, 7 or 8, for VP6.0 to VP6.2.
    version: u8,
    is_advanced_profile: bool,
    /// The size in macroblocks.
    pub columns: usize,
    pub rows: usize,
    pub becomes_golden: bool,
    pub has_loop_filter: bool,
    pub interpolation: Interpolation,
    /// Which set of bicubic taps serves.
    pub sharpness: usize,
    pub uses_huffman: bool,
}

/// What follows the header.
pub(super) struct Partitions<'a> {
    pub modes: RangeDecoder<'a>,
    /// The coefficients, unless they are in among the modes.
    pub coefficients: Option<&'a [u8]>,
}

impl Header {
    /// Lays a frame's header over the last one's.
    pub fn read<'a>(&mut self, data: &'a [u8]) -> Result<Partitions<'a>, Error> {
        let mut rest = data;
        let [first] = take(&mut rest)?;
        self.is_key = first & 0x80 == 0;
        self.quantiser = usize::from(first >> 1 & 63);
        if self.is_key {
            let [second] = take(&mut rest)?;
            self.version = second >> 3;
            self.is_advanced_profile = second & 6 != 0;
            if self.version > 8 {
                return Err(Error::Damaged("it does not begin as VP6 does"));
            }
            if second & 1 != 0 {
                return Err(Error::Unsupported("interlaced VP6 video"));
            }
        } else if self.columns == 0 {
            return Err(Error::NO_KEY_FRAME);
        }
        let has_offset = first & 1 != 0 || !self.is_advanced_profile;
        let offset = if has_offset { u16::from_be_bytes(take(&mut rest)?).into() } else { 0 };
        if self.is_key {
            // The size to display follows. Flash takes that from the container instead.
            let [rows, columns, _, _] = take(&mut rest)?;
            self.rows = rows.into();
            self.columns = columns.into();
        }

        let mut modes = RangeDecoder::new(rest);
        self.read_coded_part(&mut modes);
        let coefficients = if offset > 2 { Some(data.get(offset..).ok_or(Error::CUT_OFF)?) } else { None };
        Ok(Partitions { modes, coefficients })
    }

    fn read_coded_part(&mut self, coder: &mut RangeDecoder<'_>) {
        let mut has_interpolation = self.is_advanced_profile;
        if self.is_key {
            let _scaling_mode = coder.number(2);
            self.becomes_golden = true;
        } else {
            self.becomes_golden = coder.flag();
            if self.is_advanced_profile {
                self.has_loop_filter = coder.flag();
                if self.has_loop_filter {
                    let _loop_filter_kind = coder.flag();
                }
                has_interpolation = self.version == 8 && coder.flag();
            }
        }
        if has_interpolation {
            self.interpolation = if coder.flag() {
                let scale = if self.version == 8 { 1 } else { 32 };
                let least_variance = scale * i32::from(coder.number(5));
                Interpolation::Adaptive { least_variance, longest_vector: 2 << coder.number(3) }
            } else if coder.flag() {
                Interpolation::Bicubic
            } else {
                Interpolation::Bilinear
            };
            self.sharpness = if self.version == 8 { coder.number(4).into() } else { 16 };
        }
        self.uses_huffman = coder.flag();
    }
}

fn take<const N: usize>(data: &mut &[u8]) -> Result<[u8; N], Error> {
    let (&taken, rest) = data.split_first_chunk().ok_or(Error::CUT_OFF)?;
    *data = rest;
    Ok(taken)
}
