//! Telling which node of one frame is which of another.
//!
//! Paths alone cannot do that: one more unnamed node renumbers all later ones. So siblings are paired by
//! the best evidence that there is, and the rest are new or gone.

use std::collections::{HashMap, VecDeque};

use acetate_render::PixelRect;

use super::looks::{Look, Property};
use crate::Digest;

pub(super) fn around(areas: impl IntoIterator<Item = Option<PixelRect>>) -> Option<PixelRect> {
    areas.into_iter().flatten().reduce(|all, area| all.union(area))
}

/// Looks with their links, and digests of all that is inside each.
pub(super) struct Tree<'a> {
    pub looks: &'a [Look],
    children: Vec<Vec<usize>>,
    /// Of every property.
    whole: Vec<Digest>,
    /// Of the outlines alone.
    outlines: Vec<Digest>,
    /// Around the masks of a node and of those inside it, and around what any of them masks.
    pub linked: Vec<Option<PixelRect>>,
    /// What a node helps to mask, if anything.
    pub masked: Vec<Option<usize>>,
}

impl<'a> Tree<'a> {
    pub fn new(looks: &'a [Look]) -> Self {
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
            let texts = look.values.iter().chain(&look.digests).filter(|(property, _)| !property.is_path());
            whole[index] =
                texts.fold(Digest::EMPTY, |all, (&property, it)| all.with(&[property as u8]).with(it.as_bytes()));
            outlines[index] = Digest::EMPTY.with(look.digests.get(&Property::Shape).map_or(&[], |it| it.as_bytes()));
            for &child in &children[index] {
                whole[index] = whole[index].with(&whole[child].0.to_le_bytes());
                outlines[index] = outlines[index].with(&outlines[child].0.to_le_bytes());
            }
        }
        let mut tree =
            Self { looks, children, whole, outlines, linked: vec![None; looks.len()], masked: vec![None; looks.len()] };
        tree.link_masks();
        tree
    }

    fn link_masks(&mut self) {
        let by_path: HashMap<_, _> = self.looks.iter().enumerate().map(|(index, look)| (&*look.path, index)).collect();
        for (index, look) in self.looks.iter().enumerate() {
            for &mask in look.masks().filter_map(|path| by_path.get(path)) {
                self.linked[index] = around([self.linked[index], self.looks[mask].area()]);
                self.linked[mask] = around([self.linked[mask], look.area()]);
                self.masked[mask].get_or_insert(index);
            }
        }
        for (parent, children) in self.children.iter().enumerate().rev() {
            self.linked[parent] = around(children.iter().chain([&parent]).map(|&index| self.linked[index]));
        }
        for (parent, children) in self.children.iter().enumerate() {
            for &child in children {
                self.masked[child] = self.masked[child].or(self.masked[parent]);
            }
        }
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
pub(super) struct Children {
    /// The old index and the new, in the new order.
    pub pairs: Vec<(usize, usize)>,
    pub gone: Vec<usize>,
    pub new: Vec<usize>,
}

pub(super) fn pair_children(old: &Tree, old_parent: usize, new: &Tree, new_parent: usize) -> Children {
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
