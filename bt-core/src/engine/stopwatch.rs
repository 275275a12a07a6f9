use core::time::Duration;

use super::{Entry, Setting};
use crate::Clock;

/// Measures one configured span of time on the context's clock.
#[derive(Clone)]
pub(crate) struct Stopwatch<D> {
    since: Duration,
    span: D,
}

impl<D> Stopwatch<D> {
    #[inline(always)]
    pub(crate) fn new(span: D) -> Self {
        Self { since: Duration::ZERO, span }
    }

    /// Reads the span again, if it is a closure.
    #[inline(always)]
    pub(crate) fn refresh<C>(&mut self, context: &C)
    where
        D: Setting<C>,
    {
        self.span.refresh(context);
    }

    #[inline(always)]
    pub(crate) fn restart(&mut self, clock: &impl Clock) {
        self.since = clock.now();
    }

    /// Whether the span has passed since this run of the node began.
    #[inline(always)]
    pub(crate) fn has_passed_in_run<C: Clock>(&mut self, entry: Entry, context: &C) -> bool
    where
        D: Setting<C, Value = Duration>,
    {
        if entry.resumes() {
            return self.has_passed(context);
        }
        self.refresh(context);
        self.restart(context);
        // A second reading of a live clock would make the first tick's answer a matter of luck.
        self.span.get().is_zero()
    }

    #[inline]
    pub(crate) fn has_passed<C: Clock>(&mut self, clock: &C) -> bool
    where
        D: Setting<C, Value = Duration>,
    {
        let now = clock.now();
        // A clock that steps back must not leave the timer stuck until it catches up.
        if now < self.since {
            self.since = now;
        }
        // By parts: subtracting `Duration`s would link a panic, and nanoseconds need 128-bit arithmetic.
        let (nanos, borrows) = now.subsec_nanos().overflowing_sub(self.since.subsec_nanos());
        let seconds = now.as_secs().wrapping_sub(self.since.as_secs()).wrapping_sub(borrows.into());
        let nanos = if borrows { nanos.wrapping_add(1_000_000_000) } else { nanos };
        (seconds, nanos) >= (self.span.get().as_secs(), self.span.get().subsec_nanos())
    }
}
