//! `BitmapData.noise` and `perlinNoise`. The second is the turbulence function of SVG 1.1.

use acetate_scene::{Color, Pixel};

use super::Surface;
use crate::function::Call;
use crate::value::{Result, ok};
use crate::vm::Vm;

const LATTICE: usize = 256;
/// Added to coordinates, so that they are positive.
const ORIGIN: f64 = 4096.0;

/// Park and Miller's generator.
struct Random(u64);

impl Random {
    fn new(seed: i32) -> Self {
        Self(if seed <= 0 { u64::from(seed.unsigned_abs()) + 1 } else { seed as u64 })
    }

    fn below(&mut self, bound: u64) -> u64 {
        self.0 = self.0 * 16_807 % 0x7fff_ffff;
        self.0 % bound
    }
}

/// Fills the bitmap from `level`, which gets a pixel's place and counts the channels asked for.
fn fill(
    vm: &mut Vm,
    this: &Surface,
    channels: i32,
    is_grey: bool,
    store: fn([u8; 4]) -> Pixel,
    mut level: impl FnMut(i32, i32, usize) -> u8,
) -> Result {
    this.rewrite(vm, this.extent(), |x, y, _| {
        let mut asked = 0..;
        let mut next = |wanted: bool| wanted.then(|| level(x, y, asked.next().unwrap_or(0)));
        let [r, g, b] = if is_grey { [next(true); 3] } else { [1, 2, 4].map(|bit| next(channels & bit != 0)) }
            .map(|it| it.unwrap_or(0));
        store([r, g, b, next(channels & 8 != 0 && this.transparent).unwrap_or(255)])
    })?;
    ok(0)
}

pub fn white(vm: &mut Vm, this: &Surface, call: &Call<'_>) -> Result {
    let (mut random, low, high) = (
        Random::new(call.int(vm, 0)?),
        call.int_or(vm, 1, 0)?.clamp(0, 255) as u8,
        call.int_or(vm, 2, 255)?.clamp(0, 255) as u8,
    );
    let (channels, is_grey) = (call.int_or(vm, 3, 7)?, call.truth(vm, 4));
    fill(
        vm,
        this,
        channels,
        is_grey,
        |levels| Color::from(levels).premultiplied(),
        |_, _, _| low + random.below(u64::from(high.saturating_sub(low)) + 1) as u8,
    )
}

struct Lattice {
    order: [usize; LATTICE],
    gradients: [[[f64; 2]; LATTICE]; 4],
}

impl Lattice {
    fn new(seed: i32) -> Self {
        let (mut random, size) = (Random::new(seed), LATTICE as u64);
        let gradients = [[(); LATTICE]; 4].map(|channel| {
            channel.map(|()| {
                let [x, y] = [(); 2].map(|()| random.below(2 * size) as f64 / size as f64 - 1.0);
                [x, y].map(|it| it / (x * x + y * y).sqrt())
            })
        });
        let mut order = std::array::from_fn(|index| index);
        (1..LATTICE).rev().for_each(|index| order.swap(index, random.below(size) as usize));
        Self { order, gradients }
    }

    /// With `period`, the lattice repeats after that many cells.
    fn noise(&self, channel: usize, point: [f64; 2], period: Option<[f64; 2]>) -> f64 {
        let fraction = point.map(|it| (it + ORIGIN).fract());
        let cell = |axis: usize, step: f64| {
            let cell = (point[axis] + ORIGIN).trunc() + step;
            let wraps = period.filter(|period| cell >= ORIGIN + period[axis]);
            wraps.map_or(cell, |period| cell - period[axis]) as i64 as usize % LATTICE
        };
        let corner = |x: f64, y: f64| {
            let gradient = self.gradients[channel][self.order[(self.order[cell(0, x)] + cell(1, y)) % LATTICE]];
            (fraction[0] - x) * gradient[0] + (fraction[1] - y) * gradient[1]
        };
        let mix = |t: f64, a: f64, b: f64| a + t * t * (3.0 - 2.0 * t) * (b - a);
        let row = |y| mix(fraction[0], corner(0.0, y), corner(1.0, y));
        mix(fraction[1], row(0.0), row(1.0))
    }
}

pub fn perlin(vm: &mut Vm, this: &Surface, call: &Call<'_>) -> Result {
    let (base, octaves, lattice) = (call.numbers::<2>(vm)?, call.int(vm, 2)? as u32, Lattice::new(call.int(vm, 3)?));
    let (stitches, is_fractal, channels, is_grey) =
        (call.truth(vm, 4), call.truth(vm, 5), call.int_or(vm, 6, 7)?, call.truth(vm, 7));
    // Later octaves are too faint to change a level.
    let mut offsets = vec![[0.0; 2]; octaves.min(24) as usize];
    for (index, offset) in (0..).zip(&mut offsets) {
        if let Some(point) = call.object(8).map(|list| vm.element(list, index)).transpose()?.flatten() {
            *offset = vm.numeric_fields(&point, ["x", "y"])?;
        }
    }
    let size = [this.extent().width(), this.extent().height()].map(f64::from);
    vm.spend((size[0] * size[1]) as usize * offsets.len())?;
    let frequency = [0, 1].map(|axis| {
        let wanted = if base[axis].abs() > 0.0 { 1.0 / base[axis].abs() } else { 0.0 };
        let [low, high] = [f64::floor, f64::ceil].map(|round| round(size[axis] * wanted) / size[axis]);
        if !stitches || wanted == 0.0 {
            wanted
        } else if wanted / low < high / wanted {
            low
        } else {
            high
        }
    });
    // Flash takes the levels for premultiplied ones.
    fill(
        vm,
        this,
        channels,
        is_grey,
        |levels| levels.map(|level| level.min(levels[3])),
        |x, y, channel| {
            let octave = |(index, offset): (usize, &[f64; 2])| {
                let ratio = f64::from(1 << index);
                let point = [0, 1].map(|axis| (f64::from([x, y][axis]) + offset[axis]) * frequency[axis] * ratio);
                let period = stitches.then(|| [0, 1].map(|axis| (size[axis] * frequency[axis]).round() * ratio));
                let noise = lattice.noise(channel, point, period) / ratio;
                if is_fractal { noise } else { noise.abs() }
            };
            let sum: f64 = offsets.iter().enumerate().map(octave).sum();
            (if is_fractal { (sum * 255.0 + 255.5) / 2.0 } else { sum * 255.0 + 0.5 }) as u8
        },
    )
}
