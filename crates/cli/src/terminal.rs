//! Messages on standard error.

use std::io::{ErrorKind, IsTerminal, Write};

use log::{Level, LevelFilter, Log, Metadata, Record};

struct Logger;

impl Log for Logger {
    /// Libraries that we build on warn about what we handle.
    fn enabled(&self, metadata: &Metadata<'_>) -> bool {
        metadata.target().starts_with("acetate")
    }

    fn log(&self, record: &Record<'_>) {
        if !self.enabled(record.metadata()) {
            return;
        }
        let prefix = match record.level() {
            Level::Error => "error: ",
            Level::Warn => "warning: ",
            _ => "",
        };
        let mut stderr = std::io::stderr().lock();
        // A progress bar may be on the line.
        let erase = if stderr.is_terminal() { "\r\x1b[K" } else { "" };
        let _ = writeln!(stderr, "{erase}{prefix}{}", printable(&record.args().to_string()));
    }

    fn flush(&self) {}
}

pub fn start_logging(quiet: bool) {
    if log::set_logger(&Logger).is_ok() {
        log::set_max_level(if quiet { LevelFilter::Error } else { LevelFilter::Info });
    }
}

/// Text from a file, with the control characters that would drive a terminal spelt out.
pub fn printable(text: &str) -> String {
    let spell = |letter: char| if letter.is_control() { letter.escape_default().to_string() } else { letter.into() };
    text.chars().map(spell).collect()
}

/// Whether the reader of our output has gone, as `head` does when it has seen enough.
pub fn is_closed_pipe(error: &anyhow::Error) -> bool {
    error.downcast_ref::<std::io::Error>().is_some_and(|error| error.kind() == ErrorKind::BrokenPipe)
}
