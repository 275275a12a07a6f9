//! Jobs with a timer, which an alarm keeps interrupting.

use std::mem::take;
use std::time::Duration;

use bt_core::Status::{Failure, Running, Success};
use bt_core::prelude::*;

use super::input::{all_end, timed_script};
use super::robot::{Machine, Robot, Work, race};
use crate::{Contestant, Log};

#[derive(Clone, Copy, Default, PartialEq)]
enum Activity {
    #[default]
    Idle,
    Cooling,
    Working,
    Resting,
}

#[derive(Default)]
struct Thermostat {
    is_hot: bool,
    activity: Activity,
    rested_at: Duration,
}

impl<L: Log> Machine<Robot<L>> for Thermostat {
    #[inline]
    fn tick(&mut self, robot: &mut Robot<L>) -> Status {
        let heat = robot.gauge(0);
        if heat > 0.7 {
            self.is_hot = true;
        } else if heat < 0.3 {
            self.is_hot = false;
        }
        if self.is_hot {
            let status = robot.work(0);
            if status != Failure {
                if self.activity == Activity::Working {
                    robot.stop(1);
                }
                self.activity = if status == Running { Activity::Cooling } else { Activity::Idle };
                return status;
            }
        } else if self.activity == Activity::Cooling {
            robot.stop(0);
        }
        let status;
        (self.activity, status) = match self.activity {
            Activity::Resting if robot.now < self.rested_at => return Running,
            Activity::Resting => (Activity::Idle, Success),
            _ => match robot.work(1) {
                Running => (Activity::Working, Running),
                Failure => (Activity::Idle, Failure),
                Success => {
                    self.rested_at = robot.now + Duration::from_millis(50);
                    (Activity::Resting, Running)
                }
            },
        };
        status
    }
}

fn thermostat<L: Log>() -> [Contestant; 2] {
    let tree = tree! {
        context = Robot<L>;
        reactive_fallback {
            reactive_sequence { hysteresis(|r| r.gauge(0), on = 0.7, off = 0.3), action(Work::<0>) },
            sequence { action(Work::<1>), sleep(50ms) },
        }
    };
    let input = timed_script(|frame, tick| {
        all_end(frame, tick);
        frame.answers[0] = Running;
        frame.levels[0] = [1, 5, 5, 5, 5, 5, 9, 5][usize::from(tick / 4 % 8)];
    });
    race::<L, Thermostat, _>("hysteresis and sleep", tree, Robot::calm, input)
}

#[derive(Default)]
struct Resumed {
    alarm_runs: bool,
    job_runs: bool,
    step: u8,
    /// The second step's deadline, or while the job is suspended the time that it has left.
    limit: Duration,
}

impl<L: Log> Machine<Robot<L>> for Resumed {
    #[inline]
    fn tick(&mut self, robot: &mut Robot<L>) -> Status {
        if robot.senses(3) {
            if take(&mut self.job_runs) {
                robot.stop(self.step.into());
                if self.step == 1 {
                    self.limit = self.limit.saturating_sub(robot.now);
                }
            }
            let status = robot.work(3);
            self.alarm_runs = status == Running;
            return status;
        }
        if !self.job_runs {
            if take(&mut self.alarm_runs) {
                robot.stop(3);
            }
            if self.step == 1 {
                self.limit += robot.now;
            }
        }
        let mut status = if self.step == 1 && robot.now >= self.limit {
            if self.job_runs {
                robot.stop(1);
            }
            Failure
        } else {
            robot.work(self.step.into())
        };
        while status == Success && self.step < 2 {
            self.step += 1;
            if self.step == 1 {
                self.limit = robot.now + Duration::from_secs(1);
            }
            status = robot.work(self.step.into());
        }
        self.job_runs = status == Running;
        if !self.job_runs {
            self.step = 0;
        }
        status
    }
}

fn resumed<L: Log>() -> [Contestant; 2] {
    let tree = tree! {
        context = Robot<L>;
        priority {
            condition(|r| r.senses(3)) => action(Work::<3>),
            _ => resumable { sequence { action(Work::<0>), timeout(1s) { action(Work::<1>) }, action(Work::<2>) } },
        }
    };
    let input = timed_script(|frame, tick| {
        frame.sensors[3] = tick % 16 == 8;
        match tick % 64 {
            15 => frame.answers[0] = Success,
            47 => frame.answers[1] = Success,
            63 => frame.answers[2] = Success,
            _ => {}
        }
    });
    race::<L, Resumed, _>("resumable", tree, Robot::calm, input)
}

pub fn races<L: Log>() -> Vec<[Contestant; 2]> {
    vec![thermostat::<L>(), resumed::<L>()]
}
