//! `priority(fall_through = true)`.

use bt_core::Restored;
use bt_core::prelude::*;
use bt_tests::{Act, Ask, World};

use crate::assert_both_forms;

#[test]
fn a_failed_arm_is_passed_over_until_its_guard_has_been_false() {
    assert_both_forms!(
        [priority(fall_through = true) { condition(Ask(0)) => action(Act(1)), condition(Ask(2)) => action(Act(3)), _ => action(Act(4)) }],
        [
            "tick 0: c0=S +a1 a1=R -> R",
            "tick 0: c0=S a1=F c2=S +a3 a3=F +a4 a4=R -> R",
            "tick 0: c0=S c2=S a4=R -> R",
            "tick 0: c0=S c2=F a4=R -> R",
            "tick 0: c0=S c2=S !a4 +a3 a3=R -> R",
            "tick 0: c0=F c2=S a3=R -> R",
            "tick 0: c0=S !a3 +a1 a1=F c2=S +a3 a3=S -> S",
        ],
    );
}

#[test]
fn it_fails_when_no_arm_is_left_and_a_new_run_tries_them_all() {
    assert_both_forms!(
        [priority(fall_through = true) { condition(Ask(0)) => action(Act(1)), always_success => action(Act(2)) }],
        [
            "tick 0: c0=S +a1 a1=F +a2 a2=F -> F",
            "tick 0: c0=S +a1 a1=F +a2 a2=R -> R",
            "halt: !a2",
            "tick 0: c0=S +a1 a1=S -> S",
        ],
    );
}

#[test]
fn a_latched_guard_is_asked_again_once_its_branch_has_failed() {
    assert_both_forms!(
        [priority(fall_through = true) { #[latch] condition(Ask(0)) => action(Act(1)), #[latch] condition(Ask(2)) => action(Act(3)) }],
        [
            "tick 0: c0=S +a1 a1=R -> R",
            "tick 0: a1=F c2=S +a3 a3=R -> R",
            "tick 0: c0=S a3=R -> R",
            "tick 0: c0=F a3=R -> R",
            "tick 0: c0=S !a3 +a1 a1=R -> R",
        ],
    );
}

#[test]
fn false_is_as_if_it_were_left_out() {
    assert_both_forms!(
        [priority(fall_through = false) { condition(Ask(0)) => action(Act(1)), _ => action(Act(2)) }],
        ["tick 0: c0=S +a1 a1=F -> F"],
    );
    assert_both_forms!(
        [priority(fall_through = |w| w.ask(9)) { condition(Ask(0)) => action(Act(1)), _ => action(Act(2)) }],
        ["tick 0: c9=F c0=S +a1 a1=F -> F", "tick 0: c9=S c0=S +a1 a1=F +a2 a2=S -> S"],
    );
}

#[test]
fn a_snapshot_holds_the_failed_arms_which_a_tree_that_does_not_fall_through_ignores() {
    let build = || tree! { priority(fall_through = true) { condition(Ask(0)) => action(Act(1)), _ => action(Act(2)) } };
    let (mut tree, mut fresh, mut world) = (build(), build(), World::answering("SFRSR"));
    tree.tick(&mut world);
    let bytes = tree.snapshot(&mut world).unwrap();
    fresh.restore(&bytes, &mut world, Restored::CarryOn).unwrap();
    fresh.tick(&mut world);
    assert_eq!(world.take_log(), "c0=S +a1 a1=F +a2 a2=R c0=S a2=R");

    let mut plain = tree! { priority { condition(Ask(0)) => action(Act(1)), _ => action(Act(2)) } };
    let mut world = World::answering("SR");
    plain.restore(&bytes, &mut world, Restored::CarryOn).unwrap();
    plain.tick(&mut world);
    assert_eq!(world.take_log(), "c0=S !a2 +a1 a1=R");
}
