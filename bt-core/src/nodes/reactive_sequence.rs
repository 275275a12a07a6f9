//! Control: a sequence that starts at its first child on every tick.
//!
//! When a child fails or runs, a later child that was running is halted: after that child's tick,
//! and within the same tick of the tree. Put cheap conditions first, and the action they guard last.
//!
//! ```
//! # use bt_core::prelude::*;
//! let mut tree = tree! { context = bool; reactive_sequence { condition(|open| *open), always_running } };
//! assert_eq!(tree.tick(&mut true), Status::Running);
//! assert_eq!(tree.tick(&mut false), Status::Failure);
//! ```

use core::ops::ControlFlow;

use crate::Status;
use crate::engine::{ChildNodes, Cursor, Entry, Policy, Step};

#[doc(hidden)]
pub type Logic = Reactive<true>;

/// Moves on after Success if `SEQUENCE`, and otherwise after Failure.
#[doc(hidden)]
#[derive(Clone)]
pub struct Reactive<const SEQUENCE: bool>(Cursor);

impl<const SEQUENCE: bool> Reactive<SEQUENCE> {
    #[inline(always)]
    pub fn new() -> Self {
        Self(Cursor::default())
    }
}

impl<C, const SEQUENCE: bool> Policy<C> for Reactive<SEQUENCE> {
    #[inline(always)]
    fn tick(&mut self, entry: Entry, children: &mut impl ChildNodes<C>) -> Status {
        let previous = self.0.left_running(entry);
        let step = |index: usize| Step::new(index, index == previous);
        let stopped = children.walk(step(0), |index, status| {
            if status == SEQUENCE.into() {
                ControlFlow::Continue(step(index + 1))
            } else {
                ControlFlow::Break((index, status))
            }
        });
        let Some((index, status)) = stopped else { return SEQUENCE.into() };
        if index != previous {
            if status.is_running() {
                self.0.set(index);
            }
            if index < previous {
                children.halt(previous);
            }
        }
        status
    }

    #[inline(always)]
    fn halt(&mut self, children: &mut impl ChildNodes<C>) {
        children.halt(self.0.get());
    }
}
