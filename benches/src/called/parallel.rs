//! A `parallel` of eight actions, which all run on.

use bt_core::Status::{Failure, Running, Success};
use bt_core::prelude::*;

use super::robot::{self, Machine, Robot, Work};
use crate::{Contestant, Log};

#[derive(Default)]
struct ByHand {
    /// A bit for each action. With none set, the next tick starts them all.
    running: u8,
}

impl<L: Log> Machine<Robot<L>> for ByHand {
    #[inline]
    fn tick(&mut self, robot: &mut Robot<L>) -> Status {
        let starts = self.running == 0;
        if starts {
            self.running = u8::MAX;
        }
        // LLVM does not unroll the loop, which then takes half as many instructions again.
        macro_rules! each {
            ($($index:literal)*) => {$(
                if self.running & (1 << $index) != 0 {
                    let status = robot.work($index);
                    if status != Running && self.ends(robot, $index, status, starts) {
                        return Failure;
                    }
                }
            )*};
        }
        each!(0 1 2 3 4 5 6 7);
        if self.running == 0 { Success } else { Running }
    }
}

impl ByHand {
    /// Says whether the end of this action fails them all.
    #[cold]
    fn ends<L: Log>(&mut self, robot: &mut Robot<L>, ended: u8, status: Status, starts: bool) -> bool {
        self.running &= !(1 << ended);
        if status == Failure {
            let started = std::mem::take(&mut self.running) & if starts { (1 << ended) - 1 } else { u8::MAX };
            (0..8).filter(|other| started & (1 << other) != 0).for_each(|other| robot.stop(other));
        }
        status == Failure
    }
}

pub fn race<L: Log>() -> [Contestant; 2] {
    let tree = tree! {
        context = Robot<L>;
        parallel {
            action(Work::<0>), action(Work::<1>), action(Work::<2>), action(Work::<3>),
            action(Work::<4>), action(Work::<5>), action(Work::<6>), action(Work::<7>),
        }
    };
    robot::race::<L, ByHand, _>("parallel", tree, || Robot::sensing(&[]), |_, _| ())
}
