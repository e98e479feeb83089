//! Frames of video in flat colours, and FLV files.

use std::io::Write;

use swf::{Tag, TagCode, VideoCodec};

use crate::{Swf, Timeline};

/// A frame of Screen Video, one row of tiles of 16×16, with FLV's byte of frame type and codec.
/// A tile without a colour stays as it was. With none such, it is a key frame.
pub fn screen_frame(tiles: &[Option<u32>]) -> Vec<u8> {
    let mut frame = vec![if tiles.contains(&None) { 0x23 } else { 0x13 }];
    frame.extend((16 * tiles.len() as u16).to_be_bytes());
    frame.extend(16_u16.to_be_bytes());
    for tile in tiles {
        let packed = tile.map_or(Vec::new(), |color| {
            let mut packer = flate2::write::ZlibEncoder::new(Vec::new(), flate2::Compression::fast());
            let pixels = color.to_le_bytes()[..3].repeat(16 * 16);
            packer.write_all(&pixels).and_then(|()| packer.finish()).expect("a write to memory")
        });
        frame.extend((packed.len() as u16).to_be_bytes());
        frame.extend(packed);
    }
    frame
}

/// A key frame of Sorenson H.263 that asks for deblocking: one row of up to 15 macroblocks, each with its Y, Cb and Cr.
pub fn h263_frame(quantiser: u8, macroblocks: &[[u8; 3]]) -> Vec<u8> {
    let width = 16 * macroblocks.len();
    // The start code, the version, the time, the size, the picture type, the deblocking flag and the quantiser.
    let mut bits = format!("{:017b}{:05b}{:08b}000{width:08b}{:08b}001{quantiser:05b}0", 1, 0, 0, 16);
    for &[y, cb, cr] in macroblocks {
        // No block has more than its mean.
        bits += "10011";
        bits.extend([y, y, y, y, cb, cr].map(|level| format!("{:08b}", if level == 128 { 255 } else { level })));
    }
    let byte = |bits: &[u8]| (0..8).fold(0, |byte, place| byte << 1 | u8::from(bits.get(place) == Some(&b'1')));
    bits.as_bytes().chunks(8).map(byte).collect()
}

impl Swf {
    /// Defines a video. `flags` has smoothing in its lowest bit, and the deblocking above that.
    pub fn video(&mut self, codec: VideoCodec, width: u16, height: u16, flags: u8) -> u16 {
        let id = self.next_id();
        let fields = [id, 0, width, height].map(u16::to_le_bytes);
        self.raw_tag(TagCode::DefineVideoStream, &[fields.as_flattened(), &[flags, codec as u8]].concat());
        id
    }
}

impl Timeline {
    /// Adds a frame to a video. A placement shows it by giving `number` as its ratio.
    pub fn video_frame(&mut self, id: u16, number: u16, data: &[u8]) -> &mut Self {
        self.raw_tag(TagCode::VideoFrame, &[&id.to_le_bytes(), &number.to_le_bytes(), data].concat())
    }
}

/// An FLV file being written. Times are in milliseconds.
#[derive(Clone, Debug)]
pub struct Flv(Vec<u8>);

impl Default for Flv {
    fn default() -> Self {
        Self(b"FLV\x01\x01\0\0\0\x09\0\0\0\0".into())
    }
}

impl Flv {
    /// The first video that a SWF has, for ffmpeg, which finds none inside a sprite.
    pub fn from_movie(file: &[u8]) -> Self {
        let unpacked = swf::decompress_swf(file).expect("a movie");
        let movie = swf::parse_swf(&unpacked).expect("a movie");
        let tags = || {
            movie.tags.iter().flat_map(|tag| match tag {
                Tag::DefineSprite(sprite) => &sprite.tags[..],
                tag => std::slice::from_ref(tag),
            })
        };
        let video = tags().find_map(|tag| if let Tag::DefineVideoStream(video) = tag { Some(video) } else { None });
        let video = video.expect("a movie with video");
        // Both readers find the key frames of these codecs in the data. VP6 has a byte for the size to trim.
        let prefix: &[u8] = match video.codec {
            VideoCodec::H263 => &[0x12],
            VideoCodec::Vp6 => &[0x14, 0],
            VideoCodec::Vp6WithAlpha => &[0x15, 0],
            _ => &[],
        };
        let mut flv = Self::default();
        for tag in tags() {
            if let Tag::VideoFrame(frame) = tag
                && frame.stream_id == video.id
            {
                flv.video(40 * u32::from(frame.frame_num), &[prefix, frame.data].concat());
            }
        }
        flv
    }

    /// Adds a frame, which begins with its byte of frame type and codec.
    pub fn video(&mut self, time: u32, frame: &[u8]) -> &mut Self {
        self.tag(9, time, frame)
    }

    /// Adds sound. `flags` gives its codec, rate, sample size and channels.
    pub fn sound(&mut self, time: u32, flags: u8, data: &[u8]) -> &mut Self {
        const HAS_SOUND: u8 = 4;
        self.0[4] |= HAS_SOUND;
        self.tag(8, time, &[&[flags], data].concat())
    }

    /// Adds a call of a method, such as `onMetaData`, with an object of numbers.
    pub fn call(&mut self, time: u32, method: &str, properties: &[(&str, f64)]) -> &mut Self {
        let name = |name: &str| [&(name.len() as u16).to_be_bytes(), name.as_bytes()].concat();
        let mut amf = [vec![2], name(method), vec![3]].concat();
        for (key, value) in properties {
            amf.extend([&name(key)[..], &[0], &value.to_be_bytes()].concat());
        }
        amf.extend([0, 0, 9]);
        self.tag(18, time, &amf)
    }

    fn tag(&mut self, kind: u8, time: u32, body: &[u8]) -> &mut Self {
        let length = body.len() as u32;
        self.0.push(kind);
        self.0.extend(&length.to_be_bytes()[1..]);
        self.0.extend(time.rotate_left(8).to_be_bytes());
        self.0.extend([0; 3]);
        self.0.extend(body);
        self.0.extend((length + 11).to_be_bytes());
        self
    }

    /// The file's bytes.
    pub fn finish(&self) -> Vec<u8> {
        self.0.clone()
    }
}
