//! The properties that scripts add to dynamic objects.

use std::hash::BuildHasher;

use hashbrown::HashTable;
use rustc_hash::FxBuildHasher;

use crate::{Key, Value};

/// Up to here a scan is quicker than a hash.
const MOST_SCANNED: usize = 8;

#[derive(Clone, Copy)]
pub(crate) struct Property {
    pub key: Key,
    pub value: Value,
    pub enumerable: bool,
}

/// Keeps the order of insertion. A deleted entry leaves a gap, so that a `for in` loop keeps its place.
#[derive(Default)]
pub(crate) struct Properties {
    entries: Vec<Property>,
    index: Option<Box<HashTable<u32>>>,
}

fn hash(key: Key) -> u64 {
    FxBuildHasher.hash_one(key)
}

impl Properties {
    pub const ENTRY_BYTES: usize = size_of::<Property>() + 8;

    #[inline]
    pub fn position(&self, key: Key) -> Option<usize> {
        match &self.index {
            None => self.entries.iter().position(|entry| entry.key == key),
            Some(index) => index.find(hash(key), |&at| self.entries[at as usize].key == key).map(|&at| at as usize),
        }
    }

    #[inline]
    pub fn get(&self, key: Key) -> Option<&Property> {
        self.entries.get(self.position(key)?)
    }

    #[inline]
    pub fn get_mut(&mut self, key: Key) -> Option<&mut Property> {
        let position = self.position(key)?;
        self.entries.get_mut(position)
    }

    /// Looks first at `hint`, which it corrects: objects that were built alike have the same layout.
    #[inline(always)]
    pub fn get_hinted(&mut self, key: Key, hint: &mut u32) -> Option<&mut Value> {
        if self.entries.get(*hint as usize).is_none_or(|entry| entry.key != key) {
            *hint = self.position(key)? as u32;
        }
        self.entries.get_mut(*hint as usize).map(|entry| &mut entry.value)
    }

    /// Returns whether the key is new.
    pub fn insert(&mut self, key: Key, value: Value) -> bool {
        if let Some(entry) = self.get_mut(key) {
            entry.value = value;
            return false;
        }
        if self.entries.len() == self.entries.capacity() && self.iter().count() < self.entries.len() / 2 {
            self.entries.retain(|entry| entry.key != Key::DELETED);
            self.index = None;
        }
        self.entries.push(Property { key, value, enumerable: true });
        let entries = &self.entries;
        if entries.len() > MOST_SCANNED {
            let first_unindexed = if self.index.is_some() { entries.len() - 1 } else { 0 };
            let index = self.index.get_or_insert_default();
            for (at, entry) in entries.iter().enumerate().skip(first_unindexed) {
                if entry.key != Key::DELETED {
                    index.insert_unique(hash(entry.key), at as u32, |&at| hash(entries[at as usize].key));
                }
            }
        }
        true
    }

    pub fn remove(&mut self, key: Key) {
        let Some(position) = self.position(key) else { return };
        self.entries[position] = Property { key: Key::DELETED, value: Value::UNDEFINED, enumerable: false };
        if let Some(Ok(entry)) =
            self.index.as_mut().map(|index| index.find_entry(hash(key), |&at| at == position as u32))
        {
            entry.remove();
        }
    }

    pub fn iter(&self) -> impl Iterator<Item = &Property> {
        self.entries.iter().filter(|entry| entry.key != Key::DELETED)
    }

    /// The first position from `start` on that a loop visits.
    pub fn next_enumerable(&self, start: usize) -> Option<usize> {
        (start..self.entries.len()).find(|&at| self.entries[at].enumerable)
    }

    pub fn at(&self, position: usize) -> Option<&Property> {
        self.entries.get(position).filter(|entry| entry.key != Key::DELETED)
    }

    pub fn heap_bytes(&self) -> usize {
        self.entries.capacity() * Properties::ENTRY_BYTES
    }
}
