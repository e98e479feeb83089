//! Bounds, hit tests and changes of coordinates, all in whole twips.

use acetate_avm2::{Args, Object, Result, Value, Vm};
use acetate_scene::{BoundsKind, HitRule, Matrix, Point, Rect, twips};
use acetate_stage::InstanceId;

use super::links::{instance, instance_if_any, root_of};
use crate::geom;

/// Where Flash puts the bounds of nothing, in any space but the object's own.
const NOWHERE: f64 = (1 << 27) as f64 / twips::PER_PIXEL;

/// What a test against artwork costs, before the instances that it walks.
const HIT_TEST_COST: usize = 100;

fn in_twips(point: Point) -> Point {
    let cut = |pixels: f64| if pixels.is_nan() { 0.0 } else { twips::truncate(pixels) };
    Point::new(cut(point.x), cut(point.y))
}

/// From an instance's own space to the stage's.
pub fn local_to_global(vm: &Vm, id: InstanceId, point: Point) -> Point {
    twips::round_point(vm.core.stage.local_to_global(id, in_twips(point)))
}

/// From the stage's space to an instance's own.
pub fn global_to_local(vm: &Vm, id: InstanceId, point: Point) -> Point {
    twips::round_point(vm.core.stage.global_to_local(id, in_twips(point)))
}

pub(super) fn map_point(
    vm: &mut Vm,
    this: Object,
    args: &Args,
    map: fn(&Vm, InstanceId, Point) -> Point,
) -> Result<Value> {
    let id = instance(vm, this)?;
    let point = vm.non_null(args.object(0), "point")?;
    let point = geom::point_of(vm, point)?;
    geom::new_point(vm, map(vm, id, point))
}

pub(super) fn get_bounds(vm: &mut Vm, this: Object, args: &Args, kind: BoundsKind) -> Result<Value> {
    let id = instance(vm, this)?;
    let space = instance(vm, args.object(0).unwrap_or(this))?;
    let stage = &mut vm.core.stage;
    let to_space = match space == id {
        true => stage
            .node(id)
            .and_then(|node| node.scroll_rect)
            .map_or(Matrix::IDENTITY, |window| Matrix::translate(-window.left, -window.top)),
        false => stage.world_matrix(space).inverse().unwrap_or_default() * stage.world_matrix(id),
    };
    let mut bounds = stage.projected_bounds(id, Some(space), kind).unwrap_or_else(|| stage.bounds(id, to_space, kind));
    if bounds.is_empty() {
        let corner = if space == id { 0.0 } else { NOWHERE };
        bounds = Rect::new(corner, corner, corner, corner);
    }
    vm.core.charge_stage_work();
    geom::new_rectangle_of_size(
        vm,
        bounds.left,
        bounds.top,
        twips::round(bounds.width()),
        twips::round(bounds.height()),
    )
}

pub(super) fn hit_test_object(vm: &mut Vm, this: Object, args: &Args) -> Result<Value> {
    let other = vm.non_null(args.object(0), "hitTestObject")?;
    let ids = [instance(vm, this)?, instance(vm, other)?];
    let [own, other] = ids.map(|id| vm.core.stage.world_bounds(id));
    vm.core.charge_stage_work();
    Ok((!own.intersection(other).is_empty()).into())
}

pub(super) fn hit_test_point(vm: &mut Vm, this: Object, args: &Args) -> Result<Value> {
    let id = instance(vm, this)?;
    if vm.core.stage.extensions_of(id).disables_hit_test {
        return Ok(Value::FALSE);
    }
    // Inside the main timeline the point is in that one's space, whatever the manual says.
    let root = root_of(vm, id).and_then(|root| instance_if_any(vm, root));
    let root = root.filter(|&root| vm.core.stage.main_timeline() == Some(root));
    let to_stage = root.map_or(Matrix::IDENTITY, |root| vm.core.stage.world_matrix(root));
    let point = to_stage.apply(in_twips(Point::new(args.number(0), args.number(1))));
    let stage = &mut vm.core.stage;
    let is_hit = if args.bool(2) {
        vm.core.budget.charge(HIT_TEST_COST);
        stage.refresh_subtree(id);
        let node = stage.get(id).filter(|_| stage.is_on_stage(id)).map(|instance| instance.node());
        node.and_then(|node| stage.scene().hit_test(node, point, HitRule::HiddenToo)).is_some()
    } else {
        stage.world_bounds(id).contains(point)
    };
    vm.core.charge_stage_work();
    Ok(is_hit.into())
}
