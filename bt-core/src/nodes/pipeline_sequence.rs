//! Control: a sequence that keeps ticking its earlier children while a later one runs.
//!
//! Every tick starts at the first child, and passes a Running child if a later one was already
//! reached. Any Failure, or the last child's Success, ends it and halts the rest. With
//! [`rate`](super::rate), it replans while following a path, as Nav2's `PipelineSequence` does.
//!
//! ```
//! # use bt_core::prelude::*;
//! let mut tree = tree! { context = u32; pipeline_sequence { effect(|plans| *plans += 1), always_running } };
//! let mut plans = 0;
//! tree.tick(&mut plans);
//! tree.tick(&mut plans);
//! assert_eq!(plans, 2);
//! ```

use core::ops::ControlFlow;

use crate::Status;
use crate::engine::{Bits, ChildNodes, Cursor, Entry, Memory, Policy, Step};

#[doc(hidden)]
#[derive(Clone)]
pub struct Logic<const BYTES: usize> {
    running: Bits<BYTES>,
    /// The furthest child of this run, which is running.
    reached: Cursor,
}

impl<const BYTES: usize> Logic<BYTES> {
    #[inline(always)]
    pub fn new() -> Self {
        Self { running: Bits::EMPTY, reached: Cursor::default() }
    }
}

impl<const BYTES: usize> Memory for Logic<BYTES> {}

impl<C, const BYTES: usize> Policy<C> for Logic<BYTES> {
    #[inline(always)]
    fn tick(&mut self, entry: Entry, children: &mut impl ChildNodes<C>) -> Status {
        if entry.starts() {
            *self = Self::new();
        }
        let (reached, was_running) = (self.reached.get(), self.running.clone());
        let step = |index: usize| match was_running.contains(index) {
            false if index < reached => Step { index, entry: Entry::Again },
            running => Step::new(index, running),
        };
        let stopped = children.walk(
            step(0),
            #[inline(always)]
            |index, status| {
                self.running.set(index, status.is_running());
                match status {
                    Status::Failure => ControlFlow::Break(status),
                    Status::Running if index >= reached => {
                        self.reached.set(index);
                        ControlFlow::Break(status)
                    }
                    _ => ControlFlow::Continue(step(index + 1)),
                }
            },
        );
        let status = stopped.unwrap_or(Status::Success);
        if !status.is_running() {
            self.running.halt_each(children);
        }
        status
    }

    #[inline(always)]
    fn halt(&mut self, children: &mut impl ChildNodes<C>) {
        self.running.halt_each(children);
    }
}
