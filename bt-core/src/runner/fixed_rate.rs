use core::ops::ControlFlow;
use core::time::Duration;
use std::thread;
use std::time::Instant;

use super::owner::{Looping, Runner};
use super::schedule::Schedule;
use crate::model::Status;
use crate::traits::Observer;
use crate::tree::Tree;

/// The tick that [`Runner::run_every`] is about to make.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Beat {
    /// How many ticks came before.
    pub tick: u64,
    /// How late this tick is, if the previous one ran into its time or the process overslept.
    pub overrun: Option<Duration>,
}

/// How [`Runner::run_every`] went.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct RunReport {
    /// The tree's result, or `None` if it was stopped.
    pub status: Option<Status>,
    /// How many ticks there were.
    pub ticks: u64,
    /// How many ticks began late.
    pub overruns: u64,
    /// The longest of those overruns.
    pub worst_overrun: Duration,
}

impl<T: Tree<C>, C, O: Observer> Runner<T, C, O> {
    /// Ticks once a `period`, sleeping between, until the tree finishes or `before_tick` breaks. A
    /// break halts the tree, and so does a panic. Needs the feature `std`.
    ///
    /// Ticks are due at whole periods from the first, so they do not drift. A tick is late if the one
    /// before was too slow, or if the process overslept by more than half a period (at least 1 ms, at most
    /// a period). It then comes at once, and no burst follows: ticks that were missed, or are due within
    /// half a period, are skipped. A zero period never sleeps.
    ///
    /// ```
    /// use bt_core::{Runner, prelude::*};
    /// use std::{ops::ControlFlow, time::Duration};
    ///
    /// let mut runner = Runner::new(tree! { always_running }, ());
    /// let report = runner.run_every(Duration::from_millis(2), |_context, beat| {
    ///     // Read the sensors into the context here.
    ///     if beat.tick < 5 { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    /// });
    /// assert_eq!((report.status, report.ticks), (None, 5));
    /// ```
    pub fn run_every(
        &mut self,
        period: Duration,
        mut before_tick: impl FnMut(&mut C, Beat) -> ControlFlow<()>,
    ) -> RunReport {
        self.run_every_observed(period, |context, _, beat| before_tick(context, beat))
    }

    /// [`run_every`](Self::run_every), whose callback also gets the observer: to give it the time, a value or a note, or to
    /// ask it about the tick before.
    pub fn run_every_observed(
        &mut self,
        period: Duration,
        before_tick: impl FnMut(&mut C, &mut O, Beat) -> ControlFlow<()>,
    ) -> RunReport {
        let mut looping = Looping { runner: self, has_ended: false };
        let report = looping.runner.tick_every(period, before_tick);
        looping.has_ended = true;
        report
    }

    fn tick_every(
        &mut self,
        period: Duration,
        mut before_tick: impl FnMut(&mut C, &mut O, Beat) -> ControlFlow<()>,
    ) -> RunReport {
        let origin = Instant::now();
        let mut schedule = Schedule::new(period);
        let mut report = RunReport { status: None, ticks: 0, overruns: 0, worst_overrun: Duration::ZERO };
        let mut overrun = None;
        while before_tick(&mut self.context, &mut self.observer, Beat { tick: report.ticks, overrun }).is_continue() {
            let status = self.tick();
            report.ticks += 1;
            if !status.is_running() {
                return RunReport { status: Some(status), ..report };
            }
            thread::sleep(schedule.advance(origin.elapsed()));
            overrun = schedule.wake(origin.elapsed());
            report.overruns += u64::from(overrun.is_some());
            report.worst_overrun = report.worst_overrun.max(overrun.unwrap_or_default());
        }
        self.halt();
        report
    }
}
