//! Decorator: when its child finishes, clears all memory beneath it, as [`Tree::reset`](crate::Tree::reset) does.
//!
//! A halt clears nothing. Use it so that one job's place in a `resuming_sequence` or `round_robin` does not leak into the next.
//!
//! ```
//! # use bt_core::prelude::*;
//! let mut tree = tree! { context = u32; reset_after { run_once { effect(|calibrations| *calibrations += 1) } } };
//! let mut calibrations = 0;
//! tree.tick(&mut calibrations);
//! tree.tick(&mut calibrations);
//! assert_eq!(calibrations, 2);
//! ```

use bt_macros::tick_path;

use crate::protocol::Answer::{Failure, Running, Skipped, Success};
use crate::protocol::{Answer, Cut, Entry, Env, Fails, Forget, Link, Logic, Memory, Runs, Siblings, Variables};

#[doc(hidden)]
#[derive(Clone)]
pub struct Node;

#[tick_path]
impl Node {
    pub const fn new() -> Self {
        Self
    }
}

#[tick_path]
impl<C, L: Variables, K> Logic<C, L, K> for Node {
    fn tick<E: Entry, To: Link>(&mut self, children: &mut K, entry: E, context: &mut C, env: &mut Env<L, To>) -> Answer
    where
        K: Siblings<C, L>,
    {
        let answer = children.tick(0, entry.passed_on(), context, env);
        match answer {
            Success | Failure => clear(Forget::AT_RESET, children, context, env),
            Running | Skipped => {}
        }
        answer
    }
}

impl Memory for Node {
    const RUNS: Runs = Runs::AsChild;
    const FAILS: Fails = Fails::WithAnyChild;
}

/// The children are idle, but a subtree among them may have been running since before it was put there.
#[tick_path]
pub(super) fn clear<C, L: Variables, K: Siblings<C, L>>(
    what: Forget,
    children: &mut K,
    context: &mut C,
    env: &mut Env<L, impl Link>,
) {
    if const { K::FACTS.has_subtrees } {
        for child in 0..children.count() {
            children.cut(child, Cut::Sweep, Some(context), env.locals, env.link);
        }
    }
    children.forget(what, env.locals);
}
