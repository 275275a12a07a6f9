//! Control: when its first child fails, runs the second and then tries the first again.
//!
//! `recovery(retries = n)` does that at most n times; n may be 0. It fails if the second child fails
//! or no retry is left. This is Nav2's `RecoveryNode`.
//!
//! It does not give the tick back between attempts, so nested ones multiply a tick's work. Only
//! after 65,536 retries in one tick does it return Running, so that a huge count cannot hang.
//!
//! It takes `refill` as [`retry`](super::retry) does. If that is true after an attempt that took one tick, it returns Running
//! after the second child.
//!
//! ```
//! # use bt_core::prelude::*;
//! let mut tree = tree! { context = u32; recovery(retries = 5) { condition(|n| *n == 2), effect(|n| *n += 1) } };
//! let mut wiggles = 0;
//! assert_eq!((tree.tick(&mut wiggles), wiggles), (Status::Success, 2));
//! ```

use core::ops::ControlFlow::{Break, Continue};

use bt_macros::tick_path;

use crate::protocol::Answer::{Failure, Running, Skipped, Success};
use crate::protocol::{
    Answer, Archive, DoNothing, Entry, Env, Facts, Link, Logic, Memory, Siblings, Start, Writes, is_rarely, tell,
};
use crate::state::{Setting, in_rounds};

const RETRIES_PER_TICK: u32 = bt_macros::retries_per_tick!();

#[doc(hidden)]
#[derive(Clone)]
pub struct Node<N, F = DoNothing> {
    retries: N,
    refill: F,
    used: u32,
    running: Option<Child>,
}

#[derive(Clone, Copy)]
enum Child {
    Task,
    Remedy,
}

const TASK: usize = Child::Task as usize;
const REMEDY: usize = Child::Remedy as usize;

#[tick_path]
impl<N> Node<N> {
    pub const fn new(retries: N) -> Self {
        Self::with_refill(retries, DoNothing)
    }
}

#[tick_path]
impl<N, F> Node<N, F> {
    pub const fn with_refill(retries: N, refill: F) -> Self {
        Self { retries, refill, used: 0, running: None }
    }

    /// Only if the count has been lowered since a snapshot.
    fn has_overdrawn(&self, retries: u32) -> bool {
        self.used > retries || (self.used == retries && matches!(self.running, Some(Child::Remedy)))
    }

    fn tick_child<C, L, E: Entry>(
        &self,
        child: usize,
        children: &mut impl Siblings<C, L>,
        entry: E,
        context: &mut C,
        env: &mut Env<L, impl Link>,
    ) -> Answer {
        if !E::STARTS && self.running.is_some() {
            children.tick(child, entry, context, env)
        } else {
            children.tick(child, Start::New, context, env)
        }
    }

    fn wait_at(&mut self, child: Child) -> Answer {
        self.running = Some(child);
        Running
    }
}

#[tick_path]
impl<C, L, K, N: Setting<C, L, Value = u32>, F: Writes<C, L, bool>> Logic<C, L, K> for Node<N, F> {
    fn tick<E: Entry, To: Link>(&mut self, children: &mut K, entry: E, context: &mut C, env: &mut Env<L, To>) -> Answer
    where
        K: Siblings<C, L>,
    {
        if E::STARTS {
            self.retries.refresh(context, env.locals);
            self.used = 0;
            self.running = None;
        } else if is_rarely(entry.picks_up()) && self.is_fresh() {
            self.retries.refresh(context, env.locals);
        } else if is_rarely(entry.picks_up()) && self.has_overdrawn(self.retries.get()) {
            if let Some(child) = self.running() {
                children.cut(child, entry.cut(), Some(context), env.locals, env.link);
            }
            return Failure;
        }
        let mut rounds = 0u32;
        in_rounds(|| {
            let mut yields = false;
            if !matches!(self.running, Some(Child::Remedy)) {
                let answer = self.tick_child(TASK, children, entry, context, env);
                if matches!(answer, Failure) && self.refill.write(context, env.locals) {
                    self.used = 0;
                    yields = self.running.is_none();
                }
                match answer {
                    Running => return Break(self.wait_at(Child::Task)),
                    Failure if self.used < self.retries.get() => self.running = None,
                    answer @ (Success | Failure | Skipped) => return Break(answer),
                }
            }
            match self.tick_child(REMEDY, children, entry, context, env) {
                Running => return Break(self.wait_at(Child::Remedy)),
                Success => self.running = None,
                Failure | Skipped => return Break(Failure),
            }
            self.used = self.used.wrapping_add(1);
            rounds = rounds.wrapping_add(1);
            if yields || (self.retries.get() > RETRIES_PER_TICK && rounds == RETRIES_PER_TICK) {
                return Break(env.yield_period());
            }
            tell!(env, Loops);
            Continue(())
        })
    }

    fn transfer(&mut self, _: &mut K, context: Option<&mut C>, locals: &mut L, archive: &mut Archive<'_>) {
        if archive.life.is_in_run() {
            archive.keep_places();
            self.retries.transfer(context, locals, archive);
            archive.field(&mut self.used);
            let (runs, is_remedy) = (self.running.is_some(), matches!(self.running, Some(Child::Remedy)));
            let (runs, is_remedy) = (archive.exchange(runs), archive.exchange(is_remedy));
            archive.set(&mut self.running, runs.then_some(if is_remedy { Child::Remedy } else { Child::Task }));
        }
    }
}

#[tick_path]
impl<N, F> Memory for Node<N, F> {
    fn running(&self) -> Option<usize> {
        self.running.map(|child| child as usize)
    }

    fn start_over(&mut self, _: Facts) {
        (self.used, self.running) = (0, None);
    }

    fn is_fresh(&self) -> bool {
        self.used == 0 && self.running.is_none()
    }
}
