//! Sound trees that look like ones the checks refuse.

use std::time::Duration;

use bt_core::prelude::*;
use bt_tests::{Act, Ask, Rogue, World};

use crate::assert_trace;

#[test]
fn nodes_that_can_fail_leave_the_next_child_reachable() {
    let count = 0;
    let tree = tree! {
        context = World;
        fallback {
            invert { force_success { action(Act(0)) } },
            timeout(0s) { always_running },
            invert { cooldown(1s) { always_success } },
            effect(|_| false),
            round_robin(wrap_around = false) { always_success },
            retry(count) { always_success },
            subtree(tree! { always_failure }),
            action(Act(1)),
        }
    };
    assert_trace(tree, &["tick 0: +a0 a0=S -> R", "tick 1: +a1 a1=S -> S"]);
}

#[test]
fn a_reactive_sequence_takes_children_that_may_succeed_at_once() {
    let pause = Duration::ZERO;
    let tree = tree! {
        context = World;
        reactive_sequence {
            action(Act(0)),
            sleep(pause),
            sleep(0s),
            yielding_sequence { condition(Ask(1)) },
            run_once { sleep(1s) },
            action(Act(2)),
            sleep(1s),
            condition(Ask(3)),
        }
    };
    assert_trace(tree, &["tick 0: +a0 a0=S c1=S -> R", "tick 1000: +a0 a0=S c1=S +a2 a2=R -> R"]);
}

#[test]
fn a_rate_at_the_root_limits_once_it_is_a_subtree() {
    let replan = tree! { context = World; rate(1hz) { action(Act(0)) } };
    assert_trace(
        tree! { context = World; pipeline_sequence { subtree(replan), always_running } },
        &["tick 0: +a0 a0=S -> R", "tick 999: -> R", "tick 1000: +a0 a0=S -> R"],
    );
}

#[test]
fn any_node_that_cannot_run_is_a_guard() {
    let tree = tree! {
        context = World;
        priority {
            sequence { condition(Ask(0)), invert { condition(Ask(1)) } } => action(Act(2)),
            #[latch] cooldown(1s) { retry(1) { condition(Ask(3)) } } => action(Act(4)),
            decorator(Rogue(0)) { action(Act(5)) } => action(Act(6)),
        }
    };
    assert_trace(tree, &["tick 0: c0=S c1=S c3=S +a4 a4=R -> R"]);
}

#[test]
fn a_subtree_that_runs_as_a_guard_is_halted_and_counts_as_false() {
    let tree =
        tree! { context = World; while_do_else { subtree(tree! { action(Act(0)) }), action(Act(1)), action(Act(2)) } };
    assert_trace(tree, &["tick 0: +a0 a0=S +a1 a1=R -> R", "tick 1: +a0 a0=R !a0 !a1 +a2 a2=R -> R"]);
}

#[test]
fn allow_lifts_a_check_from_the_node_or_any_above_it() {
    let tree = tree! {
        context = World;
        parallel_all {
            fallback { always_success, #[allow(unreachable)] action(Act(0)) },
            "label first": #[allow(restarts, reason = "a test")] reactive_sequence { sleep(1s), action(Act(1)) },
            #[allow(no_effect)] "label last": sequence { timeout(1s) { rate(1hz) { condition(Ask(2)) } } },
            #[allow(all)] recovery(retries = 0) { action(Act(3)), action(Act(4)) },
            priority { always_success => always_success, #[allow(unreachable)] condition(Ask(5)) => action(Act(6)) },
        }
    };
    assert_trace(tree, &["tick 0: c2=S +a3 a3=F -> R"]);
}
