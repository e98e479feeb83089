//! The macroblock and block layers: H.263, 5.3 and 5.4.

use super::header::{Header, PictureType};
use super::tables::{CBPY, ESCAPE, EVENTS, FIRST_LAST_EVENT, INTER_MCBPC, INTRA_MCBPC, MVD, TCOEF};
use crate::Error;
use crate::bits::Bits;
use crate::plane::{Block, ZIGZAG};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Prediction {
    Intra,
    OneVector,
    FourVectors,
}

pub(super) struct Macroblock {
    pub prediction: Prediction,
    /// Which of the six blocks have coefficients. The first has the highest bit.
    pub pattern: usize,
}

pub(super) struct MacroblockReader<'a> {
    bits: Bits<'a>,
    is_intra_picture: bool,
    has_long_escapes: bool,
    quantiser: i32,
}

impl<'a> MacroblockReader<'a> {
    pub fn new(bits: Bits<'a>, header: &Header) -> Self {
        Self {
            bits,
            is_intra_picture: header.picture_type == PictureType::Intra,
            has_long_escapes: header.has_long_escapes,
            quantiser: header.quantiser.into(),
        }
    }

    pub fn is_overrun(&self) -> bool {
        self.bits.is_overrun()
    }

    /// There is none for a macroblock that stays as it was.
    pub fn read_header(&mut self) -> Result<Option<Macroblock>, Error> {
        /// MCBPC's symbol is four times the macroblock's type plus its chroma pattern, or this.
        const STUFFING: usize = 24;
        const FIRST_INTRA: usize = 12;
        let symbol = loop {
            let symbol = if self.is_intra_picture {
                match INTRA_MCBPC.read(&mut self.bits)? {
                    8 => STUFFING,
                    symbol => FIRST_INTRA + symbol,
                }
            } else if self.bits.flag() {
                return Ok(None);
            } else {
                INTER_MCBPC.read(&mut self.bits)?
            };
            if symbol != STUFFING {
                break symbol;
            }
        };
        let (prediction, changes_quantiser) = match symbol / 4 {
            0 => (Prediction::OneVector, false),
            1 => (Prediction::OneVector, true),
            2 => (Prediction::FourVectors, false),
            3 => (Prediction::Intra, false),
            4 => (Prediction::Intra, true),
            _ => (Prediction::FourVectors, true),
        };
        let luma = CBPY.read(&mut self.bits)?;
        let luma = if prediction == Prediction::Intra { luma } else { 15 - luma };
        if changes_quantiser {
            self.quantiser = (self.quantiser + [-1, -2, 1, 2][self.bits.read(2) as usize]).clamp(1, 31);
        }
        Ok(Some(Macroblock { prediction, pattern: 4 * luma + symbol % 4 }))
    }

    /// One component of a vector, in half samples. It wraps around within ±16 samples.
    pub fn read_vector_component(&mut self, predicted: i32) -> Result<i32, Error> {
        let size = MVD.read(&mut self.bits)? as i32;
        let difference = if size != 0 && self.bits.flag() { -size } else { size };
        Ok((predicted + difference + 32).rem_euclid(64) - 32)
    }

    /// The mean of an intra block.
    pub fn read_intra_level(&mut self) -> u8 {
        match self.bits.read(8) {
            255 => 128,
            level => level as u8,
        }
    }

    /// A block's coefficients, by column.
    pub fn read_block(&mut self, is_intra: bool) -> Result<Block<f32>, Error> {
        let mut block = [[0.0; 8]; 8];
        if is_intra {
            block[0][0] = 8.0 * f32::from(self.read_intra_level());
        }
        let step = 2 * self.quantiser;
        let offset = (self.quantiser - 1) | 1;
        let mut index = usize::from(is_intra);
        loop {
            let (is_last, run, level) = match TCOEF.read(&mut self.bits)? {
                ESCAPE => self.read_escape(),
                symbol => {
                    let (run, size) = EVENTS[symbol];
                    let sign = 1 - 2 * self.bits.read(1) as i32;
                    (symbol >= FIRST_LAST_EVENT, run.into(), sign * i32::from(size))
                }
            };
            index += run;
            let place = usize::from(*ZIGZAG.get(index).ok_or(Error::Damaged("a block has too many coefficients"))?);
            block[place % 8][place / 8 % 8] = (level * step + level.signum() * offset).clamp(-2048, 2047) as f32;
            if is_last {
                return Ok(block);
            }
            index += 1;
        }
    }

    fn read_escape(&mut self) -> (bool, usize, i32) {
        let level_bits = match self.has_long_escapes {
            false => 8,
            true if self.bits.flag() => 11,
            true => 7,
        };
        (self.bits.flag(), self.bits.read(6) as usize, self.bits.signed(level_bits))
    }
}
