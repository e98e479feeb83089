//! `ByteArray`s made from Rust.

use acetate_avm2::builtins::amf::Encoding;
use acetate_avm2::{Object, Result, Value, Vm};
use acetate_swf::Character;

use crate::symbols::definition_of;

/// A `ByteArray` of these bytes, at position 0.
pub fn new_byte_array(vm: &mut Vm, data: Vec<u8>) -> Result<Value> {
    Ok(vm.new_byte_array(data)?.into())
}

/// A value in AMF, as a `ByteArray` at position 0.
pub fn serialize(vm: &mut Vm, value: Value, encoding: Encoding) -> Result<Object> {
    let array = vm.new_byte_array(Vec::new())?;
    vm.write_amf(array, value, encoding)?;
    vm.set(array, "position", 0)?;
    Ok(array)
}

/// The embedded file that an object's class is linked to.
pub fn embedded_bytes(vm: &Vm, object: Object) -> Option<Vec<u8>> {
    match definition_of(vm, object)?.character {
        Character::Binary(bytes) => Some(bytes.to_vec()),
        _ => None,
    }
}
