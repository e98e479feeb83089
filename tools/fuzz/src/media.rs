//! The targets for video and sound: each decoder alone, and the files that feed them.

use acetate_audio::{Format, Id3, Sound};
use acetate_video::{Codec, Deblocking, Media, Packet, Playhead, Track};
use anyhow::{Error, Result};
use bytes::Bytes;

const H263: &[u8] = include_bytes!("../../../tests/media/h263.flv");
const H264_AAC: &[u8] = include_bytes!("../../../tests/media/h264-aac.mp4");
const MP3: &[u8] = include_bytes!("../../../tests/media/48k.mp3");
const NELLYMOSER: &[u8] = include_bytes!("../../../tests/media/nellymoser.flv");
const SCREEN: &[u8] = include_bytes!("../../../tests/media/screen.flv");
const SCREEN_2: &[u8] = include_bytes!("../../../tests/media/screen2.flv");
const SPEEX: &[u8] = include_bytes!("../../../tests/media/speex.flv");

const MOST_PACKETS: usize = 16;
const MOST_PIXELS: u64 = 1 << 14;

/// Stands between the packets of an input. Unlike a length, it stays right when a packet grows.
const SEPARATOR: u8 = 0xa5;

/// An input's first byte, and the packets after it.
fn split(data: &[u8]) -> (u8, Vec<Bytes>) {
    let Some((&first, mut rest)) = data.split_first() else { return (0, Vec::new()) };
    let mut packets = Vec::new();
    while !rest.is_empty() && packets.len() < MOST_PACKETS {
        let length = rest.windows(2).position(|pair| pair == [SEPARATOR; 2]).unwrap_or(rest.len());
        packets.push(Bytes::copy_from_slice(&rest[..length]));
        rest = rest.get(length + 2..).unwrap_or_default();
    }
    (first, packets)
}

fn join(first: u8, packets: impl IntoIterator<Item = impl Into<Vec<u8>>>) -> Vec<u8> {
    let packets: Vec<Vec<u8>> = packets.into_iter().map(Into::into).collect();
    [vec![first], packets.join(&[SEPARATOR; 2][..])].concat()
}

/// Plays a track through and goes back to its middle. The first byte chooses the codec and the deblocking.
fn video(data: &[u8], codecs: &[Codec]) -> Result<()> {
    let (first, packets) = split(data);
    let mut track = Track::new(codecs[usize::from(first) % codecs.len()]);
    let deblocking = Deblocking::from_level(i32::from(first >> 6));
    let count = packets.len() as u32;
    for (time, data) in (0..).zip(packets) {
        let is_key = track.codec.is_key_frame(&data).unwrap_or(time % 4 == 0);
        track.push(Packet { time, is_key, data });
    }
    let mut playhead = Playhead::new(MOST_PIXELS);
    let mut outcome = Ok(());
    for time in (0..count).chain([count / 2]) {
        outcome = outcome.and(playhead.seek(&track, time).map(drop));
        if let Some(frame) = playhead.frame(&track, deblocking) {
            let (width, height) = frame.size();
            assert_eq!(frame.to_rgba().len(), width * height);
        }
    }
    Ok(outcome?)
}

pub fn h263(data: &[u8]) -> Result<()> {
    video(data, &[Codec::H263])
}

pub fn screen(data: &[u8]) -> Result<()> {
    video(data, &[Codec::Screen, Codec::Screen2])
}

pub fn vp6(data: &[u8]) -> Result<()> {
    video(data, &[Codec::Vp6, Codec::Vp6Alpha])
}

/// The first byte is a sound's format, as a SWF gives it. The second reading starts with a seek.
pub fn sound(data: &[u8]) -> Result<()> {
    let (flags, blocks) = split(data);
    let format = Format::from_flags(flags).measured(&[], &blocks);
    let samples = blocks.iter().map(|block| format.samples_in_packet(block)).sum();
    let sound = Sound::new(format, blocks, samples);
    for start in [0.0, 0.9 * sound.duration()] {
        let mut out = vec![[0.0; 2]; samples.min(2000) as usize];
        sound.decode(start, &mut out, format.rate);
        assert!(out.as_flattened().iter().all(|value| value.is_finite()));
    }
    Id3::read(data);
    Sound::from_mp3(Bytes::copy_from_slice(data));
    Ok(())
}

/// An FLV or an MP4, as far as its packets.
pub fn container(data: &[u8]) -> Result<()> {
    let media = Media::read(&Bytes::copy_from_slice(data), 1000).map_err(Error::msg)?;
    media.start();
    if let Some(track) = &media.video {
        assert!(track.times().is_sorted());
        assert!(track.frame_rate().is_none_or(|rate| rate > 0.0));
    }
    Ok(())
}

fn read(file: &'static [u8]) -> Media {
    Media::read(&file.into(), usize::MAX).expect("a good seed")
}

fn frames_of(first: u8, file: &'static [u8]) -> Vec<u8> {
    join(first, read(file).video.expect("a seed with video").packets().iter().map(|packet| packet.data.clone()))
}

pub fn h263_seeds() -> Vec<Vec<u8>> {
    vec![frames_of(0, H263), frames_of(0x80, H263)]
}

pub fn screen_seeds() -> Vec<Vec<u8>> {
    vec![frames_of(0, SCREEN), frames_of(1, SCREEN_2)]
}

/// After a good header, any bytes are a frame of VP6.
pub fn vp6_seeds() -> Vec<Vec<u8>> {
    let frame = |header: &[u8], skip: usize| [header, &H264_AAC[skip..][..200], &[0; 200]].concat();
    let advanced = [frame(&[0x78, 0x46, 2, 2, 2, 2], 50), frame(&[0xf8], 100), frame(&[0xc0], 200)];
    let simple = [frame(&[0x78, 0x30, 0, 99, 1, 2, 1, 2], 50), frame(&[0xf8, 0, 99], 300)];
    let with_alpha = advanced.each_ref().map(|frame| [&(frame.len() as u32).to_be_bytes()[1..], frame, frame].concat());
    vec![join(0, advanced), join(0xc0, simple), join(1, with_alpha)]
}

pub fn sound_seeds() -> Vec<Vec<u8>> {
    let packets_of = |file| {
        let track = read(file).audio.expect("a seed with sound");
        join(track.format.0, track.packets.into_iter().map(|packet| packet.data))
    };
    let [adpcm, a_law, mu_law] = [0x1e, 0x72, 0x83].map(|flags| join(flags, [&H263[..300]]));
    vec![packets_of(NELLYMOSER), packets_of(SPEEX), join(0x2e, [MP3]), adpcm, a_law, mu_law]
}

pub fn containers() -> Vec<Vec<u8>> {
    [H263, H264_AAC, SPEEX].map(Vec::from).into()
}
