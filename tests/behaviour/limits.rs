//! 36 levels and 255 children, at rustc's default recursion limit.

use bt_core::describe::Describe;
use bt_core::observe::Event;
use bt_core::prelude::*;
use bt_tests::{Act, Ask, BoxedTree, World};

include!(concat!(env!("OUT_DIR"), "/limits.rs"));

/// The last calls of one tick with these answers, and those of a halt.
fn ends(mut tree: impl Tree<World>, answers: &str) -> (String, String) {
    let mut world = World::answering(answers);
    assert_eq!(tree.tick(&mut world), Status::Running);
    let last = world.take_calls().last().unwrap().to_string();
    tree.halt(&mut world);
    (last, world.take_log())
}

#[test]
fn the_deepest_tree_reaches_and_halts_its_leaf() {
    let answers = "S".repeat(18) + "R";
    assert_eq!(Deep::new().nodes().map(|node| node.depth()).max(), Some(35));
    assert_eq!(ends(Deep::new().clone(), &answers), ("a0=R".into(), "!a0".into()));
    assert_eq!(ends(inline_trees()[0](), &answers), ("a0=R".into(), "!a0".into()));
}

#[test]
fn the_widest_nodes_reach_and_halt_their_last_child() {
    let last = ("a254=R".to_owned(), "!a254".to_owned());
    assert_eq!(ends(WideSequence::new(), &("S".repeat(254) + "R")), last);
    assert_eq!(ends(WideReactive::new(), &("F".repeat(254) + "R")), last);
    assert_eq!(ends(WideParallel::new(), &("S".repeat(254) + "R")), last);
    assert_eq!(ends(WidePriority::new(), &("F".repeat(254) + "SR")), last);
}

#[test]
fn the_widest_parallel_resumes_its_last_child() {
    let (mut tree, mut world) = (WideParallel::new(), World::answering(&("S".repeat(254) + "RS")));
    assert_eq!([tree.tick(&mut world), tree.tick(&mut world)], [Status::Running, Status::Success]);
}

#[test]
fn the_widest_nodes_end_past_their_last_child() {
    assert_eq!(WideParallel::new().tick(&mut World::answering("")), Status::Success);
    assert_eq!(WideReactive::new().tick(&mut World::answering(&"F".repeat(255))), Status::Failure);
    assert_eq!(WidePriority::new().tick(&mut World::answering(&"F".repeat(255))), Status::Failure);
}

#[test]
fn twenty_nested_subtrees_of_three_levels_build() {
    let answers = "S".repeat(60) + "R";
    assert_eq!(ends(nested_19(), &answers), ("a0=R".into(), "!a0".into()));
    assert_eq!(ends(Nested19::new(), &answers), ("a0=R".into(), "!a0".into()));
}

#[test]
fn a_wide_node_numbers_its_children_in_every_kind_of_halt() {
    let mut tree = tree! { context = World; subtree(WideIdle::new(), context = |w| w) };
    let mut events = Vec::new();
    tree.tick(&mut World::default());
    tree.halt_observed(&mut World::default(), &mut events);
    assert_eq!(events, tree.nodes().map(|node| Event::Halt(node.id())).collect::<Vec<_>>());

    let (mut tree, mut world, mut events) = (WideParallel::new(), World::answering(&"R".repeat(255)), Vec::new());
    tree.tick(&mut world);
    tree.halt_observed(&mut world, &mut events);
    assert_eq!(events, tree.nodes().map(|node| Event::Halt(node.id())).collect::<Vec<_>>());

    let (mut world, mut events) = (World::answering(&"R".repeat(255)), Vec::new());
    world.panics_at = vec![509];
    assert!(std::panic::catch_unwind(std::panic::AssertUnwindSafe(|| tree.tick(&mut world))).is_err());
    tree.halt_observed(&mut world, &mut events);
    assert_eq!(events[1..], tree.nodes().skip(1).map(|node| Event::Halt(node.id())).collect::<Vec<_>>());
}

/// If rustc's work doubled at each level, this would never compile.
#[test]
fn a_deep_tree_needs_no_context_line() {
    assert_eq!(tick_without_a_context(), Status::Failure);
}
