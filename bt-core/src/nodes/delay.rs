//! Decorator: runs until the duration has passed, and then runs its child.
//!
//! With a zero duration, the child starts at once.
//!
//! ```
//! # use bt_core::prelude::*;
//! # use core::time::Duration;
//! let mut tree = tree! { delay(1s) { always_failure } };
//! assert_eq!(tree.tick(&mut Duration::from_secs(0)), Status::Running);
//! assert_eq!(tree.tick(&mut Duration::from_secs(1)), Status::Failure);
//! ```

use core::time::Duration;

use crate::engine::{ChildNodes, Entry, Memory, Policy, Setting, Stopwatch};
use crate::{Clock, Status};

#[doc(hidden)]
#[derive(Clone)]
pub struct Logic<D> {
    stopwatch: Stopwatch<D>,
    child_running: bool,
}

impl<D> Logic<D> {
    #[inline(always)]
    pub fn new(duration: D) -> Self {
        Self { stopwatch: Stopwatch::new(duration), child_running: false }
    }
}

impl<D> Memory for Logic<D> {}

impl<C: Clock, D: Setting<C, Value = Duration>> Policy<C> for Logic<D> {
    #[inline(always)]
    fn tick(&mut self, entry: Entry, children: &mut impl ChildNodes<C>) -> Status {
        let resumes_child = entry.resumes() && self.child_running;
        if !resumes_child {
            self.child_running = self.stopwatch.has_passed_in_run(entry, children.context());
            if !self.child_running {
                return Status::Running;
            }
        }
        children.tick_only(resumes_child)
    }

    #[inline(always)]
    fn halt(&mut self, children: &mut impl ChildNodes<C>) {
        if self.child_running {
            children.halt(0);
        }
    }
}
