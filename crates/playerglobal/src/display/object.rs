//! `DisplayObject`: its place in the tree and in the plane. Its look is in `graphics/look.rs`.

use acetate_avm2::{Args, NativeClass, Object, Result, Value, Vm, field, native};
use acetate_scene::{BoundsKind, twips};
use acetate_stage::{Axis, InstanceId, Stage};

use super::links::{self, DisplayState, instance, object_of, parent_of, root_of};
use super::{measure, stage_instance, stage_object};

pub static I_BITMAP_DRAWABLE: NativeClass = NativeClass::new("interface flash.display.IBitmapDrawable", &[]);

pub static DISPLAY_OBJECT: NativeClass = NativeClass::new(
    "abstract class flash.display.DisplayObject extends EventDispatcher implements IBitmapDrawable",
    &[
        native("new()", |_, _, _| Ok(Value::UNDEFINED)),
        field("property accessibilityProperties: AccessibilityProperties"),
        field("private var data: Object"),
        native("get metaData(): Object", |vm, this, _| Ok(vm.field(this, "data"))),
        native("set metaData(data: Object): void", |vm, this, args| {
            vm.set_field(this, "data", args.value(0)).map(Value::from)
        }),
        native("get name(): String", name),
        native("set name(value: String): void", set_name),
        native("get parent(): DisplayObjectContainer", |vm, this, _| {
            let id = instance(vm, this)?;
            match parent_of(vm, id) {
                Some(parent) if parent == stage_instance(vm) => stage_object(vm).map(Value::from),
                parent => Ok(parent.and_then(|parent| object_of(vm, parent)).into()),
            }
        }),
        native("get root(): DisplayObject", |vm, this, _| instance(vm, this).map(|id| root_of(vm, id).into())),
        native("get stage(): Stage", |vm, this, _| {
            let id = instance(vm, this)?;
            if vm.core.stage.is_on_stage(id) { stage_object(vm).map(Value::from) } else { Ok(Value::NULL) }
        }),
        native("get loaderInfo(): LoaderInfo", |vm, this, _| {
            let id = instance(vm, this)?;
            Ok(root_of(vm, id).and_then(|root| vm.state::<DisplayState>(root)?.loader_info).into())
        }),
        native("get x(): Number", |vm, this, _| read(vm, this, |stage, id| stage.position(id, Axis::X))),
        native("get y(): Number", |vm, this, _| read(vm, this, |stage, id| stage.position(id, Axis::Y))),
        native("set x(value: Number): void", |vm, this, args| set_position(vm, this, args, Axis::X)),
        native("set y(value: Number): void", |vm, this, args| set_position(vm, this, args, Axis::Y)),
        native("get scaleX(): Number", |vm, this, _| read(vm, this, |stage, id| scale(stage, id, Axis::X))),
        native("get scaleY(): Number", |vm, this, _| read(vm, this, |stage, id| scale(stage, id, Axis::Y))),
        native("set scaleX(value: Number): void", |vm, this, args| {
            write(vm, this, |stage, id| stage.set_scale(id, Axis::X, args.number(0) * 100.0))
        }),
        native("set scaleY(value: Number): void", |vm, this, args| {
            write(vm, this, |stage, id| stage.set_scale(id, Axis::Y, args.number(0) * 100.0))
        }),
        native("get rotation(): Number", |vm, this, _| read(vm, this, |stage, id| stage.decomposition(id).degrees())),
        native("set rotation(value: Number): void", |vm, this, args| {
            write(vm, this, |stage, id| stage.set_rotation(id, args.number(0)))
        }),
        native("get width(): Number", |vm, this, _| read(vm, this, |stage, id| size(stage, id, Axis::X))),
        native("get height(): Number", |vm, this, _| read(vm, this, |stage, id| size(stage, id, Axis::Y))),
        native("set width(value: Number): void", |vm, this, args| set_size(vm, this, args, Axis::X)),
        native("set height(value: Number): void", |vm, this, args| set_size(vm, this, args, Axis::Y)),
        native("get alpha(): Number", |vm, this, _| read(vm, this, |stage, id| stage.alpha(id))),
        native("set alpha(value: Number): void", |vm, this, args| {
            write(vm, this, |stage, id| stage.set_alpha(id, args.number(0)))
        }),
        native("get visible(): Boolean", |vm, this, _| {
            read(vm, this, |stage, id| stage.node(id).is_some_and(|node| node.visible))
        }),
        native("set visible(value: Boolean): void", |vm, this, args| {
            write(vm, this, |stage, id| stage.set_visible(id, args.bool(0)))
        }),
        native("get mouseX(): Number", |vm, this, _| read(vm, this, |stage, id| stage.local_pointer(id).x)),
        native("get mouseY(): Number", |vm, this, _| read(vm, this, |stage, id| stage.local_pointer(id).y)),
        native("getBounds(targetCoordinateSpace: DisplayObject): Rectangle", |vm, this, args| {
            measure::get_bounds(vm, this, args, BoundsKind::WithStrokes)
        }),
        native("getRect(targetCoordinateSpace: DisplayObject): Rectangle", |vm, this, args| {
            measure::get_bounds(vm, this, args, BoundsKind::EdgesOnly)
        }),
        native("localToGlobal(point: Point): Point", |vm, this, args| {
            measure::map_point(vm, this, args, measure::local_to_global)
        }),
        native("globalToLocal(point: Point): Point", |vm, this, args| {
            measure::map_point(vm, this, args, measure::global_to_local)
        }),
        native("hitTestObject(obj: DisplayObject): Boolean", measure::hit_test_object),
        native("hitTestPoint(x: Number, y: Number, shapeFlag: Boolean = false): Boolean", measure::hit_test_point),
    ],
)
.and(crate::graphics::LOOK)
.on_allocate(links::allocate);

/// Asks the stage about an object's instance, and pays for that.
#[inline]
pub(super) fn read<T: Into<Value>>(
    vm: &mut Vm,
    this: Object,
    ask: impl FnOnce(&mut Stage, InstanceId) -> T,
) -> Result<Value> {
    let id = instance(vm, this)?;
    let answer = ask(&mut vm.core.stage, id);
    vm.core.charge_stage_work();
    Ok(answer.into())
}

/// Changes an object's instance. The stage itself cannot be moved or hidden.
#[inline]
fn write(vm: &mut Vm, this: Object, change: impl FnOnce(&mut Stage, InstanceId)) -> Result<Value> {
    if instance(vm, this)? == stage_instance(vm) {
        return Err(vm.illegal_operation_error(2071, &[]));
    }
    read(vm, this, change)
}

fn name(vm: &mut Vm, this: Object, _: &Args) -> Result<Value> {
    let id = instance(vm, this)?;
    let name = vm.core.stage.node(id).filter(|_| id != stage_instance(vm)).map(|node| node.name.clone());
    Ok(name.map(|name| vm.new_string(name)).into())
}

fn set_name(vm: &mut Vm, this: Object, args: &Args) -> Result<Value> {
    let id = instance(vm, this)?;
    let name = vm.non_null(args.string(0), "name")?;
    let is_placed = vm.core.stage.get(id).is_some_and(|instance| !instance.is_placed_by_script());
    let is_loaded = id != stage_instance(vm) && root_of(vm, id) == Some(this);
    if is_placed || is_loaded {
        return Err(vm.illegal_operation_error(2078, &[]));
    }
    let name = vm.text(name);
    vm.reserve(name.len())?;
    write(vm, this, |stage, id| stage.set_name(id, &name))
}

fn set_position(vm: &mut Vm, this: Object, args: &Args, axis: Axis) -> Result<Value> {
    let pixels = if args.number(0).is_nan() { 0.0 } else { args.number(0) };
    write(vm, this, |stage, id| stage.set_position(id, axis, pixels))
}

fn scale(stage: &Stage, id: InstanceId, axis: Axis) -> f64 {
    stage.decomposition(id).percent(axis) / 100.0
}

fn size(stage: &mut Stage, id: InstanceId, axis: Axis) -> f64 {
    let matrix = stage.node(id).map(|node| node.content_matrix()).unwrap_or_default();
    twips::round(axis.length_of(stage.bounds(id, matrix, BoundsKind::WithStrokes)))
}

/// A negative size is passed over, and so is NaN.
fn set_size(vm: &mut Vm, this: Object, args: &Args, axis: Axis) -> Result<Value> {
    let size = args.number(0);
    write(vm, this, |stage, id| {
        if size >= 0.0 {
            stage.set_size(id, axis, size);
        }
    })
}
