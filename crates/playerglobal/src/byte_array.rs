//! `ByteArray`s made from Rust.

use acetate_avm2::{Domain, Result, Value, Vm};

/// A `ByteArray` of these bytes, at position 0.
pub fn new_byte_array(vm: &mut Vm, data: Vec<u8>) -> Result<Value> {
    vm.reserve(data.len())?;
    let class = vm.definition(Domain::SYSTEM, "flash.utils.ByteArray")?;
    let array = vm.construct(class, &[])?;
    if let Some(bytes) = vm.bytes_mut(array) {
        bytes.data = data;
    }
    Ok(array)
}

/// A value in AMF, as a `ByteArray` at position 0.
pub fn serialize(vm: &mut Vm, value: Value) -> Result<Value> {
    let array = new_byte_array(vm, Vec::new())?;
    vm.call_named(array, "writeObject", &[value])?;
    vm.set(array, "position", 0)?;
    Ok(array)
}
