//! Decorator: calls a closure exactly once after its child's run ends, by Success, Failure or a halt.
//!
//! On a halt, the child is halted first. After a panic, `tree.halt` calls the closure too. With a second parameter,
//! `|r, ending| ..`, the closure is told the [`Ending`]. A suspension is a halt, and the node then starts over with all beneath it.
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

use crate::archive::Life;
use crate::model::Ending;
use crate::protocol::Answer::{Failure, Running, Skipped, Success};
use crate::protocol::{
    Answer, Archive, Children, Entry, Env, Forget, Link, Logic, Memory, Runs, Step, Takes, Variables, Writes,
};
use crate::state::Debt;

#[doc(hidden)]
#[derive(Clone)]
pub struct Node<F> {
    cleanup: F,
    debt: Debt,
}

#[tick_path]
impl<F> Node<F> {
    pub const fn new(cleanup: F) -> Self {
        Self { cleanup, debt: Debt::None }
    }
}

#[tick_path]
impl<C, L, K, F: Takes<C, L, Ending, ()>> Logic<C, L, K> for Node<F> {
    fn tick(&mut self, children: &mut K, entry: Entry, context: &mut C, env: &mut Env<L, impl Link>) -> Answer
    where
        K: Children<C, L>,
    {
        let starts = self.debt.needs_start(entry, env.pickup);
        if starts {
            self.debt = Debt::Started;
        }
        let answer = children.tick(Step::to(0, !starts), context, env);
        let ending = match answer {
            Success | Skipped => Ending::Success,
            Failure => Ending::Failure,
            Running => return Running,
        };
        self.debt = Debt::None;
        self.cleanup.take(context, ending, env.locals);
        answer
    }

    fn end(&mut self, _: &mut K, context: &mut C, locals: &mut L, _: impl Link) {
        self.debt = Debt::None;
        self.cleanup.take(context, Ending::Halted, locals);
    }
}

#[tick_path]
impl<F> Memory for Node<F> {
    const RUNS: Runs = Runs::WithChild;
    const ENDS: bool = true;

    fn owes_end(&self) -> bool {
        self.debt.is_owed()
    }

    fn forget(&mut self, what: Forget) {
        self.debt.forget(what);
    }

    fn transfer_memory(&mut self, _: &mut dyn Variables, archive: &mut Archive<'_>) {
        self.debt.restore(archive, true);
    }

    fn life_of(&self, child: usize, life: Life) -> Life {
        if life == Life::Running && self.runs(child) { life } else { life.idle() }
    }
}

/// A closure that does not ask how the run ended.
#[doc(hidden)]
#[derive(Clone)]
pub struct Regardless<F>(pub F);

#[tick_path]
impl<C, L, F: Writes<C, L, ()>> Takes<C, L, Ending, ()> for Regardless<F> {
    fn take(&mut self, context: &mut C, _: Ending, locals: &mut L) {
        self.0.write(context, locals);
    }
}
