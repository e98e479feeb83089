//! Saved games.

use std::sync::Arc;

use crate::{Player, PlayerOptions, Storage};

impl PlayerOptions {
    /// Keeps the movie's SharedObjects in `storage`. Without it they last as long as the player.
    pub fn storage(mut self, storage: impl Storage + 'static) -> Self {
        self.settings.storage = Some(Arc::new(storage));
        self
    }
}

impl Player {
    /// Writes every SharedObject to the [storage](PlayerOptions::storage), as Flash does when a movie closes. Many
    /// movies count on that and never call `flush`, so call it before you drop the player.
    pub fn save(&mut self) {
        if self.engine.core().storage.is_some() {
            self.engine.save();
        }
    }
}
