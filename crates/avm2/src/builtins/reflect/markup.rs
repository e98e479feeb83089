//! A type's description as XML.

use acetate_script::xml::escape;

use super::describe::{self, Kind, Member, Parameter, Tag, Type, flag};
use crate::builtins::xml::XML;
use crate::{Result, Value, Vm};

pub(super) fn describe(vm: &mut Vm, value: Value, flags: u32) -> Result<Value> {
    let Some(described) = describe::describe(vm, value, flags)? else { return Ok(Value::NULL) };
    let instances = describe::describe(vm, value, flags | flag::USE_ITRAITS)?.filter(|_| described.is_static);
    let mut attributes = vec![("name", described.name.as_str())];
    attributes.extend(described.bases.first().map(|base| ("base", base.as_str())));
    attributes.push(("isDynamic", boolean(described.is_dynamic)));
    attributes.push(("isFinal", boolean(described.is_final)));
    attributes.push(("isStatic", boolean(described.is_static)));
    let mut out = Markup(String::new());
    out.element("type", &attributes, |out| {
        out.traits(&described);
        if let Some(instances) = &instances {
            out.element("factory", &[("type", &instances.name)], |out| out.traits(instances));
        }
    });
    let text = vm.string(out.0);
    Ok(vm.construct_native(&XML, &[text])?.into())
}

fn boolean(value: bool) -> &'static str {
    if value { "true" } else { "false" }
}

struct Markup(String);

impl Markup {
    fn element(&mut self, name: &str, attributes: &[(&str, &str)], children: impl FnOnce(&mut Markup)) {
        self.0.extend(["<", name]);
        for (name, value) in attributes {
            self.0.extend([" ", name, "=\"", &escape(value), "\""]);
        }
        self.0.push('>');
        children(self);
        self.0.extend(["</", name, ">"]);
    }

    fn leaf(&mut self, name: &str, attributes: &[(&str, &str)]) {
        self.element(name, attributes, |_| {});
    }

    fn traits(&mut self, described: &Type) {
        for base in &described.bases {
            self.leaf("extendsClass", &[("type", base)]);
        }
        for interface in &described.interfaces {
            self.leaf("implementsInterface", &[("type", interface)]);
        }
        if !described.constructor.is_empty() {
            self.element("constructor", &[], |out| out.parameters(&described.constructor));
        }
        for member in &described.members {
            self.member(member);
        }
        self.metadata(&described.metadata);
    }

    fn member(&mut self, member: &Member) {
        let name = ("name", member.name.as_str());
        let holds = ("type", member.holds.as_str());
        let declared_by = ("declaredBy", member.declared_by.as_str());
        let (element, mut attributes) = match member.kind {
            Kind::Variable if member.access == "readonly" => ("constant", vec![name, holds]),
            Kind::Variable => ("variable", vec![name, holds]),
            Kind::Accessor => ("accessor", vec![name, ("access", member.access), holds, declared_by]),
            Kind::Method => ("method", vec![name, declared_by, ("returnType", &member.holds)]),
        };
        attributes.extend(member.uri.as_deref().map(|uri| ("uri", uri)));
        self.element(element, &attributes, |out| {
            out.parameters(&member.parameters);
            out.metadata(&member.metadata);
        });
    }

    fn parameters(&mut self, parameters: &[Parameter]) {
        for (index, parameter) in (1..).zip(parameters) {
            let optional = ("optional", boolean(parameter.is_optional));
            self.leaf("parameter", &[("index", &index.to_string()), ("type", &parameter.holds), optional]);
        }
    }

    fn metadata(&mut self, tags: &[Tag]) {
        for tag in tags {
            self.element("metadata", &[("name", &tag.name)], |out| {
                for (key, value) in &tag.arguments {
                    out.leaf("arg", &[("key", key), ("value", value)]);
                }
            });
        }
    }
}
