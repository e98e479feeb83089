//! The export of one file.

use std::io::Write;
use std::ops::RangeInclusive;
use std::path::Path;
use std::sync::mpsc;

use acetate_playback::{Document, Options, PendingFile, Pixmap, Playback, ensure_distinct, span};
use anyhow::{Result, ensure};

use crate::encode::{self, Encoder, VideoSpec};
use crate::{ExportOptions, Format, OptionsError, Progress, thumbnail};

/// How many frames may wait for the encoder, which bounds the memory of an export of any length.
const FRAMES_IN_FLIGHT: usize = 3;

/// Where an export goes.
pub enum Destination<'a> {
    /// A file, or the name that a sequence or a sprite sheet makes its own from.
    File(&'a Path),
    /// Such as a pipe, which takes only [`Format::Y4m`].
    Stream(Box<dyn Write + Send>),
}

/// Exports a movie or a scene file. `progress` hears of the start of encoding and of each frame, on any thread.
pub fn export_file(
    movie: &Path,
    output: Destination<'_>,
    options: &ExportOptions,
    progress: impl FnMut(Progress) + Send,
) -> Result<()> {
    options.check()?;
    match output {
        Destination::File(path) => ensure_distinct(movie, path)?,
        Destination::Stream(_) => ensure!(options.format == Format::Y4m, OptionsError::NeedsFile),
    }
    let mut playback_options = options.playback.clone();
    playback_options.steady_rate = true;
    playback_options.transparent |= options.format == Format::Sheet;
    playback_options.force_play |= options.format == Format::Thumbnail;
    let document = Document::open(movie, &playback_options)?;
    let has_frames = document.movie().is_none_or(|movie| movie.frame_count() > 0);
    ensure!(has_frames, "{}: not one frame of it is whole", movie.display());
    let ticks = span::resolve(&document, options.from.as_ref(), options.to.as_ref())?;

    let is_framed = options.off_stage || playback_options.symbol.is_some();
    let mut playback = if is_framed { document.start_framed(*ticks.end())? } else { document.start()? };
    if let Some(player) = playback.player_mut() {
        player.set_cropping(!is_framed);
    }
    let files = match (options.format, output) {
        (Format::Wav, Destination::File(path)) => {
            vec![PendingFile::written(path, |file| encode::write_wav(&mut playback, &ticks, file).map(drop))?]
        }
        (Format::Thumbnail, Destination::File(path)) => vec![thumbnail::write(&mut playback, &ticks, options, path)?],
        (format, output) => {
            let canvas = Pixmap::new(playback.size.0, playback.size.1)?;
            let spec = VideoSpec::new(&playback, ticks.clone(), playback_options.transparent);
            let encoder = encode::start(format, &spec, output, &document)?;
            render_into(encoder, &mut playback, canvas, ticks, &playback_options, progress)?
        }
    };
    if let Some(note) = span::waiting_note(&playback) {
        log::warn!("{note}");
    }
    playback_options.cancel.check()?;
    files.into_iter().try_for_each(PendingFile::commit)
}

/// Draws on this thread while another encodes, and hands its pixmaps back to be filled again.
fn render_into(
    mut encoder: Box<dyn Encoder>,
    playback: &mut Playback,
    mut canvas: Pixmap,
    ticks: RangeInclusive<u64>,
    options: &Options,
    mut progress: impl FnMut(Progress) + Send,
) -> Result<Vec<PendingFile>> {
    let total = ticks.end() - ticks.start() + 1;
    progress(Progress { done: 0, total });
    let mut renderer = options.renderer();
    let (drawn, to_encode) = mpsc::sync_channel::<Pixmap>(FRAMES_IN_FLIGHT - 1);
    let (encoded, spares) = mpsc::channel();
    let encode = || -> Result<()> {
        for (frame, done) in to_encode.into_iter().zip(1..) {
            encoder.add(&frame)?;
            progress(Progress { done, total });
            // Once the drawing is over, no spare is wanted.
            let _ = encoded.send(frame);
        }
        Ok(())
    };
    // It takes the sender, whose end tells the encoder that no more frames are coming.
    let mut draw = |drawn: mpsc::SyncSender<Pixmap>| -> Result<()> {
        for tick in ticks.clone() {
            playback.run_to(tick)?;
            renderer.update(playback.content(), &mut canvas.canvas()?)?;
            let mut frame = spares.try_recv().ok();
            canvas.keep_in(&mut frame);
            if frame.is_some_and(|frame| drawn.send(frame).is_err()) {
                break;
            }
        }
        Ok(())
    };
    std::thread::scope(|scope| {
        let encoding = scope.spawn(encode);
        let drawing = draw(drawn);
        let encoding = encoding.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic));
        // Ctrl-C reaches ffmpeg too, whose complaint would hide the cause.
        options.cancel.check().and(drawing).and(encoding)
    })?;
    encoder.finish()
}
