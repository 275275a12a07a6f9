//! Decorator: once the duration has passed, halts its child, unticked, and fails.
//!
//! The first tick always reaches the child, even with a zero duration.
//!
//! ```
//! # use bt_core::prelude::*;
//! # use core::time::Duration;
//! let mut tree = tree! { timeout(30s) { always_running } };
//! assert_eq!(tree.tick(&mut Duration::from_secs(0)), Status::Running);
//! assert_eq!(tree.tick(&mut Duration::from_secs(30)), Status::Failure);
//! ```

use core::time::Duration;

use crate::engine::{ChildNodes, Entry, Memory, Policy, Setting, Stopwatch};
use crate::{Clock, Status};

#[doc(hidden)]
#[derive(Clone)]
pub struct Logic<D>(Stopwatch<D>);

impl<D> Logic<D> {
    #[inline(always)]
    pub fn new(duration: D) -> Self {
        Self(Stopwatch::new(duration))
    }
}

impl<D> Memory for Logic<D> {}

impl<C: Clock, D: Setting<C, Value = Duration>> Policy<C> for Logic<D> {
    #[inline(always)]
    fn tick(&mut self, entry: Entry, children: &mut impl ChildNodes<C>) -> Status {
        if self.0.has_passed_in_run(entry, children.context()) && entry.resumes() {
            children.halt(0);
            return Status::Failure;
        }
        children.tick_only(entry.resumes())
    }
}
