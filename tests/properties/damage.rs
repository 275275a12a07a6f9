//! Fuzzes `restore`.

use bt_core::{Restored, SnapshotError, Tree};
use bt_tests::{BoxedTree, Command, Referee, World, commands, seeded};
use crc::{CRC_32_ISO_HDLC, Crc};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::Index;

use crate::saving::ways;
use crate::{Subject, choices, subjects};

/// Where the length of the contents stands, and where the records begin.
const LENGTH: std::ops::Range<usize> = 6..10;
const RECORDS: usize = 18;

#[derive(Clone, Copy, Debug)]
enum Harm {
    Set(u8),
    Insert(u8),
    Remove,
    Cut,
}

fn harms() -> impl Strategy<Value = Vec<(Index, Harm)>> {
    // Small numbers are the likeliest to pass for a place or a flag.
    let byte = || prop_oneof![6 => 0..4u8, 1 => Just(u8::MAX), 1 => any::<u8>()];
    let harm = prop_oneof![12 => byte().prop_map(Harm::Set), 2 => byte().prop_map(Harm::Insert), 2 => Just(Harm::Remove), 1 => Just(Harm::Cut)];
    vec((any::<Index>(), harm), 1..4)
}

fn harmed(mut bytes: Vec<u8>, harms: &[(Index, Harm)]) -> Vec<u8> {
    for (index, harm) in harms {
        let Some(at) = (!bytes.is_empty()).then(|| index.index(bytes.len())) else { break };
        match *harm {
            Harm::Set(byte) => bytes[at] = byte,
            Harm::Insert(byte) => bytes.insert(at, byte),
            Harm::Remove => _ = bytes.remove(at),
            Harm::Cut => bytes.truncate(at),
        }
    }
    bytes
}

/// Harms the records, and makes the length and the checksum fit them.
fn forged(bytes: &[u8], harms: &[(Index, Harm)]) -> Vec<u8> {
    let mut forged = [&bytes[..RECORDS], &harmed(bytes[RECORDS..bytes.len() - 4].to_vec(), harms)].concat();
    let length = u32::try_from(forged.len() - LENGTH.end).unwrap();
    forged[LENGTH].copy_from_slice(&length.to_le_bytes());
    forged.extend(Crc::<u32>::new(&CRC_32_ISO_HDLC).checksum(&forged).to_le_bytes());
    forged
}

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
            let referee = match (tree.restore(&bytes, &mut world, how), how) {
                (Err(_), _) => {
                    prop_assert_eq!(&tree.snapshot(&mut world)?, &of_new_tree);
                    Referee::of_idle_tree()
                }
                (Ok(()), Restored::StartAgain) => Referee::of_idle_tree(),
                (Ok(()), Restored::CarryOn) => {
                    let mut twin = subject.build();
                    twin.restore(&bytes, &mut world, how)?;
                    twin.halt(&mut world);
                    Referee::of_run(&world.take_calls())
                }
            };
            world.take_calls();
            referee.finish(&mut tree, &mut world, commands.iter().copied().take(6));
        }
    }
}
