//! The collector: mark and sweep, without moving.
//!
//! It runs only between two instructions of a script, or when asked. Natives therefore allocate freely, and the one
//! danger is a native that calls a script while Rust variables hold values. Such values all existed before the call.
//! So each call from Rust *pins* whatever is on the heap at that moment, and until it returns only younger objects
//! can be freed. That is why no native has to declare roots. The heap lists its objects by age, which makes a pin
//! no more than the length of that list.
//!
//! What a pin kept is freed by the first collection after it is lifted. To make sure that one comes, the allocation
//! that triggers a collection is counted for each level of pins: collecting under a pin pays only that level's debt.

use std::any::Any;

use acetate_player::Core;

use super::{Data, Extra, Heap, Pinned, object_bytes};
use crate::class::Classes;
use crate::{Name, Object, Result, Str, Value, Vm};

/// A collection costs about as much as allocating this, even on an empty heap.
pub(super) const LEAST_CREDIT: usize = 4 << 20;

/// Rust data that belongs to an object. See [`Vm::state_mut`].
pub trait State: Any + Send {
    /// Marks every object and string that it holds.
    fn trace(&self, _tracer: &mut Tracer) {}

    /// Drops weak references to whatever is about to be freed, which [`Tracer::is_marked`] tells.
    fn forget_dead(&mut self, _tracer: &Tracer) {}

    /// The memory that it owns, beyond its own size.
    fn heap_bytes(&self) -> usize {
        0
    }
}

/// Rust data of which a machine has one. See [`Vm::shared`].
pub trait Shared: Any + Send {
    /// Marks every object and string that it holds.
    fn trace(&self, _core: &Core, _tracer: &mut Tracer) {}

    /// Marks what is alive because something else is. It is called again until it marks nothing new.
    fn trace_dependents(&self, _core: &Core, _tracer: &mut Tracer) {}

    /// Drops weak references to whatever is about to be freed, which [`Tracer::is_marked`] tells.
    fn forget_dead(&mut self, _core: &mut Core, _tracer: &Tracer) {}

    /// The memory that it owns.
    fn heap_bytes(&self) -> usize {
        0
    }
}

struct Bits(Vec<u64>);

impl Bits {
    fn new(count: usize) -> Bits {
        Bits(vec![0; count.div_ceil(64)])
    }

    #[inline]
    fn contains(&self, index: u32) -> bool {
        self.0.get(index as usize / 64).is_some_and(|word| word >> (index % 64) & 1 != 0)
    }

    /// Returns whether the bit was clear.
    #[inline]
    fn insert(&mut self, index: u32) -> bool {
        let Some(word) = self.0.get_mut(index as usize / 64) else { return false };
        let before = *word;
        *word |= 1 << (index % 64);
        *word != before
    }
}

/// Records what is alive.
pub struct Tracer {
    objects: Bits,
    strings: Bits,
    unvisited: Vec<Value>,
    /// Objects with weak keys.
    dictionaries: Vec<Object>,
    /// Objects with Rust data.
    stateful: Vec<Object>,
    bytes: usize,
}

impl Tracer {
    /// Keeps a value, an object, a string or an `Option` of one alive.
    #[inline]
    pub fn mark(&mut self, value: impl Into<Value>) {
        let value = value.into();
        let is_new = match (value.as_object(), value.as_string()) {
            (Some(object), _) => self.objects.insert(object.0),
            (_, Some(string)) => self.strings.insert(string.0),
            _ => false,
        };
        if is_new {
            self.unvisited.push(value);
        }
    }

    /// Keeps all of them alive.
    pub fn mark_all<'a, T: Into<Value> + Copy + 'a>(&mut self, values: impl IntoIterator<Item = &'a T>) {
        for &value in values {
            self.mark(value);
        }
    }

    /// Keeps the strings of a name alive.
    pub fn mark_name(&mut self, name: Name) {
        self.mark(name.local.map(|key| key.value()));
        self.mark(name.namespace().map(|namespace| namespace.uri));
    }

    /// Whether the object is known to be alive.
    pub fn is_marked(&self, object: Object) -> bool {
        self.objects.contains(object.0)
    }

    fn visit_all(&mut self, heap: &Heap, classes: &Classes) {
        while let Some(value) = self.unvisited.pop() {
            if let Some(object) = value.as_object() {
                let slots = classes[heap.class_of(object)].defaults.len();
                let first = object.0 as usize + 1;
                self.mark_all(heap.words.get(first..first + slots).unwrap_or_default());
                self.bytes += object_bytes(slots);
                if heap.extra_index(object) != 0 {
                    self.visit_extra(object, heap.extra(object));
                }
            } else if let Some(string) = value.as_string() {
                let (held, bytes) = heap.strings.holdings(string);
                self.mark_all(&held);
                self.bytes += bytes;
            }
        }
    }

    fn visit_extra(&mut self, object: Object, extra: &Extra) {
        self.bytes += size_of::<Extra>() + extra.properties.heap_bytes();
        self.mark(extra.prototype);
        for property in extra.properties.iter() {
            if !(extra.weak_keys && property.key.as_object().is_some()) {
                self.mark(property.key.value());
                self.mark(property.value);
            }
        }
        if extra.weak_keys {
            self.dictionaries.push(object);
        }
        for state in &extra.states {
            state.trace(self);
            self.bytes += size_of_val(&**state) + state.heap_bytes();
        }
        if !extra.states.is_empty() {
            self.stateful.push(object);
        }
        match &extra.data {
            Data::None => {}
            Data::Array(array) => {
                self.bytes += array.heap_bytes();
                for (_, value) in array.entries() {
                    self.mark(value);
                }
            }
            Data::Vector(vector) => {
                self.bytes += vector.items.capacity() * size_of::<Value>();
                if !vector.element.is_numeric() {
                    self.mark_all(&vector.items);
                }
            }
            Data::Bytes(bytes) => self.bytes += bytes.data.capacity(),
            Data::Namespace(namespace, prefix) => self.mark_all(&[Some(namespace.uri), *prefix]),
            Data::QName(name) => self.mark_name(*name),
        }
    }

    fn mark_values_of_live_keys(&mut self, heap: &Heap) {
        for index in 0..self.dictionaries.len() {
            for property in heap.extra(self.dictionaries[index]).properties.iter() {
                if property.key.as_object().is_some_and(|key| self.is_marked(key)) {
                    self.mark(property.value);
                }
            }
        }
    }
}

/// What [`Heap::unpin`] needs to go back one level.
pub(crate) struct OuterLevel {
    pinned: Pinned,
    debt: usize,
}

impl Heap {
    #[inline]
    pub fn pin(&mut self) -> OuterLevel {
        let outer = OuterLevel { pinned: self.pinned, debt: self.debt };
        self.pinned = Pinned { objects: self.live.len(), strings: self.strings.live.len() };
        self.settled += std::mem::take(&mut self.debt);
        outer
    }

    #[inline]
    pub fn unpin(&mut self, outer: OuterLevel) {
        self.pinned = outer.pinned;
        self.settled = self.settled.saturating_sub(outer.debt);
        self.debt += outer.debt;
    }

    fn forget_dead(&mut self, tracer: &Tracer) {
        for &dictionary in &tracer.dictionaries {
            let properties = &mut self.extra_mut(dictionary).properties;
            let keys = properties.iter().map(|property| property.key);
            let dead: Vec<_> = keys.filter(|key| key.as_object().is_some_and(|key| !tracer.is_marked(key))).collect();
            for key in dead {
                properties.remove(key);
            }
        }
        for &object in &tracer.stateful {
            for state in &mut self.extra_mut(object).states {
                state.forget_dead(tracer);
            }
        }
    }

    fn sweep(&mut self, tracer: &Tracer, classes: &Classes) {
        self.strings.sweep(|string| tracer.strings.contains(string.0));
        let mut live = std::mem::take(&mut self.live);
        live.retain(|&start| {
            let keep = tracer.objects.contains(start);
            if !keep {
                self.release(Object(start), classes);
            }
            keep
        });
        self.live = live;
    }

    #[inline]
    fn release(&mut self, object: Object, classes: &Classes) {
        let class = self.class_of(object);
        let extra = self.extra_index(object);
        if (1..self.extras.len()).contains(&extra) {
            self.extras[extra] = Extra::default();
            self.free_extras.push(extra as u32);
            self.words[object.0 as usize] = Value(class.0.into());
        }
        let slots = classes[class].defaults.len();
        if slots >= self.free.len() {
            self.free.resize_with(slots + 1, Vec::new);
        }
        self.free[slots].push(object.0);
    }
}

impl Vm {
    /// Frees what nothing refers to.
    ///
    /// Values that only the caller's variables hold are lost, so call it between ticks, or in a native that holds
    /// nothing but its arguments.
    pub fn collect_garbage(&mut self) {
        self.collect(&[]);
    }

    /// Collects if enough has been allocated, keeping `held` alive, and halts if the heap is past its limit.
    ///
    /// The engine calls it between ticks. A native that calls scripts in a long loop may too, if `held` has all
    /// that it still needs, beside `this` and the objects among its arguments.
    #[inline]
    pub fn collect_if_due(&mut self, held: &[Value]) -> Result<()> {
        if self.heap.collection_is_due() {
            self.collect(held);
            self.check_heap(0)?;
            // A freed cell serves only objects of its own size, so cells of many sizes could pile up.
            self.core.budget.check_heap(size_of_val(&self.heap.words[..]) / 2)?;
        }
        Ok(())
    }

    /// Makes the collector run at every chance, for tests.
    pub fn stress_collector(&mut self) {
        self.stressed = true;
        self.heap.credit = 0;
    }

    fn collect(&mut self, held: &[Value]) {
        let heap = &self.heap;
        let mut tracer = Tracer {
            objects: Bits::new(heap.words.len()),
            strings: Bits::new(heap.strings.capacity()),
            unvisited: Vec::new(),
            dictionaries: Vec::new(),
            stateful: Vec::new(),
            bytes: self.code_bytes + self.shared.iter().map(|(_, shared)| shared.heap_bytes()).sum::<usize>(),
        };
        for &start in &heap.live[..heap.pinned.objects] {
            tracer.mark(Object(start));
        }
        for &index in &heap.strings.live[..heap.pinned.strings] {
            tracer.mark(Str(index));
        }
        tracer.mark_all(&heap.strings.permanent);
        tracer.mark_all(held);
        self.mark_roots(&mut tracer);
        while !tracer.unvisited.is_empty() {
            tracer.visit_all(heap, &self.classes);
            tracer.mark_values_of_live_keys(heap);
            for (&(receiver, _), &closure) in &self.method_closures {
                if receiver.as_object().is_some_and(|receiver| tracer.is_marked(receiver)) {
                    tracer.mark(closure);
                }
            }
            for (_, shared) in &self.shared {
                shared.trace_dependents(&self.core, &mut tracer);
            }
        }

        self.method_closures.retain(|_, closure| tracer.is_marked(*closure));
        for (_, shared) in &mut self.shared {
            shared.forget_dead(&mut self.core, &tracer);
        }
        self.heap.forget_dead(&tracer);
        self.heap.sweep(&tracer, &self.classes);

        // The heap may double before the next collection, but not leap over its limit.
        let room = self.heap_limit().saturating_sub(tracer.bytes) / 2;
        let least = LEAST_CREDIT.min(self.heap_limit() / 8);
        self.heap.credit = if self.stressed { 0 } else { tracer.bytes.min(room).max(least) };
        self.heap.settled = tracer.bytes;
        self.heap.debt = 0;
    }
}
