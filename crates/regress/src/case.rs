//! `case.toml` files.

use std::path::{Path, PathBuf};

use acetate::{Equations, Limits, Quality};
use acetate_playback::{Cancel, Document, Options, OutputSize};
use acetate_scene::{Image, LimitError};
use anyhow::{Context, Result, bail, ensure};
use serde::{Deserialize, Serialize};

const FILE_NAME: &str = "case.toml";
/// A comparison looks at a square of this radius around each pixel that differs.
const MOST_SLACK: u32 = 16;

const QUALITIES: [(&str, Quality); 4] =
    [("low", Quality::Low), ("medium", Quality::Medium), ("high", Quality::High), ("best", Quality::Best)];

fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

/// A movie, how it is played, and what should come of it. Paths are relative to the case's folder.
#[derive(Clone, Debug, Default, Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub struct Case {
    /// The folder that holds the file.
    #[serde(skip)]
    pub folder: PathBuf,
    /// The SWF or scene file.
    pub movie: PathBuf,
    /// How many ticks the trace covers.
    pub frames: Option<u64>,
    /// The viewport, where it is not the stage's size.
    pub size: Option<(u32, u32)>,
    quality: Option<String>,
    equations: Option<String>,
    /// Whether the stage's colour is left out, and alpha is compared.
    #[serde(default, skip_serializing_if = "is_default")]
    pub transparent: bool,
    /// Whether the main timeline is resumed whenever it stops.
    #[serde(default, skip_serializing_if = "is_default")]
    pub force_play: bool,
    /// Whether the timelines play alone.
    #[serde(default, skip_serializing_if = "is_default")]
    pub no_scripts: bool,
    /// The input to replay.
    pub input: Option<PathBuf>,
    /// What the movie should trace.
    pub trace: Option<PathBuf>,
    /// `true`, or the reason.
    known_failure: Option<toml::Value>,
    /// What the movie should show.
    #[serde(default, rename = "image")]
    pub images: Vec<Baseline>,
}

/// One picture that a case expects.
#[derive(Clone, Debug, Default, Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub struct Baseline {
    /// After how many ticks.
    pub frame: u64,
    /// The PNG.
    pub file: PathBuf,
    /// Who drew it.
    pub source: Option<String>,
    /// How many levels a channel may lie outside the other picture's range.
    #[serde(default, skip_serializing_if = "is_default")]
    pub tolerance: u8,
    /// Within how many pixels that range is taken.
    #[serde(default, skip_serializing_if = "is_default")]
    pub slack: u32,
    /// How many pixels may be wrong.
    #[serde(default, skip_serializing_if = "is_default")]
    pub max_wrong: u64,
}

impl Baseline {
    /// Where the digests of its groups are kept.
    pub fn groups_file(&self) -> PathBuf {
        self.file.with_extension("groups.jsonl")
    }
}

/// Letter case, and hyphens for underscores, do not count in keys.
fn fold_keys(value: toml::Value) -> Result<toml::Value> {
    Ok(match value {
        toml::Value::Array(items) => toml::Value::Array(items.into_iter().map(fold_keys).collect::<Result<_>>()?),
        toml::Value::Table(table) => {
            let mut folded = toml::Table::new();
            for (key, value) in table {
                ensure!(
                    folded.insert(key.to_lowercase().replace('-', "_"), fold_keys(value)?).is_none(),
                    "{key} is given twice"
                );
            }
            folded.into()
        }
        other => other,
    })
}

impl Case {
    /// Reads a `case.toml`.
    pub fn read(path: &Path) -> Result<Self> {
        LimitError::check("text file bytes", path.metadata()?.len(), Limits::default().text_file_bytes)?;
        Ok(Self { folder: path.with_file_name(""), ..Self::parse(&crate::read_text(path)?)? })
    }

    /// Reads the text of a `case.toml` in the working folder.
    pub fn parse(text: &str) -> Result<Self> {
        let table: toml::Table = text.parse().map_err(|error: toml::de::Error| {
            let line =
                1 + text.bytes().take(error.span().map_or(0, |span| span.start)).filter(|&byte| byte == b'\n').count();
            anyhow::anyhow!("{FILE_NAME}, line {line}: {}", error.message())
        })?;
        let parsed = fold_keys(table.into())?.try_into();
        let case: Self =
            parsed.map_err(|error| anyhow::anyhow!("{FILE_NAME}: {}", error.to_string().trim().replace('\n', " ")))?;
        case.validate().context(FILE_NAME)?;
        Ok(case)
    }

    fn validate(&self) -> Result<()> {
        self.quality().and(self.equations())?;
        ensure!(
            self.trace.is_some() || !self.images.is_empty(),
            "it has no trace and no [[image]], so it checks nothing"
        );
        ensure!(self.trace.is_none() || self.frames.is_some(), "a trace needs `frames`");
        ensure!(self.size.is_none_or(|(width, height)| width.min(height) > 0), "a size is at least [1, 1]");
        for image in &self.images {
            ensure!(image.frame > 0, "frames count from 1");
            ensure!(image.slack <= MOST_SLACK, "a slack is at most {MOST_SLACK}");
        }
        Ok(())
    }

    /// A case for one frame of a movie.
    pub fn new(folder: &Path, movie: PathBuf, frame: u64, quality: Quality, equations: Equations) -> Self {
        let image = Baseline { frame, file: format!("frame-{frame}.png").into(), ..Baseline::default() };
        Self {
            folder: folder.into(),
            movie,
            quality: QUALITIES.iter().find(|it| it.1 == quality && !is_default(&quality)).map(|it| it.0.into()),
            equations: (!is_default(&equations)).then(|| equations.name().into()),
            images: vec![image],
            ..Self::default()
        }
    }

    /// The path and the text of its file.
    pub fn to_file(&self) -> Result<(PathBuf, Vec<u8>)> {
        Ok((self.folder.join(FILE_NAME), toml::to_string(self)?.into()))
    }

    /// The anti-aliasing.
    pub fn quality(&self) -> Result<Quality> {
        let Some(name) = &self.quality else { return Ok(Quality::default()) };
        let quality = QUALITIES.iter().find(|it| it.0.eq_ignore_ascii_case(name.trim())).map(|it| it.1);
        quality.with_context(|| format!("the quality {name:?} is not low, medium, high or best"))
    }

    /// The reading of the blend equations.
    pub fn equations(&self) -> Result<Equations> {
        let Some(name) = &self.equations else { return Ok(Equations::default()) };
        Equations::from_name(name).with_context(|| format!("the equations {name:?} are not flash or published"))
    }

    /// Its movie, to be played as it asks.
    pub fn open(&self, cancel: &Cancel) -> Result<Document> {
        let options = Options {
            force_play: self.force_play,
            no_scripts: self.no_scripts,
            input: self.input.as_ref().map(|input| self.folder.join(input)),
            size: self.size.map_or(OutputSize::Stage, |(width, height)| OutputSize::Exact(width, height)),
            quality: self.quality()?,
            equations: self.equations()?,
            transparent: self.transparent,
            cancel: cancel.clone(),
            ..Options::default()
        };
        Document::open(&self.folder.join(&self.movie), &options)
    }

    /// A picture as it is compared: flattened onto white, unless alpha counts.
    pub fn as_compared(&self, mut image: Image) -> Image {
        for pixel in image.pixels_mut().iter_mut().filter(|pixel| pixel[3] < 255 && !self.transparent) {
            *pixel = pixel.map(|channel| channel.saturating_add(255 - pixel[3]));
        }
        image
    }

    /// A baseline's picture as it is compared, if there is one yet.
    pub fn expected(&self, baseline: &Baseline) -> Result<Option<Image>> {
        let path = self.folder.join(&baseline.file);
        let read = || -> Result<_> { Ok(acetate_swf::decode_image(&std::fs::read(&path)?, &Limits::default())?) };
        let image = path.exists().then(read).transpose().with_context(|| baseline.file.display().to_string())?;
        Ok(image.map(|image| self.as_compared(image)))
    }

    /// Whether its file marks it as failing.
    pub fn is_known_failure(&self) -> bool {
        self.known_failure.as_ref().is_some_and(|mark| mark.as_bool() != Some(false))
    }
}

/// Whether a path is that of a `case.toml`.
pub fn is_case_file(path: &Path) -> bool {
    path.file_name().is_some_and(|name| name.eq_ignore_ascii_case(FILE_NAME))
}

/// The case files in and beneath a folder, in order. The path may also be that of one case file.
pub fn find_cases(folder: &Path) -> Result<Vec<PathBuf>> {
    if !folder.exists() {
        bail!("there is no folder {}", folder.display());
    }
    let entries: Vec<_> = walkdir::WalkDir::new(folder).sort_by_file_name().into_iter().collect::<Result<_, _>>()?;
    let cases = entries.into_iter().filter(|entry| is_case_file(entry.path()));
    Ok(cases.map(walkdir::DirEntry::into_path).collect())
}
