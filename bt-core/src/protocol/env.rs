use core::task::Waker;
use core::time::Duration;

use bt_macros::tick_path;

use super::{Answer, Link, Pickup, Time, Wake};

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

    /// Tells the caller when this node has more to do. `when` runs only if the caller listens.
    pub fn wake(&self, when: impl FnOnce() -> Wake) {
        if To::LISTENS {
            self.link.wake(when());
        }
    }

    pub fn waker(&self) -> &Waker {
        self.link.waker()
    }

    /// The answer of a node that could go on at once, but gives the tick back.
    pub fn yield_tick(&self) -> Answer {
        self.wake(|| Wake::Now);
        Answer::Running
    }
}
