//! Seeking. Going back means playing again from the start, with the same input and the same saved games.

use std::time::Instant;

use acetate_playback::span;
use anyhow::Result;

use super::Transport;

impl Transport {
    /// Shows the picture after this many ticks.
    pub fn seek_tick(&mut self, tick: u64) -> Result<()> {
        if tick <= 1 && self.playback.ticks() > 0 {
            self.playback.save();
            return self.restart_from_disk();
        }
        self.seek(tick <= self.playback.ticks(), |transport| transport.playback.ticks() >= tick)
    }

    /// Plays on, or again, until [`Transport::progress`] reaches `frame`. It gives up where the movie waits or wraps.
    pub fn seek_frame(&mut self, frame: u64) -> Result<()> {
        let patience = (span::PATIENCE_SECONDS * self.playback.frame_rate()) as u64;
        let (present, length) = self.progress();
        if frame <= 1 && present > 1 {
            return self.seek_tick(1);
        }
        let mut furthest = 0;
        let mut moved_at = 0;
        self.seek(frame < present, |transport| {
            let position = transport.progress().0;
            let tick = transport.playback.ticks();
            if position > furthest || tick <= transport.journal.last_tick() {
                furthest = position;
                moved_at = tick;
            }
            position >= frame.min(length) || tick > moved_at + patience
        })
    }

    /// Starts afresh from the saved games as they are now, without saving first.
    pub fn restart_from_disk(&mut self) -> Result<()> {
        self.document.reread_saves();
        self.journal.truncate(0);
        self.is_behind_saves = false;
        self.replace_playback()?;
        self.seek(false, |_| true)
    }

    fn replace_playback(&mut self) -> Result<()> {
        let size = self.playback.size;
        self.playback = Self::new_playback(&self.document)?;
        self.resize(size, self.pixel_ratio);
        Ok(())
    }

    fn seek(&mut self, replays: bool, mut has_arrived: impl FnMut(&Self) -> bool) -> Result<()> {
        if replays {
            self.playback.save();
            if self.playback.has_saved() {
                log::warn!(
                    "you have gone back to before the game was saved, so nothing more is saved until you start again"
                );
                self.is_behind_saves = true;
            }
            self.replace_playback()?;
        }
        let first_tick = self.playback.ticks();
        while self.playback.ticks() == 0 || !has_arrived(self) {
            if replays {
                let events: Vec<_> = self.journal.after(self.playback.ticks()).cloned().collect();
                for event in &events {
                    self.deliver(event);
                }
            }
            self.tick()?;
        }
        if replays {
            self.journal.truncate(self.playback.ticks());
        }
        if !self.is_behind_saves {
            self.playback.keep_saves();
            self.playback.commit_saves();
        }
        // What the movie asked for on the way was not meant for now.
        if self.playback.ticks() > first_tick + 1 {
            self.take_requests();
        }
        self.set_force_play(self.forces_play);
        self.due = self.due.max(Instant::now());
        Ok(())
    }
}
