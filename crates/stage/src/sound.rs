//! What timelines and buttons ask to hear.

use acetate_swf::{Character, Playback, Sound, SoundCue, SoundSync, StreamCue};

use crate::{InstanceId, Stage};

/// A request that the stage leaves for whoever plays sound.
#[derive(Clone, Debug)]
pub enum SoundRequest {
    /// Start or stop an event sound.
    Event {
        /// The clip or button that asks.
        owner: InstanceId,
        /// The sound.
        sound: Sound,
        /// What is done with it.
        sync: SoundSync,
        /// How it plays.
        playback: Playback,
    },
    /// A clip has entered a frame of its stream. A stream ends with the first tick that lacks this.
    Stream {
        /// The clip.
        owner: InstanceId,
        /// Where in which sound the frame lies.
        cue: StreamCue,
    },
}

impl Stage {
    /// Asks for a sound of `owner`'s movie.
    pub fn cue_sound(&mut self, owner: InstanceId, cue: &SoundCue) {
        let character = self.instances.get(owner).and_then(|owner| owner.definition.movie.character(cue.sound));
        if let Some(Character::Sound(sound)) = character {
            let (sound, playback) = (sound.clone(), cue.playback.clone());
            self.sounds.push_back(SoundRequest::Event { owner, sound, sync: cue.sync, playback });
        }
    }

    /// Takes the oldest request that has not been taken. They pile up until they are.
    pub fn take_sound_request(&mut self) -> Option<SoundRequest> {
        self.sounds.pop_front()
    }
}
