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

use core::ops::ControlFlow::{Break, Continue};

use bt_macros::tick_path;

use crate::protocol::Answer::{Failure, Running, Skipped, Success};
use crate::protocol::{Answer, Entry, Env, Logic, Memory, Runs, Step};
use crate::state::Cursor;

#[doc(hidden)]
pub type Node = Reactive<true>;

/// Moves on after Success if `SEQUENCE`, and otherwise after Failure.
#[doc(hidden)]
#[derive(Clone)]
pub struct Reactive<const SEQUENCE: bool>(Cursor);

#[tick_path]
impl<const SEQUENCE: bool> Reactive<SEQUENCE> {
    pub fn new() -> Self {
        Self(Cursor::default())
    }
}

#[tick_path]
impl<C, L, const SEQUENCE: bool> Logic<C, L> for Reactive<SEQUENCE> {
    const RUNS: Runs = Runs::Reactively;

    fn tick(&mut self, entry: Entry, context: &mut C, env: &mut impl Env<C, L>) -> Answer {
        env.knowing_running(entry, self.0.get(), |env, running| {
            let step_to = |child: usize| Step::to(child, running == Some(child));
            let mut past_the_end = Skipped;
            let stopped = env.walk(step_to(0), context, |child, answer| {
                match (answer, SEQUENCE) {
                    (Success, true) | (Failure, false) => past_the_end = answer,
                    (Skipped, _) => {}
                    (Running, _) if running != Some(child) => return Break((child, self.0.wait_at(child))),
                    (Running, _) | (Failure, true) | (Success, false) => return Break((child, answer)),
                }
                Continue(step_to(child + 1))
            });
            let Some((child, answer)) = stopped else { return past_the_end };
            if let Some(preempted) = running.filter(|&running| running > child) {
                env.halt(preempted, context);
            }
            answer
        })
    }
}

#[tick_path]
impl<const SEQUENCE: bool> Memory for Reactive<SEQUENCE> {
    fn each_running(&self, _: usize, mut name: impl FnMut(usize)) {
        name(self.0.get());
    }
}
