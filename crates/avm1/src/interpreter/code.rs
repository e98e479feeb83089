//! Bytecode, read in place: obfuscators jump into the middle of actions, so it cannot be decoded ahead.

use std::ops::Range;

use acetate_swf::Bytes;
use encoding_rs::Encoding;

use crate::string::Str;

/// A stretch of bytecode within the buffer that its jumps may reach.
#[derive(Clone)]
pub struct Code {
    pub bytes: Bytes,
    pub range: Range<usize>,
    pub encoding: &'static Encoding,
}

/// The operands of one action. Past their end all reads give zeros.
pub struct Operands<'a>(pub &'a [u8]);

impl Operands<'_> {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    #[inline]
    pub fn bytes<const N: usize>(&mut self) -> [u8; N] {
        let (bytes, rest) = self.0.split_first_chunk().unwrap_or((&[0; N], &[]));
        self.0 = rest;
        *bytes
    }

    #[inline]
    pub fn u8(&mut self) -> u8 {
        self.bytes::<1>()[0]
    }

    #[inline]
    pub fn u16(&mut self) -> u16 {
        u16::from_le_bytes(self.bytes())
    }

    pub fn string(&mut self, code: &Code) -> Str {
        let length = self.0.iter().position(|&byte| byte == 0).unwrap_or(self.0.len());
        let text = code.encoding.decode_without_bom_handling(&self.0[..length]).0.into_owned();
        self.0 = self.0.get(length + 1..).unwrap_or_default();
        text.into()
    }
}

/// The action at `position`: its code, its operands and where the next one starts.
#[inline]
pub fn read_action(bytes: &[u8], position: usize) -> Option<(u8, Operands<'_>, usize)> {
    let code = *bytes.get(position)?;
    if code < op::FIRST_WITH_OPERANDS {
        return Some((code, Operands(&[]), position + 1));
    }
    let end = position + 3 + usize::from(Operands(&bytes[position + 1..]).u16());
    Some((code, Operands(bytes.get(position + 3..end)?), end))
}

/// The action codes, under the names of the SWF specification.
pub mod op {
    pub const FIRST_WITH_OPERANDS: u8 = 0x80;

    macro_rules! codes {
        ($($name:ident = $code:literal),* $(,)?) => { $(pub const $name: u8 = $code;)* };
    }

    codes! {
        END = 0x00, NEXT_FRAME = 0x04, PREVIOUS_FRAME = 0x05, PLAY = 0x06, STOP = 0x07, TOGGLE_QUALITY = 0x08,
        STOP_SOUNDS = 0x09, ADD = 0x0a, SUBTRACT = 0x0b, MULTIPLY = 0x0c, DIVIDE = 0x0d, EQUALS = 0x0e, LESS = 0x0f,
        AND = 0x10, OR = 0x11, NOT = 0x12, STRING_EQUALS = 0x13, STRING_LENGTH = 0x14, STRING_EXTRACT = 0x15,
        POP = 0x17, TO_INTEGER = 0x18, GET_VARIABLE = 0x1c, SET_VARIABLE = 0x1d, SET_TARGET_2 = 0x20,
        STRING_ADD = 0x21, GET_PROPERTY = 0x22, SET_PROPERTY = 0x23, CLONE_SPRITE = 0x24, REMOVE_SPRITE = 0x25,
        TRACE = 0x26, START_DRAG = 0x27, END_DRAG = 0x28, STRING_LESS = 0x29, THROW = 0x2a, CAST = 0x2b,
        IMPLEMENTS = 0x2c, RANDOM_NUMBER = 0x30, MB_STRING_LENGTH = 0x31, CHAR_TO_ASCII = 0x32, ASCII_TO_CHAR = 0x33,
        GET_TIME = 0x34, MB_STRING_EXTRACT = 0x35, MB_CHAR_TO_ASCII = 0x36, MB_ASCII_TO_CHAR = 0x37, DELETE = 0x3a,
        DELETE_2 = 0x3b, DEFINE_LOCAL = 0x3c, CALL_FUNCTION = 0x3d, RETURN = 0x3e, MODULO = 0x3f, NEW_OBJECT = 0x40,
        DEFINE_LOCAL_2 = 0x41, INIT_ARRAY = 0x42, INIT_OBJECT = 0x43, TYPE_OF = 0x44, TARGET_PATH = 0x45,
        ENUMERATE = 0x46, ADD_2 = 0x47, LESS_2 = 0x48, EQUALS_2 = 0x49, TO_NUMBER = 0x4a, TO_STRING = 0x4b,
        PUSH_DUPLICATE = 0x4c, STACK_SWAP = 0x4d, GET_MEMBER = 0x4e, SET_MEMBER = 0x4f, INCREMENT = 0x50,
        DECREMENT = 0x51, CALL_METHOD = 0x52, NEW_METHOD = 0x53, INSTANCE_OF = 0x54, ENUMERATE_2 = 0x55,
        BIT_AND = 0x60, BIT_OR = 0x61, BIT_XOR = 0x62, BIT_LSHIFT = 0x63, BIT_RSHIFT = 0x64, BIT_URSHIFT = 0x65,
        STRICT_EQUALS = 0x66, GREATER = 0x67, STRING_GREATER = 0x68, EXTENDS = 0x69, GOTO_FRAME = 0x81,
        GET_URL = 0x83, STORE_REGISTER = 0x87, CONSTANT_POOL = 0x88, WAIT_FOR_FRAME = 0x8a, SET_TARGET = 0x8b,
        GOTO_LABEL = 0x8c, WAIT_FOR_FRAME_2 = 0x8d, DEFINE_FUNCTION_2 = 0x8e, TRY = 0x8f, WITH = 0x94, PUSH = 0x96,
        JUMP = 0x99, GET_URL_2 = 0x9a, DEFINE_FUNCTION = 0x9b, IF = 0x9d, CALL = 0x9e, GOTO_FRAME_2 = 0x9f,
    }
}

/// The types of what Push pushes.
pub mod literal {
    pub const STRING: u8 = 0;
    pub const FLOAT: u8 = 1;
    pub const NULL: u8 = 2;
    pub const UNDEFINED: u8 = 3;
    pub const REGISTER: u8 = 4;
    pub const BOOLEAN: u8 = 5;
    pub const DOUBLE: u8 = 6;
    pub const INTEGER: u8 = 7;
    pub const CONSTANT_8: u8 = 8;
    pub const CONSTANT_16: u8 = 9;
}
