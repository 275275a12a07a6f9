//! Control: runs its children in order until one fails.
//!
//! This is the sequence with memory: it resumes at the running child and does not ask the earlier
//! ones again. Success, Failure and a halt all send it back to the first child. To keep checking a
//! condition, use [`reactive_sequence`](super::reactive_sequence).
//!
//! ```
//! # use bt_core::prelude::*;
//! let mut tree = tree! { context = bool; sequence { condition(|open| *open), always_running } };
//! assert_eq!(tree.tick(&mut true), Status::Running);
//! assert_eq!(tree.tick(&mut false), Status::Running); // the condition is not asked again
//! ```

use core::ops::ControlFlow;

use crate::Status;
use crate::engine::{ChildNodes, Copies, Cursor, Entry, Memory, Policy};

#[doc(hidden)]
pub type Logic = InOrder<true>;

/// Moves on after Success if `SEQUENCE`, and otherwise after Failure.
#[doc(hidden)]
#[derive(Clone)]
pub struct InOrder<const SEQUENCE: bool>(Cursor);

impl<const SEQUENCE: bool> InOrder<SEQUENCE> {
    #[inline(always)]
    pub fn new() -> Self {
        Self(Cursor::default())
    }
}

impl<const SEQUENCE: bool> Memory for InOrder<SEQUENCE> {}

impl<C, const SEQUENCE: bool> Policy<C> for InOrder<SEQUENCE> {
    const CAN_WAIT: bool = false;
    const COPIES: Copies = Copies::One;

    #[inline(always)]
    fn tick(&mut self, entry: Entry, children: &mut impl ChildNodes<C>) -> Status {
        self.0.follow(
            entry,
            children,
            SEQUENCE.into(),
            #[inline(always)]
            |index, status| {
                if status == SEQUENCE.into() { ControlFlow::Continue(index + 1) } else { ControlFlow::Break(status) }
            },
        )
    }

    #[inline(always)]
    fn halt(&mut self, children: &mut impl ChildNodes<C>) {
        children.halt(self.0.get());
    }
}
