//! The picture or its comparison, the selected group's buffers, and the scrubbers.

use acetate::{Equations, Rect};
use acetate_window::{ACCENT, INK};
use anyhow::Result;

use crate::cases::Cases;
use crate::command::{Arrangement, Command};
use crate::expectation::BaselineDiff;
use crate::inspector::Inspector;
use crate::pane::Pane;
use crate::placed_image::PlacedImage;
use crate::ui::{BAD, Cut, DIM, GOOD, MARGIN, RAISED, ROW, Span, Ui, WELL, Widget, middle, padded, tail, text};
use crate::viewer::Viewer;

const GAP: f64 = 6.0;

/// How the current case stands.
pub fn verdict(ui: &mut Ui, viewer: &Viewer, cases: &Cases, area: &mut Rect) -> Result<()> {
    let outcome = cases.outcome(cases.current);
    let mut rest = ui.heading(&tail(&outcome.name, area.width() / 2.0), area)?;
    if let Some(BaselineDiff { comparison: Some((comparison, _)), max_wrong, .. }) = &viewer.diff {
        let wrong = comparison.difference.wrong_count;
        let count = format!("{wrong} wrong pixels, {max_wrong} allowed");
        ui.trailer(text(&count, if wrong > *max_wrong { BAD } else { GOOD }), &mut rest)?;
    }
    ui.label(text(outcome.state.name(), DIM), rest)?;
    let blame = cases.blame().map(ToString::to_string);
    let fault = blame.unwrap_or_else(|| outcome.faults.join("; "));
    if !fault.is_empty() {
        let room = padded(area.cut_top(if viewer.inspector.is_some() { 1.5 * ROW } else { area.height() }));
        ui.paragraph(text(&fault, ACCENT).width(room.width()), room)?;
    }
    Ok(())
}

pub fn draw(ui: &mut Ui, viewer: &Viewer, inspector: &Inspector, mut area: Rect) -> Result<()> {
    area.cut_top(GAP);
    tools(ui, viewer, inspector, &mut area)?;
    area.cut_top(GAP / 2.0);
    if inspector.length > 1 {
        let ticks = Span { unit: "frame", first: 1, last: inspector.length, seek: Command::Seek };
        scrubber(ui, ticks, inspector.tick(), padded(area.cut_bottom(ROW + 12.0)))?;
    }
    if inspector.draw_count() > 0 {
        let seek = |count| Command::SeekDraw(count as usize);
        let draws = Span { unit: "draw", first: 0, last: inspector.draw_count() as u64, seek };
        scrubber(ui, draws, inspector.draws_shown() as u64, padded(area.cut_bottom(ROW + 4.0)))?;
    }
    let mut below = area.cut_bottom(area.height() * 0.38);
    match &viewer.diff {
        Some(diff) => compare(ui, viewer, diff, padded(area))?,
        None => Pane::new("picture", &inspector.picture, padded(area)).draw(ui, viewer)?,
    }

    let rest = ui.heading("Group", &mut below)?;
    let Some(group) = &inspector.group else {
        let advice = "Select one that is in sight, for its source, backdrop and result.";
        return ui.label(text(advice, DIM), rest).and(ui.fill(padded(below), WELL));
    };
    let node = &inspector.nodes[group.node];
    ui.label(text(&tail(&format!("{}   {}", node.path, node.mode), rest.width()), DIM), rest)?;
    let panes = ["source", "backdrop", "result"].into_iter().zip(&group.images).zip(thirds(padded(below)));
    panes.into_iter().try_for_each(|((title, placed), rect)| Pane::new(title, placed, rect).draw(ui, viewer))
}

fn thirds(mut area: Rect) -> [Rect; 3] {
    let width = ((area.width() - 2.0 * GAP) / 3.0).floor().max(0.0);
    [(); 3].map(|()| area.cut_left(width + GAP).cut_left(width))
}

fn tools(ui: &mut Ui, viewer: &Viewer, inspector: &Inspector, area: &mut Rect) -> Result<()> {
    let arrange = |key, name, it| (key, name, viewer.arrangement == it, Command::Arrange(it));
    if viewer.diff.is_some() {
        let buttons = [
            arrange("1", "Side by side", Arrangement::SideBySide),
            ("2", "Flip (Space)", viewer.arrangement == Arrangement::Flip, Command::Flip),
            arrange("3", "Swipe", Arrangement::Swipe),
            arrange("4", "Heat map", Arrangement::HeatMap),
            ("W", "Worst pixel", false, Command::WorstPixel),
        ];
        ui.buttons(&buttons, area)?;
    }
    let equations = format!("Equations: {}", inspector.equations.name());
    let buttons = [
        ("A", "Alpha alone", viewer.alpha_alone, Command::Alpha),
        ("C", "Checkerboard", viewer.checkerboard, Command::Checkerboard),
        ("0", "Fit", viewer.camera.is_none(), Command::Fit),
        ("E", &equations, inspector.equations != Equations::Flash, Command::Equations),
        ("R", "Reset", inspector.is_edited(), Command::Reset),
    ];
    ui.buttons(&buttons, area)
}

fn compare(ui: &mut Ui, viewer: &Viewer, diff: &BaselineDiff, area: Rect) -> Result<()> {
    let expected = |rect| Pane::new("expected", &diff.expected, rect);
    let actual = |rect| Pane::new("actual", &diff.actual, rect);
    let heat_map: Option<&PlacedImage> = diff.comparison.as_ref().map(|comparison| &comparison.1);
    let difference = |rect| heat_map.map(|placed| Pane { is_heat_map: true, ..Pane::new("difference", placed, rect) });
    let panes = match viewer.arrangement {
        Arrangement::SideBySide => {
            let [left, middle, right] = thirds(area);
            [expected(left), actual(middle)].into_iter().chain(difference(right)).collect()
        }
        Arrangement::Flip => vec![if viewer.flipped { expected(area) } else { actual(area) }],
        Arrangement::Swipe => {
            let mut right = area;
            let left = right.cut_left(area.width() * viewer.swipe);
            ui.fill(right.cut_left(2.0), INK)?;
            vec![Pane { window: left, ..expected(area) }, Pane { window: right, ..actual(area) }]
        }
        Arrangement::HeatMap => vec![difference(area).unwrap_or(actual(area))],
    };
    panes.iter().try_for_each(|pane| pane.draw(ui, viewer))
}

fn scrubber(ui: &mut Ui, span: Span, position: u64, mut row: Rect) -> Result<()> {
    ui.trailer(text(&format!("{} {position} / {}", span.unit, span.last), INK), &mut row.cut_right(140.0))?;
    row.cut_left(MARGIN);
    ui.widgets.push((row, Widget::Scrubber(span)));
    let x = row.left + row.width() * (position - span.first) as f64 / (span.last - span.first) as f64;
    let y = middle(row).y;
    ui.sketch.panel(Rect::new(row.left, y - 2.0, row.right, y + 2.0), 2.0, RAISED)?;
    ui.sketch.panel(Rect::new(row.left, y - 2.0, x, y + 2.0), 2.0, ACCENT)?;
    ui.sketch.panel(Rect::new(x, y, x, y).inflated(6.0), 6.0, INK).map(drop)
}
