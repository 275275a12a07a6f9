//! Leaf: runs until the duration has passed, then succeeds. A zero duration succeeds at once.
//!
//! ```
//! # use bt_core::prelude::*;
//! # use core::time::Duration;
//! let mut tree = tree! { sleep(2s) };
//! assert_eq!(tree.tick(&mut Duration::from_secs(10)), Status::Running);
//! assert_eq!(tree.tick(&mut Duration::from_secs(12)), Status::Success);
//! ```

use core::time::Duration;

use crate::engine::{Entry, LeafLogic, Memory, Setting, Stopwatch};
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

impl<C: Clock, D: Setting<C, Value = Duration>> LeafLogic<C> for Logic<D> {
    #[inline(always)]
    fn tick(&mut self, entry: Entry, context: &mut C) -> Status {
        if self.0.has_passed_in_run(entry, context) { Status::Success } else { Status::Running }
    }
}
