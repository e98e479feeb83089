//! The methods of `BitmapData` that paint on it.

use acetate_avm2::{Args, Result, Value, Vm};
use acetate_bitmap::{BitmapData, DrawOptions, NoiseChannels, Perlin, PixelPoint};
use acetate_render::Quality;
use acetate_scene::{BlendMode, FlashMode, Matrix};

use super::{SharedPainter, area_argument, area_of, level, pixels};
use crate::{display, geom, graphics};

pub fn set_pixel(_: &mut Vm, data: &BitmapData, args: &Args) -> Result<Value> {
    data.set_rgb(args.int(0), args.int(1), args.uint(2));
    Ok(Value::UNDEFINED)
}

pub fn set_pixel_32(_: &mut Vm, data: &BitmapData, args: &Args) -> Result<Value> {
    data.set_argb(args.int(0), args.int(1), args.uint(2));
    Ok(Value::UNDEFINED)
}

pub fn fill_rect(vm: &mut Vm, data: &BitmapData, args: &Args) -> Result<Value> {
    data.fill_rect(area_argument(vm, args, 0, "rect")?, args.uint(1));
    Ok(Value::UNDEFINED)
}

pub fn flood_fill(_: &mut Vm, data: &BitmapData, args: &Args) -> Result<Value> {
    data.flood_fill(args.int(0), args.int(1), args.uint(2));
    Ok(Value::UNDEFINED)
}

pub fn scroll(_: &mut Vm, data: &BitmapData, args: &Args) -> Result<Value> {
    data.scroll(PixelPoint::new(args.int(0), args.int(1)));
    Ok(Value::UNDEFINED)
}

pub fn color_transform(vm: &mut Vm, data: &BitmapData, args: &Args) -> Result<Value> {
    let area = area_argument(vm, args, 0, "rect")?;
    let transform = vm.non_null(args.object(1), "colorTransform")?;
    data.color_transform(area, geom::color_transform_of(vm, transform));
    Ok(Value::UNDEFINED)
}

fn noise_channels(args: &Args, index: usize) -> NoiseChannels {
    NoiseChannels { bits: args.uint(index), is_grey: args.bool(index + 1) }
}

pub fn noise(_: &mut Vm, data: &BitmapData, args: &Args) -> Result<Value> {
    data.noise(args.int(0), level(args.uint(1)), level(args.uint(2)), noise_channels(args, 3));
    Ok(Value::UNDEFINED)
}

pub fn perlin_noise(vm: &mut Vm, data: &BitmapData, args: &Args) -> Result<Value> {
    let mut offsets = vec![[0.0; 2]; (args.uint(2) as usize).min(Perlin::MOST_OCTAVES)];
    for (offset, point) in offsets.iter_mut().zip(vm.elements(args.value(8))?) {
        if let Some(point) = point.as_object().filter(|&point| vm.is_instance(point, &geom::POINT)) {
            *offset = geom::fields(vm, point);
        }
    }
    let perlin = Perlin {
        base: geom::numbers(args),
        offsets,
        seed: args.int(3),
        stitches: args.bool(4),
        is_fractal: args.bool(5),
        channels: noise_channels(args, 6),
    };
    vm.core.budget.afford(perlin.cost(data))?;
    data.perlin_noise(&perlin);
    Ok(Value::UNDEFINED)
}

/// `draw`, and `drawWithQuality`, which has one more argument.
pub fn draw(vm: &mut Vm, data: &BitmapData, args: &Args) -> Result<Value> {
    let source = vm.non_null(args.object(0), "source")?;
    let options = DrawOptions {
        matrix: args.object(1).map_or(Matrix::IDENTITY, |matrix| geom::placement_of(vm, matrix)),
        color: args.object(2).map(|color| geom::color_transform_of(vm, color)).unwrap_or_default(),
        blend: args.string(3).map_or(Ok(BlendMode::NORMAL), |name| graphics::blend_mode(vm, name))?,
        clip: args.object(4).map(|clip| area_of(vm, clip)),
        quality: quality(vm, args)?,
    };
    let Some(id) = display::instance_if_any(vm, source) else {
        let source = pixels(vm, source)?;
        // Flash cannot do this with bare pixels, though it can with a `Bitmap` of them.
        if options.blend == FlashMode::Alpha.into() {
            return Ok(Value::UNDEFINED);
        }
        let (SharedPainter(painter), core) = vm.shared_and_core();
        painter.draw_bitmap(data, source.bitmap(), args.bool(5), &options, &core.limits)?;
        return Ok(Value::UNDEFINED);
    };
    let (SharedPainter(painter), core) = vm.shared_and_core();
    core.stage.refresh_scroll_rects();
    core.stage.refresh_subtree(id);
    core.charge_stage_work();
    if let Some(node) = core.stage.get(id).map(|instance| instance.node()) {
        painter.draw_node(data, core.stage.scene_mut(), node, &options)?;
    }
    Ok(Value::UNDEFINED)
}

fn quality(vm: &mut Vm, args: &Args) -> Result<Quality> {
    let Some(name) = args.string(6).map(|name| vm.text(name)) else { return Ok(vm.core.quality) };
    let found = display::QUALITIES.iter().find(|(known, _)| known.eq_ignore_ascii_case(&name));
    found.map(|&(_, quality)| quality).ok_or_else(|| vm.argument_error(2008, &["quality"]))
}
