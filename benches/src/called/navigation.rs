//! Nav2's control nodes.

use std::mem::take;
use std::time::Duration;

use bt_core::Status::{Failure, Running, Success};
use bt_core::prelude::*;

use super::input::{script, timed_script};
use super::robot::{Machine, Robot, Work, race};
use crate::{Contestant, Log};

#[derive(Default)]
struct Pipeline {
    running: [bool; 3],
    /// The furthest action of this run.
    reached: u8,
    replan_at: Duration,
}

impl Pipeline {
    #[inline]
    fn work<L: Log>(&mut self, robot: &mut Robot<L>, action: usize) -> Status {
        let status = robot.work(action);
        self.running[action] = status == Running;
        status
    }

    #[cold]
    fn end<L: Log>(&mut self, robot: &mut Robot<L>, status: Status) -> Status {
        let running = take(self).running;
        (0..3).filter(|&action| running[action]).for_each(|action| robot.stop(action));
        status
    }
}

impl<L: Log> Machine<Robot<L>> for Pipeline {
    #[inline]
    fn tick(&mut self, robot: &mut Robot<L>) -> Status {
        if self.running[0] || robot.now >= self.replan_at {
            match self.work(robot, 0) {
                Success => self.replan_at = robot.now + Duration::from_millis(100),
                Failure => return self.end(robot, Failure),
                Running if self.reached == 0 => return Running,
                Running => {}
            }
        }
        match self.work(robot, 1) {
            Failure => return self.end(robot, Failure),
            Running if self.reached < 2 => {
                self.reached = 1;
                return Running;
            }
            Success | Running => self.reached = 2,
        }
        match self.work(robot, 2) {
            Running => Running,
            status => self.end(robot, status),
        }
    }
}

fn pipeline<L: Log>() -> [Contestant; 2] {
    let tree = tree! {
        context = Robot<L>;
        pipeline_sequence { rate(100ms) { action(Work::<0>) }, action(Work::<1>), action(Work::<2>) }
    };
    let input = timed_script(|frame, tick| {
        for (answer, period) in frame.answers.iter_mut().zip([2, 1, 128]) {
            if tick % period == period - 1 {
                *answer = Success;
            }
        }
    });
    race::<L, Pipeline, _>("pipeline", tree, Robot::calm, input)
}

#[derive(Default)]
struct Recovering {
    recovers: bool,
    retries: u8,
    /// The remedy that is running, or comes next.
    turn: u8,
    failed_remedies: u8,
}

impl<L: Log> Machine<Robot<L>> for Recovering {
    #[inline]
    fn tick(&mut self, robot: &mut Robot<L>) -> Status {
        loop {
            if !self.recovers {
                match robot.work(3) {
                    Running => return Running,
                    Failure if self.retries < 3 => (self.recovers, self.failed_remedies) = (true, 0),
                    status => {
                        self.retries = 0;
                        return status;
                    }
                }
            }
            let status = robot.work(self.turn.into());
            if status == Running {
                return Running;
            }
            self.turn = if self.turn == 2 { 0 } else { self.turn + 1 };
            if status == Success {
                (self.recovers, self.retries) = (false, self.retries + 1);
            } else if self.failed_remedies < 2 {
                self.failed_remedies += 1;
            } else {
                *self = Self::default();
                return Failure;
            }
        }
    }
}

fn recovering<L: Log>() -> [Contestant; 2] {
    let tree = tree! {
        context = Robot<L>;
        recovery(retries = 3) { action(Work::<3>), round_robin { action(Work::<0>), action(Work::<1>), action(Work::<2>) } }
    };
    let input = script(|frame, tick| match tick % 8 {
        3 => frame.answers[3] = Failure,
        7 => frame.answers[..3].copy_from_slice(&[Success, Failure, Success]),
        _ => {}
    });
    race::<L, Recovering, _>("recovery and round_robin", tree, Robot::calm, input)
}

pub fn races<L: Log>() -> Vec<[Contestant; 2]> {
    vec![pipeline::<L>(), recovering::<L>()]
}
