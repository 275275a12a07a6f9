//! Decorator: calls a closure exactly once after its child's run ends, by Success, Failure or a halt.
//!
//! On a halt, the child is halted first. After a panic, `tree.halt` calls the closure too.
//!
//! ```
//! # use bt_core::prelude::*;
//! let mut tree = tree! {
//!     context = bool;
//!     finally(|locked| *locked = false) { sequence { effect(|locked| *locked = true), always_running } }
//! };
//! let mut locked = false;
//! tree.tick(&mut locked);
//! assert!(locked);
//! tree.halt(&mut locked);
//! assert!(!locked);
//! ```

use bt_macros::tick_path;

use crate::protocol::Answer::{Failure, Running, Skipped, Success};
use crate::protocol::{Answer, Children, Entry, Env, Forget, Link, Logic, Memory, Runs, Step, Writes};

#[doc(hidden)]
#[derive(Clone)]
pub struct Node<F> {
    cleanup: F,
    owed: bool,
}

#[tick_path]
impl<F> Node<F> {
    pub fn new(cleanup: F) -> Self {
        Self { cleanup, owed: false }
    }
}

#[tick_path]
impl<C, L, K, F: Writes<C, L, ()>> Logic<C, L, K> for Node<F> {
    fn tick(&mut self, children: &mut K, entry: Entry, context: &mut C, env: &mut Env<L, impl Link>) -> Answer
    where
        K: Children<C, L>,
    {
        self.owed = true;
        let answer = children.tick(Step::through(entry), context, env);
        match answer {
            Success | Failure | Skipped => self.end(children, context, env.locals, env.link),
            Running => {}
        }
        answer
    }

    fn end(&mut self, _: &mut K, context: &mut C, locals: &mut L, _: impl Link) {
        self.owed = false;
        self.cleanup.write(context, locals);
    }
}

#[tick_path]
impl<F> Memory for Node<F> {
    const RUNS: Runs = Runs::WithChild;
    const ENDS: bool = true;

    fn owes_end(&self) -> bool {
        self.owed
    }

    fn forget(&mut self, what: Forget) {
        if matches!(what, Forget::Debts) {
            self.owed = false;
        }
    }
}
