//! The picture or its comparison, the selected group's buffers, and the scrubber.

use acetate::{Equations, Rect};
use acetate_regress::Edits;
use anyhow::Result;

use crate::regress::view::cases::{Cases, Match};
use crate::regress::view::command::{Arrangement, Command};
use crate::regress::view::form::{
    BAD, Cut, DIM, Form, GOOD, MARGIN, RAISED, ROW, Spot, WELL, middle, padded, tail, text,
};
use crate::regress::view::pane::Pane;
use crate::regress::view::sheet::Sheet;
use crate::regress::view::study::Study;
use crate::regress::view::viewer::Viewer;
use crate::window::{ACCENT, INK};

const GAP: f64 = 6.0;

/// How the current case stands.
pub fn verdict(form: &mut Form, viewer: &Viewer, cases: &Cases, area: &mut Rect) -> Result<()> {
    let outcome = cases.outcome(cases.current);
    let mut rest = form.heading(&tail(&outcome.name, area.width() / 2.0), area)?;
    if let Some(Match { comparison: Some((comparison, _)), max_wrong, .. }) = &viewer.against {
        let count = format!("{} wrong pixels, {max_wrong} allowed", comparison.wrong_count);
        form.trailer(text(&count, if comparison.wrong_count > *max_wrong { BAD } else { GOOD }), &mut rest)?;
    }
    form.label(text(outcome.state.name(), DIM), rest)?;
    let blame = cases.blame().map(|blame| format!("Group {blame}"));
    let fault = blame.unwrap_or_else(|| outcome.faults.join("; "));
    if !fault.is_empty() {
        let room = padded(area.cut_top(if viewer.study.is_some() { 1.5 * ROW } else { area.height() }));
        form.paragraph(text(&fault, ACCENT).width(room.width()), room)?;
    }
    Ok(())
}

pub fn draw(form: &mut Form, viewer: &Viewer, study: &Study, mut area: Rect) -> Result<()> {
    area.cut_top(GAP);
    tools(form, viewer, study, &mut area)?;
    area.cut_top(GAP / 2.0);
    if study.length > 1 {
        scrubber(form, study, padded(area.cut_bottom(ROW + 12.0)))?;
    }
    let mut below = area.cut_bottom(area.height() * 0.38);
    match &viewer.against {
        Some(against) => compare(form, viewer, against, padded(area))?,
        None => Pane::new("picture", &study.picture, padded(area)).draw(form, viewer)?,
    }

    let rest = form.heading("Group", &mut below)?;
    let Some(group) = &study.group else {
        let advice = "Select one that is in sight, for its source, backdrop and result.";
        return form.label(text(advice, DIM), rest).and(form.fill(padded(below), WELL));
    };
    let node = &study.nodes[group.node];
    form.label(text(&tail(&format!("{}   {}", node.path, node.mode), rest.width()), DIM), rest)?;
    let panes = ["source", "backdrop", "result"].into_iter().zip(&group.sheets).zip(thirds(padded(below)));
    panes.into_iter().try_for_each(|((title, sheet), rect)| Pane::new(title, sheet, rect).draw(form, viewer))
}

fn thirds(mut area: Rect) -> [Rect; 3] {
    let width = ((area.width() - 2.0 * GAP) / 3.0).floor().max(0.0);
    [(); 3].map(|()| area.cut_left(width + GAP).cut_left(width))
}

fn tools(form: &mut Form, viewer: &Viewer, study: &Study, area: &mut Rect) -> Result<()> {
    let arrange = |key, name, it| (key, name, viewer.arrangement == it, Command::Arrange(it));
    if viewer.against.is_some() {
        let buttons = [
            arrange("1", "Side by side", Arrangement::SideBySide),
            ("2", "Flip (Space)", viewer.arrangement == Arrangement::Flip, Command::Flip),
            arrange("3", "Swipe", Arrangement::Swipe),
            arrange("4", "Heat map", Arrangement::HeatMap),
            ("W", "Worst pixel", false, Command::WorstPixel),
        ];
        form.buttons(&buttons, area)?;
    }
    let equations = format!("Equations: {}", study.equations.name());
    let buttons = [
        ("A", "Alpha alone", viewer.alpha_alone, Command::Alpha),
        ("C", "Checkerboard", viewer.checkerboard, Command::Checkerboard),
        ("0", "Fit", viewer.camera.is_none(), Command::Fit),
        ("E", &equations, study.equations != Equations::Flash, Command::Equations),
        ("R", "Reset", study.edits != Edits::default(), Command::Reset),
    ];
    form.buttons(&buttons, area)
}

fn compare(form: &mut Form, viewer: &Viewer, against: &Match, area: Rect) -> Result<()> {
    let expected = |rect| Pane::new("expected", &against.expected, rect);
    let actual = |rect| Pane::new("actual", &against.actual, rect);
    let heat_map: Option<&Sheet> = against.comparison.as_ref().map(|comparison| &comparison.1);
    let difference = |rect| heat_map.map(|sheet| Pane { is_heat_map: true, ..Pane::new("difference", sheet, rect) });
    let panes = match viewer.arrangement {
        Arrangement::SideBySide => {
            let [left, middle, right] = thirds(area);
            [expected(left), actual(middle)].into_iter().chain(difference(right)).collect()
        }
        Arrangement::Flip => vec![if viewer.flipped { expected(area) } else { actual(area) }],
        Arrangement::Swipe => {
            let mut right = area;
            let left = right.cut_left(area.width() * viewer.swipe);
            form.fill(right.cut_left(2.0), INK)?;
            vec![Pane { window: left, ..expected(area) }, Pane { window: right, ..actual(area) }]
        }
        Arrangement::HeatMap => vec![difference(area).unwrap_or(actual(area))],
    };
    panes.iter().try_for_each(|pane| pane.draw(form, viewer))
}

fn scrubber(form: &mut Form, study: &Study, mut row: Rect) -> Result<()> {
    form.trailer(text(&format!("frame {} / {}", study.tick(), study.length), INK), &mut row.cut_right(140.0))?;
    row.cut_left(MARGIN);
    form.spots.push((row, Spot::Scrubber(study.length)));
    let (x, y) = (row.left + row.width() * (study.tick() - 1) as f64 / (study.length - 1) as f64, middle(row).y);
    form.sketch.panel(Rect::new(row.left, y - 2.0, row.right, y + 2.0), 2.0, RAISED)?;
    form.sketch.panel(Rect::new(row.left, y - 2.0, x, y + 2.0), 2.0, ACCENT)?;
    form.sketch.panel(Rect::new(x, y, x, y).inflated(6.0), 6.0, INK).map(drop)
}
