//! Decorator: runs its child to the end once, and then returns that result, Failure too.
//!
//! A halted run does not count. The result is *kept*.
//!
//! ```
//! # use bt_core::prelude::*;
//! let mut tree = tree! { context = u32; run_once { effect(|calibrations| *calibrations += 1) } };
//! let mut calibrations = 0;
//! tree.tick(&mut calibrations);
//! assert_eq!((tree.tick(&mut calibrations), calibrations), (Status::Success, 1));
//! ```

use bt_macros::tick_path;

use crate::archive::Life;
use crate::model::Status;
use crate::protocol::Answer::{Failure, Running, Skipped, Success};
use crate::protocol::{Answer, Archive, Entry, Env, Forget, Link, Logic, Memory, Runs, Siblings, Variables, tell};

#[doc(hidden)]
#[derive(Clone)]
pub struct Node {
    /// Running until a run has ended.
    result: Status,
}

#[tick_path]
impl Node {
    pub const fn new() -> Self {
        Self { result: Status::Running }
    }

    #[cfg(feature = "import")]
    pub(crate) fn has_run(&self) -> bool {
        !self.result.is_running()
    }
}

#[tick_path]
impl<C, L, K> Logic<C, L, K> for Node {
    fn tick<E: Entry, To: Link>(&mut self, children: &mut K, entry: E, context: &mut C, env: &mut Env<L, To>) -> Answer
    where
        K: Siblings<C, L>,
    {
        tell!(env, IsSteady, if !self.result.is_running());
        if self.result.is_running() {
            match children.tick(0, entry.passed_on(), context, env) {
                Success => self.result = Status::Success,
                Failure => self.result = Status::Failure,
                answer @ (Running | Skipped) => return answer,
            }
        }
        Answer::of(self.result)
    }

    fn transfer(&mut self, _: &mut K, _: Option<&mut C>, _: &mut L, archive: &mut Archive<'_>) {
        if archive.life.is_in_run() {
            return;
        }
        let (has_run, succeeded) =
            (archive.exchange(!self.result.is_running()), archive.exchange(self.result.is_success()));
        archive.set(&mut self.result, if has_run { succeeded.into() } else { Status::Running });
    }
}

#[tick_path]
impl Memory for Node {
    const KEEPS: Forget = Forget::KEPT;
    const RUNS: Runs = Runs::AsChild;

    fn forget(&mut self, _: &mut impl Variables) {
        *self = Self::new();
    }

    fn running(&self) -> Option<usize> {
        self.result.is_running().then_some(0)
    }

    fn has_passed(&self, _: usize, _: Life) -> bool {
        !self.result.is_running()
    }

    fn is_fresh(&self) -> bool {
        !self.result.is_running()
    }
}
