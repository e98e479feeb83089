//! What the report shows of one picture or trace. The page reads an exhibit only when it is opened.

use std::io::Write;
use std::time::{Duration, Instant};

use acetate::Renderer;
use acetate_render::{Buffer, PixelRect};
use acetate_scene::Image;
use anyhow::{Context, Result};
use base64::prelude::{BASE64_STANDARD, Engine};
use flate2::Compression;
use flate2::write::ZlibEncoder;
use serde::Serialize;
use serde_json::{Value, json};
use similar::{Algorithm, ChangeTag};

use super::page::script_text;
use crate::pair::Frame;
use crate::png_file::straight;
use crate::{Blame, Comparison, Difference};

/// The unchanged lines around each change in a trace.
const CONTEXT_LINES: usize = 3;
const MOST_DIFF_LINES: usize = 2000;
/// After this, two traces that have little in common get a longer diff than they need.
const DIFF_PATIENCE: Duration = Duration::from_secs(2);

/// Straight RGBA pixels at their place in the picture.
///
/// A canvas rounds the colours of translucent pixels, so they do not travel as a PNG. Each byte is stored
/// less the one above it, and the whole is deflated, which a browser undoes by itself.
#[derive(Serialize)]
struct Sheet {
    x: i32,
    y: i32,
    width: u32,
    height: u32,
    data: String,
}

impl Sheet {
    fn new<'a>(area: PixelRect, rows: impl Iterator<Item = &'a [[u8; 4]]>) -> Result<Self> {
        let mut encoder = ZlibEncoder::new(Vec::new(), Compression::new(2));
        let mut steps = vec![0; 4 * area.width() as usize];
        let zeros = steps.clone();
        let mut above = &zeros[..];
        for row in rows.map(<[_]>::as_flattened) {
            for (step, (byte, upper)) in steps.iter_mut().zip(row.iter().zip(above)) {
                *step = byte.wrapping_sub(*upper);
            }
            encoder.write_all(&steps)?;
            above = row;
        }
        let data = BASE64_STANDARD.encode(encoder.finish()?);
        Ok(Self { x: area.left, y: area.top, width: area.width(), height: area.height(), data })
    }

    fn whole(width: u32, pixels: &[[u8; 4]]) -> Result<Self> {
        let rows = pixels.chunks(width.max(1) as usize);
        Self::new(PixelRect::new(0, 0, width as i32, rows.len() as i32), rows)
    }

    /// The part of a picture that holds every pixel in which it differs from `base`.
    fn patch(width: u32, pixels: &[[u8; 4]], base: &[[u8; 4]]) -> Result<Self> {
        let rows = || pixels.chunks(width as usize);
        let mut area = PixelRect::EMPTY;
        for (y, (row, base_row)) in (0..).zip(rows().zip(base.chunks(width as usize))).filter(|(_, (a, b))| a != b) {
            let differs = |x: &usize| row[*x] != base_row[*x];
            let left = (0..row.len()).find(differs).unwrap_or(0);
            let right = (0..row.len()).rfind(differs).unwrap_or(0) + 1;
            area = area.union(PixelRect::new(left as i32, y, right as i32, y + 1));
        }
        let rows = rows().skip(area.top as usize).take(area.height() as usize);
        Self::new(area, rows.map(|row| &row[area.left as usize..area.right as usize]))
    }
}

/// Another program's picture of a frame.
#[derive(Serialize)]
pub(crate) struct Reference {
    name: String,
    /// How it compares with ours.
    note: String,
    sheet: Option<Sheet>,
}

impl Reference {
    pub fn new(name: String, width: u32, values: &[[u8; 4]], difference: Option<Difference>) -> Result<Self> {
        let note = match difference {
            Some(it) => format!("{} wrong pixels, worst error {}", it.wrong_count, it.worst_error),
            None => "another size".into(),
        };
        Ok(Self { name, note, sheet: Some(Sheet::whole(width, values)?) })
    }

    pub fn unreadable(name: String, error: &anyhow::Error) -> Self {
        Self { name, note: format!("{error:#}"), sheet: None }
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
        let width = picture.width();
        let actual = straight(picture);
        let mut exhibit = json!({ "actual": Sheet::whole(width, &actual)?, "references": self.references });
        match (&self.expected, self.comparison) {
            (Some((_, values)), Some(comparison)) => {
                exhibit["patch"] = json!(Sheet::patch(width, values, &actual)?);
                exhibit["marks"] = json!(Sheet::patch(width, &comparison.marks(), &vec![[0; 4]; actual.len()])?);
            }
            (Some((expected, values)), None) => exhibit["expected"] = json!(Sheet::whole(expected.width(), values)?),
            (None, _) => {}
        }
        if let Some(pixel) = self.comparison.and_then(|comparison| comparison.difference.worst_pixel) {
            exhibit["history"] = snapshot.history(renderer, pixel)?.to_json(pixel);
        }
        if let Some(node) = self.blame.and_then(|blame| blame.group_node) {
            let groups = snapshot.groups(renderer, |other| other == node)?;
            if let Some(group) = groups.iter().rfind(|group| group.node == node) {
                let sheet = |buffer: &Buffer| -> Result<Sheet> {
                    let pixels = straight(buffer.image.as_ref().context("the renderer kept no picture")?);
                    Sheet::new(group.bounds, pixels.chunks(group.bounds.width().max(1) as usize))
                };
                exhibit["group"] = json!({
                    "path": snapshot.path(node),
                    "mode": group.mode.to_string(),
                    "sheets": [sheet(&group.source)?, sheet(&group.backdrop)?, sheet(&group.result)?],
                });
            }
        }
        Ok(script_text(&exhibit).into())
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
    script_text(&json!({ "hunks": hunks, "left_out": left_out })).into()
}
