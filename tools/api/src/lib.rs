//! Lists the public API of the `acetate` crate, and holds listings to those of the last release.
//!
//! A listing has one promise a line, written so that a compatible change only adds lines and a
//! breaking one takes a line away. It comes from the sources, because rustdoc's JSON needs a nightly
//! compiler. This is a tool for trusted input: source that it cannot read is a panic.

mod listing;
mod macros;
mod modules;
mod names;
#[cfg(test)]
mod tests;

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

/// Sorted lines, each of which is one promise.
pub type Listing = BTreeSet<String>;

const RENEW: &str = "ACETATE_UPDATE_API=1 cargo test -p acetate-api -p acetate-cli --lib --bins listing";

fn repository() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..")
}

/// The public API of the `acetate` crate, given the folder that holds it and the internal crates.
pub fn rust_api(crates: &Path) -> Listing {
    listing::list(&modules::Modules::read(crates))
}

fn read_listing(path: &Path) -> Listing {
    let text = std::fs::read_to_string(path).unwrap_or_else(|error| panic!("{}: {error}", path.display()));
    text.lines().map(String::from).collect()
}

fn to_text<'a>(lines: impl IntoIterator<Item = &'a String>) -> String {
    lines.into_iter().map(|line| format!("{line}\n")).collect()
}

/// Panics unless `current` has every line of `tests/released/NAME`, and is what `tests/api/NAME` says.
pub fn assert_promises_kept(name: &str, current: &Listing) {
    let path = repository().join("tests/api").join(name);
    if std::env::var_os("ACETATE_UPDATE_API").is_some() {
        std::fs::write(&path, to_text(current)).expect("a listing that can be written");
    }

    let released = read_listing(&repository().join("tests/released").join(name));
    let broken = to_text(released.difference(current));
    assert!(broken.is_empty(), "these were released, and are gone or have changed:\n{broken}");

    let changed = to_text(read_listing(&path).symmetric_difference(current));
    assert!(changed.is_empty(), "tests/api/{name} is out of date. If these are meant, run `{RENEW}`:\n{changed}");
}
