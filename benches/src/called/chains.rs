//! Chains of decorators over one action, with no timer among them.

use bt_core::Status::{Failure, Running, Success};
use bt_core::prelude::*;

use super::input::{all_end, script, unchanging};
use super::robot::{Machine, Robot, Work, race};
use crate::{Contestant, Log};

/// How many nested loops, from the outermost, have a round that began in an earlier tick.
#[derive(Default)]
struct Depth(u8);

impl Depth {
    /// Ends a round of the loop at this level, and says whether the next may start in this tick. After a round that took
    /// only one tick it may not.
    #[inline]
    fn goes_round(&mut self, level: u8) -> bool {
        std::mem::replace(&mut self.0, level - 1) >= level
    }
}

fn seven<L: Log>() -> impl Tree<Robot<L>> {
    tree! {
        context = Robot<L>;
        repeat(forever) { force_success { retry(3) { finally(|r| r.act(0)) { invert { retry(2) { invert {
            action(Work::<0>)
        } } } } } } }
    }
}

#[derive(Default)]
struct Seven {
    depth: Depth,
    successes: u8,
    failures: u8,
}

impl<L: Log> Machine<Robot<L>> for Seven {
    #[inline]
    fn tick(&mut self, robot: &mut Robot<L>) -> Status {
        loop {
            let status = robot.work(0);
            if status == Running {
                self.depth = Depth(3);
                return Running;
            }
            let level = if status == Success && self.successes == 0 {
                self.successes = 1;
                3
            } else {
                self.successes = 0;
                robot.act(0);
                if status == Failure && self.failures < 2 {
                    self.failures += 1;
                    2
                } else {
                    self.failures = 0;
                    1
                }
            };
            if !self.depth.goes_round(level) {
                return Running;
            }
        }
    }
}

#[derive(Default)]
struct Preempted {
    alarm_runs: bool,
    job: Seven,
}

impl<L: Log> Machine<Robot<L>> for Preempted {
    #[inline]
    fn tick(&mut self, robot: &mut Robot<L>) -> Status {
        if robot.senses(1) {
            let Depth(depth) = std::mem::take(&mut self.job).depth;
            if depth == 3 {
                robot.stop(0);
            }
            if depth >= 2 {
                robot.act(0);
            }
            let status = robot.work(1);
            self.alarm_runs = status == Running;
            return status;
        }
        if std::mem::take(&mut self.alarm_runs) {
            robot.stop(1);
        }
        self.job.tick(robot)
    }
}

fn preempted<L: Log>() -> [Contestant; 2] {
    let tree = tree! {
        context = Robot<L>;
        priority { condition(|r| r.senses(1)) => action(Work::<1>), _ => subtree(seven::<L>()) }
    };
    let input = script(|frame, tick| frame.sensors[1] = tick % 4 == 3);
    race::<L, Preempted, _>("seven decorators, halted", tree, Robot::calm, input)
}

#[derive(Default)]
struct Stateless;

impl<L: Log> Machine<Robot<L>> for Stateless {
    #[inline]
    fn tick(&mut self, robot: &mut Robot<L>) -> Status {
        if robot.work(0) == Running { Running } else { Failure }
    }
}

fn stateless<L: Log>() -> [Contestant; 2] {
    let tree = tree! {
        context = Robot<L>;
        #[allow(all)]
        invert { force_success { invert { force_failure { invert { force_success { invert { action(Work::<0>) } } } } } } }
    };
    race::<L, Stateless, _>("seven stateless decorators", tree, Robot::calm, script(all_end))
}

#[derive(Default)]
struct Loops {
    depth: Depth,
    stop: usize,
    action: u8,
    has_run: bool,
}

impl<L: Log> Machine<Robot<L>> for Loops {
    #[inline]
    fn tick(&mut self, robot: &mut Robot<L>) -> Status {
        loop {
            if self.depth.0 < 2 {
                if self.depth.0 == 0 {
                    if !robot.senses(0) {
                        return Running;
                    }
                    self.stop = 0;
                }
                match robot.route(self.stop) {
                    Some(action) => (self.action, self.has_run) = (action, false),
                    None if self.depth.goes_round(1) => continue,
                    None => return Running,
                }
            }
            let level = match robot.work(self.action.into()) {
                Running => {
                    self.depth = Depth(3);
                    return Running;
                }
                Failure => {
                    self.depth = Depth(0);
                    return Failure;
                }
                Success if self.has_run => {
                    self.stop += 1;
                    2
                }
                Success => {
                    self.has_run = true;
                    3
                }
            };
            if !self.depth.goes_round(level) {
                return Running;
            }
        }
    }
}

fn loops<L: Log>() -> [Contestant; 2] {
    let tree = tree! {
        context = Robot<L>;
        keep_running_until_failure { repeat_while(|r| r.senses(0)) { for_each(job: u8 = |r, stop| r.route(stop)) { repeat(2) {
            action(|r| r.work((*job).into()), halt = |r| r.stop((*job).into()))
        } } } }
    };
    let input = script(|frame, tick| {
        frame.sensors[0] = true;
        all_end(frame, tick);
    });
    race::<L, Loops, _>("chain of loops", tree, Robot::calm, input)
}

pub fn races<L: Log>() -> Vec<[Contestant; 2]> {
    vec![
        race::<L, Seven, _>("seven decorators", seven(), Robot::calm, unchanging),
        race::<L, Seven, _>("seven decorators, ending", seven(), Robot::calm, script(all_end)),
        race::<L, Seven, _>("seven decorators, quick", seven(), Robot::quick, unchanging),
        preempted::<L>(),
        stateless::<L>(),
        loops::<L>(),
    ]
}
