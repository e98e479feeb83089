//! Which ticks make up an animation, found by playing it without drawing.

use std::collections::HashMap;
use std::ops::RangeInclusive;
use std::str::FromStr;

use anyhow::{Context, Result, bail, ensure};

use crate::{Document, Playback};

/// How long a main timeline may stand still, beyond its clips' loop, before it counts as waiting for good.
pub const PATIENCE_SECONDS: f64 = 10.0;

/// The same on its last frame, where only a clip that starts another is worth waiting for.
const LAST_FRAME_PATIENCE_SECONDS: f64 = 1.0;

/// One end of a range, as the user gives it.
#[derive(Clone, Debug, PartialEq)]
pub enum Position {
    /// Counted from 1.
    Tick(u64),
    /// From the start.
    Seconds(f64),
    /// The tick on which the main timeline reaches this label.
    Label(String),
}

impl FromStr for Position {
    type Err = anyhow::Error;

    fn from_str(text: &str) -> Result<Self> {
        if let Ok(tick) = text.parse::<u64>() {
            ensure!(tick > 0, "ticks count from 1");
            return Ok(Self::Tick(tick));
        }
        let number = |text: &str| text.parse::<f64>().ok().filter(|number| number.is_finite() && *number >= 0.0);
        ensure!(number(text).is_none(), "a tick is a whole number; for seconds, write {text}s");
        let seconds = match text.strip_suffix(['s', 'S']) {
            Some(seconds) => number(seconds),
            None => text.split(':').try_fold(0.0, |total, part| Some(total * 60.0 + number(part)?)),
        };
        Ok(seconds.map_or_else(|| Self::Label(text.into()), Self::Seconds))
    }
}

/// The ticks from one position to another; by default, from the first to the animation's end.
pub fn resolve(document: &Document, from: Option<&Position>, to: Option<&Position>) -> Result<RangeInclusive<u64>> {
    // The nudges keep a time that falls on a frame's edge from picking up its neighbour.
    let ticks = |seconds: f64| seconds * document.frame_rate();
    let first = match from {
        None => 1,
        Some(Position::Tick(tick)) => *tick,
        Some(Position::Seconds(seconds)) => ((ticks(*seconds) + 1e-6) as u64).saturating_add(1),
        Some(Position::Label(label)) => tick_of_label(document, label)?,
    };
    let last = match to {
        None => last_tick(&mut document.start()?)?,
        Some(Position::Tick(tick)) => *tick,
        Some(Position::Seconds(seconds)) => (ticks(*seconds) - 1e-6).ceil() as u64,
        Some(Position::Label(label)) => tick_of_label(document, label)?,
    };
    match to {
        _ if first <= last => Ok(first..=last),
        Some(_) => bail!("the range is empty: it starts at tick {first} and ends at tick {last}"),
        None => bail!("the animation ends at tick {last}, before tick {first}: give --to to go on past its end"),
    }
}

/// A label of the main timeline, and the frames from it up to the next.
#[derive(Clone, Debug)]
pub struct Section {
    /// The label.
    pub name: String,
    /// Counted from 1.
    pub frames: RangeInclusive<u32>,
}

/// The sections of the main timeline, in the order of their frames. A label that is used again counts once.
pub fn sections(playback: &Playback) -> Vec<Section> {
    let mut labels = playback.player().map(acetate::internal::labels).unwrap_or_default();
    let last_frame = playback.playhead().frame_count;
    labels.retain(|&(_, frame)| frame <= last_frame);
    labels.sort_by_key(|&(_, frame)| frame);
    let section = |(name, frame): &(String, u32)| {
        let next = labels.get(labels.partition_point(|(_, other)| other <= frame));
        Section { name: name.clone(), frames: *frame..=next.map_or(last_frame, |(_, next)| next - 1) }
    };
    let mut seen = std::collections::HashSet::new();
    labels.iter().filter(|(name, _)| seen.insert(name)).map(section).collect()
}

fn find_section(playback: &Playback, label: &str) -> Result<Section> {
    let frame = playback.player().and_then(|player| player.find_label(label));
    let section = sections(playback).into_iter().find(|section| Some(*section.frames.start()) == frame);
    section.with_context(|| format!("there is no label {label:?}: `acetate info` lists them"))
}

fn tick_of_label(document: &Document, label: &str) -> Result<u64> {
    let mut playback = document.start()?;
    let frame = *find_section(&playback, label)?.frames.start();
    last_tick_within(&mut playback, frame - 1)?;
    let hint = waiting_note(&playback).map_or(String::new(), |note| format!(": {note}"));
    ensure!(playback.playhead().frame >= frame, "the movie never reaches the label {label:?}{hint}");
    Ok(playback.ticks())
}

/// Some ticks of a document's playbacks.
pub struct Span {
    /// It may start at another frame than the first.
    pub document: Document,
    /// Counted from 1.
    pub ticks: RangeInclusive<u64>,
}

impl Span {
    /// From a label up to the next: as the movie plays into it or, if it never does, after a jump there.
    pub fn of_label(document: &Document, label: &str) -> Result<Self> {
        let mut playback = document.start()?;
        let section = find_section(&playback, label)?;
        last_tick_within(&mut playback, section.frames.start() - 1)?;
        if !section.frames.contains(&playback.playhead().frame) {
            return Self::after_jump(document, &section);
        }
        let first = playback.ticks();
        let last = last_tick_within(&mut playback, *section.frames.end())?;
        Ok(Self { document: document.clone(), ticks: first..=last })
    }

    /// A section, after a jump to it.
    pub fn after_jump(document: &Document, section: &Section) -> Result<Self> {
        let document = document.starting_at(*section.frames.start());
        let last = last_tick_within(&mut document.start()?, *section.frames.end())?;
        Ok(Self { document, ticks: 1..=last.max(1) })
    }
}

/// Plays a new playback until its main timeline ends, wraps, or stands still with nothing new to show.
/// Returns the last tick that belongs to the animation.
pub fn last_tick(playback: &mut Playback) -> Result<u64> {
    last_tick_within(playback, u32::MAX)
}

/// Like [`last_tick`], but the animation also ends when the timeline passes `last_frame`.
fn last_tick_within(playback: &mut Playback, last_frame: u32) -> Result<u64> {
    playback.run_to(1)?;
    let mut previous_frame = 0;
    let mut standstill: Option<Standstill> = None;
    loop {
        let playhead = playback.playhead();
        let tick = playback.ticks();
        let is_moving = playhead.playing && playhead.frame_count > 1;
        if playhead.frame < previous_frame || playhead.frame > last_frame {
            return Ok(tick - 1);
        } else if is_moving && playhead.frame == playhead.frame_count {
            return Ok(tick);
        } else if playhead.frame > previous_frame {
            standstill = (!is_moving).then(|| Standstill::new(playback, tick));
        } else if let Some(end) =
            standstill.get_or_insert_with(|| Standstill::new(playback, (tick - 1).max(1))).end(playback)
        {
            return Ok(end);
        }
        previous_frame = playhead.frame;
        playback.tick()?;
    }
}

/// A main timeline that stays on one frame, while its clips play on.
struct Standstill {
    /// The last tick so far that belongs to the animation.
    end: u64,
    /// How many ticks to wait beyond that.
    patience: u64,
    /// The furthest frame that clips have shown, by their nesting and length. Scripts may make any number of clips,
    /// but only so many kinds.
    furthest: HashMap<(u32, u32), u32>,
}

impl Standstill {
    fn new(playback: &Playback, first_tick: u64) -> Self {
        let playhead = playback.playhead();
        let is_on_last_frame = playhead.frame >= playhead.frame_count;
        // After a whole timeline, clips that were looping all along need no round of their own.
        let ticks = if is_on_last_frame && playhead.frame_count > 1 { 1 } else { clip_loop(playback) };
        let seconds = if is_on_last_frame { LAST_FRAME_PATIENCE_SECONDS } else { PATIENCE_SECONDS };
        let mut standstill = Self {
            end: (first_tick - 1 + ticks).max(playback.last_input_tick()),
            patience: (seconds * playback.frame_rate()).ceil() as u64,
            furthest: HashMap::new(),
        };
        standstill.note_progress(playback);
        standstill
    }

    /// Says whether a clip is on a frame that none of its kind has reached before.
    fn note_progress(&mut self, playback: &Playback) -> bool {
        let mut is_new = false;
        for entry in playback.tree() {
            let Some(clip) = entry.playhead.filter(|clip| clip.frame_count > 1) else { continue };
            let furthest = self.furthest.entry((entry.nesting, clip.frame_count)).or_default();
            is_new |= clip.frame > *furthest;
            *furthest = clip.frame.max(*furthest);
        }
        is_new
    }

    /// Looks at one more tick, and gives the animation's last once that is certain.
    fn end(&mut self, playback: &Playback) -> Option<u64> {
        if self.note_progress(playback) {
            self.end = self.end.max(playback.ticks());
        }
        (playback.ticks() > self.end + self.patience).then_some(self.end)
    }
}

/// After how many ticks the playing clips are all back where they are; or, if that takes far longer, the longest.
pub fn clip_loop(playback: &Playback) -> u64 {
    let clips = playback.tree().into_iter().filter(|entry| entry.nesting > 0).filter_map(|entry| entry.playhead);
    let lengths: Vec<u64> = clips.filter(|clip| clip.playing).map(|clip| clip.frame_count.max(1).into()).collect();
    let longest = lengths.iter().copied().max().unwrap_or(1);
    let fits_all = |ticks: &u64| lengths.iter().all(|length| ticks.is_multiple_of(*length));
    (1..=8).map(|rounds| rounds * longest).find(fits_all).unwrap_or(longest)
}

/// What to tell the user, if the main timeline has stopped short of its end.
pub fn waiting_note(playback: &Playback) -> Option<String> {
    let playhead = playback.playhead();
    (!playhead.playing && playhead.frame < playhead.frame_count && !playback.forces_play()).then(|| {
        format!(
            "the movie is waiting at a stop() on frame {} of {}; --force-play plays on, and --input can press its buttons",
            playhead.frame, playhead.frame_count
        )
    })
}

#[cfg(test)]
mod tests {
    use super::Position::{self, Label, Seconds, Tick};

    #[test]
    fn positions_are_ticks_times_or_labels() {
        let parsed = ["12", "1.5s", "1:02.5", "credits", "a:b"].map(|text| text.parse::<Position>().unwrap());
        assert_eq!(parsed, [Tick(12), Seconds(1.5), Seconds(62.5), Label("credits".into()), Label("a:b".into())]);
        assert!("0".parse::<Position>().is_err() && "1.5".parse::<Position>().is_err());
    }
}
