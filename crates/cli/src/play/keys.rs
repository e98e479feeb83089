//! Which keys are the window's, and which the movie's.
//!
//! A movie that uses the keyboard gets every plain key. The window then answers only to its
//! function keys, and to its letters with Ctrl; arrows and Space stay the movie's even with Ctrl,
//! which games use as a fire button.

use winit::keyboard::{Key, NamedKey};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    Pause,
    Step(i64),
    Skip(i64),
    Restart,
    Speed(isize),
    Loop,
    Mute,
    Zoom(i32),
    Fit,
    Screenshot,
    Fullscreen,
    Help,
    Quit,
}

/// The keys and what they do, for the help overlay.
pub const HELP: &[(&str, &str)] = &[
    ("P  or  Space", "Pause or play"),
    (",  .  or  ←  →", "Step back or on"),
    ("J  K  or  PgUp  PgDn", "Skip five seconds"),
    ("R  or  Home", "Start again"),
    ("[  ]", "Slower or faster"),
    ("L", "Loop, pause at the end, or neither"),
    ("M", "Mute"),
    ("+  -  0", "Zoom in, out, or to fit"),
    ("Ctrl+wheel, right drag", "Zoom and pan"),
    ("S", "Save a screenshot"),
    ("F  or  F11", "Full screen"),
    ("H  or  F1", "This help"),
    ("Q", "Quit"),
];

/// Which keys the window may take.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Claim {
    FunctionKeys,
    Letters,
    All,
}

pub fn action(key: &Key, claim: Claim) -> Option<Action> {
    let (action, needs) = match key {
        Key::Named(NamedKey::F1) => (Action::Help, Claim::FunctionKeys),
        Key::Named(NamedKey::F11) => (Action::Fullscreen, Claim::FunctionKeys),
        Key::Named(NamedKey::Space) => (Action::Pause, Claim::All),
        Key::Named(NamedKey::ArrowLeft) => (Action::Step(-1), Claim::All),
        Key::Named(NamedKey::ArrowRight) => (Action::Step(1), Claim::All),
        Key::Named(NamedKey::PageUp) => (Action::Skip(-5), Claim::All),
        Key::Named(NamedKey::PageDown) => (Action::Skip(5), Claim::All),
        Key::Named(NamedKey::Home) => (Action::Restart, Claim::All),
        Key::Character(text) => (letter_action(&text.to_lowercase())?, Claim::Letters),
        _ => return None,
    };
    (claim >= needs).then_some(action)
}

fn letter_action(letter: &str) -> Option<Action> {
    Some(match letter {
        "p" => Action::Pause,
        "," => Action::Step(-1),
        "." => Action::Step(1),
        "j" => Action::Skip(-5),
        "k" => Action::Skip(5),
        "r" => Action::Restart,
        "[" => Action::Speed(-1),
        "]" => Action::Speed(1),
        "l" => Action::Loop,
        "m" => Action::Mute,
        "+" | "=" => Action::Zoom(1),
        "-" => Action::Zoom(-1),
        "0" => Action::Fit,
        "s" => Action::Screenshot,
        "f" => Action::Fullscreen,
        "h" | "?" => Action::Help,
        "q" => Action::Quit,
        _ => return None,
    })
}

/// The key as a movie knows it. Both winit and input files take their names from the web's.
pub fn for_movie(key: &Key) -> Option<acetate::Key> {
    match key {
        Key::Character(text) => text.parse().ok().map(acetate::Key::Character),
        Key::Named(name) => format!("{name:?}").parse().ok(),
        _ => None,
    }
}
