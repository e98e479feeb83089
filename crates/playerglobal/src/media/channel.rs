//! `SoundChannel`: one playing of a sound, which is looked after at the end of each tick.

use acetate_audio::{Playback, Sample, Sound};
use acetate_avm2::{Args, NativeClass, Object, Result, State, Tracer, Value, Vm, native};
use acetate_stage::{SoundTransform, VoiceId};

use super::SAMPLE_RATE;
use super::sound::{SoundState, Source, read_float};
use super::transform::{new_transform, transform_of};
use crate::byte_array::new_byte_array;
use crate::engine::later;
use crate::events::{Flow, SAMPLE_DATA_EVENT, dispatch, emit, new_event};

/// A `sampleData` listener that gives fewer samples than this has finished.
const LEAST_SAMPLES: usize = 2048;

/// How many seconds of made sound are kept ready beyond the next tick.
const LEAD: f64 = 0.1;

/// How many samples a peak is taken over.
const PEAK_WINDOW: usize = 1024;

struct Channel {
    sound: Object,
    playback: Playback,
    transform: SoundTransform,
    phase: Phase,
    /// In seconds, as of the last tick.
    position: f64,
}

#[derive(Clone, Copy)]
enum Phase {
    /// The sound's file has yet to arrive.
    Waiting,
    Playing(VoiceId),
    /// It plays what `sampleData` listeners give, of which they have given so many samples.
    Generating(VoiceId, usize),
    Over,
}

impl Phase {
    fn voice(self) -> Option<VoiceId> {
        match self {
            Self::Playing(voice) | Self::Generating(voice, _) => Some(voice),
            Self::Waiting | Self::Over => None,
        }
    }
}

impl State for Channel {
    fn trace(&self, tracer: &mut Tracer) {
        tracer.mark(self.sound);
    }
}

pub static SOUND_CHANNEL: NativeClass = NativeClass::new(
    "final class flash.media.SoundChannel extends EventDispatcher",
    &[
        native("get position(): Number", |vm, this, _| {
            Ok(vm.state::<Channel>(this).map_or(0.0, |channel| channel.position * 1000.0).into())
        }),
        native("get leftPeak(): Number", |vm, this, _| peak(vm, this, 0)),
        native("get rightPeak(): Number", |vm, this, _| peak(vm, this, 1)),
        native("get soundTransform(): SoundTransform", |vm, this, _| {
            new_transform(vm, vm.state::<Channel>(this).map(|channel| channel.transform).unwrap_or_default())
        }),
        native("set soundTransform(sndTransform: SoundTransform): void", |vm, this, args| {
            let transform = transform_of(vm, args.object(0))?;
            let Some(channel) = vm.existing_state_mut::<Channel>(this) else { return Ok(Value::UNDEFINED) };
            channel.transform = transform;
            if let Some(voice) = channel.phase.voice() {
                vm.core.stage.set_voice_transform(voice, transform);
            }
            Ok(Value::UNDEFINED)
        }),
        native("stop(): void", |vm, this, _| {
            if let Some(voice) = set_phase(vm, this, Phase::Over).voice() {
                vm.core.stage.stop_voice(voice);
            }
            Ok(Value::UNDEFINED)
        }),
    ],
);

/// Returns the phase before.
fn set_phase(vm: &mut Vm, this: Object, phase: Phase) -> Phase {
    vm.existing_state_mut::<Channel>(this).map_or(Phase::Over, |channel| std::mem::replace(&mut channel.phase, phase))
}

fn phase(vm: &Vm, this: Object) -> Phase {
    vm.state::<Channel>(this).map_or(Phase::Over, |channel| channel.phase)
}

/// `Sound.play`. It gives null when all voices are busy, or the start lies past the end.
pub fn play(vm: &mut Vm, sound: Object, args: &Args) -> Result<Value> {
    let start = args.number(0).max(0.0) / 1000.0;
    let playback = Playback { start, loops: args.int(1).max(1).cast_unsigned(), ..Playback::default() };
    let transform = args.object(2).map(|transform| transform_of(vm, Some(transform))).transpose()?.unwrap_or_default();
    let channel = vm.construct_native(&SOUND_CHANNEL, &[])?;
    vm.set_state(channel, Channel { sound, playback, transform, phase: Phase::Waiting, position: start });
    begin(vm, channel);
    if matches!(phase(vm, channel), Phase::Over) {
        return Ok(Value::NULL);
    }
    later(vm, channel, look_after);
    Ok(channel.into())
}

/// Starts a channel that waits, if its sound is there.
fn begin(vm: &mut Vm, this: Object) {
    let Some(channel) = vm.state::<Channel>(this) else { return };
    let (sound, playback, transform) = (channel.sound, channel.playback.clone(), channel.transform);
    let state = vm.state_mut::<SoundState>(sound);
    state.is_taken = true;
    let phase = match &state.source {
        Source::Loading(_) => return,
        Source::Ready(sound) if playback.start <= sound.duration() => {
            let sound = sound.clone();
            vm.core.stage.start_sound(None, sound, playback).map(Phase::Playing)
        }
        Source::Empty => {
            let voice = vm.core.stage.start_sound(None, Sound::generated(SAMPLE_RATE), Playback::default());
            voice.map(|voice| Phase::Generating(voice, 0))
        }
        Source::Ready(_) | Source::Failed => None,
    };
    if let Some(voice) = phase.and_then(Phase::voice) {
        vm.core.stage.set_voice_transform(voice, transform);
    }
    set_phase(vm, this, phase.unwrap_or(Phase::Over));
}

fn look_after(vm: &mut Vm, this: Object) -> Result<()> {
    match phase(vm, this) {
        Phase::Over => return Ok(()),
        Phase::Waiting => begin(vm, this),
        Phase::Generating(..) => generate(vm, this)?,
        Phase::Playing(_) => {}
    }
    if let Some(voice) = phase(vm, this).voice() {
        let position = vm.core.stage.voice_position(voice);
        match position.zip(vm.existing_state_mut::<Channel>(this)) {
            Some((position, channel)) => channel.position = position,
            None => return finish(vm, this, voice),
        }
    }
    later(vm, this, look_after);
    Ok(())
}

/// A voice that `SoundMixer.stopAll` has stopped does not complete.
fn finish(vm: &mut Vm, this: Object, voice: VoiceId) -> Result<()> {
    set_phase(vm, this, Phase::Over);
    let Some(end) = vm.core.stage.mixer().end_of(voice) else { return Ok(()) };
    if let Some(channel) = vm.existing_state_mut::<Channel>(this) {
        channel.position = end;
    }
    emit(vm, this, "soundComplete")
}

/// Asks the sound's listeners for samples until there are enough for the next tick.
fn generate(vm: &mut Vm, this: Object) -> Result<()> {
    let Some(sound) = vm.state::<Channel>(this).map(|channel| channel.sound) else { return Ok(()) };
    let lead = LEAD + 2.0 / vm.core.frame_rate;
    while let Phase::Generating(voice, given) = phase(vm, this)
        && vm.core.stage.mixer().time_left(voice).is_some_and(|left| left < lead)
    {
        let data = new_byte_array(vm, Vec::new())?;
        let event = new_event(vm, &SAMPLE_DATA_EVENT, "sampleData", Flow::Direct, &[given.into(), data])?;
        dispatch(vm, sound, event)?;
        let samples: Vec<Sample> = vm.bytes(data).map_or_else(Vec::new, |bytes| {
            let side = |raw: &[u8]| read_float(raw, bytes.little_endian);
            bytes
                .data
                .chunks_exact(size_of::<Sample>())
                .map(|raw| [side(raw), side(&raw[size_of::<f32>()..])])
                .collect()
        });
        vm.spend(samples.len())?;
        vm.core.stage.feed_voice(voice, &samples);
        // A listener may have stopped the channel.
        if matches!(phase(vm, this), Phase::Generating(..)) {
            let goes_on = samples.len() >= LEAST_SAMPLES;
            set_phase(
                vm,
                this,
                if goes_on { Phase::Generating(voice, given + samples.len()) } else { Phase::Playing(voice) },
            );
        }
    }
    Ok(())
}

fn peak(vm: &mut Vm, this: Object, side: usize) -> Result<Value> {
    let Some(voice) = phase(vm, this).voice() else { return Ok(0.into()) };
    vm.spend(4 * PEAK_WINDOW)?;
    let mut samples = [[0.0; 2]; PEAK_WINDOW];
    vm.core.stage.preview_sound(Some(voice), &mut samples, SAMPLE_RATE);
    Ok(samples.iter().fold(0.0_f32, |peak, sample| peak.max(sample[side].abs())).into())
}
