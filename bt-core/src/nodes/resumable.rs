//! Decorator: a halt suspends its child, and the next start carries on there.
//!
//! The running actions are halted as ever, and get `start` again later. But each node keeps its place and counts, each variable
//! its value, and each timer the time that it had left. That is *kept* until the child finishes, `tree.reset`, a panic beneath
//! it, or a `with` or `for_each` above it takes a new value.
//!
//! Finished steps and conditions are not repeated, so what must still hold belongs in a guard. A `finally`, a custom node and a
//! `future` start over, with all beneath them. A `cooldown` has kept running, and a `rate` is due at once.
//!
//! ```
//! # use bt_core::prelude::*;
//! struct Robot { paused: bool, drops: u32 }
//!
//! let mut tree = tree! {
//!     context = Robot;
//!     priority {
//!         condition(|r| r.paused) => always_running,
//!         _ => resumable { repeat(3) { effect(|r| r.drops += 1) } },
//!     }
//! };
//! let mut robot = Robot { paused: false, drops: 0 };
//! let answers = [false, false, true, false].map(|paused| {
//!     robot.paused = paused;
//!     tree.tick(&mut robot)
//! });
//! assert_eq!((answers[3], robot.drops), (Status::Success, 3));
//! ```

use bt_macros::tick_path;

use crate::archive::Life;
use crate::protocol::{
    Answer, Archive, Children, Entry, Env, Forget, Link, Logic, Memory, Pickup, Runs, Step, Variables,
};

#[doc(hidden)]
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Node {
    /// Also during a call, so that a panic beneath it leaves nothing to carry on.
    Idle,
    Running,
    Suspended,
}

#[tick_path]
impl Node {
    pub const fn new() -> Self {
        Self::Idle
    }
}

#[tick_path]
impl<C, L, K> Logic<C, L, K> for Node {
    fn tick(&mut self, children: &mut K, entry: Entry, context: &mut C, env: &mut Env<L, impl Link>) -> Answer
    where
        K: Children<C, L>,
    {
        let (resumes, pickup) = match core::mem::replace(self, Self::Idle) {
            Self::Suspended => (true, Pickup::Suspended),
            Self::Running => (entry.resumes(), env.pickup),
            Self::Idle => (false, env.pickup),
        };
        let answer =
            children.tick(Step::to(0, resumes), context, &mut Env { locals: env.locals, link: env.link, pickup });
        if answer.is_running() {
            *self = Self::Running;
        }
        answer
    }

    fn end(&mut self, children: &mut K, context: &mut C, locals: &mut L, link: impl Link)
    where
        K: Children<C, L>,
    {
        *self = Self::Idle;
        children.suspend(0, context, locals, link);
        *self = Self::Suspended;
    }
}

#[tick_path]
impl Memory for Node {
    const RUNS: Runs = Runs::WithChild;
    const ENDS: bool = true;
    const SUSPENDS: bool = true;

    /// A halt must not reach the child, which `end` suspends.
    fn running(&self) -> Option<usize> {
        None
    }

    fn owes_end(&self) -> bool {
        matches!(self, Self::Running)
    }

    fn shields(&self, what: Forget) -> bool {
        matches!((self, what), (Self::Suspended, Forget::Progress))
    }

    fn forget(&mut self, what: Forget) {
        if !matches!(
            (*self, what),
            (Self::Suspended, Forget::Progress | Forget::Debts) | (Self::Running, Forget::Suspensions)
        ) {
            *self = Self::Idle;
        }
    }

    fn transfer_memory(&mut self, _: &mut dyn Variables, archive: &mut Archive<'_>) {
        let has_run = archive.life == Life::Running
            || archive.exchange(*self == Self::Suspended && archive.life != Life::Abandoned);
        if archive.restores() && has_run {
            *self = if archive.carries_on() { Self::Running } else { Self::Suspended };
        }
    }

    fn life_of(&self, _: usize, life: Life) -> Life {
        match (life, self) {
            (Life::Running | Life::Abandoned, _) => life,
            (_, Self::Suspended) => Life::Suspended,
            (_, Self::Idle | Self::Running) => Life::Idle,
        }
    }
}
