//! `acetate info`.

use std::io::Write;
use std::path::PathBuf;

use acetate::{BlendMode, Color, Matrix, Movie, TreeEntry};
use acetate_playback::{Document, printable};
use anyhow::Result;
use serde_json::{Value, json};

use crate::flags::PlayArgs;

/// Describe a movie: its header, labels and symbols, what it uses and what will not play
#[derive(clap::Args)]
#[command(after_help = "Example:\n  acetate info movie.swf --tree --frame 30")]
pub struct Args {
    /// The SWF file, or a scene file (.toml)
    movie: PathBuf,
    /// Print JSON
    #[arg(long)]
    json: bool,
    /// Also print the display list, with its groups marked
    #[arg(long)]
    tree: bool,
    /// The display list after this many ticks
    #[arg(long, value_name = "N", requires = "tree", default_value_t = 1, value_parser = clap::value_parser!(u64).range(1..))]
    frame: u64,
    #[command(flatten)]
    play: PlayArgs,
}

pub fn run(args: &Args) -> Result<()> {
    // What would be warned about is part of the description.
    crate::terminal::be_quiet();
    let document = Document::open(&args.movie, &args.play.options())?;
    let mut tree = None;
    if args.tree {
        let mut playback = document.start()?;
        playback.run_to(args.frame)?;
        tree = Some(playback.tree());
    }
    let mut out = std::io::BufWriter::new(std::io::stdout().lock());
    if args.json {
        writeln!(out, "{}", crate::terminal::harmless_json(&format!("{:#}", as_json(&document, tree.as_deref()))))?;
    } else {
        match document.movie() {
            Some(movie) => print_summary(movie, &mut out)?,
            None => {
                writeln!(out, "Format       a scene file\nStage        {}×{}", document.size().0, document.size().1)?
            }
        }
        if let Some(tree) = tree {
            writeln!(out, "\nDisplay list after tick {}:", args.frame)?;
            tree.iter().try_for_each(|entry| writeln!(out, "{}", printable(&tree_line(entry))))?;
        }
    }
    Ok(out.flush()?)
}

fn hex(Color { r, g, b, .. }: Color) -> String {
    format!("#{r:02x}{g:02x}{b:02x}")
}

fn mode_names(movie: &Movie) -> Vec<String> {
    movie.blend_modes().iter().map(BlendMode::to_string).collect()
}

fn print_summary(movie: &Movie, out: &mut impl Write) -> Result<()> {
    let (width, height) = movie.size();
    let frames = movie.frame_count();
    let rate = movie.frame_rate();
    let seconds = f64::from(frames) / rate;
    let in_one_line = |names: String| if names.is_empty() { Vec::new() } else { vec![names] };
    let format = match movie.version() {
        0 if acetate::internal::is_video_file(movie) => "a video".into(),
        0 => "a picture".into(),
        version => format!("SWF {version}"),
    };
    let rows = [
        ("Format", vec![format]),
        ("Stage", vec![format!("{width}×{height}, {}", hex(movie.background()))]),
        ("Frames", vec![format!("{frames} at {} a second ({seconds:.1} s)", (rate * 100.0).round() / 100.0)]),
        ("Sound", vec![if movie.has_sound() { "yes" } else { "none" }.into()]),
        ("Labels", movie.labels().map(|(name, frame)| format!("{name} (frame {frame})")).collect()),
        ("Symbols", movie.symbols().map(|symbol| format!("{} ({})", symbol.name, symbol.kind)).collect()),
        ("Blend modes", in_one_line(mode_names(movie).join(", "))),
        ("Filters", in_one_line(movie.filters().join(", "))),
        ("Unsupported", movie.unsupported().into_iter().map(String::from).collect()),
        ("Idle classes", movie.unsupported_classes().into_iter().map(String::from).collect()),
        ("Damage", movie.damage()),
    ];
    for (title, lines) in rows {
        writeln!(out, "{title:13}{}", lines.first().map_or("none".into(), |line| printable(line)))?;
        lines.iter().skip(1).try_for_each(|line| writeln!(out, "{:13}{}", "", printable(line)))?;
    }
    Ok(())
}

fn tree_line(entry: &TreeEntry) -> String {
    let mut words = vec![format!("{}{} {}", "  ".repeat(entry.nesting as usize), entry.depth, entry.kind)];
    words.extend((!entry.name.is_empty()).then(|| format!("\"{}\"", entry.name)));
    words.extend(entry.playhead.filter(|playhead| playhead.frame_count > 1).map(|playhead| {
        format!("frame {}/{}{}", playhead.frame, playhead.frame_count, if playhead.playing { "" } else { " stopped" })
    }));
    let Matrix { tx, ty, .. } = entry.matrix;
    words.extend((tx != 0.0 || ty != 0.0).then(|| format!("at {tx:.2}, {ty:.2}")));
    words.extend((!entry.visible).then(|| "[hidden]".into()));
    words.extend(entry.is_mask.then(|| "[mask]".into()));
    let filters: String = entry.filters.iter().map(|name| format!(", {name}")).collect();
    words.extend(entry.is_group.then(|| format!("[group: {}{filters}]", entry.blend_mode)));
    words.join(" ")
}

fn as_json(document: &Document, tree: Option<&[TreeEntry]>) -> Value {
    let mut info = document
        .movie()
        .map_or_else(|| json!({ "width": document.size().0, "height": document.size().1 }), movie_as_json);
    if let Some(tree) = tree {
        info["tree"] = tree.iter().map(entry_as_json).collect();
    }
    info
}

fn movie_as_json(movie: &Movie) -> Value {
    json!({
        "version": movie.version(),
        "width": movie.size().0,
        "height": movie.size().1,
        "background": hex(movie.background()),
        "frame_rate": movie.frame_rate(),
        "frame_count": movie.frame_count(),
        "has_sound": movie.has_sound(),
        "labels": Value::from_iter(movie.labels().map(|(name, frame)| json!({ "name": name, "frame": frame }))),
        "symbols": Value::from_iter(movie.symbols().map(|symbol| json!({ "name": symbol.name, "kind": symbol.kind }))),
        "blend_modes": mode_names(movie),
        "filters": movie.filters(),
        "unsupported": movie.unsupported(),
        "unsupported_classes": movie.unsupported_classes(),
        "damage": movie.damage(),
    })
}

fn entry_as_json(entry: &TreeEntry) -> Value {
    let Matrix { a, b, c, d, tx, ty } = entry.matrix;
    json!({
        "nesting": entry.nesting,
        "depth": entry.depth,
        "kind": entry.kind,
        "name": entry.name,
        "matrix": [a, b, c, d, tx, ty],
        "visible": entry.visible,
        "blend_mode": entry.blend_mode.to_string(),
        "filters": entry.filters,
        "is_group": entry.is_group,
        "is_mask": entry.is_mask,
        "frame": entry.playhead.map(|playhead| playhead.frame),
        "frame_count": entry.playhead.map(|playhead| playhead.frame_count),
    })
}
