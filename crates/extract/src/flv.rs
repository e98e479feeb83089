//! A timeline's video as an FLV, with each frame's bytes as they are: Annex E of Adobe's Flash Video File Format
//! Specification 10.1.

use std::io::Write;

use acetate::Rect;
use acetate_video::{Codec, Track};
use anyhow::{Result, ensure};

/// Version 1, with video alone, and the length of the tag before the first.
const HEADER: &[u8] = b"FLV\x01\x01\0\0\0\x09\0\0\0\0";
const VIDEO: u8 = 9;
const SCRIPT: u8 = 18;
const KEY_FRAME: u8 = 0x10;
const INTER_FRAME: u8 = 0x20;

/// The track's times are frame numbers, which go by at `frame_rate`.
pub fn write(track: &Track, bounds: Rect, frame_rate: f64, out: &mut impl Write) -> Result<()> {
    let codec = (0..16).find(|&id| Codec::from_id(id) == Some(track.codec)).unwrap_or_default();
    let frames = track.times().next_back().map_or(0.0, |last| f64::from(last) + 1.0);
    out.write_all(HEADER)?;
    let facts = [
        ("duration", frames / frame_rate),
        ("width", bounds.width()),
        ("height", bounds.height()),
        ("framerate", frame_rate),
        ("videocodecid", codec.into()),
    ];
    write_tag(SCRIPT, 0, &metadata(&facts), out)?;
    for packet in track.packets() {
        let mut body = vec![if packet.is_key { KEY_FRAME } else { INTER_FRAME } | codec];
        if matches!(track.codec, Codec::Vp6 | Codec::Vp6Alpha) {
            body.push(track.trim[0] << 4 | track.trim[1]);
        }
        body.extend(&packet.data);
        write_tag(VIDEO, (f64::from(packet.time) * 1000.0 / frame_rate).round() as u32, &body, out)?;
    }
    Ok(())
}

/// In AMF0: the string `onMetaData`, and an associative array of numbers.
fn metadata(facts: &[(&str, f64)]) -> Vec<u8> {
    let mut bytes = [b"\x02\0\x0aonMetaData\x08", &(facts.len() as u32).to_be_bytes()[..]].concat();
    for (name, number) in facts {
        bytes.extend([&[0, name.len() as u8], name.as_bytes(), &[0], &number.to_be_bytes()].concat());
    }
    bytes.extend([0, 0, 9]);
    bytes
}

fn write_tag(kind: u8, milliseconds: u32, body: &[u8], out: &mut impl Write) -> Result<()> {
    ensure!(body.len() < 1 << 24, "a frame of video is too large for an FLV");
    let [_, length @ ..] = (body.len() as u32).to_be_bytes();
    let [high, time @ ..] = milliseconds.to_be_bytes();
    let header = [&[kind][..], &length, &time, &[high, 0, 0, 0]].concat();
    let tag_length = (header.len() + body.len()) as u32;
    Ok([&header[..], body, &tag_length.to_be_bytes()].iter().try_for_each(|part| out.write_all(part))?)
}
