//! The scope stack, and finding names in it ahead of time.

use super::Verifier;
use super::stack::{Operand, Source};
use crate::abc::{self, TraitKind};
use crate::interpret::{Access, ClosureSite, ClosureSiteId, Op, Reg, Unary};
use crate::method::{Place, Scope, Scopes};
use crate::unit::PoolName;
use crate::{Class, Name, Result};

impl Verifier<'_> {
    pub(super) fn push_scope(&mut self, is_with: bool) -> Result<()> {
        let operand = self.pop()?;
        let depth = self.scopes.len();
        let register = self.first_scope + depth;
        if depth >= (self.body.max_scope_depth - self.body.initial_scope_depth) as usize
            || register >= self.first_operand
        {
            return self.fail(1017, &[]);
        }
        let place = match operand.source {
            Source::Constant(value) if self.leaves_scopes_in_place && !value.is_nullish() => Place::Constant(value),
            Source::Register(0) if self.leaves_scopes_in_place && !self.survey.writes_this => Place::Register(0),
            _ => {
                let from = self.register(operand);
                self.vacate(register as Reg);
                self.emit(Op::NonNull(register as Reg, from));
                Place::Register(register as Reg)
            }
        };
        self.scopes.push(Scope { class: operand.class, is_with, place });
        Ok(())
    }

    pub(super) fn pop_scope(&mut self) -> Result<()> {
        self.scopes.pop().map_or_else(|| self.fail(1018, &[]), |_| Ok(()))
    }

    /// All scopes, the outermost first.
    fn chain(&mut self) -> Result<Scopes> {
        self.vm.reserve(size_of::<Scope>() * (self.outer.len() + self.scopes.len()))?;
        Ok(self.outer.iter().chain(&self.scopes).copied().collect())
    }

    fn push_scope_object(&mut self, scope: Scope) -> Result<()> {
        match scope.place {
            Place::Register(register) => self.push(Operand::in_register(register, scope.class)),
            Place::Constant(value) => self.push_constant(value),
            Place::Captured(links) => self.produce(scope.class, |to| Op::GetCaptured(to, links)),
        }
    }

    pub(super) fn get_scope(&mut self, index: u32, is_outer: bool) -> Result<()> {
        let scopes = if is_outer { &self.outer[..] } else { &self.scopes[..] };
        match scopes.get(index as usize) {
            Some(&scope) => self.push_scope_object(scope),
            None => self.fail(1019, &[index as usize]),
        }
    }

    /// The global object, as an operand that is not on the stack.
    pub(super) fn global_scope(&mut self) -> Result<Operand> {
        let Some(&scope) = self.outer.first().or(self.scopes.first()) else { return self.fail(1114, &[]) };
        let home = self.free_register();
        Ok(match scope.place {
            Place::Register(register) => Operand { home, ..Operand::in_register(register, scope.class) },
            Place::Constant(value) => self.constant(value),
            Place::Captured(links) => {
                self.emit(Op::GetCaptured(home, links));
                Operand::in_register(home, scope.class)
            }
        })
    }

    pub(super) fn find_property(&mut self, name: PoolName, strict: bool) -> Result<()> {
        let depth = self.outer.len() + self.scopes.len();
        if depth == 0 {
            return self.fail(1013, &[]);
        }
        self.vm.spend(depth)?;
        if let Some(name) = name.bindable() {
            for index in (0..depth).rev() {
                let scope = *self.outer.get(index).unwrap_or_else(|| &self.scopes[index - self.outer.len()]);
                // The domain is asked before the global object, since another file may have defined the name first.
                if scope.is_with || (index > 0 && matches!(scope.class, Class::ANY | Class::OBJECT)) {
                    break;
                } else if index == 0 && self.find_definition(name)? {
                    return Ok(());
                } else if self.bind(scope.class, name)?.is_some() {
                    return self.push_scope_object(scope);
                }
            }
        }
        let scopes = self.chain()?;
        self.find_late(name, Access::Find { scopes, strict })
    }

    /// There is no receiver, so the late parts of the name move up to leave its place free.
    fn find_late(&mut self, name: PoolName, access: Access) -> Result<()> {
        let depth = self.depth_below(name.late_parts())?;
        for operand in self.stack.split_off(depth).into_iter().rev() {
            self.copy(operand.home + 1, operand);
        }
        let window = crate::interpret::Window { first: self.home(depth), count: name.late_parts() as u16 };
        let site = self.site(name, access);
        self.produce(Class::ANY, |to| Op::Named(to, window, site))
    }

    /// Pushes the global object that defines the name, if there is one yet.
    fn find_definition(&mut self, name: Name) -> Result<bool> {
        let Some(script) = self.vm.find_script(self.vm.origin(self.unit).domain, name) else { return Ok(false) };
        let data = &self.vm.scripts[script];
        if data.has_started {
            self.push_constant(data.global)?;
        } else {
            self.produce(data.class, |to| Op::GetGlobal(to, script))?;
        }
        Ok(true)
    }

    /// `finddef`.
    pub(super) fn find_in_domain(&mut self, name: PoolName) -> Result<()> {
        match name.bindable() {
            Some(name) if self.find_definition(name)? => Ok(()),
            _ => self.find_late(name, Access::Find { scopes: [].into(), strict: true }),
        }
    }

    fn closure_site(&mut self, index: u32) -> Result<ClosureSiteId> {
        let scopes = self.chain()?;
        Ok(self.vm.closure_sites.push(ClosureSite { unit: self.unit, index, scopes, method: None }))
    }

    pub(super) fn new_function(&mut self, index: u32) -> Result<()> {
        self.vm.check_method_index(self.unit, index)?;
        if self.vm.units[self.unit].members.contains(&index) {
            return self.fail(1107, &[]);
        }
        let site = self.closure_site(index)?;
        self.produce(Class::FUNCTION, |to| Op::NewFunction(to, site))
    }

    pub(super) fn new_class(&mut self, index: u32) -> Result<()> {
        self.vm.check_class_index(self.unit, index)?;
        let base = self.pop_register()?;
        let site = self.closure_site(index)?;
        self.produce(Class::CLASS, |to| Op::NewClass(to, base, site))
    }

    fn new_scope(&mut self, handler: Option<u32>, traits: &[abc::Trait]) -> Result<()> {
        let class = match self.scope_classes.get(&handler) {
            Some(&class) => class,
            None => self.vm.link_scope_class(self.unit, traits)?,
        };
        self.scope_classes.insert(handler, class);
        self.produce(class, |to| Op::NewScope(to, class))
    }

    pub(super) fn new_activation(&mut self) -> Result<()> {
        if self.info.flags & abc::Method::NEEDS_ACTIVATION == 0 {
            return self.fail(1113, &[]);
        }
        self.new_scope(None, &self.body.activation)
    }

    pub(super) fn new_catch(&mut self, index: u32) -> Result<()> {
        let Some(handler) = self.body.handlers.get(index as usize) else { return self.fail(1107, &[]) };
        let kind = TraitKind::Slot { slot: 1, holds: handler.catches, value: None, constant: false };
        let variable =
            abc::Trait { name: handler.variable, kind, is_final: false, is_override: false, metadata: Vec::new() };
        self.new_scope(Some(index), (handler.variable != 0).then_some(variable).as_slice())
    }

    /// `dxns` and `dxnslate`.
    pub(super) fn set_default_namespace(&mut self, uri: Operand) -> Result<()> {
        let Some(register) = self.default_namespace_register() else { return self.fail_in_method(1015) };
        let from = self.register(uri);
        self.emit(Op::Unary(register, from, Unary::ToUri));
        Ok(())
    }
}
