use bt_core::prelude::*;
use bt_core::{Restored, SnapshotError};
use bt_tests::{Act, World};

use crate::assert_both_forms;

#[test]
fn a_change_halts_the_child_and_starts_it_in_the_same_tick() {
    assert_both_forms!(
        [restart_on::<bool>(|w| w.ask(0)) { sequence { action(Act(1)), action(Act(2)) } }],
        [
            "tick 0: c0=S +a1 a1=S +a2 a2=R -> R",
            "tick 0: c0=S a2=R -> R",
            "tick 0: c0=F !a2 +a1 a1=R -> R",
            "tick 0: c0=F a1=F -> F",
            "tick 0: c0=S +a1 a1=R -> R",
        ],
    );
}

#[test]
fn a_suspended_run_carries_on_only_for_the_same_value() {
    assert_both_forms!(
        [resumable { restart_on(|w| -> bool { w.ask(0) }) { sequence { action(Act(1)), action(Act(2)) } } }],
        ["tick 0: c0=S +a1 a1=S +a2 a2=R -> R", "halt: !a2", "tick 0: c0=S +a2 a2=R -> R", "halt: !a2", "tick 0: c0=F +a1 a1=R -> R"],
    );
}

#[test]
fn progress_beneath_it_was_about_the_old_value() {
    assert_both_forms!(
        [restart_on::<bool>(|w| w.ask(0)) { resumable { sequence { action(Act(1)), action(Act(2)) } } }],
        ["tick 0: c0=S +a1 a1=S +a2 a2=R -> R", "tick 0: c0=F !a2 +a1 a1=R -> R"],
    );
}

struct View<'a> {
    goal: &'a f32,
    starts: &'a mut u32,
}

#[test]
fn a_nan_that_stays_is_no_change() {
    let mut tree = tree! {
        context = View<'_>;
        with(scale: f32 = |_| 2.0) {
            restart_on(|v| v.goal * scale) { action(|_| Status::Running, start = |v| *v.starts += 1, halt = |_| ()) }
        }
    };
    let mut starts = 0;
    for goal in [1.0, f32::NAN, f32::NAN, 1.0] {
        tree.tick(&mut View { goal: &goal, starts: &mut starts });
    }
    assert_eq!(starts, 3);
}

#[test]
fn a_snapshot_holds_the_value() {
    let build = || tree! { context = World; restart_on(|w| w.ask(0)) { sequence { action(Act(1)), action(Act(2)) } } };
    for (answers, log) in [("SR", "c0=S a2=R"), ("FR", "c0=F !a2 +a1 a1=R")] {
        let (mut tree, mut fresh, mut world) = (build(), build(), World::answering(answers));
        tree.tick(&mut World::answering("SSR"));
        fresh.restore(&tree.snapshot(&mut world).unwrap(), &mut world, Restored::CarryOn).unwrap();
        fresh.tick(&mut world);
        assert_eq!(world.take_log(), log);
    }
    let mut unstorable = tree! { context = (); restart_on(|()| Status::Running) { always_running } };
    unstorable.tick(&mut ());
    assert_eq!(unstorable.snapshot(&mut ()), Err(SnapshotError::Unstorable("restart_on")));
}
