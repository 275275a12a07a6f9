//! What a timer counts from.

use core::time::Duration;

use bt_macros::tick_path;

use super::span::{Span, excess, sum};

/// After a suspension or a restore, a timer may have begun before its clock's origin.
#[derive(Clone, Copy)]
pub(crate) enum Origin {
    /// It began at this reading.
    At(Duration),
    /// It began this long before the clock read zero.
    Before(Duration),
    /// It has counted this much, and goes on at the next reading.
    Stopped(Duration),
}

impl Origin {
    pub(crate) fn counting(elapsed: Duration, now: Duration) -> Self {
        if now < elapsed { Self::Before(excess(elapsed, now)) } else { Self::At(excess(now, elapsed)) }
    }

    pub(crate) fn elapsed(self, now: Duration) -> Duration {
        match self {
            Self::At(since) => excess(now, since),
            Self::Before(lead) => sum(now, lead),
            Self::Stopped(elapsed) => elapsed,
        }
    }
}

/// An [`Origin`] in the room of one reading. The rare kinds pass for readings in the far future, so a tick meets them on the
/// path for a clock that has stepped back, and pays nothing for them.
#[derive(Clone, Copy)]
pub(crate) struct Mark(Span);

/// No count of nanoseconds reaches these bits.
const BEFORE: u32 = 1 << 30;
const STOPPED: u32 = 1 << 31;

/// More than any clock reads.
const MOST_SECONDS: u64 = u64::MAX / 4;

#[tick_path]
impl Mark {
    pub(crate) const ZERO: Self = Self(Span::ZERO);

    pub(crate) fn at(now: Duration) -> Self {
        Self(Span::of(now))
    }

    pub(crate) fn elapsed(&mut self, now: Span) -> Span {
        if let Some(elapsed) = now.since(self.0) {
            return elapsed;
        }
        let elapsed;
        (*self, elapsed) = self.catch_up(now);
        elapsed
    }

    /// A clock that steps back must not leave the timer stuck until it catches up, so that starts it over.
    #[cold]
    #[inline]
    fn catch_up(self, now: Span) -> (Self, Span) {
        let now = now.as_duration();
        let elapsed = self.origin().elapsed(now);
        (Self::of(Origin::counting(elapsed, now)), Span::of(elapsed))
    }

    #[inline]
    pub(crate) fn of(origin: Origin) -> Self {
        let (time, kind) = match origin {
            Origin::At(now) => return Self::at(now),
            Origin::Before(time) => (time, BEFORE),
            Origin::Stopped(time) => (time, STOPPED),
        };
        Self(Span { seconds: !time.as_secs().min(MOST_SECONDS), nanos: time.subsec_nanos() | kind })
    }

    #[inline]
    pub(crate) fn origin(self) -> Origin {
        let Span { seconds, nanos } = self.0;
        let time = Span { seconds: !seconds, nanos: nanos & !(BEFORE | STOPPED) }.as_duration();
        match nanos & (BEFORE | STOPPED) {
            0 => Origin::At(self.0.as_duration()),
            BEFORE => Origin::Before(time),
            _ => Origin::Stopped(time),
        }
    }
}
