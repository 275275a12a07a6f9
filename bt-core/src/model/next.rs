use core::time::Duration;

/// When an action or a guard next needs a tick, unless the tree is woken first.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum Next {
    /// At once.
    Now,
    /// In the next period, as there is no telling when something will change.
    #[default]
    Period,
    /// Within this much real time.
    After(Duration),
    /// Only when it is woken.
    OnWake,
}

/// When a whole tree next needs a tick, unless it is woken first.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[must_use]
pub struct Due {
    needs_period: bool,
    timer: Option<Duration>,
    /// The least time that a timer has left on a clock that does not say that it keeps real time.
    simulated: Option<Duration>,
}

/// Every executor's timer can count this far, also in 32 bits of microseconds.
const LONGEST_SLEEP: Duration = Duration::from_secs(3600);

impl Due {
    pub(crate) const ON_WAKE: Self = Self { needs_period: false, timer: None, simulated: None };

    /// How far the tree's clock may move before the next tick, for a caller that moves it and has this period. Zero is now, and
    /// `None` is until a wake. To sleep, use [`real_wait`](Self::real_wait).
    #[must_use]
    pub fn wait(self, period: Duration) -> Option<Duration> {
        [self.needs_period.then_some(period), self.timer, self.simulated].into_iter().flatten().min()
    }

    /// How long the caller may sleep, which is at most an hour. Zero is now, and `None` is until a wake.
    ///
    /// A timer is slept through only if its clock [keeps real time](crate::Clock::keeps_real_time). Any other needs every period.
    #[must_use]
    pub fn real_wait(self, period: Duration) -> Option<Duration> {
        let period = (self.needs_period || self.simulated.is_some()).then_some(period);
        [period, self.timer].into_iter().flatten().min().map(Self::within_limit)
    }

    pub(crate) fn within_limit(sleep: Duration) -> Duration {
        sleep.min(LONGEST_SLEEP)
    }

    pub(crate) fn and_simulated(self, left: Duration) -> Self {
        Self { simulated: Some(self.simulated.map_or(left, |least| least.min(left))), ..self }
    }

    pub(crate) fn and(self, next: Next) -> Self {
        let within = |time: Duration| Some(self.timer.map_or(time, |timer| timer.min(time)));
        match next {
            Next::Now => Self { timer: within(Duration::ZERO), ..self },
            Next::After(time) => Self { timer: within(time), ..self },
            Next::Period => Self { needs_period: true, ..self },
            Next::OnWake => self,
        }
    }
}
