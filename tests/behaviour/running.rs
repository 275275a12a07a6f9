//! Asking a tree that nobody has observed.

use std::panic::{AssertUnwindSafe, catch_unwind};

use bt_core::describe::Describe;
use bt_core::prelude::*;
use bt_tests::{Act, BoxedTree, World};

fn names(tree: &impl Describe) -> Vec<&'static str> {
    assert_eq!(tree.is_running(), tree.running().count() > 0);
    tree.running().map(|node| node.name()).collect()
}

tree! { struct Agent; context = World; "both": parallel { "look": action(Act(0)), "walk": action(Act(1)) } }

#[test]
fn one_agent_of_a_crowd_tells_what_it_does() {
    let mut crowd = [(); 3].map(|()| Agent::new());
    for (agent, answers) in crowd.iter_mut().zip(["RR", "SR", "SS"]) {
        agent.tick(&mut World::answering(answers));
    }
    assert_eq!(crowd.each_ref().map(names), [&["both", "look", "walk"][..], &["both", "walk"], &[]]);
}

#[test]
fn it_sees_through_boxes_and_parts_and_a_suspended_node_is_not_running() {
    let inner: BoxedTree = Box::new(Agent::new());
    let mut tree = tree! { context = (World,); resumable { "part": subtree(inner, context = |w| &mut w.0) } };
    let mut world = (World::answering("RS"),);
    tree.tick(&mut world);
    assert_eq!(names(&tree), ["resumable", "part", "both", "look"]);
    tree.halt(&mut world);
    assert_eq!(names(&tree), [""; 0]);
}

#[test]
fn after_a_panic_what_is_owed_a_halt_is_running() {
    let (mut tree, mut world) = (Agent::new(), World::answering("S"));
    world.panics_at = vec![3];
    assert!(catch_unwind(AssertUnwindSafe(|| tree.tick(&mut world))).is_err());
    assert_eq!(names(&tree), ["both", "walk"]);
    tree.halt(&mut world);
    assert!(!tree.is_running());
}
