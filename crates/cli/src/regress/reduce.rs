//! `acetate reduce`.

use std::io::Write;
use std::path::PathBuf;

use acetate::{Equations, Quality};
use acetate_playback::{is_scene_file, printable};
use acetate_regress::report::shell_word;
use acetate_regress::{Goal, quality_name};
use anyhow::{Result, ensure};

use super::subject::{Subject, SubjectArgs, parse_pixel};
use crate::terminal::Misuse;

/// Cut a frame down to a small scene file that still draws one pixel or group the same
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  acetate reduce assets/demo.swf --frame 40 --pixel 400,200 -o bug.toml\n  acetate reduce tests/cases/menu -o bug.toml"
)]
pub struct Args {
    /// The scene file to write; its images go beside it
    #[arg(short, long, value_name = "FILE.toml")]
    output: PathBuf,
    /// Keep the pixel at this column and row, counted from 0 [default for a case: its worst]
    #[arg(long, value_name = "X,Y", value_parser = parse_pixel)]
    pixel: Option<(u16, u16)>,
    /// Keep the source, backdrop and result of the group with this path
    #[arg(long, value_name = "PATH", conflicts_with = "pixel")]
    group: Option<String>,
    #[command(flatten)]
    subject: SubjectArgs,
}

pub fn run(args: &Args) -> Result<()> {
    ensure!(is_scene_file(&args.output), Misuse(format!("{} does not end in .toml", args.output.display())));
    crate::interrupt::catch(|| {})?;
    let subject = args.subject.open()?;
    let goal = match &args.group {
        Some(path) => Goal::Group(path.clone()),
        None => subject.pixel(args.pixel).map(|(x, y)| Goal::Pixel(x, y))?,
    };
    let options = &subject.side.options;
    let prefix = format!("{}-image-", args.output.file_stem().unwrap_or_default().to_string_lossy());
    let reduction =
        acetate_regress::reduce(&subject.snapshot, &goal, &prefix, &mut options.renderer(), &options.cancel)?;

    let name = args.output.file_name().unwrap_or_default().to_string_lossy();
    let command = |file: &str| printable(&command(&goal, file, reduction.quality, options.equations));
    let text = format!("# {}\n# {}\n{}", printable(&origin(&subject, &goal)), command(&name), reduction.text);
    let mut files = vec![(args.output.clone(), text.into_bytes())];
    files.extend(reduction.images.iter().map(|(name, image)| (args.output.with_file_name(name), image.clone())));
    acetate_playback::write_together(files)?;

    let mut out = std::io::stdout().lock();
    let images = match reduction.images.len() {
        0 => String::new(),
        count => format!(", and {count} PNG beside it"),
    };
    let file = args.output.to_string_lossy();
    writeln!(out, "{}: {} of {} nodes{images}", printable(&file), reduction.nodes_after, reduction.nodes_before)?;
    Ok(writeln!(out, "{}", command(&file))?)
}

fn origin(subject: &Subject, goal: &Goal) -> String {
    let movie = subject.side.path.file_name().unwrap_or_default().to_string_lossy();
    let kept = match goal {
        Goal::Pixel(x, y) => format!("the pixel {x},{y}"),
        Goal::Group(path) => format!("the group {path}"),
    };
    format!("Frame {} of {movie}, cut down to what draws {kept}.", subject.frame)
}

/// The command that shows what was kept. A scene file does not say how it is drawn, so its flags do.
fn command(goal: &Goal, file: &str, quality: Quality, equations: Equations) -> String {
    let file = shell_word(file);
    let mut command = match goal {
        Goal::Pixel(x, y) => format!("acetate explain {file} --pixel {x},{y}"),
        Goal::Group(_) => format!("acetate view {file}"),
    };
    if quality != Quality::default() {
        command += &format!(" --quality {}", quality_name(quality));
    }
    if equations != Equations::default() {
        command += &format!(" --equations {equations}");
    }
    command
}
