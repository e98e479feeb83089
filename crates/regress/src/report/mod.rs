//! Outcomes as JSON, as JUnit XML and as a web page.

use std::collections::BTreeMap;
use std::fmt::Write;

use acetate_scene::Image;
use anyhow::Result;
use base64::prelude::{BASE64_STANDARD, Engine};
use serde_json::{Value, json};

use crate::{Mismatch, Outcome, State};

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
    let errors: Vec<_> = outcomes.iter().filter_map(|outcome| outcome.flash_error).collect();
    (!errors.is_empty()).then(|| (errors.iter().sum::<f64>() / errors.len() as f64, errors.len()))
}

/// All but the pixels.
pub fn json(outcomes: &[Outcome]) -> Value {
    let picture = |picture: &Mismatch| {
        json!({
            "frame": picture.baseline.frame,
            "file": picture.baseline.file.to_string_lossy(),
            "wrong_pixels": picture.comparison.as_ref().map(|it| it.wrong_count),
            "max_wrong": picture.baseline.max_wrong,
            "worst_error": picture.comparison.as_ref().map(|it| it.worst_error),
            "mean_error": picture.comparison.as_ref().map(|it| it.mean_error),
            "blame": picture.blame,
        })
    };
    let case = |outcome: &Outcome| {
        let images = Value::from_iter(outcome.pictures.iter().map(picture));
        json!({ "name": outcome.name, "state": outcome.state.name(), "faults": outcome.faults, "images": images })
    };
    json!({
        "counts": Value::from_iter(tally(outcomes).into_iter().map(|(state, count)| (state.name(), count))),
        "flash_mean_error": flash_error(outcomes).map(|(error, _)| error),
        "cases": Value::from_iter(outcomes.iter().map(case)),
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

/// One page that needs no other file.
pub fn html(outcomes: &[Outcome]) -> Result<String> {
    let mut data = json(outcomes);
    for (case, outcome) in outcomes.iter().enumerate() {
        for (index, picture) in outcome.pictures.iter().enumerate() {
            let entry = &mut data["cases"][case]["images"][index];
            let wrong = picture.comparison.as_ref().map_or(&[][..], |it| &it.wrong);
            entry["actual"] = embed(&picture.actual, wrong)?.into();
            entry["expected"] = picture.expected.as_ref().map(|image| embed(image, &[])).transpose()?.into();
        }
    }
    // Without a `<`, no name can end the script element or open a comment in it.
    let data = data.to_string().replace('<', "\\u003c");
    let style = include_str!("page.css");
    let script = include_str!("page.js");
    Ok(format!(include_str!("page.html"), style = style, data = data, script = script))
}

/// A canvas rounds the colours of translucent pixels, so a picture travels as an opaque one of twice
/// the height: its premultiplied colours, and beneath them its alpha in red and its wrong pixels in green.
fn embed(image: &Image, wrong: &[bool]) -> Result<String> {
    let colors = image.pixels().iter().map(|&[r, g, b, _]| [r, g, b]);
    let marks =
        image.pixels().iter().enumerate().map(|(at, pixel)| [pixel[3], u8::from(wrong.get(at) == Some(&true)), 0]);
    let samples: Vec<_> = colors.chain(marks).collect();
    let file =
        crate::compare::encode_samples(image.width(), 2 * image.height(), png::ColorType::Rgb, samples.as_flattened())?;
    Ok(format!("data:image/png;base64,{}", BASE64_STANDARD.encode(file)))
}
