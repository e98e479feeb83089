//! Operations on names that the verifier could not bind, and the caches that spare them a second lookup.

use super::{Access, Cached, Call, Reg, SiteId, Window};
use crate::class::Binding;
use crate::method::Role;
use crate::unit::PoolName;
use crate::{Class, Key, Name, Qualifier, Result, Value, Vm};

impl Vm {
    /// What a site's name means for a class, as far as that can be remembered.
    fn look_up(&mut self, id: SiteId, class: Class) -> Result<Cached> {
        let site = &self.sites[id];
        let known = site.cached(class);
        if !matches!(known, Cached::Nothing) {
            return Ok(known);
        }
        let name = site.name.name;
        let access = site.access.clone();
        let cached = match (self.find_binding(class, name)?, access) {
            (Some(Binding::Var(slot)), Access::Set | Access::Init) | (Some(Binding::Const(slot)), Access::Init) => {
                Cached::Slot(slot, self.slot_type(class, slot)?)
            }
            (Some(Binding::Var(slot) | Binding::Const(slot)), Access::Get | Access::Call) => {
                Cached::Slot(slot, Class::ANY)
            }
            (Some(_), Access::Get) if self.has_plain_length(class, name) => Cached::Length,
            (Some(Binding::Accessor { getter: Some(place), .. }), Access::Get)
            | (Some(Binding::Accessor { setter: Some(place), .. }), Access::Set | Access::Init)
            | (Some(Binding::Method(place)), Access::Call) => Cached::Method(self.method_at(class, place)?),
            (None, _) if name.dynamic_key().is_some() && self.classes[class].exotic.is_none() => Cached::Dynamic,
            _ => return Ok(Cached::Nothing),
        };
        self.sites[id].remember(class, cached);
        Ok(cached)
    }

    /// Whether the name is the `length` of a string, an array or a vector, and cannot be overridden.
    pub(crate) fn has_plain_length(&self, class: Class, name: Name) -> bool {
        let has_length = matches!(class, Class::STRING | Class::ARRAY) || self.classes[class].element.is_some();
        has_length && name.dynamic_key() == Some(self.keys.length)
    }

    pub(super) fn get_at_site(&mut self, to: Reg, receiver: Value, site: SiteId) -> Result<()> {
        let class = self.receiver_class(receiver)?;
        let name = self.sites[site].name.name;
        let value = match self.look_up(site, class)? {
            Cached::Method(getter) => return self.begin_call_with(getter, &[receiver], to),
            Cached::Dynamic => self.get_dynamic(receiver, name)?,
            Cached::Length if let Some(length) = self.heap.quick_length(receiver) => length,
            _ => self.get_property(receiver, name)?,
        };
        self.set_register(to, value);
        Ok(())
    }

    pub(super) fn set_at_site(&mut self, receiver: Value, value: Value, site: SiteId) -> Result<()> {
        let class = self.receiver_class(receiver)?;
        let name = self.sites[site].name.name;
        match (self.look_up(site, class)?, receiver.as_object()) {
            (Cached::Method(setter), _) => self.begin_call_with(setter, &[receiver, value], self.spare_register()),
            (Cached::Dynamic, Some(object)) => self.set_dynamic(object, name, value),
            _ => self.store_at_site(receiver, name, value, site),
        }
    }

    fn store_at_site(&mut self, receiver: Value, name: Name, value: Value, site: SiteId) -> Result<()> {
        match self.sites[site].access {
            Access::Init => self.init_property(receiver, name, value),
            _ => self.set_property(receiver, name, value),
        }
    }

    /// Each frame's last register holds nothing from one instruction to the next.
    fn spare_register(&self) -> Reg {
        (self.registers_in_use() - self.base() - 1) as Reg
    }

    pub(super) fn call_at_site(&mut self, to: Reg, window: Window, site: SiteId) -> Result<()> {
        let receiver = self.register(window.first);
        let class = self.receiver_class(receiver)?;
        match self.look_up(site, class)? {
            Cached::Method(method) => self.begin_call(Call::plain(method), window, to),
            _ => self.call_by_name(to, window, self.sites[site].name.name),
        }
    }

    fn call_by_name(&mut self, to: Reg, window: Window, name: Name) -> Result<()> {
        let receiver = self.register(window.first);
        let class = self.receiver_class(receiver)?;
        let function = match (self.find_binding(class, name)?, receiver.as_object()) {
            (Some(binding), _) => return self.call_bound(to, window, class, binding, name),
            (None, None) => self.primitive_function(receiver, name)?,
            (None, Some(object)) if let Some(exotic) = self.classes[class].exotic => {
                let result = exotic.call(self, object, name, self.copy_window(window).all())?;
                self.set_register(to, result);
                return Ok(());
            }
            (None, Some(_)) => match self.get_dynamic(receiver, name)? {
                function if function.as_object().is_some() => function,
                _ => return Err(self.type_error(1006, &[&self.name_text(name)])),
            },
        };
        self.call_value(to, window, function)
    }

    fn call_bound(&mut self, to: Reg, window: Window, class: Class, binding: Binding, name: Name) -> Result<()> {
        if let Binding::Method(place) = binding {
            let method = self.method_at(class, place)?;
            return self.begin_call(Call::plain(method), window, to);
        }
        let function = self.get_bound(self.register(window.first), class, binding, name)?;
        self.call_value(to, window, function)
    }

    fn is_initializing(&self) -> bool {
        let method = self.frames.last().map(|frame| &self.methods[frame.method]);
        method.is_some_and(|method| method.role == Role::Initializer && self.classes[method.owner].object.is_some())
    }

    /// Completes a name with operands, of which the local part is the last.
    fn complete_name(&mut self, name: PoolName, receiver: Value, namespace: Value, local: Value) -> Result<Name> {
        let mut complete = name.name;
        if name.late_local {
            if let Some(qname) = self.as_qname(local) {
                return Ok(Name { attribute: qname.attribute || complete.attribute, ..qname });
            }
            complete.local = Some(match (receiver.as_object(), local.as_object()) {
                (Some(receiver), Some(key)) if self.behaviour(receiver).takes_object_keys() => Key::object(key),
                _ => self.to_key(local)?,
            });
            // In the code of a script or a class, which Flash does not compile, an index needs no public namespace.
            if local.as_index().is_some()
                && !name.late_namespace
                && !complete.is_public()
                && self.is_initializing()
                && !self.is_xml(receiver)
            {
                complete.qualifier = Qualifier::One(crate::Namespace::PUBLIC);
            }
        }
        if name.late_namespace {
            let (namespace, _) = self.as_namespace(namespace).ok_or_else(|| self.type_error(1080, &[]))?;
            complete.qualifier = Qualifier::One(namespace);
        }
        Ok(complete)
    }

    pub(super) fn get_indexed(&mut self, receiver: Value, key: Value, site: SiteId) -> Result<Value> {
        self.receiver_class(receiver)?;
        let name = self.complete_name(self.sites[site].name, receiver, Value::NULL, key)?;
        self.get_property(receiver, name)
    }

    pub(super) fn set_indexed(&mut self, receiver: Value, key: Value, value: Value, site: SiteId) -> Result<()> {
        self.receiver_class(receiver)?;
        let name = self.complete_name(self.sites[site].name, receiver, Value::NULL, key)?;
        self.store_at_site(receiver, name, value, site)
    }

    pub(super) fn run_named(&mut self, to: Reg, operands: Window, site: SiteId) -> Result<()> {
        let pool_name = self.sites[site].name;
        let access = self.sites[site].access.clone();
        let parts = pool_name.late_parts() as u16;
        let receiver = self.register(operands.first);
        match access {
            Access::Find { .. } => {}
            Access::GetSuper(base) | Access::SetSuper(base) | Access::CallSuper(base) => {
                self.coerce(receiver, base).and_then(|receiver| self.receiver_class(receiver))?;
            }
            _ => drop(self.receiver_class(receiver)?),
        }
        let local = self.register(operands.first + parts);
        if matches!(access, Access::Delete)
            && pool_name.late_local
            && self.type_of(local) == "xml"
            && !receiver.as_object().is_some_and(|object| self.behaviour(object).takes_object_keys())
        {
            let class = self.dotted_class_name(self.class_of(local));
            if class == "XMLList" {
                return Err(self.type_error(1119, &[&class]));
            }
        }
        let name = self.complete_name(pool_name, receiver, self.register(operands.first + parts.min(1)), local)?;
        // The receiver moves up to its arguments.
        let window = Window { first: operands.first + parts, count: operands.count - parts };
        self.set_register(window.first, receiver);
        let value = self.arguments(window).first().copied().unwrap_or_default();

        let result = match access {
            Access::Get => self.get_property(receiver, name)?,
            Access::Set | Access::Init => return self.store_at_site(receiver, name, value, site),
            Access::Delete => self.delete_property(receiver, name)?.into(),
            Access::Descendants => self.descendants(receiver, name)?,
            Access::Find { scopes, strict } => self.find_scope(&scopes, name, strict)?,
            Access::Call => return self.call_by_name(to, window, name),
            Access::CallLex => {
                let function = self.get_property(receiver, name)?;
                self.set_register(window.first, Value::NULL);
                return self.call_value(to, window, function);
            }
            Access::Construct => {
                let constructor = match receiver.as_object() {
                    None if !self.has_own_property(receiver, name)? => self.primitive_function(receiver, name)?,
                    _ => self.get_property(receiver, name)?,
                };
                if !self.is_function(constructor) && self.as_class(constructor).is_none() && self.swf_version() < 11 {
                    return Err(self.type_error(1115, &[&self.name_text(name)]));
                }
                self.set_register(window.first, constructor);
                return self.construct_value(to, window);
            }
            Access::GetSuper(base) => {
                let binding = self.super_binding(base, name, 1069)?;
                self.get_bound(receiver, base, binding, name)?
            }
            Access::SetSuper(base) => {
                // Through `super`, Flash writes even a constant, and says nothing of a missing setter.
                let binding = match self.super_binding(base, name, 1056)? {
                    Binding::Const(slot) => Binding::Var(slot),
                    Binding::Accessor { setter: None, .. } => return Ok(()),
                    binding => binding,
                };
                return self.set_bound(receiver, base, binding, name, value);
            }
            Access::CallSuper(base) => {
                let binding = self.super_binding(base, name, 1070)?;
                return self.call_bound(to, window, base, binding, name);
            }
        };
        self.set_register(to, result);
        Ok(())
    }

    fn super_binding(&mut self, base: Class, name: Name, error: i32) -> Result<Binding> {
        self.find_binding(base, name)?.ok_or_else(|| self.property_error(error, name, base))
    }
}
