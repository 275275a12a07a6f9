//! An action under `retry` and `timeout`, behind an alarm that has a `cooldown`.

use std::time::Duration;

use bt_core::Status::{Failure, Running};
use bt_core::prelude::*;

use super::robot::{self, Machine, Robot, Work};
use crate::{Contestant, Log};

/// `retry(3) { timeout(2s) { action } }`.
#[derive(Default)]
pub struct Attempts {
    /// Of the attempt that is running.
    deadline: Option<Duration>,
    failures: u8,
}

impl Attempts {
    #[inline(always)]
    #[expect(clippy::inline_always, reason = "LLVM would make a call of it, and the twin slower")]
    pub fn tick<L: Log>(&mut self, robot: &mut Robot<L>, action: usize) -> Status {
        loop {
            let resumes = self.deadline.is_some();
            let deadline = *self.deadline.get_or_insert_with(|| robot.now + Duration::from_secs(2));
            let status = if robot.now < deadline {
                robot.work(action)
            } else {
                robot.stop(action);
                Failure
            };
            if status == Running {
                return Running;
            }
            self.deadline = None;
            self.failures += 1;
            if status != Failure || self.failures == 3 {
                self.failures = 0;
                return status;
            }
            if !resumes {
                return Running;
            }
        }
    }

    #[inline]
    pub fn stop<L: Log>(&mut self, robot: &mut Robot<L>, action: usize) {
        if std::mem::take(self).deadline.is_some() {
            robot.stop(action);
        }
    }
}

#[derive(Default)]
struct ByHand {
    alarm_from: Duration,
    alarm_runs: bool,
    attempts: Attempts,
}

impl<L: Log> Machine<Robot<L>> for ByHand {
    #[inline]
    fn tick(&mut self, robot: &mut Robot<L>) -> Status {
        if !robot.senses(0) {
            if std::mem::take(&mut self.alarm_runs) {
                robot.stop(0);
                self.alarm_from = robot.now + Duration::from_secs(1);
            }
        } else if self.alarm_runs || robot.now >= self.alarm_from {
            let status = robot.work(0);
            self.alarm_runs = status == Running;
            if !self.alarm_runs {
                self.alarm_from = robot.now + Duration::from_secs(1);
            }
            if status != Failure {
                self.attempts.stop(robot, 1);
                return status;
            }
        }
        self.attempts.tick(robot, 1)
    }
}

pub fn race<L: Log>() -> [Contestant; 2] {
    let tree = tree! {
        context = Robot<L>;
        reactive_fallback {
            reactive_sequence { condition(|r| r.senses(0)), cooldown(1s) { action(Work::<0>) } },
            retry(3) { timeout(2s) { action(Work::<1>) } },
        }
    };
    robot::race::<L, ByHand, _>(
        "timers",
        tree,
        || Robot::sensing(&[]),
        |robot, _| robot.now += Duration::from_millis(10),
    )
}
