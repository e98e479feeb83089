//! The nodes of a document.

use super::namespaces::Declaration;
use super::settings::Settings;
use crate::{Key, Object, Result, State, Str, Tracer, Value, Vm};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum NodeKind {
    Element,
    Attribute,
    Text,
    /// Text that is written back as the CDATA section that it was.
    CharacterData,
    Comment,
    Instruction,
}

impl NodeKind {
    pub fn is_text(self) -> bool {
        matches!(self, NodeKind::Text | NodeKind::CharacterData)
    }

    /// Whether it is left out of an element's text.
    pub fn is_remark(self) -> bool {
        matches!(self, NodeKind::Comment | NodeKind::Instruction)
    }
}

/// A node's name. It has no prefix: Flash looks one up by the URI whenever it needs one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct NodeName {
    /// Interned.
    pub uri: Str,
    pub local: Key,
}

pub(super) struct Node {
    pub kind: NodeKind,
    pub name: Option<NodeName>,
    pub value: Str,
    pub parent: Option<Xml>,
    pub attributes: Vec<Xml>,
    pub children: Vec<Xml>,
    pub declarations: Vec<Declaration>,
    /// The function that hears of changes here and below.
    pub listener: Option<Object>,
}

static BLANK: Node = Node::text(Str::EMPTY);

impl Node {
    pub const fn new(kind: NodeKind, name: Option<NodeName>, value: Str) -> Node {
        Node {
            kind,
            name,
            value,
            parent: None,
            attributes: Vec::new(),
            children: Vec::new(),
            declarations: Vec::new(),
            listener: None,
        }
    }

    pub const fn text(value: Str) -> Node {
        Node::new(NodeKind::Text, None, value)
    }

    pub const fn element(name: NodeName) -> Node {
        Node::new(NodeKind::Element, Some(name), Str::EMPTY)
    }

    pub fn uri(&self) -> Str {
        self.name.map_or(Str::EMPTY, |name| name.uri)
    }
}

impl Default for Node {
    fn default() -> Node {
        Node::text(Str::EMPTY)
    }
}

impl State for Node {
    fn trace(&self, tracer: &mut Tracer) {
        tracer.mark(self.name.map(|name| name.local.value()));
        tracer.mark_all(&[self.uri(), self.value]);
        tracer.mark(self.parent);
        tracer.mark(self.listener);
        tracer.mark_all(&self.attributes);
        tracer.mark_all(&self.children);
        for declaration in &self.declarations {
            tracer.mark_all(&[declaration.prefix, declaration.uri]);
        }
    }

    fn heap_bytes(&self) -> usize {
        (self.attributes.capacity() + self.children.capacity()) * size_of::<Xml>()
            + self.declarations.capacity() * size_of::<Declaration>()
    }
}

/// An instance of `XML`, which is one node.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Xml(pub Object);

impl From<Xml> for Value {
    fn from(xml: Xml) -> Value {
        xml.0.into()
    }
}

impl Xml {
    /// What making a node costs, in instructions.
    const PRICE: usize = 8;

    pub fn new(vm: &mut Vm, node: Node) -> Result<Xml> {
        vm.spend(Xml::PRICE)?;
        vm.check_heap(size_of::<Node>())?;
        let class = vm.class(&super::XML);
        let object = vm.new_plain(class);
        vm.set_state(object, node);
        Ok(Xml(object))
    }

    pub fn of(vm: &Vm, value: Value) -> Option<Xml> {
        value.as_object().filter(|&object| vm.state::<Node>(object).is_some()).map(Xml)
    }

    /// `XML.prototype` has no node, and reads as empty text.
    pub fn node(self, vm: &Vm) -> &Node {
        vm.state(self.0).unwrap_or(&BLANK)
    }

    pub fn node_mut(self, vm: &mut Vm) -> &mut Node {
        vm.state_mut(self.0)
    }

    pub fn kind(self, vm: &Vm) -> NodeKind {
        self.node(vm).kind
    }

    pub fn is_element(self, vm: &Vm) -> bool {
        self.kind(vm) == NodeKind::Element
    }

    /// Whether assigning it assigns its string.
    pub fn is_plain_text(self, vm: &Vm) -> bool {
        matches!(self.kind(vm), NodeKind::Text | NodeKind::Attribute)
    }

    pub fn parent(self, vm: &Vm) -> Option<Xml> {
        self.node(vm).parent
    }

    pub fn child(self, vm: &Vm, index: usize) -> Option<Xml> {
        self.node(vm).children.get(index).copied()
    }

    pub fn child_count(self, vm: &Vm) -> usize {
        self.node(vm).children.len()
    }

    /// Where a node is among the children.
    pub fn position(self, vm: &mut Vm, child: Xml) -> Result<Option<usize>> {
        let position = self.node(vm).children.iter().position(|&other| other == child);
        vm.spend_on_bulk(position.unwrap_or(self.child_count(vm)))?;
        Ok(position)
    }

    /// The node, its parent, and so on.
    pub fn lineage(self, vm: &mut Vm) -> Result<Vec<Xml>> {
        let lineage: Vec<Xml> = std::iter::successors(Some(self), |xml| xml.parent(vm)).collect();
        vm.spend(lineage.len())?;
        Ok(lineage)
    }

    /// Adds a new node after the other attributes or children, and tells nobody.
    pub fn add(self, vm: &mut Vm, node: Node) -> Result<Xml> {
        let is_attribute = node.kind == NodeKind::Attribute;
        let added = Xml::new(vm, Node { parent: Some(self), ..node })?;
        let parent = self.node_mut(vm);
        if is_attribute { &mut parent.attributes } else { &mut parent.children }.push(added);
        Ok(added)
    }

    pub fn has_complex_content(self, vm: &mut Vm) -> Result<bool> {
        let first_element = self.node(vm).children.iter().position(|child| child.is_element(vm));
        vm.spend(first_element.unwrap_or(self.child_count(vm)))?;
        Ok(first_element.is_some())
    }

    pub fn has_simple_content(self, vm: &mut Vm) -> Result<bool> {
        Ok(!self.kind(vm).is_remark() && !self.has_complex_content(vm)?)
    }

    /// A copy of the whole subtree, without a parent. It lacks the comments and instructions that the settings ignore.
    pub fn deep_copy(self, vm: &mut Vm) -> Result<Xml> {
        let settings: Settings = *vm.shared();
        let is_ignored = |kind| match kind {
            NodeKind::Comment => settings.ignore_comments,
            NodeKind::Instruction => settings.ignore_instructions,
            _ => false,
        };
        let root = self.bare_copy(vm).and_then(|node| Xml::new(vm, node))?;
        let mut unfilled = vec![(self, root)];
        while let Some((original, copy)) = unfilled.pop() {
            let node = original.node(vm);
            for part in [&node.attributes[..], &node.children[..]].concat() {
                if is_ignored(part.kind(vm)) {
                    vm.spend(1)?;
                    continue;
                }
                let part_copy = part.bare_copy(vm).and_then(|node| copy.add(vm, node))?;
                unfilled.push((part, part_copy));
            }
        }
        Ok(root)
    }

    fn bare_copy(self, vm: &mut Vm) -> Result<Node> {
        vm.spend_on_bulk(self.node(vm).declarations.len())?;
        let node = self.node(vm);
        Ok(Node { declarations: node.declarations.clone(), ..Node::new(node.kind, node.name, node.value) })
    }

    /// Visits the node and all below it in document order, attributes aside. The children of a node are read after
    /// its visit, which may also say to pass them over.
    pub fn walk(self, vm: &mut Vm, mut visit: impl FnMut(&mut Vm, Xml) -> Result<bool>) -> Result<()> {
        let mut unvisited = vec![self];
        while let Some(xml) = unvisited.pop() {
            if visit(vm, xml)? {
                vm.spend(1 + xml.child_count(vm))?;
                unvisited.extend(xml.node(vm).children.iter().rev());
                vm.check_heap(size_of_val(&unvisited[..]))?;
            }
        }
        Ok(())
    }
}
