//! What a movie has yet to show where its timelines end, found by playing on for a while.

use acetate::Playhead;
use acetate_playback::{Options, Pixmap, Playback, sound, span};
use anyhow::Result;

/// The longer side of the pictures that are compared.
const TRIAL_SIDE: u32 = 640;
/// Quieter than this, a sound is only dying away.
const AUDIBLE: f32 = 0.004;

fn playheads(playback: &Playback) -> Vec<Playhead> {
    playback.tree().into_iter().filter_map(|entry| entry.playhead).filter(|clip| clip.frame_count > 1).collect()
}

fn is_at_rest(playback: &Playback) -> bool {
    let playhead = playback.playhead();
    !playhead.playing || playhead.frame_count <= 1
}

/// Whether a sound plays on, with no timeline left that could be looping it. This runs a tick.
pub fn sound_goes_on(playback: &mut Playback) -> Result<bool> {
    if !is_at_rest(playback) || span::clip_loop(playback) > 1 {
        return Ok(false);
    }
    let mut samples = Vec::new();
    playback.tick()?;
    sound::mix_tick(playback, 1.0, &mut samples);
    Ok(samples.iter().any(|sample| sample.abs() > AUDIBLE))
}

/// Whether something other than the timelines changes the picture: it differs when they are all back where they are now.
pub fn scripts_go_on(playback: &mut Playback, options: &Options) -> Result<bool> {
    if playback.player().is_none() {
        return Ok(false);
    }
    let mut renderer = options.renderer();
    let (width, height) = playback.size_within(TRIAL_SIDE);
    let mut picture = Pixmap::new(width, height)?;
    renderer.update(playback.content(), &mut picture.canvas()?)?;
    let last_picture = picture.clone();
    let last_playheads = playheads(playback);
    let was_at_rest = is_at_rest(playback);
    let mut has_come_round = false;
    let mut scripts_always_ran = true;
    for _ in 0..(span::PATIENCE_SECONDS * playback.frame_rate()).ceil() as u64 {
        playback.tick()?;
        scripts_always_ran &= playback.player().is_some_and(|player| player.statistics().script_instructions > 0);
        if playheads(playback) == last_playheads {
            has_come_round = true;
            let changes = renderer.update(playback.content(), &mut picture.canvas()?)?;
            if !changes.is_empty() && picture != last_picture {
                return Ok(true);
            }
        }
    }
    // Clips that scripts keep making and removing never come round.
    Ok(was_at_rest && scripts_always_ran && !has_come_round)
}
