//! Motion vectors and what they predict: H.263, 6.1 and F.2.

use super::macroblock::{MacroblockReader, Prediction};
use crate::plane::{Block, Vector};
use crate::{Error, Plane};

/// The vectors of the luma blocks in one row of macroblocks, and of those just above it.
pub(super) struct VectorField {
    /// Three rows of blocks, with a zero vector at each end.
    rows: [Vec<Vector>; 3],
    is_top: bool,
}

impl VectorField {
    pub fn new(columns: usize) -> Self {
        Self { rows: [(); 3].map(|()| vec![Vector::default(); 2 * columns + 2]), is_top: true }
    }

    pub fn start_row(&mut self, row: usize) {
        self.rows.swap(0, 2);
        self.is_top = row == 0;
    }

    pub fn set_all(&mut self, column: usize, vector: Vector) {
        for row in &mut self.rows[1..] {
            row[2 * column + 1..][..2].fill(vector);
        }
    }

    /// Reads a macroblock's vectors, and gives those of its six blocks.
    pub fn read(
        &mut self,
        reader: &mut MacroblockReader<'_>,
        prediction: Prediction,
        column: usize,
    ) -> Result<[Vector; 6], Error> {
        let mut vectors = [Vector::default(); 6];
        match prediction {
            Prediction::Intra => self.set_all(column, Vector::default()),
            Prediction::OneVector => {
                vectors.fill(self.read_one(reader, column, 0)?);
                self.set_all(column, vectors[0]);
            }
            Prediction::FourVectors => {
                for (block, vector) in vectors[..4].iter_mut().enumerate() {
                    *vector = self.read_one(reader, column, block)?;
                }
            }
        }
        let chroma = Vector {
            x: chroma_component(vectors[..4].iter().map(|vector| vector.x).sum()),
            y: chroma_component(vectors[..4].iter().map(|vector| vector.y).sum()),
        };
        vectors[4..].fill(chroma);
        Ok(vectors)
    }

    /// A vector is coded as its difference from the median of three neighbours.
    fn read_one(&mut self, reader: &mut MacroblockReader<'_>, column: usize, block: usize) -> Result<Vector, Error> {
        let x = 2 * column + 1 + block % 2;
        let y = 1 + block / 2;
        let left = self.rows[y][x - 1];
        let predicted = if self.is_top && y == 1 {
            left
        } else {
            let above = self.rows[y - 1][x];
            let diagonal = self.rows[y - 1][[x + 2, x + 1, x + 1, x - 1][block]];
            Vector { x: median(left.x, above.x, diagonal.x), y: median(left.y, above.y, diagonal.y) }
        };
        let vector =
            Vector { x: reader.read_vector_component(predicted.x)?, y: reader.read_vector_component(predicted.y)? };
        self.rows[y][x] = vector;
        Ok(vector)
    }
}

fn median(a: i32, b: i32, c: i32) -> i32 {
    a.min(b).max(a.max(b).min(c))
}

/// From the sum of four luma components. Most fractions become a half.
fn chroma_component(sum: i32) -> i32 {
    let fraction = match sum & 15 {
        0..=2 => 0,
        3..=13 => 1,
        _ => 2,
    };
    2 * (sum >> 4) + fraction
}

/// The block that a vector points to. Between samples it is their mean.
#[inline]
pub(super) fn predict(reference: &Plane, left: usize, top: usize, vector: Vector) -> Block<u8> {
    let left = left as i32 + (vector.x >> 1);
    let top = top as i32 + (vector.y >> 1);
    let shifted = |x, y| reference.window::<8, 8>(left + x, top + y);
    let mut block = shifted(0, 0);
    let samples = block.as_flattened_mut();
    match (vector.x & 1, vector.y & 1) {
        (0, 0) => {}
        (1, 1) => {
            let others = [shifted(1, 0), shifted(0, 1), shifted(1, 1)];
            for (index, sample) in samples.iter_mut().enumerate() {
                let at = |other: usize| u16::from(others[other].as_flattened()[index]);
                *sample = ((u16::from(*sample) + at(0) + at(1) + at(2) + 2) / 4) as u8;
            }
        }
        (x, y) => {
            for (sample, &other) in samples.iter_mut().zip(shifted(x, y).as_flattened()) {
                *sample = ((u16::from(*sample) + u16::from(other) + 1) >> 1) as u8;
            }
        }
    }
    block
}
