//! The decoded pixels of a library's pictures.
//!
//! They are kept under a budget. To make room, those that have gone unused for longest are dropped, and decoded again
//! if they are wanted. Pixels that something holds, as the frame being drawn does, always stay: so a frame that needs
//! more than the budget is still decoded only once.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use acetate_scene::{Image, LimitError};
use rustc_hash::FxHashMap;

/// 128 MiB, which holds sixteen screens at 1080p.
const BUDGET_PIXELS: u64 = 1 << 25;

#[derive(Debug)]
pub(crate) struct PixelCache {
    /// The limit on the pixels that are in use at once.
    most_pixels: u64,
    state: Mutex<State>,
}

#[derive(Debug, Default)]
struct State {
    entries: FxHashMap<u64, Entry>,
    pixels: u64,
    /// What the last sweep could not drop.
    held_pixels: u64,
    uses: u64,
}

#[derive(Debug)]
struct Entry {
    image: Arc<Image>,
    last_use: u64,
}

impl PixelCache {
    pub fn new(most_pixels: u64) -> Self {
        Self { most_pixels, state: Mutex::default() }
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn get(&self, key: u64) -> Option<Arc<Image>> {
        let state = &mut *self.state();
        let entry = state.entries.get_mut(&key)?;
        state.uses += 1;
        entry.last_use = state.uses;
        Some(entry.image.clone())
    }

    /// Makes room for a picture that is about to be decoded.
    pub fn make_room(&self, pixels: u64) -> Result<(), LimitError> {
        let mut state = self.state();
        // A sweep looks at every picture, so the next is put off until a quarter has been added.
        let allowed = BUDGET_PIXELS.max(state.held_pixels + state.held_pixels / 4).min(self.most_pixels);
        if state.pixels + pixels > allowed {
            let goal = BUDGET_PIXELS.min(self.most_pixels) / 4 * 3;
            state.sweep(goal.saturating_sub(pixels));
        }
        LimitError::check("library pixels", state.pixels + pixels, self.most_pixels)
    }

    pub fn insert(&self, key: u64, image: Arc<Image>) {
        let mut state = self.state();
        state.pixels += area(&image);
        state.uses += 1;
        let entry = Entry { image, last_use: state.uses };
        if let Some(replaced) = state.entries.insert(key, entry) {
            state.pixels -= area(&replaced.image);
        }
    }
}

impl State {
    fn sweep(&mut self, goal: u64) {
        let unused = self.entries.iter().filter(|(_, entry)| Arc::strong_count(&entry.image) == 1);
        let mut unused: Vec<_> = unused.map(|(&key, entry)| (entry.last_use, key)).collect();
        unused.sort_unstable();
        for (_, key) in unused {
            if self.pixels <= goal {
                break;
            }
            self.pixels -= self.entries.remove(&key).map_or(0, |entry| area(&entry.image));
        }
        self.held_pixels = self.pixels;
    }
}

fn area(image: &Image) -> u64 {
    image.pixels().len() as u64
}
