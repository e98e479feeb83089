//! The description of a type, which scripts get as XML or as objects.

use rustc_hash::FxHashSet;

use super::{Declaration, Visible, pool_text, visible_members};
use crate::class::{MemberKind, Source};
use crate::method::Method;
use crate::{Class, Namespace, Result, Str, Value, Vm};

/// What a description is to have.
pub(super) mod flag {
    pub const HIDE_NSURI_METHODS: u32 = 0x001;
    pub const BASES: u32 = 0x002;
    pub const INTERFACES: u32 = 0x004;
    pub const VARIABLES: u32 = 0x008;
    pub const ACCESSORS: u32 = 0x010;
    pub const METHODS: u32 = 0x020;
    pub const METADATA: u32 = 0x040;
    pub const CONSTRUCTOR: u32 = 0x080;
    pub const TRAITS: u32 = 0x100;
    /// Describe the instances of a class, in place of the class object.
    pub const USE_ITRAITS: u32 = 0x200;
    pub const HIDE_OBJECT: u32 = 0x400;
    pub const FLASH_10: u32 = 0x5ff;
}

#[derive(Default)]
pub(super) struct Type {
    pub name: String,
    pub is_dynamic: bool,
    pub is_final: bool,
    pub is_static: bool,
    pub bases: Vec<String>,
    pub interfaces: Vec<String>,
    pub constructor: Vec<Parameter>,
    pub members: Vec<Member>,
    pub metadata: Vec<Tag>,
}

pub(super) struct Parameter {
    pub holds: String,
    pub is_optional: bool,
}

/// Such as `[Event(name="change")]`.
pub(super) struct Tag {
    pub name: String,
    pub arguments: Vec<(String, String)>,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Kind {
    Variable,
    Accessor,
    Method,
}

pub(super) struct Member {
    pub kind: Kind,
    pub name: String,
    pub uri: Option<String>,
    pub access: &'static str,
    /// Its type, or that of a method's result.
    pub holds: String,
    pub declared_by: String,
    pub parameters: Vec<Parameter>,
    pub metadata: Vec<Tag>,
}

impl Kind {
    pub fn flag(self) -> u32 {
        match self {
            Kind::Variable => flag::VARIABLES,
            Kind::Accessor => flag::ACCESSORS,
            Kind::Method => flag::METHODS,
        }
    }
}

/// Gives nothing when asked for the instances of what is no class.
pub(super) fn describe(vm: &mut Vm, value: Value, flags: u32) -> Result<Option<Type>> {
    let name = vm.qualified_class_name(value);
    let class = match vm.as_class(value) {
        Some(instances) if flags & flag::USE_ITRAITS != 0 => instances,
        None if flags & flag::USE_ITRAITS != 0 => return Ok(None),
        None if value.is_nullish() => return Ok(Some(Type { name, is_final: true, ..Type::default() })),
        None if value.is_number() && name == "int" => Class::INT,
        _ => vm.class_of(value),
    };
    let data = &vm.classes[class];
    let is_static = data.instances.is_some();
    let mut described =
        Type { name, is_dynamic: data.is_dynamic, is_final: data.is_final || is_static, is_static, ..Type::default() };
    if flags & flag::TRAITS == 0 {
        return Ok(Some(described));
    }
    let constructor = data.constructor.or(data.construct).filter(|_| !is_static && class != Class::OBJECT);
    if flags & flag::BASES != 0 && !data.is_interface {
        described.bases = vm.ancestors(class).skip(1).map(|base| type_name(vm, base)).collect();
    }
    if flags & flag::INTERFACES != 0 {
        described.interfaces = data.interfaces.iter().map(|&interface| type_name(vm, interface)).collect();
    }
    if let (Source::Abc(index), true) = (data.source, flags & flag::METADATA != 0) {
        described.metadata = tags(vm, class, &class_metadata(vm, class, index))?;
    }
    if let Some(constructor) = constructor.filter(|_| flags & flag::CONSTRUCTOR != 0) {
        described.constructor = parameters(vm, constructor)?;
        // A primitive's constructor takes anything, though ours leaves the conversion to its signature.
        for parameter in described.constructor.iter_mut().filter(|_| class.is_primitive()) {
            parameter.holds = "*".into();
        }
    }
    described.members = members(vm, class, flags)?;
    Ok(Some(described))
}

fn type_name(vm: &Vm, class: Class) -> String {
    vm.class_name(vm.classes[class].instances.unwrap_or(class))
}

/// A class's metadata is on the member of a script that holds it.
fn class_metadata(vm: &Vm, class: Class, index: u32) -> Vec<u32> {
    let scripts = vm.class_unit(class).into_iter().flat_map(|unit| &vm.units[unit].file.scripts);
    let mut members = scripts.flat_map(|script| &script.traits);
    let holder =
        members.find(|member| matches!(member.kind, crate::abc::TraitKind::Class { class, .. } if class == index));
    holder.map(|holder| holder.metadata.to_vec()).unwrap_or_default()
}

fn tags(vm: &mut Vm, owner: Class, metadata: &[u32]) -> Result<Vec<Tag>> {
    let Some(unit) = vm.class_unit(owner) else { return Ok(Vec::new()) };
    let file = vm.units[unit].file.clone();
    let mut text = |index| -> Result<String> {
        let text = pool_text(vm, unit, index);
        vm.reserve(size_of::<String>() + text.len())?;
        Ok(text)
    };
    let mut tags = Vec::new();
    for tag in metadata.iter().filter_map(|&index| file.metadata.get(index as usize)) {
        let arguments = tag.items.iter().map(|&(key, value)| Ok((text(key)?, text(value)?))).collect::<Result<_>>()?;
        tags.push(Tag { name: text(tag.name)?, arguments });
    }
    Ok(tags)
}

fn parameters(vm: &mut Vm, method: Method) -> Result<Vec<Parameter>> {
    let signature = vm.signature(method)?.clone();
    let mut parameters = Vec::new();
    for (index, &class) in signature.parameters.iter().enumerate() {
        let holds = type_name(vm, class);
        vm.reserve(size_of::<Parameter>() + holds.len())?;
        parameters.push(Parameter { holds, is_optional: index >= signature.required() });
    }
    Ok(parameters)
}

/// The namespaces with a URI that the bases of a class use. To Flash, a built-in class's namespace is not the same as
/// a script's with that URI, so each comes with whether it is built in.
fn inherited_namespaces(vm: &Vm, class: Class) -> FxHashSet<(Namespace, bool)> {
    let bases = vm.ancestors(class).skip(1).map(|base| &vm.classes[base]);
    let all = bases.flat_map(|base| base.members.iter().map(|member| (member.name.namespace, base.unit.is_none())));
    all.filter(|(namespace, _)| namespace.uri != Str::EMPTY).collect()
}

fn members(vm: &mut Vm, class: Class, flags: u32) -> Result<Vec<Member>> {
    let hidden =
        if flags & flag::HIDE_NSURI_METHODS == 0 { FxHashSet::default() } else { inherited_namespaces(vm, class) };
    let mut members = Vec::new();
    for visible in visible_members(vm, class)? {
        let Some(first) = visible.declarations().next() else { continue };
        let is_hidden = hidden.contains(&(visible.name.namespace, vm.class_unit(first.owner).is_none()))
            || (flags & flag::HIDE_OBJECT != 0 && first.owner == Class::OBJECT);
        if !is_hidden && flags & kind_of(first).flag() != 0 {
            members.push(member(vm, &visible, first, flags)?);
        }
    }
    members.sort_by_key(|member| member.kind);
    Ok(members)
}

fn kind_of(declaration: &Declaration) -> Kind {
    match declaration.kind {
        MemberKind::Var(_) | MemberKind::Const(_) => Kind::Variable,
        MemberKind::Getter(_) | MemberKind::Setter(_) => Kind::Accessor,
        MemberKind::Method(_) => Kind::Method,
    }
}

fn member(vm: &mut Vm, visible: &Visible, first: &Declaration, flags: u32) -> Result<Member> {
    let holds = match first.kind {
        MemberKind::Var(slot) | MemberKind::Const(slot) => vm.slot_type(first.owner, slot)?,
        MemberKind::Method(method) | MemberKind::Getter(method) => vm.signature(method)?.result,
        MemberKind::Setter(method) => vm.signature(method)?.parameters.first().copied().unwrap_or(Class::ANY),
    };
    let access = match first.kind {
        MemberKind::Setter(_) => "writeonly",
        MemberKind::Var(_) => "readwrite",
        _ if visible.setter.is_some() => "readwrite",
        _ => "readonly",
    };
    let mut metadata = Vec::new();
    for declaration in visible.declarations().filter(|_| flags & flag::METADATA != 0) {
        metadata.extend(tags(vm, declaration.owner, &declaration.metadata)?);
    }
    let uri = visible.name.namespace.uri;
    let member = Member {
        kind: kind_of(first),
        name: vm.key_text(visible.name.local),
        uri: (uri != Str::EMPTY).then(|| vm.text(uri)),
        access,
        holds: type_name(vm, holds),
        declared_by: type_name(vm, first.owner),
        parameters: match first.kind {
            MemberKind::Method(method) => parameters(vm, method)?,
            _ => Vec::new(),
        },
        metadata,
    };
    vm.reserve(member.name.len() + member.holds.len() + member.declared_by.len() + vm.view(uri).len())?;
    Ok(member)
}
