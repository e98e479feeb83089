//! 16-bit stereo WAV.

use std::io::Write;
use std::ops::RangeInclusive;

use acetate_playback::Playback;
use acetate_playback::sound::{SAMPLE_RATE, mix_tick, pairs_in, to_i16};
use anyhow::{Context, Result};

/// Runs a new playback and writes the sound of `ticks`, silences included. Says whether there was any.
pub fn write(playback: &mut Playback, ticks: &RangeInclusive<u64>, out: &mut impl Write) -> Result<bool> {
    let pairs = pairs_in(*ticks.end(), playback.frame_rate()) - pairs_in(ticks.start() - 1, playback.frame_rate());
    let too_long = "the sound is too long for a WAV file: export under 6 hours at a time";
    let length = u32::try_from(pairs.saturating_mul(4).saturating_add(36)).context(too_long)?;
    let header: [&[u8]; 8] = [
        b"RIFF",
        &length.to_le_bytes(),
        b"WAVEfmt \x10\0\0\0\x01\0\x02\0",
        &SAMPLE_RATE.to_le_bytes(),
        &(SAMPLE_RATE * 4).to_le_bytes(),
        b"\x04\0\x10\0",
        b"data",
        &(length - 36).to_le_bytes(),
    ];
    out.write_all(&header.concat())?;
    let mut samples = Vec::new();
    let mut heard = false;
    // The ticks before the range are mixed too, so that it starts on the very sample that a whole export has there.
    for tick in 1..=*ticks.end() {
        playback.run_to(tick)?;
        mix_tick(playback, 1.0, &mut samples);
        if ticks.contains(&tick) {
            heard |= samples.iter().any(|&sample| sample != 0.0);
            out.write_all(&samples.iter().flat_map(|&sample| to_i16(sample).to_le_bytes()).collect::<Vec<_>>())?;
        }
    }
    Ok(heard)
}
