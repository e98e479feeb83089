//! Flash's sort: a quicksort that pivots on the first entry.
//!
//! No library sort can stand in for it. Movies see the order in which it leaves equal entries, and
//! they shuffle with comparisons that answer at random. But it takes quadratic time on ties and on
//! sorted input, so [`quicksort_consistent`] reaches the same order by a faster road where no script
//! can watch the comparisons.

use std::cmp::Ordering;

/// The option bits of `Array.sort` and `Array.sortOn`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Options(pub i32);

impl Options {
    /// Letter case does not count.
    pub const CASE_INSENSITIVE: Self = Self(1);
    /// The greatest comes first.
    pub const DESCENDING: Self = Self(2);
    /// Two equal entries make the sort fail.
    pub const UNIQUE: Self = Self(4);
    /// The array stays as it is, and the sorted indices are returned.
    pub const RETURN_INDICES: Self = Self(8);
    /// Numbers are compared as numbers, not as text.
    pub const NUMERIC: Self = Self(16);

    /// The constants of the `Array` class.
    pub const NAMED: [(&str, Self); 5] = [
        ("CASEINSENSITIVE", Self::CASE_INSENSITIVE),
        ("DESCENDING", Self::DESCENDING),
        ("UNIQUESORT", Self::UNIQUE),
        ("RETURNINDEXEDARRAY", Self::RETURN_INDICES),
        ("NUMERIC", Self::NUMERIC),
    ];

    /// Whether `option` is set.
    pub fn has(self, option: Self) -> bool {
        self.0 & option.0 != 0
    }

    /// With `option` cleared.
    pub fn without(self, option: Self) -> Self {
        Self(self.0 & !option.0)
    }
}

/// Sorts with exactly the comparisons that Flash makes, and stops at the first that fails.
///
/// A `compare` that contradicts itself may keep it going for ever, so it should charge a budget.
pub fn quicksort<T, E>(entries: &mut [T], mut compare: impl FnMut(&T, &T) -> Result<Ordering, E>) -> Result<(), E> {
    let mut pending = vec![entries];
    while let Some(part) = pending.pop() {
        if part.len() < 2 {
            continue;
        }
        let mut left = 1;
        let mut right = part.len() - 1;
        loop {
            while left < right && compare(&part[0], &part[left])?.is_gt() {
                left += 1;
            }
            while right > 0 && compare(&part[0], &part[right])?.is_le() {
                right -= 1;
            }
            if left >= right {
                break;
            }
            part.swap(left, right);
        }
        part.swap(0, right);
        let (lower, upper) = part.split_at_mut(right);
        pending.extend([&mut upper[1..], lower]);
    }
    Ok(())
}

/// The order in which [`quicksort`] would leave `entries`, as indices, from O(n log n) comparisons.
/// `compare` must be a total order.
///
/// A library sort ranks the entries first. The rank of a pivot tells where it will land, and so which
/// entries lie on the wrong side of that place. Quicksort swaps those in pairs, from the outside in.
/// They can be found by looking at the shorter side alone, which is what bounds the time.
pub fn quicksort_consistent<T>(entries: &[T], mut compare: impl FnMut(&T, &T) -> Ordering) -> Vec<usize> {
    let count = entries.len();
    // Over each pending part, `ranked` holds the same entries as `current`, but sorted.
    let mut ranked = Permutation::identity(count);
    ranked.sort_by(|a, b| compare(&entries[a], &entries[b]));
    let mut lesser_count = vec![0; count];
    for (place, pair) in (1..).zip(ranked.entry_at.windows(2)) {
        let is_tie = compare(&entries[pair[0]], &entries[pair[1]]).is_eq();
        lesser_count[pair[1]] = if is_tie { lesser_count[pair[0]] } else { place };
    }

    let mut current = Permutation::identity(count);
    let mut pending = Vec::from([(0, count)]);
    let mut too_early = Vec::new();
    let mut too_late = Vec::new();
    while let Some((start, end)) = pending.pop() {
        if end - start < 2 {
            continue;
        }
        let pivot = current.entry_at[start];
        let landing = lesser_count[pivot].max(start);
        ranked.swap(landing, ranked.place_of[pivot]);

        let is_lesser = |place: &usize| lesser_count[current.entry_at[*place]] < lesser_count[pivot];
        let places = |ranks: std::ops::Range<usize>| ranked.entry_at[ranks].iter().map(|&it| current.place_of[it]);
        if landing - start < end - landing {
            too_early.extend((start + 1..=landing).filter(|place| !is_lesser(place)));
            too_late.extend(places(start..landing).filter(|&place| place > landing));
            too_late.sort_unstable();
        } else {
            too_late.extend((landing + 1..end).filter(is_lesser));
            too_early.extend(places(landing + 1..end).filter(|&place| place <= landing));
            too_early.sort_unstable();
        }
        for (early, late) in too_early.drain(..).zip(too_late.drain(..).rev()) {
            current.swap(early, late);
        }
        current.swap(start, landing);
        pending.extend([(start, landing), (landing + 1, end)]);
    }
    current.entry_at
}

/// An arrangement of entries, with its inverse.
struct Permutation {
    entry_at: Vec<usize>,
    place_of: Vec<usize>,
}

impl Permutation {
    fn identity(count: usize) -> Self {
        Self { entry_at: (0..count).collect(), place_of: (0..count).collect() }
    }

    fn sort_by(&mut self, mut compare: impl FnMut(usize, usize) -> Ordering) {
        self.entry_at.sort_by(|&a, &b| compare(a, b));
        for (place, &entry) in self.entry_at.iter().enumerate() {
            self.place_of[entry] = place;
        }
    }

    fn swap(&mut self, a: usize, b: usize) {
        self.entry_at.swap(a, b);
        self.place_of.swap(self.entry_at[a], self.entry_at[b]);
    }
}
