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
use crate::protocol::{Answer, Archive, Children, Entry, Env, Fails, Link, Logic, Memory, Sweep, Variables, tell};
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
    fn tick(&mut self, children: &mut K, entry: Entry, context: &mut C, env: &mut Env<L, impl Link>) -> Answer
    where
        K: Children<C, L>,
    {
        tell!(env, AsksAgain);
        tell!(env, Loops, if entry.resumes() && self.reached.get() > 0);
        if entry.starts() {
            *self = Self::new();
        }
        let mut pass = Pass { node: self, past_the_end: Skipped, ticked: 0, was_suspended: env.pickup.was_suspended() };
        let answer = match children.sweep(&mut pass, context, env) {
            Some(Running) => return Running,
            Some(answer) => answer,
            None => pass.past_the_end,
        };
        let ticked = pass.ticked;
        self.running.cut(ticked + 1, children, context, env);
        answer
    }
}

struct Pass<'a, const BYTES: usize> {
    node: &'a mut Node<BYTES>,
    past_the_end: Answer,
    ticked: usize,
    was_suspended: bool,
}

#[tick_path]
impl<const BYTES: usize> Sweep for Pass<'_, BYTES> {
    fn entry(&self, child: usize) -> Entry {
        match self.node.running.contains(child) {
            true => Entry::Resume,
            false if child < self.node.reached.get() && !self.was_suspended => Entry::Again,
            false => Entry::Start,
        }
    }

    fn stops(&mut self, child: usize, entry: Entry, answer: Answer) -> bool {
        self.ticked = child;
        if entry.resumes() != answer.is_running() {
            self.node.running.set(child, answer.is_running());
        }
        match answer {
            Failure => return true,
            Running if child >= self.node.reached.get() => {
                self.node.reached.set(child);
                return true;
            }
            Success | Running => self.past_the_end = Success,
            Skipped => {}
        }
        false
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

    fn transfer_memory(&mut self, _: &mut dyn Variables, archive: &mut Archive<'_>) {
        if archive.life.is_in_run() {
            self.running.transfer(archive);
            self.reached.transfer(archive);
            let reached = self.reached.get();
            archive.require(self.running.contains(reached) && self.running_after(reached).is_none());
        }
    }

    fn life_of(&self, child: usize, life: Life) -> Life {
        match life {
            Life::Running | Life::Suspended if self.running.contains(child) => life,
            Life::Running if child < self.reached.get() => Life::Rerun,
            _ => Life::Idle,
        }
    }
}
