//! `Sound`.

use acetate_audio::{Id3, VoiceId};
use acetate_stage::{InstanceId, SoundTransform};
use acetate_swf::{Character, Playback, Sound};

use crate::function::Call;
use crate::heap::{Data, Kind, Obj};
use crate::library::method;
use crate::loading::Purpose;
use crate::properties::flags;
use crate::value::{Result, Value, ok};
use crate::vm::Vm;

const VOICE_PRICE: usize = 100;
const CHANNELS: [&str; 4] = ["ll", "lr", "rr", "rl"];
const ID3_FRAME_PRICE: usize = 20;

#[derive(Default)]
struct SoundState {
    /// The path of the clip whose sounds it controls. With none it controls all.
    target: Value,
    sound: Option<Sound>,
    /// The length of the file that it has loaded.
    file_bytes: Option<usize>,
    /// Whether that file was loaded as a stream, which has one voice at most.
    streams: bool,
    voices: Vec<VoiceId>,
    seconds: f64,
}

impl Data for SoundState {
    fn bytes(&self) -> usize {
        self.file_bytes.unwrap_or(0)
    }
}

pub fn install(vm: &mut Vm) {
    let class = vm.class("Sound", |vm, call| {
        let target = (!call.arg(0).is_nothing()).then(|| call.string(vm, 0)).transpose()?.into();
        ok(vm.heap.attach(call.this, SoundState { target, ..SoundState::default() }))
    });
    vm.numbered_methods(
        class.prototype,
        flags::CONSTANT,
        (500, 0),
        &[
            method("getPan", |vm, call| {
                transform(vm, call, |_, it| {
                    ok(if it.left_to_left == 100 {
                        it.right_to_right.saturating_abs() - 100
                    } else {
                        100 - it.left_to_left.saturating_abs()
                    })
                })
            }),
            method("getTransform", |vm, call| {
                transform(vm, call, |vm, it| {
                    ok(vm.new_record(CHANNELS.into_iter().zip(shares(it).map(|it| (*it).into()))))
                })
            }),
            method("getVolume", |vm, call| transform(vm, call, |_, it| ok(it.volume))),
            method("setPan", |vm, call| {
                transform(vm, call, |vm, it| {
                    let pan = call.int(vm, 0)?;
                    let left_to_left = 100 - pan.max(0);
                    let right_to_right = 100 + pan.min(0);
                    ok(*it =
                        SoundTransform { left_to_left, right_to_right, volume: it.volume, ..SoundTransform::default() })
                })
            }),
            method("setTransform", |vm, call| {
                transform(vm, call, |vm, it| {
                    let Some(fields) = call.object(0) else { return ok(()) };
                    for (name, share) in CHANNELS.into_iter().zip(shares(it)) {
                        if vm.own(fields, name.into()).is_some() {
                            *share = vm.get_int(fields, name)?;
                        }
                    }
                    ok(())
                })
            }),
            method("setVolume", |vm, call| {
                transform(vm, call, |vm, it| ok(it.volume = call.int_or(vm, 0, it.volume)?))
            }),
            method("stop", stop),
            method("attachSound", |vm, call| {
                if let Some(sound) = exported_sound(vm, call)? {
                    vm.give_sound(call.this, sound, None, false);
                }
                ok(())
            }),
            method("start", |vm, call| {
                let start = call.number_or(vm, 0, 0.0)?.max(0.0);
                let loops = call.int(vm, 1)?.max(1) as u32;
                vm.play_sound(call.this, start, loops)
            }),
            method("getDuration", |vm, call| time(vm, call, false)).since(6),
            method("setDuration", crate::library::nothing).since(6),
            method("getPosition", |vm, call| time(vm, call, true)).since(6),
            method("setPosition", crate::library::nothing).since(6),
            method("loadSound", |vm, call| {
                let Some(url) = call.args.first() else { return ok(()) };
                let url = vm.string(url)?;
                vm.stop_stream(call.this);
                ok(vm.request(call.this, url, Purpose::Sound(call.truth(vm, 1))))
            })
            .since(6),
            method("getBytesLoaded", file_bytes).since(6),
            method("getBytesTotal", file_bytes).since(6),
        ],
    );
    vm.accessor(class.prototype, "duration", flags::BUILT_IN, |vm, call| time(vm, call, false));
    vm.accessor(class.prototype, "position", flags::BUILT_IN, |vm, call| time(vm, call, true));
}

fn shares(transform: &mut SoundTransform) -> [&mut i32; 4] {
    [
        &mut transform.left_to_left,
        &mut transform.left_to_right,
        &mut transform.right_to_right,
        &mut transform.right_to_left,
    ]
}

/// The clip that a `Sound` controls, or `Some(None)` if it controls all.
fn owner(vm: &mut Vm, sound: Obj) -> Result<Option<Option<InstanceId>>> {
    let Some(target) = vm.heap.data::<SoundState>(sound).map(|state| state.target.clone()) else { return Ok(None) };
    let start = vm.target_or_root();
    Ok(if target.is_nothing() { Some(None) } else { vm.instance_in(&target, start)?.map(Some) })
}

fn transform(vm: &mut Vm, call: &Call<'_>, access: impl FnOnce(&mut Vm, &mut SoundTransform) -> Result) -> Result {
    let Some(owner) = owner(vm, call.this)? else { return ok(()) };
    let mut transform = vm.core.stage.sound_transform(owner);
    let result = access(vm, &mut transform);
    vm.core.stage.set_sound_transform(owner, transform);
    result
}

fn exported_sound(vm: &mut Vm, call: &Call<'_>) -> Result<Option<Sound>> {
    let name = call.string(vm, 0)?;
    let timeline = vm.target_or_root();
    let clip = owner(vm, call.this)?.flatten().or_else(|| vm.instance(timeline));
    let character = clip.and_then(|id| vm.movie_of(id)?.find_symbol(&name)).map(|definition| definition.character);
    Ok(if let Some(Character::Sound(sound)) = character { Some(sound) } else { None })
}

fn stop(vm: &mut Vm, call: &Call<'_>) -> Result {
    let (Some(owner), Some(state)) = (owner(vm, call.this)?, vm.heap.data::<SoundState>(call.this)) else {
        return ok(());
    };
    let loaded = state.sound.clone().filter(|_| state.file_bytes.is_some());
    let only = if call.args.is_empty() { loaded } else { exported_sound(vm, call)? };
    if only.is_some() || call.args.is_empty() {
        vm.core.stage.stop_sounds(owner, only.as_ref());
        vm.forget_stopped_voices();
    }
    ok(())
}

fn time(vm: &mut Vm, call: &Call<'_>, is_position: bool) -> Result {
    let state = vm.heap.data::<SoundState>(call.this);
    let seconds =
        state.and_then(|state| state.sound.as_ref().map(|it| if is_position { state.seconds } else { it.duration() }));
    ok(seconds.map(|seconds| (seconds * 1000.0).round()))
}

fn file_bytes(vm: &mut Vm, call: &Call<'_>) -> Result {
    ok(vm.heap.data::<SoundState>(call.this).and_then(|state| state.file_bytes))
}

impl Vm {
    fn give_sound(&mut self, object: Obj, sound: Sound, file_bytes: Option<usize>, streams: bool) {
        self.stop_stream(object);
        if let Some(state) = self.heap.data_mut::<SoundState>(object) {
            state.sound = Some(sound);
            state.file_bytes = file_bytes;
            state.streams = streams;
            state.seconds = 0.0;
        }
    }

    fn stop_stream(&mut self, object: Obj) {
        let Some(state) = self.heap.data_mut::<SoundState>(object).filter(|state| state.streams) else { return };
        if let Some(stream) = &state.sound {
            self.core.stage.stop_sounds(None, Some(stream));
            state.voices.retain(|&voice| self.core.stage.voice_position(voice).is_some());
        }
    }

    fn play_sound(&mut self, object: Obj, start: f64, loops: u32) -> Result {
        let owner = owner(self, object)?.flatten();
        self.stop_stream(object);
        let Some(state) = self.heap.data_mut::<SoundState>(object) else { return ok(()) };
        let playback = Playback { start, end: None, loops, envelope: Vec::new() };
        let Some(voice) = state.sound.clone().and_then(|sound| self.core.stage.start_sound(owner, sound, playback))
        else {
            return ok(());
        };
        state.voices.push(voice);
        state.seconds = start;
        if !self.displays.sounds.contains(&object) {
            self.displays.sounds.push(object);
        }
        self.spend(VOICE_PRICE).map(Value::from)
    }

    pub(crate) fn deliver_sound(&mut self, object: Obj, file: Option<Vec<u8>>, plays: bool) -> Result<()> {
        let size = file.as_ref().map(Vec::len);
        self.reserve(size.unwrap_or(0))?;
        let tags = file.as_deref().map(Id3::read).unwrap_or_default();
        let loaded = file
            .and_then(|file| Sound::from_mp3(file.into()))
            .map(|sound| self.give_sound(object, sound, size, plays))
            .is_some();
        if loaded && plays {
            self.play_sound(object, 0.0, 1)?;
        }
        if tags.frames().next().is_some() {
            self.give_tags(object, &tags)?;
            self.call_method(object, "onID3", &[true.into()])?;
        }
        self.call_method(object, "onLoad", &[loaded.into()]).map(drop)
    }

    /// `Sound.id3`. As in Flash it has no prototype, and does not replace a script's own property of that name.
    fn give_tags(&mut self, sound: Obj, tags: &Id3) -> Result<()> {
        self.spend(ID3_FRAME_PRICE * tags.frames().count())?;
        self.reserve(tags.frames().map(|(_, text)| text.len()).sum())?;
        let info = self.heap.add(Kind::Plain);
        let mut comments = Vec::new();
        for (frame, text) in tags.frames() {
            if let Some(name) = Id3::plain_name(frame) {
                self.define(info, name.to_ascii_lowercase().as_str(), text, 0);
            }
            self.define(info, frame, text, 0);
            if frame == "COMM" {
                comments.push(text.into());
            }
        }
        if !comments.is_empty() {
            let comments = self.new_array(comments);
            self.define(info, "COMM", comments, 0);
        }
        if self.own(sound, "id3".into()).is_none_or(|property| property.flags == flags::CONSTANT) {
            self.define(sound, "id3", info, flags::CONSTANT);
        }
        Ok(())
    }

    /// A movie's sounds end when the clip that holds it is unloaded.
    pub(crate) fn silence_movie(&mut self, id: InstanceId) {
        if self.core.stage.get(id).is_some_and(|instance| instance.definition.is_root()) {
            self.core.stage.stop_sounds_of_movie(id);
            self.forget_stopped_voices();
        }
    }

    pub(crate) fn stop_all_sounds(&mut self) {
        self.core.stage.stop_sounds(None, None);
        self.forget_stopped_voices();
    }

    /// Returns the `Sound`s that have lost a voice, once for each.
    fn forget_stopped_voices(&mut self) -> Vec<Obj> {
        let mut ended = Vec::new();
        self.displays.sounds.retain(|&object| {
            let Some(state) = self.heap.data_mut::<SoundState>(object) else { return false };
            state.voices.retain(|&voice| {
                let position = self.core.stage.voice_position(voice);
                state.seconds = position.unwrap_or(state.seconds);
                ended.extend(position.is_none().then_some(object));
                position.is_some()
            });
            !state.voices.is_empty()
        });
        ended
    }

    /// `onSoundComplete`, for the sounds that have played to their end.
    pub(crate) fn finish_sounds(&mut self) {
        for object in self.forget_stopped_voices() {
            if let Some(state) = self.heap.data_mut::<SoundState>(object) {
                state.seconds = state.sound.as_ref().map_or(0.0, Sound::duration);
            }
            self.guarded(self.player_version(), |vm| vm.call_method(object, "onSoundComplete", &[]));
        }
        self.run_queue();
    }
}
