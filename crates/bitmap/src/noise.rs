//! `noise`, and `perlinNoise`, which is the turbulence function of SVG 1.1.

use acetate_scene::Pixel;

use crate::data::pixel_count;
use crate::pixel::ALPHA;
use crate::price::{self, Price};
use crate::{BitmapData, Channel};

/// The cells along each side of the lattice.
const CELLS: usize = 256;
/// Added to coordinates, so that they are positive.
const ORIGIN: f64 = 4096.0;

/// Which channels get noise. The other colours become 0, and alpha full.
#[derive(Clone, Copy, Debug)]
pub struct NoiseChannels {
    /// The sum of their [bits](Channel::bit).
    pub bits: u32,
    /// Whether red, green and blue share one level, whatever the bits say.
    pub is_grey: bool,
}

impl NoiseChannels {
    /// A pixel's levels. `level` is asked once for each that is noisy, with a count from 0.
    fn levels(self, has_alpha: bool, mut level: impl FnMut(usize) -> u8) -> [u8; 4] {
        let mut asked = 0;
        let mut next = || {
            asked += 1;
            level(asked - 1)
        };
        let wants = |channel: Channel| self.bits & channel.bit() != 0;
        let [red, green, blue] = if self.is_grey {
            [next(); 3]
        } else {
            [Channel::Red, Channel::Green, Channel::Blue].map(|channel| if wants(channel) { next() } else { 0 })
        };
        [red, green, blue, if has_alpha && wants(Channel::Alpha) { next() } else { u8::MAX }]
    }
}

/// The arguments of `perlinNoise`. Pairs are x and y.
#[derive(Clone, Debug)]
pub struct Perlin {
    /// The size of a cell of the first octave, in pixels.
    pub base: [f64; 2],
    /// An entry for each octave: how far it is shifted. See [`Perlin::MOST_OCTAVES`].
    pub offsets: Vec<[f64; 2]>,
    /// Picks the lattice.
    pub seed: i32,
    /// Whether opposite edges meet smoothly.
    pub stitches: bool,
    /// Whether octaves keep their sign. Otherwise it is turbulence.
    pub is_fractal: bool,
    /// What is filled.
    pub channels: NoiseChannels,
}

impl Perlin {
    /// Later octaves are too faint to change a level, and are left out.
    pub const MOST_OCTAVES: usize = 24;

    /// What filling `bitmap` will cost. It can be dear enough to be worth refusing beforehand.
    pub fn cost(&self, bitmap: &BitmapData) -> u64 {
        let mut channels = 0;
        self.channels.levels(bitmap.is_transparent(), |_| {
            channels += 1;
            0
        });
        let octaves = self.offsets.len().min(Self::MOST_OCTAVES) as u64;
        price::LATTICE + Price::SAMPLE.of(pixel_count(bitmap.rect()) * octaves * channels)
    }

    /// Cells to a pixel, along a side of `size` pixels.
    fn frequency(&self, axis: usize, size: f64) -> f64 {
        let base = self.base[axis].abs();
        let wanted = if base > 0.0 { 1.0 / base } else { 0.0 };
        if !self.stitches || wanted == 0.0 {
            return wanted;
        }
        // A whole number of cells has to fit.
        let low = (size * wanted).floor() / size;
        let high = (size * wanted).ceil() / size;
        if wanted / low < high / wanted { low } else { high }
    }

    /// Where pixel number `index` along an axis falls in the lattice, for each octave.
    fn crossings(&self, axis: usize, size: u32, index: i32) -> impl Iterator<Item = Crossing> {
        let size = f64::from(size);
        let frequency = self.frequency(axis, size);
        self.offsets.iter().zip(0..Self::MOST_OCTAVES).map(move |(offset, octave)| {
            let ratio = f64::from(1 << octave);
            let position = (f64::from(index) + offset[axis]) * frequency * ratio + ORIGIN;
            let period = (size * frequency).round() * ratio;
            let wrap = |cell: f64| if self.stitches && cell >= ORIGIN + period { cell - period } else { cell };
            let cells = [0.0, 1.0].map(|step| wrap(position.trunc() + step) as i64 as u8);
            Crossing { cells, fraction: position.fract() }
        })
    }
}

/// A place along one axis of the lattice.
#[derive(Clone, Copy)]
struct Crossing {
    /// The lines before and after it.
    cells: [u8; 2],
    /// How far it is from the first to the second.
    fraction: f64,
}

impl Crossing {
    fn mix(self, [before, after]: [f64; 2]) -> f64 {
        let t = self.fraction;
        before + t * t * (3.0 - 2.0 * t) * (after - before)
    }
}

/// Park and Miller's minimal standard generator.
struct Random(u64);

impl Random {
    const MULTIPLIER: u64 = 16_807;
    const MODULUS: u64 = 0x7fff_ffff;

    fn new(seed: i32) -> Self {
        Self(u64::from(seed.unsigned_abs()) + u64::from(seed <= 0))
    }

    fn below(&mut self, bound: usize) -> usize {
        self.0 = self.0 * Self::MULTIPLIER % Self::MODULUS;
        self.0 as usize % bound
    }
}

struct Lattice {
    order: [u8; CELLS],
    gradients: [[[f64; 2]; CELLS]; 4],
}

impl Lattice {
    fn new(seed: i32) -> Self {
        let mut random = Random::new(seed);
        let mut gradients = [[[0.0; 2]; CELLS]; 4];
        for gradient in gradients.as_flattened_mut() {
            let [x, y] = std::array::from_fn(|_| random.below(2 * CELLS) as f64 / CELLS as f64 - 1.0);
            let length = (x * x + y * y).sqrt();
            *gradient = [x / length, y / length];
        }
        let mut order = std::array::from_fn(|index| index as u8);
        for index in (1..CELLS).rev() {
            order.swap(index, random.below(CELLS));
        }
        Self { order, gradients }
    }

    fn noise(&self, channel: usize, x: Crossing, y: Crossing) -> f64 {
        let shuffled = |cell: u8| self.order[usize::from(cell)];
        let corner = |right: usize, down: usize| {
            let index = shuffled(shuffled(x.cells[right]).wrapping_add(y.cells[down]));
            let [slope_x, slope_y] = self.gradients[channel][usize::from(index)];
            (x.fraction - right as f64) * slope_x + (y.fraction - down as f64) * slope_y
        };
        y.mix([0, 1].map(|down| x.mix([corner(0, down), corner(1, down)])))
    }
}

impl BitmapData {
    /// `noise`, with levels from `low` to `high`.
    pub fn noise(&self, seed: i32, low: u8, high: u8, channels: NoiseChannels) {
        let mut random = Random::new(seed);
        let levels = usize::from(high.saturating_sub(low)) + 1;
        self.write(self.rect(), Price::SAMPLE, |_, _| {
            self.stored(channels.levels(self.is_transparent(), |_| low + random.below(levels) as u8))
        });
    }

    /// `perlinNoise`.
    pub fn perlin_noise(&self, perlin: &Perlin) {
        self.add_cost(perlin.cost(self));
        let lattice = Lattice::new(perlin.seed);
        let rect = self.rect();
        let columns: Vec<_> = (0..rect.right).flat_map(|x| perlin.crossings(0, rect.width(), x)).collect();
        self.write_rows(rect, Price::CONVERT, |start, pixels| {
            let row: Vec<_> = perlin.crossings(1, rect.height(), start.y).collect();
            for (x, pixel) in pixels.iter_mut().enumerate() {
                let level = |channel| {
                    let mut sum = if perlin.base.iter().any(|size| size.is_nan()) { f64::NAN } else { 0.0 };
                    let mut weight = 1.0;
                    for (&x, &y) in columns[x * row.len()..].iter().zip(&row) {
                        let noise = lattice.noise(channel, x, y) * weight;
                        sum += if perlin.is_fractal { noise } else { noise.abs() };
                        weight /= 2.0;
                    }
                    (if perlin.is_fractal { (sum * 255.0 + 255.5) / 2.0 } else { sum * 255.0 + 0.5 }) as u8
                };
                // Flash takes the levels for premultiplied ones.
                let levels: Pixel = perlin.channels.levels(self.is_transparent(), level);
                *pixel = levels.map(|level| level.min(levels[ALPHA]));
            }
        });
    }
}
