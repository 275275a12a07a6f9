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

use crate::archive::Life;
use crate::protocol::Answer::{Failure, Running, Skipped, Success};
use crate::protocol::{Answer, Archive, Children, Entry, Env, Link, Logic, Memory, Time, Variables};
use crate::state::{ChildRun, Current, Setting, Stopwatch};

#[doc(hidden)]
#[derive(Clone)]
pub struct Node<D> {
    stopwatch: Stopwatch<D>,
    child: ChildRun,
}

#[tick_path]
impl<D> Node<D> {
    pub const fn new(period: D) -> Self {
        Self { stopwatch: Stopwatch::new(period), child: ChildRun::IDLE }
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
        let is_fresh = entry == Entry::Start || env.pickup.was_suspended();
        if is_fresh && K::TRAITS.can_skip {
            // A run that ends by being skipped sets no period.
            self.stopwatch.run_out();
        }
        if !is_fresh && !self.child.goes_on(entry) && !self.stopwatch.has_passed(context, env) {
            return Running;
        }
        let answer = self.child.tick(children, entry, context, env);
        match answer {
            Success => self.stopwatch.restart(context, env),
            Skipped if entry == Entry::Start => self.stopwatch.restart(context, env),
            Failure | Running | Skipped => {}
        }
        answer
    }

    fn transfer(&mut self, _: &mut K, context: &mut C, locals: &mut L, archive: &mut Archive<'_>) {
        archive.now = Some(locals.now(context));
        self.transfer_memory(&mut (), archive);
    }
}

#[tick_path]
impl<D: Current<Value = Duration>> Memory for Node<D> {
    const TELLS_AGAIN: bool = true;

    fn running(&self) -> Option<usize> {
        self.child.if_running(0)
    }

    fn transfer_memory(&mut self, _: &mut dyn Variables, archive: &mut Archive<'_>) {
        if archive.life.is_in_run() {
            self.child.transfer(archive);
        }
        match archive.life {
            Life::Rerun => self.stopwatch.transfer(archive, true),
            Life::Running if self.running().is_none() => self.stopwatch.transfer(archive, true),
            Life::Running | Life::Suspended | Life::SuspendedToSteps => {
                self.stopwatch.transfer_span(archive);
                if archive.restores() {
                    self.stopwatch.run_out();
                }
            }
            Life::Idle => {}
        }
    }
}
