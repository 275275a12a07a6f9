//! Control: a sequence that keeps ticking its earlier children while a later one runs.
//!
//! Every tick starts at the first child, and passes a Running child if a later one was already
//! reached. Any Failure, or the last child's Success, ends it and halts the rest. With
//! [`rate`](super::rate), it replans while following a path, as Nav2's `PipelineSequence` does.
//!
//! ```
//! # use bt_core::prelude::*;
//! let mut tree = tree! { context = u32; pipeline_sequence { effect(|plans| *plans += 1), always_running } };
//! let mut plans = 0;
//! tree.tick(&mut plans);
//! tree.tick(&mut plans);
//! assert_eq!(plans, 2);
//! ```

use bt_macros::tick_path;

use crate::archive::Life;
use crate::protocol::Answer::{Failure, Running, Skipped, Success};
use crate::protocol::{Answer, Archive, Entry, Env, Facts, Fails, Link, Logic, Memory, Route, Siblings, Start, tell};
use crate::state::{Bits, Cursor};

#[doc(hidden)]
#[derive(Clone)]
pub struct Node<const BYTES: usize> {
    running: Bits<BYTES>,
    /// The furthest child of this run, which is running.
    reached: Cursor,
}

#[tick_path]
impl<const BYTES: usize> Node<BYTES> {
    pub const fn new() -> Self {
        Self { running: Bits::EMPTY, reached: Cursor::FIRST }
    }
}

#[tick_path]
impl<C, L, K, const BYTES: usize> Logic<C, L, K> for Node<BYTES> {
    fn tick<E: Entry, To: Link>(&mut self, children: &mut K, entry: E, context: &mut C, env: &mut Env<L, To>) -> Answer
    where
        K: Siblings<C, L>,
    {
        tell!(env, AsksAgain);
        tell!(env, Loops, if !E::STARTS && self.reached.get() > 0);
        if E::STARTS {
            *self = Self::new();
        }
        let mut pass = Stages { node: self, past_the_end: Skipped, ticked: 0, was_suspended: entry.was_suspended() };
        let stop = if E::STARTS {
            children.start_from(0, &mut pass, context, env).break_value()
        } else {
            children.revisit(entry, &mut pass, context, env)
        };
        let answer = stop.unwrap_or(pass.past_the_end);
        if answer.is_running() {
            return Running;
        }
        let ticked = pass.ticked;
        self.running.cut(ticked + 1, entry, children, context, env);
        answer
    }

    fn transfer(&mut self, _: &mut K, _: Option<&mut C>, _: &mut L, archive: &mut Archive<'_>) {
        if archive.life.is_in_run() {
            archive.keep_places();
            let (running, reached) = (self.running.transfer(true, archive), self.reached.transfer(archive));
            archive.require(running.contains(reached) && running.first_from(reached + 1).is_none());
        }
    }
}

struct Stages<'a, const BYTES: usize> {
    node: &'a mut Node<BYTES>,
    past_the_end: Answer,
    ticked: usize,
    was_suspended: bool,
}

#[tick_path]
impl<const BYTES: usize> Route for Stages<'_, BYTES> {
    fn is_running(&self, child: usize) -> bool {
        self.node.running.contains(child)
    }

    fn restart(&self, child: usize) -> Option<Start> {
        Some(if child < self.node.reached.get() && !self.was_suspended { Start::Again } else { Start::New })
    }

    fn after(&mut self, child: usize, was_resumed: bool, answer: Answer) -> Option<usize> {
        self.ticked = child;
        if was_resumed != answer.is_running() {
            self.node.running.set(child, answer.is_running());
        }
        match answer {
            Failure => return None,
            Running if child >= self.node.reached.get() => {
                self.node.reached.set(child);
                return None;
            }
            Success | Running => self.past_the_end = Success,
            Skipped => {}
        }
        Some(child + 1)
    }
}

#[tick_path]
impl<const BYTES: usize> Memory for Node<BYTES> {
    const HAS_STEPS: bool = true;
    const FAILS: Fails = Fails::WithAnyChild;

    fn running(&self) -> Option<usize> {
        self.running.first_from(0)
    }

    fn running_after(&self, child: usize) -> Option<usize> {
        self.running.first_from(child + 1)
    }

    fn life_of(&self, child: usize, life: Life) -> Life {
        match life {
            Life::Running | Life::Suspended if self.running.contains(child) => life,
            Life::Running if child < self.reached.get() => Life::Rerun,
            _ => Life::Idle,
        }
    }

    fn has_passed(&self, child: usize, life: Life) -> bool {
        life.is_in_run() && child < self.reached.get()
    }

    fn start_over(&mut self, _: Facts) {
        *self = Self::new();
    }

    fn is_fresh(&self) -> bool {
        self.running().is_none()
    }
}
