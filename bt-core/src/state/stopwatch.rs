use core::time::Duration;

use bt_macros::tick_path;

use super::mark::{Mark, Origin};
use super::span::{Span, excess};
use super::{Current, Setting};
use crate::archive::Archive;
use crate::protocol::{Entry, Env, Link, Time, tell};

/// Measures one configured span of time. While that has not passed, it asks to be woken when it will have.
#[derive(Clone)]
pub(crate) struct Stopwatch<D> {
    since: Mark,
    span: D,
}

#[tick_path]
impl<D> Stopwatch<D> {
    pub(crate) const fn new(span: D) -> Self {
        Self { since: Mark::ZERO, span }
    }

    /// Reads the span again, if it is a closure.
    pub(crate) fn refresh<C, L>(&mut self, context: &mut C, env: &mut Env<L, impl Link>)
    where
        D: Setting<C, L>,
    {
        self.span.refresh(context, env.locals);
    }

    pub(crate) fn restart<C, L: Time<C>>(&mut self, context: &C, env: &mut Env<L, impl Link>) {
        self.since = Mark::at(env.now(context));
    }

    /// Whether the span has passed since this run of the node began.
    pub(crate) fn has_passed_in_run<C, L: Time<C>>(
        &mut self,
        entry: Entry,
        context: &mut C,
        env: &mut Env<L, impl Link>,
    ) -> bool
    where
        D: Setting<C, L, Value = Duration>,
    {
        if entry.resumes() {
            return self.read(env.pickup.was_suspended(), context, env);
        }
        self.refresh(context, env);
        self.restart(context, env);
        // A second reading of a live clock would make the first tick's answer a matter of luck.
        let has_passed = self.span.get().is_zero();
        if !has_passed {
            tell!(env, Waits(self.span.get(), env.locals.keeps_real_time(context)));
        }
        has_passed
    }

    pub(crate) fn has_passed<C, L: Time<C>>(&mut self, context: &C, env: &mut Env<L, impl Link>) -> bool
    where
        D: Setting<C, L, Value = Duration>,
    {
        self.read(true, context, env)
    }

    fn read<C, L: Time<C>>(&mut self, may_be_stopped: bool, context: &C, env: &mut Env<L, impl Link>) -> bool
    where
        D: Setting<C, L, Value = Duration>,
    {
        let (now, span) = (Span::of(env.now(context)), Span::of(self.span.get()));
        let elapsed = self.since.elapsed(now, may_be_stopped);
        let has_passed = !elapsed.is_before(span);
        if !has_passed {
            tell!(env, Waits(excess(span.as_duration(), elapsed.as_duration()), env.locals.keeps_real_time(context)));
        }
        has_passed
    }
}

/// The kinds of [`Origin`] in a snapshot.
const ELAPSED: u8 = 0;
const READING: u8 = 1;
const LEAD: u8 = 2;

impl<D: Current<Value = Duration>> Stopwatch<D> {
    /// It goes on at the next reading.
    pub(crate) fn stop(&mut self, now: Duration) {
        self.since = Mark::of(Origin::Stopped(self.since.origin().elapsed(now)));
    }

    pub(crate) fn start_at(&mut self, now: Duration) {
        self.since = Mark::at(now);
    }

    /// Like a tick's reading, it makes a timer go on that was stopped, or whose clock has stepped back.
    pub(crate) fn has_passed_at(&mut self, now: Duration) -> bool {
        !self.since.elapsed(Span::of(now), true).is_before(Span::of(self.span.get()))
    }

    pub(crate) fn run_out(&mut self) {
        self.since = Mark::of(Origin::Stopped(self.span.get()));
    }

    /// False if that takes a clock, and there is none.
    pub(crate) fn has_run_out(&self, now: Option<Duration>) -> bool {
        self.elapsed(now).is_some_and(|elapsed| elapsed >= self.span.get())
    }

    fn elapsed(&self, now: Option<Duration>) -> Option<Duration> {
        match self.since.origin() {
            Origin::Stopped(elapsed) => Some(elapsed),
            origin => now.map(|now| origin.elapsed(now)),
        }
    }

    /// For a timer that is not counting.
    pub(crate) fn transfer_span(&mut self, archive: &mut Archive<'_>) {
        self.span.transfer(archive);
    }

    pub(crate) fn is_counting(&self) -> bool {
        !matches!(self.since.origin(), Origin::Stopped(_))
    }

    /// For a timer that stands still while its node is suspended.
    pub(crate) fn transfer_in_run(&mut self, archive: &mut Archive<'_>) {
        self.transfer(archive, archive.carries_on());
    }

    /// If the clock is out of reach, all that can be saved is its reading.
    pub(crate) fn transfer(&mut self, archive: &mut Archive<'_>, keeps_counting: bool) {
        let saved_span = self.span.transfer(archive);
        let (kind, time) = match (self.elapsed(archive.now), self.since.origin()) {
            (Some(time), _) | (None, Origin::Stopped(time)) => (ELAPSED, time),
            (None, Origin::At(time)) => (READING, time),
            (None, Origin::Before(time)) => (LEAD, time),
        };
        let (kind, time) = (archive.exchange(kind), archive.exchange(time));
        if !archive.restores() {
            return;
        }
        archive.require(kind <= LEAD);
        let span = self.span.get();
        let elapsed = if span == saved_span { time } else { excess(span, excess(saved_span, time)) };
        self.since = Mark::of(match (kind, archive.now) {
            (READING, _) => Origin::At(time),
            (LEAD, _) => Origin::Before(time),
            (_, Some(now)) if keeps_counting => Origin::counting(elapsed, now),
            _ => Origin::Stopped(elapsed),
        });
    }
}
