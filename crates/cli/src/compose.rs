//! `acetate compose`.

use std::io::{Cursor, Write};
use std::path::{Path, PathBuf};

use acetate::texture::{Layer, Texture, compose};
use acetate::{Color, LayeredMode, Limits};
use acetate_playback::{PendingFile, inputs};
use anyhow::{Context, Result, bail, ensure};
use image::{DynamicImage, ImageDecoder, ImageFormat, ImageReader};

use crate::flags::parse_size;

/// Bake a stack of textures with the modes of Maya's layeredTexture
#[derive(clap::Args)]
#[command(
    after_help = "Modes:\n  none, over, in, out, add, subtract, multiply, difference, lighten, darken, saturate, \
desaturate, illuminate\n\nExample:\n  acetate compose -o out.png none:base.png multiply@0.6:dirt.png 'illuminate:#ffd9a0'"
)]
pub struct Args {
    /// The layers, bottom first: MODE:IMAGE or MODE:COLOUR. MODE@OPACITY fades one, as in over@0.5 or over@50%
    #[arg(required = true, value_name = "MODE:IMAGE", value_parser = parse_layer)]
    layers: Vec<LayerArg>,
    /// The PNG file to write
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
    /// Stretch every layer to this size [default: that of the images, which must agree]
    #[arg(long, value_name = "WxH", value_parser = parse_size)]
    size: Option<(u32, u32)>,
    /// The bits to each channel of the output
    #[arg(long, default_value = "8", value_parser = ["8", "16"])]
    depth: String,
    /// Store the colour divided by the alpha, as PNG and glTF expect, and not as Maya computes it
    #[arg(long)]
    straight_alpha: bool,
}

#[derive(Clone)]
struct LayerArg {
    mode: LayeredMode,
    opacity: f64,
    source: String,
}

enum Document {
    Texture(Texture),
    Color(Color),
}

fn parse_layer(text: &str) -> Result<LayerArg> {
    let (head, source) = text.split_once(':').context("expected a mode and an image, such as multiply:dirt.png")?;
    let (name, opacity) = head.split_once('@').unwrap_or((head, "1"));
    let names = || LayeredMode::ALL.iter().map(|mode| mode.name()).collect::<Vec<_>>().join(", ");
    let mode = LayeredMode::from_name(name.trim_start_matches("layered-"));
    let mode = mode.with_context(|| format!("unknown mode {name:?}; there are: {}", names()))?;
    let (number, whole) = opacity.trim().strip_suffix('%').map_or((opacity.trim(), 1.0), |percent| (percent, 100.0));
    let opacity =
        number.parse::<f64>().ok().map(|number| number / whole).filter(|opacity| (0.0..=1.0).contains(opacity));
    Ok(LayerArg {
        mode,
        opacity: opacity.context("an opacity is from 0 to 1, or from 0% to 100%")?,
        source: source.into(),
    })
}

/// The library reads PNG, JPEG and GIF.
fn decode(path: &Path) -> Result<Texture> {
    let bytes = inputs::read(path)?;
    // TGA alone has no signature.
    let format = image::guess_format(&bytes).or_else(|_| ImageFormat::from_path(path));
    match format {
        Ok(ImageFormat::Png | ImageFormat::Jpeg | ImageFormat::Gif) => Ok(Texture::decode(&bytes, &Limits::default())?),
        Ok(format) if format.reading_enabled() => {
            let decoder = ImageReader::with_format(Cursor::new(bytes), format).into_decoder()?;
            let (width, height) = decoder.dimensions();
            Limits::default().check_bitmap(width, height)?;
            let image = DynamicImage::from_decoder(decoder).context("the picture is damaged or cut off")?;
            Ok(Texture::from_rgba16(width, height, image.into_rgba16().pixels().map(|pixel| pixel.0).collect())?)
        }
        _ => bail!("not a PNG, JPEG, GIF, TGA, TIFF, WebP or BMP"),
    }
}

/// A file wins over a colour of the same name.
fn load(source: &str, size: Option<(u32, u32)>) -> Result<Document> {
    if let Some(color) = acetate::parse_color(source).ok().filter(|_| !Path::new(source).exists()) {
        return Ok(Document::Color(color));
    }
    let texture = decode(source.as_ref())?;
    Ok(Document::Texture(match size {
        Some((width, height)) if (width, height) != (texture.width(), texture.height()) => {
            texture.resized(width, height)?
        }
        _ => texture,
    }))
}

pub fn run(args: &Args) -> Result<()> {
    let is_png = args.output.extension().is_none_or(|extension| extension.eq_ignore_ascii_case("png"));
    ensure!(is_png, "compose writes PNG, so {} needs the ending .png", args.output.display());
    let sources = args.layers.iter().map(|layer| load(&layer.source, args.size).with_context(|| layer.source.clone()));
    let sources = sources.collect::<Result<Vec<_>>>()?;
    let mut sizes = args.layers.iter().zip(&sources).filter_map(|(layer, source)| match source {
        Document::Texture(texture) => Some((&layer.source, (texture.width(), texture.height()))),
        Document::Color(_) => None,
    });
    let first = sizes.next();
    if let Some((first, size)) = first
        && let Some((other, (width, height))) = sizes.find(|(_, other)| *other != size)
    {
        bail!(
            "{first} is {}x{} but {other} is {width}x{height}; give --size to scale them to one size",
            size.0,
            size.1
        );
    }
    let (width, height) =
        args.size.or(first.map(|(_, size)| size)).context("every layer is a colour, so give --size")?;
    let mut layers: Vec<_> = args.layers.iter().cloned().zip(&sources).collect();
    // `none` alone stores a colour that is not multiplied by its alpha. It comes to the same as `over` on a clear stack.
    if let Some(last) = layers.iter().rposition(|(layer, _)| args.straight_alpha && layer.mode == LayeredMode::None) {
        layers.drain(..last);
        layers[0].0.mode = LayeredMode::Over;
    }
    let layers = layers.iter().map(|(layer, source)| match source {
        Document::Texture(texture) => Layer::new(layer.mode, texture).opacity(layer.opacity),
        Document::Color(color) => Layer::color(layer.mode, *color).opacity(layer.opacity),
    });
    let mut baked = compose(width, height, &layers.collect::<Vec<_>>())?;
    if args.straight_alpha {
        baked = Texture::from_rgba16(width, height, baked.rgba16().iter().copied().map(divided_by_alpha).collect())?;
    }
    PendingFile::written(&args.output, |file| write_png(file, &baked, args.depth == "16"))?.commit()
}

fn divided_by_alpha([r, g, b, alpha]: [u16; 4]) -> [u16; 4] {
    // The cast clamps, and makes 0 of 0 by 0.
    let divided = |channel: u16| (f64::from(channel) * f64::from(u16::MAX) / f64::from(alpha)).round() as u16;
    [divided(r), divided(g), divided(b), alpha]
}

fn write_png(out: impl Write, texture: &Texture, sixteen_bits: bool) -> Result<()> {
    let mut encoder = png::Encoder::new(out, texture.width(), texture.height());
    encoder.set_color(png::ColorType::Rgba);
    encoder.set_depth(if sixteen_bits { png::BitDepth::Sixteen } else { png::BitDepth::Eight });
    let samples = match sixteen_bits {
        true => texture.rgba16().as_flattened().iter().flat_map(|channel| channel.to_be_bytes()).collect(),
        false => texture.to_rgba8().into_flattened(),
    };
    let mut writer = encoder.write_header()?;
    writer.write_image_data(&samples)?;
    Ok(writer.finish()?)
}
