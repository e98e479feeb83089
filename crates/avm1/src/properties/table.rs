//! The properties that are found by name.

use hashbrown::HashTable;

use super::Property;
use crate::key::{Key, Name};

/// Up to this many, a scan beats a hash table.
const FEW: usize = 8;

type Slot = Option<(Name, Property)>;

#[derive(Default)]
pub struct Table {
    /// A deleted property leaves a hole, until there are as many holes as properties.
    slots: Vec<Slot>,
    index: Option<Box<HashTable<u32>>>,
}

/// Fibonacci hashing, turned so that both the high and the low bits vary.
#[inline]
fn spread(hash: u32) -> u64 {
    u64::from(hash).wrapping_mul(0x9e37_79b9_7f4a_7c15).rotate_left(26)
}

fn hash_of(slot: &Slot) -> u64 {
    slot.as_ref().map_or(0, |(name, _)| spread(Key::from(name).hash()))
}

impl Table {
    #[inline]
    fn position(&self, key: Key<'_>, case_sensitive: bool) -> Option<usize> {
        let matches = |slot: &Slot| slot.as_ref().is_some_and(|(name, _)| name.matches(key, case_sensitive));
        match &self.index {
            None => self.slots.iter().position(matches),
            Some(index) => index.find(spread(key.hash()), |&i| matches(&self.slots[i as usize])).map(|&i| i as usize),
        }
    }

    #[inline]
    pub fn get(&self, key: Key<'_>, case_sensitive: bool) -> Option<&Property> {
        self.slots[self.position(key, case_sensitive)?].as_ref().map(|(_, property)| property)
    }

    #[inline]
    pub fn get_mut(&mut self, key: Key<'_>, case_sensitive: bool) -> Option<&mut Property> {
        let position = self.position(key, case_sensitive)?;
        self.slots[position].as_mut().map(|(_, property)| property)
    }

    pub fn push(&mut self, name: Name, property: Property) {
        let position = self.slots.len();
        self.slots.push(Some((name, property)));
        let slots = &self.slots;
        match &mut self.index {
            Some(index) => {
                index.insert_unique(hash_of(&slots[position]), position as u32, |&i| hash_of(&slots[i as usize]));
            }
            None if position >= FEW => self.rebuild(),
            None => {}
        }
    }

    /// Says whether it was there.
    pub fn remove(&mut self, key: Key<'_>, case_sensitive: bool) -> bool {
        let Some(position) = self.position(key, case_sensitive) else { return false };
        self.slots[position] = None;
        if let Some(index) = &mut self.index
            && let Ok(entry) = index.find_entry(spread(key.hash()), |&i| i as usize == position)
        {
            entry.remove();
        }
        if self.index.as_ref().is_none_or(|index| index.len() * 2 <= self.slots.len()) {
            self.rebuild();
        }
        true
    }

    /// Takes out the properties at the indices that pass `test`.
    pub fn take_indices(&mut self, test: impl Fn(u32) -> bool) -> Vec<(u32, Property)> {
        let take = |slot: &mut Slot| match *slot {
            Some((Name::Index(index), _)) if test(index) => slot.take().map(|(_, property)| (index, property)),
            _ => None,
        };
        let taken = self.slots.iter_mut().filter_map(take).collect();
        self.rebuild();
        taken
    }

    pub fn iter(&self) -> impl Iterator<Item = &(Name, Property)> {
        self.slots.iter().flatten()
    }

    pub fn iter_mut(&mut self) -> impl Iterator<Item = &mut Property> {
        self.slots.iter_mut().flatten().map(|(_, property)| property)
    }

    pub fn capacity(&self) -> usize {
        self.slots.capacity()
    }

    fn rebuild(&mut self) {
        self.slots.retain(Option::is_some);
        let slots = &self.slots;
        self.index = (slots.len() > FEW).then(|| {
            let mut index = HashTable::with_capacity(slots.len());
            for (i, slot) in slots.iter().enumerate() {
                index.insert_unique(hash_of(slot), i as u32, |&i| hash_of(&slots[i as usize]));
            }
            Box::new(index)
        });
    }
}
