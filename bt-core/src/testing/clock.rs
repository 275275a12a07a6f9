use core::time::Duration;
use std::sync::{Arc, Mutex};

use super::lock::lock;
use crate::traits::Clock;

/// A clock that moves only when told. Clones share the time, so keep one and put one in the context.
///
/// ```
/// use bt_core::{prelude::*, testing::ManualClock};
/// use std::time::Duration;
///
/// let mut clock = ManualClock::new();
/// let mut tree = tree! { sleep(2min) };
/// tree.tick(&mut clock);
/// clock.advance(Duration::from_secs(120));
/// assert_eq!(tree.tick(&mut clock), Status::Success);
/// ```
#[derive(Clone, Debug, Default)]
pub struct ManualClock(Arc<Mutex<Duration>>);

impl ManualClock {
    /// A clock at zero.
    #[must_use]
    pub fn new() -> Self {
        Self::default()
    }

    /// Moves the time forward.
    pub fn advance(&self, by: Duration) {
        let mut now = lock(&self.0);
        *now = now.saturating_add(by);
    }

    /// Sets the time, backwards too.
    pub fn set(&self, now: Duration) {
        *lock(&self.0) = now;
    }
}

impl Clock for ManualClock {
    fn now(&self) -> Duration {
        *lock(&self.0)
    }
}
