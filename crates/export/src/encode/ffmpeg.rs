//! MP4, WebM and MOV, through the ffmpeg program. The sound is mixed to a file first, and the
//! frames are then piped in.

use std::ffi::OsString;
use std::fs::File;
use std::io::{Read, Seek, Write};
use std::path::Path;
use std::process::{Child, Command, Stdio};

use acetate_playback::{Document, PendingFile, Pixmap, straight};
use anyhow::{Context, Result, anyhow};

use super::double_buffer::{self, Back, Front};
use super::{Encoder, VideoSpec, Writer};
use crate::damage::Damage;
use crate::{ExportOptions, Format, FrameRate};

const USUAL_QUALITY: u8 = 75;

/// Flash's colours are sRGB, which has BT.709's primaries and a curve of its own.
const FRAME_TAGS: &str = "setparams=colorspace=bt709:color_primaries=bt709:color_trc=iec61966-2-1:range=tv";
/// Some encoders take the tags from the frames, and others from the stream.
const STREAM_TAGS: &str = "-colorspace bt709 -color_primaries bt709 -color_trc iec61966-2-1 -color_range tv";

pub fn check() -> Result<()> {
    let advice = "MP4, WebM and MOV need the ffmpeg program, which could not be started: install it and put it on \
                  the PATH, or export .gif, .apng, .png, .y4m or .wav";
    Command::new("ffmpeg").arg("-version").stdin(Stdio::null()).output().map(drop).context(advice)
}

pub struct FfmpegEncoder {
    frames: Back<Pixmap>,
}

pub struct FfmpegWriter {
    process: Process,
    pending: PendingFile,
    _sound: Option<PendingFile>,
    frames: Front<Pixmap>,
    /// The last frame as it was piped, if the video is transparent.
    bled: Option<Vec<[u8; 4]>>,
}

struct Process {
    child: Child,
    messages: File,
}

impl Drop for Process {
    fn drop(&mut self) {
        let _ = self.child.kill().and_then(|()| self.child.wait());
    }
}

impl Process {
    fn wait(&mut self) -> Result<()> {
        let status = self.child.wait()?;
        if status.success() {
            return Ok(());
        }
        let mut messages = Vec::new();
        self.messages.rewind().and_then(|()| self.messages.read_to_end(&mut messages))?;
        let messages = String::from_utf8_lossy(&messages);
        Err(anyhow!("ffmpeg failed ({status}): {}", messages.lines().take(3).collect::<Vec<_>>().join("; ")))
    }
}

/// The pixel format, and the flags for the codecs and the container.
fn settings(format: Format, spec: &VideoSpec, quality: u8) -> (&'static str, String) {
    let rate_factor = |worst: f64, best: f64| (worst + (best - worst) * f64::from(quality) / 100.0).round();
    match format {
        Format::Webm => {
            let video = format!("-c:v libvpx-vp9 -crf {} -b:v 0 -cpu-used 5 -row-mt 1", rate_factor(55.0, 11.0));
            let pixel_format = if spec.transparent { "yuva420p" } else { "yuv420p" };
            (pixel_format, format!("{video} -auto-alt-ref 0 -c:a libopus -b:a 160k -f webm"))
        }
        Format::Mov => {
            let (pixel_format, profile) = match quality {
                _ if spec.transparent => ("yuva444p10le", "4444"),
                // With half the chroma, ffmpeg leaves an odd last column without any, and it comes out green.
                _ if spec.width % 2 == 1 => ("yuv444p10le", "4444"),
                ..25 => ("yuv422p10le", "proxy"),
                25..50 => ("yuv422p10le", "lt"),
                50..75 => ("yuv422p10le", "standard"),
                75.. => ("yuv422p10le", "hq"),
            };
            (pixel_format, format!("-c:v prores_ks -profile:v {profile} -c:a pcm_s16le -f mov"))
        }
        _ => {
            let video = format!("-c:v libx264 -preset veryfast -tune animation -crf {}", rate_factor(40.0, 9.0));
            ("yuv420p", format!("{video} -c:a aac -b:a 192k -movflags +faststart -f mp4"))
        }
    }
}

/// The sound as a WAV file beside `path`, unless the movie has none.
fn mix_sound(spec: &VideoSpec, path: &Path, document: &Document) -> Result<Option<PendingFile>> {
    let mut heard = false;
    let sound = PendingFile::written(path, |file| {
        super::write_wav(&mut document.start()?, &spec.schedule.ticks, file).map(|any| heard = any)
    })?;
    Ok((heard || document.movie().is_some_and(acetate::Movie::has_sound)).then_some(sound))
}

/// Without the prefix, ffmpeg would take a colon in the path for the end of a protocol.
fn file_url(pending: &PendingFile) -> OsString {
    ["file:".as_ref(), pending.hidden_path().as_os_str()].into_iter().collect()
}

pub fn start(
    options: &ExportOptions,
    spec: &VideoSpec,
    path: &Path,
    document: &Document,
) -> Result<(FfmpegEncoder, FfmpegWriter)> {
    let (back, front) = double_buffer::new(spec.size(), Pixmap::new(spec.width, spec.height)?);
    let sound = if options.no_sound { None } else { mix_sound(spec, path, document)? };
    let format = options.format;
    let VideoSpec { width, height, transparent, .. } = *spec;
    let FrameRate { frames, seconds } = spec.schedule.rate;
    let (pixel_format, codecs) = settings(format, spec, options.video_quality.unwrap_or(USUAL_QUALITY));
    // H.264's usual profiles need even sides: the last row or column is repeated.
    let (right, bottom) = if format == Format::Mp4 { (width % 2, height % 2) } else { (0, 0) };
    let pad = format!("pad=iw+{right}:ih+{bottom},fillborders=right={right}:bottom={bottom}:mode=smear,");
    let filters = format!(
        "{}scale=out_color_matrix=bt709:out_range=tv:flags=bicubic+accurate_rnd+full_chroma_int,format={pixel_format}",
        if right + bottom > 0 { &pad } else { "" }
    );
    let input =
        format!("-v error -xerror -y -f rawvideo -pix_fmt rgba -s {width}x{height} -framerate {frames}/{seconds} -i -");
    let pending = PendingFile::new(path)?;
    let messages = tempfile::tempfile()?;
    let mut command = Command::new("ffmpeg");
    command.args(input.split(' '));
    if let Some(sound) = &sound {
        command.args(["-f", "wav", "-i"]).arg(file_url(sound));
    }
    command
        .args(["-vf", &format!("{filters},{FRAME_TAGS}")])
        .args(STREAM_TAGS.split(' '))
        .args(codecs.split(' '))
        .arg(file_url(&pending));
    let child = command.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(messages.try_clone()?).spawn()?;
    let process = Process { child, messages };
    let writer = FfmpegWriter { process, pending, _sound: sound, frames: front, bled: transparent.then(Vec::new) };
    Ok((FfmpegEncoder { frames: back }, writer))
}

impl Encoder for FfmpegEncoder {
    type Job = Option<Pixmap>;
    type Packet = Self::Job;

    fn capture(&mut self, picture: &Pixmap, damage: &Damage) -> Self::Job {
        self.frames.update(damage, |frame, stale| {
            for span in stale.spans() {
                frame.pixels[span.clone()].copy_from_slice(&picture.pixels[span]);
            }
        })
    }

    fn compress(job: Self::Job) -> Result<Self::Packet> {
        Ok(job)
    }
}

impl Writer for FfmpegWriter {
    type Packet = Option<Pixmap>;

    fn write(&mut self, packet: Self::Packet) -> Result<()> {
        if let (Some(bled), Some(picture)) = (&mut self.bled, &packet) {
            *bled = bleed(picture);
        }
        let picture = self.frames.flip(packet);
        let pipe = self.process.child.stdin.as_mut().context("no pipe to ffmpeg")?;
        let written = pipe.write_all(self.bled.as_ref().unwrap_or(&picture.pixels).as_flattened());
        written.or_else(|error| self.process.wait().and(Err(anyhow!("ffmpeg stopped reading: {error}"))))
    }

    fn finish(mut self) -> Result<Vec<PendingFile>> {
        self.process.wait()?;
        Ok(vec![self.pending])
    }
}

/// Straight pixels in which each transparent one has the colour of the nearest that is not. Codecs
/// mix neighbouring colours without regard to alpha, and black there would show as a dark fringe.
fn bleed(picture: &Pixmap) -> Vec<[u8; 4]> {
    const FAR: u8 = 254;
    let width = picture.width as usize;
    let mut pixels: Vec<_> = picture.pixels.iter().map(|&pixel| straight(pixel)).collect();
    let mut distances: Vec<_> = pixels.iter().map(|pixel| if pixel[3] > 0 { 0 } else { FAR }).collect();
    let mut spread = |from: usize, to: usize| {
        if distances[from] + 1 < distances[to] {
            let [r, g, b, _] = pixels[from];
            pixels[to] = [r, g, b, 0];
            distances[to] = distances[from] + 1;
        }
    };
    let count = picture.pixels.len();
    for row in (0..count).step_by(width) {
        (row + 1..row + width).for_each(|to| spread(to - 1, to));
        (row + 1..row + width).rev().for_each(|from| spread(from, from - 1));
    }
    (width..count).for_each(|to| spread(to - width, to));
    (width..count).rev().for_each(|from| spread(from, from - width));
    pixels
}
