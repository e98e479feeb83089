//! The methods of `BitmapData` that take a rectangle of one bitmap to a point of another.

use acetate_render::{PixelRect, filter_bounds};
use acetate_scene::{Image, Pixel};

use super::{Surface, argb, color_of, extent, paint, pixel_at, straight};
use crate::function::Call;
use crate::value::{Result, ok};
use crate::vm::Vm;

/// A copy of the source's rectangle, and where it goes.
struct Transfer {
    pixels: Image,
    /// Where the copy lies in the destination.
    area: PixelRect,
    /// The point that the whole rectangle goes to, before the edges of the source cut it.
    point: [i32; 2],
    transparent: bool,
}

impl Transfer {
    fn new(source: &Surface, rect: PixelRect, point: [i32; 2]) -> Self {
        let image = source.bitmap.image();
        let cut = Some(rect.intersection(extent(&image))).filter(|it| !it.is_empty()).unwrap_or(PixelRect::EMPTY);
        let row =
            |y: i32| &image.pixels()[y as usize * image.width() as usize..][cut.left as usize..cut.right as usize];
        let pixels = (cut.top..cut.bottom).map(row).collect::<Vec<_>>().concat();
        let (left, top) = (point[0] + cut.left - rect.left, point[1] + cut.top - rect.top);
        Self {
            pixels: Image::from_pixels(cut.width(), cut.height(), pixels).unwrap_or_default(),
            area: PixelRect::new(left, top, left + cut.width() as i32, top + cut.height() as i32),
            point,
            transparent: source.transparent,
        }
    }

    /// `mix` gets the source's pixel, the destination's, and where that is.
    fn apply(&self, vm: &mut Vm, to: &Surface, mut mix: impl FnMut(Pixel, Pixel, [i32; 2]) -> Pixel) -> Result<()> {
        let source = |x, y| pixel_at(&self.pixels, x - self.area.left, y - self.area.top).unwrap_or_default();
        to.rewrite(vm, self.area, |x, y, old| mix(source(x, y), old, [x, y]))
    }
}

/// Reads the source, the rectangle and the point that all these methods begin with.
fn with_transfer(vm: &mut Vm, call: &Call<'_>, body: impl FnOnce(&mut Vm, Transfer) -> Result) -> Result {
    let Some(source) = vm.surface(call.arg(0)) else { return ok(if vm.is_bitmap_data(call.arg(0)) { -3 } else { -2 }) };
    let Some(rect) = vm.pixel_rect(call.arg(1))? else { return ok(-4) };
    let transfer = Transfer::new(&source, rect, vm.pixel_point(call.arg(2))?.unwrap_or_default());
    vm.spend(transfer.pixels.pixels().len() / 8)?;
    body(vm, transfer)
}

fn over(source: Pixel, below: Pixel) -> Pixel {
    std::array::from_fn(|i| source[i].saturating_add(((u32::from(below[i]) * (256 - u32::from(source[3]))) >> 8) as u8))
}

pub fn copy_pixels(vm: &mut Vm, this: &Surface, call: &Call<'_>) -> Result {
    with_transfer(vm, call, |vm, transfer| {
        let alphas =
            vm.surface(call.arg(3)).filter(|it| it.transparent && call.args.len() > 4).map(|it| it.bitmap.image());
        let ([left, top], merges) =
            (vm.pixel_point(call.arg(4))?.unwrap_or_default(), call.truth(vm, 5) || !this.transparent);
        transfer.apply(vm, this, |mut pixel, old, [x, y]| {
            if let Some(alphas) = &alphas {
                let (x, y) = (left + x - transfer.point[0], top + y - transfer.point[1]);
                let Some([.., alpha]) = pixel_at(alphas, x, y) else { return old };
                pixel = pixel.map(|it| ((u32::from(it) * (u32::from(alpha) + u32::from(alpha == 255))) >> 8) as u8);
                pixel[3] = if transfer.transparent { pixel[3] } else { alpha };
            }
            if merges { over(pixel, old) } else { pixel }
        })?;
        ok(0)
    })
}

pub fn scroll(vm: &mut Vm, this: &Surface, call: &Call<'_>) -> Result {
    let point = [call.int(vm, 0)?, call.int(vm, 1)?].map(|it| it.clamp(-1 << 24, 1 << 24));
    Transfer::new(this, this.extent(), point).apply(vm, this, |pixel, _, _| pixel)?;
    ok(0)
}

pub fn apply_filter(vm: &mut Vm, this: &Surface, call: &Call<'_>) -> Result {
    with_transfer(vm, call, |vm, transfer| {
        let Some(filters) = vm.filter(call.arg(3)).map(|filter| [filter]).filter(|_| !transfer.area.is_empty()) else {
            return ok(-1);
        };
        let reach = filter_bounds(&filters, transfer.area);
        vm.spend(reach.width() as usize * reach.height() as usize)?;
        let mut renderer = paint::renderer(vm);
        let pixels = renderer.filter_image(&transfer.pixels, &filters, &vm.core.limits);
        vm.displays.renderer = Some(renderer);
        let filtered = Transfer { pixels: pixels?, area: reach, ..transfer };
        filtered.apply(vm, this, |pixel, old, _| if this.transparent { pixel } else { over(pixel, old) })?;
        ok(0)
    })
}

pub fn copy_channel(vm: &mut Vm, this: &Surface, call: &Call<'_>) -> Result {
    with_transfer(vm, call, |vm, transfer| {
        let [from, to] = [call.int(vm, 3)?, call.int(vm, 4)?].map(|bit| [1, 2, 4, 8].iter().position(|&it| it == bit));
        let Some(to) = to else { return ok(-1) };
        transfer.apply(vm, this, |pixel, old, _| {
            let mut channels = straight(old);
            channels[to] = from.map_or(0, |from| straight(pixel)[from]);
            this.stored(channels.into())
        })?;
        ok(-1)
    })
}

pub fn merge(vm: &mut Vm, this: &Surface, call: &Call<'_>) -> Result {
    with_transfer(vm, call, |vm, transfer| {
        let shares = [call.int(vm, 3)?, call.int(vm, 4)?, call.int(vm, 5)?, call.int_or(vm, 6, 256)?];
        let shares = shares.map(|share| share.clamp(0, 256));
        transfer.apply(vm, this, |pixel, old, _| {
            let (new, old) = (straight(pixel).map(i32::from), straight(old).map(i32::from));
            let mix = |i: usize| ((new[i] * shares[i] + old[i] * (256 - shares[i])) >> 8) as u8;
            this.stored(std::array::from_fn::<_, 4, _>(mix).into())
        })?;
        ok(-1)
    })
}

pub fn palette_map(vm: &mut Vm, this: &Surface, call: &Call<'_>) -> Result {
    with_transfer(vm, call, |vm, transfer| {
        let mut tables = [16, 8, 0, 24].map(|shift| std::array::from_fn::<_, 256, _>(|level| (level as i32) << shift));
        for (table, list) in tables.iter_mut().zip(3..).filter_map(|(table, index)| Some((table, call.object(index)?)))
        {
            for (level, entry) in (0..).zip(table) {
                let element = vm.element(list, level)?.unwrap_or_default();
                *entry = vm.int(&element)?;
            }
        }
        transfer.apply(vm, this, |pixel, _, _| {
            let entries = tables.iter().zip(straight(pixel)).map(|(table, level)| table[usize::from(level)]);
            this.stored(color_of(entries.fold(0, i32::wrapping_add)))
        })?;
        ok(-1)
    })
}

pub fn threshold(vm: &mut Vm, this: &Surface, call: &Call<'_>) -> Result {
    with_transfer(vm, call, |vm, transfer| {
        let passes: fn(&u32, &u32) -> bool = match &*call.string(vm, 3)? {
            "==" => u32::eq,
            "!=" => u32::ne,
            "<=" => u32::le,
            ">" => u32::gt,
            ">=" => u32::ge,
            _ => u32::lt,
        };
        let (level, color) = (call.int(vm, 4)?, this.stored(color_of(call.int_or(vm, 5, 0)?)));
        let (mask, copies, mut count) = (call.int_or(vm, 6, -1)?, call.truth(vm, 7), 0);
        transfer.apply(vm, this, |pixel, old, _| {
            let passed = passes(&((argb(pixel) & mask) as u32), &((level & mask) as u32));
            count += i32::from(passed);
            if passed {
                color
            } else if copies {
                this.stored(straight(pixel).into())
            } else {
                old
            }
        })?;
        ok(count)
    })
}

/// The taps of a shift register of 2 bits and more that runs through every state but 0.
#[rustfmt::skip]
const TAPS: [u32; 25] = [
    0x3, 0x6, 0xc, 0x14, 0x30, 0x60, 0xb8, 0x110, 0x240, 0x500, 0xca0, 0x1b00, 0x3500, 0x6000, 0xb400, 0x1_2000,
    0x2_0400, 0x7_2000, 0x9_0000, 0x14_0000, 0x30_0000, 0x42_0000, 0xd8_0000, 0x120_0000, 0x388_0000,
];

/// Morton's dissolve, from Graphics Gems: the register's state is a row and a column.
pub fn dissolve(vm: &mut Vm, this: &Surface, call: &Call<'_>) -> Result {
    with_transfer(vm, call, |vm, transfer| {
        let (area, seed) = (transfer.area.intersection(this.extent()), call.int(vm, 3)?);
        let (width, height) = (area.width(), area.height());
        let [column_bits, row_bits] = [width, height].map(|side| side.next_power_of_two().ilog2());
        let taps = (column_bits + row_bits).checked_sub(2).and_then(|index| TAPS.get(index as usize));
        let Some(&taps) = taps.filter(|_| !area.is_empty()) else { return ok(seed) };
        let count = call.int_or(vm, 4, (width * height / 30) as i32)?.clamp(0, (width * height) as i32);
        let (fill, is_own) = (this.stored(color_of(call.int_or(vm, 5, 0)?)), call.arg(0) == &call.receiver);
        let period = (1 << (column_bits + row_bits)) - 1;
        let mut state = if seed as u32 > period { seed as u32 % period } else { seed as u32 }.max(1);
        let (mut chosen, mut left) = (vec![false; (width * height) as usize], count);
        chosen[0] = true;
        while left > 0 {
            let (x, y) = (state & ((1 << column_bits) - 1), state >> column_bits);
            if x < width && y < height {
                chosen[(y * width + x) as usize] = true;
                left -= 1;
            }
            state = (state >> 1) ^ if state & 1 == 1 { taps } else { 0 };
        }
        vm.spend(count as usize)?;
        transfer.apply(vm, this, |pixel, old, [x, y]| {
            match chosen[((y - area.top) * width as i32 + x - area.left) as usize] {
                true if is_own => fill,
                true => this.stored(straight(pixel).into()),
                false => old,
            }
        })?;
        ok(state)
    })
}
