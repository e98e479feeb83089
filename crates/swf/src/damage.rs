//! What is wrong with a file.

use std::sync::{Mutex, PoisonError};

/// A badly damaged file has a fault in every tag; past this many, they tell nothing new.
const REPORTED_FAULTS: usize = 20;

/// The faults found so far. Each is logged once.
#[derive(Debug, Default)]
pub(crate) struct Damage(Mutex<Vec<String>>);

impl Damage {
    pub fn report(&self, fault: String) {
        let mut faults = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        if faults.len() < REPORTED_FAULTS && !faults.contains(&fault) {
            log::warn!("{fault}");
            faults.push(fault);
        }
    }

    pub fn faults(&self) -> Vec<String> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner).clone()
    }
}
