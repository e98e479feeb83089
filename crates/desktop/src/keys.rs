//! Which keys are the window's, which the movie's, and what the movie calls them.
//!
//! A movie that uses the keyboard gets every plain key. The window then answers only to its
//! function keys, and to its letters with Ctrl; arrows and Space stay the movie's even with Ctrl,
//! which games use as a fire button. A, C, V and X are left for text fields.

use winit::keyboard::{Key, KeyCode, KeyLocation, NamedKey, PhysicalKey};

use crate::action::Action;

/// The keys and what they do, for the help overlay.
pub const HELP: &[(&str, &str)] = &[
    ("P  or  Space", "Pause or play"),
    (",  .  or  ←  →", "Step back or on"),
    ("J  K  or  PgUp  PgDn", "Skip five seconds"),
    ("R  or  Home", "Start again"),
    ("[  ]", "Slower or faster"),
    ("L", "Loop, pause at the end, or neither"),
    ("I", "Start, end or clear a range to loop"),
    ("G", "Go on past stops and preloaders"),
    ("D  U  or  ↓  ↑", "Volume down or up"),
    ("M", "Mute"),
    ("+  -  0", "Zoom in, out, or to fit"),
    ("Ctrl+wheel, right drag", "Zoom and pan"),
    ("B  N", "Previous or next movie in the folder"),
    ("O", "Open another movie"),
    ("S", "Save a screenshot"),
    ("W", "List the warnings"),
    ("F  or  F11", "Full screen"),
    ("Right click  or  Menu", "The menu"),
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

/// A key that has gone down.
pub struct Press {
    /// What it means in the user's layout.
    pub typed: Key,
    /// What it would without Shift and its kin.
    pub plain: Key,
    pub position: PhysicalKey,
    pub location: KeyLocation,
    pub is_shifted: bool,
}

impl Press {
    pub fn action(&self, claim: Claim) -> Option<Action> {
        let (action, needs) = match &self.typed {
            Key::Named(NamedKey::F1) => (Action::Help, Claim::FunctionKeys),
            Key::Named(NamedKey::F11) => (Action::Fullscreen, Claim::FunctionKeys),
            Key::Named(NamedKey::ContextMenu) => (Action::Menu, Claim::FunctionKeys),
            Key::Named(NamedKey::Space) => (Action::Pause, Claim::All),
            Key::Named(NamedKey::ArrowLeft) => (Action::Step(-1), Claim::All),
            Key::Named(NamedKey::ArrowRight) => (Action::Step(1), Claim::All),
            Key::Named(NamedKey::ArrowDown) => (Action::Volume(-10), Claim::All),
            Key::Named(NamedKey::ArrowUp) => (Action::Volume(10), Claim::All),
            Key::Named(NamedKey::PageUp) => (Action::Skip(-5), Claim::All),
            Key::Named(NamedKey::PageDown) => (Action::Skip(5), Claim::All),
            Key::Named(NamedKey::Home) => (Action::Restart, Claim::All),
            Key::Character(_) => {
                let letter = character(&self.typed).filter(char::is_ascii).or_else(|| self.us_character())?;
                (letter_action(letter.to_ascii_lowercase())?, Claim::Letters)
            }
            _ => return None,
        };
        (claim >= needs).then_some(action)
    }

    /// The key as a movie knows it. Flash's codes are those of Windows, which follow the layout for Latin letters and
    /// common punctuation, and otherwise the key's position: so W is W on a Russian keyboard, and 1 on a French one.
    pub fn for_movie(&self) -> Option<acetate::Key> {
        match &self.typed {
            Key::Character(_) if self.location == KeyLocation::Numpad => {
                numpad_code(character(&self.typed)?).map(acetate::Key::Code)
            }
            Key::Character(_) | Key::Dead(_) => {
                self.us_character().or(character(&self.typed)).map(acetate::Key::Character)
            }
            // On a Mac, Command does what Control does elsewhere.
            Key::Named(NamedKey::Super) if cfg!(target_os = "macos") => Some(acetate::Key::Control),
            Key::Named(NamedKey::Clear) => Some(acetate::Key::Code(12)),
            Key::Named(NamedKey::Pause) => Some(acetate::Key::Code(19)),
            Key::Named(NamedKey::NumLock) => Some(acetate::Key::Code(144)),
            Key::Named(NamedKey::ScrollLock) => Some(acetate::Key::Code(145)),
            // Both winit and input files take their names from the web's.
            Key::Named(name) => format!("{name:?}").parse().ok(),
            Key::Unidentified(_) => None,
        }
    }

    /// What the key of the same code types on a US keyboard.
    fn us_character(&self) -> Option<char> {
        let at_position = us_character_at(self.position);
        let in_layout =
            character(&self.plain).filter(|&plain| plain.is_ascii_alphabetic() || UNSHIFTED.contains(plain));
        let plain = at_position.filter(char::is_ascii_digit).or(in_layout).or(at_position)?;
        let typed = character(&self.typed).unwrap_or(plain);
        Some(match UNSHIFTED.find(plain) {
            _ if typed.eq_ignore_ascii_case(&plain) => typed,
            None if typed.is_uppercase() => plain.to_ascii_uppercase(),
            Some(index) if self.is_shifted => SHIFTED.as_bytes()[index].into(),
            _ => plain,
        })
    }
}

const UNSHIFTED: &str = "1234567890`-=[]\\;',./";
const SHIFTED: &str = "!@#$%^&*()~_+{}|:\"<>?";

fn character(key: &Key) -> Option<char> {
    if let Key::Character(text) = key { text.parse().ok() } else { None }
}

fn us_character_at(position: PhysicalKey) -> Option<char> {
    let PhysicalKey::Code(code) = position else { return None };
    Some(match code {
        KeyCode::Backquote => '`',
        KeyCode::Minus => '-',
        KeyCode::Equal => '=',
        KeyCode::BracketLeft => '[',
        KeyCode::BracketRight => ']',
        KeyCode::Backslash => '\\',
        KeyCode::Semicolon => ';',
        KeyCode::Quote => '\'',
        KeyCode::Comma => ',',
        KeyCode::Period => '.',
        KeyCode::Slash => '/',
        // The web's names for the rest are `KeyA` and `Digit1`.
        _ => format!("{code:?}").trim_start_matches("Key").trim_start_matches("Digit").to_lowercase().parse().ok()?,
    })
}

fn numpad_code(typed: char) -> Option<u8> {
    Some(match typed {
        '0'..='9' => 96 + (typed as u8 - b'0'),
        '*' => 106,
        '+' => 107,
        '-' => 109,
        '.' | ',' => 110,
        '/' => 111,
        _ => return None,
    })
}

fn letter_action(letter: char) -> Option<Action> {
    Some(match letter {
        'p' => Action::Pause,
        ',' => Action::Step(-1),
        '.' => Action::Step(1),
        'j' => Action::Skip(-5),
        'k' => Action::Skip(5),
        'r' => Action::Restart,
        '[' => Action::Speed(-1),
        ']' => Action::Speed(1),
        'l' => Action::Loop,
        'i' => Action::MarkRange,
        'g' => Action::ForcePlay,
        'd' => Action::Volume(-10),
        'u' => Action::Volume(10),
        'm' => Action::Mute,
        '+' | '=' => Action::Zoom(1),
        '-' => Action::Zoom(-1),
        '0' => Action::Fit,
        'b' => Action::Neighbour(-1),
        'n' => Action::Neighbour(1),
        'o' => Action::Gallery,
        's' => Action::Screenshot,
        'w' => Action::Warnings,
        'f' => Action::Fullscreen,
        'h' | '?' => Action::Help,
        'q' => Action::Quit,
        _ => return None,
    })
}

#[cfg(test)]
mod tests {
    use acetate::Key::{Character, Code};

    use super::*;

    fn press(position: KeyCode, plain: &str, typed: &str) -> Press {
        let is_numpad = format!("{position:?}").starts_with("Numpad");
        Press {
            typed: Key::Character(typed.into()),
            plain: Key::Character(plain.into()),
            position: position.into(),
            location: if is_numpad { KeyLocation::Numpad } else { KeyLocation::Standard },
            is_shifted: plain != typed,
        }
    }

    #[test]
    fn codes_are_flashs_in_any_layout() {
        for (press, expected) in [
            (press(KeyCode::KeyW, "ц", "ц"), Character('w')),
            (press(KeyCode::KeyA, "ф", "Ф"), Character('A')),
            (press(KeyCode::KeyQ, "a", "a"), Character('a')),
            (press(KeyCode::Digit1, "&", "&"), Character('1')),
            (press(KeyCode::Digit2, "é", "2"), Character('2')),
            (press(KeyCode::Digit6, "-", "-"), Character('6')),
            (press(KeyCode::Minus, ")", ")"), Character('-')),
            (press(KeyCode::KeyM, ",", "?"), Character('<')),
            (press(KeyCode::Digit2, "2", "@"), Character('@')),
            (press(KeyCode::Numpad4, "4", "4"), Code(100)),
            (press(KeyCode::NumpadAdd, "+", "+"), Code(107)),
            (press(KeyCode::NumpadDecimal, ",", ","), Code(110)),
        ] {
            assert_eq!(press.for_movie(), Some(expected), "{:?}", press.position);
        }
    }

    #[test]
    fn the_windows_letters_work_in_any_layout() {
        assert_eq!(press(KeyCode::KeyQ, "й", "й").action(Claim::Letters), Some(Action::Quit));
        assert_eq!(press(KeyCode::KeyQ, "a", "a").action(Claim::Letters), None);
        assert_eq!(press(KeyCode::KeyQ, "q", "q").action(Claim::FunctionKeys), None);
    }
}
