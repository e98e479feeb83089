//! ActionScript 3's buttons, whose four states are instances that all live and play at once.

use acetate_swf::{ButtonStates, Place, PlaceMode};

use super::{ButtonInstance, ButtonState};
use crate::{Instance, InstanceId, Kind, Stage};

/// One of the four objects of a `SimpleButton`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ButtonSlot {
    /// What is hit, and never shown.
    HitTest,
    /// What shows at rest.
    Up,
    /// What shows while it is pressed.
    Down,
    /// What shows under the pointer.
    Over,
}

impl ButtonSlot {
    /// In the order in which Flash makes them. It plays them in the order of their declaration here.
    pub const ALL: [Self; 4] = [Self::Up, Self::Over, Self::Down, Self::HitTest];

    fn flag(self) -> ButtonStates {
        match self {
            Self::HitTest => ButtonStates::HIT_TEST,
            Self::Up => ButtonStates::UP,
            Self::Down => ButtonStates::DOWN,
            Self::Over => ButtonStates::OVER,
        }
    }
}

impl From<ButtonState> for ButtonSlot {
    fn from(state: ButtonState) -> Self {
        match state {
            ButtonState::Up => Self::Up,
            ButtonState::Over => Self::Over,
            ButtonState::Down => Self::Down,
        }
    }
}

impl ButtonInstance {
    /// The object in one of an ActionScript 3 button's slots.
    pub fn slot(&self, slot: ButtonSlot) -> Option<InstanceId> {
        self.slots?[slot as usize]
    }

    /// Its objects in the order in which they play, each once.
    pub(crate) fn live_states(&self) -> Option<[Option<InstanceId>; 4]> {
        let slots = if self.is_new { ButtonSlot::ALL.map(|slot| self.slot(slot)) } else { self.slots? };
        Some(std::array::from_fn(|index| slots[index].filter(|_| !slots[..index].contains(&slots[index]))))
    }
}

impl Stage {
    /// Puts an instance in one of an ActionScript 3 button's slots, taking it from wherever else it is.
    /// Says whether it could: a button cannot hold what holds it.
    pub fn set_button_slot(&mut self, id: InstanceId, slot: ButtonSlot, state: Option<InstanceId>) -> bool {
        let Some(button) = self.button(id).filter(|button| button.slots.is_some()) else { return false };
        let old = button.slot(slot);
        if let Some(state) = state.filter(|&state| self.container(state) != Some(id)) {
            if self.containers(id).any(|container| container == state) || !self.can_nest(id, state) {
                return false;
            }
            self.detach(state);
            self.set_parent(state, Some(id));
        }
        let Some(slots) = self.slots_mut(id) else { return false };
        slots[slot as usize] = state;
        let dropped = old.filter(|&old| !slots.contains(&Some(old)));
        if let Some(old) = dropped.filter(|&old| self.container(old) == Some(id)) {
            self.detach(old);
        }
        self.show_live_state(id);
        true
    }

    /// Hidden states are no part of the scene's tree, so the scene cannot keep their nesting within its limit.
    fn can_nest(&self, id: InstanceId, state: InstanceId) -> bool {
        self.containers(id).count() + self.height(state) <= self.scene.limits().nesting_depth as usize
    }

    fn height(&self, id: InstanceId) -> usize {
        1 + self.members(id).map(|member| self.height(member)).max().unwrap_or(0)
    }

    fn slots_mut(&mut self, id: InstanceId) -> Option<&mut [Option<InstanceId>; 4]> {
        match &mut self.get_mut(id)?.kind {
            Kind::Button(button) => button.slots.as_mut(),
            _ => None,
        }
    }

    /// Says whether this is a button whose states wait to be constructed. Until
    /// [`Stage::finish_button_states`], they play in the order in which they are made.
    pub fn begin_button_states(&mut self, id: InstanceId) -> bool {
        let Some(Instance { kind: Kind::Button(button), builds_children, .. }) = self.get_mut(id) else { return false };
        let is_waiting = !std::mem::replace(builds_children, true);
        button.is_new |= is_waiting;
        is_waiting
    }

    /// Ends what [`Stage::begin_button_states`] began.
    pub fn finish_button_states(&mut self, id: InstanceId) {
        if let Some(Instance { kind: Kind::Button(button), .. }) = self.get_mut(id) {
            button.is_new = false;
        }
    }

    /// The children of the sprite that was made around a state's several parts, or else the state itself.
    pub fn state_parts(&self, state: InstanceId) -> Vec<InstanceId> {
        match self.get(state) {
            Some(instance) if instance.is_state_sprite => self.children(state).collect(),
            _ => vec![state],
        }
    }

    /// Whether an instance is a state that its button does not show.
    pub fn is_hidden_state(&self, id: InstanceId) -> bool {
        self.get(id).is_some_and(|instance| instance.parent.is_some() && self.scene.parent(instance.node).is_none())
    }

    pub(super) fn show_live_state(&mut self, id: InstanceId) {
        self.show_button_slot(id, self.button(id).map(|button| button.state().into()));
    }

    /// Makes one slot's object the button's only child in the scene.
    pub fn show_button_slot(&mut self, id: InstanceId, slot: Option<ButtonSlot>) {
        let Some(button) = self.button(id) else { return };
        // A slot still names the object that a script has moved elsewhere.
        let wanted = slot.and_then(|slot| self.get(button.slot(slot)?)).filter(|state| state.parent == Some(id));
        let wanted = wanted.map(|state| state.node);
        let node = self.instances[id].node;
        let shown = self.scene.children(node).first().copied();
        if shown == wanted {
            return;
        }
        if let Some(shown) = shown {
            self.scene.detach(shown);
        }
        if let Some(wanted) = wanted {
            let result = self.scene.append(node, wanted);
            self.note_refusal(result);
        }
    }

    pub(crate) fn create_button_states(&mut self, id: InstanceId) {
        let Some(button) = self.button(id).map(|button| button.definition().clone()) else { return };
        for slot in ButtonSlot::ALL {
            let parts = button.parts.iter().filter(|part| part.states.contains(slot.flag()));
            let places: Vec<_> = parts.map(|part| &part.place).collect();
            let state = self.create_state(id, &places);
            if let Some(slots) = self.slots_mut(id) {
                slots[slot as usize] = state;
            }
            // Each state is in the scene while it is filled, where the limit on nesting holds.
            if let Some(state) = state {
                self.scene.detach(self.instances[state].node);
            }
        }
        // The sprites around several parts are named last.
        for state in self.members(id).collect::<Vec<_>>() {
            self.name_if_unnamed(state);
        }
        self.show_live_state(id);
    }

    /// A state of one part is that part. Of several, it is a sprite around them.
    fn create_state(&mut self, button: InstanceId, places: &[&Place]) -> Option<InstanceId> {
        let create_part = |stage: &mut Self, parent, place: &Place| match place.mode {
            PlaceMode::New(character) => stage.place_new(parent, character, place, 1, &mut Vec::new()),
            PlaceMode::Replace(_) | PlaceMode::Modify => None,
        };
        let state = match places {
            [] => None,
            [only] => create_part(self, button, only),
            _ => {
                let empty = self.instances[button].definition.movie.empty_clip();
                let sprite = self.create(Some(button), 0, empty, 0)?;
                self.instances[sprite].is_state_sprite = true;
                for place in places {
                    create_part(self, sprite, place);
                }
                Some(sprite)
            }
        }?;
        self.leave_timeline(state);
        Some(state)
    }
}
