//! The methods of one node. A list has them too, if it has just one item.

use super::edit::{Content, is_name};
use super::namespaces::{Declaration, read_namespace};
use super::node::{NodeKind, NodeName, Xml};
use super::query::only_node;
use super::selector::Selector;
use crate::{Args, Key, Member, Name, Namespace, Object, Result, Str, Value, Vm, native};

macro_rules! methods {
    ($($name:literal $signature:literal $function:ident;)*) => {
        &[$(native(concat!("AS3 prototype ", $name, $signature), |vm, this, args| {
            let xml = receiver(vm, this, $name)?;
            $function(vm, xml, args)
        })),*]
    };
}

pub(super) const OF_ONE_NODE: &[Member] = methods! {
    "addNamespace" "(namespace): XML" add_namespace;
    "appendChild" "(child): XML" append_child;
    "childIndex" "(): int" child_index;
    "inScopeNamespaces" "(): Array" in_scope_namespaces;
    "insertChildAfter" "(sibling, child)" insert_child_after;
    "insertChildBefore" "(sibling, child)" insert_child_before;
    "localName" "(): Object" local_name;
    "name" "(): Object" name;
    "namespace" "(prefix = null)" namespace;
    "namespaceDeclarations" "(): Array" namespace_declarations;
    "nodeKind" "(): String" node_kind;
    "prependChild" "(child): XML" prepend_child;
    "removeNamespace" "(namespace): XML" remove_namespace;
    "replace" "(name, value): XML" replace;
    "setChildren" "(value): XML" set_children;
    "setLocalName" "(name): void" set_local_name;
    "setName" "(name): void" set_name;
    "setNamespace" "(namespace): void" set_namespace;
};

fn receiver(vm: &mut Vm, this: Object, method: &str) -> Result<Xml> {
    only_node(vm, this.into()).ok_or_else(|| vm.type_error(1086, &[method]))
}

/// Until version 10 a string that becomes a child is read as markup.
fn new_child(vm: &mut Vm, value: Value) -> Result<Value> {
    if vm.swf_version() < 10 && !vm.is_xml(value) {
        let source = vm.to_string(value)?;
        return super::parse::parse_one(vm, source).map(Value::from);
    }
    Ok(value)
}

fn insert(vm: &mut Vm, xml: Xml, index: usize, child: Value) -> Result<Value> {
    let content = new_child(vm, child).and_then(|child| Content::of(vm, child))?;
    xml.insert(vm, index, content)?;
    Ok(xml.into())
}

fn append_child(vm: &mut Vm, xml: Xml, args: &Args) -> Result<Value> {
    let child = new_child(vm, args.value(0))?;
    xml.append(vm, child)?;
    Ok(xml.into())
}

fn prepend_child(vm: &mut Vm, xml: Xml, args: &Args) -> Result<Value> {
    insert(vm, xml, 0, args.value(0))
}

fn insert_child_after(vm: &mut Vm, xml: Xml, args: &Args) -> Result<Value> {
    insert_beside(vm, xml, args, |sibling| sibling.map_or(0, |index| index + 1))
}

fn insert_child_before(vm: &mut Vm, xml: Xml, args: &Args) -> Result<Value> {
    insert_beside(vm, xml, args, |sibling| sibling.unwrap_or(usize::MAX))
}

fn insert_beside(vm: &mut Vm, xml: Xml, args: &Args, place: fn(Option<usize>) -> usize) -> Result<Value> {
    let sibling = args.value(0);
    let position = only_node(vm, sibling).map_or(Ok(None), |sibling| xml.position(vm, sibling))?;
    if !xml.is_element(vm) || (position.is_none() && !sibling.is_nullish()) {
        return Ok(Value::UNDEFINED);
    }
    insert(vm, xml, place(position), args.value(1))
}

fn replace(vm: &mut Vm, xml: Xml, args: &Args) -> Result<Value> {
    let content = new_child(vm, args.value(1)).and_then(|child| Content::of(vm, child))?.copied(vm)?;
    let selector = Selector::of_value(vm, args.value(0))?;
    let index = match selector.index() {
        None if !selector.attribute
            && let Some(first) = xml.keep_first(vm, selector)? =>
        {
            xml.position(vm, first)?
        }
        index => index,
    };
    if let Some(index) = index {
        xml.replace(vm, index, content)?;
    }
    Ok(xml.into())
}

fn set_children(vm: &mut Vm, xml: Xml, args: &Args) -> Result<Value> {
    xml.put(vm, Selector::CHILDREN, args.value(0))?;
    Ok(xml.into())
}

fn child_index(vm: &mut Vm, xml: Xml, _: &Args) -> Result<Value> {
    let position = xml.parent(vm).map_or(Ok(None), |parent| parent.position(vm, xml))?;
    Ok(position.map_or(-1, |position| position as i32).into())
}

fn node_kind(vm: &mut Vm, xml: Xml, _: &Args) -> Result<Value> {
    let kind = match xml.kind(vm) {
        NodeKind::Element => "element",
        NodeKind::Attribute => "attribute",
        NodeKind::Text | NodeKind::CharacterData => "text",
        NodeKind::Comment => "comment",
        NodeKind::Instruction => "processing-instruction",
    };
    Ok(vm.intern(kind).into())
}

fn local_name(vm: &mut Vm, xml: Xml, _: &Args) -> Result<Value> {
    Ok(xml.local_name(vm).into())
}

fn name(vm: &mut Vm, xml: Xml, _: &Args) -> Result<Value> {
    let attribute = xml.kind(vm) == NodeKind::Attribute;
    let name = xml.node(vm).name.map(|name| Name { attribute, ..Name::new(Namespace::package(name.uri), name.local) });
    Ok(name.map(|name| vm.new_qname(name)).into())
}

/// The local part of a new name, which has to be a valid one.
fn checked_local_name(vm: &mut Vm, name: Value) -> Result<Key> {
    let local = match vm.as_qname(name) {
        Some(name) => name.local.unwrap_or_else(|| vm.key("*")),
        None => vm.to_key(name)?,
    };
    if is_name(vm, local) { Ok(local) } else { Err(vm.type_error(1117, &[&vm.key_text(local)])) }
}

fn set_local_name(vm: &mut Vm, xml: Xml, args: &Args) -> Result<Value> {
    if let Some(old) = xml.node(vm).name {
        let local = checked_local_name(vm, args.value(0))?;
        xml.node_mut(vm).name = Some(NodeName { local, ..old });
        xml.notify(vm, "nameSet", local.value(), old.local.value())?;
    }
    Ok(Value::UNDEFINED)
}

fn set_name(vm: &mut Vm, xml: Xml, args: &Args) -> Result<Value> {
    let name = if args.value(0).is_undefined() { Value::EMPTY_STRING } else { args.value(0) };
    if xml.node(vm).name.is_some() {
        let local = checked_local_name(vm, name)?;
        let uri = match (xml.kind(vm), vm.as_qname(name).and_then(|name| name.namespace())) {
            (NodeKind::Instruction, _) | (NodeKind::Attribute, None) => Str::EMPTY,
            (_, namespace) => namespace.unwrap_or(vm.default_xml_namespace()).uri,
        };
        xml.node_mut(vm).name = Some(NodeName { uri, local });
        xml.notify(vm, "nameSet", name, local.value())?;
    }
    Ok(Value::UNDEFINED)
}

fn has_namespace(vm: &Vm, xml: Xml) -> bool {
    matches!(xml.kind(vm), NodeKind::Element | NodeKind::Attribute)
}

fn namespace(vm: &mut Vm, xml: Xml, args: &Args) -> Result<Value> {
    if args.given() == 0 {
        return if has_namespace(vm, xml) { xml.own_namespace(vm) } else { Ok(Value::NULL) };
    }
    let prefix = vm.to_string(args.value(0))?;
    let declared = xml.in_scope(vm)?.into_iter().find(|it| vm.view(it.prefix) == vm.view(prefix));
    Ok(declared.map_or(Value::UNDEFINED, |declaration| declaration.to_value(vm)))
}

fn namespace_array(vm: &mut Vm, declarations: &[Declaration]) -> Value {
    let namespaces: Vec<Value> = declarations.iter().map(|declaration| declaration.to_value(vm)).collect();
    vm.new_array(namespaces).into()
}

fn in_scope_namespaces(vm: &mut Vm, xml: Xml, _: &Args) -> Result<Value> {
    let in_scope = xml.in_scope(vm)?;
    Ok(namespace_array(vm, if in_scope.is_empty() { &[Declaration::NO_NAMESPACE] } else { &in_scope }))
}

fn namespace_declarations(vm: &mut Vm, xml: Xml, _: &Args) -> Result<Value> {
    let declarations = xml.new_declarations(vm)?;
    Ok(namespace_array(vm, &declarations))
}

fn notify_of_namespace(vm: &mut Vm, xml: Xml, command: &str, uri: Str, prefix: Option<Str>) -> Result<Value> {
    let namespace = vm.new_namespace(Namespace::package(uri), prefix);
    xml.notify(vm, command, namespace, Value::NULL)?;
    Ok(xml.into())
}

fn add_namespace(vm: &mut Vm, xml: Xml, args: &Args) -> Result<Value> {
    let (uri, prefix) = read_namespace(vm, args.value(0))?;
    xml.declare(vm, uri, prefix)?;
    notify_of_namespace(vm, xml, "namespaceAdded", uri, prefix)
}

fn remove_namespace(vm: &mut Vm, xml: Xml, args: &Args) -> Result<Value> {
    let (uri, prefix) = read_namespace(vm, args.value(0))?;
    xml.undeclare(vm, uri, prefix)?;
    notify_of_namespace(vm, xml, "namespaceRemoved", uri, prefix)
}

fn set_namespace(vm: &mut Vm, xml: Xml, args: &Args) -> Result<Value> {
    if has_namespace(vm, xml) {
        let (uri, prefix) = read_namespace(vm, args.value(0))?;
        let node = xml.node_mut(vm);
        node.name = node.name.map(|name| NodeName { uri, ..name });
        if let Some(element) = if node.kind == NodeKind::Attribute { node.parent } else { Some(xml) } {
            element.declare(vm, uri, prefix)?;
        }
        notify_of_namespace(vm, xml, "namespaceSet", uri, prefix)?;
    }
    Ok(Value::UNDEFINED)
}
