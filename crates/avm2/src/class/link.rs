//! Building a class from its members, whether they come from a file or from a native table.

use super::{Binding, Class, ClassData, Declared, MemberKind, SlotType, lookup::hash};
use crate::method::{Code, Method, Role};
use crate::{Name, Namespace, QName, Result, Value, Vm};

impl Vm {
    /// Makes a class without members of its own.
    pub(super) fn derive_class(&mut self, name: QName, base: Option<Class>) -> Class {
        let class = self.classes.push(ClassData::new(self.classes.next_id()));
        self.inherit(class, name, base);
        class
    }

    pub(super) fn inherit(&mut self, class: Class, name: QName, base: Option<Class>) {
        let mut data = ClassData { name, base, ..ClassData::new(class) };
        if let Some(base) = base.map(|base| &self.classes[base]) {
            data.ancestors = base.ancestors.iter().copied().chain([class]).collect();
            data.interfaces = base.interfaces.clone();
            data.defaults = base.defaults.clone();
            data.slot_types = base.slot_types.clone();
            data.methods = base.methods.clone();
            data.exotic = base.exotic;
            data.element = base.element;
            data.has_allocator = base.has_allocator;
        }
        let bytes = size_of::<ClassData>()
            + data.defaults.len() * (size_of::<Value>() + size_of::<SlotType>())
            + (data.ancestors.len() + data.interfaces.len() + data.methods.len()) * size_of::<Class>();
        self.code_bytes += bytes;
        self.heap.debt += bytes;
        self.classes[class] = data;
    }

    /// Makes the class of a class's own object.
    pub(super) fn derive_statics(&mut self, class: Class) -> Class {
        let statics = self.derive_class(self.classes[class].name, Some(Class::CLASS));
        self.classes[statics].instances = Some(class);
        self.classes[statics].unit = self.classes[class].unit;
        self.classes[statics].is_dynamic = true;
        self.classes[statics].is_final = true;
        self.classes[class].statics = Some(statics);
        statics
    }

    fn bind(&mut self, class: Class, name: QName, binding: Binding) {
        let entry =
            self.classes[class].bindings.entry(hash(name.local), |(own, _)| *own == name, |(own, _)| hash(own.local));
        entry.insert((name, binding));
    }

    fn declare(&mut self, class: Class, name: QName, kind: MemberKind, metadata: &[u32]) {
        const MEMBER_BYTES: usize = size_of::<Declared>() + size_of::<(QName, Binding)>();
        self.code_bytes += MEMBER_BYTES;
        self.heap.debt += MEMBER_BYTES;
        self.classes[class].members.push(Declared { name, kind, metadata: metadata.into() });
    }

    /// Adds a slot at the end.
    pub(super) fn add_slot(&mut self, class: Class, holds: SlotType, value: Value) -> u32 {
        let class = &mut self.classes[class];
        class.slot_types.push(holds);
        class.defaults.push(value);
        class.defaults.len() as u32 - 1
    }

    pub(super) fn name_slot(&mut self, class: Class, name: QName, slot: u32, constant: bool, metadata: &[u32]) {
        self.bind(class, name, if constant { Binding::Const(slot) } else { Binding::Var(slot) });
        self.declare(class, name, if constant { MemberKind::Const(slot) } else { MemberKind::Var(slot) }, metadata);
    }

    /// The place in the table of methods that a method of this role would override.
    pub(super) fn overridden_place(&self, class: Class, role: Role) -> Option<u32> {
        let (Role::Method(name) | Role::Getter(name) | Role::Setter(name)) = role else { return None };
        match (role, self.exact_binding(class, name)?) {
            (Role::Method(_), Binding::Method(place)) => Some(place),
            (Role::Getter(_), Binding::Accessor { getter, .. }) => getter,
            (Role::Setter(_), Binding::Accessor { setter, .. }) => setter,
            _ => None,
        }
    }

    /// Adds a method or an accessor, in the place of the one that it overrides or else in a new one.
    pub(super) fn add_member_method(
        &mut self,
        class: Class,
        code: Code,
        role: Role,
        overrides: Option<u32>,
        metadata: &[u32],
    ) -> Method {
        let method = self.add_method(code, role, class);
        let methods = &mut self.classes[class].methods;
        let place = overrides.unwrap_or_else(|| {
            methods.push(method);
            methods.len() as u32 - 1
        });
        methods[place as usize] = method;
        let halves = |name| match self.exact_binding(class, name) {
            Some(Binding::Accessor { getter, setter }) => (getter, setter),
            _ => (None, None),
        };
        let (name, binding, kind) = match role {
            Role::Method(name) => (name, Binding::Method(place), MemberKind::Method(method)),
            Role::Getter(name) => {
                (name, Binding::Accessor { getter: Some(place), setter: halves(name).1 }, MemberKind::Getter(method))
            }
            Role::Setter(name) => {
                (name, Binding::Accessor { getter: halves(name).0, setter: Some(place) }, MemberKind::Setter(method))
            }
            Role::Initializer | Role::Function => return method,
        };
        self.bind(class, name, binding);
        self.declare(class, name, kind, metadata);
        method
    }

    /// Adds interfaces. An interface has a namespace of its own, in which the class's public methods now appear too.
    pub(super) fn implement(&mut self, class: Class, direct: &[Class]) -> Result<()> {
        let mut added = Vec::new();
        for &interface in direct {
            added.push(self.classes[interface].identity());
            added.extend(&self.classes[interface].interfaces);
            self.reserve(size_of_val(&self.classes[interface].interfaces[..]))?;
        }
        for interface in added {
            self.spend_on_bulk(self.classes[class].interfaces.len())?;
            if !self.classes[class].interfaces.contains(&interface) {
                self.classes[class].interfaces.push(interface);
            }
            if self.classes[class].is_interface {
                continue;
            }
            self.reserve_for_good(self.classes[interface].members.len() * size_of::<(QName, Binding)>())?;
            for index in 0..self.classes[interface].members.len() {
                let name = self.classes[interface].members[index].name;
                let public = Name::new(Namespace::PUBLIC, name.local);
                if self.own_binding(class, name).is_none()
                    && let Some(binding) = self.find_binding(class, public)?
                {
                    self.bind(class, name, binding);
                }
            }
        }
        Ok(())
    }
}
