//! Bounds, hit tests and changes of coordinates, all in whole twips.

use acetate_scene::{BoundsKind, HitRule, Matrix, Node, NodeId, Point, Rect, twips};
use acetate_stage::InstanceId;

use crate::function::Call;
use crate::value::{Result, Value, ok};
use crate::vm::Vm;

/// The edges that Flash gives for the bounds of nothing.
const NO_EDGE: f64 = 0x7ff_ffff as f64 / twips::PER_PIXEL;

impl Vm {
    pub(super) fn bounds(&mut self, id: InstanceId, matrix: Matrix, kind: BoundsKind) -> Rect {
        let bounds = self.core.stage.bounds(id, matrix, kind);
        self.core.charge_stage_work();
        bounds
    }

    pub(super) fn world_bounds(&mut self, id: InstanceId) -> Rect {
        self.bounds(id, self.core.stage.world_matrix(id), BoundsKind::WithStrokes)
    }

    /// The sum of `weigh` over a node and all beneath it.
    pub(super) fn weight(&self, node: NodeId, weigh: fn(&Node) -> usize) -> usize {
        let scene = self.core.stage.scene();
        scene.get(node).map_or(0, weigh)
            + scene.children(node).iter().map(|&child| self.weight(child, weigh)).sum::<usize>()
    }
}

/// How many lines and curves a node's own artwork has.
pub fn segments(node: &Node) -> usize {
    node.shape.iter().flat_map(|shape| shape.draws()).map(|draw| draw.path.segments().len()).sum()
}

pub fn get_bounds(vm: &mut Vm, id: InstanceId, call: &Call<'_>, kind: BoundsKind) -> Result {
    let start = vm.target_or_root();
    let space = match call.args.first() {
        None => Some(id),
        Some(space @ (Value::Str(_) | Value::Object(_))) => vm.instance_in(space, start)?,
        Some(_) => None,
    };
    let Some(space) = space else { return ok(()) };
    let mut bounds = vm.bounds(id, Matrix::IDENTITY, kind);
    // Once a movie of SWF 8 has asked, every movie gets a twip more for nothing in another clip's space.
    vm.displays.has_later_bounds |= vm.version().max(vm.player_version()) >= 8;
    if bounds.is_empty() {
        let edge = twips::round(
            NO_EDGE + if space != id && vm.displays.has_later_bounds { 1.0 / twips::PER_PIXEL } else { 0.0 },
        );
        bounds = Rect::new(edge, edge, edge, edge);
    } else if space != id {
        let to_space = vm.core.stage.world_matrix(space).inverse().unwrap_or_default() * vm.core.stage.world_matrix(id);
        bounds = twips::round_rect(to_space.apply_rect(bounds));
    }
    let edges = [("xMin", bounds.left), ("xMax", bounds.right), ("yMin", bounds.top), ("yMax", bounds.bottom)];
    ok(vm.new_record(edges.map(|(name, edge)| (name, edge.into()))))
}

pub fn hit_test(vm: &mut Vm, id: InstanceId, call: &Call<'_>) -> Result {
    match call.args {
        [] => ok(()),
        [_, _, ..] if vm.core.stage.extensions_of(id).disables_hit_test => ok(false),
        [other] => {
            let other = vm.instance_in(other, call.this)?;
            ok(other.is_some_and(|other| !vm.world_bounds(other).intersection(vm.world_bounds(id)).is_empty()))
        }
        _ => {
            // The point is in the level's space, whatever the manual says, and whatever `_lockroot` is.
            let [x, y] = call.numbers(vm)?;
            let level = vm.core.stage.ancestry(id).last();
            let point = level
                .map_or(Matrix::IDENTITY, |root| vm.core.stage.world_matrix(root))
                .apply(Point::new(twips::truncate(x), twips::truncate(y)));
            let in_box = vm.world_bounds(id).contains(point);
            if !(in_box && call.truth(vm, 2)) {
                return ok(in_box);
            }
            let Some(node) = vm.core.stage.get(id).map(|instance| instance.node()) else { return ok(false) };
            if vm.core.stage.scene().masked(node).is_some() {
                return ok(false);
            }
            vm.spend(50 + vm.weight(node, segments) / 16)?;
            // A point on a left edge is outside.
            let point = Point::new(point.x - 1e-3, point.y);
            ok(vm.core.stage.scene().hit_test(node, point, HitRule::HiddenToo).is_some())
        }
    }
}

/// `localToGlobal` and `globalToLocal`, which change the point that they are given.
pub fn map_point(vm: &mut Vm, call: &Call<'_>, matrix: Matrix) -> Result {
    let Some(object) = call.object(0) else { return ok(()) };
    let [Value::Number(x), Value::Number(y)] = ["x", "y"].map(|name| vm.stored(object, name)) else { return ok(()) };
    let point = matrix.apply(Point::new(twips::truncate(x), twips::truncate(y)));
    vm.set_fields(object, ["x", "y"], [twips::round(point.x), twips::round(point.y)])
}
