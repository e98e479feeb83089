//! The commands that check cases and explain pictures.

pub mod check;
pub mod explain;
pub mod new_case;
pub mod view;

use std::path::PathBuf;

use acetate::Drawable;
use acetate_regress::{Case, Playing};
use anyhow::{Context, Result};

use crate::flags::{DrawArgs, PictureArgs, PlayArgs, SizeArgs};
use crate::output::Draft;
use crate::show::{Show, Source};

/// A case's movie, with the flags that the case stands for.
fn open(case: &Case) -> Result<Source> {
    let input = case.input.as_ref().map(|input| case.folder.join(input));
    let args = PictureArgs {
        size: SizeArgs { size: case.size, ..SizeArgs::default() },
        draw: DrawArgs { quality: case.quality()?, equations: case.equations()?, threads: None },
        transparent: case.transparent,
        play: PlayArgs { force_play: case.force_play, input, ..PlayArgs::default() },
    };
    Source::open(&case.folder.join(&case.movie), &args)
}

fn start(case: &Case) -> Result<Box<dyn Playing>> {
    Ok(Box::new(open(case)?.start()?))
}

/// Writes all the files before it gives any its name.
fn write_together(files: Vec<(PathBuf, Vec<u8>)>) -> Result<()> {
    let draft = |(path, bytes): (PathBuf, Vec<u8>)| {
        let folder = path.with_file_name(".");
        std::fs::create_dir_all(path.with_file_name(""))
            .with_context(|| format!("cannot make {}", folder.display()))?;
        Draft::of_bytes(&path, &bytes)
    };
    files.into_iter().map(draft).collect::<Result<Vec<_>>>()?.into_iter().try_for_each(Draft::publish)
}

struct Transcript(String);

impl acetate::Host for Transcript {
    fn trace(&mut self, text: &str) {
        self.0.extend([text, "\n"]);
    }
}

impl Playing for Show {
    fn run_to(&mut self, tick: u64) -> Result<()> {
        Show::run_to(self, tick)
    }

    fn picture(&self) -> (&dyn Drawable, (u32, u32)) {
        (self.content(), self.size)
    }

    fn trace(&mut self, ticks: u64) -> Result<String> {
        self.player_mut().context("a scene file has no scripts to trace")?.set_host(Transcript(String::new()));
        while self.ticks() < ticks && !self.player().is_some_and(acetate::Player::wants_to_quit) {
            self.tick()?;
        }
        let transcript = self.player_mut().and_then(|player| player.host_mut());
        Ok(transcript.map(|Transcript(text)| std::mem::take(text)).unwrap_or_default())
    }
}
