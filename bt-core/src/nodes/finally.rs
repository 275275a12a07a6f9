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
    Answer, Archive, Children, Cut, Entry, Env, Fails, Forget, Link, Logic, Memory, Pickup, Runs, Step, Takes,
    Variables, Writes,
};

#[doc(hidden)]
#[derive(Clone)]
pub struct Node<F> {
    cleanup: F,
    state: State,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum State {
    Idle,
    /// The closure is owed its call.
    Armed,
    /// The child has a place to carry on from. A suspended node lacks that only after a restore from short records.
    Suspended,
}

#[tick_path]
impl<F> Node<F> {
    pub const fn new(cleanup: F) -> Self {
        Self { cleanup, state: State::Idle }
    }
}

#[tick_path]
impl<C, L, K, F: Takes<C, L, Ending, ()>> Logic<C, L, K> for Node<F> {
    fn tick(&mut self, children: &mut K, entry: Entry, context: &mut C, env: &mut Env<L, impl Link>) -> Answer
    where
        K: Children<C, L>,
    {
        let (mut step, mut pickup) = (Step::through(entry), env.pickup);
        if pickup.was_suspended() {
            (step, pickup) =
                (Step::to(0, entry.resumes() && matches!(self.state, State::Suspended)), Pickup::CleanedUp);
            self.state = State::Armed;
        } else if entry.starts() {
            self.state = State::Armed;
        }
        let answer = children.tick(step, context, &mut Env { locals: env.locals, link: env.link, pickup });
        let ending = match answer {
            Success | Skipped => Ending::Success,
            Failure => Ending::Failure,
            Running => return Running,
        };
        self.state = State::Idle;
        self.cleanup.take(context, ending, env.locals);
        answer
    }

    fn end(&mut self, _: &mut K, cut: Cut, context: &mut C, locals: &mut L, _: impl Link) {
        self.state = if cut.keeps_place() { State::Suspended } else { State::Idle };
        self.cleanup.take(context, Ending::Halted, locals);
    }
}

#[tick_path]
impl<F> Memory for Node<F> {
    const RUNS: Runs = Runs::WithChild;
    const ENDS: bool = true;
    const FAILS: Fails = Fails::WithAnyChild;

    fn pass_on(&mut self, cut: Cut) -> Cut {
        if cut.keeps_place() { Cut::SuspendToSteps } else { cut }
    }

    fn owes_end(&self) -> bool {
        matches!(self.state, State::Armed)
    }

    fn forget(&mut self, what: Forget, _: &mut impl Variables) {
        if what.has(Forget::DEBTS.and(Forget::KEPT)) {
            self.state = State::Idle;
        }
    }

    fn transfer_memory(&mut self, _: &mut dyn Variables, archive: &mut Archive<'_>) {
        if archive.restores_run() {
            self.state = State::Armed;
        } else if archive.life.is_in_run() && archive.life != Life::Running && archive.has_long_record() {
            let has_place = archive.exchange(self.state == State::Suspended);
            self.state = if has_place { State::Suspended } else { State::Idle };
        }
    }

    fn life_of(&self, _: usize, life: Life) -> Life {
        match life {
            Life::Running => life,
            Life::Suspended | Life::SuspendedToSteps if self.state == State::Suspended => Life::SuspendedToSteps,
            _ => Life::Idle,
        }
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
