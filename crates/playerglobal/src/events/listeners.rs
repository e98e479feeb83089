//! The listeners of one object.

use std::sync::Arc;

use acetate_avm2::{Key, Object, State, Tracer};

/// When in an event's flow a listener hears it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Phase {
    /// On the way down to the target.
    Capture,
    /// At the target, and on the way back up.
    Bubble,
}

#[derive(Clone, Copy)]
pub struct Listener {
    pub function: Object,
    pub priority: i32,
    /// Whether it lasts only as long as something else holds the function.
    pub is_weak: bool,
}

/// The listeners for one type and phase, in the order of their calls. A dispatch holds on to the
/// list as it was, so what its listeners add or remove counts only from the next event on.
pub type List = Arc<Vec<Listener>>;

#[derive(Default)]
pub struct Listeners {
    /// No list here is empty.
    lists: Vec<(Key, Phase, List)>,
    /// What events name as their target, for a dispatcher that works on another object's behalf.
    pub target: Option<Object>,
}

impl Listeners {
    pub fn list(&self, kind: Key, phase: Phase) -> Option<&List> {
        self.lists.iter().find(|entry| entry.0 == kind && entry.1 == phase).map(|entry| &entry.2)
    }

    pub fn has(&self, kind: Key) -> bool {
        self.lists.iter().any(|entry| entry.0 == kind)
    }

    /// How many entries an addition or a removal looks at, at most.
    pub fn search_length(&self, kind: Key, phase: Phase) -> usize {
        self.lists.len() + self.list(kind, phase).map_or(0, |list| list.len())
    }

    /// A function that is already there keeps its place and its priority.
    pub fn add(&mut self, kind: Key, phase: Phase, listener: Listener) {
        match self.lists.iter_mut().find(|entry| entry.0 == kind && entry.1 == phase) {
            Some((_, _, list)) if list.iter().any(|other| other.function == listener.function) => {}
            Some((_, _, list)) => {
                let index = list.partition_point(|other| other.priority >= listener.priority);
                Arc::make_mut(list).insert(index, listener);
            }
            None => self.lists.push((kind, phase, Arc::new(vec![listener]))),
        }
    }

    pub fn remove(&mut self, kind: Key, phase: Phase, function: Object) {
        let Some(entry) = self.lists.iter().position(|entry| entry.0 == kind && entry.1 == phase) else { return };
        let list = &mut self.lists[entry].2;
        if let Some(index) = list.iter().position(|listener| listener.function == function) {
            Arc::make_mut(list).remove(index);
        }
        if list.is_empty() {
            self.lists.swap_remove(entry);
        }
    }
}

impl State for Listeners {
    fn trace(&self, tracer: &mut Tracer) {
        tracer.mark(self.target);
        for (kind, _, list) in &self.lists {
            tracer.mark(kind.value());
            tracer.mark_all(list.iter().filter(|listener| !listener.is_weak).map(|listener| &listener.function));
        }
    }

    fn forget_dead(&mut self, tracer: &Tracer) {
        let is_alive = |listener: &Listener| tracer.is_marked(listener.function);
        self.lists.retain_mut(|(_, _, list)| {
            if !list.iter().all(is_alive) {
                Arc::make_mut(list).retain(is_alive);
            }
            !list.is_empty()
        });
    }

    fn heap_bytes(&self) -> usize {
        self.lists.iter().map(|entry| size_of_val(entry) + size_of_val(&entry.2[..])).sum()
    }
}
