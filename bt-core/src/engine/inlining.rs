//! Steers LLVM's inliner by the [`WEIGHT`](super::Nodes::WEIGHT) of a list of children.

use super::Row;

/// A branch with no more than this beneath it is always inlined. LLVM takes the later children of a
/// long list to be cold, and would otherwise leave even a guarded action as a call.
pub const TINY: usize = 4;

/// In a list that weighs more, a child that is not tiny stays a function of its own. Each child has one
/// caller, so LLVM would otherwise merge a whole tree into one function, and take minutes over it.
pub const HEAVY: usize = 80;

/// How often a node's compiled tick may hold each child. Uncounted copies double at each level, and a
/// deep tree then never finishes compiling.
#[derive(Clone, Copy)]
pub enum Copies {
    /// Only for the simplest nodes.
    One,
    /// LLVM may unroll a loop, or copy a call to settle a test that follows it.
    Two,
    TwoIfAnEarlyChildCanRun,
}

impl Copies {
    /// Past `HEAVY` the figure no longer matters, so it is capped.
    pub(super) const fn weight_of_branch(self, children: usize, an_early_child_can_run: bool) -> usize {
        let weight = match (self, an_early_child_can_run) {
            (Self::Two, _) | (Self::TwoIfAnEarlyChildCanRun, true) => 1 + 2 * children,
            _ => 1 + children,
        };
        if weight > HEAVY { HEAVY + 1 } else { weight }
    }
}

/// A whole tree, whose root is compiled once to start and once to resume. The weight of its own
/// subtrees is not known here, so with any it is heavy.
#[must_use]
pub const fn weight_of_tree(mut rows: &[Row]) -> usize {
    let weight = 2 * rows.len();
    while let [row, rest @ ..] = rows {
        if matches!(row.kind.as_bytes(), b"subtree") {
            return HEAVY + 1;
        }
        rows = rest;
    }
    weight
}

/// Ends each turn of a loop over children. It emits no instruction, but keeps LLVM from loading every
/// child's state ahead of a loop that nearly always runs once.
#[inline(always)]
pub fn stop_hoisting() {
    core::sync::atomic::compiler_fence(core::sync::atomic::Ordering::SeqCst);
}
