//! The scope chain, and variables named by slash and dot paths.

use std::sync::Arc;

use super::Frame;
use crate::heap::Obj;
use crate::key::{Key, same_name};
use crate::string::Str;
use crate::value::{Result, Value};

/// One link of the scope chain. `_global` follows the last.
pub struct Scope {
    kind: ScopeKind,
    pub object: Obj,
    parent: Option<Arc<Scope>>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum ScopeKind {
    Timeline,
    Function,
    With,
}

impl Scope {
    pub fn new(kind: ScopeKind, object: Obj, parent: Option<Arc<Self>>) -> Arc<Self> {
        Arc::new(Self { kind, object, parent })
    }

    /// Innermost first.
    pub fn chain(&self) -> impl Iterator<Item = &Self> {
        std::iter::successors(Some(self), |scope| scope.parent.as_deref())
    }

    pub(super) fn outer(self: &Arc<Self>) -> Arc<Self> {
        self.parent.as_ref().unwrap_or(self).clone()
    }

    /// The same chain on another timeline.
    pub(super) fn retargeted(&self, timeline: Obj) -> Arc<Self> {
        let inner: Vec<_> = self.chain().take_while(|scope| scope.kind != ScopeKind::Timeline).collect();
        let outermost = Self::new(ScopeKind::Timeline, timeline, None);
        inner.iter().rev().fold(outermost, |parent, scope| Self::new(scope.kind, scope.object, Some(parent)))
    }
}

/// What Adobe's debug player traces when a path leads through a string, a number or a boolean.
const PRIMITIVE_IN_PATH: &str = "Parameters of primitive types are no longer coerced into the required type - Object.";

/// Where a path ends.
enum PathEnd {
    Object(Obj),
    Primitive,
    Nowhere,
}

/// How long the name at the start of a path is. Dots part names only until a slash has, and never two together.
fn name_length(path: &str, is_slashed: bool) -> usize {
    let mut length = 0;
    loop {
        match path.as_bytes()[length..] {
            [b'.', b'.', ..] => length += 2,
            [b':', b'/', ..] => length += 1,
            [] | [b':' | b'/', ..] => return length,
            [b'.', ..] if !is_slashed => return length,
            _ => length += 1,
        }
    }
}

impl Frame<'_> {
    /// The path and the variable's name in `/a/b:name` or, from SWF 5 on, in `a.b.name`.
    fn split_variable<'t>(&self, text: &'t str) -> Option<(&'t str, &'t str)> {
        if self.vm.version() < 5 { text.rsplit_once(':') } else { text.rsplit_once([':', '.']) }
    }

    pub(super) fn is_this(&self, name: &str) -> bool {
        self.vm.version() >= 5 && same_name(name, "this", self.vm.case_sensitive())
    }

    /// The object of a scope. Where a timeline has gone, the script's own stands in, or the root.
    fn scope_object(&mut self, scope: &Scope) -> Obj {
        match self.vm.rebind(scope.object) {
            None if scope.kind == ScopeKind::Timeline => self.vm.target_or_root(),
            object => object.unwrap_or(scope.object),
        }
    }

    /// A variable's value, and the object that holds it if that is to be `this` in a call.
    pub(crate) fn lookup(&mut self, name: &Str) -> Result<(Value, Option<Obj>)> {
        if name.has_path_delimiter() {
            if let Some((path, name)) = self.split_variable(name) {
                let found = self.search(path, true, |frame, holder| !path.is_empty() && frame.vm.has(holder, name))?;
                let Some(holder) = found else { return Ok((Value::Undefined, None)) };
                return Ok((self.vm.get(holder, name)?, Some(holder)));
            }
            if let Some(object) = self.search(name, false, |_, _| true)? {
                return Ok((self.expose(object).into(), None));
            }
        }
        if self.is_this(name) {
            return Ok((self.this.clone(), None));
        }
        let key = Key::from(name);
        self.settle_implicit(key);
        let innermost = self.scope.clone();
        for scope in innermost.chain() {
            let holder = self.scope_object(scope);
            if let Some((value, _)) = self.vm.find(holder, holder, key)? {
                return Ok((value, Some(holder)));
            }
            self.vm.core.budget.charge(1);
        }
        let global = if self.vm.version() < 5 { Obj::NOBODY } else { self.vm.global };
        Ok((self.vm.find_or_resolve(global, key)?.map(|(value, _)| value).unwrap_or_default(), None))
    }

    pub(crate) fn set_variable(&mut self, name: &Str, value: Value) -> Result<()> {
        if name.has_path_delimiter()
            && let Some((path, name)) = self.split_variable(name)
        {
            let holder = self.search(path, true, |_, _| true)?;
            return holder.map_or(Ok(()), |holder| self.vm.set(holder, name, value));
        }
        if self.is_this(name) {
            self.this = value;
            return Ok(());
        }
        let key = Key::from(name);
        self.settle_implicit(key);
        self.variable_holder(key).map_or(Ok(()), |holder| self.vm.set(holder, key, value))
    }

    /// Where an assignment puts a variable: the first scope that has it, or else the timeline.
    #[inline]
    pub(super) fn variable_holder(&mut self, key: Key<'_>) -> Option<Obj> {
        let innermost = self.scope.clone();
        let scope =
            innermost.chain().find(|scope| scope.kind == ScopeKind::Timeline || self.vm.has(scope.object, key))?;
        Some(self.scope_object(scope))
    }

    /// Where `var` puts a variable of this name.
    pub(super) fn local_holder(&mut self, name: &Str) -> Obj {
        let innermost = self.scope.clone();
        let takes_it =
            |scope: &&Scope| scope.kind != ScopeKind::With || self.vm.own(scope.object, name.into()).is_some();
        let scope = innermost.chain().find(takes_it).unwrap_or(&innermost);
        self.scope_object(scope)
    }

    pub(super) fn define_local(&mut self, name: &Str, value: Value) -> Result<()> {
        if self.function.is_none() && name.has_path_delimiter() {
            return self.set_variable(name, value);
        }
        let holder = self.local_holder(name);
        self.vm.set(holder, name, value)
    }

    /// `var name;` leaves a value that is there already.
    pub(super) fn declare_local(&mut self, name: &Str) -> Result<()> {
        self.settle_implicit(name.into());
        let at_path = if self.function.is_none() && name.has_path_delimiter() { self.locate(name)? } else { None };
        let (holder, key) = at_path.unwrap_or_else(|| (self.local_holder(name), name));
        if self.vm.has(holder, key) { Ok(()) } else { self.define_local(name, Value::Undefined) }
    }

    pub(super) fn delete_variable(&mut self, name: &Str) -> Result<bool> {
        if let Some((path, name)) = self.split_variable(name) {
            let holder = self.search(path, true, |_, _| true)?;
            if holder.is_none() {
                let start = self.vm.target_or_root();
                self.follow_target(start, path, true)?;
            }
            return Ok(holder.is_some_and(|holder| self.vm.delete(holder, name)));
        }
        let holders: Vec<_> = self.scope.chain().map(|scope| scope.object).chain([self.vm.global]).collect();
        let holder = holders.into_iter().find(|&holder| self.vm.has(holder, name));
        Ok(holder.is_some_and(|holder| self.vm.delete(holder, name)))
    }

    /// Follows `path` from each scope in turn, to the first object that `accept` takes.
    fn search(&mut self, path: &str, keywords: bool, accept: impl Fn(&mut Self, Obj) -> bool) -> Result<Option<Obj>> {
        let innermost = self.scope.clone();
        for scope in innermost.chain().map(Some).chain([None]) {
            let start = scope.map_or(self.vm.global, |scope| self.scope_object(scope));
            if let Some(object) = self.follow(start, path, keywords)?
                && accept(self, object)
            {
                return Ok(Some(object));
            }
        }
        Ok(None)
    }

    /// The object that `path` leads to from `start`. With `keywords` it may begin with `this`.
    pub(crate) fn follow(&mut self, start: Obj, path: &str, keywords: bool) -> Result<Option<Obj>> {
        Ok(if let PathEnd::Object(object) = self.walk(start, path, keywords)? { Some(object) } else { None })
    }

    /// Like [`Frame::follow`], for the path of something to act on.
    pub(super) fn follow_target(&mut self, start: Obj, path: &str, keywords: bool) -> Result<Option<Obj>> {
        match self.walk(start, path, keywords)? {
            PathEnd::Object(object) => return Ok(Some(object)),
            PathEnd::Primitive => self.vm.core.trace(PRIMITIVE_IN_PATH),
            PathEnd::Nowhere => {}
        }
        Ok(None)
    }

    /// SWF 4 has only slashes between names, which are those of children. The first may be a level.
    fn walk_slashes(&mut self, start: Obj, path: &str) -> Option<Obj> {
        let mut names = path.split_terminator('/').peekable();
        let first = names.peek().copied();
        let mut object = match first.map(|name| (name, self.vm.level_number(name))) {
            Some(("", _)) => names.next().map(|_| self.vm.root_of(start))?,
            Some((_, Some(level))) => {
                names.next().and(self.vm.core.stage.level(level)).map(|id| self.vm.object_for(id))?
            }
            _ => start,
        };
        for name in names {
            object = if name == ".." { self.vm.parent_of(object) } else { self.vm.child_named(object, name) }?;
        }
        Some(object)
    }

    fn walk(&mut self, start: Obj, path: &str, keywords: bool) -> Result<PathEnd> {
        self.vm.spend(path.len())?;
        if self.vm.version() < 5 {
            return Ok(self.walk_slashes(start, path).map_or(PathEnd::Nowhere, PathEnd::Object));
        }
        let (mut object, mut rest, mut slashed) = match path.strip_prefix('/') {
            Some(rest) => (self.vm.root_of(self.vm.context.target.unwrap_or(self.vm.context.base)), rest, true),
            None => (start, path, false),
        };
        let mut is_first = keywords && !slashed;
        while !rest.is_empty() {
            rest = rest.trim_start_matches(':');
            let is_parent = matches!(rest.as_bytes(), b".." | [b'.', b'.', b'/' | b':', ..]);
            let length = if is_parent { 2 } else { name_length(rest, slashed) };
            let name = &rest[..length];
            slashed |= rest[length..].starts_with('/');
            rest = rest.get(length + 1..).unwrap_or_default();
            let next = if is_parent {
                self.vm.parent_of(object)
            } else if is_first && self.is_this(name) {
                self.this.as_object()
            } else if let Some(child) = self.vm.child_named(object, name) {
                Some(child)
            } else {
                self.settle_implicit(name.into());
                match self.vm.get(object, name)? {
                    Value::Bool(_) | Value::Number(_) | Value::Str(_) => return Ok(PathEnd::Primitive),
                    value => value.as_object(),
                }
            };
            let Some(next) = next.and_then(|next| self.vm.rebind(next)) else { return Ok(PathEnd::Nowhere) };
            object = next;
            is_first = false;
        }
        Ok(PathEnd::Object(object))
    }

    /// The holder and the name of the variable that a text field is bound to.
    pub(crate) fn locate<'p>(&mut self, variable: &'p str) -> Result<Option<(Obj, &'p str)>> {
        let (path, name) = self.split_variable(variable).unwrap_or(("", variable));
        Ok(self.search(path, true, |_, _| true)?.map(|holder| (holder, name)))
    }
}
