//! Drawing only what lies between two nodes, so that a game can draw something of its own at each.

use acetate_scene::{NodeId, Scene};

/// A stretch of the paint order. The nodes that bound it are in no part.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Part {
    /// What is painted up to the end of this node is left out.
    pub above: Option<NodeId>,
    /// What is painted from the start of this node on is left out.
    pub beneath: Option<NodeId>,
}

/// How far a walk in paint order has come.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Progress {
    Before,
    Within,
    Past,
}

impl Part {
    pub(super) fn start(self) -> Progress {
        if self.above.is_some() { Progress::Before } else { Progress::Within }
    }

    pub(super) fn is_bounded_by(self, id: NodeId) -> bool {
        self.above == Some(id) || self.beneath == Some(id)
    }

    /// The least progress once a node is done with. It may have been passed over, with a bound inside it.
    pub(super) fn after(self, scene: &Scene, id: NodeId) -> Progress {
        let holds = |bound: Option<NodeId>| bound.is_some_and(|bound| scene.ancestry(bound).any(|node| node == id));
        match (holds(self.above), holds(self.beneath)) {
            (_, true) => Progress::Past,
            (true, _) => Progress::Within,
            _ => Progress::Before,
        }
    }
}
