//! What the tools need of the main timeline, or of the symbol that is played in its place.

use super::instance::script_error;
use crate::{Player, Result};

impl Player {
    pub(crate) fn set_force_play(&mut self, forces: bool) {
        self.force_play = forces;
    }

    pub(crate) fn main_labels(&self) -> Vec<(String, u32)> {
        let labels = self.main_clip().and_then(|id| self.stage().clip(id)).map(|clip| &clip.timeline().labels);
        labels.into_iter().flatten().map(|label| (label.name.clone(), label.frame.into())).collect()
    }

    pub(crate) fn play_main_clip_from(&mut self, frame: u32) -> Result<()> {
        let Some(id) = self.main_clip() else { return Ok(()) };
        self.engine.go_to(id, frame.try_into().unwrap_or(u16::MAX), true).map_err(script_error)
    }
}
