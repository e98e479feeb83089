//! Reading and writing at a `ByteArray`'s position.

use crate::builtins::error::MEMORY_ERROR;
use crate::{Object, Result, Vm};

/// Domain memory may not be shorter.
const LEAST_DOMAIN_MEMORY: usize = 1024;

/// A `ByteArray`.
#[derive(Clone, Copy)]
pub(crate) struct Stream(pub Object);

/// A number with a fixed size in bytes.
pub(crate) trait Number {
    type Bytes: Default + AsMut<[u8]>;

    fn from_big_endian(bytes: Self::Bytes) -> Self;
    fn to_big_endian(self) -> Self::Bytes;
}

macro_rules! numbers {
    ($($number:ty)*) => {$(
        impl Number for $number {
            type Bytes = [u8; size_of::<$number>()];

            fn from_big_endian(bytes: Self::Bytes) -> Self {
                Self::from_be_bytes(bytes)
            }

            fn to_big_endian(self) -> Self::Bytes {
                self.to_be_bytes()
            }
        }
    )*};
}

numbers!(u8 i8 u16 i16 u32 i32 f32 f64);

impl Stream {
    pub fn data(self, vm: &Vm) -> &[u8] {
        vm.bytes(self.0).map_or(&[], |bytes| &bytes.data)
    }

    pub fn len(self, vm: &Vm) -> usize {
        self.data(vm).len()
    }

    pub fn position(self, vm: &Vm) -> usize {
        vm.bytes(self.0).map_or(0, |bytes| bytes.position as usize)
    }

    pub fn seek(self, vm: &mut Vm, position: usize) {
        if let Some(bytes) = vm.bytes_mut(self.0) {
            bytes.position = position as u32;
        }
    }

    pub fn is_little_endian(self, vm: &Vm) -> bool {
        vm.bytes(self.0).is_some_and(|bytes| bytes.little_endian)
    }

    pub fn set_little_endian(self, vm: &mut Vm, little_endian: bool) {
        if let Some(bytes) = vm.bytes_mut(self.0) {
            bytes.little_endian = little_endian;
        }
    }

    /// The bytes from the position on.
    pub fn unread(self, vm: &Vm) -> &[u8] {
        self.data(vm).get(self.position(vm)..).unwrap_or_default()
    }

    /// Throws Error #2030 unless so many bytes are left.
    pub fn expect(self, vm: &mut Vm, length: usize) -> Result<()> {
        if length > self.unread(vm).len() { Err(vm.eof_error(2030, &[])) } else { Ok(()) }
    }

    pub fn read_bytes(self, vm: &mut Vm, length: usize) -> Result<&[u8]> {
        self.expect(vm, length)?;
        vm.spend_on_bulk(length)?;
        let start = self.position(vm);
        self.seek(vm, start + length);
        Ok(self.data(vm).get(start..start + length).unwrap_or_default())
    }

    /// Reads a number in the array's byte order.
    pub fn read<N: Number>(self, vm: &mut Vm) -> Result<N> {
        self.read_ordered(vm, self.is_little_endian(vm))
    }

    pub fn read_ordered<N: Number>(self, vm: &mut Vm, little_endian: bool) -> Result<N> {
        let mut bytes = N::Bytes::default();
        bytes.as_mut().copy_from_slice(self.read_bytes(vm, size_of::<N::Bytes>())?);
        if little_endian {
            bytes.as_mut().reverse();
        }
        Ok(N::from_big_endian(bytes))
    }

    /// Writes a number in the array's byte order.
    pub fn write(self, vm: &mut Vm, number: impl Number) -> Result<()> {
        self.write_ordered(vm, number, self.is_little_endian(vm))
    }

    pub fn write_ordered(self, vm: &mut Vm, number: impl Number, little_endian: bool) -> Result<()> {
        let mut bytes = number.to_big_endian();
        if little_endian {
            bytes.as_mut().reverse();
        }
        self.write_bytes(vm, bytes.as_mut())
    }

    pub fn write_bytes(self, vm: &mut Vm, bytes: &[u8]) -> Result<()> {
        if bytes.is_empty() {
            return Ok(());
        }
        let start = self.position(vm);
        self.write_at(vm, start, bytes)?;
        self.seek(vm, start + bytes.len());
        Ok(())
    }

    /// Overwrites bytes, and lengthens the array if need be. The position stays.
    pub fn write_at(self, vm: &mut Vm, start: usize, bytes: &[u8]) -> Result<()> {
        let end = start.saturating_add(bytes.len());
        if end > self.len(vm) {
            self.grow(vm, end)?;
        }
        if let Some(target) = vm.bytes_mut(self.0).and_then(|array| array.data.get_mut(start..end)) {
            target.copy_from_slice(bytes);
        }
        vm.spend_on_bulk(bytes.len())
    }

    fn grow(self, vm: &mut Vm, length: usize) -> Result<()> {
        // A script can catch the refusal of a size that no heap could hold.
        if length > vm.heap_limit() {
            return Err(vm.error(&MEMORY_ERROR, 1000, &[]));
        }
        let capacity = vm.bytes(self.0).map_or(0, |bytes| bytes.data.capacity());
        let wanted = if length > capacity { length.max(capacity + capacity / 2) } else { capacity };
        vm.reserve(wanted - capacity)?;
        vm.spend_on_bulk((length - self.len(vm)) / 8)?;
        if let Some(bytes) = vm.bytes_mut(self.0) {
            bytes.data.reserve_exact(wanted - bytes.data.len());
            bytes.data.resize(length, 0);
        }
        Ok(())
    }

    /// Sets the length, and keeps the position within it.
    pub fn resize(self, vm: &mut Vm, length: usize) -> Result<()> {
        self.check_domain_memory(vm, length)?;
        if length > self.len(vm) {
            self.grow(vm, length)?;
        }
        if let Some(bytes) = vm.bytes_mut(self.0) {
            bytes.data.truncate(length);
            bytes.position = bytes.position.min(length as u32);
        }
        Ok(())
    }

    /// Gives the array other contents, and goes to their start.
    pub fn replace(self, vm: &mut Vm, data: Vec<u8>) -> Result<()> {
        self.check_domain_memory(vm, data.len())?;
        vm.reserve(data.capacity())?;
        if let Some(bytes) = vm.bytes_mut(self.0) {
            bytes.data = data;
            bytes.position = 0;
        }
        Ok(())
    }

    fn check_domain_memory(self, vm: &mut Vm, new_length: usize) -> Result<()> {
        let becomes_short = new_length < LEAST_DOMAIN_MEMORY && self.len(vm) >= LEAST_DOMAIN_MEMORY;
        if becomes_short && vm.domains.iter().any(|domain| domain.memory == Some(self.0)) {
            return Err(vm.range_error(1506, &[]));
        }
        Ok(())
    }
}
