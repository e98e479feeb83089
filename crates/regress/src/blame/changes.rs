//! What has changed between the looks of two frames.

use std::collections::{BTreeSet, HashMap};

use acetate_render::PixelRect;
use acetate_scene::NodeId;
use serde::Serialize;

use super::looks::{Look, Property};
use super::pairing::{Children, Tree, around, pair_children};
use crate::Difference;

/// One property of one node that is not as it was.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Change {
    /// The node's path.
    pub path: String,
    /// What has changed.
    pub property: Property,
    /// The value that was expected, if one can be put in words.
    pub old: Option<String>,
    /// The value that it has now.
    pub new: Option<String>,
    /// All that, as a sentence.
    pub cause: String,
    /// Around where the node was and where it is.
    #[serde(skip)]
    pub(super) bounds: Option<PixelRect>,
    /// The node, or its parent if it is gone.
    #[serde(skip)]
    pub(super) node: Option<NodeId>,
}

impl Change {
    fn new(path: &str, property: Property, cause: String) -> Self {
        Self { path: path.into(), property, old: None, new: None, cause, bounds: None, node: None }
    }

    pub(super) fn of_value(path: &str, property: Property, old: &str, new: &str) -> Self {
        let cause = match property {
            Property::Visibility => format!("it was {old} and is now {new}"),
            Property::Equations => format!("the equations were {old} and are now {new}"),
            Property::Quality => format!("the quality was {old} and is now {new}"),
            _ => format!("its {} was {old} and is now {new}", noun(property)),
        };
        Self { old: Some(old.into()), new: Some(new.into()), ..Self::new(path, property, cause) }
    }

    /// Whether it lies where pixels are wrong.
    pub(super) fn lies_over(&self, difference: &Difference) -> bool {
        // Edges and hairlines reach a little past their bounds.
        let reach = self.bounds.map(|it| PixelRect::new(it.left - 2, it.top - 2, it.right + 2, it.bottom + 2));
        reach.is_some_and(|reach| !reach.intersection(difference.wrong_area).is_empty())
    }

    /// The less this is, the likelier the change is the cause. The pixels first differ in `guilty_group`.
    pub(super) fn remoteness(&self, difference: &Difference, guilty_group: Option<&str>) -> impl Ord + use<> {
        let holds_worst = self.bounds.zip(difference.worst_pixel).is_some_and(|(it, (x, y))| it.contains(x, y));
        let below_guilty = guilty_group.and_then(|group| self.path.strip_prefix(group));
        let is_in_guilty = below_guilty.is_some_and(|rest| rest.is_empty() || rest.starts_with('/'));
        // Which siblings a clip layer covers mostly follows from some other change.
        let is_consequence = self.property == Property::ClipLayer;
        (!self.lies_over(difference), self.property.is_setting(), is_consequence, !holds_worst, !is_in_guilty)
    }
}

fn noun(property: Property) -> &'static str {
    match property {
        Property::Presence => "presence",
        Property::Visibility => "visibility",
        Property::Mode => "mode",
        Property::Opacity => "opacity",
        Property::Filter => "filter",
        Property::Mask | Property::ClipLayer => "mask",
        Property::ClipDepth => "clip depth as a mask",
        Property::Shape => "shape",
        Property::Colour => "colour",
        Property::ColourTransform => "colour transform",
        Property::Transform => "transform",
        Property::ScrollRect => "scroll rectangle",
        Property::ScalingGrid => "scaling grid",
        Property::Caching => "caching as a bitmap",
        Property::Background => "background",
        Property::Order => "place among its siblings",
        Property::View => "view",
        Property::Quality => "quality",
        Property::Equations => "equations",
    }
}

/// Nodes that come, go or change places are first, and then the others in drawing order.
/// Changes to nodes that show in neither frame are left out, unless there are no others.
pub(super) fn between(old: &[Look], new: &[Look]) -> Vec<Change> {
    if old.is_empty() || new.is_empty() {
        return Vec::new();
    }
    let old = Tree::new(old);
    let new = Tree::new(new);
    let mut changes = Vec::new();
    let mut pending = vec![(0, 0)];
    let mut pairs = Vec::new();
    while let Some((old_index, new_index)) = pending.pop() {
        pairs.push((old_index, new_index));
        let children = pair_children(&old, old_index, &new, new_index);
        changes.extend(children.comings_and_goings(&old, &new, new.looks[new_index].node));
        changes.extend(children.reordering(&old, &new));
        pending.extend(children.pairs.iter().rev());
    }

    let renamed: HashMap<_, _> =
        pairs.iter().map(|&(from, to)| (&*old.looks[from].path, &*new.looks[to].path)).collect();
    for (old_index, new_index) in pairs {
        let looks = [&old.looks[old_index], &new.looks[new_index]];
        for mut change in changed_properties(looks[0], looks[1], &renamed) {
            if change.property.is_path() || change.property == Property::ClipDepth {
                change.bounds = around([change.bounds, old.linked[old_index], new.linked[new_index]]);
            } else if let Some(masked) = new.masked[new_index] {
                change.cause += &format!(", in the mask of {}", new.looks[masked].path);
            }
            changes.push(change);
        }
    }
    // A hidden node still counts in its parent's bounds, which a 9-slice grid or an opaque background goes by.
    if changes.iter().any(|change| change.bounds.is_some()) {
        changes.retain(|change| change.bounds.is_some());
    }
    for change in changes.iter_mut().filter(|change| change.bounds.is_none()) {
        change.cause += ", though it does not show itself";
    }
    changes
}

/// `renamed` leads from the old paths to the new.
fn changed_properties(old: &Look, new: &Look, renamed: &HashMap<&str, &str>) -> Vec<Change> {
    let properties: BTreeSet<_> =
        [&old.values, &new.values, &old.digests].into_iter().flat_map(|it| it.keys()).collect();
    let is_same_mask =
        |property: Property| property.is_path() && renamed.get(old.value(property)) == Some(&new.value(property));
    let mut changes = Vec::new();
    for &property in properties.into_iter().filter(|&&property| !is_same_mask(property)) {
        let change = if old.value(property) != new.value(property) {
            let (old_value, new_value) = differing_items(property, old.value(property), new.value(property));
            Change::of_value(&new.path, property, &old_value, &new_value)
        } else if old.digests.get(&property) != new.digests.get(&property) {
            Change::new(&new.path, property, format!("its {} has changed", noun(property)))
        } else {
            continue;
        };
        changes.push(Change { bounds: around([old.area(), new.area()]), node: new.node, ..change });
    }
    changes
}

/// Of a shape's many colours, only those that are not in both lists.
fn differing_items(property: Property, old: &str, new: &str) -> (String, String) {
    let only_in = |list: &str, other: &str| {
        let items: Vec<_> = list.split(", ").filter(|item| !other.split(", ").any(|it| it == *item)).collect();
        (property == Property::Colour && !items.is_empty()).then(|| items.join(", "))
    };
    only_in(old, new).zip(only_in(new, old)).unwrap_or((old.into(), new.into()))
}

impl Children {
    fn comings_and_goings(&self, old: &Tree, new: &Tree, parent: Option<NodeId>) -> Vec<Change> {
        let change = |tree: &Tree, index: usize, cause: &str, node| {
            let look = &tree.looks[index];
            let bounds = around([look.area(), tree.linked[index]]);
            Change { bounds, node, ..Change::new(&look.path, Property::Presence, cause.into()) }
        };
        let gone = self.gone.iter().map(|&index| change(old, index, "it is gone", parent));
        let added = self.new.iter().map(|&index| change(new, index, "it is new", new.looks[index].node));
        gone.chain(added).collect()
    }

    /// Of the two nodes at the first place where the order differs, the one that has moved further.
    fn reordering(&self, old: &Tree, new: &Tree) -> Option<Change> {
        let mut old_order = self.pairs.clone();
        old_order.sort_unstable();
        let first = (0..old_order.len()).find(|&place| old_order[place] != self.pairs[place])?;
        let risen_to = self.pairs.iter().position(|&pair| pair == old_order[first])?;
        let sunk_from = old_order.iter().position(|&pair| pair == self.pairs[first])?;
        let (from, to) = if risen_to >= sunk_from { (first, risen_to) } else { (sunk_from, first) };
        let (old_index, new_index) = old_order[from];
        let look = &new.looks[new_index];
        let change = Change::of_value(&look.path, Property::Order, &(from + 1).to_string(), &(to + 1).to_string());
        Some(Change { bounds: around([old.looks[old_index].area(), look.area()]), node: look.node, ..change })
    }
}
