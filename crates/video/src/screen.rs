//! Screen Video 1 and 2: a grid of zlib-packed tiles, from the bottom left. See SCREENVIDEOPACKET
//! and SCREENV2VIDEOPACKET in the SWF specification.

use bytes::Buf;
use flate2::{Decompress, FlushDecompress};

use crate::{Error, Frame};

/// The bits of a tile's format in version 2.
const IS_HYBRID: u8 = 0x10;
const HAS_ROW_RANGE: u8 = 4;
const PRIMES_FROM_THIS_FRAME: u8 = 2;
const PRIMES_FROM_KEY_FRAME: u8 = 1;

/// The bits of a frame's flags in version 2.
const HAS_IFRAME_IMAGE: u8 = 2;
const HAS_PALETTE: u8 = 1;

/// The default palette, from Appendix C of the SWF specification.
#[rustfmt::skip]
const PALETTE: [u32; 128] = [
    0x000000, 0x333333, 0x666666, 0x999999, 0xcccccc, 0xffffff, 0x330000, 0x660000, 0x990000, 0xcc0000,
    0xff0000, 0x003300, 0x006600, 0x009900, 0x00cc00, 0x00ff00, 0x000033, 0x000066, 0x000099, 0x0000cc,
    0x0000ff, 0x333300, 0x666600, 0x999900, 0xcccc00, 0xffff00, 0x003333, 0x006666, 0x009999, 0x00cccc,
    0x00ffff, 0x330033, 0x660066, 0x990099, 0xcc00cc, 0xff00ff, 0xffff33, 0xffff66, 0xffff99, 0xffffcc,
    0xff33ff, 0xff66ff, 0xff99ff, 0xffccff, 0x33ffff, 0x66ffff, 0x99ffff, 0xccffff, 0xcccc33, 0xcccc66,
    0xcccc99, 0xccccff, 0xcc33cc, 0xcc66cc, 0xcc99cc, 0xccffcc, 0x33cccc, 0x66cccc, 0x99cccc, 0xffcccc,
    0x999933, 0x999966, 0x9999cc, 0x9999ff, 0x993399, 0x996699, 0x99cc99, 0x99ff99, 0x339999, 0x669999,
    0xcc9999, 0xff9999, 0x666633, 0x666699, 0x6666cc, 0x6666ff, 0x663366, 0x669966, 0x66cc66, 0x66ff66,
    0x336666, 0x996666, 0xcc6666, 0xff6666, 0x333366, 0x333399, 0x3333cc, 0x3333ff, 0x336633, 0x339933,
    0x33cc33, 0x33ff33, 0x663333, 0x993333, 0xcc3333, 0xff3333, 0x003366, 0x336600, 0x660033, 0x006633,
    0x330066, 0x663300, 0x336699, 0x669933, 0x993366, 0x339966, 0x663399, 0x996633, 0x6699cc, 0x99cc66,
    0xcc6699, 0x66cc99, 0x9966cc, 0xcc9966, 0x99ccff, 0xccff99, 0xff99cc, 0x99ffcc, 0xcc99ff, 0xffcc99,
    0x111111, 0x222222, 0x444444, 0x555555, 0xaaaaaa, 0xbbbbbb, 0xdddddd, 0xeeeeee,
];

#[derive(Clone, Copy, Default, PartialEq, Eq)]
struct Grid {
    width: usize,
    height: usize,
    tile_width: usize,
    tile_height: usize,
}

impl Grid {
    fn columns(&self) -> usize {
        self.width.div_ceil(self.tile_width)
    }

    fn tiles(&self) -> usize {
        self.columns() * self.height.div_ceil(self.tile_height)
    }

    /// Where in the picture each row of a tile is, from the bottom.
    fn rows_of(self, tile: usize) -> impl Iterator<Item = std::ops::Range<usize>> {
        let left = tile % self.columns() * self.tile_width;
        let bottom = tile / self.columns() * self.tile_height;
        let right = self.width.min(left + self.tile_width);
        (bottom..self.height.min(bottom + self.tile_height)).map(move |y| {
            let start = (self.height - 1 - y) * self.width;
            start + left..start + right
        })
    }
}

pub(crate) struct Screen {
    is_version_2: bool,
    grid: Grid,
    pixels: Vec<[u8; 3]>,
    palette: [[u8; 3]; 128],
    /// In version 2, the last key frame.
    key_pixels: Vec<[u8; 3]>,
    /// In version 2, each tile's unpacked data in the last key frame, and in whatever frame last had it.
    key_data: Vec<Vec<u8>>,
    latest_data: Vec<Vec<u8>>,
    zlib: Decompress,
}

impl Screen {
    pub fn new(is_version_2: bool) -> Self {
        Self {
            is_version_2,
            grid: Grid::default(),
            pixels: Vec::new(),
            palette: default_palette(),
            key_pixels: Vec::new(),
            key_data: Vec::new(),
            latest_data: Vec::new(),
            zlib: Decompress::new(true),
        }
    }

    pub fn frame(&self) -> Option<Frame<'_>> {
        (!self.pixels.is_empty()).then_some(Frame::Rgb { width: self.grid.width, pixels: &self.pixels })
    }

    /// Returns the frame's area.
    pub fn decode(&mut self, mut data: &[u8], is_key: bool, most_pixels: u64) -> Result<usize, Error> {
        let mut read_side = || {
            let both = usize::from(data.try_get_u16().map_err(|_| Error::CUT_OFF)?);
            Ok((both & 0xfff, 16 * (1 + (both >> 12))))
        };
        let (width, tile_width) = read_side()?;
        let (height, tile_height) = read_side()?;
        Error::check_size(width, height, most_pixels)?;
        self.set_grid(Grid { width, height, tile_width, tile_height });
        if self.is_version_2 {
            self.read_flags(&mut data)?;
        }
        for tile in 0..self.grid.tiles() {
            let packed = take_block(&mut data)?;
            if !packed.is_empty() {
                self.decode_tile(tile, packed)?;
            }
        }
        if is_key && self.is_version_2 {
            self.key_pixels.clone_from(&self.pixels);
            self.key_data.clone_from(&self.latest_data);
        }
        Ok(width * height)
    }

    fn set_grid(&mut self, grid: Grid) {
        if (grid.width, grid.height) != (self.grid.width, self.grid.height) {
            self.pixels = vec![[0; 3]; grid.width * grid.height];
            self.key_pixels.clear();
        }
        if grid != self.grid {
            self.key_data.clear();
            self.latest_data = vec![Vec::new(); grid.tiles()];
        }
        self.grid = grid;
    }

    fn read_flags(&mut self, data: &mut &[u8]) -> Result<(), Error> {
        let flags = take_byte(data)?;
        if flags & HAS_IFRAME_IMAGE != 0 {
            return Err(Error::Unsupported("Screen Video 2 with an IFrameImage"));
        }
        if flags & HAS_PALETTE != 0 {
            let colors = inflate(&mut self.zlib, take_block(data)?, None, 3 * 128)?;
            for (entry, &[blue, green, red]) in self.palette.iter_mut().zip(colors.as_chunks().0) {
                *entry = [red, green, blue];
            }
        }
        Ok(())
    }

    fn decode_tile(&mut self, tile: usize, mut packed: &[u8]) -> Result<(), Error> {
        let format = if self.is_version_2 { take_byte(&mut packed)? } else { 0 };
        let (mut first_row, mut row_count) = (0, self.grid.tile_height);
        if format & HAS_ROW_RANGE != 0 {
            first_row = take_byte(&mut packed)?.into();
            row_count = take_byte(&mut packed)?.into();
            // The other rows are the key frame's, not the last frame's.
            for row in self.grid.rows_of(tile) {
                self.pixels[row.clone()].copy_from_slice(self.key_pixels.get(row).ok_or(Error::NO_KEY_FRAME)?);
            }
        }
        let primer = if format & PRIMES_FROM_THIS_FRAME != 0 {
            let column = usize::from(take_byte(&mut packed)?);
            let row = usize::from(take_byte(&mut packed)?);
            let other = self.latest_data.get(row * self.grid.columns() + column);
            Some(&other.ok_or(Error::Damaged("a tile is out of bounds"))?[..])
        } else if format & PRIMES_FROM_KEY_FRAME != 0 {
            Some(&self.key_data.get(tile).ok_or(Error::NO_KEY_FRAME)?[..])
        } else {
            None
        };
        if packed.is_empty() {
            return Ok(());
        }

        let unpacked = inflate(&mut self.zlib, packed, primer, 3 * self.grid.tile_width * self.grid.tile_height)?;
        let mut rest = &unpacked[..];
        for row in self.grid.rows_of(tile).skip(first_row).take(row_count) {
            let row = &mut self.pixels[row];
            if format & IS_HYBRID != 0 {
                read_hybrid_row(&mut rest, &self.palette, row)?;
            } else {
                let colors = rest.split_off(..3 * row.len()).ok_or(Error::CUT_OFF)?;
                for (pixel, &[blue, green, red]) in row.iter_mut().zip(colors.as_chunks().0) {
                    *pixel = [red, green, blue];
                }
            }
        }
        if self.is_version_2 {
            self.latest_data[tile] = unpacked;
        }
        Ok(())
    }
}

fn default_palette() -> [[u8; 3]; 128] {
    PALETTE.map(u32::to_be_bytes).map(|[_, rgb @ ..]| rgb)
}

fn take_byte(data: &mut &[u8]) -> Result<u8, Error> {
    data.split_off_first().copied().ok_or(Error::CUT_OFF)
}

fn take_block<'a>(data: &mut &'a [u8]) -> Result<&'a [u8], Error> {
    let length = data.try_get_u16().map_err(|_| Error::CUT_OFF)?;
    data.split_off(..usize::from(length)).ok_or(Error::CUT_OFF)
}

/// A pixel is an index into the palette or, if its top bit is set, a colour of 15 bits.
fn read_hybrid_row(data: &mut &[u8], palette: &[[u8; 3]; 128], row: &mut [[u8; 3]]) -> Result<(), Error> {
    for pixel in row {
        let first = take_byte(data)?;
        *pixel = match palette.get(usize::from(first)) {
            Some(&color) => color,
            None => {
                let color = u16::from_be_bytes([first, take_byte(data)?]);
                [10, 5, 0].map(|shift| (color >> shift & 31) as u8).map(|level| level << 3 | level >> 2)
            }
        };
    }
    Ok(())
}

/// Unpacks up to `most` bytes. Primed data has no header: it goes on from a stream that held `primer`.
fn inflate(zlib: &mut Decompress, packed: &[u8], primer: Option<&[u8]>, most: usize) -> Result<Vec<u8>, Error> {
    /// How far back deflate can refer.
    const WINDOW: usize = 1 << 15;
    let damaged = |_| Error::Damaged("a tile's zlib data is wrong");
    zlib.reset(primer.is_none());
    let Some(primer) = primer else {
        let mut unpacked = Vec::with_capacity(most);
        zlib.decompress_vec(packed, &mut unpacked, FlushDecompress::Sync).map_err(damaged)?;
        return Ok(unpacked);
    };
    let primer = &primer[primer.len().saturating_sub(WINDOW)..];
    let length = primer.len() as u16;
    let with_stored_block = [&[0][..], &length.to_le_bytes(), &(!length).to_le_bytes(), primer, packed].concat();
    let mut unpacked = Vec::with_capacity(primer.len() + most);
    zlib.decompress_vec(&with_stored_block, &mut unpacked, FlushDecompress::Sync).map_err(damaged)?;
    Ok(unpacked.split_off(primer.len().min(unpacked.len())))
}
