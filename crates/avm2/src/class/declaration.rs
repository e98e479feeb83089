//! The tables in which natives are declared, and the reading of their text. The crate's guide gives the form.

use crate::{Args, Exotic, Object, Result, Value, Vm};

/// A method written in Rust. It gets `this`, and arguments that have been counted and coerced.
pub type NativeFunction = fn(&mut Vm, Object, &Args) -> Result<Value>;

/// A member of a native class or package. See [`native`] and [`field`].
#[derive(Clone, Copy)]
pub struct Member {
    pub(super) declaration: &'static str,
    pub(super) function: Option<NativeFunction>,
}

/// A method, an accessor or a constructor, such as `"static polar(length: Number, angle: Number): Point"`.
pub const fn native(declaration: &'static str, function: NativeFunction) -> Member {
    Member { declaration, function: Some(function) }
}

/// A member that needs no code, such as `"var x: Number = 0"`, or a method of an interface.
pub const fn field(declaration: &'static str) -> Member {
    Member { declaration, function: None }
}

/// A class written in Rust. Keep it in a `static`: its address is its identity.
pub struct NativeClass {
    pub(super) declaration: &'static str,
    pub(super) members: &'static [Member],
    pub(super) more_members: &'static [Member],
    /// Static members, and the first SWF version that has them.
    pub(super) later_statics: (u8, &'static [&'static [Member]]),
    pub(crate) allocator: Option<fn(&mut Vm, Object) -> Result<()>>,
    pub(super) exotic: Option<&'static dyn Exotic>,
    pub(super) set_up: Option<fn(&mut Vm, Object) -> Result<()>>,
}

impl NativeClass {
    /// A class with a head such as `"dynamic class flash.display.MovieClip extends Sprite"`.
    pub const fn new(declaration: &'static str, members: &'static [Member]) -> NativeClass {
        NativeClass {
            declaration,
            members,
            more_members: &[],
            later_statics: (0, &[]),
            allocator: None,
            exotic: None,
            set_up: None,
        }
    }

    /// Adds a second table, for a class that is written in two files.
    pub const fn and(self, more_members: &'static [Member]) -> NativeClass {
        NativeClass { more_members, ..self }
    }

    /// Adds tables of static members that exist only if the main movie has this SWF version or a later one.
    pub const fn since(self, swf_version: u8, statics: &'static [&'static [Member]]) -> NativeClass {
        NativeClass { later_statics: (swf_version, statics), ..self }
    }

    /// Runs a step on each new instance, of a subclass too, before any constructor. The steps of bases come first.
    pub const fn on_allocate(self, allocator: fn(&mut Vm, Object) -> Result<()>) -> NativeClass {
        NativeClass { allocator: Some(allocator), ..self }
    }

    /// Runs a step on the class object when it has been made, as for constants that are objects.
    pub const fn on_set_up(self, set_up: fn(&mut Vm, Object) -> Result<()>) -> NativeClass {
        NativeClass { set_up: Some(set_up), ..self }
    }

    /// Gives instances, of subclasses too, their own way with properties that are not declared.
    pub const fn exotic(self, exotic: &'static dyn Exotic) -> NativeClass {
        NativeClass { exotic: Some(exotic), ..self }
    }

    /// Its full name, as in `flash.geom.Point`.
    pub fn name(&self) -> &'static str {
        let mut words = self.declaration.split(' ');
        words.find(|&word| word == "class" || word == "interface").and(words.next()).unwrap_or_default()
    }

    /// Whether only subclasses can be constructed.
    pub(crate) fn is_abstract(&self) -> bool {
        self.head().has("abstract")
    }

    pub(super) fn head(&self) -> Head {
        let text = self.declaration;
        let (text, interfaces) = text.split_once(" implements ").unwrap_or((text, ""));
        let (text, base) = text.split_once(" extends ").unwrap_or((text, ""));
        let (modifiers, name) = text.rsplit_once(' ').unwrap_or(("", text));
        let (package, local) = split_package(name);
        Head { modifiers, package, local, base, interfaces }
    }
}

/// The functions and constants of a package.
pub struct Package {
    /// As in `flash.utils`. The top level has an empty name.
    pub name: &'static str,
    /// What it defines.
    pub members: &'static [Member],
}

/// Natives to [register](Vm::register_library) together.
pub struct Library {
    /// Classes and interfaces.
    pub classes: &'static [&'static NativeClass],
    /// Functions and constants.
    pub packages: &'static [&'static Package],
}

/// Parts `a.b.C` into `a.b` and `C`. The parameter of `Vector.<T>` belongs to the name.
pub(super) fn split_package(name: &str) -> (&str, &str) {
    let plain = name.split_once(".<").map_or(name, |(plain, _)| plain);
    plain.rfind('.').map_or(("", name), |dot| (&name[..dot], &name[dot + 1..]))
}

/// The first line of a class.
pub(super) struct Head {
    modifiers: &'static str,
    pub package: &'static str,
    pub local: &'static str,
    pub base: &'static str,
    pub interfaces: &'static str,
}

impl Head {
    pub fn has(&self, modifier: &str) -> bool {
        self.modifiers.split(' ').any(|word| word == modifier)
    }
}

/// The start of a member's declaration: words, a name, and what follows the name.
#[derive(Clone, Copy)]
pub(super) struct MemberHead {
    modifiers: &'static str,
    pub name: &'static str,
    pub tail: &'static str,
}

impl MemberHead {
    pub fn read(declaration: &'static str) -> MemberHead {
        let end = declaration.bytes().position(|byte| matches!(byte, b'(' | b':')).unwrap_or(declaration.len());
        let (words, tail) = declaration.split_at(end);
        let (modifiers, name) = words.rsplit_once(' ').unwrap_or(("", words));
        MemberHead { modifiers, name, tail }
    }

    pub fn modifiers(&self) -> impl Iterator<Item = &'static str> {
        self.modifiers.split_ascii_whitespace()
    }

    pub fn has(&self, modifier: &str) -> bool {
        self.modifiers().any(|word| word == modifier)
    }

    /// The `length` of the function, where `length=N` says that it is not the number of parameters.
    pub fn stated_length(&self) -> Option<u32> {
        self.modifiers().find_map(|word| word.strip_prefix("length=")?.parse().ok())
    }
}

/// `name: Type = default`, of which any part may be missing.
pub(super) struct Variable {
    pub name: &'static str,
    pub holds: &'static str,
    pub default: Option<&'static str>,
}

impl Variable {
    pub fn read(text: &'static str) -> Variable {
        let (text, default) = text.split_once('=').map_or((text, None), |(text, default)| (text, Some(default.trim())));
        let (name, holds) = text.split_once(':').unwrap_or((text, "*"));
        Variable { name: name.trim(), holds: holds.trim(), default }
    }
}

/// The parameters and the result type in `(a: int, b = 'x, y'): void`.
pub(super) fn read_signature(tail: &'static str) -> Option<(Vec<Variable>, &'static str)> {
    let (parameters, result) = tail.strip_prefix('(')?.rsplit_once(')')?;
    let mut quoted = false;
    let parameters = parameters.split(|character| {
        quoted ^= character == '\'';
        character == ',' && !quoted
    });
    Some((
        parameters.filter(|text| !text.trim().is_empty()).map(Variable::read).collect(),
        Variable::read(result).holds,
    ))
}
