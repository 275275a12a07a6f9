//! Counts and durations as literals, expressions and closures.

use std::time::Duration;

use bt_core::prelude::*;

/// Whether the tree ends exactly when `duration` has passed.
fn lasts(mut tree: impl Tree<Duration>, duration: Duration) -> bool {
    let times = [Duration::ZERO, duration.saturating_sub(Duration::from_nanos(1)), duration];
    times.map(|mut now| tree.tick(&mut now)) == [Status::Running, Status::Running, Status::Success]
}

#[test]
fn each_unit_is_exact() {
    assert!(lasts(tree! { sleep(7ns) }, Duration::from_nanos(7)));
    assert!(lasts(tree! { sleep(1_500us) }, Duration::from_micros(1500)));
    assert!(lasts(tree! { sleep(0.1ms) }, Duration::from_micros(100)));
    assert!(lasts(tree! { sleep(1.1s) }, Duration::from_millis(1100)));
    assert!(lasts(tree! { sleep(0.1min) }, Duration::from_secs(6)));
    assert!(lasts(tree! { sleep(9000000h) }, Duration::from_secs(1) * 3600 * 9_000_000));
}

#[test]
fn a_frequency_is_a_period() {
    let mut runs = 0;
    let mut tree = tree! { context = Duration; pipeline_sequence { rate(0.4hz) { #[stateful] effect(|_| runs += 1) }, always_running } };
    for millis in [0, 2499, 2500, 4999] {
        tree.tick(&mut Duration::from_millis(millis));
    }
    assert_eq!(runs, 2);
}

#[test]
fn an_expression_is_evaluated_once_when_the_tree_is_built() {
    let mut evaluations = 0;
    let mut two = || {
        evaluations += 1;
        2
    };
    let mut tree = tree! { repeat(two()) { always_success } };
    assert_eq!([(); 4].map(|()| tree.tick(&mut ()).is_running()), [true, false, true, false]);
    assert_eq!(evaluations, 1);
}

#[test]
fn a_closure_is_read_at_each_start_and_not_in_between() {
    let mut tree = tree! { context = u32; repeat(|laps| *laps) { always_success } };
    assert_eq!([2, 9, 3, 1, 1].map(|mut laps| tree.tick(&mut laps).is_running()), [true, false, true, true, false]);

    let mut tree = tree! { context = Duration; sleep(|now| *now) };
    let ends = [2, 3, 4, 5, 9, 10].map(|seconds| !tree.tick(&mut Duration::from_secs(seconds)).is_running());
    assert_eq!(ends, [false, false, true, false, false, true]);
}

#[test]
fn a_function_works_as_a_closure_does() {
    #[expect(clippy::trivially_copy_pass_by_ref, reason = "the context comes by reference")]
    fn wraps(turns: &u32) -> bool {
        *turns > 0
    }
    let mut tree = tree! { context = u32; round_robin(wrap_around = wraps) { always_success } };
    assert_eq!([0, 1].map(|mut turns| tree.tick(&mut turns)), [Status::Failure, Status::Success]);
}

#[test]
fn a_cooldown_is_read_once_for_each_run_of_its_child() {
    let mut waits = [3, 1, 2].into_iter();
    let mut tree = tree! { context = Duration; #[stateful] cooldown(move |_| Duration::from_secs(waits.next().unwrap())) { always_success } };
    let runs: Vec<u64> = (0..6).filter(|&now| tree.tick(&mut Duration::from_secs(now)).is_success()).collect();
    assert_eq!(runs, [0, 3, 4]);
}

#[test]
fn a_threshold_may_leave_the_function_that_builds_the_tree() {
    fn build(on: Option<f32>) -> Option<impl Tree<f32>> {
        Some(tree! { context = f32; hysteresis(|metres| *metres, on_below = on?, off_above = 2.0) })
    }
    assert!(build(None).is_none());
    assert_eq!(build(Some(1.0)).unwrap().tick(&mut 0.5), Status::Success);
}
