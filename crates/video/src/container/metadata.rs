//! The onMetaData call that Flash makes up for an MP4, in AMF 0.

use bytes::BufMut;

use super::Message;

const NUMBER: u8 = 0;
const STRING: u8 = 2;
const OBJECT: u8 = 3;
const OBJECT_END: u8 = 9;
const STRICT_ARRAY: u8 = 10;

/// The properties so far.
#[derive(Default)]
pub(super) struct Metadata(Vec<u8>);

impl Metadata {
    fn name(&mut self, name: &str) {
        self.0.put_u16(name.len() as u16);
        self.0.put_slice(name.as_bytes());
    }

    pub fn number(&mut self, name: &str, value: f64) {
        self.name(name);
        self.0.put_u8(NUMBER);
        self.0.put_f64(value);
    }

    pub fn string(&mut self, name: &str, value: &str) {
        self.name(name);
        self.0.put_u8(STRING);
        self.name(value);
    }

    pub fn objects(&mut self, name: &str, objects: Vec<Self>) {
        self.name(name);
        self.0.put_u8(STRICT_ARRAY);
        self.0.put_u32(objects.len() as u32);
        for object in objects {
            self.object(&object);
        }
    }

    fn object(&mut self, object: &Self) {
        self.0.put_u8(OBJECT);
        self.0.put_slice(&object.0);
        self.name("");
        self.0.put_u8(OBJECT_END);
    }

    pub fn to_message(&self) -> Message {
        let mut call = Self(vec![STRING]);
        call.name("onMetaData");
        call.object(self);
        Message { time: 0, data: call.0.into() }
    }
}
