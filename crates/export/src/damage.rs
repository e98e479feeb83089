//! Where a frame may differ from the one before.

use std::ops::Range;

use acetate::PixelRect;

/// The rows in a band. A PNG pays for a code table in each, and compresses all of one that has changed.
pub const BAND: usize = 32;

/// For each band of a picture, the columns that may have changed.
#[derive(Clone)]
pub struct Damage {
    picture: PixelRect,
    bands: Vec<PixelRect>,
}

impl Damage {
    pub fn whole((width, height): (u32, u32)) -> Self {
        let picture = PixelRect::new(0, 0, width as i32, height as i32);
        let mut damage = Self { picture, bands: vec![PixelRect::EMPTY; (height as usize).div_ceil(BAND)] };
        damage.add(picture);
        damage
    }

    pub fn clear(&mut self) {
        self.bands.fill(PixelRect::EMPTY);
    }

    pub fn add(&mut self, rect: PixelRect) {
        let rect = rect.intersection(self.picture);
        for (band, top) in self.bands.iter_mut().zip((0..).step_by(BAND)) {
            *band = band.union(rect.intersection(PixelRect { top, bottom: top + BAND as i32, ..self.picture }));
        }
    }

    pub fn merge(&mut self, other: &Self) {
        for (ours, &theirs) in self.bands.iter_mut().zip(&other.bands) {
            *ours = ours.union(theirs);
        }
    }

    pub fn is_empty(&self) -> bool {
        self.bands.iter().all(PixelRect::is_empty)
    }

    pub fn touches_band(&self, band: usize) -> bool {
        !self.bands[band].is_empty()
    }

    /// The damaged stretch of each row that has one, from the top down, as indices of the picture's pixels.
    pub fn spans(&self) -> impl Iterator<Item = Range<usize>> {
        self.bands.iter().filter(|band| !band.is_empty()).flat_map(|band| {
            let row_starts = (band.top..band.bottom).map(|y| y as usize * self.picture.width() as usize);
            row_starts.map(|start| start + band.left as usize..start + band.right as usize)
        })
    }
}
