//! The calls that a video file holds for scripts, which are in AMF 0.

use bytes::Buf;

use crate::HostValue;

const DEEPEST: usize = 32;

/// The method's name, and as many of its arguments as can be read.
pub(super) fn read(mut data: &[u8]) -> Option<(String, Vec<HostValue>)> {
    let HostValue::String(name) = value(&mut data, 0)? else { return None };
    Some((name, std::iter::from_fn(|| value(&mut data, 0)).collect()))
}

fn value(data: &mut &[u8], depth: usize) -> Option<HostValue> {
    const NUMBER: u8 = 0;
    const BOOLEAN: u8 = 1;
    const STRING: u8 = 2;
    const OBJECT: u8 = 3;
    const NULL: u8 = 5;
    const UNDEFINED: u8 = 6;
    const ECMA_ARRAY: u8 = 8;
    const STRICT_ARRAY: u8 = 10;
    const DATE: u8 = 11;
    const LONG_STRING: u8 = 12;
    Some(match data.try_get_u8().ok().filter(|_| depth < DEEPEST)? {
        NUMBER => data.try_get_f64().ok()?.into(),
        BOOLEAN => (data.try_get_u8().ok()? != 0).into(),
        STRING => string(data, 2)?.into(),
        LONG_STRING => string(data, 4)?.into(),
        NULL => HostValue::Null,
        UNDEFINED => HostValue::Undefined,
        OBJECT => properties(data, depth),
        ECMA_ARRAY => {
            let _count = data.try_get_u32().ok()?;
            properties(data, depth)
        }
        STRICT_ARRAY => {
            let count = data.try_get_u32().ok()?;
            HostValue::Array((0..count).map_while(|_| value(data, depth + 1)).collect())
        }
        DATE => data.split_off(..10)?.get_f64().into(),
        _ => return None,
    })
}

fn string(data: &mut &[u8], length_bytes: usize) -> Option<String> {
    let length = data.try_get_uint(length_bytes).ok()?;
    Some(String::from_utf8_lossy(data.split_off(..length as usize)?).into())
}

/// The marker that ends them is no value. Some tools leave it out.
fn properties(data: &mut &[u8], depth: usize) -> HostValue {
    HostValue::Object(std::iter::from_fn(|| Some((string(data, 2)?, value(data, depth + 1)?))).collect())
}
