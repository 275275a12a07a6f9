//! Chooses a tree's entry from its phase.

use bt_macros::tick_path;

use super::Tree;
#[cfg(feature = "alloc")]
use crate::protocol::AnyEntry;
use crate::protocol::{Answer, Cut, Entry, Forget, Link, Phase, Pickup, Resume, Start};

/// Ticks a tree for a caller who does not know whether it is running. `start` is its entry if it is idle.
#[tick_path]
pub(super) fn tick_root<const UNDER_FINALLY: bool, C, T: Tree<C>>(
    tree: &mut T,
    start: Start,
    context: &mut C,
    link: impl Link,
) -> Answer {
    if const { T::__FACTS.is_out_of_sight() } {
        // A box, which makes this choice inside.
        tree.__tick(start, context, link)
    } else if matches!(tree.__phase(), Phase::Running) {
        tree.__tick(Resume::<UNDER_FINALLY>(Pickup::None), context, link)
    } else {
        start_or_pick_up::<UNDER_FINALLY, C>(tree, start, context, link)
    }
}

/// Ticks a tree for its parent. Its type cannot tell whether a `finally` stands above it.
#[tick_path]
pub(crate) fn tick_subtree<C, T: Tree<C>, E: Entry>(
    tree: &mut T,
    entry: E,
    context: &mut C,
    link: impl Link,
) -> Answer {
    if const { T::__FACTS.is_out_of_sight() } {
        tree.__tick(entry, context, link)
    } else if E::STARTS {
        start_or_pick_up::<true, C>(tree, if entry.is_again() { Start::Again } else { Start::New }, context, link)
    } else if entry.picks_up() {
        pick_up::<true, C>(tree, entry.pickup(), context, link)
    } else {
        tree.__tick(Resume::<true>(Pickup::None), context, link)
    }
}

/// Ticks a tree in a box, which may be a root or a subtree.
#[cfg(feature = "alloc")]
#[tick_path]
pub(super) fn tick_boxed<C>(tree: &mut impl Tree<C>, entry: AnyEntry, context: &mut C, link: impl Link) -> Answer {
    let start = match entry {
        AnyEntry::Start(start) => start,
        AnyEntry::Resume(Pickup::None) => Start::New,
        AnyEntry::Resume(pickup) => return pick_up::<true, C>(tree, pickup, context, link),
    };
    tick_root::<true, C, _>(tree, start, context, link)
}

/// Even a subtree that is told to start may have a run: one from before it was put there.
#[tick_path]
fn start_or_pick_up<const UNDER_FINALLY: bool, C>(
    tree: &mut impl Tree<C>,
    start: Start,
    context: &mut C,
    link: impl Link,
) -> Answer {
    if !matches!(tree.__phase(), Phase::Idle)
        && let Some(pickup) = prepare(tree, context, link)
    {
        return pick_up::<UNDER_FINALLY, C>(tree, pickup, context, link);
    }
    tree.__tick(start, context, link)
}

/// Says how a tree that is not idle resumes. After a panic it halts the tree instead, which must then start.
#[cold]
#[inline(never)]
fn prepare<C>(tree: &mut impl Tree<C>, context: &mut C, link: impl Link) -> Option<Pickup> {
    match tree.__phase() {
        Phase::Running => Some(Pickup::None),
        Phase::Restored => Some(Pickup::Restored),
        Phase::Suspended => Some(Pickup::Suspended),
        Phase::Restarted => {
            tree.__cut(Cut::Suspend, Some(context), link);
            Some(Pickup::Suspended)
        }
        Phase::Idle | Phase::Interrupted => {
            tree.__cut(Cut::Sweep, Some(context), link);
            tree.__forget(Forget::AT_HALT);
            None
        }
    }
}

/// With this copy of the code that resumes, the ordinary one has a constant pickup and never tests it.
#[cold]
#[inline(never)]
fn pick_up<const UNDER_FINALLY: bool, C>(
    tree: &mut impl Tree<C>,
    pickup: Pickup,
    context: &mut C,
    link: impl Link,
) -> Answer {
    tree.__tick(Resume::<UNDER_FINALLY>(pickup), context, link)
}
