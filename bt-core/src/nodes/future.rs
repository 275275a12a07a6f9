//! Leaf: makes a future at each start and polls it once a tick. Needs the feature `alloc`.
//!
//! A halt drops the future, within the tick, and then calls the mandatory `halt`. The output is `()`
//! or a `bool`, or goes to `done = |r, output| ..`, which returns one of those.
//!
//! The future cannot borrow the context: copy what it needs first, as below. It lives in one box,
//! which is allocated at the first start and reused. No executor is involved and wakes are ignored,
//! since every tick polls; tokio's timers and sockets need the tick to happen inside their runtime.
//! The tree is `Send` if the future is, but not `Clone`.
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
use core::task::{Context, Poll, Waker};

use crate::engine::Writes;
use crate::{Action, Status};

#[doc(hidden)]
pub type Logic<A> = super::action::Logic<A>;

#[doc(hidden)]
pub struct Polled<Make, F, Halt, Done> {
    make: Make,
    slot: Option<Pin<Box<Option<F>>>>,
    halt: Halt,
    done: Done,
}

impl<Make, F, Halt, Done> Polled<Make, F, Halt, Done> {
    #[inline(always)]
    pub fn new<C>(make: Make, _: PhantomData<F>, halt: Halt, done: Done) -> Self
    where
        F: Future,
        Done: FnMut(&mut C, F::Output) -> bool,
    {
        Self { make, slot: None, halt, done }
    }

    fn drop_future(&mut self) {
        if let Some(slot) = &mut self.slot {
            slot.set(None);
        }
    }
}

impl<C, Make, F, Halt, Done> Action<C> for Polled<Make, F, Halt, Done>
where
    Make: FnMut(&mut C) -> F,
    F: Future,
    Halt: Writes<C, ()>,
    Done: FnMut(&mut C, F::Output) -> bool,
{
    fn start(&mut self, context: &mut C) {
        let future = (self.make)(context);
        self.slot.get_or_insert_with(|| Box::pin(None)).set(Some(future));
    }

    fn tick(&mut self, context: &mut C) -> Status {
        let Some(future) = self.slot.as_mut().and_then(|slot| slot.as_mut().as_pin_mut()) else {
            return Status::Failure;
        };
        match future.poll(&mut Context::from_waker(Waker::noop())) {
            Poll::Pending => Status::Running,
            Poll::Ready(output) => {
                self.drop_future();
                (self.done)(context, output).into()
            }
        }
    }

    fn halt(&mut self, context: &mut C) {
        self.drop_future();
        self.halt.write(context);
    }
}

/// Carries the future's type to the code that checks `done`.
#[doc(hidden)]
pub fn future_of<C, F: Future>(_: &impl FnMut(&mut C) -> F) -> PhantomData<F> {
    PhantomData
}

/// Tells rustc the type of `done`'s second parameter before it checks the body.
#[doc(hidden)]
pub fn taking_output<C, F: Future, Done: FnMut(&mut C, F::Output) -> bool>(_: PhantomData<F>, done: Done) -> Done {
    done
}
