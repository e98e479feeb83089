//! Hands libFuzzer's inputs to the target that `FUZZ_TARGET` names. See `tools/fuzz/run`.
#![no_main]

use std::sync::LazyLock;

use acetate_fuzz::{TARGETS, Target};

static TARGET: LazyLock<&Target> = LazyLock::new(|| {
    let name = std::env::var("FUZZ_TARGET").unwrap_or_default();
    TARGETS.iter().find(|target| target.name == name).expect("FUZZ_TARGET names a target")
});

fn write_seeds() {
    let Some(folder) = std::env::var_os("FUZZ_INPUTS") else { return };
    for (number, seed) in (TARGET.seeds)().iter().enumerate() {
        std::fs::write(std::path::Path::new(&folder).join(format!("seed-{number}")), seed)
            .expect("a folder to write in");
    }
}

libfuzzer_sys::fuzz_target!(init: write_seeds(), |data: &[u8]| drop((TARGET.run)(data)));
