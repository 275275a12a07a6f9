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

use bt_macros::tick_path;

use crate::protocol::Answer::{Failure, Running, Skipped, Success};
use crate::protocol::{Answer, Archive, Children, Entry, Env, Link, Logic, Memory, Route, Step, Variables};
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
    fn tick(&mut self, children: &mut K, entry: Entry, context: &mut C, env: &mut Env<L, impl Link>) -> Answer
    where
        K: Children<C, L>,
    {
        if entry.starts() {
            self.all_skipped = AllSkipped::YES;
        }
        let catch = K::COUNT - 1;
        let first = self.running.first_step(entry, K::TRAITS);
        match children.walk(first, &mut Attempt { catch, all_skipped: &mut self.all_skipped }, context, env) {
            Some((child, Running)) => self.running.wait_at(child),
            Some((child, Success | Skipped)) if child != catch => self.all_skipped.or(Success),
            Some((_, Success | Failure | Skipped)) | None => Failure,
        }
    }
}

struct Attempt<'a, const SKIPS: usize> {
    catch: usize,
    all_skipped: &'a mut AllSkipped<SKIPS>,
}

#[tick_path]
impl<const SKIPS: usize> Route for Attempt<'_, SKIPS> {
    fn after(&mut self, Step { child, .. }: Step, answer: Answer) -> Option<Step> {
        match answer {
            Running => return None,
            Success | Failure | Skipped if child == self.catch => return None,
            Failure => return Some(Step::start(self.catch)),
            Success => *self.all_skipped = AllSkipped::NO,
            Skipped => {}
        }
        (child + 1 < self.catch).then_some(Step::start(child + 1))
    }
}

#[tick_path]
impl<const SKIPS: usize> Memory for Node<SKIPS> {
    const HAS_STEPS: bool = true;

    fn running(&self) -> Option<usize> {
        Some(self.running.get())
    }

    fn transfer_memory(&mut self, _: &mut dyn Variables, archive: &mut Archive<'_>) {
        if archive.life.is_in_run() {
            self.running.transfer(archive);
            self.all_skipped.transfer(archive);
        }
    }
}
