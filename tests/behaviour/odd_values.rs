//! Run-time values that no one means, each with its documented result.

use std::time::Duration;

use bt_core::Status::{Failure, Running, Success};
use bt_core::prelude::*;
use bt_tests::{Act, Ask, World};

use crate::assert_trace;

#[test]
fn a_zero_count_does_not_tick_the_child() {
    assert_trace(tree! { context = World; repeat(|_| 0) { action(Act(0)) } }, &["tick 0: -> S"]);
    assert_trace(tree! { context = World; retry(1 - 1) { action(Act(0)) } }, &["tick 0: -> F"]);
    assert_trace(
        tree! { context = World; recovery(retries = |_| 0) { action(Act(0)), action(Act(1)) } },
        &["tick 0: +a0 a0=F -> F"],
    );
}

#[test]
fn the_largest_count_gives_the_tick_back() {
    assert_trace(
        tree! { context = World; repeat(u32::MAX) { condition(Ask(0)) } },
        &["tick 0: c0=S -> R", "tick 1: c0=F -> F"],
    );

    let mut tree =
        tree! { context = u32; recovery(retries = u32::MAX) { condition(|n| *n == 140_000), effect(|n| *n += 1) } };
    let mut remedies = 0;
    assert_eq!(
        [(); 3].map(|()| (tree.tick(&mut remedies), remedies)),
        [(Running, 65_536), (Running, 131_072), (Success, 140_000)]
    );
}

#[test]
fn recovery_does_not_yield_up_to_65_536_retries() {
    let mut remedies = 0;
    let status =
        tree! { context = u32; recovery(retries = 65_536) { always_failure, effect(|n| *n += 1) } }.tick(&mut remedies);
    assert_eq!((status, remedies), (Failure, 65_536));
}

#[test]
fn a_zero_duration_has_passed_at_once_but_a_timeout_still_ticks_first() {
    let tree = tree! { context = World; sequence { sleep(0s), delay(0ms) { cooldown(0s) { timeout(0s) { action(Act(0)) } } } } };
    assert_trace(tree, &["tick 0: +a0 a0=R -> R", "tick 0: !a0 -> F", "tick 0: +a0 a0=S -> S"]);
}

#[test]
fn the_longest_duration_passes_only_across_the_whole_clock() {
    let mut tree = tree! { timeout(Duration::MAX) { sleep(Duration::MAX) } };
    let times = [Duration::from_nanos(1), Duration::MAX, Duration::ZERO, Duration::MAX];
    assert_eq!(times.map(|mut now| tree.tick(&mut now)), [Running, Running, Running, Failure]);
}

#[test]
fn a_clock_that_steps_back_starts_each_timer_over() {
    assert_trace(
        tree! { context = World; sleep(1s) },
        &["tick 5000: -> R", "tick 0: -> R", "tick 999: -> R", "tick 1000: -> S"],
    );
    assert_trace(
        tree! { context = World; cooldown(1s) { always_success } },
        &["tick 5000: -> S", "tick 0: -> F", "tick 999: -> F", "tick 1000: -> S"],
    );
    assert_trace(
        tree! { context = World; pipeline_sequence { rate(1s) { condition(Ask(0)) }, always_running } },
        &["tick 5000: c0=S -> R", "tick 0: -> R", "tick 1000: c0=S -> R"],
    );
}

fn answers(mut tree: impl Tree<f32>, readings: &[f32]) -> String {
    readings.iter().map(|&(mut reading)| if tree.tick(&mut reading) == Success { 'T' } else { 'f' }).collect()
}

fn low(on: f32, off: f32) -> impl Tree<f32> {
    tree! { context = f32; hysteresis(|value| *value, on_below = on, off_above = off) }
}

tree! { struct High(on: f32, off: f32); context = f32; hysteresis(|value| *value, on_above = on, off_below = off) }

#[test]
fn hysteresis_holds_at_its_thresholds_and_on_nan() {
    let (falling, rising) =
        ([f32::NAN, 1.0, 0.9, 2.0, f32::NAN, 2.1, 1.0], [f32::NAN, 2.0, 2.1, 1.0, f32::NAN, 0.9, 2.0]);
    assert_eq!(answers(low(1.0, 2.0), &falling), "ffTTTff");
    assert_eq!(answers(tree! { context = f32; hysteresis(|value| *value, on = 1.0, off = 2.0) }, &falling), "ffTTTff");
    assert_eq!(answers(High::new(2.0, 1.0), &rising), "ffTTTff");
    assert_eq!(answers(tree! { context = f32; hysteresis(|value| *value, on = 2f32, off = 1.0) }, &rising), "ffTTTff");
    assert_eq!(answers(low(f32::NAN, 1.0), &[0.0, 2.0]), "ff");
}

#[test]
fn thresholds_that_meet_or_cross_keep_their_direction_and_on_wins() {
    assert_eq!(answers(High::new(80.0, 80.0), &[70.0, 90.0, 80.0, 79.0]), "fTTf");
    assert_eq!(answers(High::new(80.0, 85.0), &[70.0, 82.0, 90.0, 82.0, 79.0]), "fTTTf");
    assert_eq!(answers(low(1.0, 1.0), &[1.0, 0.9, 1.0, 1.1, 1.0]), "fTTff");
    assert_eq!(answers(low(2.0, 1.0), &[3.0, 1.5, 0.0, 2.5]), "fTTf");
}
