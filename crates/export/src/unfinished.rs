//! What a movie has yet to show where its timelines end, found by playing on for a while.

use acetate::{Matrix, Playhead};
use acetate_playback::{Options, Pixmap, Playback, sound, span};
use anyhow::Result;

/// The longer side of the pictures that are compared.
const TRIAL_SIDE: u32 = 640;
/// A clip that stops changes which objects are still, so a few changes prove nothing.
const FEW_REARRANGEMENTS: u32 = 8;
/// Quieter than this, a sound is only dying away.
const AUDIBLE: f32 = 0.004;

fn playheads(playback: &Playback) -> Vec<Playhead> {
    playback.tree().into_iter().filter_map(|entry| entry.playhead).filter(|clip| clip.frame_count > 1).collect()
}

/// Where the objects are that no running timeline can move.
fn still_objects(playback: &Playback) -> Vec<(i32, Matrix)> {
    let mut objects = Vec::new();
    let mut skipped_below = u32::MAX;
    for entry in playback.tree() {
        if entry.nesting <= skipped_below {
            let is_running = entry.playhead.is_some_and(|clip| clip.playing && clip.frame_count > 1);
            skipped_below = if is_running || !entry.visible { entry.nesting } else { u32::MAX };
            objects.push((entry.depth, entry.matrix));
        }
    }
    objects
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
    let mut objects = still_objects(playback);
    let mut has_come_round = false;
    let mut rearrangements = 0;
    for _ in 0..(span::PATIENCE_SECONDS * playback.frame_rate()).ceil() as u64 {
        playback.tick()?;
        rearrangements += u32::from(std::mem::replace(&mut objects, still_objects(playback)) != objects);
        if playheads(playback) == last_playheads {
            has_come_round = true;
            let changes = renderer.update(playback.content(), &mut picture.canvas()?)?;
            if !changes.is_empty() && picture != last_picture {
                return Ok(true);
            }
        }
    }
    // Clips of many lengths, or that scripts keep making, never come round.
    Ok(!has_come_round && rearrangements > FEW_REARRANGEMENTS)
}
