//! Moves a named tree's parameter into a local variable for one call of a closure.

use bt_macros::tick_path;

use crate::protocol::on_unwind;

/// The slot is empty only during such a call.
#[tick_path]
pub fn take<T>(slot: &mut Option<T>) -> T {
    slot.take().unwrap_or_else(|| impossible())
}

#[tick_path]
pub fn borrow<T>(slot: &mut Option<T>) -> &mut T {
    slot.as_mut().unwrap_or_else(|| impossible())
}

/// Runs `body` on its arguments. If that panics, `body` gets `None` and must refill the slots: it alone can
/// reach the variables, since it borrows them.
#[tick_path]
pub fn lend<Arguments, T>(arguments: Arguments, mut body: impl FnMut(Option<Arguments>) -> Option<T>) -> T {
    on_unwind(&mut body, |body| body(Some(arguments)), |body| drop(body(None))).unwrap_or_else(|| impossible())
}

/// `unreachable!` would link a panic into firmware.
#[cold]
fn impossible() -> ! {
    loop {
        core::hint::spin_loop();
    }
}
