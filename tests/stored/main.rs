//! Snapshots that a release wrote. Never edit them or their trees: every later release must restore them.
//!
//! Each line of a file is the snapshot after one more tick, in hexadecimal.

mod trees;

use bt_core::describe::Describe;
use bt_core::observe::{Event, Monitor};
use bt_core::{Restored, Tree};

use crate::trees::{Dice, EveryNode, imported};

fn samples(text: &str) -> Vec<Vec<u8>> {
    let byte = |digits| u8::from_str_radix(str::from_utf8(digits).unwrap(), 16).unwrap();
    text.lines().map(|line| line.as_bytes().chunks(2).map(byte).collect()).collect()
}

fn story(mut tree: impl Tree<Dice>, mut dice: Dice) -> (Vec<Event>, Dice) {
    let mut events = Vec::new();
    for _ in 0..30 {
        tree.tick_observed(dice.next_frame(), &mut events);
    }
    (events, dice)
}

/// The tree that is ticked here stands where the release's did.
fn check<T: Tree<Dice> + Clone>(fresh: &T, text: &str) {
    let (mut live, mut dice) = (fresh.clone(), Dice::default());
    assert_eq!(samples(text).len(), 24);
    for stored in samples(text) {
        live.tick(dice.next_frame());
        let current = live.snapshot(&mut dice).unwrap();
        assert_eq!(current, stored, "other bytes need a new format");
        let restored = |bytes: &[u8], how| {
            let mut tree = fresh.clone();
            tree.restore(bytes, &mut dice.clone(), how).unwrap();
            story(tree, dice.clone())
        };
        assert_eq!(restored(&stored, Restored::CarryOn), story(live.clone(), dice.clone()));
        assert_eq!(restored(&stored, Restored::StartAgain), restored(&current, Restored::StartAgain));
    }
}

#[test]
fn format_1_of_every_keyword() {
    check(&EveryNode::new(0), include_str!("format-1/every-node.txt"));
}

#[test]
fn format_1_of_an_imported_tree() {
    check(&imported(), include_str!("format-1/imported.txt"));
}

#[test]
fn each_keyword_that_can_run_does_in_some_sample() {
    let (mut tree, mut dice) = (EveryNode::new(0), Dice::default());
    let (mut monitor, mut unseen) = (Monitor::new(&tree), tree.nodes().map(|node| node.kind()).collect::<Vec<_>>());
    for _ in 0..24 {
        tree.tick_observed(dice.next_frame(), &mut monitor);
        unseen.retain(|&kind| monitor.running().all(|node| node.kind() != kind));
    }
    unseen.sort_unstable();
    unseen.dedup();
    assert_eq!(unseen, ["always_failure", "always_success", "condition", "effect", "hysteresis"]);
}
