//! `SharedObject`. The host's storage is one movie's, so the name alone tells them apart, whatever their local path.

use std::collections::BTreeMap;

use acetate_avm2::builtins::amf::Encoding;
use acetate_avm2::{Args, Error, NativeClass, Object, Result, Shared, Tracer, Value, Vm, field, native};
use acetate_player::{Core, SaveFile, is_save_name};

use crate::constants::constants_class;
use crate::inert::idle;

/// Those that are open, by name.
#[derive(Default)]
struct SharedObjects(BTreeMap<String, Object>);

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
        field("private var name: String"),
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
        native("flush(minDiskSpace: int = 0): String", |vm, this, _| match store(vm, this)? {
            true => Ok(vm.intern("flushed").into()),
            false => Err(vm.plain_error(2130, &[])),
        }),
        native("clear(): void", |vm, this, _| {
            let data = vm.new_object();
            vm.set_field(this, "data", data)?;
            store(vm, this).map(|_| Value::UNDEFINED)
        }),
        native("setProperty(propertyName: String, value: Object = null): void", |vm, this, args| {
            let name = vm.to_text(args.value(0))?;
            let data = vm.field(this, "data");
            vm.set(data, &name, args.value(1)).map(Value::from)
        }),
        native("get size(): uint", |vm, this, _| Ok(file_of(vm, this)?.to_bytes().len().into())),
    ],
);

pub static SHARED_OBJECT_FLUSH_STATUS: NativeClass =
    constants_class!("flash.net.SharedObjectFlushStatus" { FLUSHED = "flushed", PENDING = "pending" });

fn remote(vm: &mut Vm) -> Result<Value> {
    vm.core.unsupported("remote SharedObjects");
    Ok(Value::NULL)
}

fn get_local(vm: &mut Vm, class: Object, args: &Args) -> Result<Value> {
    let name = args.string(0).map(|text| vm.text(text)).unwrap_or_default();
    if !is_save_name(&name) {
        return Err(vm.plain_error(2134, &[]));
    }
    if let Some(&known) = vm.shared::<SharedObjects>().0.get(&name) {
        return Ok(known.into());
    }
    vm.reserve(name.len())?;
    let object = vm.construct_native(&SHARED_OBJECT, &[])?;
    let data = vm.new_object();
    vm.set_field(object, "data", data)?;
    vm.set_field(object, "client", object)?;
    let encoding = vm.field(class, "defaultObjectEncoding");
    vm.set_field(object, "objectEncoding", encoding)?;
    vm.set_field(object, "name", args.value(0))?;
    vm.shared::<SharedObjects>().0.insert(name.clone(), object);
    if let Some(file) = vm.core.load_save(&name) {
        let encoding = if file.is_amf3 { Encoding::Amf3 } else { Encoding::Amf0 };
        if let Err(error) = vm.read_amf_members(file.members, data, encoding) {
            vm.core.set_damaged_save_aside(&name);
            forgive(error)?;
        }
    }
    Ok(object.into())
}

/// Only a limit that has been passed goes further.
fn forgive(error: Error) -> Result<()> {
    if matches!(error, Error::Thrown(_)) { Ok(()) } else { Err(error) }
}

fn file_of(vm: &mut Vm, this: Object) -> Result<SaveFile> {
    let name = vm.field(this, "name").as_string().map(|name| vm.text(name)).unwrap_or_default();
    let encoding = vm.field(this, "objectEncoding").as_index().unwrap_or_default();
    let encoding = Encoding::from_number(vm, encoding)?;
    let data = vm.field(this, "data").as_object();
    let members = data.map_or(Ok(Vec::new()), |data| vm.write_amf_members(data, encoding))?;
    Ok(SaveFile { name, is_amf3: encoding == Encoding::Amf3, members })
}

/// Says whether the host has taken the file.
fn store(vm: &mut Vm, this: Object) -> Result<bool> {
    // Some games flush on every frame, which without storage need cost nothing.
    if vm.core.storage.is_none() {
        return Ok(true);
    }
    let file = file_of(vm, this)?;
    Ok(is_save_name(&file.name) && vm.core.store_save(&file))
}

/// Flushes every one that is open.
pub fn flush_shared_objects(vm: &mut Vm) -> Result<()> {
    let open: Vec<_> = vm.shared::<SharedObjects>().0.values().copied().collect();
    for object in open {
        vm.call_named(object, "flush", &[]).map(drop).or_else(forgive)?;
    }
    Ok(())
}
