//! The rule by which two pictures agree.

use acetate_scene::{Color, Image};
use anyhow::Result;

/// How two pictures of one size differ.
#[derive(Clone, Debug, Default)]
pub struct Comparison {
    /// For each pixel, the greatest difference of a channel.
    errors: Vec<u8>,
    /// For each pixel, whether it is wrong.
    pub wrong: Vec<bool>,
    /// How many are.
    pub wrong_count: u64,
    /// The greatest difference of a channel, in levels of 255.
    pub worst_error: u8,
    /// The mean difference of the colour channels.
    pub mean_error: f64,
}

impl Comparison {
    /// A pixel is wrong when a channel of either picture lies more than `tolerance` outside the
    /// range that the other takes within `slack` pixels.
    pub fn new(expected: &Image, actual: &Image, tolerance: u8, slack: u32) -> Self {
        let mut comparison = Self::default();
        let mut total = 0_u64;
        for ((ours, theirs), index) in actual.pixels().iter().zip(expected.pixels()).zip(0..) {
            if ours == theirs {
                comparison.errors.push(0);
                comparison.wrong.push(false);
                continue;
            }
            let errors: [u8; 4] = std::array::from_fn(|channel| ours[channel].abs_diff(theirs[channel]));
            let error = errors.into_iter().max().unwrap_or(0);
            total += errors[..3].iter().map(|&error| u64::from(error)).sum::<u64>();
            let place = (index % actual.width(), index / actual.width());
            let strays = |pixel, other| distance_from_range(pixel, other, place, slack) > tolerance;
            let is_wrong = error > tolerance && (strays(*ours, expected) || strays(*theirs, actual));
            comparison.errors.push(error);
            comparison.wrong.push(is_wrong);
            comparison.wrong_count += u64::from(is_wrong);
            comparison.worst_error = comparison.worst_error.max(error);
        }
        comparison.mean_error = total as f64 / (3 * actual.pixels().len().max(1)) as f64;
        comparison
    }

    /// The index of the pixel that differs most. Wrong pixels come before tolerated ones.
    pub fn worst_pixel(&self) -> Option<usize> {
        let differing = (0..self.errors.len()).rev().filter(|&index| self.errors[index] > 0);
        differing.max_by_key(|&index| (self.wrong[index], self.errors[index]))
    }

    /// Wrong pixels run from red to yellow, tolerated ones are blue, and equal ones are a dim copy, as in the report.
    pub fn heat_map(&self, actual: &Image) -> Image {
        let mut map = actual.clone();
        for ((pixel, &error), &is_wrong) in map.pixels_mut().iter_mut().zip(&self.errors).zip(&self.wrong) {
            let rising = |from: f32, by: f32| (from + by * (f32::from(error) / 255.0).sqrt()) as u8;
            let dim = (pixel[..3].iter().map(|&channel| u32::from(channel)).sum::<u32>() / 14) as u8;
            *pixel = match (error, is_wrong) {
                (0, _) => [dim, dim, dim, 255],
                (_, true) => [255, rising(30.0, 225.0), 50, 255],
                (_, false) => [30, rising(70.0, 110.0), rising(150.0, 105.0), 255],
            };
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

/// A PNG file, from which the very same premultiplied pixels can be read again.
pub fn encode_png(image: &Image) -> Result<Vec<u8>> {
    let straight: Vec<[u8; 4]> = image.pixels().iter().map(|&pixel| Color::from_premultiplied(pixel).into()).collect();
    encode_samples(image.width(), image.height(), png::ColorType::Rgba, straight.as_flattened())
}

pub(crate) fn encode_samples(width: u32, height: u32, color: png::ColorType, samples: &[u8]) -> Result<Vec<u8>> {
    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, width, height);
    encoder.set_color(color);
    encoder.write_header()?.write_image_data(samples)?;
    Ok(file)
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
        let wrong =
            |a: &[u8], b: &[u8], tolerance, slack| Comparison::new(&greys(a), &greys(b), tolerance, slack).wrong_count;
        assert_eq!([0, 1].map(|slack| wrong(&[0, 0, 200, 200], &[0, 100, 200, 200], 0, slack)), [1, 0]);
        assert_eq!(
            (wrong(&[0, 9, 0], &[0; 3], 8, 1), wrong(&[0; 3], &[0, 9, 0], 8, 1), wrong(&[0; 3], &[0, 9, 0], 9, 1)),
            (1, 1, 0)
        );
    }

    #[test]
    fn every_premultiplied_pixel_survives_a_png() {
        let pixels = (0..=255).flat_map(|alpha| (0..=255).map(move |value: u8| [value.min(alpha), 0, alpha, alpha]));
        let image = Image::from_pixels(256, 256, pixels.collect()).unwrap();
        assert_eq!(
            acetate_swf::decode_image(&encode_png(&image).unwrap(), &acetate::Limits::default()).unwrap(),
            image
        );
    }
}
