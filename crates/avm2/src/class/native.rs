//! Linking native classes, and making their class objects and prototypes on first use.

use super::declaration::{MemberHead, Variable, read_signature};
use super::{Binding, Class, Member, NativeClass, SlotType, Source};
use crate::builtins::proxy::PROXY_URI;
use crate::method::{Code, Method, Rest, Role, Signature};
use crate::name::AS3_URI;
use crate::{Args, Namespace, Object, QName, Result, Value, Vm};

const MODIFIERS: [&str; 14] = [
    "static",
    "AS3",
    "flash_proxy",
    "private",
    "protected",
    "prototype",
    "get",
    "set",
    "var",
    "const",
    "property",
    "readonly",
    "override",
    "class",
];

impl NativeClass {
    fn all_members(&self) -> impl Iterator<Item = (Member, MemberHead)> + use<> {
        self.members.iter().chain(self.more_members).map(|&member| (member, MemberHead::read(member.declaration)))
    }
}

fn not_implemented(vm: &mut Vm, _: Object, _: &Args) -> Result<Value> {
    Err(vm.verify_error(1001, &["of an interface"]))
}

impl Vm {
    pub(super) fn link_native(&mut self, class: Class, native: &'static NativeClass) {
        let head = native.head();
        let is_interface = head.has("interface");
        let name = QName { namespace: self.permanent_namespace(head.package), local: self.permanent_key(head.local) };
        let (base, interfaces) = if is_interface { ("", head.base) } else { (head.base, head.interfaces) };
        let base = if base.is_empty() { None } else { self.native_supertype(base) };
        let interfaces = interfaces.split(',').map(str::trim).filter(|name| !name.is_empty());
        let interfaces: Vec<Class> = interfaces.filter_map(|name| self.native_supertype(name)).collect();

        self.inherit(class, name, base.or((class != Class::OBJECT).then_some(Class::OBJECT)));
        let data = &mut self.classes[class];
        data.source = Source::Native(native);
        data.is_dynamic = head.has("dynamic");
        data.is_final = head.has("final");
        data.is_interface = is_interface;
        data.exotic = native.exotic.or(data.exotic);
        data.has_allocator |= native.allocator.is_some();
        let mut namespace = Namespace::PUBLIC;
        if is_interface {
            namespace = self.permanent_namespace(&format!("{}:{}", head.package, head.local));
        }
        for (member, head) in native.all_members() {
            if !head.has("static") {
                self.add_native_member(class, namespace, member);
            }
        }
        if self.implement(class, &interfaces).is_err() {
            log::debug!("no budget is left to link {}", head.local);
        }
    }

    fn native_supertype(&mut self, name: &str) -> Option<Class> {
        self.native_type(name).ok().filter(|&class| class != Class::ANY)
    }

    /// The class of a class's own object.
    pub(crate) fn statics(&mut self, class: Class) -> Class {
        self.classes[class].statics.unwrap_or_else(|| {
            let statics = self.derive_statics(class);
            if let Source::Native(native) = self.classes[class].source {
                for (member, _) in native.all_members().filter(|(_, head)| head.has("static")) {
                    self.add_native_member(statics, Namespace::PUBLIC, member);
                }
                let (first_version, tables) = native.later_statics;
                if self.core.movie.library.header().version >= first_version {
                    for &member in tables.iter().copied().flatten() {
                        self.add_native_member(statics, Namespace::PUBLIC, member);
                    }
                }
            }
            statics
        })
    }

    pub(super) fn make_native_class_object(&mut self, class: Class) -> Object {
        let statics = self.statics(class);
        let object = self.new_plain(statics);
        self.classes[statics].object = Some(object);
        if let Source::Native(NativeClass { set_up: Some(set_up), .. }) = self.classes[class].source
            && let Err(error) = set_up(self, object)
        {
            self.natives.fault(format!("setting up {} failed: {error:?}", self.class_name(class)));
        }
        self.classes[statics].is_initialized = true;
        object
    }

    pub(super) fn add_native_member(&mut self, class: Class, mut namespace: Namespace, member: Member) {
        let head = MemberHead::read(member.declaration);
        for word in head.modifiers() {
            match word {
                "AS3" => namespace = self.permanent_namespace(AS3_URI),
                "flash_proxy" => namespace = self.permanent_namespace(PROXY_URI),
                "private" => namespace = Namespace::HIDDEN,
                "internal" => namespace.kind = crate::abc::kind::INTERNAL_NAMESPACE.into(),
                "protected" => {
                    let uri = self.permanent_namespace(&self.class_name(class)).uri;
                    namespace = Namespace { uri, kind: crate::abc::kind::PROTECTED_NAMESPACE.into() };
                    self.classes[class].protected = Some(namespace);
                }
                _ if MODIFIERS.contains(&word) || word.starts_with("length=") => {}
                _ => self.natives.fault(format!("`{word}` in `{}`", member.declaration)),
            }
        }
        if head.has("prototype") && !head.has("AS3") {
            return;
        }
        let name = QName { namespace, local: self.permanent_key(head.name) };
        if !head.tail.starts_with('(') {
            return self.add_native_field(class, name, head);
        }
        if member.function.is_none() && !self.classes[class].is_interface {
            self.natives.fault(format!("`{}` has no function", member.declaration));
        }
        let code = Code::Native(member.function.unwrap_or(not_implemented), member.declaration);
        let role = match () {
            () if head.has("get") => Role::Getter(name),
            () if head.has("set") => Role::Setter(name),
            () if head.name == "new" || head.has("class") => {
                let method = Some(self.add_method(code, Role::Initializer, class));
                match (head.has("class"), head.name) {
                    (false, _) => self.classes[class].constructor = method,
                    (true, "new") => self.classes[class].construct = method,
                    (true, _) => self.classes[class].call = method,
                }
                return;
            }
            () => Role::Method(name),
        };
        self.add_native_method(class, code, role);
    }

    fn add_native_method(&mut self, class: Class, code: Code, role: Role) {
        self.add_member_method(class, code, role, self.overridden_place(class, role), &[]);
    }

    fn add_native_field(&mut self, class: Class, name: QName, head: MemberHead) {
        let variable = Variable::read(head.tail);
        let value = self.literal(&variable);
        let slot = self.add_slot(class, SlotType::Native(variable.holds), value);
        if head.has("var") || head.has("const") {
            return self.name_slot(class, name, slot, head.has("const"), &[]);
        }
        self.name_slot(class, QName { namespace: Namespace::HIDDEN, ..name }, slot, false, &[]);
        self.add_native_method(class, Code::ReadSlot(slot), Role::Getter(name));
        if head.has("property") {
            self.add_native_method(class, Code::WriteSlot(slot), Role::Setter(name));
        } else if !head.has("readonly") {
            self.natives.fault(format!("`{}` is not var, const, property or readonly", head.name));
        }
    }

    /// The first value of a variable. Its type is not looked up, since it may be the class that is being linked.
    fn literal(&mut self, variable: &Variable) -> Value {
        let class = match variable.holds {
            "*" => Class::ANY,
            "Number" => Class::NUMBER,
            "int" => Class::INT,
            "uint" => Class::UINT,
            "Boolean" => Class::BOOLEAN,
            _ => Class::OBJECT,
        };
        let Some(text) = variable.default else { return class.default_value() };
        if let Some(text) = text.strip_prefix('\'').and_then(|text| text.strip_suffix('\'')) {
            let namespace = self.permanent_namespace(text);
            return if variable.holds == "Namespace" {
                self.constant_namespace(namespace)
            } else {
                namespace.uri.into()
            };
        }
        let number = match text {
            "undefined" => return class.default_value(),
            "null" => return Value::NULL,
            "true" => return Value::TRUE,
            "false" => return Value::FALSE,
            _ => match text.strip_prefix("0x") {
                Some(digits) => u32::from_str_radix(digits, 16).ok().map(f64::from),
                None => text.parse().ok(),
            },
        };
        match (number, class) {
            (Some(number), Class::INT) => Value::int(crate::value::wrap_to_int(number)),
            (Some(number), Class::UINT) => Value::uint(crate::value::wrap_to_int(number) as u32),
            (Some(number), _) => Value::number(number),
            (None, _) => {
                self.natives.fault(format!("`{text}` is no literal"));
                class.default_value()
            }
        }
    }

    pub(crate) fn native_signature(&mut self, declaration: &'static str, role: Role) -> Result<Signature> {
        let (variables, result) = read_signature(MemberHead::read(declaration).tail).unwrap_or_else(|| {
            self.natives.fault(format!("`{declaration}` has no parameter list"));
            (Vec::new(), "*")
        });
        // A prototype's function takes any number of arguments.
        let is_lenient = role == Role::Function;
        let mut rest = if is_lenient { Rest::Ignored } else { Rest::Refused };
        let mut parameters = Vec::new();
        let mut defaults = Vec::new();
        for variable in &variables {
            if variable.name.starts_with("...") {
                rest = Rest::Collected;
                break;
            }
            parameters.push(self.native_type(variable.holds)?);
            if is_lenient || variable.default.is_some() || !defaults.is_empty() {
                defaults.push(self.literal(variable));
            }
        }
        Ok(Signature {
            parameters: parameters.into(),
            defaults: defaults.into(),
            rest,
            result: self.native_type(result)?,
        })
    }

    /// A function's `length`.
    pub(crate) fn parameter_count(&mut self, method: Method) -> Result<u32> {
        Ok(match self.methods[method].code {
            Code::Abc(unit, index) => self.units[unit].file.methods[index as usize].parameters.len() as u32,
            Code::Native(_, declaration) if let Some(length) = MemberHead::read(declaration).stated_length() => length,
            _ => self.signature(method)?.parameters.len() as u32,
        })
    }

    /// The object from which a class's instances inherit dynamic properties.
    #[inline]
    pub fn prototype(&mut self, class: Class) -> Object {
        self.classes[class].prototype.unwrap_or_else(|| self.make_prototype(class))
    }

    #[cold]
    fn make_prototype(&mut self, class: Class) -> Object {
        let data = &self.classes[class];
        if matches!(data.source, Source::Internal | Source::Global) && data.element.is_none() {
            let prototype = self.prototype(data.base.unwrap_or(Class::OBJECT));
            self.classes[class].prototype = Some(prototype);
            return prototype;
        }
        // From the oldest ancestor down, since a line of descent can be too long for recursion.
        let lacking: Vec<_> =
            self.classes.lineage(class).take_while(|&it| self.classes[it].prototype.is_none()).collect();
        for &class in lacking.iter().rev() {
            let prototype = self.new_prototype_object(class);
            let parent = self.classes[class].base.and_then(|base| self.classes[base].prototype);
            self.heap.extra_mut(prototype).prototype = Some(parent.into());
            self.classes[class].prototype = Some(prototype);
            let constructor = self.class_object(class);
            self.define_hidden(prototype, self.keys.constructor, constructor.into());
            if let Source::Native(native) = self.classes[class].source {
                self.fill_prototype(class, prototype, native);
            }
        }
        self.prototype(class)
    }

    fn fill_prototype(&mut self, class: Class, prototype: Object, native: &NativeClass) {
        for (member, head) in native.all_members().filter(|(_, head)| head.has("prototype")) {
            let value = match member.function {
                Some(function) => {
                    let method = self.add_method(Code::Native(function, member.declaration), Role::Function, class);
                    self.heap.new_function(&self.classes, method, Value::NULL).into()
                }
                None => self.literal(&Variable::read(head.tail)),
            };
            let key = self.permanent_key(head.name);
            self.define_hidden(prototype, key, value);
        }
    }

    /// Makes `Vector.<element>`, for an element type that has no class of its own.
    pub(crate) fn derive_vector_class(&mut self, base: Class, element: Class) -> Class {
        let local = self.permanent_key(&format!("Vector.<{}>", self.class_name(element)));
        let class = self.derive_class(QName { local, ..self.classes[base].name }, Some(base));
        let (constructor, call) = (self.classes[base].constructor, self.classes[base].call);
        let data = &mut self.classes[class];
        data.element = Some(element);
        data.is_dynamic = true;
        data.is_final = true;
        data.constructor = constructor;
        data.call = call;
        class
    }

    fn field_slot(&mut self, object: Object, name: &str) -> Option<u32> {
        let local = self.key(name);
        let class = self.heap.class_of(object);
        let slot = [Namespace::HIDDEN, Namespace::PUBLIC].into_iter().find_map(|namespace| {
            match self.exact_binding(class, QName { namespace, local })? {
                Binding::Var(slot) | Binding::Const(slot) => Some(slot),
                _ => None,
            }
        });
        if slot.is_none() {
            log::debug!("{} has no field {name}", self.class_name(class));
        }
        slot
    }

    /// Reads a [`field`](crate::field) of a native class, without running a script's override.
    pub fn field(&mut self, object: Object, name: &str) -> Value {
        self.field_slot(object, name).map_or(Value::UNDEFINED, |slot| self.heap.slot(object, slot))
    }

    /// Writes a [`field`](crate::field) of a native class, even a constant or read-only one.
    pub fn set_field(&mut self, object: Object, name: &str, value: impl Into<Value>) -> Result<()> {
        match self.field_slot(object, name) {
            Some(slot) => self.set_slot(object, slot, value),
            None => Ok(()),
        }
    }
}
