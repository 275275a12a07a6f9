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

use crate::archive::Life;
use crate::protocol::Answer::{Failure, Running, Skipped, Success};
use crate::protocol::{Answer, Archive, Entry, Env, Facts, Link, Logic, Memory, Route, Siblings};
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
    fn tick<E: Entry, To: Link>(&mut self, children: &mut K, entry: E, context: &mut C, env: &mut Env<L, To>) -> Answer
    where
        K: Siblings<C, L>,
    {
        let resumed = self.0.resumed::<E>(K::FACTS);
        children.walk(resumed, entry, self, context, env).break_value().unwrap_or(Failure)
    }

    fn transfer(&mut self, _: &mut K, _: Option<&mut C>, _: &mut L, archive: &mut Archive<'_>) {
        if archive.life.is_in_run() {
            archive.keep_places();
            self.0.transfer(archive);
        }
    }
}

#[tick_path]
impl Route for Node {
    fn after(&mut self, child: usize, _: bool, answer: Answer) -> Option<usize> {
        match (child, answer) {
            (0, Success) => Some(1),
            (0, Failure | Skipped) => Some(2),
            (_, Running) => {
                self.0.set(child);
                None
            }
            (_, Success | Failure | Skipped) => None,
        }
    }
}

#[tick_path]
impl Memory for Node {
    const HAS_STEPS: bool = true;

    fn running(&self) -> Option<usize> {
        Some(self.0.get())
    }

    fn has_passed(&self, child: usize, life: Life) -> bool {
        life.is_in_run() && child == 0
    }

    fn start_over(&mut self, _: Facts) {
        self.0 = Cursor::FRESH;
    }

    fn is_fresh(&self) -> bool {
        self.0.is_fresh()
    }
}
