//! The export of one file.

use std::ops::RangeInclusive;
use std::path::Path;
use std::sync::mpsc;

use anyhow::{Result, ensure};

use super::encode::{self, Encoder, Reel};
use super::{Args, Format, thumbnail};
use crate::output::{Draft, ensure_distinct};
use crate::picture::Picture;
use crate::show::{Show, Source};
use crate::terminal::Misuse;
use crate::{interrupt, span};

/// How many frames may wait for the encoder, which bounds the memory of an export of any length.
const FRAMES_IN_FLIGHT: usize = 3;

pub fn run(args: &Args, movie: &Path, output: &Path, format: Format) -> Result<()> {
    format.check(args.picture.transparent)?;
    let is_stdout = output.as_os_str() == "-";
    ensure!(!is_stdout || (format == Format::Y4m && !args.json), Misuse("only Y4M goes to standard output".into()));
    ensure_distinct(movie, output)?;
    let mut picture_args = args.picture.clone();
    picture_args.transparent |= format == Format::Sheet;
    picture_args.play.force_play |= format == Format::Thumbnail;
    let source = Source::open(movie, &picture_args)?;
    ensure!(
        source.movie().is_none_or(|movie| movie.frame_count() > 0),
        "{}: not one frame of it is whole",
        movie.display()
    );
    let ticks = span::resolve(&source, args.from.as_ref(), args.to.as_ref())?;

    let is_framed = args.off_stage || args.picture.play.symbol.is_some();
    let mut show = if is_framed { source.start_framed(*ticks.end())? } else { source.start()? };
    if let Some(player) = show.player_mut() {
        player.set_cropping(!is_framed);
    }
    let drafts = match format {
        Format::Wav => vec![Draft::written(output, |file| encode::write_wav(&mut show, &ticks, file).map(drop))?],
        Format::Thumbnail => vec![thumbnail::draft(&mut show, &ticks, args, output)?],
        _ => {
            let canvas = Picture::new(show.size.0, show.size.1)?;
            let reel = Reel::new(&show, ticks.clone(), picture_args.transparent);
            render_into(encode::start(format, &reel, output, &source)?, &mut show, canvas, ticks, args)?
        }
    };
    if let Some(note) = span::waiting_note(&show) {
        log::warn!("{note}");
    }
    interrupt::check()?;
    drafts.into_iter().try_for_each(Draft::publish)
}

/// Draws on this thread while another encodes.
fn render_into(
    mut encoder: Box<dyn Encoder>,
    show: &mut Show,
    mut canvas: Picture,
    ticks: RangeInclusive<u64>,
    args: &Args,
) -> Result<Vec<Draft>> {
    let progress = crate::terminal::progress_bar(ticks.end() - ticks.start() + 1, "frames");
    let mut renderer = args.picture.draw.renderer();
    let (drawn, to_encode) = mpsc::sync_channel::<Picture>(FRAMES_IN_FLIGHT - 1);
    let (encoded, spares) = mpsc::channel();
    let (drawing, encoding) = std::thread::scope(|scope| {
        let encoding = scope.spawn(|| -> Result<()> {
            for picture in to_encode {
                encoder.add(&picture)?;
                progress.inc(1);
                let _ = encoded.send(picture);
            }
            Ok(())
        });
        let draw = move || -> Result<()> {
            for tick in ticks {
                show.run_to(tick)?;
                renderer.update(show.content(), &mut canvas.canvas()?)?;
                let refill = |mut spare: Picture| {
                    spare.pixels.copy_from_slice(&canvas.pixels);
                    spare
                };
                if drawn.send(spares.try_recv().map_or_else(|_| canvas.clone(), refill)).is_err() {
                    break;
                }
            }
            Ok(())
        };
        (draw(), encoding.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
    });
    // Ctrl-C reaches ffmpeg too, whose complaint would hide the cause.
    interrupt::check().and(drawing).and(encoding)?;
    encoder.finish()
}
