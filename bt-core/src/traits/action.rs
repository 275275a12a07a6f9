use core::task::Waker;

use crate::archive::{Reader, SnapshotError, Writer};
use crate::model::{Next, Status};

/// Work that may take many ticks, for [`action`](crate::nodes::action) leaves.
///
/// Each run is one `start`, a `tick` on that and every later tick of the tree, and exactly one
/// end: a finished status or one `halt`.
///
/// ```
/// use bt_core::prelude::*;
///
/// struct Pump { on: bool, litres: u32 }
/// struct Fill { target: u32 }
///
/// impl Action<Pump> for Fill {
///     fn start(&mut self, pump: &mut Pump) {
///         pump.on = true;
///     }
///     fn tick(&mut self, pump: &mut Pump) -> Status {
///         if pump.litres < self.target {
///             return Status::Running;
///         }
///         pump.on = false;
///         Status::Success
///     }
///     fn halt(&mut self, pump: &mut Pump) {
///         pump.on = false;
///     }
/// }
///
/// let mut pump = Pump { on: false, litres: 0 };
/// let mut tree = tree! { action(Fill { target: 10 }) };
/// assert_eq!(tree.tick(&mut pump), Status::Running);
/// tree.halt(&mut pump);
/// assert!(!pump.on);
/// ```
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not an action for the context `{C}`",
    note = "implement `Action<{C}>` for `{Self}`, with `tick` and `halt`; for a tree, write `subtree(..)`",
    note = "in a tree that begins with `context = {C};`, this error points at the leaf"
)]
pub trait Action<C> {
    /// Called before the first tick of each run, after a halt too. Reset your fields here.
    #[inline]
    fn start(&mut self, context: &mut C) {
        let _ = context;
    }

    /// Does one step of the work, without blocking.
    fn tick(&mut self, context: &mut C) -> Status;

    /// Called once if the run is cut short; not called after Success or Failure.
    ///
    /// Ask the work to stop and return at once.
    fn halt(&mut self, context: &mut C);

    /// Says when it has more to do, for a tree that [ticks only when needed](crate::wake). It is called there after each `tick` that
    /// returns Running. Other nodes may bring on a tick sooner.
    ///
    /// To say [`Next::OnWake`], first keep `waker` where the news will come, and then make sure that none has come since the tick.
    #[inline]
    fn next_tick(&mut self, context: &mut C, waker: &Waker) -> Next {
        let _ = (context, waker);
        Next::Period
    }

    /// Writes the fields that change during a run, so that [`Restored::CarryOn`](crate::Restored::CarryOn) can continue it
    /// without a `start`. [`snapshot`](crate::snapshot) has an example. By default only a type without fields carries on.
    fn save_progress(&self, to: &mut Writer<'_>) {
        if size_of_val(self) == 0 {
            to.bytes(&[]);
        }
    }

    /// Reads back what [`save_progress`](Self::save_progress) wrote.
    ///
    /// # Errors
    ///
    /// If the bytes make no sense.
    fn restore_progress(&mut self, from: &mut Reader<'_>) -> Result<(), SnapshotError> {
        let _ = from;
        Ok(())
    }
}

macro_rules! forward_action {
    ($pointer:ty) => {
        impl<C, A: Action<C> + ?Sized> Action<C> for $pointer {
            #[inline]
            fn start(&mut self, context: &mut C) {
                (**self).start(context);
            }

            #[inline]
            fn tick(&mut self, context: &mut C) -> Status {
                (**self).tick(context)
            }

            #[inline]
            fn halt(&mut self, context: &mut C) {
                (**self).halt(context);
            }

            #[inline]
            fn next_tick(&mut self, context: &mut C, waker: &Waker) -> Next {
                (**self).next_tick(context, waker)
            }

            fn save_progress(&self, to: &mut Writer<'_>) {
                (**self).save_progress(to);
            }

            fn restore_progress(&mut self, from: &mut Reader<'_>) -> Result<(), SnapshotError> {
                (**self).restore_progress(from)
            }
        }
    };
}

forward_action!(&mut A);
#[cfg(feature = "alloc")]
forward_action!(alloc::boxed::Box<A>);
