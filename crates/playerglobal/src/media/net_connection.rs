//! `NetConnection`. The only one that succeeds is to no server, for playing files.

use acetate_avm2::{Args, NativeClass, Object, Result, Value, Vm, field, native};
use acetate_player::Status;

use crate::engine::{import, later};
use crate::events::{Flow, NET_STATUS_EVENT, dispatch, new_event};
use crate::inert::idle;

pub static NET_CONNECTION: NativeClass = NativeClass::new(
    "class flash.net.NetConnection extends EventDispatcher",
    &[
        field("static property defaultObjectEncoding: uint = 3"),
        field("readonly connected: Boolean"),
        field("readonly uri: String"),
        field("property maxPeerConnections: uint = 8"),
        field("property objectEncoding: uint = 3"),
        field("property proxyType: String = 'none'"),
        field("private var receiver: Object"),
        native("get client(): Object", |vm, this, _| Ok(client(vm, this))),
        native("set client(object: Object): void", set_client),
        native("get connectedProxyType(): String", |vm, this, _| once_connected(vm, this, "none")),
        native("get farID(): String", |vm, this, _| once_connected(vm, this, "")),
        native("get farNonce(): String", |vm, this, _| once_connected(vm, this, "")),
        native("get nearID(): String", |vm, this, _| once_connected(vm, this, "")),
        native("get nearNonce(): String", |vm, this, _| once_connected(vm, this, "")),
        native("get protocol(): String", |vm, this, _| once_connected(vm, this, "rtmp")),
        native("get usingTLS(): Boolean", |vm, this, _| require_connection(vm, this).map(|()| false.into())),
        native("connect(command: String, ...arguments): void", connect),
        native("close(): void", |vm, this, _| close(vm, this).map(Value::from)),
        native("call(command: String, responder: Responder, ...arguments): void", |vm, _, _| {
            vm.core.unsupported("calls to a server through NetConnection");
            Ok(Value::UNDEFINED)
        }),
        idle("addHeader(operation: String, mustUnderstand: Boolean = false, param: Object = null): void"),
    ],
);

/// The object whose methods a server or a file calls. A stream has one too.
pub fn client(vm: &mut Vm, this: Object) -> Value {
    vm.field(this, "receiver").as_object().unwrap_or(this).into()
}

pub fn set_client(vm: &mut Vm, this: Object, args: &Args) -> Result<Value> {
    if args.value(0).is_null() {
        return Err(vm.type_error(2004, &[]));
    }
    vm.set_field(this, "receiver", args.value(0)).map(Value::from)
}

pub fn send_status(vm: &mut Vm, target: Object, status: Status) -> Result<()> {
    let info = import(vm, &status.info())?;
    let event = new_event(vm, &NET_STATUS_EVENT, "netStatus", Flow::Direct, &[info])?;
    dispatch(vm, target, event).map(drop)
}

fn is_connected(vm: &mut Vm, this: Object) -> bool {
    vm.field(this, "connected") == true.into()
}

pub fn require_connection(vm: &mut Vm, this: Object) -> Result<()> {
    if is_connected(vm, this) { Ok(()) } else { Err(vm.argument_error(2126, &[])) }
}

fn once_connected(vm: &mut Vm, this: Object, text: &str) -> Result<Value> {
    require_connection(vm, this)?;
    Ok(vm.intern(text).into())
}

fn connect(vm: &mut Vm, this: Object, args: &Args) -> Result<Value> {
    close(vm, this)?;
    let uri = args.string(0).unwrap_or_else(|| vm.intern("null"));
    vm.set_field(this, "uri", uri)?;
    let uri = vm.text(uri).to_ascii_lowercase();
    if uri == "null" {
        vm.set_field(this, "connected", true)?;
        send_status(vm, this, Status::ConnectSuccess)?;
    } else if !uri.starts_with("http") {
        // Over HTTP nothing is sent until the first call.
        vm.core.unsupported("connections to a media server");
        later(vm, this, |vm, this| send_status(vm, this, Status::ConnectFailed));
    }
    Ok(Value::UNDEFINED)
}

fn close(vm: &mut Vm, this: Object) -> Result<()> {
    if !is_connected(vm, this) {
        return Ok(());
    }
    vm.set_field(this, "connected", false)?;
    send_status(vm, this, Status::ConnectClosed)
}
