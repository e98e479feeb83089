//! Sound on an audio thread.

use acetate::Speaker;

use crate::boundary::{AcetateStatus, array_mut, bad, borrow, create, destroy, guard};
use crate::player::{AcetatePlayer, with_player};

/// A player's sound. Unlike the player, it may be used on one thread while the player ticks on another.
pub struct AcetateSpeaker(Speaker);

/// Makes a speaker for a player. It falls silent when the player is freed.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn acetate_speaker_new(
    player: *mut AcetatePlayer,
    result: *mut *mut AcetateSpeaker,
) -> AcetateStatus {
    let mut speaker = None;
    unsafe {
        with_player(player, |player| Ok(speaker = Some(player.speaker())));
        create(result, || speaker.map(AcetateSpeaker).ok_or_else(|| bad("player", "is null, or in use")))
    }
}

/// Frees a speaker, or nothing if it is null.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn acetate_speaker_free(speaker: *mut AcetateSpeaker) {
    unsafe { destroy(speaker) }
}

/// Fills `count` floats with the sound that plays next, left and right in turn. It never waits for a tick.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn acetate_speaker_mix(
    speaker: *const AcetateSpeaker,
    samples: *mut f32,
    count: usize,
    sample_rate: u32,
) -> AcetateStatus {
    guard(|| unsafe { Ok(borrow(speaker, "speaker")?.0.mix(array_mut(samples, count, "samples")?, sample_rate)) })
}
