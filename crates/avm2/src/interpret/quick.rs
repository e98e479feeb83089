//! The common cases of operations, for the inner loop. Each gives `None` where the general way is needed.

use super::{Cached, Site};
use crate::class::Classes;
use crate::heap::{Data, Heap};
use crate::{Class, Key, Value};

/// Longer strings are joined outside the inner loop, where the work is paid for.
const LONGEST_FREE_COPY: usize = 256;

/// An operation on two numbers, which stays in integers if it can.
#[inline(always)]
pub(super) fn arithmetic(
    left: Value,
    right: Value,
    on_ints: impl FnOnce(i32, i32) -> Option<i32>,
    on_doubles: impl FnOnce(f64, f64) -> f64,
) -> Option<Value> {
    if left.is_raw_int()
        && right.is_raw_int()
        && let Some(result) = on_ints(left.raw_int(), right.raw_int())
    {
        return Some(Value::int(result));
    }
    Some(Value::double(on_doubles(left.as_number()?, right.as_number()?)))
}

/// A product of zero may be a negative zero.
#[inline(always)]
pub(super) fn multiply_ints(left: i32, right: i32) -> Option<i32> {
    left.checked_mul(right).filter(|&product| product != 0 || (left | right) >= 0)
}

#[inline(always)]
pub(super) fn modulo_ints(left: i32, right: i32) -> Option<i32> {
    (left >= 0 && right > 0).then(|| left % right)
}

/// The remainder of doubles is slow in general, but they are usually whole.
#[inline]
pub(super) fn modulo_doubles(left: f64, right: f64) -> f64 {
    let (dividend, divisor) = (left as i64, right as i64);
    let are_whole = dividend as f64 == left && divisor as f64 == right;
    let range = 1..i64::MAX;
    if are_whole && range.contains(&dividend) && range.contains(&divisor) {
        (dividend % divisor) as f64
    } else {
        left % right
    }
}

#[inline(always)]
pub(super) fn numbers(left: Value, right: Value) -> Option<(f64, f64)> {
    Some((left.as_number()?, right.as_number()?))
}

impl Heap {
    #[inline]
    pub(super) fn quick_concat(&mut self, left: Value, right: Value) -> Option<Value> {
        let (left, right) = (left.as_string()?, right.as_string()?);
        (self.strings.units_to_copy(left, right) <= LONGEST_FREE_COPY).then(|| self.concat(left, right).into())
    }

    /// The next element of a loop over an array or a vector, if it is at hand. Its cursor is one more than its index.
    #[inline(always)]
    pub(super) fn quick_element(&self, list: Value, index: i32) -> Option<Value> {
        match &self.extra(list.as_object()?).data {
            Data::Array(array) => array.get_dense(index as u32),
            Data::Vector(vector) => vector.items.get(index as u32 as usize).copied(),
            _ => None,
        }
    }

    /// `==`, unless it needs a conversion or one side may be XML.
    #[inline(always)]
    pub(super) fn quick_equals(&self, classes: &Classes, left: Value, right: Value) -> Option<bool> {
        if let Some((left, right)) = numbers(left, right) {
            return Some(left == right);
        }
        if let (Some(left), Some(right)) = (left.as_string(), right.as_string()) {
            return if left == right { Some(true) } else { self.strings.quick_equal(left, right) };
        }
        let is_plain = |value: Value| {
            value.as_object().map_or(value.is_nullish(), |object| {
                let class = self.class_of(object);
                classes[class].exotic.is_none() && !matches!(class, Class::NAMESPACE | Class::QNAME)
            })
        };
        (is_plain(left) && is_plain(right)).then(|| left == right || (left.is_nullish() && right.is_nullish()))
    }

    #[inline(always)]
    pub(super) fn quick_length(&self, value: Value) -> Option<Value> {
        if let Some(string) = value.as_string() {
            return Some(Value::int(self.strings.length(string) as i32));
        }
        match &self.extra(value.as_object()?).data {
            Data::Array(array) => Some(array.len().into()),
            Data::Vector(vector) => Some(Value::uint(vector.items.len() as u32)),
            _ => None,
        }
    }

    #[inline(always)]
    pub(super) fn quick_get(&mut self, site: &mut Site, receiver: Value) -> Option<Value> {
        let object = receiver.as_object()?;
        match site.cached(self.class_of(object)) {
            Cached::Slot(slot, _) => Some(self.slot(object, slot)),
            Cached::Dynamic => self.existing_extra(object)?.properties.get_hinted(site.key, &mut site.hint).copied(),
            Cached::Length => self.quick_length(receiver),
            _ => None,
        }
    }

    #[inline(always)]
    pub(super) fn quick_set(
        &mut self,
        classes: &Classes,
        site: &mut Site,
        receiver: Value,
        value: Value,
    ) -> Option<()> {
        let object = receiver.as_object()?;
        match site.cached(self.class_of(object)) {
            Cached::Slot(slot, holds) => self.set_slot(object, slot, classes.quick_coerce(self, value, holds)?),
            Cached::Dynamic => *self.existing_extra(object)?.properties.get_hinted(site.key, &mut site.hint)? = value,
            _ => return None,
        }
        Some(())
    }

    /// The key of a property that `receiver[key]` finds without a look at the receiver's class.
    #[inline]
    fn quick_key(&mut self, class: Class, key: Value) -> Option<Key> {
        match key.as_string() {
            _ if key.as_object().is_some() => key.as_object().map(Key::object),
            _ if class != Class::OBJECT => None,
            Some(string) if self.strings.length(string) <= LONGEST_FREE_COPY => Some(self.strings.key(string)),
            _ => key.as_index().map(Key::index),
        }
    }

    #[inline(always)]
    pub(super) fn quick_get_indexed(&mut self, receiver: Value, key: Value) -> Option<Value> {
        let object = receiver.as_object()?;
        match &self.extra(object).data {
            Data::Array(array) => array.get_dense(key.as_index()?),
            Data::Vector(vector) => vector.items.get(key.as_index()? as usize).copied(),
            Data::Bytes(bytes) => bytes.data.get(key.as_index()? as usize).map(|&byte| byte.into()),
            _ => {
                let key = self.quick_key(self.class_of(object), key)?;
                self.extra(object).properties.get(key).map(|property| property.value)
            }
        }
    }

    #[inline(always)]
    pub(super) fn quick_set_indexed(
        &mut self,
        classes: &Classes,
        receiver: Value,
        key: Value,
        value: Value,
    ) -> Option<()> {
        let object = receiver.as_object()?;
        match &mut self.existing_extra(object)?.data {
            Data::Array(array) => *array.dense_mut(key.as_index()?)? = value,
            Data::Bytes(bytes) => *bytes.data.get_mut(key.as_index()? as usize)? = value.as_int()? as u8,
            Data::Vector(vector) if vector.element == Class::INT && value.is_raw_int() => {
                *vector.items.get_mut(key.as_index()? as usize)? = value;
            }
            Data::Vector(vector) => {
                let element = vector.element;
                let value = classes.quick_coerce(self, value, element)?;
                let Data::Vector(vector) = &mut self.existing_extra(object)?.data else { return None };
                *vector.items.get_mut(key.as_index()? as usize)? = value;
            }
            _ => {
                let key = self.quick_key(self.class_of(object), key)?;
                self.existing_extra(object)?.properties.get_mut(key)?.value = value;
            }
        }
        Some(())
    }
}
