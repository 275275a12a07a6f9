use core::ops::ControlFlow;
use core::time::Duration;

use bt_macros::tick_path;

use super::{Answer, Link, Pickup, Time, Wake};
use crate::model::Next;

/// What a node can reach in a tick besides the context and its children: the tree's locals, the time, and the
/// caller who schedules ticks.
///
/// What a tree does not use compiles to nothing.
pub struct Env<'a, L, To> {
    pub locals: &'a mut L,
    /// The first child's.
    pub(crate) link: To,
    pub(crate) pickup: Pickup,
}

#[tick_path]
impl<L, To: Link> Env<'_, L, To> {
    pub fn now<C>(&self, context: &C) -> Duration
    where
        L: Time<C>,
    {
        self.locals.now(context)
    }

    /// The answer of a node that could go on at once, but gives the tick back.
    pub fn yield_tick(&self) -> Answer {
        self.link.wake(Wake::Yields);
        Answer::Running
    }

    /// The same for a loop, which would spin if it were ticked at once.
    pub fn yield_period(&self) -> Answer {
        self.link.wake(Wake::Needs(Next::Period));
        self.link.wake(Wake::Loops);
        Answer::Running
    }

    /// For a loop whose round has ended. The next begins in this tick only if that one `took_several_ticks`, so no tick is endless.
    pub(crate) fn next_round(&self, took_several_ticks: bool) -> ControlFlow<Answer> {
        if !took_several_ticks {
            return ControlFlow::Break(self.yield_period());
        }
        self.link.wake(Wake::Loops);
        ControlFlow::Continue(())
    }
}

/// Tells a caller who schedules ticks. As a macro, it costs a plain tick nothing, even without optimization.
macro_rules! tell {
    ($env:ident, $wake:expr $(, if $condition:expr)?) => {
        if $env.link.listens() $(&& $condition)? {
            #[allow(unused_imports, reason = "each use names some")]
            use $crate::{model::Next::*, protocol::Wake::*};
            $env.link.wake($wake);
        }
    };
}

pub(crate) use tell;
