//! Decorator: calls a closure exactly once after its child's run ends, by Success, Failure or a halt.
//!
//! On a halt, the child is halted first. After a panic, `tree.halt` calls the closure too. With a second parameter,
//! `|r, ending| ..`, the closure is told the [`Ending`]. A suspension calls it too, as a halt, and another call is due once the
//! run carries on. The call comes whether or not the child got as far as its set-up, so it must do no harm then.
//!
//! When a suspended run carries on, the first *steps* beneath it start over, since one may have been the set-up. Steps are the children
//! of a node that does not go back to a finished child, such as `sequence` or `parallel`. Loops, counts, timers and variables above the
//! steps keep their place. A loop, a count or a `timeout` among them would not, which is the error `loses_place`.
//!
//! ```
//! # use bt_core::prelude::*;
//! let mut tree = tree! {
//!     context = bool;
//!     finally(|locked| *locked = false) { sequence { effect(|locked| *locked = true), always_running } }
//! };
//! let mut locked = false;
//! tree.tick(&mut locked);
//! assert!(locked);
//! tree.halt(&mut locked);
//! assert!(!locked);
//! ```

use bt_macros::tick_path;

use crate::archive::Life;
use crate::model::Ending;
use crate::protocol::Answer::{Failure, Running, Skipped, Success};
use crate::protocol::{
    Answer, Archive, Cut, Entry, Env, Facts, Fails, Link, Logic, Memory, Pickup, ResumeWith, Runs, Siblings, Start,
    Takes, Variables, Writes, is_rarely,
};

#[doc(hidden)]
#[derive(Clone)]
pub struct Node<F> {
    cleanup: F,
    state: Cleanup,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Cleanup {
    Idle,
    /// The closure is owed its call.
    Armed,
    /// The child has a place to carry on from. A node that is resumed without that starts its child.
    Suspended,
}

#[tick_path]
impl<F> Node<F> {
    pub const fn new(cleanup: F) -> Self {
        Self { cleanup, state: Cleanup::Idle }
    }
}

#[tick_path]
impl<C, L, K, F: Takes<C, L, Ending, ()>> Logic<C, L, K> for Node<F> {
    fn tick<E: Entry, To: Link>(&mut self, children: &mut K, entry: E, context: &mut C, env: &mut Env<L, To>) -> Answer
    where
        K: Siblings<C, L>,
    {
        let (mut pickup, mut has_place) = (entry.pickup(), true);
        if E::STARTS || (is_rarely(entry.picks_up()) && !self.owes_end()) {
            (pickup, has_place) = (Pickup::CleanedUp, matches!(self.state, Cleanup::Suspended));
            self.state = Cleanup::Armed;
        }
        let answer = if !E::MAY_PICK_UP {
            children.tick(0, entry.passed_on(), context, env)
        } else if has_place {
            children.tick(0, ResumeWith::<true>(pickup), context, env)
        } else {
            children.tick(0, Start::New, context, env)
        };
        let ending = match answer {
            Success | Skipped => Ending::Success,
            Failure => Ending::Failure,
            Running => return Running,
        };
        self.state = Cleanup::Idle;
        self.cleanup.take(context, ending, env.locals);
        answer
    }

    fn end(&mut self, _: &mut K, cut: Cut, context: Option<&mut C>, locals: &mut L, _: impl Link) {
        if self.owes_end() {
            self.state = if cut.keeps_place() { Cleanup::Suspended } else { Cleanup::Idle };
            if let Some(context) = context {
                self.cleanup.take(context, Ending::Halted, locals);
            }
        }
    }

    fn transfer(&mut self, _: &mut K, _: Option<&mut C>, _: &mut L, archive: &mut Archive<'_>) {
        if archive.inherits_debt() {
            self.state = Cleanup::Armed;
        } else if archive.life.is_in_run() && archive.life != Life::Running {
            let has_place = archive.has_long_record() && archive.exchange(self.state == Cleanup::Suspended);
            archive.set(&mut self.state, if has_place { Cleanup::Suspended } else { Cleanup::Idle });
        }
    }
}

#[tick_path]
impl<F> Memory for Node<F> {
    const RUNS: Runs = Runs::WithChild;
    const ENDS: bool = true;
    const FAILS: Fails = Fails::WithAnyChild;

    fn pass_on(&mut self, cut: Cut, _: &mut impl Variables) -> Cut {
        if cut.keeps_place() { Cut::SuspendToSteps } else { cut }
    }

    fn owes_end(&self) -> bool {
        matches!(self.state, Cleanup::Armed)
    }

    fn life_of(&self, _: usize, life: Life) -> Life {
        match life {
            Life::Running => life,
            Life::Suspended | Life::SuspendedToSteps if self.state == Cleanup::Suspended => Life::SuspendedToSteps,
            _ => Life::Idle,
        }
    }

    fn running(&self) -> Option<usize> {
        (!self.is_fresh()).then_some(0)
    }

    fn start_over(&mut self, _: Facts) {
        self.state = Cleanup::Idle;
    }

    fn is_fresh(&self) -> bool {
        matches!(self.state, Cleanup::Idle)
    }
}

/// A closure that does not ask how the run ended.
#[doc(hidden)]
#[derive(Clone)]
pub struct Regardless<F>(pub F);

#[tick_path]
impl<C, L, F: Writes<C, L, ()>> Takes<C, L, Ending, ()> for Regardless<F> {
    fn take(&mut self, context: &mut C, _: Ending, locals: &mut L) {
        self.0.write(context, locals);
    }
}
