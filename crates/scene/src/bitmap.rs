//! Pictures in memory, and the shared handle through which paints see them change.

use std::fmt;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use acetate_blend::Pixel;

/// Rows of premultiplied RGBA pixels, top first, without padding.
#[derive(Clone, Default, PartialEq, Eq)]
pub struct Image {
    width: u32,
    height: u32,
    pixels: Vec<Pixel>,
}

impl Image {
    /// A picture of one colour. The caller has checked the size against [`crate::Limits`].
    pub fn filled(width: u32, height: u32, pixel: Pixel) -> Self {
        Self { width, height, pixels: vec![pixel; width as usize * height as usize] }
    }

    /// Takes `pixels`, if there are `width` times `height` of them.
    pub fn from_pixels(width: u32, height: u32, pixels: Vec<Pixel>) -> Option<Self> {
        (pixels.len() as u64 == u64::from(width) * u64::from(height)).then_some(Self { width, height, pixels })
    }

    /// The length of a row.
    #[inline]
    pub fn width(&self) -> u32 {
        self.width
    }

    /// The number of rows.
    #[inline]
    pub fn height(&self) -> u32 {
        self.height
    }

    /// All pixels.
    #[inline]
    pub fn pixels(&self) -> &[Pixel] {
        &self.pixels
    }

    /// All pixels, to change.
    #[inline]
    pub fn pixels_mut(&mut self) -> &mut [Pixel] {
        &mut self.pixels
    }

    /// Gives up the pixels.
    pub fn into_pixels(self) -> Vec<Pixel> {
        self.pixels
    }
}

impl fmt::Debug for Image {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Image({}×{})", self.width, self.height)
    }
}

/// Pixels that are kept elsewhere, and may have to be decoded each time that they are wanted.
pub trait ImageSource: fmt::Debug + Send + Sync {
    /// The width and height, which are known without decoding.
    fn size(&self) -> (u32, u32);

    /// The pixels, or an empty image if they cannot be had.
    fn image(&self) -> Arc<Image>;
}

#[derive(Debug)]
enum Pixels {
    Own(Arc<Image>),
    Borrowed(Box<dyn ImageSource>),
}

impl Pixels {
    fn image(&self) -> Arc<Image> {
        match self {
            Self::Own(image) => image.clone(),
            Self::Borrowed(source) => source.image(),
        }
    }
}

/// A shared [`Image`] that may change while paints refer to it. Clones are the same bitmap.
#[derive(Clone, Debug)]
pub struct Bitmap(Arc<Shared>);

#[derive(Debug)]
struct Shared {
    id: u64,
    revision: AtomicU64,
    pixels: Mutex<Pixels>,
}

impl PartialEq for Bitmap {
    fn eq(&self, other: &Self) -> bool {
        self.id() == other.id()
    }
}

impl Bitmap {
    /// A new bitmap. Given another's [`Bitmap::image`], the two share pixels until one changes.
    pub fn new(image: impl Into<Arc<Image>>) -> Self {
        Self::with_pixels(Pixels::Own(image.into()))
    }

    /// A bitmap that asks `source` for its pixels, until it is updated.
    pub fn from_source(source: impl ImageSource + 'static) -> Self {
        Self::with_pixels(Pixels::Borrowed(Box::new(source)))
    }

    fn with_pixels(pixels: Pixels) -> Self {
        let id = crate::unique_id();
        Self(Arc::new(Shared { id, revision: AtomicU64::new(id), pixels: Mutex::new(pixels) }))
    }

    fn pixels(&self) -> MutexGuard<'_, Pixels> {
        self.0.pixels.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// The width and height.
    pub fn size(&self) -> (u32, u32) {
        match &*self.pixels() {
            Pixels::Own(image) => (image.width, image.height),
            Pixels::Borrowed(source) => source.size(),
        }
    }

    /// Equal for clones and for nothing else.
    pub fn id(&self) -> u64 {
        self.0.id
    }

    /// Names the present pixels: no other bitmap has it, and every update changes it.
    pub fn revision(&self) -> u64 {
        self.0.revision.load(Ordering::Acquire)
    }

    /// The present pixels. An update while this is held has to copy them.
    pub fn image(&self) -> Arc<Image> {
        self.pixels().image()
    }

    /// Changes the pixels. `change` must not use this bitmap: take its [`Bitmap::image`] first.
    pub fn update<T>(&self, change: impl FnOnce(&mut Image) -> T) -> T {
        let mut pixels = self.pixels();
        self.0.revision.store(crate::unique_id(), Ordering::Release);
        if let Pixels::Own(image) = &mut *pixels {
            return change(Arc::make_mut(image));
        }
        let mut image = pixels.image();
        let result = change(Arc::make_mut(&mut image));
        *pixels = Pixels::Own(image);
        result
    }
}
