//! What every function does at the boundary: check pointers, catch panics and keep the message.

use std::cell::{RefCell, RefMut};
use std::ffi::{CStr, CString, c_char};
use std::panic::{AssertUnwindSafe, catch_unwind};

use acetate::ErrorKind;

/// How a call went: one of the ACETATE_OK and ACETATE_ERROR_ values.
pub type AcetateStatus = u32;
/// It worked.
pub const ACETATE_OK: AcetateStatus = 0;
/// A file is not what it should be.
pub const ACETATE_ERROR_FORMAT: AcetateStatus = 1;
/// The input passes one of the limits.
pub const ACETATE_ERROR_LIMIT: AcetateStatus = 2;
/// An argument is null or makes no sense.
pub const ACETATE_ERROR_ARGUMENT: AcetateStatus = 3;
/// What a name, a path or a handle refers to is not there, or is there no longer.
pub const ACETATE_ERROR_NOT_FOUND: AcetateStatus = 4;
/// A script has run away or thrown, and was stopped. The movie goes on.
pub const ACETATE_ERROR_SCRIPT: AcetateStatus = 5;
/// A fault in Acetate itself. Free what the call was given.
pub const ACETATE_ERROR_INTERNAL: AcetateStatus = 6;

/// The version of this header. A later library of the same major version works with it.
pub const ACETATE_VERSION_MAJOR: u32 = 0;
/// Its second number.
pub const ACETATE_VERSION_MINOR: u32 = 1;
/// Its third number.
pub const ACETATE_VERSION_PATCH: u32 = 0;

thread_local! {
    static LAST_ERROR: RefCell<CString> = RefCell::default();
}

pub struct Failure(AcetateStatus, String);

pub type Result<T = ()> = std::result::Result<T, Failure>;

impl From<acetate::Error> for Failure {
    fn from(error: acetate::Error) -> Self {
        let status = match error.kind() {
            ErrorKind::Format => ACETATE_ERROR_FORMAT,
            ErrorKind::Limit => ACETATE_ERROR_LIMIT,
            ErrorKind::NotFound => ACETATE_ERROR_NOT_FOUND,
            ErrorKind::Script => ACETATE_ERROR_SCRIPT,
            _ => ACETATE_ERROR_ARGUMENT,
        };
        Self(status, error.to_string())
    }
}

pub fn bad(name: &str, fault: &str) -> Failure {
    Failure(ACETATE_ERROR_ARGUMENT, format!("{name} {fault}"))
}

pub fn guard(body: impl FnOnce() -> Result) -> AcetateStatus {
    let outcome = catch_unwind(AssertUnwindSafe(body)).unwrap_or_else(|panic| {
        let message = panic.downcast_ref::<String>().map(String::as_str).or(panic.downcast_ref::<&str>().copied());
        Err(Failure(ACETATE_ERROR_INTERNAL, format!("internal error: {}", message.unwrap_or_default())))
    });
    let Err(Failure(status, message)) = outcome else { return ACETATE_OK };
    // A thread that is ending has no storage left, and no use for the message.
    _ = LAST_ERROR.try_with(|last| last.replace(c_string(&message)));
    status
}

/// As much of `text` as a C string can hold.
pub fn c_string(text: &str) -> CString {
    CString::new(text.split('\0').next().unwrap_or_default()).unwrap_or_default()
}

pub unsafe fn borrow<'a, T>(pointer: *const T, name: &str) -> Result<&'a T> {
    unsafe { pointer.as_ref() }.ok_or_else(|| bad(name, "is null"))
}

pub unsafe fn borrow_mut<'a, T>(pointer: *mut T, name: &str) -> Result<&'a mut T> {
    unsafe { pointer.as_mut() }.ok_or_else(|| bad(name, "is null"))
}

/// A structure that starts with its size, which may not be less than that of the version here.
pub unsafe fn borrow_sized<'a, T>(pointer: *const T, name: &str) -> Result<&'a T> {
    let size = *unsafe { borrow(pointer.cast::<usize>(), name) }?;
    if size < size_of::<T>() { Err(bad(name, "does not have its size set")) } else { unsafe { borrow(pointer, name) } }
}

pub fn enter<'a, T>(cell: &'a RefCell<T>, name: &str) -> Result<RefMut<'a, T>> {
    cell.try_borrow_mut().map_err(|_| bad(name, "is in use: a callback must not call into it"))
}

pub unsafe fn text<'a>(pointer: *const c_char, name: &str) -> Result<&'a str> {
    unsafe { CStr::from_ptr(borrow(pointer, name).map(|_| pointer)?) }.to_str().map_err(|_| bad(name, "is not UTF-8"))
}

fn check_array<T>(pointer: *const T, count: usize, name: &str) -> Result {
    if count > isize::MAX as usize / size_of::<T>() {
        return Err(bad(name, "is too long"));
    }
    if pointer.is_null() { Err(bad(name, "is null")) } else { Ok(()) }
}

/// An empty array may be null.
pub unsafe fn array<'a, T>(pointer: *const T, count: usize, name: &str) -> Result<&'a [T]> {
    if count == 0 {
        Ok(&[])
    } else {
        check_array(pointer, count, name).map(|()| unsafe { std::slice::from_raw_parts(pointer, count) })
    }
}

pub unsafe fn array_mut<'a, T>(pointer: *mut T, count: usize, name: &str) -> Result<&'a mut [T]> {
    if count == 0 {
        Ok(&mut [])
    } else {
        check_array(pointer, count, name).map(|()| unsafe { std::slice::from_raw_parts_mut(pointer, count) })
    }
}

/// Stores a result, if the caller wants it.
pub unsafe fn give<T>(result: *mut T, value: T) -> Result {
    if !result.is_null() {
        unsafe { result.write(value) };
    }
    Ok(())
}

/// Hands a new object to the caller, who gets null on failure.
pub unsafe fn create<T>(result: *mut *mut T, make: impl FnOnce() -> Result<T>) -> AcetateStatus {
    guard(|| {
        check_array(result, 1, "the place for the result")?;
        unsafe { give(result, std::ptr::null_mut()).and_then(|()| give(result, Box::into_raw(Box::new(make()?)))) }
    })
}

pub unsafe fn destroy<T>(object: *mut T) {
    guard(|| {
        Ok(if !object.is_null() {
            drop(unsafe { Box::from_raw(object) })
        })
    });
}

/// One of a list of choices, by its number in the header.
pub fn choose<T: Copy>(choices: &[T], number: u32, name: &str) -> Result<T> {
    choices.get(number as usize).copied().ok_or_else(|| bad(name, "is not one of its values"))
}

/// Why this thread's last failed call failed. It lasts until the next one fails.
#[unsafe(no_mangle)]
pub extern "C" fn acetate_last_error() -> *const c_char {
    LAST_ERROR.try_with(|last| last.borrow().as_ptr()).unwrap_or(c"".as_ptr())
}

/// The library's version, such as "1.2.3".
#[unsafe(no_mangle)]
pub extern "C" fn acetate_version() -> *const c_char {
    concat!(env!("CARGO_PKG_VERSION"), "\0").as_ptr().cast()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_version_macros_are_the_crates() {
        assert_eq!(
            format!("{ACETATE_VERSION_MAJOR}.{ACETATE_VERSION_MINOR}.{ACETATE_VERSION_PATCH}"),
            env!("CARGO_PKG_VERSION")
        );
    }

    #[test]
    fn a_panic_becomes_a_status_and_a_message() {
        assert_eq!(guard(|| panic!("on purpose")), ACETATE_ERROR_INTERNAL);
        assert_eq!(unsafe { CStr::from_ptr(acetate_last_error()) }, c"internal error: on purpose");
    }
}
