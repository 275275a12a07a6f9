//! Control: a [`sequence`](super::sequence) that gives the tick back between quick steps.
//!
//! After a child, not the last, that started and succeeded in one tick, it returns Running. Guards
//! above it are then checked before the next step.
//!
//! ```
//! # use bt_core::prelude::*;
//! let mut tree = tree! { context = u32; yielding_sequence { effect(|n| *n += 1), effect(|n| *n += 1) } };
//! let mut n = 0;
//! assert_eq!((tree.tick(&mut n), n), (Status::Running, 1));
//! assert_eq!((tree.tick(&mut n), n), (Status::Success, 2));
//! ```

use core::ops::ControlFlow;

use crate::Status;
use crate::engine::{ChildNodes, Cursor, Entry, Memory, Policy, Scope, Step};

#[doc(hidden)]
pub type Logic = Yielding<true, false>;

/// Moves on after Success if `SEQUENCE`, and otherwise after Failure.
#[doc(hidden)]
#[derive(Clone)]
pub struct Yielding<const SEQUENCE: bool, const KEEPS_PLACE: bool> {
    place: Cursor,
    child_running: bool,
}

impl<const SEQUENCE: bool, const KEEPS_PLACE: bool> Yielding<SEQUENCE, KEEPS_PLACE> {
    #[inline(always)]
    pub fn new() -> Self {
        Self { place: Cursor::default(), child_running: false }
    }
}

impl<const SEQUENCE: bool, const KEEPS_PLACE: bool> Memory for Yielding<SEQUENCE, KEEPS_PLACE> {
    #[inline(always)]
    fn forget(&mut self, scope: Scope) {
        if scope == Scope::Everything {
            self.place.set(0);
        }
    }
}

impl<C, const SEQUENCE: bool, const KEEPS_PLACE: bool> Policy<C> for Yielding<SEQUENCE, KEEPS_PLACE> {
    #[inline(always)]
    fn tick(&mut self, entry: Entry, children: &mut impl ChildNodes<C>) -> Status {
        if entry.starts() && !KEEPS_PLACE {
            self.place.set(0);
        }
        let last = children.len() - 1;
        let first = Step::new(self.place.get(), entry.resumes() && self.child_running);
        let stopped = children.walk(
            first,
            #[inline(always)]
            |index, status| {
                self.child_running = status.is_running();
                if status != SEQUENCE.into() {
                    return ControlFlow::Break(status);
                }
                if index == last {
                    self.place.set(0);
                    return ControlFlow::Break(status);
                }
                self.place.set(index + 1);
                if index == first.index && first.entry.resumes() {
                    ControlFlow::Continue(Step::start(index + 1))
                } else {
                    ControlFlow::Break(Status::Running)
                }
            },
        );
        stopped.unwrap_or(Status::Failure)
    }

    #[inline(always)]
    fn halt(&mut self, children: &mut impl ChildNodes<C>) {
        if self.child_running {
            children.halt(self.place.get());
        }
    }
}
