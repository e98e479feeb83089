//! A file as text. An index that is out of range shows as `?`.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::{Display, Formatter, Result};

use acetate_avm2::abc::{Body, File, Instruction, Multiname, Namespaces, Operand, Trait, TraitKind, kind};

pub struct Listing<'a>(pub &'a File);

fn entry<T>(pool: &[T], index: u32, show: impl FnOnce(&T) -> String) -> String {
    pool.get(index as usize).map_or_else(|| format!("?{index}"), show)
}

impl Listing<'_> {
    fn string(&self, index: u32) -> String {
        entry(&self.0.strings, index, |bytes| String::from_utf8_lossy(bytes).into())
    }

    fn namespace(&self, index: u32) -> String {
        entry(&self.0.namespaces, index, |namespace| match namespace.kind {
            kind::PRIVATE_NAMESPACE => "private".into(),
            kind::PROTECTED_NAMESPACE | kind::STATIC_PROTECTED_NAMESPACE => "protected".into(),
            kind::INTERNAL_NAMESPACE => format!("internal({})", self.string(namespace.uri)),
            _ => self.string(namespace.uri),
        })
    }

    /// A name with a set of namespaces starts with `{}`, and a part from the operand stack is `[]`.
    fn name(&self, index: u32) -> String {
        entry(&self.0.multinames, index, |name| match *name {
            _ if index == 0 => "*".into(),
            Multiname::Applied { base, parameter } if base.max(parameter) < index => {
                format!("{}.<{}>", self.name(base), self.name(parameter))
            }
            Multiname::Applied { base, parameter } => format!("#{base}.<#{parameter}>"),
            Multiname::Plain { namespaces, local, attribute } => {
                let qualifier = match namespaces {
                    Namespaces::One(0) => "*".into(),
                    Namespaces::One(index) => self.namespace(index),
                    Namespaces::Set(_) => "{}".into(),
                    Namespaces::Late => "[]".into(),
                };
                let local = local.map_or("[]".into(), |local| if local == 0 { "*".into() } else { self.string(local) });
                let separator = if qualifier.is_empty() { "" } else { "::" };
                format!("{}{qualifier}{separator}{local}", if attribute { "@" } else { "" })
            }
        })
    }

    fn traits(&self, out: &mut Formatter<'_>, prefix: &str, traits: &[Trait]) -> Result {
        for member in traits {
            let name = self.name(member.name);
            match member.kind {
                TraitKind::Slot { slot, holds, constant, .. } => {
                    let word = if constant { "const" } else { "var" };
                    writeln!(out, "  {prefix}{word} {name}: {} // slot {slot}", self.name(holds))?;
                }
                TraitKind::Class { slot, class } => writeln!(out, "  {prefix}class {name} #{class} // slot {slot}")?,
                TraitKind::Method(method) => self.method(out, &format!("{prefix}function {name}"), method)?,
                TraitKind::Getter(method) => self.method(out, &format!("{prefix}get {name}"), method)?,
                TraitKind::Setter(method) => self.method(out, &format!("{prefix}set {name}"), method)?,
            }
        }
        Ok(())
    }

    fn method(&self, out: &mut Formatter<'_>, title: &str, index: u32) -> Result {
        let Some(method) = self.0.methods.get(index as usize) else { return writeln!(out, "  {title} ?{index}") };
        let parameters: Vec<_> = method.parameters.iter().map(|&name| self.name(name)).collect();
        let result = self.name(method.result);
        writeln!(out, "  {title}({}): {result} // #{index}, flags {:#04x}", parameters.join(", "), method.flags)?;
        let Some(body) = &method.body else { return Ok(()) };
        for variable in &body.activation {
            writeln!(out, "    activation {}", self.name(variable.name))?;
        }
        for (offset, instruction) in reachable(body) {
            writeln!(out, "    {offset:5} {}", instruction.map_or("illegal".into(), |it| self.instruction(&it)))?;
        }
        body.handlers.iter().try_for_each(|handler| {
            writeln!(out, "    try {} {} {} {}", handler.from, handler.to, handler.target, self.name(handler.catches))
        })
    }

    fn instruction(&self, instruction: &Instruction) -> String {
        let mut words = vec![format!("{:?}", instruction.opcode).to_lowercase()];
        for (operand, value) in instruction.opcode.operands().iter().zip(instruction.operands) {
            match operand {
                Operand::Jump | Operand::Cases => words.extend(instruction.targets.iter().map(i64::to_string)),
                Operand::Byte => words.push((value as i8).to_string()),
                Operand::Number | Operand::Register => words.push((value as i32).to_string()),
                Operand::Method | Operand::Class => words.push(format!("#{value}")),
                Operand::Int => words.push(entry(&self.0.ints, value, i32::to_string)),
                Operand::Uint => words.push(entry(&self.0.uints, value, u32::to_string)),
                Operand::Double => words.push(entry(&self.0.doubles, value, f64::to_string)),
                Operand::String => words.push(format!("{:?}", self.string(value))),
                Operand::Namespace => words.push(self.namespace(value)),
                Operand::Name => words.push(self.name(value)),
            }
        }
        words.join(" ")
    }
}

/// Obfuscators put junk between instructions, so only what can run is read.
fn reachable(body: &Body) -> BTreeMap<usize, Option<Instruction>> {
    let mut found = BTreeMap::new();
    let mut pending: Vec<usize> = body.handlers.iter().map(|handler| handler.target as usize).chain([0]).collect();
    while let Some(offset) = pending.pop() {
        found.entry(offset).or_insert_with(|| {
            let instruction = Instruction::read(&body.code, offset).ok()?;
            pending.extend(instruction.targets.iter().filter_map(|&target| usize::try_from(target).ok()));
            pending.extend(instruction.opcode.falls_through().then_some(instruction.end));
            Some(instruction)
        });
    }
    found
}

impl Display for Listing<'_> {
    fn fmt(&self, out: &mut Formatter<'_>) -> Result {
        let file = self.0;
        let mut listed = BTreeSet::new();
        let mut note = |initializer: u32, traits: &[Trait]| {
            listed.insert(initializer);
            listed.extend(traits.iter().filter_map(|member| match member.kind {
                TraitKind::Method(method) | TraitKind::Getter(method) | TraitKind::Setter(method) => Some(method),
                _ => None,
            }));
        };
        for (index, script) in file.scripts.iter().enumerate() {
            writeln!(out, "script #{index}")?;
            self.traits(out, "", &script.traits)?;
            self.method(out, "initializer", script.initializer)?;
            note(script.initializer, &script.traits);
        }
        for (index, class) in file.classes.iter().enumerate() {
            let interfaces: String = class.interfaces.iter().map(|&name| format!(", {}", self.name(name))).collect();
            writeln!(out, "class #{index} {} extends {}{interfaces}", self.name(class.name), self.name(class.base))?;
            self.traits(out, "static ", &class.static_traits)?;
            self.method(out, "static initializer", class.initializer)?;
            self.traits(out, "", &class.traits)?;
            self.method(out, "constructor", class.constructor)?;
            note(class.initializer, &class.static_traits);
            note(class.constructor, &class.traits);
        }
        writeln!(out, "closures")?;
        let mut closures = (0..file.methods.len() as u32).filter(|index| !listed.contains(index));
        closures.try_for_each(|index| self.method(out, "function", index))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lists_what_can_run() {
        let mut abc = acetate_author::Abc::default();
        abc.script("jump on; byte 255; on:; getlex a.b::C; pushstring hi; returnvalue");
        let text = Listing(&File::read(&abc.finish()).unwrap()).to_string();
        let lines: Vec<_> = text.lines().skip(5).take(4).map(str::trim).collect();
        assert_eq!(lines, ["2 jump 7", "7 getlex a.b::C", "9 pushstring \"hi\"", "11 returnvalue"]);
    }
}
