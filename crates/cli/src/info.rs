//! `acetate info`.

use std::io::Write;
use std::path::{Path, PathBuf};

use acetate::{BlendMode, Color, Matrix, Movie, TreeEntry};
use acetate_extract::{ExternalFile, FontSource, Preflight, UsedFont};
use acetate_playback::{Document, names, printable, saves};
use anyhow::{Result, ensure};
use serde_json::{Value, json};

use crate::flags::PlayArgs;
use crate::terminal;

const EXAMPLES: &str = "Examples:
  acetate info movie.swf --tree --frame 30
  acetate info archive/ --strict --json > preflight.jsonl";

/// Describe movies: their headers, labels and symbols, what they need and what will not play
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// SWF files, scene files (.toml), or folders to search for movies
    #[arg(required = true)]
    movies: Vec<PathBuf>,
    /// Print JSON; for several files, a line for each
    #[arg(long)]
    json: bool,
    /// Fail if a movie is damaged, uses anything unsupported, or lacks a font or a file
    #[arg(long)]
    strict: bool,
    /// Also print the display list, with its groups marked
    #[arg(long)]
    tree: bool,
    /// The display list after this many ticks
    #[arg(long, value_name = "N", requires = "tree", default_value_t = 1, value_parser = clap::value_parser!(u64).range(1..))]
    frame: u64,
    #[command(flatten)]
    play: PlayArgs,
}

/// All that is printed about one file.
struct Description {
    document: Document,
    /// None for a scene file.
    preflight: Option<Preflight>,
    tree: Option<Vec<TreeEntry>>,
}

pub fn run(args: &Args) -> Result<()> {
    // What would be warned about is part of the description.
    terminal::be_quiet();
    if let [path] = &args.movies[..]
        && !path.is_dir()
    {
        let description = Description::new(path, args)?;
        terminal::report(&if args.json {
            terminal::harmless_json(&format!("{:#}", description.to_json()))
        } else {
            description.to_text(args)?
        })?;
        let problems = description.problems();
        ensure!(!args.strict || problems.is_empty(), "{}: {}", path.display(), problems.join("; "));
        return Ok(());
    }
    let expand =
        |path: &PathBuf| if path.is_dir() { names::movies_beneath(path).collect() } else { vec![path.clone()] };
    let paths: Vec<_> = args.movies.iter().flat_map(expand).collect();
    ensure!(!paths.is_empty(), "there is no .swf or .gfx file there");
    let mut failures = 0;
    for path in &paths {
        let description = Description::new(path, args);
        let fails = description.as_ref().map_or(true, |description| args.strict && !description.problems().is_empty());
        failures += usize::from(fails);
        terminal::report(&report_among_others(path, description, args)?)?;
    }
    ensure!(failures == 0, "{failures} of {} files failed", paths.len());
    Ok(())
}

fn report_among_others(path: &Path, description: Result<Description>, args: &Args) -> Result<String> {
    if args.json {
        let failure = |error| json!({ "file": path.to_string_lossy(), "error": format!("{error:#}") });
        return Ok(terminal::harmless_json(&description.map_or_else(failure, |it| it.to_json()).to_string()));
    }
    let text = match description {
        Ok(description) => description.to_text(args)?,
        Err(error) => format!("Error        {}", printable(&error.root_cause().to_string())),
    };
    Ok(format!("File         {}\n{text}\n", printable(&path.to_string_lossy())))
}

impl Description {
    fn new(path: &Path, args: &Args) -> Result<Self> {
        let document = Document::open(path, &args.play.options())?;
        let mut tree = None;
        if args.tree {
            let mut playback = document.start()?;
            playback.run_to(args.frame)?;
            tree = Some(playback.tree());
        }
        if let Some(movie) = document.movie().filter(|_| args.strict) {
            Preflight::check_artwork(movie);
        }
        Ok(Self { preflight: document.movie().map(|movie| Preflight::of(movie, path)), document, tree })
    }

    fn movie(&self) -> Option<(&Movie, &Preflight)> {
        self.document.movie().zip(self.preflight.as_ref())
    }

    /// Each reason why the movie may not play as it did.
    fn problems(&self) -> Vec<String> {
        let Some((movie, preflight)) = self.movie() else { return Vec::new() };
        let unsupported =
            movie.unsupported().into_iter().chain(movie.unsupported_classes()).chain(movie.unsupported_extensions());
        let fonts = preflight.fonts.iter().filter(|font| font.source == FontSource::Substituted);
        let files = preflight.files.iter().filter(|file| !file.is_found);
        let mut problems = movie.damage();
        problems.extend(unsupported.map(|feature| format!("not supported: {feature}")));
        problems.extend(fonts.map(|font| format!("missing font: {}", font.name)));
        problems.extend(files.map(|file| format!("missing file: {}", file.url)));
        problems
    }

    fn to_text(&self, args: &Args) -> Result<String> {
        let mut out = Vec::new();
        match self.movie() {
            Some((movie, preflight)) => print_summary(movie, preflight, &mut out)?,
            None => {
                let (width, height) = self.document.size();
                writeln!(out, "Format       a scene file\nStage        {width}×{height}")?;
            }
        }
        if let Some(folder) = saves::usual_folder(&self.document.path).filter(|folder| folder.is_dir()) {
            writeln!(out, "Saved games  {}", printable(&folder.to_string_lossy()))?;
        }
        if let Some(tree) = &self.tree {
            writeln!(out, "\nDisplay list after tick {}:", args.frame)?;
            tree.iter().try_for_each(|entry| writeln!(out, "{}", printable(&tree_line(entry))))?;
        }
        Ok(String::from_utf8_lossy(&out).trim_end().into())
    }

    fn to_json(&self) -> Value {
        let (width, height) = self.document.size();
        let mut info = self.movie().map_or_else(|| json!({ "width": width, "height": height }), movie_as_json);
        info["file"] = self.document.path.to_string_lossy().into();
        info["problems"] = self.problems().into();
        if let Some(tree) = &self.tree {
            info["tree"] = tree.iter().map(entry_as_json).collect();
        }
        info
    }
}

fn font_source(font: &UsedFont) -> &'static str {
    match font.source {
        FontSource::Embedded => "embedded",
        FontSource::Matched => "device",
        FontSource::Substituted => "missing",
    }
}

fn file_line(file: &ExternalFile) -> String {
    format!("{} ({})", file.url, if file.is_found { "found" } else { "missing" })
}

fn hex(Color { r, g, b, .. }: Color) -> String {
    format!("#{r:02x}{g:02x}{b:02x}")
}

fn mode_names(movie: &Movie) -> Vec<String> {
    movie.blend_modes().iter().map(BlendMode::to_string).collect()
}

fn print_summary(movie: &Movie, preflight: &Preflight, out: &mut impl Write) -> Result<()> {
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
    let scripts = preflight.action_script.map(|version| match version {
        1 => "ActionScript 1, or 2 without classes",
        2 => "ActionScript 2",
        _ => "ActionScript 3",
    });
    let extensions = movie.unsupported_extensions().into_iter().map(|name| format!("Scaleform's {name}"));
    let rows = [
        ("Format", vec![format]),
        ("Stage", vec![format!("{width}×{height}, {}", hex(movie.background()))]),
        ("Frames", vec![format!("{frames} at {} a second ({seconds:.1} s)", (rate * 100.0).round() / 100.0)]),
        ("Scripts", scripts.into_iter().map(String::from).collect()),
        ("Sound", vec![if movie.has_sound() { "yes" } else { "none" }.into()]),
        ("Labels", movie.labels().map(|(name, frame)| format!("{name} (frame {frame})")).collect()),
        ("Symbols", movie.symbols().map(|symbol| format!("{} ({})", symbol.name, symbol.kind)).collect()),
        ("Fonts", preflight.fonts.iter().map(|font| format!("{} ({})", font.name, font_source(font))).collect()),
        ("Other files", preflight.files.iter().map(file_line).collect()),
        ("Blend modes", in_one_line(mode_names(movie).join(", "))),
        ("Filters", in_one_line(movie.filters().join(", "))),
        ("Unsupported", movie.unsupported().into_iter().map(String::from).chain(extensions).collect()),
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

fn movie_as_json((movie, preflight): (&Movie, &Preflight)) -> Value {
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
        "action_script": preflight.action_script,
        "fonts": Value::from_iter(preflight.fonts.iter().map(|font| json!({ "name": font.name, "source": font_source(font) }))),
        "external_files": Value::from_iter(preflight.files.iter().map(|file| json!({ "url": file.url, "found": file.is_found }))),
        "blend_modes": mode_names(movie),
        "filters": movie.filters(),
        "unsupported": movie.unsupported(),
        "unsupported_classes": movie.unsupported_classes(),
        "unsupported_extensions": movie.unsupported_extensions(),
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
