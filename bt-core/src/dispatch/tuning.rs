//! Helps LLVM within one node: with its halts, its loops and its cursor.

use super::children::Children;
use crate::protocol::{Answer, Entry, Link};

/// A node with no more weight than this beneath it is always inlined. LLVM takes the later children of a
/// long list to be cold, and would otherwise leave even a guarded action as a call.
pub const TINY: usize = 4;

/// Halts one of a node's children. Past the last, it does nothing.
#[inline(always)]
pub fn halt<C, L, All: Children<C, L>>(
    children: &mut All,
    child: usize,
    context: &mut C,
    locals: &mut L,
    link: impl Link,
) {
    /// Cold, so that halting code stays out of the path of an ordinary tick.
    #[cold]
    #[inline]
    fn apart<C, L>(children: &mut impl Children<C, L>, child: usize, context: &mut C, locals: &mut L, link: impl Link) {
        children.halt(child, context, locals, link);
    }

    if child < const { All::TRAITS.count } {
        if const { All::TRAITS.weight <= TINY } {
            children.halt(child, context, locals, link);
        } else {
            apart(children, child, context, locals, link);
        }
    }
}

/// Usually only a reactive node's last child is running, and the others then need no look at the cursor.
/// So `tick` is compiled once for that case, and once for the rest if there can be any.
#[inline(always)]
pub fn knowing_running<All: Children<C, L>, C, L>(
    entry: Entry,
    remembered: usize,
    mut tick: impl FnMut(Option<usize>) -> Answer,
) -> Answer {
    let last = const { All::TRAITS.count } - 1;
    if const { All::TRAITS.early_can_run } && entry.resumes() && remembered != last {
        tick(Some(remembered))
    } else {
        tick(if entry.resumes() { Some(last) } else { None })
    }
}

/// Ends each turn of a loop over children. It emits no instruction, but keeps LLVM from loading every
/// child's state ahead of a loop that nearly always runs once.
#[inline(always)]
pub fn stop_hoisting() {
    core::sync::atomic::compiler_fence(core::sync::atomic::Ordering::SeqCst);
}
