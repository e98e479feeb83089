//! `acetate new-case`.

use std::path::{Path, PathBuf};

use acetate_playback::{Options, OutputSize};
use acetate_regress::{Case, Checker, Keep, Spool, State, Variable, grid};
use anyhow::{Context, Result, ensure};

use crate::flags::{DrawArgs, SizeArgs, parse_variable};

/// Turn a frame of a movie or scene file into a regression case, with its baseline
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  acetate new-case menu.swf -o tests/cases/menu-open --frame 30\n  acetate new-case --grid -o grid --equations published"
)]
pub struct Args {
    /// The SWF or scene file, which the case refers to where it is
    #[arg(required_unless_present = "grid")]
    movie: Option<PathBuf>,
    /// Write a case for every blend mode, each a matrix of alpha and nesting, to test other blending code against
    #[arg(long, conflicts_with_all = ["movie", "frame", "force_play", "no_scripts", "input", "variables", "size", "scale", "width", "height", "quality"])]
    grid: bool,
    /// The case's folder, which must not hold a case yet
    #[arg(short, long, value_name = "FOLDER")]
    output: PathBuf,
    /// The picture after this many ticks
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u64).range(1..))]
    frame: u64,
    /// Resume the main timeline whenever it stops
    #[arg(long)]
    force_play: bool,
    /// Run none of the movie's scripts, so that only its timelines play
    #[arg(long)]
    no_scripts: bool,
    /// Replay the pointer and key events in this file
    #[arg(long, value_name = "FILE")]
    input: Option<PathBuf>,
    /// Give the main timeline a variable, as a web page's flashvars do; may be repeated
    #[arg(long = "var", value_name = "NAME=VALUE", value_parser = parse_variable)]
    variables: Vec<(String, String)>,
    #[command(flatten)]
    size: SizeArgs,
    #[command(flatten)]
    draw: DrawArgs,
    /// Leave out the stage's colour, and compare alpha too
    #[arg(long)]
    transparent: bool,
}

/// The way from a folder to a file, with slashes on every system.
fn relative(file: &Path, folder: &Path) -> Result<PathBuf> {
    let file = file.canonicalize().with_context(|| file.display().to_string())?;
    let folder = folder.canonicalize()?;
    let shared = file.components().zip(folder.components()).take_while(|(a, b)| a == b).count();
    let climb = folder.components().skip(shared).map(|_| "..".into());
    let parts: Vec<_> =
        climb.chain(file.components().skip(shared).map(|part| part.as_os_str().to_string_lossy())).collect();
    Ok(if shared == 0 { file.clone() } else { parts.join("/").into() })
}

pub fn run(args: &Args) -> Result<()> {
    let options = args.draw.applied_to(Options::default());
    if let Some(movie) = &args.movie {
        return acetate_playback::write_together(case_files(args, movie, &options)?);
    }
    let files = grid::files(&args.output, args.draw.equations, &mut options.renderer())?;
    for (taken, _) in &files {
        ensure_free(taken)?;
    }
    acetate_playback::write_together(files)
}

fn ensure_free(path: &Path) -> Result<()> {
    ensure!(!path.exists(), "{} is already there; `acetate check --accept` renews a case", path.display());
    Ok(())
}

fn case_files(args: &Args, movie: &Path, options: &Options) -> Result<Vec<(PathBuf, Vec<u8>)>> {
    let mut case = Case::new(Path::new(""), movie.into(), args.frame, args.draw.quality, args.draw.equations);
    case.force_play = args.force_play;
    case.no_scripts = args.no_scripts;
    case.transparent = args.transparent;
    case.input = args.input.clone();
    case.variables = args.variables.iter().map(|(name, value)| (name.clone(), Variable::Text(value.clone()))).collect();
    let stage = case.open(&options.cancel)?.size();
    case.size = Some(args.size.output_size().pixels(stage)).filter(|&size| size != OutputSize::Stage.pixels(stage));

    std::fs::create_dir_all(&args.output).with_context(|| format!("cannot make {}", args.output.display()))?;
    case.movie = relative(movie, &args.output)?;
    case.input = args.input.as_deref().map(|input| relative(input, &args.output)).transpose()?;
    case.folder = args.output.clone();
    let file = case.to_file()?;
    ensure_free(&file.0)?;
    ensure_free(&args.output.join(&case.images[0].file))?;
    let keep = Keep { exhibits: None, renewals: Some(Spool::new()?) };
    let outcome = Checker { cancel: options.cancel.clone(), renderer: options.renderer(), keep }.check_case(&case);
    ensure!(outcome.state == State::New, "{}", outcome.faults.join("; "));
    Ok([outcome.new_baselines()?, vec![file]].concat())
}
