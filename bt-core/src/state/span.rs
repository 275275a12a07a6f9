use core::time::Duration;

use bt_macros::tick_path;

const NANOS_PER_SECOND: u32 = 1_000_000_000;

/// A `Duration` for a timer. Subtracting the real thing would link a panic, and storing it would bring four bytes of
/// padding, and more into each node above.
#[derive(Clone, Copy)]
#[repr(C, packed(4))]
pub(crate) struct Span {
    seconds: u64,
    nanos: u32,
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
        if self.seconds == other.seconds { self.nanos < other.nanos } else { self.seconds < other.seconds }
    }

    /// `earlier` must not come after it.
    pub(crate) fn minus(self, earlier: Self) -> Self {
        let (seconds, nanos) = (self.seconds.wrapping_sub(earlier.seconds), self.nanos.wrapping_sub(earlier.nanos));
        if self.nanos < earlier.nanos {
            Self { seconds: seconds.wrapping_sub(1), nanos: nanos.wrapping_add(NANOS_PER_SECOND) }
        } else {
            Self { seconds, nanos }
        }
    }
}
