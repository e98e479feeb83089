//! How the export of one file went.

use std::path::Path;

use anyhow::Result;
use serde_json::{Value, json};

/// How the export of one file went.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Verdict {
    /// The output is whole.
    Ok,
    /// There is an output, which lacks something for these reasons.
    Partial(String),
    /// There is no output, for this reason.
    Failed(String),
    /// The output is already there, and nothing is known of it.
    Skipped,
}

impl Verdict {
    /// Whatever has been warned about is a reason to call a success partial.
    pub fn of(result: &Result<()>, warnings: &[String]) -> Self {
        match result {
            Err(error) => Self::Failed(format!("{error:#}")),
            Ok(()) if warnings.is_empty() => Self::Ok,
            Ok(()) => Self::Partial(warnings.join("; ")),
        }
    }

    pub(crate) fn from_json(line: &[u8]) -> Option<Self> {
        let json: Value = serde_json::from_slice(line).ok()?;
        let reason = || json["reason"].as_str().map(String::from);
        match json["status"].as_str()? {
            "ok" => Some(Self::Ok),
            "partial" => reason().map(Self::Partial),
            _ => reason().map(Self::Failed),
        }
    }

    /// The line of a report for this movie and its output.
    pub fn to_json(&self, file: &Path, output: &Path) -> Value {
        let (status, reason) = match self {
            Self::Ok => ("ok", None),
            Self::Partial(reason) => ("partial", Some(reason.as_str())),
            Self::Failed(reason) => ("failed", Some(reason.as_str())),
            Self::Skipped => ("skipped", Some("the output is already there")),
        };
        let output = (!matches!(self, Self::Failed(_))).then(|| output.to_string_lossy());
        json!({ "file": file.to_string_lossy(), "output": output, "status": status, "reason": reason })
    }
}
