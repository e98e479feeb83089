//! What has changed between the looks of two frames.
//!
//! Paths alone cannot pair the nodes of two frames: one more unnamed node renumbers all later ones. So
//! siblings are paired by the best evidence that there is, and the rest are new or gone.

use std::collections::{BTreeSet, HashMap, VecDeque};

use acetate_render::PixelRect;
use acetate_scene::NodeId;
use serde::Serialize;

use super::looks::{Look, Property};
use crate::{Difference, Digest};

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

    /// The less this is, the likelier the change is the cause.
    pub(super) fn remoteness(&self, difference: &Difference) -> impl Ord + use<> {
        let holds_worst = self.bounds.zip(difference.worst_pixel).is_some_and(|(it, (x, y))| it.contains(x, y));
        (!self.lies_over(difference), self.property.is_setting(), !holds_worst)
    }
}

fn noun(property: Property) -> &'static str {
    match property {
        Property::Presence => "presence",
        Property::Visibility => "visibility",
        Property::Mode => "mode",
        Property::Opacity => "opacity",
        Property::Filter => "filter",
        Property::Mask => "mask",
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

/// The changes to nodes that show in either frame, in drawing order.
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
        pairs.push((&old.looks[old_index], &new.looks[new_index]));
        let children = pair_children(&old, old_index, &new, new_index);
        changes.extend(children.comings_and_goings(&old, &new, new.looks[new_index].node));
        changes.extend(children.reordering(&old, &new));
        pending.extend(children.pairs.iter().rev());
    }

    let renamed: HashMap<_, _> = pairs.iter().map(|(old, new)| (old.path.as_str(), new.path.as_str())).collect();
    let masked: HashMap<_, _> =
        new.looks.iter().rev().filter_map(|it| Some((it.values.get(&Property::Mask)?, it))).collect();
    let mut altered = Vec::new();
    for (old, new) in pairs {
        let mut own = changed_properties(old, new, &renamed);
        let masks_above = new.path.rmatch_indices('/').map(|(slash, _)| &new.path[..slash]);
        let mut masks = std::iter::once(new.path.as_str()).chain(masks_above);
        if !own.is_empty()
            && let Some(masked) = masks.find_map(|path| masked.get(&path.to_owned()))
        {
            for change in &mut own {
                change.cause += &format!(", in the mask of {}", masked.path);
            }
        }
        altered.append(&mut own);
    }
    changes.append(&mut altered);
    changes.retain(|change| change.bounds.is_some());
    changes
}

fn around(first: &Look, second: &Look) -> Option<PixelRect> {
    first.area().into_iter().chain(second.area()).reduce(|all, area| all.union(area))
}

/// `renamed` leads from the old paths to the new.
fn changed_properties(old: &Look, new: &Look, renamed: &HashMap<&str, &str>) -> Vec<Change> {
    let properties: BTreeSet<_> =
        [&old.values, &new.values, &old.digests].into_iter().flat_map(|it| it.keys()).collect();
    let mut changes = Vec::new();
    for &property in properties {
        let old_value = old.value(property);
        let new_value = new.value(property);
        let is_same_mask = property == Property::Mask
            && old_value
                .split(", ")
                .map(|path| renamed.get(path).unwrap_or(&path).to_owned())
                .eq(new_value.split(", "));
        let change = if is_same_mask {
            continue;
        } else if old_value != new_value {
            let (old_value, new_value) = differing_items(property, old_value, new_value);
            Change::of_value(&new.path, property, &old_value, &new_value)
        } else if old.digests.get(&property) != new.digests.get(&property) {
            Change::new(&new.path, property, format!("its {} has changed", noun(property)))
        } else {
            continue;
        };
        changes.push(Change { bounds: around(old, new), node: new.node, ..change });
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

/// Looks with their links, and digests of all that is inside each.
struct Tree<'a> {
    looks: &'a [Look],
    children: Vec<Vec<usize>>,
    /// Of every property.
    whole: Vec<Digest>,
    /// Of the outlines alone.
    outlines: Vec<Digest>,
}

impl<'a> Tree<'a> {
    fn new(looks: &'a [Look]) -> Self {
        let mut children = vec![Vec::new(); looks.len()];
        let mut line = vec![0];
        for (index, look) in looks.iter().enumerate().skip(1) {
            line.truncate(look.nesting.max(1));
            children[line[line.len() - 1]].push(index);
            line.push(index);
        }
        let mut whole = vec![Digest::EMPTY; looks.len()];
        let mut outlines = whole.clone();
        for (index, look) in looks.iter().enumerate().rev() {
            // The path of a mask may be renumbered like any other.
            let texts = look.values.iter().chain(&look.digests).filter(|(property, _)| **property != Property::Mask);
            whole[index] =
                texts.fold(Digest::EMPTY, |all, (&property, it)| all.with(&[property as u8]).with(it.as_bytes()));
            outlines[index] = Digest::EMPTY.with(look.digests.get(&Property::Shape).map_or(&[], |it| it.as_bytes()));
            for &child in &children[index] {
                whole[index] = whole[index].with(&whole[child].0.to_le_bytes());
                outlines[index] = outlines[index].with(&outlines[child].0.to_le_bytes());
            }
        }
        Self { looks, children, whole, outlines }
    }

    /// What a node must share with its partner, by this evidence.
    fn key(&self, index: usize, evidence: Evidence) -> Option<(&'a str, Option<Digest>)> {
        let name = self.looks[index].path.rsplit('/').next().unwrap_or_default();
        let number = name.strip_prefix('#').or(name.strip_prefix("instance"));
        let is_numbered = number.is_some_and(|number| number.parse::<u64>().is_ok());
        match evidence {
            Evidence::NameAndLooks => Some((name, Some(self.whole[index]))),
            Evidence::GivenName => (!is_numbered).then_some((name, None)),
            Evidence::Looks => Some(("", Some(self.whole[index]))),
            Evidence::NameAndOutlines => Some((name, Some(self.outlines[index]))),
            Evidence::Outlines => is_numbered.then_some(("", Some(self.outlines[index]))),
            Evidence::Name => Some((name, None)),
        }
    }
}

#[derive(Clone, Copy)]
enum Evidence {
    NameAndLooks,
    /// One that is not a number which Flash or we have made up.
    GivenName,
    Looks,
    NameAndOutlines,
    Outlines,
    Name,
}

impl Evidence {
    const BEST_FIRST: [Self; 6] =
        [Self::NameAndLooks, Self::GivenName, Self::Looks, Self::NameAndOutlines, Self::Outlines, Self::Name];
}

/// The children of one node in two frames.
struct Children {
    /// The old index and the new, in the new order.
    pairs: Vec<(usize, usize)>,
    gone: Vec<usize>,
    new: Vec<usize>,
}

fn pair_children(old: &Tree, old_parent: usize, new: &Tree, new_parent: usize) -> Children {
    let mut gone = old.children[old_parent].clone();
    let mut added = new.children[new_parent].clone();
    let mut pairs = Vec::new();
    for evidence in Evidence::BEST_FIRST {
        let mut waiting: HashMap<_, VecDeque<_>> = HashMap::new();
        for &index in &gone {
            waiting.entry(old.key(index, evidence)).or_default().push_back(index);
        }
        added.retain(|&index| {
            let key = new.key(index, evidence);
            let partner = key.and_then(|_| waiting.get_mut(&key)?.pop_front());
            pairs.extend(partner.map(|partner| (partner, index)));
            partner.is_none()
        });
        gone = waiting.into_values().flatten().collect();
        gone.sort_unstable();
    }
    pairs.sort_by_key(|&(_, index)| index);
    Children { pairs, gone, new: added }
}

impl Children {
    fn comings_and_goings(&self, old: &Tree, new: &Tree, parent: Option<NodeId>) -> Vec<Change> {
        let change = |look: &Look, cause: &str, node| Change {
            bounds: look.area(),
            node,
            ..Change::new(&look.path, Property::Presence, cause.into())
        };
        let gone = self.gone.iter().map(|&index| change(&old.looks[index], "it is gone", parent));
        let added = self.new.iter().map(|&index| change(&new.looks[index], "it is new", new.looks[index].node));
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
        Some(Change { bounds: around(&old.looks[old_index], look), node: look.node, ..change })
    }
}
