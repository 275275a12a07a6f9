//! Decorator: turns its child's Success into Running, and starts the child again on the next tick.
//!
//! [`repeat(forever)`](super::repeat) differs only in starting it again within the same tick, after a
//! run that took several.
//!
//! ```
//! # use bt_core::prelude::*;
//! let mut tree = tree! { context = bool; keep_running_until_failure { condition(|ok| *ok) } };
//! assert_eq!(tree.tick(&mut true), Status::Running);
//! assert_eq!(tree.tick(&mut false), Status::Failure);
//! ```

use bt_macros::tick_path;

use crate::protocol::Answer::{Failure, Running, Skipped, Success};
use crate::protocol::{Answer, Archive, Entry, Env, Facts, Fails, Link, Logic, Memory, Siblings};
use crate::state::ChildRun;

#[doc(hidden)]
#[derive(Clone)]
pub struct Node {
    child: ChildRun,
}

#[tick_path]
impl Node {
    pub const fn new() -> Self {
        Self { child: ChildRun::IDLE }
    }
}

#[tick_path]
impl<C, L, K> Logic<C, L, K> for Node {
    fn tick<E: Entry, To: Link>(&mut self, children: &mut K, entry: E, context: &mut C, env: &mut Env<L, To>) -> Answer
    where
        K: Siblings<C, L>,
    {
        let answer = match self.child.resume(children, entry, context, env) {
            Some(answer) => answer,
            None => self.child.start(children, context, env),
        };
        match answer {
            Success | Skipped => env.yield_period(),
            Failure => Failure,
            Running => Running,
        }
    }

    fn transfer(&mut self, _: &mut K, _: Option<&mut C>, _: &mut L, archive: &mut Archive<'_>) {
        if archive.life.is_in_run() {
            self.child.transfer(archive);
        }
    }
}

#[tick_path]
impl Memory for Node {
    const LOOPS: bool = true;
    const FAILS: Fails = Fails::WithAnyChild;

    fn running(&self) -> Option<usize> {
        self.child.if_running(0)
    }

    fn start_over(&mut self, _: Facts) {
        self.child = ChildRun::IDLE;
    }
}
