//! `loadMovie`, `MovieClipLoader` and imported assets.

use acetate_player::{LoadedMovie, full_url};
use acetate_stage::InstanceId;
use acetate_swf::ClipEvents;

use super::data::pairs;
use crate::display::EmptyReason;
use crate::function::Call;
use crate::heap::Obj;
use crate::library::method;
use crate::properties::{Properties, flags};
use crate::value::{Result, Value, ok};
use crate::vm::Vm;

pub fn install(vm: &mut Vm) {
    let clip = vm.stored(vm.original("MovieClip"), "prototype").as_object().unwrap_or(Obj::NOBODY);
    vm.methods(
        clip,
        flags::BUILT_IN,
        &[
            method("loadMovie", |vm, call| call.string(vm, 0).and_then(|url| ok(vm.load_movie(call.this, url, None)))),
            method("unloadMovie", |vm, call| ok(vm.load_movie(call.this, "".into(), None))),
            method("loadVariables", |vm, call| {
                call.string(vm, 0).and_then(|url| ok(vm.load_variables(call.this, url)))
            }),
            method("getURL", |vm, call| {
                let url = call.string(vm, 0)?;
                let window = call.defined(1).map(|it| vm.string(it)).transpose()?;
                ok(vm.get_url(&url, &window.unwrap_or_default()))
            }),
            method("meth", |vm, call| {
                let method = call.string(vm, 0)?.to_lowercase();
                ok(["get", "post"].iter().position(|&it| it == method).map_or(0, |index| index + 1))
            }),
        ],
    );
    let loader = vm.class("MovieClipLoader", |vm, call| {
        let listeners = vm.new_array([call.receiver.clone()]);
        ok(vm.define(call.this, "_listeners", listeners, flags::HIDDEN))
    });
    vm.make_broadcaster(loader.prototype);
    vm.numbered_methods(
        loader.prototype,
        flags::BUILT_IN,
        (112, 100),
        &[
            method("loadClip", |vm, call| match call.args {
                [] | [_] => ok(()),
                [Value::Str(url), ..] => {
                    ok(target(vm, call, 1)?.map(|clip| vm.load_movie(clip, url.clone(), Some(call.this))).is_some())
                }
                _ => ok(false),
            }),
            method("getProgress", get_progress),
            method("unloadClip", |vm, call| match call.args {
                [] => ok(()),
                _ => ok(target(vm, call, 0)?.map(|clip| vm.load_movie(clip, "".into(), None)).is_some()),
            }),
        ],
    );
}

/// The clip that an argument is, or names by its path or its level.
fn target(vm: &mut Vm, call: &Call<'_>, index: usize) -> Result<Option<Obj>> {
    let value = call.arg(index);
    let start = vm.target_or_root();
    if let Value::Number(level) = value {
        return Ok(vm.level_for_loading(*level as i32));
    }
    let clip = vm.instance_in(value, start)?.filter(|&id| vm.core.stage.clip(id).is_some() && !value.is_nothing());
    let level = value.as_str().and_then(|path| vm.level_number(path));
    Ok(clip.map(|id| vm.object_for(id)).or_else(|| vm.level_for_loading(level?)))
}

/// Unlike loading, it makes no level.
fn get_progress(vm: &mut Vm, call: &Call<'_>) -> Result {
    let start = vm.target_or_root();
    let clip = match call.arg(0) {
        Value::Number(level) => vm.core.stage.level(*level as i32),
        path @ Value::Str(_) => vm.instance_in(path, start)?,
        Value::Object(clip) if vm.is_display(*clip) => vm.instance(*clip),
        _ => return ok(()),
    };
    let [loaded, total] = clip.map(|id| file_progress(vm, id).map(Value::from)).unwrap_or_default();
    ok(vm.new_record([("bytesLoaded", loaded), ("bytesTotal", total)]))
}

/// A loader counts a movie's bytes as they lie in its file, packed.
fn file_progress(vm: &Vm, id: InstanceId) -> [f64; 2] {
    match vm.core.stage.get(id).map(|instance| &instance.definition) {
        Some(root) if root.is_root() => [root.movie.library.header().file_bytes as f64; 2],
        _ => vm.byte_counts(id),
    }
}

impl Vm {
    /// A level's root, made empty if there is none.
    pub(crate) fn level_for_loading(&mut self, level: i32) -> Option<Obj> {
        if level >= 0 && self.core.stage.level(level).is_none() {
            let movie = self.movie_of(self.core.stage.levels().next()?)?;
            let root = self.core.stage.add_level(level, &movie)?;
            acetate_stage::replace_content(self, root, movie.empty_clip());
        }
        self.core.stage.level(level).map(|root| self.object_for(root))
    }

    /// Empties a clip of its children, its drawing and its variables.
    fn unload_content(&mut self, id: InstanceId, empty_reason: EmptyReason) {
        let Some(movie) = self.movie_of(self.core.stage.parent(id).unwrap_or(id)) else { return };
        self.silence_movie(id);
        acetate_stage::replace_content(self, id, movie.empty_clip());
        self.clip_event(id, ClipEvents::UNLOAD, "onUnload");
        self.run_queue();
        let object = self.object_for(id);
        self.heap[object].properties = Properties::default();
        self.reset_prototype(id);
        self.loads.starting.retain(|&[clip, _]| clip != object);
        if let Some(link) = self.link_mut_for(id) {
            link.initialised_symbols.clear();
            link.movie_bytes = 0;
            link.empty_reason = Some(empty_reason);
        }
    }

    /// Makes a clip a plain `MovieClip` of its movie's version.
    fn reset_prototype(&mut self, id: InstanceId) {
        let object = self.object_for(id);
        let prototype = self.prototype_for(id);
        self.define(object, "__proto__", prototype, flags::BUILT_IN);
    }

    /// An empty `url` unloads.
    pub(super) fn deliver_movie(
        &mut self,
        clip: Obj,
        url: &str,
        loaded: Option<LoadedMovie>,
        loader: Option<Obj>,
    ) -> Result<()> {
        let Some(id) = self.instance(clip).filter(|&id| self.core.stage.clip(id).is_some()) else { return Ok(()) };
        let tell = |vm: &mut Self, message, args: &[Value]| {
            loader.map_or(Ok(()), |loader| vm.broadcast(loader, message, &[&[clip.into()], args].concat()))
        };
        let level = self.core.stage.node(id).filter(|_| self.core.stage.parent(id).is_none()).map(|node| node.depth);
        if url.is_empty() {
            match level {
                Some(1..) => acetate_stage::remove(self, id),
                _ => self.unload_content(id, EmptyReason::Unloaded),
            }
            return Ok(());
        }
        let failure = || EmptyReason::Failed(full_url(url).into());
        let Some(LoadedMovie { file, movie }) = loaded else {
            // A level keeps its movie, which is more use than a blank stage.
            if level.is_none() {
                self.unload_content(id, failure());
            }
            return tell(self, "onLoadError", &["URLNotFound".into(), 0.into()]);
        };
        if level == Some(0) {
            // A new movie on level 0 ends all the others.
            for other in self.core.stage.levels().skip(1).collect::<Vec<_>>() {
                acetate_stage::remove(self, other);
            }
        }
        self.unload_content(id, failure());
        let size = if movie.is_some() { file.len() } else { 0 };
        if let Some(movie) = movie {
            let library = &movie.library;
            self.core.background = self.core.background.filter(|_| level != Some(0)).or(library.header().background);
            if level == Some(0) {
                self.core.stage.viewport.stage = library.header().stage;
            }
            let bytes = library.header().loaded_bytes as usize;
            self.reserve(bytes)?;
            if let Some(link) = self.link_mut_for(id) {
                link.movie_bytes = bytes;
                link.empty_reason = None;
            }
            self.honour_script_limits(&movie);
            acetate_stage::replace_content(self, id, movie.root());
            self.reset_prototype(id);
            for (name, value) in pairs(url.split_once('?').map_or("", |(_, query)| query), self.version()) {
                self.set(clip, name.as_str(), value)?;
            }
            self.clip_event(id, ClipEvents::DATA, "onData");
        }
        tell(self, "onLoadStart", &[])?;
        tell(self, "onLoadProgress", &[size.into(), size.into()])?;
        self.loads.starting.extend(loader.map(|loader| [clip, loader]));
        tell(self, "onLoadComplete", &[0.into()])
    }

    /// `onLoadInit`, for the movies whose first frame has just run.
    pub(crate) fn announce_first_frames(&mut self) {
        while let Some([clip, loader]) = self.loads.starting.pop() {
            self.guarded(self.player_version(), |vm| vm.broadcast(loader, "onLoadInit", &[clip.into()]));
            self.run_queue();
        }
    }
}
