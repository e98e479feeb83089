//! An FLV or MP4 as a movie: a timeline with the video on it, and the sound as its stream.

use std::sync::Arc;

use acetate_audio::Sound;
use acetate_scene::{Color, LimitError, Limits};
use acetate_video::{Deblocking, Media, Playhead, Track};
use bytes::Bytes;

use super::blank_header;
use crate::{
    Character, Command, Container, Frame, Header, Library, LoadError, LoadOptions, Passage, Place, PlaceMode,
    StreamCue, Timeline, Video, soundtrack,
};

/// The stage and the rate of a file that has only sound.
const USUAL_SIZE: (usize, usize) = (320, 240);
const USUAL_RATE: f64 = 25.0;

impl Library {
    /// Like [`Library::load`], but it also takes an FLV or MP4, which no script can load as a movie.
    pub fn open(file: impl Into<Bytes>, options: &LoadOptions) -> Result<Self, LoadError> {
        let file = file.into();
        if Media::recognises(&file) { Self::load_video(&file, &options.limits) } else { Self::load(file, options) }
    }

    fn load_video(file: &Bytes, limits: &Limits) -> Result<Self, LoadError> {
        let refuse = |reason: &str| LoadError::Video(reason.into());
        LimitError::check("unpacked bytes", file.len() as u64, limits.unpacked_bytes)?;
        let media = Media::read(file, limits.tags as usize).map_err(refuse)?;
        let track = media.video.filter(|track| !track.packets().is_empty());
        if track.is_none() && media.audio.is_none() {
            return Err(refuse(media.unsupported.unwrap_or("it has neither picture nor sound")));
        }
        let (width, height) = track.as_ref().map_or(Ok(USUAL_SIZE), |track| size_of_picture(track, limits))?;
        let seconds = f64::from(media.duration) / 1000.0;
        let own_rate = track.as_ref().and_then(Track::frame_rate).unwrap_or(USUAL_RATE).clamp(1.0, 120.0);
        let frame_rate = own_rate.min(f64::from(u16::MAX) / seconds);
        let blank = Video::blank(width as f64, height as f64);
        let background = Some(Color::rgb(0, 0, 0));
        let header =
            Header { container: Container::Video, stage: blank.bounds, frame_rate, background, ..blank_header(file) };
        let mut library = Self::new(header, file.clone(), *limits);
        if frame_rate < own_rate {
            library.report_unsupported("every frame of a video that has more than 65,535: some are left out");
        }
        if let Some(feature) = media.unsupported {
            library.report_unsupported(feature);
        }
        if media.is_cut_off {
            library.report_damage(format!("the file is cut off after {seconds} seconds"));
        }

        let video = Video { smoothing: true, track, frame_length: Some(1000.0 / frame_rate), ..blank };
        library.characters.insert(1, Character::Video(Arc::new(video)));
        let count = ((seconds * frame_rate).round() as u16).max(1);
        let mut frames: Vec<Frame> = (0..count).map(frame_showing).collect();
        match media.audio.as_ref().map_or(Ok(Vec::new()), soundtrack) {
            Ok(passages) => {
                for passage in passages {
                    add_stream(&mut frames, frame_rate, passage);
                }
            }
            Err(decoder) => library.report_unsupported(decoder),
        }
        let timeline =
            Timeline { frames, declared_frames: count, complete: true, loops: count > 1, ..Timeline::default() };
        library.root = Arc::new(timeline);
        Ok(library)
    }
}

/// Only the frames themselves can be trusted with the size: that of the first few that can be decoded.
fn size_of_picture(track: &Track, limits: &Limits) -> Result<(usize, usize), LoadError> {
    let mut playhead = Playhead::new(limits.bitmap_pixels);
    let mut reason = "it has no key frame".to_string();
    for time in track.times().take(1).chain(track.key_times().take(8)) {
        if let Err(error) = playhead.seek(track, time) {
            reason = error.to_string();
        }
        if let Some(frame) = playhead.frame(track, Deblocking::Off) {
            return Ok(frame.size());
        }
    }
    Err(LoadError::Video(reason))
}

fn frame_showing(ratio: u16) -> Frame {
    let mode = if ratio == 0 { PlaceMode::New(1) } else { PlaceMode::Modify };
    let place = Place { ratio: Some(ratio), ..Place::new(1, mode) };
    Frame { commands: vec![Command::Place(Box::new(place))], ..Frame::default() }
}

/// A stream begins with a frame, so what comes before the passage's first is skipped.
fn add_stream(frames: &mut [Frame], frame_rate: f64, passage: Passage) {
    let first = (passage.start * frame_rate).ceil();
    let end = (passage.end() * frame_rate).ceil();
    let Passage { start, sound } = passage;
    let skipped = ((first / frame_rate - start) * sound.format.rate).round() as u32;
    let samples = sound.samples.saturating_sub(skipped.into());
    let sound = Arc::new(Sound { delay: sound.delay.saturating_add(skipped), samples, ..sound });
    for (frame, frames_in) in frames.iter_mut().take(end as usize).skip(first as usize).zip(0..=u16::MAX) {
        frame.stream = Some(StreamCue { sound: sound.clone(), frames_in });
    }
}
