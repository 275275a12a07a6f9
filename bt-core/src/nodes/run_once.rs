//! Decorator: runs its child to the end once, and then returns that result, Failure too.
//!
//! A halted run does not count. The result is *kept*.
//!
//! ```
//! # use bt_core::prelude::*;
//! let mut tree = tree! { context = u32; run_once { effect(|calibrations| *calibrations += 1) } };
//! let mut calibrations = 0;
//! tree.tick(&mut calibrations);
//! assert_eq!((tree.tick(&mut calibrations), calibrations), (Status::Success, 1));
//! ```

use bt_macros::tick_path;

use crate::model::Status;
use crate::protocol::Answer::{Failure, Running, Skipped, Success};
use crate::protocol::{Answer, Entry, Env, Forget, Logic, Memory};

#[doc(hidden)]
#[derive(Clone)]
pub struct Node {
    /// Running until a run has ended.
    result: Status,
}

#[tick_path]
impl Node {
    pub fn new() -> Self {
        Self { result: Status::Running }
    }
}

#[tick_path]
impl<C, L> Logic<C, L> for Node {
    fn tick(&mut self, entry: Entry, context: &mut C, env: &mut impl Env<C, L>) -> Answer {
        if self.result.is_running() {
            match env.tick_child(entry, context) {
                Success => self.result = Status::Success,
                Failure => self.result = Status::Failure,
                answer @ (Running | Skipped) => return answer,
            }
        }
        self.result.into()
    }
}

#[tick_path]
impl Memory for Node {
    fn forget(&mut self, what: Forget) {
        if what == Forget::Everything {
            *self = Self::new();
        }
    }
}
