//! The threads of an export.
//!
//! ```text
//! the caller's thread         workers                 one more thread
//! draw, capture ── jobs ──▶  compress ── packets ──▶  write, in order
//! ```
//!
//! The picture is never handed over, since the next frame is drawn on top of it. An encoder captures what it needs of
//! the part that changed, which is mostly far less than a copy.

use std::sync::mpsc::{self, Receiver, Sender, SyncSender};
use std::sync::{Mutex, PoisonError};

use acetate_playback::{Cancel, PendingFile, Pixmap};
use anyhow::Result;

use super::VideoSpec;
use crate::Progress;
use crate::damage::Damage;

/// Each worker holds a frame, so these two bound the memory of an export of any length, on any machine.
const MOST_WORKERS: usize = 8;
const MOST_PIXELS_AT_WORK: usize = 32 << 20;

/// The frames of a [`VideoSpec`], in order.
pub trait Source {
    /// The next picture, and where it may differ from the last.
    fn next_frame(&mut self) -> Result<Option<(&Pixmap, &Damage)>>;
}

/// Turns each frame into a packet.
pub trait Encoder {
    type Job: Send;
    type Packet: Send;

    /// Sees every frame in order, while the drawing waits.
    fn capture(&mut self, picture: &Pixmap, damage: &Damage) -> Self::Job;

    /// Runs for several frames at once.
    fn compress(job: Self::Job) -> Result<Self::Packet>;
}

/// Takes the packets in order. If it is dropped unfinished, it leaves nothing behind.
pub trait Writer: Send {
    type Packet;

    fn write(&mut self, packet: Self::Packet) -> Result<()>;

    /// The finished files, in the order in which they are to appear.
    fn finish(self) -> Result<Vec<PendingFile>>;
}

pub struct Pipeline<'a> {
    pub spec: &'a VideoSpec,
    pub source: &'a mut dyn Source,
    pub threads: usize,
    pub cancel: &'a Cancel,
    pub progress: &'a mut (dyn FnMut(Progress) + Send),
}

/// A job, and where its packet is awaited.
type Task<E> = (<E as Encoder>::Job, Sender<Result<<E as Encoder>::Packet>>);
/// Where one frame's packet will arrive.
type Promise<Packet> = Receiver<Result<Packet>>;

impl Pipeline<'_> {
    pub fn run<E: Encoder>(self, (encoder, writer): (E, impl Writer<Packet = E::Packet>)) -> Result<Vec<PendingFile>> {
        let Self { spec, source, threads, cancel, progress } = self;
        let total = spec.schedule.frame_count();
        progress(Progress { done: 0, total });
        let workers = threads.min(MOST_PIXELS_AT_WORK / spec.pixel_count().max(1)).clamp(1, MOST_WORKERS);
        let (tasks, waiting_tasks) = mpsc::channel();
        let waiting_tasks = Mutex::new(waiting_tasks);
        let (promises, waiting_promises) = mpsc::sync_channel(workers);
        let writer = std::thread::scope(|scope| {
            for _ in 0..workers {
                scope.spawn(|| compress_all::<E>(&waiting_tasks));
            }
            let writing = scope.spawn(|| write_all(writer, waiting_promises, total, progress));
            let drawing = capture_all(source, encoder, cancel, tasks, promises);
            let writing = writing.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic));
            // Ctrl-C reaches ffmpeg too, whose complaint would hide the cause.
            cancel.check().and(drawing).and(writing)
        })?;
        writer.finish()
    }
}

/// It takes the senders, whose end tells the other threads that no more frames are coming.
fn capture_all<E: Encoder>(
    source: &mut dyn Source,
    mut encoder: E,
    cancel: &Cancel,
    tasks: Sender<Task<E>>,
    promises: SyncSender<Promise<E::Packet>>,
) -> Result<()> {
    while let Some((picture, damage)) = source.next_frame()? {
        let (reply, promise) = mpsc::channel();
        if promises.send(promise).is_err() || tasks.send((encoder.capture(picture, damage), reply)).is_err() {
            // The writer has failed, and says why.
            break;
        }
        cancel.check()?;
    }
    Ok(())
}

fn compress_all<E: Encoder>(tasks: &Mutex<Receiver<Task<E>>>) {
    let next = || tasks.lock().unwrap_or_else(PoisonError::into_inner).recv();
    while let Ok((job, reply)) = next() {
        // A writer that has failed wants no more.
        let _ = reply.send(E::compress(job));
    }
}

fn write_all<W: Writer>(
    mut writer: W,
    promises: Receiver<Promise<W::Packet>>,
    total: u64,
    progress: &mut dyn FnMut(Progress),
) -> Result<W> {
    for (promise, done) in promises.into_iter().zip(1..) {
        writer.write(promise.recv()??)?;
        progress(Progress { done, total });
    }
    Ok(writer)
}
