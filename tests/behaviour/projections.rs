//! A subtree's `context` closure is called only to reach a leaf.

use std::panic::{AssertUnwindSafe, catch_unwind};

use bt_core::prelude::*;
use bt_core::testing::event_log;
use bt_core::{DynTree, Runner};

#[derive(Default)]
struct Robot {
    tool: Option<u32>,
    motor_on: bool,
    sensor_panics: bool,
}

tree! { struct CountOnce; context = u32; run_once { effect(|uses| *uses += 1) } }

fn with_tool(job: impl Tree<u32>) -> impl Tree<Robot> {
    tree! {
        context = Robot;
        parallel_all {
            reactive_sequence { condition(|r| r.tool.is_some()), subtree(job, context = |r| r.tool.as_mut().unwrap()) },
            action(|r| { r.motor_on = true; assert!(!r.sensor_panics); Status::Running }, halt = |r| r.motor_on = false),
        }
    }
}

tree! {
    struct Named;
    context = Robot;
    sequence { condition(|r| r.tool.is_some()), subtree(CountOnce::new(), context = |r| r.tool.as_mut().unwrap()) }
}

#[test]
fn a_halt_passes_an_idle_subtree_whose_part_is_missing() {
    let boxed: Box<dyn DynTree<u32>> = Box::new(CountOnce::new());
    let (mut tree, mut robot) = (with_tool(boxed), Robot::default());
    tree.tick(&mut robot);
    tree.halt(&mut robot);
    assert!(!robot.motor_on);
}

#[test]
fn a_reset_clears_memory_in_a_subtree_whose_part_is_missing() {
    let (mut tree, mut robot) = (Named::new(), Robot { tool: Some(0), ..Robot::default() });
    tree.tick(&mut robot);
    tree.halt(&mut Robot::default());
    tree.tick(&mut robot);
    assert_eq!(robot.tool, Some(1));
    tree.reset(&mut Robot::default());
    tree.tick(&mut robot);
    assert_eq!(robot.tool, Some(2));
}

fn borrowing<'a>(tree: impl Tree<Robot>) -> impl Tree<&'a mut Robot> {
    tree! { context = &mut Robot; subtree(tree, context = |robot| *robot) }
}

#[test]
fn a_runner_stops_the_motor_after_a_panic_beside_an_idle_subtree() {
    let mut robot = Robot { sensor_panics: true, ..Robot::default() };
    let run = AssertUnwindSafe(|| Runner::new(borrowing(with_tool(CountOnce::new())), &mut robot).tick());
    assert!(catch_unwind(run).is_err());
    assert!(!robot.motor_on);
}

#[test]
fn a_running_subtree_that_owes_no_halt_is_halted_without_its_part() {
    let job = tree! { context = u32; round_robin { effect(|uses| { *uses += 1; false }), "wait": always_running } };
    let (mut tree, mut robot, mut events) = (with_tool(job), Robot { tool: Some(0), ..Robot::default() }, Vec::new());
    tree.tick(&mut robot);
    tree.tick_observed(&mut Robot::default(), &mut events);
    let halts: Vec<String> = event_log(&tree, events).into_iter().filter(|line| line.starts_with("halt")).collect();
    assert_eq!(halts, ["halt subtree", "halt round_robin", "halt wait"]);
}

#[test]
fn a_closure_that_panics_in_a_halt_counts_as_done_and_the_next_halt_reaches_the_rest() {
    let job = tree! {
        context = u32;
        finally(|uses| *uses += 1) {
            parallel { action(|_| Status::Running, halt = |uses| *uses += 1), future(|_| std::future::pending::<()>(), halt = |uses| *uses += 1) }
        }
    };
    let (mut tree, mut robot) = (with_tool(job), Robot { tool: Some(0), ..Robot::default() });
    tree.tick(&mut robot);
    robot.tool = None;
    assert!(catch_unwind(AssertUnwindSafe(|| tree.halt(&mut robot))).is_err());
    tree.halt(&mut robot);
    assert!(!robot.motor_on);
}

#[test]
fn a_halt_suspends_a_resumable_without_its_part_unless_something_beneath_needs_it() {
    let job = tree! {
        context = u32;
        #[allow(all)] resumable { sequence { effect(|uses| *uses += 1), resumable { always_running } } }
    };
    let (mut tree, mut robot) = (with_tool(job), Robot { tool: Some(0), ..Robot::default() });
    tree.tick(&mut robot);
    tree.halt(&mut Robot::default());
    tree.tick(&mut robot);
    assert_eq!(robot.tool, Some(1), "the job carries on");

    let job = tree! { context = u32; resumable { action(|_| Status::Running, halt = |halts| *halts += 1) } };
    let mut tree = with_tool(job);
    tree.tick(&mut robot);
    tree.halt(&mut robot);
    assert_eq!(robot.tool, Some(2));
}
