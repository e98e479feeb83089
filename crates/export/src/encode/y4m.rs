//! YUV4MPEG2, for piping to an encoder. The format cannot name its matrix, and readers assume
//! BT.601, so that is what is written: in video range, with all the chroma.

use std::io::Write;
use std::path::Path;

use acetate_playback::{PendingFile, Pixmap};
use anyhow::Result;
use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, i16x32, i32x16, u8x64, u32x16};

use super::direct_file::DirectFile;
use super::double_buffer::{self, Back, Front};
use super::{Encoder, VideoSpec, Writer};
use crate::FrameRate;
use crate::damage::Damage;

const FRAME_MARK: &[u8] = b"FRAME\n";

/// A smaller file fits in any cache, where it does not wait for a slow disk.
const LEAST_DIRECT_BYTES: u64 = 512 << 20;

/// The factors on red, green and blue in 65,536ths, and the offset.
type Weights = ([i32; 3], i32);

/// For Y, Cb and Cr.
const PLANES: [Weights; 3] = [([16829, 33039, 6416], 16), ([-9714, -19070, 28784], 128), ([28784, -24103, -4681], 128)];

/// The pixels that fill one vector of each plane.
const STEP: usize = 64;

pub struct Y4mEncoder {
    frames: Back<Vec<u8>>,
    level: Level,
}

pub struct Y4mWriter {
    out: Box<dyn Write + Send>,
    pending: Option<PendingFile>,
    frames: Front<Vec<u8>>,
}

pub fn start(spec: &VideoSpec, path: &Path) -> Result<(Y4mEncoder, Y4mWriter)> {
    let pending = PendingFile::new(path)?;
    let file = pending.open()?;
    let bytes = spec.schedule.frame_count().saturating_mul((PLANES.len() * spec.pixel_count()) as u64);
    let out: Box<dyn Write + Send> =
        if bytes < LEAST_DIRECT_BYTES { Box::new(file) } else { Box::new(DirectFile::new(file.into_inner()?)) };
    let (encoder, writer) = start_stream(spec, out)?;
    Ok((encoder, Y4mWriter { pending: Some(pending), ..writer }))
}

pub fn start_stream(spec: &VideoSpec, mut out: Box<dyn Write + Send>) -> Result<(Y4mEncoder, Y4mWriter)> {
    let VideoSpec { width, height, level, .. } = *spec;
    let FrameRate { frames, seconds } = spec.schedule.rate;
    writeln!(out, "YUV4MPEG2 W{width} H{height} F{frames}:{seconds} Ip A1:1 C444 XCOLORRANGE=LIMITED")?;
    let (back, front) = double_buffer::new(spec.size(), vec![0; PLANES.len() * spec.pixel_count()]);
    Ok((Y4mEncoder { frames: back, level }, Y4mWriter { out, pending: None, frames: front }))
}

impl Encoder for Y4mEncoder {
    type Job = Option<Vec<u8>>;
    type Packet = Self::Job;

    fn capture(&mut self, picture: &Pixmap, damage: &Damage) -> Self::Job {
        self.frames.update(damage, |planes, stale| {
            dispatch!(self.level, simd => convert(simd, &picture.pixels, stale, planes));
        })
    }

    fn compress(job: Self::Job) -> Result<Self::Packet> {
        Ok(job)
    }
}

impl Writer for Y4mWriter {
    type Packet = Option<Vec<u8>>;

    fn write(&mut self, packet: Self::Packet) -> Result<()> {
        self.out.write_all(FRAME_MARK)?;
        Ok(self.out.write_all(self.frames.flip(packet))?)
    }

    fn finish(mut self) -> Result<Vec<PendingFile>> {
        self.out.flush()?;
        Ok(self.pending.into_iter().collect())
    }
}

#[inline(always)]
fn convert<S: Simd>(simd: S, pixels: &[[u8; 4]], stale: &Damage, planes: &mut [u8]) {
    let count = pixels.len();
    for span in stale.spans() {
        // A step that overshoots the span does no harm, so only the picture's very end needs padding.
        for start in span.step_by(STEP) {
            if let Some(step) = pixels[start..].first_chunk() {
                for (plane, samples) in convert_step(simd, step).iter().enumerate() {
                    samples.store_slice(&mut planes[plane * count + start..][..STEP]);
                }
            } else {
                let rest = count - start;
                let mut step = [[0; 4]; STEP];
                step[..rest].copy_from_slice(&pixels[start..]);
                for (plane, samples) in convert_step(simd, &step).iter().enumerate() {
                    planes[plane * count + start..][..rest].copy_from_slice(&samples.as_slice()[..rest]);
                }
            }
        }
    }
}

#[inline(always)]
fn convert_step<S: Simd>(simd: S, pixels: &[[u8; 4]; STEP]) -> [u8x64<S>; 3] {
    [plane_of(simd, pixels, PLANES[0]), plane_of(simd, pixels, PLANES[1]), plane_of(simd, pixels, PLANES[2])]
}

#[inline(always)]
fn plane_of<S: Simd>(simd: S, pixels: &[[u8; 4]; STEP], weights: Weights) -> u8x64<S> {
    let low = weigh(simd, &pixels[..16], weights).relaxed_narrow(weigh(simd, &pixels[16..32], weights));
    let high = weigh(simd, &pixels[32..48], weights).relaxed_narrow(weigh(simd, &pixels[48..], weights));
    low.relaxed_narrow(high)
}

/// One plane's samples for sixteen pixels.
#[inline(always)]
fn weigh<S: Simd>(simd: S, pixels: &[[u8; 4]], ([red, green, blue], offset): Weights) -> u32x16<S> {
    let pixels: u32x16<S> = u8x64::from_slice(simd, pixels.as_flattened()).bitcast();
    let red_and_blue: i16x32<S> = (pixels & 0x00FF_00FF).bitcast();
    // Green's factor needs more than 16 bits, so green is there twice, and each takes half.
    let greens = (pixels >> 8) & 0xFF;
    let greens: i16x32<S> = (greens | (greens << 16)).bitcast();
    let sum = red_and_blue.pairwise_dot_product(pairs(simd, red, blue))
        + greens.pairwise_dot_product(pairs(simd, green / 2, green - green / 2));
    ((sum + ((offset << 16) + 32768)) >> 16).bitcast()
}

#[inline(always)]
fn pairs<S: Simd>(simd: S, first: i32, second: i32) -> i16x32<S> {
    i32x16::splat(simd, (first & 0xFFFF) | (second << 16)).bitcast()
}
