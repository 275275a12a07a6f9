use core::time::Duration;

use bt_macros::tick_path;

use super::Setting;
use super::mark::{Mark, Origin};
use super::span::{Span, excess};
use crate::archive::Archive;
use crate::protocol::{Cut, Entry, Env, Link, Time, tell};

/// Measures the span of time that the setting `D` gives. While that has not passed, it asks to be woken when it will have.
#[derive(Clone)]
pub(crate) struct Stopwatch<D> {
    since: Mark,
    pub(crate) span: D,
}

/// The kinds of [`Origin`] in a snapshot.
const ELAPSED: u8 = 0;
const READING: u8 = 1;
const LEAD: u8 = 2;

#[tick_path]
impl<D> Stopwatch<D> {
    pub(crate) const fn new(span: D) -> Self {
        Self { since: Mark::ZERO, span }
    }

    pub(crate) fn start_at(&mut self, now: Duration) {
        self.since = Mark::at(now);
    }

    /// Whether the span has passed since this run of the node began.
    pub(crate) fn has_passed_in_run<C, L: Time<C>, E: Entry, To: Link>(
        &mut self,
        _: E,
        context: &mut C,
        env: &mut Env<L, To>,
    ) -> bool
    where
        D: Setting<C, L, Value = Duration>,
    {
        if !E::STARTS {
            return self.has_passed(E::MAY_PICK_UP, context, env);
        }
        self.span.refresh(context, env.locals);
        self.start_at(env.now(context));
        // A second reading of a live clock would make the first tick's answer a matter of luck.
        let has_passed = self.span.get().is_zero();
        tell!(env, Waits(self.span.get(), env.locals.keeps_real_time(context)), if !has_passed);
        has_passed
    }

    /// A timer that a suspension stopped goes on from the present time. Unless it `may_be_stopped`, the code for that is left out.
    pub(crate) fn has_passed<C, L: Time<C>, To: Link>(
        &mut self,
        may_be_stopped: bool,
        context: &C,
        env: &mut Env<L, To>,
    ) -> bool
    where
        D: Setting<C, L, Value = Duration>,
    {
        let (now, span) = (Span::of(env.now(context)), Span::of(self.span.get()));
        let elapsed = self.since.elapsed(now, may_be_stopped);
        let has_passed = !elapsed.is_before(span);
        tell!(env, Waits(excess(span.as_duration(), elapsed.as_duration()), env.locals.keeps_real_time(context)), if !has_passed);
        has_passed
    }

    pub(crate) fn is_counting(&self) -> bool {
        !self.since.is_stopped()
    }

    /// For a timer that stands still while its node is suspended.
    pub(crate) fn stop_if_suspended<C>(&mut self, cut: Cut, context: Option<&mut C>, locals: &impl Time<C>) {
        if cut.keeps_place()
            && let Some(context) = context
        {
            self.since.stop(locals.now(context));
        }
    }

    pub(crate) fn run_out(&mut self, span: Duration) {
        self.since = Mark::of(Origin::Stopped(span));
    }

    /// `None` if that takes a clock, and there is none.
    #[inline]
    pub(crate) fn elapsed(&self, now: Option<Duration>) -> Option<Duration> {
        match self.since.origin() {
            Origin::Stopped(elapsed) => Some(elapsed),
            origin => now.map(|now| origin.elapsed(now)),
        }
    }

    /// `now` is `None` if the clock is out of reach. Then all that can be saved is the reading at which the timer began.
    #[inline]
    pub(crate) fn transfer<C, L>(&mut self, now: Option<Duration>, keeps_counting: bool, archive: &mut Archive<'_>)
    where
        D: Setting<C, L, Value = Duration>,
    {
        let saved_span = self.span.transfer(archive);
        let (kind, time) = match (self.elapsed(now), self.since.origin()) {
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
        self.since = Mark::of(match (kind, now) {
            (READING, _) => Origin::At(time),
            (LEAD, _) => Origin::Before(time),
            (_, Some(now)) if keeps_counting => Origin::counting(elapsed, now),
            _ => Origin::Stopped(elapsed),
        });
    }

    /// For a timer that counts only while its node runs.
    #[inline]
    pub(crate) fn transfer_in_run<C, L: Time<C>>(
        &mut self,
        context: Option<&mut C>,
        locals: &L,
        archive: &mut Archive<'_>,
    ) where
        D: Setting<C, L, Value = Duration>,
    {
        if archive.life.is_in_run() {
            self.transfer(locals.now_for(context, archive), archive.carries_on(), archive);
        }
    }
}
