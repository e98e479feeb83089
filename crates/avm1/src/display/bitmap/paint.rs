//! The methods of `BitmapData` that paint on it.

use std::num::NonZeroUsize;

use acetate_render::{Background, PixelRect, Renderer, Target, View};
use acetate_scene::{BlendMode, Color, Image, Matrix, Node, Shape, Smoothing};

use super::{Surface, color_of, pixel_at, straight};
use crate::display::look::blend_mode;
use crate::display::measure::segments;
use crate::function::Call;
use crate::value::{Result, ok};
use crate::vm::Vm;

pub fn set_pixel(vm: &mut Vm, this: &Surface, call: &Call<'_>, sets_alpha: bool) -> Result {
    let (x, y, color) = (call.int(vm, 0)?, call.int(vm, 1)?, color_of(call.int(vm, 2)?));
    let area = PixelRect::new(x, y, x.saturating_add(1), y.saturating_add(1));
    this.rewrite(vm, area, |_, _, old| this.stored(Color { a: if sets_alpha { color.a } else { old[3] }, ..color }))?;
    ok(0)
}

pub fn fill_rect(vm: &mut Vm, this: &Surface, call: &Call<'_>) -> Result {
    let Some(area) = vm.pixel_rect(call.arg(0))? else { return ok(-1) };
    let pixel = this.stored(color_of(call.int(vm, 1)?));
    this.rewrite(vm, area, |_, _, _| pixel)?;
    ok(0)
}

pub fn flood_fill(vm: &mut Vm, this: &Surface, call: &Call<'_>) -> Result {
    let (x, y, new) = (call.int(vm, 0)?, call.int(vm, 1)?, this.stored(color_of(call.int(vm, 2)?)));
    let Some(old) = pixel_at(&this.bitmap.image(), x, y).filter(|&old| old != new) else { return ok(0) };
    let filled = this.bitmap.update(|image| {
        let (mut pending, mut filled, width) = (vec![(x, y)], 0, image.width() as usize);
        while let Some((x, y)) = pending.pop() {
            if pixel_at(image, x, y) == Some(old) {
                image.pixels_mut()[y as usize * width + x as usize] = new;
                let neighbours = [(x, y - 1), (x, y + 1), (x - 1, y), (x + 1, y)];
                pending.extend(neighbours.into_iter().filter(|&(x, y)| pixel_at(image, x, y) == Some(old)));
                filled += 1;
            }
        }
        filled
    });
    vm.spend(filled)?;
    ok(1)
}

pub fn color_transform(vm: &mut Vm, this: &Surface, call: &Call<'_>) -> Result {
    let Some(area) = vm.pixel_rect(call.arg(0))? else { return ok(-2) };
    let Some(transform) = vm.color_transform(call.arg(1)) else { return ok(-3) };
    // Flash takes a transform that only raises the alpha factor for one that does nothing.
    if transform.multiply[..3] != [256; 3] || transform.multiply[3] < 256 || transform.add != [0; 4] {
        this.rewrite(
            vm,
            area,
            |_, _, old| if old[3] == 0 { old } else { this.stored(transform.apply(straight(old).into())) },
        )?;
    }
    ok(-1)
}

pub fn renderer(vm: &mut Vm) -> Box<Renderer> {
    vm.displays.renderer.take().unwrap_or_else(|| {
        let mut renderer = Renderer::new(NonZeroUsize::MIN);
        renderer.set_cache_budget(8 << 20);
        Box::new(renderer)
    })
}

pub fn draw(vm: &mut Vm, this: &Surface, call: &Call<'_>) -> Result {
    let matrix = call.object(1).map_or(Ok(Matrix::IDENTITY), |_| vm.finite_matrix(call.arg(1)))?;
    let (color, blend) =
        (vm.color_transform(call.arg(2)).unwrap_or_default(), blend_mode(call.arg(3)).unwrap_or(BlendMode::NORMAL));
    let (clip, smoothing) =
        (vm.pixel_rect(call.arg(4))?, if call.truth(vm, 5) { Smoothing::AtHigh } else { Smoothing::Never });
    let mut image = Image::clone(&this.bitmap.image());
    vm.spend(1000 + image.pixels().len() / 8)?;
    let instance = call.object(0).and_then(|source| vm.instance(source));
    let root = match (instance, vm.bitmap(call.arg(0))) {
        (Some(id), _) => {
            vm.core.stage.refresh_subtree(id);
            vm.core.charge_stage_work();
            vm.core.stage.get(id).map(|instance| instance.node())
        }
        (_, bitmap) => {
            bitmap.map(|it| vm.core.stage.scene_mut().add(Node::with_shape(Shape::from_bitmap(it, smoothing))))
        }
    };
    let Some(root) = root else { return ok(-2) };
    // A clip that serves as a mask stays unseen here too.
    if vm.core.stage.scene().masked(root).is_some() {
        return ok(());
    }
    let layers =
        vm.weight(root, |node| node.shape.as_ref().map_or(0, |shape| shape.draws().len()) + 256 * node.filters.len());
    vm.core.budget.charge(layers * (image.pixels().len() / 2048) + 4 * vm.weight(root, segments));
    let (mut renderer, quality) = (renderer(vm), vm.core.quality);
    let scene = vm.core.stage.scene_mut();
    // The source's own place and look give way to the arguments.
    let own = scene[root].clone();
    scene[root] = Node { matrix, color, blend, visible: true, clip_depth: None, ..own.clone() };
    let view = View { background: Background::Keep, clip, quality, ..View::new(root) };
    let outcome = renderer.render(scene, &view, &mut Target::from(&mut image));
    if instance.is_some() {
        scene[root] = own
    } else {
        scene.remove(root)
    }
    vm.displays.renderer = Some(renderer);
    outcome?;
    if !this.transparent {
        image.pixels_mut().iter_mut().for_each(|pixel| pixel[3] = 255);
    }
    ok(this.bitmap.update(|old| *old = image))
}
