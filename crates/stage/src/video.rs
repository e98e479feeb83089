//! Videos: the frames of a timeline's own, or the pictures that a stream gives them.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use acetate_scene::{Bitmap, BitmapPaint, Draw, FillRule, Image, Limits, Matrix, Paint, Path, Rect, Shape, Smoothing};
use acetate_swf::{Character, Video};
use acetate_video::{Deblocking, Error, Playhead, Track};

use crate::{InstanceId, Kind, Stage};

/// How many pixels are decoded for the price of one instruction.
const PIXELS_PER_INSTRUCTION: u64 = 64;
/// A picture and its decoder's references take about as much memory as this many bitmaps.
const BITMAPS_PER_VIDEO: u64 = 3;

/// The state of a video on the stage.
#[derive(Debug)]
pub struct VideoInstance {
    /// The size to which its picture is stretched.
    pub bounds: Rect,
    /// Whether the picture is smoothed when it is scaled.
    pub smoothing: bool,
    /// As scripts number it.
    pub deblocking: i32,
    /// The number of the stream that it is attached to. Without one it shows its own frames.
    pub stream: Option<u64>,
    /// What it shows.
    pub picture: Option<Bitmap>,
    /// The size of the last picture, which outlasts a `clear`.
    pub picture_size: [u32; 2],
    projector: Projector,
}

/// Turns the frames of one track into a bitmap.
#[derive(Debug)]
pub struct Projector {
    playhead: Playhead,
    bitmap: Option<Bitmap>,
    deblocking: Deblocking,
    limits: Limits,
    /// Its own part of `all_pixels`.
    pixels: u64,
    /// What all the projectors of a stage hold, to count against the limit on library pixels.
    all_pixels: Arc<AtomicU64>,
}

impl Projector {
    /// Goes to a time. Says whether there is a new bitmap.
    pub fn show(&mut self, track: &Track, time: u32, deblocking: i32) -> Result<bool, Error> {
        let others = self.all_pixels.load(Ordering::Relaxed) - self.pixels;
        let room = (self.limits.library_pixels / BITMAPS_PER_VIDEO).saturating_sub(others);
        self.playhead.most_pixels = room.min(self.limits.bitmap_pixels);
        let moved = self.playhead.seek(track, time);
        self.hold(self.playhead.largest_frame());

        let deblocking = Deblocking::from_level(deblocking);
        let is_refiltered = std::mem::replace(&mut self.deblocking, deblocking) != deblocking;
        if !moved? && !is_refiltered {
            return Ok(false);
        }
        let Some(frame) = self.playhead.frame(track, deblocking) else { return Ok(false) };
        let (width, height) = frame.size();
        let Some(image) = Image::from_pixels(width as u32, height as u32, frame.to_rgba()) else { return Ok(false) };
        // A new bitmap each time leaves the old picture to a video that has been detached.
        self.bitmap = Some(Bitmap::new(image));
        Ok(true)
    }

    fn hold(&mut self, pixels: u64) {
        self.all_pixels.fetch_add(pixels, Ordering::Relaxed);
        self.all_pixels.fetch_sub(std::mem::replace(&mut self.pixels, pixels), Ordering::Relaxed);
    }

    /// The last picture.
    pub fn bitmap(&self) -> Option<&Bitmap> {
        self.bitmap.as_ref()
    }

    /// Takes the count of simple instructions that decoding has come to.
    pub fn take_work(&mut self) -> usize {
        (self.playhead.take_work() / PIXELS_PER_INSTRUCTION) as usize
    }
}

impl Drop for Projector {
    fn drop(&mut self) {
        self.hold(0);
    }
}

impl VideoInstance {
    pub(crate) fn new(stage: &Stage, video: &Video) -> Self {
        let Video { bounds, smoothing, deblocking, .. } = *video;
        Self {
            bounds,
            smoothing,
            deblocking,
            stream: None,
            picture: None,
            picture_size: [0; 2],
            projector: stage.new_projector(),
        }
    }

    fn shape(&mut self) -> Shape {
        let Some(bitmap) = self.picture.clone() else { return Shape::solid(Vec::new(), self.bounds) };
        let image = bitmap.image();
        self.picture_size = [image.width(), image.height()];
        let matrix = Matrix::scale(
            self.bounds.width() / f64::from(image.width()),
            self.bounds.height() / f64::from(image.height()),
        );
        let smoothing = if self.smoothing { Smoothing::AtHigh } else { Smoothing::Never };
        let paint = Paint::Bitmap(Arc::new(BitmapPaint { bitmap, matrix, repeat: false, smoothing }));
        Shape::solid(vec![Draw::fill(Path::rect(self.bounds), FillRule::NonZero, paint)], self.bounds)
    }
}

impl Stage {
    /// A projector that shares this stage's limits with its others.
    pub fn new_projector(&self) -> Projector {
        Projector {
            playhead: Playhead::new(0),
            bitmap: None,
            deblocking: Deblocking::default(),
            limits: *self.scene.limits(),
            pixels: 0,
            all_pixels: self.video_pixels.clone(),
        }
    }

    /// The instance's state, if it is a video.
    pub fn video(&self, id: InstanceId) -> Option<&VideoInstance> {
        if let Kind::Video(video) = &self.get(id)?.kind { Some(video) } else { None }
    }

    /// Changes a video, and shows the result.
    pub fn change_video(&mut self, id: InstanceId, change: impl FnOnce(&mut VideoInstance)) {
        if let Some(Kind::Video(video)) = self.get_mut(id).map(|instance| &mut instance.kind) {
            change(video);
            self.show_video(id);
        }
    }

    /// Decodes the frame that a video's ratio names. After a damaged frame, the last good one stays.
    pub(crate) fn show_video(&mut self, id: InstanceId) {
        let instance = &mut self.instances[id];
        let Kind::Video(video) = &mut instance.kind else { return };
        if let Character::Video(own) = &instance.definition.character
            && let Some(track) = own.track.as_ref().filter(|_| video.stream.is_none())
        {
            match video.projector.show(track, own.time_at(instance.ratio), video.deblocking) {
                Ok(true) => video.picture = video.projector.bitmap.clone(),
                Ok(false) => {}
                Err(error) => instance.definition.movie.library.report_damage(error.to_string()),
            }
            self.work += video.projector.take_work();
        }
        self.scene[instance.node].shape = Some(video.shape());
    }
}
