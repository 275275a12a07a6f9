//! A kit for testing your trees. Needs the feature `testing`, which suits a dev-dependency.
//!
//! - [`Script`] makes leaves that answer as told and log their calls.
//! - [`ManualClock`] is a clock that you move.
//! - [`assert_same_log`] compares two logs, and [`event_log`] makes one from an observer's events.
//! - [`halt_at_every_tick`] checks that your tree is safe to halt at any moment.

mod clock;
mod halting;
mod log;
mod script;

pub use clock::ManualClock;
pub use halting::{UnsafeHalt, halt_at_every_tick};
pub use log::{assert_same_log, event_log};
pub use script::{Script, ScriptedAction, ScriptedCondition};

use std::sync::{Mutex, MutexGuard, PoisonError};

/// A failed assertion elsewhere must not hide behind a poisoned lock.
fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
