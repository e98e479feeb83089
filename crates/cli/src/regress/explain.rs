//! `acetate explain`, and `acetate render --dump-groups`.

use std::io::Write;
use std::path::Path;

use acetate::Renderer;
use acetate_playback::{PendingFile, printable};
use acetate_regress::{GroupRecord, History, Snapshot, encode_png};
use anyhow::{Context, Result};
use serde_json::{Value, json};

use super::subject::{SubjectArgs, parse_pixel};

/// How many pixels of group pictures are held at once, three times over.
const DUMPED_AT_ONCE: u64 = 1 << 24;

/// Print each draw and blend that made one pixel, and the draws that were kept from it
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  acetate explain assets/demo.swf --frame 40 --pixel 400,200\n  acetate explain tests/cases/menu"
)]
pub struct Args {
    /// The pixel's column and row, counted from 0 [default for a case: its worst]
    #[arg(long, value_name = "X,Y", value_parser = parse_pixel)]
    pixel: Option<(u16, u16)>,
    /// Print JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    subject: SubjectArgs,
}

pub fn run(args: &Args) -> Result<()> {
    let subject = args.subject.open()?;
    let pixel @ (x, y) = subject.pixel(args.pixel)?;
    let history = subject.snapshot.history(&mut subject.side.options.renderer(), pixel)?;
    let expected = subject.expected_at(pixel)?;
    let blame = subject.verdict.as_ref().and_then(|verdict| verdict.blame.as_ref());
    let mut out = std::io::stdout().lock();
    if args.json {
        let mut story = history.to_json(pixel);
        story["frame"] = json!(subject.frame);
        story["expected"] = json!(expected);
        story["blame"] = json!(blame);
        return Ok(writeln!(out, "{story:#}")?);
    }
    if subject.case_file.is_some() {
        writeln!(out, "frame {}, pixel {x},{y}", subject.frame)?;
    }
    if let Some(blame) = blame {
        writeln!(out, "{}", printable(&blame.to_string()))?;
    }
    print_history(&history, expected, &mut out)
}

fn column([r, g, b, a]: [u8; 4]) -> String {
    format!("{r:3} {g:3} {b:3} {a:3}    ")
}

fn print_history(history: &History, expected: Option<[u8; 4]>, out: &mut impl Write) -> Result<()> {
    writeln!(out, "{:19}{:19}{:19}step (colours are premultiplied RGBA)", "source", "destination", "result")?;
    for step in &history.steps {
        let indent = "  ".repeat(step.nesting as usize);
        writeln!(out, "{}{indent}{} {}", step.colors.map(column).concat(), step.verb(), printable(&step.path))?;
    }
    if let Some(expected) = expected {
        writeln!(out, "{:38}{}expected", "", column(expected))?;
    }
    for rejection in &history.rejections {
        let words = printable(&format!("{}: {rejection}", rejection.path));
        writeln!(out, "{:57}rejected {words}", column(rejection.source))?;
    }
    Ok(())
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
