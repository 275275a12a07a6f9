//! Control: when its first child fails, runs the second and then tries the first again.
//!
//! `recovery(retries = n)` does that at most n times; n may be 0. It fails if the second child fails
//! or no retry is left. This is Nav2's `RecoveryNode`.
//!
//! It does not give the tick back between attempts, so nested ones multiply a tick's work. Only
//! after 65,536 retries in one tick does it return Running, so that a huge count cannot hang.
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
use crate::protocol::{Answer, Children, Entry, Env, Link, Logic, Memory, Step};
use crate::state::{Setting, in_rounds};

const RETRIES_PER_TICK: u32 = bt_macros::retries_per_tick!();

#[doc(hidden)]
#[derive(Clone)]
pub struct Node<N> {
    retries: N,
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
    pub fn new(retries: N) -> Self {
        Self { retries, used: 0, running: None }
    }

    fn wait_at(&mut self, child: Child) -> Answer {
        self.running = Some(child);
        Running
    }
}

#[tick_path]
impl<C, L, K, N: Setting<C, L, Value = u32>> Logic<C, L, K> for Node<N> {
    fn tick(&mut self, children: &mut K, entry: Entry, context: &mut C, env: &mut Env<L, impl Link>) -> Answer
    where
        K: Children<C, L>,
    {
        if entry.starts() {
            self.retries.refresh(context, env.locals);
            self.used = 0;
            self.running = None;
        }
        let used_before = self.used;
        in_rounds(|| {
            if !matches!(self.running, Some(Child::Remedy)) {
                match children.tick(Step::to(TASK, self.running.is_some()), context, env) {
                    Running => return Break(self.wait_at(Child::Task)),
                    Failure if self.used < self.retries.get() => self.running = None,
                    answer @ (Success | Failure | Skipped) => return Break(answer),
                }
            }
            match children.tick(Step::to(REMEDY, self.running.is_some()), context, env) {
                Running => return Break(self.wait_at(Child::Remedy)),
                Success => self.running = None,
                Failure | Skipped => return Break(Failure),
            }
            self.used = self.used.wrapping_add(1);
            if self.retries.get() > RETRIES_PER_TICK && self.used.wrapping_sub(used_before) == RETRIES_PER_TICK {
                return Break(env.yield_tick());
            }
            Continue(())
        })
    }
}

#[tick_path]
impl<N> Memory for Node<N> {
    fn running(&self) -> Option<usize> {
        self.running.map(|child| child as usize)
    }
}
