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

use core::ops::ControlFlow::{Break, Continue};

use bt_macros::tick_path;

use crate::archive::Life;
use crate::protocol::Answer::{Failure, Running, Skipped, Success};
use crate::protocol::{Answer, Archive, Entry, Env, Facts, Link, Logic, Memory, Route, Siblings};
use crate::state::{AllSkipped, Cursor};

#[doc(hidden)]
#[derive(Clone)]
pub struct Node<const SKIPS: usize> {
    running: Cursor,
    all_skipped: AllSkipped<SKIPS>,
}

#[tick_path]
impl<const SKIPS: usize> Node<SKIPS> {
    pub const fn new() -> Self {
        Self { running: Cursor::FIRST, all_skipped: AllSkipped::YES }
    }
}

#[tick_path]
impl<C, L, K, const SKIPS: usize> Logic<C, L, K> for Node<SKIPS> {
    fn tick<E: Entry, To: Link>(&mut self, children: &mut K, entry: E, context: &mut C, env: &mut Env<L, To>) -> Answer
    where
        K: Siblings<C, L>,
    {
        let resumed = self.running.resumed::<E>(K::FACTS);
        if resumed.is_none() {
            self.all_skipped = AllSkipped::YES;
        }
        let mut attempt = Attempt { node: self, catch: children.count() - 1, is_caught: false };
        match children.walk(resumed, entry, &mut attempt, context, env) {
            Break(Running) => Running,
            Break(Success | Skipped) if !attempt.is_caught => self.all_skipped.or(Success),
            Break(Success | Failure | Skipped) | Continue(_) => Failure,
        }
    }

    fn transfer(&mut self, _: &mut K, _: Option<&mut C>, _: &mut L, archive: &mut Archive<'_>) {
        if archive.life.is_in_run() {
            archive.keep_places();
            let next = self.running.transfer(archive) + 1;
            // A step must not become the catch, nor the reverse.
            archive.fits((next == archive.saved_children()) == (next == archive.children));
            self.all_skipped.transfer(archive);
        }
    }
}

struct Attempt<'a, const SKIPS: usize> {
    node: &'a mut Node<SKIPS>,
    catch: usize,
    is_caught: bool,
}

#[tick_path]
impl<const SKIPS: usize> Route for Attempt<'_, SKIPS> {
    fn after(&mut self, child: usize, _: bool, answer: Answer) -> Option<usize> {
        self.is_caught = child == self.catch;
        match answer {
            Running => self.node.running.set(child),
            Success | Failure | Skipped if self.is_caught => {}
            Failure => return Some(self.catch),
            Success => self.node.all_skipped = AllSkipped::NO,
            Skipped => {}
        }
        (!answer.is_running() && child + 1 < self.catch).then_some(child + 1)
    }
}

#[tick_path]
impl<const SKIPS: usize> Memory for Node<SKIPS> {
    const HAS_STEPS: bool = true;

    fn running(&self) -> Option<usize> {
        Some(self.running.get())
    }

    fn has_passed(&self, child: usize, life: Life) -> bool {
        life.is_in_run() && child < self.running.get()
    }

    fn start_over(&mut self, _: Facts) {
        self.running = Cursor::FRESH;
    }

    fn is_fresh(&self) -> bool {
        self.running.is_fresh()
    }
}
