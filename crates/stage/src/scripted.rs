//! Changes to the display list that no timeline makes.

use acetate_scene::Rect;
use acetate_swf::{Character, FieldFlags};

use crate::host::change;
use crate::{Clip, Definition, Host, InstanceId, Kind, remove};

/// Puts a new instance in a clip, in place of whatever is at `depth`. The caller sets it up as it
/// likes, and then calls [`crate::start`].
pub fn attach(
    host: &mut dyn Host,
    parent: InstanceId,
    depth: i32,
    definition: Definition,
    name: &str,
) -> Option<InstanceId> {
    if let Some(old) = host.stage().child_at(parent, depth) {
        remove(host, old);
    }
    let stage = host.stage();
    let id = stage.create(Some(parent), depth, definition, 0)?;
    stage.set_name(id, name);
    Some(id)
}

/// Like [`attach`], with a copy of `source` beside it: its character, look, drawing and handlers.
pub fn duplicate(host: &mut dyn Host, source: InstanceId, depth: i32, name: &str) -> Option<InstanceId> {
    let stage = host.stage();
    let parent = stage.parent(source)?;
    let is_field = stage.field(source).is_some();
    let definition = match &stage.get(source)?.definition {
        // A field that a script has made has no tag to copy, so Flash reads one of all zeros.
        Definition { id: 0, movie, .. } if is_field => {
            movie.blank_field(Rect::new(0.0, 0.0, 0.0, 0.0), FieldFlags::empty())
        }
        definition => definition.clone(),
    };
    let (look, handlers) = (stage.node(source)?.clone(), stage.clip(source).and_then(|clip| clip.handlers.clone()));
    let drawing = stage.drawing(source).cloned();
    let id = attach(host, parent, depth, definition, name)?;
    let stage = host.stage();
    if let Some(drawing) = drawing {
        *stage.drawing_mut(id)? = drawing;
    }
    if let Some(clip) = stage.clip_mut(id) {
        clip.handlers = handlers;
    }
    let node = stage.node_mut(id)?;
    (node.matrix, node.color, node.shape) = (look.matrix, look.color, look.shape);
    node.blend = look.blend;
    if !is_field {
        node.filters = look.filters;
    }
    Some(id)
}

/// Empties a clip and gives it another timeline: a loaded movie's root, or an empty clip to unload
/// it. It keeps its name, look and handlers, and enters its first frame when it next advances.
pub fn replace_content(host: &mut dyn Host, id: InstanceId, definition: Definition) {
    change(host, |stage, notices| {
        let (Character::Sprite(timeline), Some(old)) = (&definition.character, stage.clip_mut(id)) else { return };
        let clip = Clip { handlers: old.handlers.take(), ..Clip::new(timeline.clone()) };
        let instance = &mut stage.instances[id];
        (instance.kind, instance.definition) = (Kind::Clip(clip), definition);
        instance.canvas = None;
        stage.scene[instance.node].shape = None;
        for child in stage.children(id).collect::<Vec<_>>() {
            stage.retire(child, notices);
        }
    });
}
