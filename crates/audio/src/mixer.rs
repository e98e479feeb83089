//! The voices that are playing.
//!
//! There are two clocks. The movie's decides when a sound has ended, so that scripts behave alike
//! with or without a device. The listener's moves as samples are mixed. A host that mixes one
//! frame's samples for each tick keeps the two together exactly; otherwise a voice that strays too
//! far is put back.

use std::ops::Mul;

use slotmap::SlotMap;

use crate::voice::Voice;
use crate::{Codec, Playback, Sample, Sound};

/// Flash has this many channels, and drops a sound that finds them all busy.
const CHANNELS: usize = 32;
/// How many seconds the two clocks may differ, beyond the steps that each takes.
const SLACK: f64 = 0.25;

/// How many seconds a generated sound may be without samples before its voice is freed.
const GENERATOR_PATIENCE: f64 = 2.0;

slotmap::new_key_type! {
    /// Names one playing of a sound.
    pub struct VoiceId;
}

/// How much of each channel goes to each: `self.0[to][from]`. `outer * inner` applies `inner` first.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Gain(pub [[f32; 2]; 2]);

impl Gain {
    /// Changes nothing.
    pub const UNITY: Self = Self([[1.0, 0.0], [0.0, 1.0]]);

    pub(crate) fn apply(self, [left, right]: Sample) -> Sample {
        self.0.map(|row| row[0] * left + row[1] * right)
    }
}

impl Mul for Gain {
    type Output = Self;

    fn mul(self, inner: Self) -> Self {
        Self(self.0.map(|row| [0, 1].map(|from| row[0] * inner.0[0][from] + row[1] * inner.0[1][from])))
    }
}

#[derive(Debug)]
struct Channel<T> {
    voice: Voice,
    /// The seconds played by the movie's clock.
    age: f64,
    /// Whether it is a stream, which may not run ahead of its frames.
    is_tied: bool,
    tag: T,
}

impl<T> Channel<T> {
    fn is_live(&self) -> bool {
        self.age < self.voice.duration()
    }

    /// A generated sound is started before its first samples are made.
    fn awaits_samples(&self) -> bool {
        self.voice.sound().format.codec == Codec::Generated && self.age < self.voice.duration() + GENERATOR_PATIENCE
    }
}

/// Plays sounds into a buffer. Each voice carries a `T` of its owner's.
#[derive(Debug)]
pub struct Mixer<T> {
    channels: SlotMap<VoiceId, Channel<T>>,
    /// The last step of the movie's clock.
    step: f64,
    /// The voices that were at their end after that, with the lengths of their sounds.
    ended: Vec<(VoiceId, f64)>,
}

impl<T> Default for Mixer<T> {
    fn default() -> Self {
        Self { channels: SlotMap::with_key(), step: 0.0, ended: Vec::new() }
    }
}

impl<T> Mixer<T> {
    /// Starts a sound, unless all channels are busy.
    pub fn play(&mut self, sound: Sound, playback: Playback, tag: T) -> Option<VoiceId> {
        self.add(Channel { voice: Voice::new(sound, playback), age: 0.0, is_tied: false, tag })
    }

    /// Starts a stream `time` seconds in, unless all channels are busy.
    pub fn play_stream(&mut self, sound: Sound, time: f64, tag: T) -> Option<VoiceId> {
        let mut voice = Voice::new(sound, Playback::default());
        voice.seek(time);
        self.add(Channel { voice, age: time, is_tied: true, tag })
    }

    fn add(&mut self, channel: Channel<T>) -> Option<VoiceId> {
        // Voices that have ended, but have yet to be heard out, give way to new ones.
        if self.channels.len() >= CHANNELS {
            self.channels.retain(|_, channel| channel.is_live());
        }
        (self.channels.len() < CHANNELS).then(|| self.channels.insert(channel))
    }

    /// Stops the voices for which `keep` says no.
    pub fn retain(&mut self, mut keep: impl FnMut(&Sound, &mut T) -> bool) {
        self.channels.retain(|_, channel| keep(channel.voice.sound(), &mut channel.tag));
    }

    /// Stops one voice.
    pub fn stop(&mut self, id: VoiceId) {
        self.channels.remove(id);
    }

    /// What a voice carries.
    pub fn tag_mut(&mut self, id: VoiceId) -> Option<&mut T> {
        Some(&mut self.channels.get_mut(id)?.tag)
    }

    /// Adds samples to the end of a [generated](Sound::generated) sound.
    pub fn feed(&mut self, id: VoiceId, samples: &[Sample]) {
        if let Some(channel) = self.channels.get_mut(id) {
            // One that has run dry goes on from where it stopped.
            channel.age = channel.age.min(channel.voice.duration());
            channel.voice.feed(samples, channel.age - self.step - 2.0 * SLACK);
        }
    }

    /// How many seconds a voice still has by the movie's clock, unless it is gone.
    pub fn time_left(&self, id: VoiceId) -> Option<f64> {
        self.channels.get(id).map(|channel| channel.voice.duration() - channel.age)
    }

    /// Where in its sound a voice came to its end, if it did so in the last step of the movie's clock.
    pub fn end_of(&self, id: VoiceId) -> Option<f64> {
        self.ended.iter().find(|(other, _)| *other == id).map(|&(_, seconds)| seconds)
    }

    /// Adds what one voice, or all, have at the movie's present time to `out`, and moves none of them on.
    pub fn preview(&self, only: Option<VoiceId>, out: &mut [Sample], rate: f64, gain: impl Fn(&T) -> Gain) {
        for (_, channel) in self.channels.iter().filter(|(id, _)| only.is_none_or(|only| only == *id)) {
            channel.voice.fork(channel.age).mix(out, rate, gain(&channel.tag));
        }
    }

    /// Whether a sound is playing, by the movie's clock.
    pub fn is_playing(&self, sound: &Sound) -> bool {
        self.channels.values().any(|channel| channel.is_live() && channel.voice.sound().is(sound))
    }

    /// How many seconds into its sound a voice is by the movie's clock, unless it has ended.
    pub fn position(&self, id: VoiceId) -> Option<f64> {
        self.channels
            .get(id)
            .filter(|channel| channel.is_live())
            .map(|channel| channel.voice.place_in_sound(channel.age))
    }

    /// Moves the movie's clock on.
    pub fn advance(&mut self, seconds: f64) {
        self.step = seconds;
        self.ended.clear();
        self.channels.retain(|id, channel| {
            let unheard =
                channel.voice.time() < channel.voice.duration() && channel.age < channel.voice.duration() + SLACK;
            channel.age += seconds;
            if !channel.is_live() {
                self.ended.push((id, channel.voice.sound().duration()));
            }
            channel.is_live() || unheard || channel.awaits_samples()
        });
    }

    /// Fills `out`, which has `rate` samples to the second, with what plays next.
    pub fn mix(&mut self, out: &mut [Sample], rate: f64, mut gain: impl FnMut(&mut T) -> Gain) {
        out.fill([0.0; 2]);
        let slack = SLACK + out.len() as f64 / rate;
        for Channel { voice, age, is_tied, tag } in self.channels.values_mut() {
            let due = *age - self.step;
            if voice.time() < due - slack || (*is_tied && voice.time() > *age + slack) {
                voice.seek(due);
            }
            voice.mix(out, rate, gain(tag));
        }
        out.as_flattened_mut().iter_mut().for_each(|value| *value = value.clamp(-1.0, 1.0));
    }
}
