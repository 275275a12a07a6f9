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
    /// Within this time.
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
}

impl Due {
    pub(crate) const ON_WAKE: Self = Self { needs_period: false, timer: None };

    /// How long the caller may wait, if it has this period. Zero is now, and `None` is until a wake.
    #[must_use]
    pub fn wait(self, period: Duration) -> Option<Duration> {
        if self.needs_period { Some(self.timer.map_or(period, |timer| timer.min(period))) } else { self.timer }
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
