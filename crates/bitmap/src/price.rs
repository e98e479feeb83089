//! What work costs, in the simple instructions that the script budget counts. Each price is near
//! what the work takes beside an instruction, which is also about how the two compare in Flash.

/// How many pixels one instruction pays for.
#[derive(Clone, Copy)]
pub(crate) struct Price(u64);

impl Price {
    /// Filling or copying whole rows.
    pub const COPY: Self = Self(64);
    /// Painting one colour with the renderer's SIMD loops.
    pub const PAINT: Self = Self(32);
    /// Testing or compositing pixels one by one, or one pass of a filter.
    pub const BLEND: Self = Self(16);
    /// Painting a gradient or a bitmap, or joining a group by its blend mode.
    pub const SHADE: Self = Self(8);
    /// Taking each pixel to straight channels and back.
    pub const CONVERT: Self = Self(3);
    /// Visiting pixels out of order, or one octave of one channel of noise.
    pub const SAMPLE: Self = Self(2);
    /// Compressing them.
    pub const ENCODE: Self = Self(1);

    pub fn of(self, pixels: u64) -> u64 {
        pixels.div_ceil(self.0)
    }
}

/// Setting the renderer up for one picture.
pub(crate) const RENDER: u64 = 200;
/// Scanning one line or curve.
pub(crate) const SEGMENT: u64 = 4;
/// Making the gradients of Perlin noise.
pub(crate) const LATTICE: u64 = 2000;
