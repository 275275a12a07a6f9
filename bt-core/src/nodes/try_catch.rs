//! Control: a sequence of all but its last child, which cleans up after a failure.
//!
//! On a Failure it runs the last child, from the same tick, and then fails. A halt does not run the
//! last child: for that, use [`finally`](super::finally).
//!
//! ```
//! # use bt_core::prelude::*;
//! let mut tree = tree! { context = u32; try_catch { always_failure, effect(|alarms| *alarms += 1) } };
//! let mut alarms = 0;
//! assert_eq!((tree.tick(&mut alarms), alarms), (Status::Failure, 1));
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
        let catch = children.len() - 1;
        self.0.follow(
            entry,
            children,
            Status::Failure,
            #[inline(always)]
            |index, status| match status {
                _ if index == catch => ControlFlow::Break(Status::Failure),
                Status::Success if index + 1 == catch => ControlFlow::Break(Status::Success),
                Status::Success => ControlFlow::Continue(index + 1),
                _ => ControlFlow::Continue(catch),
            },
        )
    }

    #[inline(always)]
    fn halt(&mut self, children: &mut impl ChildNodes<C>) {
        children.halt(self.0.get());
    }
}
