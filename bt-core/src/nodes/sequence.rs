//! Control: runs its children in order until one fails.
//!
//! This is the sequence with memory: it resumes at the running child and does not ask the earlier
//! ones again. Success, Failure and a halt all send it back to the first child. To keep checking a
//! condition, use [`reactive_sequence`](super::reactive_sequence).
//!
//! ```
//! # use bt_core::prelude::*;
//! let mut tree = tree! { context = bool; sequence { condition(|open| *open), always_running } };
//! assert_eq!(tree.tick(&mut true), Status::Running);
//! assert_eq!(tree.tick(&mut false), Status::Running); // the condition is not asked again
//! ```

use core::ops::ControlFlow::{Break, Continue};

use bt_macros::tick_path;

use crate::protocol::Answer::{Failure, Running, Skipped, Success};
use crate::protocol::{Answer, Entry, Env, Logic, Memory, Runs, Step};
use crate::state::{AllSkipped, Cursor};

#[doc(hidden)]
pub type Node<const SKIPS: usize> = InOrder<true, SKIPS>;

/// Moves on after Success if `SEQUENCE`, and otherwise after Failure.
#[doc(hidden)]
#[derive(Clone)]
pub struct InOrder<const SEQUENCE: bool, const SKIPS: usize> {
    running: Cursor,
    all_skipped: AllSkipped<SKIPS>,
}

#[tick_path]
impl<const SEQUENCE: bool, const SKIPS: usize> InOrder<SEQUENCE, SKIPS> {
    pub fn new() -> Self {
        Self { running: Cursor::default(), all_skipped: AllSkipped::YES }
    }
}

#[tick_path]
impl<C, L, const SEQUENCE: bool, const SKIPS: usize> Logic<C, L> for InOrder<SEQUENCE, SKIPS> {
    const RUNS: Runs = Runs::WithChild;

    fn tick(&mut self, entry: Entry, context: &mut C, env: &mut impl Env<C, L>) -> Answer {
        if entry.starts() {
            self.all_skipped = AllSkipped::YES;
        }
        let stopped = env.walk(self.running.first_step(entry), context, |child, answer| {
            match (answer, SEQUENCE) {
                (Success, true) | (Failure, false) => self.all_skipped = AllSkipped::NO,
                (Skipped, _) => {}
                (Running, _) => return Break(self.running.wait_at(child)),
                (Failure, true) | (Success, false) => return Break(answer),
            }
            Continue(Step::start(child + 1))
        });
        stopped.unwrap_or(self.all_skipped.or(SEQUENCE.into()))
    }
}

#[tick_path]
impl<const SEQUENCE: bool, const SKIPS: usize> Memory for InOrder<SEQUENCE, SKIPS> {
    fn each_running(&self, _: usize, mut name: impl FnMut(usize)) {
        name(self.running.get());
    }
}
