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

use core::ops::ControlFlow;

use crate::Status;
use crate::engine::{Bits, ChildNodes, Entry, Memory, Policy, Step};

/// The `SUCCESS` of `parallel_all`, which decides nothing until every child has finished.
pub(super) const WAIT_FOR_ALL: u8 = 0;

#[doc(hidden)]
#[derive(Clone)]
pub struct Logic<const BYTES: usize, const SUCCESS: u8, const FAILURE: u8> {
    running: Bits<BYTES>,
    successes: u8,
    failures: u8,
}

impl<const BYTES: usize, const SUCCESS: u8, const FAILURE: u8> Logic<BYTES, SUCCESS, FAILURE> {
    #[inline(always)]
    pub fn new() -> Self {
        Self { running: Bits::EMPTY, successes: 0, failures: 0 }
    }

    #[inline(always)]
    fn verdict(&self, children: usize) -> Option<Status> {
        let not_failed = children.wrapping_sub(self.failures.into());
        if SUCCESS == WAIT_FOR_ALL {
            (not_failed == usize::from(self.successes)).then_some((self.failures < FAILURE).into())
        } else if self.successes >= SUCCESS {
            Some(Status::Success)
        } else {
            (self.failures >= FAILURE || not_failed < usize::from(SUCCESS)).then_some(Status::Failure)
        }
    }

    /// The first child from `index` on that has not finished.
    #[inline(always)]
    fn unfinished_from(&self, index: usize, entry: Entry) -> Step {
        if entry.resumes() {
            Step::new(self.running.first_from(index).unwrap_or(usize::MAX), true)
        } else {
            Step::start(index)
        }
    }
}

impl<const BYTES: usize, const SUCCESS: u8, const FAILURE: u8> Memory for Logic<BYTES, SUCCESS, FAILURE> {}

impl<C, const BYTES: usize, const SUCCESS: u8, const FAILURE: u8> Policy<C> for Logic<BYTES, SUCCESS, FAILURE> {
    #[inline(always)]
    fn tick(&mut self, entry: Entry, children: &mut impl ChildNodes<C>) -> Status {
        if entry.starts() {
            *self = Self::new();
        }
        let len = children.len();
        let verdict = children.walk(
            self.unfinished_from(0, entry),
            #[inline(always)]
            |index, status| {
                self.running.set(index, status.is_running());
                if !status.is_running() {
                    let count = if status == Status::Success { &mut self.successes } else { &mut self.failures };
                    *count = count.wrapping_add(1);
                    if let Some(verdict) = self.verdict(len) {
                        return ControlFlow::Break(verdict);
                    }
                }
                ControlFlow::Continue(self.unfinished_from(index + 1, entry))
            },
        );
        let Some(verdict) = verdict else { return Status::Running };
        self.running.halt_each(children);
        verdict
    }

    #[inline(always)]
    fn halt(&mut self, children: &mut impl ChildNodes<C>) {
        self.running.halt_each(children);
    }
}
