//! `Sound`: from the library, from a file, from bytes, or made as it plays.

use acetate_audio::{Codec, Format, Id3, Sound};
use acetate_avm2::{Args, NativeClass, Object, Result, State, Value, Vm, field, native};
use acetate_player::full_url;
use acetate_swf::Character;

use super::{SAMPLE_RATE, channel, id3};
use crate::constants::one_of;
use crate::engine::later;
use crate::events::{dispatch_error, emit, emit_progress};
use crate::inert::keep_arguments;
use crate::{net, symbols};

/// The most samples that one call of `extract` gives.
const MOST_EXTRACTED: f64 = (1 << 26) as f64;

/// The rates at which raw samples may be given.
const PCM_RATES: std::ops::RangeInclusive<f64> = 1800.0..=176_400.0;

#[derive(Default)]
pub enum Source {
    /// It has nothing, and so asks its listeners for samples when it is played.
    #[default]
    Empty,
    /// The file with this address is yet to be read.
    Loading(String),
    Failed,
    Ready(Sound),
}

#[derive(Default)]
pub struct SoundState {
    pub source: Source,
    /// Whether `load` may no longer be called.
    pub is_taken: bool,
    bytes: usize,
    /// The sample at which `extract` goes on.
    extracted_to: f64,
}

impl State for SoundState {
    fn heap_bytes(&self) -> usize {
        self.bytes
    }
}

pub static SOUND: NativeClass = NativeClass::new(
    "class flash.media.Sound extends EventDispatcher",
    &[
        field("readonly url: String"),
        field("readonly isBuffering: Boolean"),
        field("readonly isURLInaccessible: Boolean"),
        field("private var tags: Object"),
        native("new(stream: URLRequest = null, context: SoundLoaderContext = null)", construct),
        native("load(stream: URLRequest, context: SoundLoaderContext = null): void", load),
        native("loadCompressedDataFromByteArray(bytes: ByteArray, bytesLength: uint): void", load_compressed),
        native(
            "loadPCMFromByteArray(bytes: ByteArray, samples: uint, format: String = 'float', stereo: Boolean = true, \
             sampleRate: Number = 44100): void",
            load_pcm,
        ),
        native("close(): void", |vm, this, _| match &mut vm.state_mut::<SoundState>(this).source {
            source @ Source::Loading(_) => {
                *source = Source::Failed;
                Ok(Value::UNDEFINED)
            }
            _ => Err(vm.io_error(2029, &[])),
        }),
        native(
            "play(startTime: Number = 0, loops: int = 0, sndTransform: SoundTransform = null): SoundChannel",
            channel::play,
        ),
        native("extract(target: ByteArray, length: Number, startPosition: Number = -1): Number", extract),
        native("get bytesLoaded(): uint", |vm, this, _| Ok(vm.state_mut::<SoundState>(this).bytes.into())),
        native("get bytesTotal(): int", |vm, this, _| Ok(vm.state_mut::<SoundState>(this).bytes.into())),
        native("get length(): Number", |vm, this, _| {
            Ok(ready(vm, this).map_or(0.0, |it| it.duration() * 1000.0).into())
        }),
        native("get id3(): ID3Info", |vm, this, _| match vm.field(this, "tags") {
            tags if tags.is_null() => id3::new_info(vm, &Id3::default()).map(Value::from),
            tags => Ok(tags),
        }),
    ],
);

pub static SOUND_LOADER_CONTEXT: NativeClass = NativeClass::new(
    "class flash.media.SoundLoaderContext",
    &[
        field("var bufferTime: Number = 1000"),
        field("var checkPolicyFile: Boolean"),
        native("new(bufferTime: Number = 1000, checkPolicyFile: Boolean = false)", keep_arguments),
    ],
);

fn ready(vm: &mut Vm, this: Object) -> Option<Sound> {
    match &vm.state_mut::<SoundState>(this).source {
        Source::Ready(sound) => Some(sound.clone()),
        _ => None,
    }
}

fn give(vm: &mut Vm, this: Object, sound: Sound) {
    let state = vm.state_mut::<SoundState>(this);
    state.bytes = sound.blocks.iter().map(|block| block.len()).sum();
    state.source = Source::Ready(sound);
    state.is_taken = true;
}

fn construct(vm: &mut Vm, this: Object, args: &Args) -> Result<Value> {
    if let Some(Character::Sound(sound)) = symbols::definition_of(vm, this).map(|definition| definition.character) {
        give(vm, this, sound);
    }
    load(vm, this, args)
}

fn load(vm: &mut Vm, this: Object, args: &Args) -> Result<Value> {
    if args.object(0).is_none() {
        return Ok(Value::UNDEFINED);
    }
    let url = net::url_of(vm, args.object(0))?;
    let state = vm.state_mut::<SoundState>(this);
    if std::mem::replace(&mut state.is_taken, true) {
        return Err(vm.plain_error(2037, &[]));
    }
    state.source = Source::Loading(url);
    later(vm, this, deliver);
    Ok(Value::UNDEFINED)
}

fn deliver(vm: &mut Vm, this: Object) -> Result<()> {
    let state = vm.state_mut::<SoundState>(this);
    let Source::Loading(url) = &state.source else { return Ok(()) };
    let url = url.clone();
    if vm.core.awaits(&url) {
        later(vm, this, deliver);
        return Ok(());
    }
    vm.state_mut::<SoundState>(this).source = Source::Failed;
    let Some(file) = vm.core.read_file(&url) else {
        return dispatch_error(vm, this, 2032, &format!(" URL: {}", full_url(&url)));
    };
    let size = file.len();
    let address = vm.string(full_url(&url));
    vm.set_field(this, "url", address)?;
    emit(vm, this, "open")?;
    let has_tags = take_mp3(vm, this, file)?;
    vm.state_mut::<SoundState>(this).bytes = size;
    emit_progress(vm, this, size, size)?;
    if has_tags {
        emit(vm, this, "id3")?;
    }
    emit(vm, this, "complete")
}

/// Says whether the file has ID3 tags.
fn take_mp3(vm: &mut Vm, this: Object, file: Vec<u8>) -> Result<bool> {
    vm.reserve(file.len())?;
    let tags = Id3::read(&file);
    if let Some(sound) = Sound::from_mp3(file.into()) {
        give(vm, this, sound);
    }
    let has_tags = tags.frames().next().is_some();
    if has_tags {
        let info = id3::new_info(vm, &tags)?;
        vm.set_field(this, "tags", info)?;
    }
    Ok(has_tags)
}

/// Takes so many bytes from a `ByteArray` argument, which must have them.
fn take_bytes(vm: &mut Vm, array: Option<Object>, count: usize) -> Result<Vec<u8>> {
    let array = vm.non_null(array, "bytes")?;
    vm.reserve(count)?;
    let taken = vm.bytes_mut(array).and_then(|bytes| {
        let taken = bytes.data.get(bytes.position as usize..)?.get(..count)?.to_vec();
        bytes.position += count as u32;
        Some(taken)
    });
    taken.filter(|taken| !taken.is_empty()).ok_or_else(|| vm.argument_error(2084, &[]))
}

fn load_compressed(vm: &mut Vm, this: Object, args: &Args) -> Result<Value> {
    let file = take_bytes(vm, args.object(0), args.uint(1) as usize)?;
    let size = file.len();
    let has_tags = take_mp3(vm, this, file)?;
    emit_progress(vm, this, size, size)?;
    if has_tags {
        emit(vm, this, "id3")?;
    }
    Ok(Value::UNDEFINED)
}

fn load_pcm(vm: &mut Vm, this: Object, args: &Args) -> Result<Value> {
    let width = one_of(vm, args.string(2), "format", &[("float", size_of::<f32>()), ("short", size_of::<i16>())])?;
    let format = Format { codec: Codec::Pcm16, rate: args.number(4), stereo: args.bool(3) };
    if !PCM_RATES.contains(&format.rate) {
        return Err(vm.argument_error(2004, &[]));
    }
    let count = (args.uint(1) as usize).saturating_mul(width << usize::from(format.stereo));
    let raw = take_bytes(vm, args.object(0), count)?;
    let is_little_endian = vm.bytes(args.value(0)).is_some_and(|bytes| bytes.little_endian);
    let word = |bytes: &[u8]| match *bytes {
        [first, second] if is_little_endian => i16::from_le_bytes([first, second]),
        [first, second] => i16::from_be_bytes([first, second]),
        _ => (read_float(bytes, is_little_endian) * f32::from(i16::MAX)) as i16,
    };
    let words: Vec<u8> = raw.chunks_exact(width).flat_map(|bytes| word(bytes).to_le_bytes()).collect();
    give(vm, this, Sound::new(format, [words.into()], args.uint(1).into()));
    Ok(Value::UNDEFINED)
}

/// The float that `bytes` begin with.
pub fn read_float(bytes: &[u8], is_little_endian: bool) -> f32 {
    let bytes = bytes.first_chunk().copied().unwrap_or_default();
    if is_little_endian { f32::from_le_bytes(bytes) } else { f32::from_be_bytes(bytes) }
}

/// Writes floats at a `ByteArray`'s position, as `writeFloat` would.
pub fn write_floats(vm: &mut Vm, array: Object, floats: &[f32]) -> Result<()> {
    let end = vm.bytes(array).map_or(0, |bytes| bytes.position as usize).saturating_add(size_of_val(floats));
    vm.reserve(end.saturating_sub(vm.bytes(array).map_or(0, |bytes| bytes.data.len())))?;
    let Some(bytes) = vm.bytes_mut(array) else { return Ok(()) };
    bytes.data.resize(bytes.data.len().max(end), 0);
    for (out, float) in bytes.data[bytes.position as usize..].as_chunks_mut().0.iter_mut().zip(floats) {
        *out = if bytes.little_endian { float.to_le_bytes() } else { float.to_be_bytes() };
    }
    bytes.position = end as u32;
    Ok(())
}

fn extract(vm: &mut Vm, this: Object, args: &Args) -> Result<Value> {
    let (Some(target), Some(sound)) = (args.object(0), ready(vm, this)) else { return Ok(0.into()) };
    let start =
        if args.number(2) >= 0.0 { args.number(2).floor() } else { vm.state_mut::<SoundState>(this).extracted_to };
    let left = (sound.duration() * SAMPLE_RATE).round() - start;
    let count = args.number(1).min(left).clamp(0.0, MOST_EXTRACTED) as usize;
    vm.check_heap(count * size_of::<acetate_audio::Sample>())?;
    vm.spend(count)?;
    let mut samples = vec![[0.0; 2]; count];
    sound.decode(start / SAMPLE_RATE, &mut samples, SAMPLE_RATE);
    vm.state_mut::<SoundState>(this).extracted_to = start + count as f64;
    write_floats(vm, target, samples.as_flattened()).map(|()| count.into())
}
