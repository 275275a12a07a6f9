//! A value that counts how many of its kind are alive, as a lock or a handle would show.

use std::cell::Cell;

use serde::{Deserialize, Serialize};

thread_local! {
    static ALIVE: Cell<isize> = const { Cell::new(0) };
}

#[derive(Debug, PartialEq, Serialize, Deserialize)]
#[serde(from = "u8")]
pub struct Lease(u8);

impl Lease {
    /// Also gives how many more are alive after `work` than before.
    pub fn counting<T>(work: impl FnOnce() -> T) -> (T, isize) {
        let before = ALIVE.get();
        (work(), ALIVE.get() - before)
    }
}

impl From<u8> for Lease {
    fn from(number: u8) -> Self {
        ALIVE.set(ALIVE.get() + 1);
        Self(number)
    }
}

impl Drop for Lease {
    fn drop(&mut self) {
        ALIVE.set(ALIVE.get() - 1);
    }
}
