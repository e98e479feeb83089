//! Text in a `ByteArray`.

use acetate_script::StrBuf;
use encoding_rs::{EncoderResult, Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};

use super::Stream;
use crate::{Args, Object, Result, Str, Value, Vm, decode_utf8};

impl Stream {
    /// Reads so many bytes as UTF-8.
    pub fn read_text(self, vm: &mut Vm, length: usize) -> Result<Str> {
        let text = decode_utf8(self.read_bytes(vm, length)?);
        Ok(vm.new_string(text))
    }
}

pub(super) fn read_utf(vm: &mut Vm, this: Object, _: &Args) -> Result<Value> {
    let length = Stream(this).read::<u16>(vm)?;
    read_encoded(vm, this, length.into(), UTF_8)
}

pub(super) fn read_utf_bytes(vm: &mut Vm, this: Object, args: &Args) -> Result<Value> {
    read_encoded(vm, this, args.uint(0), UTF_8)
}

pub(super) fn read_multi_byte(vm: &mut Vm, this: Object, args: &Args) -> Result<Value> {
    let encoding = encoding(vm, args.string(1))?;
    read_encoded(vm, this, args.uint(0), encoding)
}

/// The text ends at the first null, though all the bytes are read.
fn read_encoded(vm: &mut Vm, this: Object, length: u32, encoding: &'static Encoding) -> Result<Value> {
    let mut text = decode(Stream(this).read_bytes(vm, length as usize)?, encoding);
    text.truncate(text.view().position(|unit| unit == 0).unwrap_or(text.len()));
    vm.spend(length as usize / 8)?;
    Ok(vm.string(text))
}

pub(super) fn to_string(vm: &mut Vm, this: Object, _: &Args) -> Result<Value> {
    let length = Stream(this).len(vm);
    vm.spend(length / 8)?;
    vm.check_heap(length)?;
    let bytes = Stream(this).data(vm);
    let encoding = Encoding::for_bom(bytes).map_or(UTF_8, |(encoding, _)| encoding);
    Ok(vm.string(decode(bytes, encoding)))
}

fn decode(bytes: &[u8], encoding: &'static Encoding) -> StrBuf {
    if encoding == UTF_8 {
        return decode_utf8(bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes));
    }
    encoding.decode_with_bom_removal(bytes).0.as_ref().into()
}

pub(super) fn write_utf(vm: &mut Vm, this: Object, args: &Args) -> Result<Value> {
    let bytes = encode(vm, args.string(0), UTF_8)?;
    let length = u16::try_from(bytes.len()).map_err(|_| vm.range_error(2006, &[]))?;
    Stream(this).write(vm, length)?;
    Ok(Stream(this).write_bytes(vm, &bytes)?.into())
}

pub(super) fn write_utf_bytes(vm: &mut Vm, this: Object, args: &Args) -> Result<Value> {
    let bytes = encode(vm, args.string(0), UTF_8)?;
    Ok(Stream(this).write_bytes(vm, &bytes)?.into())
}

pub(super) fn write_multi_byte(vm: &mut Vm, this: Object, args: &Args) -> Result<Value> {
    let encoding = encoding(vm, args.string(1))?;
    let bytes = encode(vm, args.string(0), encoding)?;
    Ok(Stream(this).write_bytes(vm, &bytes)?.into())
}

fn encode(vm: &mut Vm, text: Option<Str>, encoding: &'static Encoding) -> Result<Vec<u8>> {
    let text = vm.non_null(text, "value")?;
    vm.spend(vm.view(text).len() / 8)?;
    let text = vm.view(text);
    Ok(if encoding == UTF_8 {
        text.to_utf8().into_owned().into_bytes()
    } else if encoding == UTF_16LE {
        text.units().flat_map(u16::to_le_bytes).collect()
    } else if encoding == UTF_16BE {
        text.units().flat_map(u16::to_be_bytes).collect()
    } else {
        encode_legacy(&text.to_utf8(), encoding)
    })
}

/// A character that the set lacks becomes a question mark.
fn encode_legacy(mut text: &str, encoding: &'static Encoding) -> Vec<u8> {
    let mut encoder = encoding.new_encoder();
    let mut bytes = Vec::with_capacity(text.len());
    let mut piece = [0; 256];
    loop {
        let (result, read, written) = encoder.encode_from_utf8_without_replacement(text, &mut piece, true);
        bytes.extend_from_slice(&piece[..written]);
        text = &text[read..];
        match result {
            EncoderResult::InputEmpty => return bytes,
            EncoderResult::Unmappable(_) => bytes.push(b'?'),
            EncoderResult::OutputFull => {}
        }
    }
}

/// An unknown name means the system's code page, which we take to be that of a Western Windows.
fn encoding(vm: &mut Vm, name: Option<Str>) -> Result<&'static Encoding> {
    let name = vm.non_null(name, "charSet")?;
    Ok(Encoding::for_label_no_replacement(vm.view(name).to_utf8().as_bytes()).unwrap_or(WINDOWS_1252))
}
