//! `NetStream`.

use acetate_avm2::{Args, Error, NativeClass, Object, Result, State, Value, Vm, error_message, field, native};
use acetate_player::{Core, HostValue, NetStream, Status, StreamEvent};

use super::net_connection::{client, require_connection, send_status, set_client};
use super::transform::{new_transform, transform_of};
use crate::engine::{contain, import, later};
use crate::events::{ASYNC_ERROR_EVENT, Flow, dispatch, new_event};
use crate::inert::idle;

#[derive(Default)]
struct Stream {
    stream: NetStream,
    /// Whether it will be looked after at the end of the tick.
    is_queued: bool,
}

impl State for Stream {
    fn heap_bytes(&self) -> usize {
        self.stream.bytes()
    }
}

pub static NET_STREAM: NativeClass = NativeClass::new(
    "class flash.net.NetStream extends EventDispatcher",
    &[
        field("static const CONNECT_TO_FMS: String = 'connectToFMS'"),
        field("static const DIRECT_CONNECTIONS: String = 'directConnections'"),
        field("property backBufferTime: Number = 30"),
        field("property bufferTime: Number = 0.1"),
        field("property bufferTimeMax: Number = 0"),
        field("property checkPolicyFile: Boolean"),
        field("property inBufferSeek: Boolean"),
        field("property maxPauseBufferTime: Number = 60"),
        field("property useHardwareDecoder: Boolean = true"),
        field("property useJitterBuffer: Boolean"),
        field("readonly info: NetStreamInfo"),
        field("readonly liveDelay: Number = 0"),
        field("readonly objectEncoding: uint = 3"),
        field("private var receiver: Object"),
        native("new(connection: NetConnection, peerID: String = 'connectToFMS')", check_connection),
        native("attach(connection: NetConnection): void", check_connection),
        native("get client(): Object", |vm, this, _| Ok(client(vm, this))),
        native("set client(object: Object): void", set_client),
        native("get time(): Number", |vm, this, _| Ok(stream(vm, this).time().into())),
        native("get bufferLength(): Number", |vm, this, _| Ok(stream(vm, this).buffer_length().into())),
        native("get backBufferLength(): Number", |vm, this, _| Ok(stream(vm, this).time().into())),
        native("get bytesLoaded(): uint", |vm, this, _| Ok(stream(vm, this).bytes().into())),
        native("get bytesTotal(): uint", |vm, this, _| Ok(stream(vm, this).bytes().into())),
        native("get currentFPS(): Number", |vm, this, _| with_stream(vm, this, |stream, core| stream.frame_rate(core))),
        native("get soundTransform(): SoundTransform", |vm, this, _| {
            let transform = stream(vm, this).transform;
            new_transform(vm, transform)
        }),
        native("set soundTransform(sndTransform: SoundTransform): void", |vm, this, args| {
            stream(vm, this).transform = transform_of(vm, args.object(0))?;
            Ok(Value::UNDEFINED)
        }),
        native("play(...arguments): void", |vm, this, args| play(vm, this, args.rest().first().copied())),
        native("play2(param: NetStreamPlayOptions): void", |vm, this, args| {
            let name = vm.get(args.value(0), "streamName")?;
            play(vm, this, Some(name))
        }),
        native("pause(): void", |vm, this, _| pause(vm, this, Some(true))),
        native("resume(): void", |vm, this, _| pause(vm, this, Some(false))),
        native("togglePause(): void", |vm, this, _| pause(vm, this, None)),
        native("seek(offset: Number): void", |vm, this, args| {
            with_stream(vm, this, |stream, _| stream.seek(args.number(0)))
        }),
        native("close(): void", close),
        native("dispose(): void", close),
        native("appendBytes(bytes: ByteArray): void", append),
        native("appendBytesAction(netStreamAppendBytesAction: String): void", |vm, this, args| {
            let is_end = args.string(0).is_some_and(|action| vm.text(action) == "endSequence");
            with_stream(vm, this, |stream, _| if is_end { stream.end_appended() } else { stream.reset_appended() })
        }),
        native("publish(name: String = null, type: String = null): void", needs_server),
        native("send(handlerName: String, ...arguments): void", needs_server),
        native("step(frames: int): void", needs_server),
        idle("attachAudio(microphone: Microphone): void"),
        idle("attachCamera(theCamera: Camera, snapshotMilliseconds: int = -1): void"),
        idle("receiveAudio(flag: Boolean): void"),
        idle("receiveVideo(flag: Boolean): void"),
        idle("receiveVideoFPS(FPS: Number): void"),
    ],
);

fn stream(vm: &mut Vm, this: Object) -> &mut NetStream {
    &mut vm.state_mut::<Stream>(this).stream
}

fn lend<T>(vm: &mut Vm, this: Object, work: impl FnOnce(&mut NetStream, &mut Core) -> T) -> T {
    let mut lent = std::mem::take(stream(vm, this));
    let result = work(&mut lent, &mut vm.core);
    *stream(vm, this) = lent;
    result
}

/// Makes a request of the stream, which it carries out at the end of the tick.
pub fn with_stream<T: Into<Value>>(
    vm: &mut Vm,
    this: Object,
    request: impl FnOnce(&mut NetStream, &mut Core) -> T,
) -> Result<Value> {
    queue(vm, this);
    Ok(lend(vm, this, request).into())
}

fn queue(vm: &mut Vm, this: Object) {
    if !std::mem::replace(&mut vm.state_mut::<Stream>(this).is_queued, true) {
        later(vm, this, look_after);
    }
}

fn check_connection(vm: &mut Vm, _: Object, args: &Args) -> Result<Value> {
    let connection = vm.non_null(args.object(0), "connection")?;
    require_connection(vm, connection).map(Value::from)
}

fn needs_server(vm: &mut Vm, _: Object, _: &Args) -> Result<Value> {
    vm.core.unsupported("connections to a media server");
    Ok(Value::UNDEFINED)
}

fn play(vm: &mut Vm, this: Object, name: Option<Value>) -> Result<Value> {
    let Some(name) = name.filter(|name| !name.is_nullish()) else {
        return with_stream(vm, this, |stream, core| stream.play_appended(&mut core.stage));
    };
    let url = vm.to_text(name)?;
    with_stream(vm, this, |stream, core| stream.play(&mut core.stage, url))
}

fn pause(vm: &mut Vm, this: Object, pauses: Option<bool>) -> Result<Value> {
    with_stream(vm, this, |stream, core| stream.pause(&mut core.stage, pauses))
}

fn close(vm: &mut Vm, this: Object, _: &Args) -> Result<Value> {
    with_stream(vm, this, |stream, core| stream.close(&mut core.stage))
}

fn append(vm: &mut Vm, this: Object, args: &Args) -> Result<Value> {
    let bytes = vm.non_null(args.object(0), "bytes")?;
    if !stream(vm, this).takes_appended() {
        return Err(vm.type_error(2004, &[]));
    }
    let bytes = vm.bytes(bytes).map(|bytes| bytes.data.clone()).unwrap_or_default();
    vm.reserve(bytes.len())?;
    with_stream(vm, this, |stream, core| stream.append(core, &bytes))
}

fn look_after(vm: &mut Vm, this: Object) -> Result<()> {
    vm.state_mut::<Stream>(this).is_queued = false;
    let bytes_before = stream(vm, this).bytes();
    let events = lend(vm, this, NetStream::advance);
    if stream(vm, this).is_running() {
        queue(vm, this);
    }
    let loaded = stream(vm, this).bytes().saturating_sub(bytes_before);
    vm.reserve(loaded)?;
    for event in events {
        contain(vm, |vm| match event {
            StreamEvent::Status(Status::PlayComplete) => {
                call_client(vm, this, "onPlayStatus", &[Status::PlayComplete.info()])
            }
            StreamEvent::Status(status) => send_status(vm, this, status),
            StreamEvent::Call(name, arguments) => call_client(vm, this, &name, &arguments),
        })?;
    }
    Ok(())
}

/// A client of a sealed class that lacks the method gets an `asyncError`. A plain object is let off.
fn call_client(vm: &mut Vm, this: Object, name: &str, arguments: &[HostValue]) -> Result<()> {
    let client = client(vm, this);
    let arguments = arguments.iter().map(|argument| import(vm, argument)).collect::<Result<Vec<_>>>()?;
    let error = match vm.get(client, name) {
        Ok(method) if method.is_nullish() => return Ok(()),
        Ok(method) => return vm.call(method, client, &arguments).map(drop),
        Err(Error::Thrown(_)) if name == "onPlayStatus" => return Ok(()),
        Err(Error::Thrown(error)) => error,
        Err(halt) => return Err(halt),
    };
    let text = vm.string(error_message(2095, &["flash.net.NetStream", name]));
    let event = new_event(vm, &ASYNC_ERROR_EVENT, "asyncError", Flow::Direct, &[text, error])?;
    dispatch(vm, this, event).map(drop)
}
