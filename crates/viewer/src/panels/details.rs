//! The selected node with its modes, and the history of the picked pixel.

use acetate::{Artwork, BlendMode, Color, Path, Rect, Text};
use acetate_regress::{Action, History, NodeInfo, Rejection, Step};
use acetate_window::{ACCENT, INK};
use anyhow::Result;

use super::values;
use crate::command::Command;
use crate::inspector::Inspector;
use crate::pane::checkerboard;
use crate::ui::{BAD, Cut, DIM, MARGIN, RAISED, ROW, Ui, Widget, middle, padded, tail, text};

const STEP_HEIGHT: f64 = 2.0 * ROW;

pub fn draw(ui: &mut Ui, inspector: &Inspector, mut area: Rect) -> Result<()> {
    let rest = ui.heading("Node", &mut area)?;
    match inspector.selected().map(|node| &inspector.nodes[node]) {
        Some(node) => {
            ui.label(text(&tail(&node.path, rest.width()), DIM), rest)?;
            controls(ui, inspector, node, &mut area)?;
        }
        None => ui.label(text("Select one in the display list.", DIM), rest)?,
    }
    area.cut_top(MARGIN / 2.0);
    ui.fill(area.cut_top(1.0), RAISED)?;

    let rest = ui.heading("Pixel", &mut area)?;
    let Some((x, y)) = inspector.pixel else { return ui.label(text("Click one for its history.", DIM), rest) };
    ui.label(text(&format!("{x}, {y}, in premultiplied RGBA"), DIM), rest)?;
    for (title, rect) in ["source", "destination", "result"].into_iter().zip(columns(padded(area.cut_top(ROW)))) {
        ui.label(text(title, DIM), rect)?;
    }
    let selected = inspector.selected().map(|node| &inspector.nodes[node].path);
    let History { steps, rejections } = &inspector.history;
    let chosen = steps.iter().rposition(|step| Some(&step.path) == selected);
    for (index, row) in ui.list("history", area, (steps.len() + rejections.len(), STEP_HEIGHT), chosen)? {
        let id = if let Some(step) = steps.get(index) {
            draw_step(ui, step, padded(row))?;
            step.node
        } else {
            let rejection = &rejections[index - steps.len()];
            draw_rejection(ui, rejection, padded(row))?;
            rejection.node
        };
        let node = inspector.nodes.iter().position(|node| node.id == id);
        ui.widgets.extend(node.map(|node| (row, Widget::Button(Command::Select(node)))));
    }
    Ok(())
}

fn controls(ui: &mut Ui, inspector: &Inspector, node: &NodeInfo, area: &mut Rect) -> Result<()> {
    let buffer = match node.buffer_reason {
        Some(reason) => format!("Has a buffer: {reason}"),
        None => "Has no buffer of its own".into(),
    };
    ui.paragraph(text(&buffer, INK), padded(area.cut_top(ROW)))?;
    let buttons = [
        ("H", "Hide", inspector.edits.hidden.contains(&node.path), Command::Hide),
        ("S", "Solo", inspector.edits.solo.as_ref() == Some(&node.path), Command::Solo),
        ("M", "Next mode", false, Command::StepMode(1)),
        ("D", "Draw to here", false, Command::DrawToSelected),
    ];
    ui.buttons(&buttons, area)?;
    for (family, is_flash) in [("Flash modes", true), ("layeredTexture modes", false)] {
        ui.label(text(family, DIM), padded(area.cut_top(ROW)))?;
        let button = |mode| match mode {
            BlendMode::Flash(own) if is_flash => Some(("", own.name(), mode == node.mode, Command::SetMode(mode))),
            BlendMode::Layered(own) if !is_flash => Some(("", own.name(), mode == node.mode, Command::SetMode(mode))),
            _ => None,
        };
        ui.buttons(&BlendMode::all().filter_map(button).collect::<Vec<_>>(), area)?;
    }
    Ok(())
}

fn columns(mut row: Rect) -> [Rect; 3] {
    let width = row.width() / 3.0;
    [(); 3].map(|()| row.cut_left(width))
}

fn draw_step(ui: &mut Ui, step: &Step, mut row: Rect) -> Result<()> {
    let mut title = row.cut_top(ROW);
    title.cut_left((f64::from(step.nesting) * MARGIN).min(row.width() / 3.0));
    let verb = text(&step.verb(), if step.action == Action::Blend { ACCENT } else { INK });
    draw_title(ui, verb, &step.path, title)?;
    for (pixel, mut cell) in step.colors.into_iter().zip(columns(row.cut_top(ROW - 4.0))) {
        draw_swatch(ui, pixel, &mut cell)?;
        ui.label(Text::new(&values(pixel), 12.0).color(INK), cell)?;
    }
    Ok(())
}

fn draw_rejection(ui: &mut Ui, rejection: &Rejection, mut row: Rect) -> Result<()> {
    draw_title(ui, text("rejected", BAD), &rejection.path, row.cut_top(ROW))?;
    let mut line = row.cut_top(ROW - 4.0);
    draw_swatch(ui, rejection.source, &mut line)?;
    ui.label(text(&rejection.to_string(), INK), line)
}

fn draw_title(ui: &mut Ui, verb: Text, path: &str, mut row: Rect) -> Result<()> {
    let room = row.cut_left(ui.width_of(&verb)? + MARGIN);
    ui.label(verb, room)?;
    ui.label(text(&tail(path, row.width()), DIM), row)
}

/// At the left end of `cell`, which loses that much.
fn draw_swatch(ui: &mut Ui, pixel: [u8; 4], cell: &mut Rect) -> Result<()> {
    let centre = middle(cell.cut_left(14.0));
    cell.cut_left(5.0);
    let swatch = Path::rect(Rect::new(centre.x, centre.y, centre.x, centre.y).inflated(7.0));
    let artwork = Artwork::new().fill(&swatch, checkerboard()?).fill(&swatch, Color::from_premultiplied(pixel));
    ui.sketch.add(artwork, 0.0, 0.0).map(drop)
}
