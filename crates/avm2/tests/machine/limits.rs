//! Runaway scripts.

use acetate_author::Abc;

use crate::{machine, outcome};

#[test]
fn no_handler_catches_a_limit() {
    let guarded = |body| format!("pushstring x; setlocal1; a:; label; {body}; jump a; b:; try a b b *; returnvalue");
    for (body, limit) in [
        ("nop", "script instructions"),
        ("getlocal1; dup; add; setlocal1", "script heap bytes"),
        ("getlocal1; newarray 1; setlocal1", "script heap bytes"),
        (
            "findpropstrict Array; pushint 2000000000; constructprop Array 1; pushnull; callpropvoid indexOf 1",
            "script instructions",
        ),
    ] {
        assert_eq!(outcome(machine(), &Abc::default(), &guarded(body)), limit, "{body}");
    }
}

#[test]
fn endless_recursion_is_an_error_that_scripts_can_catch() {
    for recurse in ["getlocal1; pushnull; getlocal1; call 1", "getlocal1; pushnull; getlocal1; callproperty call 2"] {
        let mut abc = Abc::default();
        let function = abc.method(&["*"], "*", &format!("{recurse}; returnvalue"));
        let source =
            format!("newfunction {function}; setlocal1; a:; {recurse}; b:; try a b b Error; getproperty errorID");
        assert_eq!(outcome(machine(), &abc, &format!("{source}; returnvalue")), "1023");
    }
}
