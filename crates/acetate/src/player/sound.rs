//! A player's sound.

use crate::Player;

impl Player {
    /// Fills `samples` with the sound that plays next: left and right in turn, from -1 to 1, at
    /// `sample_rate` pairs a second.
    ///
    /// Call it as your device needs data, or after each tick for exactly one frame's time. What
    /// you never ask for is skipped, and the movie behaves the same whether you listen or not.
    pub fn mix_sound(&mut self, samples: &mut [f32], sample_rate: u32) {
        let (pairs, odd) = samples.as_chunks_mut();
        odd.fill(0.0);
        self.stage_mut().mix(pairs, sample_rate.max(1).into());
    }
}
