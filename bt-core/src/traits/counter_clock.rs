use core::time::Duration;

use super::clock::Clock;

const NANOS_PER_SECOND: u32 = 1_000_000_000;

/// Makes a [`Clock`] of a hardware counter that wraps: one of `BITS` bits, which counts `HERTZ` times a second.
///
/// Call [`update`](Self::update) before each tick, and at least once between two wraps. For a counter that counts down, pass
/// `!reading`.
///
/// ```
/// use bt_core::{Clock, CounterClock};
/// use core::time::Duration;
///
/// let mut uptime = CounterClock::<1000, 32>::new(u32::MAX - 4);
/// uptime.update(5);
/// assert_eq!(uptime.now(), Duration::from_millis(10));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct CounterClock<const HERTZ: u32, const BITS: u32> {
    seconds: u64,
    /// Within the current second.
    counts: u32,
    reading: u32,
}

impl<const HERTZ: u32, const BITS: u32> CounterClock<HERTZ, BITS> {
    /// A clock that reads zero at this reading of the counter.
    #[must_use]
    pub const fn new(reading: u32) -> Self {
        const { assert!(HERTZ > 0 && BITS > 0 && BITS <= 32, "a counter has 1 to 32 bits, and at least 1 Hz") };
        Self { seconds: 0, counts: 0, reading }
    }

    /// Moves on to this reading. Its bits beyond `BITS` are ignored.
    #[inline]
    pub const fn update(&mut self, reading: u32) {
        let passed = reading.wrapping_sub(self.reading) & (u32::MAX >> (32 - BITS));
        // In 32 bits throughout, since a division of 64 costs a small processor much flash.
        let (seconds, counts, to_next_second) = (passed / HERTZ, passed % HERTZ, HERTZ.wrapping_sub(self.counts));
        let carries = counts >= to_next_second;
        self.counts = if carries { counts.wrapping_sub(to_next_second) } else { self.counts.wrapping_add(counts) };
        self.seconds = self.seconds.wrapping_add(seconds as u64).wrapping_add(carries as u64);
        self.reading = reading;
    }
}

impl<const HERTZ: u32, const BITS: u32> Clock for CounterClock<HERTZ, BITS> {
    #[inline]
    #[expect(clippy::cast_possible_truncation, reason = "`counts` is less than `HERTZ`")]
    fn now(&self) -> Duration {
        let nanos = if NANOS_PER_SECOND.is_multiple_of(HERTZ) {
            self.counts.wrapping_mul(NANOS_PER_SECOND / HERTZ)
        } else {
            (u64::from(self.counts).wrapping_mul(NANOS_PER_SECOND.into()) / u64::from(HERTZ)) as u32
        };
        // The remainder changes nothing, but shows that `new` cannot panic.
        Duration::new(self.seconds, nanos % NANOS_PER_SECOND)
    }
}
