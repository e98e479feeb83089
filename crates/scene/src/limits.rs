//! Every limit on input, in one place. The defaults lie above anything that real files need.

/// The limits on input. Start from the default ones and change the fields that you need to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Limits {
    /// The size of a movie once unpacked.
    pub unpacked_bytes: u64,
    /// How many tags and symbol names a movie may have.
    pub tags: u32,
    /// The size of a scene, case or input file.
    pub text_file_bytes: u64,
    /// The width or height of the stage or an output picture, in pixels. At most 32,767 takes effect.
    pub stage_side: u32,
    /// The area of the stage or an output picture.
    pub stage_pixels: u64,
    /// The area of one bitmap.
    pub bitmap_pixels: u64,
    /// The area of one movie's bitmaps that are in use at once. Those not in use are dropped long before.
    pub library_pixels: u64,
    /// How deep the display list may nest.
    pub nesting_depth: u32,
    /// How many clips, shapes and other instances may live at once.
    pub live_instances: u32,
    /// How many fills and strokes one frame may hold.
    pub draws_per_frame: u32,
    /// The area that one frame may paint, counting the bounds of each draw and group.
    pub painted_pixels: u64,
    /// The offscreen memory that one frame may need.
    pub buffer_bytes: u64,
    /// The filter work of one frame, in pixels times passes.
    pub filter_work: u64,
    /// The work that scripts may do in one tick or one call, in simple instructions.
    pub script_instructions: u64,
    /// How deep scripts' calls may nest, whatever a movie asks for. One that does not ask gets Flash's 256.
    pub script_recursion: u32,
    /// The memory that scripts may hold.
    pub script_heap_bytes: u64,
}

impl Default for Limits {
    fn default() -> Self {
        Self {
            unpacked_bytes: 512 << 20,
            tags: 4_000_000,
            text_file_bytes: 16 << 20,
            stage_side: 16_384,
            stage_pixels: 1 << 27,
            bitmap_pixels: 1 << 26,
            library_pixels: 1 << 28,
            nesting_depth: 256,
            live_instances: 250_000,
            draws_per_frame: 1_000_000,
            painted_pixels: 16 << 30,
            buffer_bytes: 1 << 30,
            filter_work: 4 << 30,
            script_instructions: 200_000_000,
            script_recursion: 16_384,
            script_heap_bytes: 384 << 20,
        }
    }
}

impl Limits {
    /// Sets the limit whose field has this name, and says whether there is one.
    #[doc(hidden)]
    pub fn set(&mut self, name: &str, value: u64) -> bool {
        let narrow = value.try_into().unwrap_or(u32::MAX);
        match name {
            "unpacked_bytes" => self.unpacked_bytes = value,
            "tags" => self.tags = narrow,
            "text_file_bytes" => self.text_file_bytes = value,
            "stage_side" => self.stage_side = narrow,
            "stage_pixels" => self.stage_pixels = value,
            "bitmap_pixels" => self.bitmap_pixels = value,
            "library_pixels" => self.library_pixels = value,
            "nesting_depth" => self.nesting_depth = narrow,
            "live_instances" => self.live_instances = narrow,
            "draws_per_frame" => self.draws_per_frame = narrow,
            "painted_pixels" => self.painted_pixels = value,
            "buffer_bytes" => self.buffer_bytes = value,
            "filter_work" => self.filter_work = value,
            "script_instructions" => self.script_instructions = value,
            "script_recursion" => self.script_recursion = narrow,
            "script_heap_bytes" => self.script_heap_bytes = value,
            _ => return false,
        }
        true
    }

    /// Checks the size of a stage or an output picture.
    #[doc(hidden)]
    pub fn check_stage(&self, width: u32, height: u32) -> Result<(), LimitError> {
        LimitError::check("stage side", width.max(height).into(), self.stage_side.min(i16::MAX as u32).into())?;
        LimitError::check("stage pixels", u64::from(width) * u64::from(height), self.stage_pixels)
    }

    /// Checks the size of a bitmap.
    #[doc(hidden)]
    pub fn check_bitmap(&self, width: u32, height: u32) -> Result<(), LimitError> {
        LimitError::check("bitmap pixels", u64::from(width) * u64::from(height), self.bitmap_pixels)
    }
}

/// The input asks for more than one of the [`Limits`] allows.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("over the limit on {name}: {wanted} wanted, {allowed} allowed")]
pub struct LimitError {
    /// The limit's name: that of its field, with spaces.
    pub name: &'static str,
    /// How much was wanted when the work stopped.
    pub wanted: u64,
    /// The limit.
    pub allowed: u64,
}

impl LimitError {
    /// Fails when `wanted` exceeds `allowed`.
    #[inline]
    pub fn check(name: &'static str, wanted: u64, allowed: u64) -> Result<(), Self> {
        if wanted > allowed { Err(Self { name, wanted, allowed }) } else { Ok(()) }
    }
}
