//! Parallel nodes whose children end at different times.

use std::mem::take;

use bt_core::Status::{Failure, Running, Success};
use bt_core::prelude::*;

use super::input::{end_in_turn, script};
use super::robot::{Machine, Robot, Work, race};
use crate::{Contestant, Log};

/// Two of three decide either way.
#[derive(Default)]
struct Majority {
    /// A bit for each branch.
    ended: u8,
    /// Whether an earlier tick has started them all.
    resumes: bool,
    /// Of the sequence.
    step: u8,
    has_success: bool,
    has_failure: bool,
}

impl Majority {
    /// Says whether the end of this branch decides, and if so halts the rest.
    #[inline]
    fn decides<L: Log>(&mut self, robot: &mut Robot<L>, branch: u8, status: Status) -> bool {
        self.ended |= 1 << branch;
        let is_second = if status == Success { &mut self.has_success } else { &mut self.has_failure };
        if !std::mem::replace(is_second, true) {
            return false;
        }
        let Self { ended, resumes, step, .. } = take(self);
        match ended {
            0b110 => robot.stop(0),
            0b101 => robot.stop(1 + usize::from(step)),
            0b011 if resumes => robot.stop(3),
            _ => {}
        }
        true
    }
}

impl<L: Log> Machine<Robot<L>> for Majority {
    #[inline]
    fn tick(&mut self, robot: &mut Robot<L>) -> Status {
        if self.ended & 1 == 0 {
            let status = robot.work(0);
            if status != Running && self.decides(robot, 0, status) {
                return status;
            }
        }
        if self.ended & 2 == 0 {
            let mut status = if self.step == 1 { Success } else { robot.work(1) };
            if status == Success {
                self.step = 1;
                status = robot.work(2);
            }
            if status != Running && self.decides(robot, 1, status) {
                return status;
            }
        }
        if self.ended & 4 == 0 {
            let status = robot.work(3);
            if status != Running && self.decides(robot, 2, status) {
                return status;
            }
        }
        self.resumes = true;
        Running
    }
}

fn majority<L: Log>() -> [Contestant; 2] {
    let tree = tree! {
        context = Robot<L>;
        parallel(success = 2, failure = 2) {
            action(Work::<0>),
            sequence { action(Work::<1>), action(Work::<2>) },
            action(Work::<3>),
        }
    };
    race::<L, Majority, _>("two of three", tree, Robot::calm, script(end_in_turn::<4>))
}

#[derive(Default)]
struct WaitForAll {
    /// A bit for each action. The first is in the background.
    ended: u8,
    has_failure: bool,
}

impl<L: Log> Machine<Robot<L>> for WaitForAll {
    #[inline]
    fn tick(&mut self, robot: &mut Robot<L>) -> Status {
        if self.ended & 1 == 0 && robot.work(3) != Running {
            self.ended |= 1;
        }
        for action in 0..3 {
            if self.ended & (2 << action) == 0 {
                let status = robot.work(action);
                if status != Running {
                    self.ended |= 2 << action;
                    self.has_failure |= status == Failure;
                }
            }
        }
        if self.ended < 0b1110 {
            return Running;
        }
        if self.ended & 1 == 0 {
            robot.stop(3);
        }
        if take(self).has_failure { Failure } else { Success }
    }
}

fn wait_for_all<L: Log>() -> [Contestant; 2] {
    let tree = tree! {
        context = Robot<L>;
        parallel_all { #[background] action(Work::<3>), action(Work::<0>), action(Work::<1>), action(Work::<2>) }
    };
    race::<L, WaitForAll, _>("parallel_all", tree, Robot::calm, script(end_in_turn::<3>))
}

pub fn races<L: Log>() -> Vec<[Contestant; 2]> {
    vec![majority::<L>(), wait_for_all::<L>()]
}
