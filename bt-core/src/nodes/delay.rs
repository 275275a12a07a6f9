//! Decorator: runs until the duration has passed, and then runs its child.
//!
//! With a zero duration, the child starts at once.
//!
//! ```
//! # use bt_core::prelude::*;
//! # use core::time::Duration;
//! let mut tree = tree! { delay(1s) { always_failure } };
//! assert_eq!(tree.tick(&mut Duration::from_secs(0)), Status::Running);
//! assert_eq!(tree.tick(&mut Duration::from_secs(1)), Status::Failure);
//! ```

use core::time::Duration;

use bt_macros::tick_path;

use crate::protocol::Answer::Running;
use crate::protocol::{Answer, Archive, Cut, Entry, Env, Facts, Link, Logic, Memory, Siblings, Start, Time};
use crate::state::{ChildRun, Setting, Stopwatch};

#[doc(hidden)]
#[derive(Clone)]
pub struct Node<D> {
    stopwatch: Stopwatch<D>,
    child: ChildRun,
}

#[tick_path]
impl<D> Node<D> {
    pub const fn new(duration: D) -> Self {
        Self { stopwatch: Stopwatch::new(duration), child: ChildRun::IDLE }
    }
}

#[tick_path]
impl<C, L: Time<C>, K, D: Setting<C, L, Value = Duration>> Logic<C, L, K> for Node<D> {
    fn tick<E: Entry, To: Link>(&mut self, children: &mut K, entry: E, context: &mut C, env: &mut Env<L, To>) -> Answer
    where
        K: Siblings<C, L>,
    {
        if !E::STARTS && self.child.is_running() {
            return children.tick(0, entry, context, env);
        }
        let has_passed = self.stopwatch.has_passed_in_run(entry, context, env);
        self.child.set(has_passed);
        if has_passed { children.tick(0, Start::New, context, env) } else { Running }
    }

    fn end(&mut self, _: &mut K, cut: Cut, context: Option<&mut C>, locals: &mut L, _: impl Link) {
        self.stopwatch.stop_if_suspended(cut, context, locals);
    }

    fn transfer(&mut self, _: &mut K, context: Option<&mut C>, locals: &mut L, archive: &mut Archive<'_>) {
        if archive.life.is_in_run() && (!self.child.transfer(archive) || archive.wants_all()) {
            self.stopwatch.transfer_in_run(context, locals, archive);
        }
    }
}

#[tick_path]
impl<D> Memory for Node<D> {
    const ENDS: bool = true;

    fn running(&self) -> Option<usize> {
        self.child.if_running(0)
    }

    fn is_timing(&self) -> bool {
        self.running().is_none() && self.stopwatch.is_counting()
    }

    fn start_over(&mut self, _: Facts) {
        self.child = ChildRun::IDLE;
        self.stopwatch.start_over();
    }

    fn is_fresh(&self) -> bool {
        self.stopwatch.is_fresh()
    }
}
