//! Domain memory: a `ByteArray` that code reads and writes directly, low byte first.

use super::Width;
use crate::heap::{Data, Heap};
use crate::{Bytes, Domain, Object, Result, Value, Vm};

/// The size of the memory that a domain has until a script gives it one.
const SCRATCH_BYTES: usize = 1024;

impl Heap {
    #[inline(always)]
    pub(super) fn load(&self, memory: Object, address: Value, width: Width) -> Option<Value> {
        let Data::Bytes(bytes) = &self.extra(memory).data else { return None };
        let bytes = bytes.data.get(address.raw_int() as u32 as usize..)?;
        Some(match width {
            Width::Byte => (*bytes.first()?).into(),
            Width::Short => u16::from_le_bytes(*bytes.first_chunk()?).into(),
            Width::Int => i32::from_le_bytes(*bytes.first_chunk()?).into(),
            Width::Float => f32::from_le_bytes(*bytes.first_chunk()?).into(),
            Width::Double => f64::from_le_bytes(*bytes.first_chunk()?).into(),
        })
    }

    #[inline(always)]
    pub(super) fn store(&mut self, memory: Object, address: Value, width: Width, value: Value) -> Option<()> {
        let Data::Bytes(bytes) = &mut self.existing_extra(memory)?.data else { return None };
        let bytes = bytes.data.get_mut(address.raw_int() as u32 as usize..)?;
        match width {
            Width::Byte => *bytes.first_mut()? = value.raw_int() as u8,
            Width::Short => *bytes.first_chunk_mut()? = (value.raw_int() as u16).to_le_bytes(),
            Width::Int => *bytes.first_chunk_mut()? = value.raw_int().to_le_bytes(),
            Width::Float => *bytes.first_chunk_mut()? = (value.raw_double() as f32).to_le_bytes(),
            Width::Double => *bytes.first_chunk_mut()? = value.raw_double().to_le_bytes(),
        }
        Some(())
    }
}

impl Vm {
    /// Runs a load or a store, on scratch memory if the domain has none.
    pub(super) fn access_memory<T>(
        &mut self,
        domain: Domain,
        access: impl FnOnce(&mut Heap, Object) -> Option<T>,
    ) -> Result<T> {
        let memory = self.domains[domain].memory.or(self.domains[domain].scratch).unwrap_or_else(|| {
            let scratch = self.new_object();
            self.attach_bytes(scratch, Bytes { data: vec![0; SCRATCH_BYTES], ..Bytes::default() });
            self.keep_forever(scratch.into());
            *self.domains[domain].scratch.insert(scratch)
        });
        access(&mut self.heap, memory).ok_or_else(|| self.range_error(1506, &[]))
    }
}
