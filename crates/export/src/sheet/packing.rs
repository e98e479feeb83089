//! Laying rectangles out on pages: on shelves, the tallest first.

/// The empty pixels around each sprite, so that filtering never mixes two.
pub const PADDING: u32 = 2;

/// Where a sprite lies.
#[derive(Clone, Copy, Default)]
pub struct Slot {
    pub page: usize,
    pub x: u32,
    pub y: u32,
}

pub struct Layout {
    /// The width and height of each.
    pub pages: Vec<(u32, u32)>,
    /// In the order of the sprites.
    pub slots: Vec<Slot>,
}

/// Each sprite, with its padding, fits a page of `side` pixels each way.
pub fn pack(sizes: &[(u32, u32)], side: u32) -> Layout {
    let area: u64 = sizes.iter().map(|&(width, height)| u64::from(width + PADDING) * u64::from(height + PADDING)).sum();
    let widest = sizes.iter().map(|&(width, _)| width + PADDING).max().unwrap_or(1);
    // About a square, unless that would leave a second page with the few that do not fit beneath.
    let square = (PADDING + (area.isqrt() as u32).next_multiple_of(widest).max(widest)).min(side);
    let layout = shelve(sizes, square, side);
    if layout.pages.len() > 1 { shelve(sizes, side, side) } else { layout }
}

fn shelve(sizes: &[(u32, u32)], most_width: u32, most_height: u32) -> Layout {
    let mut order: Vec<usize> = (0..sizes.len()).collect();
    order.sort_by_key(|&index| std::cmp::Reverse(sizes[index].1));
    let mut pages = vec![(0, 0)];
    let mut slots = vec![Slot::default(); sizes.len()];
    let mut next = Slot { page: 0, x: PADDING, y: PADDING };
    for index in order {
        let (width, height) = sizes[index];
        if next.x + width + PADDING > most_width {
            next = Slot { x: PADDING, y: pages[next.page].1, ..next };
        }
        if next.y + height + PADDING > most_height {
            next = Slot { page: pages.len(), x: PADDING, y: PADDING };
            pages.push((0, 0));
        }
        slots[index] = next;
        next.x += width + PADDING;
        let page = &mut pages[next.page];
        *page = (page.0.max(next.x), page.1.max(next.y + height + PADDING));
    }
    Layout { pages, slots }
}

#[cfg(test)]
mod tests {
    use super::{PADDING, pack};

    #[test]
    fn sprites_stay_apart_and_on_their_pages() {
        let mut random = fastrand::Rng::with_seed(3);
        for _ in 0..200 {
            let sizes: Vec<_> = (0..random.usize(1..40)).map(|_| (random.u32(1..=60), random.u32(1..=60))).collect();
            let side = random.u32(60 + 2 * PADDING..300);
            let layout = pack(&sizes, side);
            assert!(layout.pages.iter().all(|&(width, height)| width.max(height) <= side));
            let placed: Vec<_> = layout.slots.iter().zip(&sizes).collect();
            for (index, &(slot, &(width, height))) in placed.iter().enumerate() {
                let (right, bottom) = (slot.x + width + PADDING, slot.y + height + PADDING);
                assert!(right <= layout.pages[slot.page].0 && bottom <= layout.pages[slot.page].1);
                for &(other, &(width, height)) in placed[..index].iter().filter(|(other, _)| other.page == slot.page) {
                    let is_before = other.x + width + PADDING <= slot.x || other.y + height + PADDING <= slot.y;
                    assert!(is_before || right <= other.x || bottom <= other.y);
                }
            }
        }
    }
}
