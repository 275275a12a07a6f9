use core::time::Duration;

use bt_macros::tick_path;

use super::Setting;
use crate::protocol::{Entry, Env, Time, Wake};

/// Measures one configured span of time. While that has not passed, it asks to be woken when it will have.
#[derive(Clone)]
pub(crate) struct Stopwatch<D> {
    since: Duration,
    span: D,
}

#[tick_path]
impl<D> Stopwatch<D> {
    pub(crate) fn new(span: D) -> Self {
        Self { since: Duration::ZERO, span }
    }

    /// Reads the span again, if it is a closure.
    pub(crate) fn refresh<C, L>(&mut self, context: &C, env: &mut impl Env<C, L>)
    where
        D: Setting<C, L>,
    {
        self.span.refresh(context, env.locals());
    }

    pub(crate) fn restart<C, L: Time<C>>(&mut self, context: &C, env: &mut impl Env<C, L>) {
        self.since = env.now(context);
    }

    /// Whether the span has passed since this run of the node began.
    pub(crate) fn has_passed_in_run<C, L: Time<C>>(
        &mut self,
        entry: Entry,
        context: &C,
        env: &mut impl Env<C, L>,
    ) -> bool
    where
        D: Setting<C, L, Value = Duration>,
    {
        if entry.resumes() {
            return self.has_passed(context, env);
        }
        self.refresh(context, env);
        self.restart(context, env);
        // A second reading of a live clock would make the first tick's answer a matter of luck.
        let has_passed = self.span.get().is_zero();
        if !has_passed {
            env.wake(|| Wake::After(self.span.get()));
        }
        has_passed
    }

    pub(crate) fn has_passed<C, L: Time<C>>(&mut self, context: &C, env: &mut impl Env<C, L>) -> bool
    where
        D: Setting<C, L, Value = Duration>,
    {
        let (now, span) = (env.now(context), self.span.get());
        let elapsed = difference(parts(now), parts(self.since)).unwrap_or_else(|| {
            // A clock that steps back must not leave the timer stuck until it catches up.
            self.since = now;
            (0, 0)
        });
        let has_passed = elapsed >= parts(span);
        if !has_passed {
            env.wake(|| {
                let (seconds, nanos) = difference(parts(span), elapsed).unwrap_or_default();
                // The remainder changes nothing, but shows that `new` cannot panic.
                Wake::After(Duration::new(seconds, nanos % NANOS_PER_SECOND))
            });
        }
        has_passed
    }
}

const NANOS_PER_SECOND: u32 = 1_000_000_000;

/// Subtracting `Duration`s would link a panic, and nanoseconds need 128-bit arithmetic.
type Parts = (u64, u32);

#[tick_path]
fn parts(duration: Duration) -> Parts {
    (duration.as_secs(), duration.subsec_nanos())
}

#[tick_path]
fn difference(later: Parts, earlier: Parts) -> Option<Parts> {
    let (nanos, borrows) = later.1.overflowing_sub(earlier.1);
    let seconds = later.0.checked_sub(earlier.0)?.checked_sub(borrows.into())?;
    Some((seconds, if borrows { nanos.wrapping_add(NANOS_PER_SECOND) } else { nanos }))
}
