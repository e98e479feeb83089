//! An `XMLDocument` from text, and back.

use acetate_script::xml::{Token, Tokens, WHITESPACE, escape};

use super::tree::{Link, Node, slot};
use super::{ELEMENT, TEXT};
use crate::builtins::xml::{error_number, unescape};
use crate::{Args, Object, Result, Value, Vm};

/// Replaces all that a document has.
pub(super) fn parse(vm: &mut Vm, document: Object, args: &Args) -> Result<Value> {
    for child in Node(document).children(vm)?.into_iter().rev() {
        child.remove(vm)?;
    }
    let ids = vm.new_object();
    vm.set_field(document, "idMap", ids)?;
    vm.set_field(document, "xmlDecl", Value::NULL)?;
    vm.set_field(document, "docTypeDecl", Value::NULL)?;
    let source = args.string(0).map(|source| vm.text(source)).unwrap_or_default();
    vm.spend(source.len() / 4)?;
    let ignore_white = vm.field(document, "ignoreWhite").is_truthy();
    let mut open: Vec<(Node, &str)> = Vec::new();
    for token in Tokens::new(&source) {
        let parent = open.last().map_or(Node(document), |&(node, _)| node);
        match token.map_err(|error| vm.plain_error(error_number(error, &source), &[]))? {
            Token::Start { name, attributes, is_empty } => {
                let element = add(vm, parent, ELEMENT, name)?;
                set_attributes(vm, element, &attributes, ids)?;
                if !is_empty {
                    open.push((element, name));
                }
            }
            Token::End(name) => match open.pop() {
                Some((_, start)) if start == name => {}
                Some((_, start)) => return Err(vm.plain_error(1085, &[start, start])),
                None => return Err(vm.plain_error(1088, &[])),
            },
            Token::Text(text) if ignore_white && text.trim_matches(WHITESPACE).is_empty() => {}
            Token::Text(text) => _ = add(vm, parent, TEXT, &unescape(text))?,
            Token::CharacterData(text) => _ = add(vm, parent, TEXT, text)?,
            Token::Instruction(text) if text.starts_with("<?xml") => declare(vm, document, "xmlDecl", text)?,
            Token::DocumentType(text) => declare(vm, document, "docTypeDecl", text)?,
            Token::Instruction(_) | Token::Comment(_) => {}
        }
    }
    open.last().map_or(Ok(Value::UNDEFINED), |&(_, start)| Err(vm.plain_error(1085, &[start, start])))
}

fn add(vm: &mut Vm, parent: Node, node_type: u32, text: &str) -> Result<Node> {
    let text = vm.string(text);
    let node = Node::new(vm, node_type, text)?;
    parent.insert(vm, node, None)?;
    Ok(node)
}

fn declare(vm: &mut Vm, document: Object, field: &str, text: &str) -> Result<()> {
    let text = vm.string(text);
    vm.set_field(document, field, text)
}

fn set_attributes(vm: &mut Vm, element: Node, attributes: &[(&str, &str)], ids: Object) -> Result<()> {
    for &(name, value) in attributes {
        let value = vm.new_string(unescape(value));
        if name == "id" {
            let id = vm.string_key(value);
            vm.define_dynamic(ids, id, element.0.into());
        }
        let name = vm.intern(name);
        element.set_attribute(vm, name.into(), value.into())?;
    }
    Ok(())
}

enum Task {
    Print(Node),
    EndTag(String),
}

/// The markup of a node, after what `out` has.
pub(super) fn print(vm: &mut Vm, root: Node, mut out: String) -> Result<Value> {
    let mut tasks = vec![Task::Print(root)];
    while let Some(task) = tasks.pop() {
        let start = out.len();
        match task {
            Task::EndTag(name) => out.extend(["</", &name, ">"]),
            Task::Print(node) if node.node_type(vm) == ELEMENT => {
                tasks.extend(start_tag(vm, node, &mut out)?);
                tasks.extend(node.children(vm)?.into_iter().rev().map(Task::Print));
            }
            Task::Print(node) => {
                let value = vm.slot(node.0, slot::VALUE).as_string();
                out += &escape(&value.map(|value| vm.text(value)).unwrap_or_default());
            }
        }
        vm.spend(4 + (out.len() - start) / 4)?;
        vm.check_heap(2 * out.len() + size_of_val(&tasks[..]))?;
    }
    Ok(vm.string(out))
}

/// An element without a name, such as a document, has no tags.
fn start_tag(vm: &mut Vm, element: Node, out: &mut String) -> Result<Option<Task>> {
    let Some(name) = element.name(vm).map(|name| vm.text(name)) else { return Ok(None) };
    out.extend(["<", &name]);
    for (name, value) in element.attribute_texts(vm)? {
        out.extend([" ", &name, "=\"", &escape(&value), "\""]);
    }
    let has_children = element.link(vm, Link::FirstChild).is_some();
    *out += if has_children { ">" } else { " />" };
    Ok(has_children.then_some(Task::EndTag(name)))
}
