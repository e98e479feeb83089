//! The operand stack, jumps, exceptions, scopes and loops.

use acetate_author::Abc;

use crate::{check, check_in};

#[test]
fn an_operand_keeps_its_value_when_its_local_changes() {
    check("pushbyte 1; setlocal1; getlocal1; inclocali 1; getlocal1; newarray 2", "1,2");
    check("pushbyte 1; setlocal1; getlocal1; getlocal1; pushbyte 5; addi; dup; setlocal1; newarray 2", "1,6");
    check("newarray 0; pushbyte 1; negatei; swap; getproperty length; newarray 2", "-1,0");
    check("getlocal2", "undefined");
}

#[test]
fn a_local_may_change_its_type_in_a_loop() {
    let body = "getlocal1; pushdouble 0.5; add; setlocal1; getlocal1; pushbyte 3; iflt again";
    check(&format!("pushbyte 1; setlocal1; again:; label; {body}; getlocal1"), "3");
}

#[test]
fn a_switch_has_a_default() {
    let cases =
        "lookupswitch other a b; a:; pushstring a; returnvalue; b:; pushstring b; returnvalue; other:; pushnull";
    for (index, expected) in [(0, "a"), (1, "b"), (2, "null"), (-1, "null")] {
        check(&format!("pushbyte {index}; {cases}"), expected);
    }
}

#[test]
fn the_first_matching_handler_catches() {
    let handlers = "try from to range RangeError; try from to type TypeError; range:; returnvalue; type:";
    let body = "pushbyte 1; setlocal1; from:; pushstring kept; setlocal1; pushnull; getproperty x; returnvalue; to:";
    check(&format!("{body}; {handlers}; getproperty errorID; getlocal1; newarray 2"), "1009,kept");
}

#[test]
fn an_exception_passes_through_a_native() {
    let mut abc = Abc::default();
    let thrower = abc.method(&["*"], "*", "getlocal1; throw");
    let call = format!("pushbyte 7; newarray 1; newfunction {thrower}; callproperty forEach 1; returnvalue");
    check_in(&abc, &format!("from:; {call}; to:; try from to to *; increment; returnvalue"), "8");
}

#[test]
fn closures_share_their_activation() {
    let mut abc = Abc::default();
    let step = abc.method(&[], "*", "findproperty shared; getlex shared; increment; setproperty shared; returnvoid");
    let call = format!("newfunction {step}; pushnull; call 0; pop");
    let set_up = "newactivation; dup; pushscope; pushbyte 5; setslot 1";
    check_in(&abc, &format!("{set_up}; {call}; {call}; getscopeobject 0; getslot 1; returnvalue"), "7");
}

#[test]
fn only_with_shows_dynamic_properties() {
    check("pushstring x; pushbyte 3; newobject 1; pushwith; getlex x", "3");
    check("pushstring x; pushbyte 3; newobject 1; pushscope; getlex x", "ReferenceError: Error #1065");
    check("dxns urn; findpropstrict QName; pushstring a; constructprop QName 1", "urn::a");
}

#[test]
fn a_loop_visits_elements_and_then_names() {
    let array = "pushbyte 1; newarray 1; setlocal1; getlocal1; pushuint 4000000000; pushnull; setproperty []";
    let set_up = "getlocal1; pushnull; setproperty x; pushbyte 0; setlocal2; pushstring >; jump test";
    let each =
        "again:; label; getlocal1; getlocal2; nextname; add; pushstring ,; add; test:; hasnext2 1 2; iftrue again";
    check(&format!("{array}; {set_up}; {each}"), ">0,4000000000,x,");
}

#[test]
fn arrays_and_vectors_have_their_methods() {
    let array = "pushbyte 10; pushbyte 9; pushundefined; pushbyte 1; newarray 4";
    check(&format!("{array}; callproperty sort 0"), "1,10,9,");
    check(&format!("{array}; pushbyte 18; callproperty sort 1"), "10,9,1,");
    check(&format!("{array}; dup; pushbyte 1; pushbyte 2; pushbyte 5; dup; callpropvoid splice 4"), "10,5,5,1");
    check(&format!("{array}; pushbyte -2; callproperty slice 1"), ",1");
    let vector = "getlex __AS3__.vec::Vector; getlex int; applytype 1; pushbyte 2; construct 1";
    check(&format!("{vector}; dup; pushdouble 7.9; callpropvoid push 1"), "0,0,7");
    check(&format!("{vector}; pushbyte 2; getproperty []"), "RangeError: Error #1125");
}
