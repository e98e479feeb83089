//! `loadMovie`, `MovieClipLoader` and imported assets.

use std::sync::Arc;

use acetate_stage::{InstanceId, LinkedMovie};
use acetate_swf::{ClipEvents, Library, LoadOptions};

use super::data::pairs;
use crate::Environment;
use crate::function::Call;
use crate::heap::Obj;
use crate::properties::flags;
use crate::value::{Result, Value, ok};
use crate::vm::Vm;

/// How many libraries one movie may bring in, directly and through others.
const MOST_IMPORTS: usize = 64;

pub fn install(vm: &mut Vm) {
    let clip = vm.stored(vm.original("MovieClip"), "prototype").as_object().unwrap_or(Obj::NOBODY);
    vm.methods(
        clip,
        flags::BUILT_IN,
        &[
            ("loadMovie", |vm, call| call.string(vm, 0).and_then(|url| ok(vm.load_movie(call.this, url, None)))),
            ("unloadMovie", |vm, call| ok(vm.load_movie(call.this, "".into(), None))),
            ("loadVariables", |vm, call| call.string(vm, 0).and_then(|url| ok(vm.load_variables(call.this, url)))),
            ("getURL", |vm, call| {
                let (url, window) = (call.string(vm, 0)?, call.defined(1).map(|it| vm.string(it)).transpose()?);
                ok(vm.get_url(&url, &window.unwrap_or_default()))
            }),
            ("meth", |vm, call| {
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
            ("loadClip", |vm, call| match call.args {
                [] | [_] => ok(()),
                [Value::Str(url), ..] => {
                    ok(target(vm, call, 1)?.map(|clip| vm.load_movie(clip, url.clone(), Some(call.this))).is_some())
                }
                _ => ok(false),
            }),
            ("getProgress", |vm, call| {
                let counts = target(vm, call, 0)?.and_then(|clip| vm.instance(clip)).map(|id| vm.byte_counts(id));
                ok(counts.map(|[loaded, total]| {
                    vm.new_record([("bytesLoaded", loaded.into()), ("bytesTotal", total.into())])
                }))
            }),
            ("unloadClip", |vm, call| match call.args {
                [] => ok(()),
                _ => ok(target(vm, call, 0)?.map(|clip| vm.load_movie(clip, "".into(), None)).is_some()),
            }),
        ],
    );
}

/// The clip that an argument is, or names by its path or its level.
fn target(vm: &mut Vm, call: &Call<'_>, index: usize) -> Result<Option<Obj>> {
    let (value, start) = (call.arg(index), vm.target_or_root());
    if let Value::Number(level) = value {
        return Ok(vm.level_for_loading(*level as i32));
    }
    let clip = vm.instance_in(value, start)?.filter(|&id| vm.stage.clip(id).is_some() && !value.is_nothing());
    let level = value.as_str().and_then(|path| vm.level_number(path));
    Ok(clip.map(|id| vm.object_for(id)).or_else(|| vm.level_for_loading(level?)))
}

/// What scripts are told that a file was loaded from. The movie's folder stands for the root.
pub fn full_url(url: &str) -> String {
    if url.contains("://") { url.into() } else { format!("file:///{}", url.trim_start_matches("./")) }
}

/// Joins a library to those that it imports from. One that cannot be had is a warning.
pub fn link(library: Arc<Library>, url: &str, environment: &mut dyn Environment) -> Arc<LinkedMovie> {
    link_once(library, url, environment, &mut Vec::new())
}

/// `known` has the libraries met so far; those still being linked, or missing, have no movie.
fn link_once(
    library: Arc<Library>,
    url: &str,
    environment: &mut dyn Environment,
    known: &mut Vec<(String, Option<Arc<LinkedMovie>>)>,
) -> Arc<LinkedMovie> {
    let mut movie = LinkedMovie::new(library.clone(), full_url(url));
    for import in library.imports() {
        if known.len() < MOST_IMPORTS && known.iter().all(|(url, _)| *url != import.url) {
            let index = known.len();
            known.push((import.url.clone(), None));
            match environment.import(&import.url, &LoadOptions { limits: *library.limits(), ..LoadOptions::default() })
            {
                Ok(source) => known[index].1 = Some(link_once(source, &import.url, environment, known)),
                Err(error) => log::warn!("cannot import from {:?}: {error}", import.url),
            }
        }
        if let Some((_, Some(source))) = known.iter().find(|(url, _)| *url == import.url) {
            movie.link(import, source);
        }
    }
    Arc::new(movie)
}

impl Vm {
    /// A level's root, made empty if there is none.
    pub(crate) fn level_for_loading(&mut self, level: i32) -> Option<Obj> {
        if level >= 0 && self.stage.level(level).is_none() {
            let movie = self.movie_of(self.stage.levels().next()?)?;
            let root = self.stage.add_level(level, &movie)?;
            acetate_stage::replace_content(self, root, movie.empty_clip());
        }
        self.stage.level(level).map(|root| self.object_for(root))
    }

    /// Empties a clip of its children, its drawing and its variables.
    fn vacate(&mut self, id: InstanceId) {
        let Some(movie) = self.movie_of(id) else { return };
        acetate_stage::replace_content(self, id, movie.empty_clip());
        self.clip_event(id, ClipEvents::UNLOAD, "onUnload");
        self.run_queue();
        let (object, prototype) = (self.object_for(id), self.prototype_for(id));
        self.heap[object].properties.retain(|_| false);
        self.define(object, "__proto__", prototype, flags::BUILT_IN);
        self.forget_drawing(id);
        self.loads.starting.retain(|&[clip, _]| clip != object);
        self.link_mut_for(id).into_iter().for_each(|link| link.initialised_symbols.clear());
    }

    /// An empty `url` unloads.
    pub(super) fn deliver_movie(&mut self, clip: Obj, url: &str, loader: Option<Obj>) -> Result<()> {
        let Some(id) = self.instance(clip).filter(|&id| self.stage.clip(id).is_some()) else { return Ok(()) };
        let tell = |vm: &mut Self, message, args: &[Value]| {
            loader.map_or(Ok(()), |loader| vm.broadcast(loader, message, &[&[clip.into()], args].concat()))
        };
        let level = self.stage.node(id).filter(|_| self.stage.parent(id).is_none()).map(|node| node.depth);
        if url.is_empty() {
            match level {
                Some(1..) => acetate_stage::remove(self, id),
                _ => self.vacate(id),
            }
            return Ok(());
        }
        let Some(file) = self.read_file(url) else {
            return tell(self, "onLoadError", &["URLNotFound".into(), 0.into()]);
        };
        let (size, options) = (file.len(), LoadOptions { limits: self.limits, ..LoadOptions::default() });
        let library = Library::load(file, &options).map_err(|error| log::warn!("cannot load {url:?}: {error}"));
        if level == Some(0) {
            self.stage
                .levels()
                .skip(1)
                .collect::<Vec<_>>()
                .into_iter()
                .for_each(|other| acetate_stage::remove(self, other));
        }
        self.vacate(id);
        let size = if library.is_ok() { size } else { 0 };
        if let Ok(library) = library {
            self.displays.background =
                self.displays.background.filter(|_| level != Some(0)).or(library.header().background);
            if level == Some(0) {
                self.stage.viewport.stage = library.header().stage;
            }
            let bytes = library.header().loaded_bytes as usize;
            self.reserve(bytes)?;
            self.link_mut_for(id).into_iter().for_each(|link| link.movie_bytes = bytes);
            let movie = link(Arc::new(library), url, &mut *self.environment);
            acetate_stage::replace_content(self, id, movie.root());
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
