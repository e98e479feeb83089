//! Several users at once. Each controller has a pointer, and shares a focus with the rest of its group.
//!
//! The stage's input code knows of one pointer and one focus: those of the *current* controller. The
//! others' are parked here, and are swapped in while their input is dealt with.

use std::mem::swap;

use super::Input;
use crate::{Host, InstanceId, Stage};

/// How many controllers there can be, and how many focus groups.
pub const MOST_CONTROLLERS: u8 = 16;

#[derive(Debug)]
pub(crate) struct Controllers {
    current: u8,
    count: u8,
    /// The focus group of each.
    groups: [u8; MOST_CONTROLLERS as usize],
    /// Each has the pointer of the controller, and the focus of the group, with its number.
    parked: [Input; MOST_CONTROLLERS as usize],
}

impl Default for Controllers {
    fn default() -> Self {
        Self { current: 0, count: 1, groups: std::array::from_fn(|number| number as u8), parked: Default::default() }
    }
}

impl Input {
    /// Swaps all but the focus and the confinement, which holds for everyone.
    fn swap_pointer(&mut self, other: &mut Self) {
        swap(self, other);
        self.swap_focus(other);
        swap(&mut self.confinement, &mut other.confinement);
    }

    fn swap_focus(&mut self, other: &mut Self) {
        swap(&mut self.focus, &mut other.focus);
        swap(&mut self.is_keyboard_led, &mut other.is_keyboard_led);
        swap(&mut self.frame, &mut other.frame);
        swap(&mut self.modal_clip, &mut other.modal_clip);
    }
}

impl Stage {
    /// The controller whose pointer and focus are the stage's.
    pub fn controller(&self) -> u8 {
        self.controllers.current
    }

    /// How many controllers there are.
    pub fn controller_count(&self) -> u8 {
        self.controllers.count
    }

    /// Makes sure that there are this many controllers, as far as there can be.
    pub fn add_controllers(&mut self, count: u8) {
        self.controllers.count = self.controllers.count.max(count.min(MOST_CONTROLLERS));
    }

    /// Makes a controller the current one, and returns the one that was. Numbers past the last count as the first.
    pub fn select_controller(&mut self, controller: u8) -> u8 {
        let controller = if controller < self.controllers.count { controller } else { 0 };
        let before = self.controllers.current;
        if controller != before {
            self.swap_with_parked();
            self.controllers.current = controller;
            self.swap_with_parked();
        }
        before
    }

    fn swap_with_parked(&mut self) {
        let Controllers { current, groups, parked, .. } = &mut *self.controllers;
        self.input.swap_pointer(&mut parked[usize::from(*current)]);
        self.input.swap_focus(&mut parked[usize::from(groups[usize::from(*current)])]);
    }

    /// The focus group that a controller is in.
    pub fn focus_group(&self, controller: u8) -> u8 {
        self.controllers.groups.get(usize::from(controller)).copied().unwrap_or(0)
    }

    /// Puts a controller in a focus group, and says whether both can exist.
    pub fn set_focus_group(&mut self, controller: u8, group: u8) -> bool {
        let exist = controller.max(group) < MOST_CONTROLLERS;
        if exist {
            self.add_controllers(controller + 1);
            self.swap_with_parked();
            self.controllers.groups[usize::from(controller)] = group;
            self.swap_with_parked();
        }
        exist
    }

    /// One more than the highest focus group in use.
    pub fn focus_group_count(&self) -> u8 {
        (0..self.controller_count()).map(|controller| self.focus_group(controller) + 1).max().unwrap_or(1)
    }

    /// A bit for each controller in a focus group.
    pub fn controllers_in(&self, group: u8) -> u32 {
        self.controller_mask(|controller| self.focus_group(controller) == group)
    }

    /// A bit for each controller whose focus is on an instance.
    pub fn controllers_focused_on(&self, id: InstanceId) -> u32 {
        self.controller_mask(|controller| self.focus_of(controller) == Some(id))
    }

    fn controller_mask(&self, counts: impl Fn(u8) -> bool) -> u32 {
        (0..self.controller_count()).filter(|&controller| counts(controller)).map(|controller| 1 << controller).sum()
    }

    /// The instance that a controller's keys go to.
    pub fn focus_of(&self, controller: u8) -> Option<InstanceId> {
        let group = self.focus_group(controller);
        let is_current = group == self.focus_group(self.controller());
        let input = if is_current { &self.input } else { &self.controllers.parked[usize::from(group)] };
        input.focus.filter(|&id| self.get(id).is_some())
    }

    /// Has the same controllers and focus groups as another stage.
    pub(crate) fn copy_controllers(&mut self, other: &Self) {
        for controller in 0..other.controller_count() {
            self.set_focus_group(controller, other.focus_group(controller));
        }
    }
}

/// Does something as each controller in turn.
pub fn for_each_controller(host: &mut dyn Host, mut act: impl FnMut(&mut dyn Host)) {
    for controller in 0..host.stage().controller_count() {
        let before = host.stage().select_controller(controller);
        act(host);
        host.stage().select_controller(before);
    }
}
