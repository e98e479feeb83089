//! `PerspectiveProjection`. One that was read from a display object is a view of that object's own.

use acetate_avm2::{NativeClass, Object, Result, State, Tracer, Value, Vm, native, number};
use acetate_scene::{Matrix3D, Perspective, Point};

use super::matrix_3d::new_matrix_3d;
use super::{new_point, point_of, single};
use crate::display;

pub static PERSPECTIVE_PROJECTION: NativeClass = NativeClass::new(
    "class flash.geom.PerspectiveProjection",
    &[
        native("get fieldOfView(): Number", |vm, this, _| Ok(lens(vm, this).field_of_view.into())),
        native("set fieldOfView(fieldOfViewAngleInDegrees: Number): void", |vm, this, args| {
            let field_of_view = args.number(0);
            if field_of_view <= 0.0 || field_of_view >= 180.0 {
                return Err(vm.argument_error(2182, &[]));
            }
            set_lens(vm, this, Lens { field_of_view, ..lens(vm, this) })
        }),
        native("get focalLength(): Number", |vm, this, _| Ok(focal_length(vm, this).into())),
        native("set focalLength(value: Number): void", |vm, this, args| {
            if args.number(0) <= 0.0 {
                return Err(vm.argument_error(2186, &[&number::format(args.number(0))]));
            }
            let field_of_view = (2.0 * libm::atan(stage_width(vm, this) / 2.0 / args.number(0))).to_degrees();
            set_lens(vm, this, Lens { field_of_view, ..lens(vm, this) })
        }),
        native("get projectionCenter(): Point", |vm, this, _| new_point(vm, lens(vm, this).center)),
        native("set projectionCenter(p: Point): void", |vm, this, args| {
            let center = vm.non_null(args.object(0), "point")?;
            let center = point_of(vm, center)?;
            set_lens(vm, this, Lens { center, ..lens(vm, this) })
        }),
        native("toMatrix3D(): Matrix3D", |vm, this, _| {
            let focal_length = focal_length(vm, this);
            let mut matrix = Matrix3D::scale([focal_length, focal_length, 1.0]);
            matrix.columns[2][3] = 1.0;
            matrix.columns[3][3] = 0.0;
            new_matrix_3d(vm, matrix)
        }),
    ],
);

/// The state of a projection that stands alone, and of a display object that has one.
#[derive(Clone, Copy)]
struct Lens {
    field_of_view: f64,
    center: Point,
}

impl State for Lens {}

/// The display object whose projection this is.
struct Owner(Object);

impl State for Owner {
    fn trace(&self, tracer: &mut Tracer) {
        tracer.mark(self.0);
    }
}

/// `transform.perspectiveProjection`. The stage and the main timeline always have one.
pub fn projection_of(vm: &mut Vm, owner: Object) -> Result<Value> {
    let id = display::instance(vm, owner)?;
    let top = display::stage_instance(vm);
    let stage = &vm.core.stage;
    let is_main = stage.parent(id) == Some(top) && stage.get(id).is_some_and(|it| it.definition.is_root());
    if id != top && !is_main && stage.node(id).is_none_or(|node| node.perspective.is_none()) {
        return Ok(Value::NULL);
    }
    let projection = vm.construct_native(&PERSPECTIVE_PROJECTION, &[])?;
    vm.set_state(projection, Owner(owner));
    Ok(projection.into())
}

/// Gives a display object a copy of `projection`, or takes its own away.
pub fn set_projection(vm: &mut Vm, owner: Object, projection: Option<Object>) -> Result<Value> {
    let id = display::instance(vm, owner)?;
    let lens = projection.map(|projection| lens(vm, projection));
    install(vm, owner, lens.unwrap_or(default_lens(vm.core.stage.default_perspective())))?;
    if lens.is_none() {
        vm.core.stage.set_perspective(id, None);
    }
    Ok(Value::UNDEFINED)
}

fn default_lens(perspective: Perspective) -> Lens {
    Lens { field_of_view: Perspective::DEFAULT_FIELD_OF_VIEW, center: perspective.center }
}

fn lens(vm: &Vm, this: Object) -> Lens {
    match vm.state(this) {
        Some(&Owner(owner)) => vm.state(owner).copied().unwrap_or(default_lens(vm.core.stage.default_perspective())),
        None => vm.state(this).copied().unwrap_or(default_lens(Perspective::default())),
    }
}

fn set_lens(vm: &mut Vm, this: Object, lens: Lens) -> Result<Value> {
    match vm.state(this) {
        Some(&Owner(owner)) => install(vm, owner, lens)?,
        None => vm.set_state(this, lens),
    }
    Ok(Value::UNDEFINED)
}

fn install(vm: &mut Vm, owner: Object, lens: Lens) -> Result<()> {
    let id = display::instance(vm, owner)?;
    let focal_length = Perspective::focal_length_for(lens.field_of_view, vm.core.stage.viewport.stage.width());
    vm.core.stage.set_perspective(id, Some(Perspective { center: lens.center, focal_length }));
    vm.set_state(owner, lens);
    Ok(())
}

/// The width that the field of view spans.
fn stage_width(vm: &Vm, this: Object) -> f64 {
    vm.state::<Owner>(this).map_or(Perspective::DEFAULT_STAGE_SIDE, |_| vm.core.stage.viewport.stage.width())
}

fn focal_length(vm: &Vm, this: Object) -> f64 {
    single(Perspective::focal_length_for(lens(vm, this).field_of_view, stage_width(vm, this)))
}
