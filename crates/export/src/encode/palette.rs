//! Cutting a picture's colours down to a palette.
//!
//! The group of colours with the most error is split until there are 255. A flat fill has so many
//! pixels that it ends up alone or nearly so, and stays true; with 255 colours or fewer, all do.

use rustc_hash::FxHashMap;

type Rgb = [u8; 3];

/// The index of pixels that have no colour.
pub const NO_COLOR: u8 = 0;

/// Colours, each with its number of pixels.
struct Group<'a> {
    colors: &'a mut [(Rgb, u32)],
    mean: [f64; 3],
    /// The summed squared error of each channel.
    error: [f64; 3],
}

impl<'a> Group<'a> {
    fn new(colors: &'a mut [(Rgb, u32)]) -> Self {
        let sum = |term: &dyn Fn(Rgb) -> f64| {
            colors.iter().map(|&(color, count)| term(color) * f64::from(count)).sum::<f64>()
        };
        let pixels = sum(&|_| 1.0);
        let mean = [0, 1, 2].map(|channel| sum(&|color| color[channel].into()) / pixels);
        let error = [0, 1, 2].map(|channel| sum(&|color| (f64::from(color[channel]) - mean[channel]).powi(2)));
        Self { colors, mean, error }
    }

    fn split(self) -> [Self; 2] {
        let channel = (0..3).max_by(|&a, &b| self.error[a].total_cmp(&self.error[b])).unwrap_or(0);
        self.colors.sort_unstable_by_key(|(color, _)| color[channel]);
        let middle = self.colors.partition_point(|(color, _)| f64::from(color[channel]) < self.mean[channel]);
        let (low, high) = self.colors.split_at_mut(middle.clamp(1, self.colors.len() - 1));
        [Self::new(low), Self::new(high)]
    }
}

/// A palette, and each pixel's index in it.
pub fn quantize(pixels: &[Option<Rgb>]) -> (Vec<Rgb>, Vec<u8>) {
    let runs = || pixels.chunk_by(|a, b| a == b).map(|run| (run[0], run.len()));
    let mut table: FxHashMap<Rgb, u32> = FxHashMap::default();
    for (color, length) in runs().filter_map(|(color, length)| Some((color?, length))) {
        *table.entry(color).or_default() += length as u32;
    }
    let mut colors: Vec<_> = table.iter().map(|(&color, &count)| (color, count)).collect();
    let mut groups: Vec<_> = (!colors.is_empty()).then(|| Group::new(&mut colors)).into_iter().collect();
    while groups.len() < 255 {
        let error = |index: &usize| groups[*index].error.iter().sum::<f64>();
        let divisible = (0..groups.len()).filter(|&index| groups[index].colors.len() > 1);
        let Some(worst) = divisible.max_by(|a, b| error(a).total_cmp(&error(b))) else { break };
        let halves = groups.swap_remove(worst).split();
        groups.extend(halves);
    }
    let mut palette = vec![[0; 3]];
    for (group, index) in groups.iter().zip(1..) {
        palette.push(group.mean.map(|mean| mean.round() as u8));
        table.extend(group.colors.iter().map(|&(color, _)| (color, index)));
    }
    let index = |color: Option<Rgb>| color.map_or(NO_COLOR, |color| table[&color] as u8);
    (palette, runs().flat_map(|(color, length)| std::iter::repeat_n(index(color), length)).collect())
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_flat_fill_stays_true_among_thousands_of_other_colours() {
        let ramp = (0..=255).flat_map(|red| (0..40).map(move |green| Some([red, green, 200])));
        let pixels: Vec<_> = ramp.chain(std::iter::repeat_n(Some([99, 20, 190]), 20_000)).chain([None]).collect();
        let (palette, indices) = super::quantize(&pixels);
        assert_eq!(
            (palette.len(), palette[usize::from(indices[20_000])], indices.last()),
            (256, [99, 20, 190], Some(&0))
        );
        for (pixel, &index) in pixels.iter().flatten().zip(&indices) {
            assert!(pixel.iter().zip(palette[usize::from(index)]).all(|(&a, b)| a.abs_diff(b) <= 10));
        }
    }
}
