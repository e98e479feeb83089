//! The methods that work alike on a node and on a list.

use super::list::{List, XmlList};
use super::node::{NodeKind, Xml};
use super::print;
use super::query::{self, nodes_of, select, select_where};
use super::selector::Selector;
use crate::{Args, Member, Object, Result, Value, Vm, native};

pub(super) const SHARED: &[Member] = &[
    native("AS3 prototype toString(): String", |vm, this, _| match Xml::of(vm, this.into()) {
        Some(xml) => print::node_string(vm, xml).map(Value::from),
        None => nodes_of(vm, this).and_then(|nodes| print::list_string(vm, &nodes)).map(Value::from),
    }),
    native("AS3 prototype toXMLString(): String", |vm, this, _| {
        nodes_of(vm, this).and_then(|nodes| print::markup(vm, &nodes)).map(Value::from)
    }),
    native("AS3 prototype hasOwnProperty(name = undefined): Boolean", |vm, this, args| {
        if !vm.is_xml(this.into()) {
            let key = vm.to_key(args.value(0))?;
            return Ok(vm.own_dynamic(this, key).is_some().into());
        }
        let selector = Selector::of_value(vm, args.value(0))?;
        query::has(vm, this, selector).map(Value::from)
    }),
    native("AS3 prototype propertyIsEnumerable(name = undefined): Boolean", |vm, this, args| {
        let index = vm.to_key(args.value(0))?.as_index();
        Ok(index.is_some_and(|index| query::item(vm, this, index as usize).is_some()).into())
    }),
    native("AS3 prototype length(): int", |vm, this, _| {
        Ok((XmlList::of(vm, this.into()).map_or(1, |list| list.items(vm).len()) as u32).into())
    }),
    native("AS3 prototype attribute(name): XMLList", |vm, this, args| {
        let selector = Selector::of_attribute(vm, args.value(0))?;
        select(vm, this, selector).map(Value::from)
    }),
    native("AS3 prototype attributes(): XMLList", |vm, this, _| {
        select(vm, this, Selector::ATTRIBUTES).map(Value::from)
    }),
    native("AS3 prototype child(name): XMLList", child),
    native("AS3 prototype children(): XMLList", |vm, this, _| select(vm, this, Selector::CHILDREN).map(Value::from)),
    native("AS3 prototype comments(): XMLList", |vm, this, _| {
        select_where(vm, this, Selector::CHILDREN, |node| node.kind == NodeKind::Comment).map(Value::from)
    }),
    native("AS3 prototype text(): XMLList", |vm, this, _| {
        select_where(vm, this, Selector::CHILDREN, |node| node.kind.is_text()).map(Value::from)
    }),
    native("AS3 prototype length=1 elements(name = '*'): XMLList", |vm, this, args| {
        let selector = Selector::of_value(vm, args.value(0))?;
        select_where(vm, this, selector, |node| node.kind == NodeKind::Element).map(Value::from)
    }),
    native("AS3 prototype processingInstructions(name = '*'): XMLList", |vm, this, args| {
        let wanted = Selector::of_value(vm, args.value(0))?;
        let is_named = |local| !wanted.attribute && wanted.local.is_none_or(|wanted| wanted == local);
        let found = select_where(vm, this, Selector::CHILDREN, |node| {
            node.kind == NodeKind::Instruction && node.name.is_some_and(|name| is_named(name.local))
        });
        found.map(Value::from)
    }),
    native("AS3 prototype descendants(name = '*'): XMLList", |vm, this, args| {
        let selector = Selector::of_value(vm, args.value(0))?;
        query::descendants(vm, this, selector).map(Value::from)
    }),
    native("AS3 prototype contains(value): Boolean", contains),
    native("AS3 prototype hasSimpleContent(): Boolean", |vm, this, _| {
        nodes_of(vm, this).and_then(|nodes| query::have_simple_content(vm, &nodes)).map(Value::from)
    }),
    native("AS3 prototype hasComplexContent(): Boolean", |vm, this, _| {
        nodes_of(vm, this).and_then(|nodes| query::have_complex_content(vm, &nodes)).map(Value::from)
    }),
    native("AS3 prototype parent()", |vm, this, _| {
        let nodes = nodes_of(vm, this)?;
        let parent = nodes.first().and_then(|first| first.parent(vm));
        let common = parent.filter(|_| nodes.iter().all(|xml| xml.parent(vm) == parent));
        Ok(common.map_or(Value::UNDEFINED, Value::from))
    }),
];

fn child(vm: &mut Vm, this: Object, args: &Args) -> Result<Value> {
    let selector = Selector::of_value(vm, args.value(0))?;
    let Some(index) = selector.index() else { return select(vm, this, selector).map(Value::from) };
    let items = nodes_of(vm, this)?.into_iter().filter_map(|xml| xml.child(vm, index)).collect();
    XmlList::new(vm, List { items, target: Some(this), selector: None }).map(Value::from)
}

fn contains(vm: &mut Vm, this: Object, args: &Args) -> Result<Value> {
    let wanted = args.value(0);
    if let Some(xml) = Xml::of(vm, this.into()) {
        let other = Xml::of(vm, wanted);
        return other.map_or(Ok(false), |other| query::trees_equal(vm, xml, other)).map(Value::from);
    }
    for xml in nodes_of(vm, this)? {
        if vm.equals(xml.into(), wanted)? {
            return Ok(Value::TRUE);
        }
    }
    Ok(Value::FALSE)
}
