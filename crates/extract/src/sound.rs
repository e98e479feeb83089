//! Sounds as files. MP3, PCM and G.711 keep their bytes. The codecs that only Flash has are decoded to WAV.

use std::io::Write;

use acetate_audio::{Codec, Gain, Mixer, Playback, Sound};
use acetate_playback::sound::to_i16;
use anyhow::{Context, Result};

/// WAV's numbers for its codecs.
const PCM: u16 = 1;
const A_LAW: u16 = 6;
const MU_LAW: u16 = 7;
/// A stream's rate has been bent a little, to keep it with the picture. Its true one is the nearest of these.
const RATES: [u32; 6] = [5512, 8000, 11_025, 16_000, 22_050, 44_100];
const SAMPLES_AT_ONCE: usize = 4096;

/// None for a sound that has no data, or whose codec has been reported as unsupported.
pub fn ending(sound: &Sound) -> Option<&'static str> {
    match sound.format.codec {
        _ if sound.blocks.iter().all(|block| block.is_empty()) => None,
        Codec::Mp3 => Some("mp3"),
        Codec::Unsupported | Codec::Generated => None,
        _ => Some("wav"),
    }
}

pub fn write(sound: &Sound, out: &mut impl Write) -> Result<()> {
    let stored_bytes = sound.blocks.iter().map(|block| block.len() as u64).sum();
    match sound.format.codec {
        Codec::Mp3 => {}
        Codec::Pcm8 => write_wav_header(sound, PCM, 1, stored_bytes, out)?,
        Codec::Pcm16 => write_wav_header(sound, PCM, 2, stored_bytes, out)?,
        Codec::ALaw => write_wav_header(sound, A_LAW, 1, stored_bytes, out)?,
        Codec::MuLaw => write_wav_header(sound, MU_LAW, 1, stored_bytes, out)?,
        _ => return write_decoded(sound, out),
    }
    Ok(sound.blocks.iter().try_for_each(|block| out.write_all(block))?)
}

fn channels(sound: &Sound) -> u16 {
    1 + u16::from(sound.format.stereo)
}

fn write_wav_header(sound: &Sound, codec: u16, sample_bytes: u16, data_bytes: u64, out: &mut impl Write) -> Result<()> {
    const REST_OF_HEADER: u32 = 36;
    let rate = RATES.into_iter().min_by_key(|rate| rate.abs_diff(sound.format.rate as u32)).unwrap_or_default();
    let frame_bytes = channels(sound) * sample_bytes;
    let length =
        u32::try_from(data_bytes + u64::from(REST_OF_HEADER)).context("the sound is too long for a WAV file")?;
    let header: [&[u8]; 11] = [
        b"RIFF",
        &length.to_le_bytes(),
        b"WAVEfmt \x10\0\0\0",
        &codec.to_le_bytes(),
        &channels(sound).to_le_bytes(),
        &rate.to_le_bytes(),
        &(rate * u32::from(frame_bytes)).to_le_bytes(),
        &frame_bytes.to_le_bytes(),
        &(sample_bytes * 8).to_le_bytes(),
        b"data",
        &(length - REST_OF_HEADER).to_le_bytes(),
    ];
    Ok(out.write_all(&header.concat())?)
}

fn write_decoded(sound: &Sound, out: &mut impl Write) -> Result<()> {
    // The declared length may be a lie.
    let stored: u64 = sound.blocks.iter().filter_map(|block| sound.format.samples_in(block)).sum();
    let mut left = sound.samples.min(stored);
    write_wav_header(sound, PCM, 2, left * 2 * u64::from(channels(sound)), out)?;
    let mut mixer = Mixer::default();
    mixer.play(sound.clone(), Playback::default(), ());
    let mut buffer = [[0.0; 2]; SAMPLES_AT_ONCE];
    while left > 0 {
        let samples = &mut buffer[..left.min(SAMPLES_AT_ONCE as u64) as usize];
        mixer.mix(samples, sound.format.rate, |()| Gain::UNITY);
        for sample in samples.iter().flat_map(|pair| &pair[..channels(sound).into()]) {
            out.write_all(&to_i16(*sample).to_le_bytes())?;
        }
        left -= samples.len() as u64;
    }
    Ok(())
}
