//! Lists of nodes, and what assigning to one does to the document that it came from.

use super::edit::{Content, merge_text};
use super::node::{Node, NodeKind, Xml};
use super::query::{matching, nodes_of, only_node};
use super::selector::Selector;
use crate::{Object, Result, State, Tracer, Value, Vm};

#[derive(Default)]
pub(super) struct List {
    pub items: Vec<Xml>,
    /// The node or list that it was selected from, where new items go.
    pub target: Option<Object>,
    /// How it was selected.
    pub selector: Option<Selector>,
}

impl State for List {
    fn trace(&self, tracer: &mut Tracer) {
        tracer.mark_all(&self.items);
        tracer.mark(self.target);
        if let Some(selector) = self.selector {
            selector.trace(tracer);
        }
    }

    fn heap_bytes(&self) -> usize {
        self.items.capacity() * size_of::<Xml>()
    }
}

/// An instance of `XMLList`.
#[derive(Clone, Copy)]
pub(super) struct XmlList(pub Object);

impl From<XmlList> for Value {
    fn from(list: XmlList) -> Value {
        list.0.into()
    }
}

impl XmlList {
    pub fn new(vm: &mut Vm, list: List) -> Result<XmlList> {
        vm.check_heap(list.heap_bytes())?;
        let class = vm.class(&super::XML_LIST);
        let object = vm.new_plain(class);
        vm.set_state(object, list);
        Ok(XmlList(object))
    }

    /// A list that belongs to no document.
    pub fn detached(vm: &mut Vm, items: Vec<Xml>) -> Result<XmlList> {
        XmlList::new(vm, List { items, ..List::default() })
    }

    /// The nodes of all the values. It takes the place in its document of the last list among them.
    pub fn joined(vm: &mut Vm, values: &[Value]) -> Result<XmlList> {
        let mut joined = List::default();
        for &value in values {
            joined.items.extend(nodes_of(vm, value)?);
            if let Some(list) = value.as_object().and_then(|object| vm.state::<List>(object)) {
                joined.target = list.target;
                joined.selector = list.selector;
            }
        }
        XmlList::new(vm, joined)
    }

    pub fn of(vm: &Vm, value: Value) -> Option<XmlList> {
        value.as_object().filter(|&object| vm.state::<List>(object).is_some()).map(XmlList)
    }

    pub fn items(self, vm: &Vm) -> &[Xml] {
        vm.state::<List>(self.0).map_or(&[], |list| &list.items)
    }

    fn list(self, vm: &mut Vm) -> &mut List {
        vm.state_mut(self.0)
    }

    /// Puts nodes in place of the item at an index, or at the end.
    fn splice(self, vm: &mut Vm, index: usize, nodes: &[Xml]) -> Result<()> {
        vm.reserve(size_of_val(nodes))?;
        let length = self.items(vm).len();
        let start = index.min(length);
        if nodes.len() != 1 {
            vm.spend_on_bulk(length - start)?;
        }
        self.list(vm).items.splice(start..length.min(start + 1), nodes.iter().copied());
        Ok(())
    }

    /// The one node that a value stands for. An empty list makes the element that it found missing, so that
    /// `a.b.c = 1` works without a `b`.
    fn resolve(vm: &mut Vm, mut owner: Object) -> Result<Option<Xml>> {
        let mut missing = Vec::new();
        while let Some(list) = vm.state::<List>(owner).filter(|list| list.items.is_empty()) {
            let selector = list.selector.filter(|selector| !selector.attribute && selector.local.is_some());
            let (Some(target), Some(selector)) = (list.target, selector) else { return Ok(None) };
            vm.spend(1)?;
            missing.push(selector);
            owner = target;
        }
        if !missing.is_empty() && XmlList::of(vm, owner.into()).is_some_and(|list| list.items(vm).len() > 1) {
            return Err(vm.type_error(1089, &[]));
        }
        let Some(mut xml) = only_node(vm, owner.into()) else { return Ok(None) };
        for selector in missing.into_iter().rev() {
            if matching(vm, xml, selector)?.is_empty() {
                xml.put(vm, selector, Value::EMPTY_STRING)?;
            }
            let [only] = matching(vm, xml, selector)?[..] else { return Ok(None) };
            xml = only;
        }
        Ok(Some(xml))
    }

    /// `list.name = value`.
    pub fn put(self, vm: &mut Vm, selector: Selector, value: Value) -> Result<()> {
        if self.items(vm).len() > 1 {
            return Err(vm.type_error(1089, &[]));
        }
        let Some(xml) = XmlList::resolve(vm, self.0)? else { return Ok(()) };
        self.splice(vm, 0, &[xml])?;
        xml.put(vm, selector, value)
    }

    /// `list[index] = value`.
    pub fn put_item(self, vm: &mut Vm, index: usize, value: Value) -> Result<()> {
        let Some(&item) = self.items(vm).get(index) else { return self.push(vm, value) };
        let nodes = match Content::assigned(vm, value)? {
            content if item.kind(vm) == NodeKind::Attribute => {
                return content.into_words(vm).and_then(|words| item.set_attribute_value(vm, words));
            }
            Content::Text(text) if item.is_element(vm) => return item.set_text(vm, text),
            content => match item.parent(vm) {
                Some(parent) if let Some(position) = parent.position(vm, item)? => {
                    parent.replace(vm, position, content)?
                }
                _ => content.into_children(vm)?,
            },
        };
        self.splice(vm, index, &nodes)
    }

    /// Adds to the list, and to its document after the last item.
    fn push(self, vm: &mut Vm, value: Value) -> Result<()> {
        let last = self.items(vm).last().copied();
        let selector = match last {
            Some(last) => Selector::like(last.node(vm)),
            None => self.list(vm).selector,
        };
        let parent = match self.list(vm).target {
            Some(target) => match XmlList::resolve(vm, target)? {
                Some(parent) if parent.is_element(vm) => Some(parent),
                _ => return Ok(()),
            },
            None => None,
        };
        if let Some((parent, selector)) = parent.zip(selector).filter(|(_, selector)| selector.attribute) {
            if matching(vm, parent, selector)?.is_empty() {
                let words = Content::assigned(vm, value)?.into_words(vm)?;
                let attribute = parent.put_attribute(vm, selector, words)?;
                self.splice(vm, usize::MAX, attribute.as_slice())?;
            }
            return Ok(());
        }

        let content = if parent.is_some() { Content::assigned(vm, value) } else { Content::of(vm, value) }?;
        let nodes = match (content, selector.and_then(|selector| selector.new_name(vm))) {
            (Content::Text(text), Some(name)) => {
                let element = Xml::new(vm, Node::element(name))?;
                element.set_text(vm, text)?;
                vec![element]
            }
            (Content::Nodes(nodes), _) if parent.is_none() => nodes,
            (content, _) => content.into_children(vm)?,
        };
        if let Some(parent) = parent {
            let position = last.map_or(Ok(None), |last| parent.position(vm, last))?;
            parent.insert(vm, position.map_or(usize::MAX, |position| position + 1), Content::Nodes(nodes.clone()))?;
        }
        self.splice(vm, usize::MAX, &nodes)
    }

    /// `delete list[index]`.
    pub fn delete_item(self, vm: &mut Vm, index: usize) -> Result<()> {
        let Some(&item) = self.items(vm).get(index) else { return Ok(()) };
        self.splice(vm, index, &[])?;
        item.parent(vm).map_or(Ok(()), |parent| parent.remove(vm, &[item]))
    }

    pub fn normalize(self, vm: &mut Vm) -> Result<()> {
        let mut items = nodes_of(vm, self)?;
        for xml in merge_text(vm, &mut items, |text| text.is_empty())? {
            if let Some(parent) = xml.parent(vm) {
                parent.remove(vm, &[xml])?;
            }
        }
        for xml in &items {
            xml.normalize(vm)?;
        }
        self.list(vm).items = items;
        Ok(())
    }

    pub fn deep_copy(self, vm: &mut Vm) -> Result<XmlList> {
        let items = nodes_of(vm, self)?.into_iter().map(|xml| xml.deep_copy(vm)).collect::<Result<_>>()?;
        let List { target, selector, .. } = *self.list(vm);
        XmlList::new(vm, List { items, target, selector })
    }
}
