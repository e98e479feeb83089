//! `Transform`: a view of one display object's matrices and colour.

use acetate_avm2::{Args, NativeClass, Object, Result, State, Tracer, Value, Vm, field, native};
use acetate_render::Quality;
use acetate_scene::{ColorTransform, Matrix, Matrix3D, Point, Rect, twips};
use acetate_stage::InstanceId;

use super::color_transform::new_color_transform;
use super::matrix_3d::{Elements, MATRIX_3D, matrix_3d_of, new_matrix_3d};
use super::perspective::{projection_of, set_projection};
use super::{color_transform_of, new_matrix, new_rectangle, placement_of, single};
use crate::display;

pub static TRANSFORM: NativeClass = NativeClass::new(
    "class flash.geom.Transform",
    &[
        field("private var displayObject: DisplayObject"),
        native("new(displayObject: DisplayObject)", |vm, this, args| {
            let owner = vm.non_null(args.object(0), "displayObject")?;
            vm.set_slot(this, OWNER, owner).map(Value::from)
        }),
        native("get matrix(): Matrix", |vm, this, _| {
            let id = instance(vm, this)?;
            if vm.core.stage.matrix_3d(id).is_some() {
                Ok(Value::NULL)
            } else {
                new_matrix(vm, vm.core.stage.matrix(id))
            }
        }),
        native("set matrix(value: Matrix): void", set_matrix),
        native("get matrix3D(): Matrix3D", get_matrix_3d),
        native("set matrix3D(m: Matrix3D): void", set_matrix_3d),
        native("get colorTransform(): ColorTransform", |vm, this, _| {
            let id = instance(vm, this)?;
            new_color_transform(vm, color(vm, id))
        }),
        native("set colorTransform(value: ColorTransform): void", |vm, this, args| {
            let id = instance(vm, this)?;
            let color = vm.non_null(args.object(0), "colorTransform").map(|it| color_transform_of(vm, it))?;
            vm.core.stage.transform(id, |node| node.color = color);
            Ok(Value::UNDEFINED)
        }),
        native("get concatenatedColorTransform(): ColorTransform", |vm, this, _| {
            let id = instance(vm, this)?;
            let all = vm.core.stage.containers(id).fold(ColorTransform::IDENTITY, |inner, id| color(vm, id) * inner);
            new_color_transform(vm, all)
        }),
        native("get concatenatedMatrix(): Matrix", |vm, this, _| {
            let id = instance(vm, this)?;
            if vm.core.stage.matrix_3d(id).is_some() {
                return Ok(Value::NULL);
            }
            let Matrix { a, b, c, d, tx, ty } = to_window(vm, id) * vm.core.stage.world_matrix(id);
            new_matrix(vm, Matrix::new(single(a), single(b), single(c), single(d), twips::round(tx), twips::round(ty)))
        }),
        native("get perspectiveProjection(): PerspectiveProjection", |vm, this, _| {
            owner(vm, this).and_then(|owner| projection_of(vm, owner))
        }),
        native("set perspectiveProjection(pm: PerspectiveProjection): void", |vm, this, args| {
            owner(vm, this).and_then(|owner| set_projection(vm, owner, args.object(0)))
        }),
        native("get pixelBounds(): Rectangle", pixel_bounds),
        native("getRelativeMatrix3D(relativeTo: DisplayObject): Matrix3D", |vm, this, args| {
            let id = instance(vm, this)?;
            let other = vm.non_null(args.object(0), "relativeTo")?;
            let other = display::instance(vm, other)?;
            let stage = &vm.core.stage;
            match stage.matrix_3d(id).and(stage.world_matrix_3d(other).inverse()) {
                Some(into_other) => new_matrix_3d(vm, into_other * stage.world_matrix_3d(id)),
                None => Ok(Value::NULL),
            }
        }),
    ],
);

const OWNER: u32 = 0;

/// On a display object: the `Matrix3D` that is live for it.
#[derive(Default)]
struct LiveMatrix(Option<Object>);

impl State for LiveMatrix {
    fn trace(&self, tracer: &mut Tracer) {
        tracer.mark(self.0);
    }
}

/// `owner.transform`.
pub fn new_transform(vm: &mut Vm, owner: Object) -> Result<Value> {
    vm.construct_native(&TRANSFORM, &[owner.into()]).map(Value::from)
}

/// `owner.transform = transform`.
pub fn copy_transform(vm: &mut Vm, owner: Object, transform: Object) -> Result<Value> {
    let source = instance(vm, transform)?;
    let id = display::instance(vm, owner)?;
    let color = color(vm, source);
    match vm.core.stage.matrix_3d(source) {
        Some(matrix) => vm.core.stage.set_matrix_3d(id, matrix),
        None => flatten(vm, owner, vm.core.stage.matrix(source))?,
    }
    vm.core.stage.transform(id, |node| node.color = color);
    Ok(Value::UNDEFINED)
}

fn owner(vm: &mut Vm, this: Object) -> Result<Object> {
    vm.slot(this, OWNER).as_object().ok_or_else(|| vm.null_error(Value::NULL))
}

fn instance(vm: &mut Vm, this: Object) -> Result<InstanceId> {
    let owner = owner(vm, this)?;
    display::instance(vm, owner)
}

fn color(vm: &Vm, id: InstanceId) -> ColorTransform {
    vm.core.stage.node(id).map(|node| node.color).unwrap_or_default()
}

/// From the stage to the window. For what is off the stage, Flash divides by the samples in a pixel, but has
/// never gone from twips to those.
fn to_window(vm: &Vm, id: InstanceId) -> Matrix {
    if vm.core.stage.is_on_stage(id) {
        return vm.core.stage.viewport.matrix();
    }
    let samples = match vm.core.quality {
        Quality::Low => 1.0,
        Quality::Medium => 2.0,
        Quality::High | Quality::Best => 4.0,
    };
    Matrix::scale(twips::PER_PIXEL / samples, twips::PER_PIXEL / samples)
}

/// Flash rounds the near edges towards 0, and has only a point for a text field.
fn pixel_bounds(vm: &mut Vm, this: Object, _: &Args) -> Result<Value> {
    let id = instance(vm, this)?;
    let stage = &mut vm.core.stage;
    let bounds = match stage.field(id) {
        Some(_) => Rect::EMPTY.including(stage.local_to_global(id, Point::default())),
        None => stage.world_bounds(id),
    };
    if bounds.is_empty() {
        return new_rectangle(vm, Rect::EMPTY);
    }
    let Rect { left, top, right, bottom } = to_window(vm, id).apply_rect(bounds);
    new_rectangle(vm, Rect::new(left.trunc() + 0.0, top.trunc() + 0.0, right.ceil(), bottom.ceil()))
}

/// Lets go of the object's live matrix, which keeps its present value.
fn release(vm: &mut Vm, owner: Object) {
    if let Some(live) = vm.existing_state_mut::<LiveMatrix>(owner).and_then(|live| live.0.take()) {
        let matrix = matrix_3d_of(vm, live);
        vm.set_state(live, Elements { matrix, ..Elements::default() });
    }
}

fn bind(vm: &mut Vm, owner: Object, live: Object, was_assigned: bool) {
    let matrix = matrix_3d_of(vm, live);
    vm.set_state(live, Elements { matrix, owner: Some(owner), was_assigned });
    vm.set_state(owner, LiveMatrix(Some(live)));
}

fn flatten(vm: &mut Vm, owner: Object, matrix: Matrix) -> Result<()> {
    let id = display::instance(vm, owner)?;
    release(vm, owner);
    vm.core.stage.set_matrix(id, matrix);
    Ok(())
}

/// `null` puts the object in 3D, where it is.
fn set_matrix(vm: &mut Vm, this: Object, args: &Args) -> Result<Value> {
    let owner = owner(vm, this)?;
    let id = display::instance(vm, owner)?;
    match args.object(0) {
        Some(matrix) => flatten(vm, owner, placement_of(vm, matrix))?,
        None if vm.core.stage.matrix_3d(id).is_some() => {}
        None => vm.core.stage.set_matrix_3d(id, Matrix3D::from(vm.core.stage.matrix(id))),
    }
    Ok(Value::UNDEFINED)
}

fn get_matrix_3d(vm: &mut Vm, this: Object, _: &Args) -> Result<Value> {
    let owner = owner(vm, this)?;
    let id = display::instance(vm, owner)?;
    if vm.core.stage.matrix_3d(id).is_none() {
        return Ok(Value::NULL);
    }
    if let Some(&LiveMatrix(Some(live))) = vm.state(owner) {
        return Ok(live.into());
    }
    let live = vm.construct_native(&MATRIX_3D, &[])?;
    bind(vm, owner, live, false);
    Ok(live.into())
}

/// `null` puts the object back in 2D, at its parent's origin.
fn set_matrix_3d(vm: &mut Vm, this: Object, args: &Args) -> Result<Value> {
    let owner = owner(vm, this)?;
    let id = display::instance(vm, owner)?;
    let Some(live) = args.object(0) else { return flatten(vm, owner, Matrix::IDENTITY).map(Value::from) };
    let matrix = matrix_3d_of(vm, live);
    match vm.state::<Elements>(live) {
        Some(&Elements { owner: Some(other), was_assigned: true, .. }) if other != owner => {
            return Err(vm.argument_error(2189, &[]));
        }
        Some(Elements { owner: Some(_), .. }) => {}
        _ => {
            release(vm, owner);
            bind(vm, owner, live, true);
        }
    }
    vm.core.stage.set_matrix_3d(id, matrix);
    Ok(Value::UNDEFINED)
}
