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

use core::ops::ControlFlow::Break;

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
    fn tick(&mut self, children: &mut K, entry: Entry, context: &mut C, env: &mut Env<L, impl Link>) -> Answer
    where
        K: Siblings<C, L>,
    {
        tell!(env, AsksAgain);
        tell!(env, IsSteady, if entry.starts());
        // Usually it is the last child that runs, and then no other needs a look at the cursor. The workload `steady` shows the gain.
        let last = K::FACTS.last_runner.into();
        let is_at_last = entry.starts() || K::FACTS.runners == 1 || self.0.get() == last;
        macro_rules! pass {
            ($running:expr) => {{
                let mut pass =
                    Pass { entry, running: $running, last, node: self, past_the_end: Skipped, preempts: false };
                let Break(answer) = children.walk(0, Entry::Start, &mut pass, context, env) else {
                    return pass.past_the_end;
                };
                if pass.preempts {
                    children.cut(pass.running, entry.cut(), Some(context), env.locals, env.link);
                }
                answer
            }};
        }
        if const { has_two_paths(K::FACTS) } && is_at_last {
            pass!(last)
        } else {
            pass!(if K::FACTS.runners == 1 { last } else { self.0.get() })
        }
    }

    fn transfer(&mut self, _: &mut K, _: Option<&mut C>, _: &mut L, archive: &mut Archive<'_>) {
        if archive.life.is_in_run() {
            self.0.transfer(archive);
        }
    }
}

/// Whether a reactive node is small enough to be compiled twice: for when its last child runs, and for the rest.
pub(crate) const fn has_two_paths(children: Facts) -> bool {
    children.runners > 1 && (children.weight <= 6 * children.count || children.weight <= 48)
}

struct Pass<'a, const SEQUENCE: bool> {
    node: &'a mut Reactive<SEQUENCE>,
    entry: Entry,
    /// The child that was left running, if the entry resumes.
    running: usize,
    /// The last child that can run.
    last: usize,
    past_the_end: Answer,
    preempts: bool,
}

#[tick_path]
impl<const SEQUENCE: bool> Route for Pass<'_, SEQUENCE> {
    fn entry(&self, child: usize, _: Entry) -> Option<Entry> {
        Some(self.entry.of_child(child == self.running))
    }

    fn after(&mut self, child: usize, entry: Entry, answer: Answer) -> Option<usize> {
        match (answer, SEQUENCE) {
            (Success, true) | (Failure, false) => {
                self.past_the_end = answer;
                return Some(child + 1);
            }
            (Skipped, _) => return Some(child + 1),
            (Running, _) if entry.starts() => self.node.0.set(child),
            (Running, _) | (Failure, true) | (Success, false) => {}
        }
        self.preempts = entry.starts() && child < self.last && self.entry.resumes() && child < self.running;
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
}
