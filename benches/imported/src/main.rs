//! The workload nav2, with a path of 1,000 points that goes from the planner to the follower.

mod robot;
mod with_fields;
mod with_ports;

use std::time::Duration;

use bt_benches::nav2::{Answers, schedule};
use bt_benches::{Contestant, spin, through_a_call};

use crate::robot::{Point, Robot};
use crate::with_fields::{Fields, navigate};
use crate::with_ports::Navigate;

const GOAL: Point = [3.0, 4.0];

fn robot() -> Robot {
    Robot { now: Duration::ZERO, answers: schedule()[0], checksum: 0, planned: vec![vec![GOAL; 1000]; 2000] }
}

fn fields() -> Fields {
    Fields { robot: robot(), goal: GOAL, path: None, errors: [None; 2] }
}

fn imported() -> Navigate {
    let mut tree = Navigate::new().expect("the literals are numbers");
    tree.blackboard_mut().set_goal(GOAL);
    tree
}

#[inline]
fn advance(robot: &mut Robot, schedule: &[Answers; 1024], step: u64) {
    robot.now += Duration::from_millis(50);
    robot.answers = schedule[usize::try_from(step % 1024).unwrap_or_default()];
}

fn main() {
    let (schedule, workload) = (schedule(), "nav2 with a path");
    let (on_fields, on_ports) = (
        move |fields: &mut Fields, step| advance(&mut fields.robot, &schedule, step),
        move |robot: &mut Robot, step| advance(robot, &schedule, step),
    );
    spin([
        Contestant::new((workload, "`tree!`"), navigate(), fields(), on_fields, through_a_call),
        Contestant::new((workload, "`include_tree!`"), imported(), robot(), on_ports, through_a_call),
    ]);
}

#[test]
fn both_make_the_same_calls_and_no_tick_allocates() {
    let (mut written, mut fields, mut imported, mut robot) = (navigate(), fields(), imported(), robot());
    let schedule = schedule();
    let counted = allocation_counter::measure(|| {
        for step in 0..10_240 {
            advance(&mut fields.robot, &schedule, step);
            advance(&mut robot, &schedule, step);
            assert_eq!(through_a_call(&mut imported, &mut robot), through_a_call(&mut written, &mut fields));
            assert_eq!(robot.checksum, fields.robot.checksum);
        }
    });
    assert_eq!(counted.count_total, 0);
    assert!((1..1900).contains(&robot.planned.len()));
}
