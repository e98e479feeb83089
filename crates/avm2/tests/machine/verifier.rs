//! Bad bytecode is refused with Flash's errors.

use acetate_author::Abc;
use acetate_avm2::{Domain, Error, Origin};

use crate::{check_in, machine};

#[test]
fn each_fault_has_its_number() {
    let too_deep = "pushnull;".repeat(17);
    for (source, number) in [
        ("byte 255", 1011),
        ("byte 36", 1012),
        ("pushnull; coerce Missing", 1014),
        ("popscope", 1018),
        ("getscopeobject 0", 1019),
        ("nop", 1020),
        ("jump end; end:", 1021),
        (&too_deep, 1023),
        ("pop", 1024),
        ("getlocal 16", 1025),
        ("newactivation; getslot 2", 1026),
        ("newfunction 99", 1027),
        ("pushtrue; iftrue end; pushnull; end:; returnvoid", 1030),
        ("pushtrue; iftrue end; getlocal0; pushscope; end:; returnvoid", 1031),
        ("byte 44; byte 99", 1032),
        ("getlocal1; getslot 1", 1051),
        ("a:; nop; b:; returnvoid; try b a b *", 1054),
        ("pushnull; newclass 9", 1060),
        ("hasnext2 1 1", 1124),
    ] {
        check_in(&Abc::default(), source, &format!("VerifyError: Error #{number}"));
    }
}

#[test]
fn junk_that_cannot_run_is_ignored() {
    check_in(&Abc::default(), "jump on; byte 255; pop; on:; pushtrue; returnvalue; byte 255", "true");
}

#[test]
fn a_file_that_is_cut_short_is_refused() {
    let file = Abc::default().script("pushstring text; returnvalue").finish();
    let mut vm = machine();
    for length in 0..file.len() {
        let result = vm.load_abc(&file[..length], Origin { domain: Domain::SYSTEM, swf_version: 20, tag: 0 }, false);
        let Err(Error::Thrown(error)) = result else { panic!("{length} bytes were accepted") };
        assert!(vm.describe_uncaught(error).starts_with("VerifyError: Error #1107"));
    }
}
