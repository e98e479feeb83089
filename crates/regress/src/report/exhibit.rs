//! What the report shows of one picture or trace. The page reads an exhibit only when it is opened.

use std::time::{Duration, Instant};

use acetate::Renderer;
use acetate_scene::Image;
use anyhow::{Context, Result};
use serde_json::{Value, json};
use similar::{Algorithm, ChangeTag};

use super::page::exhibit_html;
use super::sheet::{Kind, Packer};
use crate::pair::Frame;
use crate::png_file::straight;
use crate::{Blame, Comparison, Difference};

/// The unchanged lines around each change in a trace.
const CONTEXT_LINES: usize = 3;
const MOST_DIFF_LINES: usize = 2000;
/// After this, two traces that have little in common get a longer diff than they need.
const DIFF_PATIENCE: Duration = Duration::from_secs(2);

/// Another program's picture of a frame.
pub(crate) struct Reference {
    name: String,
    /// How it compares with ours.
    note: String,
    /// Its width, and the straight values of its file.
    picture: Option<(u32, Vec<[u8; 4]>)>,
}

impl Reference {
    pub fn new(name: String, width: u32, values: Vec<[u8; 4]>, difference: Option<Difference>) -> Self {
        let note = match difference {
            Some(it) => format!("{} wrong pixels, worst error {}", it.wrong_count, it.worst_error),
            None => "another size".into(),
        };
        Self { name, note, picture: Some((width, values)) }
    }

    pub fn unreadable(name: String, error: &anyhow::Error) -> Self {
        Self { name, note: format!("{error:#}"), picture: None }
    }
}

/// All that is known about a picture while it is being checked.
pub(crate) struct Evidence<'a> {
    pub actual: &'a Frame,
    /// With the straight values of its file.
    pub expected: Option<(&'a Image, Vec<[u8; 4]>)>,
    pub comparison: Option<&'a Comparison>,
    pub blame: Option<&'a Blame>,
    pub references: Vec<Reference>,
}

impl Evidence<'_> {
    pub fn exhibit(&self, renderer: &mut Renderer) -> Result<Vec<u8>> {
        let Frame { snapshot, picture } = self.actual;
        let mut packer = Packer::default();
        let mut sheet = |kind, width, pixels: &[[u8; 4]]| packer.sheet(kind, (0, 0), width, pixels);
        let actual = straight(picture);
        let mut exhibit = json!({ "actual": sheet(Kind::Picture, picture.width(), &actual)? });
        if let Some((expected, values)) = &self.expected {
            let kind = if self.comparison.is_some() { Kind::Variant(&actual) } else { Kind::Picture };
            exhibit["expected"] = json!(sheet(kind, expected.width(), values)?);
        }
        if let Some(comparison) = self.comparison {
            exhibit["marks"] = json!(sheet(Kind::Marks, picture.width(), &comparison.marks())?);
        }
        let mut references = Vec::new();
        for Reference { name, note, picture } in &self.references {
            let packed = picture.as_ref().map(|(width, values)| sheet(Kind::Picture, *width, values)).transpose()?;
            references.push(json!({ "name": name, "note": note, "sheet": packed }));
        }
        exhibit["references"] = references.into();

        if let Some(pixel) = self.comparison.and_then(|comparison| comparison.difference.worst_pixel) {
            exhibit["history"] = snapshot.history(renderer, pixel)?.to_json(pixel);
        }
        if let Some(node) = self.blame.and_then(|blame| blame.group_node)
            && let Some(group) = snapshot.group(renderer, node)?
        {
            let mut sheets = Vec::new();
            for buffer in [&group.source, &group.backdrop, &group.result] {
                let image = buffer.image.as_ref().context("the renderer kept no picture")?;
                let corner = (group.bounds.left, group.bounds.top);
                sheets.push(packer.sheet(Kind::Picture, corner, image.width(), &straight(image))?);
            }
            exhibit["group"] = json!({ "path": snapshot.path(node), "mode": group.mode.to_string(), "sheets": sheets });
        }
        Ok(exhibit_html(&exhibit, &packer.into_data()))
    }
}

/// Hunks of lines. Each line is its sign, its numbers in the expected and the actual trace, and its text.
pub(crate) fn trace_exhibit(expected: &[&str], actual: &[&str]) -> Vec<u8> {
    let deadline = Some(Instant::now() + DIFF_PATIENCE);
    let operations = similar::capture_diff_slices_deadline(Algorithm::Myers, expected, actual, deadline);
    let mut hunks = Vec::new();
    let mut room = MOST_DIFF_LINES;
    let mut left_out = 0;
    for hunk in similar::group_diff_ops(operations, CONTEXT_LINES) {
        let mut lines = Vec::new();
        for change in hunk.iter().flat_map(|operation| operation.iter_changes(expected, actual)) {
            let sign = match change.tag() {
                ChangeTag::Equal => " ",
                ChangeTag::Delete => "-",
                ChangeTag::Insert => "+",
            };
            let [old, new] = [change.old_index(), change.new_index()].map(|index| index.map(|index| index + 1));
            if room == 0 {
                left_out += 1;
            } else {
                room -= 1;
                lines.push(json!([sign, old, new, change.value()]));
            }
        }
        hunks.extend((!lines.is_empty()).then(|| Value::from(lines)));
    }
    exhibit_html(&json!({ "hunks": hunks, "left_out": left_out }), &[])
}
