//! The rule by which two pictures agree.

use std::borrow::Cow;

use acetate_render::PixelRect;
use acetate_scene::Image;
use anyhow::{Result, ensure};
use serde::Serialize;

/// A comparison looks at a square of this radius around each pixel that differs.
const MOST_SLACK: u32 = 16;

/// How far two pictures may differ and still agree.
#[derive(Clone, Debug, Default, Serialize)]
pub struct Tolerance {
    /// How many levels a channel may lie outside the other picture's range.
    pub levels: u8,
    /// Within how many pixels that range is taken.
    pub slack: u32,
    /// How many pixels may be wrong.
    pub max_wrong: u64,
    /// Why they need not be the same.
    pub reason: Option<String>,
}

impl Tolerance {
    /// Refuses a slack that is too large.
    pub fn validate(&self) -> Result<()> {
        ensure!(self.slack <= MOST_SLACK, "a slack is at most {MOST_SLACK}");
        Ok(())
    }

    /// What is wrong with a picture that differs so, if anything is.
    pub(crate) fn fault(&self, difference: &Difference) -> Option<String> {
        let Difference { wrong_count, .. } = *difference;
        (wrong_count > self.max_wrong).then(|| format!("{wrong_count} wrong pixels, {} allowed", self.max_wrong))
    }
}

/// A picture as it is compared: flattened onto white, unless alpha counts.
pub fn as_compared(image: &Image, transparent: bool) -> Cow<'_, Image> {
    if transparent || image.pixels().iter().all(|pixel| pixel[3] == 255) {
        return Cow::Borrowed(image);
    }
    let mut flat = image.clone();
    for pixel in flat.pixels_mut() {
        *pixel = pixel.map(|channel| channel.saturating_add(255 - pixel[3]));
    }
    Cow::Owned(flat)
}

/// What a [`Comparison`] comes to, without its pixels.
#[derive(Clone, Copy, Debug, Default)]
pub struct Difference {
    /// How many pixels are wrong.
    pub wrong_count: u64,
    /// How many were compared.
    pub pixel_count: u64,
    /// The greatest difference of a channel, in levels of 255.
    pub worst_error: u8,
    /// The mean difference of the colour channels.
    pub mean_error: f64,
    /// The column and row of the pixel that differs most. Wrong pixels come before tolerated ones.
    pub worst_pixel: Option<(i32, i32)>,
    /// The box around the wrong pixels.
    pub wrong_area: PixelRect,
}

/// How two pictures of one size differ.
#[derive(Clone, Debug)]
pub struct Comparison {
    /// For each pixel, the greatest difference of a channel.
    errors: Vec<u8>,
    /// For each pixel, whether it is wrong.
    wrong: Vec<bool>,
    /// What that comes to.
    pub difference: Difference,
}

impl Comparison {
    /// A pixel is wrong when a channel of either picture lies too far outside the range that the
    /// other takes nearby. Pictures of different sizes cannot be compared.
    pub fn new(expected: &Image, actual: &Image, tolerance: &Tolerance) -> Option<Self> {
        if (expected.width(), expected.height()) != (actual.width(), actual.height()) {
            return None;
        }
        let count = actual.pixels().len();
        let mut errors = vec![0; count];
        let mut wrong = vec![false; count];
        let mut difference = Difference { pixel_count: count as u64, ..Difference::default() };
        let mut total = 0_u64;
        let mut worst = (false, 0);
        let width = actual.width().max(1) as usize;
        let rows = actual.pixels().chunks(width).zip(expected.pixels().chunks(width)).enumerate();
        for (y, (our_row, their_row)) in rows.filter(|(_, (ours, theirs))| ours != theirs) {
            for x in (0..width).filter(|&x| our_row[x] != their_row[x]) {
                let ours = our_row[x];
                let theirs = their_row[x];
                let [red, green, blue, alpha] = [0, 1, 2, 3].map(|channel| ours[channel].abs_diff(theirs[channel]));
                let error = red.max(green).max(blue).max(alpha);
                total += u64::from(red) + u64::from(green) + u64::from(blue);
                let place = (x as u32, y as u32);
                let strays =
                    |pixel, other| distance_from_range(pixel, other, place, tolerance.slack) > tolerance.levels;
                let is_wrong = error > tolerance.levels
                    && (tolerance.slack == 0 || strays(ours, expected) || strays(theirs, actual));
                errors[y * width + x] = error;
                wrong[y * width + x] = is_wrong;
                difference.wrong_count += u64::from(is_wrong);
                difference.worst_error = difference.worst_error.max(error);
                if is_wrong {
                    let pixel = PixelRect::new(x as i32, y as i32, x as i32 + 1, y as i32 + 1);
                    difference.wrong_area = difference.wrong_area.union(pixel);
                }
                if (is_wrong, error) > worst {
                    worst = (is_wrong, error);
                    difference.worst_pixel = Some((x as i32, y as i32));
                }
            }
        }
        difference.mean_error = total as f64 / (3 * count.max(1)) as f64;
        Some(Self { errors, wrong, difference })
    }

    /// Wrong pixels run from red to yellow, tolerated ones are blue, and equal ones are transparent.
    pub(crate) fn marks(&self) -> Vec<[u8; 4]> {
        let mut marks = vec![[0; 4]; self.errors.len()];
        for (index, &error) in self.errors.iter().enumerate().filter(|(_, error)| **error > 0) {
            // In a few shades, the report's heat map packs far smaller.
            let heat = ((f32::from(error) / 255.0).sqrt() * 7.0).floor() / 7.0;
            let rising = |from: f32, by: f32| (from + by * heat) as u8;
            marks[index] = match self.wrong[index] {
                true => [255, rising(30.0, 225.0), 50, 255],
                false => [30, rising(70.0, 110.0), rising(150.0, 105.0), 255],
            };
        }
        marks
    }

    /// The pixels that differ, in colour, over a dim copy of the picture.
    pub fn heat_map(&self, actual: &Image) -> Image {
        let mut map = actual.clone();
        for (pixel, mark) in map.pixels_mut().iter_mut().zip(self.marks()) {
            let dim = (pixel[..3].iter().map(|&channel| u32::from(channel)).sum::<u32>() / 14) as u8;
            *pixel = if mark[3] > 0 { mark } else { [dim, dim, dim, 255] };
        }
        map
    }
}

fn distance_from_range(pixel: [u8; 4], other: &Image, (x, y): (u32, u32), slack: u32) -> u8 {
    let around = |centre: u32, length: u32| centre.saturating_sub(slack)..=(centre + slack).min(length - 1);
    let mut low = [255; 4];
    let mut high = [0; 4];
    for index in around(y, other.height()).flat_map(|y| around(x, other.width()).map(move |x| y * other.width() + x)) {
        for (channel, value) in other.pixels()[index as usize].into_iter().enumerate() {
            low[channel] = low[channel].min(value);
            high[channel] = high[channel].max(value);
        }
    }
    (0..4).map(|channel| pixel[channel].abs_diff(pixel[channel].clamp(low[channel], high[channel]))).max().unwrap_or(0)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn greys(levels: &[u8]) -> Image {
        Image::from_pixels(levels.len() as u32, 1, levels.iter().map(|&level| [level, level, level, 255]).collect())
            .unwrap()
    }

    #[test]
    fn slack_forgives_a_shifted_edge_but_not_a_lost_line() {
        let wrong = |a: &[u8], b: &[u8], levels, slack| {
            let tolerance = Tolerance { levels, slack, ..Tolerance::default() };
            Comparison::new(&greys(a), &greys(b), &tolerance).unwrap().difference.wrong_count
        };
        assert_eq!([0, 1].map(|slack| wrong(&[0, 0, 200, 200], &[0, 100, 200, 200], 0, slack)), [1, 0]);
        assert_eq!(
            (wrong(&[0, 9, 0], &[0; 3], 8, 1), wrong(&[0; 3], &[0, 9, 0], 8, 1), wrong(&[0; 3], &[0, 9, 0], 9, 1)),
            (1, 1, 0)
        );
    }
}
