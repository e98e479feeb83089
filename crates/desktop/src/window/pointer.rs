//! The pointer: on the window's own controls, and otherwise in the movie.

use std::time::{Duration, Instant};

use acetate::{Cursor, Input, Matrix, Point};
use acetate_window::notches;
use anyhow::Result;
use winit::event::{ElementState, MouseButton, MouseScrollDelta};

use super::PlayerWindow;
use super::perform::ZOOM_STEP;
use crate::action::Action;
use crate::controls::Controls;
use crate::overlay::BAR_HEIGHT;
use crate::speaker::Volume;

/// How many lines Flash scrolls for one notch of a wheel.
const LINES_PER_NOTCH: f64 = 3.0;
/// How far the gallery does, in logical pixels.
const GALLERY_NOTCH: f64 = 90.0;
/// How far the pointer may move in a click before that is a drag, in logical pixels.
const CLICK_SLACK: f64 = 4.0;

const DOUBLE_CLICK_TIME: Duration = Duration::from_millis(400);

/// What a held button is doing.
#[derive(Clone, Copy, PartialEq)]
enum Drag {
    InMovie,
    Sliding(Action),
    /// The right button, which went down here and has yet to move away.
    RightClick(Point),
    Panning,
}

#[derive(Default)]
pub struct Pointer {
    /// In the window's own pixels.
    pub position: Point,
    /// The control that it is on.
    pub hovered: Option<Action>,
    /// Seeks wait for the end of a batch of events, so that a drag costs only one.
    pub wanted_frame: Option<u64>,
    drag: Option<Drag>,
    unscrolled_lines: f64,
    /// Where and when a tile of the gallery was last opened.
    last_pick: Option<(Point, Instant)>,
}

impl Pointer {
    pub fn is_seeking(&self) -> bool {
        self.drag == Some(Drag::Sliding(Action::SeekBar))
    }

    pub fn is_sliding(&self) -> bool {
        matches!(self.drag, Some(Drag::Sliding(_)))
    }
}

impl PlayerWindow<'_> {
    fn control_under_pointer(&self) -> Option<Action> {
        let position = self.pointer.position;
        let in_gallery = || self.gallery_targets.at(position).filter(|_| self.shows_gallery);
        self.overlay_targets.at(position).or_else(in_gallery)
    }

    /// Finds what the pointer is on, which may have changed though it has not moved.
    pub(super) fn hover(&mut self) {
        let hovered = self.control_under_pointer().filter(|_| self.pointer.drag != Some(Drag::InMovie));
        if std::mem::replace(&mut self.pointer.hovered, hovered) != hovered {
            self.gallery_picture = None;
        }
    }

    /// Whether the pointer is this near the bottom, and not on one of the movie's own controls, which come first.
    fn is_over_bar(&self, reach: f64) -> bool {
        let from_bottom = (f64::from(self.size.1) - self.pointer.position.y) / self.density;
        from_bottom < reach && self.player().is_some_and(|player| player.cursor() == Cursor::Arrow)
    }

    fn slide(&mut self, slider: Action) {
        // The bar may have been called up by this same batch of events, and not be drawn yet.
        self.refresh_targets();
        let Some(rect) = self.overlay_targets.rect_of(slider) else { return };
        let reach = Controls::SLIDER_REACH * self.density;
        let share =
            ((self.pointer.position.x - rect.left - reach) / (rect.width() - 2.0 * reach).max(1.0)).clamp(0.0, 1.0);
        if slider == Action::VolumeSlider {
            self.volume = Volume { level: (share * 100.0).round() as u8, is_muted: false };
        } else if let Some((_, length)) = self.movie().map(|transport| transport.progress()) {
            self.pointer.wanted_frame = Some(1 + (share * length.saturating_sub(1) as f64).round() as u64);
        }
    }

    pub(super) fn pointer_moved(&mut self, to: Point) {
        let from = std::mem::replace(&mut self.pointer.position, to);
        self.hover();
        match self.pointer.drag {
            Some(Drag::Sliding(slider)) => self.slide(slider),
            Some(Drag::RightClick(start)) if !self.is_within_click(start, to) => {
                self.pointer.drag = Some(Drag::Panning);
                self.pan(start, to);
            }
            Some(Drag::RightClick(_)) => {}
            Some(Drag::Panning) => self.pan(from, to),
            Some(Drag::InMovie) => self.send(&Input::Move(to)),
            None if self.menu.is_some() || self.panel.is_some() => {}
            None => {
                self.send(&Input::Move(to));
                if self.is_over_bar(2.0 * BAR_HEIGHT) {
                    self.show_bar();
                } else if !self.is_over_bar(f64::INFINITY) {
                    self.bar_until = None;
                }
            }
        }
    }

    fn is_within_click(&self, from: Point, to: Point) -> bool {
        (to.x - from.x).hypot(to.y - from.y) <= CLICK_SLACK * self.density
    }

    fn pan(&mut self, from: Point, to: Point) {
        if let Some(transport) = self.movie_mut() {
            transport.move_view(Matrix::translate(to.x - from.x, to.y - from.y));
        }
    }

    pub(super) fn pointer_left(&mut self) {
        if self.pointer.drag.is_none() {
            self.send(&Input::Leave);
        }
    }

    pub(super) fn button(&mut self, button: MouseButton, state: ElementState) -> Result<()> {
        let position = self.pointer.position;
        match (button, state.is_pressed(), self.pointer.drag) {
            (MouseButton::Left, true, None) => return self.press(),
            (MouseButton::Right, true, None) => self.pointer.drag = Some(Drag::RightClick(position)),
            (MouseButton::Middle, true, None) => self.pointer.drag = Some(Drag::Panning),
            (MouseButton::Left, false, Some(Drag::InMovie)) => {
                self.pointer.drag = None;
                self.send(&Input::Up(position));
            }
            (MouseButton::Right, false, Some(Drag::RightClick(_))) => {
                self.pointer.drag = None;
                self.open_menu();
            }
            (_, false, Some(Drag::Sliding(_) | Drag::Panning)) => self.pointer.drag = None,
            _ => {}
        }
        Ok(())
    }

    fn press(&mut self) -> Result<()> {
        // Many open a tile with a double click, whose second half must not land on what the first has opened.
        let position = self.pointer.position;
        if let Some((picked, time)) = self.pointer.last_pick.take()
            && time.elapsed() < DOUBLE_CLICK_TIME
            && self.is_within_click(picked, position)
        {
            return Ok(());
        }
        self.refresh_targets();
        match self.control_under_pointer() {
            Some(slider @ (Action::SeekBar | Action::VolumeSlider)) => {
                self.pointer.drag = Some(Drag::Sliding(slider));
                self.slide(slider);
            }
            Some(action) => {
                self.perform(action)?;
                self.pointer.last_pick = matches!(action, Action::Pick(_)).then(|| (position, Instant::now()));
            }
            None if self.movie().is_some() => {
                self.pointer.drag = Some(Drag::InMovie);
                self.send(&Input::Down(position));
            }
            None => {}
        }
        Ok(())
    }

    pub(super) fn wheel(&mut self, delta: MouseScrollDelta) {
        let notches = notches(delta, self.density);
        let position = self.pointer.position;
        if self.shows_gallery {
            self.gallery.scroll_by((-notches * GALLERY_NOTCH).round());
            self.gallery_picture = None;
        } else if self.keyboard.has_control() {
            if let Some(transport) = self.movie_mut() {
                transport.zoom_about(position, ZOOM_STEP.powf(notches));
            }
        } else {
            let lines = notches * LINES_PER_NOTCH + self.pointer.unscrolled_lines;
            self.pointer.unscrolled_lines = lines.fract();
            if lines.abs() >= 1.0 {
                self.send(&Input::Wheel(lines as i32));
            }
        }
    }
}
