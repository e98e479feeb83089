//! What a library uses, found by looking through all of it.

use bytes::Bytes;

use crate::{Character, ClipEvents, Command, FieldFlags, Frame, Library, Place};

/// Strings in bytecode that tell of reading keys, of making an input field, or of loading a movie that might.
const KEYBOARD_WORDS: [&[u8]; 4] = [b"key\0", b"input\0", b".swf", b"loadclip\0"];

/// The same for ActionScript 3, whose strings have no ending.
const KEYBOARD_NAMES: [&[u8]; 5] = [b"KeyboardEvent", b"keyDown", b"keyUp", b"TextFieldType", b".swf"];

impl Library {
    /// Whether it holds an event sound or a stream.
    pub fn has_sound(&self) -> bool {
        self.characters.values().any(|character| matches!(character, Character::Sound(_)))
            || self.frames().any(|frame| frame.stream.is_some())
    }

    fn frames(&self) -> impl Iterator<Item = &Frame> {
        let sprites = self.characters.values().filter_map(|character| match character {
            Character::Sprite(timeline) => Some(timeline),
            _ => None,
        });
        sprites.chain([&self.root]).flat_map(|timeline| &timeline.frames)
    }

    /// Every placement on a timeline or in a button, in no order.
    pub fn placements(&self) -> impl Iterator<Item = &Place> {
        let commands = self.frames().flat_map(|frame| &frame.commands);
        let parts = self.characters.values().flat_map(|character| match character {
            Character::Button(button) => &button.parts[..],
            _ => &[],
        });
        let placed = commands.filter_map(|command| match command {
            Command::Place(place) => Some(&**place),
            _ => None,
        });
        placed.chain(parts.map(|part| &part.place))
    }

    /// Whether it has a key handler, an input field, or a script that may read keys.
    pub fn uses_keyboard(&self) -> bool {
        let hints = |code: &Bytes| {
            KEYBOARD_WORDS.iter().any(|word| code.windows(word.len()).any(|bytes| bytes.eq_ignore_ascii_case(word)))
        };
        let key_events = ClipEvents::KEY_DOWN | ClipEvents::KEY_UP | ClipEvents::KEY_PRESS;
        let in_character = |character: &Character| match character {
            Character::EditText(field) => !field.flags.contains(FieldFlags::READ_ONLY),
            Character::Button(button) => button.handlers.iter().any(|it| it.key.is_some() || hints(&it.code)),
            _ => false,
        };
        let in_command = |command: &Command| match command {
            Command::Action(code) => hints(code),
            Command::Place(place) => place
                .handlers
                .iter()
                .flat_map(|all| &all[..])
                .any(|it| it.events.intersects(key_events) || hints(&it.code)),
            _ => false,
        };
        let names_keys =
            |code: &[u8]| KEYBOARD_NAMES.iter().any(|name| code.windows(name.len()).any(|bytes| bytes == *name));
        self.characters.values().any(in_character)
            || self.code_frames().iter().flat_map(|frame| &frame.blocks).any(|block| names_keys(&block.code))
            || self.frames().any(|frame| {
                frame.commands.iter().any(in_command) || frame.init_actions.iter().any(|it| hints(&it.code))
            })
    }
}
