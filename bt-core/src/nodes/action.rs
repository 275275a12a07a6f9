//! Leaf: work that may take many ticks, and is halted when cut short.
//!
//! Pass a value that implements [`Action`], or closures: one for the tick, a mandatory `halt` and an
//! optional `start`. For work that ends at once, use [`effect`](super::effect).
//!
//! ```
//! # use bt_core::prelude::*;
//! let mut tree = tree! {
//!     context = f32;
//!     action(|_| Status::Running, start = |speed| *speed = 1.0, halt = |speed| *speed = 0.0)
//! };
//! let mut speed = 0.0;
//! tree.tick(&mut speed);
//! assert_eq!(speed, 1.0);
//! tree.halt(&mut speed);
//! assert_eq!(speed, 0.0);
//! ```

use bt_macros::tick_path;

use crate::model::Status;
use crate::protocol::{Answer, Entry, Env, Forget, Link, Logic, Memory, Value, Writes};
use crate::traits::Action;

#[doc(hidden)]
#[derive(Clone)]
pub struct Node {
    /// Set before `start` and cleared before `halt`, so it stays true to life if either panics.
    started: bool,
}

#[tick_path]
impl Node {
    pub fn new() -> Self {
        Self { started: false }
    }
}

#[tick_path]
impl<C, L, A: Work<C, L>> Logic<C, L, (A,)> for Node {
    fn tick(&mut self, (action,): &mut (A,), entry: Entry, context: &mut C, env: &mut Env<L, impl Link>) -> Answer {
        if entry.starts() {
            self.started = true;
            action.start(context, env.locals);
        }
        let status = action.tick(context, env.locals);
        if !matches!(status, Status::Running) {
            self.started = false;
        }
        Answer::of(status)
    }

    fn end(&mut self, (action,): &mut (A,), context: &mut C, locals: &mut L, _: impl Link) {
        self.started = false;
        action.halt(context, locals);
    }
}

#[tick_path]
impl Memory for Node {
    const ENDS: bool = true;

    fn owes_end(&self) -> bool {
        self.started
    }

    fn forget(&mut self, what: Forget) {
        if matches!(what, Forget::Debts) {
            self.started = false;
        }
    }
}

/// An [`Action`], or closures, which may need the tree's locals.
#[doc(hidden)]
pub trait Work<C, L> {
    fn start(&mut self, context: &mut C, locals: &mut L);
    fn tick(&mut self, context: &mut C, locals: &mut L) -> Status;
    fn halt(&mut self, context: &mut C, locals: &mut L);
}

#[tick_path]
impl<C, L, A: Action<C>> Work<C, L> for Value<A> {
    fn start(&mut self, context: &mut C, _: &mut L) {
        self.0.start(context);
    }

    fn tick(&mut self, context: &mut C, _: &mut L) -> Status {
        self.0.tick(context)
    }

    fn halt(&mut self, context: &mut C, _: &mut L) {
        self.0.halt(context);
    }
}

#[tick_path]
impl<C, L, Tick, Halt, Start> Work<C, L> for (Tick, Halt, Start)
where
    Tick: Writes<C, L, Status>,
    Halt: Writes<C, L, ()>,
    Start: Writes<C, L, ()>,
{
    fn start(&mut self, context: &mut C, locals: &mut L) {
        self.2.write(context, locals);
    }

    fn tick(&mut self, context: &mut C, locals: &mut L) -> Status {
        self.0.write(context, locals)
    }

    fn halt(&mut self, context: &mut C, locals: &mut L) {
        self.1.write(context, locals);
    }
}
