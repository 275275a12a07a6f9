use core::ops::ControlFlow;
use core::time::Duration;
use std::thread;
use std::time::Instant;

use super::Runner;
use crate::observe::Observer;
use crate::{Status, Tree};

/// The tick that [`Runner::run_every`] is about to make.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Beat {
    /// How many ticks came before.
    pub tick: u64,
    /// How far the previous tick ran into this one's time, if it did.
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
    /// How many ticks began late because the one before was too slow.
    pub overruns: u64,
    /// The longest of those overruns.
    pub worst_overrun: Duration,
}

impl<T: Tree<C>, C, O: Observer> Runner<T, C, O> {
    /// Ticks once a `period`, sleeping between, until the tree finishes or `before_tick` breaks. A
    /// break halts the tree. Needs the feature `std`.
    ///
    /// Ticks are due at whole periods from the first, so they do not drift. After an overrun the next
    /// tick comes at once, and any others that were missed are skipped. A zero period never sleeps.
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
        let origin = Instant::now();
        let mut schedule = Schedule { period, due: Duration::ZERO };
        let mut report = RunReport { status: None, ticks: 0, overruns: 0, worst_overrun: Duration::ZERO };
        let mut overrun = None;
        while before_tick(&mut self.context, Beat { tick: report.ticks, overrun }).is_continue() {
            let status = self.tick();
            report.ticks += 1;
            if !status.is_running() {
                return RunReport { status: Some(status), ..report };
            }
            overrun = schedule.advance(origin.elapsed());
            report.overruns += u64::from(overrun.is_some());
            report.worst_overrun = report.worst_overrun.max(overrun.unwrap_or_default());
            thread::sleep(schedule.due.saturating_sub(origin.elapsed()));
        }
        self.halt();
        report
    }
}

/// Times are counted from the first tick.
struct Schedule {
    period: Duration,
    due: Duration,
}

impl Schedule {
    /// Moves on to the next tick, and says by how much it is late already.
    fn advance(&mut self, now: Duration) -> Option<Duration> {
        self.due = self.due.saturating_add(self.period);
        if now <= self.due || self.period.is_zero() {
            return None;
        }
        let overrun = now.saturating_sub(self.due);
        let into_period = u64::try_from(overrun.as_nanos() % self.period.as_nanos()).unwrap_or(u64::MAX);
        self.due = now.saturating_sub(Duration::from_nanos(into_period));
        Some(overrun)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn after_ticks_ending_at(period: Duration, ends: &[u64]) -> std::vec::Vec<(u128, Option<u128>)> {
        let mut schedule = Schedule { period, due: Duration::ZERO };
        let advance = |&end| {
            let overrun = schedule.advance(Duration::from_millis(end));
            (schedule.due.as_millis(), overrun.map(|overrun| overrun.as_millis()))
        };
        ends.iter().map(advance).collect()
    }

    #[test]
    fn uneven_ticks_do_not_move_the_grid() {
        assert_eq!(
            after_ticks_ending_at(Duration::from_millis(10), &[3, 19, 30]),
            [(10, None), (20, None), (30, None)]
        );
    }

    #[test]
    fn an_overrun_skips_what_was_missed_and_returns_to_the_grid() {
        assert_eq!(after_ticks_ending_at(Duration::from_millis(10), &[37, 38]), [(30, Some(27)), (40, None)]);
    }

    #[test]
    fn extreme_periods_never_overrun() {
        assert_eq!(after_ticks_ending_at(Duration::ZERO, &[5]), [(0, None)]);
        assert_eq!(after_ticks_ending_at(Duration::MAX, &[5, 6])[1], (Duration::MAX.as_millis(), None));
    }
}
