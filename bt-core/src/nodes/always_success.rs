//! Leaf: succeeds at once.
//!
//! ```
//! # use bt_core::prelude::*;
//! assert_eq!(tree! { always_success }.tick(&mut ()), Status::Success);
//! ```

use bt_macros::tick_path;

use crate::protocol::Answer::Running;
use crate::protocol::{Answer, Entry, Env, Link, Logic, Memory, Runs, tell};

#[doc(hidden)]
pub type Node = Constant<true, false>;

#[doc(hidden)]
#[derive(Clone)]
pub struct Constant<const SUCCEEDS: bool, const RUNS: bool>;

#[tick_path]
impl<const SUCCEEDS: bool, const RUNS: bool> Constant<SUCCEEDS, RUNS> {
    pub const fn new() -> Self {
        Self
    }
}

#[tick_path]
impl<C, L, const SUCCEEDS: bool, const RUNS: bool> Logic<C, L, ()> for Constant<SUCCEEDS, RUNS> {
    fn tick<E: Entry, To: Link>(&mut self, (): &mut (), _: E, _: &mut C, env: &mut Env<L, To>) -> Answer {
        tell!(env, IsSteady);
        if RUNS { Running } else { Answer::success_if(SUCCEEDS) }
    }
}

impl<const SUCCEEDS: bool, const RUNS: bool> Memory for Constant<SUCCEEDS, RUNS> {
    const RUNS: Runs = if RUNS { Runs::Freely } else { Runs::Never };
}
