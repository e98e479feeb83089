//! Changing an element's attributes and children.
//!
//! A listener or a `toString` may change the element at any step, so no position is trusted after either has run.

use acetate_script::StrView;
use rustc_hash::FxHashSet;

use super::list::XmlList;
use super::node::{Node, NodeKind, Xml};
use super::print::node_string;
use super::query::{matching, nodes_of, only_node};
use super::selector::Selector;
use crate::{Key, Result, Str, Value, Vm};

/// What is assigned.
pub(super) enum Content {
    Text(Str),
    Nodes(Vec<Xml>),
}

impl Content {
    /// The value's own nodes, or else its string.
    pub fn of(vm: &mut Vm, value: Value) -> Result<Content> {
        if vm.is_xml(value) { nodes_of(vm, value).map(Content::Nodes) } else { vm.to_string(value).map(Content::Text) }
    }

    /// Like [`Content::of`], but a lone text node or attribute is its string too.
    pub fn assigned(vm: &mut Vm, value: Value) -> Result<Content> {
        match only_node(vm, value) {
            Some(xml) if xml.is_plain_text(vm) => Ok(Content::Text(xml.node(vm).value)),
            _ => Content::of(vm, value),
        }
    }

    pub fn copied(mut self, vm: &mut Vm) -> Result<Content> {
        if let Content::Nodes(nodes) = &mut self {
            for xml in nodes {
                *xml = xml.deep_copy(vm)?;
            }
        }
        Ok(self)
    }

    /// As nodes that can be children.
    pub fn into_children(self, vm: &mut Vm) -> Result<Vec<Xml>> {
        let as_child = |xml: Xml| match xml.kind(vm) {
            NodeKind::Attribute => Xml::new(vm, Node::text(xml.node(vm).value)),
            _ => Ok(xml),
        };
        match self {
            Content::Nodes(nodes) => nodes.into_iter().map(as_child).collect(),
            Content::Text(text) => Ok(vec![Xml::new(vm, Node::text(text))?]),
        }
    }

    /// As the value of an attribute, in which spaces part the items of a list.
    pub fn into_words(self, vm: &mut Vm) -> Result<Str> {
        let nodes = match self {
            Content::Text(text) => return Ok(text),
            Content::Nodes(nodes) => nodes,
        };
        let space = vm.intern(" ");
        let mut words = Str::EMPTY;
        for (index, xml) in nodes.into_iter().enumerate() {
            if index > 0 {
                words = vm.concat(words, space)?;
            }
            words = node_string(vm, xml).and_then(|word| vm.concat(words, word))?;
        }
        Ok(words)
    }
}

impl Xml {
    pub fn local_name(self, vm: &mut Vm) -> Option<Str> {
        self.node(vm).name.map(|name| vm.key_string(name.local))
    }

    /// Puts nodes in place of `count` children, which it returns. As in Flash, the new ones also stay among the
    /// children of any earlier parent.
    fn splice(self, vm: &mut Vm, index: usize, count: usize, nodes: &[Xml]) -> Result<Vec<Xml>> {
        for &xml in nodes {
            if xml == self || (xml.is_element(vm) && self.lineage(vm)?.contains(&xml)) {
                return Err(vm.type_error(1118, &[]));
            }
        }
        let length = self.child_count(vm);
        let start = index.min(length);
        vm.reserve(size_of_val(nodes))?;
        vm.spend(nodes.len() + (length - start) / 32)?;
        let range = start..length.min(start + count);
        let removed: Vec<Xml> = self.node_mut(vm).children.splice(range, nodes.iter().copied()).collect();
        for xml in &removed {
            xml.node_mut(vm).parent = None;
        }
        for xml in nodes {
            xml.node_mut(vm).parent = Some(self);
        }
        Ok(removed)
    }

    pub fn insert(self, vm: &mut Vm, index: usize, content: Content) -> Result<()> {
        self.replace_some(vm, index, 0, content).map(drop)
    }

    /// Replaces a child, or adds to them if there is none at the index. Returns the new ones.
    pub fn replace(self, vm: &mut Vm, index: usize, content: Content) -> Result<Vec<Xml>> {
        self.replace_some(vm, index, 1, content)
    }

    fn replace_some(self, vm: &mut Vm, index: usize, count: usize, content: Content) -> Result<Vec<Xml>> {
        if !self.is_element(vm) {
            return Ok(Vec::new());
        }
        let is_string = matches!(content, Content::Text(_));
        let nodes = content.into_children(vm)?;
        let mut old = self.splice(vm, index, count, &nodes)?.pop();
        for &xml in &nodes {
            match old.take() {
                old if is_string => xml.notify(vm, "textSet", xml.node(vm).value, old.map(|it| it.node(vm).value))?,
                Some(old) => self.notify(vm, "nodeChanged", xml, old)?,
                None => self.notify(vm, "nodeAdded", xml, Value::NULL)?,
            }
        }
        if let Some(old) = old {
            self.notify(vm, "nodeRemoved", old, Value::NULL)?;
        }
        Ok(nodes)
    }

    /// Takes out attributes or children.
    pub fn remove(self, vm: &mut Vm, parts: &[Xml]) -> Result<()> {
        if parts.is_empty() {
            return Ok(());
        }
        vm.spend(parts.len() + (self.child_count(vm) + self.node(vm).attributes.len()) / 16)?;
        let doomed: FxHashSet<_> = parts.iter().map(|part| part.0).collect();
        let node = self.node_mut(vm);
        node.attributes.retain(|attribute| !doomed.contains(&attribute.0));
        node.children.retain(|child| !doomed.contains(&child.0));
        for &part in parts {
            part.node_mut(vm).parent = None;
            match part.kind(vm) {
                NodeKind::Attribute => {
                    let name = part.local_name(vm);
                    self.notify(vm, "attributeRemoved", name, part.node(vm).value)?;
                }
                NodeKind::Element => self.notify(vm, "nodeRemoved", part, Value::NULL)?,
                _ => {}
            }
        }
        Ok(())
    }

    /// `delete xml.name`.
    pub fn delete(self, vm: &mut Vm, selector: Selector) -> Result<()> {
        let parts = matching(vm, self, selector)?;
        self.remove(vm, &parts)
    }

    /// Takes out all that matches but the first, which it returns.
    pub fn keep_first(self, vm: &mut Vm, selector: Selector) -> Result<Option<Xml>> {
        let mut others = matching(vm, self, selector)?;
        let first = others.first().copied();
        others.retain(|&other| Some(other) != first);
        self.remove(vm, &others)?;
        Ok(first)
    }

    /// `xml.name = value`.
    pub fn put(self, vm: &mut Vm, selector: Selector, value: Value) -> Result<()> {
        if !self.is_element(vm) {
            return Ok(());
        }
        let content = Content::assigned(vm, value)?;
        if selector.attribute {
            let words = content.into_words(vm)?;
            return self.put_attribute(vm, selector, words).map(drop);
        }
        if selector.local.is_some_and(|local| !is_name(vm, local)) {
            return Ok(());
        }
        let content = content.copied(vm)?;
        let first = self.keep_first(vm, selector)?;
        if let (Content::Text(text), Some(name)) = (&content, selector.new_name(vm)) {
            let element = first.map_or_else(|| self.add(vm, Node::element(name)), Ok)?;
            if first.is_none() {
                self.notify(vm, "nodeAdded", element, Value::NULL)?;
            }
            return element.set_text(vm, *text);
        }
        let index = first.map_or(Ok(None), |first| self.position(vm, first))?;
        self.replace(vm, index.unwrap_or(usize::MAX), content).map(drop)
    }

    /// Makes a string all that an element holds.
    pub fn set_text(self, vm: &mut Vm, text: Str) -> Result<()> {
        self.keep_first(vm, Selector::CHILDREN)?;
        if vm.view(text).is_empty() {
            return self.replace(vm, 0, Content::Nodes(Vec::new())).map(drop);
        }
        self.replace(vm, 0, Content::Text(text)).map(drop)
    }

    /// Sets an attribute, and returns it.
    pub fn put_attribute(self, vm: &mut Vm, selector: Selector, value: Str) -> Result<Option<Xml>> {
        if let Some(attribute) = self.keep_first(vm, selector)? {
            attribute.set_attribute_value(vm, value)?;
            return Ok(Some(attribute));
        }
        let Some(name) = selector.new_name(vm) else { return Ok(None) };
        let attribute = self.add(vm, Node::new(NodeKind::Attribute, Some(name), value))?;
        let name = attribute.local_name(vm);
        self.notify(vm, "attributeAdded", name, value)?;
        Ok(Some(attribute))
    }

    pub fn set_attribute_value(self, vm: &mut Vm, value: Str) -> Result<()> {
        let old = std::mem::replace(&mut self.node_mut(vm).value, value);
        let name = self.local_name(vm);
        self.parent(vm).map_or(Ok(()), |parent| parent.notify(vm, "attributeChanged", name, old))
    }

    /// `appendChild`. Flash wraps a string in an element like the last child, if that is one.
    pub fn append(self, vm: &mut Vm, value: Value) -> Result<()> {
        let content =
            if XmlList::of(vm, value).is_some() { Content::of(vm, value) } else { Content::assigned(vm, value) }?;
        let last = self.node(vm).children.last().filter(|last| last.is_element(vm) && !vm.is_xml(value));
        match (content, last.and_then(|last| last.node(vm).name)) {
            (Content::Text(text), Some(name)) => {
                let element = Xml::new(vm, Node::element(name))?;
                self.insert(vm, usize::MAX, Content::Nodes(vec![element]))?;
                element.set_text(vm, text)
            }
            (content, _) => self.insert(vm, usize::MAX, content),
        }
    }

    /// Joins neighbouring text, and drops what is blank, in the whole subtree.
    pub fn normalize(self, vm: &mut Vm) -> Result<()> {
        self.walk(vm, |vm, xml| {
            let mut children = xml.node(vm).children.clone();
            let dropped = merge_text(vm, &mut children, |text| super::trim(text).is_empty())?;
            xml.remove(vm, &dropped)?;
            Ok(true)
        })
    }
}

pub(super) fn is_name(vm: &Vm, key: Key) -> bool {
    key.value().as_string().is_some_and(|name| vm.is_xml_name(name))
}

/// Moves each run of text into its first node. Takes out and returns the others, and the blank ones.
pub(super) fn merge_text(vm: &mut Vm, nodes: &mut Vec<Xml>, is_blank: fn(StrView<'_>) -> bool) -> Result<Vec<Xml>> {
    let runs: Vec<&[Xml]> = nodes.chunk_by(|one, next| one.kind(vm).is_text() && next.kind(vm).is_text()).collect();
    let mut kept = Vec::new();
    let mut dropped = Vec::new();
    for (&first, rest) in runs.into_iter().filter_map(<[Xml]>::split_first) {
        let mut text = first.node(vm).value;
        for next in rest {
            text = vm.concat(text, next.node(vm).value)?;
        }
        first.node_mut(vm).value = text;
        dropped.extend(rest);
        vm.spend_on_bulk(vm.view(text).len())?;
        let is_blank = first.kind(vm).is_text() && is_blank(vm.view(text));
        if is_blank { &mut dropped } else { &mut kept }.push(first);
    }
    *nodes = kept;
    Ok(dropped)
}
