//! The nodes of an `XMLDocument`, and their links.

use super::{ELEMENT, XML_NODE};
use crate::{Object, Result, Str, Value, Vm};

/// The slots that hold other nodes.
#[derive(Clone, Copy)]
pub(super) enum Link {
    Parent,
    FirstChild,
    LastChild,
    Previous,
    Next,
}

pub(super) mod slot {
    pub const TYPE: u32 = 5;
    pub const NAME: u32 = 6;
    pub const VALUE: u32 = 7;
    /// This and the next are made on first use.
    pub const ATTRIBUTES: u32 = 8;
    pub const CHILDREN: u32 = 9;
}

/// An `XMLNode`.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Node(pub Object);

impl Node {
    /// The text is an element's name, or another node's value.
    pub fn new(vm: &mut Vm, node_type: u32, text: Value) -> Result<Node> {
        vm.spend(8)?;
        vm.check_heap(0)?;
        let class = vm.class(&XML_NODE);
        let node = Node(vm.allocate(class)?);
        node.initialize(vm, node_type, text)?;
        Ok(node)
    }

    pub fn initialize(self, vm: &mut Vm, node_type: u32, text: Value) -> Result<()> {
        vm.set_slot(self.0, slot::TYPE, node_type)?;
        vm.set_slot(self.0, if node_type == ELEMENT { slot::NAME } else { slot::VALUE }, text)
    }

    pub fn node_type(self, vm: &Vm) -> u32 {
        vm.slot(self.0, slot::TYPE).as_index().unwrap_or(0)
    }

    pub fn name(self, vm: &Vm) -> Option<Str> {
        vm.slot(self.0, slot::NAME).as_string()
    }

    pub fn link(self, vm: &Vm, link: Link) -> Option<Node> {
        vm.slot(self.0, link as u32).as_object().map(Node)
    }

    fn set_link(self, vm: &mut Vm, link: Link, other: Option<Node>) -> Result<()> {
        vm.set_slot(self.0, link as u32, other.map(|node| node.0))
    }

    /// The node, and all that one kind of link leads on to.
    pub fn chain(self, vm: &mut Vm, link: Link) -> Result<Vec<Node>> {
        let mut nodes = vec![self];
        while let Some(next) = nodes.last().and_then(|node| node.link(vm, link)) {
            vm.spend(1)?;
            vm.check_heap(size_of_val(&nodes[..]))?;
            nodes.push(next);
        }
        Ok(nodes)
    }

    pub fn children(self, vm: &mut Vm) -> Result<Vec<Node>> {
        self.link(vm, Link::FirstChild).map_or(Ok(Vec::new()), |first| first.chain(vm, Link::Next))
    }

    /// `childNodes`: always the same array, which later changes keep up to date.
    pub fn child_array(self, vm: &mut Vm) -> Result<Value> {
        if vm.slot(self.0, slot::CHILDREN).is_null() {
            let children: Vec<Value> = self.children(vm)?.iter().map(|child| child.0.into()).collect();
            let array = vm.new_array(children);
            vm.set_slot(self.0, slot::CHILDREN, array)?;
        }
        Ok(vm.slot(self.0, slot::CHILDREN))
    }

    /// Changes `childNodes`, if it has been made, at a child or else at the end.
    fn splice_child_array(self, vm: &mut Vm, at: Option<Node>, removed: u32, added: &[Value]) -> Result<()> {
        let array = vm.slot(self.0, slot::CHILDREN);
        let Some(array) = vm.array_mut(array) else { return Ok(()) };
        let found = at.and_then(|node| array.entries().find(|&(_, value)| value == node.0.into()));
        let (index, removed) = found.map_or((array.len(), 0), |(index, _)| (index, removed));
        let searched = if at.is_some() { index as usize } else { 0 };
        let moved = if array.len() < u32::MAX { array.splice(index, removed, added) } else { 0 };
        vm.spend_on_bulk(searched + moved)
    }

    pub fn attributes(self, vm: &mut Vm) -> Result<Value> {
        if vm.slot(self.0, slot::ATTRIBUTES).is_null() {
            let attributes = vm.new_object();
            vm.set_slot(self.0, slot::ATTRIBUTES, attributes)?;
        }
        Ok(vm.slot(self.0, slot::ATTRIBUTES))
    }

    fn attribute_values(self, vm: &mut Vm) -> Result<Vec<(Value, Value)>> {
        vm.slot(self.0, slot::ATTRIBUTES).as_object().map_or(Ok(Vec::new()), |object| vm.enumerate(object))
    }

    pub fn attribute_texts(self, vm: &mut Vm) -> Result<Vec<(String, String)>> {
        let mut texts = Vec::new();
        for (name, value) in self.attribute_values(vm)? {
            let (name, value) = (vm.to_text(name)?, vm.to_text(value)?);
            vm.reserve(name.len() + value.len())?;
            texts.push((name, value));
        }
        Ok(texts)
    }

    pub fn set_attribute(self, vm: &mut Vm, name: Value, value: Value) -> Result<()> {
        let key = vm.to_key(name)?;
        if let Some(attributes) = self.attributes(vm)?.as_object() {
            vm.define_dynamic(attributes, key, value);
        }
        Ok(())
    }

    /// Makes two children neighbours. In place of either stands that end of the list.
    fn join(self, vm: &mut Vm, left: Option<Node>, right: Option<Node>) -> Result<()> {
        match left {
            Some(left) => left.set_link(vm, Link::Next, right)?,
            None => self.set_link(vm, Link::FirstChild, right)?,
        }
        match right {
            Some(right) => right.set_link(vm, Link::Previous, left),
            None => self.set_link(vm, Link::LastChild, left),
        }
    }

    pub fn remove(self, vm: &mut Vm) -> Result<()> {
        if let Some(parent) = self.link(vm, Link::Parent) {
            parent.join(vm, self.link(vm, Link::Previous), self.link(vm, Link::Next))?;
            parent.splice_child_array(vm, Some(self), 1, &[])?;
        }
        [Link::Parent, Link::Previous, Link::Next].into_iter().try_for_each(|link| self.set_link(vm, link, None))
    }

    /// Moves a node to before a child, or else to the end.
    pub fn insert(self, vm: &mut Vm, node: Node, before: Option<Node>) -> Result<()> {
        if before.is_some_and(|before| before == node || before.link(vm, Link::Parent) != Some(self)) {
            return Ok(());
        }
        let has_children = node.link(vm, Link::FirstChild).is_some();
        if node == self || (has_children && self.chain(vm, Link::Parent)?.contains(&node)) {
            return Err(vm.plain_error(1118, &[]));
        }
        node.remove(vm)?;
        let previous = before.map_or(self.link(vm, Link::LastChild), |before| before.link(vm, Link::Previous));
        self.join(vm, previous, Some(node))?;
        self.join(vm, Some(node), before)?;
        node.set_link(vm, Link::Parent, Some(self))?;
        self.splice_child_array(vm, before, 0, &[node.0.into()])
    }

    pub fn copy(self, vm: &mut Vm, is_deep: bool) -> Result<Node> {
        let root = self.bare_copy(vm)?;
        let mut unfilled = if is_deep { vec![(self, root)] } else { Vec::new() };
        while let Some((original, copy)) = unfilled.pop() {
            for child in original.children(vm)? {
                let child_copy = child.bare_copy(vm)?;
                copy.insert(vm, child_copy, None)?;
                unfilled.push((child, child_copy));
            }
        }
        Ok(root)
    }

    fn bare_copy(self, vm: &mut Vm) -> Result<Node> {
        let copy = Node::new(vm, self.node_type(vm), Value::NULL)?;
        for slot in [slot::NAME, slot::VALUE] {
            vm.set_slot(copy.0, slot, vm.slot(self.0, slot))?;
        }
        for (name, value) in self.attribute_values(vm)? {
            copy.set_attribute(vm, name, value)?;
        }
        Ok(copy)
    }
}
