//! Every script object, under indices, with a mark-and-sweep collector.
//!
//! Native code roots nothing that it holds. Between ticks no such code is running, and the collector
//! frees all garbage. Within a tick it is loops that collect: a script's frame, the queue of handlers, a
//! sort. Each opens a [`Generation`] when it begins. The Rust code that waits further up the stack can
//! only hold objects which existed by then, so those count as alive, and only younger ones are freed.
//! That is enough, for all that a loop leaves behind is younger than the loop.

use std::any::Any;
use std::num::NonZeroU32;
use std::ops::{Index, IndexMut};
use std::sync::Arc;

use crate::display::Link;
use crate::function::{Native, ScriptFunction};
use crate::key::Name;
use crate::library::broadcaster::ListenerFilter;
use crate::properties::{PROPERTY_BYTES, Properties};
use crate::string::Str;
use crate::value::Value;

/// Names an object in the heap.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Obj(NonZeroU32);

impl Obj {
    /// An object that no script can name: what `this` is to a native function called without one.
    pub const NOBODY: Self = Self(NonZeroU32::MIN);

    fn at(index: usize) -> Self {
        Self(NonZeroU32::MIN.saturating_add(index as u32))
    }

    #[inline]
    fn index(self) -> usize {
        self.0.get() as usize - 1
    }
}

/// A moment in the life of the heap: how many objects had been made by then.
#[derive(Clone, Copy, Default, PartialEq, PartialOrd)]
pub struct Epoch(u64);

/// The objects made since some loop began.
#[derive(Clone, Copy)]
pub struct Generation {
    pub start: Epoch,
    /// The size of the heap when the loop began, or last collected.
    pub baseline: usize,
}

/// What a new object is reckoned to take, with its first few properties.
const NEW_OBJECT_BYTES: usize = size_of::<Object>() + 4 * PROPERTY_BYTES;

#[derive(Default)]
pub struct Object {
    /// None for a place that is free.
    birth: Option<Epoch>,
    pub properties: Properties,
    pub kind: Kind,
    pub extras: Option<Box<Extras>>,
}

/// What an object is besides its properties.
#[derive(Default)]
pub enum Kind {
    #[default]
    Plain,
    Array,
    Boolean(bool),
    Number(f64),
    String(Str),
    Date(f64),
    /// A function of the library, and a number by which a family of them tell themselves apart.
    Native(Native, u16),
    Function(Arc<ScriptFunction>),
    /// `super` in a method found this many prototypes above `this`.
    Super {
        this: Obj,
        depth: u8,
    },
    Display(Box<Link>),
    Data(Box<dyn Data>),
}

/// What few objects have.
#[derive(Default)]
pub struct Extras {
    pub watchers: Vec<Watcher>,
    /// The prototypes of the interfaces that a class implements, once it has said.
    pub interfaces: Option<Vec<Obj>>,
    /// On a long array of listeners.
    pub listeners: Option<ListenerFilter>,
}

#[derive(Clone)]
pub struct Watcher {
    pub name: Name,
    pub callback: Obj,
    pub user_data: Value,
}

/// The hidden state of an instance of a library class.
pub trait Data: Any + Send {
    /// Names the objects that it keeps alive.
    fn trace(&self, _: &mut Tracer) {}

    /// The memory that it holds, where that can be much.
    fn bytes(&self) -> usize {
        0
    }
}

/// The objects found alive and not yet looked into.
#[derive(Default)]
pub struct Tracer(Vec<Obj>);

impl Tracer {
    pub fn objects(&mut self, objects: impl IntoIterator<Item = Obj>) {
        self.0.extend(objects);
    }

    pub fn values<'a>(&mut self, values: impl IntoIterator<Item = &'a Value>) {
        self.objects(values.into_iter().filter_map(Value::as_object));
    }
}

impl Object {
    fn trace(&self, tracer: &mut Tracer) {
        for property in self.properties.iter() {
            tracer.values([&property.value]);
            if let Some(accessor) = property.accessor {
                tracer.objects(accessor.setter.into_iter().chain([accessor.getter]));
            }
        }
        if let Some(extras) = &self.extras {
            tracer.objects(extras.interfaces.iter().flatten().copied());
            tracer.objects(extras.watchers.iter().map(|watcher| watcher.callback));
            tracer.values(extras.watchers.iter().map(|watcher| &watcher.user_data));
        }
        match &self.kind {
            Kind::Function(function) => function.trace(tracer),
            Kind::Super { this, .. } => tracer.objects([*this]),
            Kind::Display(link) => link.trace(tracer),
            Kind::Data(data) => data.trace(tracer),
            _ => {}
        }
    }

    fn bytes(&self) -> usize {
        size_of::<Self>() + self.properties.bytes() + self.kind.bytes()
    }
}

impl Kind {
    #[inline]
    fn bytes(&self) -> usize {
        match self {
            Self::String(text) => text.shared_bytes(),
            Self::Function(function) => function.bytes(),
            Self::Display(link) => link.bytes(),
            Self::Data(data) => size_of_val(&**data) + data.bytes(),
            _ => 0,
        }
    }
}

pub struct Heap {
    objects: Vec<Object>,
    free: Vec<Obj>,
    epoch: Epoch,
    /// The size at the last count.
    counted: usize,
    /// What was allocated since then. Strings in it may be gone again.
    fresh: usize,
}

impl Default for Heap {
    fn default() -> Self {
        Self { objects: vec![Object::default()], free: Vec::new(), epoch: Epoch::default(), counted: 0, fresh: 0 }
    }
}

impl Heap {
    pub fn add(&mut self, kind: Kind) -> Obj {
        self.fresh += NEW_OBJECT_BYTES + kind.bytes();
        let object = Object { birth: Some(self.epoch), kind, ..Object::default() };
        self.epoch.0 += 1;
        if let Some(id) = self.free.pop() {
            self[id] = object;
            return id;
        }
        self.objects.push(object);
        Obj::at(self.objects.len() - 1)
    }

    /// Frees an object that the caller knows to be unreachable.
    pub fn discard(&mut self, id: Obj) {
        self.fresh = self.fresh.saturating_sub(NEW_OBJECT_BYTES);
        self[id] = Object::default();
        self.free.push(id);
    }

    /// Notes memory that a script has caused to be allocated.
    #[inline]
    pub fn grow(&mut self, bytes: usize) {
        self.fresh = self.fresh.saturating_add(bytes);
    }

    /// About the size, and rather more than less.
    pub fn bytes(&self) -> usize {
        self.counted.saturating_add(self.fresh)
    }

    /// Whether it is time to count, to see if it has passed `limit`. Counts are far enough apart to cost little.
    #[inline]
    pub fn may_exceed(&self, limit: u64) -> bool {
        self.bytes() as u64 > limit && self.fresh as u64 > limit / 16
    }

    #[inline]
    pub fn open_generation(&self) -> Generation {
        Generation { start: self.epoch, baseline: self.bytes() }
    }

    /// How many objects a collection has to visit.
    pub fn places(&self) -> usize {
        self.objects.len()
    }

    /// Whether enough has been allocated for a collection between ticks to pay.
    pub fn wants_collection(&self, limit: u64) -> bool {
        const LEAST_GROWTH: usize = 256 << 10;
        self.fresh > growth_before_collection(self.counted, LEAST_GROWTH, limit)
    }

    /// Whether a generation has grown enough for collecting it to pay.
    #[inline]
    pub fn is_ripe(&self, &Generation { baseline, .. }: &Generation, limit: u64) -> bool {
        const LEAST_GROWTH: usize = 4 << 20;
        let growth = growth_before_collection(baseline, LEAST_GROWTH, limit);
        // Without the test of what is fresh, each frame of a deep recursion would collect in turn.
        self.fresh > growth / 4 && self.bytes().saturating_sub(baseline) > growth
    }

    /// Counts the size anew, with garbage and with what scripts hold `elsewhere`.
    pub fn count(&mut self, elsewhere: usize) -> usize {
        let in_use = self.objects.iter().filter(|object| object.birth.is_some());
        self.counted = in_use.map(Object::bytes).sum::<usize>() + elsewhere;
        self.fresh = 0;
        self.counted
    }

    /// Frees all that cannot be reached from `roots`, nor from an object made before `spared`.
    pub fn collect(&mut self, mut roots: Tracer, spared: Epoch) {
        let mut alive = vec![false; self.objects.len()];
        self[Obj::NOBODY] = Object::default();
        roots.objects([Obj::NOBODY]);
        let is_spared = |&index: &usize| self.objects[index].birth.is_some_and(|birth| birth < spared);
        roots.objects((0..alive.len()).filter(is_spared).map(Obj::at));
        while let Some(id) = roots.0.pop() {
            if !std::mem::replace(&mut alive[id.index()], true) {
                self[id].trace(&mut roots);
            }
        }
        self.free.clear();
        for index in (0..alive.len()).rev().filter(|&index| !alive[index]) {
            self.objects[index] = Object::default();
            self.free.push(Obj::at(index));
        }
    }

    pub fn data<T: Data>(&self, id: Obj) -> Option<&T> {
        let Kind::Data(data) = &self[id].kind else { return None };
        (&**data as &dyn Any).downcast_ref()
    }

    pub fn data_mut<T: Data>(&mut self, id: Obj) -> Option<&mut T> {
        let Kind::Data(data) = &mut self[id].kind else { return None };
        (&mut **data as &mut dyn Any).downcast_mut()
    }

    /// Makes a plain object an instance of a library class. One that is something already stays so.
    pub fn specialise(&mut self, id: Obj, kind: Kind) {
        if id != Obj::NOBODY && matches!(self[id].kind, Kind::Plain) {
            self.fresh += kind.bytes();
            self[id].kind = kind;
        }
    }

    pub fn attach(&mut self, id: Obj, data: impl Data) {
        self.specialise(id, Kind::Data(Box::new(data)));
    }
}

/// Half the heap's size, which keeps the cost of collecting in step with allocation; less near the limit.
#[inline]
fn growth_before_collection(size: usize, least: usize, limit: u64) -> usize {
    (size / 2).max(least).min(usize::try_from(limit / 8).unwrap_or(usize::MAX))
}

impl Index<Obj> for Heap {
    type Output = Object;

    #[inline]
    fn index(&self, id: Obj) -> &Object {
        &self.objects[id.index()]
    }
}

impl IndexMut<Obj> for Heap {
    #[inline]
    fn index_mut(&mut self, id: Obj) -> &mut Object {
        &mut self.objects[id.index()]
    }
}
