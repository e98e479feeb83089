//! Starting again with another version of a movie.

use acetate_player::{Core, Settings};

use super::{engines, next_player_id, place_symbol};
use crate::{Movie, Player, Result};

impl Player {
    /// Plays `movie` from its start in place of the present one, as when an artist has saved it.
    ///
    /// The host, files, options, fonts, replaced bitmaps, screen, controllers and speaker stay.
    /// Handles and references end. After an error the old movie plays on.
    pub fn reload(&mut self, movie: &Movie) -> Result<()> {
        self.save();
        let old = self.engine.core_mut();
        let environment = std::mem::replace(&mut old.environment, Box::new(()));
        let settings = Settings { player_id: next_player_id(), ..self.start.settings.clone() };
        let mut engine = engines::choose(Core::new(movie.0.clone(), environment, &settings), self.start.runs_scripts);
        let symbol = place_symbol(&mut *engine, self.start.symbol.as_deref());
        let new = engine.core_mut();
        self.symbol = symbol.inspect_err(|_| std::mem::swap(&mut old.environment, &mut new.environment))?;
        new.stage.inherit(&mut old.stage);
        new.quality = old.quality;
        new.region = old.region;

        self.engine = engine;
        self.movie = movie.clone();
        self.ticks = 0;
        self.owed_ticks = 1.0;
        if let Some(bridge) = self.bridge_mut() {
            bridge.wants_to_quit = false;
        }
        for (name, image) in std::mem::take(&mut self.replaced_bitmaps) {
            if let Err(error) = self.replace_bitmap(&name, Some(&image)) {
                log::warn!("{error}");
            }
        }
        Ok(())
    }
}
