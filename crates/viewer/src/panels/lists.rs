//! The cases, and the display list.

use acetate::{Artwork, BlendMode, PathBuilder, Rect};
use acetate_regress::{NodeInfo, State, accept, report};
use acetate_window::{ACCENT, INK};
use anyhow::Result;

use crate::cases::Cases;
use crate::command::Command;
use crate::inspector::Inspector;
use crate::ui::{BAD, Cut, DIM, GOOD, ROW, Ui, Widget, middle, padded, tail, text};
use crate::viewer::Viewer;

const INDENT: f64 = 12.0;

pub fn cases(ui: &mut Ui, cases: &Cases, mut area: Rect) -> Result<()> {
    let rest = ui.heading("Cases", &mut area)?;
    ui.label(text(&report::counts(&cases.outcomes), DIM), rest)?;
    let current = cases.outcome(cases.current);
    let mut buttons =
        vec![("N", "Next failure", false, Command::StepFailure(1)), ("P", "Previous", false, Command::StepFailure(-1))];
    if current.can_be_accepted() {
        buttons.push(("Y", "Accept", false, Command::Accept { force: false }));
    }
    if accept::can_undo(&current.file) && current.case.is_some() {
        buttons.push(("U", "Undo", false, Command::Undo));
    }
    ui.buttons(&buttons, &mut area)?;
    for (entry, mut row) in ui.list("cases", area, (cases.entries.len(), ROW), Some(cases.current))? {
        ui.widgets.push((row, Widget::Button(Command::OpenCase(entry))));
        let outcome = cases.outcome(entry);
        let color = match outcome.state {
            State::KnownFailure | State::UnexpectedPass => ACCENT,
            _ if cases.is_failure(entry) => BAD,
            _ => GOOD,
        };
        ui.fill(row.cut_left(3.0), color)?;
        let mut row = padded(row);
        ui.trailer(text(if color == GOOD { State::Passed } else { outcome.state }.name(), color), &mut row)?;
        let has_several = outcome.pictures.len() > 1;
        let frame = cases.verdict(entry).filter(|_| has_several).map_or(String::new(), |it| format!(" @{}", it.frame));
        ui.label(text(&tail(&format!("{}{frame}", outcome.name), row.width()), INK), row)?;
    }
    Ok(())
}

pub fn tree(ui: &mut Ui, viewer: &Viewer, inspector: &Inspector, mut area: Rect) -> Result<()> {
    let mut rest = ui.heading("Display list", &mut area)?;
    rest.cut_top(3.0);
    ui.buttons(&[("G", "Groups only", viewer.groups_only, Command::GroupsOnly)], &mut rest.cut_right(125.0))?;
    let listed = viewer.listed_nodes();
    let selected = inspector.selected();
    let chosen = listed.iter().position(|&node| Some(node) == selected);
    for (index, row) in ui.list("tree", area, (listed.len(), ROW), chosen)? {
        let node = listed[index];
        let info = &inspector.nodes[listed[index]];
        ui.widgets.push((row, Widget::Button(Command::Select(node))));
        let mut row = padded(row);
        row.cut_left((info.nesting as f64 * INDENT).min(row.width() / 3.0));
        let handle = row.cut_left(INDENT + 2.0);
        if inspector.nodes.get(node + 1).is_some_and(|next| next.parent == Some(node)) {
            ui.widgets.push((handle, Widget::Button(Command::Fold(Some(node)))));
            draw_handle(ui, handle, viewer.folded.contains(&info.path))?;
        }
        if info.mode != BlendMode::NORMAL {
            ui.trailer(text(&info.mode.to_string(), ACCENT), &mut row)?;
        }
        ui.trailer(text(&remarks(info, inspector), DIM), &mut row)?;
        let is_shown = inspector.ancestry(node).all(|node| inspector.nodes[node].visible);
        ui.label(text(info.path.rsplit('/').next().unwrap_or_default(), if is_shown { INK } else { DIM }), row)?;
    }
    Ok(())
}

/// What there is to say of a node besides its mode, which is itself the usual reason for a buffer.
fn remarks(node: &NodeInfo, inspector: &Inspector) -> String {
    let reason = node.buffer_reason.filter(|&reason| reason != acetate_regress::BufferReason::BlendMode);
    let flags = [
        (node.is_mask, "mask"),
        (!node.visible, "hidden"),
        (inspector.edits.solo.as_ref() == Some(&node.path), "solo"),
    ];
    let flags = flags.into_iter().filter(|flag| flag.0).map(|flag| flag.1.to_owned());
    reason.iter().map(ToString::to_string).chain(flags).collect::<Vec<_>>().join(", ")
}

fn draw_handle(ui: &mut Ui, rect: Rect, is_folded: bool) -> Result<()> {
    let mut path = PathBuilder::new();
    match is_folded {
        true => path.move_to(-4.0, -4.0).line_to(2.0, 0.0).line_to(-4.0, 4.0),
        false => path.move_to(-5.0, -2.0).line_to(3.0, -2.0).line_to(-1.0, 4.0),
    };
    ui.sketch.add(Artwork::new().fill(&path.close().build(), DIM), middle(rect).x, middle(rect).y).map(drop)
}
