//! `acetate render`.

use std::path::PathBuf;

use acetate_playback::{Document, PictureCheck, Pixmap};
use anyhow::{Result, ensure};

use crate::flags::PictureArgs;
use crate::terminal::Misuse;

/// Write one frame as a PNG
#[derive(clap::Args)]
#[command(after_help = "Example:\n  acetate render movie.swf -o still.png --frame 120 --width 1920")]
pub struct Args {
    /// The SWF file, or a scene file (.toml)
    movie: PathBuf,
    /// The PNG file to write, or - for standard output
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
    /// The picture after this many ticks; 1 is the first frame
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u64).range(1..))]
    frame: u64,
    /// Also write each blend group's source, backdrop and result into this folder
    #[arg(long, value_name = "FOLDER")]
    dump_groups: Option<PathBuf>,
    #[command(flatten)]
    picture: PictureArgs,
}

pub fn run(args: &Args) -> Result<()> {
    let is_png = args.output.extension().is_none_or(|extension| extension.eq_ignore_ascii_case("png"));
    let advice = "render writes PNG, and export has other formats";
    ensure!(is_png, Misuse(format!("{} does not end in .png: {advice}", args.output.display())));
    let mut playback = Document::open(&args.movie, &args.picture.options())?.at_tick(args.frame)?;
    let mut picture = Pixmap::new(playback.size.0, playback.size.1)?;
    let mut renderer = args.picture.options().renderer();
    renderer.render(playback.content(), &mut picture.canvas()?)?;
    PictureCheck::new(&args.picture.options()).inspect(&mut playback)?;
    if let Some(folder) = &args.dump_groups {
        let snapshot = acetate_regress::Snapshot::new(playback.content(), playback.size, args.picture.draw.equations)?;
        crate::regress::explain::dump_groups(&snapshot, &mut renderer, folder)?;
    }
    match args.output.as_os_str() == "-" {
        true => picture.write_png(std::io::stdout().lock(), png::Compression::Balanced),
        false => picture.save_png(&args.output),
    }
}
