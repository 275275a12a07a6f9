use core::time::Duration;

/// The time, as the context knows it. Only trees with a time node need it.
///
/// Timers compare two readings, so the origin is free. When a reading is earlier than a timer's
/// start, that timer starts over.
///
/// A hardware counter that wraps needs widening. This works if `update` runs at least once a wrap:
///
/// ```
/// use bt_core::Clock;
/// use core::time::Duration;
///
/// struct Uptime { last: u32, millis: u64 }
///
/// impl Uptime {
///     fn update(&mut self, counter: u32) {
///         self.millis += u64::from(counter.wrapping_sub(self.last));
///         self.last = counter;
///     }
/// }
///
/// impl Clock for Uptime {
///     fn now(&self) -> Duration {
///         Duration::from_millis(self.millis)
///     }
/// }
///
/// let mut uptime = Uptime { last: u32::MAX - 4, millis: 0 };
/// uptime.update(5);
/// assert_eq!(uptime.now(), Duration::from_millis(10));
/// ```
#[diagnostic::on_unimplemented(note = "time nodes read the time from the context: implement `Clock` for it")]
pub trait Clock {
    /// The time since any fixed origin.
    fn now(&self) -> Duration;
}

/// A time that you set yourself, as in a simulation.
impl Clock for Duration {
    #[inline]
    fn now(&self) -> Duration {
        *self
    }
}

macro_rules! forward_clock {
    ($pointer:ty) => {
        impl<T: Clock + ?Sized> Clock for $pointer {
            #[inline]
            fn now(&self) -> Duration {
                (**self).now()
            }
        }
    };
}

forward_clock!(&T);
forward_clock!(&mut T);
#[cfg(feature = "alloc")]
forward_clock!(alloc::boxed::Box<T>);

/// The operating system's monotonic clock, counted from this value's creation.
///
/// Keep one in the context and forward [`Clock::now`] to it.
#[cfg(feature = "std")]
#[derive(Clone, Copy, Debug)]
pub struct MonotonicClock {
    origin: std::time::Instant,
}

#[cfg(feature = "std")]
impl MonotonicClock {
    /// A clock that reads zero now.
    #[must_use]
    pub fn new() -> Self {
        Self { origin: std::time::Instant::now() }
    }
}

#[cfg(feature = "std")]
impl Default for MonotonicClock {
    fn default() -> Self {
        Self::new()
    }
}

#[cfg(feature = "std")]
impl Clock for MonotonicClock {
    fn now(&self) -> Duration {
        self.origin.elapsed()
    }
}
