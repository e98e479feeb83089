//! Scope chains at run time.
//!
//! The verifier knows where each scope is. A method's own are in registers, and those around a class are constants.
//! So a closure captures only the registers of the methods around it, as a list of links with the innermost first.

use super::{ClosureSiteId, Reg};
use crate::call::slot;
use crate::heap::Heap;
use crate::method::{Code, Place, Role, Scope};
use crate::{Class, Name, Object, Result, Value, Vm};

/// The slots of a link.
const OUTER: u32 = 0;
const SCOPE: u32 = 1;

impl Heap {
    #[inline(always)]
    fn follow(&self, from: Value, slot: u32) -> Value {
        from.as_object().map_or(Value::NULL, |object| self.slot(object, slot))
    }

    #[inline(always)]
    pub fn captured(&self, function: Value, links: u32) -> Value {
        let link = (0..links).fold(self.follow(function, slot::CONTEXT), |link, _| self.follow(link, OUTER));
        self.follow(link, SCOPE)
    }

    /// The chain of `function`, with the scopes that are in registers added.
    #[inline]
    pub(super) fn capture(&mut self, function: Value, scopes: &[Scope], registers: &[Value]) -> Value {
        let is_closure = function.as_object().is_some_and(|function| self.class_of(function) == Class::FUNCTION);
        let mut chain = if is_closure { self.follow(function, slot::CONTEXT) } else { Value::NULL };
        for scope in scopes {
            if let Place::Register(register) = scope.place {
                chain = self.allocate(Class::SCOPE_LINK, &[chain, registers[usize::from(register)]]).into();
            }
        }
        chain
    }
}

/// The same scopes, as a closure that has captured them sees them.
fn as_captured(scopes: &[Scope]) -> Vec<Scope> {
    let mut captured = scopes.to_vec();
    let mut links = 0;
    for scope in captured.iter_mut().rev() {
        if !matches!(scope.place, Place::Constant(_)) {
            scope.place = Place::Captured(links);
            links += 1;
        }
    }
    captured
}

impl Vm {
    fn callee(&self) -> Value {
        self.frames.last().map_or(Value::UNDEFINED, |frame| frame.callee)
    }

    fn scope_object(&self, scope: Scope) -> Value {
        match scope.place {
            Place::Register(register) => self.register(register),
            Place::Captured(links) => self.heap.captured(self.callee(), links),
            Place::Constant(object) => object,
        }
    }

    /// The first `newfunction` at a site makes the method that all its closures share.
    pub(super) fn new_closure(&mut self, id: ClosureSiteId) -> Result<Object> {
        let site = &self.closure_sites[id];
        let scopes = site.scopes.clone();
        let owner = self.frames.last().map_or(Class::ANY, |frame| self.methods[frame.method].owner);
        let method = self.add_method(Code::Abc(site.unit, site.index), Role::Function, owner);
        self.reserve_for_good(size_of_val(&*scopes))?;
        let default_namespace = self.default_xml_namespace();
        self.keep_forever(default_namespace.uri.into());
        self.methods[method].scopes = Some(as_captured(&scopes).into());
        self.methods[method].default_namespace = Some(default_namespace);
        self.closure_sites[id].method = Some(method);
        let base = self.base();
        let chain = self.heap.capture(self.callee(), &scopes, &self.registers[base..]);
        Ok(self.heap.new_function(&self.classes, method, chain))
    }

    pub(super) fn new_class_at(&mut self, site: ClosureSiteId, base: Reg) -> Result<Object> {
        let site = &self.closure_sites[site];
        let (unit, index) = (site.unit, site.index);
        let mut scopes = site.scopes.to_vec();
        for scope in &mut scopes {
            let object = self.keep_forever(self.scope_object(*scope));
            *scope = Scope { class: self.class_of(object), place: Place::Constant(object), ..*scope };
        }
        self.new_class(unit, index, self.register(base), scopes)
    }

    /// `findproperty`: the innermost scope that has the name, or else the global object that defines it.
    pub(super) fn find_scope(&mut self, scopes: &[Scope], name: Name, strict: bool) -> Result<Value> {
        self.spend(scopes.len())?;
        for (depth, &scope) in scopes.iter().enumerate().rev() {
            let object = self.scope_object(scope);
            let has_name = if scope.is_with {
                self.has_property(object, name)?
            } else {
                depth > 0 && self.find_binding(self.class_of(object), name)?.is_some()
            };
            if has_name {
                return Ok(object);
            }
        }
        if let Some(script) = self.find_script(self.caller_domain(), name).filter(|_| !name.attribute) {
            return Ok(self.initialize_script(script)?.into());
        }
        match scopes.first().map(|&global| self.scope_object(global)) {
            Some(global) if !strict || self.has_property(global, name)? => Ok(global),
            _ => Err(self.reference_error(1065, &[&self.name_text(name)])),
        }
    }
}
