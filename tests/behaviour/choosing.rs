//! `repeat_while`, `utility`, `random`, `#[background]`, and the optional closures of other nodes.

use std::time::Duration;

use bt_core::Ending;
use bt_core::Status::{Failure, Running, Success};
use bt_core::prelude::*;
use bt_tests::{Act, Ask, World};

use crate::assert_both_forms;

#[test]
fn repeat_while_asks_before_each_run_and_yields_as_repeat_does() {
    assert_both_forms!(
        [repeat_while(|w| w.ask(0)) { action(Act(1)) }],
        [
            "tick 0: c0=S +a1 a1=S -> R",
            "tick 0: c0=S +a1 a1=R -> R",
            "tick 0: a1=S c0=F -> S",
            "tick 0: c0=S +a1 a1=F -> F",
        ],
    );
}

#[derive(Default)]
struct Needs {
    scores: [f32; 2],
    world: World,
}

tree! { struct Work(id: u32); context = World; action(Act(id)) }

#[test]
fn utility_halts_first_and_a_rival_must_beat_the_margin() {
    tree! {
        struct Choose;
        context = Needs;
        utility(margin = 0.25) {
            |n| n.scores[0] => subtree(Work::new(0), context = |n| &mut n.world),
            |n| n.scores[1] => subtree(Work::new(1), context = |n| &mut n.world),
        }
    }
    let (mut tree, mut needs) = (Choose::new(), Needs { world: World::new([2; 9]), ..Needs::default() });
    for (scores, calls, status) in [
        ([1.0, 1.0], "+a0 a0=R", Running),
        ([1.0, 1.25], "a0=R", Running),
        ([1.0, 1.5], "!a0 +a1 a1=R", Running),
        ([f32::NEG_INFINITY, f32::NAN], "!a1 +a0 a0=R", Running),
        ([f32::NAN, f32::NAN], "!a0", Failure),
        ([1.0, 1.125], "+a1 a1=R", Running),
    ] {
        needs.scores = scores;
        assert_eq!((tree.tick(&mut needs), needs.world.take_log().as_str()), (status, calls), "{scores:?}");
    }
}

#[test]
fn random_draws_once_at_each_start() {
    assert_both_forms!(
        [random(|w| w.ask(9).into()) { 1 => action(Act(0)), 1 => action(Act(1)) }],
        ["tick 0: c9=S +a1 a1=R -> R", "tick 0: a1=S -> S", "tick 0: c9=F +a0 a0=F -> F"],
    );
}

#[test]
fn random_takes_the_draw_modulo_weights_that_may_be_zero_or_huge() {
    let pick = |weights: [u32; 3], mut draw: u32| {
        let mut tree = tree! {
            context = u32;
            random(|draw| *draw) { weights[0] => always_running, |_| weights[1] => always_success, weights[2] => always_failure }
        };
        tree.tick(&mut draw)
    };
    assert_eq!([0, 1, 2, 3].map(|draw| pick([1, 2, 0], draw)), [Running, Success, Success, Running]);
    assert_eq!([u32::MAX - 1, u32::MAX].map(|draw| pick([u32::MAX; 3], draw)), [Running, Success]);
    assert_eq!(pick([0; 3], 7), Failure);
}

#[test]
fn a_background_child_is_neither_counted_nor_waited_for() {
    assert_both_forms!(
        [parallel { #[background] action(Act(0)), action(Act(1)) }],
        ["tick 0: +a0 a0=F +a1 a1=R -> R", "tick 0: a1=S -> S", "tick 0: +a0 a0=R +a1 a1=S !a0 -> S"],
    );
    assert_both_forms!(
        [parallel_all { action(Act(0)), #[background] action(Act(1)), action(Act(2)) }],
        ["tick 0: +a0 a0=S +a1 a1=R +a2 a2=R -> R", "tick 0: a1=R a2=S !a1 -> S"],
    );
}

#[test]
fn a_refill_makes_this_failure_the_first() {
    assert_both_forms!(
        [retry(2, refill = |w| w.ask(9)) { action(Act(0)) }],
        ["tick 0: +a0 a0=F c9=F -> R", "tick 0: +a0 a0=F c9=S -> R", "tick 0: +a0 a0=F c9=F -> F"],
    );
    assert_both_forms!(
        [recovery(retries = 1, refill = |w| w.ask(9)) { action(Act(0)), action(Act(1)) }],
        ["tick 0: +a0 a0=F c9=F +a1 a1=S +a0 a0=F c9=S +a1 a1=S -> R", "tick 0: +a0 a0=F c9=F -> F"],
    );
}

#[test]
fn every_step_yields_after_a_slow_step_too_but_not_after_the_last() {
    assert_both_forms!(
        [yielding_fallback(every_step = true) { action(Act(0)), action(Act(1)) }],
        ["tick 0: +a0 a0=R -> R", "tick 0: a0=F -> R", "tick 0: +a1 a1=F -> F"],
    );
    assert_both_forms!(
        [resuming_sequence(every_step = true) { action(Act(0)), action(Act(1)) }],
        ["tick 0: +a0 a0=R -> R", "tick 0: a0=S -> R", "halt:", "tick 0: +a1 a1=S -> S"],
    );
}

#[test]
fn expired_is_called_after_the_halt_and_for_no_other_end() {
    assert_both_forms!(
        [timeout(1s, expired = |w| w.clean_up(9)) { action(Act(0)) }],
        [
            "tick 0: +a0 a0=F -> F",
            "tick 0: +a0 a0=R -> R",
            "halt: !a0",
            "tick 0: +a0 a0=R -> R",
            "tick 1000: !a0 ~f9 -> F",
        ],
    );
}

#[test]
fn finally_is_told_how_the_run_ended() {
    fn number(ending: Ending) -> u32 {
        match ending {
            Ending::Success => 1,
            Ending::Failure => 2,
            Ending::Halted => 3,
        }
    }
    assert_both_forms!(
        [finally(|w, ending| w.clean_up(number(ending))) { action(Act(0)) }],
        ["tick 0: +a0 a0=S ~f1 -> S", "tick 0: +a0 a0=F ~f2 -> F", "tick 0: +a0 a0=R -> R", "halt: !a0 ~f3"],
    );
}

#[test]
fn a_setting_that_is_typed_mut_may_change_the_context() {
    fn draw(world: &mut World) -> Duration {
        world.clean_up(0);
        Duration::from_secs(1)
    }
    assert_both_forms!(
        [sleep(|w: &mut _| draw(w))],
        ["tick 0: ~f0 -> R", "tick 999: -> R", "tick 1000: -> S", "tick 1000: ~f0 -> R"],
    );
}

#[test]
fn thresholds_that_are_closures_are_read_at_each_check() {
    let mut tree = tree! { context = [i32; 3]; hysteresis(|c| c[0], on_below = |c| c[1], off_above = |c| c[2]) };
    let answers = [[5, 3, 8], [5, 6, 8], [7, 6, 8], [7, 3, 6]].map(|mut context| tree.tick(&mut context));
    assert_eq!(answers, [Failure, Success, Success, Failure]);
}

#[test]
fn a_latched_or_background_node_may_have_a_label() {
    assert_both_forms!(
        [parallel { #[background] "hum": action(Act(0)), priority { #[latch] "go": condition(Ask(1)) => action(Act(2)) } }],
        ["tick 0: +a0 a0=R c1=S +a2 a2=R -> R", "tick 0: a0=R a2=S !a0 -> S"],
    );
}

#[test]
fn exports_show_scores_weights_and_marks() {
    let tree = tree! {
        context = f32;
        parallel {
            #[background] utility { |hunger| hunger.sqrt() => always_running },
            priority { #[latch] condition(|_| true) => random(|_| 0) { 3 => always_running } },
        }
    };
    let arms: Vec<_> = bt_core::describe::Describe::nodes(&tree).filter_map(|node| node.arm()).collect();
    assert_eq!(arms, ["background", "hunger.sqrt()", "latch", "then", "3"]);
}
