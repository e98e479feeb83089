//! Reading and writing properties, by slot or by method where the receiver's type tells which.

use super::Verifier;
use super::stack::Operand;
use crate::class::{Binding, SlotType};
use crate::interpret::{Access, Op, Site, SiteId};
use crate::method::Role;
use crate::unit::PoolName;
use crate::{Class, Name, Result, Value};

impl Verifier<'_> {
    pub(super) fn site(&mut self, name: PoolName, access: Access) -> SiteId {
        self.vm.sites.push(Site::new(name, access))
    }

    /// What the name means for every value of a type.
    pub(super) fn bind(&mut self, class: Class, name: Name) -> Result<Option<Binding>> {
        let is_unknown = class == Class::ANY || (class.is_primitive() && class != Class::STRING);
        if is_unknown || self.vm.classes[class].is_interface { Ok(None) } else { self.vm.find_binding(class, name) }
    }

    /// The depth of the receiver below a name's late parts and `count` more operands, and what the name means for it.
    pub(super) fn receiver(&mut self, name: PoolName, count: usize) -> Result<(usize, Option<Binding>)> {
        let depth = self.depth_below(count.saturating_add(1 + name.late_parts()))?;
        match name.bindable() {
            Some(name) => Ok((depth, self.bind(self.stack[depth].class, name)?)),
            None => Ok((depth, None)),
        }
    }

    /// The general way with a name, for the operands from `depth` up.
    pub(super) fn named(&mut self, depth: usize, name: PoolName, access: Access, result: Option<Class>) -> Result<()> {
        if name.late_namespace {
            let class = self.stack[depth + 1].class;
            if class != Class::NAMESPACE {
                return Err(self.vm.verify_error(1058, &[&self.vm.dotted_class_name(class), "Namespace"]));
            }
        }
        let window = self.pop_window(depth);
        let site = self.site(name, access);
        self.finish_call(result, |to| Op::Named(to, window, site))
    }

    /// Whether the name is the `[key]` of ordinary code.
    fn is_subscript(name: PoolName) -> bool {
        name.late_local && !name.late_namespace && !name.name.attribute && name.name.is_public()
    }

    pub(super) fn get_property(&mut self, name: PoolName) -> Result<()> {
        let (depth, binding) = self.receiver(name, 0)?;
        let class = self.stack[depth].class;
        match binding {
            Some(Binding::Var(slot)) => self.get_slot(slot, false),
            Some(Binding::Const(slot)) => self.get_slot(slot, true),
            Some(_) if self.vm.has_plain_length(class, name.name) => {
                let from = self.pop_register()?;
                // Only an array can be too long for an `int`.
                self.produce(if class == Class::ARRAY { Class::UINT } else { Class::INT }, |to| Op::Length(to, from))
            }
            Some(Binding::Accessor { getter: Some(place), .. }) => self.call_place(depth, place, true),
            _ if name.late_parts() == 0 => {
                let object = self.pop_register()?;
                let site = self.site(name, Access::Get);
                self.produce(Class::ANY, |to| Op::GetProperty(to, object, site))
            }
            _ if Self::is_subscript(name) => {
                let (object, key) = self.pop_pair()?;
                let element = self.vm.classes[class].element.filter(|_| matches!(key.class, Class::INT | Class::UINT));
                let site = self.site(name, Access::Get);
                self.on_registers(object, key, element.unwrap_or(Class::ANY), |to, object, key| {
                    Op::GetIndexed(to, object, key, site)
                })
            }
            _ => self.named(depth, name, Access::Get, Some(Class::ANY)),
        }
    }

    /// The value of a constant's slot, if it will never change.
    pub(super) fn settled_value(&mut self, object: Operand, slot: u32) -> Option<Value> {
        let object = object.constant()?.as_object()?;
        let class = &self.vm.classes[self.vm.heap.class_of(object)];
        let value = self.vm.slot(object, slot);
        let holds_class =
            matches!(class.slot_types.get(slot as usize)?, SlotType::ClassOf(..) | SlotType::KnownClass(_));
        let is_settled = (class.is_initialized || holds_class) && !value.is_nullish();
        is_settled.then(|| if holds_class { value } else { self.vm.keep_forever(value) })
    }

    /// Reads a slot of the top operand.
    fn get_slot(&mut self, slot: u32, is_constant: bool) -> Result<()> {
        let object = self.pop()?;
        if is_constant && let Some(value) = self.settled_value(object, slot) {
            return self.push_constant(value);
        }
        self.read_slot(object, slot)
    }

    fn read_slot(&mut self, object: Operand, slot: u32) -> Result<()> {
        let class = self.vm.slot_type(object.class, slot)?;
        let object = self.register(object);
        self.produce(class, |to| Op::GetSlot(to, object, slot))
    }

    fn write_slot(&mut self, object: Operand, slot: u32, value: Operand) -> Result<()> {
        let class = self.vm.slot_type(object.class, slot)?;
        let value = self.coerced_register(value, class);
        let object = self.register(object);
        self.emit(Op::SetSlot(object, value, slot));
        Ok(())
    }

    /// Checks a slot's number, which counts from 1, and gives its index.
    fn numbered_slot(&mut self, object: Operand, number: u32) -> Result<u32> {
        let class = &self.vm.classes[object.class];
        let count = class.defaults.len();
        let name = self.vm.dotted_class_name(object.class);
        if object.class == Class::ANY || class.is_interface {
            return Err(self.vm.verify_error(1051, &[&name]));
        }
        // The slots of natives are ours, and no file can mean them.
        let native = self.vm.classes.lineage(object.class).map(|it| &self.vm.classes[it]).find(|it| it.unit.is_none());
        if !(native.map_or(0, |native| native.defaults.len()) + 1..=count).contains(&(number as usize)) {
            return Err(self.vm.verify_error(1026, &[&number.to_string(), &count.to_string(), &name]));
        }
        Ok(number - 1)
    }

    pub(super) fn get_numbered_slot(&mut self, object: Operand, number: u32) -> Result<()> {
        let slot = self.numbered_slot(object, number)?;
        self.read_slot(object, slot)
    }

    pub(super) fn set_numbered_slot(&mut self, object: Operand, number: u32, value: Operand) -> Result<()> {
        let slot = self.numbered_slot(object, number)?;
        self.write_slot(object, slot, value)
    }

    pub(super) fn set_property(&mut self, name: PoolName, access: Access) -> Result<()> {
        let (depth, binding) = self.receiver(name, 1)?;
        match (binding, &access) {
            (Some(Binding::Var(slot)), _) | (Some(Binding::Const(slot)), Access::Init) => {
                let (object, value) = self.pop_pair()?;
                return self.write_slot(object, slot, value);
            }
            (Some(Binding::Accessor { setter: Some(place), .. }), _) => return self.call_place(depth, place, false),
            _ if name.late_parts() > 0 && !Self::is_subscript(name) => return self.named(depth, name, access, None),
            _ => {}
        }
        let site = self.site(name, access);
        let value = self.pop_register()?;
        let key = if name.late_local { Some(self.pop_register()?) } else { None };
        let object = self.pop_register()?;
        self.emit(key.map_or(Op::SetProperty(object, value, site), |key| Op::SetIndexed(object, key, value, site)));
        Ok(())
    }

    /// `deleteproperty` and `getdescendants`.
    pub(super) fn query(&mut self, name: PoolName, access: Access, result: Class) -> Result<()> {
        let depth = self.depth_below(1 + name.late_parts())?;
        self.named(depth, name, access, Some(result))
    }

    /// The class in which `super` looks.
    pub(super) fn base_class(&mut self) -> Result<Class> {
        let method = &self.vm.methods[self.method];
        let owner = &self.vm.classes[method.owner];
        let base = owner.base.filter(|_| method.role != Role::Function || owner.unit.is_some());
        base.map_or_else(|| self.fail_in_method(1035), Ok)
    }

    /// `getsuper`, `setsuper` and `callsuper`.
    pub(super) fn use_super(
        &mut self,
        name: PoolName,
        count: usize,
        access: fn(Class) -> Access,
        wanted: bool,
    ) -> Result<()> {
        let base = self.base_class()?;
        let depth = self.depth_below(count.saturating_add(1 + name.late_parts()))?;
        let is_instance = self.vm.classes.fits(self.stack[depth].class, base);
        let binding = match name.bindable() {
            Some(name) if is_instance => self.bind(base, name)?,
            _ => None,
        };
        match (access(base), binding) {
            (Access::CallSuper(_), Some(Binding::Method(place)))
            | (Access::GetSuper(_), Some(Binding::Accessor { getter: Some(place), .. }))
            | (Access::SetSuper(_), Some(Binding::Accessor { setter: Some(place), .. })) => {
                let method = self.vm.method_at(base, place)?;
                self.call_known(depth, method, None, wanted)
            }
            (access, _) => self.named(depth, name, access, wanted.then_some(Class::ANY)),
        }
    }
}
