//! Tells the crate when it is built without optimisation, as in a game's debug build.
//!
//! Such a build gives every temporary of every inlined call its own place on the stack, and the
//! vector code, inlined as it otherwise is, would need a frame of more than ten megabytes.

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    println!("cargo::rustc-check-cfg=cfg(unoptimised)");
    if std::env::var("OPT_LEVEL").is_ok_and(|level| level == "0") {
        println!("cargo::rustc-cfg=unoptimised");
    }
}
