//! A tree of 64 nodes: three alarms preempt a job of thirteen steps, of four kinds.

use bt_core::Status::{Failure, Running, Success};
use bt_core::prelude::*;

use super::input::timed_script;
use super::robot::{Machine, Robot, Work, race};
use super::timers::Attempts;
use crate::{Contestant, Log};

const ALARMS: u8 = 3;
const LAST: u8 = 15;

fn large<L: Log>() -> impl Tree<Robot<L>> {
    tree! {
        context = Robot<L>;
        priority {
            condition(|r| r.senses(0)) => action(Work::<0>),
            condition(|r| r.senses(1)) => action(Work::<1>),
            condition(|r| r.senses(2)) => action(Work::<2>),
            _ => sequence {
                fallback { condition(|r| r.senses(3)), sequence { action(Work::<3>), effect(|r| r.act(3)) } },
                reactive_sequence { condition(|r| !r.senses(4)), retry(3) { timeout(2s) { action(Work::<4>) } } },
                force_success { finally(|r| r.act(5)) { action(Work::<5>) } },
                if_then_else { condition(|r| !r.senses(6)), action(Work::<6>), effect(|r| r.act(6)) },
                reactive_sequence { condition(|r| !r.senses(7)), retry(3) { timeout(2s) { action(Work::<7>) } } },
                fallback { condition(|r| r.senses(8)), sequence { action(Work::<8>), effect(|r| r.act(8)) } },
                if_then_else { condition(|r| !r.senses(9)), action(Work::<9>), effect(|r| r.act(9)) },
                force_success { finally(|r| r.act(10)) { action(Work::<10>) } },
                fallback { condition(|r| r.senses(11)), sequence { action(Work::<11>), effect(|r| r.act(11)) } },
                force_success { finally(|r| r.act(12)) { action(Work::<12>) } },
                reactive_sequence { condition(|r| !r.senses(13)), retry(3) { timeout(2s) { action(Work::<13>) } } },
                if_then_else { condition(|r| !r.senses(14)), action(Work::<14>), effect(|r| r.act(14)) },
                fallback { condition(|r| r.senses(15)), sequence { action(Work::<15>), effect(|r| r.act(15)) } },
            },
        }
    }
}

/// Alarms and steps share one numbering, for their sensors and their actions.
#[derive(Default)]
struct ByHand {
    running: Option<u8>,
    attempts: Attempts,
}

impl ByHand {
    #[inline]
    fn stop<L: Log>(&mut self, robot: &mut Robot<L>, action: usize) {
        match action {
            4 | 7 | 13 => self.attempts.stop(robot, action),
            5 | 10 | 12 => {
                robot.stop(action);
                robot.act(action);
            }
            _ => robot.stop(action),
        }
    }

    #[inline(always)]
    #[expect(clippy::inline_always, reason = "LLVM would make a call of it, and the twin slower")]
    fn step<L: Log>(&mut self, robot: &mut Robot<L>, step: usize, starts: bool) -> Status {
        match step {
            4 | 7 | 13 if robot.senses(step) => {
                self.attempts.stop(robot, step);
                Failure
            }
            4 | 7 | 13 => self.attempts.tick(robot, step),
            5 | 10 | 12 if robot.work(step) == Running => Running,
            5 | 10 | 12 => {
                robot.act(step);
                Success
            }
            6 | 9 | 14 if starts && robot.senses(step) => {
                robot.act(step);
                Success
            }
            6 | 9 | 14 => robot.work(step),
            _ if starts && robot.senses(step) => Success,
            _ => {
                let status = robot.work(step);
                if status == Success {
                    robot.act(step);
                }
                status
            }
        }
    }
}

impl<L: Log> Machine<Robot<L>> for ByHand {
    #[inline]
    fn tick(&mut self, robot: &mut Robot<L>) -> Status {
        if let Some(alarm) = (0..ALARMS).find(|&alarm| robot.senses(alarm.into())) {
            if let Some(other) = self.running.filter(|&other| other != alarm) {
                self.stop(robot, other.into());
            }
            let status = robot.work(alarm.into());
            self.running = status.is_running().then_some(alarm);
            return status;
        }
        let (mut step, mut starts) = match self.running {
            Some(step @ ALARMS..) => (step, false),
            Some(alarm) => {
                robot.stop(alarm.into());
                (ALARMS, true)
            }
            None => (ALARMS, true),
        };
        loop {
            match self.step(robot, step.into(), starts) {
                Success if step < LAST => (step, starts) = (step + 1, true),
                status => {
                    self.running = status.is_running().then_some(step);
                    return status;
                }
            }
        }
    }
}

pub fn races<L: Log>() -> Vec<[Contestant; 2]> {
    // The last step of every other job is cut short by an alarm.
    let slow = timed_script(|frame, tick| {
        frame.sensors[1] = (228..232).contains(&tick);
        if tick % 8 == 7 && tick % 128 < 104 {
            frame.answers[usize::from(ALARMS + tick % 128 / 8)] = Success;
        }
    });
    let quick = timed_script(|frame, _| frame.answers.fill(Success));
    vec![
        race::<L, ByHand, _>("64 nodes", large(), Robot::calm, slow),
        race::<L, ByHand, _>("64 nodes, quick", large(), Robot::calm, quick),
    ]
}
