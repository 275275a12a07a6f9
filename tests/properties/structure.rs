//! The promise at every inner node, as an observer hears it.

use std::collections::BTreeSet;

use bt_core::describe::{Describe, NodeId, NodeInfo};
use bt_core::observe::{Event, Monitor};
use bt_tests::{Call, World, commands, seeded};
use proptest::prelude::*;

use crate::{choices, subjects};

/// Follows one call's events, and returns how many runs of `finally` ended.
fn follow(nodes: &[NodeInfo], running: &mut BTreeSet<NodeId>, events: &[Event]) -> usize {
    let parent = |id: NodeId| nodes[id.index()].parent();
    let (mut open, mut ticked, mut ended) = (Vec::new(), BTreeSet::new(), Vec::new());
    for &event in events {
        match event {
            Event::Tick(id) => {
                assert_eq!(parent(id), open.last().copied(), "only its parent ticks a node");
                let stale = running.iter().find(|&&child| parent(child) == Some(id) && !running.contains(&id));
                assert_eq!(stale, None, "a child outlived the last run of {id}");
                open.push(id);
                ticked.insert(id);
                running.insert(id);
            }
            Event::Result(id, status) => {
                assert_eq!(open.pop(), Some(id));
                if !status.is_running() {
                    assert!(running.iter().all(|&child| parent(child) != Some(id)), "{id} ended over a running child");
                    running.remove(&id);
                    ended.push(id);
                }
            }
            Event::Halt(id) => {
                assert!(running.remove(&id), "{id} was halted while idle");
                ended.push(id);
            }
            _ => panic!("nothing panicked, but there was {event:?}"),
        }
    }
    assert!(running.is_subset(&ticked), "a running node was neither ticked nor halted");
    assert!(running.iter().all(|&id| parent(id).is_none_or(|parent| running.contains(&parent))), "an orphan runs");
    ended.iter().filter(|id| nodes[id.index()].kind() == "finally").count()
}

proptest! {
    #![proptest_config(seeded(1500))]

    #[test]
    fn nothing_runs_beneath_a_node_that_ended(subject in subjects(), choices in choices(), commands in commands()) {
        let (mut tree, mut world) = (subject.build(), World::new(choices));
        let nodes: Vec<NodeInfo> = tree.nodes().collect();
        let (mut running, mut monitor) = (BTreeSet::new(), Monitor::new(&tree));
        for command in commands {
            let mut events = Vec::new();
            command.run(&mut tree, &mut world, Some(&mut (&mut events, &mut monitor)));
            let cleanups = world.take_calls().iter().filter(|call| matches!(call, Call::Cleanup(_))).count();
            prop_assert_eq!(follow(&nodes, &mut running, &events), cleanups);
            prop_assert!(monitor.running().map(|node| node.id()).eq(running.iter().copied()));
        }
    }

    #[test]
    fn the_description_matches_the_source(subject in subjects()) {
        let tree = subject.build();
        let described: Vec<_> = tree.nodes().filter(|node| node.kind() != "subtree").collect();
        let written = subject.spec.nodes();
        prop_assert_eq!(described.len(), written.len());
        for (node, spec) in described.iter().zip(written) {
            prop_assert_eq!((node.kind(), tree.children(node.id()).count()), (spec.keyword, spec.children.len()));
        }
    }
}
