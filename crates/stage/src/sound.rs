//! Who plays which sound, and how loud.

use std::ops::Deref;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use acetate_audio::{Gain, Mixer, Sample, VoiceId};
use acetate_swf::{Character, Playback, Sound, SoundCue, SoundSync, StreamCue};
use slotmap::SecondaryMap;

use crate::{InstanceId, Stage};

/// How a clip, or the whole stage, changes the sounds within it. All are percentages.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SoundTransform {
    /// How much of the left channel stays left.
    pub left_to_left: i32,
    /// How much of the left channel goes right.
    pub left_to_right: i32,
    /// How much of the right channel goes left.
    pub right_to_left: i32,
    /// How much of the right channel stays right.
    pub right_to_right: i32,
    /// The volume, on top of those.
    pub volume: i32,
}

impl Default for SoundTransform {
    fn default() -> Self {
        Self { left_to_left: 100, left_to_right: 0, right_to_left: 0, right_to_right: 100, volume: 100 }
    }
}

impl SoundTransform {
    fn gain(&self) -> Gain {
        let shares = [[self.left_to_left, self.right_to_left], [self.left_to_right, self.right_to_right]];
        Gain(shares.map(|row| row.map(|share| share as f32 * self.volume as f32 / 10_000.0)))
    }
}

/// A stage's voices, which another thread may mix.
#[derive(Clone, Debug, Default)]
pub struct Speaker(Arc<Mutex<Mixer<Source>>>);

impl Speaker {
    fn lock(&self) -> MutexGuard<'_, Mixer<Source>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Fills `out`, which has `rate` samples to the second, with what plays next.
    pub fn mix(&self, out: &mut [Sample], rate: f64) {
        self.lock().mix(out, rate, |source| source.stage_gain * source.gain * source.own_gain);
    }
}

#[derive(Debug, Default)]
pub(crate) struct Sounds {
    speaker: Speaker,
    global: SoundTransform,
    transforms: SecondaryMap<InstanceId, SoundTransform>,
    /// The last frame of a stream that each clip has entered since the last tick ended.
    stream_cues: Vec<(InstanceId, StreamCue)>,
}

impl Drop for Sounds {
    fn drop(&mut self) {
        *self.speaker.lock() = Mixer::default();
    }
}

#[derive(Debug)]
struct Source {
    owner: Option<InstanceId>,
    stage_gain: Gain,
    /// That of the owner and the clips around it. An event sound outlives them, and then keeps this.
    gain: Gain,
    /// What a script has set for this one playing.
    own_gain: Gain,
    /// For a stream, how many of its frames came before the present one.
    frames_in: Option<u16>,
}

impl Stage {
    /// Starts or stops a sound of `owner`'s movie, as a timeline or a button does.
    pub fn cue_sound(&mut self, owner: InstanceId, cue: &SoundCue) {
        let character = self.get(owner).and_then(|owner| owner.definition.movie.character(cue.sound));
        let Some(Character::Sound(sound)) = character.cloned() else { return };
        match cue.sync {
            SoundSync::Stop => self.stop_sounds(None, Some(&sound)),
            SoundSync::Start if self.sounds.speaker.lock().is_playing(&sound) => {}
            SoundSync::Start | SoundSync::Event => _ = self.start_sound(Some(owner), sound, cue.playback.clone()),
        }
    }

    /// Starts a sound, unless all channels are busy. The transforms of `owner` and the clips around it apply.
    pub fn start_sound(&mut self, owner: Option<InstanceId>, sound: Sound, playback: Playback) -> Option<VoiceId> {
        self.sounds.speaker.lock().play(sound, playback, self.source(owner))
    }

    /// Like [`Stage::start_sound`], `time` seconds into a sound that must keep step with a picture.
    pub fn start_soundtrack(&mut self, owner: Option<InstanceId>, sound: Sound, time: f64) -> Option<VoiceId> {
        self.sounds.speaker.lock().play_stream(sound, time, self.source(owner))
    }

    /// Stops the sounds of a clip and of those inside it, or with no owner everyone's; all, or only one sound.
    pub fn stop_sounds(&mut self, owner: Option<InstanceId>, only: Option<&Sound>) {
        self.sounds.speaker.lock().retain(|sound, source| {
            let mut owners = source.owner.into_iter().flat_map(|id| self.ancestry(id));
            !(only.is_none_or(|only| only.is(sound)) && owner.is_none_or(|owner| owners.any(|id| id == owner)))
        });
    }

    /// Stops all that a clip which holds a movie has played, and that movie's sounds whoever started them.
    pub fn stop_sounds_of_movie(&mut self, root: InstanceId) {
        let Some(definition) = self.get(root).map(|root| root.definition.clone()) else {
            return;
        };
        self.stop_sounds(Some(root), None);
        for (_, character) in definition.movie.library.characters() {
            if let Character::Sound(sound) = character {
                self.stop_sounds(None, Some(sound));
            }
        }
    }

    /// The highest frame rate among the movies whose streams go on in this tick.
    pub fn stream_frame_rate(&self) -> Option<f64> {
        let owners = self.sounds.stream_cues.iter().map(|&(owner, _)| owner);
        let playing = owners.filter(|&owner| self.clip(owner).is_some_and(|clip| clip.playing));
        playing.map(|owner| self.instances[owner].definition.movie.library.header().playing_rate()).reduce(f64::max)
    }

    /// How many seconds into its sound a voice is, until it is stopped or ends by the movie's clock.
    pub fn voice_position(&self, voice: VoiceId) -> Option<f64> {
        self.sounds.speaker.lock().position(voice)
    }

    /// Stops one playing of a sound.
    pub fn stop_voice(&mut self, voice: VoiceId) {
        self.sounds.speaker.lock().stop(voice);
    }

    /// Sets how one playing of a sound is changed, before the transforms of clips and of the stage.
    pub fn set_voice_transform(&mut self, voice: VoiceId, transform: SoundTransform) {
        if let Some(source) = self.sounds.speaker.lock().tag_mut(voice) {
            source.own_gain = transform.gain();
        }
    }

    /// The mixer, to ask about voices.
    pub fn mixer(&self) -> impl Deref<Target = Mixer<impl Sized + use<>>> {
        self.sounds.speaker.lock()
    }

    /// Adds samples to the end of a generated sound.
    pub fn feed_voice(&mut self, voice: VoiceId, samples: &[Sample]) {
        self.sounds.speaker.lock().feed(voice, samples);
    }

    /// Adds what one voice, or all, have at the movie's present time to `out`.
    pub fn preview_sound(&self, only: Option<VoiceId>, out: &mut [Sample], rate: f64) {
        self.sounds.speaker.lock().preview(only, out, rate, |source| source.gain * source.own_gain);
    }

    /// A clip's sound transform, or with none the whole stage's.
    pub fn sound_transform(&self, owner: Option<InstanceId>) -> SoundTransform {
        owner.map_or(self.sounds.global, |id| self.sounds.transforms.get(id).copied().unwrap_or_default())
    }

    /// Sets a clip's sound transform, or with none the whole stage's.
    pub fn set_sound_transform(&mut self, owner: Option<InstanceId>, transform: SoundTransform) {
        match owner {
            Some(id) => _ = self.sounds.transforms.insert(id, transform),
            None => self.sounds.global = transform,
        }
    }

    /// Ends a tick of this many seconds, once its scripts have run. A stream goes on if its clip has
    /// entered its next frame, and otherwise stops or jumps.
    pub fn advance_sounds(&mut self, seconds: f64) {
        // The movie around a loaded one ends the tick for both.
        if self.level_container.is_some() {
            return;
        }
        let Sounds { speaker, stream_cues, .. } = &mut self.sounds;
        speaker.lock().retain(|sound, source| {
            let Some(frames_in) = &mut source.frames_in else { return true };
            *frames_in = frames_in.saturating_add(1);
            let follows = |(owner, cue): &(InstanceId, StreamCue)| {
                source.owner == Some(*owner) && cue.frames_in == *frames_in && cue.sound.is(sound)
            };
            stream_cues.iter().position(follows).map(|index| stream_cues.swap_remove(index)).is_some()
        });
        while let Some((owner, cue)) = self.sounds.stream_cues.pop() {
            if self.clip(owner).is_some_and(|clip| clip.playing) {
                let source = Source { frames_in: Some(cue.frames_in), ..self.source(Some(owner)) };
                self.sounds.speaker.lock().play_stream(
                    Sound::clone(&cue.sound),
                    f64::from(cue.frames_in) * seconds,
                    source,
                );
            }
        }
        self.sounds.speaker.lock().advance(seconds);
        self.refresh_gains();
    }

    /// What mixes the stage's sound.
    pub fn speaker(&self) -> Speaker {
        self.sounds.speaker.clone()
    }

    /// Plays through another stage's speaker, whose sounds stop.
    pub(crate) fn take_speaker(&mut self, other: &mut Self) {
        std::mem::swap(&mut self.sounds.speaker, &mut other.sounds.speaker);
        *self.sounds.speaker.lock() = std::mem::take(&mut other.sounds.speaker.lock());
    }

    /// Tells the speaker how loud each voice is to be.
    pub fn refresh_gains(&self) {
        self.sounds.speaker.lock().retain(|_, source| {
            source.stage_gain = self.sounds.global.gain();
            source.gain = self.gain_within(source.owner).unwrap_or(source.gain);
            true
        });
    }

    fn source(&self, owner: Option<InstanceId>) -> Source {
        let gain = self.gain_within(owner).unwrap_or(Gain::UNITY);
        Source { owner, stage_gain: self.sounds.global.gain(), gain, own_gain: Gain::UNITY, frames_in: None }
    }

    pub(crate) fn cue_stream(&mut self, owner: InstanceId, frame: &acetate_swf::Frame) {
        /// More streams than this cannot be heard at once anyway.
        const MOST_CUES: usize = 64;
        let cues = &mut self.sounds.stream_cues;
        cues.retain(|(other, _)| *other != owner);
        if cues.len() < MOST_CUES {
            cues.extend(frame.stream.clone().map(|cue| (owner, cue)));
        }
    }

    fn gain_within(&self, owner: Option<InstanceId>) -> Option<Gain> {
        self.ancestry(owner?).map(|id| self.sound_transform(Some(id)).gain()).reduce(|inner, outer| outer * inner)
    }
}
