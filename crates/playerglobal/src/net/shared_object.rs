//! `SharedObject`. Each lasts as long as its player.

use acetate_avm2::builtins::amf::Encoding;
use acetate_avm2::{Args, NativeClass, Object, Result, Shared, Tracer, Value, Vm, field, native};
use acetate_player::Core;
use rustc_hash::FxHashMap;

use crate::byte_array::serialize;
use crate::constants::constants_class;
use crate::inert::idle;

/// The characters that a name may not have.
const FORBIDDEN: &str = "~%&\\;:\"',<>?# ";

/// What a saved file has besides its name and its data.
const FILE_HEADER_BYTES: usize = 22;

/// By their local path and their name.
#[derive(Default)]
struct SharedObjects(FxHashMap<(String, String), Object>);

impl Shared for SharedObjects {
    fn trace(&self, _: &Core, tracer: &mut Tracer) {
        tracer.mark_all(self.0.values());
    }
}

pub static SHARED_OBJECT: NativeClass = NativeClass::new(
    "class flash.net.SharedObject extends EventDispatcher",
    &[
        field("static property defaultObjectEncoding: uint = 3"),
        field("static property preventBackup: Boolean"),
        field("readonly data: Object"),
        field("property client: Object"),
        field("property objectEncoding: uint = 3"),
        field("private var nameLength: uint"),
        native(
            "static getLocal(name: String, localPath: String = null, secure: Boolean = false): SharedObject",
            get_local,
        ),
        native(
            "static getRemote(name: String, remotePath: String = null, persistence: Object = false, \
             secure: Boolean = false): SharedObject",
            |vm, _, _| remote(vm),
        ),
        native("connect(myConnection: NetConnection, params: String = null): void", |vm, _, _| remote(vm)),
        native("send(...arguments): void", |vm, _, _| remote(vm)),
        idle("set fps(updatesPerSecond: Number): void"),
        idle("setDirty(propertyName: String): void"),
        idle("close(): void"),
        native("flush(minDiskSpace: int = 0): String", |vm, _, _| Ok(vm.intern("flushed").into())),
        native("clear(): void", |vm, this, _| {
            let data = vm.new_object();
            vm.set_field(this, "data", data).map(Value::from)
        }),
        native("setProperty(propertyName: String, value: Object = null): void", |vm, this, args| {
            let name = vm.to_text(args.value(0))?;
            let data = vm.field(this, "data");
            vm.set(data, &name, args.value(1)).map(Value::from)
        }),
        native("get size(): uint", size),
    ],
);

pub static SHARED_OBJECT_FLUSH_STATUS: NativeClass =
    constants_class!("flash.net.SharedObjectFlushStatus" { FLUSHED = "flushed", PENDING = "pending" });

fn remote(vm: &mut Vm) -> Result<Value> {
    vm.core.unsupported("remote SharedObjects");
    Ok(Value::NULL)
}

fn get_local(vm: &mut Vm, class: Object, args: &Args) -> Result<Value> {
    let [name, path] = [0, 1].map(|index| args.string(index).map(|text| vm.text(text)).unwrap_or_default());
    if name.is_empty() || name.contains(|character| FORBIDDEN.contains(character)) {
        return Err(vm.plain_error(2134, &[]));
    }
    let key = (path, name);
    if let Some(&known) = vm.shared::<SharedObjects>().0.get(&key) {
        return Ok(known.into());
    }
    vm.reserve(key.0.len() + key.1.len())?;
    let object = vm.construct_native(&SHARED_OBJECT, &[])?;
    let data = vm.new_object();
    vm.set_field(object, "data", data)?;
    vm.set_field(object, "client", object)?;
    let encoding = vm.field(class, "defaultObjectEncoding");
    vm.set_field(object, "objectEncoding", encoding)?;
    vm.set_field(object, "nameLength", key.1.len())?;
    vm.shared::<SharedObjects>().0.insert(key, object);
    Ok(object.into())
}

/// The size of the file that would hold it: each name and each value in AMF, with a zero after the pair.
fn size(vm: &mut Vm, this: Object, _: &Args) -> Result<Value> {
    let Some(data) = vm.field(this, "data").as_object() else { return Ok(0.into()) };
    let encoding = vm.field(this, "objectEncoding").as_index().unwrap_or_default();
    let encoding = Encoding::from_number(vm, encoding)?;
    let mut size = 0;
    for (name, value) in vm.enumerate(data)? {
        for part in [name, value] {
            let serialized = serialize(vm, part, encoding)?;
            size += vm.bytes(serialized).map_or(0, |bytes| bytes.data.len());
        }
    }
    let name_length = vm.field(this, "nameLength").as_index().unwrap_or(0) as usize;
    Ok(if size == 0 { 0 } else { FILE_HEADER_BYTES + name_length + size }.into())
}
