//! How an instance looks: its blend mode, filters and grids, `flash.geom.Transform`, and `Color`.

use acetate_scene::{BlendMode, ColorTransform, FlashMode, Matrix, Node, Rect, twips};
use acetate_script::number::to_i32;
use acetate_stage::InstanceId;

use super::on_instance;
use crate::color::{opaque, rgb_of};
use crate::function::Call;
use crate::heap::{Data, Obj, Tracer};
use crate::library::{method, name_of, properties};
use crate::properties::flags;
use crate::value::{Result, Value, ok};
use crate::vm::Vm;

properties! {
    pub enum LookProperty {
        TabIndex = "tabIndex" since 6,
        BlendMode = "blendMode" since 8,
        CacheAsBitmap = "cacheAsBitmap" since 8,
        Filters = "filters" since 8,
        Scale9Grid = "scale9Grid" since 8,
        OpaqueBackground = "opaqueBackground" since 8,
        ScrollRect = "scrollRect" since 8,
        Transform = "transform" since 8,
    }
}

properties! {
    enum TransformProperty {
        Matrix = "matrix",
        ConcatenatedMatrix = "concatenatedMatrix",
        ColorTransform = "colorTransform" since 8,
        ConcatenatedColorTransform = "concatenatedColorTransform" since 8,
        PixelBounds = "pixelBounds",
    }
}

/// The fields of `Color.getTransform`: a factor in percent and an offset for each channel.
const COLOR_FIELDS: [[&str; 2]; 4] = [["ra", "rb"], ["ga", "gb"], ["ba", "bb"], ["aa", "ab"]];
/// In the order of their numbers, from 1.
#[rustfmt::skip]
const BLEND_MODES: [(&str, FlashMode); 14] = [
    ("normal", FlashMode::Normal), ("layer", FlashMode::Layer), ("multiply", FlashMode::Multiply),
    ("screen", FlashMode::Screen), ("lighten", FlashMode::Lighten), ("darken", FlashMode::Darken),
    ("difference", FlashMode::Difference), ("add", FlashMode::Add), ("subtract", FlashMode::Subtract),
    ("invert", FlashMode::Invert), ("alpha", FlashMode::Alpha), ("erase", FlashMode::Erase),
    ("overlay", FlashMode::Overlay), ("hardlight", FlashMode::HardLight),
];

/// The clip that a `Transform` belongs to.
struct TransformOf(Obj);

impl Data for TransformOf {
    fn trace(&self, tracer: &mut Tracer) {
        tracer.objects([self.0]);
    }
}

pub fn install(vm: &mut Vm) {
    let transform = vm.class("flash.geom.Transform", |vm, call| {
        let Some(clip) = call.object(0).filter(|&clip| vm.instance(clip).is_some()) else { return Ok(Value::Null) };
        ok(vm.heap.attach(call.this, TransformOf(clip)))
    });
    vm.accessors::<TransformProperty>(transform.prototype, 0, transform_property);

    let color = vm.class("Color", |vm, call| ok(vm.define(call.this, "target", call.arg(0).clone(), flags::CONSTANT)));
    vm.numbered_methods(
        color.prototype,
        flags::CONSTANT,
        (700, 0),
        &[
            method("setRGB", |vm, call| {
                let [_, r, g, b] = call.int(vm, 0)?.to_be_bytes().map(i16::from);
                recolor(vm, call, |_, old| {
                    Ok(ColorTransform { multiply: [0, 0, 0, old.multiply[3]], add: [r, g, b, old.add[3]] })
                })
            }),
            method("setTransform", |vm, call| recolor(vm, call, |vm, old| read_color_fields(vm, call.object(0), old))),
            method("getRGB", |vm, call| {
                ok(color_target(vm, call)?
                    .map(|(_, color)| color.add[..3].iter().fold(0, |rgb, &it| rgb << 8 | i32::from(it))))
            }),
            method("getTransform", |vm, call| {
                let Some((_, color)) = color_target(vm, call)? else { return ok(()) };
                let values = (0..4).flat_map(|i| [f64::from(color.multiply[i]) * 100.0 / 256.0, color.add[i].into()]);
                ok(vm.new_record(COLOR_FIELDS.as_flattened().iter().copied().zip(values.map(Value::from))))
            }),
        ],
    );
}

pub fn add_properties(vm: &mut Vm, prototype: Obj, flags: u16) {
    vm.accessors::<LookProperty>(prototype, flags, on_instance!(property));
}

pub fn property(vm: &mut Vm, id: InstanceId, call: &Call<'_>) -> Result {
    match call.args.first() {
        None => get_property(vm, id, call.property()),
        Some(value) => set_property(vm, id, call.property(), value).map(Value::from),
    }
}

pub fn get_property(vm: &mut Vm, id: InstanceId, property: LookProperty) -> Result {
    let Some(node) = vm.core.stage.node(id) else { return ok(()) };
    match property {
        LookProperty::TabIndex => ok(vm.core.stage.get(id).and_then(|instance| instance.tab_index)),
        LookProperty::BlendMode => {
            ok(if let BlendMode::Flash(mode) = node.blend { name_of(&BLEND_MODES, mode) } else { None })
        }
        LookProperty::CacheAsBitmap => ok(node.is_cached()),
        LookProperty::Filters => {
            let filters: Vec<_> = node.filters.clone().iter().map(|filter| vm.new_filter(filter).into()).collect();
            ok(vm.new_array(filters))
        }
        LookProperty::Scale9Grid => node.scaling_grid.map_or(ok(()), |grid| vm.new_rectangle(grid)),
        LookProperty::ScrollRect => node.scroll_rect.map_or(ok(()), |rect| vm.new_rectangle(rect)),
        LookProperty::OpaqueBackground => ok(node.opaque_background.map(rgb_of)),
        LookProperty::Transform => {
            let object = vm.object_for(id);
            vm.make_with("Transform", [object])
        }
    }
}

pub fn blend_mode(value: &Value) -> Option<BlendMode> {
    let mode = match value {
        Value::Undefined | Value::Null => BLEND_MODES.first(),
        Value::Number(number) => BLEND_MODES.get(usize::from(to_i32(*number) as u8).saturating_sub(1)),
        Value::Str(name) => BLEND_MODES.iter().find(|mode| *mode.0 == **name),
        _ => None,
    };
    mode.map(|mode| BlendMode::Flash(mode.1))
}

pub fn set_property(vm: &mut Vm, id: InstanceId, property: LookProperty, value: &Value) -> Result<()> {
    let change = |vm: &mut Vm, change: &mut dyn FnMut(&mut Node)| _ = vm.core.stage.node_mut(id).map(change);
    let rectangle = |vm: &mut Vm, round: fn(f64) -> f64| -> Result<Option<Rect>> {
        let rect = value.as_object().map(|_| vm.rectangle(value)).transpose()?;
        let rect = rect.map(|it| [it.left, it.top, it.right - it.left, it.bottom - it.top].map(round));
        Ok(rect.map(|[x, y, width, height]| Rect::from_xywh(x, y, width, height)))
    };
    match property {
        LookProperty::TabIndex => {
            let number = (!value.is_nothing()).then(|| vm.number(value)).transpose()?;
            let is_index = !number.is_some_and(f64::is_nan) || vm.core.stage.field(id).is_some();
            match vm.core.stage.get_mut(id) {
                Some(instance) if is_index => instance.tab_index = number.map(to_i32),
                // On a clip or a button that has no index, anything else makes an ordinary property.
                Some(instance) if instance.tab_index.is_none() => {
                    let object = vm.object_for(id);
                    vm.define(object, "tabIndex", value.clone(), 0);
                }
                _ => {}
            }
        }
        LookProperty::BlendMode => change(vm, &mut |node| node.blend = blend_mode(value).unwrap_or(node.blend)),
        LookProperty::CacheAsBitmap => {
            let cached = vm.truth(value);
            change(vm, &mut |node| node.cache_as_bitmap = cached);
        }
        LookProperty::Filters => {
            let list = value.as_object().map_or(Ok(Vec::new()), |list| vm.elements(list))?;
            let filters: Vec<_> = list.iter().filter_map(|filter| vm.filter(filter)).take(u8::MAX.into()).collect();
            vm.core.stage.transform(id, |node| node.filters = filters);
        }
        LookProperty::Scale9Grid => {
            rectangle(vm, twips::truncate).map(|grid| change(vm, &mut |node| node.scaling_grid = grid))?
        }
        LookProperty::ScrollRect => {
            rectangle(vm, |it| to_i32(it).into()).map(|rect| change(vm, &mut |node| node.scroll_rect = rect))?
        }
        LookProperty::OpaqueBackground => {
            let rgb = (!value.is_nothing()).then(|| vm.int(value)).transpose()?;
            change(vm, &mut |node| node.opaque_background = rgb.map(opaque));
        }
        LookProperty::Transform => {
            let source =
                value.as_object().and_then(|it| transformed_clip(vm, it)).and_then(|it| vm.core.stage.node(it));
            if let Some(look) = source.map(|node| (node.matrix, node.color)) {
                vm.core.stage.transform(id, |node| (node.matrix, node.color) = look);
            }
        }
    }
    Ok(())
}

fn transformed_clip(vm: &mut Vm, transform: Obj) -> Option<InstanceId> {
    vm.instance(vm.heap.data::<TransformOf>(transform)?.0)
}

fn transform_property(vm: &mut Vm, call: &Call<'_>) -> Result {
    let Some(id) = transformed_clip(vm, call.this) else { return ok(()) };
    let Some((matrix, color)) = vm.core.stage.node(id).map(|node| (node.matrix, node.color)) else { return ok(()) };
    let snapped = |matrix: Matrix| Matrix { tx: twips::round(matrix.tx), ty: twips::round(matrix.ty), ..matrix };
    match (call.property(), call.args.first()) {
        (TransformProperty::Matrix, None) => vm.new_matrix(snapped(matrix)),
        (TransformProperty::Matrix, Some(value @ &Value::Object(object)))
            if ["a", "b", "c", "d", "tx", "ty"].iter().all(|&it| vm.has(object, it)) =>
        {
            let Matrix { a, b, c, d, tx, ty } = vm.matrix(value)?;
            let [a, b, c, d] = [a, b, c, d].map(|it| if it.is_finite() { f64::from(it as f32) } else { 0.0 });
            ok(vm
                .core
                .stage
                .transform(id, |node| node.matrix = Matrix::new(a, b, c, d, twips::truncate(tx), twips::truncate(ty))))
        }
        (TransformProperty::ConcatenatedMatrix, None) => vm.new_matrix(snapped(vm.core.stage.world_matrix(id))),
        (TransformProperty::ColorTransform, None) => vm.new_color_transform(color),
        (TransformProperty::ColorTransform, Some(value)) => {
            ok(vm.color_transform(value).map(|color| vm.core.stage.transform(id, |node| node.color = color)))
        }
        (TransformProperty::ConcatenatedColorTransform, None) => {
            let nodes = vm.core.stage.ancestry(id).filter_map(|id| vm.core.stage.node(id));
            vm.new_color_transform(nodes.fold(ColorTransform::IDENTITY, |inner, node| node.color * inner))
        }
        (TransformProperty::PixelBounds, None) => {
            let bounds = Some(vm.world_bounds(id)).filter(|it| !it.is_empty()).unwrap_or(Rect::new(0.0, 0.0, 0.0, 0.0));
            vm.new_rectangle(Rect::new(
                bounds.left.floor(),
                bounds.top.floor(),
                bounds.right.ceil(),
                bounds.bottom.ceil(),
            ))
        }
        _ => ok(()),
    }
}

/// A `Color` looks its target up anew each time.
fn color_target(vm: &mut Vm, call: &Call<'_>) -> Result<Option<(InstanceId, ColorTransform)>> {
    let target = vm.get(call.this, "target")?;
    let start = vm.target_or_root();
    let id = vm.instance_in(&target, start)?;
    Ok(id.and_then(|id| Some((id, vm.core.stage.node(id)?.color))))
}

fn recolor(
    vm: &mut Vm,
    call: &Call<'_>,
    change: impl FnOnce(&mut Vm, ColorTransform) -> Result<ColorTransform>,
) -> Result {
    let Some((id, old)) = color_target(vm, call)? else { return ok(()) };
    let color = change(vm, old)?;
    ok(vm.core.stage.transform(id, |node| node.color = color))
}

/// What `fields` lacks stays as it is in `color`.
fn read_color_fields(vm: &mut Vm, fields: Option<Obj>, mut color: ColorTransform) -> Result<ColorTransform> {
    let Some(fields) = fields else { return Ok(color) };
    for (channel, [factor, offset]) in COLOR_FIELDS.into_iter().enumerate() {
        if vm.own(fields, factor.into()).is_some() {
            color.multiply[channel] = to_i32(vm.get_number(fields, factor)? * 2.56) as i16;
        }
        if vm.own(fields, offset.into()).is_some() {
            color.add[channel] = vm.get_int(fields, offset)? as i16;
        }
    }
    Ok(color)
}
