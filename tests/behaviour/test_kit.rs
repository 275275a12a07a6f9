use bt_core::{Restored, SnapshotError};
use std::panic::catch_unwind;
use std::time::Duration;

use bt_core::Status::{Failure, Running, Success};
use bt_core::prelude::*;
use bt_core::testing::{
    HaltFault, ManualClock, Script, assert_same_log, halt_at_every_tick, halt_until_the_end, restore_at_every_tick,
    suspend_at_every_tick,
};

#[derive(Default)]
struct Robot {
    metres: u32,
    goal_active: bool,
}

struct Navigate {
    cancels: bool,
}

impl Action<Robot> for Navigate {
    fn tick(&mut self, robot: &mut Robot) -> Status {
        robot.goal_active = robot.metres < 5;
        if robot.goal_active { Running } else { Success }
    }

    fn halt(&mut self, robot: &mut Robot) {
        robot.goal_active &= !self.cancels;
    }
}

fn check(max_ticks: usize, cancels: bool) -> Result<usize, String> {
    let build = || {
        let tree = tree! { context = Robot; sequence { retry(forever) { condition(|r| r.metres > 2) }, "go": action(Navigate { cancels }) } };
        (tree, Robot::default())
    };
    halt_at_every_tick(max_ticks, build, |robot| robot.metres += 1, |robot| !robot.goal_active)
        .map_err(|fault| format!("{fault:?}"))
}

#[test]
fn it_catches_a_halt_that_forgets_to_cancel_its_goal() {
    let fault = check(100, false).unwrap_err();
    assert!(
        fault.starts_with(&format!("a halt after tick 3 broke the invariant; it halted go ({}:", file!())),
        "{fault}"
    );
}

#[test]
fn it_stops_when_the_tree_finishes_or_at_the_limit() {
    assert_eq!((check(100, true), check(2, false)), (Ok(5), Ok(2)));
}

#[test]
fn it_checks_the_natural_end_too() {
    let fault = halt_at_every_tick(9, || (tree! { always_success }, ()), |()| (), |()| false).unwrap_err();
    assert_eq!(fault.to_string(), "a halt after tick 1 broke the invariant; no leaf was running");
}

#[test]
fn a_scripted_leaf_answers_in_order_and_repeats_the_last() {
    let script = Script::new();
    let mut tree = tree! { action(script.action("a", [Success, Running, Failure])) };
    assert_eq!([(); 4].map(|()| tree.tick(&mut ())), [Success, Running, Failure, Failure]);
    assert!(catch_unwind(|| script.assert_calls([])).is_err());
    assert!(catch_unwind(|| script.condition("empty", [])).is_err());
}

#[test]
fn a_script_logs_every_kind_of_call() {
    let script = Script::new();
    let mut tree = tree! { reactive_sequence { condition(script.condition("c", [true, false])), action(script.action("a", [Running])) } };
    assert_eq!([(); 2].map(|()| tree.tick(&mut ())), [Running, Failure]);
    assert_eq!(script.take_calls(), ["check c: true", "start a", "tick a: Running", "check c: false", "halt a"]);
}

#[test]
fn a_difference_between_logs_is_shown_in_context() {
    let panic =
        catch_unwind(|| assert_same_log(["start a", "halt b", "end"], ["start a", "halt a", "end"])).unwrap_err();
    assert!(panic.downcast_ref::<String>().unwrap().ends_with(" start a\n-halt a\n+halt b\n end\n"));
    assert!(catch_unwind(|| assert_same_log(["a\nb"], ["a", "b"])).is_err());
}

#[test]
fn clones_of_a_manual_clock_share_the_time() {
    let clock = ManualClock::new();
    clock.clone().set(Duration::from_secs(5));
    assert_eq!(clock.now(), Duration::from_secs(5));
    clock.advance(Duration::MAX);
    assert_eq!(clock.now(), Duration::MAX);
}

#[test]
fn a_budget_that_ends_before_the_tree_does_is_no_pass() {
    let until_the_end =
        |max_ticks| halt_until_the_end(max_ticks, || (tree! { repeat(3) { always_success } }, ()), |()| (), |()| true);
    let outcomes =
        [3, 2].map(until_the_end).map(|outcome| outcome.map_err(|fault: HaltFault| (fault.ticks, fault.is_unfinished)));
    assert_eq!(outcomes, [Ok(3), Err((2, true))]);
    assert_eq!(
        format!("{:?}", until_the_end(2).unwrap_err()),
        "the tree was still running after 2 ticks, so no later halt was tried"
    );
}

/// It counts a drop as it sets out, so an interruption counts one twice.
fn hasty() -> (impl Tree<u32>, u32) {
    let tree = tree! {
        context = u32;
        resumable { yielding_sequence { always_success, "drop": action(|_| Running, start = |drops| *drops += 1, halt = |_| {}) } }
    };
    (tree, 0)
}

#[test]
fn a_rerun_names_the_first_moment_that_goes_wrong_and_what_ran() {
    let once = |drops: &u32| *drops == 1;
    let fault = suspend_at_every_tick(5, hasty, |_| {}, |_| {}, once).unwrap_err().to_string();
    assert!(fault.starts_with("an interruption after tick 2 led to a wrong outcome; drop was running ("), "{fault}");
    assert!(fault.ends_with("the tree had not finished at `max_ticks`"), "{fault}");
    assert_eq!(restore_at_every_tick(Restored::StartAgain, 5, hasty, |_| {}, |_| {}, once).unwrap_err().ticks, Some(2));
    assert_eq!(restore_at_every_tick(Restored::CarryOn, 5, hasty, |_| {}, |_| {}, once), Ok(4));
    assert_eq!(
        restore_at_every_tick(Restored::CarryOn, 5, hasty, |_| {}, |drops| *drops += 1, once).unwrap_err().ticks,
        Some(1)
    );
}

#[test]
fn a_rerun_tells_a_wrong_scenario_and_a_failed_snapshot_from_a_wrong_outcome() {
    assert_eq!(suspend_at_every_tick(5, hasty, |_| {}, |_| {}, |_| false).unwrap_err().ticks, None);
    let build = || (tree! { context = (); with(_name: &'static str = |()| "") { always_running } }, ());
    let fault = restore_at_every_tick(Restored::CarryOn, 5, build, |()| {}, |()| {}, |()| true).unwrap_err();
    assert_eq!((fault.ticks, fault.error), (Some(1), Some(SnapshotError::Unstorable("_name"))));
}
