//! What Scaleform's extensions add to the stage, under either language.

use acetate_scene::{HitRule, Point};

use crate::{InstanceId, Kind, Stage};

/// The switches that hold for a whole movie.
#[derive(Clone, Copy, Debug, Default)]
pub struct Extensions {
    /// Whether a script has turned the extensions on.
    pub are_enabled: bool,
    /// Whether clips that do not show stand still.
    pub no_invisible_advance: bool,
    /// Whether Tab and the arrows are left to scripts.
    pub disables_focus_keys: bool,
    /// Whether arrows move the focus even where no frame shows it.
    pub always_enables_arrow_keys: bool,
    /// Whether Enter and Space press the focus even where no frame shows it.
    pub always_enables_keyboard_press: bool,
    /// Whether a control that keys give the focus to does not count as under the pointer.
    pub disables_focus_rollover: bool,
    /// Whether any clip has ever had `no_advance`, so that other movies need not look.
    has_paused_clips: bool,
}

/// The switches of one instance.
#[derive(Clone, Copy, Debug, Default)]
pub struct InstanceExtensions {
    /// Whether the pointer and hit tests pass it by.
    pub disables_hit_test: bool,
    /// Whether the host's translator is kept from its text.
    pub no_translate: bool,
    /// Whether its text stays unselected when it gets the focus.
    pub no_auto_selection: bool,
    /// A bit for each focus group whose keys pass it by, and all inside it.
    pub barred_focus_groups: u16,
    no_advance: bool,
}

impl InstanceExtensions {
    /// Whether it and the clips inside it stand still.
    pub fn no_advance(&self) -> bool {
        self.no_advance
    }
}

impl Stage {
    /// An instance's switches.
    pub fn extensions_of(&self, id: InstanceId) -> InstanceExtensions {
        self.get(id).map(|instance| instance.extensions).unwrap_or_default()
    }

    /// Changes an instance's switches.
    pub fn change_extensions(&mut self, id: InstanceId, change: impl FnOnce(&mut InstanceExtensions)) {
        self.get_mut(id).map(|instance| &mut instance.extensions).map(change);
    }

    /// Makes a clip and those inside it stand still, or go on.
    pub fn set_no_advance(&mut self, id: InstanceId, no_advance: bool) {
        self.extensions.has_paused_clips |= no_advance;
        self.change_extensions(id, |extensions| extensions.no_advance = no_advance);
    }

    /// Whether a clip sits out this tick.
    pub(crate) fn stands_still(&self, id: InstanceId) -> bool {
        let Extensions { has_paused_clips, no_invisible_advance, are_enabled, .. } = self.extensions;
        (has_paused_clips && self.ancestry(id).any(|id| self.instances[id].extensions.no_advance))
            || (are_enabled && no_invisible_advance && !self.is_visible(id))
    }

    /// The clip, button or field whose artwork is topmost at a point of the stage.
    pub fn topmost_entity(&self, point: Point) -> Option<InstanceId> {
        let mut found = Vec::new();
        for level in self.levels() {
            let node = self.instances[level].node;
            let has_artwork = self.scene[node].shape.as_ref().is_some_and(|shape| {
                self.scene[node].visible && shape.covers(self.scene.world_matrix(node), point, HitRule::Visible)
            });
            found.extend(has_artwork.then_some(level));
            self.instances_under(level, point, &mut found);
        }
        let can_be_hit =
            |&id: &InstanceId| self.ancestry(id).all(|id| !self.instances[id].extensions.disables_hit_test);
        let hit = found.into_iter().rfind(can_be_hit)?;
        let button = self.ancestry(hit).find(|&id| self.button(id).is_some());
        button.or_else(|| self.ancestry(hit).find(|&id| !matches!(self.instances[id].kind, Kind::Artwork)))
    }
}
