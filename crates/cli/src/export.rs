//! `acetate export`.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;

use acetate_export::{Assignment, Destination, ExportOptions, FolderExport, FolderOptions, Format, Progress, Verdict};
use acetate_playback::span::Position;
use anyhow::{Context, Result, ensure};
use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};

use crate::flags::PictureArgs;
use crate::terminal::{self, Misuse};

const EXAMPLES: &str = "Examples:
  acetate export movie.swf -o movie.mp4 --width 1920 --force-play
  acetate export movie.swf -o frames/shot.png --from intro --to 12.5s
  acetate export game.swf -o hero.json --symbol Hero
  acetate export archive/ -o thumbnails/ --width 320 > report.jsonl";

/// Write an animation as video, GIF, APNG, PNGs, a sprite sheet or sound; or a whole folder of them
#[derive(clap::Args, Clone)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The SWF file, or a folder to search for them
    movie: PathBuf,
    /// The file to write, whose ending picks the format; - for Y4M on standard output; a folder for a folder
    #[arg(short, long, value_name = "PATH")]
    output: PathBuf,
    /// The format, whatever the name says [default for a folder: thumbnail]
    #[arg(long, ignore_case = true, value_parser = format_parser())]
    format: Option<Format>,
    /// The first tick, counted from 1; or a label; or a time, such as 2.5s or 1:30
    #[arg(long, value_name = "POSITION")]
    from: Option<Position>,
    /// The last tick, label or time [default: the last frame, or the end of the first loop]
    #[arg(long, value_name = "POSITION")]
    to: Option<Position>,
    /// Enlarge the picture to hold the art that lies off the stage
    #[arg(long)]
    off_stage: bool,
    /// Print a line of JSON with the verdict, as a folder does for each of its files
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    picture: PictureArgs,
    #[command(flatten)]
    folder: FolderArgs,
}

#[derive(clap::Args, Clone)]
#[group(id = "batch")]
#[command(next_help_heading = "Folders")]
struct FolderArgs {
    /// How many files are exported at once [default: one for each processor]
    #[arg(short, long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..))]
    jobs: Option<u16>,
    /// How long one file may take
    #[arg(long, value_name = "SECONDS", default_value = "600", value_parser = crate::flags::parse_seconds)]
    timeout: Duration,
    /// How a folder's process hands one file, and where to write it, to another.
    #[arg(long, hide = true, num_args = 2)]
    assigned: Vec<PathBuf>,
}

fn format_parser() -> impl TypedValueParser<Value = Format> {
    let value = |format: Format| {
        let alias = (format == Format::Sheet).then_some(format.extension());
        PossibleValue::new(format.name()).aliases(alias).help(format.description())
    };
    PossibleValuesParser::new(Format::ALL.map(value)).try_map(|name| Format::from_name(&name).ok_or("no such format"))
}

fn is_stdout(output: &Path) -> bool {
    output.as_os_str() == "-"
}

fn format_of(output: &Path) -> Result<Format> {
    if is_stdout(output) {
        return Ok(Format::Y4m);
    }
    let endings = ".mp4, .webm, .mov, .gif, .apng, .png, .json, .wav or .y4m";
    Format::of_path(output).with_context(|| Misuse(format!("{} does not end in {endings}", output.display())))
}

impl Args {
    fn options(&self, format: Format) -> ExportOptions {
        ExportOptions {
            format,
            from: self.from.clone(),
            to: self.to.clone(),
            off_stage: self.off_stage,
            playback: self.picture.options(),
        }
    }
}

pub fn run(args: &Args) -> Result<()> {
    crate::interrupt::catch(|| {})?;
    let folder_format = args.format.unwrap_or(Format::Thumbnail);
    if let [movie, output] = &args.folder.assigned[..] {
        let result = export_file(args, movie, output, folder_format);
        return print_verdict(result, movie, output);
    }
    if args.movie.is_dir() {
        return export_folder(args, folder_format);
    }
    let format = args.format.map_or_else(|| format_of(&args.output), Ok)?;
    let result = export_file(args, &args.movie, &args.output, format);
    if args.json { print_verdict(result, &args.movie, &args.output) } else { result }
}

fn print_verdict(result: Result<()>, movie: &Path, output: &Path) -> Result<()> {
    let verdict = Verdict::of(&result, &terminal::warnings());
    writeln!(std::io::stdout(), "{}", verdict.to_json(movie, output))?;
    result
}

fn export_file(args: &Args, movie: &Path, output: &Path, format: Format) -> Result<()> {
    let output = if is_stdout(output) {
        ensure!(format == Format::Y4m && !args.json, Misuse("only Y4M goes to standard output".into()));
        Destination::Stream(Box::new(std::io::stdout()))
    } else {
        Destination::File(output)
    };
    let mut bar = None;
    let show_progress = move |Progress { done, total }| {
        bar.get_or_insert_with(|| terminal::progress_bar(total, "frames")).set_position(done);
    };
    acetate_export::export_file(movie, output, &args.options(format), show_progress)
}

fn export_folder(args: &Args, format: Format) -> Result<()> {
    let options = args.options(format);
    let sharing = FolderOptions { jobs: args.folder.jobs.map(usize::from), timeout: args.folder.timeout };
    let export = FolderExport::find(&args.movie, &args.output, &options, sharing)?;
    let bar = terminal::progress_bar(export.file_count() as u64, "files");
    export.run(&this_command_for, |task, verdict| {
        bar.suspend(|| writeln!(std::io::stdout(), "{}", verdict.to_json(&task.movie, &task.output)))?;
        bar.inc(1);
        Ok(())
    })
}

/// This program again with the same flags, on one file.
fn this_command_for(assignment: Assignment<'_>) -> Result<Command> {
    let flags: Vec<_> = std::env::args_os().skip(1).collect();
    let (before, after) = flags.split_at(flags.iter().position(|flag| flag == "--").unwrap_or(flags.len()));
    let mut command = Command::new(std::env::current_exe()?);
    command.args(before);
    command.args(assignment.threads.map(|threads| format!("--threads={threads}")));
    // The dot keeps a name that starts with a hyphen from being taken for a flag.
    command.arg("--assigned").arg(Path::new(".").join(assignment.movie)).arg(assignment.output);
    command.args(after);
    Ok(command)
}
