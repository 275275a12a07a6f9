//! Decorator: runs its child n times in all, or `forever`, unless it fails.
//!
//! After a run, not the last, that started and ended in one tick, it returns Running. After a longer
//! run, the next one starts in the same tick. A count that turns out zero succeeds without a tick.
//!
//! ```
//! # use bt_core::prelude::*;
//! let mut tree = tree! { context = u32; repeat(2) { effect(|laps| *laps += 1) } };
//! let mut laps = 0;
//! assert_eq!((tree.tick(&mut laps), laps), (Status::Running, 1));
//! assert_eq!((tree.tick(&mut laps), laps), (Status::Success, 2));
//! ```

use crate::Status;
use crate::engine::{ChildNodes, Entry, Memory, Policy, Setting, stop_hoisting};

#[doc(hidden)]
pub type Logic<N> = Rerun<true, N>;

/// Runs the child again after Success if `ON_SUCCESS`, and otherwise after Failure.
#[doc(hidden)]
#[derive(Clone)]
pub struct Rerun<const ON_SUCCESS: bool, N> {
    limit: N,
    runs: u32,
    child_running: bool,
}

impl<const ON_SUCCESS: bool, N> Rerun<ON_SUCCESS, N> {
    #[inline(always)]
    pub fn new(limit: N) -> Self {
        Self { limit, runs: 0, child_running: false }
    }
}

impl<const ON_SUCCESS: bool, N> Memory for Rerun<ON_SUCCESS, N> {}

impl<C, const ON_SUCCESS: bool, N: Setting<C, Value: Into<Option<u32>>>> Policy<C> for Rerun<ON_SUCCESS, N> {
    #[inline(always)]
    fn tick(&mut self, entry: Entry, children: &mut impl ChildNodes<C>) -> Status {
        if entry.starts() {
            self.limit.refresh(children.context());
            self.runs = 0;
            self.child_running = false;
            if self.limit.get().into() == Some(0) {
                return ON_SUCCESS.into();
            }
        }
        loop {
            let resumed = self.child_running;
            let status = children.tick_only(resumed);
            self.child_running = status.is_running();
            if status != ON_SUCCESS.into() {
                return status;
            }
            self.runs = self.runs.wrapping_add(1);
            if self.limit.get().into() == Some(self.runs) {
                return status;
            }
            if !resumed {
                return Status::Running;
            }
            stop_hoisting();
        }
    }

    #[inline(always)]
    fn halt(&mut self, children: &mut impl ChildNodes<C>) {
        if self.child_running {
            children.halt(0);
        }
    }
}
