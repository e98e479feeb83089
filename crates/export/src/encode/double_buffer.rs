//! Two uncompressed frames that take turns: one is brought up to date while the other is written.

use std::sync::mpsc::{self, Receiver, Sender};

use crate::damage::Damage;

/// The encoder's end.
pub struct Back<T> {
    spares: Receiver<T>,
    /// What the next spare has missed while it was being written.
    missed: Damage,
}

/// The writer's end.
pub struct Front<T> {
    frame: T,
    spares: Sender<T>,
}

pub fn new<T: Clone>(size: (u32, u32), blank: T) -> (Back<T>, Front<T>) {
    let (sender, receiver) = mpsc::channel();
    // The receiver is right here.
    let _ = sender.send(blank.clone());
    (Back { spares: receiver, missed: Damage::whole(size) }, Front { frame: blank, spares: sender })
}

impl<T> Back<T> {
    /// Waits for the spare frame, and has `refresh` renew what is stale in it. None stands for the last frame again.
    pub fn update(&mut self, damage: &Damage, refresh: impl FnOnce(&mut T, &Damage)) -> Option<T> {
        if damage.is_empty() {
            return None;
        }
        let mut frame = self.spares.recv().ok()?;
        self.missed.merge(damage);
        refresh(&mut frame, &self.missed);
        self.missed.clone_from(damage);
        Some(frame)
    }
}

impl<T> Front<T> {
    /// The frame to write, given what [`Back::update`] returned.
    pub fn flip(&mut self, update: Option<T>) -> &T {
        if let Some(frame) = update {
            // Once the drawing is over, no spare is wanted.
            let _ = self.spares.send(std::mem::replace(&mut self.frame, frame));
        }
        &self.frame
    }
}
