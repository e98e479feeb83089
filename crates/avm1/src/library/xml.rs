//! `XMLNode` and `XML`. Loading is added where the other loaders are.

use acetate_scene::LimitError;

use super::xml_parser::{self, Fault, SPACE, Token};
use crate::function::Call;
use crate::heap::{Data, Obj, Tracer};
use crate::properties::flags;
use crate::string::Str;
use crate::value::{Result, Value, ok};
use crate::vm::Vm;

const ELEMENT: i32 = 1;
const TEXT: i32 = 3;

struct Node {
    kind: i32,
    /// An element's name, or any other node's value.
    text: Option<Str>,
    attributes: Obj,
    parent: Option<Obj>,
    children: Vec<Obj>,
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

const NODE_PROPERTIES: [&str; 13] = [
    "attributes",
    "childNodes",
    "firstChild",
    "lastChild",
    "nextSibling",
    "nodeName",
    "nodeType",
    "nodeValue",
    "parentNode",
    "previousSibling",
    "prefix",
    "localName",
    "namespaceURI",
];

pub fn install(vm: &mut Vm) {
    let node = vm.class("XMLNode", |vm, call| {
        let (kind, text) = (call.int_or(vm, 0, TEXT)?, call.args.get(1).map(|text| vm.string(text)).transpose()?);
        ok(vm.become_node(call.this, kind, text))
    });
    vm.numbered_methods(
        node.prototype,
        0,
        (253, 1),
        &[
            ("cloneNode", |vm, call| vm.clone_node(call.this, call.truth(vm, 0)).map(Value::from)),
            ("removeNode", |vm, call| vm.detach_node(call.this).map(Value::from)),
            ("insertBefore", |vm, call| match (call.object(0), call.object(1)) {
                (Some(child), Some(before)) => vm.insert_node(call.this, child, Some(before)).map(Value::from),
                _ => ok(()),
            }),
            ("appendChild", |vm, call| {
                call.object(0).map_or(Ok(()), |child| vm.insert_node(call.this, child, None)).map(Value::from)
            }),
            ("hasChildNodes", |vm, call| ok(vm.node(call.this).map(|node| !node.children.is_empty()))),
            ("toString", to_string),
            ("getNamespaceForPrefix", |vm, call| {
                call.string(vm, 0).and_then(|prefix| vm.namespace(call.this, &prefix))
            }),
            ("getPrefixForNamespace", prefix_for_namespace),
        ],
    );
    vm.accessors(node.prototype, 0, NODE_PROPERTIES, node_property);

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
            ("createElement", |vm, call| call.string(vm, 0).and_then(|name| ok(vm.new_node(ELEMENT, Some(name))))),
            ("createTextNode", |vm, call| call.string(vm, 0).and_then(|text| ok(vm.new_node(TEXT, Some(text))))),
            ("parseXML", parse),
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
        let attributes = self.heap.add(crate::heap::Kind::Plain);
        self.heap.attach(object, Node { kind, text, attributes, parent: None, children: Vec::new(), listing: None });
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
        let removed = usize::from(inserted.is_none());
        let index = index.min(node.children.len());
        node.children.splice(index..node.children.len().min(index + removed), inserted);
        let (listing, moved) = (node.listing, node.children.len() - index);
        self.spend(moved / 16)?;
        let Some(listing) = listing else { return Ok(()) };
        self.replace_elements(listing, index as i32, removed as i32, inserted.map(Value::from).as_slice()).map(drop)
    }

    /// Where a node is among its parent's children.
    fn place_of(&mut self, child: Obj) -> Option<(Obj, usize)> {
        let parent = self.node(child)?.parent?;
        let siblings = &self.node(parent)?.children;
        let (index, count) = (siblings.iter().rposition(|&other| other == child)?, siblings.len());
        self.core.budget.charge((count - index) / 64);
        Some((parent, index))
    }

    fn detach_node(&mut self, child: Obj) -> Result<()> {
        let Some((parent, index)) = self.place_of(child) else { return Ok(()) };
        self.heap.data_mut::<Node>(child).into_iter().for_each(|node| node.parent = None);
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
        self.heap.data_mut::<Node>(child).into_iter().for_each(|node| node.parent = Some(parent));
        let detached = old_place.map_or(Ok(()), |(old, index)| self.edit_children(old, index, None));
        detached.and(self.edit_children(parent, index, Some(child)))
    }

    fn clone_node(&mut self, original: Obj, deep: bool) -> Result<Option<Obj>> {
        let Some(node) = self.node(original) else { return Ok(None) };
        let (kind, text, attributes, children) = (node.kind, node.text.clone(), node.attributes, node.children.clone());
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
        let (text, attributes, children) = (node.text.clone(), node.attributes, node.children.clone());
        if node.kind != ELEMENT {
            out.push_str(&xml_parser::escape(&text.unwrap_or_default()));
            return self.check_size(out.len());
        }
        if let Some(name) = &text {
            out.extend(["<", name]);
            for name in self.own_keys(attributes) {
                let value = self.get(attributes, &name)?;
                out.extend([" ", &name.to_str(), "=\"", &xml_parser::escape(&self.string(&value)?), "\""]);
                self.check_size(out.len())?;
            }
            out.push_str(if children.is_empty() { " />" } else { ">" });
        }
        children.iter().try_for_each(|&child| self.nested(|vm| vm.write_node(child, out)))?;
        if let Some(name) = text.filter(|_| !children.is_empty()) {
            out.extend(["</", &name, ">"]);
        }
        self.check_size(out.len())
    }

    fn read_document(&mut self, document: Obj, mut source: &str) -> Result<Option<Fault>> {
        let (ignore_white, mut open) = (self.get_truth(document, "ignoreWhite")?, vec![(document, "")]);
        let ids = self.stored(document, "idMap").as_object().unwrap_or_else(|| self.heap.add(crate::heap::Kind::Plain));
        self.define(document, "idMap", ids, flags::HIDDEN);
        while let (false, Some(&(parent, open_name))) = (source.is_empty(), open.last()) {
            self.spend(20)?;
            let node = match xml_parser::next_token(&mut source) {
                Err(fault) => return Ok(Some(fault)),
                Ok(Token::Start { name, attributes, is_empty }) => {
                    let element = self.new_node(ELEMENT, Some(name.into()));
                    for (name, value) in attributes.into_iter().rev() {
                        if name == "id" {
                            self.define(ids, value.as_str(), element, 0);
                        }
                        self.define(self.attributes(element), name, value, 0);
                    }
                    open.extend((!is_empty).then_some((element, name)));
                    Some(element)
                }
                Ok(Token::End(name)) if open.len() > 1 && name.eq_ignore_ascii_case(open_name) => open.pop().and(None),
                Ok(Token::End(_)) => {
                    return Ok(Some(if open.len() > 1 { Fault::MissingEndTag } else { Fault::StrayEndTag }));
                }
                Ok(Token::Text(text)) if ignore_white && text.trim_matches(SPACE).is_empty() => None,
                Ok(Token::Text(text)) => Some(self.new_node(TEXT, Some(xml_parser::unescape(text).into()))),
                Ok(Token::CharacterData(text)) => Some(self.new_node(TEXT, Some(text.into()))),
                Ok(Token::Declaration(text)) => {
                    let earlier = self.stored(document, "xmlDecl").as_str().cloned().unwrap_or_default();
                    self.reserve(earlier.len())?;
                    self.define(document, "xmlDecl", format!("{earlier}{text}"), flags::HIDDEN);
                    None
                }
                Ok(Token::DocumentType(text)) => {
                    self.define(document, "docTypeDecl", text, flags::HIDDEN);
                    None
                }
                Ok(Token::Comment) => None,
            };
            node.map_or(Ok(()), |node| self.insert_node(parent, node, None))?;
        }
        Ok((open.len() > 1).then_some(Fault::MissingEndTag))
    }
}

fn parse(vm: &mut Vm, call: &Call<'_>) -> Result {
    let Some(children) = vm.node(call.this).map(|node| node.children.clone()) else { return ok(()) };
    children.into_iter().rev().try_for_each(|child| vm.detach_node(child))?;
    vm.delete(call.this, "xmlDecl");
    vm.delete(call.this, "docTypeDecl");
    let source = call.string(vm, 0)?;
    vm.reserve(source.len())?;
    let fault = vm.read_document(call.this, &source)?;
    vm.define(call.this, "status", fault.map_or(0, |fault| fault as i32), flags::HIDDEN);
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

fn node_property(vm: &mut Vm, call: &Call<'_>) -> Result {
    let property = NODE_PROPERTIES[call.variant];
    if let Some(value) = call.args.first() {
        let text = (matches!(property, "nodeName" | "nodeValue") && !value.is_undefined())
            .then(|| vm.string(value))
            .transpose()?;
        if let (Some(text), Some(node)) = (text, vm.heap.data_mut::<Node>(call.this)) {
            node.text = Some(text);
        }
        return ok(());
    }
    let place = property.ends_with("Sibling").then(|| vm.place_of(call.this)).flatten();
    let Some(node) = vm.node(call.this) else { return ok(()) };
    let name = node.text.clone().filter(|_| node.kind == ELEMENT);
    let parts =
        name.as_ref().map(|name| name.split_once(':').filter(|parts| !parts.1.is_empty()).unwrap_or(("", name)));
    let sibling = |step: isize| {
        let (parent, index) = place?;
        vm.node(parent)?.children.get(index.checked_add_signed(step)?).copied()
    };
    Ok(match property {
        "attributes" => node.attributes.into(),
        "firstChild" => Value::or_null(node.children.first().copied()),
        "lastChild" => Value::or_null(node.children.last().copied()),
        "nextSibling" => Value::or_null(sibling(1)),
        "previousSibling" => Value::or_null(sibling(-1)),
        "parentNode" => Value::or_null(node.parent),
        "nodeType" => node.kind.into(),
        "nodeName" => Value::or_null(name.clone()),
        "nodeValue" => Value::or_null(node.text.clone().filter(|_| node.kind != ELEMENT)),
        "prefix" => Value::or_null(parts.map(|parts| parts.0)),
        "localName" => Value::or_null(parts.map(|parts| parts.1)),
        "namespaceURI" => match parts.map(|parts| vm.namespace(call.this, parts.0)).transpose()? {
            Some(Value::Null) => "".into(),
            namespace => Value::or_null(namespace),
        },
        _ => {
            let (listing, children) = (node.listing, node.listing.is_none().then(|| node.children.clone()));
            let listing = listing.unwrap_or_else(|| vm.new_array(children.into_iter().flatten().map(Value::from)));
            vm.heap.data_mut::<Node>(call.this).into_iter().for_each(|node| node.listing = Some(listing));
            listing.into()
        }
    })
}
