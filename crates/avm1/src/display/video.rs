//! `NetConnection`, `NetStream` and `Video`.

use acetate_player::{Core, NetStream, Status, StreamEvent};
use acetate_stage::{InstanceId, VideoInstance};

use super::on_instance;
use crate::function::Call;
use crate::heap::{Data, Obj};
use crate::library::{method, nothing};
use crate::properties::flags;
use crate::value::{Result, Value, ok};
use crate::vm::Vm;

struct Stream {
    stream: NetStream,
    /// In seconds. A file is all there at once, so this is only to be read back.
    buffer_time: f64,
}

impl Data for Stream {
    fn bytes(&self) -> usize {
        self.stream.bytes()
    }
}

pub fn install(vm: &mut Vm) {
    install_connection(vm);
    install_stream(vm);
    install_video(vm);
}

fn install_connection(vm: &mut Vm) {
    let class = vm.class("NetConnection", |vm, call| ok(vm.define(call.this, "isConnected", false, flags::BUILT_IN)));
    vm.methods(
        class.prototype,
        flags::BUILT_IN,
        &[
            method("connect", connect),
            method("close", |vm, call| disconnect(vm, call.this)),
            method("call", |vm, _| ok(vm.core.unsupported("calls to a server through NetConnection"))),
            method("addHeader", nothing),
        ],
    );
}

/// The only connection that succeeds is to no server, for playing files.
fn connect(vm: &mut Vm, call: &Call<'_>) -> Result {
    if call.args.is_empty() {
        return ok(());
    }
    disconnect(vm, call.this)?;
    let uri = call.string(vm, 0)?;
    vm.define(call.this, "uri", uri.clone(), flags::BUILT_IN);
    let is_local = call.arg(0).is_nothing();
    if is_local {
        vm.define(call.this, "isConnected", true, flags::BUILT_IN);
        send_status(vm, call.this, Status::ConnectSuccess)?;
    } else if !uri.to_ascii_lowercase().starts_with("http") {
        // Over HTTP nothing is sent until the first call.
        vm.core.unsupported("connections to a media server");
        send_status(vm, call.this, Status::ConnectFailed)?;
    }
    ok(is_local)
}

fn disconnect(vm: &mut Vm, connection: Obj) -> Result {
    if matches!(vm.stored(connection, "isConnected"), Value::Bool(true)) {
        vm.define(connection, "isConnected", false, flags::BUILT_IN);
        send_status(vm, connection, Status::ConnectClosed)?;
    }
    ok(())
}

fn send_status(vm: &mut Vm, target: Obj, status: Status) -> Result {
    let info = vm.import(&status.info())?;
    vm.call_method(target, "onStatus", &[info])
}

fn install_stream(vm: &mut Vm) {
    let class = vm.class("NetStream", |vm, call| {
        ok(vm.heap.attach(call.this, Stream { stream: NetStream::default(), buffer_time: 0.1 }))
    });
    vm.methods(
        class.prototype,
        flags::BUILT_IN,
        &[
            method("play", |vm, call| {
                let url = call.string(vm, 0)?.to_string();
                request(vm, call.this, |stream, core| stream.play(&mut core.stage, url))
            }),
            method("pause", |vm, call| {
                let pauses = call.defined(0).map(|_| call.truth(vm, 0));
                request(vm, call.this, |stream, core| stream.pause(&mut core.stage, pauses))
            }),
            method("seek", |vm, call| {
                let seconds = call.number(vm, 0)?;
                request(vm, call.this, |stream, _| stream.seek(seconds))
            }),
            method("close", |vm, call| request(vm, call.this, |stream, core| stream.close(&mut core.stage))),
            method("setBufferTime", |vm, call| {
                let seconds = call.number(vm, 0)?;
                if let Some(state) = vm.heap.data_mut::<Stream>(call.this) {
                    state.buffer_time = seconds;
                }
                ok(())
            }),
            method("publish", |vm, _| ok(vm.core.unsupported("connections to a media server"))),
            method("send", |vm, _| ok(vm.core.unsupported("connections to a media server"))),
            method("attachAudio", nothing),
            method("attachVideo", nothing),
            method("receiveAudio", nothing),
            method("receiveVideo", nothing),
        ],
    );
    let mut property = |name, native| vm.accessor(class.prototype, name, flags::BUILT_IN, native);
    property("time", |vm, call| measure(vm, call, |it, _| it.stream.time()));
    property("bufferTime", |vm, call| measure(vm, call, |it, _| it.buffer_time));
    property("bufferLength", |vm, call| measure(vm, call, |it, _| it.stream.buffer_length()));
    property("bytesLoaded", |vm, call| measure(vm, call, |it, _| it.stream.bytes() as f64));
    property("bytesTotal", |vm, call| measure(vm, call, |it, _| it.stream.bytes() as f64));
    property("currentFps", |vm, call| measure(vm, call, |it, core| it.stream.frame_rate(core)));
    property("liveDelay", |vm, call| measure(vm, call, |_, _| 0.0));
}

fn measure(vm: &mut Vm, call: &Call<'_>, figure: fn(&Stream, &mut Core) -> f64) -> Result {
    ok(vm.heap.data::<Stream>(call.this).map(|state| figure(state, &mut vm.core)))
}

/// Makes a request of a stream, which it carries out at the end of the tick.
fn request(vm: &mut Vm, object: Obj, request: impl FnOnce(&mut NetStream, &mut Core)) -> Result {
    let Some(state) = vm.heap.data_mut::<Stream>(object) else { return ok(()) };
    request(&mut state.stream, &mut vm.core);
    if !vm.displays.streams.contains(&object) {
        vm.displays.streams.push(object);
    }
    vm.spend(vm.displays.streams.len()).map(Value::from)
}

/// `MovieClip.attachAudio`: a `Sound` for the clip then controls the stream's volume.
pub fn attach_audio(vm: &mut Vm, id: InstanceId, call: &Call<'_>) -> Result {
    request(vm, call.object(0).unwrap_or(Obj::NOBODY), |stream, core| {
        stream.sound_owner = Some(id);
        stream.restart_sound(&mut core.stage);
    })
}

fn install_video(vm: &mut Vm) {
    let class = vm.class("Video", nothing);
    vm.methods(
        class.prototype,
        flags::BUILT_IN,
        &[
            method(
                "attachVideo",
                on_instance!(|vm, id, call| {
                    change(vm, id, |video| video.stream = None)?;
                    request(vm, call.object(0).unwrap_or(Obj::NOBODY), |stream, core| {
                        stream.attach(&mut core.stage, id)
                    })
                }),
            ),
            method("clear", on_instance!(|vm, id, _| change(vm, id, |video| video.picture = None))),
        ],
    );
    let mut property = |name, native| vm.accessor(class.prototype, name, flags::BUILT_IN, native);
    property("width", on_instance!(|vm, id, _| ok(vm.core.stage.video(id).map(|it| f64::from(it.picture_size[0])))));
    property("height", on_instance!(|vm, id, _| ok(vm.core.stage.video(id).map(|it| f64::from(it.picture_size[1])))));
    property("smoothing", on_instance!(smoothing));
    property("deblocking", on_instance!(deblocking));
}

fn change(vm: &mut Vm, id: InstanceId, change: impl FnOnce(&mut VideoInstance)) -> Result {
    vm.core.stage.change_video(id, change);
    ok(vm.core.charge_stage_work())
}

fn smoothing(vm: &mut Vm, id: InstanceId, call: &Call<'_>) -> Result {
    if call.args.is_empty() {
        return ok(vm.core.stage.video(id).map(|video| video.smoothing));
    }
    let smooths = call.truth(vm, 0);
    change(vm, id, |video| video.smoothing = smooths)
}

fn deblocking(vm: &mut Vm, id: InstanceId, call: &Call<'_>) -> Result {
    if call.args.is_empty() {
        return ok(vm.core.stage.video(id).map(|video| video.deblocking));
    }
    let level = call.int(vm, 0)?;
    change(vm, id, |video| video.deblocking = level)
}

impl Vm {
    /// Moves the streams on by a tick, and tells them what has happened.
    pub(crate) fn run_streams(&mut self) {
        let mut news = Vec::new();
        self.displays.streams.retain(|&object| {
            let Some(Stream { stream, .. }) = self.heap.data_mut(object) else { return false };
            let bytes_before = stream.bytes();
            let events = stream.advance(&mut self.core);
            news.push((object, stream.bytes().saturating_sub(bytes_before), events));
            stream.is_running()
        });
        // A handler may start a collection, which must spare the streams that have yet to hear.
        self.displays.hearing.extend(news.iter().map(|&(object, ..)| object));
        for (object, loaded, events) in news {
            self.guarded(self.player_version(), |vm| vm.reserve(loaded));
            for event in events {
                self.guarded(self.player_version(), |vm| vm.deliver_stream_event(object, event));
            }
        }
        self.displays.hearing.clear();
        self.run_queue();
    }

    fn deliver_stream_event(&mut self, stream: Obj, event: StreamEvent) -> Result {
        match event {
            // Only ActionScript 3 hears of these from a file.
            StreamEvent::Status(Status::Pause | Status::Unpause | Status::PlayComplete) => ok(()),
            StreamEvent::Status(status) => send_status(self, stream, status),
            StreamEvent::Call(name, arguments) => {
                let arguments = self.import_all(&arguments)?;
                self.call_method(stream, name.as_str(), &arguments)
            }
        }
    }
}
