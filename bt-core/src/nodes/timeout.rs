//! Decorator: once the duration has passed, halts its child, unticked, and fails.
//!
//! The first tick always reaches the child, even with a zero duration. A result that arrived since the
//! last tick is discarded with the child, which is not asked again.
//!
//! `timeout(30s, expired = |r| ..)` calls that closure after the halt, to give the failure a reason.
//!
//! ```
//! # use bt_core::prelude::*;
//! # use core::time::Duration;
//! let mut tree = tree! { timeout(30s) { always_running } };
//! assert_eq!(tree.tick(&mut Duration::from_secs(0)), Status::Running);
//! assert_eq!(tree.tick(&mut Duration::from_secs(30)), Status::Failure);
//! ```

use core::time::Duration;

use bt_macros::tick_path;

use crate::protocol::Answer::Failure;
use crate::protocol::{
    Answer, Archive, Cut, DoNothing, Entry, Env, Facts, Fails, Link, Logic, Memory, Runs, Siblings, Time, Writes, tell,
};
use crate::state::{Setting, Stopwatch};

#[doc(hidden)]
#[derive(Clone)]
pub struct Node<D, F = DoNothing>(Stopwatch<D>, F);

#[tick_path]
impl<D> Node<D> {
    pub const fn new(duration: D) -> Self {
        Self::with_expired(duration, DoNothing)
    }
}

#[tick_path]
impl<D, F> Node<D, F> {
    pub const fn with_expired(duration: D, expired: F) -> Self {
        Self(Stopwatch::new(duration), expired)
    }
}

#[tick_path]
impl<C, L: Time<C>, K, D: Setting<C, L, Value = Duration>, F: Writes<C, L, ()>> Logic<C, L, K> for Node<D, F> {
    fn tick<E: Entry, To: Link>(&mut self, children: &mut K, entry: E, context: &mut C, env: &mut Env<L, To>) -> Answer
    where
        K: Siblings<C, L>,
    {
        let starts = E::STARTS || (E::MAY_PICK_UP && (D::IS_SAMPLED || self.0.span.get().is_zero()) && self.is_fresh());
        if self.0.has_passed_in_run(entry, context, env) {
            if !starts {
                children.cut(0, entry.cut(), Some(context), env.locals, env.link);
                self.1.write(context, env.locals);
                return Failure;
            }
            tell!(env, Yields);
        }
        children.tick(0, entry.passed_on(), context, env)
    }

    fn end(&mut self, _: &mut K, cut: Cut, context: Option<&mut C>, locals: &mut L, _: impl Link) {
        self.0.stop_if_suspended(cut, context, locals);
    }

    fn transfer(&mut self, _: &mut K, context: Option<&mut C>, locals: &mut L, archive: &mut Archive<'_>) {
        self.0.transfer_in_run(context, locals, archive);
    }
}

impl<D, F> Memory for Node<D, F> {
    const RUNS: Runs = Runs::AsChild;
    const ENDS: bool = true;
    const FAILS: Fails = Fails::WithAnyChild;

    fn is_timing(&self) -> bool {
        self.0.is_counting()
    }

    fn start_over(&mut self, _: Facts) {
        self.0.start_over();
    }

    fn is_fresh(&self) -> bool {
        self.0.is_fresh()
    }
}
