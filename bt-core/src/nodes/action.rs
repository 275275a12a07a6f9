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

use crate::engine::{Entry, LeafLogic, Memory, Writes};
use crate::{Action, Status};

#[doc(hidden)]
#[derive(Clone)]
pub struct Logic<A> {
    action: A,
    /// Set before `start` and cleared before `halt`, so it stays true to life if either panics.
    started: bool,
}

impl<A> Logic<A> {
    #[inline(always)]
    pub fn new(action: A) -> Self {
        Self { action, started: false }
    }
}

impl<A> Memory for Logic<A> {
    #[inline(always)]
    fn owes_end(&self) -> bool {
        self.started
    }
}

impl<C, A: Action<C>> LeafLogic<C> for Logic<A> {
    #[inline(always)]
    fn tick(&mut self, entry: Entry, context: &mut C) -> Status {
        if entry.starts() {
            self.started = true;
            self.action.start(context);
        }
        let status = self.action.tick(context);
        if !status.is_running() {
            self.started = false;
        }
        status
    }

    #[inline(always)]
    fn halt(&mut self, context: &mut C) {
        self.started = false;
        self.action.halt(context);
    }
}

#[doc(hidden)]
#[derive(Clone)]
pub struct Closures<Tick, Halt, Start>(pub Tick, pub Halt, pub Start);

impl<C, Tick, Halt, Start> Action<C> for Closures<Tick, Halt, Start>
where
    Tick: Writes<C, Status>,
    Halt: Writes<C, ()>,
    Start: Writes<C, ()>,
{
    #[inline(always)]
    fn start(&mut self, context: &mut C) {
        self.2.write(context);
    }

    #[inline(always)]
    fn tick(&mut self, context: &mut C) -> Status {
        self.0.write(context)
    }

    #[inline(always)]
    fn halt(&mut self, context: &mut C) {
        self.1.write(context);
    }
}
