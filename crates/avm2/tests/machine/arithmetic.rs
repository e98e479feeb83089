//! Operators and conversions.

use acetate_author::Abc;

use crate::{check, machine, outcome};

#[test]
fn integers_overflow_into_numbers_unless_they_are_truncated() {
    check("pushint 2147483647; pushbyte 1; add", "2147483648");
    check("pushint 2147483647; pushbyte 1; add; converti", "-2147483648");
    check("pushint 2147483647; dup; multiply; converti", "0");
    check("pushint 2147483647; dup; multiplyi", "1");
    check("pushbyte -1; pushbyte 0; urshift", "4294967295");
    check("pushbyte 1; pushbyte 0; negate; divide", "-Infinity");
    check("pushshort 200; sxi8", "-56");
}

#[test]
fn operands_are_converted() {
    check("pushstring 3; pushbyte 4; add", "34");
    check("pushstring 3; increment", "4");
    check("pushnull; coerces; dup; add", "0");
    check("pushstring 0x10; pushtrue; subtract", "15");
    check("pushstring 10; pushstring 9; lessthan", "true");
    check("pushstring 1; pushtrue; equals", "true");
    check("pushnan; dup; strictequals", "false");
    check("pushbyte 1; pushbyte 2; newarray 2; converts; typeof", "string");
    check("pushdouble 3; istype int", "true");
    check("pushdouble 3.5; astype int", "null");
    check("pushstring <a&b>; escxelem", "&lt;a&amp;b&gt;");
    check("newobject 0; coerce Array", "TypeError: Error #1034");
}

/// The verifier picks operations by type, and each must agree with the general one.
#[test]
fn typed_operations_agree_with_untyped_ones() {
    let operands = [
        "pushbyte 0",
        "pushbyte -7",
        "pushbyte 33",
        "pushint 2147483647",
        "pushint -2147483648",
        "pushuint 4000000000",
        "pushdouble 2.5",
        "pushdouble -0",
        "pushdouble 33",
        "pushnan",
        "pushtrue",
        "pushstring 12",
        "pushnull",
    ];
    let operators = [
        "add",
        "subtract",
        "multiply",
        "divide",
        "modulo",
        "lshift",
        "rshift",
        "urshift",
        "bitand",
        "bitor",
        "bitxor",
        "equals",
        "strictequals",
        "lessthan",
        "lessequals",
        "greaterthan",
        "greaterequals",
    ];
    let mut abc = Abc::default();
    let identity = abc.method(&["*"], "*", "getlocal1; returnvalue");
    let untyped = |code: &str| format!("newfunction {identity}; pushnull; {code}; call 1");
    let mut random = fastrand::Rng::with_seed(14);
    for _ in 0..400 {
        let [left, right] = [(); 2].map(|()| random.choice(operands).unwrap());
        let operator = random.choice(operators).unwrap();
        let after = random.choice(["nop", "converti", "convertu", "not", "pushbyte 1; swap; divide"]).unwrap();
        let general = untyped(&format!("{}; {}; {operator}", untyped(left), untyped(right)));
        let expected = outcome(machine(), &abc, &format!("{general}; {after}; returnvalue"));
        for pair in [format!("{left}; {right}"), format!("{left}; setlocal1; {right}; setlocal2; getlocal1; getlocal2")]
        {
            let typed = format!("{pair}; {operator}; {after}; returnvalue");
            assert_eq!(outcome(machine(), &abc, &typed), expected, "{typed}");
        }
    }
}

#[test]
fn numbers_print_as_in_flash() {
    check("pushdouble 0.1; pushdouble 0.2; add", "0.30000000000000004");
    check("pushdouble 1e21", "1e+21");
    check("pushdouble 1.5e-7", "1.5e-7");
    check("getlex Number; getproperty MAX_VALUE", "1.79769313486231e+308");
    check("pushdouble 2.5; pushbyte 0; callproperty toFixed 1", "3");
    check("pushdouble 99.99; pushbyte 3; callproperty toPrecision 1", "100");
    check("pushshort 255; pushbyte 16; callproperty toString 1", "ff");
}

#[test]
fn domain_memory_is_little_endian_and_bounded() {
    check("pushint 16909060; pushbyte 4; si32; pushbyte 4; li8", "4");
    check("pushdouble 1.5; pushbyte 0; sf32; pushbyte 0; lf32", "1.5");
    check("pushbyte -1; pushbyte 0; si32; pushbyte -1; pushbyte 4; si32; pushbyte 0; lf64", "NaN");
    check("pushshort 1023; li16", "RangeError: Error #1506");
    check("pushbyte -1; li8", "RangeError: Error #1506");
}
