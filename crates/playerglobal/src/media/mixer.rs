//! `SoundMixer`.

use std::f64::consts::TAU;

use acetate_avm2::{Args, NativeClass, Object, Result, Value, Vm, field, native};

use super::SAMPLE_RATE;
use super::sound::write_floats;
use super::transform::{new_transform, transform_of};

/// How many values `computeSpectrum` gives for each side.
const BANDS: usize = 256;

/// How many samples its frequencies are found from, so that they reach a quarter of the sample rate.
const WINDOW: usize = 4 * BANDS;

/// Each step of its `stretchFactor` halves the sample rate, up to this many times.
const MOST_STRETCH: i32 = 8;

pub static SOUND_MIXER: NativeClass = NativeClass::new(
    "final class flash.media.SoundMixer",
    &[
        field("static property bufferTime: int = 5"),
        field("static property audioPlaybackMode: String = 'media'"),
        field("static property useSpeakerphoneForVoice: Boolean"),
        native("static areSoundsInaccessible(): Boolean", |_, _, _| Ok(Value::FALSE)),
        native("static stopAll(): void", |vm, _, _| {
            vm.core.stage.stop_sounds(None, None);
            Ok(Value::UNDEFINED)
        }),
        native("static get soundTransform(): SoundTransform", mixer_transform),
        native("static set soundTransform(sndTransform: SoundTransform): void", set_mixer_transform),
        native(
            "static computeSpectrum(outputArray: ByteArray, FFTMode: Boolean = false, stretchFactor: int = 0): void",
            compute_spectrum,
        ),
    ],
);

/// The getter of the transform that all sound passes through.
pub fn mixer_transform(vm: &mut Vm, _: Object, _: &Args) -> Result<Value> {
    new_transform(vm, vm.core.stage.sound_transform(None))
}

/// Its setter.
pub fn set_mixer_transform(vm: &mut Vm, _: Object, args: &Args) -> Result<Value> {
    let transform = transform_of(vm, args.object(0))?;
    vm.core.stage.set_sound_transform(None, transform);
    Ok(Value::UNDEFINED)
}

/// It looks at what is due by the movie's clock, and so gives the same whether or not anyone listens.
fn compute_spectrum(vm: &mut Vm, _: Object, args: &Args) -> Result<Value> {
    let output = vm.non_null(args.object(0), "outputArray")?;
    vm.spend(BANDS * WINDOW / 8)?;
    let mut samples = [[0.0; 2]; WINDOW];
    let rate = SAMPLE_RATE / f64::from(1 << args.int(2).clamp(0, MOST_STRETCH));
    vm.core.stage.preview_sound(None, &mut samples, rate);
    vm.set(output, "length", 0)?;
    for side in 0..2 {
        let wave = samples.map(|sample| sample[side]);
        let values = if args.bool(1) { magnitudes(&wave).to_vec() } else { wave[..BANDS].to_vec() };
        write_floats(vm, output, &values)?;
    }
    vm.set(output, "position", 0).map(Value::from)
}

/// The strength of each frequency, by Goertzel's recurrence. A full sine wave gives the square root of 2, as in Flash.
fn magnitudes(wave: &[f32; WINDOW]) -> [f32; BANDS] {
    std::array::from_fn(|band| {
        let factor = 2.0 * libm::cos(TAU * band as f64 / WINDOW as f64);
        let step = |(last, before): (f64, f64), &sample: &f32| (f64::from(sample) + factor * last - before, last);
        let (last, before) = wave.iter().fold((0.0, 0.0), step);
        let magnitude = (last * last + before * before - factor * last * before).max(0.0).sqrt();
        (4.0 * magnitude / WINDOW as f64).sqrt() as f32
    })
}
