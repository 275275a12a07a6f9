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

use crate::archive::Life;
use crate::protocol::Answer::{Failure, Running, Skipped, Success};
use crate::protocol::{Answer, Archive, Entry, Env, Facts, Fails, Link, Logic, Memory, Route, Runs, Siblings, tell};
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
    fn tick<E: Entry, To: Link>(&mut self, children: &mut K, entry: E, context: &mut C, env: &mut Env<L, To>) -> Answer
    where
        K: Siblings<C, L>,
    {
        tell!(env, IsSteady, if E::STARTS);
        let resumed = self.running.resumed::<E>(K::FACTS);
        if resumed.is_none() {
            self.all_skipped = AllSkipped::YES;
        }
        let mut route = InTurn { children: children.count(), node: self };
        match children.walk(resumed, entry, &mut route, context, env) {
            Break(answer) => answer,
            Continue(_) => self.all_skipped.or(Answer::success_if(SEQUENCE)),
        }
    }

    fn transfer(&mut self, _: &mut K, _: Option<&mut C>, _: &mut L, archive: &mut Archive<'_>) {
        if archive.life.is_in_run() {
            archive.keep_places();
            self.running.transfer(archive);
            self.all_skipped.transfer(archive);
        }
    }
}

struct InTurn<'a, const SEQUENCE: bool, const SKIPS: usize> {
    node: &'a mut InOrder<SEQUENCE, SKIPS>,
    children: usize,
}

#[tick_path]
impl<const SEQUENCE: bool, const SKIPS: usize> Route for InTurn<'_, SEQUENCE, SKIPS> {
    fn after(&mut self, child: usize, was_resumed: bool, answer: Answer) -> Option<usize> {
        match (answer, SEQUENCE) {
            (Running, _) if !was_resumed => self.node.running.set(child),
            (Success, true) | (Failure, false) if child + 1 < self.children => {
                self.node.all_skipped = AllSkipped::NO;
                return Some(child + 1);
            }
            (Success | Failure | Running, _) => {}
            (Skipped, _) => return Some(child + 1),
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

    fn has_passed(&self, child: usize, life: Life) -> bool {
        life.is_in_run() && child < self.running.get()
    }

    fn start_over(&mut self, _: Facts) {
        self.running = Cursor::FRESH;
    }

    fn is_fresh(&self) -> bool {
        self.running.is_fresh()
    }
}
