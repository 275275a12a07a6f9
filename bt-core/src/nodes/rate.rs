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

use bt_macros::tick_path;

use crate::protocol::Answer::{Failure, Running, Skipped, Success};
use crate::protocol::{Answer, Children, Entry, Env, Link, Logic, Memory, Time};
use crate::state::{ChildRun, Setting, Stopwatch};

#[doc(hidden)]
#[derive(Clone)]
pub struct Node<D> {
    stopwatch: Stopwatch<D>,
    child: ChildRun,
}

#[tick_path]
impl<D> Node<D> {
    pub fn new(period: D) -> Self {
        Self { stopwatch: Stopwatch::new(period), child: ChildRun::default() }
    }
}

#[tick_path]
impl<C, L: Time<C>, K, D: Setting<C, L, Value = Duration>> Logic<C, L, K> for Node<D> {
    fn tick(&mut self, children: &mut K, entry: Entry, context: &mut C, env: &mut Env<L, impl Link>) -> Answer
    where
        K: Children<C, L>,
    {
        if entry.starts() {
            self.stopwatch.refresh(context, env);
            self.child.set(false);
        }
        if entry != Entry::Start && !self.child.goes_on(entry) && !self.stopwatch.has_passed(context, env) {
            return Running;
        }
        let answer = self.child.tick(children, entry, context, env);
        match answer {
            Success => self.stopwatch.restart(context, env),
            // Otherwise the period would count from some earlier run.
            Skipped if entry == Entry::Start => self.stopwatch.restart(context, env),
            Failure | Running | Skipped => {}
        }
        answer
    }
}

#[tick_path]
impl<D> Memory for Node<D> {
    const TELLS_AGAIN: bool = true;

    fn running(&self) -> Option<usize> {
        self.child.if_running(0)
    }
}
