//! A movie's sound as one of Bevy's audio sources.

use std::time::Duration;

use acetate::Speaker;
use bevy::audio::{AddAudioSource, AudioPlugin, ChannelCount, SampleRate, Source};
use bevy::prelude::*;

use crate::{Flash, FlashMovie, FlashPlayer, FlashSystems};

const CHANNELS: ChannelCount = ChannelCount::new(2).unwrap();
/// The highest rate that Flash has.
const SAMPLE_RATE: SampleRate = SampleRate::new(44_100).unwrap();
/// How many samples are mixed at once: 6 ms of sound.
const CHUNK: usize = 512;

/// The sound of one playing movie. The movie's entity has an `AudioPlayer` of it, so `PlaybackSettings`, `AudioSink`
/// and `GlobalVolume` work as on any sound.
#[derive(Asset, TypePath)]
pub struct FlashSound(Speaker);

pub struct Samples {
    speaker: Speaker,
    chunk: [f32; CHUNK],
    next: usize,
}

impl Decodable for FlashSound {
    type Decoder = Samples;

    fn decoder(&self) -> Samples {
        Samples { speaker: self.0.clone(), chunk: [0.0; CHUNK], next: 0 }
    }
}

impl Iterator for Samples {
    type Item = f32;

    fn next(&mut self) -> Option<f32> {
        if self.next == 0 {
            self.speaker.mix(&mut self.chunk, SAMPLE_RATE.get());
        }
        let sample = self.chunk[self.next];
        self.next = (self.next + 1) % CHUNK;
        Some(sample)
    }
}

impl Source for Samples {
    fn current_span_len(&self) -> Option<usize> {
        None
    }

    fn channels(&self) -> ChannelCount {
        CHANNELS
    }

    fn sample_rate(&self) -> SampleRate {
        SAMPLE_RATE
    }

    fn total_duration(&self) -> Option<Duration> {
        None
    }
}

pub(crate) fn plugin(app: &mut App) {
    // Without Bevy's audio plug-in, a game can still play the sound by other means.
    if app.is_plugin_added::<AudioPlugin>() {
        app.add_audio_source::<FlashSound>();
    } else {
        app.init_asset::<FlashSound>();
    }
    app.add_observer(disconnect).add_systems(PostUpdate, (connect, pause).in_set(FlashSystems::Fit));
}

fn connect(
    mut commands: Commands,
    mut silent: Query<(Entity, &Flash, &mut FlashPlayer), Without<AudioPlayer<FlashSound>>>,
    movies: Res<Assets<FlashMovie>>,
    mut sounds: ResMut<Assets<FlashSound>>,
) {
    for (entity, flash, mut player) in &mut silent {
        // A whole movie may load sounds later. Symbols come in hundreds, and each source costs the mixer time.
        if flash.symbol.is_none() || movies.get(&flash.movie).is_some_and(|movie| movie.0.has_sound) {
            commands.entity(entity).try_insert(AudioPlayer(sounds.add(FlashSound(player.player().speaker()))));
        }
    }
}

fn disconnect(
    removal: On<Remove, FlashPlayer>,
    mut commands: Commands,
    heard: Query<(), With<AudioPlayer<FlashSound>>>,
) {
    if heard.contains(removal.entity) {
        commands.entity(removal.entity).try_remove::<(AudioPlayer<FlashSound>, AudioSink, SpatialAudioSink)>();
    }
}

/// The sound stands still whenever the movie does.
fn pause(playing: Query<(&Flash, &FlashPlayer, AnyOf<(&AudioSink, &SpatialAudioSink)>)>, time: Res<Time<Virtual>>) {
    for (flash, player, (plain, spatial)) in &playing {
        let stands_still = player.paused || (time.is_paused() && !flash.keeps_real_time);
        let sinks = [plain.map(|sink| sink as &dyn AudioSinkPlayback), spatial.map(|sink| sink as _)];
        for sink in sinks.into_iter().flatten().filter(|sink| sink.is_paused() != stands_still) {
            sink.toggle_playback();
        }
    }
}
