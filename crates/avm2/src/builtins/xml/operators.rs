//! What the language's operators do to a node or a list.

use super::list::XmlList;
use super::node::Xml;
use super::selector::Selector;
use super::{print, query};
use crate::{Exotic, Name, Object, Result, Str, Value, Vm};

pub(super) struct Operators;

impl Exotic for Operators {
    fn get(&self, vm: &mut Vm, object: Object, name: Name) -> Result<Value> {
        let selector = Selector::of_name(vm, name);
        match selector.index() {
            Some(index) => Ok(query::item(vm, object, index).map_or(Value::UNDEFINED, Value::from)),
            None => query::select(vm, object, selector).map(Value::from),
        }
    }

    fn set(&self, vm: &mut Vm, object: Object, name: Name, value: Value) -> Result<()> {
        let selector = Selector::of_name(vm, name);
        match (XmlList::of(vm, object.into()), selector.index()) {
            (Some(list), Some(index)) => list.put_item(vm, index, value),
            (Some(list), None) => list.put(vm, selector, value),
            (None, Some(_)) => Err(vm.type_error(1087, &[])),
            (None, None) => Xml(object).put(vm, selector, value),
        }
    }

    fn delete(&self, vm: &mut Vm, object: Object, name: Name) -> Result<bool> {
        let selector = Selector::of_name(vm, name);
        match (XmlList::of(vm, object.into()), selector.index()) {
            (Some(list), Some(index)) => list.delete_item(vm, index)?,
            (None, Some(_)) => {}
            (_, None) => {
                for xml in query::nodes_of(vm, object)? {
                    xml.delete(vm, selector)?;
                }
            }
        }
        Ok(true)
    }

    fn has(&self, vm: &mut Vm, object: Object, name: Name) -> Result<bool> {
        let selector = Selector::of_name(vm, name);
        query::has(vm, object, selector)
    }

    /// A method that the prototypes lack is tried on a list's only node, and then on that node's text.
    fn call(&self, vm: &mut Vm, object: Object, name: Name, arguments: &[Value]) -> Result<Value> {
        let inherited = name.dynamic_key().map_or(Ok(None), |key| vm.find_dynamic(object.into(), key))?;
        let receiver = match query::only_node(vm, object.into()).filter(|_| inherited.is_none()) {
            Some(xml) if xml.0 != object => xml.into(),
            Some(xml) if xml.has_simple_content(vm)? => print::node_string(vm, xml)?.into(),
            _ => return vm.call(inherited.unwrap_or_default(), object, arguments),
        };
        vm.call_property(receiver, name, arguments)
    }

    fn descendants(&self, vm: &mut Vm, object: Object, name: Name) -> Result<Value> {
        let selector = Selector::of_name(vm, name);
        query::descendants(vm, object, selector).map(Value::from)
    }

    fn next_cursor(&self, vm: &mut Vm, object: Object, cursor: u32) -> Result<u32> {
        Ok(query::item(vm, object, cursor as usize).map_or(0, |_| cursor + 1))
    }

    fn name_at(&self, vm: &mut Vm, object: Object, cursor: u32) -> Result<Value> {
        let index = cursor.wrapping_sub(1);
        Ok(query::item(vm, object, index as usize).map(|_| vm.primitive_to_string(index.into())).into())
    }

    fn value_at(&self, vm: &mut Vm, object: Object, cursor: u32) -> Result<Value> {
        Ok(query::item(vm, object, cursor.wrapping_sub(1) as usize).map_or(Value::UNDEFINED, Value::from))
    }

    fn is_xml(&self) -> bool {
        true
    }

    fn equals(&self, vm: &mut Vm, object: Object, other: Value) -> Result<Option<bool>> {
        match XmlList::of(vm, object.into()) {
            Some(list) => query::list_equals(vm, list, other).map(Some),
            None => query::node_equals(vm, Xml(object), other),
        }
    }

    fn add(&self, vm: &mut Vm, object: Object, other: Value) -> Result<Option<Value>> {
        vm.is_xml(other).then(|| XmlList::joined(vm, &[object.into(), other]).map(Value::from)).transpose()
    }

    fn to_xml_string(&self, vm: &mut Vm, object: Object) -> Result<Option<Str>> {
        super::markup(vm, object.into())
    }
}
