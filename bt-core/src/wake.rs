//! Ticking only when there is something to do.
//!
//! [`Tree::tick_waking`](crate::Tree::tick_waking) lends a `Waker` to the tree, and tells when the next tick is [`Due`].
//! [`Runner::run_async`](crate::Runner::run_async) is a loop on that.
//!
//! | This | Needs a tick |
//! |---|---|
//! | A time node | When its time is up. To a caller that sleeps, that is every period, unless the clock [keeps real time](crate::Clock::keeps_real_time) |
//! | A `future` | When it is woken |
//! | `always_running` | Never |
//! | A running action | Every period, unless its [`next_tick`](crate::Action::next_tick) says otherwise |
//! | A condition that will be asked again, as a guard is | Every period, unless its [`next_tick`](crate::Condition::next_tick) says otherwise |
//! | Anything else that will be asked again, such as `hysteresis` or an `effect` in a guard's place | Every period |
//! | `switch`, `utility`, `restart_on`, a custom node, XML's `_while` and `_skipIf`, and a loop whose child ended at once | Every period |
//! | `yielding_sequence` or `yielding_fallback`, between two children | Now; but in the next period if a loop has just begun a round |
//!
//! So by default nothing is missed that ticking at every period would see.
//!
//! ```
//! use bt_core::{prelude::*, wake::OnWake};
//! use core::{task::Waker, time::Duration};
//!
//! let (mut now, period) = (Duration::ZERO, Duration::from_millis(20));
//! let is_day = |now: &Duration| now.as_secs() < 43_200;
//!
//! let mut polling = tree! { context = Duration; reactive_sequence { condition(is_day), sleep(10s) } };
//! let (_, due) = polling.tick_waking(&mut now, Waker::noop(), &mut ());
//! assert_eq!(due.wait(period), Some(period));
//!
//! let mut sleeping = tree! { context = Duration; reactive_sequence { condition(OnWake(is_day)), sleep(10s) } };
//! let (_, due) = sleeping.tick_waking(&mut now, Waker::noop(), &mut ());
//! assert_eq!(due.wait(period), Some(Duration::from_secs(10)));
//! ```

use core::task::Waker;

use crate::archive::{Reader, SnapshotError, Writer};
pub use crate::model::{Due, Next};
use crate::support::Uses;
use crate::traits::Condition;

/// A condition that needs no ticks, because **whoever changes its answer wakes the tree**. That goes for the tree's own leaves too.
#[derive(Clone, Copy, Debug)]
pub struct OnWake<T>(pub T);

#[doc(hidden)]
impl<T: Uses> Uses for OnWake<T> {
    const NAMES: &'static [&'static str] = T::NAMES;
}

impl<C, T: Condition<C>> Condition<C> for OnWake<T> {
    #[inline]
    fn check(&mut self, context: &C) -> bool {
        self.0.check(context)
    }

    #[inline]
    fn next_tick(&mut self, _: &C, _: &Waker) -> Next {
        Next::OnWake
    }

    fn save_progress(&self, to: &mut Writer<'_>) {
        self.0.save_progress(to);
    }

    fn restore_progress(&mut self, from: &mut Reader<'_>) -> Result<(), SnapshotError> {
        self.0.restore_progress(from)
    }
}
