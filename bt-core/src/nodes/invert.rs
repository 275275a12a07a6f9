//! Decorator: swaps Success and Failure.
//!
//! ```
//! # use bt_core::prelude::*;
//! assert_eq!(tree! { invert { always_success } }.tick(&mut ()), Status::Failure);
//! ```

use bt_macros::tick_path;

use crate::protocol::Answer::{Failure, Running, Skipped, Success};
use crate::protocol::{Answer, Entry, Env, Logic, Memory, Runs};

#[doc(hidden)]
pub type Node = Remap<false, true>;

/// Each parameter says whether that result of the child becomes Success.
#[doc(hidden)]
#[derive(Clone)]
pub struct Remap<const ON_SUCCESS: bool, const ON_FAILURE: bool>;

#[tick_path]
impl<const ON_SUCCESS: bool, const ON_FAILURE: bool> Remap<ON_SUCCESS, ON_FAILURE> {
    pub fn new() -> Self {
        Self
    }
}

#[tick_path]
impl<C, L, const ON_SUCCESS: bool, const ON_FAILURE: bool> Logic<C, L> for Remap<ON_SUCCESS, ON_FAILURE> {
    const RUNS: Runs = Runs::WithChild;

    fn tick(&mut self, entry: Entry, context: &mut C, env: &mut impl Env<C, L>) -> Answer {
        match env.tick_child(entry, context) {
            Success => ON_SUCCESS.into(),
            Failure => ON_FAILURE.into(),
            Running => Running,
            Skipped => Skipped,
        }
    }
}

impl<const ON_SUCCESS: bool, const ON_FAILURE: bool> Memory for Remap<ON_SUCCESS, ON_FAILURE> {}
