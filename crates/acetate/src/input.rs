//! What a user does to a movie, and the text in which that is recorded.

use std::fmt;
use std::str::FromStr;

use acetate_scene::LimitError;
use acetate_stage::{MOST_CONTROLLERS, key};

use crate::{Direction, Error, ErrorKind, Limits, Point, Result};

/// One thing that a user does. Positions are pixels of the viewport.
///
/// As text it is a line of an input file without the tick: `down 120 80`, `key-up Tab`, `text "a"`.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Input {
    /// The pointer moves.
    Move(Point),
    /// The pointer's button goes down.
    Down(Point),
    /// The pointer's button goes up.
    Up(Point),
    /// The pointer leaves the viewport.
    Leave,
    /// The wheel turns by this many lines, upwards if positive.
    Wheel(i32),
    /// A key goes down, or repeats. What it types follows as [`Input::Text`].
    KeyDown(Key),
    /// A key goes up.
    KeyUp(Key),
    /// Text is typed or pasted.
    Text(String),
    /// A gamepad moves the focus to the nearest control in a direction.
    Focus(Direction),
    /// A gamepad presses and releases the control that has the focus.
    Activate,
    /// Another of the pointer's buttons goes down.
    ButtonDown(PointerButton, Point),
    /// Another of the pointer's buttons goes up.
    ButtonUp(PointerButton, Point),
    /// An input method shows this text at the caret, in place of what it last showed. Empty text takes
    /// that away, and what the user settles on comes as [`Input::Text`].
    Compose(String),
    /// The input is of the pad, the keyboard or the pointer with this number, from 0 to 15. Others are of number 0.
    Controller(u8, Box<Input>),
}

impl Input {
    /// The same input, from the controller with this number.
    pub fn by(self, controller: u8) -> Self {
        match self {
            Self::Controller(_, input) => Self::Controller(controller, input),
            input => Self::Controller(controller, Box::new(input)),
        }
    }
}

/// A button of the pointer other than the main one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum PointerButton {
    /// The right button.
    Right = 1,
    /// The middle button.
    Middle,
    /// The side button that goes back.
    Back,
    /// The side button that goes forward.
    Forward,
}

const BUTTONS: [(PointerButton, &str); 4] = [
    (PointerButton::Right, "right"),
    (PointerButton::Middle, "middle"),
    (PointerButton::Back, "back"),
    (PointerButton::Forward, "forward"),
];

impl PointerButton {
    fn name(self) -> &'static str {
        BUTTONS.iter().find(|it| it.0 == self).map_or("", |it| it.1)
    }
}

/// Declares the keys that have names, with Flash's codes for them.
macro_rules! keys {
    ($($name:ident = $code:expr),*) => {
        /// A key of the keyboard. As text it is its one character, or its name here.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        pub enum Key {
            /// The key that gives this character.
            Character(char),
            /// F1 to F15.
            Function(u8),
            $(#[doc = concat!("The ", stringify!($name), " key.")] $name,)*
            /// The key with this code of Flash's, such as `Code96`. The numeric pad has 96 to 111, and Scaleform's
            /// menus take 96 to 107 for a gamepad's buttons.
            Code(u8),
        }

        const NAMED_KEYS: &[(Key, &str, u8)] = &[$((Key::$name, stringify!($name), $code)),*];
    };
}

keys! {
    Backspace = key::BACKSPACE, Tab = key::TAB, Enter = key::ENTER, Shift = key::SHIFT, Control = key::CONTROL,
    Alt = key::ALT, CapsLock = key::CAPS_LOCK, Escape = key::ESCAPE, Space = key::SPACE, PageUp = key::PAGE_UP,
    PageDown = key::PAGE_DOWN, End = key::END, Home = key::HOME, ArrowLeft = key::LEFT, ArrowUp = key::UP,
    ArrowRight = key::RIGHT, ArrowDown = key::DOWN, Insert = key::INSERT, Delete = key::DELETE
}

const DIRECTIONS: [(Direction, &str); 4] =
    [(Direction::Up, "up"), (Direction::Down, "down"), (Direction::Left, "left"), (Direction::Right, "right")];

impl Key {
    /// What `Key.getCode` and `Key.getAscii` give. Codes follow the US keyboard.
    pub(crate) fn code(self) -> (u8, Option<char>) {
        const ROWS: [(&str, u8); 5] =
            [(")!@#$%^&*(", b'0'), (";=,-./`", 186), (":+<_>?~", 186), ("[\\]'", 219), ("{|}\"", 219)];
        match self {
            Self::Character(c) if c.is_ascii_alphanumeric() || c == ' ' => (c.to_ascii_uppercase() as u8, Some(c)),
            Self::Character(c) => {
                (ROWS.iter().find_map(|(row, first)| Some(first + row.find(c)? as u8)).unwrap_or(0), Some(c))
            }
            Self::Function(number) => (111 + number.clamp(1, 15), None),
            Self::Code(code @ 96..=111) => (code, "0123456789*+\r-./".chars().nth(usize::from(code - 96))),
            Self::Code(code) => (code, None),
            Self::Delete => (key::DELETE, Some('\x7f')),
            _ => {
                let code = NAMED_KEYS.iter().find(|named| named.0 == self).map_or(0, |named| named.2);
                let types = matches!(self, Self::Backspace | Self::Tab | Self::Enter | Self::Escape | Self::Space);
                (code, types.then_some(code.into()))
            }
        }
    }
}

impl fmt::Display for Key {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Character(c) if c.is_whitespace() => f.write_str("Space"),
            Self::Character(c) => write!(f, "{c}"),
            Self::Function(number) => write!(f, "F{}", number.clamp(1, 15)),
            Self::Code(code) => write!(f, "Code{code}"),
            _ => f.write_str(NAMED_KEYS.iter().find(|named| named.0 == *self).map_or("", |named| named.1)),
        }
    }
}

fn malformed(message: impl ToString) -> Error {
    Error::new(ErrorKind::Format, message)
}

impl FromStr for Key {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let named = NAMED_KEYS.iter().find(|named| named.1.eq_ignore_ascii_case(text)).map(|named| named.0);
        let function =
            text.strip_prefix(['F', 'f']).and_then(|number| number.parse().ok()).filter(|it| (1..=15).contains(it));
        let code = text.split_at_checked(4).filter(|(word, _)| word.eq_ignore_ascii_case("code"));
        let code = code.and_then(|(_, number)| number.parse().ok()).map(Self::Code);
        let key = text.parse().ok().map(Self::Character).or(named).or(function.map(Self::Function)).or(code);
        key.ok_or_else(|| {
            malformed(format!("{text:?} is not one character or the name of a key, such as Enter or ArrowLeft"))
        })
    }
}

impl fmt::Display for Input {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Move(at) => write!(f, "move {} {}", at.x, at.y),
            Self::Down(at) => write!(f, "down {} {}", at.x, at.y),
            Self::Up(at) => write!(f, "up {} {}", at.x, at.y),
            Self::Leave => f.write_str("leave"),
            Self::Wheel(lines) => write!(f, "wheel {lines}"),
            Self::KeyDown(key) => write!(f, "key-down {key}"),
            Self::KeyUp(key) => write!(f, "key-up {key}"),
            Self::Text(text) => write!(f, "text {}", serde_json::Value::from(text.as_str())),
            Self::Focus(direction) => {
                write!(f, "focus {}", DIRECTIONS.iter().find(|it| it.0 == *direction).map_or("", |it| it.1))
            }
            Self::Activate => f.write_str("activate"),
            Self::ButtonDown(button, at) => write!(f, "button-down {} {} {}", button.name(), at.x, at.y),
            Self::ButtonUp(button, at) => write!(f, "button-up {} {} {}", button.name(), at.x, at.y),
            Self::Compose(text) => write!(f, "compose {}", serde_json::Value::from(text.as_str())),
            Self::Controller(number, input) => write!(f, "controller {number} {input}"),
        }
    }
}

fn split_word(text: &str) -> (&str, &str) {
    text.trim().split_once(char::is_whitespace).map_or((text.trim(), ""), |(word, rest)| (word, rest.trim()))
}

impl FromStr for Input {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let (verb, rest) = split_word(text);
        let expected = |what: &str| malformed(format!("{verb} needs {what}, not {rest:?}"));
        let point_in = |words: &str| {
            let [x, y] =
                <[&str; 2]>::from(split_word(words)).map(|word| word.parse().ok().filter(|it: &f64| it.is_finite()));
            x.zip(y).map(|(x, y)| Point::new(x, y)).ok_or_else(|| expected("an x and a y"))
        };
        let point = || point_in(rest);
        let quoted = || serde_json::from_str(rest).map_err(|_| expected("a JSON string in double quotes"));
        let (first, after) = split_word(rest);
        let button = || {
            let button = BUTTONS.iter().find(|it| it.1.eq_ignore_ascii_case(first));
            button.map(|it| it.0).ok_or_else(|| expected("right, middle, back or forward"))
        };
        match verb.to_ascii_lowercase().as_str() {
            "move" => point().map(Self::Move),
            "down" => point().map(Self::Down),
            "up" => point().map(Self::Up),
            "leave" | "activate" if !rest.is_empty() => Err(expected("nothing after it")),
            "leave" => Ok(Self::Leave),
            "activate" => Ok(Self::Activate),
            "wheel" => rest.parse().map(Self::Wheel).map_err(|_| expected("a whole number of lines")),
            "key-down" => rest.parse().map(Self::KeyDown),
            "key-up" => rest.parse().map(Self::KeyUp),
            "text" => quoted().map(Self::Text),
            "compose" => quoted().map(Self::Compose),
            "button-down" => Ok(Self::ButtonDown(button()?, point_in(after)?)),
            "button-up" => Ok(Self::ButtonUp(button()?, point_in(after)?)),
            "controller" => {
                let is_nested = split_word(after).0.eq_ignore_ascii_case(verb);
                let number = first.parse().ok().filter(|&number| number < MOST_CONTROLLERS && !is_nested);
                let number = number.ok_or_else(|| expected("a number from 0 to 15, and an event"))?;
                Ok(after.parse::<Self>()?.by(number))
            }
            "focus" => {
                let direction = DIRECTIONS.iter().find(|it| it.1.eq_ignore_ascii_case(rest));
                direction.map(|it| Self::Focus(it.0)).ok_or_else(|| expected("up, down, left or right"))
            }
            _ => Err(malformed(format!(
                "{verb:?} is not one of move, down, up, leave, wheel, key-down, key-up, text, focus, activate, \
                 button-down, button-up, compose and controller"
            ))),
        }
    }
}

/// An input file: on each line the tick after which something happens, and an [`Input`].
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Recording(std::sync::Arc<[(u64, Input)]>);

impl Recording {
    /// Reads a file. Blank lines, and those that start with `#`, are passed over. An error names its line.
    pub fn parse(file: &[u8]) -> Result<Self> {
        LimitError::check("text file bytes", file.len() as u64, Limits::default().text_file_bytes)
            .map_err(Error::limit)?;
        let (text, _, is_damaged) = encoding_rs::UTF_8.decode(file);
        if is_damaged {
            return Err(malformed("not UTF-8 text"));
        }
        let text = text.replace("\r\n", "\n");
        let lines =
            (1..).zip(text.split(['\n', '\r'])).filter(|(_, line)| !matches!(line.trim().as_bytes(), [] | [b'#', ..]));
        let event = |line: &str| {
            let (tick, input) = split_word(line);
            Ok((tick.parse().map_err(|_| malformed(format!("{tick:?} is not the number of a tick")))?, input.parse()?))
        };
        let events = lines
            .map(|(number, line)| event(line).map_err(|error: Error| malformed(format!("line {number}: {error}"))));
        let mut events: Vec<(u64, Input)> = events.collect::<Result<_>>()?;
        events.sort_by_key(|event| event.0);
        Ok(Self(events.into()))
    }

    /// The tick after which the last event comes, or 0 if there is none.
    pub fn last_tick(&self) -> u64 {
        self.0.last().map_or(0, |event| event.0)
    }

    pub(crate) fn after(&self, tick: u64) -> impl Iterator<Item = &Input> {
        let first = self.0.partition_point(|event| event.0 < tick);
        self.0[first..].iter().take_while(move |event| event.0 == tick).map(|event| &event.1)
    }
}
