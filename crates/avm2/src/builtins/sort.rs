//! Sorting, with the comparisons that Flash makes: the order of ties depends on them, and scripts can watch them.

use std::cmp::Ordering;

use acetate_script::sort::Options;

use super::list::{self, index_name};
use crate::{Args, Class, Name, Object, Result, Value, Vm};

/// From this SWF version on, a comparison's fraction counts.
const FRACTIONAL_COMPARISONS: u8 = 13;
/// Before this one, small integers are compared by a subtraction that can overflow.
const EXACT_INTEGER_COMPARISONS: u8 = 11;

/// A number as 32-bit Flash holds an integer of 29 bits: shifted past a tag.
fn tagged_int(value: Value) -> Option<i32> {
    let number = value.as_number()?;
    (number as i32).checked_mul(8).filter(|_| number.fract() == 0.0)
}

/// Quicksort around the middle entry, with the smaller part first, and short parts by insertion.
fn quicksort<T: Copy>(entries: &mut [T], mut compare: impl FnMut(T, T) -> Result<Ordering>) -> Result<()> {
    let mut pending = vec![entries];
    while let Some(part) = pending.pop() {
        if part.len() < 4 {
            for mut at in 1..part.len() {
                while at > 0 && compare(part[at - 1], part[at])?.is_gt() {
                    part.swap(at - 1, at);
                    at -= 1;
                }
            }
            continue;
        }
        part.swap(0, part.len() / 2);
        let mut left = 1;
        let mut right = part.len() - 1;
        loop {
            while left < part.len() && compare(part[left], part[0])?.is_le() {
                left += 1;
            }
            while right > 0 && compare(part[right], part[0])?.is_ge() {
                right -= 1;
            }
            if right < left {
                break;
            }
            part.swap(left, right);
            left += 1;
            right -= 1;
        }
        part.swap(0, right);
        let (lower, upper) = part.split_at_mut(left.min(part.len()));
        let lower = &mut lower[..right];
        pending.extend(if lower.len() >= upper.len() { [lower, upper] } else { [upper, lower] });
    }
    Ok(())
}

/// One thing that entries are compared by.
struct Criterion {
    options: Options,
    function: Option<Object>,
    is_field: bool,
    /// What is compared of each entry. It is converted when it is first compared.
    keys: Vec<Value>,
}

impl Criterion {
    fn key(&mut self, vm: &mut Vm, entry: usize) -> Result<Value> {
        let key = self.keys[entry];
        self.keys[entry] = if self.options.has(Options::NUMERIC) {
            let number = vm.to_number(key)?;
            if number.is_nan() && key.as_string().is_some() && !self.is_field {
                return Err(vm.coercion_error(key, Class::NUMBER));
            }
            number.into()
        } else {
            vm.to_string(key)?.into()
        };
        Ok(self.keys[entry])
    }

    fn compare(&mut self, vm: &mut Vm, left: usize, right: usize) -> Result<Ordering> {
        vm.spend(1)?;
        let (left, right) = if self.options.has(Options::DESCENDING) { (right, left) } else { (left, right) };
        if let Some(function) = self.function {
            let result = vm.call(function, Value::NULL, &[self.keys[left], self.keys[right]])?;
            let number = vm.to_number(result)?;
            let number = if vm.swf_version() >= FRACTIONAL_COMPARISONS { number } else { number.trunc() };
            return Ok(number.partial_cmp(&0.0).unwrap_or(Ordering::Equal));
        }
        if self.options.has(Options::NUMERIC)
            && vm.swf_version() < EXACT_INTEGER_COMPARISONS
            && !self.is_field
            && let (Some(left), Some(right)) = (tagged_int(self.keys[left]), tagged_int(self.keys[right]))
        {
            return Ok(left.wrapping_sub(right).cmp(&0));
        }
        let left = self.key(vm, left)?;
        let right = self.key(vm, right)?;
        vm.spend_on_comparison(left, right)?;
        Ok(match (left.as_string(), right.as_string()) {
            (Some(left), Some(right)) if self.options.has(Options::CASE_INSENSITIVE) => {
                let folded = |string| vm.view(string).units().map(acetate_script::unit_to_lowercase);
                folded(left).cmp(folded(right))
            }
            (Some(left), Some(right)) => vm.view(left).cmp(&vm.view(right)),
            // `NaN` comes last.
            _ => {
                let (left, right) = (vm.to_number(left)?, vm.to_number(right)?);
                left.partial_cmp(&right).unwrap_or_else(|| left.is_nan().cmp(&right.is_nan()))
            }
        })
    }
}

/// The indices and values of a list, holes left out.
fn entries(vm: &mut Vm, list: Object) -> Result<Vec<(u32, Value)>> {
    let length = list::length(vm, list)?;
    vm.check_heap((length as usize).saturating_mul(4 * size_of::<Value>()))?;
    let mut entries = Vec::new();
    for index in 0..length {
        let value = list::item(vm, list, index)?;
        if !value.is_undefined() || vm.has_property(list.into(), index_name(index))? {
            entries.push((index, value));
        }
    }
    Ok(entries)
}

/// Sorts a list. Entries that fail `is_comparable` go to the end, and holes after them.
fn sort_entries(
    vm: &mut Vm,
    list: Object,
    entries: &[(u32, Value)],
    criteria: &mut [Criterion],
    is_comparable: fn(Value) -> bool,
) -> Result<Value> {
    let options = criteria.first().map_or(Options(0), |criterion| criterion.options);
    let mut order: Vec<usize> = (0..entries.len()).collect();
    let mut count = order.len();
    for at in (0..order.len()).rev() {
        if !is_comparable(entries[at].1) {
            count -= 1;
            order.swap(at, count);
        }
    }
    let mut compare = |left, right| {
        let mut orders = criteria.iter_mut().map(|criterion| criterion.compare(vm, left, right));
        orders.find(|order| !matches!(order, Ok(Ordering::Equal))).unwrap_or(Ok(Ordering::Equal))
    };
    quicksort(&mut order[..count], &mut compare)?;
    let is_vector = |vm: &Vm| vm.vector(list).is_some();
    if options.has(Options::UNIQUE) {
        for pair in order[..count].windows(2) {
            if compare(pair[0], pair[1])?.is_eq() {
                return Ok(if is_vector(vm) { list.into() } else { Value::int(0) });
            }
        }
    }
    if options.has(Options::RETURN_INDICES) {
        let indices: Vec<Value> = order.iter().map(|&entry| entries[entry].0.into()).collect();
        return Ok(if is_vector(vm) { list } else { vm.new_array(indices) }.into());
    }
    for (index, &entry) in (0..).zip(&order) {
        vm.set_property(list.into(), index_name(index), entries[entry].1)?;
    }
    for &(index, _) in entries.iter().filter(|(index, _)| *index as usize >= entries.len()) {
        vm.delete_property(list.into(), index_name(index))?;
    }
    Ok(list.into())
}

/// `sort(function, options)`, either of which may be left out.
pub(super) fn sort(vm: &mut Vm, this: Object, args: &Args) -> Result<Value> {
    let (function, options) = match *args.all() {
        [] => (None, Value::int(0)),
        [options, ..] if options.is_number() => (None, options),
        [function, ..] if vm.is_function(function) => (function.as_object(), args.value(1)),
        [other, ..] => return Err(vm.coercion_error(other, Class::FUNCTION)),
    };
    let options = Options(vm.to_int(options)?);
    let entries = entries(vm, this)?;
    let keys = entries.iter().map(|&(_, value)| value).collect();
    sort_entries(vm, this, &entries, &mut [Criterion { options, function, is_field: false, keys }], |value| {
        !value.is_undefined()
    })
}

/// `sortOn(names, options)`, with one name or an array of them.
pub(super) fn sort_on(vm: &mut Vm, this: Object, args: &Args) -> Result<Value> {
    let names = match args.value(0) {
        name if name.as_string().is_some() => vec![name],
        names => vm.elements(names)?,
    };
    let options = match args.value(1) {
        options if vm.array(options).is_none() => vec![options; names.len()],
        options => Some(vm.elements(options)?).filter(|options| options.len() == names.len()).unwrap_or_default(),
    };
    let entries = entries(vm, this)?;
    let mut criteria = Vec::new();
    for (index, &name) in names.iter().enumerate() {
        vm.reserve(entries.len() * size_of::<Value>())?;
        vm.spend(entries.len())?;
        let name = Name::public(vm.to_key(name)?);
        let options = Options(vm.to_int(options.get(index).copied().unwrap_or_default())?);
        let field = |&(_, value): &(u32, Value)| value.as_object().map_or(Ok(value), |_| vm.get_property(value, name));
        criteria.push(Criterion {
            options,
            function: None,
            is_field: true,
            keys: entries.iter().map(field).collect::<Result<_>>()?,
        });
    }
    sort_entries(vm, this, &entries, &mut criteria, |value| value.as_object().is_some())
}
