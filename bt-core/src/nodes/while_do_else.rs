//! Control: asks its first child, a guard, on every tick, and runs the second or the third.
//!
//! When the answer changes, the old branch is halted before the new one starts. It returns its
//! branch's status, so it does not loop. A missing third child is Failure.
//!
//! ```
//! # use bt_core::prelude::*;
//! let mut tree = tree! { context = bool; while_do_else { condition(|day| *day), always_running, always_success } };
//! assert_eq!(tree.tick(&mut true), Status::Running);
//! assert_eq!(tree.tick(&mut false), Status::Success);
//! ```

use core::ops::ControlFlow::Break;

use bt_macros::tick_path;

use crate::protocol::Answer::{Failure, Running, Skipped, Success};
use crate::protocol::{Answer, Entry, Env, Logic, Memory, Step};
use crate::state::Cursor;

#[doc(hidden)]
#[derive(Clone)]
pub struct Node(Cursor);

#[tick_path]
impl Node {
    pub fn new() -> Self {
        Self(Cursor::default())
    }
}

#[tick_path]
impl<C, L> Logic<C, L> for Node {
    fn tick(&mut self, entry: Entry, context: &mut C, env: &mut impl Env<C, L>) -> Answer {
        let branch = env.walk_guards(Step::start(0), context, |_, answer| match answer {
            Success => Break(1),
            Failure | Running | Skipped => Break(2),
        });
        self.0.switch_to(branch.unwrap_or(2), entry, context, env, |branch| branch)
    }
}

#[tick_path]
impl Memory for Node {
    fn each_running(&self, _: usize, mut name: impl FnMut(usize)) {
        name(self.0.get());
    }
}
