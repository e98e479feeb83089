//! Lists that only grow, and are indexed by their own kind of handle.

use std::marker::PhantomData;
use std::ops::{Index, IndexMut};

/// A handle that is a place in a [`Table`].
pub(crate) trait Id: Copy {
    fn new(index: u32) -> Self;
    fn index(self) -> usize;
}

/// Declares a kind of handle.
macro_rules! id {
    ($(#[$doc:meta])* $visibility:vis struct $name:ident;) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
        $visibility struct $name(pub(crate) u32);

        impl crate::table::Id for $name {
            fn new(index: u32) -> Self {
                $name(index)
            }

            #[inline(always)]
            fn index(self) -> usize {
                self.0 as usize
            }
        }
    };
}
pub(crate) use id;

/// A handle that is past the end gives the first entry, so that a class read from a stale object cannot panic.
pub(crate) struct Table<K, T> {
    items: Vec<T>,
    key: PhantomData<K>,
}

impl<K: Id, T> Table<K, T> {
    pub fn next_id(&self) -> K {
        K::new(self.items.len() as u32)
    }

    pub fn push(&mut self, item: T) -> K {
        let id = self.next_id();
        self.items.push(item);
        id
    }

    pub fn iter(&self) -> std::slice::Iter<'_, T> {
        self.items.iter()
    }

    /// Forgets `first` and all later entries.
    pub fn truncate(&mut self, first: K) {
        self.items.truncate(first.index());
    }

    #[inline(always)]
    pub fn get(&self, id: K) -> Option<&T> {
        self.items.get(id.index())
    }

    #[inline(always)]
    pub fn get_mut(&mut self, id: K) -> Option<&mut T> {
        self.items.get_mut(id.index())
    }
}

impl<K, T> Default for Table<K, T> {
    fn default() -> Self {
        Table { items: Vec::new(), key: PhantomData }
    }
}

impl<K: Id, T> Index<K> for Table<K, T> {
    type Output = T;

    #[inline(always)]
    fn index(&self, id: K) -> &T {
        self.get(id).unwrap_or_else(|| &self.items[0])
    }
}

impl<K: Id, T> IndexMut<K> for Table<K, T> {
    #[inline(always)]
    fn index_mut(&mut self, id: K) -> &mut T {
        let index = if id.index() < self.items.len() { id.index() } else { 0 };
        &mut self.items[index]
    }
}
