//! The seek bar.

use acetate::{Color, Point, Rect, Text, TextAlign};
use acetate_window::{ACCENT, INK};
use anyhow::Result;

use crate::action::Action;
use crate::controls::{Controls, PANEL};

/// Lengths are logical pixels.
pub const BAR_HEIGHT: f64 = 30.0;
const MARGIN: f64 = 14.0;
const CLOCK_WIDTH: f64 = 150.0;
const BUTTON_WIDTH: f64 = 28.0;
const VOLUME_WIDTH: f64 = 60.0;
/// A narrower window has room for only the track and the clock.
const WIDTH_FOR_BUTTONS: f64 = 480.0;
const RANGE: Color = Color::rgba(120, 190, 255, 150);

/// Each is drawn about its middle.
const PLAY: &str = "M-4-6L6 0L-4 6Z";
const PAUSE: &str = "M-5-6h4v12h-4ZM1-6h4v12h-4Z";
const PREVIOUS: &str = "M-6-5h2v10h-2ZM5-5V5L-3 0Z";
const NEXT: &str = "M4-5h2v10h-2ZM-5-5V5L3 0Z";
const LOUD: &str = "M-7-2h3l4-4v12l-4-4h-3ZM2-4Q7 0 2 4Q4 0 2-4Z";
const SILENT: &str = "M-7-2h3l4-4v12l-4-4h-3ZM2-2l1-1l5 5l-1 1ZM7-3l1 1l-5 5l-1-1Z";

#[derive(Clone, Copy, PartialEq)]
pub struct Bar {
    pub frame: u64,
    pub length: u64,
    pub frame_rate: f64,
    pub is_paused: bool,
    /// From 0, which is also when it is muted, to 100.
    pub volume: u8,
    /// The first and last frames of the range that is looped over.
    pub range: Option<(u64, u64)>,
}

impl Bar {
    fn share(&self, frame: u64) -> f64 {
        (frame.saturating_sub(1) as f64 / self.length.saturating_sub(1).max(1) as f64).min(1.0)
    }

    pub fn draw(&self, controls: &mut Controls) -> Result<()> {
        let whole = Rect::from_xywh(0.0, controls.height - BAR_HEIGHT, controls.width, BAR_HEIGHT);
        controls.target(whole, Action::Nothing);
        controls.sketch.panel(whole, 0.0, PANEL)?;
        let mut room = Rect { left: MARGIN, right: whole.right - MARGIN, ..whole };
        if controls.width >= WIDTH_FOR_BUTTONS {
            room = self.draw_buttons(controls, room)?;
        }
        let track = Rect { right: (room.right - CLOCK_WIDTH).max(room.left + 40.0), ..room };
        if let Some((first, last)) = self.range {
            let [left, right] = [first, last].map(|frame| track.left + track.width() * self.share(frame));
            controls.sketch.panel(
                Rect::new(left.min(right) - 1.0, track.top + 7.0, left.max(right) + 1.0, track.bottom - 7.0),
                2.0,
                RANGE,
            )?;
        }
        controls.slider(track, self.share(self.frame), Action::SeekBar)?;
        let seconds = (self.frame.saturating_sub(1) as f64 / self.frame_rate) as u64;
        let clock = format!("{}:{:02}    {} / {}", seconds / 60, seconds % 60, self.frame, self.length);
        let clock = Text::new(&clock, 13.0).color(INK).width(CLOCK_WIDTH).align(TextAlign::Right);
        controls.sketch.text(clock, track.right, whole.top + 7.0).map(drop)
    }

    /// Returns the room that is left between them.
    fn draw_buttons(&self, controls: &mut Controls, room: Rect) -> Result<Rect> {
        let volume = Rect { left: room.right - VOLUME_WIDTH, ..room };
        controls.slider(volume, f64::from(self.volume) / 100.0, Action::VolumeSlider)?;
        let first = room.left - 8.0;
        let speaker = volume.left - Controls::SLIDER_REACH - BUTTON_WIDTH;
        for (left, icon, action) in [
            (first, PREVIOUS, Action::Neighbour(-1)),
            (first + BUTTON_WIDTH, if self.is_paused { PLAY } else { PAUSE }, Action::Pause),
            (first + 2.0 * BUTTON_WIDTH, NEXT, Action::Neighbour(1)),
            (speaker, if self.volume == 0 { SILENT } else { LOUD }, Action::Mute),
        ] {
            let is_hovered = controls.target(Rect { left, right: left + BUTTON_WIDTH, ..room }, action);
            let middle = Point::new(left + BUTTON_WIDTH / 2.0, room.top + BAR_HEIGHT / 2.0);
            controls.icon(icon, if is_hovered { ACCENT } else { INK }, middle)?;
        }
        Ok(Rect { left: first + 3.0 * BUTTON_WIDTH + 12.0, right: speaker - 6.0, ..room })
    }
}
