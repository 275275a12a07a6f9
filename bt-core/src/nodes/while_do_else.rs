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

use core::convert::identity;

use crate::Status;
use crate::engine::{ChildNodes, Cursor, Entry, Memory, Policy, Step};

#[doc(hidden)]
#[derive(Clone)]
pub struct Logic(Cursor);

impl Logic {
    #[inline(always)]
    pub fn new() -> Self {
        Self(Cursor::default())
    }
}

impl Memory for Logic {}

impl<C> Policy<C> for Logic {
    #[inline(always)]
    fn tick(&mut self, entry: Entry, children: &mut impl ChildNodes<C>) -> Status {
        let branch = if children.tick(Step::start(0)) == Status::Success { 1 } else { 2 };
        self.0.switch_to(branch, entry, children, identity)
    }

    #[inline(always)]
    fn halt(&mut self, children: &mut impl ChildNodes<C>) {
        children.halt(self.0.get());
    }
}
