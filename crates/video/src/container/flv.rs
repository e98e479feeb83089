//! FLV: Annex E of Adobe's Flash Video File Format Specification 10.1.

use bytes::{Buf, Bytes};

use super::{AudioPacket, AudioTrack, Media, Message, SoundFormat, TOO_MANY_PACKETS};
use crate::{Codec, Packet, Track};

const TAG_HEADER_BYTES: usize = 11;
/// Each tag's length is repeated after it.
pub(super) const TRAILER_BYTES: usize = 4;

const AUDIO: u8 = 8;
const VIDEO: u8 = 9;
const SCRIPT: u8 = 18;
const IS_ENCRYPTED: u8 = 0x20;

pub(super) fn header_length(file: &[u8]) -> Option<usize> {
    let &[b'F', b'L', b'V', _version, _flags, a, b, c, d] = file.first_chunk()? else { return None };
    Some((u32::from_be_bytes([a, b, c, d]).max(9) as usize).saturating_add(TRAILER_BYTES))
}

impl Media {
    /// Takes the whole FLV tags off the front of `rest`, and adds what they hold.
    pub fn append_flv(&mut self, rest: &mut Bytes, most_packets: usize) -> Result<(), &'static str> {
        while let Some(&[kind, a, b, c, d, e, f, high, ..]) = rest.first_chunk::<TAG_HEADER_BYTES>() {
            let end = TAG_HEADER_BYTES + u32::from_be_bytes([0, a, b, c]) as usize;
            if rest.len() < end + TRAILER_BYTES {
                break;
            }
            if self.packet_count() >= most_packets {
                return Err(TOO_MANY_PACKETS);
            }
            let time = i32::from_be_bytes([high, d, e, f]).max(0) as u32;
            let body = rest.split_to(end + TRAILER_BYTES).slice(TAG_HEADER_BYTES..end);
            match kind {
                AUDIO => _ = self.add_audio(time, body),
                VIDEO => _ = self.add_video(time, body),
                SCRIPT => self.messages.push(Message { time, data: body }),
                _ if kind & !IS_ENCRYPTED == VIDEO => self.unsupported = Some("encrypted FLV"),
                _ => {}
            }
        }
        Ok(())
    }

    fn add_audio(&mut self, time: u32, mut data: Bytes) -> Option<()> {
        let format = SoundFormat(data.try_get_u8().ok()?);
        let is_configuration = format.is_aac() && data.try_get_u8().ok()? == 0;
        if data.is_empty() {
            return None;
        }
        let new = || AudioTrack { format, configuration: Bytes::new(), packets: Vec::new(), delay: 0.0 };
        let track = self.audio.get_or_insert_with(new);
        if track.format.0 >> 4 != format.0 >> 4 {
            self.unsupported = Some("a change of codec within an FLV");
        } else if !is_configuration {
            let last = track.packets.last().map_or(time, |last| last.time);
            track.packets.push(AudioPacket { time, data });
            self.reach(time, last);
        } else if track.configuration.is_empty() {
            track.configuration = data;
        }
        Some(())
    }

    fn add_video(&mut self, mut time: u32, mut data: Bytes) -> Option<()> {
        const KEY_FRAME: u8 = 1;
        const COMMAND: u8 = 5;
        let first = data.try_get_u8().ok().filter(|first| first >> 4 != COMMAND)?;
        let Some(codec) = Codec::from_id(first & 15) else {
            self.unsupported = Some("an unknown video codec");
            return None;
        };
        let track = self.video.get_or_insert_with(|| Track::new(codec));
        if track.codec != codec {
            self.unsupported = Some("a change of codec within an FLV");
            return None;
        }
        match codec {
            Codec::Vp6 | Codec::Vp6Alpha => track.trim = data.try_get_u8().map(|both| [both >> 4, both & 15]).ok()?,
            Codec::H264 => {
                let kind = data.try_get_u8().ok()?;
                time = time.saturating_add_signed(data.try_get_int(3).ok()? as i32);
                if kind == 0 {
                    track.configurations.push((track.packets().len(), data.clone()));
                }
                if kind != 1 {
                    return None;
                }
            }
            Codec::H263 | Codec::Screen | Codec::Screen2 => {}
        }
        let is_key = codec.is_key_frame(&data).unwrap_or(first >> 4 == KEY_FRAME);
        track.push(Packet { time, is_key, data });
        let last = track.times().next_back()?;
        let before = track.times().nth_back(1).unwrap_or(last);
        self.reach(last, before);
        Some(())
    }

    /// FLV does not say how long a packet lasts, so it lasts as long as the one before it, up to a second.
    fn reach(&mut self, time: u32, time_before: u32) {
        self.duration = self.duration.max(time.saturating_add(time.saturating_sub(time_before).min(1000)));
    }
}
