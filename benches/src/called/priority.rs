//! A `priority` of nine arms.

use bt_core::prelude::*;

use super::input::{script, unchanging};
use super::robot::{self, Machine, Robot, Work};
use crate::{Contestant, Log};

const GUARDS: u8 = 8;
const IDLE: u8 = u8::MAX;

struct ByHand {
    running: u8,
}

impl Default for ByHand {
    fn default() -> Self {
        Self { running: IDLE }
    }
}

impl<L: Log> Machine<Robot<L>> for ByHand {
    #[inline]
    fn tick(&mut self, robot: &mut Robot<L>) -> Status {
        let arm = (0..GUARDS).find(|&arm| robot.senses(arm.into())).unwrap_or(GUARDS);
        if self.running != arm && self.running != IDLE {
            robot.stop(self.running.into());
        }
        let status = robot.work(arm.into());
        self.running = if status.is_running() { arm } else { IDLE };
        status
    }
}

fn arms<L: Log>() -> impl Tree<Robot<L>> {
    tree! {
        context = Robot<L>;
        priority {
            condition(|r| r.senses(0)) => action(Work::<0>),
            condition(|r| r.senses(1)) => action(Work::<1>),
            condition(|r| r.senses(2)) => action(Work::<2>),
            condition(|r| r.senses(3)) => action(Work::<3>),
            condition(|r| r.senses(4)) => action(Work::<4>),
            condition(|r| r.senses(5)) => action(Work::<5>),
            condition(|r| r.senses(6)) => action(Work::<6>),
            condition(|r| r.senses(7)) => action(Work::<7>),
            _ => action(Work::<8>),
        }
    }
}

/// No guard is true.
pub fn race<L: Log>() -> [Contestant; 2] {
    robot::race::<L, ByHand, _>("priority", arms(), Robot::calm, unchanging)
}

pub fn changing<L: Log>() -> [Contestant; 2] {
    let input = script(|frame, tick| frame.sensors[usize::from(tick / 4 % GUARDS)] = true);
    robot::race::<L, ByHand, _>("priority, changing", arms(), Robot::calm, input)
}
