//! Saved games.

use std::ffi::{c_char, c_void};
use std::io;

use acetate::Storage;

use crate::boundary::{AcetateStatus, array, bad, borrow_sized, c_string};
use crate::movie::{AcetateOptions, change};
use crate::player::{AcetatePlayer, with_player};

/// Keeps a movie's SharedObjects, each as the bytes of Flash's .sol file. A name is the movie's own choice, and may
/// hold / and .. so check it before you make a path of it.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct AcetateStorage {
    /// sizeof(AcetateStorage).
    pub size: usize,
    /// Passed to each function.
    pub user: *mut c_void,
    /// Return the file of this name and set its size, or return null if there is none. It is copied at once.
    pub read: Option<unsafe extern "C" fn(user: *mut c_void, name: *const c_char, size: *mut usize) -> *const u8>,
    /// Keep this file in place of any other of the name, or forget that if `bytes` is null. Return whether you have.
    pub write:
        Option<unsafe extern "C" fn(user: *mut c_void, name: *const c_char, bytes: *const u8, size: usize) -> bool>,
}

// SAFETY: the functions run on the thread that calls the player, which is the caller's to choose.
unsafe impl Send for AcetateStorage {}
unsafe impl Sync for AcetateStorage {}

impl AcetateStorage {
    fn store(&self, name: &str, bytes: *const u8, size: usize) -> io::Result<()> {
        let is_stored =
            self.write.is_some_and(|write| unsafe { write(self.user, c_string(name).as_ptr(), bytes, size) });
        if is_stored { Ok(()) } else { Err(io::Error::other("the host has refused")) }
    }
}

impl Storage for AcetateStorage {
    fn read(&self, name: &str) -> io::Result<Option<Vec<u8>>> {
        let mut size = 0;
        let bytes = self.read.map(|read| unsafe { read(self.user, c_string(name).as_ptr(), &mut size) });
        let bytes = bytes.filter(|bytes| !bytes.is_null());
        Ok(bytes.and_then(|bytes| unsafe { array(bytes, size, "a saved game") }.ok()).map(Vec::from))
    }

    fn write(&self, name: &str, file: &[u8]) -> io::Result<()> {
        self.store(name, file.as_ptr(), file.len())
    }

    fn remove(&self, name: &str) -> io::Result<()> {
        self.store(name, std::ptr::null(), 0)
    }
}

/// Keeps players' SharedObjects in a copy of `storage`. Without it they last as long as their player.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn acetate_options_set_storage(
    options: *mut AcetateOptions,
    storage: *const AcetateStorage,
) -> AcetateStatus {
    unsafe {
        change(options, |player| {
            let storage = *borrow_sized(storage, "storage")?;
            let is_whole = storage.read.is_some() && storage.write.is_some();
            is_whole.then(|| player.storage(storage)).ok_or_else(|| bad("storage", "lacks a function"))
        })
    }
}

/// Writes every SharedObject to the storage. Many movies never flush, so call it before you free the player.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn acetate_player_save(player: *mut AcetatePlayer) -> AcetateStatus {
    unsafe { with_player(player, |player| Ok(player.save())) }
}
