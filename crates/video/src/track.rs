//! Encoded video.

use bytes::Bytes;

/// How frames are encoded.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Codec {
    /// Sorenson's variant of H.263, also called Spark.
    H263,
    /// Screen Video.
    Screen,
    /// Screen Video 2.
    Screen2,
    /// On2 VP6.
    Vp6,
    /// Two streams of VP6, of which the second is alpha.
    Vp6Alpha,
    /// H.264.
    H264,
}

impl Codec {
    /// From its number in SWF and FLV.
    pub fn from_id(id: u8) -> Option<Self> {
        [Self::H263, Self::Screen, Self::Vp6, Self::Vp6Alpha, Self::Screen2, Self::H264]
            .get(usize::from(id).checked_sub(2)?)
            .copied()
    }

    /// Whether a frame of H.263 or VP6 stands alone. For the other codecs, only the container knows.
    pub fn is_key_frame(self, data: &[u8]) -> Option<bool> {
        match self {
            Self::H263 => Some(crate::h263::is_key_frame(data)),
            Self::Vp6 => Some(crate::vp6::is_key_frame(data)),
            Self::Vp6Alpha => {
                Some(crate::vp6::split_alpha(data).is_ok_and(|both| both.into_iter().all(crate::vp6::is_key_frame)))
            }
            Self::Screen | Self::Screen2 | Self::H264 => None,
        }
    }
}

/// One encoded frame.
#[derive(Clone, Debug)]
pub struct Packet {
    /// When it is shown: in milliseconds, or on a timeline in frames.
    pub time: u32,
    /// Whether decoding can start here.
    pub is_key: bool,
    /// The data.
    pub data: Bytes,
}

/// A run of frames.
#[derive(Clone, Debug)]
pub struct Track {
    /// How they are encoded.
    pub codec: Codec,
    /// How many columns on the right, and rows at the bottom, are not shown.
    pub trim: [u8; 2],
    /// H.264's parameter sets, each with the index of the first packet that it is for.
    pub(crate) configurations: Vec<(usize, Bytes)>,
    packets: Vec<Packet>,
    /// The packets' indices, in the order in which they are shown.
    by_time: Vec<usize>,
    /// The key frames' indices.
    keys: Vec<usize>,
}

impl Track {
    /// A track with no frames yet.
    pub fn new(codec: Codec) -> Self {
        Self {
            codec,
            trim: [0; 2],
            configurations: Vec::new(),
            packets: Vec::new(),
            by_time: Vec::new(),
            keys: Vec::new(),
        }
    }

    /// Adds the next frame to be decoded.
    pub fn push(&mut self, packet: Packet) {
        /// H.264 holds back no more frames than this. A frame that is later still is never shown.
        const MOST_REORDERING: usize = 32;
        let index = self.packets.len();
        let place = self.by_time.partition_point(|&other| self.packets[other].time <= packet.time);
        if self.by_time.len() - place <= MOST_REORDERING {
            self.by_time.insert(place, index);
        }
        if packet.is_key {
            self.keys.push(index);
        }
        self.packets.push(packet);
    }

    /// The frames, in the order in which they are decoded.
    pub fn packets(&self) -> &[Packet] {
        &self.packets
    }

    /// The times of the frames, in order.
    pub fn times(&self) -> impl DoubleEndedIterator<Item = u32> + ExactSizeIterator {
        self.by_time.iter().map(|&index| self.packets[index].time)
    }

    /// The times of the key frames.
    pub fn key_times(&self) -> impl Iterator<Item = u32> {
        self.keys.iter().map(|&index| self.packets[index].time)
    }

    /// The usual number of frames in a second, if times are milliseconds. A file may skip frames that do not change.
    pub fn frame_rate(&self) -> Option<f64> {
        let mut gaps: Vec<u32> = self.times().zip(self.times().skip(1)).map(|(time, next)| next - time).collect();
        gaps.retain(|&gap| gap > 0);
        gaps.sort_unstable();
        let median = *gaps.get(gaps.len().checked_sub(1)? / 2)?;
        gaps.retain(|gap| gap.abs_diff(median) <= 1);
        let total: f64 = gaps.iter().copied().map(f64::from).sum();
        let rate = 1000.0 * gaps.len() as f64 / total;
        // Times are rounded to the millisecond, which hides a little of the true rate.
        let usual_rates = [rate.round(), rate.round() / 1.001];
        Some(usual_rates.into_iter().find(|usual| (usual - rate).abs() <= rate / total).unwrap_or(rate))
    }

    /// The index of the packet that shows at a time.
    pub(crate) fn packet_at(&self, time: u32) -> Option<usize> {
        let due = self.by_time.partition_point(|&index| self.packets[index].time <= time);
        self.by_time[..due].last().copied()
    }

    /// Where decoding must start to reach a packet.
    pub(crate) fn key_before(&self, packet: usize) -> usize {
        let earlier = self.keys.partition_point(|&key| key <= packet);
        self.keys[..earlier].last().copied().unwrap_or(0)
    }
}
