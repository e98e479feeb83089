//! Which ticks make up an animation, found by playing it without drawing.

use std::ops::RangeInclusive;
use std::str::FromStr;

use anyhow::{Context, Result, bail, ensure};

use crate::{Document, Playback};

/// How long a main timeline may stand still, beyond its clips' loop, before it counts as waiting for good.
pub const PATIENCE_SECONDS: f64 = 10.0;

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
        None => last_tick(&mut document.start()?, None)?,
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

fn tick_of_label(document: &Document, label: &str) -> Result<u64> {
    let mut playback = document.start()?;
    let frame = playback.player().and_then(|player| player.find_label(label));
    let frame = frame.with_context(|| format!("there is no label {label:?}: `acetate info` lists them"))?;
    last_tick(&mut playback, Some(frame))?;
    let hint = waiting_note(&playback).map_or(String::new(), |note| format!(": {note}"));
    ensure!(playback.playhead().frame >= frame, "the movie never reaches the label {label:?}{hint}");
    Ok(playback.ticks())
}

/// Plays a new playback until its main timeline reaches `goal` or its last frame, wraps, or waits for
/// good. Returns the last tick that belongs to the animation.
pub fn last_tick(playback: &mut Playback, goal: Option<u32>) -> Result<u64> {
    let patience = (PATIENCE_SECONDS * playback.frame_rate()) as u64;
    let mut frame = 0;
    // The tick that ends the clips' loop, if the timeline stays on that frame.
    let mut loop_end = None;
    loop {
        playback.tick()?;
        let playhead = playback.playhead();
        let tick = playback.ticks();
        if playhead.frame_count <= 1 {
            return Ok(tick - 1 + clip_loop(playback));
        } else if playhead.frame < frame {
            return Ok(tick - 1);
        } else if playhead.frame >= goal.unwrap_or(playhead.frame_count) {
            return Ok(tick);
        } else if playhead.frame > frame {
            frame = playhead.frame;
            loop_end = None;
        } else {
            let end = *loop_end.get_or_insert_with(|| tick.saturating_sub(2) + clip_loop(playback));
            if tick > end.max(playback.last_input_tick()) + patience {
                return Ok(end.max(playback.last_input_tick()));
            }
        }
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
