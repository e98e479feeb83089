//! Bakes a stack of textures as Autodesk Maya's layeredTexture node does.
//!
//! The stack starts as transparent black. Layers apply from the bottom up in floating point, and
//! only the final result is clamped. Its colour and alpha are stored as computed, as Maya's
//! outColor and outAlpha are.
//!
//! ```
//! use acetate::texture::{Layer, Texture, compose};
//! use acetate::{Color, LayeredMode};
//!
//! let base = Texture::from_rgba8(1, 1, &[[200, 100, 50, 255]])?;
//! let dirt = Layer::color(LayeredMode::Multiply, Color::BLACK).opacity(0.5);
//! let baked = compose(1, 1, &[Layer::new(LayeredMode::None, &base), dirt])?;
//! assert_eq!(baked.to_rgba8(), [[100, 50, 25, 255]]);
//! # Ok::<(), acetate::Error>(())
//! ```

use fearless_simd::Level;
use resize::px::RGBA;

use crate::{Color, Error, ErrorKind, LayeredMode, Limits, Result};

/// So many texels are taken through the whole stack at once, which keeps them in the cache.
const SPAN: usize = 512;

/// Straight (not premultiplied) RGBA with 16 bits to the channel, top row first.
#[derive(Clone, PartialEq, Eq)]
pub struct Texture {
    width: u32,
    height: u32,
    texels: Vec<[u16; 4]>,
}

impl Texture {
    /// Takes 16-bit texels. Fails unless there are `width` times `height`, and at least one.
    pub fn from_rgba16(width: u32, height: u32, texels: Vec<[u16; 4]>) -> Result<Self> {
        if texels.is_empty() || texels.len() as u64 != u64::from(width) * u64::from(height) {
            return Err(Error::new(
                ErrorKind::Argument,
                format!("{} texels do not make a texture of {width}×{height}", texels.len()),
            ));
        }
        Ok(Self { width, height, texels })
    }

    /// Copies 8-bit texels.
    pub fn from_rgba8(width: u32, height: u32, texels: &[[u8; 4]]) -> Result<Self> {
        Self::from_rgba16(width, height, texels.iter().map(|texel| texel.map(widen)).collect())
    }

    /// Reads a JPEG, or a PNG of any colour type and depth. Values are taken as stored: colour
    /// profiles and orientation tags are not applied.
    pub fn decode(bytes: &[u8], limits: &Limits) -> Result<Self> {
        if bytes.starts_with(b"\x89PNG") {
            return decode_png(bytes, limits);
        }
        let image = crate::scene::decode_image(bytes, limits)?;
        Self::from_rgba8(image.width(), image.height(), image.pixels())
    }

    /// The length of a row.
    pub fn width(&self) -> u32 {
        self.width
    }

    /// The number of rows.
    pub fn height(&self) -> u32 {
        self.height
    }

    /// The texels.
    pub fn rgba16(&self) -> &[[u16; 4]] {
        &self.texels
    }

    /// The texels, rounded to 8 bits.
    pub fn to_rgba8(&self) -> Vec<[u8; 4]> {
        self.texels.iter().map(|texel| texel.map(|channel| ((u32::from(channel) + 128) / 257) as u8)).collect()
    }

    /// Stretched to another size, with a triangle filter in which transparent texels lend no colour.
    pub fn resized(&self, width: u32, height: u32) -> Result<Self> {
        let mut resized = vec![RGBA::default(); checked_area(width, height)?];
        let source: Vec<RGBA<u16>> = self.texels.iter().map(|&texel| texel.into()).collect();
        let [from_width, from_height, to_width, to_height] =
            [self.width, self.height, width, height].map(|side| side as usize);
        resize::new(from_width, from_height, to_width, to_height, resize::Pixel::RGBA16P, resize::Type::Triangle)
            .and_then(|mut resizer| resizer.resize(&source, &mut resized))
            .map_err(|error| Error::new(ErrorKind::Limit, error))?;
        Self::from_rgba16(width, height, resized.into_iter().map(Into::into).collect())
    }
}

impl std::fmt::Debug for Texture {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "Texture({}×{})", self.width, self.height)
    }
}

/// One layer of a stack.
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct Layer<'a> {
    mode: LayeredMode,
    source: Source<'a>,
    opacity: f32,
}

#[derive(Clone, Copy, Debug)]
enum Source<'a> {
    Texture(&'a Texture),
    Color(Color),
}

impl<'a> Layer<'a> {
    /// A layer that is a texture.
    pub fn new(mode: LayeredMode, texture: &'a Texture) -> Self {
        Self { mode, source: Source::Texture(texture), opacity: 1.0 }
    }

    /// A layer of one colour.
    pub fn color(mode: LayeredMode, color: Color) -> Self {
        Self { mode, source: Source::Color(color), opacity: 1.0 }
    }

    /// With its alpha multiplied by `opacity`, from 0 to 1.
    pub fn opacity(self, opacity: f64) -> Self {
        Self { opacity: opacity.clamp(0.0, 1.0) as f32, ..self }
    }
}

/// Bakes `layers`, bottom first. Every texture among them must have the size given.
pub fn compose(width: u32, height: u32, layers: &[Layer]) -> Result<Texture> {
    for (number, layer) in (1..).zip(layers) {
        if let Source::Texture(texture) = layer.source
            && (texture.width, texture.height) != (width, height)
        {
            let message =
                format!("layer {number} is {}×{}, but the stack is {width}×{height}", texture.width, texture.height);
            return Err(Error::new(ErrorKind::Argument, message));
        }
    }
    let (level, area) = (Level::new(), checked_area(width, height)?);
    let mut texels = Vec::with_capacity(area);
    let mut foreground = [[0.0; 4]; SPAN];
    for start in (0..area).step_by(SPAN) {
        let stack = &mut [[0.0; 4]; SPAN][..SPAN.min(area - start)];
        for layer in layers {
            let scale = [1.0, 1.0, 1.0, layer.opacity].map(|factor| factor / 65535.0);
            let to_unit = |texel: [u16; 4]| std::array::from_fn(|i| f32::from(texel[i]) * scale[i]);
            match layer.source {
                Source::Color(color) => foreground.fill(to_unit(<[u8; 4]>::from(color).map(widen))),
                Source::Texture(texture) => {
                    foreground.iter_mut().zip(&texture.texels[start..]).for_each(|(out, &texel)| *out = to_unit(texel))
                }
            }
            acetate_blend::stack_span(level, layer.mode, &foreground, stack);
        }
        // The cast clamps.
        texels.extend(stack.iter().map(|texel| texel.map(|channel| (channel * 65535.0 + 0.5) as u16)));
    }
    Texture::from_rgba16(width, height, texels)
}

fn widen(channel: u8) -> u16 {
    u16::from(channel) * 257
}

fn checked_area(width: u32, height: u32) -> Result<usize> {
    if width == 0 || height == 0 {
        return Err(Error::new(ErrorKind::Argument, format!("a texture of {width}×{height} has no texels")));
    }
    Limits::default().check_stage(width, height).map_err(Error::limit)?;
    Ok(width as usize * height as usize)
}

/// Images are premultiplied and of 8 bits, which would lose too much of a texture.
fn decode_png(bytes: &[u8], limits: &Limits) -> Result<Texture> {
    let unreadable =
        |error: png::DecodingError| Error::new(ErrorKind::Format, format!("the PNG is damaged or cut off: {error}"));
    let mut decoder = png::Decoder::new(std::io::Cursor::new(bytes));
    decoder.set_transformations(png::Transformations::EXPAND | png::Transformations::ALPHA);
    let mut reader = decoder.read_info().map_err(unreadable)?;
    let (width, height) = reader.info().size();
    limits.check_bitmap(width, height).map_err(Error::limit)?;
    let mut data = vec![0; reader.output_buffer_size().unwrap_or(0)];
    let frame = reader.next_frame(&mut data).map_err(unreadable)?;
    let data = &data[..frame.buffer_size()];
    let deep = |[high, low]: [u8; 2]| u16::from_be_bytes([high, low]);
    let grey = |[value, alpha]: [u16; 2]| [value, value, value, alpha];
    let texels = match (frame.color_type.samples(), frame.bit_depth) {
        (2, png::BitDepth::Sixteen) => {
            data.as_chunks().0.as_chunks().0.iter().map(|texel| grey(texel.map(deep))).collect()
        }
        (_, png::BitDepth::Sixteen) => data.as_chunks().0.as_chunks().0.iter().map(|texel| texel.map(deep)).collect(),
        (2, _) => data.as_chunks().0.iter().map(|texel| grey(texel.map(widen))).collect(),
        _ => data.as_chunks().0.iter().map(|texel| texel.map(widen)).collect(),
    };
    Texture::from_rgba16(frame.width, frame.height, texels)
}
