//! Leaf: makes a future at each start and polls it once a tick.
//!
//! A halt drops the future, within the tick, and then calls the mandatory `halt`. The output is `()`
//! or a `bool`, or goes to `done = |r, output| ..`, which returns one of those.
//!
//! The future cannot borrow the context: copy what it needs first, as below. It may borrow what outlives the tree. The tree is `Send`
//! if the future is, but not `Clone`.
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
//!
//! # Its waker
//!
//! Under [`Runner::run_async`](crate::Runner::run_async) or `tick_waking`, it gets the task's waker, and brings on a tick when it
//! has news. Any other tick polls it with a waker that does nothing. That is enough for a future that needs no runtime, but tokio's
//! stall unless the task awaits between ticks, a busy one starves those after it, and embassy's `Timer` panics.
//!
//! # Where it lives
//!
//! With the feature `alloc`, it is in one box, which is allocated at the first start and reused. Without, a future that is `Unpin`
//! lives in the tree. `storage` needs neither: it is a `Pin<&mut Option<_>>` that outlives the tree.
//!
//! A named tree must be told the future's type, as in `future::<Timer>(..)`. An async block has no name, so box it there, or put it into
//! an inline tree that the named one takes as a subtree.
//!
//! ```
//! # use bt_core::prelude::*;
//! use core::{cell::Cell, pin::{Pin, pin}};
//!
//! let (driver, slot) = (&Cell::new(0), pin!(None));
//! let mut tree = tree! { future(move |_| async move { driver.set(7) }, halt = |_| (), storage = slot) };
//! assert_eq!((tree.tick(&mut ()), driver.get()), (Status::Success, 7));
//!
//! tree! {
//!     struct Ask;
//!     context = u32;
//!     future::<Pin<Box<dyn Future<Output = u32>>>>(|_| Box::pin(async { 42 }), halt = |_| (), done = |r, answer| *r = answer)
//! }
//! assert_eq!(Ask::new().tick(&mut 0), Status::Success);
//! ```

use core::task::{Context, Poll, Waker};

use bt_macros::tick_path;

use crate::protocol::Answer::{Failure, Running};
use crate::protocol::{Answer, Archive, Cut, Entry, Env, Forget, Link, Logic, Memory, Takes, Variables, Writes, tell};
use crate::state::{Debt, Slot};

#[doc(hidden)]
pub struct Node<Make, S, Halt, Done> {
    make: Make,
    slot: S,
    halt: Halt,
    done: Done,
    /// Outlives the future, whose drop may panic.
    debt: Debt,
}

#[tick_path]
impl<Make, S: Slot, Halt, Done> Node<Make, S, Halt, Done> {
    pub const fn new(make: Make, slot: S, halt: Halt, done: Done) -> Self {
        Self { make, slot, halt, done, debt: Debt::None }
    }

    fn drop_future(&mut self) {
        if let Some(mut slot) = self.slot.get() {
            slot.set(None);
        }
    }
}

#[tick_path]
impl<C, L, Make, S, Halt, Done> Logic<C, L, ()> for Node<Make, S, Halt, Done>
where
    Make: Writes<C, L, S::Future>,
    S: Slot,
    Halt: Writes<C, L, ()>,
    Done: Takes<C, L, <S::Future as Future>::Output, bool>,
{
    fn tick<E: Entry, To: Link>(&mut self, (): &mut (), _: E, context: &mut C, env: &mut Env<L, To>) -> Answer {
        if self.debt.needs_start::<E>() {
            if self.debt.pays_inherited::<E>() {
                self.halt.write(context, env.locals);
            }
            self.debt = Debt::Started;
            let future = self.make.write(context, env.locals);
            self.slot.put(future);
        } else if env.link.passes_over_future() {
            tell!(env, Needs(Now));
            return Running;
        }
        let Some(future) = self.slot.get().and_then(Option::as_pin_mut) else { return Failure };
        let waker = env.link.waker().unwrap_or(Waker::noop());
        let Poll::Ready(output) = future.poll(&mut Context::from_waker(waker)) else { return Running };
        self.drop_future();
        let succeeded = self.done.take(context, output, env.locals);
        self.debt = Debt::None;
        Answer::success_if(succeeded)
    }

    /// With no context the debt is being given up during a panic, when a drop that panicked too would abort. The future then goes later.
    fn end(&mut self, (): &mut (), _: Cut, context: Option<&mut C>, locals: &mut L, _: impl Link) {
        if self.debt.is_owed() && context.is_some() {
            self.drop_future();
        }
        if self.debt.pays()
            && let Some(context) = context
        {
            self.halt.write(context, locals);
        }
    }

    fn transfer(&mut self, (): &mut (), _: Option<&mut C>, _: &mut L, archive: &mut Archive<'_>) {
        self.debt.restore(archive, false);
    }
}

#[tick_path]
impl<Make, S: Slot, Halt, Done> Memory for Node<Make, S, Halt, Done> {
    const ENDS: bool = true;
    const KEEPS: Forget = Forget::VALUES;

    fn owes_end(&self) -> bool {
        self.debt.is_owed()
    }

    fn forget(&mut self, _: &mut impl Variables) {
        self.drop_future();
    }
}
