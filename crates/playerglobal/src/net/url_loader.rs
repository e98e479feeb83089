//! `URLLoader` and `URLStream`, which read a file at the end of the tick that asks for it.

use acetate_avm2::{Args, NativeClass, Object, Result, State, Value, Vm, field, native};
use acetate_player::full_url;

use super::url_of;
use super::variables::URL_VARIABLES;
use crate::byte_array::new_byte_array;
use crate::constants::{constants_class, text_of_field};
use crate::engine::later;
use crate::events::{dispatch_error, emit, emit_progress, emit_status};

/// The address that is yet to be read.
#[derive(Default)]
struct Request(Option<String>);

impl State for Request {}

pub static URL_LOADER: NativeClass = NativeClass::new(
    "class flash.net.URLLoader extends EventDispatcher",
    &[
        field("var data: *"),
        field("var dataFormat: String = 'text'"),
        field("var bytesLoaded: uint"),
        field("var bytesTotal: uint"),
        native("new(request: URLRequest = null)", |vm, this, args| match args.object(0) {
            Some(_) => vm.call_named(this, "load", &[args.value(0)]),
            None => Ok(Value::UNDEFINED),
        }),
        native("load(request: URLRequest): void", |vm, this, args| request(vm, this, args, deliver_data)),
        native("close(): void", |vm, this, _| match vm.state_mut::<Request>(this).0.take() {
            Some(_) => Ok(Value::UNDEFINED),
            None => Err(vm.io_error(2029, &[])),
        }),
    ],
);

pub static URL_LOADER_DATA_FORMAT: NativeClass =
    constants_class!("flash.net.URLLoaderDataFormat" { BINARY = "binary", TEXT = "text", VARIABLES = "variables" });

/// A method of the stream that is that of its `ByteArray`.
macro_rules! forward {
    ($name:literal, $signature:literal) => {
        native(concat!($name, $signature), |vm, this, args| {
            let buffer = open_buffer(vm, this)?;
            vm.call_named(buffer, $name, args.all())
        })
    };
}

pub static URL_STREAM: NativeClass = NativeClass::new(
    "class flash.net.URLStream extends EventDispatcher implements IDataInput",
    &[
        field("readonly connected: Boolean"),
        field("private var buffer: Object"),
        native("new()", |vm, this, _| {
            let buffer = new_byte_array(vm, Vec::new())?;
            vm.set_field(this, "buffer", buffer).map(Value::from)
        }),
        native("load(request: URLRequest): void", |vm, this, args| {
            request(vm, this, args, deliver_stream)?;
            set_buffer(vm, this, "length", 0.into())?;
            vm.set_field(this, "connected", true).map(Value::from)
        }),
        native("close(): void", |vm, this, _| {
            let buffer = open_buffer(vm, this)?;
            vm.state_mut::<Request>(this).0 = None;
            vm.set(buffer, "length", 0)?;
            vm.set_field(this, "connected", false).map(Value::from)
        }),
        native("get bytesAvailable(): uint", |vm, this, _| get_buffer(vm, this, "bytesAvailable")),
        native("get endian(): String", |vm, this, _| get_buffer(vm, this, "endian")),
        native("set endian(type: String): void", |vm, this, args| set_buffer(vm, this, "endian", args.value(0))),
        native("get objectEncoding(): uint", |vm, this, _| get_buffer(vm, this, "objectEncoding")),
        native("set objectEncoding(version: uint): void", |vm, this, args| {
            set_buffer(vm, this, "objectEncoding", args.value(0))
        }),
        forward!("readBoolean", "(): Boolean"),
        forward!("readByte", "(): int"),
        forward!("readBytes", "(bytes: ByteArray, offset: uint = 0, length: uint = 0): void"),
        forward!("readDouble", "(): Number"),
        forward!("readFloat", "(): Number"),
        forward!("readInt", "(): int"),
        forward!("readMultiByte", "(length: uint, charSet: String): String"),
        forward!("readObject", "(): *"),
        forward!("readShort", "(): int"),
        forward!("readUnsignedByte", "(): uint"),
        forward!("readUnsignedInt", "(): uint"),
        forward!("readUnsignedShort", "(): uint"),
        forward!("readUTF", "(): String"),
        forward!("readUTFBytes", "(length: uint): String"),
    ],
);

fn get_buffer(vm: &mut Vm, stream: Object, property: &str) -> Result<Value> {
    let buffer = vm.field(stream, "buffer");
    vm.get(buffer, property)
}

fn set_buffer(vm: &mut Vm, stream: Object, property: &str, value: Value) -> Result<Value> {
    let buffer = vm.field(stream, "buffer");
    vm.set(buffer, property, value).map(Value::from)
}

fn open_buffer(vm: &mut Vm, stream: Object) -> Result<Value> {
    if vm.field(stream, "connected").is_truthy() { Ok(vm.field(stream, "buffer")) } else { Err(vm.io_error(2029, &[])) }
}

fn request(vm: &mut Vm, this: Object, args: &Args, deliver: fn(&mut Vm, Object) -> Result<()>) -> Result<Value> {
    vm.state_mut::<Request>(this).0 = Some(url_of(vm, args.object(0))?);
    later(vm, this, deliver);
    Ok(Value::UNDEFINED)
}

/// Reads the file that is asked for, if any, and announces its opening or its failure.
/// While the host does not have it, `again` is left for the next tick.
fn open(vm: &mut Vm, this: Object, again: fn(&mut Vm, Object) -> Result<()>) -> Result<Option<Vec<u8>>> {
    let Some(url) = vm.state_mut::<Request>(this).0.take() else { return Ok(None) };
    if vm.core.awaits(&url) {
        vm.state_mut::<Request>(this).0 = Some(url);
        later(vm, this, again);
        return Ok(None);
    }
    let file = vm.core.read_file(&url);
    match file {
        Some(_) => emit(vm, this, "open")?,
        None => {
            emit_status(vm, this)?;
            dispatch_error(vm, this, 2032, &format!(" URL: {}", full_url(&url)))?;
        }
    }
    Ok(file)
}

fn deliver_data(vm: &mut Vm, this: Object) -> Result<()> {
    let Some(file) = open(vm, this, deliver_data)? else { return Ok(()) };
    let size = file.len();
    vm.set_field(this, "bytesLoaded", size)?;
    vm.set_field(this, "bytesTotal", size)?;
    emit_progress(vm, this, size, size)?;
    emit_status(vm, this)?;
    let bytes = new_byte_array(vm, file)?;
    let data = match text_of_field(vm, this, "dataFormat").as_str() {
        "binary" => bytes,
        "variables" if size > 0 => {
            let text = vm.call_named(bytes, "toString", &[])?;
            vm.construct_native(&URL_VARIABLES, &[text])?.into()
        }
        _ => vm.call_named(bytes, "toString", &[])?,
    };
    vm.set_field(this, "data", data)?;
    emit(vm, this, "complete")
}

fn deliver_stream(vm: &mut Vm, this: Object) -> Result<()> {
    let Some(file) = open(vm, this, deliver_stream)? else { return Ok(()) };
    let size = file.len();
    vm.reserve(size)?;
    let buffer = vm.field(this, "buffer");
    if let Some(buffer) = vm.bytes_mut(buffer) {
        buffer.data = file;
        buffer.position = 0;
    }
    emit_progress(vm, this, size, size)?;
    emit_status(vm, this)?;
    emit(vm, this, "complete")
}
