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
use crate::engine::{ChildNodes, Copies, Cursor, Entry, Memory, Policy, Step};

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

    /// Ticks from the first child. `running` is the one that was left running, if `resumes`.
    #[inline(always)]
    fn run<C>(&mut self, children: &mut impl ChildNodes<C>, resumes: bool, running: usize) -> Status {
        let stopped = children.walk(
            Step::new(0, resumes && running == 0),
            #[inline(always)]
            |index, status| {
                if status == SEQUENCE.into() {
                    return ControlFlow::Continue(Step::new(index + 1, resumes && running == index + 1));
                }
                if status.is_running() && !(resumes && running == index) {
                    self.0.set(index);
                }
                ControlFlow::Break((index, status))
            },
        );
        let Some((index, status)) = stopped else { return SEQUENCE.into() };
        if resumes && index < running {
            children.halt(running);
        }
        status
    }
}

impl<const SEQUENCE: bool> Memory for Reactive<SEQUENCE> {}

impl<C, const SEQUENCE: bool> Policy<C> for Reactive<SEQUENCE> {
    const CAN_WAIT: bool = false;
    const COPIES: Copies = Copies::TwoIfAnEarlyChildCanRun;

    #[inline(always)]
    fn tick(&mut self, entry: Entry, children: &mut impl ChildNodes<C>) -> Status {
        let last = children.len() - 1;
        // Usually only the last child can be running. The others then need no look at the cursor.
        if children.instant() >= last || entry.starts() || self.0.get() == last {
            self.run(children, entry.resumes(), last)
        } else {
            self.run(children, true, self.0.get())
        }
    }

    #[inline(always)]
    fn halt(&mut self, children: &mut impl ChildNodes<C>) {
        children.halt(self.0.get());
    }
}
