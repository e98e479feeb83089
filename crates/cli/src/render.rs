//! `acetate render`.

use std::path::PathBuf;

use anyhow::{Result, ensure};

use crate::flags::PictureArgs;
use crate::picture::Picture;
use crate::show::Source;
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
    #[command(flatten)]
    picture: PictureArgs,
}

pub fn run(args: &Args) -> Result<()> {
    let is_png = args.output.extension().is_none_or(|extension| extension.eq_ignore_ascii_case("png"));
    let advice = "render writes PNG, and export has other formats";
    ensure!(is_png, Misuse(format!("{} does not end in .png: {advice}", args.output.display())));
    crate::output::ensure_distinct(&args.movie, &args.output)?;
    let source = Source::open(&args.movie, &args.picture)?;
    let is_symbol = args.picture.play.symbol.is_some();
    let mut show = if is_symbol { source.start_framed(args.frame)? } else { source.start()? };
    let mut picture = Picture::new(show.size.0, show.size.1)?;
    show.run_to(args.frame)?;
    args.picture.draw.renderer().render(show.content(), &mut picture.canvas()?)?;
    match args.output.as_os_str() == "-" {
        true => picture.write_png(std::io::stdout().lock(), png::Compression::Balanced),
        false => picture.save_png(&args.output),
    }
}
