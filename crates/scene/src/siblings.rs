//! A node's children: one slice, which grows and shrinks cheaply at both ends.

use crate::NodeId;

/// Below this many children, moving them all costs less than keeping room in front.
const FEW: usize = 32;

/// Timelines place from the top down as often as from the bottom up, and scripts empty a container
/// from either end. So there is spare room before the first child, and the shorter side moves.
#[derive(Clone, Debug, Default)]
pub(crate) struct Siblings {
    slots: Vec<NodeId>,
    start: usize,
}

impl Siblings {
    #[inline]
    pub fn as_slice(&self) -> &[NodeId] {
        &self.slots[self.start..]
    }

    /// The slot that holds the child at `index`. Slots shift less often than indices do, so they make better hints.
    pub fn slot_of(&self, index: usize) -> usize {
        self.start + index
    }

    /// The index of a child, found by looking outwards from the slot where it was last seen.
    pub fn find(&self, id: NodeId, hint: usize) -> Option<usize> {
        let children = self.as_slice();
        let centre = hint.saturating_sub(self.start).min(children.len());
        (0..=children.len()).find_map(|distance| {
            let candidates = [centre + distance, centre.wrapping_sub(distance)];
            candidates.into_iter().find(|&index| children.get(index) == Some(&id))
        })
    }

    pub fn insert(&mut self, index: usize, id: NodeId) {
        let count = self.as_slice().len();
        if count < FEW || index > count / 2 {
            return self.slots.insert(self.start + index, id);
        }
        if self.start == 0 {
            self.slots.splice(0..0, std::iter::repeat_n(NodeId::default(), count));
            self.start = count;
        }
        self.slots.copy_within(self.start..self.start + index, self.start - 1);
        self.start -= 1;
        self.slots[self.start + index] = id;
    }

    pub fn remove(&mut self, index: usize) {
        let count = self.as_slice().len();
        if count < FEW || index > count / 2 {
            self.slots.remove(self.start + index);
        } else {
            self.slots.copy_within(self.start..self.start + index, self.start + 1);
            self.start += 1;
        }
        // A queue of children, added on top and removed at the bottom, must not grow for ever.
        if self.start > 2 * count {
            self.slots.drain(..self.start);
            self.start = 0;
        }
    }

    pub fn swap(&mut self, first: usize, second: usize) {
        self.slots.swap(self.start + first, self.start + second);
    }
}
