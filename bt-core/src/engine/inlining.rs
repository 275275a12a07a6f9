//! Steers LLVM's inliner by the [`WEIGHT`](super::Nodes::WEIGHT) of a list of children.

/// A branch with no more than this beneath it is always inlined. LLVM takes the later children of a
/// long list to be cold, and would otherwise leave even a guarded action as a call.
pub const TINY: usize = 4;

/// In a list that weighs more, a child that is not tiny stays a function of its own. Each child has one
/// caller, so LLVM would otherwise merge a whole tree into one function, and take minutes over it.
pub const HEAVY: usize = 80;

/// Ends each turn of a loop over children. It emits no instruction, but keeps LLVM from loading every
/// child's state ahead of a loop that nearly always runs once.
#[inline(always)]
pub fn stop_hoisting() {
    core::sync::atomic::compiler_fence(core::sync::atomic::Ordering::SeqCst);
}
