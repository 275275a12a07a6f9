use core::time::Duration;

/// The time, as the context knows it. Only trees with a time node need it.
///
/// Timers compare two readings, so the origin is free. When a reading is earlier than a timer's
/// start, that timer starts over.
///
/// For a hardware counter that wraps, use a [`CounterClock`](crate::CounterClock).
#[diagnostic::on_unimplemented(note = "time nodes read the time from the context: implement `Clock` for it")]
pub trait Clock {
    /// The time since any fixed origin.
    fn now(&self) -> Duration;

    /// Whether it moves at the pace of real time, and never jumps or stands still. Only then does
    /// [`run_async`](crate::Runner::run_async) sleep until a timer's time is up. With any other clock, such as a simulator's, it ticks
    /// in every period while a timer runs.
    ///
    /// A context that forwards `now` to a `MonotonicClock` can forward this too.
    #[inline]
    fn keeps_real_time(&self) -> bool {
        false
    }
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

            #[inline]
            fn keeps_real_time(&self) -> bool {
                (**self).keeps_real_time()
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
/// Keep one in the context and forward [`Clock`]'s methods to it.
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

    fn keeps_real_time(&self) -> bool {
        true
    }
}
