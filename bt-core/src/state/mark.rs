//! What a timer counts from.

use core::time::Duration;

use bt_macros::tick_path;

use super::span::{Span, excess, sum};
use crate::protocol::is_rarely;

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

/// An [`Origin`], packed into one `Span`. `Before` and `Stopped` are stored as times in the far future. So the test for a clock that
/// has stepped back catches them too, and an ordinary tick needs no further test.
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

    /// Stopped before it has counted anything, and its node is yet to read its duration.
    pub(crate) const FRESH: Self = Self(Span { seconds: !0, nanos: BEFORE | STOPPED });

    pub(crate) fn at(now: Duration) -> Self {
        Self(Span::of(now))
    }

    /// A clock that steps back must not leave the timer stuck until it catches up, so that starts it over.
    pub(crate) fn elapsed(&mut self, now: Span, may_be_stopped: bool) -> Span {
        if !is_rarely(now.is_before(self.0)) {
            return now.wrapping_since(self.0);
        }
        if may_be_stopped && self.is_stopped() {
            let (seconds, nanos) = self.go_on(now.seconds, now.nanos);
            return Span { seconds, nanos };
        }
        if self.0.nanos & BEFORE == 0 {
            self.0 = now;
        }
        now.wrapping_since(self.without_kind())
    }

    pub(crate) fn is_fresh(self) -> bool {
        self.0.nanos == Self::FRESH.0.nanos
    }

    pub(crate) fn is_stopped(self) -> bool {
        self.0.nanos & STOPPED != 0
    }

    /// It goes on at the next reading.
    #[inline(never)]
    pub(crate) fn stop(&mut self, now: Duration) {
        if !self.is_stopped() {
            *self = Self::stopped(self.elapsed(Span::of(now), false));
        }
    }

    fn stopped(counted: Span) -> Self {
        Self(Span { seconds: !counted.seconds.min(MOST_SECONDS), nanos: counted.nanos | STOPPED })
    }

    /// The parts of a span travel in registers, as the whole would not.
    #[cold]
    #[inline]
    fn go_on(&mut self, seconds: u64, nanos: u32) -> (u64, u32) {
        let (now, elapsed) = (Span { seconds, nanos }, self.counted());
        self.0 = now.wrapping_since(elapsed);
        self.0.nanos |= if now.is_before(elapsed) { BEFORE } else { 0 };
        (elapsed.seconds, elapsed.nanos)
    }

    fn without_kind(self) -> Span {
        Span { nanos: self.0.nanos & !(BEFORE | STOPPED), ..self.0 }
    }

    /// Of a timer that is stopped.
    fn counted(self) -> Span {
        Span { seconds: !self.0.seconds, ..self.without_kind() }
    }

    #[inline]
    pub(crate) fn of(origin: Origin) -> Self {
        match origin {
            Origin::At(now) => Self::at(now),
            Origin::Before(Duration::ZERO) => Self::ZERO,
            Origin::Before(lead) => {
                let lead = Span { seconds: lead.as_secs().min(MOST_SECONDS), nanos: lead.subsec_nanos() };
                let origin = Span::ZERO.wrapping_since(lead);
                Self(Span { nanos: origin.nanos | BEFORE, ..origin })
            }
            Origin::Stopped(counted) => Self::stopped(Span::of(counted)),
        }
    }

    #[inline]
    pub(crate) fn origin(self) -> Origin {
        match self.0.nanos & (BEFORE | STOPPED) {
            0 => Origin::At(self.0.as_duration()),
            BEFORE => Origin::Before(Span::ZERO.wrapping_since(self.without_kind()).as_duration()),
            _ => Origin::Stopped(self.counted().as_duration()),
        }
    }
}
