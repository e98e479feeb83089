//! `ByteArray.compress` and `uncompress`.

use std::io::{self, Read, Write};

use flate2::Compression;
use flate2::bufread::{DeflateDecoder, DeflateEncoder, ZlibDecoder, ZlibEncoder};
use lzma_rust2::{LzmaOptions, LzmaWriter};

use super::Stream;
use crate::{Args, NativeClass, Object, Result, Value, Vm, field};

pub(super) static ALGORITHM: NativeClass = NativeClass::new(
    "final class flash.utils.CompressionAlgorithm",
    &[
        field("static const DEFLATE: String = 'deflate'"),
        field("static const LZMA: String = 'lzma'"),
        field("static const ZLIB: String = 'zlib'"),
    ],
);

/// Setting up a codec's tables, in instructions.
const START_PRICE: usize = 2000;

#[derive(Clone, Copy)]
enum Algorithm {
    Zlib,
    Deflate,
    Lzma,
}

impl Algorithm {
    fn named(vm: &mut Vm, args: &Args) -> Result<Algorithm> {
        let name = vm.non_null(args.string(0), "algorithm")?;
        match vm.text(name).as_str() {
            "zlib" => Ok(Algorithm::Zlib),
            "deflate" => Ok(Algorithm::Deflate),
            "lzma" => Ok(Algorithm::Lzma),
            _ => Err(vm.io_error(2058, &[])),
        }
    }

    fn pack(self, data: &[u8]) -> io::Result<Vec<u8>> {
        let mut packed = Vec::new();
        match self {
            Algorithm::Zlib => drop(ZlibEncoder::new(data, Compression::best()).read_to_end(&mut packed)?),
            Algorithm::Deflate => drop(DeflateEncoder::new(data, Compression::best()).read_to_end(&mut packed)?),
            Algorithm::Lzma => {
                let mut options = LzmaOptions::with_preset(3);
                // The encoder's tables are as large as its dictionary.
                options.dict_size = data.len().clamp(1 << 12, 1 << 22).next_power_of_two() as u32;
                let mut writer = LzmaWriter::new_use_header(&mut packed, &options, Some(data.len() as u64))?;
                writer.write_all(data)?;
                writer.finish()?;
            }
        }
        Ok(packed)
    }

    /// Whether the data was sound, and fitted.
    fn unpack(self, mut data: &[u8], output: &mut Bounded) -> bool {
        match self {
            Algorithm::Zlib => io::copy(&mut ZlibDecoder::new(data), output).is_ok(),
            Algorithm::Deflate => io::copy(&mut DeflateDecoder::new(data), output).is_ok(),
            Algorithm::Lzma => {
                let options = lzma_rs::decompress::Options { memlimit: Some(output.room), ..Default::default() };
                lzma_rs::lzma_decompress_with_options(&mut data, output, &options).is_ok()
            }
        }
    }
}

/// A buffer that refuses to grow past its room.
struct Bounded {
    data: Vec<u8>,
    room: usize,
    /// The bytes that it has been offered.
    offered: usize,
}

impl Write for Bounded {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.offered += bytes.len();
        if self.offered > self.room { Err(io::ErrorKind::OutOfMemory.into()) } else { self.data.write(bytes) }
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

pub(super) fn compress(vm: &mut Vm, this: Object, args: &Args) -> Result<Value> {
    let algorithm = Algorithm::named(vm, args)?;
    pack(vm, Stream(this), algorithm)
}

pub(super) fn uncompress(vm: &mut Vm, this: Object, args: &Args) -> Result<Value> {
    let algorithm = Algorithm::named(vm, args)?;
    unpack(vm, Stream(this), algorithm)
}

pub(super) fn deflate(vm: &mut Vm, this: Object, _: &Args) -> Result<Value> {
    pack(vm, Stream(this), Algorithm::Deflate)
}

pub(super) fn inflate(vm: &mut Vm, this: Object, _: &Args) -> Result<Value> {
    unpack(vm, Stream(this), Algorithm::Deflate)
}

fn pack(vm: &mut Vm, array: Stream, algorithm: Algorithm) -> Result<Value> {
    if array.len(vm) > 0 {
        vm.spend(START_PRICE + array.len(vm) * 2)?;
        let packed = algorithm.pack(array.data(vm)).map_err(|_| vm.io_error(2058, &[]))?;
        array.replace(vm, packed)?;
        array.seek(vm, array.len(vm));
    }
    Ok(Value::UNDEFINED)
}

/// Data that cannot be unpacked stays as it is.
fn unpack(vm: &mut Vm, array: Stream, algorithm: Algorithm) -> Result<Value> {
    if array.len(vm) == 0 {
        return Ok(Value::UNDEFINED);
    }
    let mut output = Bounded { data: Vec::new(), room: vm.heap_limit().saturating_sub(vm.heap_bytes()), offered: 0 };
    let is_sound = algorithm.unpack(array.data(vm), &mut output);
    vm.check_heap(output.offered)?;
    vm.spend(START_PRICE + array.len(vm) + output.offered / 8)?;
    if !is_sound {
        return Err(vm.io_error(2058, &[]));
    }
    output.data.shrink_to_fit();
    Ok(array.replace(vm, output.data)?.into())
}
