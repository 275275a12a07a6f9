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
    Answer, Archive, Children, DoNothing, Entry, Env, Fails, Link, Logic, Memory, Runs, Step, Time, Variables, Writes,
    tell,
};
use crate::state::{Current, Setting, Stopwatch};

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
    fn tick(&mut self, children: &mut K, entry: Entry, context: &mut C, env: &mut Env<L, impl Link>) -> Answer
    where
        K: Children<C, L>,
    {
        if self.0.has_passed_in_run(entry, context, env) {
            if entry.resumes() {
                children.cut(0, env.pickup.cut(), context, env.locals, env.link);
                self.1.write(context, env.locals);
                return Failure;
            }
            tell!(env, Yields);
        }
        children.tick(Step::through(entry), context, env)
    }

    fn stop_timer(&mut self, context: &C, locals: &L) {
        self.0.stop(locals.now(context));
    }

    fn transfer(&mut self, _: &mut K, context: &mut C, locals: &mut L, archive: &mut Archive<'_>) {
        archive.now = Some(locals.now(context));
        self.transfer_memory(&mut (), archive);
    }
}

impl<D: Current<Value = Duration>, F> Memory for Node<D, F> {
    const RUNS: Runs = Runs::WithChild;
    const FAILS: Fails = Fails::WithAnyChild;

    fn is_timing(&self) -> bool {
        self.0.is_counting()
    }

    fn transfer_memory(&mut self, _: &mut dyn Variables, archive: &mut Archive<'_>) {
        if archive.life.is_in_run() {
            self.0.transfer_in_run(archive);
        }
    }
}
