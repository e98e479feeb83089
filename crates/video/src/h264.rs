//! H.264, through rust_h264.

use std::panic::{AssertUnwindSafe, catch_unwind};

use rust_h264::decoder::{ChromaFormat, Decoder, Frame};
use rust_h264::error::DecodeError;
use rust_h264::nal::{NalUnit, NalUnitType, parse_avcc, parse_avcc_config, parse_sps_info};

use crate::{ColorSpace, Error, Plane, Track, Yuv};

/// The standard's limit on frames that are decoded ahead of their time.
const MOST_WAITING: usize = 16;

#[derive(Default)]
pub(crate) struct H264 {
    decoder: Option<Decoder>,
    /// Which of the track's configurations the decoder has.
    configuration: Option<usize>,
    /// How many bytes give a unit's length.
    length_size: usize,
    color_space: ColorSpace,
    /// The frames that are yet to be shown, by their packets.
    waiting: Vec<(usize, [Plane; 3])>,
}

impl H264 {
    /// Decodes packet `index` on the way to `target`, and returns the frame's area.
    pub fn decode(&mut self, track: &Track, index: usize, target: usize, most_pixels: u64) -> Result<usize, Error> {
        // The crate indexes past its buffers on some damaged streams.
        let attempt = catch_unwind(AssertUnwindSafe(|| self.decode_packet(track, index, most_pixels)));
        let frame = attempt.unwrap_or(Err(Error::Damaged("it is not valid H.264")))?;
        let Some(frame) = frame else { return Ok(0) };
        if frame.bit_depth != 8 || frame.chroma_format != ChromaFormat::default() {
            return Err(Error::Unsupported("H.264 video that is not 4:2:0 in 8 bits"));
        }
        let (width, height) = (frame.width as usize, frame.height as usize);
        Error::check_size(width, height, most_pixels)?;
        let plane = |samples: Vec<u8>, width: usize, height: usize| {
            (samples.len() == width * height).then_some(Plane { width, height, samples }).ok_or(Error::CUT_OFF)
        };
        let chroma = |samples| plane(samples, width.div_ceil(2), height.div_ceil(2));
        self.waiting.push((index, [plane(frame.y, width, height)?, chroma(frame.u)?, chroma(frame.v)?]));
        let time = |packet: usize| track.packets()[packet].time;
        self.waiting.retain(|&(packet, _)| time(packet) >= time(target));
        self.waiting.sort_by_key(|&(packet, _)| time(packet));
        self.waiting.truncate(1 + MOST_WAITING);
        Ok(width * height)
    }

    fn decode_packet(&mut self, track: &Track, index: usize, most_pixels: u64) -> Result<Option<Frame>, Error> {
        let configuration = track.configurations.partition_point(|&(first, _)| first <= index).checked_sub(1);
        let configuration = configuration.ok_or(Error::Damaged("no parameter sets come before it"))?;
        if self.configuration.replace(configuration) != Some(configuration) {
            let sets = parse_avcc_config(&track.configurations[configuration].1).map_err(Error::Damaged)?;
            self.length_size = sets.length_size;
            for unit in sets.sps_nals.iter().chain(&sets.pps_nals) {
                self.decode_unit(unit, most_pixels)?;
            }
        }
        let mut frame = None;
        for unit in parse_avcc(&track.packets()[index].data, self.length_size) {
            frame = self.decode_unit(&unit, most_pixels)?.or(frame);
        }
        Ok(self.decoder.as_mut().and_then(Decoder::flush).or(frame))
    }

    fn decode_unit(&mut self, unit: &NalUnit<'_>, most_pixels: u64) -> Result<Option<Frame>, Error> {
        /// The largest frame of level 5.2.
        const MOST_PIXELS: u64 = 36_864 * 256;
        const BT709: u8 = 1;
        if unit.nal_unit_type == NalUnitType::Sps {
            let info = parse_sps_info(unit).map_err(convert)?;
            Error::check_size(info.coded_width as usize, info.coded_height as usize, most_pixels.min(MOST_PIXELS))?;
            if info.reference_frames as usize > MOST_WAITING {
                return Err(Error::Damaged("it asks for too many reference frames"));
            }
            self.color_space = ColorSpace { is_bt709: info.matrix == BT709, is_full_range: info.full_range };
        }
        self.decoder.get_or_insert_with(Decoder::new).decode_nal(unit).map_err(convert)
    }

    pub fn frame(&self, packet: usize) -> Option<Yuv<'_>> {
        let (_, planes) = self.waiting.iter().find(|&&(other, _)| other == packet)?;
        Some(Yuv {
            width: planes[0].width,
            height: planes[0].height,
            planes,
            alpha: None,
            color_space: self.color_space,
        })
    }
}

fn convert(error: DecodeError) -> Error {
    match error {
        DecodeError::UnexpectedEof => Error::CUT_OFF,
        DecodeError::InvalidSyntax(reason) => Error::Damaged(reason),
        DecodeError::Unsupported(feature) => Error::Unsupported(feature),
    }
}
