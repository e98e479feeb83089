//! What happens to a file once it has been read, and to the main movie as if it had just been.

use std::sync::Arc;

use acetate_avm2::{Domain, Object, Result, Shared, Tracer, Value, Vm};
use acetate_player::{Core, LoadedMovie};
use acetate_stage::{InstanceId, LinkedMovie};
use acetate_swf::{Character, Container};

use super::info::{Load, Progress, new_info};
use crate::display::{self, AVM1_MOVIE, DisplayState};
use crate::engine::{contain, start_guest, with_stage};
use crate::events::{
    Flow, UNCAUGHT_ERROR_EVENT, dispatch, dispatch_error, emit, emit_progress, emit_status, new_event,
};
use crate::symbols;

const SWF_TYPE: &str = "application/x-shockwave-flash";

/// Each is a `LoaderInfo`.
#[derive(Default)]
struct Arrivals {
    main_domain: Option<Domain>,
    main: Option<Object>,
    /// Those whose content is to be constructed in the next frame.
    received: Vec<Object>,
    /// Those whose content's first frame is running.
    constructed: Vec<Object>,
    /// The root that is about to be constructed, and whose it is.
    next_root: Option<(InstanceId, Object)>,
    dynamic_count: u32,
}

impl Shared for Arrivals {
    fn trace(&self, _: &Core, tracer: &mut Tracer) {
        tracer.mark_all(self.received.iter().chain(&self.constructed).chain(&self.main));
        tracer.mark(self.next_root.map(|(_, info)| info));
    }
}

/// Sets the domain that the main movie's definitions go into.
pub fn set_main_domain(vm: &mut Vm, domain: Domain) {
    vm.shared::<Arrivals>().main_domain = Some(domain);
}

/// The domain that the main movie's definitions are in.
pub fn main_domain(vm: &mut Vm) -> Domain {
    vm.shared::<Arrivals>().main_domain.unwrap_or(Domain::SYSTEM)
}

fn main_load(vm: &mut Vm) -> Load {
    let movie = vm.core.movie.clone();
    let size = movie.library.header().file_bytes;
    Load {
        progress: Progress::Loaded,
        url: movie.url.clone(),
        domain: vm.shared::<Arrivals>().main_domain,
        parameters: vm.core.variables.clone(),
        bytes_loaded: size,
        bytes_total: size,
        movie: Some(movie),
        ..Load::default()
    }
}

/// Gives the main timeline, which is about to be constructed, its `LoaderInfo`.
pub fn open_main_movie(vm: &mut Vm, root: InstanceId) -> Result<()> {
    let load = Load { content_type: Some(SWF_TYPE), ..main_load(vm) };
    let info = new_info(vm, load)?;
    let arrivals = vm.shared::<Arrivals>();
    arrivals.main = Some(info);
    arrivals.next_root = Some((root, info));
    arrivals.constructed.push(info);
    Ok(())
}

/// The stage has a `LoaderInfo` of its own, which tells of the main movie.
pub fn give_stage_info(vm: &mut Vm, stage: Object) -> Result<()> {
    let content = vm.core.stage.main_timeline().and_then(|root| display::object_of(vm, root));
    let load = Load { content, ..main_load(vm) };
    let info = new_info(vm, load)?;
    set_loader_info(vm, stage, info);
    Ok(())
}

/// An instance has got its object. If it is the root of a movie, that gets its `LoaderInfo` before its constructor runs.
pub fn claim_root(vm: &mut Vm, id: InstanceId, object: Object) {
    let arrivals = vm.shared::<Arrivals>();
    let Some((_, info)) = arrivals.next_root.take_if(|(root, _)| *root == id) else { return };
    if arrivals.main == Some(info) {
        vm.state_mut::<Load>(info).content = Some(object);
    }
    set_loader_info(vm, object, info);
}

fn set_loader_info(vm: &mut Vm, root: Object, info: Object) {
    if let Some(state) = vm.existing_state_mut::<DisplayState>(root) {
        state.loader_info = Some(info);
    }
}

/// The number in the address of a movie that came from a `ByteArray`.
pub(super) fn next_dynamic_number(vm: &mut Vm) -> u32 {
    let arrivals = vm.shared::<Arrivals>();
    arrivals.dynamic_count = arrivals.dynamic_count.wrapping_add(1);
    arrivals.dynamic_count
}

/// A load's file has been read, or could not be.
pub(super) fn receive(vm: &mut Vm, info: Object, loaded: Option<LoadedMovie>) -> Result<()> {
    let load = vm.state_mut::<Load>(info);
    let (serial, is_from_url, url) = (load.serial, load.is_from_url, load.url.clone());
    let is_current = |vm: &mut Vm| vm.state_mut::<Load>(info).serial == serial;
    let place = if is_from_url { format!(" URL: {url}") } else { String::new() };
    let Some(LoadedMovie { file, movie }) = loaded else {
        vm.state_mut::<Load>(info).progress = Progress::Idle;
        emit_status(vm, info)?;
        return dispatch_error(vm, info, 2035, &place);
    };
    if is_from_url {
        emit(vm, info, "open")?;
    }
    if !is_current(vm) {
        return Ok(());
    }
    let size = file.len();
    vm.state_mut::<Load>(info).bytes_total = size;
    announce_progress(vm, info)?;
    if !is_current(vm) {
        return Ok(());
    }
    let content_type = content_type_of(&file);
    vm.reserve(movie.as_ref().map_or(0, |movie| movie.library.header().loaded_bytes as usize))?;
    let is_readable = movie.is_some();
    let load = vm.state_mut::<Load>(info);
    load.bytes_loaded = size;
    load.content_type = Some(content_type);
    load.movie = movie;
    if is_readable {
        load.progress = Progress::Received;
    }
    announce_progress(vm, info)?;
    if !is_readable {
        return dispatch_error(vm, info, 2124, &place);
    }
    // A picture has no first frame to wait for.
    if is_from_url && content_type != SWF_TYPE {
        construct_content(vm, info)?;
        return announce_arrivals(vm);
    }
    vm.shared::<Arrivals>().received.push(info);
    Ok(())
}

fn content_type_of(file: &[u8]) -> &'static str {
    match file {
        [0xff, ..] => "image/jpeg",
        // The host's own pictures have no file.
        [0x89, ..] | [] | [b'D', ..] => "image/png",
        [b'G', b'I', b'F', ..] => "image/gif",
        _ => SWF_TYPE,
    }
}

fn announce_progress(vm: &mut Vm, info: Object) -> Result<()> {
    let load = vm.state_mut::<Load>(info);
    let Load { bytes_loaded, bytes_total, .. } = *load;
    emit_progress(vm, info, bytes_loaded, bytes_total)
}

/// Makes the content of the files that have been received, the latest first.
pub fn construct_arrivals(vm: &mut Vm) -> Result<()> {
    let mut count = vm.shared::<Arrivals>().received.len();
    // What a constructor loads waits for the next frame, behind those that are here now.
    while let Some(index) = count.checked_sub(1).filter(|_| !vm.core.budget.is_stopped()) {
        count = index;
        let info = vm.shared::<Arrivals>().received.remove(index);
        contain(vm, |vm| construct_content(vm, info))?;
    }
    Ok(())
}

fn construct_content(vm: &mut Vm, info: Object) -> Result<()> {
    let load = vm.state_mut::<Load>(info);
    let Some(movie) = load.movie.clone().filter(|_| load.progress == Progress::Received) else { return Ok(()) };
    let serial = load.serial;
    let header = movie.library.header();
    let content = match header.container {
        Container::Image => new_picture(vm, &movie)?,
        _ if header.is_action_script_3 => new_root(vm, info, &movie)?,
        _ => new_guest(vm, info, &movie)?,
    };
    let load = vm.state_mut::<Load>(info);
    let Some(content) = content.filter(|_| load.serial == serial) else { return Ok(()) };
    load.content = Some(content);
    load.progress = Progress::Loaded;
    set_loader_info(vm, content, info);
    vm.shared::<Arrivals>().constructed.push(info);
    let loader = vm.field(info, "loader").as_object().and_then(|loader| display::instance_if_any(vm, loader));
    let content = display::instance(vm, content)?;
    loader.map_or(Ok(()), |loader| display::add_child(vm, loader, 0, content))
}

fn new_picture(vm: &mut Vm, movie: &Arc<LinkedMovie>) -> Result<Option<Object>> {
    let bitmap = movie.library.characters().find_map(|(_, character)| match character {
        Character::Picture(picture) => picture.bitmap(&movie.library),
        _ => None,
    });
    bitmap.map(|bitmap| crate::bitmap::new_bitmap(vm, bitmap)).transpose()
}

fn new_root(vm: &mut Vm, info: Object, movie: &Arc<LinkedMovie>) -> Result<Option<Object>> {
    let load = vm.state_mut::<Load>(info);
    let name = load.name.clone();
    let domain = load.domain.unwrap_or(Domain::SYSTEM);
    symbols::add_movie(vm, movie, domain);
    symbols::load_code(vm, movie, 1)?;
    let Some(root) = vm.core.stage.create_blank_orphan(movie.root(), &name) else { return Ok(None) };
    vm.core.stage.show_first_frame(root);
    vm.shared::<Arrivals>().next_root = Some((root, info));
    with_stage(vm, |host| acetate_stage::construct(host, root))?;
    Ok(display::object_of(vm, root))
}

fn new_guest(vm: &mut Vm, info: Object, movie: &Arc<LinkedMovie>) -> Result<Option<Object>> {
    let load = vm.state_mut::<Load>(info);
    let name = load.name.clone();
    let variables = load.parameters.clone();
    let Some(container) = vm.core.stage.create_blank_orphan(movie.empty_clip(), &name) else { return Ok(None) };
    vm.core.stage.begin_construction(container);
    // It is no InteractiveObject, so the pointer's events go to its loader.
    if let Some(instance) = vm.core.stage.get_mut(container) {
        instance.pointer.enabled = false;
    }
    let class = vm.class(&AVM1_MOVIE);
    let object = display::adopt(vm, class, container)?;
    start_guest(vm, container, movie.clone(), variables);
    Ok(Some(object))
}

/// Sends `init` and `complete` for the content whose first frame has just run.
pub fn announce_arrivals(vm: &mut Vm) -> Result<()> {
    for info in std::mem::take(&mut vm.shared::<Arrivals>().constructed) {
        let is_main = vm.shared::<Arrivals>().main == Some(info);
        let load = vm.state_mut::<Load>(info);
        if load.progress != Progress::Loaded {
            continue;
        }
        let is_from_url = load.is_from_url;
        emit(vm, info, "init")?;
        if is_main {
            announce_progress(vm, info)?;
        } else if is_from_url {
            emit_status(vm, info)?;
        }
        emit(vm, info, "complete")?;
    }
    Ok(())
}

/// Gives an exception that nothing caught to the main movie's `uncaughtErrorEvents`, and says
/// whether a listener there has dealt with it.
pub fn offer_uncaught_error(vm: &mut Vm, thrown: Value) -> Result<bool> {
    let main = vm.shared::<Arrivals>().main;
    let Some(events) = main.and_then(|info| vm.field(info, "uncaught").as_object()) else { return Ok(false) };
    let event = new_event(vm, &UNCAUGHT_ERROR_EVENT, "uncaughtError", Flow::Cancelable, &[thrown])?;
    dispatch(vm, events, event).map(|goes_ahead| !goes_ahead)
}
