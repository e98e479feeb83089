//! The flags that several commands share.

use std::time::Duration;

use acetate::{Color, Equations, MovieOptions, Quality};
use acetate_playback::{Options, OutputSize};
use anyhow::{Context, Result};
use clap::ArgMatches;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::parser::ValueSource;

/// The flags that decide what a movie does.
#[derive(clap::Args, Clone, Default)]
#[command(next_help_heading = "Playing")]
pub struct PlayArgs {
    /// Resume the main timeline whenever it stops before its end, to get past preloaders and Play buttons
    #[arg(long)]
    pub force_play: bool,
    /// Run none of the movie's scripts, so that only its timelines play
    #[arg(long)]
    pub no_scripts: bool,
    /// Replay the pointer and key events in this file
    #[arg(long, value_name = "FILE")]
    pub input: Option<std::path::PathBuf>,
    /// Stand in for a game, with the calls, answers, fonts and pictures in this TOML file
    #[arg(long, value_name = "FILE")]
    pub host: Option<std::path::PathBuf>,
    /// Take the movie's saved games (.sol files) from this folder; play and run also save there
    #[arg(long, value_name = "FOLDER")]
    pub saves: Option<std::path::PathBuf>,
    /// Give the main timeline a variable, as a web page's flashvars do; may be repeated
    #[arg(long = "var", value_name = "NAME=VALUE", value_parser = parse_variable)]
    pub variables: Vec<(String, String)>,
    /// The seed of the movie's random numbers
    #[arg(long, value_name = "N", default_value_t = 0)]
    pub seed: u64,
    /// Play one character in place of the main timeline, by its id or its name (`acetate info` lists them)
    #[arg(long, value_name = "NAME|ID")]
    pub symbol: Option<String>,
    /// The encoding of text in files older than SWF 6, such as shift_jis [default: windows-1252]
    #[arg(long, value_name = "NAME", value_parser = parse_encoding)]
    pub encoding: Option<MovieOptions>,
    /// Take characters that the bundled fonts lack from this computer's fonts
    #[arg(long)]
    pub system_fonts: bool,
}

/// The flags that decide a picture's size.
#[derive(clap::Args, Clone, Default)]
#[command(next_help_heading = "Picture")]
pub struct SizeArgs {
    /// The picture's size; the stage is scaled to fit and centred [default: the stage's]
    #[arg(long, value_name = "WxH", value_parser = parse_size, conflicts_with_all = ["scale", "width", "height"])]
    pub size: Option<(u32, u32)>,
    /// Scale the stage by this factor
    #[arg(long, value_name = "FACTOR", value_parser = parse_scale, conflicts_with_all = ["width", "height"])]
    pub scale: Option<f64>,
    /// Scale the stage to this width
    #[arg(long, value_name = "PIXELS", value_parser = clap::value_parser!(u32).range(1..))]
    pub width: Option<u32>,
    /// Scale the stage to this height; with --width, the same as --size
    #[arg(long, value_name = "PIXELS", value_parser = clap::value_parser!(u32).range(1..))]
    pub height: Option<u32>,
}

/// The flags that decide how a picture is drawn.
#[derive(clap::Args, Clone, Default)]
#[command(next_help_heading = "Picture")]
pub struct DrawArgs {
    // This comes first, for clap takes each flag out of the matches as it reads it.
    #[command(flatten)]
    quality_source: QualitySource,
    /// The anti-aliasing; if it is given, the movie's scripts cannot change it
    #[arg(long, default_value = "high", ignore_case = true, value_parser = quality_parser())]
    pub quality: Quality,
    /// The reading of the blend equations: as Flash Player draws, or their published table to the letter
    #[arg(long, default_value = "flash", ignore_case = true, value_parser = equations_parser())]
    pub equations: Equations,
    /// How many threads draw [default: one for each processor]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=256))]
    pub threads: Option<u16>,
}

/// Whether `--quality` was given, which its value cannot tell.
#[derive(Clone, Default)]
struct QualitySource {
    is_user: bool,
}

impl clap::FromArgMatches for QualitySource {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        Ok(Self { is_user: matches.value_source("quality") == Some(ValueSource::CommandLine) })
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        Self::from_arg_matches(matches).map(|source| *self = source)
    }
}

impl clap::Args for QualitySource {
    fn augment_args(command: clap::Command) -> clap::Command {
        command
    }

    fn augment_args_for_update(command: clap::Command) -> clap::Command {
        command
    }
}

/// The flags of the commands that write pictures.
#[derive(clap::Args, Clone, Default)]
pub struct PictureArgs {
    #[command(flatten)]
    pub size: SizeArgs,
    #[command(flatten)]
    pub draw: DrawArgs,
    /// Leave out the stage's colour
    #[arg(long)]
    pub transparent: bool,
    /// A colour in place of the stage's own, such as black or '#336699'
    #[arg(long, value_name = "COLOUR", value_parser = parse_background, conflicts_with = "transparent")]
    pub background: Option<Color>,
    /// Fill a picture of other proportions than the stage by cropping, in place of leaving margins
    #[arg(long, visible_alias = "fill")]
    pub crop: bool,
    #[command(flatten)]
    pub play: PlayArgs,
}

pub fn parse_encoding(label: &str) -> acetate::Result<MovieOptions> {
    MovieOptions::default().legacy_encoding(label)
}

fn parse_background(text: &str) -> Result<Color> {
    let color = acetate::parse_color(text)?;
    anyhow::ensure!(color.a == u8::MAX, "expected an opaque colour; --transparent leaves the background out");
    Ok(color)
}

pub fn parse_variable(text: &str) -> Result<(String, String)> {
    text.split_once('=').map(|(name, value)| (name.into(), value.into())).context("expected NAME=VALUE")
}

pub fn parse_size(text: &str) -> Result<(u32, u32)> {
    let side = |text: &str| text.trim().parse().ok().filter(|&side| side > 0);
    let size = text.split_once(['x', 'X', '×']).and_then(|(width, height)| side(width).zip(side(height)));
    size.context("expected a width and a height, such as 1920x1080")
}

pub fn parse_seconds(text: &str) -> Result<Duration> {
    Ok(Duration::try_from_secs_f64(text.trim_end_matches('s').parse()?)?)
}

fn parse_scale(text: &str) -> Result<f64> {
    text.parse().ok().filter(|scale: &f64| scale.is_finite() && *scale > 0.0).context("expected a number above 0")
}

pub fn quality_parser() -> impl TypedValueParser<Value = Quality> {
    PossibleValuesParser::new(["low", "medium", "high", "best"]).map(|name| match name.to_lowercase().as_str() {
        "low" => Quality::Low,
        "medium" => Quality::Medium,
        "best" => Quality::Best,
        _ => Quality::High,
    })
}

pub fn equations_parser() -> impl TypedValueParser<Value = Equations> {
    let names = Equations::ALL.iter().map(|equations| equations.name());
    PossibleValuesParser::new(names).map(|name| Equations::from_name(&name).unwrap_or_default())
}

impl PlayArgs {
    pub fn options(&self) -> Options {
        Options {
            force_play: self.force_play,
            no_scripts: self.no_scripts,
            input: self.input.clone(),
            host: self.host.clone(),
            saves: self.saves.clone(),
            variables: self.variables.clone(),
            seed: self.seed,
            symbol: self.symbol.clone(),
            movie: self.encoding.clone().unwrap_or_default(),
            system_fonts: self.system_fonts,
            cancel: crate::interrupt::cancel(),
            ..Options::default()
        }
    }
}

impl SizeArgs {
    pub fn output_size(&self) -> OutputSize {
        match (self.size.or(self.width.zip(self.height)), self.width, self.height) {
            (Some((width, height)), ..) => OutputSize::Exact(width, height),
            (_, Some(width), _) => OutputSize::Width(width),
            (_, _, Some(height)) => OutputSize::Height(height),
            _ => self.scale.map_or(OutputSize::Stage, OutputSize::Scale),
        }
    }
}

impl DrawArgs {
    pub fn applied_to(&self, options: Options) -> Options {
        Options {
            quality: self.quality,
            fixed_quality: self.quality_source.is_user,
            equations: self.equations,
            threads: self.threads.map(usize::from),
            ..options
        }
    }
}

impl PictureArgs {
    pub fn options(&self) -> Options {
        let options = Options {
            size: self.size.output_size(),
            crops_to_fill: self.crop,
            transparent: self.transparent,
            background: self.background,
            ..self.play.options()
        };
        self.draw.applied_to(options)
    }
}
