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

use crate::protocol::Answer::{Failure, Running, Skipped, Success};
use crate::protocol::{Answer, Entry, Env, Logic, Memory, Step};
use crate::state::{AllSkipped, Cursor};

#[doc(hidden)]
#[derive(Clone)]
pub struct Node<const SKIPS: usize> {
    running: Cursor,
    all_skipped: AllSkipped<SKIPS>,
}

#[tick_path]
impl<const SKIPS: usize> Node<SKIPS> {
    pub fn new() -> Self {
        Self { running: Cursor::default(), all_skipped: AllSkipped::YES }
    }
}

#[tick_path]
impl<C, L, const SKIPS: usize> Logic<C, L> for Node<SKIPS> {
    fn tick(&mut self, entry: Entry, context: &mut C, env: &mut impl Env<C, L>) -> Answer {
        if entry.starts() {
            self.all_skipped = AllSkipped::YES;
        }
        let catch = env.children() - 1;
        let ended = env.walk(self.running.first_step(entry), context, |child, answer| {
            match answer {
                Running => return Break(self.running.wait_at(child)),
                Success | Failure | Skipped if child == catch => return Break(Failure),
                Failure => return Continue(Step::start(catch)),
                Success => self.all_skipped = AllSkipped::NO,
                Skipped => {}
            }
            if child + 1 == catch { Break(self.all_skipped.or(Success)) } else { Continue(Step::start(child + 1)) }
        });
        ended.unwrap_or(Failure)
    }
}

#[tick_path]
impl<const SKIPS: usize> Memory for Node<SKIPS> {
    fn each_running(&self, _: usize, mut name: impl FnMut(usize)) {
        name(self.running.get());
    }
}
