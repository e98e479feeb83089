//! Results kept from frame to frame, under a byte budget.
//!
//! Most of what a moving picture computes is never wanted again. So a new entry is on probation:
//! unless the next frame uses it too, its memory is recycled while still warm. Its key is
//! remembered, though, and when a looping animation comes round to it again, it stays.

use std::ops::{Index, IndexMut};

use rustc_hash::FxHashMap;

use crate::key::Key;

/// How many dropped keys are remembered: some seconds of a busy scene.
const REMEMBERED: usize = 1 << 14;

/// A value whose memory a cache can count and reuse.
pub(crate) trait Cached: Default {
    fn bytes(&self) -> usize;
}

/// Where a value lies in its cache. It holds until [`Cache::end_frame`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Slot(u32);

#[derive(Default)]
struct Entry<T> {
    key: Option<Key>,
    born: u64,
    last_used: u64,
    counted_bytes: usize,
    value: T,
}

#[derive(Default)]
pub(crate) struct Cache<T> {
    slots: FxHashMap<Key, Slot>,
    entries: Vec<Entry<T>>,
    /// Entries without a key that still have their memory.
    warm: Vec<Slot>,
    vacant: Vec<Slot>,
    new: Vec<Slot>,
    on_probation: Vec<Slot>,
    dropped: Vec<Key>,
    frame: u64,
    bytes: usize,
}

impl<T: Cached> Cache<T> {
    pub fn holds(&self, key: Key) -> bool {
        self.slots.contains_key(&key)
    }

    /// Keeps the value alive, if there is one.
    pub fn touch(&mut self, key: Key) -> Option<Slot> {
        let slot = *self.slots.get(&key)?;
        self.entries[slot.0 as usize].last_used = self.frame;
        Some(slot)
    }

    /// The slot for `key`, and whether the caller has to fill it. A slot to fill may hold an old value.
    pub fn claim(&mut self, key: Key) -> (Slot, bool) {
        if let Some(slot) = self.touch(key) {
            return (slot, false);
        }
        let slot = self.warm.pop().or_else(|| self.vacant.pop()).unwrap_or_else(|| {
            self.entries.push(Entry::default());
            Slot(self.entries.len() as u32 - 1)
        });
        let entry = &mut self.entries[slot.0 as usize];
        entry.key = Some(key);
        entry.born = self.frame;
        entry.last_used = self.frame;
        self.slots.insert(key, slot);
        self.new.push(slot);
        (slot, true)
    }

    /// The memory held after the last frame.
    pub fn bytes(&self) -> usize {
        self.bytes
    }

    /// Drops what failed its probation and then, if `budget` is passed, what was used longest ago.
    pub fn end_frame(&mut self, budget: usize) {
        let spare = self.warm.len().saturating_sub(self.new.len().max(8));
        for _ in 0..spare {
            if let Some(slot) = self.warm.pop() {
                self.release(slot);
            }
        }
        while let Some(slot) = self.on_probation.pop() {
            let entry = &self.entries[slot.0 as usize];
            if entry.born + 1 == self.frame && entry.last_used == entry.born && self.forget(slot) {
                self.warm.push(slot);
            }
        }
        // Probation is popped backwards and so is `warm`: a steady scene gets the same memory again.
        while let Some(slot) = self.new.pop() {
            let entry = &mut self.entries[slot.0 as usize];
            let bytes = entry.value.bytes() + size_of::<Entry<T>>();
            self.bytes = self.bytes + bytes - std::mem::replace(&mut entry.counted_bytes, bytes);
            if entry.key.is_some_and(|key| self.dropped.get(key.0 as usize % REMEMBERED) != Some(&key)) {
                self.on_probation.push(slot);
            }
        }
        self.on_probation.reverse();
        if self.bytes > budget {
            self.shrink_to(budget - budget / 4);
        }
        self.frame += 1;
    }

    fn shrink_to(&mut self, budget: usize) {
        while let Some(slot) = self.warm.pop() {
            self.release(slot);
        }
        let mut by_age: Vec<Slot> = self.slots.values().copied().collect();
        by_age.sort_unstable_by_key(|slot| self.entries[slot.0 as usize].last_used);
        for slot in by_age {
            if self.bytes > budget && self.forget(slot) {
                self.release(slot);
            }
        }
    }

    fn forget(&mut self, slot: Slot) -> bool {
        let Some(key) = self.entries[slot.0 as usize].key.take() else { return false };
        self.slots.remove(&key);
        self.dropped.resize(REMEMBERED, Key::default());
        self.dropped[key.0 as usize % REMEMBERED] = key;
        true
    }

    fn release(&mut self, slot: Slot) {
        self.bytes -= std::mem::take(&mut self.entries[slot.0 as usize]).counted_bytes;
        self.vacant.push(slot);
    }
}

impl<T> Index<Slot> for Cache<T> {
    type Output = T;

    #[inline]
    fn index(&self, slot: Slot) -> &T {
        &self.entries[slot.0 as usize].value
    }
}

impl<T> IndexMut<Slot> for Cache<T> {
    fn index_mut(&mut self, slot: Slot) -> &mut T {
        &mut self.entries[slot.0 as usize].value
    }
}
