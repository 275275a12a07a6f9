use core::time::Duration;

use bt_macros::tick_path;

use super::Setting;
use super::span::Span;
use crate::protocol::{Entry, Env, Link, Time, Wake};

/// Measures one configured span of time. While that has not passed, it asks to be woken when it will have.
#[derive(Clone)]
pub(crate) struct Stopwatch<D> {
    since: Span,
    span: D,
}

#[tick_path]
impl<D> Stopwatch<D> {
    pub(crate) fn new(span: D) -> Self {
        Self { since: Span::ZERO, span }
    }

    /// Reads the span again, if it is a closure.
    pub(crate) fn refresh<C, L>(&mut self, context: &C, env: &mut Env<L, impl Link>)
    where
        D: Setting<C, L>,
    {
        self.span.refresh(context, env.locals);
    }

    pub(crate) fn restart<C, L: Time<C>>(&mut self, context: &C, env: &mut Env<L, impl Link>) {
        self.since = Span::of(env.now(context));
    }

    /// Whether the span has passed since this run of the node began.
    pub(crate) fn has_passed_in_run<C, L: Time<C>>(
        &mut self,
        entry: Entry,
        context: &C,
        env: &mut Env<L, impl Link>,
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

    pub(crate) fn has_passed<C, L: Time<C>>(&mut self, context: &C, env: &mut Env<L, impl Link>) -> bool
    where
        D: Setting<C, L, Value = Duration>,
    {
        let (now, span) = (Span::of(env.now(context)), Span::of(self.span.get()));
        let elapsed = if let Some(elapsed) = now.since(self.since) {
            elapsed
        } else {
            // A clock that steps back must not leave the timer stuck until it catches up.
            self.since = now;
            Span::ZERO
        };
        let has_passed = !elapsed.is_before(span);
        if !has_passed {
            env.wake(|| Wake::After(span.since(elapsed).unwrap_or(Span::ZERO).as_duration()));
        }
        has_passed
    }
}
