//! Decorator: once the duration has passed, halts its child, unticked, and fails.
//!
//! The first tick always reaches the child, even with a zero duration. A result that arrived since the
//! last tick is discarded with the child, which is not asked again.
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
use crate::protocol::{Answer, Children, Entry, Env, Link, Logic, Memory, Runs, Step, Time, Wake};
use crate::state::{Setting, Stopwatch};

#[doc(hidden)]
#[derive(Clone)]
pub struct Node<D>(Stopwatch<D>);

#[tick_path]
impl<D> Node<D> {
    pub fn new(duration: D) -> Self {
        Self(Stopwatch::new(duration))
    }
}

#[tick_path]
impl<C, L: Time<C>, K, D: Setting<C, L, Value = Duration>> Logic<C, L, K> for Node<D> {
    fn tick(&mut self, children: &mut K, entry: Entry, context: &mut C, env: &mut Env<L, impl Link>) -> Answer
    where
        K: Children<C, L>,
    {
        if self.0.has_passed_in_run(entry, context, env) {
            if entry.resumes() {
                children.halt(0, context, env.locals, env.link);
                return Failure;
            }
            env.wake(|| Wake::Now);
        }
        children.tick(Step::through(entry), context, env)
    }
}

impl<D> Memory for Node<D> {
    const RUNS: Runs = Runs::WithChild;
}
