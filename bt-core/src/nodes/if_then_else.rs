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

use bt_macros::tick_path;

use crate::protocol::Answer::{Failure, Running, Skipped, Success};
use crate::protocol::{Answer, Archive, Children, Entry, Env, Link, Logic, Memory, Route, Step, Variables};
use crate::state::Cursor;

#[doc(hidden)]
#[derive(Clone)]
pub struct Node(Cursor);

#[tick_path]
impl Node {
    pub const fn new() -> Self {
        Self(Cursor::FIRST)
    }
}

#[tick_path]
impl<C, L, K> Logic<C, L, K> for Node {
    fn tick(&mut self, children: &mut K, entry: Entry, context: &mut C, env: &mut Env<L, impl Link>) -> Answer
    where
        K: Children<C, L>,
    {
        match children.walk(self.0.first_step(entry, K::TRAITS), self, context, env) {
            Some((child, Running)) => self.0.wait_at(child),
            Some((_, answer)) => answer,
            None => Failure,
        }
    }
}

#[tick_path]
impl Route for Node {
    fn after(&mut self, Step { child, .. }: Step, answer: Answer) -> Option<Step> {
        match (child, answer) {
            (0, Success) => Some(Step::start(1)),
            (0, Failure | Skipped) => Some(Step::start(2)),
            (_, Success | Failure | Running | Skipped) => None,
        }
    }
}

#[tick_path]
impl Memory for Node {
    const HAS_STEPS: bool = true;

    fn running(&self) -> Option<usize> {
        Some(self.0.get())
    }

    fn transfer_memory(&mut self, _: &mut dyn Variables, archive: &mut Archive<'_>) {
        if archive.life.is_in_run() {
            self.0.transfer(archive);
        }
    }
}
