//! `acetate extract`.

use std::path::PathBuf;

use acetate::MovieOptions;
use acetate_extract::Kind;
use acetate_playback::{Document, Options};
use anyhow::Result;
use clap::builder::{PossibleValuesParser, TypedValueParser};

const EXAMPLES: &str = "Examples:
  acetate extract game.swf -o assets/
  acetate extract game.swf -o hero/ --symbol Hero --only bitmaps,shapes";

/// Write a movie's bitmaps, sounds, videos, text and binary data as files, and its shapes as SVG
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The SWF file
    movie: PathBuf,
    /// The folder to write in, which gets a folder for each kind
    #[arg(short, long, value_name = "FOLDER")]
    output: PathBuf,
    /// Only these kinds
    #[arg(long, value_name = "KINDS", value_delimiter = ',', ignore_case = true, value_parser = kind_parser())]
    only: Vec<Kind>,
    /// Only this character, by its id or its name, and what it is made of [default: all]
    #[arg(long, value_name = "NAME|ID")]
    symbol: Option<String>,
    /// The encoding of text in files older than SWF 6, such as shift_jis [default: windows-1252]
    #[arg(long, value_name = "NAME", value_parser = crate::flags::parse_encoding)]
    encoding: Option<MovieOptions>,
}

fn kind_parser() -> impl TypedValueParser<Value = Kind> {
    let find =
        |name: String| Kind::ALL.into_iter().find(|kind| kind.name().eq_ignore_ascii_case(&name)).ok_or("no such kind");
    PossibleValuesParser::new(Kind::ALL.map(Kind::name)).try_map(find)
}

pub fn run(args: &Args) -> Result<()> {
    crate::interrupt::catch(|| {})?;
    let options = Options {
        movie: args.encoding.clone().unwrap_or_default(),
        cancel: crate::interrupt::cancel(),
        ..Options::default()
    };
    let document = Document::open(&args.movie, &options)?;
    let kinds = if args.only.is_empty() { &Kind::ALL[..] } else { &args.only };
    let counts = acetate_extract::extract(&document, &args.output, kinds, args.symbol.as_deref())?;
    if counts.is_empty() {
        log::warn!("there is nothing to extract");
    }
    for (kind, count) in counts {
        crate::terminal::report(&format!("{count:5} {}", kind.name()))?;
    }
    Ok(())
}
