//! A title bar of our own, for Wayland compositors that draw none, as GNOME's and Weston do not.
//!
//! winit's plain frame has no text. Its Adwaita frame has, but grows its shared memory in mid-draw, which crashes
//! Weston's software renderer.

use acetate::{Artwork, Color, Path, Rect, Scene, Stroke, Text};
use anyhow::Result;
use winit::dpi::{LogicalPosition, LogicalSize};
use winit::window::{ResizeDirection, Window};

use crate::{INK, Sketch};

/// Lengths are logical pixels.
const HEIGHT: f64 = 32.0;
const BUTTON_WIDTH: f64 = 40.0;
/// How far inside the window its edges can be grabbed, and its corners along them.
const EDGE: f64 = 4.0;
const CORNER: f64 = 14.0;
const BACKGROUND: Color = Color::rgb(44, 48, 60);
const HOVERED: Color = Color::rgb(76, 82, 100);

/// From the right, each with its sign drawn about its middle.
const BUTTONS: [(Part, &str); 3] =
    [(Part::Close, "M-5-5L5 5M5-5L-5 5"), (Part::Maximize, "M-5-5H5V5H-5Z"), (Part::Minimize, "M-5 4H5")];

/// A part of the window's frame.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Part {
    Title,
    Minimize,
    Maximize,
    Close,
    Edge(ResizeDirection),
}

/// All that decides the bar's picture.
#[derive(Clone, Default, PartialEq)]
pub(crate) struct TitleBar {
    pub title: String,
    pub hovered: Option<Part>,
}

impl TitleBar {
    /// Takes the place of winit's frame, if the window has had to draw that for itself.
    pub fn replace_frame(window: &Window) -> Option<Self> {
        let size = window.inner_size();
        if !crate::is_on_wayland(window) || window.outer_size() == size {
            return None;
        }
        window.set_decorations(false);
        let LogicalSize { width, height } = size.to_logical::<f64>(window.scale_factor());
        // Wayland's answer comes at once, and is read with the next `inner_size`.
        let _ = window.request_inner_size(LogicalSize::new(width, height + HEIGHT));
        Some(Self { title: window.title(), hovered: None })
    }

    /// In the window's own pixels.
    pub fn height(window: &Window) -> u32 {
        let height = if window.fullscreen().is_some() { 0.0 } else { HEIGHT * window.scale_factor() };
        (height.round() as u32).min(window.inner_size().height.saturating_sub(1))
    }

    pub fn part_at(window: &Window, LogicalPosition { x, y }: LogicalPosition<f64>) -> Option<Part> {
        let LogicalSize { width, height } = window.inner_size().to_logical::<f64>(window.scale_factor());
        let side =
            |position: f64, length: f64, reach: f64| i8::from(position >= length - reach) - i8::from(position < reach);
        let is_on_edge = (side(x, width, EDGE), side(y, height, EDGE)) != (0, 0) && !window.is_maximized();
        let direction = match (side(x, width, CORNER), side(y, height, CORNER)) {
            (-1, -1) => ResizeDirection::NorthWest,
            (1, -1) => ResizeDirection::NorthEast,
            (-1, 1) => ResizeDirection::SouthWest,
            (1, 1) => ResizeDirection::SouthEast,
            (-1, _) => ResizeDirection::West,
            (1, _) => ResizeDirection::East,
            (_, -1) => ResizeDirection::North,
            _ => ResizeDirection::South,
        };
        let button = BUTTONS.get(((width - x) / BUTTON_WIDTH) as usize).map(|&(part, _)| part);
        let part =
            if is_on_edge { Some(Part::Edge(direction)) } else { (y < HEIGHT).then(|| button.unwrap_or(Part::Title)) };
        part.filter(|_| window.fullscreen().is_none())
    }

    pub fn draw(&self, size: (u32, u32), density: f64) -> Result<Scene> {
        let mut sketch = Sketch::new(size, density)?;
        acetate::internal::use_system_fonts(&mut sketch.scene);
        sketch.scene.set_background(BACKGROUND);
        sketch.text(Text::new(&self.title, 14.0).color(INK).bold(true), 12.0, 8.0)?;
        let mut right = f64::from(size.0) / density;
        for (part, sign) in BUTTONS {
            let color = if self.hovered == Some(part) { HOVERED } else { BACKGROUND };
            sketch.panel(Rect::new(right - BUTTON_WIDTH, 0.0, right, HEIGHT), 0.0, color)?;
            sketch.add(
                Artwork::new().stroke(&Path::from_svg(sign)?, Stroke::new(1.5), INK),
                right - BUTTON_WIDTH / 2.0,
                HEIGHT / 2.0,
            )?;
            right -= BUTTON_WIDTH;
        }
        Ok(sketch.scene)
    }
}
