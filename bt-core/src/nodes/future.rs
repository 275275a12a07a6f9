//! Leaf: makes a future at each start and polls it once a tick. Needs the feature `alloc`.
//!
//! A halt drops the future, within the tick, and then calls the mandatory `halt`. The output is `()`
//! or a `bool`, or goes to `done = |r, output| ..`, which returns one of those.
//!
//! The future cannot borrow the context: copy what it needs first, as below. It lives in one box,
//! which is allocated at the first start and reused. The tree is `Send` if the future is, but not `Clone`.
//!
//! Every tick polls it, with a waker that does nothing. That is enough for a future that needs no runtime:
//!
//! - tokio's timers and sockets need the tick to happen inside their runtime, in a task that awaits
//!   between ticks. A task that never yields stalls them after 128 operations.
//! - All futures in a tree share that budget, so a busy one starves those after it. Spawn it instead.
//! - embassy's `Timer` panics on any waker but its executor's.
//!
//! ```
//! # use bt_core::prelude::*;
//! struct Robot { goal: u32, route: Vec<u32>, planning: bool }
//! async fn plan(goal: u32) -> Vec<u32> { (1..=goal).collect() }
//!
//! let mut tree = tree! {
//!     context = Robot;
//!     future(
//!         |r| { r.planning = true; let goal = r.goal; async move { plan(goal).await } },
//!         halt = |r| r.planning = false,
//!         done = |r, route| { r.planning = false; r.route = route; },
//!     )
//! };
//! let mut robot = Robot { goal: 3, route: vec![], planning: false };
//! assert_eq!(tree.tick(&mut robot), Status::Success);
//! assert_eq!(robot.route, [1, 2, 3]);
//! ```

use alloc::boxed::Box;
use core::marker::PhantomData;
use core::pin::Pin;
use core::task::{Context, Poll};

use bt_macros::tick_path;

use crate::protocol::Answer::{Failure, Running};
use crate::protocol::{Answer, Archive, Entry, Env, Forget, Link, Logic, Memory, Takes, Variables, Writes};
use crate::state::Debt;

#[doc(hidden)]
pub struct Node<Make, F, Halt, Done> {
    make: Make,
    slot: Option<Pin<Box<Option<F>>>>,
    halt: Halt,
    done: Done,
    /// Outlives the future, whose drop may panic.
    debt: Debt,
}

#[tick_path]
impl<Make, F, Halt, Done> Node<Make, F, Halt, Done> {
    pub fn new(make: Make, _: PhantomData<F>, halt: Halt, done: Done) -> Self {
        Self { make, slot: None, halt, done, debt: Debt::None }
    }

    fn drop_future(&mut self) {
        if let Some(slot) = &mut self.slot {
            slot.set(None);
        }
    }
}

#[tick_path]
impl<C, L, Make, F, Halt, Done> Logic<C, L, ()> for Node<Make, F, Halt, Done>
where
    Make: Writes<C, L, F>,
    F: Future,
    Halt: Writes<C, L, ()>,
    Done: Takes<C, L, F::Output, bool>,
{
    fn tick(&mut self, (): &mut (), entry: Entry, context: &mut C, env: &mut Env<L, impl Link>) -> Answer {
        if self.debt.needs_start(entry, env.pickup) {
            self.debt = Debt::Started;
            let future = self.make.write(context, env.locals);
            self.slot.get_or_insert_with(|| Box::pin(None)).set(Some(future));
        }
        let Some(future) = self.slot.as_mut().and_then(|slot| slot.as_mut().as_pin_mut()) else { return Failure };
        let Poll::Ready(output) = future.poll(&mut Context::from_waker(env.waker())) else { return Running };
        self.drop_future();
        let succeeded = self.done.take(context, output, env.locals);
        self.debt = Debt::None;
        Answer::success_if(succeeded)
    }

    fn end(&mut self, (): &mut (), context: &mut C, locals: &mut L, _: impl Link) {
        self.drop_future();
        self.debt = Debt::None;
        self.halt.write(context, locals);
    }
}

#[tick_path]
impl<Make, F, Halt, Done> Memory for Node<Make, F, Halt, Done> {
    const ENDS: bool = true;

    fn owes_end(&self) -> bool {
        self.debt.is_owed()
    }

    /// Debts are given up during unwinding, when a drop that panicked would abort. So the future goes later.
    fn forget(&mut self, what: Forget) {
        match what {
            Forget::Debts => self.debt = Debt::None,
            Forget::Progress | Forget::Everything => self.drop_future(),
            Forget::Suspensions => {}
        }
    }

    fn transfer_memory(&mut self, _: &mut dyn Variables, archive: &mut Archive<'_>) {
        self.debt.restore(archive, false);
    }
}
