//! A kit for testing your trees. Needs the feature `testing`, which suits a dev-dependency.
//!
//! - [`Script`] makes leaves that answer as told and log their calls.
//! - [`ManualClock`] is a clock that you move.
//! - [`assert_same_log`] compares two logs, and [`event_log`] makes one from an observer's events.
//! - [`halt_until_the_end`] checks that your tree is safe to halt at any moment, and [`halt_at_every_tick`]
//!   does so for a tree that never ends.
//! - [`suspend_at_every_tick`] and [`restore_at_every_tick`] check that it finishes its work after a pause or a restart,
//!   and [`update_at_every_tick`] after an update.

mod clock;
mod halting;
mod lock;
mod log;
mod resuming;
mod script;

pub use clock::ManualClock;
pub use halting::{HaltFault, halt_at_every_tick, halt_until_the_end};
pub use log::{assert_same_log, event_log};
pub use resuming::{RerunFault, Verdict, restore_at_every_tick, suspend_at_every_tick, update_at_every_tick};
pub use script::{Script, ScriptedAction, ScriptedCondition};
