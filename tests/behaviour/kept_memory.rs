//! What survives `halt`, and that `reset` clears it.

use bt_core::prelude::*;
use bt_tests::{Act, Ask, World};

use crate::assert_trace;

#[test]
fn hysteresis_keeps_its_side() {
    let (mut tree, mut metres) = (tree! { context = f32; hysteresis(|metres| *metres, on = 1.0, off = 1.5) }, 1.2);
    tree.tick(&mut 0.5);
    tree.halt(&mut metres);
    assert_eq!(tree.tick(&mut metres), Status::Success);
    tree.reset(&mut metres);
    assert_eq!(tree.tick(&mut metres), Status::Failure);
}

#[test]
fn resuming_sequence_keeps_its_place() {
    assert_trace(
        tree! { context = World; resuming_sequence { action(Act(0)), action(Act(1)) } },
        &[
            "tick 0: +a0 a0=S -> R",
            "halt:",
            "tick 1: +a1 a1=F -> F",
            "tick 2: +a1 a1=R -> R",
            "reset: !a1",
            "tick 3: +a0 a0=F -> F",
        ],
    );
}

#[test]
fn cooldown_keeps_its_timer_until_a_reset() {
    assert_trace(
        tree! { context = World; cooldown(1s) { action(Act(0)) } },
        &["tick 0: +a0 a0=F -> F", "halt:", "tick 1: -> F", "reset:", "tick 2: +a0 a0=S -> S"],
    );
}

#[test]
fn round_robin_loses_its_place_to_a_halt_of_the_tree_even_while_idle() {
    assert_trace(
        tree! { context = World; round_robin { action(Act(0)), action(Act(1)) } },
        &["tick 0: +a0 a0=S -> S", "halt:", "tick 1: +a0 a0=S -> S", "tick 2: +a1 a1=S -> S"],
    );
}

#[test]
fn finally_runs_once_for_each_kind_of_end() {
    assert_trace(
        tree! { context = World; finally(|w| w.clean_up(1)) { action(Act(0)) } },
        &[
            "tick 0: +a0 a0=S ~f1 -> S",
            "halt:",
            "tick 1: +a0 a0=R -> R",
            "tick 2: a0=F ~f1 -> F",
            "tick 3: +a0 a0=R -> R",
            "halt: !a0 ~f1",
            "halt:",
        ],
    );
}

#[test]
fn a_reset_reaches_a_guard() {
    assert_trace(
        tree! { context = World; priority { run_once { condition(Ask(0)) } => always_success } },
        &["tick 0: c0=F -> F", "tick 1: -> F", "reset:", "tick 2: c0=S -> S"],
    );
}
