//! `with`, `for_each`, `make`, views and the inherited clock.

use std::rc::Rc;
use std::time::Duration;

use bt_core::Clocked;
use bt_core::Status::{Failure, Running, Success};
use bt_core::prelude::*;
use bt_tests::Act;

use crate::assert_both_forms;

#[test]
fn closures_beneath_read_and_change_a_variable() {
    assert_both_forms!(
        [with(id: u32 = |_| 1) {
            sequence {
                effect(|_| *id += 1),
                repeat(|_| *id) { condition(|w| w.ask(*id)) },
                with(id: u32 = |_| *id * 10) { effect(|w| w.clean_up(*id)) },
                switch(|_| *id) { 2 => effect(|w| w.clean_up(format!("{id}").parse().unwrap())), _ => always_failure },
            }
        }],
        ["tick 0: c2=S -> R", "tick 0: c2=S ~f20 ~f2 -> S", "tick 0: c2=S -> R"],
    );
}

#[test]
fn a_halt_and_a_finally_beneath_still_see_the_variable() {
    assert_both_forms!(
        [with(id: u32 = |_| 7) { finally(|w| w.clean_up(*id)) { action(|_| Running, halt = |w| Act(*id).halt(w)) } }],
        ["tick 0: -> R", "halt: !a7 ~f7"],
    );
}

#[test]
fn a_value_is_dropped_when_its_run_ends_and_kept_while_it_is_suspended() {
    let mut lease = Rc::new(());
    let mut plain =
        tree! { context = Rc<()>; with(_held: Rc<()> = |lease| lease.clone()) { repeat(2) { always_success } } };
    assert_eq!(
        [(); 3].map(|()| (plain.tick(&mut lease), Rc::strong_count(&lease))),
        [(Running, 2), (Success, 1), (Running, 2)]
    );
    plain.halt(&mut lease);
    assert_eq!(Rc::strong_count(&lease), 1);

    let mut kept = tree! { resumable { subtree(plain) } };
    kept.tick(&mut lease);
    kept.halt(&mut lease);
    assert_eq!(Rc::strong_count(&lease), 2);
    kept.reset(&mut lease);
    assert_eq!(Rc::strong_count(&lease), 1);
}

#[test]
fn for_each_counts_from_zero_and_stops_at_a_failure() {
    assert_both_forms!(
        [for_each(id: u32 = |_, index| [4, 5].get(index).copied()) { action::<Act>(make = |_| Act(*id)) }],
        [
            "tick 0: +a4 a4=S -> R",
            "tick 0: +a5 a5=R -> R",
            "tick 0: a5=S -> S",
            "tick 0: +a4 a4=F -> F",
            "tick 0: +a4 a4=R -> R",
        ],
    );
}

#[test]
fn one_items_place_does_not_leak_into_the_next() {
    assert_both_forms!(
        [for_each(_job: usize = |_, index| Some(index)) { force_success { resuming_sequence { action(Act(0)), action(Act(1)) } } }],
        ["tick 0: +a0 a0=S -> R", "tick 0: +a1 a1=F +a0 a0=R -> R"],
    );
}

#[test]
fn make_builds_at_each_start_and_done_gets_the_action_unless_it_is_halted() {
    assert_both_forms!(
        [action::<Act>(make = |w| Act(w.ask(9).into()), done = |w, action| w.clean_up(action.0))],
        ["tick 0: c9=S +a1 a1=R -> R", "tick 0: a1=F ~f1 -> F", "tick 0: c9=F +a0 a0=R -> R", "halt: !a0"],
    );
}

#[test]
fn an_action_that_was_made_keeps_its_goal_through_a_suspension() {
    assert_both_forms!(
        [resumable { action::<Act>(make = |w| Act(w.ask(9).into())) }],
        ["tick 0: c9=S +a1 a1=R -> R", "halt: !a1", "tick 0: +a1 a1=S -> S"],
    );
}

#[derive(Default)]
struct Arm {
    height: u32,
    stops: u32,
}

#[derive(Default)]
struct Robot {
    arm: Arm,
    now: Duration,
}

impl Clock for Robot {
    fn now(&self) -> Duration {
        self.now
    }
}

struct Reach<'a> {
    arm: &'a mut Arm,
    goal: u32,
}

struct Raise;

impl Action<Reach<'_>> for Raise {
    fn tick(&mut self, reach: &mut Reach<'_>) -> Status {
        reach.arm.height += 1;
        if reach.arm.height < reach.goal { Running } else { Success }
    }

    fn halt(&mut self, reach: &mut Reach<'_>) {
        reach.arm.stops += 1;
    }
}

tree! { struct Lift; context = Reach<'_>; clock = inherited; timeout(5s) { action(Raise) } }

tree! {
    struct Shelves;
    context = Robot;
    resumable {
        for_each(shelf: u32 = |_, index| [2, 100].get(index).copied()) {
            subtree(Lift::new(), context = |r| Reach { arm: &mut r.arm, goal: *shelf }, clock = inherited)
        }
    }
}

#[test]
fn a_view_gives_a_subtree_arguments_and_its_timer_reads_the_outer_clock() {
    let (mut tree, mut robot) = (Shelves::new(), Robot::default());
    let mut at = |seconds, halts| {
        robot.now = Duration::from_secs(seconds);
        let status = if halts { (tree.halt(&mut robot), None).1 } else { Some(tree.tick(&mut robot)) };
        (status, robot.arm.height, robot.arm.stops)
    };
    assert_eq!(at(0, false), (Some(Running), 1, 0));
    assert_eq!(at(1, false), (Some(Running), 3, 0));
    assert_eq!(at(4, true), (None, 3, 1));
    assert_eq!(at(60, false), (Some(Running), 4, 1));
    assert_eq!(at(62, false), (Some(Failure), 4, 2));
}

#[test]
fn a_clock_is_inherited_through_two_levels() {
    fn wait() -> impl for<'a> Tree<Clocked<'a, u32>> {
        tree! { context = u32; clock = inherited; delay(2s) { effect(|height| *height = 9) } }
    }
    let arm =
        tree! { context = Arm; clock = inherited; subtree(wait(), context = |arm| &mut arm.height, clock = inherited) };
    let mut tree = tree! { context = Robot; subtree(arm, context = |r| &mut r.arm, clock = inherited) };
    let mut robot = Robot::default();
    assert_eq!(tree.tick(&mut robot), Running);
    robot.now = Duration::from_secs(2);
    assert_eq!((tree.tick(&mut robot), robot.arm.height), (Success, 9));
}

#[test]
fn variables_work_on_a_context_that_borrows() {
    let mut tree = tree! {
        context = Reach<'_>;
        with(before: u32 = |r| r.arm.height) {
            sequence { action(make = |_| Raise), effect(|r| r.arm.stops = r.arm.height - *before) }
        }
    };
    let mut arm = Arm { height: 1, stops: 0 };
    while tree.tick(&mut Reach { arm: &mut arm, goal: 4 }).is_running() {}
    assert_eq!(arm.stops, 3);
}

#[test]
fn each_of_several_values_is_dropped_when_its_own_run_ends() {
    let mut leases = [(); 3].map(Rc::new);
    let mut tree = tree! {
        context = [Rc<()>; 3];
        with(_first: Rc<()> = |leases| leases[0].clone()) {
            sequence {
                with(_second: Rc<()> = |leases| leases[1].clone()) { repeat(2) { always_success } },
                with(_third: Rc<()> = |leases| leases[2].clone()) { repeat(2) { always_success } },
                always_running,
            }
        }
    };
    let mut counts_after_tick = || {
        tree.tick(&mut leases);
        leases.each_ref().map(Rc::strong_count)
    };
    assert_eq!([(); 3].map(|()| counts_after_tick()), [[2, 2, 1], [2, 1, 2], [2, 1, 1]]);
    tree.halt(&mut leases);
    assert_eq!(leases.each_ref().map(Rc::strong_count), [1; 3]);
}
