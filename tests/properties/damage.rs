//! Fuzzes `restore`.

use bt_core::{SnapshotError, Tree};
use bt_tests::harm::{forged, harmed, harms, ways};
use bt_tests::{BoxedTree, Command, Lease, Referee, World, commands, seeded};
use proptest::collection::vec;
use proptest::prelude::*;

use crate::{Subject, choices, subjects};

fn used(subject: &Subject, choices: &[u8], commands: &[Command]) -> (BoxedTree, World) {
    let (mut tree, mut world) = (subject.build(), World::new(choices));
    for command in commands {
        command.run(&mut tree, &mut world, None);
    }
    (tree, world)
}

proptest! {
    #![proptest_config(seeded(1000))]

    #[test]
    fn damage_is_refused_and_leaves_the_tree_as_it_was(
        subject in subjects(),
        choices in choices(),
        commands in commands(),
        harms in harms(),
        how in ways(),
    ) {
        let (mut tree, mut world) = used(&subject, &choices, &commands);
        let sound = tree.snapshot(&mut world)?;
        let bytes = harmed(sound.clone(), &harms);
        prop_assume!(bytes != sound);
        tree.halt(&mut world);
        let before = tree.snapshot(&mut world)?;
        let outcome = tree.restore(&bytes, &mut world, how);
        prop_assert!(matches!(outcome, Err(SnapshotError::Damaged | SnapshotError::CutShort)), "{:?}", outcome);
        prop_assert_eq!(tree.snapshot(&mut world)?, before);
    }

    #[test]
    fn what_passes_the_checksum_keeps_the_promise_or_leaves_the_tree_reset(
        subject in subjects(),
        choices in choices(),
        commands in commands(),
        attempts in vec((harms(), ways()), 24),
    ) {
        let (mut source, mut world) = used(&subject, &choices, &commands);
        let sound = source.snapshot(&mut world)?;
        let of_new_tree = subject.build().snapshot(&mut world)?;
        prop_assert_eq!(&forged(&sound, &[]), &sound);
        for (harms, how) in attempts {
            let bytes = forged(&sound, &harms);
            let (mut tree, mut world) = (subject.build(), World::new(choices.clone()));
            let (outcome, leases) = Lease::counting(|| tree.restore(&bytes, &mut world, how));
            let referee = if outcome.is_err() {
                prop_assert_eq!((&tree.snapshot(&mut world)?, leases), (&of_new_tree, 0));
                Referee::of_idle_tree()
            } else {
                let mut twin = subject.build();
                twin.restore(&bytes, &mut world, how)?;
                twin.halt(&mut world);
                let mut referee = Referee::of_run(&world.take_calls());
                referee.restored(how, leases);
                referee
            };
            world.take_calls();
            referee.finish(&mut tree, &mut world, commands.iter().copied().take(6));
        }
    }
}
