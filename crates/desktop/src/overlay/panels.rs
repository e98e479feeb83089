//! The help and the list of warnings. A click or Escape puts either away.

use acetate::{Point, Rect, Text, TextAlign};
use acetate_window::{ACCENT, INK};
use anyhow::Result;

use crate::action::Action;
use crate::controls::{Controls, DIM, EDGE, PANEL, TEXT_SIZE};
use crate::keys::HELP;

#[derive(Clone, PartialEq)]
pub enum Panel {
    Help {
        needs_control: bool,
        takes_drops: bool,
    },
    /// The oldest first.
    Warnings(Vec<String>),
}

impl Panel {
    pub fn draw(&self, controls: &mut Controls) -> Result<()> {
        let whole = Rect::new(0.0, 0.0, controls.width, controls.height);
        match self {
            Self::Help { needs_control, takes_drops } => {
                controls.target(whole, Action::Help);
                let note = match (needs_control, takes_drops) {
                    (true, _) => "This movie uses the keyboard: hold Ctrl with the first keys.",
                    (_, true) => "Drop a movie, a folder or a saved game here to open it.",
                    _ => "",
                };
                draw_help(controls, note)
            }
            Self::Warnings(warnings) => {
                controls.target(whole, Action::Warnings);
                controls.sketch.panel(whole, 0.0, PANEL)?;
                draw_warnings(controls, warnings)
            }
        }
    }
}

fn draw_help(controls: &mut Controls, note: &str) -> Result<()> {
    const ROW: f64 = 20.0;
    const WIDTH: f64 = 450.0;
    let height = ROW * (HELP.len() as f64 + if note.is_empty() { 1.4 } else { 2.8 });
    controls.centred(WIDTH, height, |controls| {
        controls.card(Rect::new(0.0, 0.0, WIDTH, height), EDGE, Action::Help)?;
        let sketch = &mut controls.sketch;
        for (&(keys, effect), row) in HELP.iter().zip(0..) {
            let y = ROW * (f64::from(row) + 0.8);
            sketch.text(Text::new(keys, TEXT_SIZE).color(ACCENT).width(165.0).align(TextAlign::Right), 10.0, y)?;
            sketch.text(Text::new(effect, TEXT_SIZE).color(INK), 195.0, y)?;
        }
        let note = Text::new(note, TEXT_SIZE).color(INK).italic(true).width(WIDTH).align(TextAlign::Center);
        sketch.text(note, 0.0, height - 1.5 * ROW).map(drop)
    })
}

fn draw_warnings(controls: &mut Controls, warnings: &[String]) -> Result<()> {
    const MARGIN: f64 = 16.0;
    let width = controls.width - 2.0 * MARGIN;
    let title = if warnings.is_empty() { "There are no warnings about this movie" } else { "Warnings" };
    controls.line(title, ACCENT, Point::new(MARGIN, MARGIN), width)?;
    let mut top = MARGIN + 26.0;
    for (index, warning) in warnings.iter().enumerate() {
        let (text, bounds) = controls.paragraph(warning, INK, Point::new(MARGIN, top), width)?;
        if index > 0 && bounds.bottom > controls.height - 2.0 * MARGIN {
            controls.sketch.scene.remove(text)?;
            let rest = format!("and {} more, which a larger window would show", warnings.len() - index);
            return controls.line(&rest, DIM, Point::new(MARGIN, top), width).map(drop);
        }
        top = bounds.bottom + 8.0;
    }
    Ok(())
}
