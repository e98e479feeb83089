//! Decoding and mixing.

mod decoding;
mod mixing;

use acetate_audio::{Codec, Format, Gain, Mixer, Sample, Sound};

fn sound(codec: Codec, rate: f64, stereo: bool, blocks: Vec<Vec<u8>>, samples: usize) -> Sound {
    Sound::new(Format { codec, rate, stereo }, Vec::from_iter(blocks.into_iter().map(Into::into)), samples as u64)
}

fn mix(mixer: &mut Mixer<()>, count: usize, rate: f64) -> Vec<Sample> {
    let mut out = vec![[9.0; 2]; count];
    mixer.mix(&mut out, rate, |_| Gain::UNITY);
    out
}
