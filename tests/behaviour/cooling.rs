//! When a `cooldown` starts, and how `utility` gets round one.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::time::Duration;

use bt_core::prelude::*;
use bt_tests::{Act, Ask, BoxedTree, World};

use crate::{assert_both_forms, assert_trace};

#[test]
fn a_halt_starts_it() {
    let throw = || tree! { context = World; cooldown(8s) { sequence { action(Act(1)), sleep(500ms) } } };
    let lines = [
        "tick 0: c0=S +a1 a1=S -> R",
        "tick 100: c0=F -> F",
        "tick 200: c0=S -> F",
        "tick 8099: c0=S -> F",
        "tick 8100: c0=S +a1 a1=S -> R",
    ];
    assert_trace(tree! { reactive_sequence { condition(Ask(0)), subtree(throw()) } }, &lines);
    assert_trace(
        tree! { context = World; reactive_sequence { condition(Ask(0)), subtree(throw(), context = |w| w) } },
        &lines,
    );
}

#[test]
fn so_does_the_halt_after_a_panic() {
    let (mut tree, mut world) = (tree! { cooldown(1s) { action(Act(0)) } }, World::default());
    world.panics_at = vec![1];
    assert!(catch_unwind(AssertUnwindSafe(|| tree.tick(&mut world))).is_err());
    assert_eq!((tree.tick(&mut world), world.take_log()), (Status::Failure, "+a0 a0=R !a0".into()));
}

#[test]
fn it_outlasts_an_item_unless_it_is_reset() {
    let kept = tree! { for_each(_item: () = |_, _| Some(())) { cooldown(5s) { action(Act(0)) } } };
    assert_trace(kept, &["tick 0: +a0 a0=S -> R", "tick 1: -> F", "tick 5000: +a0 a0=S -> R"]);
    let reset = tree! { for_each(_item: () = |_, _| Some(())) { reset_after { cooldown(5s) { action(Act(0)) } } } };
    assert_trace(reset, &["tick 0: +a0 a0=S -> R", "tick 1: +a0 a0=S -> R"]);
}

#[test]
fn a_suspension_does_not_start_it() {
    assert_both_forms!(
        [resumable { cooldown(8s) { action(Act(0)) } }],
        ["tick 0: +a0 a0=R -> R", "halt: !a0", "tick 100: +a0 a0=S -> S", "tick 8099: -> F", "tick 8100: +a0 a0=S -> S"],
    );
    assert_both_forms!(
        [resumable { finally(|_| ()) { sequence { condition(Ask(0)), cooldown(8s) { action(Act(1)) } } } }],
        ["tick 0: c0=S +a1 a1=R -> R", "halt: !a1", "tick 100: c0=S +a1 a1=S -> S"],
    );
}

#[test]
fn a_suspended_run_that_is_given_up_has_cooled_since_the_suspension() {
    assert_both_forms!(
        [with(_target: () = |_| ()) { resumable { cooldown(8s) { action(Act(0)) } } }],
        ["tick 0: +a0 a0=R -> R", "halt: !a0", "tick 7999: -> F", "tick 8000: +a0 a0=S -> S"],
    );
}

/// The best arm works once, and cools for a second. Meanwhile the other one must run undisturbed.
fn assert_takes_turns(best: impl Tree<World>) {
    assert_trace(
        tree! { context = World; utility(margin = 0.1) { |_| 0.5 => action(Act(0)), |_| 0.9 => subtree(best) } },
        &[
            "tick 0: +a1 a1=S -> S",
            "tick 1: +a0 a0=R -> R",
            "tick 999: a0=R -> R",
            "tick 1000: !a0 +a1 a1=R -> R",
            "tick 1001: a1=R -> R",
        ],
    );
}

#[test]
fn utility_runs_the_next_best_until_the_best_has_cooled() {
    let cooling = || tree! { context = World; cooldown(1s) { action(Act(1)) } };
    assert_takes_turns(cooling());
    assert_takes_turns(Box::new(cooling()) as BoxedTree);
    assert_takes_turns(tree! { context = World; subtree(cooling(), context = |w| w) });
    assert_takes_turns(
        tree! { context = World; with(_aim: () = |_| ()) { timeout(9s) { finally(|_| ()) { resumable { subtree(cooling()) } } } } },
    );
    assert_takes_turns(
        tree! { context = World; reactive_sequence { invert { condition(|_| false) }, sequence { effect(|_| ()), subtree(cooling()) } } },
    );
    assert_takes_turns(tree! { context = World; fallback { subtree(cooling()) } });
}

#[test]
fn it_does_not_pass_over_an_arm_that_could_do_something() {
    assert_both_forms!(
        [utility { |_| 0.9 => sequence { force_success { cooldown(1s) { action(Act(0)) } }, action(Act(1)) }, |_| 0.5 => action(Act(2)) }],
        ["tick 0: +a0 a0=S +a1 a1=S -> S", "tick 1: +a1 a1=S -> S"],
    );
    assert_both_forms!(
        [utility { |_| 0.9 => fallback { cooldown(1s) { action(Act(0)) }, action(Act(1)) }, |_| 0.5 => action(Act(2)) }],
        ["tick 0: +a0 a0=S -> S", "tick 1: +a1 a1=S -> S"],
    );
    assert_both_forms!(
        [utility { |_| 0.9 => resumable { cooldown(1s) { action(Act(0)) } }, |_| 0.5 => action(Act(2)) }],
        ["tick 0: +a0 a0=R -> R", "halt: !a0", "tick 1: +a0 a0=S -> S"],
    );
}

#[test]
fn with_every_arm_cooling_it_fails() {
    assert_both_forms!(
        [utility { |_| 0.9 => cooldown(2s) { action(Act(0)) }, |_| 0.5 => cooldown(1s) { action(Act(1)) } }],
        ["tick 0: +a0 a0=S -> S", "tick 0: +a1 a1=S -> S", "tick 999: -> F", "tick 1000: +a1 a1=S -> S"],
    );
}

#[test]
fn it_looks_for_no_part_that_a_tick_would_not_reach() {
    let part = || tree! { context = Duration; cooldown(1s) { always_success } };
    let mut tree = tree! {
        context = Option<Duration>;
        utility {
            |_| 0.0 => subtree(part(), context = |part| part.as_mut().unwrap()),
            |_| 1.0 => sequence { condition(|part| part.is_some()), subtree(part(), context = |part| part.as_mut().unwrap()) },
        }
    };
    assert_eq!(tree.tick(&mut None), Status::Failure);
}
