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

use bt_macros::tick_path;

use crate::protocol::Answer::{Failure, Running, Skipped, Success};
use crate::protocol::{
    Answer, Archive, Children, Entry, Env, Fails, Link, Logic, Memory, Route, Runs, Step, Variables, tell,
};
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
    pub const fn new() -> Self {
        Self { running: Cursor::FIRST, all_skipped: AllSkipped::YES }
    }
}

#[tick_path]
impl<C, L, K, const SEQUENCE: bool, const SKIPS: usize> Logic<C, L, K> for InOrder<SEQUENCE, SKIPS> {
    fn tick(&mut self, children: &mut K, entry: Entry, context: &mut C, env: &mut Env<L, impl Link>) -> Answer
    where
        K: Children<C, L>,
    {
        tell!(env, IsSteady, if entry.starts());
        if entry.starts() {
            self.all_skipped = AllSkipped::YES;
        }
        let first = self.running.first_step(entry, K::TRAITS);
        match children.walk(first, &mut Steps { node: self, children: K::COUNT }, context, env) {
            Some((_, answer)) => answer,
            None => self.all_skipped.or(Answer::success_if(SEQUENCE)),
        }
    }
}

struct Steps<'a, const SEQUENCE: bool, const SKIPS: usize> {
    node: &'a mut InOrder<SEQUENCE, SKIPS>,
    children: usize,
}

#[tick_path]
impl<const SEQUENCE: bool, const SKIPS: usize> Route for Steps<'_, SEQUENCE, SKIPS> {
    fn after(&mut self, Step { child, .. }: Step, answer: Answer) -> Option<Step> {
        match (answer, SEQUENCE) {
            (Running, _) => self.node.running.set(child),
            (Success, true) | (Failure, false) if child + 1 < self.children => {
                self.node.all_skipped = AllSkipped::NO;
                return Some(Step::start(child + 1));
            }
            (Success | Failure, _) => {}
            (Skipped, _) => return Some(Step::start(child + 1)),
        }
        None
    }
}

#[tick_path]
impl<const SEQUENCE: bool, const SKIPS: usize> Memory for InOrder<SEQUENCE, SKIPS> {
    const RUNS: Runs = Runs::WithChild;
    const HAS_STEPS: bool = true;
    const FAILS: Fails = if SEQUENCE { Fails::WithAnyChild } else { Fails::WithEveryChild };

    fn running(&self) -> Option<usize> {
        Some(self.running.get())
    }

    fn transfer_memory(&mut self, _: &mut dyn Variables, archive: &mut Archive<'_>) {
        if archive.life.is_in_run() {
            self.running.transfer(archive);
            self.all_skipped.transfer(archive);
        }
    }
}
