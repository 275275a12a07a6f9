use core::time::Duration;

use bt_macros::tick_path;

const NANOS_PER_SECOND: u32 = 1_000_000_000;

/// A `Duration` for a timer. Subtracting the real thing would link a panic, and storing it would bring four bytes of
/// padding, and more into each node above.
#[derive(Clone, Copy)]
#[repr(C, packed(4))]
pub(crate) struct Span {
    pub(super) seconds: u64,
    pub(super) nanos: u32,
}

/// `Duration::saturating_sub`, with no panic to link.
#[inline]
pub(super) fn excess(duration: Duration, over: Duration) -> Duration {
    Span::of(duration).since(Span::of(over)).unwrap_or(Span::ZERO).as_duration()
}

/// `Duration::saturating_add`, likewise.
#[inline]
pub(super) fn sum(one: Duration, other: Duration) -> Duration {
    excess(Duration::MAX, excess(excess(Duration::MAX, one), other))
}

#[tick_path]
impl Span {
    pub(crate) const ZERO: Self = Self { seconds: 0, nanos: 0 };

    pub(crate) fn of(duration: Duration) -> Self {
        Self { seconds: duration.as_secs(), nanos: duration.subsec_nanos() }
    }

    pub(crate) fn as_duration(self) -> Duration {
        // The remainder changes nothing, but shows that `new` cannot panic.
        Duration::new(self.seconds, self.nanos % NANOS_PER_SECOND)
    }

    pub(crate) fn is_before(self, other: Self) -> bool {
        self.as_one_number() < other.as_one_number()
    }

    /// `None` if `earlier` is not.
    pub(crate) fn since(self, earlier: Self) -> Option<Self> {
        if self.is_before(earlier) { None } else { Some(self.wrapping_since(earlier)) }
    }

    /// One subtraction with a borrow does for both parts.
    #[expect(clippy::cast_possible_truncation, reason = "it splits the parts again")]
    pub(super) fn wrapping_since(self, earlier: Self) -> Self {
        let difference = self.as_one_number().wrapping_sub(earlier.as_one_number());
        let (seconds, nanos) = ((difference >> u64::BITS) as u64, difference as u32);
        Self { seconds, nanos: if nanos < NANOS_PER_SECOND { nanos } else { nanos.wrapping_add(NANOS_PER_SECOND) } }
    }

    #[expect(clippy::cast_lossless, reason = "without optimization, `from` is a call")]
    fn as_one_number(self) -> u128 {
        (self.seconds as u128) << u64::BITS | self.nanos as u128
    }
}
