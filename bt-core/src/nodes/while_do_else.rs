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

use bt_macros::tick_path;

use crate::protocol::Answer::{Failure, Running, Skipped, Success};
use crate::protocol::{Answer, Archive, Cut, Entry, Env, Facts, Link, Logic, Memory, Siblings, Start, tell};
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
        tell!(env, AsksAgain);
        let branch = match children.tick(0, Start::New, context, env) {
            Success => 1,
            Failure | Skipped => 2,
            // The macro cannot rule this out for subtrees and custom nodes.
            Running => {
                children.cut(0, Cut::Halt, Some(context), env.locals, env.link);
                tell!(env, Needs(Period));
                2
            }
        };
        children.switch(self.0.replace(branch), branch, entry, context, env)
    }

    fn transfer(&mut self, _: &mut K, _: Option<&mut C>, _: &mut L, archive: &mut Archive<'_>) {
        if archive.life.is_in_run() {
            let branch = self.0.transfer(archive);
            archive.require(branch > 0);
        }
    }
}

#[tick_path]
impl Memory for Node {
    fn running(&self) -> Option<usize> {
        Some(self.0.get())
    }

    fn start_over(&mut self, _: Facts) {
        self.0 = Cursor::FRESH;
    }

    fn is_fresh(&self) -> bool {
        self.0.is_fresh()
    }
}
