use super::{Listing, assert_promises_kept, repository, rust_api};

#[test]
fn the_rust_listing_keeps_every_released_line_and_is_current() {
    assert_promises_kept("rust-api.txt", &rust_api(&repository().join("crates")));
}

/// The listing of a workspace whose crates have these names and sources.
fn api_of(crates: &[(&str, &str)]) -> Listing {
    let folder = tempfile::tempdir().unwrap();
    for (name, source) in crates {
        let sources = folder.path().join(name).join("src");
        std::fs::create_dir_all(&sources).unwrap();
        std::fs::write(sources.join("lib.rs"), source).unwrap();
    }
    rust_api(folder.path())
}

#[test]
fn moving_or_renaming_an_internal_type_is_no_change() {
    let at_home = api_of(&[("acetate", "pub struct Value(u8); impl Value { pub fn new(n: u8) -> Self {} }")]);
    let inner = "mod a { pub struct Datum(u16); } pub use a::Datum; type Byte = u8;
                 mod b { impl crate::Datum { pub fn new(byte: super::Byte) -> super::Datum {} fn private() {} } }";
    let moved = api_of(&[("acetate", "pub use acetate_inner::Datum as Value;"), ("inner", inner)]);
    assert_eq!(Vec::from_iter(&at_home), ["Value: struct", "Value::new: fn(u8) -> Value"]);
    assert_eq!(moved, at_home);
}

#[test]
fn only_a_breaking_change_takes_a_line_away() {
    let breaks = |old: &str, new: &str| !api_of(&[("acetate", old)]).is_subset(&api_of(&[("acetate", new)]));
    assert!(breaks("pub enum E { A }", "pub enum E { A, B }"));
    assert!(!breaks("#[non_exhaustive] pub enum E { A }", "#[non_exhaustive] pub enum E { A, B }"));
    assert!(breaks("pub struct S { pub a: u8 }", "pub struct S { pub a: u8, b: u8 }"));
    assert!(breaks("pub trait T {}", "pub trait T { fn f(); }"));
    assert!(!breaks("pub trait T {}", "pub trait T { fn f() {} }"));
    assert!(breaks("pub const fn f() {}", "pub fn f() {}"));
    assert!(!breaks("pub fn f() {}", "pub const fn f() {}"));
    assert!(breaks("#[derive(Clone)] pub struct S(u8);", "pub struct S(u8);"));
    assert!(!breaks("#[derive(Clone)] pub struct S(u8);", "pub struct S(u8); impl Clone for S {}"));
    let declare = "macro_rules! declare { ($($name:ident),*) => { pub enum E { $($name),* } }; }";
    assert!(!breaks("pub enum E { A, B }", &format!("{declare} declare!(A, B);")));
}
