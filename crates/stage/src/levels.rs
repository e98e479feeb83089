//! ActionScript 1 and 2's levels, which lie on the stage or inside a movie of ActionScript 3.

use std::sync::Arc;

use acetate_scene::NodeId;

use crate::input::{Controllers, Input};
use crate::instance::Life;
use crate::{InstanceId, LinkedMovie, Stage};

/// All that a loaded movie of ActionScript 1 or 2 has for itself, while its engine is not running.
///
/// With [`Stage::swap_scope`], that engine finds its levels in `container` and plays only its own
/// clips, and so needs to know nothing of the movie around it.
#[derive(Debug)]
pub struct LevelScope {
    container: Option<InstanceId>,
    clips: Vec<InstanceId>,
    input: Input,
    controllers: Box<Controllers>,
}

impl LevelScope {
    /// A scope with no level yet, inside an empty clip.
    pub fn inside(container: InstanceId) -> Self {
        Self { container: Some(container), clips: Vec::new(), input: Input::default(), controllers: Box::default() }
    }
}

impl Stage {
    /// Puts a movie on a level that is empty. It enters its first frame with the next tick.
    pub fn add_level(&mut self, level: i32, movie: &Arc<LinkedMovie>) -> Option<InstanceId> {
        let id = self.create(None, level, movie.root(), 0)?;
        self.instances[id].life = Life::Started;
        self.clips.push(id);
        Some(id)
    }

    /// The root clip of a level.
    pub fn level(&self, level: i32) -> Option<InstanceId> {
        self.instance_at(self.levels_node()?, level)
    }

    /// The root of the movie that the player began with or, under ActionScript 1 and 2, of the lowest level.
    pub fn main_timeline(&self) -> Option<InstanceId> {
        match self.main_timeline {
            Some(root) => self.get(root).map(|_| root),
            None => self.levels().next(),
        }
    }

    /// The root clips, lowest first.
    pub fn levels(&self) -> impl DoubleEndedIterator<Item = InstanceId> {
        self.instances_in(self.levels_node().map_or(&[], |node| self.scene.children(node)))
    }

    /// Enters a scope, and leaves the present one in its place. A second call undoes the first.
    pub fn swap_scope(&mut self, scope: &mut LevelScope) {
        std::mem::swap(&mut self.level_container, &mut scope.container);
        std::mem::swap(&mut self.clips, &mut scope.clips);
        std::mem::swap(&mut self.input, &mut scope.input);
        std::mem::swap(&mut self.controllers, &mut scope.controllers);
    }

    pub(crate) fn levels_node(&self) -> Option<NodeId> {
        match self.level_container {
            Some(container) => Some(self.get(container)?.node),
            None => Some(self.top()),
        }
    }
}
