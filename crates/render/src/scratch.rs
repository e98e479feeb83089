//! Lists that only grow, so that a loop can write an item and decide afterwards whether it counts.

/// The first `length` items of a scratch list, with whatever they held.
#[inline(always)]
pub(crate) fn scratch<T: Clone + Default>(list: &mut Vec<T>, length: usize) -> &mut [T] {
    if list.len() < length {
        grow(list, length);
    }
    &mut list[..length]
}

#[cold]
fn grow<T: Clone + Default>(list: &mut Vec<T>, length: usize) {
    list.resize(length, T::default());
}
