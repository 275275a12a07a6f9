//! What each file in `nodes` implements.

use bt_macros::tick_path;

use super::{Answer, Entry, Env, Forget};

/// What a keyword does.
///
/// A node sets itself up when `entry` starts a run, so it need not clean up after one. On every tick it
/// must resume or halt each running child, and it must halt no other. It must not be able to panic.
#[tick_path]
pub trait Logic<C, L>: Memory {
    const RUNS: Runs = Runs::Freely;

    /// Whether it can answer Skipped when no child did.
    const SKIPS: bool = false;

    fn tick(&mut self, entry: Entry, context: &mut C, env: &mut impl Env<C, L>) -> Answer;

    /// Gives user code the end that it [is owed](Memory::owes_end), when a run is cut short. The
    /// children have been halted already.
    fn end(&mut self, _: &mut C, _: &mut L) {}
}

/// The part of a keyword's logic that needs no context.
#[tick_path]
pub trait Memory {
    /// False only for what fills up a long tuple of children.
    const IS_NODE: bool = true;

    /// Names the running children, first to last, out of `children` in all. It is asked only while this
    /// node runs. The default suits a leaf, and a decorator whose child runs whenever it does.
    fn each_running(&self, children: usize, mut name: impl FnMut(usize)) {
        let _ = children;
        name(0);
    }

    /// Called when the node has been halted, after its children.
    fn halted(&mut self) {}

    /// Whether user code has started and not ended. Unlike all else, this must hold after a panic.
    fn owes_end(&self) -> bool {
        false
    }

    /// Drops what outlives a run.
    fn forget(&mut self, _: Forget) {}
}

/// When a node can answer Running. `Freely` is always safe to claim.
#[derive(Clone, Copy)]
pub enum Runs {
    Never,
    /// Only while a child does, and its next tick goes straight to that child.
    WithChild,
    /// Only while a child does, and each tick begins at the first child.
    Reactively,
    Freely,
}
