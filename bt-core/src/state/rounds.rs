use core::ops::ControlFlow;
use core::sync::atomic::{Ordering, compiler_fence};

use bt_macros::tick_path;

/// Calls `round` until it breaks: for a node that goes back to an earlier child within one tick.
#[tick_path]
pub(crate) fn in_rounds<T>(mut round: impl FnMut() -> ControlFlow<T>) -> T {
    loop {
        if let ControlFlow::Break(outcome) = round() {
            return outcome;
        }
        // It emits no instruction, but keeps LLVM from loading every child's state ahead of a loop that nearly
        // always runs once.
        compiler_fence(Ordering::SeqCst);
    }
}
