//! Ctrl-C as an error, so that unfinished files are cleared away on the way out.

use std::sync::atomic::{AtomicBool, Ordering};

use acetate_playback::Cancel;
use acetate_window::Display;
use anyhow::Result;

static INTERRUPTED: AtomicBool = AtomicBool::new(false);

/// From now on, the first Ctrl-C or request to terminate only calls `wake` and requests a
/// [`cancel`]. A second one ends the program.
pub fn catch(wake: impl Fn() + Send + 'static) -> Result<()> {
    Ok(ctrlc::set_handler(move || {
        if INTERRUPTED.swap(true, Ordering::Relaxed) {
            std::process::exit(1);
        }
        wake();
    })?)
}

pub fn cancel() -> Cancel {
    Cancel::when(|| INTERRUPTED.load(Ordering::Relaxed))
}

/// From now on, Ctrl-C in the terminal closes the window.
pub fn connect_to_display() -> Result<Display> {
    let display = Display::connect()?;
    catch(display.closer())?;
    Ok(display)
}
