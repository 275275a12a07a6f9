//! The keywords of [`tree!`](crate::tree!), a page each. There is nothing here to import.
//!
//! Memory marked *kept* survives [`Tree::halt`](crate::Tree::halt); only
//! [`Tree::reset`](crate::Tree::reset) clears it. A *guard* is a node that cannot run; a subtree or
//! custom node that runs in a guard's place is halted and counts as false.

#![expect(
    clippy::new_without_default,
    clippy::must_use_candidate,
    reason = "`tree!` builds every node by calling `new`"
)]

pub mod action;
pub mod always_failure;
pub mod always_running;
pub mod always_success;
pub mod condition;
pub mod control;
pub mod cooldown;
pub mod decorator;
pub mod delay;
pub mod effect;
pub mod fallback;
pub mod finally;
pub mod for_each;
pub mod force_failure;
pub mod force_success;
pub mod future;
pub mod hysteresis;
pub mod if_then_else;
pub mod invert;
pub mod keep_running_until_failure;
pub mod parallel;
pub mod parallel_all;
pub mod pipeline_sequence;
pub mod priority;
pub mod random;
pub mod rate;
pub mod reactive_fallback;
pub mod reactive_sequence;
pub mod recovery;
pub mod repeat;
pub mod repeat_while;
pub mod reset_after;
pub mod restart_on;
pub mod resumable;
pub mod resuming_sequence;
pub mod retry;
pub mod round_robin;
pub mod run_once;
pub mod sequence;
pub mod sleep;
pub mod subtree;
pub mod switch;
pub mod timeout;
pub mod try_catch;
pub mod utility;
pub mod while_do_else;
pub mod with;
pub mod yielding_fallback;
pub mod yielding_sequence;
