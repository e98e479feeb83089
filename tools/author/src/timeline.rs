//! The tags of the root or of a sprite.

use swf::{SwfStr, Tag, TagCode};

use crate::{Place, compile};

/// A list of tags being written.
#[derive(Clone, Debug)]
pub struct Timeline {
    pub(crate) version: u8,
    pub(crate) tags: Vec<u8>,
    pub(crate) frames: u16,
}

impl Timeline {
    pub(crate) fn new(version: u8) -> Self {
        Self { version, tags: Vec::new(), frames: 0 }
    }

    /// Adds any tag.
    pub fn tag(&mut self, tag: &Tag<'_>) -> &mut Self {
        swf::write::write_tag(tag, self.version, &mut self.tags).expect("a valid tag");
        self
    }

    /// Adds a tag from its code and bytes, valid or not.
    pub fn raw_tag(&mut self, code: TagCode, body: &[u8]) -> &mut Self {
        self.numbered_tag(code as u16, body)
    }

    /// The same, for a code that is not Flash's.
    pub fn numbered_tag(&mut self, code: u16, body: &[u8]) -> &mut Self {
        self.tags.extend((code << 6 | 0x3f).to_le_bytes());
        self.tags.extend((body.len() as u32).to_le_bytes());
        self.tags.extend(body);
        self
    }

    /// Places, modifies or replaces an object.
    pub fn put(&mut self, place: Place) -> &mut Self {
        place.write(self.version, &mut self.tags);
        self
    }

    /// Removes the object at a depth.
    pub fn remove(&mut self, depth: u16) -> &mut Self {
        self.tag(&Tag::RemoveObject(swf::RemoveObject { depth, character_id: None }))
    }

    /// Labels the frame being written.
    pub fn label(&mut self, label: &str) -> &mut Self {
        self.tag(&Tag::FrameLabel(swf::FrameLabel { label: SwfStr::from_utf8_str(label), is_anchor: false }))
    }

    /// Adds a frame script in ActionScript 2. See [`compile`] for a trap.
    pub fn script(&mut self, source: &str) -> &mut Self {
        self.tag(&Tag::DoAction(&compile(source, self.version)))
    }

    /// Starts an event sound.
    pub fn start_sound(&mut self, id: u16, loops: u16) -> &mut Self {
        let info = swf::SoundInfo {
            event: swf::SoundEvent::Event,
            in_sample: None,
            out_sample: None,
            num_loops: loops,
            envelope: None,
        };
        self.tag(&Tag::StartSound(swf::StartSound { id, sound_info: Box::new(info) }))
    }

    /// Ends the frame.
    pub fn show_frame(&mut self) -> &mut Self {
        self.show_frames(1)
    }

    /// Ends the frame and holds it, for `count` frames in all.
    pub fn show_frames(&mut self, count: u16) -> &mut Self {
        self.frames += count;
        (0..count).fold(self, |timeline, _| timeline.tag(&Tag::ShowFrame))
    }
}
