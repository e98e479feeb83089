//! `acetate explain`, and `acetate render --dump-groups`.

use std::io::Write;
use std::path::{Path, PathBuf};

use acetate::Renderer;
use acetate_playback::{Document, PendingFile, printable};
use acetate_regress::{GroupRecord, Snapshot, Step, encode_png};
use anyhow::{Context, Result, ensure};
use serde_json::{Value, json};

use crate::flags::PictureArgs;
use crate::terminal::Misuse;

/// How many pixels of group pictures are held at once, three times over.
const DUMPED_AT_ONCE: u64 = 1 << 24;

/// Print each draw and blend that made one pixel
#[derive(clap::Args)]
#[command(after_help = "Example:\n  acetate explain assets/demo.swf --frame 40 --pixel 400,200")]
pub struct Args {
    /// The SWF file, or a scene file (.toml)
    movie: PathBuf,
    /// The pixel's column and row, counted from 0
    #[arg(long, value_name = "X,Y", value_parser = parse_pixel)]
    pixel: (u16, u16),
    /// The picture after this many ticks
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u64).range(1..))]
    frame: u64,
    /// Print JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    picture: PictureArgs,
}

fn parse_pixel(text: &str) -> Result<(u16, u16)> {
    let pixel = text.split_once(',').and_then(|(x, y)| x.trim().parse().ok().zip(y.trim().parse().ok()));
    pixel.context("expected a column and a row, such as 120,80")
}

pub fn run(args: &Args) -> Result<()> {
    let playback = Document::open(&args.movie, &args.picture.options())?.at_tick(args.frame)?;
    let (x, y) = args.pixel;
    let (width, height) = playback.size;
    let is_inside = u32::from(x) < width && u32::from(y) < height;
    ensure!(is_inside, Misuse(format!("the pixel {x},{y} lies outside the picture of {width}×{height}")));
    let snapshot = Snapshot::new(playback.content(), playback.size, args.picture.draw.equations)?;
    let history = snapshot.history(&mut args.picture.options().renderer(), (x.into(), y.into()))?;
    let mut out = std::io::stdout().lock();
    if args.json {
        return Ok(writeln!(
            out,
            "{:#}",
            json!({ "pixel": [x, y], "history": Value::from_iter(history.iter().map(as_json)) })
        )?);
    }
    writeln!(out, "{:19}{:19}{:19}step (colours are premultiplied RGBA)", "source", "destination", "result")?;
    for step in &history {
        let colors: String = step.colors.iter().map(|[r, g, b, a]| format!("{r:3} {g:3} {b:3} {a:3}    ")).collect();
        writeln!(out, "{colors}{}{} {}", "  ".repeat(step.nesting as usize), step.verb(), printable(&step.path))?;
    }
    Ok(())
}

fn as_json(step: &Step) -> Value {
    let [source, destination, result] = step.colors;
    json!({
        "action": format!("{:?}", step.action).to_lowercase(),
        "path": step.path,
        "buffer": step.buffer,
        "mode": step.mode.to_string(),
        "samples": step.samples,
        "source": source,
        "destination": destination,
        "result": result,
    })
}

/// Writes each group's three pictures, and `groups.json`, which tells whose they are.
pub fn dump_groups(snapshot: &Snapshot, renderer: &mut Renderer, folder: &Path) -> Result<()> {
    std::fs::create_dir_all(folder).with_context(|| format!("cannot make {}", folder.display()))?;
    let groups = snapshot.groups(renderer, |_| false)?;
    let file_name = |index: usize, part: &str| {
        let path = snapshot.path(groups[index].node);
        let name = path.rsplit('/').next().unwrap_or_default().chars().filter(char::is_ascii_alphanumeric).take(40);
        format!("{:03}-{}-{part}.png", index + 1, String::from_iter(name))
    };
    let mut files = Vec::new();
    let mut start = 0;
    while start < groups.len() {
        let mut pixels = 0;
        let fits = |group: &&GroupRecord| {
            pixels += u64::from(group.bounds.width()) * u64::from(group.bounds.height());
            pixels <= DUMPED_AT_ONCE
        };
        let batch = start..start + groups[start..].iter().take_while(fits).count().max(1);
        let nodes: std::collections::HashSet<_> = groups[batch.clone()].iter().map(|group| group.node).collect();
        let kept = snapshot.groups(renderer, |node| nodes.contains(&node))?;
        for (index, group) in kept.iter().enumerate().take(batch.end).skip(batch.start) {
            for (part, buffer) in [("source", &group.source), ("backdrop", &group.backdrop), ("result", &group.result)]
            {
                let image = buffer.image.as_ref().context("the renderer kept no picture")?;
                files.push(PendingFile::of_bytes(&folder.join(file_name(index, part)), &encode_png(image)?)?);
            }
        }
        start = batch.end;
    }
    let entry = |(index, group): (usize, &GroupRecord)| {
        let [source, backdrop, result] = ["source", "backdrop", "result"].map(|part| file_name(index, part));
        let path = snapshot.path(group.node);
        let mode = group.mode.to_string();
        let x = group.bounds.left;
        let y = group.bounds.top;
        json!({ "path": path, "mode": mode, "x": x, "y": y, "source": source, "backdrop": backdrop, "result": result })
    };
    let index = format!("{:#}\n", Value::from_iter(groups.iter().enumerate().map(entry)));
    files.push(PendingFile::of_bytes(&folder.join("groups.json"), index.as_bytes())?);
    files.into_iter().try_for_each(PendingFile::commit)
}
