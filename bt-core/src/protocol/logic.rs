//! What each file in `nodes` implements.

use bt_macros::tick_path;

use super::{Answer, Children, Cut, Entry, Env, Fails, Forget, Link, Variables};
use crate::archive::{Archive, Life};

/// What a keyword does. `K` is what stands beside it in the tree: its [`Children`](super::Children), or for a leaf
/// that runs the user's code, that code in a tuple of one.
///
/// A node sets itself up when `entry` starts a run, so it need not clean up after one. On every tick it
/// must resume or halt each running child, and it must halt no other. It must not be able to panic.
///
/// A suspended run is picked up with `Entry::Resume`. See [`Pickup`](super::Pickup) for the two things that then differ.
#[tick_path]
pub trait Logic<C, L, K>: Memory {
    /// The bound is here and not on the impls. There rustc would prove it twice at each level, and while a tree's context
    /// is still to be inferred it remembers no proof.
    fn tick(&mut self, beside: &mut K, entry: Entry, context: &mut C, env: &mut Env<L, impl Link>) -> Answer
    where
        K: Children<C, L>;

    /// Gives the end that [is owed](Memory::owes_end), when a run is cut short. The children have had theirs, and the link is
    /// the first one's.
    fn end(&mut self, _: &mut K, _: Cut, _: &mut C, _: &mut L, _: impl Link) {}

    /// Whether this idle node is a `cooldown` that would refuse to start.
    fn is_cooling(&mut self, _: &C, _: &L) -> bool {
        false
    }

    /// Called when a running node is suspended, after its children.
    fn stop_timer(&mut self, _: &C, _: &L) {}

    /// [`Memory::transfer_memory`], for a node that can do more with a context. The records must be the same.
    fn transfer(&mut self, _: &mut K, _: &mut C, _: &mut L, archive: &mut Archive<'_>) {
        self.transfer_memory(&mut (), archive);
    }
}

/// The part of a keyword's logic that needs no context.
#[tick_path]
pub trait Memory {
    const RUNS: Runs = Runs::Freely;

    /// Whether it can answer Skipped when no child did.
    const SKIPS: bool = false;

    /// Whether it can owe an end. Without this, [`Logic::end`] is never called.
    const ENDS: bool = false;

    /// Whether it suspends its child when it is halted.
    const SUSPENDS: bool = false;

    /// Whether it holds a value of the user's for the length of a run. Progress that is suspended beneath it goes with that value.
    const HOLDS_VALUE: bool = false;

    /// Whether it remembers that a child has finished, and does not run that child again. Such a step may have set up what a
    /// `finally` above takes down.
    const HAS_STEPS: bool = false;

    const FAILS: Fails = Fails::Unpredictably;

    /// Whether it, or a node that gets its entry, can tell `Entry::Again` from a start.
    const TELLS_AGAIN: bool = false;

    /// False only for what fills up a long tuple of children.
    const IS_NODE: bool = true;

    /// The first running child. It is asked only while this node runs. The default suits a decorator whose child runs
    /// whenever it does.
    fn running(&self) -> Option<usize> {
        Some(0)
    }

    /// The next running child, if several can run.
    fn running_after(&self, _child: usize) -> Option<usize> {
        None
    }

    /// Called when a node that has children is cut short, before them. It gives the cut that they get.
    fn pass_on(&mut self, cut: Cut) -> Cut {
        cut
    }

    /// Called after them.
    fn was_cut(&mut self, _: Cut) {}

    /// Whether this node, which is running, has a timer that a suspension must stop.
    fn is_timing(&self) -> bool {
        false
    }

    /// Whether user code has started and not ended. Unlike all else, this must hold after a panic.
    fn owes_end(&self) -> bool {
        false
    }

    fn forget(&mut self, _: Forget, _: &mut impl Variables) {}

    /// Whether it has a suspended run beneath it. Only asked of a node that [suspends](Self::SUSPENDS).
    fn holds_suspension(&self) -> bool {
        false
    }

    /// Saves or restores what is live: kept memory, and the rest if the node is in a run. A restore begins with a tree that
    /// was reset, and must refuse state that no run can reach.
    fn transfer_memory(&mut self, _: &mut dyn Variables, _: &mut Archive<'_>) {}

    /// Gives the life of a child, from this node's own `life`.
    fn life_of(&self, child: usize, life: Life) -> Life {
        if life.is_in_run() && self.runs(child) { life } else { Life::Idle }
    }

    fn runs(&self, child: usize) -> bool {
        child.checked_sub(1).and_then(|before| self.running_after(before)) == Some(child)
            || self.running() == Some(child)
    }
}

/// When a node can answer Running. `Freely` is always safe to claim.
#[derive(Clone, Copy)]
pub enum Runs {
    Never,
    /// As its one child does, which gets the node's own entry.
    AsChild,
    /// Only while a child does, and each child is ticked from one place.
    WithChild,
    /// Only while a child does, and each tick begins at the first child.
    Reactively,
    Freely,
}
