//! What a placement does to the display list.

use acetate_scene::{BlendMode, ColorTransform, Matrix, Node};
use acetate_swf::{Character, CharacterId, Place, PlaceMode};

use crate::host::Notice;
use crate::movie::is_artwork;
use crate::{Instance, InstanceId, Kind, Model, Stage, script_depth};

impl Stage {
    /// Carries out a placement of `parent`'s, which belongs to its frame `frame`.
    pub(crate) fn place(&mut self, parent: InstanceId, place: &Place, frame: u16, notices: &mut Vec<Notice>) {
        match (place.mode, self.child_at(parent, script_depth(place.depth))) {
            (PlaceMode::New(_), Some(_)) if !self.stacks_depths(parent) => {}
            (PlaceMode::New(character), _) => _ = self.place_new(parent, character, place, frame, notices),
            (PlaceMode::Replace(character), Some(id)) => {
                self.replace_artwork(id, character);
                self.modify(id, place);
            }
            (PlaceMode::Modify, Some(id)) => self.modify(id, place),
            (_, None) => {}
        }
    }

    /// Before SWF 6, an object placed on a taken depth shows along with what is there.
    pub(crate) fn stacks_depths(&self, parent: InstanceId) -> bool {
        self.get(parent).is_some_and(|parent| parent.definition.movie.library.header().version < 6)
    }

    pub(crate) fn place_new(
        &mut self,
        parent: InstanceId,
        character: CharacterId,
        place: &Place,
        frame: u16,
        notices: &mut Vec<Notice>,
    ) -> Option<InstanceId> {
        let definition = self.get(parent)?.definition.movie.definition(character)?;
        let id = self.create(Some(parent), script_depth(place.depth), definition, place.ratio.unwrap_or(0))?;
        let instance = &mut self.instances[id];
        instance.placed_on = Some(frame);
        instance.is_named_by_timeline = place.name.is_some();
        instance.metadata = place.metadata.clone();
        if let Kind::Clip(clip) = &mut instance.kind {
            clip.handlers = place.handlers.clone();
        }
        let node = &mut self.scene[instance.node];
        node.clip_depth = clip_depth(place);
        set_look(node, place);
        if let Some(name) = &place.name {
            self.set_name(id, name);
        }
        match self.instances[id].model {
            Model::Avm1 => notices.push(Notice::Start(id)),
            Model::Avm2 => {
                self.await_construction(id, parent);
                self.show_first_frame(id);
            }
        }
        Some(id)
    }

    /// Swaps artwork for artwork. Where either side is a sprite, a button or a field, the old one stays.
    pub(crate) fn replace_artwork(&mut self, id: InstanceId, character: CharacterId) {
        let new = self.parent(id).and_then(|parent| self.get(parent)?.definition.movie.definition(character));
        let old = &mut self.instances[id].definition;
        if let Some(new) = new.filter(|new| is_artwork(&new.character) && is_artwork(&old.character)) {
            *old = new;
            self.show_artwork(id);
        }
    }

    /// Sets what `place` has of ratio and look. Name, clip depth and handlers are set only at creation.
    pub(crate) fn modify(&mut self, id: InstanceId, place: &Place) {
        let instance = &mut self.instances[id];
        if instance.transformed_by_script {
            return;
        }
        // Touching the scene tells the renderer that there is something to look at.
        if !has_look(&self.scene[instance.node], place) {
            set_look(&mut self.scene[instance.node], place);
        }
        if let Some(ratio) = place.ratio.filter(|&ratio| ratio != instance.ratio) {
            instance.ratio = ratio;
            self.show_artwork(id);
        }
    }

    pub(crate) fn show_artwork(&mut self, id: InstanceId) {
        self.show_video(id);
        let Instance { kind: Kind::Artwork, definition, node, ratio, .. } = &self.instances[id] else {
            return;
        };
        let shape = definition.shape(*ratio);
        let shape_id = |shape: &Option<acetate_scene::Shape>| shape.as_ref().map(acetate_scene::Shape::id);
        if shape_id(&shape) != shape_id(&self.scene[*node].shape) {
            let node = &mut self.scene[*node];
            node.shape = shape;
            node.sliced_by_parent = matches!(definition.character, Character::Graphic(_) | Character::Morph(_));
        }
    }
}

pub(crate) fn clip_depth(place: &Place) -> Option<i32> {
    place.clip_depth.filter(|&depth| depth != 0).map(script_depth)
}

/// Lays a later placement's ratio and look over an earlier one's.
pub(crate) fn merge(earlier: &mut Place, later: &Place) {
    earlier.matrix = later.matrix.or(earlier.matrix);
    earlier.color = later.color.or(earlier.color);
    earlier.ratio = later.ratio.or(earlier.ratio);
    earlier.blend = later.blend.or(earlier.blend);
    earlier.filters = later.filters.clone().or(earlier.filters.take());
    earlier.cache_as_bitmap = later.cache_as_bitmap.or(earlier.cache_as_bitmap);
    earlier.visible = later.visible.or(earlier.visible);
    earlier.background = later.background.or(earlier.background);
}

/// Makes a placement undo whatever later ones did. Visibility persists.
pub(crate) fn fill_in_defaults(place: &mut Place) {
    place.matrix.get_or_insert(Matrix::IDENTITY);
    place.color.get_or_insert(ColorTransform::IDENTITY);
    place.ratio.get_or_insert(0);
    place.blend.get_or_insert(BlendMode::NORMAL);
    place.filters.get_or_insert_default();
    place.cache_as_bitmap.get_or_insert(false);
    place.background.get_or_insert(None);
}

fn has_look(node: &Node, place: &Place) -> bool {
    place.matrix.is_none_or(|matrix| matrix == node.matrix)
        && place.color.is_none_or(|color| color == node.color)
        && place.blend.is_none_or(|blend| blend == node.blend)
        && place.filters.as_deref().is_none_or(|filters| filters == node.filters)
        && place.cache_as_bitmap.is_none_or(|cached| cached == node.cache_as_bitmap)
        && place.visible.is_none_or(|visible| visible == node.visible)
        && place.background.is_none_or(|background| background == node.opaque_background)
}

fn set_look(node: &mut Node, place: &Place) {
    node.matrix = place.matrix.unwrap_or(node.matrix);
    node.color = place.color.unwrap_or(node.color);
    node.blend = place.blend.unwrap_or(node.blend);
    node.cache_as_bitmap = place.cache_as_bitmap.unwrap_or(node.cache_as_bitmap);
    node.visible = place.visible.unwrap_or(node.visible);
    node.opaque_background = place.background.unwrap_or(node.opaque_background);
    if let Some(filters) = &place.filters {
        filters[..].clone_into(&mut node.filters);
    }
}
