//! A playback's sound, a tick at a time.

use crate::Playback;

/// Flash's own rate, of which the others in a SWF are a half, a quarter and an eighth.
pub const SAMPLE_RATE: u32 = 44_100;

/// How many pairs of samples this many ticks take. Rounding the total keeps every tick in step.
pub fn pairs_in(ticks: u64, ticks_per_second: f64) -> u64 {
    (ticks as f64 * f64::from(SAMPLE_RATE) / ticks_per_second).round() as u64
}

/// Replaces `samples` with those of the tick that has just run, played at `speed`.
pub fn mix_tick(playback: &mut Playback, speed: f64, samples: &mut Vec<f32>) {
    let pairs = |ticks| pairs_in(ticks, playback.frame_rate() * speed);
    samples.resize(2 * (pairs(playback.ticks()) - pairs(playback.ticks().saturating_sub(1))) as usize, 0.0);
    match playback.player_mut() {
        Some(player) => player.mix_sound(samples, (f64::from(SAMPLE_RATE) / speed).round() as u32),
        None => samples.fill(0.0),
    }
}

/// A sample from -1 to 1 as 16 bits, clipped.
pub fn to_i16(sample: f32) -> i16 {
    (sample * 32768.0).round() as i16
}
