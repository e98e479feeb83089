//! Who made a baseline.

use std::ops::Range;
use std::path::{Component, Path};

use anyhow::Result;
use toml::de::{DeTable, DeValue};

use super::{Case, fold_key};

/// The `source` of what we have drawn ourselves. A baseline without one is ours too.
const OUR_NAME: &str = "acetate";

/// Some file systems ignore letter case, so this does too.
pub(crate) fn is_same_file(first: &Path, second: &Path) -> bool {
    let parts = |path: &Path| -> Vec<_> {
        let parts = path.components().filter(|part| *part != Component::CurDir);
        parts.map(|part| part.as_os_str().to_ascii_lowercase()).collect()
    };
    parts(first) == parts(second)
}

/// The other program that made one of a case's baselines, if one did.
pub(crate) fn foreign_source<'a>(case: &'a Case, file: &Path) -> Option<&'a str> {
    let images = case.images.iter().map(|image| (&image.file, &image.source));
    let trace = case.trace.iter().map(|trace| (trace, &case.trace_source));
    let sources = images.chain(trace).filter(|(own, _)| is_same_file(own, file)).filter_map(|(_, it)| it.as_deref());
    sources.map(str::trim).find(|source| !source.is_empty() && !source.eq_ignore_ascii_case(OUR_NAME))
}

/// A case file in which these baselines are ours. Its comments, layout and line endings stay.
pub(crate) fn claim_baselines(case_file: &[u8], baselines: &[&Path]) -> Result<Vec<u8>> {
    let mut text = encoding_rs::UTF_8.decode(case_file).0.into_owned();
    // This keeps every offset, and lets the parser take the line endings of the old Mac OS.
    let parseable = text.replace("\r\n", " \n").replace('\r', "\n");
    let document = DeTable::parse(&parseable)?.into_inner();
    let images = member(&document, "image").and_then(|(images, _)| images.as_array());
    let images = images.into_iter().flatten().filter_map(|image| image.get_ref().as_table());
    let marks = images.map(|image| (image, "file", "source")).chain([(&document, "trace", "trace_source")]);

    let mut spans = Vec::new();
    for (table, file_key, source_key) in marks {
        let file = member(table, file_key).and_then(|(file, _)| file.as_str());
        if file.is_some_and(|file| baselines.iter().any(|claimed| is_same_file(claimed, Path::new(file)))) {
            spans.extend(member(table, source_key).map(|(_, span)| span));
        }
    }
    spans.sort_by_key(|span| span.start);
    for span in spans.into_iter().rev() {
        text.replace_range(span, &format!("\"{OUR_NAME}\""));
    }
    Ok(text.into())
}

/// The value under a key, and where it stands in the text.
fn member<'t, 'i>(table: &'t DeTable<'i>, key: &str) -> Option<(&'t DeValue<'i>, Range<usize>)> {
    let (_, value) = table.iter().find(|(name, _)| fold_key(name.get_ref()) == key)?;
    Some((value.get_ref(), value.span()))
}
