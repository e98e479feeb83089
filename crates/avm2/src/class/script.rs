//! The classes that ABC files declare.

use super::{Binding, Class, MemberKind, SlotType, Source};
use crate::abc::{self, TraitKind};
use crate::method::{Code, Method, Place, Role, Scope};
use crate::{Error, Namespace, Object, QName, Result, Unit, Value, Vm};

impl Vm {
    /// Links a class of a file, unless it has been linked.
    pub(crate) fn unit_class(&mut self, unit: Unit, index: u32) -> Result<Class> {
        self.check_class_index(unit, index)?;
        let base_name = self.units[unit].file.classes[index as usize].base;
        match self.units[unit].classes[index as usize] {
            // The class is among its own ancestors.
            Some(Class::VOID) => return Err(self.corrupt_abc()),
            Some(class) => return Ok(class),
            None => self.units[unit].classes[index as usize] = Some(Class::VOID),
        }
        let linked = self.nested(|vm| {
            let base = if base_name == 0 { None } else { Some(vm.pool_type(unit, base_name)?) };
            vm.link_class(unit, index, base)
        });
        self.units[unit].classes[index as usize] = linked.as_ref().ok().copied();
        linked
    }

    fn link_class(&mut self, unit: Unit, index: u32, base: Option<Class>) -> Result<Class> {
        let file = self.units[unit].file.clone();
        let declared = &file.classes[index as usize];
        let has = |flag| declared.flags & flag != 0;
        let name = self.pool_qname(unit, declared.name)?;
        if let Some(base) = base {
            self.check_base(name, base, has(abc::Class::INTERFACE))?;
        }
        let mut interfaces = Vec::new();
        for &interface in &declared.interfaces {
            let interface = self.pool_type(unit, interface)?;
            if !self.classes[interface].is_interface {
                return Err(self.verify_error(1111, &[&self.key_text(name.local), &self.dotted_class_name(interface)]));
            }
            interfaces.push(interface);
        }
        let protected = declared.protected.map(|index| self.pool_namespace(unit, index)).transpose()?;

        let class = self.derive_class(name, base.or(Some(Class::OBJECT)));
        let data = &mut self.classes[class];
        data.source = Source::Abc(index);
        data.unit = Some(unit);
        data.protected = protected;
        data.is_dynamic = !has(abc::Class::SEALED);
        data.is_final = has(abc::Class::FINAL);
        data.is_interface = has(abc::Class::INTERFACE);
        self.add_traits(class, unit, &declared.traits)?;
        self.add_initializer(class, unit, declared.constructor)?;
        self.implement(class, &interfaces)?;
        let data = &mut self.classes[class];
        data.plain_constructor = data.constructor.filter(|_| !data.has_allocator && !data.is_interface);

        let statics = self.derive_statics(class);
        self.add_traits(statics, unit, &declared.static_traits)?;
        self.add_initializer(statics, unit, declared.initializer)?;
        Ok(class)
    }

    fn check_base(&mut self, name: QName, base: Class, is_interface: bool) -> Result<()> {
        let data = &self.classes[base];
        if data.is_final || matches!(base, Class::CLASS | Class::FUNCTION) {
            return Err(self.verify_error(1103, &[&self.join_name(name, "::")]));
        }
        if data.is_interface || (is_interface && base != Class::OBJECT) {
            return Err(self.verify_error(1110, &[&self.join_name(name, "::"), &self.dotted_class_name(base)]));
        }
        Ok(())
    }

    fn add_initializer(&mut self, class: Class, unit: Unit, method: u32) -> Result<()> {
        self.check_method_index(unit, method)?;
        self.classes[class].constructor = Some(self.add_method(Code::Abc(unit, method), Role::Initializer, class));
        Ok(())
    }

    /// Makes the class of a script's global object.
    pub(crate) fn link_script(&mut self, unit: Unit, script: &abc::Script) -> Result<Class> {
        let class = self.derive_global();
        self.classes[class].unit = Some(unit);
        self.add_traits(class, unit, &script.traits)?;
        self.add_initializer(class, unit, script.initializer)?;
        Ok(class)
    }

    pub(super) fn derive_global(&mut self) -> Class {
        let name = QName { namespace: Namespace::PUBLIC, local: self.permanent_key("global") };
        let class = self.derive_class(name, Some(Class::OBJECT));
        let data = &mut self.classes[class];
        data.source = Source::Global;
        data.is_dynamic = true;
        data.is_final = true;
        data.scopes = Some([].into());
        class
    }

    /// Makes the class of a method's activation, or of a `catch` scope.
    pub(crate) fn link_scope_class(&mut self, unit: Unit, traits: &[abc::Trait]) -> Result<Class> {
        let name = match traits {
            [variable] => self.pool_qname(unit, variable.name)?,
            _ => self.classes[Class::OBJECT].name,
        };
        let class = self.derive_class(name, None);
        self.classes[class].ancestors = Box::new([Class::OBJECT, class]);
        self.classes[class].unit = Some(unit);
        self.classes[class].is_final = true;
        self.add_traits(class, unit, traits)?;
        Ok(class)
    }

    fn add_traits(&mut self, class: Class, unit: Unit, traits: &[abc::Trait]) -> Result<()> {
        self.check_heap(0)?;
        self.spend(traits.len())?;
        let slots = self.number_slots(class, traits)?;
        for (member, slot) in traits.iter().zip(slots) {
            let name = self.pool_qname(unit, member.name)?;
            let (holds, value, constant) = match member.kind {
                TraitKind::Slot { holds, value, constant, .. } => {
                    let value = value.map(|value| self.pool_constant(unit, value)).transpose()?;
                    (SlotType::Named(unit, holds), self.first_value(unit, holds, value)?, constant)
                }
                TraitKind::Class { class, .. } => {
                    self.check_class_index(unit, class)?;
                    (SlotType::ClassOf(unit, class), Value::NULL, true)
                }
                TraitKind::Method(index) | TraitKind::Getter(index) | TraitKind::Setter(index) => {
                    self.add_trait_method(class, unit, member, name, index)?;
                    continue;
                }
            };
            self.classes[class].slot_types[slot as usize] = holds;
            self.classes[class].defaults[slot as usize] = value;
            self.name_slot(class, name, slot, constant, &member.metadata);
        }
        Ok(())
    }

    /// Adds the slots that traits need, and returns each trait's. Those without a number follow those with one.
    fn number_slots(&mut self, class: Class, traits: &[abc::Trait]) -> Result<Vec<u32>> {
        let inherited = self.classes[class].defaults.len() as u32;
        // A file cannot know how many slots a class in another has.
        let unit = self.classes[class].unit;
        let is_known = |base: Class| base == Class::OBJECT || self.classes[base].unit == unit;
        let may_choose = self.classes.lineage(class).all(is_known);
        let wishes = traits.iter().map(|member| match member.kind {
            TraitKind::Slot { slot, .. } | TraitKind::Class { slot, .. } => Some(if may_choose { slot } else { 0 }),
            _ => None,
        });
        let mut count = wishes.clone().flatten().fold(inherited, u32::max);
        if count - inherited > traits.len() as u32 {
            return Err(self.corrupt_abc());
        }
        let mut slots = Vec::new();
        for wish in wishes {
            slots.push(match wish {
                None => 0,
                Some(0) => {
                    count += 1;
                    count - 1
                }
                Some(number) if number <= inherited => return Err(self.illegal_override(class, None)),
                Some(number) => number - 1,
            });
        }
        let data = &mut self.classes[class];
        data.slot_types.resize(count as usize, SlotType::Known(Class::ANY));
        data.defaults.resize(count as usize, Value::UNDEFINED);
        Ok(slots)
    }

    /// Only built-in types have a first value other than `null`, so no other type is looked up yet.
    fn first_value(&mut self, unit: Unit, holds: u32, value: Option<Value>) -> Result<Value> {
        if holds == 0 {
            return Ok(value.unwrap_or_default());
        }
        let name = self.pool_name(unit, holds)?.name;
        let is_named = |class: &Class| name.is_public() && name.local == Some(self.classes[*class].name.local);
        match [Class::INT, Class::UINT, Class::NUMBER, Class::BOOLEAN].into_iter().find(is_named) {
            Some(class) => self.default_of_type(value, class),
            None if value.is_none_or(Value::is_nullish) => Ok(Value::NULL),
            None => {
                let class = self.pool_type(unit, holds)?;
                self.default_of_type(value, class)
            }
        }
    }

    fn add_trait_method(
        &mut self,
        class: Class,
        unit: Unit,
        member: &abc::Trait,
        name: QName,
        index: u32,
    ) -> Result<()> {
        self.check_method_index(unit, index)?;
        let role = match member.kind {
            TraitKind::Getter(_) => Role::Getter(name),
            TraitKind::Setter(_) => Role::Setter(name),
            _ => Role::Method(name),
        };
        let place = self.overridden_place(class, role).filter(|_| !self.classes[class].is_interface);
        let overridden = place.map(|place| &self.methods[self.classes[class].methods[place as usize]]);
        let is_legal = match overridden {
            None => !member.is_override || self.may_lack_natives(class),
            Some(overridden) if overridden.owner == class => true,
            // A movie may be older than a native method, and have its own of that name.
            Some(overridden) if !member.is_override => !matches!(overridden.code, Code::Abc(..)),
            Some(overridden) => !overridden.is_final,
        };
        if !is_legal {
            return Err(self.illegal_override(class, Some(name)));
        }
        let place = place.filter(|_| member.is_override);
        let method = self.add_member_method(class, Code::Abc(unit, index), role, place, &member.metadata);
        self.methods[method].is_final = member.is_final;
        Ok(())
    }

    /// Whether the class descends from one of the player's, of which we may not have every member.
    fn may_lack_natives(&self, class: Class) -> bool {
        let mut lineage = self.classes.lineage(class).map(|class| &self.classes[class]);
        lineage.any(|class| class.unit.is_none() && class.name.namespace != Namespace::PUBLIC)
    }

    fn illegal_override(&mut self, class: Class, member: Option<QName>) -> Error {
        let member = member.unwrap_or(self.classes[class].name);
        self.verify_error(1053, &[&self.key_text(member.local), &self.dotted_class_name(class)])
    }

    /// Callers coerce arguments for the method that they see, so an override must have the same signature.
    fn check_overrides(&mut self, class: Class) -> Result<()> {
        let Some(base) = self.classes[class].base else { return Ok(()) };
        for place in 0..self.classes[base].methods.len() {
            let method = self.classes[class].methods[place];
            let overridden = self.classes[base].methods[place];
            if method == overridden || self.same_signature(method, overridden)? {
                continue;
            }
            if let Role::Method(name) | Role::Getter(name) | Role::Setter(name) = self.methods[method].role
                && matches!(self.methods[overridden].code, Code::Abc(..))
            {
                return Err(self.illegal_override(class, Some(name)));
            }
        }
        Ok(())
    }

    fn same_signature(&mut self, method: Method, other: Method) -> Result<bool> {
        let ours = self.signature(method)?.clone();
        let theirs = self.signature(other)?;
        Ok(ours.parameters == theirs.parameters && ours.result == theirs.result && ours.required() == theirs.required())
    }

    fn check_interfaces(&mut self, class: Class) -> Result<()> {
        let data = &self.classes[class];
        let members = data.interfaces.iter().flat_map(|&interface| &self.classes[interface].members);
        let missing = members.filter(|_| !data.is_interface && !self.may_lack_natives(class)).find(|member| {
            !matches!(
                (member.kind, self.exact_binding(class, member.name)),
                (MemberKind::Method(_), Some(Binding::Method(_)))
                    | (MemberKind::Getter(_), Some(Binding::Accessor { getter: Some(_), .. }))
                    | (MemberKind::Setter(_), Some(Binding::Accessor { setter: Some(_), .. }))
            )
        });
        match missing.map(|member| member.name) {
            Some(name) => Err(self.illegal_override(class, Some(name))),
            None => Ok(()),
        }
    }

    /// `newclass`: makes a class's object within `scopes`, which are constants, and runs its static code.
    pub(crate) fn new_class(&mut self, unit: Unit, index: u32, base: Value, mut scopes: Vec<Scope>) -> Result<Object> {
        let declared = self.unit_class(unit, index)?;
        let has_base = self.units[unit].file.classes[index as usize].base != 0;
        let base = match self.as_class(base) {
            None if !base.is_nullish() => return Err(self.coercion_error(base, Class::CLASS)),
            None if has_base => return Err(self.null_error(Value::NULL)),
            base => base,
        };
        let declared_base = self.classes[declared].base.filter(|_| has_base);
        if base.map(|base| self.classes[base].identity()) != declared_base {
            return Err(self.verify_error(1108, &[]));
        }
        let mut class = declared;
        if self.classes[declared].scopes.is_some() || base != declared_base {
            class = self.link_class(unit, index, base)?;
            self.classes[class].ancestors = self.classes[declared].ancestors.clone();
            let (statics, declared_statics) = (self.statics(class), self.statics(declared));
            self.classes[statics].ancestors = self.classes[declared_statics].ancestors.clone();
        }
        self.check_overrides(class)?;
        self.check_interfaces(class)?;
        self.reserve_for_good(2 * size_of_val(&scopes[..]))?;

        let statics = self.statics(class);
        let object = self.new_plain(statics);
        self.classes[statics].object = Some(object);
        self.classes[statics].scopes = Some(scopes.as_slice().into());
        scopes.push(Scope { class: statics, is_with: false, place: Place::Constant(object.into()) });
        self.classes[class].scopes = Some(scopes.into());
        self.run_initializer(statics, object)?;
        Ok(object)
    }

    /// Runs the code of a script or the static code of a class.
    pub(crate) fn run_initializer(&mut self, class: Class, object: Object) -> Result<()> {
        if let Some(initializer) = self.classes[class].constructor {
            self.call_method(initializer, object.into(), &[])?;
        }
        self.classes[class].is_initialized = true;
        Ok(())
    }
}
