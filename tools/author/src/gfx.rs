//! Scaleform's tags, and the picture files that they name.

use crate::{Glyph, Outline, Swf};

const EXPORTER: u16 = 1000;
const GLYPH_TEXTURE: u16 = 1002;
const IMAGE: u16 = 1009;
const ATLAS_PART: u16 = 1008;
const COMPACT_FONT: u16 = 1005;
const SOUND: u16 = 1006;
const DDS_FORMAT: u16 = 14;
const WAV_FORMAT: u16 = 20;
const ATLAS_KIND: u16 = 9;

fn words(words: &[u16]) -> Vec<u8> {
    words.iter().flat_map(|word| word.to_le_bytes()).collect()
}

fn longs(longs: &[u32]) -> Vec<u8> {
    longs.iter().flat_map(|long| long.to_le_bytes()).collect()
}

fn counted(text: &str) -> Vec<u8> {
    [&[text.len() as u8], text.as_bytes()].concat()
}

impl Swf {
    /// Defines a bitmap of this size whose pixels are in another file.
    pub fn external_image(&mut self, file: &str, width: u16, height: u16) -> u16 {
        let id = self.next_id();
        self.image_tag([id, 0, DDS_FORMAT, width, height], file);
        id
    }

    /// Names the file of the atlas with number 0.
    pub fn atlas(&mut self, file: &str, width: u16, height: u16) {
        self.image_tag([0, ATLAS_KIND, DDS_FORMAT, width, height], file);
    }

    fn image_tag(&mut self, fields: [u16; 5], file: &str) {
        self.numbered_tag(IMAGE, &[words(&fields), counted(""), counted(file)].concat());
    }

    /// Defines a bitmap that is a part of the atlas.
    pub fn atlas_part(&mut self, [left, top, right, bottom]: [u16; 4]) -> u16 {
        let id = self.next_id();
        self.numbered_tag(ATLAS_PART, &words(&[id, 0, left, top, right, bottom]));
        id
    }

    /// Defines a sound of one channel that is in another file.
    pub fn external_sound(&mut self, file: &str, samples: u32) -> u16 {
        let id = self.next_id();
        let body = [words(&[id, WAV_FORMAT, 16, 1]), longs(&[44_100, samples, 0]), counted(""), counted(file)];
        self.numbered_tag(SOUND, &body.concat());
        id
    }

    /// Defines a compact font on an em of 64, with the metrics of [`Swf::box_font`]. Its `a` is that font's box.
    /// Its `b` shares the edges of `a`, from a quarter of an em lower.
    pub fn compact_font(&mut self, name: &str) -> u16 {
        let small = |value: i8| (value << 1) as u8;
        let across = |step: i16| (step << 4).to_le_bytes();
        let down = |step: i16| (step << 4 | 2).to_le_bytes();
        let head = [name.as_bytes(), &[0], &words(&[0, 64, 48, 16, 0])].concat();
        let first_offset = head.len() + 8;
        // Four bounds, one contour, and its start.
        let start = |y| [0, 0, 0, 0, small(1), 0, small(y)];
        // Twice the number of edges, above two bits of length. The fourth side is left to the reader.
        let first = [&start(-48)[..], &[6 << 2], &across(32), &down(48), &across(-32)].concat();
        let shared_edges = 2 * (first_offset + start(0).len()) as u16 + 1;
        let second = [&start(-32)[..], &words(&[shared_edges << 2 | 1])].concat();
        let entry = |code: u8, offset: usize| [words(&[code.into(), 32]), longs(&[offset as u32])].concat();
        let table = [entry(b'a', first_offset), entry(b'b', first_offset + first.len())].concat();
        let sizes = longs(&[2, (first.len() + second.len()) as u32]);
        let id = self.next_id();
        self.numbered_tag(COMPACT_FONT, &[words(&[id]), head, sizes, first, second, table, vec![0]].concat());
        id
    }

    /// Defines a font whose one glyph, `a`, is only in a texture of 8 by 8, on an em of 8 with its origin at the
    /// bottom left.
    pub fn textured_font(&mut self, file: &str) -> u16 {
        const OUTLINES_ARE_STRIPPED: u32 = 0x10;
        self.numbered_tag(EXPORTER, &[words(&[0x401]), longs(&[OUTLINES_ARE_STRIPPED])].concat());
        let id = self.font("Textured", 1024.0, 0.0, &[Glyph { code: 'a', advance: 1024.0, outline: Outline::new() }]);
        let cell = [0.0, 0.0, 1.0, 1.0, 0.0, 0.95].map(f32::to_bits);
        let head = [words(&[0, 6, 13]), counted(file), words(&[8, 8]), vec![0], words(&[12, 1])].concat();
        self.numbered_tag(GLYPH_TEXTURE, &[head, longs(&cell), words(&[1, id, 1, 0, 0])].concat());
        id
    }

    /// The file's bytes, with the signature of Scaleform's exporter.
    pub fn finish_gfx(&self) -> Vec<u8> {
        [b"GFX", &self.finish()[3..]].concat()
    }
}

/// A DDS file of compressed blocks such as `DXT1` or, with no code, of BGRA pixels.
pub fn dds(width: u32, height: u32, code: Option<&[u8; 4]>, data: &[u8]) -> Vec<u8> {
    let format = match code {
        Some(&code) => [32, 0x4, u32::from_le_bytes(code), 0, 0, 0, 0, 0],
        None => [32, 0x41, 0, 32, 0xff_0000, 0xff00, 0xff, 0xff00_0000],
    };
    [b"DDS ", &longs(&[124, 0x1007, height, width])[..], &[0; 56], &longs(&format), &[0; 20], data].concat()
}

/// A TGA file of 32 bits a pixel, with its image type and its descriptor.
pub fn tga(width: u16, height: u16, image_type: u8, descriptor: u8, data: &[u8]) -> Vec<u8> {
    [&[0, 0, image_type][..], &[0; 9], &words(&[width, height]), &[32, descriptor], data].concat()
}

/// A WAV file of one channel at 44,100 Hz.
pub fn wav(samples: &[i16]) -> Vec<u8> {
    let data: Vec<u8> = samples.iter().flat_map(|sample| sample.to_le_bytes()).collect();
    let format = [words(&[1, 1]), longs(&[44_100, 88_200]), words(&[2, 16])].concat();
    let size = data.len() as u32;
    [b"RIFF", &longs(&[36 + size])[..], b"WAVEfmt ", &longs(&[16]), &format, b"data", &longs(&[size]), &data].concat()
}
