//! The export of one file.

use std::io::Write;
use std::num::NonZeroUsize;
use std::ops::RangeInclusive;
use std::path::Path;

use acetate::Rect;
use acetate_playback::span::{self, Span};
use acetate_playback::{Document, PendingFile, Pixmap, Playback};
use anyhow::{Result, ensure};

use crate::damage::Damage;
use crate::encode::{self, Pipeline, Source, VideoSpec};
use crate::painter::Painter;
use crate::schedule::Schedule;
use crate::{ExportOptions, Format, OptionsError, Progress, sheet, thumbnail, unfinished};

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
    ensure!(matches!(output, Destination::File(_)) || options.format == Format::Y4m, OptionsError::NeedsFile);
    let document = open(movie, options)?;
    let span = match &options.label {
        Some(label) => Span::of_label(&document, label)?,
        None => Span { ticks: span::resolve(&document, options.from.as_ref(), options.to.as_ref())?, document },
    };
    let files = match (options.format, output) {
        (Format::Sheet, Destination::File(path)) => sheet::write(&span, options, path, progress)?,
        (_, output) => write(&span, options, output, progress)?,
    };
    options.playback.cancel.check()?;
    PendingFile::commit_all(files)
}

fn open(movie: &Path, options: &ExportOptions) -> Result<Document> {
    let mut playback = options.playback.clone();
    playback.steady_rate = true;
    playback.transparent |= options.format == Format::Sheet && playback.background.is_none();
    playback.force_play |= options.format == Format::Thumbnail;
    let document = Document::open(movie, &playback)?;
    let has_frames = document.movie().is_none_or(|movie| movie.frame_count() > 0);
    ensure!(has_frames, "{}: not one frame of it is whole", movie.display());
    Ok(document)
}

/// What the pictures of a span show in place of the stage, if anything.
pub(crate) fn region_of(span: &Span, options: &ExportOptions) -> Result<Option<Rect>> {
    let is_framed = options.off_stage || options.playback.symbol.is_some();
    if is_framed { span.document.painted_region(*span.ticks.end()) } else { Ok(None) }
}

pub(crate) fn start(span: &Span, region: Option<Rect>) -> Result<Playback> {
    let mut playback = span.document.start_showing(region)?;
    if let Some(player) = playback.player_mut() {
        player.set_cropping(region.is_none());
    }
    Ok(playback)
}

fn write(
    span: &Span,
    options: &ExportOptions,
    output: Destination<'_>,
    mut progress: impl FnMut(Progress) + Send,
) -> Result<Vec<PendingFile>> {
    let played = span.document.options();
    let mut playback = start(span, region_of(span, options)?)?;
    let files = match (options.format, output) {
        (Format::Wav, Destination::File(path)) => {
            vec![PendingFile::written(path, |file| encode::write_wav(&mut playback, &span.ticks, file).map(drop))?]
        }
        (Format::Thumbnail, Destination::File(path)) => {
            return Ok(vec![thumbnail::write(&mut playback, span, options, path)?]);
        }
        (_, output) => {
            let mut painter = Painter::new(playback.size, played)?;
            let schedule = Schedule::new(span.ticks.clone(), playback.frame_rate(), options.frame_rate);
            let spec = VideoSpec::new(playback.size, schedule.clone(), played.transparent);
            let source =
                &mut Frames { playback: &mut playback, painter: &mut painter, numbers: schedule.numbers(), schedule };
            let threads =
                played.threads.and_then(NonZeroUsize::new).or_else(|| std::thread::available_parallelism().ok());
            let threads = threads.map_or(1, NonZeroUsize::get);
            let pipeline = Pipeline { spec: &spec, source, threads, cancel: &played.cancel, progress: &mut progress };
            let files = encode::write_frames(pipeline, options, output, &span.document)?;
            painter.warn_if_blank();
            files
        }
    };
    warn_of_what_is_left(&mut playback, span, options)?;
    Ok(files)
}

/// Plays on past the end of a span that has been exported, and warns if the movie had more to give.
pub(crate) fn warn_of_what_is_left(playback: &mut Playback, span: &Span, options: &ExportOptions) -> Result<()> {
    if options.label.is_some() {
        return Ok(());
    }
    let end = *span.ticks.end();
    playback.run_to(end)?;
    if let Some(note) = span::waiting_note(playback) {
        log::warn!("{note}");
    } else if options.to.is_none() {
        let has_sound = options.format == Format::Wav || (options.format.needs_ffmpeg() && !options.no_sound);
        let advice = "--to sets the length, as in --to 30s";
        if has_sound && unfinished::sound_goes_on(playback)? {
            log::warn!("the timelines end at tick {end}, but the sound goes on; {advice}");
        }
        if options.format != Format::Wav && unfinished::scripts_go_on(playback, span.document.options())? {
            log::warn!("the timelines end at tick {end}, but scripts still move the picture; {advice}");
        }
    }
    Ok(())
}

/// The frames of a schedule, each drawn when it is asked for.
struct Frames<'a> {
    playback: &'a mut Playback,
    painter: &'a mut Painter,
    schedule: Schedule,
    numbers: RangeInclusive<u64>,
}

impl Source for Frames<'_> {
    fn next_frame(&mut self) -> Result<Option<(&Pixmap, &Damage)>> {
        let Some(number) = self.numbers.next() else { return Ok(None) };
        self.painter.paint(self.playback, self.schedule.tick_of(number))?;
        Ok(Some(self.painter.frame()))
    }
}
