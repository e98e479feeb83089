//! From text to nodes.

use acetate_script::xml::{self, SyntaxError, Token, Tokens, WHITESPACE};
use rustc_hash::{FxHashMap, FxHashSet};

use super::namespaces::Declaration;
use super::node::{Node, NodeKind, NodeName, Xml};
use super::settings::Settings;
use crate::{Result, Str, Vm};

/// The meaning of the prefix `xml`, which needs no declaration.
const XML_URI: &str = "http://www.w3.org/XML/1998/namespace";

/// The nodes at the top of a text.
pub(super) fn parse(vm: &mut Vm, source: Str) -> Result<Vec<Xml>> {
    vm.spend(vm.view(source).len() / 4)?;
    let source = vm.text(source);
    let mut uris = FxHashMap::default();
    uris.insert(Str::EMPTY, vec![vm.default_xml_namespace().uri]);
    uris.insert(vm.intern("xml"), vec![vm.intern(XML_URI)]);
    let mut parser = Parser { settings: *vm.shared(), vm, top: Vec::new(), open: Vec::new(), uris };
    for token in Tokens::new(&source) {
        match token {
            Ok(token) => parser.read(token)?,
            Err(error) => return Err(parser.vm.type_error(error_number(error, &source), &[])),
        }
    }
    match parser.open.last() {
        Some(&(_, tag)) => Err(parser.unterminated(tag)),
        None => Ok(parser.top),
    }
}

/// The one node of a text. Comments, instructions, CDATA and white space around an element are dropped.
pub(super) fn parse_one(vm: &mut Vm, source: Str) -> Result<Xml> {
    let mut nodes = parse(vm, source)?;
    if nodes.is_empty() {
        return Xml::new(vm, Node::default());
    }
    if nodes.len() > 1 {
        let is_space = |node: &Node| node.kind == NodeKind::Text && super::trim(vm.view(node.value)).is_empty();
        nodes.retain(|xml| matches!(xml.kind(vm), NodeKind::Element | NodeKind::Text) && !is_space(xml.node(vm)));
        nodes = if nodes.iter().all(|xml| xml.is_element(vm)) { nodes } else { Vec::new() };
    }
    match nodes[..] {
        [only] => Ok(only),
        _ => Err(vm.type_error(1088, &[])),
    }
}

pub(in crate::builtins) fn error_number(error: SyntaxError, source: &str) -> i32 {
    let unclosed = source.rsplit("?>").next().unwrap_or_default();
    match error {
        SyntaxError::MalformedElement => 1090,
        SyntaxError::UnterminatedCharacterData => 1091,
        SyntaxError::UnterminatedInstruction if unclosed.to_ascii_lowercase().contains("<?xml ") => 1092,
        SyntaxError::UnterminatedDocumentType => 1093,
        SyntaxError::UnterminatedComment => 1094,
        SyntaxError::UnterminatedAttribute => 1095,
        SyntaxError::UnterminatedInstruction => 1097,
    }
}

/// An entity runs from a `&` to the next `;`, so a stray `&` keeps the one after it from being read.
pub(in crate::builtins) fn unescape(text: &str) -> String {
    let mut plain = String::with_capacity(text.len());
    for part in text.split_inclusive(';') {
        if part.matches('&').count() == 1 { plain += &xml::unescape(part) } else { plain += part }
    }
    plain
}

fn local_part(name: &str) -> &str {
    name.split_once(':').map_or(name, |(_, local)| local)
}

/// The prefix that an attribute declares, if it does.
fn declared_prefix(attribute: &str) -> Option<&str> {
    if attribute == "xmlns" { Some("") } else { attribute.strip_prefix("xmlns:") }
}

struct Parser<'a> {
    vm: &'a mut Vm,
    settings: Settings,
    top: Vec<Xml>,
    /// The elements that have not ended, with their names as written.
    open: Vec<(Xml, &'a str)>,
    /// What each prefix has been declared to mean, the innermost last.
    uris: FxHashMap<Str, Vec<Str>>,
}

impl<'a> Parser<'a> {
    fn read(&mut self, token: Token<'a>) -> Result<()> {
        match token {
            Token::Start { name, attributes, is_empty } => {
                self.start(name, &attributes)?;
                if is_empty { self.end(name) } else { Ok(()) }
            }
            // Flash lets anything follow the name.
            Token::End(tag) => self.end(tag.split(|it| it == '/' || WHITESPACE.contains(&it)).next().unwrap_or(tag)),
            Token::Text(text) => {
                match if self.settings.ignore_whitespace { text.trim_matches(WHITESPACE) } else { text } {
                    "" => Ok(()),
                    text => self.leaf(NodeKind::Text, None, &unescape(text)),
                }
            }
            Token::CharacterData(text) => self.leaf(NodeKind::CharacterData, None, text),
            Token::Comment(text) if !self.settings.ignore_comments => self.leaf(NodeKind::Comment, None, text),
            Token::Instruction(whole) if !self.settings.ignore_instructions => self.instruction(whole),
            Token::Comment(_) | Token::Instruction(_) | Token::DocumentType(_) => Ok(()),
        }
    }

    fn add(&mut self, node: Node) -> Result<Xml> {
        if let Some(&(parent, _)) = self.open.last() {
            return parent.add(self.vm, node);
        }
        Xml::new(self.vm, node).inspect(|&xml| self.top.push(xml))
    }

    fn leaf(&mut self, kind: NodeKind, name: Option<NodeName>, text: &str) -> Result<()> {
        let value = self.vm.new_string(text);
        self.add(Node::new(kind, name, value)).map(drop)
    }

    fn instruction(&mut self, whole: &str) -> Result<()> {
        let inside = whole.strip_prefix("<?").and_then(|rest| rest.strip_suffix("?>")).unwrap_or_default();
        let (target, text) = inside.split_once(WHITESPACE).unwrap_or((inside, ""));
        if target.eq_ignore_ascii_case("xml") {
            return Ok(());
        }
        let name = NodeName { uri: Str::EMPTY, local: self.vm.key(target) };
        self.leaf(NodeKind::Instruction, Some(name), text.trim_start_matches(WHITESPACE))
    }

    fn start(&mut self, tag: &'a str, attributes: &[(&str, &str)]) -> Result<()> {
        let declarations = self.declare(tag, attributes)?;
        let name = self.resolve(tag, NodeKind::Element)?;
        let element = self.add(Node { declarations, ..Node::element(name) })?;
        self.open.push((element, tag));
        let mut names = FxHashSet::default();
        for &(written, value) in attributes.iter().filter(|(name, _)| declared_prefix(name).is_none()) {
            let name = self.resolve(written, NodeKind::Attribute)?;
            if !names.insert(name) {
                return Err(self.vm.type_error(1104, &[local_part(written), tag]));
            }
            self.leaf(NodeKind::Attribute, Some(name), &unescape(value))?;
        }
        Ok(())
    }

    fn declare(&mut self, tag: &str, attributes: &[(&str, &str)]) -> Result<Vec<Declaration>> {
        let mut declarations = Vec::new();
        let mut prefixes = FxHashSet::default();
        for &(name, uri) in attributes {
            let Some(prefix) = declared_prefix(name) else { continue };
            if name.ends_with(':') {
                return Err(self.vm.type_error(1084, &[name]));
            }
            if !prefixes.insert(prefix) {
                return Err(self.vm.type_error(1104, &[name, tag]));
            }
            let declaration = Declaration { prefix: self.vm.intern(prefix), uri: self.vm.intern(&unescape(uri)) };
            self.uris.entry(declaration.prefix).or_default().push(declaration.uri);
            declarations.push(declaration);
        }
        Ok(declarations)
    }

    fn resolve(&mut self, written: &str, kind: NodeKind) -> Result<NodeName> {
        let (prefix, local) = match written.split_once(':') {
            Some(("", _)) => return Err(self.vm.type_error(1084, &[written])),
            Some(parts) => parts,
            None if kind == NodeKind::Attribute => {
                return Ok(NodeName { uri: Str::EMPTY, local: self.vm.key(written) });
            }
            None => ("", written),
        };
        match self.uris.get(&self.vm.intern(prefix)).and_then(|uris| uris.last()) {
            Some(&uri) => Ok(NodeName { uri, local: self.vm.key(local) }),
            None => Err(self.vm.type_error(1083, &[prefix, local])),
        }
    }

    fn end(&mut self, tag: &str) -> Result<()> {
        let (element, start_tag) = self.open.pop().ok_or_else(|| self.vm.type_error(1088, &[]))?;
        if tag != start_tag && tag != local_part(start_tag) {
            return Err(self.unterminated(start_tag));
        }
        for declaration in &element.node(self.vm).declarations {
            self.uris.entry(declaration.prefix).or_default().pop();
        }
        Ok(())
    }

    fn unterminated(&mut self, tag: &str) -> crate::Error {
        self.vm.type_error(1085, &[local_part(tag), local_part(tag)])
    }
}
