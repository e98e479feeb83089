//! `LoaderInfo`: how far a load has come, and what it has brought.

use std::sync::Arc;

use acetate_avm2::{Args, Domain, NativeClass, Object, Result, State, Tracer, Value, Vm, field, native};
use acetate_stage::LinkedMovie;
use acetate_swf::{Container, Header};

use crate::byte_array::new_byte_array;
use crate::events::EVENT_DISPATCHER;
use crate::system;

/// How far a load has come.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Progress {
    /// Nothing has been asked for.
    #[default]
    Idle,
    Requested,
    /// The file has been read, and waits for the next frame.
    Received,
    /// The content is there.
    Loaded,
}

/// One load. A loader's `LoaderInfo` gets a new one for each.
#[derive(Default)]
pub struct Load {
    pub progress: Progress,
    /// Tells it from the loader's earlier loads, since any listener may start another.
    pub serial: u32,
    pub url: String,
    /// The address of the movie that asked for it.
    pub loader_url: String,
    /// Whether it came from a file, and not from a `ByteArray`.
    pub is_from_url: bool,
    /// The instance name that its root is to get.
    pub name: String,
    pub domain: Option<Domain>,
    pub parameters: Vec<(String, String)>,
    pub bytes_loaded: usize,
    pub bytes_total: usize,
    pub movie: Option<Arc<LinkedMovie>>,
    pub content: Option<Object>,
    pub content_type: Option<&'static str>,
}

impl State for Load {
    fn trace(&self, tracer: &mut Tracer) {
        tracer.mark(self.content);
    }

    fn heap_bytes(&self) -> usize {
        self.movie.as_ref().map_or(0, |movie| movie.library.header().loaded_bytes as usize)
    }
}

pub static LOADER_INFO: NativeClass = NativeClass::new(
    "abstract class flash.display.LoaderInfo extends EventDispatcher",
    &[
        field("readonly loader: Loader"),
        field("property childSandboxBridge: Object"),
        field("property parentSandboxBridge: Object"),
        field("private var shared: Object"),
        field("private var uncaught: Object"),
        native("get sharedEvents(): EventDispatcher", |vm, this, _| made_once(vm, this, "shared", &EVENT_DISPATCHER)),
        native("get uncaughtErrorEvents(): UncaughtErrorEvents", |vm, this, _| uncaught_error_events(vm, this)),
        native("get content(): DisplayObject", |vm, this, _| Ok(vm.state_mut::<Load>(this).content.into())),
        native("get isURLInaccessible(): Boolean", |vm, this, _| {
            Ok((vm.state_mut::<Load>(this).progress < Progress::Received).into())
        }),
        native("get bytesLoaded(): uint", |vm, this, _| Ok(vm.state_mut::<Load>(this).bytes_loaded.into())),
        native("get bytesTotal(): uint", |vm, this, _| Ok(vm.state_mut::<Load>(this).bytes_total.into())),
        native("get bytes(): ByteArray", bytes),
        native("get contentType(): String", |vm, this, _| {
            let load = vm.state_mut::<Load>(this);
            Ok(load.content_type.filter(|_| load.progress == Progress::Loaded).map(|name| vm.intern(name)).into())
        }),
        native("get url(): String", |vm, this, _| {
            let load = vm.state_mut::<Load>(this);
            Ok((load.progress == Progress::Loaded).then(|| load.url.clone()).map(|url| vm.new_string(url)).into())
        }),
        native("get loaderURL(): String", |vm, this, _| {
            let url = Some(vm.state_mut::<Load>(this).loader_url.clone()).filter(|url| !url.is_empty());
            Ok(vm.string(url.unwrap_or_else(|| vm.core.movie.url.clone())))
        }),
        native("get parameters(): Object", parameters),
        native("get applicationDomain(): ApplicationDomain", |vm, this, _| {
            let load = vm.state_mut::<Load>(this);
            let domain = load.domain.filter(|_| load.progress >= Progress::Received);
            domain.map_or(Ok(Value::NULL), |domain| system::new_application_domain(vm, domain))
        }),
        native("get width(): int", |vm, this, _| Ok(header(vm, this)?.stage.width().into())),
        native("get height(): int", |vm, this, _| Ok(header(vm, this)?.stage.height().into())),
        native("get frameRate(): Number", |vm, this, _| Ok(swf_header(vm, this)?.frame_rate.into())),
        native("get swfVersion(): uint", |vm, this, _| Ok(swf_header(vm, this)?.version.into())),
        native("get actionScriptVersion(): uint", |vm, this, _| {
            Ok(if swf_header(vm, this)?.is_action_script_3 { 3 } else { 2 }.into())
        }),
        // All that a movie can load lies in its own folder.
        native("get childAllowsParent(): Boolean", |vm, this, _| header(vm, this).map(|_| Value::TRUE)),
        native("get parentAllowsChild(): Boolean", |vm, this, _| header(vm, this).map(|_| Value::TRUE)),
        native("get sameDomain(): Boolean", |vm, this, _| header(vm, this).map(|_| Value::TRUE)),
        native("override dispatchEvent(event: Event): Boolean", |vm, _, _| Err(vm.illegal_operation_error(2118, &[]))),
        native("static getLoaderInfoByDefinition(object: Object): LoaderInfo", |vm, _, _| {
            vm.core.unsupported("LoaderInfo.getLoaderInfoByDefinition");
            Ok(Value::NULL)
        }),
    ],
);

pub static UNCAUGHT_ERROR_EVENTS: NativeClass =
    NativeClass::new("class flash.events.UncaughtErrorEvents extends EventDispatcher", &[]);

/// A `LoaderInfo` for a load.
pub fn new_info(vm: &mut Vm, load: Load) -> Result<Object> {
    let class = vm.class(&LOADER_INFO);
    let info = vm.allocate(class)?;
    vm.set_state(info, load);
    Ok(info)
}

pub fn uncaught_error_events(vm: &mut Vm, info: Object) -> Result<Value> {
    made_once(vm, info, "uncaught", &UNCAUGHT_ERROR_EVENTS)
}

fn made_once(vm: &mut Vm, this: Object, field: &str, class: &'static NativeClass) -> Result<Value> {
    if vm.field(this, field).is_null() {
        let object = vm.construct_native(class, &[])?;
        vm.set_field(this, field, object)?;
    }
    Ok(vm.field(this, field))
}

fn header(vm: &mut Vm, this: Object) -> Result<Header> {
    let movie = vm.state_mut::<Load>(this).movie.clone();
    Ok(movie.ok_or_else(|| vm.plain_error(2099, &[]))?.library.header().clone())
}

fn swf_header(vm: &mut Vm, this: Object) -> Result<Header> {
    let header = header(vm, this)?;
    if header.container == Container::Image { Err(vm.plain_error(2098, &[])) } else { Ok(header) }
}

/// A movie comes unpacked.
fn bytes(vm: &mut Vm, this: Object, _: &Args) -> Result<Value> {
    let load = vm.state_mut::<Load>(this);
    if load.progress == Progress::Idle {
        return Ok(Value::NULL);
    }
    let data = load.movie.as_ref().map_or_else(Vec::new, |movie| movie.library.unpacked_file());
    new_byte_array(vm, data)
}

fn parameters(vm: &mut Vm, this: Object, _: &Args) -> Result<Value> {
    let load = vm.state_mut::<Load>(this);
    let parameters = if load.progress >= Progress::Received { load.parameters.clone() } else { Vec::new() };
    let object = vm.new_object();
    for (name, value) in parameters {
        let value = vm.string(value);
        vm.set(object, &name, value)?;
    }
    Ok(object.into())
}
