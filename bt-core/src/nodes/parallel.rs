//! Control: ticks all its unfinished children, in order and on one thread, until enough have ended.
//!
//! `parallel(success = n, failure = m)` decides after each child's tick. It succeeds once n children
//! have, and fails once m have or n is out of reach. It then halts the rest, first to last. The
//! thresholds are literals or `all`; the defaults are `success = all, failure = 1`.
//!
//! ```
//! # use bt_core::prelude::*;
//! let mut tree = tree! { parallel(success = 1) { always_running, always_success } };
//! assert_eq!(tree.tick(&mut ()), Status::Success);
//! ```

use core::ops::ControlFlow::{Break, Continue};

use bt_macros::tick_path;

use crate::protocol::Answer::{Failure, Running, Skipped, Success};
use crate::protocol::{Answer, Entry, Env, Logic, Memory, Step};
use crate::state::Bits;

/// The `SUCCESS` of `parallel_all`, which decides nothing until every child has finished.
pub(super) const WAIT_FOR_ALL: u8 = 0;

/// With `SKIPS_SUCCEED`, as for `success = all`, a child counts as a success in a tick that skips it.
#[doc(hidden)]
#[derive(Clone)]
pub struct Node<const BYTES: usize, const SKIPS: usize, const SUCCESS: u8, const SKIPS_SUCCEED: bool, const FAILURE: u8>
{
    running: Bits<BYTES>,
    /// These are asked again in the next tick.
    skipped: Bits<SKIPS>,
    successes: u8,
    failures: u8,
}

#[tick_path]
impl<const BYTES: usize, const SKIPS: usize, const SUCCESS: u8, const SKIPS_SUCCEED: bool, const FAILURE: u8>
    Node<BYTES, SKIPS, SUCCESS, SKIPS_SUCCEED, FAILURE>
{
    pub fn new() -> Self {
        Self { running: Bits::EMPTY, skipped: Bits::EMPTY, successes: 0, failures: 0 }
    }

    /// `skips` counts those of this tick.
    fn verdict(&self, children: usize, skips: u8) -> Option<Answer> {
        let not_failed = children.wrapping_sub(self.failures.into());
        let passed = if SKIPS_SUCCEED { self.successes.wrapping_add(skips) } else { self.successes };
        if SUCCESS != WAIT_FOR_ALL && passed >= SUCCESS {
            Some(Success)
        } else if skips != 0 && usize::from(skips) == children {
            Some(Skipped)
        } else if SUCCESS == WAIT_FOR_ALL {
            (not_failed == usize::from(passed)).then_some((self.failures < FAILURE).into())
        } else {
            (self.failures >= FAILURE || not_failed < usize::from(SUCCESS)).then_some(Failure)
        }
    }

    /// The first child from `child` on that has not finished.
    fn unfinished_from(&self, child: usize, entry: Entry) -> Step {
        if entry.starts() {
            return Step::start(child);
        }
        let running = self.running.first_from(child).unwrap_or(usize::MAX);
        match self.skipped.first_from(child) {
            Some(skipped) if skipped < running => Step::start(skipped),
            _ => Step::to(running, true),
        }
    }
}

#[tick_path]
impl<C, L, const BYTES: usize, const SKIPS: usize, const SUCCESS: u8, const SKIPS_SUCCEED: bool, const FAILURE: u8>
    Logic<C, L> for Node<BYTES, SKIPS, SUCCESS, SKIPS_SUCCEED, FAILURE>
{
    fn tick(&mut self, entry: Entry, context: &mut C, env: &mut impl Env<C, L>) -> Answer {
        if entry.starts() {
            *self = Self::new();
        }
        let (children, mut skips) = (env.children(), 0u8);
        let verdict = env.walk(self.unfinished_from(0, entry), context, |child, answer| {
            self.running.set(child, answer.is_running());
            self.skipped.set(child, matches!(answer, Skipped));
            match answer {
                Success => self.successes = self.successes.wrapping_add(1),
                Failure => self.failures = self.failures.wrapping_add(1),
                Skipped => skips = skips.wrapping_add(1),
                Running => {}
            }
            if !answer.is_running()
                && let Some(verdict) = self.verdict(children, skips)
            {
                return Break(verdict);
            }
            Continue(self.unfinished_from(child + 1, entry))
        });
        let Some(verdict) = verdict else { return if skips == 0 { Running } else { env.yield_tick() } };
        self.running.each(children, |child| env.halt(child, context));
        verdict
    }
}

#[tick_path]
impl<const BYTES: usize, const SKIPS: usize, const SUCCESS: u8, const SKIPS_SUCCEED: bool, const FAILURE: u8> Memory
    for Node<BYTES, SKIPS, SUCCESS, SKIPS_SUCCEED, FAILURE>
{
    fn each_running(&self, children: usize, name: impl FnMut(usize)) {
        self.running.each(children, name);
    }
}
