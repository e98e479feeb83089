//! The video decoders against ffmpeg's, each on one thread, from packets to planes.

use std::hint::black_box;
use std::path::Path;
use std::process::Command;
use std::time::Duration;

use acetate_author::Flv;
use acetate_video::{Deblocking, Media, Playhead, Track};
use anyhow::{Context, Result, anyhow, ensure};

use crate::{milliseconds, timed};

/// Each decoder's best time in so many runs counts.
const RUNS: usize = 7;
const PATTERN: &str = "testsrc2=size=640x360:rate=30:duration=10,noise=alls=6:allf=t";
const ENCODERS: [(&str, &str); 3] =
    [("H.263", "-c:v flv -q:v 5 -g 60"), ("Screen Video", "-c:v flashsv -t 2"), ("H.264", "-c:v libx264 -preset fast")];

pub fn report(files: &[String]) -> Result<()> {
    let folder = tempfile::tempdir()?;
    let clip = folder.path().join("clip.flv");
    println!("| Clip | Frames | Acetate | ffmpeg | Times ffmpeg's time |\n|---|---|---|---|---|");
    for file in files {
        let bytes = std::fs::read(file).with_context(|| file.clone())?;
        std::fs::write(&clip, if Media::recognises(&bytes) { bytes } else { Flv::from_movie(&bytes).finish() })?;
        race(&Path::new(file).file_stem().unwrap_or_default().to_string_lossy(), &clip)?;
    }
    if files.is_empty() {
        for (name, encoder) in ENCODERS {
            run(ffmpeg().args(["-f", "lavfi", "-i", PATTERN]).args(encoder.split(' ')).arg(&clip))?;
            race(name, &clip)?;
        }
    }
    Ok(())
}

fn race(name: &str, clip: &Path) -> Result<()> {
    let media = Media::read(&std::fs::read(clip)?.into(), usize::MAX).map_err(|reason| anyhow!(reason))?;
    let track = media.video.context("there is no video")?;
    let mut ours = Duration::MAX;
    let mut theirs = Duration::MAX;
    for _ in 0..RUNS {
        let (decoded, time) = timed(|| decode(&track));
        decoded?;
        ours = ours.min(time);
        theirs = theirs.min(ffmpeg_time(clip)?);
    }
    let frames = track.packets().len();
    let ratio = ours.div_duration_f64(theirs);
    println!("| {name} | {frames} | {:.0} ms | {:.0} ms | {ratio:.1} |", milliseconds(ours), milliseconds(theirs));
    Ok(())
}

fn decode(track: &Track) -> Result<()> {
    let mut playhead = Playhead::new(u64::MAX);
    for time in track.times() {
        playhead.seek(track, time)?;
        black_box(playhead.frame(track, Deblocking::Off));
    }
    Ok(())
}

/// By its own clock, which leaves out starting the program and opening the file.
fn ffmpeg_time(clip: &Path) -> Result<Duration> {
    let log = run(ffmpeg().args(["-benchmark", "-threads", "1", "-i"]).arg(clip).args(["-an", "-f", "null", "-"]))?;
    let seconds = log.split_whitespace().find_map(|word| word.strip_prefix("rtime=")?.strip_suffix('s'));
    Ok(Duration::from_secs_f64(seconds.context("ffmpeg gave no time")?.parse()?))
}

fn ffmpeg() -> Command {
    let mut command = Command::new("ffmpeg");
    command.args(["-hide_banner", "-nostdin", "-y"]);
    command
}

/// Returns its log.
fn run(command: &mut Command) -> Result<String> {
    let output = command.output().context("cannot run ffmpeg")?;
    let log = String::from_utf8_lossy(&output.stderr).into_owned();
    ensure!(output.status.success(), "ffmpeg failed:\n{log}");
    Ok(log)
}
