//! Flash's `.sol` file, which holds one SharedObject. The AMF inside it is each engine's own business.
//!
//! ```text
//! 00 BF, length of the rest (u32), "TCSO" 00 04 00 00 00 00, name (u16 length), AMF version (u32), members
//! ```
//!
//! A member is a name, a value and a zero byte. Numbers are big-endian.

use crate::{Core, price};

const MAGIC: [u8; 2] = [0, 0xbf];
const SIGNATURE: &[u8] = b"TCSO\0\x04\0\0\0\0";

/// Whether a SharedObject may have this name.
pub fn is_save_name(name: &str) -> bool {
    const FORBIDDEN: &str = "~%&\\;:\"',<>?# ";
    !name.is_empty() && name.len() <= u16::MAX.into() && !name.contains(|letter| FORBIDDEN.contains(letter))
}

/// The parts of a `.sol` file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SaveFile {
    /// The name that the movie gave it.
    pub name: String,
    /// Whether the members are in AMF3, and not AMF0.
    pub is_amf3: bool,
    /// The members.
    pub members: Vec<u8>,
}

impl SaveFile {
    /// None unless the file is whole.
    pub fn parse(file: &[u8]) -> Option<Self> {
        let (length, rest) = file.strip_prefix(&MAGIC)?.split_first_chunk()?;
        let rest = rest.get(..u32::from_be_bytes(*length) as usize)?;
        let (name_length, rest) =
            rest.strip_prefix(&SIGNATURE[..4])?.get(SIGNATURE.len() - 4..)?.split_first_chunk()?;
        let (name, rest) = rest.split_at_checked(u16::from_be_bytes(*name_length).into())?;
        let (version, members) = rest.split_first_chunk()?;
        let is_amf3 = u32::from_be_bytes(*version) == 3;
        Some(Self { name: String::from_utf8_lossy(name).into(), is_amf3, members: members.into() })
    }

    /// The file. One without members is no file at all.
    pub fn to_bytes(&self) -> Vec<u8> {
        if self.members.is_empty() {
            return Vec::new();
        }
        let name_length = (self.name.len() as u16).to_be_bytes();
        let version = [0, 0, 0, if self.is_amf3 { 3 } else { 0 }];
        let rest = [SIGNATURE, &name_length, self.name.as_bytes(), &version, &self.members].concat();
        [&MAGIC[..], &(rest.len() as u32).to_be_bytes(), &rest].concat()
    }
}

impl Core {
    /// What the host has kept under a name. A failure is a warning.
    pub fn load_save(&mut self, name: &str) -> Option<SaveFile> {
        let read = self.storage.as_ref()?.read(name);
        let bytes = read.inspect_err(|error| log::warn!("cannot read the saved game {name:?}: {error}")).ok()??;
        self.budget.charge(price::FILE + bytes.len() / price::FILE_BYTES_EACH);
        let file = SaveFile::parse(&bytes);
        if file.is_none() {
            self.set_damaged_save_aside(name);
        }
        file
    }

    /// Keeps a copy of a file that cannot be read, for the movie is likely to save over it.
    pub fn set_damaged_save_aside(&mut self, name: &str) {
        let Some(storage) = &self.storage else { return };
        let copy = format!("{name}.damaged");
        match storage.read(name).and_then(|file| storage.write(&copy, &file.unwrap_or_default())) {
            Ok(()) => log::warn!("the saved game {name:?} is damaged or cut off; it is kept as {copy:?}"),
            Err(error) => log::warn!("the saved game {name:?} is damaged or cut off, and no copy can be kept: {error}"),
        }
    }

    /// Gives the host a file to keep, and says whether it will. Without storage, nothing can fail.
    pub fn store_save(&mut self, file: &SaveFile) -> bool {
        let Some(storage) = &self.storage else { return true };
        let bytes = file.to_bytes();
        let stored = if bytes.is_empty() { storage.remove(&file.name) } else { storage.write(&file.name, &bytes) };
        stored.inspect_err(|error| log::warn!("cannot save {:?}: {error}", file.name)).is_ok()
    }
}
