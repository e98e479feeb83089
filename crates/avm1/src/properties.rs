//! An object's own properties, in the order of their creation.

use hashbrown::HashTable;

use crate::heap::Obj;
use crate::string::{Key, Name};
use crate::value::Value;

/// The bits that `ASSetPropFlags` sets.
pub mod flags {
    pub const HIDDEN: u16 = 1;
    pub const PERMANENT: u16 = 2;
    pub const READ_ONLY: u16 = 4;
    pub const SINCE_6: u16 = 0x80;
    pub const NOT_IN_6: u16 = 0x100;
    pub const SINCE_7: u16 = 0x400;
    pub const SINCE_8: u16 = 0x1000;
    /// What most of the library has.
    pub const BUILT_IN: u16 = HIDDEN | PERMANENT;
    pub const CONSTANT: u16 = BUILT_IN | READ_ONLY;
    /// Every bit that ties a property to some versions.
    pub const VERSIONS: u16 = 0x7580;

    /// The bits that hide a property from a movie of this version.
    #[inline]
    pub fn hiding_from(version: u8) -> u16 {
        match version {
            ..=5 => 0x7480,
            6 => 0x7500,
            7 => 0x7000,
            8 => 0x6000,
            9 => 0x4000,
            _ => 0,
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Accessor {
    pub getter: Obj,
    pub setter: Option<Obj>,
}

#[derive(Clone, Debug)]
pub struct Property {
    pub name: Name,
    /// With an accessor, what the accessor itself sees when it recurses.
    pub value: Value,
    pub accessor: Option<Accessor>,
    pub flags: u16,
}

/// Up to this many, a scan beats a hash table.
const FEW: usize = 8;

#[derive(Default)]
pub struct Properties {
    /// A deleted property leaves a hole, until there are as many holes as properties.
    slots: Vec<Option<Property>>,
    index: Option<Box<HashTable<u32>>>,
}

#[inline]
fn spread(hash: u32) -> u64 {
    u64::from(hash).wrapping_mul(0x9e37_79b9_7f4a_7c15).rotate_left(26)
}

fn hash_of(slot: &Option<Property>) -> u64 {
    slot.as_ref().map_or(0, |property| spread(Key::from(&property.name).hash()))
}

impl Properties {
    #[inline]
    fn position(&self, key: Key<'_>, case_sensitive: bool) -> Option<usize> {
        let matches = |slot: &Option<Property>| slot.as_ref().is_some_and(|it| it.name.matches(key, case_sensitive));
        match &self.index {
            None => self.slots.iter().position(matches),
            Some(index) => index.find(spread(key.hash()), |&i| matches(&self.slots[i as usize])).map(|&i| i as usize),
        }
    }

    #[inline]
    pub fn get(&self, key: Key<'_>, case_sensitive: bool) -> Option<&Property> {
        self.slots[self.position(key, case_sensitive)?].as_ref()
    }

    #[inline]
    pub fn get_mut(&mut self, key: Key<'_>, case_sensitive: bool) -> Option<&mut Property> {
        let position = self.position(key, case_sensitive)?;
        self.slots[position].as_mut()
    }

    /// Adds a property that is not there yet.
    pub fn push(&mut self, property: Property) {
        self.slots.push(Some(property));
        let (slots, last) = (&self.slots, self.slots.len() - 1);
        match &mut self.index {
            Some(index) => {
                index.insert_unique(hash_of(&slots[last]), last as u32, |&i| hash_of(&slots[i as usize]));
            }
            None if last >= FEW => self.rebuild(),
            None => {}
        }
    }

    pub fn remove(&mut self, key: Key<'_>, case_sensitive: bool) {
        let Some(position) = self.position(key, case_sensitive) else { return };
        self.slots[position] = None;
        if let Some(index) = &mut self.index {
            if let Ok(entry) = index.find_entry(spread(key.hash()), |&i| i as usize == position) {
                entry.remove();
            }
            if index.len() * 2 > self.slots.len() {
                return;
            }
        }
        self.rebuild();
    }

    pub fn retain(&mut self, keep: impl Fn(&Property) -> bool) {
        self.slots.retain(|slot| slot.as_ref().is_some_and(&keep));
        self.rebuild();
    }

    /// Oldest first.
    pub fn iter(&self) -> impl DoubleEndedIterator<Item = &Property> {
        self.slots.iter().flatten()
    }

    pub fn iter_mut(&mut self) -> impl Iterator<Item = &mut Property> {
        self.slots.iter_mut().flatten()
    }

    /// At least the number of properties.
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn behaves_like_an_ordered_list() {
        let mut random = fastrand::Rng::with_seed(2);
        let (mut table, mut list) = (Properties::default(), Vec::<String>::new());
        for _ in 0..5000 {
            let name = format!("{}{}", ["", "n"][random.usize(..2)], random.u32(..20));
            let key = Key::from(name.as_str());
            assert_eq!(table.get(key, true).is_some(), list.contains(&name));
            if list.contains(&name) {
                table.remove(key, true);
                list.retain(|other| *other != name);
            } else {
                table.push(Property { name: key.to_name(), value: Value::Null, accessor: None, flags: 0 });
                list.push(name);
            }
            assert!(table.iter().map(|property| property.name.to_str().to_string()).eq(list.iter().cloned()));
        }
    }
}
