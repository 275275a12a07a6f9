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

use crate::Status;
use crate::engine::{ChildNodes, Entry, Memory, Policy, Writes};

#[doc(hidden)]
#[derive(Clone)]
pub struct Logic<F> {
    cleanup: F,
    owed: bool,
}

impl<F> Logic<F> {
    #[inline(always)]
    pub fn new(cleanup: F) -> Self {
        Self { cleanup, owed: false }
    }

    #[inline(always)]
    fn clean_up<C>(&mut self, context: &mut C)
    where
        F: Writes<C, ()>,
    {
        self.owed = false;
        self.cleanup.write(context);
    }
}

impl<F> Memory for Logic<F> {
    #[inline(always)]
    fn owes_end(&self) -> bool {
        self.owed
    }
}

impl<C, F: Writes<C, ()>> Policy<C> for Logic<F> {
    #[inline(always)]
    fn tick(&mut self, entry: Entry, children: &mut impl ChildNodes<C>) -> Status {
        self.owed = true;
        let status = children.tick_only(entry.resumes());
        if !status.is_running() {
            self.clean_up(children.context());
        }
        status
    }

    #[inline(always)]
    fn halt(&mut self, children: &mut impl ChildNodes<C>) {
        children.halt(0);
        self.clean_up(children.context());
    }

    #[inline(always)]
    fn rewind(&mut self, context: &mut C) {
        if self.owed {
            self.clean_up(context);
        }
    }
}
