//! Controls written by users, badly too.

use std::panic::{AssertUnwindSafe, catch_unwind};

use bt_core::prelude::*;
use bt_core::{Children, Control};
use bt_tests::{Act, World};

use crate::assert_trace;

/// Each tick, ticks the next list of children, and halts those given as negative numbers from -1.
struct Plan(Vec<(&'static [isize], Status)>);

impl Control<World> for Plan {
    fn start(&mut self, world: &mut World) {
        world.clean_up(9);
    }

    fn tick(&mut self, children: &mut impl Children<World>) -> Status {
        let (moves, status) = self.0.remove(0);
        for &index in moves {
            match usize::try_from(index) {
                Ok(index) if index >= children.len() => assert_eq!(children.tick(index), Status::Failure),
                Ok(index) => _ = children.tick(index),
                Err(_) => children.halt(index.unsigned_abs() - 1),
            }
        }
        status
    }
}

fn planned(plan: Vec<(&'static [isize], Status)>) -> impl Tree<World> {
    tree! { context = World; control(Plan(plan)) { action(Act(0)), action(Act(1)) } }
}

#[test]
fn an_index_out_of_range_fails_or_does_nothing() {
    assert_trace(planned(vec![(&[2, 300, isize::MAX, -3, -900], Status::Running)]), &["tick 0: ~f9 -> R", "halt:"]);
}

#[test]
fn finishing_halts_the_children_left_running_and_the_next_run_starts_anew() {
    let tree = planned(vec![(&[1, 0], Status::Success), (&[0], Status::Running)]);
    assert_trace(tree, &["tick 0: ~f9 +a1 a1=R +a0 a0=R !a0 !a1 -> S", "tick 1: ~f9 +a0 a0=R -> R", "halt: !a0"]);
}

#[test]
fn an_abandoned_child_is_halted_within_the_tick() {
    let tree = planned(vec![(&[0], Status::Running), (&[1], Status::Running), (&[-2, -2, 0], Status::Running)]);
    assert_trace(tree, &["tick 0: ~f9 +a0 a0=R -> R", "tick 1: +a1 a1=R !a0 -> R", "tick 2: !a1 +a0 a0=R -> R"]);
}

#[test]
fn a_running_child_is_ticked_once_and_a_finished_one_starts_again() {
    assert_trace(planned(vec![(&[0, 0, 0], Status::Running)]), &["tick 0: ~f9 +a0 a0=F +a0 a0=R -> R"]);
}

struct Swallow;

impl Control<World> for Swallow {
    fn tick(&mut self, children: &mut impl Children<World>) -> Status {
        catch_unwind(AssertUnwindSafe(|| children.tick(0))).unwrap_or(Status::Running)
    }
}

#[test]
fn a_control_that_catches_a_panic_cannot_lose_an_action() {
    let mut tree = tree! { context = World; decorator(Swallow) { parallel { action(Act(0)), action(Act(1)) } } };
    let mut world = World::answering("RRR");
    world.panics_at = vec![2];
    tree.tick(&mut world);
    assert_eq!(world.take_log(), "+a0 a0=R +a1 !a0 !a1");
    tree.tick(&mut world);
    assert_eq!(world.take_log(), "+a0 a0=R +a1 a1=R");
}
