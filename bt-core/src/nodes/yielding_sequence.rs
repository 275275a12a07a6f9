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

use core::ops::ControlFlow::{Break, Continue};

use bt_macros::tick_path;

use crate::protocol::Answer::{Failure, Running, Skipped, Success};
use crate::protocol::{Answer, Entry, Env, Forget, Logic, Memory, Step};
use crate::state::{AllSkipped, ChildRun, Cursor};

#[doc(hidden)]
pub type Node<const SKIPS: usize> = Yielding<true, false, SKIPS>;

/// Moves on after Success if `SEQUENCE`, and otherwise after Failure.
#[doc(hidden)]
#[derive(Clone)]
pub struct Yielding<const SEQUENCE: bool, const KEEPS_PLACE: bool, const SKIPS: usize> {
    place: Cursor,
    child: ChildRun,
    all_skipped: AllSkipped<SKIPS>,
}

#[tick_path]
impl<const SEQUENCE: bool, const KEEPS_PLACE: bool, const SKIPS: usize> Yielding<SEQUENCE, KEEPS_PLACE, SKIPS> {
    pub fn new() -> Self {
        Self { place: Cursor::default(), child: ChildRun::default(), all_skipped: AllSkipped::YES }
    }
}

#[tick_path]
impl<C, L, const SEQUENCE: bool, const KEEPS_PLACE: bool, const SKIPS: usize> Logic<C, L>
    for Yielding<SEQUENCE, KEEPS_PLACE, SKIPS>
{
    fn tick(&mut self, entry: Entry, context: &mut C, env: &mut impl Env<C, L>) -> Answer {
        if entry.starts() {
            if !KEEPS_PLACE {
                self.place.set(0);
            }
            self.all_skipped = if self.place.get() == 0 { AllSkipped::YES } else { AllSkipped::NO };
        }
        let (first, last) = (self.child.step(entry, self.place.get()), env.children() - 1);
        let ended = env.walk(first, context, |child, answer| {
            self.child.set(answer.is_running());
            let was_quick = match (answer, SEQUENCE) {
                (Success, true) | (Failure, false) => {
                    self.all_skipped = AllSkipped::NO;
                    child != first.child || first.entry.starts()
                }
                (Skipped, _) => false,
                (Running, _) | (Failure, true) | (Success, false) => return Break(answer),
            };
            if child == last {
                self.place.set(0);
                return Break(self.all_skipped.or(SEQUENCE.into()));
            }
            self.place.set(child + 1);
            // After a quick step the walk ends with no answer, and the node yields.
            Continue(Step::start(if was_quick { last + 1 } else { child + 1 }))
        });
        ended.unwrap_or_else(|| env.yield_tick())
    }
}

#[tick_path]
impl<const SEQUENCE: bool, const KEEPS_PLACE: bool, const SKIPS: usize> Memory
    for Yielding<SEQUENCE, KEEPS_PLACE, SKIPS>
{
    fn each_running(&self, _: usize, name: impl FnMut(usize)) {
        self.child.name_if_running(self.place.get(), name);
    }

    fn forget(&mut self, what: Forget) {
        if what == Forget::Everything {
            self.place.set(0);
        }
    }
}
