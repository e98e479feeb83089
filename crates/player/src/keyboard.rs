//! The state of the keys, under Flash's key codes.

use acetate_stage::key;

/// A key, and what it types.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct KeyStroke {
    /// Flash's code for the key.
    pub code: u8,
    /// The character that goes with it, if any.
    pub character: Option<char>,
}

/// Which keys are down, and which of them are locked as Caps Lock is.
#[derive(Debug)]
pub struct Keyboard {
    down: [bool; 256],
    toggled: [bool; 256],
    last: KeyStroke,
}

impl Default for Keyboard {
    fn default() -> Self {
        Self { down: [false; 256], toggled: [false; 256], last: KeyStroke::default() }
    }
}

impl Keyboard {
    /// The codes under which Flash lists the pointer's buttons among the keys: left, right, middle and two more.
    const POINTER_BUTTONS: [usize; 5] = [1, 2, 4, 5, 6];

    /// A key has gone down or up.
    pub fn set_key(&mut self, stroke: KeyStroke, is_down: bool) {
        let code = usize::from(stroke.code);
        // A key that repeats toggles once.
        self.toggled[code] ^= is_down && !self.down[code];
        self.down[code] = is_down;
        self.last = stroke;
    }

    /// One of the pointer's buttons has gone down or up. The left is 0.
    pub fn set_pointer_button(&mut self, button: u8, is_down: bool) {
        if let Some(&code) = Self::POINTER_BUTTONS.get(usize::from(button)) {
            self.down[code] = is_down;
        }
    }

    /// A bit for each of the pointer's buttons that is down.
    pub fn pointer_buttons(&self) -> u32 {
        (0..).zip(Self::POINTER_BUTTONS).map(|(bit, code)| u32::from(self.down[code]) << bit).sum()
    }

    /// Whether a key is down.
    pub fn is_down(&self, code: u8) -> bool {
        self.down[usize::from(code)]
    }

    /// Whether a key has been pressed an odd number of times.
    pub fn is_toggled(&self, code: u8) -> bool {
        self.toggled[usize::from(code)]
    }

    /// Whether Shift is down.
    pub fn shift(&self) -> bool {
        self.is_down(key::SHIFT)
    }

    /// Whether Control is down.
    pub fn control(&self) -> bool {
        self.is_down(key::CONTROL)
    }

    /// The key that last went down or up.
    pub fn last(&self) -> KeyStroke {
        self.last
    }
}
