//! A small assembler of ActionScript 3 bytecode.
//!
//! Instructions are parted by `;` or new lines, and have the names that the disassembler prints. `name:` is a label,
//! `try FROM TO TARGET TYPE` adds a handler, and `byte N` a raw byte. A name is `package::Local`, `Local`, `*` for
//! any type, or `[]` for a public name on the operand stack.

use acetate_avm2::abc::{Class, Method, Opcode, Operand, kind};

/// Every method claims so many locals, operands and scopes.
const FRAME_SIZE: u32 = 16;

fn u30(value: u32) -> Vec<u8> {
    match value {
        ..0x80 => vec![value as u8],
        _ => [vec![value as u8 | 0x80], u30(value >> 7)].concat(),
    }
}

fn numbers(values: &[u32]) -> Vec<u8> {
    values.iter().flat_map(|&value| u30(value)).collect()
}

fn list(items: &[Vec<u8>]) -> Vec<u8> {
    [u30(items.len() as u32), items.concat()].concat()
}

#[derive(Clone, Default)]
struct Pool(Vec<Vec<u8>>);

impl Pool {
    fn add(&mut self, entry: Vec<u8>) -> u32 {
        let position = self.0.iter().position(|known| *known == entry).unwrap_or_else(|| {
            self.0.push(entry);
            self.0.len() - 1
        });
        position as u32 + 1
    }

    fn bytes(&self) -> Vec<u8> {
        [u30(self.0.len() as u32 + 1), self.0.concat()].concat()
    }
}

/// A member of a class, with its name.
#[derive(Clone, Copy)]
pub enum Member<'a> {
    /// A variable of this type.
    Var(&'a str, &'a str),
    /// A method.
    Method(&'a str, u32),
    /// A method that overrides.
    Override(&'a str, u32),
    /// A getter.
    Getter(&'a str, u32),
}

/// An ABC file in the making.
#[derive(Clone, Default)]
pub struct Abc {
    ints: Pool,
    uints: Pool,
    doubles: Pool,
    strings: Pool,
    namespaces: Pool,
    sets: Pool,
    names: Pool,
    methods: Vec<Vec<u8>>,
    bodies: Vec<Vec<u8>>,
    instances: Vec<Vec<u8>>,
    statics: Vec<Vec<u8>>,
    scripts: Vec<Vec<u8>>,
    /// The classes that the next script defines: a trait and some code for each.
    definitions: Vec<(Vec<u8>, String)>,
}

impl Abc {
    fn string(&mut self, text: &str) -> u32 {
        self.strings.add([u30(text.len() as u32), text.into()].concat())
    }

    fn namespace(&mut self, uri: &str) -> u32 {
        let uri = self.string(uri);
        self.namespaces.add(numbers(&[kind::PACKAGE_NAMESPACE.into(), uri]))
    }

    fn name(&mut self, name: &str) -> u32 {
        const QNAME: u32 = 0x07;
        const LATE_MULTINAME: u32 = 0x1b;
        let (package, local) = name.rsplit_once("::").unwrap_or(("", name));
        let namespace = self.namespace(package);
        let entry = match local {
            "*" => return 0,
            "[]" => numbers(&[LATE_MULTINAME, self.sets.add(numbers(&[1, namespace]))]),
            _ => numbers(&[QNAME, namespace, self.string(local)]),
        };
        self.names.add(entry)
    }

    /// Adds a method whose activation has one variable, `shared`, and returns its index.
    pub fn method(&mut self, parameters: &[&str], result: &str, source: &str) -> u32 {
        let index = self.methods.len() as u32;
        let mut signature = vec![parameters.len() as u32, self.name(result)];
        signature.extend(parameters.iter().map(|parameter| self.name(parameter)));
        signature.extend([0, (Method::NEEDS_ACTIVATION | Method::SETS_DEFAULT_NAMESPACE).into()]);
        self.methods.push(numbers(&signature));
        let (code, handlers) = self.assemble(source);
        let head = numbers(&[index, FRAME_SIZE, FRAME_SIZE, 0, FRAME_SIZE, code.len() as u32]);
        let activation = self.members(&[Member::Var("shared", "*")]);
        self.bodies.push([head, code, list(&handlers), activation].concat());
        index
    }

    fn members(&mut self, members: &[Member<'_>]) -> Vec<u8> {
        let traits = members.iter().map(|&member| match member {
            Member::Var(name, holds) => numbers(&[self.name(name), 0x00, 0, self.name(holds), 0]),
            Member::Method(name, method) => numbers(&[self.name(name), 0x01, 0, method]),
            Member::Override(name, method) => numbers(&[self.name(name), 0x21, 0, method]),
            Member::Getter(name, method) => numbers(&[self.name(name), 0x02, 0, method]),
        });
        list(&traits.collect::<Vec<_>>())
    }

    /// Adds a sealed class, which the next script sets up before its own code.
    pub fn class(&mut self, name: &str, base: &str, constructor: u32, members: &[Member<'_>]) -> &mut Self {
        const CLASS_TRAIT: u32 = 0x04;
        let index = self.instances.len() as u32;
        let head = numbers(&[self.name(name), self.name(base), Class::SEALED.into(), 0, constructor]);
        let members = self.members(members);
        self.instances.push([head, members].concat());
        let initializer = self.method(&[], "*", "returnvoid");
        self.statics.push(numbers(&[initializer, 0]));
        let definition = numbers(&[self.name(name), CLASS_TRAIT, 0, index]);
        self.definitions
            .push((definition, format!("getlocal0; getlex {base}; newclass {index}; initproperty {name};")));
        self
    }

    /// Adds a script, which starts by pushing its global object as a scope.
    pub fn script(&mut self, source: &str) -> &mut Self {
        let (traits, set_up): (Vec<_>, String) = std::mem::take(&mut self.definitions).into_iter().unzip();
        let initializer = self.method(&[], "*", &format!("getlocal0; pushscope; {set_up} {source}"));
        self.scripts.push([u30(initializer), list(&traits)].concat());
        self
    }

    /// Returns the code and its handlers.
    fn assemble(&mut self, source: &str) -> (Vec<u8>, Vec<Vec<u8>>) {
        let lines: Vec<Vec<&str>> = source.split([';', '\n']).map(|line| line.split_whitespace().collect()).collect();
        let mut labels = std::collections::HashMap::new();
        let mut code = Vec::new();
        let mut handlers = Vec::new();
        // The first pass finds the labels.
        for is_final in [false, true] {
            code.clear();
            handlers.clear();
            for line in &lines {
                let offset = |label: &str| if is_final { labels[label] } else { 0 };
                match line[..] {
                    [] => {}
                    ["byte", byte] => code.push(byte.parse().expect("a byte")),
                    ["try", from, to, target, catches] => {
                        let variable = self.name("caught");
                        handlers.push(numbers(&[
                            offset(from),
                            offset(to),
                            offset(target),
                            self.name(catches),
                            variable,
                        ]));
                    }
                    [word] if let Some(label) = word.strip_suffix(':') => drop(labels.insert(label, code.len() as u32)),
                    [word, ref operands @ ..] => self.instruction(&mut code, word, operands, offset),
                }
            }
        }
        (code, handlers)
    }

    fn instruction(&mut self, code: &mut Vec<u8>, word: &str, operands: &[&str], offset: impl Fn(&str) -> u32) {
        const JUMP_LENGTH: u32 = 4;
        let mut opcodes = (0..=u8::MAX).filter_map(Opcode::from_byte);
        let opcode = opcodes.find(|opcode| format!("{opcode:?}").eq_ignore_ascii_case(word)).expect("an opcode");
        let start = code.len() as u32;
        let distance = |label, from: u32| offset(label).wrapping_sub(from).to_le_bytes()[..3].to_vec();
        code.push(opcode as u8);
        for (index, operand) in opcode.operands().iter().enumerate() {
            let text = operands[index];
            let number = || text.parse::<i64>().expect("an integer") as u32;
            code.extend(match operand {
                Operand::Byte => vec![number() as u8],
                Operand::Number | Operand::Register | Operand::Method | Operand::Class => u30(number()),
                Operand::Jump => distance(text, start + JUMP_LENGTH),
                Operand::Cases => {
                    let cases = operands[1..].iter().flat_map(|&label| distance(label, start)).collect();
                    [distance(text, start), u30(operands.len() as u32 - 2), cases].concat()
                }
                Operand::Int => u30(self.ints.add(u30(number()))),
                Operand::Uint => u30(self.uints.add(u30(number()))),
                Operand::Double => u30(self.doubles.add(text.parse::<f64>().expect("a number").to_le_bytes().into())),
                Operand::String => u30(self.string(text)),
                Operand::Namespace => u30(self.namespace(text)),
                Operand::Name => u30(self.name(text)),
            });
        }
    }

    /// The file.
    pub fn finish(&self) -> Vec<u8> {
        const VERSION: [u8; 4] = [16, 0, 46, 0];
        let pools = [&self.ints, &self.uints, &self.doubles, &self.strings, &self.namespaces, &self.sets, &self.names];
        let classes = [list(&self.instances), self.statics.concat()].concat();
        let rest = [list(&self.methods), list(&[]), classes, list(&self.scripts), list(&self.bodies)];
        [VERSION.into(), pools.map(Pool::bytes).concat(), rest.concat()].concat()
    }
}
