//! Methods, of scripts and natives alike, and their signatures.

use std::sync::Arc;

use crate::interpret::{Handler, Reg};
use crate::table::id;
use crate::{Class, Key, Namespace, NativeFunction, QName, Result, Unit, Value, Vm, abc};

id! {
    pub(crate) struct Method;
}

/// What runs when a method is called.
#[derive(Clone, Copy)]
pub(crate) enum Code {
    /// This method of a file.
    Abc(Unit, u32),
    /// A function, and the declaration of its signature.
    Native(NativeFunction, &'static str),
    /// The getter of a stored property.
    ReadSlot(u32),
    /// The setter of a stored property.
    WriteSlot(u32),
}

/// What a method is to its class.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Role {
    Method(QName),
    Getter(QName),
    Setter(QName),
    /// A constructor, or the code of a class or a script.
    Initializer,
    /// A closure or a prototype's function, for which `this` can be anything.
    Function,
}

/// What becomes of arguments beyond the parameters.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) enum Rest {
    #[default]
    Refused,
    Ignored,
    /// `...rest`.
    Collected,
    /// `arguments` has them, and the others too.
    Arguments,
}

#[derive(Clone)]
pub(crate) struct Signature {
    pub parameters: Box<[Class]>,
    /// For the last parameters.
    pub defaults: Box<[Value]>,
    pub rest: Rest,
    pub result: Class,
}

impl Signature {
    pub fn required(&self) -> usize {
        self.parameters.len() - self.defaults.len()
    }

    pub fn accepts(&self, count: usize) -> bool {
        count >= self.required() && (count <= self.parameters.len() || self.rest != Rest::Refused)
    }
}

/// Where the object of a scope is.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Place {
    Register(Reg),
    /// So many links up the chain that the running closure holds.
    Captured(u32),
    Constant(Value),
}

/// What is known of one scope of a chain.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Scope {
    pub class: Class,
    /// Whether `with` pushed it, which makes its dynamic properties visible.
    pub is_with: bool,
    pub place: Place,
}

/// The outermost scope is first.
pub(crate) type Scopes = Arc<[Scope]>;

/// What a call needs to know of compiled code.
#[derive(Clone, Copy)]
pub(crate) struct Entry {
    /// Where the code starts by coercing the arguments.
    pub checked: u32,
    /// Where it starts for arguments that have the right types.
    pub unchecked: u32,
    /// The number of arguments with which a call needs no more than a new frame.
    pub plain_count: u32,
    pub registers: u32,
    /// What a call takes from the budget, in operations.
    pub cost: u32,
}

impl Entry {
    pub const NOT_PLAIN: u32 = u32::MAX;
    const NOT_COMPILED: Entry =
        Entry { checked: 0, unchecked: 0, plain_count: Entry::NOT_PLAIN, registers: 0, cost: 0 };
}

/// What is seldom needed of compiled code.
#[derive(Default)]
pub(crate) struct Details {
    pub handlers: Vec<Handler>,
    /// The register that holds the default XML namespace, if the method sets one.
    pub default_namespace: Option<Reg>,
}

pub(crate) struct MethodData {
    pub entry: Entry,
    pub code: Code,
    pub role: Role,
    /// The class of `this`, or for a function the class in which it is written.
    pub owner: Class,
    /// The scopes around a function. Those around a method are its class's.
    pub scopes: Option<Scopes>,
    /// The default XML namespace where a function was made.
    pub default_namespace: Option<Namespace>,
    pub is_final: bool,
    /// Resolved on first use, because its types may not be loaded before.
    pub signature: Option<Signature>,
    pub details: Option<Box<Details>>,
}

impl MethodData {
    pub fn is_compiled(&self) -> bool {
        self.entry.registers != 0
    }

    /// A function's global object, if its code knows it.
    #[inline]
    pub fn constant_global(&self) -> Option<Value> {
        match self.scopes.as_ref()?.first()?.place {
            Place::Constant(global) => Some(global),
            _ => None,
        }
    }
}

impl Vm {
    pub(crate) fn add_method(&mut self, code: Code, role: Role, owner: Class) -> Method {
        self.code_bytes += size_of::<MethodData>();
        self.heap.debt += size_of::<MethodData>();
        self.methods.push(MethodData {
            entry: Entry::NOT_COMPILED,
            code,
            role,
            owner,
            scopes: None,
            default_namespace: None,
            is_final: false,
            signature: None,
            details: None,
        })
    }

    #[inline]
    pub(crate) fn signature(&mut self, method: Method) -> Result<&Signature> {
        if self.methods[method].signature.is_none() {
            let signature = self.resolve_signature(method)?;
            return Ok(self.methods[method].signature.insert(signature));
        }
        Ok(self.methods[method].signature.as_ref().expect("it was just seen"))
    }

    #[cold]
    fn resolve_signature(&mut self, method: Method) -> Result<Signature> {
        let MethodData { code, role, owner, .. } = self.methods[method];
        let plain = |parameters: &[Class], result| Signature {
            parameters: parameters.into(),
            defaults: Box::default(),
            rest: Rest::Refused,
            result,
        };
        match code {
            Code::Abc(unit, index) => self.abc_signature(unit, index, role),
            Code::Native(_, declaration) => self.native_signature(declaration, role),
            Code::ReadSlot(slot) => Ok(plain(&[], self.slot_type(owner, slot)?)),
            Code::WriteSlot(slot) => Ok(plain(&[self.slot_type(owner, slot)?], Class::VOID)),
        }
    }

    fn abc_signature(&mut self, unit: Unit, index: u32, role: Role) -> Result<Signature> {
        let file = self.units[unit].file.clone();
        let method = &file.methods[index as usize];
        self.reserve_for_good(method.parameters.len() * (size_of::<Class>() + size_of::<Value>()))?;
        let result = self.pool_type(unit, method.result)?;
        let parameters: Box<[Class]> =
            method.parameters.iter().map(|&name| self.pool_type(unit, name)).collect::<Result<_>>()?;
        if parameters.contains(&Class::VOID) {
            return Err(self.verify_error(1022, &[]));
        }
        let mut defaults = Vec::new();
        for (constant, &class) in method.defaults.iter().zip(&parameters[parameters.len() - method.defaults.len()..]) {
            let value = if constant.index == 0 { None } else { Some(self.pool_constant(unit, *constant)?) };
            defaults.push(self.default_of_type(value, class)?);
        }
        let has = |flag| method.flags & flag != 0;
        // A function without types is called as in JavaScript, with any number of arguments.
        let unchecked = role == Role::Function && defaults.is_empty() && parameters.iter().all(|&it| it == Class::ANY);
        if unchecked {
            defaults = vec![Value::UNDEFINED; parameters.len()];
        }
        let rest = match () {
            () if has(abc::Method::NEEDS_REST) => Rest::Collected,
            () if has(abc::Method::NEEDS_ARGUMENTS) => Rest::Arguments,
            () if unchecked || has(abc::Method::IGNORES_REST) => Rest::Ignored,
            () => Rest::Refused,
        };
        Ok(Signature { parameters, defaults: defaults.into(), rest, result })
    }

    /// Checks the first value of a slot or a parameter against its type.
    pub(crate) fn default_of_type(&mut self, value: Option<Value>, class: Class) -> Result<Value> {
        match value {
            None => Ok(class.default_value()),
            Some(value) if class == Class::ANY => Ok(value),
            Some(value) if value.is_nullish() && class.default_value().is_null() => Ok(Value::NULL),
            Some(value) if self.is_type(value, class) => self.coerce(value, class),
            Some(_) => Err(self.verify_error(1102, &[&self.dotted_class_name(class)])),
        }
    }

    /// A method as error messages give it, such as `flash.geom::Point/add()`.
    pub(crate) fn method_name(&self, method: Method) -> String {
        let MethodData { code, role, owner, .. } = self.methods[method];
        let class = self.class_name(owner);
        let member = |name: QName| match name.namespace.is_open() || self.classes[owner].is_global() {
            true => self.join_name(name, "::"),
            false => self.key_text(name.local),
        };
        match (role, code) {
            (Role::Method(name), _) => format!("{class}/{}()", member(name)),
            (Role::Getter(name), _) => format!("{class}/get {}()", member(name)),
            (Role::Setter(name), _) => format!("{class}/set {}()", member(name)),
            (Role::Initializer, _) if self.classes[owner].instances.is_some() => format!("{class}cinit()"),
            (Role::Initializer, _) if self.classes[owner].is_global() => "global$init()".into(),
            (Role::Initializer, _) => format!("{class}()"),
            (Role::Function, Code::Abc(unit, index)) => {
                let unit = &self.units[unit];
                let name = unit.strings.get(unit.file.methods[index as usize].name as usize);
                match name.filter(|&&name| Value::from(name) != Key::EMPTY.value()) {
                    Some(&name) => format!("Function/{}()", self.view(name)),
                    None => "Function/<anonymous>()".into(),
                }
            }
            (Role::Function, _) => "Function/<anonymous>()".into(),
        }
    }
}
