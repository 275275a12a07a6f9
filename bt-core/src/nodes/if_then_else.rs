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

use core::ops::ControlFlow;

use crate::Status;
use crate::engine::{ChildNodes, Cursor, Entry, Memory, Policy};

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
        self.0.follow(
            entry,
            children,
            Status::Failure,
            #[inline(always)]
            |index, status| match (index, status) {
                (0, Status::Success) => ControlFlow::Continue(1),
                (0, _) => ControlFlow::Continue(2),
                _ => ControlFlow::Break(status),
            },
        )
    }

    #[inline(always)]
    fn halt(&mut self, children: &mut impl ChildNodes<C>) {
        children.halt(self.0.get());
    }
}
