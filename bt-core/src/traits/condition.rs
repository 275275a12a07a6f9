use core::task::Waker;

use crate::archive::{Reader, SnapshotError, Writer};
use crate::model::Next;

/// A question about the context, for [`condition`](crate::nodes::condition) leaves.
///
/// Functions from `&C` to `bool` implement it, and so do closures that do not change what they captured.
///
/// ```
/// use bt_core::prelude::*;
///
/// struct Above(f32);
///
/// impl Condition<f32> for Above {
///     fn check(&mut self, volts: &f32) -> bool {
///         *volts > self.0
///     }
/// }
///
/// assert_eq!(tree! { condition(Above(11.5)) }.tick(&mut 12.6), Status::Success);
/// ```
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a condition for the context `{C}`",
    note = "pass a closure from `&{C}` to `bool`, or implement `Condition<{C}>`",
    note = "in a tree that begins with `context = {C};`, this error points at the leaf"
)]
pub trait Condition<C> {
    /// Answers at once. Reactive nodes ask on every tick, so keep it cheap.
    fn check(&mut self, context: &C) -> bool;

    /// Says when the answer may change, for a tree that [ticks only when needed](crate::wake). It is called after each `check` there.
    ///
    /// To say [`Next::OnWake`], first keep `waker` where the news will come, and then make sure that none has come since the check.
    #[inline]
    fn next_tick(&mut self, context: &C, waker: &Waker) -> Next {
        let _ = (context, waker);
        Next::Period
    }

    /// Writes the fields that `check` changes, such as a latch, for a [snapshot](crate::snapshot). If none ever change, give it an
    /// empty body. Without this method, a condition that has fields makes every snapshot fail.
    fn save_progress(&self, to: &mut Writer<'_>) {
        to.is_unsaid = size_of_val(self) > 0;
    }

    /// Reads back what [`save_progress`](Self::save_progress) wrote. One restore may call it several times, so it must overwrite
    /// the fields, and not add to them.
    ///
    /// # Errors
    ///
    /// If the bytes make no sense.
    fn restore_progress(&mut self, from: &mut Reader<'_>) -> Result<(), SnapshotError> {
        let _ = from;
        Ok(())
    }
}

impl<C, F: Fn(&C) -> bool> Condition<C> for F {
    #[inline]
    fn check(&mut self, context: &C) -> bool {
        self(context)
    }

    fn save_progress(&self, _: &mut Writer<'_>) {}
}
