//! The elements of arrays and vectors.

use std::collections::{BTreeMap, VecDeque};

use crate::{Class, Value};

/// An element this far past the dense part, or further, is stored on its own.
const LONGEST_GAP: usize = 64;

/// An `Array`'s elements: a dense run from 0, which may have holes, and scattered elements after it.
#[derive(Clone, Default)]
pub struct Array {
    dense: VecDeque<Value>,
    sparse: BTreeMap<u32, Value>,
    length: u32,
}

impl Array {
    pub(crate) const EMPTY: Array = Array { dense: VecDeque::new(), sparse: BTreeMap::new(), length: 0 };

    /// Its `length`, which counts holes.
    #[inline(always)]
    pub fn len(&self) -> u32 {
        self.length
    }

    /// Whether its `length` is 0.
    pub fn is_empty(&self) -> bool {
        self.length == 0
    }

    /// The element, unless there is a hole.
    #[inline(always)]
    pub fn get(&self, index: u32) -> Option<Value> {
        match self.dense.get(index as usize) {
            Some(value) => value.filled(),
            None => self.sparse.get(&index).copied(),
        }
    }

    #[inline(always)]
    pub(crate) fn get_dense(&self, index: u32) -> Option<Value> {
        self.dense.get(index as usize)?.filled()
    }

    #[inline(always)]
    pub(crate) fn dense_mut(&mut self, index: u32) -> Option<&mut Value> {
        self.dense.get_mut(index as usize)
    }

    /// Stores an element, and grows to hold it. `u32::MAX` is no index.
    #[inline]
    pub fn set(&mut self, index: u32, value: Value) {
        let at = index as usize;
        if let Some(element) = self.dense.get_mut(at) {
            *element = value;
        } else if at == self.dense.len() && self.sparse.is_empty() {
            self.dense.push_back(value);
        } else {
            self.set_apart(index, value);
        }
        self.length = self.length.max(index.saturating_add(1));
    }

    fn set_apart(&mut self, index: u32, value: Value) {
        self.sparse.insert(index, value);
        // An array that is filled from its end becomes dense once a quarter of it is there.
        let filled_enough = self.sparse.len() >= self.length as usize / 4 && index < self.length;
        while let Some(first) = self.sparse.first_entry()
            && (filled_enough || (*first.key() as usize) < self.dense.len() + LONGEST_GAP)
        {
            self.dense.resize(*first.key() as usize, Value::HOLE);
            self.dense.push_back(first.remove());
        }
    }

    /// Appends an element.
    #[inline]
    pub fn push(&mut self, value: Value) {
        if self.length < u32::MAX {
            self.set(self.length, value);
        }
    }

    /// Takes the last element, if it is in the dense part and no hole.
    #[inline]
    pub(crate) fn pop_dense(&mut self) -> Option<Value> {
        let last = self.get_dense(self.length.checked_sub(1)?)?;
        self.dense.pop_back();
        self.length -= 1;
        Some(last)
    }

    /// Takes the first element, if it is no hole and all the others are in the dense part.
    #[inline]
    pub(crate) fn shift_dense(&mut self) -> Option<Value> {
        let first = self.get_dense(0).filter(|_| self.sparse.is_empty())?;
        self.dense.pop_front();
        self.length -= 1;
        Some(first)
    }

    /// Reverses the elements. As in Flash, room past the end of a dense array stays where it is.
    pub(crate) fn reverse(&mut self) {
        if self.sparse.is_empty() {
            return self.dense.make_contiguous().reverse();
        }
        let mut reversed = Array { length: self.length, ..Array::EMPTY };
        for (index, value) in self.entries().rev() {
            reversed.set(self.length - 1 - index, value);
        }
        *self = reversed;
    }

    /// Leaves a hole.
    pub fn delete(&mut self, index: u32) {
        match self.dense.get_mut(index as usize) {
            Some(element) => *element = Value::HOLE,
            None => drop(self.sparse.remove(&index)),
        }
    }

    /// Drops elements from the end, or adds holes.
    pub fn set_len(&mut self, length: u32) {
        self.dense.truncate(length as usize);
        if !self.sparse.is_empty() {
            self.sparse.split_off(&length);
        }
        self.length = length;
    }

    /// Replaces `count` elements from `start`, which must lie within the array, and moves the rest to fit.
    /// Returns roughly how many elements had to move.
    pub(crate) fn splice(&mut self, start: u32, count: u32, items: &[Value]) -> usize {
        /// Moving a scattered element takes as long as moving so many dense ones.
        const SPARSE_WORK: usize = 64;
        let dense_work = (start as usize).min(self.dense.len().saturating_sub(start as usize));
        let work = dense_work + items.len() + self.sparse.len() * SPARSE_WORK;
        let end = start + count;
        let moved = |index: u32| u32::try_from(u64::from(index - count) + items.len() as u64).unwrap_or(u32::MAX);
        let length = moved(self.length);
        let mut later = std::mem::take(&mut self.sparse);
        self.sparse.extend(later.range(..start));
        later.retain(|&index, _| index >= end);
        if start as usize <= self.dense.len() {
            self.dense.drain(start as usize..self.dense.len().min(end as usize));
            if let [item] = items {
                self.dense.insert(start as usize, *item);
            } else if !items.is_empty() {
                // Rotating moves the shorter side only.
                let after = self.dense.len() - start as usize;
                self.dense.rotate_left(start as usize);
                self.dense.extend(items);
                self.dense.rotate_left(after);
            }
        } else {
            self.sparse.extend((start..u32::MAX).zip(items.iter().copied()));
        }
        self.sparse.extend(later.into_iter().map(|(index, value)| (moved(index), value)));
        self.set_len(length);
        work
    }

    /// The first index from `start` on that is no hole.
    pub fn next_index(&self, start: u32) -> Option<u32> {
        let dense = (start as usize..self.dense.len()).find(|&index| self.dense[index] != Value::HOLE);
        dense.map(|index| index as u32).or_else(|| self.sparse.range(start..).next().map(|(&index, _)| index))
    }

    /// The elements with their indices, holes left out.
    pub fn entries(&self) -> impl DoubleEndedIterator<Item = (u32, Value)> {
        let dense = self.dense.iter().enumerate().filter_map(|(index, value)| Some((index as u32, value.filled()?)));
        dense.chain(self.sparse.iter().map(|(&index, &value)| (index, value)))
    }

    pub(crate) fn heap_bytes(&self) -> usize {
        self.dense.capacity() * size_of::<Value>() + self.sparse.len() * 4 * size_of::<Value>()
    }
}

impl From<Vec<Value>> for Array {
    fn from(values: Vec<Value>) -> Array {
        Array { length: values.len() as u32, dense: values.into(), sparse: BTreeMap::new() }
    }
}

/// A `Vector`'s elements.
#[derive(Clone)]
pub struct Vector {
    /// Each has been coerced to the element type.
    pub items: Vec<Value>,
    /// Whether its length may not change.
    pub fixed: bool,
    pub(crate) element: Class,
}

impl Vector {
    /// The type of its elements.
    pub fn element(&self) -> Class {
        self.element
    }
}
