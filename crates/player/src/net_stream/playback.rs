//! One file as it plays: its clock, its sound and its picture.

use acetate_scene::Bitmap;
use acetate_stage::{InstanceId, Projector, SoundTransform, Stage, VoiceId};
use acetate_swf::{Passage, soundtrack};
use acetate_video::Media;

use super::{Status, StreamEvent, message};
use crate::{Core, price};

/// Times are in milliseconds.
pub(super) struct Playback {
    pub media: Media,
    pub bytes: usize,
    /// Whether the file is all there, so that its end is the stream's.
    pub is_whole: bool,
    pub time: f64,
    pub phase: Phase,
    /// The index of the next message.
    next_message: usize,
    passages: Vec<Passage>,
    /// How many packets of sound those were made of.
    packets_in_passages: usize,
    /// The passage that is sounding, and its voice.
    voice: Option<(usize, Option<VoiceId>)>,
    projector: Projector,
    has_warned: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Phase {
    /// Its clock starts as soon as it has something to play.
    Buffering,
    Running,
    Ended,
}

impl Playback {
    pub fn new(media: Media, bytes: usize, is_whole: bool, stage: &Stage) -> Self {
        Self {
            media,
            bytes,
            is_whole,
            time: 0.0,
            phase: Phase::Buffering,
            next_message: 0,
            passages: Vec::new(),
            packets_in_passages: 0,
            voice: None,
            projector: stage.new_projector(),
            has_warned: false,
        }
    }

    pub fn time_left(&self) -> f64 {
        (f64::from(self.media.duration) - self.time).max(0.0)
    }

    /// Moves the clock on, and adds what that brings about to `events`.
    pub fn advance(&mut self, milliseconds: f64, events: &mut Vec<StreamEvent>) {
        if self.phase == Phase::Running {
            self.time += milliseconds.min(self.time_left());
        } else if self.phase == Phase::Buffering && !self.is_whole {
            // Appended data need not begin at time 0.
            self.time = self.time.max(self.media.start().into());
        }
        while let Some(due) = self.media.messages.get(self.next_message).filter(|it| f64::from(it.time) <= self.time) {
            events.extend(message::read(&due.data).map(|(name, arguments)| StreamEvent::Call(name, arguments)));
            self.next_message += 1;
        }
        let (phase, statuses): (_, &[Status]) = match (self.phase, self.time_left() > 0.0) {
            (Phase::Buffering, has_more) if has_more || self.is_whole => (Phase::Running, &[Status::BufferFull]),
            (Phase::Running, false) if self.is_whole => {
                (Phase::Ended, &[Status::BufferFlush, Status::PlayStop, Status::BufferEmpty, Status::PlayComplete])
            }
            (Phase::Running, false) => (Phase::Buffering, &[Status::BufferEmpty]),
            (phase, _) => (phase, &[]),
        };
        self.phase = phase;
        events.extend(statuses.iter().copied().map(StreamEvent::Status));
    }

    /// Goes to the nearest key frame, as Flash does in a file.
    pub fn seek(&mut self, time: f64, stage: &mut Stage) -> Status {
        let keys = || self.media.video.iter().flat_map(|track| track.key_times()).map(f64::from);
        let duration = f64::from(self.media.duration);
        if time > duration {
            return Status::InvalidTime(keys().last().unwrap_or(duration) / 1000.0);
        }
        let nearest = keys().min_by(|a, b| (a - time).abs().total_cmp(&(b - time).abs()));
        // The first picture may come a little after the sound and the metadata begin.
        self.time = if nearest.is_some() && nearest == keys().next() { 0.0 } else { nearest.unwrap_or(time) };
        self.next_message = self.media.messages.partition_point(|message| f64::from(message.time) < self.time);
        self.phase = Phase::Buffering;
        self.silence(stage);
        Status::Seek
    }

    pub fn silence(&mut self, stage: &mut Stage) {
        if let Some((_, Some(voice))) = self.voice.take() {
            stage.stop_voice(voice);
        }
    }

    /// Sees to it that the sound for the present time is playing.
    pub fn sound(&mut self, core: &mut Core, owner: Option<InstanceId>, transform: SoundTransform) {
        let seconds = self.time / 1000.0;
        self.gather_passages(core, seconds);
        // A voice that starts late would lose the passage's beginning, so it starts up to a tick early.
        let horizon = seconds + 1.0 / core.frame_rate;
        let due = self.passages.partition_point(|passage| passage.start < horizon).checked_sub(1);
        if let Some(due) = due.filter(|&due| self.voice.is_none_or(|(sounding, _)| sounding != due)) {
            self.silence(&mut core.stage);
            let Passage { start, sound } = self.passages[due].clone();
            self.voice = Some((due, core.stage.start_soundtrack(owner, sound, (seconds - start).max(0.0))));
        }
        if let Some((_, Some(voice))) = self.voice {
            core.stage.set_voice_transform(voice, transform);
        }
    }

    /// Takes in the packets that have been appended, once the sound so far is about to run out.
    fn gather_passages(&mut self, core: &mut Core, seconds: f64) {
        let Some(track) = self.media.audio.as_ref().filter(|it| it.packets.len() > self.packets_in_passages) else {
            return;
        };
        if self.passages.last().is_some_and(|last| last.end() > seconds + 1.0) {
            return;
        }
        core.budget.charge(price::PACKET * track.packets.len());
        self.packets_in_passages = track.packets.len();
        self.passages = soundtrack(track).inspect_err(|decoder| core.unsupported(decoder)).unwrap_or_default();
        self.silence(&mut core.stage);
    }

    /// The picture for the present time, if it is a new one.
    pub fn next_picture(&mut self, core: &mut Core, deblocking: i32) -> Option<Bitmap> {
        let track = self.media.video.as_ref()?;
        let time = (self.time.round() as u32).max(track.times().next()?);
        let is_new = self.projector.show(track, time, deblocking).unwrap_or_else(|error| {
            if !std::mem::replace(&mut self.has_warned, true) {
                log::warn!("{error}");
            }
            false
        });
        core.budget.charge(self.projector.take_work());
        self.picture().filter(|_| is_new)
    }

    pub fn picture(&self) -> Option<Bitmap> {
        self.projector.bitmap().cloned()
    }
}
