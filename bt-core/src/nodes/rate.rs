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
use crate::protocol::{Answer, Archive, Entry, Env, Link, Logic, Memory, Siblings, Time};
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
        if E::STARTS {
            self.stopwatch.span.refresh(context, env.locals);
        }
        let is_new = E::STARTS && !entry.is_again();
        let is_fresh = is_new || entry.was_suspended();
        if is_fresh && K::FACTS.can_skip {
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
        if archive.life.is_in_run() {
            self.child.transfer(archive);
        }
        let now = locals.now_for(context, archive);
        match archive.life {
            Life::Rerun => self.stopwatch.transfer(now, true, archive),
            Life::Running if self.running().is_none() => self.stopwatch.transfer(now, true, archive),
            Life::Running | Life::Suspended | Life::SuspendedToSteps => {
                self.stopwatch.span.transfer(archive);
                if archive.restores() {
                    self.stopwatch.run_out(self.stopwatch.span.get());
                }
            }
            Life::Idle => {}
        }
    }
}

#[tick_path]
impl<D> Memory for Node<D> {
    const TELLS_AGAIN: bool = true;

    fn running(&self) -> Option<usize> {
        self.child.if_running(0)
    }
}
