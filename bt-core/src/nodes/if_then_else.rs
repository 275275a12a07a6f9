//! Control: runs its first child once, then the second if it succeeded or the third if it failed.
//!
//! A missing third child is Failure. To keep asking, use [`while_do_else`](super::while_do_else).
//!
//! ```
//! # use bt_core::prelude::*;
//! let mut tree = tree! { context = bool; if_then_else { condition(|day| *day), always_running, always_success } };
//! assert_eq!(tree.tick(&mut true), Status::Running);
//! assert_eq!(tree.tick(&mut false), Status::Running); // the choice stands
//! ```

use core::ops::ControlFlow::{Break, Continue};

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
        let ended = env.walk(self.0.first_step(entry), context, |child, answer| match (child, answer) {
            (_, Running) => Break(self.0.wait_at(child)),
            (0, Success) => Continue(Step::start(1)),
            (0, Failure | Skipped) => Continue(Step::start(2)),
            (_, Success | Failure | Skipped) => Break(answer),
        });
        ended.unwrap_or(Failure)
    }
}

#[tick_path]
impl Memory for Node {
    fn each_running(&self, _: usize, mut name: impl FnMut(usize)) {
        name(self.0.get());
    }
}
