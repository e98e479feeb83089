//! Application domains: which script defines a name, and running that script when the name is first used.

use rustc_hash::FxHashMap;

use crate::class::{Binding, SlotType};
use crate::table::id;
use crate::{Class, Key, Name, Namespace, Object, QName, Result, Unit, Value, Vm, abc};

id! {
    /// An application domain.
    pub struct Domain;
}

id! {
    pub(crate) struct Script;
}

impl Domain {
    /// The domain of the natives, from which all others descend.
    pub const SYSTEM: Domain = Domain(0);
}

type Definitions = FxHashMap<Key, Vec<(Namespace, Script)>>;

#[derive(Default)]
pub(crate) struct DomainData {
    parent: Option<Domain>,
    definitions: Definitions,
    /// The names that have been used here. They keep their meaning if an ancestor defines them later.
    used: Definitions,
    names: Vec<QName>,
    pub memory: Option<Object>,
    /// What the memory instructions use while it has no memory.
    pub scratch: Option<Object>,
}

pub(crate) struct ScriptData {
    /// The class of its global object, whose constructor is the script's code.
    pub class: Class,
    pub global: Object,
    pub has_started: bool,
}

impl Vm {
    /// Makes a domain that sees the definitions of `parent`.
    pub fn new_domain(&mut self, parent: Domain) -> Domain {
        self.code_bytes += size_of::<DomainData>();
        self.heap.debt += size_of::<DomainData>();
        self.domains.push(DomainData { parent: Some(parent), ..DomainData::default() })
    }

    /// Only [`Domain::SYSTEM`] has no parent.
    pub fn parent_domain(&self, domain: Domain) -> Option<Domain> {
        self.domains[domain].parent
    }

    /// The `ByteArray` that the domain's code reads and writes with the memory instructions.
    pub fn domain_memory(&self, domain: Domain) -> Option<Object> {
        self.domains[domain].memory
    }

    /// Sets or clears the domain's memory.
    pub fn set_domain_memory(&mut self, domain: Domain, memory: Option<Object>) {
        self.domains[domain].memory = memory;
    }

    /// The value of a definition such as `flash.geom::Point`, `a.b.C` or `Vector.<int>`, whose script is run if
    /// need be. Throws Error #1065 if there is none.
    pub fn definition(&mut self, domain: Domain, name: &str) -> Result<Value> {
        if let Some(element) = vector_element_name(name) {
            let element = match element {
                "*" => Value::NULL,
                element => self.nested(|vm| vm.definition(domain, element))?,
            };
            let vector = self.class_object(Class::VECTOR);
            return self.apply_type(vector.into(), &[element]);
        }
        let name = self.parse_qualified_name(name);
        let Some(script) = self.find_script(domain, name.into()) else {
            return Err(self.reference_error(1065, &[&self.key_text(name.local)]));
        };
        let global = self.initialize_script(script)?;
        self.get_property(global.into(), name.into())
    }

    /// Whether the domain or an ancestor defines the name.
    pub fn has_definition(&mut self, domain: Domain, mut name: &str) -> bool {
        while let Some(element) = vector_element_name(name) {
            if element == "*" {
                return true;
            }
            name = element;
        }
        let name = self.parse_qualified_name(name);
        self.find_script(domain, name.into()).is_some()
    }

    /// The names that the domain itself defines and are not private, as `package::Name`.
    pub fn definition_names(&self, domain: Domain) -> Vec<String> {
        let names = self.domains[domain].names.iter().filter(|name| name.namespace.kind < Namespace::FIRST_PRIVATE);
        names.map(|&name| self.join_name(name, "::")).collect()
    }

    pub(crate) fn add_script(&mut self, unit: Unit, script: &abc::Script) -> Result<()> {
        let class = self.link_script(unit, script)?;
        let id = self.add_global(class, false);
        self.units[unit].scripts.push(id);
        let domain = self.origin(unit).domain;
        for index in 0..self.classes[class].members.len() {
            let name = self.classes[class].members[index].name;
            // The first definition stands.
            if self.search_domains(domain, name.into()).is_none() {
                self.define(domain, name, id);
            }
        }
        Ok(())
    }

    pub(crate) fn add_global(&mut self, class: Class, has_started: bool) -> Script {
        let global = self.new_plain(class);
        self.classes[class].object = Some(global);
        self.scripts.push(ScriptData { class, global, has_started })
    }

    pub(crate) fn define(&mut self, domain: Domain, name: QName, script: Script) {
        let domain = &mut self.domains[domain];
        domain.definitions.entry(name.local).or_default().push((name.namespace, script));
        domain.names.push(name);
    }

    fn search(&self, definitions: &Definitions, name: Name) -> Option<(Namespace, Script)> {
        let namespaces = self.namespaces(&name.qualifier);
        definitions.get(&name.local?)?.iter().find(|(namespace, _)| namespaces.contains(namespace)).copied()
    }

    /// A name means what it has meant before, and otherwise what the oldest domain says.
    fn search_domains(&mut self, domain: Domain, name: Name) -> Option<(Namespace, Script)> {
        self.define_natives(name);
        let mut oldest = None;
        for domain in std::iter::successors(Some(domain), |&domain| self.domains[domain].parent) {
            let domain = &self.domains[domain];
            if let Some(used) = self.search(&domain.used, name) {
                return Some(used);
            }
            oldest = self.search(&domain.definitions, name).or(oldest);
        }
        oldest
    }

    pub(crate) fn find_script(&mut self, domain: Domain, name: Name) -> Option<Script> {
        if let Some((_, script)) = self.search(&self.domains[domain].used, name) {
            return Some(script);
        }
        let found = self.search_domains(domain, name)?;
        self.domains[domain].used.entry(name.local?).or_default().push(found);
        Some(found.1)
    }

    /// Runs a script unless it has started, and returns its global object.
    pub(crate) fn initialize_script(&mut self, script: Script) -> Result<Object> {
        let ScriptData { class, global, has_started } = self.scripts[script];
        if !has_started {
            self.scripts[script].has_started = true;
            self.run_initializer(class, global)?;
        }
        Ok(global)
    }

    /// The class that a name stands for in a file's declarations.
    pub(crate) fn find_type(&mut self, unit: Unit, name: Name) -> Result<Option<Class>> {
        if name.is_public() && name.local == Some(self.classes[Class::VOID].name.local) {
            return Ok(Some(Class::VOID));
        }
        if let Some(script) = self.find_script(self.origin(unit).domain, name) {
            let global = self.scripts[script].class;
            if let Some(Binding::Const(slot)) = self.find_binding(global, name)?
                && let SlotType::ClassOf(..) | SlotType::KnownClass(_) = self.classes[global].slot_types[slot as usize]
            {
                let statics = self.slot_type(global, slot)?;
                return Ok(self.classes[statics].instances);
            }
        }
        // A class need not be a member of a script.
        let file = self.units[unit].file.clone();
        self.spend(file.classes.len())?;
        for (index, class) in file.classes.iter().enumerate() {
            let declared = self.pool_qname(unit, class.name)?;
            if name.local == Some(declared.local) && self.namespaces(&name.qualifier).contains(&declared.namespace) {
                return self.unit_class(unit, index as u32).map(Some);
            }
        }
        Ok(None)
    }
}

/// The `T` of `Vector.<T>`.
fn vector_element_name(name: &str) -> Option<&str> {
    let name = name.strip_prefix("__AS3__.vec::").or_else(|| name.strip_prefix("__AS3__.vec.")).unwrap_or(name);
    name.strip_prefix("Vector.<")?.strip_suffix('>')
}
