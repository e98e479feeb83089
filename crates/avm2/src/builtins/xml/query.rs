//! Finding and comparing nodes. All of it works alike on one node and on a list.

use rustc_hash::FxHashMap;

use super::list::{List, XmlList};
use super::node::{Node, NodeKind, Xml};
use super::print::node_string;
use super::selector::Selector;
use crate::{Object, Result, Value, Vm};

/// The node that a value is, or those that it lists.
pub(super) fn nodes_of(vm: &mut Vm, value: impl Into<Value>) -> Result<Vec<Xml>> {
    let value = value.into();
    let nodes = match XmlList::of(vm, value) {
        Some(list) => list.items(vm).to_vec(),
        None => Vec::from_iter(Xml::of(vm, value)),
    };
    vm.spend(nodes.len() / 4)?;
    Ok(nodes)
}

/// The node that a value is, or the only one that it lists.
pub(super) fn only_node(vm: &Vm, value: Value) -> Option<Xml> {
    match XmlList::of(vm, value).map(|list| list.items(vm)) {
        Some(&[only]) => Some(only),
        _ => Xml::of(vm, value),
    }
}

/// Adds the attributes or the children of a node that match.
pub(super) fn collect(vm: &mut Vm, xml: Xml, selector: Selector, found: &mut Vec<Xml>) -> Result<()> {
    let node = xml.node(vm);
    let candidates = if selector.attribute { &node.attributes } else { &node.children };
    found.extend(candidates.iter().filter(|candidate| selector.matches(vm, candidate.node(vm))));
    vm.spend(1 + candidates.len())?;
    vm.check_heap(size_of_val(&found[..]))
}

/// The attributes or the children of a node that match.
pub(super) fn matching(vm: &mut Vm, xml: Xml, selector: Selector) -> Result<Vec<Xml>> {
    let mut found = Vec::new();
    collect(vm, xml, selector, &mut found)?;
    Ok(found)
}

/// `owner.name`, for a name that is no index.
pub(super) fn select(vm: &mut Vm, owner: Object, selector: Selector) -> Result<XmlList> {
    select_where(vm, owner, selector, |_| true)
}

pub(super) fn select_where(
    vm: &mut Vm,
    owner: Object,
    selector: Selector,
    is_wanted: impl Fn(&Node) -> bool,
) -> Result<XmlList> {
    let mut list = List { items: Vec::new(), target: Some(owner), selector: Some(selector) };
    for xml in nodes_of(vm, owner)? {
        let before = list.items.len();
        collect(vm, xml, selector, &mut list.items)?;
        if list.items.len() > before {
            list.target = Some(xml.0);
        }
    }
    list.items.retain(|item| is_wanted(item.node(vm)));
    XmlList::new(vm, list)
}

/// `owner..name`.
pub(super) fn descendants(vm: &mut Vm, owner: Object, selector: Selector) -> Result<XmlList> {
    let mut found = Vec::new();
    for root in nodes_of(vm, owner)? {
        root.walk(vm, |vm, xml| {
            if selector.attribute {
                collect(vm, xml, selector, &mut found)?;
            } else if xml != root && selector.matches(vm, xml.node(vm)) {
                vm.check_heap(size_of_val(&found[..]))?;
                found.push(xml);
            }
            Ok(true)
        })?;
    }
    XmlList::detached(vm, found)
}

/// `name in owner`.
pub(super) fn has(vm: &mut Vm, owner: Object, selector: Selector) -> Result<bool> {
    if let Some(index) = selector.index() {
        return Ok(item(vm, owner, index).is_some());
    }
    for xml in nodes_of(vm, owner)? {
        if !matching(vm, xml, selector)?.is_empty() {
            return Ok(true);
        }
    }
    Ok(false)
}

/// `owner[index]`. A node is a list of itself.
pub(super) fn item(vm: &Vm, owner: Object, index: usize) -> Option<Xml> {
    match XmlList::of(vm, owner.into()) {
        Some(list) => list.items(vm).get(index).copied(),
        None => Xml::of(vm, owner.into()).filter(|_| index == 0),
    }
}

pub(super) fn have_simple_content(vm: &mut Vm, nodes: &[Xml]) -> Result<bool> {
    match *nodes {
        [only] => only.has_simple_content(vm),
        _ => Ok(!nodes.iter().any(|xml| xml.is_element(vm))),
    }
}

pub(super) fn have_complex_content(vm: &mut Vm, nodes: &[Xml]) -> Result<bool> {
    match *nodes {
        [only] => only.has_complex_content(vm),
        _ => Ok(nodes.iter().any(|xml| xml.is_element(vm))),
    }
}

/// `list == other`.
pub(super) fn list_equals(vm: &mut Vm, list: XmlList, other: Value) -> Result<bool> {
    let items = nodes_of(vm, list)?;
    if XmlList::of(vm, other).is_none() {
        return match items[..] {
            [] => Ok(other.is_undefined()),
            [only] => vm.equals(only.into(), other),
            _ => Ok(false),
        };
    }
    let others = nodes_of(vm, other)?;
    if items.len() != others.len() {
        return Ok(false);
    }
    for (one, other) in items.into_iter().zip(others) {
        if !vm.equals(one.into(), other.into())? {
            return Ok(false);
        }
    }
    Ok(true)
}

/// `xml == other`, unless the ordinary rules apply.
pub(super) fn node_equals(vm: &mut Vm, xml: Xml, other: Value) -> Result<Option<bool>> {
    if let Some(list) = XmlList::of(vm, other) {
        return list_equals(vm, list, xml.into()).map(Some);
    }
    let is_string = |vm: &Vm, xml: Xml| xml.kind(vm).is_text() || xml.kind(vm) == NodeKind::Attribute;
    let other_text = match Xml::of(vm, other) {
        Some(other) if is_string(vm, xml) && other.has_simple_content(vm)? => node_string(vm, other)?,
        Some(other) if is_string(vm, other) && xml.has_simple_content(vm)? => node_string(vm, other)?,
        Some(other) => return trees_equal(vm, xml, other).map(Some),
        None if xml.has_simple_content(vm)? => vm.to_string(other)?,
        None => return Ok(None),
    };
    let text = node_string(vm, xml)?;
    vm.equals(text.into(), other_text.into()).map(Some)
}

/// Whether two subtrees are alike, but for prefixes and the order of attributes.
pub(super) fn trees_equal(vm: &mut Vm, one: Xml, other: Xml) -> Result<bool> {
    let mut pairs = vec![(one, other)];
    while let Some((one, other)) = pairs.pop() {
        if one == other {
            continue;
        }
        if !vm.equals(one.node(vm).value.into(), other.node(vm).value.into())? {
            return Ok(false);
        }
        let one = one.node(vm);
        let other = other.node(vm);
        let shape = |node: &Node| (node.name, node.attributes.len(), node.children.len());
        if shape(one) != shape(other) || (one.kind != other.kind && !(one.kind.is_text() && other.kind.is_text())) {
            return Ok(false);
        }
        let by_name: FxHashMap<_, _> = other.attributes.iter().map(|&it| (it.node(vm).name, it)).collect();
        for &attribute in &one.attributes {
            let Some(&namesake) = by_name.get(&attribute.node(vm).name) else { return Ok(false) };
            pairs.push((attribute, namesake));
        }
        pairs.extend(one.children.iter().copied().zip(other.children.iter().copied()));
        vm.spend(1 + one.attributes.len() + one.children.len())?;
        vm.check_heap(size_of_val(&pairs[..]))?;
    }
    Ok(true)
}
