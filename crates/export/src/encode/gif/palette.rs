//! Cutting a picture's colours down to a palette.
//!
//! The group of colours with the most error is split until there are 255. A flat fill has so many
//! pixels that it ends up alone or nearly so, and stays true; with 255 colours or fewer, all do.

use rustc_hash::FxHashMap;

type Rgb = [u8; 3];

/// The index of pixels that have no colour.
pub const NO_COLOR: u8 = 0;

#[derive(Clone, Copy)]
struct Color {
    rgb: Rgb,
    pixels: u32,
    number: u32,
}

/// The colours of a picture, numbered as they are met.
#[derive(Default)]
pub struct Histogram {
    numbers: FxHashMap<u32, u32>,
    colors: Vec<Color>,
}

impl Histogram {
    /// Counts some pixels, and gives the number of their colour.
    #[inline]
    pub fn add(&mut self, rgb: Rgb, pixels: u32) -> u32 {
        let number = *self.numbers.entry(u32::from_le_bytes([rgb[0], rgb[1], rgb[2], 0])).or_insert_with(|| {
            let number = self.colors.len() as u32;
            self.colors.push(Color { rgb, pixels: 0, number });
            number
        });
        self.colors[number as usize].pixels += pixels;
        number
    }

    /// A palette, and each numbered colour's index in it.
    pub fn quantize(mut self) -> (Vec<Rgb>, Vec<u8>) {
        let mut indices = vec![NO_COLOR; self.colors.len()];
        let mut groups = Vec::new();
        if !self.colors.is_empty() {
            groups.push(Group::new(&mut self.colors));
        }
        while groups.len() < 255 {
            let error = |index: &usize| groups[*index].error.iter().sum::<u64>();
            let divisible = (0..groups.len()).filter(|&index| groups[index].colors.len() > 1);
            let Some(worst) = divisible.max_by_key(error) else { break };
            let halves = groups.swap_remove(worst).split();
            groups.extend(halves);
        }
        let mut palette = vec![[0; 3]];
        for (group, index) in groups.iter().zip(1..=u8::MAX) {
            palette.push(group.sums.map(|sum| ((2 * sum + group.pixels) / (2 * group.pixels)) as u8));
            for color in &*group.colors {
                indices[color.number as usize] = index;
            }
        }
        (palette, indices)
    }
}

/// Colours that are to share an index.
struct Group<'a> {
    colors: &'a mut [Color],
    pixels: u64,
    sums: [u64; 3],
    /// The summed squared error of each channel, in 65,536ths. It is 0 only where all colours agree.
    error: [u64; 3],
}

impl<'a> Group<'a> {
    fn new(colors: &'a mut [Color]) -> Self {
        let mut pixels = 0;
        let mut sums = [0; 3];
        let mut squares = [0; 3];
        for color in &*colors {
            pixels += u64::from(color.pixels);
            for (channel, value) in color.rgb.map(u64::from).into_iter().enumerate() {
                sums[channel] += value * u64::from(color.pixels);
                squares[channel] += value * value * u64::from(color.pixels);
            }
        }
        let error = [0, 1, 2].map(|channel| {
            let spread = u128::from(squares[channel]) * u128::from(pixels) - u128::from(sums[channel]).pow(2);
            ((spread << 16) / u128::from(pixels)) as u64
        });
        Self { colors, pixels, sums, error }
    }

    /// Parts two or more colours at the mean of the channel with the most error.
    fn split(self) -> [Self; 2] {
        let channel = (0..3).max_by_key(|&channel| self.error[channel]).unwrap_or(0);
        let mean = self.sums[channel].div_ceil(self.pixels);
        let mut middle = 0;
        for index in 0..self.colors.len() {
            let is_low = u64::from(self.colors[index].rgb[channel]) < mean;
            self.colors.swap(middle, index);
            middle += usize::from(is_low);
        }
        let (low, high) = self.colors.split_at_mut(middle);
        [Self::new(low), Self::new(high)]
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_flat_fill_stays_true_among_thousands_of_other_colours() {
        let mut histogram = super::Histogram::default();
        let ramp = (0..=255).flat_map(|red| (0..40).map(move |green| [red, green, 200]));
        let ramp: Vec<_> = ramp.map(|color| (color, histogram.add(color, 1))).collect();
        let fill = histogram.add([99, 20, 190], 20_000);
        let (palette, indices) = histogram.quantize();
        let shown = |number: u32| palette[usize::from(indices[number as usize])];
        assert_eq!((palette.len(), shown(fill)), (256, [99, 20, 190]));
        assert!(!indices.contains(&super::NO_COLOR));
        for (color, number) in ramp {
            assert!(color.iter().zip(shown(number)).all(|(&a, b)| a.abs_diff(b) <= 10));
        }
    }
}
