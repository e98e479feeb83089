//! `LocalConnection`, between the movies of one player.

use std::collections::VecDeque;

use acetate_avm2::builtins::amf::Encoding;
use acetate_avm2::{Args, Error, NativeClass, Object, Result, Shared, State, Tracer, Value, Vm, field, native};
use acetate_player::Core;
use rustc_hash::FxHashMap;

use crate::byte_array::serialize;
use crate::engine::later;
use crate::events::{ASYNC_ERROR_EVENT, Flow, STATUS_EVENT, dispatch, new_event};
use crate::inert::idle;

/// The most bytes of AMF that one message may have.
const LARGEST_MESSAGE: usize = 40 << 10;

/// The class's own methods, which a message cannot call.
const RESERVED: [&str; 6] = ["send", "connect", "close", "allowDomain", "allowInsecureDomain", "domain"];

/// By their names in lower case.
#[derive(Default)]
struct Receivers(FxHashMap<String, Object>);

impl Shared for Receivers {
    fn trace(&self, _: &Core, tracer: &mut Tracer) {
        tracer.mark_all(self.0.values());
    }
}

#[derive(Default)]
struct Connection {
    name: Option<String>,
    outbox: VecDeque<Message>,
}

struct Message {
    receiver: String,
    method: String,
    /// A `ByteArray` with an array in AMF, so that the receiver gets copies.
    arguments: Object,
}

impl State for Connection {
    fn trace(&self, tracer: &mut Tracer) {
        tracer.mark_all(self.outbox.iter().map(|message| &message.arguments));
    }
}

pub static LOCAL_CONNECTION: NativeClass = NativeClass::new(
    "class flash.net.LocalConnection extends EventDispatcher",
    &[
        field("static readonly isSupported: Boolean = true"),
        field("readonly domain: String = 'localhost'"),
        field("property isPerUser: Boolean"),
        field("private var receiver: Object"),
        native("get client(): Object", |vm, this, _| Ok(client(vm, this))),
        native("set client(client: Object): void", |vm, this, args| match args.value(0).is_null() {
            true => Err(vm.type_error(2004, &[])),
            false => vm.set_field(this, "receiver", args.value(0)).map(Value::from),
        }),
        native("connect(connectionName: String): void", connect),
        native("close(): void", |vm, this, _| {
            let name = vm.state_mut::<Connection>(this).name.take().ok_or_else(|| vm.argument_error(2083, &[]))?;
            vm.shared::<Receivers>().0.remove(&name);
            Ok(Value::UNDEFINED)
        }),
        native("send(connectionName: String, methodName: String, ...arguments): void", send),
        idle("allowDomain(...domains): void"),
        idle("allowInsecureDomain(...domains): void"),
    ],
);

fn client(vm: &mut Vm, this: Object) -> Value {
    vm.field(this, "receiver").as_object().unwrap_or(this).into()
}

fn required_name(vm: &mut Vm, args: &Args, index: usize, parameter: &str) -> Result<String> {
    let name = vm.non_null(args.string(index), parameter)?;
    Some(vm.text(name)).filter(|name| !name.is_empty()).ok_or_else(|| vm.argument_error(2085, &[parameter]))
}

fn connect(vm: &mut Vm, this: Object, args: &Args) -> Result<Value> {
    let name = required_name(vm, args, 0, "connectionName")?.to_lowercase();
    if name.contains(':') {
        return Err(vm.argument_error(2004, &[]));
    }
    if vm.state_mut::<Connection>(this).name.is_some() || vm.shared::<Receivers>().0.contains_key(&name) {
        return Err(vm.argument_error(2082, &[]));
    }
    vm.reserve(2 * name.len())?;
    vm.state_mut::<Connection>(this).name = Some(name.clone());
    vm.shared::<Receivers>().0.insert(name, this);
    Ok(Value::UNDEFINED)
}

fn send(vm: &mut Vm, this: Object, args: &Args) -> Result<Value> {
    let receiver = required_name(vm, args, 0, "connectionName")?.to_lowercase();
    let method = required_name(vm, args, 1, "methodName")?;
    if RESERVED.contains(&method.as_str()) {
        return Err(vm.argument_error(2004, &[]));
    }
    let arguments = vm.new_array(args.rest().to_vec());
    let arguments = serialize(vm, arguments.into(), Encoding::Amf3)?;
    if vm.bytes(arguments).is_some_and(|bytes| bytes.data.len() > LARGEST_MESSAGE) {
        return Err(vm.argument_error(2084, &[]));
    }
    vm.reserve(receiver.len() + method.len())?;
    vm.state_mut::<Connection>(this).outbox.push_back(Message { receiver, method, arguments });
    later(vm, this, deliver);
    Ok(Value::UNDEFINED)
}

fn deliver(vm: &mut Vm, sender: Object) -> Result<()> {
    let Some(message) = vm.state_mut::<Connection>(sender).outbox.pop_front() else { return Ok(()) };
    let name = message.receiver.strip_prefix("localhost:").unwrap_or(&message.receiver);
    let receiver = vm.shared::<Receivers>().0.get(name).copied();
    let level = vm.intern(if receiver.is_some() { "status" } else { "error" });
    let status = new_event(vm, &STATUS_EVENT, "status", Flow::Direct, &[Value::NULL, level.into()])?;
    dispatch(vm, sender, status)?;

    let Some(receiver) = receiver else { return Ok(()) };
    let arguments = vm.read_amf(message.arguments, Encoding::Amf3)?;
    let arguments = vm.elements(arguments)?;
    let client = client(vm, receiver);
    let error = match vm.get(client, &message.method).and_then(|method| vm.call(method, client, &arguments)) {
        Err(Error::Thrown(error)) => error,
        other => return other.map(drop),
    };
    let text = vm.string(acetate_avm2::error_message(2095, &["flash.net.LocalConnection", &message.method]));
    let event = new_event(vm, &ASYNC_ERROR_EVENT, "asyncError", Flow::Direct, &[text, error])?;
    dispatch(vm, receiver, event).map(drop)
}
