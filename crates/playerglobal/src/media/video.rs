//! `Video`.

use acetate_avm2::{Args, NativeClass, Object, Result, State, Tracer, Value, Vm, native};
use acetate_scene::Rect;
use acetate_stage::VideoInstance;

use super::net_stream::with_stream;
use crate::display::instance;
use crate::inert::idle;

/// The stream that a video shows, which it keeps alive.
struct Attached(Option<Object>);

impl State for Attached {
    fn trace(&self, tracer: &mut Tracer) {
        tracer.mark_all(&self.0);
    }
}

pub static VIDEO: NativeClass = NativeClass::new(
    "class flash.media.Video extends DisplayObject",
    &[
        native("new(width: int = 320, height: int = 240)", construct),
        native("get deblocking(): int", |vm, this, _| read(vm, this, |video| video.deblocking.into())),
        native("set deblocking(value: int): void", |vm, this, args| {
            change(vm, this, |video| video.deblocking = args.int(0))
        }),
        native("get smoothing(): Boolean", |vm, this, _| read(vm, this, |video| video.smoothing.into())),
        native("set smoothing(value: Boolean): void", |vm, this, args| {
            change(vm, this, |video| video.smoothing = args.bool(0))
        }),
        native("get videoWidth(): int", |vm, this, _| read(vm, this, |video| video.picture_size[0].into())),
        native("get videoHeight(): int", |vm, this, _| read(vm, this, |video| video.picture_size[1].into())),
        native("attachNetStream(netStream: NetStream): void", attach),
        // There is never a camera to attach.
        idle("attachCamera(camera: Camera): void"),
        native("clear(): void", |vm, this, _| change(vm, this, |video| video.picture = None)),
    ],
);

fn construct(vm: &mut Vm, this: Object, args: &Args) -> Result<Value> {
    let (width, height) = match (args.int(0), args.int(1)) {
        (..0, _) | (_, ..0) => return Err(vm.range_error(2006, &[])),
        (0, _) | (_, 0) => (320, 240),
        size => size,
    };
    let id = instance(vm, this)?;
    // One that a timeline has placed has its size from there.
    if vm.core.stage.get(id).is_some_and(|instance| instance.definition.id != 0) {
        return Ok(Value::UNDEFINED);
    }
    change(vm, this, |video| video.bounds = Rect::new(0.0, 0.0, width.into(), height.into()))
}

fn read(vm: &mut Vm, this: Object, property: fn(&VideoInstance) -> Value) -> Result<Value> {
    let id = instance(vm, this)?;
    Ok(vm.core.stage.video(id).map_or(Value::UNDEFINED, property))
}

fn change(vm: &mut Vm, this: Object, change: impl FnOnce(&mut VideoInstance)) -> Result<Value> {
    let id = instance(vm, this)?;
    vm.core.stage.change_video(id, change);
    vm.core.charge_stage_work();
    Ok(Value::UNDEFINED)
}

fn attach(vm: &mut Vm, this: Object, args: &Args) -> Result<Value> {
    let id = instance(vm, this)?;
    vm.set_state(this, Attached(args.object(0)));
    match args.object(0) {
        Some(stream) => with_stream(vm, stream, |stream, core| stream.attach(&mut core.stage, id)),
        None => change(vm, this, |video| video.stream = None),
    }
}
