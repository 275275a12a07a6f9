//! Control: a [`sequence`](super::sequence) that gives the tick back between quick steps.
//!
//! After a child, not the last, that started and succeeded in one tick, it returns Running. Guards
//! above it are then checked before the next step. With `every_step = true` it does so after a slow step too.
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

use crate::archive::Life;
use crate::protocol::Answer::{Failure, Running, Skipped, Success};
use crate::protocol::{
    Answer, Archive, Entry, Env, Facts, Fails, Forget, Link, Logic, Memory, Route, Siblings, Variables, is_rarely,
};
use crate::state::{AllSkipped, Cursor, FixedFlag, Setting};

#[doc(hidden)]
pub type Node<const SKIPS: usize, F = FixedFlag<false>> = Yielding<true, false, SKIPS, F>;

/// Moves on after Success if `SEQUENCE`, and otherwise after Failure.
#[doc(hidden)]
#[derive(Clone)]
pub struct Yielding<const SEQUENCE: bool, const KEEPS_PLACE: bool, const SKIPS: usize, F> {
    every_step: F,
    place: Cursor,
    child: AtPlace,
    all_skipped: AllSkipped<SKIPS>,
}

/// What the child at the node's place is doing.
#[derive(Clone, Copy)]
enum AtPlace {
    Idle,
    Running,
    /// Idle, and the node's next resume is a start.
    Fresh,
}

#[tick_path]
impl AtPlace {
    fn of(is_running: bool) -> Self {
        if is_running { Self::Running } else { Self::Idle }
    }

    fn is_running(self) -> bool {
        matches!(self, Self::Running)
    }
}

#[tick_path]
impl<const SEQUENCE: bool, const KEEPS_PLACE: bool, const SKIPS: usize>
    Yielding<SEQUENCE, KEEPS_PLACE, SKIPS, FixedFlag<false>>
{
    pub const fn new() -> Self {
        Self::with_every_step(FixedFlag)
    }
}

#[tick_path]
impl<const SEQUENCE: bool, const KEEPS_PLACE: bool, const SKIPS: usize, F> Yielding<SEQUENCE, KEEPS_PLACE, SKIPS, F> {
    pub const fn with_every_step(every_step: F) -> Self {
        Self { every_step, place: Cursor::FIRST, child: AtPlace::Idle, all_skipped: AllSkipped::YES }
    }

    /// The node's answer, given that of the child at which it stopped.
    fn conclude(&self, answer: Answer) -> Answer {
        match (answer, SEQUENCE) {
            (Running, _) | (Failure, true) | (Success, false) => answer,
            (Success, true) | (Failure, false) | (Skipped, _) => self.all_skipped.or(Answer::success_if(SEQUENCE)),
        }
    }
}

#[tick_path]
impl<C, L, K, const SEQUENCE: bool, const KEEPS_PLACE: bool, const SKIPS: usize, F: Setting<C, L, Value = bool>>
    Logic<C, L, K> for Yielding<SEQUENCE, KEEPS_PLACE, SKIPS, F>
{
    fn tick<E: Entry, To: Link>(&mut self, children: &mut K, entry: E, context: &mut C, env: &mut Env<L, To>) -> Answer
    where
        K: Siblings<C, L>,
    {
        if E::STARTS || (is_rarely(entry.picks_up()) && self.is_fresh()) {
            self.every_step.refresh(context, env.locals);
            if !KEEPS_PLACE {
                self.place.set(0);
            }
            self.all_skipped = if self.place.get() == 0 { AllSkipped::YES } else { AllSkipped::NO };
        }
        let (mut next, is_running) = (self.place.get(), self.child.is_running());
        let mut turn = Turn { every_step: self.every_step.get(), node: self, last: children.count() - 1 };
        if !E::STARTS && is_running {
            let answer = children.tick(next, entry, context, env);
            let Some(later) = turn.after(next, true, answer) else { return self.conclude(answer) };
            next = later;
        }
        match children.start_from(next, &mut turn, context, env) {
            Break(answer) => self.conclude(answer),
            Continue(_) => env.yield_tick(),
        }
    }

    fn transfer(&mut self, _: &mut K, context: Option<&mut C>, locals: &mut L, archive: &mut Archive<'_>) {
        if KEEPS_PLACE || archive.life.is_in_run() {
            self.place.transfer_count(archive);
        }
        if archive.life.is_in_run() {
            self.every_step.transfer(context, locals, archive);
            let saved = AtPlace::of(archive.exchange(self.child.is_running()));
            archive.set(&mut self.child, saved);
            self.all_skipped.transfer(archive);
        }
    }
}

struct Turn<'a, Node> {
    node: &'a mut Node,
    every_step: bool,
    last: usize,
}

#[tick_path]
impl<const SEQUENCE: bool, const KEEPS_PLACE: bool, const SKIPS: usize, F> Route
    for Turn<'_, Yielding<SEQUENCE, KEEPS_PLACE, SKIPS, F>>
{
    fn after(&mut self, child: usize, was_resumed: bool, answer: Answer) -> Option<usize> {
        self.node.child = AtPlace::of(answer.is_running());
        let yields = match (answer, SEQUENCE) {
            (Success, true) | (Failure, false) => {
                self.node.all_skipped = AllSkipped::NO;
                !was_resumed || self.every_step
            }
            (Skipped, _) => false,
            (Running, _) | (Failure, true) | (Success, false) => return None,
        };
        if child == self.last {
            self.node.place.set(0);
            return None;
        }
        self.node.place.set(child + 1);
        // To yield, the walk goes past the last child.
        Some(if yields { self.last + 1 } else { child + 1 })
    }
}

#[tick_path]
impl<const SEQUENCE: bool, const KEEPS_PLACE: bool, const SKIPS: usize, F> Memory
    for Yielding<SEQUENCE, KEEPS_PLACE, SKIPS, F>
{
    const KEEPS: Forget = if KEEPS_PLACE { Forget::KEPT } else { Forget::NOTHING };
    const HAS_STEPS: bool = true;
    const FAILS: Fails = match (KEEPS_PLACE, SEQUENCE) {
        (true, _) => Fails::Unpredictably,
        (false, true) => Fails::WithAnyChild,
        (false, false) => Fails::WithEveryChild,
    };

    fn running(&self) -> Option<usize> {
        self.child.is_running().then_some(self.place.get())
    }

    fn forget(&mut self, _: &mut impl Variables) {
        self.place.set(0);
    }

    fn has_passed(&self, child: usize, life: Life) -> bool {
        (KEEPS_PLACE || life.is_in_run()) && child < self.place.get()
    }

    fn start_over(&mut self, _: Facts) {
        self.child = AtPlace::Fresh;
        if !KEEPS_PLACE {
            self.place.set(0);
        }
    }

    fn is_fresh(&self) -> bool {
        matches!(self.child, AtPlace::Fresh)
    }
}
