//! `XMLNode` and `XML`. Loading is added where the other loaders are.

use std::collections::VecDeque;

use acetate_scene::LimitError;
use acetate_script::xml::{self, SyntaxError, Token, Tokens};

use super::method;
use crate::function::Call;
use crate::heap::{Data, Kind, Obj, Tracer};
use crate::library::properties;
use crate::properties::flags;
use crate::string::Str;
use crate::value::{Result, Value, ok};
use crate::vm::Vm;

const ELEMENT: i32 = 1;
const TEXT: i32 = 3;

const TOKEN_PRICE: usize = 20;

/// What is wrong with a document.
#[derive(Clone, Copy)]
enum Fault {
    Syntax(SyntaxError),
    MissingEndTag,
    StrayEndTag,
}

impl Fault {
    /// The value of `XML.status`.
    fn status(self) -> i32 {
        match self {
            Self::Syntax(SyntaxError::UnterminatedCharacterData) => -2,
            Self::Syntax(SyntaxError::UnterminatedInstruction) => -3,
            Self::Syntax(SyntaxError::UnterminatedDocumentType) => -4,
            Self::Syntax(SyntaxError::UnterminatedComment) => -5,
            Self::Syntax(SyntaxError::MalformedElement) => -6,
            Self::Syntax(SyntaxError::UnterminatedAttribute) => -8,
            Self::MissingEndTag => -9,
            Self::StrayEndTag => -10,
        }
    }
}

struct Node {
    kind: i32,
    /// An element's name, or any other node's value.
    text: Option<Str>,
    attributes: Obj,
    parent: Option<Obj>,
    children: VecDeque<Obj>,
    /// Where it last was among its parent's children, which spares a walk over siblings the search.
    index_hint: usize,
    /// The array that `childNodes` gave, which has to follow later changes.
    listing: Option<Obj>,
}

impl Data for Node {
    fn trace(&self, tracer: &mut Tracer) {
        tracer.objects(self.children.iter().copied().chain(self.parent).chain(self.listing).chain([self.attributes]));
    }

    fn bytes(&self) -> usize {
        self.text.as_ref().map_or(0, Str::shared_bytes)
    }
}

properties! {
    enum Property {
        Attributes = "attributes",
        ChildNodes = "childNodes",
        FirstChild = "firstChild",
        LastChild = "lastChild",
        NextSibling = "nextSibling",
        NodeName = "nodeName",
        NodeType = "nodeType",
        NodeValue = "nodeValue",
        ParentNode = "parentNode",
        PreviousSibling = "previousSibling",
        Prefix = "prefix",
        LocalName = "localName",
        NamespaceUri = "namespaceURI",
    }
}

pub fn install(vm: &mut Vm) {
    let node = vm.class("XMLNode", |vm, call| {
        let kind = call.int_or(vm, 0, TEXT)?;
        let text = call.args.get(1).map(|text| vm.string(text)).transpose()?;
        ok(vm.become_node(call.this, kind, text))
    });
    vm.numbered_methods(
        node.prototype,
        0,
        (253, 1),
        &[
            method("cloneNode", |vm, call| vm.clone_node(call.this, call.truth(vm, 0)).map(Value::from)),
            method("removeNode", |vm, call| vm.detach_node(call.this).map(Value::from)),
            method("insertBefore", |vm, call| match (call.object(0), call.object(1)) {
                (Some(child), Some(before)) => vm.insert_node(call.this, child, Some(before)).map(Value::from),
                _ => ok(()),
            }),
            method("appendChild", |vm, call| {
                call.object(0).map_or(Ok(()), |child| vm.insert_node(call.this, child, None)).map(Value::from)
            }),
            method("hasChildNodes", |vm, call| ok(vm.node(call.this).map(|node| !node.children.is_empty()))),
            method("toString", to_string),
            method("getNamespaceForPrefix", |vm, call| {
                call.string(vm, 0).and_then(|prefix| vm.namespace(call.this, &prefix))
            }),
            method("getPrefixForNamespace", prefix_for_namespace),
        ],
    );
    vm.accessors::<Property>(node.prototype, 0, |vm, call| match call.args.first() {
        None => get(vm, call.this, call.property()),
        Some(value) => set(vm, call.this, call.property(), value).map(Value::from),
    });

    let document = vm.subclass("XML", node, |vm, call| {
        vm.become_node(call.this, ELEMENT, None);
        vm.define(call.this, "status", 0, flags::HIDDEN);
        call.defined(0).map_or(ok(()), |_| parse(vm, call))
    });
    vm.numbered_methods(
        document.prototype,
        0,
        (253, 10),
        &[
            method("createElement", |vm, call| {
                call.string(vm, 0).and_then(|name| ok(vm.new_node(ELEMENT, Some(name))))
            }),
            method("createTextNode", |vm, call| call.string(vm, 0).and_then(|text| ok(vm.new_node(TEXT, Some(text))))),
            method("parseXML", parse),
        ],
    );
    vm.define(document.prototype, "contentType", "application/x-www-form-urlencoded", 0);
    vm.define(document.prototype, "ignoreWhite", false, 0);
}

impl Vm {
    fn node(&self, object: Obj) -> Option<&Node> {
        self.heap.data(object)
    }

    fn become_node(&mut self, object: Obj, kind: i32, text: Option<Str>) {
        let attributes = self.heap.add(Kind::Plain);
        self.heap.attach(
            object,
            Node { kind, text, attributes, parent: None, children: VecDeque::new(), index_hint: 0, listing: None },
        );
    }

    fn new_node(&mut self, kind: i32, text: Option<Str>) -> Obj {
        let object = self.instantiate("XMLNode");
        self.become_node(object, kind, text);
        object
    }

    /// The node and the elements around it.
    fn lineage(&self, node: Obj) -> impl Iterator<Item = Obj> {
        std::iter::successors(Some(node), |&node| self.node(node)?.parent).take(1 << 16)
    }

    /// Takes the child at `index` out, or puts one in there.
    fn edit_children(&mut self, parent: Obj, index: usize, inserted: Option<Obj>) -> Result<()> {
        let Some(node) = self.heap.data_mut::<Node>(parent) else { return Ok(()) };
        let index = index.min(node.children.len());
        let moved = index.min(node.children.len() - index);
        let listing = node.listing;
        let old_count = node.children.len();
        match inserted {
            Some(child) => node.children.insert(index, child),
            None => _ = node.children.remove(index),
        }
        self.spend_on_text(moved * size_of::<Obj>())?;
        let removed = i32::from(inserted.is_none());
        let Some(listing) = listing else { return Ok(()) };
        let listed = self.length(listing)?.max(0);
        if listed as usize != old_count {
            // A script has added to the array, or taken from it. That is forgotten.
            let children: Vec<_> = self.node(parent).iter().flat_map(|it| &it.children).map(|&it| it.into()).collect();
            return self.replace_elements(listing, 0, listed, &children).map(drop);
        }
        self.replace_elements(listing, index as i32, removed, inserted.map(Value::from).as_slice()).map(drop)
    }

    /// Where a node is among its parent's children.
    fn place_of(&mut self, child: Obj) -> Option<(Obj, usize)> {
        let &Node { parent, index_hint, .. } = self.node(child)?;
        let siblings = &self.node(parent?)?.children;
        // An edit among the siblings moves it by a little, so look ever further from where it was.
        let hint = index_hint.min(siblings.len());
        let around = (0..=siblings.len()).flat_map(|distance| [hint + distance, hint.wrapping_sub(distance)]);
        let mut candidates = std::iter::once(0).chain(around).enumerate();
        let (tries, index) = candidates.find(|&(_, index)| siblings.get(index) == Some(&child))?;
        self.core.budget.charge(tries / 16);
        self.child_at(parent?, index);
        Some((parent?, index))
    }

    /// The child at `index`, which is reminded of its place.
    fn child_at(&mut self, parent: Obj, index: usize) -> Option<Obj> {
        let child = *self.node(parent)?.children.get(index)?;
        self.heap.data_mut::<Node>(child)?.index_hint = index;
        Some(child)
    }

    fn sibling(&mut self, node: Obj, step: isize) -> Option<Obj> {
        let (parent, index) = self.place_of(node)?;
        self.child_at(parent, index.checked_add_signed(step)?)
    }

    fn detach_node(&mut self, child: Obj) -> Result<()> {
        let Some((parent, index)) = self.place_of(child) else { return Ok(()) };
        if let Some(node) = self.heap.data_mut::<Node>(child) {
            node.parent = None;
        }
        self.edit_children(parent, index, None)
    }

    fn insert_node(&mut self, parent: Obj, child: Obj, before: Option<Obj>) -> Result<()> {
        let parent_of = |node| self.node(node).map(|node| node.parent);
        let can_move =
            parent_of(child).is_some_and(|old| old != Some(parent)) && self.lineage(parent).all(|it| it != child);
        if !can_move || self.node(parent).is_none() || before.is_some_and(|it| parent_of(it) != Some(Some(parent))) {
            return Ok(());
        }
        LimitError::check(
            "XML depth",
            self.lineage(parent).count() as u64,
            4 * u64::from(self.core.limits.nesting_depth),
        )?;
        let index = before.and_then(|before| self.place_of(before)).map(|place| place.1);
        let index = index.or(self.node(parent).map(|node| node.children.len())).unwrap_or(0);
        let old_place = self.place_of(child);
        if let Some(node) = self.heap.data_mut::<Node>(child) {
            node.parent = Some(parent);
            node.index_hint = index;
        }
        let detached = old_place.map_or(Ok(()), |(old, index)| self.edit_children(old, index, None));
        detached.and(self.edit_children(parent, index, Some(child)))
    }

    fn clone_node(&mut self, original: Obj, deep: bool) -> Result<Option<Obj>> {
        let Some(node) = self.node(original) else { return Ok(None) };
        let kind = node.kind;
        let text = node.text.clone();
        let attributes = node.attributes;
        let children = node.children.clone();
        let copy = self.new_node(kind, text);
        for name in self.own_keys(attributes).iter().rev() {
            self.define(self.attributes(copy), name, self.stored(attributes, name), 0);
        }
        for child in children.into_iter().filter(|_| deep) {
            if let Some(child) = self.nested(|vm| vm.clone_node(child, true))? {
                self.insert_node(copy, child, None)?;
            }
        }
        Ok(Some(copy))
    }

    fn attributes(&self, node: Obj) -> Obj {
        self.node(node).map_or(Obj::NOBODY, |node| node.attributes)
    }

    /// The prefixes declared on and around a node, innermost first, with their namespaces.
    fn declarations(&self, node: Obj) -> Vec<(String, Value)> {
        let declared = |node| {
            let attributes = self.attributes(node);
            self.own_keys(attributes).into_iter().filter_map(move |name| {
                let prefix = name.to_str().strip_prefix("xmlns")?.to_owned();
                Some((prefix.strip_prefix(':').unwrap_or_default().to_owned(), self.stored(attributes, &name)))
            })
        };
        self.lineage(node).flat_map(declared).collect()
    }

    fn namespace(&self, node: Obj, prefix: &str) -> Result {
        let found = self.declarations(node).into_iter().find(|(declared, _)| prefix.is_empty() || declared == prefix);
        Ok(Value::or_null(found.map(|(_, namespace)| namespace)))
    }

    fn write_node(&mut self, object: Obj, out: &mut String) -> Result<()> {
        let Some(node) = self.node(object) else { return Ok(()) };
        let text = node.text.clone();
        let attributes = node.attributes;
        let children = node.children.clone();
        if node.kind != ELEMENT {
            out.push_str(&xml::escape(&text.unwrap_or_default()));
            return self.check_size(out.len());
        }
        if let Some(name) = &text {
            out.extend(["<", name]);
            for name in self.own_keys(attributes) {
                let value = self.get(attributes, &name)?;
                out.extend([" ", &name.to_str(), "=\"", &xml::escape(&self.string(&value)?), "\""]);
                self.check_size(out.len())?;
            }
            out.push_str(if children.is_empty() { " />" } else { ">" });
        }
        for &child in &children {
            self.nested(|vm| vm.write_node(child, out))?;
        }
        if let Some(name) = text.filter(|_| !children.is_empty()) {
            out.extend(["</", &name, ">"]);
        }
        self.check_size(out.len())
    }

    fn read_document(&mut self, document: Obj, source: &str) -> Result<Option<Fault>> {
        let ignores_white = self.get_truth(document, "ignoreWhite")?;
        let ids = self.stored(document, "idMap").as_object().unwrap_or_else(|| self.heap.add(Kind::Plain));
        self.define(document, "idMap", ids, flags::HIDDEN);
        let mut open: Vec<(Obj, &str)> = Vec::new();
        for token in Tokens::new(source) {
            self.spend(TOKEN_PRICE)?;
            let parent = open.last().map_or(document, |&(element, _)| element);
            let child = match token {
                Err(error) => return Ok(Some(Fault::Syntax(error))),
                Ok(Token::Start { name, attributes, is_empty }) => {
                    let element = self.new_element(name, &attributes, ids);
                    if !is_empty {
                        open.push((element, name));
                    }
                    element
                }
                Ok(Token::End(name)) => match open.pop() {
                    Some((_, open_name)) if name.eq_ignore_ascii_case(open_name) => continue,
                    Some(_) => return Ok(Some(Fault::MissingEndTag)),
                    None => return Ok(Some(Fault::StrayEndTag)),
                },
                Ok(Token::Text(text)) if ignores_white && text.trim_matches(xml::WHITESPACE).is_empty() => continue,
                Ok(Token::Text(text)) => self.new_node(TEXT, Some(xml::unescape(text).into())),
                Ok(Token::CharacterData(text)) => self.new_node(TEXT, Some(text.into())),
                // Flash takes every instruction for a declaration, and strings them together.
                Ok(Token::Instruction(text)) => {
                    let earlier = self.stored(document, "xmlDecl").as_str().cloned().unwrap_or_default();
                    self.reserve(earlier.len())?;
                    self.define(document, "xmlDecl", format!("{earlier}{text}"), flags::HIDDEN);
                    continue;
                }
                Ok(Token::DocumentType(text)) => {
                    self.define(document, "docTypeDecl", text, flags::HIDDEN);
                    continue;
                }
                Ok(Token::Comment(_)) => continue,
            };
            self.insert_node(parent, child, None)?;
        }
        Ok((!open.is_empty()).then_some(Fault::MissingEndTag))
    }

    fn new_element(&mut self, name: &str, attributes: &[(&str, &str)], ids: Obj) -> Obj {
        let element = self.new_node(ELEMENT, Some(name.into()));
        // Backwards, so that `for..in` lists them as written, and the first of two wins.
        for &(name, value) in attributes.iter().rev() {
            let value = xml::unescape(value);
            if name == "id" {
                self.define(ids, value.as_str(), element, 0);
            }
            self.define(self.attributes(element), name, value, 0);
        }
        element
    }
}

fn parse(vm: &mut Vm, call: &Call<'_>) -> Result {
    let Some(children) = vm.node(call.this).map(|node| node.children.clone()) else { return ok(()) };
    for child in children.into_iter().rev() {
        vm.detach_node(child)?;
    }
    vm.delete(call.this, "xmlDecl");
    vm.delete(call.this, "docTypeDecl");
    let source = call.string(vm, 0)?;
    vm.reserve(source.len())?;
    let fault = vm.read_document(call.this, &source)?;
    vm.define(call.this, "status", fault.map_or(0, Fault::status), flags::HIDDEN);
    ok(())
}

fn to_string(vm: &mut Vm, call: &Call<'_>) -> Result {
    let prologue =
        ["xmlDecl", "docTypeDecl"].map(|name| vm.stored(call.this, name).as_str().cloned().unwrap_or_default());
    let mut text = format!("{}{}", prologue[0], prologue[1]);
    vm.write_node(call.this, &mut text)?;
    vm.reserve(text.len())?;
    ok(text)
}

fn prefix_for_namespace(vm: &mut Vm, call: &Call<'_>) -> Result {
    let namespace = call.string(vm, 0)?.into();
    Ok(Value::or_null(vm.declarations(call.this).into_iter().find(|it| it.1 == namespace).map(|it| it.0)))
}

/// A node has one text, which serves as an element's name or as any other's value.
fn set(vm: &mut Vm, this: Obj, property: Property, value: &Value) -> Result<()> {
    if matches!(property, Property::NodeName | Property::NodeValue) && !value.is_undefined() {
        let text = vm.string(value)?;
        if let Some(node) = vm.heap.data_mut::<Node>(this) {
            node.text = Some(text);
        }
    }
    Ok(())
}

fn get(vm: &mut Vm, this: Obj, property: Property) -> Result {
    let Some(node) = vm.node(this) else { return ok(()) };
    let name = node.text.clone().filter(|_| node.kind == ELEMENT);
    let prefix = || name.as_deref().map(|name| split_name(name).0);
    Ok(match property {
        Property::Attributes => node.attributes.into(),
        Property::FirstChild => Value::or_null(node.children.front().copied()),
        Property::LastChild => Value::or_null(node.children.back().copied()),
        Property::NextSibling => Value::or_null(vm.sibling(this, 1)),
        Property::PreviousSibling => Value::or_null(vm.sibling(this, -1)),
        Property::ParentNode => Value::or_null(node.parent),
        Property::NodeType => node.kind.into(),
        Property::NodeName => Value::or_null(name),
        Property::NodeValue => Value::or_null(node.text.clone().filter(|_| node.kind != ELEMENT)),
        Property::Prefix => Value::or_null(prefix()),
        Property::LocalName => Value::or_null(name.as_deref().map(|name| split_name(name).1)),
        Property::NamespaceUri => match prefix().map(|prefix| vm.namespace(this, prefix)).transpose()? {
            Some(Value::Null) => "".into(),
            namespace => Value::or_null(namespace),
        },
        Property::ChildNodes if node.listing.is_some() => node.listing.into(),
        Property::ChildNodes => {
            let children = node.children.clone();
            let listing = vm.new_array(children.into_iter().map(Value::from));
            if let Some(node) = vm.heap.data_mut::<Node>(this) {
                node.listing = Some(listing);
            }
            listing.into()
        }
    })
}

/// The prefix and the local name. A colon at the end belongs to the name.
fn split_name(name: &str) -> (&str, &str) {
    name.split_once(':').filter(|(_, local)| !local.is_empty()).unwrap_or(("", name))
}
