//! An object's members as a SharedObject's file has them: each a name, a value and a zero, in one message.

use super::read::{self, Reader, set_leniently};
use super::write::{self, Writer};
use super::{Encoding, with_tables};
use crate::builtins::bytes::Stream;
use crate::{Object, Result, Vm};

impl Vm {
    /// Gives an object the members that these bytes hold.
    pub fn read_amf_members(&mut self, bytes: Vec<u8>, object: Object, encoding: Encoding) -> Result<()> {
        let stream = Stream(self.new_byte_array(bytes)?);
        with_tables(self, stream.0, encoding, |vm, tables: &mut read::Tables, encoding| {
            // AMF0 counts the object itself among those that can be referred to.
            tables.objects0.push(object);
            let mut reader = Reader { stream, tables };
            while !stream.unread(vm).is_empty() {
                let (name, value) = match encoding {
                    Encoding::Amf0 => (reader.short_string(vm)?, reader.value0(vm)?),
                    Encoding::Amf3 => (reader.string(vm)?, reader.value(vm)?),
                };
                set_leniently(vm, object, name, value)?;
                stream.read::<u8>(vm)?;
            }
            Ok(())
        })
    }

    /// The bytes of an object's members, without its functions.
    pub fn write_amf_members(&mut self, object: Object, encoding: Encoding) -> Result<Vec<u8>> {
        let stream = Stream(self.new_byte_array(Vec::new())?);
        with_tables(self, stream.0, encoding, |vm, tables: &mut write::Tables, encoding| {
            tables.objects0.insert(object, 0);
            let mut writer = Writer { stream, tables };
            for (name, value) in vm.enumerate(object)? {
                if vm.is_function(value) {
                    continue;
                }
                let name = vm.to_string(name)?;
                if encoding == Encoding::Amf0 {
                    let name = write::utf8(vm, name)?;
                    writer.short_string(vm, &name)?;
                    writer.value0(vm, value)?;
                } else {
                    writer.string(vm, name)?;
                    writer.value(vm, value)?;
                }
                stream.write(vm, 0_u8)?;
            }
            Ok(())
        })?;
        Ok(stream.data(self).to_vec())
    }
}
