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
//! let plans = core::cell::Cell::new(0);
//! let mut tree = tree! {
//!     context = Duration;
//!     pipeline_sequence { rate(1hz) { effect(|_| plans.set(plans.get() + 1)) }, always_running }
//! };
//! for millis in [0, 500, 1000, 1500] {
//!     tree.tick(&mut Duration::from_millis(millis));
//! }
//! assert_eq!(plans.get(), 2);
//! ```

use core::time::Duration;

use bt_macros::tick_path;

use crate::archive::Life;
use crate::protocol::Answer::{Failure, Running, Skipped, Success};
use crate::protocol::{Answer, Archive, Entry, Env, Facts, Link, Logic, Memory, Siblings, Time, is_rarely};
use crate::state::{ChildRun, Setting, Stopwatch};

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
    fn tick<E: Entry, To: Link>(&mut self, children: &mut K, entry: E, context: &mut C, env: &mut Env<L, To>) -> Answer
    where
        K: Siblings<C, L>,
    {
        let starts_over = is_rarely(entry.picks_up()) && self.is_fresh();
        if E::STARTS || starts_over {
            self.stopwatch.span.refresh(context, env.locals);
        }
        let is_new = (E::STARTS && !entry.is_again()) || starts_over;
        let is_fresh = is_new || entry.was_suspended();
        if starts_over || (is_fresh && K::FACTS.can_skip) {
            // A run that ends by being skipped sets no period.
            self.stopwatch.run_out(self.stopwatch.span.get());
        }
        let answer = if let Some(answer) = self.child.resume(children, entry, context, env) {
            answer
        } else if is_fresh || self.stopwatch.has_passed(true, context, env) {
            self.child.start(children, context, env)
        } else {
            self.child.set(false);
            return Running;
        };
        match answer {
            Success => self.stopwatch.start_at(env.now(context)),
            Skipped if is_new => self.stopwatch.start_at(env.now(context)),
            Failure | Running | Skipped => {}
        }
        answer
    }

    fn transfer(&mut self, _: &mut K, context: Option<&mut C>, locals: &mut L, archive: &mut Archive<'_>) {
        let child_runs = archive.life.is_in_run() && self.child.transfer(archive) && !archive.wants_all();
        if archive.life == Life::Rerun || (archive.life == Life::Running && !child_runs) {
            self.stopwatch.transfer(true, context, locals, archive);
        } else if archive.life.is_in_run() {
            self.stopwatch.span.transfer(context, locals, archive);
            if archive.restores() {
                self.stopwatch.run_out(self.stopwatch.span.get());
            }
        }
    }
}

#[tick_path]
impl<D> Memory for Node<D> {
    const TELLS_AGAIN: bool = true;

    fn running(&self) -> Option<usize> {
        self.child.if_running(0)
    }

    fn start_over(&mut self, _: Facts) {
        self.child = ChildRun::IDLE;
        self.stopwatch.start_over();
    }

    fn is_fresh(&self) -> bool {
        self.stopwatch.is_fresh() && !self.child.is_running()
    }
}
