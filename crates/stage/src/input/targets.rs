//! Which object ActionScript 3's pointer events go to.
//!
//! Every clip, button and field can be the target, with handlers or without. Shapes, bitmaps and
//! static text count as a part of their container, and so never hide a sibling that can be one.

use acetate_scene::{HitRule, Matrix, Point};
use acetate_swf::{Character, FieldFlags};

use crate::{InstanceId, Kind, Model, Stage};

/// What scripts have said about an instance and the pointer.
#[derive(Clone, Copy, Debug)]
pub struct PointerRules {
    /// Whether it can be the target itself.
    pub enabled: bool,
    /// Whether its children can. If not, it is the target in their stead.
    pub children: bool,
    /// The sprite whose shape is hit in place of its own.
    pub hit_area: Option<InstanceId>,
}

impl Default for PointerRules {
    fn default() -> Self {
        Self { enabled: true, children: true, hit_area: None }
    }
}

enum Pick {
    Target(InstanceId),
    /// Something is under the point that cannot be the target. Whatever lies beneath it may be, or else a container.
    Passive,
    Miss,
}

impl Stage {
    /// The target for a point of the stage, among what is inside `container`.
    pub fn pointer_target_at(&self, container: InstanceId, point: Point) -> Option<InstanceId> {
        match self.pick(container, Matrix::IDENTITY, point) {
            Pick::Target(id) => Some(id),
            Pick::Passive | Pick::Miss => None,
        }
    }

    /// The visible instances inside `container` whose own artwork is under a point of the stage, bottom first.
    pub fn instances_under(&self, container: InstanceId, point: Point, found: &mut Vec<InstanceId>) {
        for child in self.children(container) {
            let node = self.instances[child].node;
            if !self.is_drawn(child) || self.scene.hit_test(node, point, HitRule::Visible).is_none() {
                continue;
            }
            if self.shows_at(child, point) {
                found.extend(
                    self.own_artwork_covers(child, self.scene.world_matrix_at(node, point), point).then_some(child),
                );
                self.instances_under(child, point, found);
            }
        }
    }

    /// Whether an instance is static text in a device font, which Flash Professional writes as a field.
    pub fn was_static_text(&self, id: InstanceId) -> bool {
        let character = self.get(id).map(|instance| &instance.definition.character);
        matches!(character, Some(Character::EditText(tag)) if tag.flags.contains(FieldFlags::WAS_STATIC))
    }

    /// The topmost artwork under a point, outside `dragged`.
    pub(super) fn artwork_at(&self, point: Point, dragged: InstanceId) -> Option<InstanceId> {
        let mut found = Vec::new();
        self.instances_under(self.containers(dragged).last()?, point, &mut found);
        found.into_iter().rfind(|&id| self.containers(id).all(|around| around != dragged))
    }

    fn is_drawn(&self, id: InstanceId) -> bool {
        let node = self.instances[id].node;
        self.scene[node].visible && self.scene[node].clip_depth.is_none() && self.scene.masked(node).is_none()
    }

    fn own_artwork_covers(&self, id: InstanceId, matrix: Matrix, point: Point) -> bool {
        match self.field(id) {
            Some(live) => matrix.inverse().is_some_and(|inverse| live.field.bounds().contains(inverse.apply(point))),
            None => self
                .node(id)
                .and_then(|node| node.shape.as_ref())
                .is_some_and(|shape| shape.covers(matrix, point, HitRule::Visible)),
        }
    }

    fn pick(&self, id: InstanceId, outer: Matrix, point: Point) -> Pick {
        let Some(instance) = self.get(id).filter(|it| self.is_drawn(id) && !it.extensions.disables_hit_test) else {
            return Pick::Miss;
        };
        let matrix = self.scene.child_matrix_at(instance.node, outer, point);
        let rules = instance.pointer;
        let itself = || if rules.enabled && self.is_running(id) { Pick::Target(id) } else { Pick::Passive };
        let pick = match &instance.kind {
            // Its own engine finds the target inside a movie of the other language.
            _ if instance.model == Model::Avm1 => {
                let hit = self.scene.hit_test_under(instance.node, outer, point, HitRule::Visible);
                hit.map_or(Pick::Miss, |_| Pick::Passive)
            }
            Kind::Button(_) if self.button_covers(id, point, HitRule::HiddenToo) => itself(),
            Kind::Button(_) => Pick::Miss,
            Kind::Field(live) if self.own_artwork_covers(id, matrix, point) => {
                if self.was_static_text(id) && !live.field.rules().selectable { Pick::Passive } else { itself() }
            }
            Kind::Artwork | Kind::Video(_) if self.own_artwork_covers(id, matrix, point) => Pick::Passive,
            Kind::Field(_) | Kind::Artwork | Kind::Video(_) => Pick::Miss,
            Kind::Clip(_) => {
                let area = rules.hit_area.and_then(|area| self.get(area));
                let area_covers = area.map(|area| self.scene.hit_test(area.node, point, HitRule::HiddenToo).is_some());
                match self.pick_child(id, matrix, point) {
                    Pick::Target(inner) if rules.children => Pick::Target(inner),
                    _ if area_covers == Some(true) => itself(),
                    _ if area_covers == Some(false) => Pick::Miss,
                    Pick::Miss if !self.own_artwork_covers(id, matrix, point) => Pick::Miss,
                    // The artwork on a movie's main timeline counts as its loader's, or the stage's.
                    Pick::Miss | Pick::Passive if instance.definition.is_root() => Pick::Passive,
                    _ => itself(),
                }
            }
        };
        if matches!(pick, Pick::Miss) || self.shows_at(id, point) { pick } else { Pick::Miss }
    }

    fn pick_child(&self, id: InstanceId, matrix: Matrix, point: Point) -> Pick {
        let mut found = Pick::Miss;
        for child in self.children(id).rev() {
            let is_artwork = matches!(self.instances[child].kind, Kind::Artwork);
            if is_artwork && matches!(found, Pick::Passive) {
                continue;
            }
            match self.pick(child, matrix, point) {
                Pick::Target(target) => return Pick::Target(target),
                Pick::Passive => found = Pick::Passive,
                Pick::Miss => {}
            }
        }
        found
    }
}
