//! What a library uses, found by looking through all of it.

use std::collections::BTreeSet;

use bytes::Bytes;
use swf::avm1::types::{Action, Value};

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

    /// Every block of ActionScript 1 and 2, in no order.
    pub fn action_blocks(&self) -> impl Iterator<Item = &Bytes> {
        let on_frames = self.frames().flat_map(|frame| {
            let scripts = frame.commands.iter().filter_map(|command| match command {
                Command::Action(code) => Some(code),
                _ => None,
            });
            scripts.chain(frame.init_actions.iter().map(|action| &action.code))
        });
        let on_clips = self.placements().filter_map(|place| place.handlers.as_deref()).flatten();
        let on_buttons = self.characters.values().flat_map(|character| match character {
            Character::Button(button) => &button.handlers[..],
            _ => &[],
        });
        on_frames.chain(on_clips.map(|handler| &handler.code)).chain(on_buttons.map(|handler| &handler.code))
    }

    /// The strings in its ActionScript 1 and 2: literals and names alike.
    pub fn action_strings(&self) -> BTreeSet<String> {
        let mut strings = BTreeSet::new();
        for action in self.action_blocks().flat_map(|code| actions_with_strings(code)) {
            let texts = match swf::avm1::read::Reader::new(action, self.header.version).read_action() {
                Ok(Action::ConstantPool(pool)) => pool.strings,
                Ok(Action::GetUrl(request)) => vec![request.url],
                Ok(Action::Push(push)) => push
                    .values
                    .into_iter()
                    .filter_map(|value| if let Value::Str(text) = value { Some(text) } else { None })
                    .collect(),
                _ => continue,
            };
            strings.extend(texts.into_iter().map(|text| text.to_string_lossy(self.header.encoding)));
        }
        strings
    }

    /// Whether it has a key handler, an input field, or a script that may read keys.
    pub fn uses_keyboard(&self) -> bool {
        let hints = |code: &Bytes| {
            KEYBOARD_WORDS.iter().any(|word| code.windows(word.len()).any(|bytes| bytes.eq_ignore_ascii_case(word)))
        };
        let key_events = ClipEvents::KEY_DOWN | ClipEvents::KEY_UP | ClipEvents::KEY_PRESS;
        let in_character = |character: &Character| match character {
            Character::EditText(field) => !field.flags.contains(FieldFlags::READ_ONLY),
            Character::Button(button) => button.handlers.iter().any(|handler| handler.key.is_some()),
            _ => false,
        };
        let mut handlers = self.placements().filter_map(|place| place.handlers.as_deref()).flatten();
        let names_keys =
            |code: &[u8]| KEYBOARD_NAMES.iter().any(|name| code.windows(name.len()).any(|bytes| bytes == *name));
        self.characters.values().any(in_character)
            || self.code_frames().iter().flat_map(|frame| &frame.blocks).any(|block| names_keys(&block.code))
            || handlers.any(|handler| handler.events.intersects(key_events))
            || self.action_blocks().any(hints)
    }
}

/// The bytes of each GetURL, ConstantPool and Push. A function's body follows its header, so one walk meets them all.
fn actions_with_strings(mut code: &[u8]) -> impl Iterator<Item = &[u8]> {
    const HAS_OPERANDS: u8 = 0x80;
    let actions = std::iter::from_fn(move || {
        let length = match *code {
            [HAS_OPERANDS..=u8::MAX, low, high, ..] => 3 + usize::from(u16::from_le_bytes([low, high])),
            _ => 1,
        };
        code.split_off(..length)
    });
    actions.filter(|action| matches!(action[0], 0x83 | 0x88 | 0x96))
}
