//! The async loop.

use core::future::poll_fn;
use core::ops::ControlFlow;
use core::pin::pin;
use core::task::{Poll, Waker};
use core::time::Duration;

use super::owner::{Looping, Runner};
use crate::model::{Due, Status};
use crate::traits::Observer;
use crate::tree::{Futures, Tree, tick_scheduled};

/// So many wakes in a row may be the work of one busy future.
const BUSY_WAKES: u32 = 16;

/// How often [`Runner::run_async`] ticks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[must_use]
pub struct Pace {
    period: Duration,
    longest: Option<Duration>,
}

impl Pace {
    /// The pause between ticks, while some node needs every period.
    pub const fn every(period: Duration) -> Self {
        Self { period, longest: None }
    }

    /// Never pauses longer than this, whatever the nodes say.
    pub const fn at_least_every(self, longest: Duration) -> Self {
        Self { longest: Some(longest), ..self }
    }
}

/// Works out each pause between two ticks.
struct Pauses {
    pace: Pace,
    was_cut_short: bool,
}

impl Pauses {
    /// A clock that does not say so may keep real time all the same, so its timer may end a period early. It cannot do that twice
    /// running, or a simulator that is paused just before a deadline would make the loop spin.
    fn next(&mut self, due: Due) -> Option<Duration> {
        let (real, by_the_clock) = (due.real_wait(self.pace.period), due.wait(self.pace.period));
        self.was_cut_short = !self.was_cut_short && by_the_clock < real;
        let wait = if self.was_cut_short { by_the_clock } else { real };
        wait.into_iter().chain(self.pace.longest.map(Due::within_limit)).min()
    }
}

/// tokio lets a task do only so much at a time, so a busy future can use up the share of those after it. Now and then, each
/// future therefore gets a tick in which those before it are passed over.
#[derive(Default)]
struct Turns {
    wakes: u32,
    passed_over: u32,
}

impl Turns {
    fn advance(&mut self, Futures { met, .. }: Futures, was_woken: bool) {
        self.wakes = if was_woken && self.passed_over == 0 { self.wakes.saturating_add(1) } else { 0 };
        let is_taking_turns = self.passed_over > 0 || self.wakes >= BUSY_WAKES;
        self.passed_over = if is_taking_turns && self.passed_over + 1 < met { self.passed_over + 1 } else { 0 };
    }
}

impl<T: Tree<C>, C, O: Observer> Runner<T, C, O> {
    /// Ticks whenever the tree [needs it](crate::wake), until it finishes or `before_tick` breaks. A break halts the tree, and gives `None`.
    ///
    /// It runs on any executor, whose timer is `sleep`, and lets other tasks run between any two ticks. `before_tick` gets the
    /// waker, for whatever else should bring on a tick, such as a request to stop. `sleep` is never asked for more than an hour.
    ///
    /// Dropping the future halts the tree, as when it loses in a `select!` or under a timeout. To await it more than once, pin it.
    pub fn run_async<Sleep: Future>(
        &mut self,
        pace: Pace,
        sleep: impl FnMut(Duration) -> Sleep,
        before_tick: impl FnMut(&mut C, &mut O, &Waker) -> ControlFlow<()>,
    ) -> impl Future<Output = Option<Status>> {
        // It is made out here, so that it also halts for a future that was never polled.
        let looping = Looping { runner: self, has_ended: false };
        async move {
            let mut looping = looping;
            let status = looping.runner.tick_when_needed(pace, sleep, before_tick).await;
            looping.has_ended = true;
            status
        }
    }

    async fn tick_when_needed<Sleep: Future>(
        &mut self,
        pace: Pace,
        mut sleep: impl FnMut(Duration) -> Sleep,
        mut before_tick: impl FnMut(&mut C, &mut O, &Waker) -> ControlFlow<()>,
    ) -> Option<Status> {
        let (mut timer, mut turns, mut pauses) =
            (pin!(None::<Sleep>), Turns::default(), Pauses { pace, was_cut_short: false });
        poll_fn(|task| {
            let is_time = timer.as_mut().as_pin_mut().is_some_and(|timer| timer.poll(task).is_ready());
            timer.set(None);
            if before_tick(&mut self.context, &mut self.observer, task.waker()).is_break() {
                self.halt();
                return Poll::Ready(None);
            }
            let (status, due, futures) =
                tick_scheduled(&mut self.tree, &mut self.context, task.waker(), &mut self.observer, turns.passed_over);
            if !status.is_running() {
                return Poll::Ready(Some(status));
            }
            turns.advance(futures, !is_time);
            let Some(wait) = pauses.next(due) else { return Poll::Pending };
            timer.set((!wait.is_zero()).then(|| sleep(wait)));
            if timer.as_mut().as_pin_mut().is_none_or(|timer| timer.poll(task).is_ready()) {
                timer.set(None);
                task.waker().wake_by_ref();
            }
            Poll::Pending
        })
        .await
    }
}
