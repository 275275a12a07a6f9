//! Helps LLVM within one node: with its loops and its cursor.

use core::ops::ControlFlow;

use bt_macros::tick_path;

use crate::protocol::Traits;

/// Usually only a reactive node's last child is running, and the others then need no look at the cursor. So where
/// its children are small, the node is compiled once for that case and once for the rest.
pub(crate) const fn has_two_paths(children: Traits) -> bool {
    !cfg!(debug_assertions) && children.runners > 1 && (children.weight <= 6 * children.count || children.weight <= 48)
}

/// Evaluates `$tick` once, with the child that a reactive node has left running.
macro_rules! knowing_running {
    ($K:ty, $cursor:expr, $entry:expr, |$running:ident| $tick:block) => {{
        let $running = $cursor.running($entry, <$K>::TRAITS);
        if const { $crate::state::has_two_paths(<$K>::TRAITS) } {
            if $entry.resumes() && !$running.is_last() {
                $tick
            } else {
                let $running = $running.last_if($entry.resumes());
                $tick
            }
        } else {
            $tick
        }
    }};
}
pub(crate) use knowing_running;

/// Calls `round` until it breaks: for a node that goes back to an earlier child within one tick.
#[tick_path]
pub(crate) fn in_rounds<T>(mut round: impl FnMut() -> ControlFlow<T>) -> T {
    loop {
        if let ControlFlow::Break(outcome) = round() {
            return outcome;
        }
        // It emits no instruction, but keeps LLVM from loading every child's state ahead of a loop that nearly
        // always runs once.
        #[cfg(not(debug_assertions))]
        core::sync::atomic::compiler_fence(core::sync::atomic::Ordering::SeqCst);
    }
}
