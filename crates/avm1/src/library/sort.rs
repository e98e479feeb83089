//! `Array.sort` and `Array.sortOn`.

use std::cmp::Ordering;

use acetate_script::sort::{self, Options};

use crate::function::Call;
use crate::heap::{Kind, Obj};
use crate::string::Str;
use crate::value::{Result, Value, ok};
use crate::vm::{BYTES_PER_INSTRUCTION, Vm};

/// One thing that entries are compared by. The first in which they differ decides.
struct Criterion {
    /// The property to read; with none, the entry itself.
    field: Option<Str>,
    options: Options,
}

impl Criterion {
    fn read(&self, vm: &Vm, entry: &Value) -> Value {
        match (&self.field, entry) {
            (Some(name), &Value::Object(object)) => vm.stored(object, name),
            _ => entry.clone(),
        }
    }

    /// Flash compares as text unless the option is set and both are numbers already.
    fn compare(&self, vm: &mut Vm, a: &Value, b: &Value) -> Result<Ordering> {
        let [a, b] = [a, b].map(|entry| self.read(vm, entry));
        let keys = match (&a, &b) {
            (Value::Number(_), Value::Number(_)) if self.options.has(Options::NUMERIC) => [a, b],
            _ => [vm.string(&a)?.into(), vm.string(&b)?.into()],
        };
        vm.spend(price_of_comparing(&keys[0]))?;
        Ok(self.order(&keys[0], &keys[1]))
    }

    /// Of two numbers, or of two strings.
    fn order(&self, a: &Value, b: &Value) -> Ordering {
        let order = match (a, b) {
            (Value::Str(a), Value::Str(b)) if self.options.has(Options::CASE_INSENSITIVE) => {
                a.view().cmp_ignore_case(b.view())
            }
            (Value::Str(a), Value::Str(b)) => a.view().cmp(&b.view()),
            _ => a.as_number().partial_cmp(&b.as_number()).unwrap_or(Ordering::Equal),
        };
        if self.options.has(Options::DESCENDING) { order.reverse() } else { order }
    }

    /// A key for each entry, if the keys are in a total order and no script runs to make them.
    fn keys(&self, vm: &mut Vm, entries: &[Value]) -> Result<Option<Vec<Value>>> {
        vm.reserve(size_of_val(entries))?;
        let values: Vec<_> = entries.iter().map(|entry| self.read(vm, entry)).collect();
        if self.options.has(Options::NUMERIC) && values.iter().any(|value| value.as_number().is_some()) {
            let is_ordered = |value: &Value| value.as_number().is_some_and(|number| !number.is_nan());
            return Ok(values.iter().all(is_ordered).then_some(values));
        }
        if values.iter().any(|value| value.as_object().is_some()) {
            return Ok(None);
        }
        values.iter().map(|value| vm.string(value).map(Value::from)).collect::<Result<_>>().map(Some)
    }
}

fn price_of_comparing(key: &Value) -> usize {
    1 + key.as_str().map_or(0, Str::len) / BYTES_PER_INSTRUCTION
}

fn compare(vm: &mut Vm, criteria: &[Criterion], a: &Value, b: &Value) -> Result<Ordering> {
    for criterion in criteria {
        let order = criterion.compare(vm, a, b)?;
        if order.is_ne() {
            return Ok(order);
        }
    }
    Ok(Ordering::Equal)
}

pub fn sort(vm: &mut Vm, call: &Call<'_>) -> Result {
    let (function, options) = match call.args {
        [] => (None, 0),
        [Value::Number(_), Value::Number(_), ..] => (None, call.int(vm, 1)?),
        [Value::Number(_), ..] => (None, call.int(vm, 0)?),
        [Value::Object(function), Value::Number(_), ..] => (Some(*function), call.int(vm, 1)?),
        [Value::Object(function), ..] => (Some(*function), 0),
        _ => return ok(()),
    };
    // `sort` descends by reversing its result, ties and all.
    let options = Options(options);
    let criterion = Criterion { field: None, options: options.without(Options::DESCENDING) };
    arrange(vm, call.this, &[criterion], function, options)
}

pub fn sort_on(vm: &mut Vm, call: &Call<'_>) -> Result {
    if call.args.is_empty() {
        return ok(());
    }
    let list = |vm: &mut Vm, index| {
        let array = call.object(index).filter(|&it| matches!(vm.heap[it].kind, Kind::Array));
        array.map(|array| vm.elements(array)).transpose()
    };
    let names = list(vm, 0)?.unwrap_or_else(|| vec![call.arg(0).clone()]);
    // A list of options counts only if it has one for each name.
    let options = match list(vm, 1)? {
        Some(each) if each.len() == names.len() => each,
        _ => vec![if call.object(1).is_some() { Value::Null } else { call.arg(1).clone() }; names.len()],
    };
    let mut criteria = Vec::new();
    for (name, options) in names.iter().zip(&options) {
        criteria.push(Criterion { field: Some(vm.string(name)?), options: Options(vm.int(options)?) });
    }
    let Some(first) = criteria.first() else { return ok(call.this) };
    arrange(vm, call.this, &criteria, None, first.options.without(Options::DESCENDING))
}

fn arrange(vm: &mut Vm, list: Obj, criteria: &[Criterion], function: Option<Obj>, options: Options) -> Result {
    let entries = vm.elements(list)?;
    let by_keys = if function.is_none() { order_by_keys(vm, &entries, criteria)? } else { None };
    let mut order = match by_keys {
        Some(order) => order,
        None => order_by_comparing(vm, &entries, criteria, function)?,
    };
    if options.has(Options::DESCENDING) {
        order.reverse();
    }
    if options.has(Options::UNIQUE) {
        // Flash does not ask a script's function about duplicates.
        for pair in order.windows(2) {
            if compare(vm, criteria, &entries[pair[0]], &entries[pair[1]])?.is_eq() {
                return ok(0);
            }
        }
    }
    if options.has(Options::RETURN_INDICES) {
        return ok(vm.new_array(order.into_iter().map(Value::from)));
    }
    for (place, index) in (0..).zip(order) {
        vm.set_element(list, place, Some(entries[index].clone()))?;
    }
    ok(list)
}

/// The quick way, unless a script could watch the comparisons.
fn order_by_keys(vm: &mut Vm, entries: &[Value], criteria: &[Criterion]) -> Result<Option<Vec<usize>>> {
    let rounds = entries.len().max(2).ilog2() as usize;
    let mut columns = Vec::new();
    for criterion in criteria {
        vm.check_size(size_of_val(entries).saturating_mul(columns.len()))?;
        let Some(keys) = criterion.keys(vm, entries)? else { return Ok(None) };
        vm.spend(keys.iter().map(price_of_comparing).sum::<usize>().saturating_mul(rounds))?;
        columns.push((criterion, keys));
    }
    let indices: Vec<_> = (0..entries.len()).collect();
    Ok(Some(sort::quicksort_consistent(&indices, |&a, &b| {
        let mut orders = columns.iter().map(|(criterion, keys)| criterion.order(&keys[a], &keys[b]));
        orders.find(|order| order.is_ne()).unwrap_or(Ordering::Equal)
    })))
}

fn order_by_comparing(
    vm: &mut Vm,
    entries: &[Value],
    criteria: &[Criterion],
    function: Option<Obj>,
) -> Result<Vec<usize>> {
    let mut order: Vec<_> = (0..entries.len()).collect();
    let mut generation = vm.heap.open_generation();
    sort::quicksort(&mut order, |&a, &b| {
        vm.safepoint(&mut generation, |_| {});
        let Some(function) = function else { return compare(vm, criteria, &entries[a], &entries[b]) };
        vm.spend(1)?;
        let answer = vm.call(function, (), &[entries[a].clone(), entries[b].clone()])?;
        Ok(vm.number(&answer)?.partial_cmp(&0.0).unwrap_or(Ordering::Equal))
    })?;
    Ok(order)
}
