//! The methods of `BitmapData` that paint on it.

use acetate_bitmap::{BitmapData, DrawOptions, NoiseChannels, Perlin, PixelPoint};
use acetate_scene::{BlendMode, Matrix};

use super::{FAILED, level};
use crate::display::look::blend_mode;
use crate::function::Call;
use crate::value::{Result, ok};
use crate::vm::Vm;

/// Red, green and blue.
const COLOR_CHANNELS: i32 = 7;

pub fn set_pixel(vm: &mut Vm, this: &BitmapData, call: &Call<'_>, set: fn(&BitmapData, i32, i32, u32)) -> Result {
    set(this, call.int(vm, 0)?, call.int(vm, 1)?, call.int(vm, 2)? as u32);
    ok(0)
}

pub fn fill_rect(vm: &mut Vm, this: &BitmapData, call: &Call<'_>) -> Result {
    let Some(area) = vm.pixel_rect(call.arg(0))? else { return ok(FAILED) };
    this.fill_rect(area, call.int(vm, 1)? as u32);
    ok(0)
}

pub fn flood_fill(vm: &mut Vm, this: &BitmapData, call: &Call<'_>) -> Result {
    let has_changed = this.flood_fill(call.int(vm, 0)?, call.int(vm, 1)?, call.int(vm, 2)? as u32);
    ok(i32::from(has_changed))
}

pub fn scroll(vm: &mut Vm, this: &BitmapData, call: &Call<'_>) -> Result {
    this.scroll(PixelPoint::new(call.int(vm, 0)?, call.int(vm, 1)?));
    ok(0)
}

pub fn color_transform(vm: &mut Vm, this: &BitmapData, call: &Call<'_>) -> Result {
    let Some(area) = vm.pixel_rect(call.arg(0))? else { return ok(-2) };
    let Some(transform) = vm.color_transform(call.arg(1)) else { return ok(-3) };
    this.color_transform(area, transform);
    // Flash gives this for success too.
    ok(FAILED)
}

fn noise_channels(vm: &mut Vm, call: &Call<'_>, index: usize) -> Result<NoiseChannels> {
    Ok(NoiseChannels { bits: call.int_or(vm, index, COLOR_CHANNELS)? as u32, is_grey: call.truth(vm, index + 1) })
}

pub fn noise(vm: &mut Vm, this: &BitmapData, call: &Call<'_>) -> Result {
    let seed = call.int(vm, 0)?;
    let low = level(call.int_or(vm, 1, 0)?);
    let high = level(call.int_or(vm, 2, 255)?);
    this.noise(seed, low, high, noise_channels(vm, call, 3)?);
    ok(0)
}

pub fn perlin_noise(vm: &mut Vm, this: &BitmapData, call: &Call<'_>) -> Result {
    let mut perlin = Perlin {
        base: call.numbers(vm)?,
        offsets: vec![[0.0; 2]; (call.int(vm, 2)? as usize).min(Perlin::MOST_OCTAVES)],
        seed: call.int(vm, 3)?,
        stitches: call.truth(vm, 4),
        is_fractal: call.truth(vm, 5),
        channels: noise_channels(vm, call, 6)?,
    };
    if let Some(points) = call.object(8) {
        for (index, offset) in (0..).zip(&mut perlin.offsets) {
            if let Some(point) = vm.element(points, index)? {
                *offset = vm.numeric_fields(&point, ["x", "y"])?;
            }
        }
    }
    vm.core.budget.afford(perlin.cost(this))?;
    this.perlin_noise(&perlin);
    ok(0)
}

pub fn draw(vm: &mut Vm, this: &BitmapData, call: &Call<'_>) -> Result {
    let options = DrawOptions {
        matrix: if call.object(1).is_some() { vm.finite_matrix(call.arg(1))? } else { Matrix::IDENTITY },
        color: vm.color_transform(call.arg(2)).unwrap_or_default(),
        blend: blend_mode(call.arg(3)).unwrap_or(BlendMode::NORMAL),
        clip: vm.pixel_rect(call.arg(4))?,
        quality: vm.core.quality,
    };
    if let Some(source) = vm.bitmap_data(call.arg(0)) {
        let smooths = call.truth(vm, 5);
        return ok(vm.displays.painter.draw_bitmap(this, source.bitmap(), smooths, &options, &vm.core.limits)?);
    }
    let Some(id) = call.object(0).and_then(|source| vm.instance(source)) else { return ok(-2) };
    vm.core.stage.refresh_subtree(id);
    vm.core.charge_stage_work();
    let Some(node) = vm.core.stage.get(id).map(|instance| instance.node()) else { return ok(-2) };
    ok(vm.displays.painter.draw_node(this, vm.core.stage.scene_mut(), node, &options)?)
}
