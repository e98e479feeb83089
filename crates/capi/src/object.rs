//! A movie's own objects, by reference.

use std::ffi::c_char;

use acetate::{Live, Reference, Value};

use crate::boundary::{AcetateStatus, Result, array, bad, borrow, create, destroy, give, text};
use crate::instance::{AcetateHandle, instance};
use crate::player::{AcetatePlayer, with_state};
use crate::value::{AcetateValue, Store};

/// A value, and what it points at.
#[repr(C)]
struct Kept {
    value: AcetateValue,
    store: Store,
}

unsafe fn reference(object: *const AcetateValue) -> Result<Option<Reference>> {
    let Some(object) = (unsafe { object.as_ref() }) else { return Ok(None) };
    unsafe { object.read() }?.as_reference().cloned().map(Some).ok_or_else(|| bad("object", "is not a reference"))
}

pub unsafe fn values(args: *const AcetateValue, count: usize) -> Result<Vec<Value>> {
    unsafe { array(args, count, "args")?.iter().map(|arg| arg.read()).collect() }
}

unsafe fn lend(
    player: *mut AcetatePlayer,
    result: *mut AcetateValue,
    body: impl FnOnce(&mut Live<'_>) -> Result<Value>,
) -> AcetateStatus {
    unsafe {
        with_state(player, |state| {
            let value = state.access.with_live(body)?;
            if result.is_null() { Ok(()) } else { give(result, state.lent.value(&value)) }
        })
    }
}

/// What is at a path from `object`, which is a reference, or null for the main timeline.
///
/// The acetate_object_ functions give objects as ACETATE_VALUE_REFERENCE. What they give lasts until the
/// player next advances or, inside `answer`, until that returns.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn acetate_object_get(
    player: *mut AcetatePlayer,
    object: *const AcetateValue,
    path: *const c_char,
    result: *mut AcetateValue,
) -> AcetateStatus {
    unsafe {
        lend(player, result, |movie| match (reference(object)?, text(path, "path")?) {
            (Some(object), path) => Ok(movie.get_in(&object, path)?),
            (None, path) => Ok(movie.get(path)?),
        })
    }
}

/// Sets what is at a path from `object`, such as "colour.red" or "[2]".
#[unsafe(no_mangle)]
pub unsafe extern "C" fn acetate_object_set(
    player: *mut AcetatePlayer,
    object: *const AcetateValue,
    path: *const c_char,
    value: *const AcetateValue,
) -> AcetateStatus {
    unsafe {
        lend(player, std::ptr::null_mut(), |movie| {
            let (path, value) = (text(path, "path")?, borrow(value, "value")?.read()?);
            match reference(object)? {
                Some(object) => movie.set_in(&object, path, value)?,
                None => movie.set(path, value)?,
            }
            Ok(Value::Undefined)
        })
    }
}

/// Calls the function at a path from `object` or, with an empty path, `object` itself.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn acetate_object_call(
    player: *mut AcetatePlayer,
    object: *const AcetateValue,
    path: *const c_char,
    args: *const AcetateValue,
    count: usize,
    result: *mut AcetateValue,
) -> AcetateStatus {
    unsafe {
        lend(player, result, |movie| match (reference(object)?, text(path, "path")?, values(args, count)?) {
            (Some(object), path, args) => Ok(movie.call_in(&object, path, &args)?),
            (None, path, args) => Ok(movie.call(path, &args)?),
        })
    }
}

/// A copy of a value as it is now, with no reference in it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn acetate_object_copy(
    player: *mut AcetatePlayer,
    value: *const AcetateValue,
    result: *mut AcetateValue,
) -> AcetateStatus {
    unsafe { lend(player, result, |movie| Ok(movie.copy(&borrow(value, "value")?.read()?)?)) }
}

/// Makes an object or an array in the movie, like `model`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn acetate_object_make(
    player: *mut AcetatePlayer,
    model: *const AcetateValue,
    result: *mut AcetateValue,
) -> AcetateStatus {
    unsafe { lend(player, result, |movie| Ok(movie.make(&borrow(model, "model")?.read()?)?.into())) }
}

/// Makes an instance of a class, by its full name such as "flash.geom.Point".
#[unsafe(no_mangle)]
pub unsafe extern "C" fn acetate_object_construct(
    player: *mut AcetatePlayer,
    class_name: *const c_char,
    args: *const AcetateValue,
    count: usize,
    result: *mut AcetateValue,
) -> AcetateStatus {
    unsafe {
        lend(player, result, |movie| {
            Ok(movie.construct(text(class_name, "class_name")?, &values(args, count)?)?.into())
        })
    }
}

/// Makes a function whose calls reach the host under `name`, as those of ExternalInterface.call do.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn acetate_object_make_function(
    player: *mut AcetatePlayer,
    name: *const c_char,
    result: *mut AcetateValue,
) -> AcetateStatus {
    unsafe { lend(player, result, |movie| Ok(movie.make_function(text(name, "name")?)?.into())) }
}

/// The object of an instance.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn acetate_object_from_handle(
    player: *mut AcetatePlayer,
    handle: AcetateHandle,
    result: *mut AcetateValue,
) -> AcetateStatus {
    unsafe { lend(player, result, |movie| Ok(instance(movie, handle)?.reference()?.into())) }
}

/// The handle of an object that is a clip, a button or a text field.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn acetate_object_to_handle(
    player: *mut AcetatePlayer,
    object: *const AcetateValue,
    result: *mut AcetateHandle,
) -> AcetateStatus {
    unsafe {
        lend(player, std::ptr::null_mut(), |movie| {
            let object = reference(object)?.ok_or_else(|| bad("object", "is null"))?;
            give(result, Some(movie.instance_of(&object)?.handle()).into()).map(|()| Value::Undefined)
        })
    }
}

/// Makes a copy of a value that lasts, and keeps its references' objects alive, until acetate_value_free.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn acetate_value_keep(
    value: *const AcetateValue,
    result: *mut *mut AcetateValue,
) -> AcetateStatus {
    unsafe {
        create(result.cast::<*mut Kept>(), || {
            let mut store = Store::default();
            Ok(Kept { value: store.value(&borrow(value, "value")?.read()?), store })
        })
    }
}

/// Frees what acetate_value_keep has made, or nothing if it is null.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn acetate_value_free(value: *mut AcetateValue) {
    unsafe { destroy(value.cast::<Kept>()) }
}
