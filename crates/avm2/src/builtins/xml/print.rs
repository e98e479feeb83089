//! From nodes to text.

use acetate_script::StrBuf;

use super::namespaces::Declaration;
use super::node::{NodeKind, NodeName, Xml};
use super::settings::Settings;
use crate::{Result, Str, Vm};

/// `toXMLString`: the markup of each node, on a line of its own.
pub(super) fn markup(vm: &mut Vm, nodes: &[Xml]) -> Result<Str> {
    let indent = vm.shared::<Settings>().indent();
    let mut printer = Printer { vm, indent, text: StrBuf::new(), declared: Vec::new(), open: Vec::new() };
    for (index, &xml) in nodes.iter().enumerate() {
        if index > 0 {
            printer.text.push_str("\n");
        }
        printer.tree(xml)?;
    }
    Ok(printer.vm.new_string(printer.text))
}

/// `toString` of a node: its text if that is all it has, or else its markup.
pub(super) fn node_string(vm: &mut Vm, xml: Xml) -> Result<Str> {
    if !xml.has_simple_content(vm)? {
        return markup(vm, &[xml]);
    }
    let mut text = xml.node(vm).value;
    for child in xml.node(vm).children.clone() {
        if child.kind(vm).is_text() {
            text = vm.concat(text, child.node(vm).value)?;
        }
    }
    Ok(text)
}

/// `toString` of a list.
pub(super) fn list_string(vm: &mut Vm, nodes: &[Xml]) -> Result<Str> {
    if !super::query::have_simple_content(vm, nodes)? {
        return markup(vm, nodes);
    }
    let mut text = Str::EMPTY;
    for &xml in nodes {
        if !xml.kind(vm).is_remark() {
            text = node_string(vm, xml).and_then(|more| vm.concat(text, more))?;
        }
    }
    Ok(text)
}

/// An element whose children are being written.
struct Open {
    element: Xml,
    prefix: Str,
    next_child: usize,
    /// Whether each child has a line of its own.
    is_block: bool,
    /// How many declarations there were before its own.
    outer_declarations: usize,
}

struct Printer<'a> {
    vm: &'a mut Vm,
    indent: Option<usize>,
    text: StrBuf,
    /// What the open elements have declared, the outermost first.
    declared: Vec<Declaration>,
    open: Vec<Open>,
}

impl Printer<'_> {
    fn tree(&mut self, root: Xml) -> Result<()> {
        self.node(root)?;
        while let Some(mut open) = self.open.pop() {
            let is_block = open.is_block;
            match open.element.child(self.vm, open.next_child) {
                Some(child) => {
                    open.next_child += 1;
                    self.open.push(open);
                    self.break_line(is_block)?;
                    self.node(child)?;
                }
                None => {
                    self.break_line(is_block)?;
                    self.name("</", open.prefix, open.element.node(self.vm).name)?;
                    self.text.push_str(">");
                    self.declared.truncate(open.outer_declarations);
                }
            }
        }
        Ok(())
    }

    fn pay(&mut self, units: usize) -> Result<()> {
        self.vm.spend(1 + units / 16)?;
        self.vm.check_heap((self.text.heap_bytes() + size_of_val(&self.open[..])).saturating_add(units))
    }

    fn write(&mut self, before: &str, string: Str, after: &str) -> Result<()> {
        self.pay(self.vm.view(string).len())?;
        self.text.push_str(before);
        self.text.push_view(self.vm.view(string));
        self.text.push_str(after);
        Ok(())
    }

    fn break_line(&mut self, is_block: bool) -> Result<()> {
        if let Some(indent) = self.indent.filter(|_| is_block) {
            let spaces = indent.saturating_mul(self.open.len());
            self.pay(spaces)?;
            self.text.push_str("\n");
            self.text.push_str(&" ".repeat(spaces));
        }
        Ok(())
    }

    fn name(&mut self, before: &str, prefix: Str, name: Option<NodeName>) -> Result<()> {
        self.write(before, prefix, if prefix == Str::EMPTY { "" } else { ":" })?;
        let local = name.map_or(Str::EMPTY, |name| self.vm.key_string(name.local));
        self.write("", local, "")
    }

    fn node(&mut self, xml: Xml) -> Result<()> {
        let value = xml.node(self.vm).value;
        match xml.kind(self.vm) {
            NodeKind::Element => self.start_tag(xml),
            NodeKind::Attribute => self.attribute_value("", value, ""),
            NodeKind::Text => {
                self.vm.spend_on_bulk(self.vm.view(value).len())?;
                let trimmed = self.indent.map(|_| StrBuf::from(super::trim(self.vm.view(value))));
                let value = trimmed.map_or(value, |trimmed| self.vm.new_string(trimmed));
                let escaped = self.vm.escape_xml_text(value)?;
                self.write("", escaped, "")
            }
            NodeKind::CharacterData => self.write("<![CDATA[", value, "]]>"),
            NodeKind::Comment => self.write("<!--", value, "-->"),
            NodeKind::Instruction => {
                self.name("<?", Str::EMPTY, xml.node(self.vm).name)?;
                self.write(if self.vm.view(value).is_empty() { "" } else { " " }, value, "?>")
            }
        }
    }

    fn attribute_value(&mut self, before: &str, value: Str, after: &str) -> Result<()> {
        let escaped = self.vm.escape_xml_attribute(value)?;
        self.write(before, escaped, after)
    }

    fn start_tag(&mut self, element: Xml) -> Result<()> {
        let outer_declarations = self.declared.len();
        let is_root = self.open.is_empty();
        let own = if is_root { element.in_scope(self.vm)? } else { element.node(self.vm).declarations.clone() };
        for declaration in own {
            self.vm.spend_on_bulk(outer_declarations)?;
            let outer = self.declared[..outer_declarations].iter().rfind(|it| it.prefix == declaration.prefix);
            if outer != Some(&declaration) {
                self.declared.push(declaration);
            }
        }

        let prefix = self.prefix_of(element)?;
        self.name("<", prefix, element.node(self.vm).name)?;
        for attribute in element.node(self.vm).attributes.clone() {
            let prefix = self.prefix_of(attribute)?;
            self.name(" ", prefix, attribute.node(self.vm).name)?;
            self.attribute_value("=\"", attribute.node(self.vm).value, "\"")?;
        }
        for index in outer_declarations..self.declared.len() {
            let Declaration { prefix, uri } = self.declared[index];
            if uri != Str::EMPTY {
                self.write(if prefix == Str::EMPTY { " xmlns" } else { " xmlns:" }, prefix, "")?;
                self.attribute_value("=\"", uri, "\"")?;
            }
        }

        let is_block = match element.node(self.vm).children[..] {
            [] => {
                self.text.push_str("/>");
                self.declared.truncate(outer_declarations);
                return Ok(());
            }
            [only] => !only.kind(self.vm).is_text(),
            _ => true,
        };
        self.text.push_str(">");
        self.open.push(Open { element, prefix, next_child: 0, is_block, outer_declarations });
        Ok(())
    }

    /// The first prefix that was declared for a node's namespace. One is made up if there is none.
    fn prefix_of(&mut self, xml: Xml) -> Result<Str> {
        let uri = xml.node(self.vm).uri();
        if uri == Str::EMPTY {
            return Ok(Str::EMPTY);
        }
        self.vm.spend_on_bulk(self.declared.len())?;
        if let Some(declaration) = self.declared.iter().find(|it| it.uri == uri) {
            return Ok(declaration.prefix);
        }
        let mut prefix = Str::EMPTY;
        let mut attempt = 0;
        while self.declared.iter().any(|it| it.prefix == prefix) {
            self.vm.spend(1 + self.declared.len() / 32)?;
            prefix = self.vm.intern(&made_up_prefix(attempt));
            attempt += 1;
        }
        self.declared.push(Declaration { prefix, uri });
        Ok(prefix)
    }
}

/// `aaa`, `aab` and so on.
fn made_up_prefix(mut number: usize) -> String {
    const LETTERS: usize = 26;
    let mut prefix = String::new();
    while number > 0 || prefix.len() < 3 {
        prefix.insert(0, char::from(b'a' + (number % LETTERS) as u8));
        number /= LETTERS;
    }
    prefix
}
