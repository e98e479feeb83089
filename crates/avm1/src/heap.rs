//! Every script object, under indices, with a mark-and-sweep collector.
//!
//! The collector runs only while no script does, so that native code need not root what it holds.

use std::any::Any;
use std::num::NonZeroU32;
use std::ops::{Index, IndexMut};
use std::sync::Arc;

use crate::display::Link;
use crate::function::{Native, ScriptFunction};
use crate::properties::{Properties, Property};
use crate::string::{Name, Str};
use crate::value::Value;

/// Names an object in the heap.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Obj(NonZeroU32);

impl Obj {
    /// An object that no script can name: what `this` is to a native function called without one.
    pub const NOBODY: Self = Self(NonZeroU32::MIN);

    #[inline]
    fn index(self) -> usize {
        self.0.get() as usize - 1
    }
}

#[derive(Default)]
pub struct Object {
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
    /// The prototypes of the interfaces that a class implements.
    pub interfaces: Vec<Obj>,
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
            tracer.objects(extras.interfaces.iter().copied());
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
        let strings = self.properties.iter().map(|property| {
            let name = if let Name::Text(name) = &property.name { name.shared_bytes() } else { 0 };
            name + property.value.as_str().map_or(0, Str::shared_bytes)
        });
        let state = match &self.kind {
            Kind::String(text) => text.shared_bytes(),
            Kind::Function(function) => function.bytes(),
            Kind::Display(link) => link.bytes(),
            Kind::Data(data) => size_of_val(&**data) + data.bytes(),
            _ => 0,
        };
        size_of::<Self>() + self.properties.capacity() * size_of::<Property>() + strings.sum::<usize>() + state
    }
}

pub struct Heap {
    objects: Vec<Object>,
    free: Vec<Obj>,
    /// The size at the last count.
    counted: usize,
    /// What was allocated since then. Strings in it may be gone again.
    fresh: usize,
}

impl Default for Heap {
    fn default() -> Self {
        Self { objects: vec![Object::default()], free: Vec::new(), counted: 0, fresh: 0 }
    }
}

impl Heap {
    pub fn add(&mut self, kind: Kind) -> Obj {
        let object = Object { kind, ..Object::default() };
        self.fresh += object.bytes() + 4 * size_of::<Property>();
        if let Some(id) = self.free.pop() {
            self[id] = object;
            return id;
        }
        self.objects.push(object);
        Obj(NonZeroU32::MIN.saturating_add(self.objects.len() as u32 - 1))
    }

    /// Frees an object that the caller knows to be unreachable.
    pub fn discard(&mut self, id: Obj) {
        self.fresh = self.fresh.saturating_sub(size_of::<Object>() + 4 * size_of::<Property>());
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

    /// Whether enough has been allocated for a collection to pay.
    pub fn wants_collection(&self, limit: u64) -> bool {
        self.fresh as u64 > (self.counted as u64 / 2).max(256 << 10).min(limit / 8)
    }

    /// Counts the size anew, with garbage and with what scripts hold `elsewhere`.
    pub fn count(&mut self, elsewhere: usize) -> usize {
        self.counted = self.objects.iter().map(Object::bytes).sum::<usize>() - self.free.len() * size_of::<Object>();
        (self.counted, self.fresh) = (self.counted + elsewhere, 0);
        self.counted
    }

    /// Frees all that cannot be reached from the objects in `roots`.
    pub fn collect(&mut self, mut roots: Tracer) {
        let mut alive = vec![false; self.objects.len()];
        self[Obj::NOBODY] = Object::default();
        roots.objects([Obj::NOBODY]);
        while let Some(id) = roots.0.pop() {
            if !std::mem::replace(&mut alive[id.index()], true) {
                self[id].trace(&mut roots);
            }
        }
        self.free.clear();
        for index in (0..alive.len()).rev().filter(|&index| !alive[index]) {
            self.objects[index] = Object::default();
            self.free.push(Obj(NonZeroU32::MIN.saturating_add(index as u32)));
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
            self[id].kind = kind;
            self.fresh += self[id].bytes();
        }
    }

    pub fn attach(&mut self, id: Obj, data: impl Data) {
        self.specialise(id, Kind::Data(Box::new(data)));
    }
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
