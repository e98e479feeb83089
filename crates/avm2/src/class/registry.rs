//! The natives that a machine knows of, which become definitions when their names are first looked up.

use acetate_script::StrView;
use rustc_hash::FxHashMap;

use super::declaration::{MemberHead, split_package};
use super::{Class, ClassData, Library, Member, NativeClass, SlotType};
use crate::builtins::CORE_CLASSES;
use crate::method::Method;
use crate::table::Id;
use crate::{Domain, Name, Namespace, QName, Result, Value, Vm};

#[derive(Clone, Copy)]
enum Native {
    Class(&'static NativeClass),
    Member(Member),
}

#[derive(Clone, Copy)]
struct Entry {
    package: &'static str,
    native: Native,
    is_defined: bool,
    /// An earlier entry with the same local name.
    namesake: Option<usize>,
}

#[derive(Default)]
pub(crate) struct Natives {
    entries: Vec<Entry>,
    by_name: FxHashMap<&'static [u8], usize>,
    /// By the address of their tables.
    linked: FxHashMap<usize, Class>,
    /// Mistakes in declarations.
    faults: Vec<String>,
}

impl Natives {
    fn add(&mut self, package: &'static str, local: &'static str, native: Native) {
        let namesake = self.by_name.insert(local.as_bytes(), self.entries.len());
        self.entries.push(Entry { package, native, is_defined: false, namesake });
    }

    fn named(&self, local: &[u8]) -> impl Iterator<Item = usize> {
        std::iter::successors(self.by_name.get(local).copied(), |&index| self.entries[index].namesake)
    }

    pub(super) fn fault(&mut self, fault: String) {
        log::error!("bad native declaration: {fault}");
        self.faults.push(fault);
    }
}

fn address(native: &'static NativeClass) -> usize {
    std::ptr::from_ref(native).addr()
}

impl Vm {
    /// Makes natives known by name. Nothing more is done for one until it is used.
    pub fn register_library(&mut self, library: &Library) {
        for &class in library.classes {
            let head = class.head();
            self.natives.add(head.package, head.local, Native::Class(class));
        }
        for package in library.packages {
            for &member in package.members {
                self.natives.add(package.name, MemberHead::read(member.declaration).name, Native::Member(member));
            }
        }
    }

    /// The class that a table declares.
    pub fn class(&mut self, native: &'static NativeClass) -> Class {
        self.natives.linked.get(&address(native)).copied().unwrap_or_else(|| {
            let class = self.classes.push(ClassData::new(self.classes.next_id()));
            self.natives.linked.insert(address(native), class);
            self.link_native(class, native);
            class
        })
    }

    /// Whether the value is an instance of a native class, or of a subclass.
    pub fn is_instance(&self, value: impl Into<Value>, native: &'static NativeClass) -> bool {
        self.natives.linked.get(&address(native)).is_some_and(|&class| self.is_type(value, class))
    }

    pub(crate) fn is_native(&self, class: Class, native: &'static NativeClass) -> bool {
        self.natives.linked.get(&address(native)) == Some(&class)
    }

    /// The registered class with a name such as `flash.geom.Point`, `Point` or `Vector.<Point>`.
    pub fn native_class(&mut self, name: &str) -> Option<Class> {
        match name {
            "*" => return Some(Class::ANY),
            "void" => return Some(Class::VOID),
            _ => {}
        }
        if let Some(element) = name.strip_prefix("Vector.<").and_then(|rest| rest.strip_suffix('>')) {
            let element = self.native_class(element)?;
            return self.vector_class(element).ok();
        }
        let (package, local) = split_package(name);
        let entries = self.natives.named(local.as_bytes()).map(|index| self.natives.entries[index]);
        let classes = entries.filter_map(|entry| match entry.native {
            Native::Class(class) if package.is_empty() || entry.package == package => Some(class),
            _ => None,
        });
        // The first to be registered, so that the language's own classes keep their short names.
        let class = classes.last()?;
        Some(self.class(class))
    }

    /// A type in a declaration. One that is not there yet counts as `*`, so that the rest of the class works.
    pub(super) fn native_type(&mut self, name: &str) -> Result<Class> {
        Ok(self.native_class(name).unwrap_or_else(|| {
            log::debug!("there is no native type {name}");
            self.natives.faults.push(format!("there is no type `{name}`"));
            Class::ANY
        }))
    }

    /// Links and resolves all natives, and returns the mistakes in their declarations. It is for a test.
    pub fn check_natives(&mut self) -> Vec<String> {
        for index in 0..self.natives.entries.len() {
            self.define_native(index);
        }
        let mut class = Class::OBJECT;
        while let Some(slots) = self.classes.get(class).map(|class| class.defaults.len() as u32) {
            self.prototype(class);
            let failed = (0..slots).any(|slot| self.slot_type(class, slot).is_err());
            if failed {
                self.natives.fault(format!("a slot of {} has no type", self.class_name(class)));
            }
            class = Class(class.0 + 1);
        }
        for method in (0..self.methods.next_id().0).map(Method::new) {
            if self.signature(method).is_err() {
                self.natives.fault(format!("{} has a bad signature", self.method_name(method)));
            }
        }
        let mut faults = std::mem::take(&mut self.natives.faults);
        faults.sort();
        faults.dedup();
        faults
    }

    /// Defines the natives that `name` could mean.
    pub(crate) fn define_natives(&mut self, name: Name) {
        let Some(local) = name.local.and_then(|key| key.value().as_string()) else { return };
        let StrView::Latin1(local) = self.view(local) else { return };
        let namespaces = self.namespaces(&name.qualifier);
        let is_wanted = |index: &usize| {
            let entry = &self.natives.entries[*index];
            !entry.is_defined && namespaces.iter().any(|it| self.view(it.uri) == entry.package)
        };
        for index in self.natives.named(local).filter(is_wanted).collect::<Vec<_>>() {
            self.define_native(index);
        }
    }

    /// Each native has a global object to itself.
    fn define_native(&mut self, index: usize) {
        let entry = self.natives.entries[index];
        if std::mem::replace(&mut self.natives.entries[index].is_defined, true) {
            return;
        }
        let global = self.derive_global();
        self.classes[global].is_initialized = true;
        let namespace = self.permanent_namespace(entry.package);
        match entry.native {
            Native::Member(member) => self.add_native_member(global, namespace, member),
            Native::Class(native) => {
                let class = self.class(native);
                let object = self.class_object(class);
                let slot = self.add_slot(global, SlotType::KnownClass(self.heap.class_of(object)), object.into());
                self.name_slot(global, self.classes[class].name, slot, true, &[]);
            }
        }
        let script = self.add_global(global, true);
        if let Some(name) = self.classes[global].members.first().map(|member| member.name) {
            self.define(Domain::SYSTEM, name, script);
        }
    }

    /// Gives the constants of [`Class`] their meaning.
    pub(crate) fn link_core_classes(&mut self) {
        for class in 0..=Class::SCOPE_LINK.0 {
            self.classes.push(ClassData::new(Class(class)));
        }
        for (class, name) in
            [(Class::ANY, "*"), (Class::VOID, "void"), (Class::NULL, "null"), (Class::NUMERIC, "Number")]
        {
            self.classes[class].name = QName { namespace: Namespace::PUBLIC, local: self.permanent_key(name) };
            self.classes[class].is_final = true;
        }
        for &(class, native) in CORE_CLASSES {
            self.natives.linked.insert(address(native), class);
            self.link_native(class, native);
        }
        let global = self.derive_global();
        let script = self.add_global(global, true);
        self.native_global = self.scripts[script].global;
    }
}
