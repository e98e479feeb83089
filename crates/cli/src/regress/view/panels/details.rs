//! The selected node with its modes, and the history of the picked pixel.

use acetate::{Artwork, BlendMode, Color, Path, Rect, Text};
use acetate_regress::{Action, NodeInfo, Step};
use anyhow::Result;

use super::values;
use crate::regress::view::command::Command;
use crate::regress::view::form::{Cut, DIM, Form, MARGIN, RAISED, ROW, Spot, middle, padded, tail, text};
use crate::regress::view::pane::checkerboard;
use crate::regress::view::study::Study;
use crate::window::{ACCENT, INK};

const STEP_HEIGHT: f64 = 2.0 * ROW;

pub fn draw(form: &mut Form, study: &Study, mut area: Rect) -> Result<()> {
    let rest = form.heading("Node", &mut area)?;
    match study.selected().map(|node| &study.nodes[node]) {
        Some(node) => {
            form.label(text(&tail(&node.path, rest.width()), DIM), rest)?;
            controls(form, study, node, &mut area)?;
        }
        None => form.label(text("Select one in the display list.", DIM), rest)?,
    }
    area.cut_top(MARGIN / 2.0);
    form.fill(area.cut_top(1.0), RAISED)?;

    let rest = form.heading("Pixel", &mut area)?;
    let Some((x, y)) = study.pixel else { return form.label(text("Click one for its history.", DIM), rest) };
    form.label(text(&format!("{x}, {y}, in premultiplied RGBA"), DIM), rest)?;
    for (title, rect) in ["source", "destination", "result"].into_iter().zip(columns(padded(area.cut_top(ROW)))) {
        form.label(text(title, DIM), rect)?;
    }
    let selected = study.selected().map(|node| &study.nodes[node].path);
    let chosen = study.history.iter().rposition(|step| Some(&step.path) == selected);
    for (index, row) in form.list("history", area, (study.history.len(), STEP_HEIGHT), chosen)? {
        let step = &study.history[index];
        let node = study.nodes.iter().position(|node| node.id == step.node);
        form.spots.extend(node.map(|node| (row, Spot::Button(Command::Select(node)))));
        draw_step(form, step, padded(row))?;
    }
    Ok(())
}

fn controls(form: &mut Form, study: &Study, node: &NodeInfo, area: &mut Rect) -> Result<()> {
    let buffer = match node.buffer_reason {
        Some(reason) => format!("Has a buffer: {reason}"),
        None => "Has no buffer of its own".into(),
    };
    form.paragraph(text(&buffer, INK), padded(area.cut_top(ROW)))?;
    let buttons = [
        ("H", "Hide", study.edits.hidden.contains(&node.path), Command::Hide),
        ("S", "Solo", study.edits.solo.as_ref() == Some(&node.path), Command::Solo),
        ("M", "Next mode", false, Command::StepMode(1)),
    ];
    form.buttons(&buttons, area)?;
    for (family, is_flash) in [("Flash modes", true), ("layeredTexture modes", false)] {
        form.label(text(family, DIM), padded(area.cut_top(ROW)))?;
        let button = |mode| match mode {
            BlendMode::Flash(own) if is_flash => Some(("", own.name(), mode == node.mode, Command::SetMode(mode))),
            BlendMode::Layered(own) if !is_flash => Some(("", own.name(), mode == node.mode, Command::SetMode(mode))),
            _ => None,
        };
        form.buttons(&BlendMode::all().filter_map(button).collect::<Vec<_>>(), area)?;
    }
    Ok(())
}

fn columns(mut row: Rect) -> [Rect; 3] {
    let width = row.width() / 3.0;
    [(); 3].map(|()| row.cut_left(width))
}

fn draw_step(form: &mut Form, step: &Step, mut row: Rect) -> Result<()> {
    let mut title = row.cut_top(ROW);
    title.cut_left((f64::from(step.nesting) * MARGIN).min(row.width() / 3.0));
    let verb = text(&step.verb(), if step.action == Action::Blend { ACCENT } else { INK });
    let room = title.cut_left(form.width_of(&verb)? + MARGIN);
    form.label(verb, room)?;
    form.label(text(&tail(&step.path, title.width()), DIM), title)?;
    for (pixel, mut cell) in step.colors.into_iter().zip(columns(row.cut_top(ROW - 4.0))) {
        let centre = middle(cell.cut_left(14.0));
        let swatch = Path::rect(Rect::new(centre.x, centre.y, centre.x, centre.y).inflated(7.0));
        let artwork = Artwork::new().fill(&swatch, checkerboard()?).fill(&swatch, Color::from_premultiplied(pixel));
        form.sketch.add(artwork, 0.0, 0.0)?;
        cell.cut_left(5.0);
        form.label(Text::new(&values(pixel), 12.0).color(INK), cell)?;
    }
    Ok(())
}
