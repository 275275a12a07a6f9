//! Trees that have a life before, or after, being a subtree.

use std::panic::{AssertUnwindSafe, catch_unwind};

use bt_core::prelude::*;
use bt_tests::{Act, World};

use crate::assert_trace;

/// At its second action.
fn running() -> impl Tree<World> {
    let mut tree = tree! { context = World; sequence { action(Act(0)), action(Act(1)) } };
    tree.tick(&mut World::answering("SR"));
    tree
}

#[test]
fn a_tree_that_is_running_goes_on_as_a_subtree() {
    assert_trace(
        tree! { subtree(running()) },
        &["tick 0: a1=R -> R", "tick 1: a1=S -> S", "tick 2: +a0 a0=R -> R", "halt: !a0"],
    );
}

#[test]
fn a_halt_reaches_it_before_any_tick_has() {
    assert_trace(tree! { subtree(running()) }, &["halt: !a1", "halt:", "tick 0: +a0 a0=F -> F"]);
    assert_trace(
        tree! { context = World; subtree(running(), context = |w| w) },
        &["halt: !a1", "tick 0: +a0 a0=F -> F"],
    );
}

#[test]
fn a_tree_that_panicked_is_halted_before_it_starts_as_a_subtree() {
    let (mut tree, mut world) = (running(), World::default());
    world.panics_at = vec![0];
    assert!(catch_unwind(AssertUnwindSafe(|| tree.tick(&mut world))).is_err());
    assert_trace(tree! { subtree(tree) }, &["tick 0: !a1 +a0 a0=R -> R"]);
}

#[test]
fn a_borrowed_subtree_goes_on_with_its_owner() {
    let mut inner = tree! { context = World; sequence { action(Act(0)), action(Act(1)) } };
    assert_trace(tree! { subtree(&mut inner) }, &["tick 0: +a0 a0=S +a1 a1=R -> R"]);
    assert_trace(&mut inner, &["tick 1: a1=R -> R"]);
    assert_trace(tree! { subtree(&mut inner) }, &["tick 2: a1=R -> R", "halt: !a1"]);
    assert_trace(inner, &["tick 3: +a0 a0=R -> R"]);
}
