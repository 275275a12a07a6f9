//! All of it at once: two alarms preempt a job of four steps, each a subtree with a guard, retries and a timeout.

use std::time::Duration;

use bt_core::Status::{Failure, Running, Success};
use bt_core::prelude::*;

use super::robot::{self, Machine, Robot, Work};
use super::timers::Attempts;
use crate::{Contestant, Log};

const ALARMS: u8 = 2;
const END: u8 = 6;

/// Alarms and steps share one numbering, for their sensors and their actions.
#[derive(Default)]
struct ByHand {
    running: Option<u8>,
    attempts: Attempts,
}

impl<L: Log> Machine<Robot<L>> for ByHand {
    #[inline]
    fn tick(&mut self, robot: &mut Robot<L>) -> Status {
        let alarm = (0..ALARMS).find(|&alarm| robot.senses(alarm.into()));
        let mut step = ALARMS;
        match self.running.take() {
            Some(running) if running < ALARMS && alarm != Some(running) => robot.stop(running.into()),
            Some(running @ ALARMS..) if alarm.is_some() => self.attempts.stop(robot, running.into()),
            Some(running @ ALARMS..) => step = running,
            _ => {}
        }
        if let Some(alarm) = alarm {
            let status = robot.work(alarm.into());
            self.running = status.is_running().then_some(alarm);
            return status;
        }
        while step < END {
            if robot.senses(step.into()) {
                self.attempts.stop(robot, step.into());
                return Failure;
            }
            match self.attempts.tick(robot, step.into()) {
                Success => step += 1,
                Failure => return Failure,
                Running => {
                    self.running = Some(step);
                    return Running;
                }
            }
        }
        Success
    }
}

fn step<L: Log, const INDEX: usize>() -> impl Tree<Robot<L>> {
    tree! {
        context = Robot<L>;
        reactive_sequence { condition(|r| !r.senses(INDEX)), retry(3) { timeout(2s) { action(Work::<INDEX>) } } }
    }
}

pub fn race<L: Log>() -> [Contestant; 2] {
    let job = tree! {
        context = Robot<L>;
        sequence { subtree(step::<L, 2>()), subtree(step::<L, 3>()), subtree(step::<L, 4>()), subtree(step::<L, 5>()) }
    };
    let tree = tree! {
        context = Robot<L>;
        priority {
            condition(|r| r.senses(0)) => action(Work::<0>),
            condition(|r| r.senses(1)) => action(Work::<1>),
            _ => subtree(job),
        }
    };
    // A step ends every 32 ticks, and an alarm comes every 512.
    let input = |robot: &mut Robot<L>, tick: u64| {
        robot.now += Duration::from_millis(10);
        if tick.is_multiple_of(16) {
            let step = usize::from(ALARMS + (tick / 32).to_le_bytes()[0] % (END - ALARMS));
            robot.answers[step] = if tick.is_multiple_of(32) { Success } else { Running };
            robot.sensors[1] = tick.is_multiple_of(512);
        }
    };
    robot::race::<L, ByHand, _>("errand", tree, || Robot::sensing(&[]), input)
}
