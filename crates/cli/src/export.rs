//! `acetate export`.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;

use acetate_export::{
    Assignment, Destination, ExportOptions, FolderExport, FolderOptions, Format, FrameRate, Progress, Verdict,
};
use acetate_playback::Document;
use acetate_playback::span::Position;
use anyhow::{Context, Result, ensure};
use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};

use crate::flags::PictureArgs;
use crate::terminal::{self, Misuse};

const EXAMPLES: &str = "Examples:
  acetate export movie.swf -o movie.mp4 --width 1920 --force-play
  acetate export movie.swf -o frames/shot.png --from intro --to 12.5s
  acetate export game.swf -o hero.json --symbol Hero
  acetate export movie.swf -o square.mp4 --size 1080x1080 --crop --fps 30
  acetate export game.swf -o sprites/ --symbol all --format sheet
  acetate export archive/ -o thumbnails/ --width 320 > report.jsonl";

/// Write an animation as video, GIF, APNG, PNGs, a sprite sheet or sound; or a whole folder of them
#[derive(clap::Args, Clone)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The SWF file, or a folder to search for them
    movie: PathBuf,
    /// The file to write, whose ending picks the format; - for Y4M on standard output; a folder for a folder or --symbol all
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
    /// Export from this label up to the next
    #[arg(long, value_name = "NAME", conflicts_with_all = ["from", "to"])]
    label: Option<String>,
    /// The frames in a second, such as 30 or 30000/1001; the movie keeps its speed [default: the movie's]
    #[arg(long, visible_alias = "frame-rate", value_name = "RATE")]
    fps: Option<FrameRate>,
    /// The quality of MP4, WebM and MOV, from 1 to 100 [default: 75]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u8).range(1..=100))]
    video_quality: Option<u8>,
    /// Leave the sound out of a video
    #[arg(long)]
    no_sound: bool,
    /// Split a sprite sheet into pages of at most this many pixels a side
    #[arg(long, value_name = "PIXELS", value_parser = clap::value_parser!(u32).range(5..))]
    max_sheet_size: Option<u32>,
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
    /// The same for one symbol of many.
    #[arg(long, hide = true)]
    assigned_symbol: Option<String>,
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
        let mut playback = self.picture.options();
        playback.symbol = self.folder.assigned_symbol.clone().or(playback.symbol);
        ExportOptions {
            format,
            from: self.from.clone(),
            to: self.to.clone(),
            label: self.label.clone(),
            frame_rate: self.fps,
            video_quality: self.video_quality,
            no_sound: self.no_sound,
            sheet_side: self.max_sheet_size,
            off_stage: self.off_stage,
            playback,
        }
    }

    /// A symbol that is really named `all` comes first, and `*` then asks for all of them.
    fn wants_all_symbols(&self) -> bool {
        let has_symbol_named_all = || {
            let document = Document::open(&self.movie, &self.picture.options());
            let is_all = |symbol: acetate::Symbol<'_>| symbol.name.eq_ignore_ascii_case("all");
            document.is_ok_and(|document| document.movie().is_some_and(|movie| movie.symbols().any(is_all)))
        };
        match self.picture.play.symbol.as_deref() {
            Some("*") => true,
            Some(name) => name.eq_ignore_ascii_case("all") && !self.movie.is_dir() && !has_symbol_named_all(),
            None => false,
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
    if args.movie.is_dir() || args.wants_all_symbols() {
        return export_folder(args, folder_format);
    }
    let format = args.format.map_or_else(|| format_of(&args.output), Ok)?;
    let result = export_file(args, &args.movie, &args.output, format);
    if args.json { print_verdict(result, &args.movie, &args.output) } else { result }
}

fn print_verdict(result: Result<()>, movie: &Path, output: &Path) -> Result<()> {
    let verdict = Verdict::of(&result, &terminal::warnings());
    let printed = terminal::report(&terminal::harmless_json(&verdict.to_json(movie, output).to_string()));
    result.and(printed.map_err(Into::into))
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
    let export = if args.movie.is_dir() {
        ensure!(!args.wants_all_symbols(), Misuse("all symbols can be exported from one movie at a time".into()));
        FolderExport::find(&args.movie, &args.output, &options, sharing)?
    } else {
        let advice = "for all symbols, -o names a folder and --format the format";
        ensure!(args.output.is_dir() || format_of(&args.output).is_err(), Misuse(advice.into()));
        FolderExport::of_symbols(&args.movie, &args.output, &options, sharing)?
    };
    let bar = terminal::progress_bar(export.file_count() as u64, "files");
    export.run(&this_command_for, |task, outcome| {
        let mut line = outcome.verdict.to_json(&task.movie, &task.output);
        line["skipped"] = outcome.was_skipped.into();
        if let Some(id) = task.symbol {
            line["symbol"] = id.into();
        }
        bar.suspend(|| terminal::report(&terminal::harmless_json(&line.to_string())))?;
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
    command.args(assignment.symbol.map(|id| format!("--assigned-symbol={id}")));
    // The dot keeps a name that starts with a hyphen from being taken for a flag.
    command.arg("--assigned").arg(Path::new(".").join(assignment.movie)).arg(assignment.output);
    command.args(after);
    Ok(command)
}
