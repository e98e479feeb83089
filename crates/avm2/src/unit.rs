//! A loaded ABC file, and its constant pools as the machine uses them.

use std::sync::Arc;

use acetate_script::StrBuf;
use rustc_hash::FxHashSet;

use crate::abc::{self, Multiname, Namespaces, TraitKind, kind};
use crate::domain::Script;
use crate::name::NamespaceSet;
use crate::table::id;
use crate::{Class, Domain, Name, Namespace, QName, Qualifier, Result, Str, Value, Vm};

id! {
    /// A loaded ABC file.
    pub struct Unit;
}

/// Where an ABC file comes from.
#[derive(Clone, Copy, Debug)]
pub struct Origin {
    /// The domain that gets its definitions.
    pub domain: Domain,
    /// The version of its movie.
    pub swf_version: u8,
    /// Whatever the embedder needs to tell its movie by.
    pub tag: u64,
}

/// Roughly how much memory a byte of ABC takes once it is loaded.
const BYTES_PER_FILE_BYTE: usize = 8;
/// `Vector.<Vector.<...>>` may nest this deep, which also ends a name that contains itself.
const DEEPEST_TYPE: u32 = 64;

pub(crate) struct UnitData {
    pub file: Arc<abc::File>,
    pub origin: Origin,
    pub strings: Vec<Str>,
    namespaces: Vec<Namespace>,
    sets: Vec<NamespaceSet>,
    /// Each of the file's classes, once it has been linked.
    pub classes: Vec<Option<Class>>,
    pub scripts: Vec<Script>,
    /// The methods that are members of its classes, and so cannot be closures.
    pub members: FxHashSet<u32>,
}

/// A name from a pool, which may need parts from the operand stack.
#[derive(Clone, Copy)]
pub(crate) struct PoolName {
    pub name: Name,
    pub late_namespace: bool,
    pub late_local: bool,
}

impl PoolName {
    /// How many operands it takes.
    pub fn late_parts(&self) -> usize {
        usize::from(self.late_namespace) + usize::from(self.late_local)
    }

    /// The name, if a declared member can be found by it.
    pub fn bindable(&self) -> Option<Name> {
        (self.late_parts() == 0 && !self.name.attribute).then_some(self.name)
    }
}

impl Vm {
    /// Loads an ABC file. Its last script runs at once unless `lazy`; the others run when they are first needed.
    pub fn load_abc(&mut self, bytes: &[u8], origin: Origin, lazy: bool) -> Result<Unit> {
        self.reserve_for_good(bytes.len() * BYTES_PER_FILE_BYTE)?;
        let file = Arc::new(abc::File::read(bytes).map_err(|malformed| self.malformed_abc(malformed))?);
        let strings = file.strings.iter().map(|bytes| self.pool_text(bytes)).collect();
        let unit = self.units.push(UnitData {
            file: file.clone(),
            origin,
            strings,
            namespaces: vec![Namespace::PUBLIC],
            sets: Vec::new(),
            classes: vec![None; file.classes.len()],
            scripts: Vec::new(),
            members: member_methods(&file),
        });
        for namespace in file.namespaces.iter().skip(1) {
            let namespace = self.load_namespace(unit, *namespace)?;
            self.units[unit].namespaces.push(namespace);
        }
        for set in &file.namespace_sets {
            let namespaces = set.iter().map(|&index| self.pool_namespace(unit, index)).collect::<Result<_>>()?;
            let set = self.add_namespace_set(namespaces);
            self.units[unit].sets.push(set);
        }
        self.check_indices(unit, &file)?;
        for script in &file.scripts {
            self.add_script(unit, script)?;
        }
        if !lazy {
            self.run_entry_script(unit)?;
        }
        Ok(unit)
    }

    /// Runs the last script of a file, unless it has run.
    pub fn run_entry_script(&mut self, unit: Unit) -> Result<()> {
        match self.units[unit].scripts.last() {
            Some(&script) => self.initialize_script(script).map(drop),
            None => Err(self.verify_error(1047, &[])),
        }
    }

    /// Where a file came from.
    pub fn origin(&self, unit: Unit) -> Origin {
        self.units[unit].origin
    }

    fn pool_text(&mut self, bytes: &[u8]) -> Str {
        if bytes.is_ascii() {
            return self.heap.permanent_string(acetate_script::StrView::Latin1(bytes));
        }
        self.heap.permanent_string(decode_utf8(bytes).view())
    }

    fn load_namespace(&mut self, unit: Unit, namespace: abc::Namespace) -> Result<Namespace> {
        let uri = if namespace.uri == 0 { Str::EMPTY } else { self.pool_string(unit, namespace.uri)? };
        Ok(match namespace.kind {
            kind::PACKAGE_NAMESPACE => Namespace::package(uri),
            kind::PRIVATE_NAMESPACE => {
                self.next_private_namespace += 1;
                Namespace { uri, kind: self.next_private_namespace }
            }
            kind => Namespace { uri, kind: kind.into() },
        })
    }

    /// Flash refuses a file with a bad index outside its code as soon as it loads it.
    fn check_indices(&mut self, unit: Unit, file: &abc::File) -> Result<()> {
        for (index, name) in file.multinames.iter().enumerate().skip(1) {
            match *name {
                Multiname::Plain { .. } => drop(self.pool_name(unit, index as u32)?),
                Multiname::Applied { base, .. } => drop(self.pool_entry(&file.multinames, base)?),
            }
        }
        for method in &file.methods {
            if method.flags & abc::Method::NATIVE != 0 {
                return Err(self.verify_error(1079, &[]));
            }
        }
        Ok(())
    }

    /// Entry `index` of a pool, which must not be 0.
    pub(crate) fn pool_entry<'a, T>(&mut self, pool: &'a [T], index: u32) -> Result<&'a T> {
        pool.get(index as usize).filter(|_| index != 0).ok_or_else(|| self.out_of_pool(index, pool.len()))
    }

    fn out_of_pool(&mut self, index: u32, length: usize) -> crate::Error {
        self.verify_error_at(1032, &[index as usize, length])
    }

    fn loaded_entry<T: Copy>(&mut self, unit: Unit, index: u32, pool: fn(&UnitData) -> &[T]) -> Result<T> {
        let pool = pool(&self.units[unit]);
        let length = pool.len();
        pool.get(index as usize).filter(|_| index != 0).copied().ok_or_else(|| self.out_of_pool(index, length))
    }

    pub(crate) fn pool_string(&mut self, unit: Unit, index: u32) -> Result<Str> {
        self.loaded_entry(unit, index, |unit| &unit.strings)
    }

    pub(crate) fn pool_namespace(&mut self, unit: Unit, index: u32) -> Result<Namespace> {
        self.loaded_entry(unit, index, |unit| &unit.namespaces)
    }

    fn multiname(&mut self, unit: Unit, index: u32) -> Result<Multiname> {
        self.loaded_entry(unit, index, |unit| &unit.file.multinames)
    }

    /// The name of `Vector.<T>` is that of `Vector`.
    pub(crate) fn pool_name(&mut self, unit: Unit, index: u32) -> Result<PoolName> {
        let mut multiname = self.multiname(unit, index)?;
        if let Multiname::Applied { base, .. } = multiname {
            multiname = self.multiname(unit, base)?;
        }
        let Multiname::Plain { namespaces, local, attribute } = multiname else { return Err(self.corrupt_abc()) };
        let qualifier = match namespaces {
            Namespaces::One(0) | Namespaces::Late => Qualifier::Any,
            Namespaces::One(index) => Qualifier::One(self.pool_namespace(unit, index)?),
            Namespaces::Set(index) => Qualifier::Set(self.loaded_entry(unit, index, |unit| &unit.sets)?),
        };
        let key = match local {
            None | Some(0) => None,
            Some(index) => Some(self.pool_string(unit, index).map(|string| self.string_key(string))?),
        };
        let name = Name { qualifier, local: key, attribute };
        Ok(PoolName { name, late_namespace: namespaces == Namespaces::Late, late_local: local.is_none() })
    }

    /// The name of a declaration.
    pub(crate) fn pool_qname(&mut self, unit: Unit, index: u32) -> Result<QName> {
        let name = self.pool_name(unit, index)?.bindable();
        let qname = name
            .and_then(|name| Some(QName { namespace: *self.namespaces(&name.qualifier).first()?, local: name.local? }));
        qname.ok_or_else(|| self.verify_error_at(1033, &[index as usize]))
    }

    /// The type with this name, where 0 is `*`. Finding it runs no script.
    pub(crate) fn pool_type(&mut self, unit: Unit, index: u32) -> Result<Class> {
        self.nested_pool_type(unit, index, 0)
    }

    fn nested_pool_type(&mut self, unit: Unit, index: u32, depth: u32) -> Result<Class> {
        if index == 0 {
            return Ok(Class::ANY);
        }
        let name = self.pool_name(unit, index)?.name;
        let Some(class) = self.find_type(unit, name)? else {
            return Err(self.verify_error(1014, &[&self.name_text(name)]));
        };
        match self.multiname(unit, index)? {
            Multiname::Plain { .. } => Ok(class),
            Multiname::Applied { .. } if depth > DEEPEST_TYPE || class != Class::VECTOR => Err(self.corrupt_abc()),
            Multiname::Applied { parameter, .. } => {
                let element = self.nested_pool_type(unit, parameter, depth + 1)?;
                self.vector_class(element)
            }
        }
    }

    pub(crate) fn pool_constant(&mut self, unit: Unit, constant: abc::Constant) -> Result<Value> {
        let index = constant.index;
        Ok(match constant.kind {
            kind::UNDEFINED => Value::UNDEFINED,
            kind::NULL => Value::NULL,
            kind::TRUE => Value::TRUE,
            kind::FALSE => Value::FALSE,
            kind::STRING => self.pool_string(unit, index)?.into(),
            kind::INT => self.loaded_entry(unit, index, |unit| &unit.file.ints)?.into(),
            kind::UINT => self.loaded_entry(unit, index, |unit| &unit.file.uints)?.into(),
            kind::DOUBLE => self.loaded_entry(unit, index, |unit| &unit.file.doubles)?.into(),
            kind::PRIVATE_NAMESPACE | kind::NAMESPACE | kind::PACKAGE_NAMESPACE..=kind::STATIC_PROTECTED_NAMESPACE => {
                let namespace = self.pool_namespace(unit, index)?;
                self.constant_namespace(namespace)
            }
            _ => return Err(self.verify_error_at(1033, &[index as usize])),
        })
    }

    pub(crate) fn constant_namespace(&mut self, namespace: Namespace) -> Value {
        let prefix = (namespace.uri == Str::EMPTY).then_some(Str::EMPTY);
        let object = self.new_namespace(namespace, prefix);
        self.keep_forever(object.into())
    }

    /// Checks that the file has this method.
    pub(crate) fn check_method_index(&mut self, unit: Unit, index: u32) -> Result<()> {
        let count = self.units[unit].file.methods.len();
        if (index as usize) < count { Ok(()) } else { Err(self.verify_error_at(1027, &[index as usize, count])) }
    }

    /// Checks that the file has this class.
    pub(crate) fn check_class_index(&mut self, unit: Unit, index: u32) -> Result<()> {
        let count = self.units[unit].classes.len();
        if (index as usize) < count { Ok(()) } else { Err(self.verify_error_at(1060, &[index as usize, count])) }
    }
}

fn member_methods(file: &abc::File) -> FxHashSet<u32> {
    let members = file.classes.iter().flat_map(|class| class.traits.iter().chain(&class.static_traits));
    let methods = members.filter_map(|member| match member.kind {
        TraitKind::Method(index) | TraitKind::Getter(index) | TraitKind::Setter(index) => Some(index),
        _ => None,
    });
    methods.collect()
}

/// UTF-8 as Flash reads it: surrogates may be encoded one by one, and a byte that fits no sequence stands for itself.
pub fn decode_utf8(mut bytes: &[u8]) -> StrBuf {
    let mut text = StrBuf::with_capacity(bytes.len());
    while let [first, rest @ ..] = bytes {
        let (more, least) = match first {
            0xc0..0xe0 => (1, 0x80),
            0xe0..0xf0 => (2, 0x800),
            0xf0.. => (3, 0x1_0000),
            _ => (0, u32::MAX),
        };
        let tail = rest.get(..more).filter(|tail| tail.iter().all(|byte| byte & 0xc0 == 0x80));
        let lead = u32::from(first & (0x3f >> more));
        let point = tail.map(|tail| tail.iter().fold(lead, |point, byte| point << 6 | u32::from(byte & 0x3f)));
        let Some(point) = point.filter(|&point| point >= least) else {
            text.push((*first).into());
            bytes = rest;
            continue;
        };
        match char::from_u32(point) {
            Some(character) => text.push_char(character),
            None => text.push(point as u16),
        }
        bytes = &rest[more..];
    }
    text
}
