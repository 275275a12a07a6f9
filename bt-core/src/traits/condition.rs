use core::task::Waker;

use crate::model::Next;

/// A question about the context, for [`condition`](crate::nodes::condition) leaves.
///
/// Closures and functions from `&C` to `bool` implement it.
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
}

impl<C, F: FnMut(&C) -> bool> Condition<C> for F {
    #[inline]
    fn check(&mut self, context: &C) -> bool {
        self(context)
    }
}
