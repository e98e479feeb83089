//! `Stage`.

use acetate_avm2::{Args, NativeClass, Object, Result, Value, Vm, field, native};
use acetate_render::Quality;
use acetate_scene::Color;
use acetate_stage::{InstanceId, ScaleMode};

use super::links::{Links, adopt, instance, object_of};
use crate::constants::{constants_class, name_of, text_of_field};
use crate::engine::Frames;
use crate::events::{FULL_SCREEN_EVENT, Flow, dispatch, emit, new_event};
use crate::{input, loading};

/// The frame rates that a script can set.
const SLOWEST_RATE: f64 = 0.01;
const FASTEST_RATE: f64 = 1000.0;

const SCALE_MODES: [(&str, ScaleMode); 4] = [
    ("showAll", ScaleMode::ShowAll),
    ("noBorder", ScaleMode::NoBorder),
    ("exactFit", ScaleMode::ExactFit),
    ("noScale", ScaleMode::NoScale),
];

/// The finer grids of Flash 11.3 are drawn as `BEST` is.
pub const QUALITIES: [(&str, Quality); 8] = [
    ("LOW", Quality::Low),
    ("MEDIUM", Quality::Medium),
    ("HIGH", Quality::High),
    ("BEST", Quality::Best),
    ("8X8", Quality::Best),
    ("8X8LINEAR", Quality::Best),
    ("16X16", Quality::Best),
    ("16X16LINEAR", Quality::Best),
];

const DISPLAY_STATES: [&str; 3] = ["normal", "fullScreen", "fullScreenInteractive"];

pub static STAGE: NativeClass = NativeClass::new(
    "abstract class flash.display.Stage extends DisplayObjectContainer",
    &[
        field("private var qualityName: String"),
        field("private var rate: *"),
        field("private var state: String = 'normal'"),
        field("property colorCorrection: String = 'default'"),
        field("property fullScreenSourceRect: Rectangle"),
        field("property mouseLock: Boolean"),
        field("property showDefaultContextMenu: Boolean = true"),
        field("readonly allowsFullScreen: Boolean = true"),
        field("readonly allowsFullScreenInteractive: Boolean"),
        field("readonly browserZoomFactor: Number = 1"),
        field("readonly colorCorrectionSupport: String = 'unsupported'"),
        field("readonly wmodeGPU: Boolean"),
        native("get contentsScaleFactor(): Number", |vm, _, _| Ok(vm.core.stage.viewport.pixel_ratio.into())),
        native("get stageWidth(): int", |vm, _, _| Ok(vm.core.stage.viewport.stage_size()[0].round().into())),
        native("get stageHeight(): int", |vm, _, _| Ok(vm.core.stage.viewport.stage_size()[1].round().into())),
        native("set stageWidth(value: int): void", |_, _, _| Ok(Value::UNDEFINED)),
        native("set stageHeight(value: int): void", |_, _, _| Ok(Value::UNDEFINED)),
        native("get fullScreenWidth(): uint", |vm, _, _| Ok(vm.core.stage.viewport.size[0].into())),
        native("get fullScreenHeight(): uint", |vm, _, _| Ok(vm.core.stage.viewport.size[1].into())),
        native("get softKeyboardRect(): Rectangle", |vm, _, _| {
            crate::geom::new_rectangle_of_size(vm, 0.0, 0.0, 0.0, 0.0)
        }),
        native("get stage3Ds(): Vector.<Stage3D>", |vm, _, _| no_layers(vm, "Stage3D")),
        native("get stageVideos(): Vector.<StageVideo>", |vm, _, _| no_layers(vm, "StageVideo")),
        native("get align(): String", |vm, _, _| {
            let viewport = vm.core.stage.viewport;
            Ok(vm.string("TBLR".chars().filter(|&edge| viewport.is_aligned_to(edge)).collect::<String>()))
        }),
        native("set align(value: String): void", |vm, _, args| {
            let edges = required_text(vm, args, "align")?;
            vm.core.stage.viewport.align_to(&edges);
            Ok(Value::UNDEFINED)
        }),
        native("get scaleMode(): String", |vm, _, _| {
            Ok(vm.intern(name_of(&SCALE_MODES, vm.core.stage.viewport.scale_mode)).into())
        }),
        native("set scaleMode(value: String): void", set_scale_mode),
        native("get quality(): String", quality),
        native("set quality(value: String): void", set_quality),
        native("get frameRate(): Number", |vm, this, _| {
            Ok(vm.field(this, "rate").as_number().unwrap_or(vm.core.movie.library.header().frame_rate).into())
        }),
        native("set frameRate(value: Number): void", |vm, this, args| {
            let rate = args.number(0).clamp(SLOWEST_RATE, FASTEST_RATE);
            if !rate.is_nan() {
                vm.core.frame_rate = rate;
            }
            vm.set_field(this, "rate", rate).map(Value::from)
        }),
        native("get color(): uint", |vm, _, _| {
            let Color { r, g, b, .. } = vm.core.background.unwrap_or(Color::WHITE);
            Ok(u32::from_be_bytes([u8::MAX, r, g, b]).into())
        }),
        native("set color(color: uint): void", |vm, _, args| {
            let [_, r, g, b] = args.uint(0).to_be_bytes();
            vm.core.background = Some(Color::rgb(r, g, b));
            Ok(Value::UNDEFINED)
        }),
        native("get displayState(): String", |vm, this, _| Ok(vm.field(this, "state"))),
        native("set displayState(value: String): void", set_display_state),
        native("get focus(): InteractiveObject", |vm, _, _| {
            Ok(vm.core.stage.focus().and_then(|id| object_of(vm, id)).into())
        }),
        native("set focus(newFocus: InteractiveObject): void", |vm, _, args| {
            let id = args.object(0).map(|object| instance(vm, object)).transpose()?;
            input::set_focus(vm, id).map(Value::from)
        }),
        native("isFocusInaccessible(): Boolean", |_, _, _| Ok(Value::FALSE)),
        native("get stageFocusRect(): Boolean", |vm, _, _| Ok(vm.core.stage.shows_focus.into())),
        native("set stageFocusRect(on: Boolean): void", |vm, _, args| {
            vm.core.stage.shows_focus = args.bool(0);
            Ok(Value::UNDEFINED)
        }),
        native("invalidate(): void", |vm, _, _| {
            vm.shared::<Frames>().is_invalidated = true;
            Ok(Value::UNDEFINED)
        }),
        // The stage passes this on to the main timeline.
        native("override set tabChildren(value: Boolean): void", |vm, _, args| {
            let root = vm.core.stage.main_timeline().and_then(|root| object_of(vm, root));
            root.map_or(Ok(()), |root| vm.set(root, "tabChildren", args.value(0))).map(Value::from)
        }),
        native("override get textSnapshot(): TextSnapshot", refuse),
        native("override set accessibilityImplementation(value: AccessibilityImplementation): void", refuse),
        native("override set accessibilityProperties(value: AccessibilityProperties): void", refuse),
        native("override set blendMode(value: String): void", refuse),
        native("override set cacheAsBitmap(value: Boolean): void", refuse),
        native("override set contextMenu(value: ContextMenu): void", refuse),
        native("override set filters(value: Array): void", refuse),
        native("override set focusRect(value: Object): void", refuse),
        native("override set mask(value: DisplayObject): void", refuse),
        native("override set mouseEnabled(value: Boolean): void", refuse),
        native("override set opaqueBackground(value: Object): void", refuse),
        native("override set rotationX(value: Number): void", refuse),
        native("override set rotationY(value: Number): void", refuse),
        native("override set rotationZ(value: Number): void", refuse),
        native("override set scale9Grid(value: Rectangle): void", refuse),
        native("override set scaleZ(value: Number): void", refuse),
        native("override set scrollRect(value: Rectangle): void", refuse),
        native("override set tabEnabled(value: Boolean): void", refuse),
        native("override set tabIndex(value: int): void", refuse),
        native("override set transform(value: Transform): void", refuse),
        native("override set z(value: Number): void", refuse),
    ],
);

pub static STAGE_ALIGN: NativeClass = constants_class!("flash.display.StageAlign" {
    BOTTOM = "B", BOTTOM_LEFT = "BL", BOTTOM_RIGHT = "BR", LEFT = "L", RIGHT = "R", TOP = "T", TOP_LEFT = "TL",
    TOP_RIGHT = "TR",
});

pub static STAGE_DISPLAY_STATE: NativeClass = constants_class!("flash.display.StageDisplayState" {
    FULL_SCREEN = "fullScreen", FULL_SCREEN_INTERACTIVE = "fullScreenInteractive", NORMAL = "normal",
});

pub static STAGE_QUALITY: NativeClass = constants_class!("flash.display.StageQuality" {
    BEST = "best", HIGH = "high", HIGH_16X16 = "16x16", HIGH_16X16_LINEAR = "16x16linear", HIGH_8X8 = "8x8",
    HIGH_8X8_LINEAR = "8x8linear", LOW = "low", MEDIUM = "medium",
});

pub static STAGE_SCALE_MODE: NativeClass = constants_class!("flash.display.StageScaleMode" {
    EXACT_FIT = "exactFit", NO_BORDER = "noBorder", NO_SCALE = "noScale", SHOW_ALL = "showAll",
});

/// Puts the stage's container and an empty main timeline on a new stage. No object is made yet.
pub fn set_up_stage(vm: &mut Vm) {
    let (links, core) = vm.shared_and_core::<Links>();
    links.stage = core.stage.add_stage_container(&core.movie);
}

/// The container that scripts know as the stage.
#[inline]
pub fn stage_instance(vm: &Vm) -> InstanceId {
    vm.existing_shared::<Links>().map(|links| links.stage).unwrap_or_default()
}

/// The `Stage`, which is made when it is first needed.
pub fn stage_object(vm: &mut Vm) -> Result<Object> {
    let id = stage_instance(vm);
    if let Some(stage) = object_of(vm, id) {
        return Ok(stage);
    }
    let class = vm.class(&STAGE);
    let stage = adopt(vm, class, id)?;
    loading::give_stage_info(vm, stage)?;
    Ok(stage)
}

fn refuse(vm: &mut Vm, _: Object, _: &Args) -> Result<Value> {
    Err(vm.illegal_operation_error(2071, &[]))
}

fn no_layers(vm: &mut Vm, element: &str) -> Result<Value> {
    vm.core.unsupported(element);
    let element = vm.native_class(element).unwrap_or(acetate_avm2::Class::ANY);
    vm.new_vector(element, Vec::new()).map(Value::from)
}

fn required_text(vm: &mut Vm, args: &Args, parameter: &str) -> Result<String> {
    vm.non_null(args.string(0), parameter).map(|text| vm.text(text))
}

fn set_scale_mode(vm: &mut Vm, this: Object, args: &Args) -> Result<Value> {
    let name = required_text(vm, args, "scaleMode")?;
    let mode = SCALE_MODES.iter().find(|(other, _)| other.eq_ignore_ascii_case(&name));
    vm.core.stage.viewport.scale_mode = mode.ok_or_else(|| vm.argument_error(2008, &["scaleMode"]))?.1;
    if vm.core.take_resize() {
        emit(vm, this, "resize")?;
    }
    Ok(Value::UNDEFINED)
}

fn quality(vm: &mut Vm, this: Object, _: &Args) -> Result<Value> {
    let as_set = text_of_field(vm, this, "qualityName");
    let holds = QUALITIES.contains(&(as_set.as_str(), vm.core.quality));
    Ok(vm.intern(if holds { &as_set } else { name_of(&QUALITIES, vm.core.quality) }).into())
}

/// A name that is none of them is passed over.
fn set_quality(vm: &mut Vm, this: Object, args: &Args) -> Result<Value> {
    let name = required_text(vm, args, "quality")?;
    if let Some(&(name, quality)) = QUALITIES.iter().find(|(other, _)| other.eq_ignore_ascii_case(&name)) {
        vm.core.quality = quality;
        let name = vm.intern(name);
        vm.set_field(this, "qualityName", name)?;
    }
    Ok(Value::UNDEFINED)
}

/// The host hears of it as of `fscommand("fullscreen")`, and decides.
fn set_display_state(vm: &mut Vm, this: Object, args: &Args) -> Result<Value> {
    let name = required_text(vm, args, "displayState")?;
    let state = DISPLAY_STATES.into_iter().find(|state| state.eq_ignore_ascii_case(&name));
    let state = state.ok_or_else(|| vm.argument_error(2008, &["displayState"]))?;
    let was_full = text_of_field(vm, this, "state") != "normal";
    let is_full = state != "normal";
    if is_full != was_full {
        let name = vm.intern(state);
        vm.set_field(this, "state", name)?;
        vm.core.environment.command("fullscreen", &is_full.to_string());
        let properties = [is_full.into(), (state == "fullScreenInteractive").into()];
        let event = new_event(vm, &FULL_SCREEN_EVENT, "fullScreen", Flow::Direct, &properties)?;
        dispatch(vm, this, event)?;
    }
    Ok(Value::UNDEFINED)
}
