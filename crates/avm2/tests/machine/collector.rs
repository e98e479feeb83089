//! What the collector frees, and what it must keep.

use acetate_author::Abc;
use acetate_avm2::{Key, Value};

use crate::{describe, machine, outcome, run};

/// Makes several times more garbage than the heap may hold.
const LITTER: &str = "pushint 200000; again:; label; newarray 0; pop; decrementi; dup; iftrue again; returnvalue";

#[test]
fn garbage_is_freed_while_a_script_runs() {
    assert_eq!(outcome(machine(), &Abc::default(), LITTER), "0");
}

#[test]
fn what_rust_holds_survives_a_call() {
    let mut vm = machine();
    let text = vm.string("held only here");
    let array = vm.new_array(vec![text]);
    run(&mut vm, Abc::default(), LITTER).unwrap();
    assert_eq!(describe(&mut vm, Ok(array.into())), "held only here");
}

#[test]
fn a_weak_key_lasts_as_long_as_its_object() {
    let mut vm = machine();
    let [table, kept, through_value, lost] = [(); 4].map(|()| vm.new_object());
    vm.keep_forever(table.into());
    vm.keep_forever(kept.into());
    vm.weaken_keys(table);
    for (key, value) in [(through_value, Value::TRUE), (kept, through_value.into()), (lost, lost.into())] {
        vm.define_dynamic(table, Key::object(key), value);
    }
    vm.collect_garbage();
    let keys: Vec<_> = vm.enumerate(table).unwrap().into_iter().map(|(key, _)| key.as_object()).collect();
    assert_eq!(keys, [Some(through_value), Some(kept)]);
}

#[test]
fn appending_leaves_the_shorter_string_as_it_was() {
    let mut vm = machine();
    let stem = vm.new_string("s".repeat(100));
    let [a, b] = ["a", "\u{3b2}"].map(|ending| {
        let ending = vm.new_string(ending);
        vm.concat(stem, ending).unwrap()
    });
    vm.keep_forever(a.into());
    vm.keep_forever(b.into());
    vm.collect_garbage();
    assert_eq!([vm.text(a), vm.text(b)], ["s".repeat(100) + "a", "s".repeat(100) + "\u{3b2}"]);
}
