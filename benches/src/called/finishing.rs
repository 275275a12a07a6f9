//! A tree that could run, but finishes on every tick.

use bt_core::Status::{Failure, Running, Success};
use bt_core::prelude::*;

use super::robot::{self, Machine, Robot, Work};
use crate::{Contestant, Log};

#[derive(Clone, Copy, Default, PartialEq)]
enum ByHand {
    #[default]
    Idle,
    Preparing,
    Working,
}

impl<L: Log> Machine<Robot<L>> for ByHand {
    #[inline]
    fn tick(&mut self, robot: &mut Robot<L>) -> Status {
        if *self == Self::Idle && !robot.senses(0) {
            return Failure;
        }
        if *self == Self::Preparing || (*self == Self::Idle && !robot.senses(1)) {
            let status = robot.work(0);
            if status != Success {
                *self = if status == Running { Self::Preparing } else { Self::Idle };
                return status;
            }
        }
        let status = robot.work(1);
        *self = if status == Running { Self::Working } else { Self::Idle };
        status
    }
}

pub fn race<L: Log>() -> [Contestant; 2] {
    let tree = tree! {
        context = Robot<L>;
        sequence {
            condition(|r| r.senses(0)),
            fallback { condition(|r| r.senses(1)), action(Work::<0>) },
            action(Work::<1>),
        }
    };
    let robot = || {
        let mut robot = Robot::sensing(&[0]);
        robot.answers.fill(Success);
        robot
    };
    robot::race::<L, ByHand, _>("finishing", tree, robot, |_, _| ())
}
