//! `resumable`, `reset_after` and `#[latch]`.

use std::panic::{AssertUnwindSafe, catch_unwind};

use bt_core::prelude::*;
use bt_tests::{Act, Ask, Rogue, World};

use crate::{assert_both_forms, assert_trace};

#[test]
fn finished_steps_and_conditions_are_not_repeated() {
    assert_both_forms!(
        [resumable { sequence { condition(Ask(0)), action(Act(1)), action(Act(2)) } }],
        ["tick 0: c0=S +a1 a1=S +a2 a2=R -> R", "halt: !a2", "halt:", "tick 0: +a2 a2=S -> S", "tick 0: c0=F -> F"],
    );
}

#[test]
fn finished_children_of_a_parallel_stay_finished() {
    assert_both_forms!(
        [resumable { parallel { action(Act(0)), action(Act(1)) } }],
        ["tick 0: +a0 a0=S +a1 a1=R -> R", "halt: !a1", "tick 0: +a1 a1=S -> S"],
    );
}

#[test]
fn a_reset_forgets_the_place() {
    assert_both_forms!(
        [resumable { sequence { action(Act(0)), action(Act(1)) } }],
        ["tick 0: +a0 a0=S +a1 a1=R -> R", "halt: !a1", "reset:", "tick 0: +a0 a0=R -> R"],
    );
}

#[test]
fn a_panic_beneath_forgets_the_place() {
    let mut tree = tree! { resumable { sequence { action(Act(0)), action(Act(1)) } } };
    let mut world = World::answering("SRR");
    world.panics_at = vec![4];
    tree.tick(&mut world);
    assert!(catch_unwind(AssertUnwindSafe(|| tree.tick(&mut world))).is_err());
    world.take_calls();
    tree.tick(&mut world);
    assert_eq!(world.take_log(), "!a1 +a0 a0=R");
}

#[test]
fn a_suspended_branch_that_a_guard_drops_is_not_halted_again() {
    assert_both_forms!(
        [resumable { priority { condition(Ask(0)) => action(Act(1)), _ => sequence { action(Act(2)), action(Act(3)) } } }],
        [
            "tick 0: c0=F +a2 a2=S +a3 a3=R -> R",
            "halt: !a3",
            "tick 0: c0=S +a1 a1=R -> R",
            "tick 0: c0=F !a1 +a2 a2=R -> R",
        ],
    );
}

#[test]
fn a_timeout_that_is_paused_again_and_again_still_fires() {
    assert_both_forms!(
        [priority { condition(Ask(0)) => always_running, _ => resumable { timeout(10s) { action(Act(1)) } } }],
        [
            "tick 0: c0=F +a1 a1=R -> R",
            "tick 4000: c0=S !a1 -> R",
            "tick 20000: c0=F +a1 a1=R -> R",
            "tick 24000: c0=S !a1 -> R",
            "tick 40000: c0=F +a1 a1=R -> R",
            "tick 41999: c0=F a1=R -> R",
            "tick 42000: c0=F !a1 -> F",
        ],
    );
}

#[test]
fn a_timeout_with_no_time_left_fails_without_starting_its_child() {
    assert_both_forms!(
        [priority { condition(Ask(0)) => always_running, _ => resumable { timeout(1s) { action(Act(1)) } } }],
        ["tick 0: c0=F +a1 a1=R -> R", "tick 1000: c0=S !a1 -> R", "tick 1000: c0=F -> F"],
    );
}

#[test]
fn a_cooldown_has_kept_running_and_a_rate_is_due_at_once() {
    assert_both_forms!(
        [resumable { repeat(2) { sequence { cooldown(5s) { condition(Ask(0)) }, action(Act(1)) } } }],
        ["tick 0: c0=S +a1 a1=R -> R", "halt: !a1", "tick 5000: +a1 a1=S c0=S +a1 a1=R -> R"],
    );
    assert_both_forms!(
        [resumable { pipeline_sequence { rate(1hz) { condition(Ask(0)) }, action(Act(1)) } }],
        ["tick 0: c0=S +a1 a1=R -> R", "tick 1: a1=R -> R", "halt: !a1", "tick 2: c0=S +a1 a1=R -> R"],
    );
}

#[test]
fn a_finally_starts_over_but_a_resumable_beneath_it_does_not() {
    assert_both_forms!(
        [resumable {
            finally(|w| w.clean_up(9)) { sequence { action(Act(0)), resumable { sequence { action(Act(1)), action(Act(2)) } } } }
        }],
        ["tick 0: +a0 a0=S +a1 a1=S +a2 a2=R -> R", "halt: !a2 ~f9", "tick 0: +a0 a0=S +a2 a2=S ~f9 -> S"],
    );
}

#[test]
fn a_custom_node_and_a_future_start_over() {
    let mut tree = tree! { resumable { decorator(Rogue(0)) { sequence { action(Act(1)), action(Act(2)) } } } };
    // It ticks its child once, and answers Running.
    let mut world = World::new([1, 0, 0, 0, 2, 2, 1, 0, 0, 2, 2]);
    tree.tick(&mut world);
    tree.halt(&mut world);
    tree.tick(&mut world);
    assert_eq!(world.take_log(), "+n0 +a1 a1=S +a2 a2=R !a2 ~n0 +n0 +a1 a1=R");
    assert_trace(
        tree! { context = World; resumable { future(|w| Act(0).as_future(w), halt = |w| Act(0).halt(w)) } },
        &["tick 0: +a0 a0=R -> R", "halt: !a0", "tick 0: +a0 a0=S -> S"],
    );
}

#[test]
fn with_and_for_each_are_not_evaluated_again() {
    assert_both_forms!(
        [resumable { with(_seen: bool = |w| w.ask(0)) { for_each(_item: () = |w, _| w.ask(1).then_some(())) { action(Act(2)) } } }],
        ["tick 0: c0=S c1=S +a2 a2=R -> R", "halt: !a2", "tick 0: +a2 a2=S c1=F -> S"],
    );
}

#[test]
fn a_with_above_that_evaluates_anew_drops_the_progress() {
    assert_both_forms!(
        [with(_seen: bool = |w| w.ask(0)) { resumable { sequence { action(Act(1)), action(Act(2)) } } }],
        ["tick 0: c0=S +a1 a1=S +a2 a2=R -> R", "halt: !a2", "tick 0: c0=S +a1 a1=R -> R"],
    );
}

#[test]
fn reset_after_clears_when_its_child_finishes_and_not_at_a_halt() {
    assert_both_forms!(
        [reset_after { resuming_sequence { action(Act(0)), action(Act(1)) } }],
        [
            "tick 0: +a0 a0=R -> R",
            "tick 0: a0=S +a1 a1=R -> R",
            "halt: !a1",
            "tick 0: +a1 a1=F -> F",
            "tick 0: +a0 a0=R -> R",
        ],
    );
}

#[test]
fn a_latched_guard_is_asked_only_to_enter_and_an_earlier_arm_still_preempts() {
    assert_both_forms!(
        [priority { condition(Ask(0)) => action(Act(1)), #[latch] condition(Ask(2)) => action(Act(3)), _ => action(Act(4)) }],
        [
            "tick 0: c0=F c2=S +a3 a3=R -> R",
            "tick 0: c0=F a3=R -> R",
            "tick 0: c0=S !a3 +a1 a1=R -> R",
            "tick 0: c0=F c2=F !a1 +a4 a4=R -> R",
        ],
    );
}

#[test]
fn a_cooldown_can_be_a_latched_guard() {
    assert_both_forms!(
        [priority { #[latch] cooldown(5s) { condition(Ask(0)) } => action(Act(1)), _ => always_running }],
        ["tick 0: c0=S +a1 a1=R -> R", "tick 1: a1=S -> S", "tick 2: -> R", "tick 5000: c0=S +a1 a1=R -> R"],
    );
}
