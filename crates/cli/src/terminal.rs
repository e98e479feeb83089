//! Messages on standard error.

use std::io::{ErrorKind, IsTerminal, Write};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Mutex, OnceLock, PoisonError, mpsc};

use acetate_playback::printable;
use log::{Level, LevelFilter, Log, Metadata, Record};

/// A movie may warn on every frame; past this many different warnings, more tell nothing.
const MOST_WARNINGS: usize = 100;

static QUIET: AtomicBool = AtomicBool::new(false);
static WARNINGS: Mutex<Vec<String>> = Mutex::new(Vec::new());
static LISTENER: OnceLock<mpsc::SyncSender<String>> = OnceLock::new();

/// An error in how the program was called.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct Misuse(pub String);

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
        let message = record.args().to_string();
        if let Some(listener) = LISTENER.get().filter(|_| record.level() == Level::Warn && !is_quiet()) {
            // A listener that is this far behind has enough to show.
            let _ = listener.try_send(message.clone());
        }
        if (record.level() == Level::Warn && !is_new_warning(&message)) || (record.level() > Level::Error && is_quiet())
        {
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
        let _ = writeln!(stderr, "{erase}{prefix}{}", printable(&message));
    }

    fn flush(&self) {}
}

pub fn start_logging(quiet: bool) {
    if log::set_logger(&Logger).is_ok() {
        log::set_max_level(LevelFilter::Info);
    }
    QUIET.store(quiet, Ordering::Relaxed);
}

/// From now on, only errors are printed.
pub fn be_quiet() {
    QUIET.store(true, Ordering::Relaxed);
}

fn is_quiet() -> bool {
    QUIET.load(Ordering::Relaxed)
}

/// From now on, every warning also comes through this, however often it has come before.
pub fn listen_to_warnings() -> mpsc::Receiver<String> {
    let (sender, receiver) = mpsc::sync_channel(MOST_WARNINGS);
    LISTENER.get_or_init(|| sender);
    receiver
}

/// The warnings so far, printed or not.
pub fn warnings() -> Vec<String> {
    WARNINGS.lock().unwrap_or_else(PoisonError::into_inner).clone()
}

/// Exporting and seeking play a movie more than once, and it need only complain once.
fn is_new_warning(message: &str) -> bool {
    let mut warnings = WARNINGS.lock().unwrap_or_else(PoisonError::into_inner);
    let is_new = warnings.len() < MOST_WARNINGS && !warnings.iter().any(|known| known == message);
    warnings.extend(is_new.then(|| message.into()));
    is_new
}

/// Whether the reader of our output has gone, as `head` does when it has seen enough.
pub fn is_closed_pipe(error: &anyhow::Error) -> bool {
    error.downcast_ref::<std::io::Error>().is_some_and(|error| error.kind() == ErrorKind::BrokenPipe)
}

/// JSON in which no character can drive a terminal. JSON itself lets DEL and the C1 controls stand.
pub fn harmless_json(json: &str) -> String {
    let spell = |letter: char| match letter {
        '\u{7f}'..='\u{9f}' => format!("\\u{:04x}", u32::from(letter)),
        _ => letter.into(),
    };
    json.chars().map(spell).collect()
}

/// Prints a line of a report. If its reader has gone the work goes on, so that the exit status stays true.
pub fn report(line: &str) -> std::io::Result<()> {
    writeln!(std::io::stdout(), "{line}")
        .or_else(|error| if error.kind() == ErrorKind::BrokenPipe { Ok(()) } else { Err(error) })
}

/// A bar with the time left, which shows only on a terminal.
pub fn progress_bar(length: u64, unit: &str) -> indicatif::ProgressBar {
    let template = format!("{{bar:30}} {{pos}}/{{len}} {unit}, {{eta}} left");
    let style = indicatif::ProgressStyle::with_template(&template).expect("a valid template");
    let bar = if is_quiet() { indicatif::ProgressBar::hidden() } else { indicatif::ProgressBar::new(length) };
    bar.with_style(style).with_finish(indicatif::ProgressFinish::AndClear)
}
