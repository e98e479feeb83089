//! How an instance appears, once all the clips and masks around it have had their say.

use acetate_scene::{BoundsKind, ColorTransform, NodeId, Rect};

use crate::{InstanceId, Stage};

impl Stage {
    /// Whether an instance and all the clips around it are visible.
    pub fn is_visible(&self, id: InstanceId) -> bool {
        self.get(id).is_some_and(|it| self.scene.ancestry(it.node).all(|node| self.scene[node].visible))
    }

    /// Its colour transform, followed by those of the clips around it.
    pub fn world_color(&self, id: InstanceId) -> ColorTransform {
        let nodes = self.get(id).into_iter().flat_map(|instance| self.scene.ancestry(instance.node));
        nodes.fold(ColorTransform::IDENTITY, |inner, node| self.scene[node].color * inner)
    }

    /// A box on the stage around what its masks and scroll rectangles let through, if it has any.
    pub fn clip_rect(&self, id: InstanceId) -> Option<Rect> {
        let nodes = self.scene.ancestry(self.get(id)?.node);
        nodes.flat_map(|node| self.windows_of(node)).reduce(|all, window| all.intersection(window))
    }

    fn windows_of(&self, node: NodeId) -> impl Iterator<Item = Rect> {
        let scene = &self.scene;
        let siblings = scene.parent(node).map_or(&[][..], |parent| scene.children(parent));
        let beneath = siblings.iter().copied().take_while(move |&sibling| sibling != node);
        let layers =
            beneath.filter(move |&layer| scene[layer].clip_depth.is_some_and(|last| scene[node].depth <= last));
        let masks = layers.chain(scene.mask(node));
        let mask_boxes = masks.map(|mask| scene.bounds(mask, scene.world_matrix(mask), BoundsKind::Drawn));
        let window = scene[node].scroll_rect.map(|window| {
            let matrix = scene.parent_world_matrix(node) * scene[node].content_matrix();
            matrix.apply_rect(window)
        });
        mask_boxes.chain(window)
    }

    /// Whether any of an instance can be seen, given its box on the stage.
    pub(crate) fn is_in_sight(&self, id: InstanceId, area: Rect) -> bool {
        let color = self.world_color(id);
        let has_alpha = color.multiply[3] > 0 || color.add[3] > 0;
        let area = self.clip_rect(id).map_or(area, |window| area.intersection(window));
        let shown = area.intersection(self.viewport.visible_rect());
        has_alpha && shown.width() > 0.0 && shown.height() > 0.0
    }
}
