//! Control: when its first child fails, runs the second and then tries the first again.
//!
//! `recovery(retries = n)` does that at most n times; n may be 0. It fails if the second child fails
//! or no retry is left. This is Nav2's `RecoveryNode`.
//!
//! It does not give the tick back between attempts, so nested ones multiply a tick's work. Only
//! after 65,536 retries in one tick does it return Running, so that a huge count cannot hang.
//!
//! ```
//! # use bt_core::prelude::*;
//! let mut tree = tree! { context = u32; recovery(retries = 5) { condition(|n| *n == 2), effect(|n| *n += 1) } };
//! let mut wiggles = 0;
//! assert_eq!((tree.tick(&mut wiggles), wiggles), (Status::Success, 2));
//! ```

use core::ops::ControlFlow;

use crate::Status;
use crate::engine::{ChildNodes, Entry, Memory, Policy, Setting, Step, stop_hoisting};

/// `bt-macros` knows this figure too, for its analyses.
const RETRIES_PER_TICK: u32 = 1 << 16;

#[doc(hidden)]
#[derive(Clone)]
pub struct Logic<N> {
    retries: N,
    used: u32,
    running: Option<Child>,
}

#[derive(Clone, Copy)]
enum Child {
    Task,
    Remedy,
}

impl<N> Logic<N> {
    #[inline(always)]
    pub fn new(retries: N) -> Self {
        Self { retries, used: 0, running: None }
    }
}

impl<N> Memory for Logic<N> {}

impl<C, N: Setting<C, Value = u32>> Policy<C> for Logic<N> {
    #[inline(always)]
    fn tick(&mut self, entry: Entry, children: &mut impl ChildNodes<C>) -> Status {
        if entry.starts() {
            self.retries.refresh(children.context());
            self.used = 0;
            self.running = None;
        }
        let used_before = self.used;
        let mut step = self.running.map_or(Step::start(0), |child| Step::new(child as usize, true));
        loop {
            let stopped = children.walk(
                step,
                #[inline(always)]
                |index, status| match (index, status) {
                    (_, Status::Running) => {
                        self.running = Some(if index == 0 { Child::Task } else { Child::Remedy });
                        ControlFlow::Break(Some(status))
                    }
                    (0, Status::Failure) if self.used < self.retries.get() => ControlFlow::Continue(Step::start(1)),
                    (1, Status::Success) => ControlFlow::Break(None),
                    _ => ControlFlow::Break(Some(status)),
                },
            );
            if let Some(Some(status)) = stopped {
                return status;
            }
            self.used = self.used.wrapping_add(1);
            if self.retries.get() > RETRIES_PER_TICK && self.used.wrapping_sub(used_before) == RETRIES_PER_TICK {
                self.running = None;
                return Status::Running;
            }
            step = Step::start(0);
            stop_hoisting();
        }
    }

    #[inline(always)]
    fn halt(&mut self, children: &mut impl ChildNodes<C>) {
        if let Some(child) = self.running {
            children.halt(child as usize);
        }
    }
}
