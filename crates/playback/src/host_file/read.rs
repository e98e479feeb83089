//! The TOML of a host file.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use acetate::{Image, Limits, Movie, MovieOptions, Rect, Value};
use anyhow::{Context, Result, anyhow, bail, ensure};
use serde::Deserialize;

use super::{HostFile, Step};
use crate::inputs;

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Written {
    controllers: u8,
    safe_rect: Option<[f64; 4]>,
    font_libraries: Vec<PathBuf>,
    font_files: Vec<PathBuf>,
    fonts: BTreeMap<String, Families>,
    translations: BTreeMap<String, String>,
    images: BTreeMap<String, PathBuf>,
    files: BTreeMap<String, PathBuf>,
    answers: BTreeMap<String, toml::Value>,
    responses: BTreeMap<String, Vec<toml::Value>>,
    step: Vec<WrittenStep>,
}

#[derive(Deserialize)]
#[serde(untagged, expecting = "a family's name, or a list of them")]
enum Families {
    One(String),
    Several(Vec<String>),
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct WrittenStep {
    tick: Option<u64>,
    call: Option<String>,
    #[serde(default)]
    args: Vec<toml::Value>,
    set: Option<String>,
    value: Option<toml::Value>,
}

/// Letter case, and hyphens for underscores, do not count in our own keys. They do in the movie's names.
fn fold_keys(table: toml::Table) -> Result<toml::Table> {
    let mut folded = toml::Table::new();
    for (key, value) in table {
        ensure!(folded.insert(key.to_lowercase().replace('-', "_"), value).is_none(), "{key} is given twice");
    }
    Ok(folded)
}

fn parse(text: &str) -> Result<Written> {
    let table = text.parse().map_err(|error: toml::de::Error| {
        let before = text.bytes().take(error.span().map_or(0, |span| span.start));
        anyhow!("line {}: {}", 1 + before.filter(|&byte| byte == b'\n').count(), error.message())
    })?;
    let mut table = fold_keys(table)?;
    let steps = table.get_mut("step").and_then(toml::Value::as_array_mut).into_iter().flatten();
    for step in steps.filter_map(toml::Value::as_table_mut) {
        *step = fold_keys(std::mem::take(step))?;
    }
    table.try_into().map_err(|error: toml::de::Error| anyhow!("{}", error.to_string().trim().replace('\n', " ")))
}

fn value(written: toml::Value) -> Value {
    match written {
        toml::Value::String(text) => text.into(),
        toml::Value::Integer(number) => Value::Number(number as f64),
        toml::Value::Float(number) => number.into(),
        toml::Value::Boolean(truth) => truth.into(),
        toml::Value::Datetime(date) => date.to_string().into(),
        toml::Value::Array(items) => Value::Array(values(items)),
        toml::Value::Table(table) => Value::Object(table.into_iter().map(|(name, it)| (name, value(it))).collect()),
    }
}

fn values(written: Vec<toml::Value>) -> Vec<Value> {
    written.into_iter().map(value).collect()
}

impl WrittenStep {
    fn into_step(self) -> Result<(u64, Step)> {
        ensure!(self.tick != Some(0), "the first tick is 1");
        let step = match (self.call, self.set, self.value) {
            (Some(path), None, None) => Step::Call { path, args: values(self.args) },
            (None, Some(path), Some(written)) if self.args.is_empty() => Step::Set { path, value: value(written) },
            _ => bail!("it needs `call` with any `args`, or `set` with a `value`"),
        };
        Ok((self.tick.unwrap_or(1), step))
    }
}

/// Reads a file that the host file at `host_file` names.
fn beside<T>(host_file: &Path, name: &Path, open: impl FnOnce(Vec<u8>) -> acetate::Result<T>) -> Result<T> {
    let file = inputs::read(&host_file.with_file_name("").join(name));
    file.map_err(anyhow::Error::from).and_then(|file| Ok(open(file)?)).with_context(|| name.display().to_string())
}

impl HostFile {
    pub fn read(path: &Path, options: &MovieOptions) -> Result<Self> {
        let limits = Limits::default();
        ensure!(path.metadata()?.len() <= limits.text_file_bytes, "it is over {} bytes", limits.text_file_bytes);
        let written = parse(&inputs::read_text(path)?)?;
        let mut file = Self {
            controllers: written.controllers,
            safe_rect: written.safe_rect.map(|[x, y, width, height]| Rect::from_xywh(x, y, width, height)),
            translations: written.translations,
            answers: written.answers.into_iter().map(|(name, answer)| (name, value(answer))).collect(),
            responses: written.responses.into_iter().map(|(name, args)| (name, values(args))).collect(),
            ..Self::default()
        };
        for name in &written.font_libraries {
            file.font_libraries.push(beside(path, name, |bytes| Movie::with_options(bytes, options))?);
        }
        for name in &written.font_files {
            file.font_files.push(beside(path, name, Ok)?);
        }
        for (name, families) in written.fonts {
            let families = match families {
                Families::One(family) => vec![family],
                Families::Several(families) => families,
            };
            file.fonts.insert(name, families);
        }
        for (key, name) in written.images {
            file.images.insert(key, beside(path, &name, |bytes| Image::decode(&bytes, &limits))?);
        }
        for (url, name) in written.files {
            file.files.insert(url, beside(path, &name, Ok)?);
        }
        for (number, step) in (1..).zip(written.step) {
            let (tick, step) = step.into_step().with_context(|| format!("step {number}"))?;
            file.steps.entry(tick).or_default().push(step);
        }
        Ok(file)
    }
}
