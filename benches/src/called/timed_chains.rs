//! Chains of decorators over one action, with timers among them.

use std::time::Duration;

use bt_core::Status::{Failure, Running, Success};
use bt_core::prelude::*;

use super::input::{all_end, timed_script};
use super::robot::{Machine, Robot, Work, race};
use crate::{Contestant, Log};

#[derive(Clone, Copy, Default, PartialEq)]
enum Phase {
    #[default]
    Idle,
    Delayed,
    Working,
}

fn timers<L: Log>() -> impl Tree<Robot<L>> {
    tree! {
        context = Robot<L>;
        #[allow(all)]
        cooldown(20ms) { timeout(1s) { delay(30ms) { rate(100ms) { timeout(800ms) { action(Work::<0>) } } } } }
    }
}

/// Outside a pipeline, `rate` limits nothing.
#[derive(Default)]
struct Timers {
    phase: Phase,
    /// The end of the cooldown, of the delay or of the inner timeout, by the phase.
    until: Duration,
    deadline: Duration,
}

impl<L: Log> Machine<Robot<L>> for Timers {
    #[inline]
    fn tick(&mut self, robot: &mut Robot<L>) -> Status {
        let now = robot.now;
        let status = match self.phase {
            Phase::Idle if now < self.until => return Failure,
            Phase::Idle => {
                self.deadline = now + Duration::from_secs(1);
                (self.phase, self.until) = (Phase::Delayed, now + Duration::from_millis(30));
                return Running;
            }
            Phase::Delayed if now >= self.deadline => Failure,
            Phase::Delayed if now < self.until => return Running,
            Phase::Delayed => {
                (self.phase, self.until) = (Phase::Working, now + Duration::from_millis(800));
                robot.work(0)
            }
            Phase::Working if now >= self.deadline || now >= self.until => {
                robot.stop(0);
                Failure
            }
            Phase::Working => robot.work(0),
        };
        if status != Running {
            (self.phase, self.until) = (Phase::Idle, robot.now + Duration::from_millis(20));
        }
        status
    }
}

fn fourteen<L: Log>() -> impl Tree<Robot<L>> {
    tree! {
        context = Robot<L>;
        #[allow(all)]
        repeat(forever) { force_success { timeout(3s) { finally(|r| r.act(0)) { retry(3) { invert {
            with(tool: u8 = |r| r.level(0)) { invert { repeat(2) { finally(|r| r.act(1)) { reset_after {
                timeout(1s) { delay(10ms) { run_once {
                    action(|r| r.work((*tool).into()), halt = |r| r.stop((*tool).into()))
                } } }
            } } } } }
        } } } } } }
    }
}

/// A job is up to three attempts, and an attempt is two passes. The delay keeps any from ending in its first tick.
#[derive(Default)]
struct Fourteen {
    phase: Phase,
    job_deadline: Duration,
    pass_deadline: Duration,
    delayed_until: Duration,
    failures: u8,
    has_passed_once: bool,
    tool: u8,
}

impl Fourteen {
    #[inline]
    fn start_job<L: Log>(&mut self, robot: &Robot<L>) {
        (self.job_deadline, self.failures) = (robot.now + Duration::from_secs(3), 0);
        self.start_attempt(robot);
    }

    #[inline]
    fn start_attempt<L: Log>(&mut self, robot: &Robot<L>) {
        (self.tool, self.has_passed_once) = (robot.level(0), false);
        self.start_pass(robot.now);
    }

    #[inline]
    fn start_pass(&mut self, now: Duration) {
        self.phase = Phase::Delayed;
        (self.pass_deadline, self.delayed_until) = (now + Duration::from_secs(1), now + Duration::from_millis(10));
    }
}

impl<L: Log> Machine<Robot<L>> for Fourteen {
    #[inline]
    fn tick(&mut self, robot: &mut Robot<L>) -> Status {
        if self.phase == Phase::Idle {
            self.start_job(robot);
            return Running;
        }
        let is_late = robot.now >= self.job_deadline;
        let status = if is_late || robot.now >= self.pass_deadline {
            if self.phase == Phase::Working {
                robot.stop(self.tool.into());
            }
            Failure
        } else if self.phase == Phase::Delayed && robot.now < self.delayed_until {
            Running
        } else {
            self.phase = Phase::Working;
            robot.work(self.tool.into())
        };
        if status == Running {
            return Running;
        }
        robot.act(1);
        if status == Success && !self.has_passed_once {
            self.has_passed_once = true;
            self.start_pass(robot.now);
        } else if status == Failure && !is_late && self.failures < 2 {
            self.failures += 1;
            self.start_attempt(robot);
        } else {
            robot.act(0);
            self.start_job(robot);
        }
        Running
    }
}

pub fn races<L: Log>() -> Vec<[Contestant; 2]> {
    let rarely = || timed_script(|frame, tick| frame.answers[0] = if tick % 64 == 63 { Success } else { Running });
    vec![
        race::<L, Timers, _>("chain of timers", timers(), Robot::calm, rarely()),
        race::<L, Timers, _>("chain of timers, ending", timers(), Robot::calm, timed_script(all_end)),
        race::<L, Fourteen, _>("fourteen decorators", fourteen(), Robot::calm, rarely()),
        race::<L, Fourteen, _>("fourteen decorators, ending", fourteen(), Robot::calm, timed_script(all_end)),
    ]
}
