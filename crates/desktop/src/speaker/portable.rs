//! The sound device of systems other than Linux, through cpal.

use std::collections::VecDeque;
use std::sync::{Arc, Mutex, PoisonError};

use acetate_playback::sound::SAMPLE_RATE;
use anyhow::{Context, Result};
use cpal::traits::{DeviceTrait, HostTrait, StreamTrait};

use super::LEAD_SAMPLES;

pub struct Device {
    queue: Arc<Mutex<VecDeque<f32>>>,
    _stream: cpal::Stream,
}

impl Device {
    pub fn open() -> Result<Self> {
        let device = cpal::default_host().default_output_device().context("no sound device")?;
        let config =
            cpal::StreamConfig { channels: 2, sample_rate: SAMPLE_RATE, buffer_size: cpal::BufferSize::Default };
        let queue = Arc::<Mutex<VecDeque<f32>>>::default();
        let document = queue.clone();
        let fill = move |out: &mut [f32], _: &cpal::OutputCallbackInfo| {
            let mut queue = document.lock().unwrap_or_else(PoisonError::into_inner);
            out.fill_with(|| queue.pop_front().unwrap_or(0.0));
        };
        let stream = device.build_output_stream(config, fill, |error| log::warn!("sound: {error}"), None)?;
        stream.play()?;
        Ok(Self { queue, _stream: stream })
    }

    /// Queues samples, and returns how many seconds were queued before them.
    pub fn write(&mut self, samples: &[f32]) -> Result<Option<f64>> {
        let mut queue = self.queue.lock().unwrap_or_else(PoisonError::into_inner);
        // A device that has gone away takes nothing more.
        if queue.is_empty() || queue.len() > 4 * SAMPLE_RATE as usize {
            queue.clear();
            queue.resize(LEAD_SAMPLES, 0.0);
        }
        let queued = queue.len() as f64 / 2.0 / f64::from(SAMPLE_RATE);
        queue.extend(samples);
        Ok(Some(queued))
    }
}
