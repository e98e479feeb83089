//! `MovieClip`.

use std::sync::Arc;

use acetate_avm2::{Args, NativeClass, Object, Result, State, Value, Vm, native};
use acetate_stage::InstanceId;
use acetate_swf::Timeline;

use super::interactive::switch;
use super::links::instance;
use super::scenes::Scene;
use crate::engine::{run_goto, set_frame_script};

/// From this version on, a label that is not there is an error.
const MISSING_LABELS_THROW_SINCE: u8 = 11;

pub static MOVIE_CLIP: NativeClass = NativeClass::new(
    "dynamic class flash.display.MovieClip extends Sprite",
    &[
        native("addFrameScript(...framesAndScripts): void", add_frame_script),
        native("get currentFrame(): int", |vm, this, _| {
            let playhead = Playhead::of(vm, this)?;
            Ok(playhead.frame.saturating_sub(playhead.scene().offset()).into())
        }),
        native("get totalFrames(): int", |vm, this, _| Ok(Playhead::of(vm, this)?.timeline.declared_frames.into())),
        native("get framesLoaded(): int", |vm, this, _| {
            let timeline = Playhead::of(vm, this)?.timeline;
            Ok(if timeline.complete { timeline.declared_frames } else { timeline.last_frame() }.into())
        }),
        native("get currentLabel(): String", |vm, this, _| label(vm, this, |label, frame| label <= frame)),
        native("get currentFrameLabel(): String", |vm, this, _| label(vm, this, |label, frame| label == frame)),
        native("get currentLabels(): Array", |vm, this, _| Playhead::of(vm, this)?.scene().label_objects(vm)),
        native("get currentScene(): Scene", |vm, this, _| Playhead::of(vm, this)?.scene().object(vm)),
        native("get scenes(): Array", |vm, this, _| {
            let timeline = Playhead::of(vm, this)?.timeline;
            let scenes = Scene::all(&timeline).map(|scene| scene.object(vm)).collect::<Result<Vec<_>>>()?;
            Ok(vm.new_array(scenes).into())
        }),
        native("get isPlaying(): Boolean", |vm, this, _| {
            let id = instance(vm, this)?;
            let plays = vm.core.stage.clip(id).is_some_and(|clip| clip.playing && clip.timeline().declared_frames > 1);
            Ok((plays && vm.state::<PlayedByScript>(this).is_some()).into())
        }),
        native("play(): void", |vm, this, _| set_playing(vm, this, true)),
        native("stop(): void", |vm, this, _| set_playing(vm, this, false)),
        native("gotoAndPlay(frame: Object, scene: String = null): void", |vm, this, args| goto(vm, this, args, true)),
        native("gotoAndStop(frame: Object, scene: String = null): void", |vm, this, args| goto(vm, this, args, false)),
        native("nextFrame(): void", |vm, this, _| step_frame(vm, this, 1)),
        native("prevFrame(): void", |vm, this, _| step_frame(vm, this, -1)),
        native("nextScene(): void", |vm, this, _| step_scene(vm, this, 1)),
        native("prevScene(): void", |vm, this, _| step_scene(vm, this, -1)),
        switch!(get "enabled", enabled, true),
        switch!(set "enabled", enabled),
        switch!(get "trackAsMenu", tracks_as_menu, false),
        switch!(set "trackAsMenu", tracks_as_menu),
    ],
);

/// `isPlaying` is false for a clip that plays of its own accord, until a script has told it to.
#[derive(Default)]
struct PlayedByScript;

impl State for PlayedByScript {}

struct Playhead {
    id: InstanceId,
    timeline: Arc<Timeline>,
    /// Counted over the whole timeline.
    frame: u16,
}

impl Playhead {
    fn of(vm: &mut Vm, clip: Object) -> Result<Self> {
        let id = instance(vm, clip)?;
        Ok(match vm.core.stage.clip(id) {
            Some(clip) => Self { id, timeline: clip.timeline().clone(), frame: clip.frame() },
            None => Self { id, timeline: Arc::default(), frame: 0 },
        })
    }

    fn scene(&self) -> Scene<'_> {
        Scene::at(&self.timeline, self.frame)
    }
}

fn add_frame_script(vm: &mut Vm, this: Object, args: &Args) -> Result<Value> {
    let (pairs, odd) = args.rest().as_chunks();
    if !odd.is_empty() {
        let given = args.rest().len();
        return Err(vm.argument_error(2001, &[&given.to_string(), &(given + 1).to_string()]));
    }
    for &[index, script] in pairs {
        // The index counts from 0.
        if let Ok(frame) = u16::try_from(i64::from(vm.to_int(index)?) + 1) {
            set_frame_script(vm, this, frame, vm.is_function(script).then_some(script))?;
        }
    }
    Ok(Value::UNDEFINED)
}

/// The last label whose frame `matches` the present one.
fn label(vm: &mut Vm, this: Object, matches: fn(u16, u16) -> bool) -> Result<Value> {
    let playhead = Playhead::of(vm, this)?;
    vm.spend_on_bulk(playhead.timeline.labels.len())?;
    let labels = playhead.timeline.labels.iter().filter(|label| matches(label.frame, playhead.frame));
    Ok(labels.max_by_key(|label| label.frame).map(|label| vm.intern(&label.name)).into())
}

fn set_playing(vm: &mut Vm, this: Object, playing: bool) -> Result<Value> {
    let id = instance(vm, this)?;
    if playing {
        vm.state_mut::<PlayedByScript>(this);
    }
    if let Some(clip) = vm.core.stage.clip_mut(id) {
        clip.playing = playing;
    }
    Ok(Value::UNDEFINED)
}

fn goto(vm: &mut Vm, this: Object, args: &Args, plays: bool) -> Result<Value> {
    let playhead = Playhead::of(vm, this)?;
    let named_scene = match args.string(1).map(|name| vm.text(name)) {
        Some(name) => {
            let scene = Scene::all(&playhead.timeline).find(|scene| scene.name() == name);
            Some(scene.ok_or_else(|| vm.argument_error(2108, &[&name]))?)
        }
        None => None,
    };
    let scene = named_scene.unwrap_or_else(|| playhead.scene());
    let in_scene = |number: f64| {
        // What does not fit an int becomes the least one, and wraps when Flash counts it from 0.
        let number = if number.abs() > i32::MAX.into() { f64::MAX } else { number };
        (number + f64::from(scene.offset())).max(1.0) as u16
    };
    let frame = match args.value(0).as_number().filter(|number| number.fract() == 0.0) {
        Some(number) => in_scene(number),
        None => {
            let name = vm.to_text(args.value(0))?;
            vm.spend(playhead.timeline.labels.len())?;
            let anywhere = playhead.timeline.labels.iter().filter(|_| named_scene.is_none());
            let label = scene.labels().chain(anywhere).find(|label| label.name == name);
            match (whole_number(&name), label) {
                (Some(number), _) => in_scene(number),
                (_, Some(label)) => label.frame,
                _ if named_scene.is_some() || vm.swf_version() >= MISSING_LABELS_THROW_SINCE => {
                    let scene_name = if scene.name().is_empty() { &name } else { scene.name() };
                    return Err(vm.argument_error(2109, &[&name, scene_name]));
                }
                _ => in_scene(1.0),
            }
        }
    };
    if plays {
        vm.state_mut::<PlayedByScript>(this);
    }
    run_goto(vm, playhead.id, frame, plays).map(Value::from)
}

/// Text such as `"12"` is a frame's number, and `"2.5"` is a label.
fn whole_number(text: &str) -> Option<f64> {
    let text = text.trim();
    text.parse().ok().filter(|_| text.trim_start_matches('-').bytes().all(|byte| byte.is_ascii_digit()))
}

fn step_frame(vm: &mut Vm, this: Object, step: i16) -> Result<Value> {
    let playhead = Playhead::of(vm, this)?;
    match playhead.frame.checked_add_signed(step).filter(|frame| (1..=playhead.timeline.last_frame()).contains(frame)) {
        Some(frame) => run_goto(vm, playhead.id, frame, false).map(Value::from),
        None => set_playing(vm, this, false),
    }
}

/// At either end of the timeline, the present scene starts again.
fn step_scene(vm: &mut Vm, this: Object, step: isize) -> Result<Value> {
    let playhead = Playhead::of(vm, this)?;
    let scene = playhead.scene().neighbour(step).unwrap_or_else(|| playhead.scene());
    set_playing(vm, this, true)?;
    run_goto(vm, playhead.id, scene.offset().saturating_add(1), true).map(Value::from)
}
