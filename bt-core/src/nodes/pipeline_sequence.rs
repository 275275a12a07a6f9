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

use core::ops::ControlFlow::{Break, Continue};

use bt_macros::tick_path;

use crate::protocol::Answer::{Failure, Running, Skipped, Success};
use crate::protocol::{Answer, Entry, Env, Logic, Memory, Step};
use crate::state::{Bits, Cursor};

#[doc(hidden)]
#[derive(Clone)]
pub struct Node<const BYTES: usize> {
    running: Bits<BYTES>,
    /// The furthest child of this run, which is running.
    reached: Cursor,
}

#[tick_path]
impl<const BYTES: usize> Node<BYTES> {
    pub fn new() -> Self {
        Self { running: Bits::EMPTY, reached: Cursor::default() }
    }
}

#[tick_path]
impl<C, L, const BYTES: usize> Logic<C, L> for Node<BYTES> {
    fn tick(&mut self, entry: Entry, context: &mut C, env: &mut impl Env<C, L>) -> Answer {
        if entry.starts() {
            *self = Self::new();
        }
        let (reached, was_running) = (self.reached.get(), self.running.clone());
        let step_to = |child: usize| match was_running.contains(child) {
            false if child < reached => Step { child, entry: Entry::Again },
            running => Step::to(child, running),
        };
        let mut past_the_end = Skipped;
        let ended = env.walk(step_to(0), context, |child, answer| {
            self.running.set(child, answer.is_running());
            match answer {
                Failure => return Break(Failure),
                Running if child >= reached => return Break(self.reached.wait_at(child)),
                Success | Running => past_the_end = Success,
                Skipped => {}
            }
            Continue(step_to(child + 1))
        });
        let answer = ended.unwrap_or(past_the_end);
        if !answer.is_running() {
            self.running.each(env.children(), |child| env.halt(child, context));
        }
        answer
    }
}

#[tick_path]
impl<const BYTES: usize> Memory for Node<BYTES> {
    fn each_running(&self, children: usize, name: impl FnMut(usize)) {
        self.running.each(children, name);
    }
}
