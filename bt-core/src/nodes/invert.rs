//! Decorator: swaps Success and Failure.
//!
//! ```
//! # use bt_core::prelude::*;
//! assert_eq!(tree! { invert { always_success } }.tick(&mut ()), Status::Failure);
//! ```

use bt_macros::tick_path;

use crate::protocol::Answer::{Failure, Running, Skipped, Success};
use crate::protocol::{Answer, Entry, Env, Fails, Link, Logic, Memory, Runs, Siblings, tell};

#[doc(hidden)]
pub type Node = Remap<false, true>;

/// Each parameter says whether that result of the child becomes Success.
#[doc(hidden)]
#[derive(Clone)]
pub struct Remap<const ON_SUCCESS: bool, const ON_FAILURE: bool>;

#[tick_path]
impl<const ON_SUCCESS: bool, const ON_FAILURE: bool> Remap<ON_SUCCESS, ON_FAILURE> {
    pub const fn new() -> Self {
        Self
    }
}

#[tick_path]
impl<C, L, K, const ON_SUCCESS: bool, const ON_FAILURE: bool> Logic<C, L, K> for Remap<ON_SUCCESS, ON_FAILURE> {
    fn tick<E: Entry, To: Link>(&mut self, children: &mut K, entry: E, context: &mut C, env: &mut Env<L, To>) -> Answer
    where
        K: Siblings<C, L>,
    {
        tell!(env, IsSteady, if E::STARTS);
        match children.tick(0, entry.passed_on(), context, env) {
            Success => Answer::success_if(ON_SUCCESS),
            Failure => Answer::success_if(ON_FAILURE),
            Running => Running,
            Skipped => Skipped,
        }
    }
}

impl<const ON_SUCCESS: bool, const ON_FAILURE: bool> Memory for Remap<ON_SUCCESS, ON_FAILURE> {
    const RUNS: Runs = Runs::AsChild;
    const FAILS: Fails = if ON_FAILURE { Fails::NotWithChild } else { Fails::WithAnyChild };
}
