use bt_core::DynTree;
use bt_core::prelude::*;
use bt_core::testing::{assert_same_log, event_log};
use bt_tests::{Act, World};

fn chosen(patient: bool) -> Box<dyn DynTree<World> + Send> {
    if patient {
        Box::new(tree! { context = World; run_once { "work": action(Act(0)) } })
    } else {
        Box::new(tree! { context = World; always_failure })
    }
}

#[test]
fn different_trees_share_a_vec() {
    let mut trees = [true, false].map(chosen);
    assert_eq!(trees.each_mut().map(|tree| tree.tick(&mut World::answering("R"))), [Status::Running, Status::Failure]);
}

#[test]
fn a_boxed_tree_is_halted_and_reset() {
    crate::assert_trace(
        chosen(true),
        &[
            "tick 0: +a0 a0=R -> R",
            "halt: !a0",
            "tick 1: +a0 a0=F -> F",
            "tick 2: -> F",
            "reset:",
            "tick 3: +a0 a0=S -> S",
        ],
    );
}

#[test]
fn ids_run_on_through_boxed_subtrees() {
    let mut tree =
        tree! { context = World; fallback { subtree(chosen(false)), subtree(chosen(true)), "last": always_running } };
    let mut events = Vec::new();
    tree.tick_observed(&mut World::answering("F"), &mut events);
    let results = event_log(&tree, events).into_iter().filter(|line| !line.starts_with("tick"));
    assert_same_log(
        results,
        [
            "always_failure: Failure",
            "subtree: Failure",
            "work: Failure",
            "run_once: Failure",
            "subtree: Failure",
            "last: Running",
            "fallback: Running",
        ],
    );
}

#[test]
fn a_boxed_tree_can_take_a_borrowed_context() {
    let mut tree: Box<dyn for<'a> DynTree<&'a str>> =
        Box::new(tree! { context = &str; condition(|name| name.len() > 1) });
    let answers = ["a", "ab"].map(|name| tree.tick(&mut String::from(name).as_str()));
    assert_eq!(answers, [Status::Failure, Status::Success]);
}
