use bt_core::Tree;
use bt_tests::{Referee, World, assemble, assemble_skipping, commands, seeded, spec};
use proptest::prelude::*;

use crate::{choices, compiled, subjects};

proptest! {
    #![proptest_config(seeded(2000))]

    #[test]
    fn every_run_has_one_start_and_one_end(subject in subjects(), choices in choices(), commands in commands()) {
        Referee::watch(&mut subject.build(), &mut World::new(choices), commands);
    }

    #[test]
    fn halts_reach_every_started_action_after_panics(
        subject in subjects(),
        choices in choices(),
        commands in commands(),
        first in 0..30usize,
        gaps in proptest::collection::vec(1..4usize, 0..3),
    ) {
        let mut world = World::new(choices);
        world.panics_at = vec![first];
        for gap in gaps {
            world.panics_at.push(world.panics_at.last().unwrap() + gap);
        }
        Referee::watch(&mut subject.build(), &mut world, commands);
    }

    #[test]
    fn the_promise_holds_when_actions_are_skipped(
        spec in spec::trees(),
        choices in choices(),
        commands in commands(),
        panics_at in proptest::collection::vec(0..60usize, 0..3),
    ) {
        let mut world = World::new(choices);
        world.panics_at = panics_at;
        Referee::watch(&mut assemble_skipping(&spec), &mut world, commands);
    }

    /// The assembled tree also gives its counts and durations as expressions and closures, and has room for
    /// skipped children.
    #[test]
    fn subtrees_behave_as_if_written_in_place(subject in compiled(), choices in choices(), commands in commands()) {
        let (mut whole, mut pieces) = (subject.build(), assemble(&subject.spec));
        let (mut one, mut other) = (World::new(choices.clone()), World::new(choices));
        for command in commands {
            prop_assert_eq!(command.run(&mut whole, &mut one, None), command.run(&mut pieces, &mut other, None));
            prop_assert_eq!(one.take_calls(), other.take_calls());
        }
    }

    /// With every leaf giving one answer, a node that looped would never return.
    #[test]
    fn a_tick_does_bounded_work(subject in subjects(), answer in 0..3u8) {
        let (mut tree, mut world) = (subject.build(), World::new([answer; 2000]));
        for _ in 0..4 {
            tree.tick(&mut world);
            prop_assert!(world.take_calls().len() <= 20 * subject.spec.nodes().len());
        }
    }
}
