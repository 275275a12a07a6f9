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

use bt_macros::tick_path;

use crate::protocol::Answer::{Failure, Running, Skipped, Success};
use crate::protocol::{Answer, Children, Entry, Env, Forget, Link, Logic, Memory, Route, Step};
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
impl<C, L, K, const SEQUENCE: bool, const KEEPS_PLACE: bool, const SKIPS: usize> Logic<C, L, K>
    for Yielding<SEQUENCE, KEEPS_PLACE, SKIPS>
{
    fn tick(&mut self, children: &mut K, entry: Entry, context: &mut C, env: &mut Env<L, impl Link>) -> Answer
    where
        K: Children<C, L>,
    {
        if entry.starts() {
            if !KEEPS_PLACE {
                self.place.set(0);
            }
            self.all_skipped = if self.place.get() == 0 { AllSkipped::YES } else { AllSkipped::NO };
        }
        let (first, last) = (self.child.step(entry, self.place.get()), K::COUNT - 1);
        let Some((_, answer)) = children.walk(first, &mut Turn { node: self, last }, context, env) else {
            return env.yield_tick();
        };
        match (answer, SEQUENCE) {
            (Running, _) | (Failure, true) | (Success, false) => answer,
            (Success, true) | (Failure, false) | (Skipped, _) => self.all_skipped.or(Answer::success_if(SEQUENCE)),
        }
    }
}

struct Turn<'a, Node> {
    node: &'a mut Node,
    last: usize,
}

#[tick_path]
impl<const SEQUENCE: bool, const KEEPS_PLACE: bool, const SKIPS: usize> Route
    for Turn<'_, Yielding<SEQUENCE, KEEPS_PLACE, SKIPS>>
{
    fn after(&mut self, Step { child, entry }: Step, answer: Answer) -> Option<Step> {
        self.node.child.set(answer.is_running());
        let was_quick = match (answer, SEQUENCE) {
            (Success, true) | (Failure, false) => {
                self.node.all_skipped = AllSkipped::NO;
                entry.starts()
            }
            (Skipped, _) => false,
            (Running, _) | (Failure, true) | (Success, false) => return None,
        };
        if child == self.last {
            self.node.place.set(0);
            return None;
        }
        self.node.place.set(child + 1);
        // After a quick step the walk goes past the last child, and the node yields.
        Some(Step::start(if was_quick { self.last + 1 } else { child + 1 }))
    }
}

#[tick_path]
impl<const SEQUENCE: bool, const KEEPS_PLACE: bool, const SKIPS: usize> Memory
    for Yielding<SEQUENCE, KEEPS_PLACE, SKIPS>
{
    fn running(&self) -> Option<usize> {
        self.child.if_running(self.place.get())
    }

    fn forget(&mut self, what: Forget) {
        if matches!(what, Forget::Everything) {
            self.place.set(0);
        }
    }
}
