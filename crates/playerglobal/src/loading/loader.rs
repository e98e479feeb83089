//! `Loader`, and the request that starts a load.

use std::task::Poll;

use acetate_avm2::{Args, NativeClass, Object, Result, Value, Vm, field, native};
use acetate_player::{full_url, price};
use acetate_script::percent;

use super::arrival;
use super::info::{Load, Progress, new_info, uncaught_error_events};
use crate::engine::{later, stop_guest};
use crate::events::emit;
use crate::inert::keep_arguments;
use crate::{display, net, symbols, system};

pub static LOADER: NativeClass = NativeClass::new(
    "class flash.display.Loader extends DisplayObjectContainer",
    &[
        field("readonly contentLoaderInfo: LoaderInfo"),
        native("get content(): DisplayObject", |vm, this, _| {
            let info = info_of(vm, this)?;
            Ok(vm.state_mut::<Load>(info).content.into())
        }),
        native("get uncaughtErrorEvents(): UncaughtErrorEvents", |vm, this, _| {
            let info = info_of(vm, this)?;
            uncaught_error_events(vm, info)
        }),
        native("load(request: URLRequest, context: LoaderContext = null): void", load),
        native("loadBytes(bytes: ByteArray, context: LoaderContext = null): void", load_bytes),
        native("close(): void", |vm, this, _| {
            let info = info_of(vm, this)?;
            match vm.state_mut::<Load>(info).progress {
                Progress::Requested | Progress::Received => unload(vm, this).map(Value::from),
                Progress::Idle | Progress::Loaded => Ok(Value::UNDEFINED),
            }
        }),
        native("unload(): void", |vm, this, _| unload(vm, this).map(Value::from)),
        native("unloadAndStop(gc: Boolean = true): void", unload_and_stop),
        native("override addChild(child: DisplayObject): DisplayObject", refuse),
        native("override addChildAt(child: DisplayObject, index: int): DisplayObject", refuse),
        native("override removeChild(child: DisplayObject): DisplayObject", refuse),
        native("override removeChildAt(index: int): DisplayObject", refuse),
        native("override setChildIndex(child: DisplayObject, index: int): void", refuse),
    ],
)
.on_allocate(|vm, loader| {
    let info = new_info(vm, Load::default())?;
    vm.set_field(info, "loader", loader)?;
    vm.set_field(loader, "contentLoaderInfo", info)
});

pub static LOADER_CONTEXT: NativeClass = NativeClass::new(
    "class flash.system.LoaderContext",
    &[
        field("var checkPolicyFile: Boolean"),
        field("var applicationDomain: ApplicationDomain"),
        field("var securityDomain: SecurityDomain"),
        field("var allowCodeImport: Boolean = true"),
        field("var imageDecodingPolicy: String = 'onDemand'"),
        field("var parameters: Object"),
        field("var requestedContentParent: DisplayObjectContainer"),
        native("get allowLoadBytesCodeExecution(): Boolean", |vm, this, _| Ok(vm.field(this, "allowCodeImport"))),
        native("set allowLoadBytesCodeExecution(allow: Boolean): void", |vm, this, args| {
            vm.set_field(this, "allowCodeImport", args.value(0)).map(Value::from)
        }),
        native(
            "new(checkPolicyFile: Boolean = false, applicationDomain: ApplicationDomain = null, \
             securityDomain: SecurityDomain = null)",
            keep_arguments,
        ),
    ],
);

pub static JPEG_LOADER_CONTEXT: NativeClass = NativeClass::new(
    "class flash.system.JPEGLoaderContext extends LoaderContext",
    &[
        field("var deblockingFilter: Number = 0"),
        native(
            "new(deblockingFilter: Number = 0, checkPolicyFile: Boolean = false, \
             applicationDomain: ApplicationDomain = null, securityDomain: SecurityDomain = null)",
            |vm, this, args| {
                vm.construct_super(&LOADER_CONTEXT, this, &args.all()[1..])?;
                vm.set_field(this, "deblockingFilter", args.value(0)).map(Value::from)
            },
        ),
    ],
);

fn refuse(vm: &mut Vm, _: Object, _: &Args) -> Result<Value> {
    Err(vm.illegal_operation_error(2069, &[]))
}

fn info_of(vm: &mut Vm, loader: Object) -> Result<Object> {
    let info = vm.field(loader, "contentLoaderInfo").as_object();
    vm.non_null(info, "contentLoaderInfo")
}

fn load(vm: &mut Vm, this: Object, args: &Args) -> Result<Value> {
    let url = net::url_of(vm, args.object(0))?;
    let info = begin(vm, this, args.object(1))?;
    let load = vm.state_mut::<Load>(info);
    if load.parameters.is_empty() {
        load.parameters = query_of(&url);
    }
    load.url = url;
    load.is_from_url = true;
    later(vm, info, fetch);
    Ok(Value::UNDEFINED)
}

fn fetch(vm: &mut Vm, info: Object) -> Result<()> {
    let load = vm.state_mut::<Load>(info);
    if load.progress != Progress::Requested || !load.is_from_url {
        return Ok(());
    }
    let url = load.url.clone();
    let Poll::Ready(loaded) = vm.core.load_movie(&url) else {
        later(vm, info, fetch);
        return Ok(());
    };
    vm.state_mut::<Load>(info).url = full_url(&url);
    arrival::receive(vm, info, loaded)
}

fn load_bytes(vm: &mut Vm, this: Object, args: &Args) -> Result<Value> {
    let array = vm.non_null(args.object(0), "bytes")?;
    let file = vm.bytes(array).map(|bytes| bytes.data.clone()).unwrap_or_default();
    if file.is_empty() {
        return Err(vm.argument_error(2100, &[]));
    }
    vm.spend(price::FILE + file.len() / price::FILE_BYTES_EACH)?;
    let info = begin(vm, this, args.object(1))?;
    let number = arrival::next_dynamic_number(vm);
    let load = vm.state_mut::<Load>(info);
    load.url = format!("{}/[[DYNAMIC]]/{number}", load.loader_url);
    let url = load.url.clone();
    let loaded = vm.core.load_movie_bytes(file.into(), &url);
    arrival::receive(vm, info, Some(loaded)).map(Value::from)
}

/// Drops what the loader has, and starts a new load.
fn begin(vm: &mut Vm, loader: Object, context: Option<Object>) -> Result<Object> {
    unload(vm, loader)?;
    let chosen = context.and_then(|context| vm.field(context, "applicationDomain").as_object());
    let domain = chosen.and_then(|chosen| system::domain_of(vm, chosen));
    let domain = domain.unwrap_or_else(|| vm.new_domain(vm.caller_domain()));
    let mut parameters = Vec::new();
    if let Some(given) = context.and_then(|context| vm.field(context, "parameters").as_object()) {
        for (name, value) in vm.enumerate(given)? {
            let value =
                value.as_string().ok_or_else(|| vm.illegal_operation_error(2196, &["LoaderContext.parameters"]))?;
            parameters.push((vm.to_text(name)?, vm.text(value)));
        }
    }
    let loader_url = symbols::caller_movie(vm).url.clone();
    let name = vm.core.stage.next_instance_name();
    let info = info_of(vm, loader)?;
    let load = vm.state_mut::<Load>(info);
    let serial = load.serial;
    *load = Load {
        progress: Progress::Requested,
        serial,
        loader_url,
        name,
        domain: Some(domain),
        parameters,
        ..Load::default()
    };
    Ok(info)
}

/// The names and values after a URL's question mark.
fn query_of(url: &str) -> Vec<(String, String)> {
    let decode = |text: &str| String::from_utf8_lossy(&percent::decode(text.as_bytes())).into_owned();
    let pairs = percent::form_pairs(url.split_once('?').map_or("", |(_, query)| query));
    pairs.map(|(name, value)| (decode(name), decode(value.unwrap_or_default()))).collect()
}

fn unload(vm: &mut Vm, loader: Object) -> Result<()> {
    let info = info_of(vm, loader)?;
    let content = vm.state_mut::<Load>(info).content;
    if let Some(content) = content.and_then(|content| display::instance_if_any(vm, content)) {
        emit(vm, info, "unload")?;
        stop_guest(vm, content);
        if vm.core.stage.parent(content) == display::instance_if_any(vm, loader) {
            display::remove_child(vm, content)?;
        }
    }
    let load = vm.state_mut::<Load>(info);
    *load = Load { serial: load.serial.wrapping_add(1), ..Load::default() };
    Ok(())
}

fn unload_and_stop(vm: &mut Vm, this: Object, _: &Args) -> Result<Value> {
    let info = info_of(vm, this)?;
    if let Some(content) = vm.state_mut::<Load>(info).content {
        let id = display::instance(vm, content)?;
        vm.core.stage.stop_sounds(Some(id), None);
        display::stop_all_clips(vm, id)?;
    }
    unload(vm, this).map(Value::from)
}
