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
use crate::protocol::{
    Answer, Archive, Children, Entry, Env, Fails, Link, Logic, Memory, Runs, Sweep, Variables, tell,
};
use crate::state::{Cursor, Left, knowing_running};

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
        K: Children<C, L>,
    {
        tell!(env, AsksAgain);
        tell!(env, IsSteady, if entry.starts());
        knowing_running!(K, self.0, entry, |running| {
            let mut pass = Pass { node: self, running, past_the_end: Skipped, preempts: false };
            let Some(answer) = children.sweep(&mut pass, context, env) else {
                return pass.past_the_end;
            };
            if pass.preempts {
                children.cut(running.child(), env.pickup.cut(), context, env.locals, env.link);
            }
            answer
        })
    }
}

struct Pass<'a, const SEQUENCE: bool> {
    node: &'a mut Reactive<SEQUENCE>,
    running: Left,
    past_the_end: Answer,
    preempts: bool,
}

#[tick_path]
impl<const SEQUENCE: bool> Sweep for Pass<'_, SEQUENCE> {
    fn entry(&self, child: usize) -> Entry {
        self.running.entry_of(child)
    }

    fn stops(&mut self, child: usize, entry: Entry, answer: Answer) -> bool {
        match (answer, SEQUENCE) {
            (Success, true) | (Failure, false) => {
                self.past_the_end = answer;
                return false;
            }
            (Skipped, _) => return false,
            (Running, _) if entry.starts() => self.node.0.set(child),
            (Running, _) | (Failure, true) | (Success, false) => {}
        }
        self.preempts = entry.starts() && self.running.is_after(child);
        true
    }
}

#[tick_path]
impl<const SEQUENCE: bool> Memory for Reactive<SEQUENCE> {
    const RUNS: Runs = Runs::Reactively;
    const FAILS: Fails = if SEQUENCE { Fails::WithAnyChild } else { Fails::WithEveryChild };

    fn running(&self) -> Option<usize> {
        Some(self.0.get())
    }

    fn transfer_memory(&mut self, _: &mut dyn Variables, archive: &mut Archive<'_>) {
        if archive.life.is_in_run() {
            self.0.transfer(archive);
        }
    }
}
