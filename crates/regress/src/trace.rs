//! What a movie traces, and how that differs from what it should.

use acetate::Player;
use acetate_playback::Playback;
use anyhow::{Context, Result};

/// How many characters of a line a one-line fault quotes, and how many of them come before the difference.
const QUOTED: usize = 200;
const LEAD: usize = 60;

struct Transcript(String);

impl acetate::Host for Transcript {
    fn uncaught_error(&mut self, text: &str) {
        self.trace(text);
    }

    fn trace(&mut self, text: &str) {
        self.0.extend([text, "\n"]);
    }
}

/// Runs this many ticks, or until the movie quits, and returns what it traced.
pub(crate) fn run(playback: &mut Playback, ticks: u64) -> Result<String> {
    playback.player_mut().context("a scene file has no scripts to trace")?.set_host(Transcript(String::new()));
    while playback.ticks() < ticks && !playback.player().is_some_and(Player::wants_to_quit) {
        playback.tick()?;
    }
    let transcript = playback.player_mut().and_then(|player| player.host_mut());
    Ok(transcript.map(|Transcript(text)| std::mem::take(text)).unwrap_or_default())
}

/// Empty lines at the end do not count.
pub(crate) fn lines(text: &str) -> Vec<&str> {
    text.trim_end_matches('\n').split('\n').collect()
}

/// The first line that differs, if one does.
pub(crate) fn fault(expected: &[&str], traced: &[&str]) -> Option<String> {
    let line = (0..expected.len().max(traced.len())).find(|&line| expected.get(line) != traced.get(line))?;
    let [expected, traced] = [expected, traced].map(|lines| lines.get(line).copied());
    let letters = expected.unwrap_or_default().chars().zip(traced.unwrap_or_default().chars());
    let shared = letters.take_while(|(first, second)| first == second).count();
    let skipped = if shared < QUOTED - LEAD { 0 } else { shared - LEAD };
    let quote = |text: Option<&str>| {
        let Some(text) = text else { return "nothing".into() };
        let part: String = text.chars().skip(skipped).take(QUOTED).collect();
        let dots = |is_cut| if is_cut { "…" } else { "" };
        format!("\"{}{part}{}\"", dots(skipped > 0), dots(text.chars().nth(skipped + QUOTED).is_some()))
    };
    Some(format!("trace line {}: {}, expected {}", line + 1, quote(traced), quote(expected)))
}
