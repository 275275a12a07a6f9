//! Decorator: limits how often a [`pipeline_sequence`](super::pipeline_sequence) reruns a child.
//!
//! It ticks its child at first, while the child runs, and once a period has passed since the child's
//! last Success. Otherwise it returns Running. Give a frequency (`4hz`) or a period (`250ms`).
//!
//! It limits only as a direct child of `pipeline_sequence`, until that ends: any other parent starts
//! it afresh each time. There, use [`cooldown`](super::cooldown). This is Nav2's `RateController`.
//!
//! ```
//! # use bt_core::prelude::*;
//! # use core::time::Duration;
//! let mut plans = 0;
//! let mut tree = tree! {
//!     context = Duration;
//!     pipeline_sequence { rate(1hz) { effect(|_| plans += 1) }, always_running }
//! };
//! for millis in [0, 500, 1000, 1500] {
//!     tree.tick(&mut Duration::from_millis(millis));
//! }
//! assert_eq!(plans, 2);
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
    pub fn new(period: D) -> Self {
        Self { stopwatch: Stopwatch::new(period), child_running: false }
    }
}

impl<D> Memory for Logic<D> {}

impl<C: Clock, D: Setting<C, Value = Duration>> Policy<C> for Logic<D> {
    #[inline(always)]
    fn tick(&mut self, entry: Entry, children: &mut impl ChildNodes<C>) -> Status {
        if entry.starts() {
            self.stopwatch.refresh(children.context());
            self.child_running = false;
        }
        if entry != Entry::Start && !self.child_running && !self.stopwatch.has_passed(children.context()) {
            return Status::Running;
        }
        let status = children.tick_only(self.child_running);
        self.child_running = status.is_running();
        if status == Status::Success {
            self.stopwatch.restart(children.context());
        }
        status
    }

    #[inline(always)]
    fn halt(&mut self, children: &mut impl ChildNodes<C>) {
        if self.child_running {
            children.halt(0);
        }
    }
}
