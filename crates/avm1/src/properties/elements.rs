//! The properties at low indices, in a row that can grow and shrink at both ends.

use std::collections::VecDeque;
use std::ops::Range;

use super::{Property, Stamps};
use crate::value::Value;

/// The row takes an index that lies no more than this beyond twice the number of its elements.
const SLACK: usize = 16;

/// Orders properties, oldest first: a stamp, and a rank among those that share it.
type Age = (u32, i64);

#[derive(Default)]
pub struct Elements {
    row: VecDeque<Option<Property>>,
    /// How many places of the row are not holes.
    count: usize,
    /// `shift` and `unshift` make every element anew. This stands in for stamping them all.
    renewal: Renewal,
    /// Whether any element has ever had flags or an accessor.
    pub has_attributes: bool,
    pub writes: u64,
}

#[derive(Default)]
struct Renewal {
    stamp: u32,
    began_at_end: bool,
}

impl Elements {
    #[inline]
    pub fn get(&self, index: u32) -> Option<&Property> {
        self.row.get(index as usize)?.as_ref()
    }

    #[inline]
    pub fn get_mut(&mut self, index: u32) -> Option<&mut Property> {
        let element = self.row.get_mut(index as usize)?.as_mut()?;
        self.writes += 1;
        Some(element)
    }

    /// Whether a row that reaches `index` would be full enough, with `more` elements than it has.
    pub fn is_near(&self, index: usize, more: usize) -> bool {
        index <= self.row.len() || index < 2 * (self.count + more) + SLACK
    }

    /// Fills a hole, or a place past the end.
    pub fn insert(&mut self, index: u32, property: Property) {
        let index = index as usize;
        if index >= self.row.len() {
            self.row.resize(index + 1, None);
        }
        self.row[index] = Some(property);
        self.count += 1;
        self.writes += 1;
    }

    /// Leaves a hole, and says whether there was anything.
    pub fn remove(&mut self, index: u32) -> bool {
        let was_there = self.row.get_mut(index as usize).and_then(Option::take).is_some();
        self.count -= usize::from(was_there);
        was_there
    }

    /// Says how many places went.
    pub fn truncate(&mut self, length: usize) -> usize {
        let excess = length.min(self.row.len())..self.row.len();
        self.count -= self.row.drain(excess.clone()).flatten().count();
        excess.len()
    }

    /// Says how many places it touched.
    pub fn splice(&mut self, length: usize, removed: Range<usize>, inserted: &[Value], stamps: &mut Stamps) -> usize {
        let mut touched = self.truncate(length) + (length - self.row.len()) + removed.len() + inserted.len();
        self.row.resize(length, None);
        let places = removed.start..removed.start + inserted.len();
        let grows = places.end > removed.end;
        if places == removed {
            self.count -= self.row.range_mut(removed).filter_map(Option::take).count();
        } else {
            self.count -= self.row.drain(removed).flatten().count();
            // Flash moves the rest one by one, from the far end if it needs room, and so fills their holes.
            if places.start == 0 && self.count == self.row.len() {
                self.renewal = Renewal { stamp: stamps.take(), began_at_end: grows };
            } else {
                touched += self.renew_from(places.start, grows, stamps);
            }
            self.open_gap(places.clone());
        }
        for (place, value) in self.row.range_mut(places).zip(inserted) {
            *place = Some(stamps.plain(value.clone()));
        }
        self.count += inserted.len();
        self.writes += inserted.len() as u64;
        touched
    }

    fn renew_from(&mut self, start: usize, begins_at_end: bool, stamps: &mut Stamps) -> usize {
        let renew = |place: &mut Option<Property>| match place {
            Some(element) => element.stamp = stamps.take(),
            None => {
                *place = Some(stamps.plain(Value::Undefined));
                self.count += 1;
                self.writes += 1;
            }
        };
        let tail = self.row.range_mut(start..);
        if begins_at_end {
            tail.rev().for_each(renew)
        } else {
            tail.for_each(renew)
        }
        self.row.len() - start
    }

    /// Makes holes at `gap`, by moving the shorter side away.
    fn open_gap(&mut self, gap: Range<usize>) {
        if gap.is_empty() {
            return;
        }
        self.row.rotate_left(gap.start);
        self.row.resize(self.row.len() + gap.len(), None);
        self.row.rotate_right(gap.end);
    }

    pub fn by_index(&self) -> impl Iterator<Item = (Age, u32, &Property)> {
        (0..).zip(&self.row).filter_map(|(index, place)| {
            let element = place.as_ref()?;
            let rank = if self.renewal.began_at_end { -i64::from(index) } else { index.into() };
            Some(((element.stamp.max(self.renewal.stamp), rank), index, element))
        })
    }

    pub fn iter(&self) -> impl Iterator<Item = &Property> {
        self.row.iter().flatten()
    }

    pub fn iter_mut(&mut self) -> impl Iterator<Item = &mut Property> {
        self.row.iter_mut().flatten()
    }

    pub fn capacity(&self) -> usize {
        self.row.capacity()
    }
}
