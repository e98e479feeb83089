//! MP4, F4V and QuickTime: the sample tables of ISO/IEC 14496-12, for H.264, AAC and MP3.

use std::iter;

use bytes::{Buf, Bytes};

use super::metadata::Metadata;
use super::{AudioPacket, AudioTrack, Media, SoundFormat, TOO_MANY_PACKETS};
use crate::{Codec, Packet, Track};

pub(super) fn recognises(file: &[u8]) -> bool {
    matches!(file.get(4..8), Some(b"ftyp" | b"moov" | b"mdat" | b"wide"))
}

pub(super) fn read(file: &Bytes, most_packets: usize) -> Result<Media, &'static str> {
    let movie = find(file, &[b"moov"]).ok_or("its index, the moov box, is missing or cut off")?;
    let mut reader = Reader { file, media: Media::default(), metadata: Metadata::default(), most_packets };
    let timescale = find(movie, &[b"mvhd"]).and_then(timescale).unwrap_or(1000.0);
    for (_, track) in boxes(movie).filter(|&(kind, _)| kind == b"trak") {
        reader.add_track(track, timescale);
        if reader.media.packet_count() > most_packets {
            return Err(TOO_MANY_PACKETS);
        }
    }
    let Reader { mut media, mut metadata, .. } = reader;
    if find(movie, &[b"mvex"]).is_some() {
        media.unsupported = Some("fragmented MP4");
    }
    metadata.number("duration", f64::from(media.duration) / 1000.0);
    metadata.number("moovposition", (movie.as_ptr().addr() - file.as_ptr().addr()) as f64);
    media.messages.push(metadata.to_message());
    Ok(media)
}

/// The kind and the content of each box.
fn boxes(mut rest: &[u8]) -> impl Iterator<Item = (&[u8], &[u8])> {
    iter::from_fn(move || {
        let size = rest.try_get_u32().ok()?;
        let kind = rest.split_off(..4)?;
        let length = match size {
            0 => rest.len(),
            1 => rest.try_get_u64().ok()?.checked_sub(16)?.try_into().ok()?,
            _ => size.checked_sub(8)? as usize,
        };
        Some((kind, rest.split_off(..length)?))
    })
}

fn find<'a>(outer: &'a [u8], path: &[&[u8; 4]]) -> Option<&'a [u8]> {
    path.iter().try_fold(outer, |outer, &wanted| Some(boxes(outer).find(|&(kind, _)| kind == wanted)?.1))
}

/// The ticks in a second, from a movie's or a track's header.
fn timescale(header: &[u8]) -> Option<f64> {
    let start = if *header.first()? == 1 { 20 } else { 12 };
    header.get(start..)?.try_get_u32().ok().filter(|&scale| scale > 0).map(f64::from)
}

/// The rows of a table of `N` words each. One that is missing has none.
fn rows<'a, const N: usize>(tables: &'a [u8], kind: &[u8; 4]) -> impl Iterator<Item = [u32; N]> + use<'a, N> {
    let mut table = find(tables, &[kind]).and_then(|table| table.get(8..)).unwrap_or_default();
    iter::from_fn(move || (table.len() >= 4 * N).then(|| std::array::from_fn(|_| table.get_u32())))
}

/// The values of a table of counts and values.
fn runs<'a>(tables: &'a [u8], kind: &[u8; 4]) -> impl Iterator<Item = u32> + use<'a> {
    rows(tables, kind).flat_map(|[count, value]| iter::repeat_n(value, count as usize))
}

struct Reader<'a> {
    file: &'a Bytes,
    media: Media,
    metadata: Metadata,
    most_packets: usize,
}

/// A packet, with its times in milliseconds.
struct Sample {
    start: f64,
    end: f64,
    data: Bytes,
}

impl Reader<'_> {
    /// The first track of picture and the first of sound are played.
    fn add_track(&mut self, track: &[u8], movie_timescale: f64) -> Option<()> {
        let tables = find(track, &[b"mdia", b"minf", b"stbl"])?;
        let (codec, entry) = boxes(find(tables, &[b"stsd"])?.get(8..)?).next()?;
        match (find(track, &[b"mdia", b"hdlr"])?.get(8..12)?, codec) {
            (b"vide", _) if self.media.video.is_some() => {}
            (b"soun", _) if self.media.audio.is_some() => {}
            (b"vide", b"avc1") => {
                let configuration = find(entry.get(78..)?, &[b"avcC"])?;
                self.media.video = Some(Track::new(Codec::H264));
                let samples = self.samples(track, tables, movie_timescale)?;
                self.add_video(entry, configuration, tables, samples);
            }
            (b"soun", b"mp4a" | b".mp3") => {
                let (format, configuration) =
                    if codec == b"mp4a" { sound_format(entry)? } else { (SoundFormat::MP3, &[][..]) };
                let configuration = self.file.slice_ref(configuration);
                self.media.audio = Some(AudioTrack { format, configuration, packets: Vec::new(), delay: 0.0 });
                let samples = self.samples(track, tables, movie_timescale)?;
                self.add_audio(entry, samples);
            }
            (b"vide", _) => self.media.unsupported = Some("video in an MP4 that is not H.264"),
            (b"soun", _) => self.media.unsupported = Some("sound in an MP4 that is neither AAC nor MP3"),
            _ => {}
        }
        Some(())
    }

    fn samples(&mut self, track: &[u8], tables: &[u8], movie_timescale: f64) -> Option<Vec<Sample>> {
        let timescale = timescale(find(track, &[b"mdia", b"mdhd"])?)?;
        let (wait, skip) = find(track, &[b"edts", b"elst"]).and_then(first_edit).unwrap_or_default();
        let milliseconds = |ticks: i64| 1000.0 * ((ticks - skip) as f64 / timescale + wait / movie_timescale);
        let mut shifts = runs(tables, b"ctts");
        let mut clock = 0;
        let mut samples = Vec::new();
        for ((start, length), duration) in
            ranges(tables)?.zip(runs(tables, b"stts")).take(self.most_packets.saturating_add(1))
        {
            let Some(data) = usize::try_from(start).ok().and_then(|start| self.file.get(start..)?.get(..length)) else {
                self.media.is_cut_off = true;
                break;
            };
            let time = clock + i64::from(shifts.next().unwrap_or(0) as i32);
            let end = milliseconds(time + i64::from(duration));
            self.media.duration = self.media.duration.max(end.round() as u32);
            samples.push(Sample { start: milliseconds(time), end, data: self.file.slice_ref(data) });
            clock += i64::from(duration);
        }
        Some(samples)
    }

    fn add_video(&mut self, entry: &[u8], configuration: &[u8], tables: &[u8], samples: Vec<Sample>) -> Option<()> {
        let track = self.media.video.as_mut()?;
        track.configurations.push((0, self.file.slice_ref(configuration)));
        let all_are_keys = find(tables, &[b"stss"]).is_none();
        let mut keys = rows(tables, b"stss").peekable();
        let mut seek_points = Vec::new();
        for (number, Sample { start, data, .. }) in (1..).zip(samples) {
            let is_key = all_are_keys || keys.next_if_eq(&[number]).is_some();
            if is_key {
                let mut point = Metadata::default();
                point.number("time", start.max(0.0).round() / 1000.0);
                point.number("offset", data.as_ptr().addr().saturating_sub(self.file.as_ptr().addr()) as f64);
                seek_points.push(point);
            }
            track.push(Packet { time: start.round() as u32, is_key, data });
        }
        let mut size = entry.get(24..28)?;
        self.metadata.number("width", size.get_u16().into());
        self.metadata.number("height", size.get_u16().into());
        self.metadata.string("videocodecid", "avc1");
        self.metadata.number("avcprofile", (*configuration.get(1)?).into());
        self.metadata.number("avclevel", (*configuration.get(3)?).into());
        self.metadata.objects("seekpoints", seek_points);
        self.metadata.number("videoframerate", track.frame_rate()?);
        Some(())
    }

    fn add_audio(&mut self, entry: &[u8], samples: Vec<Sample>) -> Option<()> {
        let track = self.media.audio.as_mut()?;
        // Of what the edit list skips, a second is plenty for a decoder to settle.
        let mut samples = samples.into_iter().skip_while(|sample| sample.end < -1000.0).peekable();
        track.delay = (-samples.peek()?.start).max(0.0);
        track
            .packets
            .extend(samples.map(|sample| AudioPacket { time: sample.start.round() as u32, data: sample.data }));
        self.metadata.string("audiocodecid", if track.format.is_aac() { "mp4a" } else { ".mp3" });
        self.metadata.number("audiochannels", entry.get(16..18)?.get_u16().into());
        self.metadata.number("audiosamplerate", entry.get(24..26)?.get_u16().into());
        Some(())
    }
}

/// How long a track waits, in the movie's ticks, and how much of it is then skipped, in its own.
fn first_edit(list: &[u8]) -> Option<(f64, i64)> {
    let width = if *list.first()? == 1 { 8 } else { 4 };
    let mut wait = 0.0;
    for mut edit in list.get(8..)?.chunks_exact(2 * width + 4) {
        let duration = edit.get_uint(width);
        match edit.get_int(width) {
            ..0 => wait += duration as f64,
            skip => return Some((wait, skip.min(1 << 48))),
        }
    }
    None
}

/// Where in the file each sample starts, and its length. Samples lie end to end in chunks.
fn ranges(tables: &[u8]) -> Option<impl Iterator<Item = (u64, usize)>> {
    let mut sizes = find(tables, &[b"stsz"])?.get(4..)?;
    let common_size = sizes.try_get_u32().ok()?;
    let count = sizes.try_get_u32().ok()?;
    let long_offsets = rows(tables, b"co64").map(|[high, low]| u64::from(high) << 32 | u64::from(low));
    let mut chunks = (1..).zip(rows(tables, b"stco").map(|[offset]| offset.into()).chain(long_offsets));
    let mut layouts = rows::<3>(tables, b"stsc").peekable();
    let mut per_chunk = 0;
    let mut left_in_chunk = 0;
    let mut offset = 0;
    let next = move || {
        while left_in_chunk == 0 {
            let (number, start) = chunks.next()?;
            if let Some([_, samples, _]) = layouts.next_if(|&[first, ..]| first <= number) {
                per_chunk = samples;
            }
            left_in_chunk = per_chunk;
            offset = start;
        }
        let size = if common_size == 0 { sizes.try_get_u32().ok()? } else { common_size };
        let start = offset;
        left_in_chunk -= 1;
        offset = start.saturating_add(size.into());
        Some((start, size as usize))
    };
    Some(iter::from_fn(next).take(count as usize))
}

/// The codec of an mp4a entry, and its configuration: see ISO/IEC 14496-1, 7.2.6.
fn sound_format(entry: &[u8]) -> Option<(SoundFormat, &[u8])> {
    // QuickTime's later versions of the entry are longer, and wrap the descriptor in another box.
    let inner = entry.get(*[28, 44, 64].get(usize::from(*entry.get(9)?))?..)?;
    let esds = find(inner, &[b"esds"]).or_else(|| find(inner, &[b"wave", b"esds"]))?;
    let stream = descriptor(esds.get(4..)?, 3)?;
    let decoder = descriptor(stream.get(3..)?, 4)?;
    match decoder.first()? {
        0x69 | 0x6b => Some((SoundFormat::MP3, &[])),
        _ => Some((SoundFormat::AAC, descriptor(decoder.get(13..)?, 5)?)),
    }
}

/// The content of the descriptor at the front, if it has this tag. Its length comes seven bits at a time.
fn descriptor(mut data: &[u8], tag: u8) -> Option<&[u8]> {
    data.split_off_first().filter(|&&found| found == tag)?;
    let mut length = 0;
    for _ in 0..4 {
        let part = *data.split_off_first()?;
        length = length << 7 | usize::from(part & 0x7f);
        if part < 0x80 {
            break;
        }
    }
    data.get(..length)
}
