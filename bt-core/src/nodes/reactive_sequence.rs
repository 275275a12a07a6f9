//! Control: a sequence that starts at its first child on every tick.
//!
//! When a child fails or runs, a later child that was running is halted: after that child's tick,
//! and within the same tick of the tree. Put cheap conditions first, and the action they guard last.
//!
//! ```
//! # use bt_core::prelude::*;
//! let mut tree = tree! { context = bool; reactive_sequence { condition(|open| *open), always_running } };
//! assert_eq!(tree.tick(&mut true), Status::Running);
//! assert_eq!(tree.tick(&mut false), Status::Failure);
//! ```

use bt_macros::tick_path;

use crate::protocol::Answer::{Failure, Running, Skipped, Success};
use crate::protocol::{Answer, Archive, Entry, Env, Facts, Fails, Link, Logic, Memory, Route, Runs, Siblings, tell};
use crate::state::Cursor;

#[doc(hidden)]
pub type Node = Reactive<true>;

/// Moves on after Success if `SEQUENCE`, and otherwise after Failure.
#[doc(hidden)]
#[derive(Clone)]
pub struct Reactive<const SEQUENCE: bool>(Cursor);

#[tick_path]
impl<const SEQUENCE: bool> Reactive<SEQUENCE> {
    pub const fn new() -> Self {
        Self(Cursor::FIRST)
    }
}

#[tick_path]
impl<C, L, K, const SEQUENCE: bool> Logic<C, L, K> for Reactive<SEQUENCE> {
    fn tick<E: Entry, To: Link>(&mut self, children: &mut K, entry: E, context: &mut C, env: &mut Env<L, To>) -> Answer
    where
        K: Siblings<C, L>,
    {
        tell!(env, AsksAgain);
        tell!(env, IsSteady, if E::STARTS);
        if E::STARTS {
            let mut pass = Asking { node: self, running: 0, past_the_end: Skipped, preempts: false };
            return children.start_from(0, &mut pass, context, env).break_value().unwrap_or(pass.past_the_end);
        }
        macro_rules! revisit {
            ($running:expr) => {{
                let mut pass = Asking { running: $running, node: self, past_the_end: Skipped, preempts: false };
                let Some(answer) = children.revisit(entry, &mut pass, context, env) else { return pass.past_the_end };
                if pass.preempts {
                    children.cut(pass.running, entry.cut(), Some(context), env.locals, env.link);
                }
                answer
            }};
        }
        // Usually the last child runs. In a copy for that case, no other child is compared with the cursor. That saves
        // 29% in the workload `steady`.
        if const { !E::MAY_PICK_UP && K::FACTS.suit_two_paths() } && self.0.get() == usize::from(K::FACTS.last_runner) {
            revisit!(K::FACTS.last_runner.into())
        } else {
            revisit!(self.0.running(K::FACTS))
        }
    }

    fn transfer(&mut self, _: &mut K, _: Option<&mut C>, _: &mut L, archive: &mut Archive<'_>) {
        if archive.life.is_in_run() {
            self.0.transfer(archive);
        }
    }
}

struct Asking<'a, const SEQUENCE: bool> {
    node: &'a mut Reactive<SEQUENCE>,
    /// The child that the node left running. In a start it is 0, which no child can preempt.
    running: usize,
    past_the_end: Answer,
    preempts: bool,
}

#[tick_path]
impl<const SEQUENCE: bool> Route for Asking<'_, SEQUENCE> {
    fn is_running(&self, child: usize) -> bool {
        child == self.running
    }

    fn after(&mut self, child: usize, was_resumed: bool, answer: Answer) -> Option<usize> {
        match (answer, SEQUENCE) {
            (Success, true) | (Failure, false) => {
                self.past_the_end = answer;
                return Some(child + 1);
            }
            (Skipped, _) => return Some(child + 1),
            (Running, _) if !was_resumed => self.node.0.set(child),
            (Running, _) | (Failure, true) | (Success, false) => {}
        }
        self.preempts = !was_resumed && child < self.running;
        None
    }
}

#[tick_path]
impl<const SEQUENCE: bool> Memory for Reactive<SEQUENCE> {
    const RUNS: Runs = Runs::Reactively;
    const FAILS: Fails = if SEQUENCE { Fails::WithAnyChild } else { Fails::WithEveryChild };

    fn running(&self) -> Option<usize> {
        Some(self.0.get())
    }

    /// To resume a child that starts over is to start it.
    fn start_over(&mut self, children: Facts) {
        self.0.set(children.last_runner.into());
    }

    fn is_fresh(&self) -> bool {
        self.0.is_fresh()
    }
}
