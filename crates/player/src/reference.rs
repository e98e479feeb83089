//! A movie's objects in the hands of its host.

use std::hash::Hash;
use std::sync::{Arc, Weak};

use rustc_hash::FxHashMap;

/// An object, an array, a function or a clip of a movie's: the thing itself, and not a copy.
///
/// It keeps the object alive for as long as any clone of it lasts. Two are equal if they are of the same object.
#[derive(Clone, Debug)]
pub struct Reference(Arc<Token>);

/// Its address is all that matters.
#[derive(Debug)]
struct Token;

impl PartialEq for Reference {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

impl Eq for Reference {}

/// The objects of one engine that the host has references to.
#[derive(Debug)]
pub struct References<T> {
    tokens: FxHashMap<T, Weak<Token>>,
    /// By the address of the token, which no other can have while `tokens` holds on to it.
    objects: FxHashMap<usize, T>,
    /// How many there were after the last sweep.
    survivors: usize,
}

impl<T> Default for References<T> {
    fn default() -> Self {
        Self { tokens: FxHashMap::default(), objects: FxHashMap::default(), survivors: 0 }
    }
}

impl<T: Copy + Eq + Hash> References<T> {
    /// The reference to an object.
    pub fn lend(&mut self, object: T) -> Reference {
        if let Some(token) = self.tokens.get(&object).and_then(Weak::upgrade) {
            return Reference(token);
        }
        if self.tokens.len() > 2 * self.survivors + 64 {
            self.sweep();
        }
        let token = Arc::new(Token);
        if let Some(dead) = self.tokens.insert(object, Arc::downgrade(&token)) {
            self.objects.remove(&dead.as_ptr().addr());
        }
        self.objects.insert(Arc::as_ptr(&token).addr(), object);
        Reference(token)
    }

    /// The object of a reference, unless another engine lent it.
    pub fn resolve(&self, reference: &Reference) -> Option<T> {
        self.objects.get(&Arc::as_ptr(&reference.0).addr()).copied()
    }

    /// The objects that the host still holds.
    pub fn held(&self) -> impl Iterator<Item = T> {
        self.tokens.iter().filter(|(_, token)| token.strong_count() > 0).map(|(&object, _)| object)
    }

    fn sweep(&mut self) {
        self.tokens.retain(|_, token| token.strong_count() > 0);
        self.objects.retain(|_, object| self.tokens.contains_key(object));
        self.survivors = self.tokens.len();
    }
}
