//! The classes of the stage, and the tie between an instance and its object.

mod binding;
mod bitmap;
mod clip;
mod drawing;
mod input;
mod look;
mod measure;
mod properties;
mod screen;
mod sound;
mod text_field;
mod text_format;
mod text_snapshot;
mod video;

use std::sync::Arc;

use acetate_stage::{InstanceId, Kind as InstanceKind, LinkedMovie};
use rustc_hash::{FxHashMap, FxHashSet};

pub use self::properties::DisplayProperty;
use crate::heap::{Kind, Obj, Tracer};
use crate::key::{Key, same_name};
use crate::properties::flags;
use crate::string::Str;
use crate::value::{Result, Value};
use crate::vm::Vm;

/// Where `Object.registerClass` keeps its classes, by linkage name.
const CLASSES: &str = "registered classes";

/// What an object of the display list has besides its properties.
///
/// It outlives its instance, and then stands for whatever has come to have the same path.
pub struct Link {
    instance: InstanceId,
    parent: Option<Obj>,
    /// The name that it began with, or its level's number.
    name: Str,
    level: i32,
    /// The `BitmapData`s that it shows, which count towards the heap for as long as it does.
    bitmaps: Vec<Obj>,
    /// The size of the movie that has been loaded into it.
    pub movie_bytes: usize,
    pub empty_reason: Option<EmptyReason>,
    focus_rect: Option<bool>,
    locks_root: bool,
    field: text_field::FieldSettings,
    /// On a root, the symbols whose `#initclip` has run.
    pub initialised_symbols: FxHashSet<u16>,
}

/// Why a clip has no movie in it. Preloaders tell the two apart.
pub enum EmptyReason {
    Unloaded,
    /// The file with this URL could not be loaded.
    Failed(Str),
}

impl Link {
    pub fn trace(&self, tracer: &mut Tracer) {
        tracer.objects(self.parent.into_iter().chain(self.field.style_sheet).chain(self.bitmaps.iter().copied()));
    }

    pub fn bytes(&self) -> usize {
        size_of::<Self>() + self.movie_bytes
    }
}

/// What the display classes keep between calls.
#[derive(Default)]
pub struct Displays {
    /// The clip that a script is attaching, and will construct itself.
    pub attaching: Option<InstanceId>,
    has_later_bounds: bool,
    sound_buffer_time: Option<i32>,
    /// The character that `on (keyPress)` has been offered with its key, and whether it took it.
    offered_key: Option<(char, bool)>,
    /// `Stage.align` as it was set, which may name opposite edges.
    align: String,
    /// The `Sound`s that are playing.
    sounds: Vec<Obj>,
    /// The `NetStream`s that have work to do at the end of the tick.
    streams: Vec<Obj>,
    /// Those whose events are being delivered.
    hearing: Vec<Obj>,
    bindings: binding::Bindings,
    /// The field whose text is being copied to its variable, and so must not be copied back.
    writing_back: Option<InstanceId>,
    selections: text_snapshot::Selections,
    /// Whether scripts are hearing of a new focus, which has no selection until they have.
    is_moving_focus: bool,
    is_full_screen: bool,
    painter: acetate_bitmap::Painter,
    /// What the buttons other than the left have pressed, by their controller and their number.
    pub other_presses: FxHashMap<(u8, u8), InstanceId>,
}

impl Displays {
    pub fn trace(&self, tracer: &mut Tracer) {
        tracer.objects(self.sounds.iter().chain(&self.streams).chain(&self.hearing).copied());
        self.bindings.trace(tracer);
    }
}

impl Vm {
    pub(crate) fn install_display_classes(&mut self) {
        let classes = self.heap.add(Kind::Plain);
        self.define(self.realm.originals, CLASSES, classes, 0);
        for install in [
            clip::install,
            text_field::install,
            text_format::install,
            text_snapshot::install,
            look::install,
            bitmap::install,
            input::install,
            screen::install,
            sound::install,
            video::install,
        ] {
            install(self);
        }
    }

    #[inline]
    pub(crate) fn is_display(&self, object: Obj) -> bool {
        matches!(self.heap[object].kind, Kind::Display(_))
    }

    fn link(&self, object: Obj) -> Option<&Link> {
        if let Kind::Display(link) = &self.heap[object].kind { Some(link) } else { None }
    }

    /// The name that an instance's object began with, by which it finds a successor.
    pub(crate) fn first_name(&self, object: Obj) -> Option<&Str> {
        self.link(object).map(|link| &link.name)
    }

    fn link_for(&self, id: InstanceId) -> Option<&Link> {
        self.link(*self.objects.get(id)?)
    }

    fn empty_reason(&self, id: InstanceId) -> Option<&EmptyReason> {
        self.link_for(id)?.empty_reason.as_ref()
    }

    fn failed_url(&self, id: InstanceId) -> Option<Str> {
        if let EmptyReason::Failed(url) = self.empty_reason(id)? { Some(url.clone()) } else { None }
    }

    pub(crate) fn link_mut_for(&mut self, id: InstanceId) -> Option<&mut Link> {
        let object = self.object_for(id);
        if let Kind::Display(link) = &mut self.heap[object].kind { Some(link) } else { None }
    }

    pub(crate) fn prototype_for(&mut self, id: InstanceId) -> Obj {
        let class = match self.core.stage.get(id).map(|instance| &instance.kind) {
            Some(InstanceKind::Button(_)) => "Button",
            Some(InstanceKind::Field(_)) => "TextField",
            Some(InstanceKind::Video(_)) => "Video",
            _ => "MovieClip",
        };
        let prototype = self.as_version(self.instance_version(id), |vm| {
            vm.slot(vm.original(class), "prototype".into())?.value.as_object()
        });
        prototype.unwrap_or(Obj::NOBODY)
    }

    /// An instance's object, which is made when a script first meets it.
    pub(crate) fn object_for(&mut self, id: InstanceId) -> Obj {
        if let Some(&object) = self.objects.get(id) {
            return object;
        }
        let Some(node) = self.core.stage.node(id) else { return Obj::NOBODY };
        let name = node.name.as_str().into();
        let level = node.depth;
        let parent = self.core.stage.parent(id).map(|parent| self.object_for(parent));
        let link = Link {
            instance: id,
            parent,
            name,
            level,
            bitmaps: Vec::new(),
            movie_bytes: 0,
            empty_reason: None,
            focus_rect: None,
            locks_root: false,
            field: text_field::FieldSettings::default(),
            initialised_symbols: FxHashSet::default(),
        };
        let prototype = self.prototype_for(id);
        let object = self.new_with_proto(prototype, Kind::Display(Box::new(link)));
        self.objects.insert(id, object);
        if self.core.stage.field(id).is_some() {
            let listeners = self.new_array([object.into()]);
            self.define(object, "_listeners", listeners, flags::BUILT_IN | flags::SINCE_6);
        }
        object
    }

    /// Whether the object's own instance is still there.
    #[inline]
    pub(crate) fn is_alive(&self, object: Obj) -> bool {
        self.link(object).is_some_and(|link| self.core.stage.get(link.instance).is_some())
    }

    /// The object that a reference means now. Only references to instances ever change or dangle.
    #[inline]
    pub(crate) fn rebind(&mut self, object: Obj) -> Option<Obj> {
        if !self.is_display(object) || self.is_alive(object) { Some(object) } else { self.successor(object) }
    }

    #[cold]
    fn successor(&mut self, object: Obj) -> Option<Obj> {
        let link = self.link(object)?;
        let name = link.name.clone();
        let level = link.level;
        match link.parent {
            Some(parent) => self.rebind(parent).and_then(|parent| self.child_named(parent, &name)),
            None => self.core.stage.level(level).map(|root| self.object_for(root)),
        }
    }

    pub(crate) fn instance(&mut self, object: Obj) -> Option<InstanceId> {
        let object = self.rebind(object)?;
        Some(self.link(object)?.instance)
    }

    /// For `typeof`, to which a dangling reference is a clip too.
    pub(crate) fn passes_for_clip(&mut self, object: Obj) -> bool {
        self.instance(object).is_none_or(|id| self.core.stage.clip(id).is_some())
    }

    pub(crate) fn movie_of(&self, id: InstanceId) -> Option<Arc<LinkedMovie>> {
        Some(self.core.stage.get(id)?.definition.movie.clone())
    }

    pub(crate) fn instance_version(&self, id: InstanceId) -> u8 {
        let versions = self.core.stage.ancestry(id).filter_map(|id| self.core.stage.get(id));
        versions
            .map(|it| it.definition.movie.library.header().version)
            .find(|&version| version > 0)
            .unwrap_or(self.version())
    }

    pub(crate) fn version_of(&self, object: Obj) -> u8 {
        self.link(object).map_or(self.version(), |link| self.instance_version(link.instance))
    }

    /// The version of the movie on the lowest level, in which the player's own calls are made.
    pub(crate) fn player_version(&self) -> u8 {
        self.core.stage.levels().next().map_or(self.version(), |root| self.instance_version(root))
    }

    pub(crate) fn level_zero(&mut self) -> Obj {
        let root = self.core.stage.levels().next();
        root.map_or(Obj::NOBODY, |root| self.object_for(root))
    }

    pub(crate) fn parent_of(&mut self, object: Obj) -> Option<Obj> {
        let id = self.instance(object)?;
        // Scripts do not see the button around a clip before SWF 6.
        let parent = self
            .core
            .stage
            .ancestry(id)
            .skip(1)
            .find(|&it| self.version() >= 6 || self.core.stage.clip(it).is_some())?;
        Some(self.object_for(parent))
    }

    /// `_root`: the level, or the nearest clip with `_lockroot`.
    pub(crate) fn root_of(&mut self, object: Obj) -> Obj {
        let Some(id) = self.instance(object) else { return self.level_zero() };
        let is_root = |&id: &InstanceId| {
            self.core.stage.parent(id).is_none() || self.link_for(id).is_some_and(|it| it.locks_root)
        };
        let root = self.core.stage.ancestry(id).find(is_root).unwrap_or(id);
        self.object_for(root)
    }

    pub(crate) fn target_or_root(&mut self) -> Obj {
        let target =
            self.context.target.and_then(|target| self.rebind(target).or_else(|| self.rebind(self.context.base)));
        target.unwrap_or_else(|| self.root_of(self.context.base))
    }

    fn find_child(&mut self, parent: InstanceId, name: &str) -> Option<InstanceId> {
        let case_sensitive = self.case_sensitive();
        let looked_at = std::cell::Cell::new(0);
        let found = self.core.stage.child_named(parent, name, |other| {
            looked_at.set(looked_at.get() + 1);
            same_name(name, other, case_sensitive)
        });
        self.core.budget.charge(looked_at.get() / 2);
        found
    }

    pub(crate) fn child_named(&mut self, parent: Obj, name: &str) -> Option<Obj> {
        let parent_id = self.instance(parent)?;
        let child = self.find_child(parent_id, name)?;
        // Artwork has no object, and its name leads to the clip around it. Before SWF 6 only clips have one.
        let has_object =
            if self.version() < 6 { self.core.stage.clip(child).is_some() } else { !self.is_artwork(child) };
        Some(if has_object { self.object_for(child) } else { parent })
    }

    /// Flash compares references to instances by their paths, which two siblings may share.
    pub(crate) fn have_one_path(&self, left: Obj, right: Obj) -> bool {
        let (Some(left), Some(right)) = (self.link(left), self.link(right)) else { return false };
        let stage = &self.core.stage;
        let name = |link: &Link| stage.node(link.instance).map(|node| &node.name).filter(|name| !name.is_empty());
        left.parent.is_some() && left.parent == right.parent && name(left).is_some_and(|it| Some(it) == name(right))
    }

    fn is_artwork(&self, id: InstanceId) -> bool {
        self.core.stage.get(id).is_none_or(|instance| matches!(instance.kind, InstanceKind::Artwork))
    }

    /// Topmost first.
    pub(crate) fn child_names(&self, object: Obj) -> Vec<Str> {
        let children = self.link(object).into_iter().flat_map(|link| self.core.stage.children(link.instance).rev());
        let nodes = children.filter_map(|child| self.core.stage.node(child)).filter(|node| !node.name.is_empty());
        nodes.map(|node| node.name.as_str().into()).collect()
    }

    /// The level's number, and the names from there down.
    fn path_parts(&self, id: InstanceId) -> (i32, Vec<&str>) {
        let mut nodes: Vec<_> = self.core.stage.ancestry(id).filter_map(|id| self.core.stage.node(id)).collect();
        let level = nodes.pop().map_or(0, |root| root.depth);
        (level, nodes.iter().rev().map(|node| node.name.as_str()).collect())
    }

    /// As in `_level0.menu.play`; empty for a dangling reference.
    pub(crate) fn dot_path(&mut self, object: Obj) -> String {
        let Some((level, names)) = self.instance(object).map(|id| self.path_parts(id)) else { return String::new() };
        let path = names.into_iter().fold(format!("_level{level}"), |path, name| path + "." + name);
        self.core.budget.charge(path.len() / 4);
        path
    }

    /// As in `/menu/play`.
    fn slash_path(&self, id: InstanceId) -> String {
        match self.path_parts(id) {
            (0, names) => format!("/{}", names.join("/")),
            (level, names) => names.into_iter().fold(format!("_level{level}"), |path, name| path + "/" + name),
        }
    }

    /// The number in a name such as `_level3`.
    pub(crate) fn level_number(&self, name: &str) -> Option<i32> {
        let (prefix, digits) = name.split_at_checked(6)?;
        // `_flash` is an old spelling that still works, and whatever follows the digits is ignored.
        let is_level = ["_level", "_flash"].iter().any(|word| same_name(prefix, word, self.case_sensitive()));
        is_level.then(|| crate::number::wrapping_integer(digits).0)
    }

    /// What an instance answers to besides its own properties: paths, children, and `_x` and its kin.
    pub(crate) fn display_member(&mut self, object: Obj, key: Key<'_>) -> Result<Option<Value>> {
        let Some(id) = self.link(object).map(|link| link.instance) else { return Ok(None) };
        let Some(name) = key.text() else { return Ok(self.child_named(object, &key.to_str()).map(Value::from)) };
        let child = self.child_named(object, name);
        if !name.starts_with('_') {
            return Ok(child.map(Value::from));
        }
        let is = |word| same_name(name, word, self.case_sensitive());
        Ok(if let Some(property) = DisplayProperty::named(name) {
            Some(child.map_or_else(|| self.display_property(id, property), Value::from))
        } else if is("_root") {
            Some(self.root_of(object).into())
        } else if is("_parent") {
            Some(self.parent_of(object).into())
        } else if is("_global") && self.version() >= 6 {
            Some(self.global.into())
        } else if let Some(level) = self.level_number(name) {
            Some(self.core.stage.level(level).map(|root| self.object_for(root)).into())
        } else {
            child.map(Value::from)
        })
    }

    pub(crate) fn has_display_member(&mut self, object: Obj, key: Key<'_>) -> bool {
        matches!(self.display_member(object, key), Ok(Some(_)))
    }

    /// Sets `_x` or one of its kin, if that is what `key` names.
    pub(crate) fn set_display_member(&mut self, object: Obj, key: Key<'_>, value: &Value) -> Result<bool> {
        let (Some(property), Some(link)) = (key.text().and_then(DisplayProperty::named), self.link(object)) else {
            return Ok(false);
        };
        self.set_display_property(link.instance, property, value).map(|()| true)
    }

    pub(crate) fn register_class(&mut self, symbol: &str, class: Option<Obj>) {
        self.define(self.original(CLASSES), symbol, class, 0);
    }

    /// The object that has each registered class under its name.
    pub(crate) fn registered_classes(&self) -> Obj {
        self.original(CLASSES)
    }

    pub(crate) fn registered_class(&mut self, id: InstanceId) -> Option<Obj> {
        self.core.stage.clip(id)?;
        self.as_version(self.instance_version(id), |vm| {
            let definition = &vm.core.stage.get(id)?.definition;
            let classes = vm.original(CLASSES);
            let exports = definition.movie.library.exports().iter().filter(|symbol| symbol.id == definition.id);
            exports.rev().find_map(|symbol| vm.stored(classes, symbol.name.as_str()).as_object())
        })
    }

    /// The instance that a value is, or is the path of from `start`.
    pub(crate) fn instance_in(&mut self, value: &Value, start: Obj) -> Result<Option<InstanceId>> {
        if value.is_undefined() || value.as_str().is_some_and(|path| path.is_empty()) {
            return Ok(None);
        }
        self.on_timeline(start, self.version(), |frame| frame.instance_named(value))
    }
}

/// Makes a native function of one that needs `this` to be an instance.
macro_rules! on_instance {
    (|$vm:ident, $id:pat_param, $call:pat_param| $body:expr) => {
        |$vm, call| {
            let (Some($id), $call) = ($vm.instance(call.this), call) else {
                return Ok($crate::value::Value::Undefined);
            };
            $body
        }
    };
    ($function:path) => {
        |vm, call| vm.instance(call.this).map_or(Ok($crate::value::Value::Undefined), |id| $function(vm, id, call))
    };
}
pub(crate) use on_instance;
