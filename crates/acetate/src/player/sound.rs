//! A player's sound.

use crate::Player;

/// A player's sound, for another thread than the player's.
///
/// It never waits for a tick: the two share a lock only while a sound is started, stopped or mixed.
#[derive(Clone, Debug)]
pub struct Speaker(acetate_stage::Speaker);

impl Speaker {
    /// Like [`Player::mix_sound`], in whose place it is called. A change of volume is heard from the end of its tick.
    pub fn mix(&self, samples: &mut [f32], sample_rate: u32) {
        let (pairs, odd) = samples.as_chunks_mut();
        odd.fill(0.0);
        self.0.mix(pairs, sample_rate.max(1).into());
    }
}

impl Player {
    /// Its sound, to be mixed on an audio thread. That falls silent when the player is dropped.
    pub fn speaker(&self) -> Speaker {
        Speaker(self.stage().speaker())
    }

    /// Fills `samples` with the sound that plays next: left and right in turn, from -1 to 1, at
    /// `sample_rate` pairs a second.
    ///
    /// Call it as your device needs data, or after each tick for exactly one frame's time. What
    /// you never ask for is skipped, and the movie behaves the same whether you listen or not.
    pub fn mix_sound(&mut self, samples: &mut [f32], sample_rate: u32) {
        self.stage_mut().refresh_gains();
        self.speaker().mix(samples, sample_rate);
    }
}
