//! One playing of a sound: its repeats, its envelope and its change of rate.

use crate::decode::Reader;
use crate::{EnvelopePoint, Gain, Playback, Sample, Sound};

/// A repeat of up to this many samples is decoded once, so that a tiny one cannot cost a seek each time.
const KEPT_REPEAT: u64 = 1 << 16;

/// Positions count the sound's own samples from the start of playback, through all repeats.
#[derive(Debug)]
pub(crate) struct Voice {
    reader: Reader,
    start: u64,
    repeat_length: u64,
    length: u64,
    kept_repeat: Vec<Sample>,
    envelope: Vec<EnvelopePoint>,
    position: f64,
    /// The four samples before `fetched`, between the middle two of which the position lies.
    window: [Sample; 4],
    fetched: u64,
}

impl Voice {
    pub fn new(sound: Sound, playback: Playback) -> Self {
        let index = |seconds: f64| ((seconds * sound.format.rate).round() as u64).min(sound.samples);
        let start = index(playback.start);
        let repeat_length = playback.end.map_or(sound.samples, index).saturating_sub(start);
        Self {
            reader: Reader::new(sound),
            start,
            repeat_length,
            length: repeat_length.saturating_mul(playback.loops.max(1).into()),
            kept_repeat: Vec::new(),
            envelope: playback.envelope,
            position: 0.0,
            window: [[0.0; 2]; 4],
            fetched: 0,
        }
    }

    /// Lengthens a generated sound, of which nothing before `oldest` seconds will be asked for again.
    pub fn feed(&mut self, samples: &[Sample], oldest: f64) {
        self.reader.feed(samples, (oldest * self.rate()) as u64);
        self.length = self.sound().samples;
        self.repeat_length = self.length;
    }

    /// Another playing of the same, `time` seconds in.
    pub fn fork(&self, time: f64) -> Self {
        let mut fork =
            Self { reader: self.reader.fork(), kept_repeat: Vec::new(), envelope: self.envelope.clone(), ..*self };
        fork.seek(time);
        fork
    }

    pub fn sound(&self) -> &Sound {
        self.reader.sound()
    }

    fn rate(&self) -> f64 {
        self.sound().format.rate
    }

    /// In seconds, with all repeats.
    pub fn duration(&self) -> f64 {
        self.length as f64 / self.rate()
    }

    /// How many seconds have been mixed or skipped.
    pub fn time(&self) -> f64 {
        self.position / self.rate()
    }

    /// Where in the sound the playback is after `time` seconds.
    pub fn place_in_sound(&self, time: f64) -> f64 {
        (self.start as f64 + (time * self.rate()) % self.repeat_length as f64) / self.rate()
    }

    pub fn seek(&mut self, time: f64) {
        self.position = (time * self.rate()).round().max(0.0);
        self.fetched = 0;
    }

    /// Adds its next samples to `out`, which has `rate` of them to the second.
    pub fn mix(&mut self, out: &mut [Sample], rate: f64, gain: Gain) {
        let step = self.rate() / rate;
        for sum in out {
            let whole = self.position as u64;
            if whole >= self.length {
                return;
            }
            self.fetched = self.fetched.max(whole.saturating_sub(1));
            while self.fetched < whole + 3 {
                self.window = [self.window[1], self.window[2], self.window[3], self.fetch(self.fetched)];
                self.fetched += 1;
            }
            let (fraction, volume) = ((self.position - whole as f64) as f32, self.volume());
            let sample = [0, 1].map(|side| volume[side] * interpolate(self.window.map(|tap| tap[side]), fraction));
            let [left, right] = gain.apply(sample);
            *sum = [sum[0] + left, sum[1] + right];
            self.position += step;
        }
    }

    fn fetch(&mut self, position: u64) -> Sample {
        if position >= self.length {
            return [0.0; 2];
        }
        let index = position % self.repeat_length;
        if self.length == self.repeat_length || self.repeat_length > KEPT_REPEAT {
            return self.reader.sample(self.start + index);
        }
        for index in self.kept_repeat.len() as u64..=index {
            self.kept_repeat.push(self.reader.sample(self.start + index));
        }
        self.kept_repeat[index as usize]
    }

    fn volume(&self) -> [f32; 2] {
        let time = self.time();
        let next = self.envelope.partition_point(|point| point.time <= time);
        match (self.envelope[..next].last(), self.envelope.get(next)) {
            (Some(from), Some(to)) if to.time > from.time => {
                let share = ((time - from.time) / (to.time - from.time)) as f32;
                [0, 1].map(|side| from.volume[side] + (to.volume[side] - from.volume[side]) * share)
            }
            (Some(only), _) | (_, Some(only)) => only.volume,
            (None, None) => [1.0; 2],
        }
    }
}

/// The Catmull-Rom curve between the middle two of four values.
fn interpolate([a, b, c, d]: [f32; 4], t: f32) -> f32 {
    b + 0.5 * t * (c - a + t * (2.0 * a - 5.0 * b + 4.0 * c - d + t * (3.0 * (b - c) + d - a)))
}
