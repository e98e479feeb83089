//! `Array.sort` and `Array.sortOn`.

use std::cmp::Ordering;

use crate::function::Call;
use crate::heap::{Kind, Obj};
use crate::value::{Result, Value, ok};
use crate::vm::Vm;

const CASE_INSENSITIVE: i32 = 1;
const DESCENDING: i32 = 2;
const UNIQUE: i32 = 4;
const RETURN_INDICES: i32 = 8;
const NUMERIC: i32 = 16;

pub const OPTIONS: [(&str, i32); 5] = [
    ("CASEINSENSITIVE", CASE_INSENSITIVE),
    ("DESCENDING", DESCENDING),
    ("UNIQUESORT", UNIQUE),
    ("RETURNINDEXEDARRAY", RETURN_INDICES),
    ("NUMERIC", NUMERIC),
];

type Compare<'a> = &'a dyn Fn(&mut Vm, &Value, &Value) -> Result<Ordering>;

fn compare(vm: &mut Vm, a: &Value, b: &Value, options: i32) -> Result<Ordering> {
    if let (Value::Number(a), Value::Number(b), true) = (a, b, options & NUMERIC != 0) {
        return Ok(a.partial_cmp(b).unwrap_or(Ordering::Equal));
    }
    let (a, b) = (vm.string(a)?, vm.string(b)?);
    vm.spend_on_text(a.len() + b.len())?;
    Ok(if options & CASE_INSENSITIVE != 0 { a.to_uppercase().cmp(&b.to_uppercase()) } else { (*a).cmp(&*b) })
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
    let plain: Compare<'_> = &|vm, a, b| compare(vm, a, b, options);
    arrange(vm, call.this, options, plain, &|vm, a, b| {
        let Some(function) = function else { return plain(vm, a, b) };
        let answer = vm.call(function, (), &[a.clone(), b.clone()])?;
        Ok(vm.number(&answer)?.partial_cmp(&0.0).unwrap_or(Ordering::Equal))
    })
}

pub fn sort_on(vm: &mut Vm, call: &Call<'_>) -> Result {
    let list = |vm: &mut Vm, index| {
        let array = call.object(index).filter(|&it| matches!(vm.heap[it].kind, Kind::Array));
        array.map(|array| vm.elements(array)).transpose()
    };
    if call.args.is_empty() {
        return ok(());
    }
    let names = list(vm, 0)?.unwrap_or_else(|| vec![call.arg(0).clone()]);
    let options = match list(vm, 1)? {
        Some(each) if each.len() == names.len() => each,
        _ => vec![if call.object(1).is_some() { Value::Null } else { call.arg(1).clone() }; names.len()],
    };
    let fields = names.iter().zip(&options).map(|(name, options)| Ok((vm.string(name)?, vm.int(options)?)));
    let fields = fields.collect::<Result<Vec<_>>>()?;
    let Some(&(_, first)) = fields.first() else { return ok(call.this) };
    let by_fields: Compare<'_> = &|vm, a, b| {
        for (name, options) in &fields {
            let [a, b] = [a, b].map(|it| it.as_object().map_or(it.clone(), |object| vm.stored(object, name)));
            let order = compare(vm, &a, &b, *options)?;
            if order.is_ne() {
                return Ok(if options & DESCENDING != 0 { order.reverse() } else { order });
            }
        }
        Ok(Ordering::Equal)
    };
    arrange(vm, call.this, first & !DESCENDING, by_fields, by_fields)
}

/// `distinguish` finds the duplicates, for which Flash does not ask a script's function.
fn arrange(vm: &mut Vm, list: Obj, options: i32, distinguish: Compare<'_>, compare: Compare<'_>) -> Result {
    let mut entries: Vec<_> = vm.elements(list)?.into_iter().enumerate().collect();
    quicksort(vm, &mut entries, compare)?;
    if options & DESCENDING != 0 {
        entries.reverse();
    }
    if options & UNIQUE != 0 {
        for pair in entries.windows(2) {
            if distinguish(vm, &pair[0].1, &pair[1].1)?.is_eq() {
                return ok(0);
            }
        }
    }
    if options & RETURN_INDICES != 0 {
        return ok(vm.new_array(entries.into_iter().map(|(index, _)| index.into())));
    }
    for (index, (_, element)) in (0..).zip(entries) {
        vm.set_element(list, index, Some(element))?;
    }
    ok(list)
}

/// Flash's quicksort, which pivots on the first entry. Movies see the order that it leaves equal
/// entries in, and shuffle with comparisons that no library sort would stand for.
fn quicksort(vm: &mut Vm, entries: &mut [(usize, Value)], compare: Compare<'_>) -> Result<()> {
    let mut pending = vec![entries];
    while let Some(part) = pending.pop() {
        if part.len() < 2 {
            continue;
        }
        let (mut left, mut right) = (1, part.len() - 1);
        loop {
            while left < right && compare(vm, &part[0].1, &part[left].1)?.is_gt() {
                left += 1;
            }
            while right > 0 && compare(vm, &part[0].1, &part[right].1)?.is_le() {
                right -= 1;
            }
            if left >= right {
                break;
            }
            part.swap(left, right);
        }
        vm.spend(part.len())?;
        part.swap(0, right);
        let (lower, upper) = part.split_at_mut(right);
        pending.extend([&mut upper[1..], lower]);
    }
    Ok(())
}
