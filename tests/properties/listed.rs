//! Children that are counted at run time, under the same logic as a compiled tuple.

use std::fmt::Write;
use std::time::Duration;

use bt_core::nodes::{parallel, pipeline_sequence, reactive_fallback, sequence};
use bt_core::prelude::*;
use bt_core::support::{AnyContext, Root};
use bt_core::{Restored, Tree};
use bt_tests::{Act, BoxedTree, List, World};

tree! { struct Description; context = World; action(Act(0)) }

fn child(id: u32) -> BoxedTree {
    Box::new(tree! { context = World; action(Act(id)) })
}

/// Ticks, halts, and restarts from a snapshot, as the world chooses.
fn story(build: &dyn Fn() -> BoxedTree, seed: u64) -> String {
    let (mut tree, mut world, mut story) = (build(), World::timed(seed), String::new());
    for second in 1..30 {
        world.pass_to(Duration::from_secs(second));
        match world.choose(8) {
            0 => tree.halt(&mut world),
            1 => {
                let saved = tree.snapshot(&mut world).unwrap();
                tree = build();
                tree.restore(&saved, &mut world, Restored::StartAgain).unwrap();
            }
            _ => write!(story, " {:?} ", tree.tick(&mut world)).unwrap(),
        }
        story += &world.take_log();
    }
    story
}

macro_rules! same_as_compiled {
    ($logic:expr, $($head:tt)+) => {
        let listed = || -> BoxedTree {
            let children = List::new((1..=3).map(child), |_| ());
            Box::new(Root::<Description, _, _, _, _>::new(AnyContext, (), $logic, children))
        };
        let compiled = || -> BoxedTree {
            Box::new(tree! {
                context = World;
                #[allow(all)] $($head)+ { subtree(child(1)), subtree(child(2)), subtree(child(3)) }
            })
        };
        for seed in 0..200 {
            assert_eq!(story(&listed, seed), story(&compiled, seed), "seed {seed}");
        }
        assert!((0..200).any(|seed| story(&listed, seed).contains("!a3")), "the last child is never halted");
    };
}

#[test]
fn a_list_of_children_behaves_as_a_tuple_does() {
    same_as_compiled!(sequence::Node::<0>::new(), sequence);
    same_as_compiled!(reactive_fallback::Node::new(), reactive_fallback);
    same_as_compiled!(pipeline_sequence::Node::<1>::new(), pipeline_sequence);
    same_as_compiled!(parallel::Node::<1, 0, 0, 0, 2, false, 2>::new(), parallel(success = 2, failure = 2));
}
