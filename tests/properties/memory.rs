//! What a halt and a reset forget.

use bt_core::Tree;
use bt_tests::{BoxedTree, Command, World, commands, seeded};
use proptest::prelude::*;

use crate::{Subject, choices, subjects};

fn forgetful() -> impl Strategy<Value = Subject> {
    subjects().prop_filter("keeps memory", |subject| subject.spec.nodes().iter().all(|node| !node.keyword.is_kept))
}

fn used(subject: &Subject, choices: &[u8], commands: &[Command], clear: fn(&mut BoxedTree, &mut World)) -> BoxedTree {
    let (mut tree, mut world) = (subject.build(), World::new(choices.iter().rev().copied().collect::<Vec<_>>()));
    for command in commands {
        command.run(&mut tree, &mut world, None);
    }
    clear(&mut tree, &mut world);
    tree
}

fn story(mut tree: BoxedTree, choices: &[u8], commands: &[Command]) -> Vec<String> {
    let mut world = World::new(choices);
    commands
        .iter()
        .map(|command| format!("{:?} {}", command.run(&mut tree, &mut world, None), world.take_log()))
        .collect()
}

proptest! {
    #![proptest_config(seeded(1000))]

    #[test]
    fn a_reset_tree_is_as_new(subject in subjects(), choices in choices(), commands in commands()) {
        let tree = used(&subject, &choices, &commands, Tree::reset);
        prop_assert_eq!(story(tree, &choices, &commands), story(subject.build(), &choices, &commands));
    }

    #[test]
    fn a_halted_tree_without_kept_memory_is_as_new(subject in forgetful(), choices in choices(), commands in commands()) {
        let tree = used(&subject, &choices, &commands, Tree::halt);
        prop_assert_eq!(story(tree, &choices, &commands), story(subject.build(), &choices, &commands));
    }
}
