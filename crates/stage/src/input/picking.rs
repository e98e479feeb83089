//! Which control lies under the pointer. Mere artwork hides none.

use acetate_scene::{HitRule, Point};

use crate::{Host, InstanceId, Kind, Stage};

/// The topmost control at a point of the stage.
pub fn control_at(host: &mut dyn Host, point: Point) -> Option<InstanceId> {
    let levels: Vec<_> = host.stage().levels().collect();
    levels.into_iter().rev().find_map(|level| pick_in(host, level, point))
}

fn pick_in(host: &mut dyn Host, id: InstanceId, point: Point) -> Option<InstanceId> {
    let stage = host.stage();
    let instance = stage.get(id).filter(|it| stage.is_running(id) && stage.scene[it.node].visible)?;
    if stage.scene.masked(instance.node).is_some()
        || stage.scene[instance.node].clip_depth.is_some()
        || instance.extensions.disables_hit_test
    {
        return None;
    }
    let found = match &instance.kind {
        Kind::Button(_) => pick_child(host, id, point)
            .filter(|&child| host.stage().field(child).is_none())
            .or_else(|| host.stage().button_covers(id, point, HitRule::HiddenToo).then_some(id)),
        Kind::Field(live) => {
            let local = stage.to_local(id, point).filter(|&local| live.field.bounds().contains(local))?;
            let is_link = live.field.format_at(local).is_some_and(|format| !format.url.is_empty());
            (live.field.rules().selectable || is_link).then_some(id)
        }
        Kind::Clip(_) => pick_in_clip(host, id, point),
        _ => None,
    };
    found.filter(|_| host.stage().shows_at(id, point))
}

fn pick_in_clip(host: &mut dyn Host, id: InstanceId, point: Point) -> Option<InstanceId> {
    if host.reacts(id) {
        let (area, rule) = host.control(id).hit_area.map_or((id, HitRule::Visible), |area| (area, HitRule::HiddenToo));
        let stage = host.stage();
        if stage.get(area).is_some_and(|area| stage.scene.hit_test(area.node, point, rule).is_some()) {
            return Some(id);
        }
    }
    pick_child(host, id, point)
}

fn pick_child(host: &mut dyn Host, id: InstanceId, point: Point) -> Option<InstanceId> {
    let stage = host.stage();
    let mut children = stage.spare_ids.pop().unwrap_or_default();
    children.extend(stage.children(id));
    let found = children.drain(..).rev().find_map(|child| pick_in(host, child, point));
    host.stage().spare_ids.push(children);
    found
}

impl Stage {
    pub(super) fn to_local(&self, id: InstanceId, point: Point) -> Option<Point> {
        Some(self.scene.world_matrix_at(self.get(id)?.node, point).inverse()?.apply(point))
    }

    /// Whether an instance's own mask, scroll rectangle and clip layers let a point through.
    pub(super) fn shows_at(&self, id: InstanceId, point: Point) -> bool {
        let (scene, Some(node)) = (&self.scene, self.get(id).map(|instance| instance.node)) else { return false };
        let siblings = scene.parent(node).map_or(&[][..], |parent| scene.children(parent));
        let layers = siblings.iter().copied().take_while(|&sibling| sibling != node);
        let layers = layers.filter(|&layer| scene[layer].clip_depth.is_some_and(|last| scene[node].depth <= last));
        layers.chain(scene.mask(node)).all(|mask| scene.hit_test(mask, point, HitRule::Mask).is_some())
            && scene[node]
                .scroll_rect
                .is_none_or(|window| self.to_local(id, point).is_some_and(|it| window.contains(it)))
    }

    /// The clip whose artwork is topmost at a point, if `ignored` were not there.
    pub(super) fn clip_at(&mut self, point: Point, ignored: InstanceId) -> Option<InstanceId> {
        let node = self.get(ignored)?.node;
        let was_visible = std::mem::replace(&mut self.scene[node].visible, false);
        let hit = self.scene.hit_test(self.top(), point, HitRule::Visible);
        self.scene[node].visible = was_visible;
        self.ancestry(self.owner(hit?)?).find(|&id| self.clip(id).is_some())
    }
}
