//! What to do next about a case, as commands for a POSIX shell in the folder where the check ran.

use std::path::Path;

use acetate_playback::{Options, OutputSize};
use acetate_scene::file::color_text;
use serde::Serialize;

use crate::{Against, Outcome, Pair, Side, State, Verdict, quality_name};

/// One thing to do.
#[derive(Serialize)]
pub(super) struct Advice {
    purpose: String,
    command: String,
}

/// Text that a shell takes as one word, and does nothing else with.
pub fn shell_word(text: &str) -> String {
    shlex::try_quote(&text.replace('\0', "")).unwrap_or_default().into_owned()
}

/// A path that no program takes for a flag.
fn path_word(path: &Path) -> String {
    let text = path.to_string_lossy();
    let is_plain = !text.is_empty() && !text.starts_with(['-', '+']);
    shell_word(&format!("{}{text}", if is_plain { "" } else { "./" }))
}

/// The steps for a case, or for one of its pictures.
pub(super) fn next_steps(outcome: &Outcome, picture: Option<&Verdict>) -> Vec<Advice> {
    let mut steps = Vec::new();
    let mut add = |purpose: &str, command: String| steps.push(Advice { purpose: purpose.into(), command });
    if let (None, Some(verdict @ Verdict { against: Against::Pair(pair), .. })) = (&outcome.case, picture) {
        add("Look into it", diff_command(pair, verdict.frame) + " --view");
        for (purpose, command) in pixel_steps(verdict, &side_words(&pair.actual)) {
            add(purpose, command);
        }
        return steps;
    }

    // The case's own file, for its folder may hold further cases.
    let file = path_word(&outcome.file);
    let edit = |file: &str| format!("${{EDITOR:-vi}} {file}");
    let check = format!("acetate check {file}");
    match outcome.state {
        State::Crashed => add("See where it panics, for a bug report", format!("RUST_BACKTRACE=1 {check}")),
        State::Broken => add("Mend the case or its movie", edit(&file)),
        State::Missing => add("Put the file back, or correct its path", edit(&file)),
        State::UnexpectedPass => match outcome.excuse.as_ref().and_then(|excuse| excuse.list.as_ref()) {
            Some(list) => add("Take it off the list", edit(&path_word(list))),
            None => add("Take out its known_failure", edit(&file)),
        },
        State::WrongSize | State::Failed | State::New | State::KnownFailure | State::Passed => {
            match outcome.case.as_ref().filter(|_| picture.is_none() && outcome.trace_exhibit.is_some()) {
                Some(case) => {
                    let words = case.side(&Default::default()).map(|side| script_words(&side)).unwrap_or_default();
                    add("See the whole trace", format!("acetate run {words} --frames {}", case.frames.unwrap_or(1)));
                }
                None => add("Look into it", format!("acetate view {file}")),
            }
        }
    }
    for (purpose, command) in picture.iter().flat_map(|verdict| pixel_steps(verdict, &file)) {
        add(purpose, command);
    }
    if outcome.can_be_accepted() {
        let foreign: Vec<_> = outcome.foreign_baselines().collect();
        if foreign.len() < outcome.renewals.len() {
            let purpose =
                if outcome.state == State::New { "If it is right, store it" } else { "If the change is meant" };
            add(purpose, format!("{check} --accept"));
        }
        if let Some((_, source)) = foreign.first() {
            add(&format!("Only if ours should replace the baseline by {source}"), format!("{check} --accept --force"));
        }
    } else if matches!(outcome.state, State::Broken | State::Missing) {
        add("Then check it again", check);
    }
    steps
}

/// `subject` is the case, or the movie with its flags.
fn pixel_steps(verdict: &Verdict, subject: &str) -> Vec<(&'static str, String)> {
    let Some((x, y)) = verdict.difference.and_then(|difference| difference.worst_pixel) else { return Vec::new() };
    let arguments = format!("{subject} --frame {} --pixel {x},{y}", verdict.frame);
    vec![
        ("Explain the pixel", format!("acetate explain {arguments}")),
        ("Cut it down for a bug report", format!("acetate reduce {arguments} -o reduced.toml")),
    ]
}

/// The flags that decide what a movie does, without their dashes.
fn play_flags(options: &Options) -> Vec<String> {
    let mut flags = Vec::new();
    flags.extend(options.force_play.then(|| "force-play".into()));
    flags.extend(options.no_scripts.then(|| "no-scripts".into()));
    flags.extend(options.input.as_ref().map(|input| format!("input {}", path_word(input))));
    flags.extend(
        options.variables.iter().map(|(name, value)| format!("var={}", shell_word(&format!("{name}={value}")))),
    );
    flags.extend((options.seed != 0).then(|| format!("seed {}", options.seed)));
    flags.extend(options.symbol.as_ref().map(|name| format!("symbol={}", shell_word(name))));
    flags.extend(options.host.as_ref().map(|file| format!("host {}", path_word(file))));
    flags.extend(options.saves.as_ref().map(|folder| format!("saves {}", path_word(folder))));
    flags.extend(options.system_fonts.then(|| "system-fonts".into()));
    flags.extend(match options.size {
        OutputSize::Stage => None,
        OutputSize::Exact(width, height) => Some(format!("size {width}x{height}")),
        OutputSize::Scale(factor) => Some(format!("scale {factor}")),
        OutputSize::Width(width) => Some(format!("width {width}")),
        OutputSize::Height(height) => Some(format!("height {height}")),
    });
    flags
}

/// Those, and the ones that decide how it is drawn.
fn picture_flags(options: &Options) -> Vec<String> {
    let mut flags = play_flags(options);
    flags.extend(options.transparent.then(|| "transparent".into()));
    flags.extend(options.background.map(|color| format!("background {}", shell_word(&color_text(color)))));
    flags.extend(options.crops_to_fill.then(|| "crop".into()));
    flags.extend(options.fixed_quality.then(|| format!("quality {}", quality_name(options.quality))));
    flags.push(format!("equations {}", options.equations));
    flags
}

fn with_flags(start: String, prefix: &str, flags: &[String]) -> String {
    flags.iter().fold(start, |words, flag| format!("{words} {prefix}{flag}"))
}

fn script_words(side: &Side) -> String {
    with_flags(path_word(&side.path), "--", &play_flags(&side.options))
}

fn side_words(side: &Side) -> String {
    with_flags(path_word(&side.path), "--", &picture_flags(&side.options))
}

fn diff_command(pair: &Pair, tick: u64) -> String {
    let shared = picture_flags(&pair.expected.options);
    let mut own = picture_flags(&pair.actual.options);
    own.retain(|flag| !shared.contains(flag));
    let files = format!("acetate diff {} {}", path_word(&pair.expected.path), path_word(&pair.actual.path));
    with_flags(with_flags(format!("{files} --from {tick} --to {tick}"), "--", &shared), "--b-", &own)
}
