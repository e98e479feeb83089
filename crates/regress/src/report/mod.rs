//! Outcomes as JSON, as JUnit XML and as a web page.

mod advice;
mod exhibit;
mod page;
mod sheet;

use std::collections::BTreeMap;
use std::fmt::Write;
use std::path::PathBuf;

pub use advice::shell_word;
pub(crate) use exhibit::{Evidence, Reference, trace_exhibit};
pub use page::write_html;
use serde_json::{Value, json};

use crate::{Outcome, State, Verdict};

/// Puts the worst first.
pub fn sort(outcomes: &mut [Outcome]) {
    outcomes
        .sort_by(|a, b| a.state.cmp(&b.state).then(b.severity().total_cmp(&a.severity())).then(a.name.cmp(&b.name)));
}

/// How many are in each state, the worst first.
fn tally(outcomes: &[Outcome]) -> BTreeMap<State, usize> {
    outcomes.iter().fold(BTreeMap::new(), |mut tally, outcome| {
        *tally.entry(outcome.state).or_default() += 1;
        tally
    })
}

/// The tally in words.
pub fn counts(outcomes: &[Outcome]) -> String {
    Vec::from_iter(tally(outcomes).iter().map(|(state, count)| format!("{count} {}", state.name()))).join(", ")
}

/// The mean, over the cases that have pictures by Flash Player, of their mean errors; and how many those are.
pub fn flash_error(outcomes: &[Outcome]) -> Option<(f64, usize)> {
    let errors: Vec<_> = outcomes.iter().filter_map(Outcome::flash_error).collect();
    (!errors.is_empty()).then(|| (errors.iter().sum::<f64>() / errors.len() as f64, errors.len()))
}

/// One picture's figures.
pub fn picture_json(picture: &Verdict) -> Value {
    let tolerance = picture.against.tolerance();
    json!({
        "frame": picture.frame,
        "file": picture.against.file().to_string_lossy(),
        "wrong_pixels": picture.difference.map(|it| it.wrong_count),
        "max_wrong": tolerance.max_wrong,
        "tolerance_reason": tolerance.reason,
        "worst_error": picture.difference.map(|it| it.worst_error),
        "worst_pixel": picture.difference.and_then(|it| it.worst_pixel),
        "mean_error": picture.difference.map(|it| it.mean_error),
        "blame": picture.blame,
    })
}

/// All but the pixels. `unused` are the baselines that no case names.
pub fn json(outcomes: &[Outcome], unused: &[PathBuf]) -> Value {
    let case = |outcome: &Outcome| {
        json!({
            "name": outcome.name,
            "state": outcome.state.name(),
            "faults": outcome.faults,
            "known_failure": outcome.excuse.as_ref().map(|excuse| &excuse.reason),
            "images": Value::from_iter(outcome.mismatches().map(picture_json)),
        })
    };
    json!({
        "counts": Value::from_iter(tally(outcomes).into_iter().map(|(state, count)| (state.name(), count))),
        "flash_mean_error": flash_error(outcomes).map(|(error, _)| error),
        "cases": Value::from_iter(outcomes.iter().map(case)),
        "unused_baselines": Value::from_iter(unused.iter().map(|file| file.to_string_lossy())),
    })
}

fn xml_text(text: &str) -> String {
    let escape = |character: char| match character {
        '&' | '<' | '>' | '"' | '\n' => format!("&#{};", u32::from(character)),
        // XML cannot hold these at all.
        '\0'..='\x1f' | '\u{fffe}' | '\u{ffff}' => char::REPLACEMENT_CHARACTER.into(),
        _ => character.into(),
    };
    text.chars().map(escape).collect()
}

/// JUnit XML, in which a known failure counts as skipped.
pub fn junit(outcomes: &[Outcome]) -> String {
    let element = |state: State| match state {
        State::Crashed | State::Broken | State::Missing => Some("error"),
        State::WrongSize | State::Failed | State::New => Some("failure"),
        State::KnownFailure => Some("skipped"),
        State::UnexpectedPass | State::Passed => None,
    };
    let [errors, failures, skipped] = ["error", "failure", "skipped"]
        .map(|name| outcomes.iter().filter(|it| element(it.state) == Some(name)).count());
    let counts = format!(r#"tests="{}" failures="{failures}" errors="{errors}" skipped="{skipped}""#, outcomes.len());
    let mut xml =
        format!("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites>\n<testsuite name=\"acetate\" {counts}>\n");
    for outcome in outcomes {
        let message = xml_text(&format!("{}: {}", outcome.state.name(), outcome.faults.join("\n")));
        let verdict = element(outcome.state).map_or(String::new(), |name| format!(r#"<{name} message="{message}"/>"#));
        let _ =
            writeln!(xml, r#"<testcase classname="acetate" name="{}">{verdict}</testcase>"#, xml_text(&outcome.name));
    }
    xml + "</testsuite>\n</testsuites>\n"
}
