//! Classes, properties and calls.

use acetate_author::{Abc, Member};

use crate::check_in;

/// `Base` stores its argument in `size`, which `Derived.area` doubles. `label` is a getter.
fn shapes() -> Abc {
    let mut abc = Abc::default();
    let store =
        abc.method(&["int"], "*", "getlocal0; constructsuper 0; getlocal0; getlocal1; setproperty size; returnvoid");
    let area = abc.method(&[], "int", "getlocal0; getproperty size; returnvalue");
    let label = abc.method(&[], "String", "getlocal0; callproperty area 0; returnvalue");
    abc.class(
        "Base",
        "Object",
        store,
        &[Member::Var("size", "int"), Member::Method("area", area), Member::Getter("label", label)],
    );
    let pass_on = abc.method(&[], "*", "getlocal0; pushdouble 4.5; constructsuper 1; returnvoid");
    let double = abc.method(&[], "int", "getlocal0; callsuper area 0; dup; add; returnvalue");
    abc.class("Derived", "Base", pass_on, &[Member::Override("area", double)]);
    abc
}

/// Runs code on a `Derived`, once where the verifier knows its type and once where it does not.
#[track_caller]
fn check_instance(source: &str, expected: &str) {
    let new = "findpropstrict Derived; constructprop Derived 0";
    check_in(&shapes(), &format!("{new}; {source}; returnvalue"), expected);
    check_in(&shapes(), &format!("{new}; newarray 1; pushbyte 0; getproperty []; {source}; returnvalue"), expected);
}

#[test]
fn methods_are_virtual() {
    check_instance("getproperty label", "8");
    check_instance("dup; pushstring 21; setproperty size; callproperty area 0", "42");
    check_instance("getlex Base; istypelate", "true");
    check_instance("getlex Base; instanceof", "true");
}

#[test]
fn a_method_closure_is_bound_and_stays_the_same() {
    check_instance("getproperty area; pushnull; call 0", "8");
    check_instance("dup; getproperty area; swap; getproperty area; strictequals", "true");
    check_instance("getproperty area; construct 0", "TypeError: Error #1064");
}

#[test]
fn a_sealed_object_refuses_what_it_lacks() {
    check_instance("getproperty missing", "ReferenceError: Error #1069");
    check_instance("dup; dup; setproperty missing", "ReferenceError: Error #1056");
    check_instance("dup; dup; setproperty label", "ReferenceError: Error #1074");
    check_instance("dup; dup; setproperty area", "ReferenceError: Error #1037");
    check_instance("deleteproperty size", "false");
    check_instance("pushnull; callproperty area 1", "ArgumentError: Error #1063");
}

#[test]
fn an_override_must_say_so_and_keep_the_signature() {
    for (result, member) in [("int", Member::Method as fn(_, _) -> _), ("String", Member::Override)] {
        let mut abc = shapes();
        let method = abc.method(&[], result, "returnvoid");
        abc.class("Bad", "Base", method, &[member("area", method)]);
        check_in(&abc, "returnvoid", "VerifyError: Error #1053");
    }
}

#[test]
fn a_script_runs_when_its_definition_is_first_used() {
    let mut abc = shapes();
    abc.script("pushstring started; throw");
    check_in(&abc, "pushstring idle; returnvalue", "idle");
    check_in(&abc, "getlex Base; returnvalue", "started");
}
