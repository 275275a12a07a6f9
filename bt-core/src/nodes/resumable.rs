//! Decorator: a halt suspends its child, and the next start carries on there.
//!
//! The running actions are halted as ever, and get `start` again later. But each node keeps its place and counts, each variable
//! its value, and each timer the time that it had left. That is *kept* until the child finishes, `tree.reset`, a panic beneath
//! it, or the value of a `with`, `for_each` or `restart_on` above it is gone.
//!
//! Finished steps and conditions are not repeated, so what must still hold belongs in a guard. A custom node and a `future` start over,
//! and so do the steps beneath a [`finally`](super::finally). A `cooldown` that was cooling has gone on, and a `rate` is due at once.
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
    Answer, Archive, Cut, Entry, Env, Fails, Forget, Link, Logic, Memory, Pickup, ResumeWith, Runs, Siblings, Start,
    Variables,
};

#[doc(hidden)]
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Node {
    /// Also during a call, so that a panic beneath it leaves nothing to carry on.
    Idle,
    Running,
    /// Its child is being suspended.
    Suspending,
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
    fn tick<E: Entry, To: Link>(&mut self, children: &mut K, entry: E, context: &mut C, env: &mut Env<L, To>) -> Answer
    where
        K: Siblings<C, L>,
    {
        let pickup = match core::mem::replace(self, Self::Idle) {
            Self::Suspended => Some(Pickup::Suspended),
            Self::Running if !E::STARTS => Some(entry.pickup()),
            Self::Idle | Self::Running | Self::Suspending => None,
        };
        let answer = match pickup {
            _ if !E::STARTS && !E::MAY_PICK_UP => children.tick(0, entry, context, env),
            Some(pickup) => children.tick(0, ResumeWith::<false>(pickup), context, env),
            None => children.tick(0, Start::New, context, env),
        };
        if answer.is_running() {
            *self = Self::Running;
        }
        answer
    }

    fn end(&mut self, children: &mut K, cut: Cut, context: Option<&mut C>, locals: &mut L, link: impl Link)
    where
        K: Siblings<C, L>,
    {
        if matches!(self, Self::Suspending) {
            *self = Self::Suspended;
            // The suspension took the sweep's place, and reached only the running nodes.
            if cut.sweeps() {
                children.cut(0, Cut::Sweep, context, locals, link);
            }
        }
    }

    fn transfer(&mut self, _: &mut K, _: Option<&mut C>, _: &mut L, archive: &mut Archive<'_>) {
        if archive.life == Life::Running {
            archive.set(self, Self::Running);
        } else if archive.exchange(self.holds_suspension()) {
            archive.set(self, Self::Suspended);
        }
    }
}

#[tick_path]
impl Memory for Node {
    const RUNS: Runs = Runs::WithChild;
    const ENDS: bool = true;
    const KEEPS: Forget = Forget::SUSPENSIONS;
    const FAILS: Fails = Fails::WithAnyChild;

    fn pass_on(&mut self, cut: Cut, _: &mut impl Variables) -> Cut {
        if self.owes_end() && !matches!(cut, Cut::GiveUp) {
            *self = Self::Suspending;
            return Cut::Suspend;
        }
        if !self.holds_suspension() {
            *self = Self::Idle;
        }
        cut
    }

    fn owes_end(&self) -> bool {
        matches!(self, Self::Running)
    }

    fn holds_suspension(&self) -> bool {
        matches!(self, Self::Suspended)
    }

    fn forget(&mut self, _: &mut impl Variables) {
        *self = Self::Idle;
    }

    fn life_of(&self, _: usize, life: Life) -> Life {
        match (life, self) {
            (Life::Running, _) => life,
            (_, Self::Suspended) => Life::Suspended,
            (_, Self::Idle | Self::Running | Self::Suspending) => Life::Idle,
        }
    }

    fn running(&self) -> Option<usize> {
        self.owes_end().then_some(0)
    }

    /// Unless it is running, to resume it is to start it.
    fn is_fresh(&self) -> bool {
        !self.owes_end()
    }
}
