//! Ctrl-C as an error, so that unfinished files are cleared away on the way out.

use std::sync::atomic::{AtomicBool, Ordering};

use anyhow::{Result, ensure};

static INTERRUPTED: AtomicBool = AtomicBool::new(false);

/// From now on, the first Ctrl-C or request to terminate only calls `wake` and makes [`check`]
/// fail. A second one ends the program.
pub fn catch(wake: impl Fn() + Send + 'static) -> Result<()> {
    Ok(ctrlc::set_handler(move || {
        if INTERRUPTED.swap(true, Ordering::Relaxed) {
            std::process::exit(1);
        }
        wake();
    })?)
}

pub fn check() -> Result<()> {
    ensure!(!INTERRUPTED.load(Ordering::Relaxed), "interrupted");
    Ok(())
}
